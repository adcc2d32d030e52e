"""A cache of small numbers by 64-bit hash, in which a new entry takes the place of an old one."""

import cython

from klondike_engine.solver.kernels.machine import Block, Int, Word, Words, highest


@cython.final
@cython.cclass
class Memo:
    entries: Words  # a key, then its value plus one
    mask: Word
    memory: Block

    def __init__(self, most_bytes: Int) -> None:
        size: Int = 1 << highest(max(most_bytes // 16, 1))
        self.mask = size - 1
        self.memory = Block(2 * size)
        self.entries = self.memory.words

    @cython.cfunc
    @cython.inline
    def get(self, key: Word) -> Int:
        """-1 if it is not there."""
        at: Int = 2 * (key & self.mask)
        return cython.cast(Int, self.entries[at + 1]) - 1 if self.entries[at] == key else -1

    @cython.cfunc
    @cython.inline
    def put(self, key: Word, value: Int) -> Int:
        at: Int = 2 * (key & self.mask)
        self.entries[at] = key
        self.entries[at + 1] = value + 1
        return value
