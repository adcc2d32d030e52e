"""The network that judges a position: the log-odds that the blind player wins from it.

Each item of a position (a card or a pile) adds up a few rows of weights, which its features choose, and
the position's context. The positive parts of these sums are pooled, and pass through one hidden layer.
All cards share the weights, so a small network learns quickly and serves any pack.
"""

from collections.abc import Sequence
from random import Random

import cython

from klondike_engine.blind.kernel.features import CONTEXT_ROWS, CONTEXT_SLOTS, ITEM_SLOTS, MOST_ITEMS, ROWS
from klondike_engine.solver.kernels.machine import Arrays, Float, Floats, Int, Real, Short, Shorts, exp, shorts_from

WIDTH = cython.declare(Int, 64)
HIDDEN = cython.declare(Int, 32)
SCALE = cython.declare(Int, 512)  # from a weight to the whole number that stands for it
POOLING = cython.declare(Float, 0.125 / SCALE)

# Where each layer starts among the weights. The features' rows come first.
HIDDEN_AT = cython.declare(Int, ROWS * WIDTH)
BIAS_AT = cython.declare(Int, HIDDEN_AT + WIDTH * HIDDEN)
OUTPUT_AT = cython.declare(Int, BIAS_AT + HIDDEN)
WEIGHT_COUNT = cython.declare(Int, OUTPUT_AT + HIDDEN)


@cython.final
@cython.cclass
class Weights:
    """The features' rows are added up as short whole numbers, of which a processor takes many at once."""

    values: Floats
    rounded: Shorts
    arrays: Arrays

    def __init__(self) -> None:
        self.arrays = Arrays()
        self.values = self.arrays.of_floats(WEIGHT_COUNT)
        self.rounded = self.arrays.of_shorts(WEIGHT_COUNT)

    @cython.cfunc
    @cython.inline
    def put(self, index: Int, value: Float) -> cython.void:
        self.values[index] = value
        self.rounded[index] = cython.cast(Short, value * SCALE + (0.5 if value > 0 else -0.5))  # type: ignore[call-overload]

    def randomise(self, random: Random) -> None:
        """The items' rows start at zero, so those never used stay there. The later layers set the units apart."""
        for index in range(CONTEXT_ROWS * WIDTH):
            self.put(index, 0.01)
        for index in range(HIDDEN_AT, WEIGHT_COUNT):
            self.put(index, random.gauss(0, 0.2))

    def load(self, numbers: Sequence[int], trainable: bool = True) -> None:
        """Only training reads the rows' floats. Left untouched they take no memory, and they are most of it."""
        if len(numbers) != WEIGHT_COUNT:
            raise ValueError(f"The network has {WEIGHT_COUNT} weights, not {len(numbers)}.")
        index: Int
        for index in range(WEIGHT_COUNT):
            if trainable or index >= HIDDEN_AT:
                self.put(index, numbers[index] / SCALE)
            else:
                self.rounded[index] = numbers[index]

    def dump(self) -> list[int]:
        """The weights as whole numbers, for `load`."""
        return [self.rounded[index] for index in range(WEIGHT_COUNT)]


@cython.final
@cython.cclass
class Network:
    weights: Weights
    # The layers' values for the position last judged. All but the last are times `SCALE`.
    context: Shorts
    items: Floats
    pooled: Floats
    hidden: Floats
    arrays: Arrays

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.arrays = Arrays()
        self.context = self.arrays.of_shorts(WIDTH)
        self.items = self.arrays.of_floats(MOST_ITEMS * WIDTH)
        self.pooled = self.arrays.of_floats(WIDTH)
        self.hidden = self.arrays.of_floats(HIDDEN)

    @cython.cfunc
    def log_odds(self, features: Shorts) -> Real:
        """`features` is as `Features.write` leaves it."""
        values: Floats = self.weights.values
        unit: Int
        index: Int
        for unit in range(WIDTH):
            self.context[unit] = self.sum_of_rows(shorts_from(features, 1), CONTEXT_SLOTS, unit)
            self.pooled[unit] = 0
        for index in range(features[0]):
            self.add_item(shorts_from(features, 1 + CONTEXT_SLOTS + index * ITEM_SLOTS), index * WIDTH)
        for unit in range(HIDDEN):
            self.hidden[unit] = values[BIAS_AT + unit]
        for index in range(WIDTH):
            add_floats(self.hidden, 0, values, HIDDEN_AT + index * HIDDEN, HIDDEN, POOLING * self.pooled[index])
        total: Real = 0
        for unit in range(HIDDEN):
            total += max(self.hidden[unit], 0) * values[OUTPUT_AT + unit]
        return total

    @cython.cfunc
    def add_item(self, rows: Shorts, at: Int) -> cython.void:
        # Most of the time goes here. The C compiler unrolls the slots, and keeps the sums in vector registers.
        zero: Short = 0
        unit: Int
        for unit in range(WIDTH):
            value: Short = self.context[unit] + self.sum_of_rows(rows, ITEM_SLOTS, unit)
            self.items[at + unit] = max(value, zero)
        add_floats(self.pooled, 0, self.items, at, WIDTH, 1)

    @cython.cfunc
    @cython.inline
    def sum_of_rows(self, rows: Shorts, slots: Int, unit: Int) -> Short:
        total: Short = 0
        slot: Int
        for slot in range(slots):
            row: Int = rows[slot]
            total += self.weights.rounded[row * WIDTH + unit]
        return total


@cython.cfunc
@cython.inline
def add_floats(target: Floats, at: Int, source: Floats, start: Int, size: Int, factor: Float) -> cython.void:
    index: Int
    for index in range(size):
        target[at + index] += factor * source[start + index]


@cython.cfunc
@cython.inline
def chance_of(log_odds: Real) -> Real:
    return 1 / (1 + exp(-log_odds))
