"""Machine words and raw memory, for running uncompiled. A compiled build uses machine.pxi instead."""

import mmap
from math import exp as exp
from math import sqrt as sqrt
from typing import TypeAlias

Word: TypeAlias = int
"""64 bits, unsigned."""
Int: TypeAlias = int
Flag: TypeAlias = bool
Words: TypeAlias = memoryview
Real: TypeAlias = float
Reals: TypeAlias = "memoryview[float]"
Float: TypeAlias = float
"""32 bits."""
Floats: TypeAlias = "memoryview[float]"


class Block:
    """Words that start as zero. The system finds room for them only as they are used."""

    def __init__(self, size: Int) -> None:
        self.words: Words = memoryview(mmap.mmap(-1, 8 * size)).cast("Q")

    def words_from(self, start: Int) -> Words:
        return self.words[start:]

    def reals_from(self, start: Int) -> Reals:
        return self.words.cast("B").cast("d")[start:]

    def floats_from(self, start: Int) -> Floats:
        """Two floats fit in a word, and `start` counts floats."""
        return self.words.cast("B").cast("f")[start:]

    def use_large_pages(self) -> None:
        """A hint that speeds up scattered reads. Uncompiled code is too slow to gain from it."""


def prefetch(words: Words, at: Int) -> None:
    """A hint that this word will soon be read."""


def bit(index: Int) -> Word:
    return 1 << index


def lowest(mask: Word) -> Int:
    """The index of the lowest bit that is set."""
    return (mask & -mask).bit_length() - 1


def highest(mask: Word) -> Int:
    return mask.bit_length() - 1


def count(mask: Word) -> Int:
    return mask.bit_count()


def scramble(word: Word) -> Word:
    """One round of a multiplying hash."""
    word = word * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF
    return word ^ word >> 32
