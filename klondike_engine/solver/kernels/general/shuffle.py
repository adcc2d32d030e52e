"""The engine's shuffle of the waste: see `turned_over`."""

import cython

from klondike_engine.rules.cards import Cards
from klondike_engine.solver.kernels.general.sha256 import LANES, ROWS_END, TEXT_BYTES, hash_lanes
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Bytes,
    Halves,
    Int,
    Word,
    Words,
    bytes_from,
    copy_bytes,
    scramble,
)

KEPT_ORDERS = cython.declare(Int, 1024)


@cython.final
@cython.cclass
class Shuffler:
    """Many positions of a search have the same waste, so it keeps recent orders, by a 64-bit hash."""

    names: list[bytes]
    keys: Words
    orders: Bytes
    heads: Words  # of the digests of the cards ordered so far
    texts: Bytes  # these four are for `hash_lanes`
    sizes: Words
    hashed: Words
    rows: Halves
    arrays: Arrays

    def __init__(self, names: Cards) -> None:
        self.names = [name.encode() for name in names]
        if len(" ".join(names)) + 40 > TEXT_BYTES:  # with a pass, a card and the padding
            raise ValueError("The solver has no room for this pack.")
        self.arrays = Arrays()
        self.keys = self.arrays.of_words(KEPT_ORDERS)
        self.orders = self.arrays.of_bytes(KEPT_ORDERS * len(names))
        self.heads = self.arrays.of_words(len(names))
        self.texts = self.arrays.of_bytes(LANES * TEXT_BYTES)
        self.sizes, self.hashed = self.arrays.of_words(LANES), self.arrays.of_words(LANES)
        self.rows = self.arrays.of_halves(ROWS_END)

    @cython.cfunc
    def shuffle(self, waste: Bytes, size: Int, pass_number: Int) -> cython.void:
        key: Word = scramble(pass_number)
        index: Int
        for index in range(size):
            key = scramble(scramble(key) ^ (waste[index] + 1))
        order: Bytes = bytes_from(self.orders, key % KEPT_ORDERS * len(self.names))
        if self.keys[key % KEPT_ORDERS] != key:
            self.write_order(waste, size, f":{pass_number}:".encode(), order)
            self.keys[key % KEPT_ORDERS] = key
        copy_bytes(waste, order, size)

    @cython.cfunc
    def write_order(self, waste: Bytes, size: Int, pass_text: bytes, order: Bytes) -> cython.void:
        shared: Int = -1
        index: Int
        for index in range(size):
            if index:
                self.texts[shared] = ord(" ")
            shared = write_text(self.texts, shared + 1, self.names[waste[index]])
        shared = write_text(self.texts, shared, pass_text)
        lane: Int
        for lane in range(1, LANES):
            copy_bytes(bytes_from(self.texts, lane * TEXT_BYTES), self.texts, shared)
        for index in range(size):
            if index % LANES == 0:
                for lane in range(LANES):
                    name: bytes = self.names[waste[min(index + lane, size - 1)]]
                    self.sizes[lane] = write_text(bytes_from(self.texts, lane * TEXT_BYTES), shared, name)
                hash_lanes(self.texts, self.sizes, self.hashed, self.rows)
            at: Int = index
            while at and self.heads[at - 1] > self.hashed[index % LANES]:
                self.heads[at], order[at] = self.heads[at - 1], order[at - 1]
                at -= 1
            self.heads[at], order[at] = self.hashed[index % LANES], waste[index]


@cython.cfunc
@cython.inline
def write_text(target: Bytes, start: Int, text: bytes) -> Int:
    """Returns where it ends."""
    copy_bytes(bytes_from(target, start), bytes_from(text, 0), len(text))
    return start + len(text)
