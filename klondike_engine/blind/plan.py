"""What the blind player chooses between."""

from typing import NamedTuple


class Plan(NamedTuple):
    """Steps among the seen cards, of which the last shows a new card. Better plans compare greater."""

    score: float
    """The network's log-odds of a win, less a little for each step and, where passes are counted, for each draw."""
    node: int
    """Where it ends, in the search that found it."""
    chance: float
    chores: int
    """How many of its moves send no card home. Where any stock card can be had, the draws are not among them."""
