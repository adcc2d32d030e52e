"""Telling a result that is faster than a hand can move. A flag is for the moderators; it changes no rank."""

from itertools import takewhile

from klondike_engine.coach.finishing import can_finish
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import DRAW, RECYCLE, UNDO, Move

# The least that the quickest hand needs, on average over a game.
_CARD_MOVE_MS = 200
_TAP_MS = 80
_TOO_FEW_TO_JUDGE_MS = 2000


def _hand_ms(move: Move) -> int:
    if move in (DRAW, RECYCLE, UNDO):
        return _TAP_MS
    return 0 if move.endswith("-f") else _CARD_MOVE_MS  # auto-play may have made a foundation move


def is_too_fast(game: Game, elapsed_ms: int) -> bool:
    # Auto-finish may have made every move after it was first offered.
    by_hand = takewhile(lambda before: not can_finish(before), game.history())
    least_ms = sum(_hand_ms(move) for _, move in zip(by_hand, game.log(), strict=False))
    return least_ms >= _TOO_FEW_TO_JUDGE_MS and elapsed_ms < least_ms
