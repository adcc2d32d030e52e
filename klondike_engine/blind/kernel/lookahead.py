"""One position as the blind player sees it: its plans, and what they are worth."""

from statistics import fmean

import cython

from klondike_engine.blind.kernel.network import Weights, chance_of
from klondike_engine.blind.kernel.planner import Planner
from klondike_engine.blind.kernel.playouts import Playouts
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import board_for
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.machine import CardSet, Int, size_of

MOST_GUESSES = cython.declare(Int, 24)


@cython.final
@cython.cclass
class Lookahead:
    """A position that it is given has the `unseen` cards in their places in any order."""

    tables: RuleTables
    unseen: CardSet
    planner: Planner
    playouts: Playouts

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.tables = tables_for(rules, False)
        self.planner = Planner(self.tables, weights, True)
        self.playouts = Playouts(rules, weights)

    def plans(self, position: Position, unseen: Cards, nodes: Int, most_nodes: Int) -> list[Plan]:
        """The best comes first. They are good until the next call."""
        self.unseen = self.tables.set_of(unseen)
        self.playouts.first_choices.clear()
        self.planner.search(board_for(self.tables, position), self.unseen, nodes, most_nodes)
        return self.planner.plans()

    def line(self, plan: Plan) -> list[Move]:
        return self.planner.line(plan.node)

    def chance_at(self, end: Position) -> float:
        """The network's own, at the end of a plan."""
        return chance_of(self.planner.log_odds(board_for(self.tables, end), self.unseen))

    def chances(self, plan: Plan, layouts: range, depth: Int, nodes: Int, most_nodes: Int) -> list[float]:
        """As `Playouts.chances`, from the end of a plan. Until the next `plans`, first choices are made only once."""
        return self.playouts.chances_from(
            self.planner.tree.board(plan.node), self.unseen, layouts, depth, nodes, most_nodes
        )

    def chance_after(self, plan: Plan, nodes: Int, most_nodes: Int) -> float:
        """A closer chance than the plan's own: the mean, over what it could show, of the next plan's."""
        return fmean(self.chances(plan, range(min(size_of(self.unseen), MOST_GUESSES)), 1, nodes, most_nodes))
