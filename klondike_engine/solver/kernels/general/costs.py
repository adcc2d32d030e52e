"""How much each thing left to do counts in the guess at how far a position is from a win."""

from typing import NamedTuple

import cython

from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.machine import Int


class Costs(NamedTuple):
    card: int
    """For each card that is not home."""
    cover: int
    """For each card that lies on one that it is not built on."""
    depth: int
    """For the square of a pile's covers."""
    over_lower: int
    """For each cover with a lower card anywhere beneath it."""
    detour: int
    """For each move within the tableau that is sure to be needed."""
    deadlock: int
    """For each more that is needed because face-down cards block one another."""
    occupied: int
    """For each pile that is worth emptying."""
    talon_card: int
    draw: int
    """For each draw that is left in this pass."""
    talon_detour: int
    """For each talon card that cannot go straight home in this pass."""
    waste_card: int
    """For each card in the waste."""
    spent_card: int = 0
    """For each card in the waste, on the last pass."""
    spent_pass: int = 0
    """For each of a limited number of passes that is used."""


TO_WIN = Costs(
    card=16,
    cover=3,
    depth=4,
    over_lower=2,
    detour=6,
    deadlock=0,
    occupied=4,
    talon_card=5,
    draw=3,
    talon_detour=9,
    waste_card=0,
    spent_card=14,
    spent_pass=30,
)
"""Tuned for the fewest positions stored on the way to a win, over a mix of variations."""

MOVE = cython.declare(Int, 16)
"""What a move already made counts for, in the search for a short win."""

_TO_SHORTEN_DRAW_1 = Costs(
    card=19,
    cover=5,
    depth=2,
    over_lower=2,
    detour=19,
    deadlock=7,
    occupied=9,
    talon_card=10,
    draw=11,
    talon_detour=15,
    waste_card=7,
)
_TO_SHORTEN_DRAW_3 = Costs(
    card=19,
    cover=2,
    depth=1,
    over_lower=11,
    detour=25,
    deadlock=16,
    occupied=12,
    talon_card=20,
    draw=16,
    talon_detour=6,
    waste_card=5,
)


def to_shorten(rules: Rules) -> Costs:
    """Tuned for the shortest lines from a narrow beam, on random deals of draw 1 and of draw 3."""
    return _TO_SHORTEN_DRAW_1 if rules.draw == 1 else _TO_SHORTEN_DRAW_3
