"""Whether the seen cards spoke against a move."""

from typing import NamedTuple

from klondike_engine.blind.chances import Forecast
from klondike_engine.blind.player import suggest_line
from klondike_engine.rules.cards import UNSEEN
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import apply_move, legal_moves
from klondike_engine.rules.notation import Move
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import verdict_of

LEAST_LOSS = 0.04
"""The smallest loss of chance that is called a mistake."""

_STANDARD_ERRORS = 3
_ROUNDS = 5
_PROOF = Budget(0.1, 32)


class Objection(NamedTuple):
    loss: float
    better: list[Move]
    """What the strongest blind player would do instead, up to the next new card or the win."""


def object_to(forecast: Forecast, game: Game, move: Move, better: list[Move] | None = None) -> Objection | None:
    """None unless the move does worse than the better line by more than the choice of layouts can explain."""
    rules, seen = game.rules, game.seen_position()
    better = better or best_line(game)
    if not better or better[0] == move or is_reversible(game, move):
        return None
    loss, error = forecast.gap(seen, better, [move], LEAST_LOSS, _ROUNDS)
    if loss < max(LEAST_LOSS, _STANDARD_ERRORS * error):
        return None
    # A search that finds no win has not shown that there is none.
    if has_seen_all(game) and verdict_of(rules, game.play(move).position, _PROOF) != "unwinnable":
        return None
    return Objection(loss, better)


def best_line(game: Game) -> list[Move] | None:
    """The strongest blind player's next moves."""
    return suggest_line(game.rules, game.seen_position(), quickly=True)


def has_seen_all(game: Game) -> bool:
    position = game.seen_position()
    return not any(UNSEEN in pile for pile in (position.stock, *position.down))


def is_reversible(game: Game, move: Move) -> bool:
    """Whether another move, undo aside, puts the cards straight back."""
    rules, before = game.rules, game.position._replace(points=0)
    after = apply_move(rules, before, move)
    if after.down != before.down or after.stock != before.stock:
        return False
    return any(apply_move(rules, after, back)._replace(points=0) == before for back in legal_moves(rules, after))
