"""SHA-256 (FIPS 180-4) of several texts at once, one in each *lane* of a row, which compiles to vector instructions.

For texts of a block or two, that takes a fraction of the time of calling hashlib for each.
"""

import cython

from klondike_engine.solver.kernels.machine import Block, Bytes, Half, Halves, Int, Word, Words, bytes_from, halves_from

_PRIMES = [number for number in range(2, 312) if all(number % divisor for divisor in range(2, number))]
_ROOTS = [prime**0.5 for prime in _PRIMES[:8]] + [prime ** (1.0 / 3) for prime in _PRIMES]
# The eight words of the first state, then each round's constant.
_FRACTIONS = cython.declare(Block, Block(len(_ROOTS)))
for _index, _root in enumerate(_ROOTS):
    _FRACTIONS.words[_index] = int(_root % 1 * 2**32)

LANES = cython.declare(Int, 8)
TEXT_BYTES = cython.declare(Int, 384)  # the room for each text, with its padding

# There is a row for each word of the schedule. Then come the values that the standard's `a` takes in turn, starting
# from d, c, b and a; and likewise those of `e`.
A_ROWS = cython.declare(Int, 64 * LANES)
E_ROWS = cython.declare(Int, A_ROWS + 68 * LANES)
ROWS_END = cython.declare(Int, E_ROWS + 68 * LANES)


@cython.cfunc
def hash_lanes(texts: Bytes, sizes: Words, heads: Words, rows: Halves) -> cython.void:
    """Write the first 64 bits of each text's digest. It pads the texts in place, and works in `rows`."""
    longest: Int = 0
    lane: Int
    at: Int
    for lane in range(LANES):
        size: Int = sizes[lane]
        end: Int = (size + 72) // 64 * 64
        longest = max(longest, end)
        text: Bytes = bytes_from(texts, lane * TEXT_BYTES)
        for at in range(size, end):
            text[at] = 0
        text[size], text[end - 2], text[end - 1] = 0x80, size >> 5, size << 3 & 0xFF
        for at in range(4):
            rows[A_ROWS + at * LANES + lane] = _FRACTIONS.words[3 - at]
            rows[E_ROWS + at * LANES + lane] = _FRACTIONS.words[7 - at]
    for at in range(longest // 64):
        absorb(rows, bytes_from(texts, 64 * at))
        for lane in range(LANES):
            if cython.cast(Int, sizes[lane] + 8) // 64 == at:
                head: Word = rows[A_ROWS + 3 * LANES + lane]
                heads[lane] = head << 32 | rows[A_ROWS + 2 * LANES + lane]


@cython.cfunc
def absorb(rows: Halves, blocks: Bytes) -> cython.void:
    """Take one block into each lane's state."""
    row: Halves
    lane: Int
    at: Int
    for lane in range(LANES):
        for at in range(16):
            four: Bytes = bytes_from(blocks, lane * TEXT_BYTES + 4 * at)
            rows[at * LANES + lane] = cython.cast(Half, four[0]) << 24 | four[1] << 16 | four[2] << 8 | four[3]
    for at in range(48):
        row = halves_from(rows, at * LANES)
        for lane in range(LANES):
            early: Half = row[LANES + lane]
            late: Half = row[14 * LANES + lane]
            early = rotated(early, 7) ^ rotated(early, 18) ^ early >> 3
            late = rotated(late, 17) ^ rotated(late, 19) ^ late >> 10
            row[16 * LANES + lane] = row[lane] + early + row[9 * LANES + lane] + late
    for at in range(64):
        row = halves_from(rows, at * LANES)
        constant: Half = _FRACTIONS.words[8 + at]
        for lane in range(LANES):
            play_round(halves_from(row, lane), constant)
    for at in range(4 * LANES):
        rows[A_ROWS + at] += rows[A_ROWS + 64 * LANES + at]
        rows[E_ROWS + at] += rows[E_ROWS + 64 * LANES + at]


@cython.cfunc
@cython.inline
def play_round(lane: Halves, constant: Half) -> cython.void:
    """The lane starts at this round's row."""
    a: Half = lane[A_ROWS + 3 * LANES]
    e: Half = lane[E_ROWS + 3 * LANES]
    majority: Half = a & lane[A_ROWS + 2 * LANES] | lane[A_ROWS + LANES] & (a | lane[A_ROWS + 2 * LANES])
    choice: Half = e & lane[E_ROWS + 2 * LANES] | ~e & lane[E_ROWS + LANES]
    mixed: Half = lane[0] + constant + lane[E_ROWS] + choice + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25))
    lane[A_ROWS + 4 * LANES] = mixed + majority + (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22))
    lane[E_ROWS + 4 * LANES] = mixed + lane[A_ROWS]


@cython.cfunc
@cython.inline
def rotated(half: Half, bits: Int) -> Half:
    return half >> bits | half << (32 - bits)
