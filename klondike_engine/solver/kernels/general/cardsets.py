"""Sets of cards as bits, and small arrays, for running uncompiled. A compiled build uses cardsets.pxi instead."""

from typing import TypeAlias

from klondike_engine.solver.kernels.machine import Flag, Int, Word, scramble

CardSet: TypeAlias = int
"""128 bits, since a Tarot pack does not fit in a word."""
CardSets: TypeAlias = list[int]
Bytes: TypeAlias = bytearray


class Arrays:
    """Owns the arrays that it hands out, which start as zero and must not outlive it."""

    def of_sets(self, size: Int) -> CardSets:
        return [0] * size

    def of_bytes(self, size: Int) -> Bytes:
        return bytearray(size)


def copy_bytes(target: Bytes, source: Bytes, size: Int) -> None:
    target[:size] = source[:size]


def only(card: Int) -> CardSet:
    return 1 << card


def has(cards: CardSet, card: Int) -> Flag:
    return cards >> card & 1 == 1


def first(cards: CardSet) -> Int:
    return (cards & -cards).bit_length() - 1


def size_of(cards: CardSet) -> Int:
    return cards.bit_count()


def hash_of(cards: CardSet, salt: Word) -> Word:
    """The salt has at most 48 bits."""
    return scramble(scramble(scramble(scramble(cards >> 64 | salt << 16 | 1 << 15)) ^ cards & 0xFFFFFFFFFFFFFFFF))
