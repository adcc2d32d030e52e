"""Sets of cards as bits of one word.

A rank takes four bits, the Aces lowest. *Twins* (the same rank and colour) are neighbours, and a
card's *parents*, the cards that it may lie on, are four bits higher. For that to hold when building
in alternate colours, the colours change places at every rank.
"""

import cython

from klondike_engine.rules.cards import RANKS, Card
from klondike_engine.solver.kernels.machine import Word

ALL = cython.declare(Word, 0xFFFFFFFFFFFFF)
ACES = cython.declare(Word, 0xF)
KINGS = cython.declare(Word, 0xF000000000000)
FIRST_TWINS = cython.declare(Word, 0x5555555555555)
FIRST_COLOUR = cython.declare(Word, 0x3333333333333)

ALTERNATING_CARDS: list[Card] = [
    rank + suit for index, rank in enumerate(RANKS) for suit in ("DHCS" if index % 2 else "CSDH")
]
SAME_SUIT_CARDS: list[Card] = [rank + suit for rank in RANKS for suit in "CSDH"]


@cython.cfunc
@cython.inline
def swap_twins(cards: Word) -> Word:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@cython.cfunc
@cython.inline
def swap_colours(cards: Word) -> Word:
    return (cards & FIRST_COLOUR) << 2 | cards >> 2 & FIRST_COLOUR


@cython.cfunc
@cython.inline
def with_twins(cards: Word) -> Word:
    return cards | swap_twins(cards)


@cython.cfunc
@cython.inline
def paired(cards: Word) -> Word:
    """Those of the cards whose twin is among them too."""
    return cards & swap_twins(cards)
