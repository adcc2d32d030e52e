"""A player for any rule set that uses only the cards it has seen, and never undoes.

Its functions take a seen position, in which unseen cards are `UNSEEN`, so they cannot depend on those cards.
Their budgets count positions and not time, so the same arguments always give the same result.
"""

from functools import lru_cache
from math import exp, inf, log
from random import Random
from threading import get_ident
from typing import NamedTuple

from klondike_engine.blind.judges import by_all_judges, by_looking_ahead
from klondike_engine.blind.kernel import Lookahead
from klondike_engine.blind.networks import network_name, trained_weights
from klondike_engine.blind.plan import Plan
from klondike_engine.blind.routes import direct_route
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import apply_move
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position, unseen_cards, with_cards_placed
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.stock import offers_every_card
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.general import GeneralSearch, line_to_progress, play_out
from klondike_engine.solver.par import shorten
from klondike_engine.solver.redraw import redrawn, without_shuffles
from klondike_engine.solver.scope import fits_klondike_kernel


class Strength(NamedTuple):
    nodes: int
    """How many positions it searches for each choice."""
    most_nodes: int
    """And how many while it has no plan, or for a win once every card is seen."""
    noise: float = 0
    """The standard deviation of the error that it adds to each plan's log-odds."""


STRENGTHS = {
    1: Strength(1, 6, noise=2),
    2: Strength(12, 100, noise=0.7),
    3: Strength(600, 30_000),
}
STRONGEST = max(STRENGTHS)
JUDGED_NODES = 2000
"""In place of the strongest's `nodes` where all the judges sit, since beside them the search costs little."""

_SEARCH_BYTES = 32 << 20
_PROGRESS_BYTES = 1 << 20
_SHORTENING = Budget(inf, memory_mb=4)  # one narrow beam, whatever the clock says
_CHANCE_A_CHORE = 0.0014
"""The share of its chance that the player would give to save a move. It is far below what the network can tell."""
_CHANCE_A_ROUTED_CHORE = 0.0007  # less will do where routes save most of the moves for nothing
# Routes are worked out only for the plans that they, or a judge, could bring to the top.
_MOST_ROUTES, _ROUTES_MARGIN, _MOST_CHORES_SAVED = 8, 0.5, 20


def suggest_line(
    rules: Rules, seen_position: Position, *, strength: int = STRONGEST, seed: int = 0, quickly: bool = False
) -> list[Move] | None:
    """The next moves, up to one that shows a new card or wins. Failing that, up to any lasting progress; else None.

    The `seed` chooses the errors of the strengths below the strongest. That one spends less on close plans `quickly`.
    """
    if seen_position.is_won:
        return None
    level = STRENGTHS[strength]
    position, unseen = guess(rules, seen_position)
    if not unseen:
        if win := winning_line(rules, position, level.most_nodes):
            return shorten(rules, position, win, _SHORTENING, quickly=True).moves
        return _progress(rules, position, unseen)
    lookahead = lookahead_for(rules, get_ident())
    # Where the stock's order does not matter, the network does well enough.
    is_judged = not (level.noise or quickly or offers_every_card(rules)) and fits_klondike_kernel(rules)
    plans = lookahead.plans(position, unseen, JUDGED_NODES if is_judged else level.nodes, level.most_nodes)
    if not plans:
        return _progress(rules, position, unseen)
    if level.noise and len(plans) > 1:
        random = Random(f"{seed} {position}")
        plans = sorted((plan._replace(score=random.gauss(plan.score, level.noise)) for plan in plans), reverse=True)
    plans = thrifty(rules, position, lookahead, plans)
    if is_judged:
        plan = by_all_judges(rules, position, unseen, lookahead, plans)
    else:
        plan = plans[0] if level.noise else by_looking_ahead(lookahead, plans)
    return direct_route(rules, position, lookahead.line(plan), lookahead.chance_at)


def thrifty(rules: Rules, position: Position, lookahead: Lookahead, plans: list[Plan]) -> list[Plan]:
    """The best first, once each has paid for its chores."""
    if len(plans) == 1:
        return plans
    if offers_every_card(rules):
        keeps = 1 - _CHANCE_A_ROUTED_CHORE
        least = _paid(plans[0], keeps**_MOST_CHORES_SAVED).score - _ROUTES_MARGIN
        plans = [plan for plan in plans[:_MOST_ROUTES] if plan.score > least]
        routes = [direct_route(rules, position, lookahead.line(plan)) for plan in plans]
        chores = [sum(not move.endswith("-f") for move in route) for route in routes]
    else:
        keeps, chores = 1 - _CHANCE_A_CHORE, [plan.chores for plan in plans]
    fewest = min(chores)
    paid = (_paid(plan, keeps ** (count - fewest)) for plan, count in zip(plans, chores, strict=True))
    return sorted(paid, reverse=True)


def _paid(plan: Plan, kept: float) -> Plan:
    """The price is a share of the chance. Taken in log-odds, it would buy a few moves dearly in a game all but won."""
    return plan._replace(score=log(kept / (1 - kept + exp(-plan.score))))


def play_blind(rules: Rules, deck: Cards, *, strength: int = STRONGEST, seed: int = 0) -> Game:
    """Play a deal until it is won or the player gives up."""
    game = Game.start(rules, deck)
    while line := suggest_line(rules, game.seen_position(), strength=strength, seed=seed):
        game = game.play_all(line)
    return game


def winning_line(rules: Rules, position: Position, nodes: int) -> list[Move] | None:
    """A win from a position with no unseen card, if so many nodes find one."""
    if (line := play_out(rules, position)) is not None:
        return line
    search = GeneralSearch(rules, position, _SEARCH_BYTES)
    return search.line() if search.run(nodes) == "winnable" else None


def guess(rules: Rules, seen: Position) -> tuple[Position, Cards]:
    """The position with the unseen cards put in their places in the pack's order, and those cards."""
    unseen = unseen_cards(rules, seen)
    return with_cards_placed(seen, unseen), unseen


@lru_cache(maxsize=8)
def lookahead_for(rules: Rules, thread: int) -> Lookahead:
    """Making one costs more than most searches. Each thread needs its own."""
    return Lookahead(rules, trained_weights(network_name(rules)))


def _progress(rules: Rules, position: Position, unseen: Cards) -> list[Move] | None:
    """The nearest lasting progress, which may still get cards home in a lost game."""
    moves = redrawn(rules, position, line_to_progress(without_shuffles(rules), position, _PROGRESS_BYTES))
    # The safe cards that follow it home could include the guess at an unseen one.
    for made, move in enumerate(moves, 1):
        position = apply_move(rules, position, move)
        if any(pile[0] in unseen for pile in position.up if pile):
            return moves[:made]
    return moves or None
