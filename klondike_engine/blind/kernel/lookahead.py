"""One position as the blind player sees it: its plans, and what they are worth."""

import cython

from klondike_engine.blind.kernel.guess import Guess
from klondike_engine.blind.kernel.network import Weights, chance_of
from klondike_engine.blind.kernel.planner import Planner
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for, shown_by
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.machine import CardSet, Int, Real, size_of

MOST_GUESSES = cython.declare(Int, 24)


@cython.final
@cython.cclass
class Lookahead:
    """A position that it is given has the `unseen` cards in their places in any order."""

    tables: RuleTables
    unseen: CardSet
    planner: Planner
    next_planner: Planner
    guess: Guess

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.tables = tables_for(rules, False)
        self.planner = Planner(self.tables, weights, True)
        self.next_planner = Planner(self.tables, weights)
        self.guess = Guess(self.tables)

    def plans(self, position: Position, unseen: Cards, nodes: Int, most_nodes: Int) -> list[Plan]:
        """The best comes first. They are good until the next call."""
        self.unseen = self.tables.set_of(unseen)
        self.planner.search(board_for(self.tables, position), self.unseen, nodes, most_nodes)
        return self.planner.plans()

    def line(self, plan: Plan) -> list[Move]:
        return self.planner.line(plan.node)

    def chance_at(self, end: Position) -> float:
        """The network's own, at the end of a plan."""
        return chance_of(self.planner.log_odds(board_for(self.tables, end), self.unseen))

    def chance_after(self, plan: Plan, nodes: Int, most_nodes: Int) -> float:
        """A closer chance than the plan's own: the mean, over what it could show, of the next plan's."""
        board: Board = self.guess.board
        board.copy(self.planner.tree.board(plan.node))
        if not self.unseen & ~shown_by(board):
            return plan.chance
        guesses: Int = min(size_of(self.unseen), MOST_GUESSES)
        total: Real = 0
        for _ in range(guesses):
            self.next_planner.search(board, self.unseen & ~shown_by(board), nodes, most_nodes)
            total += self.next_planner.best_chance()
            self.guess.rotate(self.unseen)
        return total / guesses
