"""The network that judges a position: the log-odds that the blind player wins from it.

Each item of a position (a card or a pile) adds up a few rows of weights, which its features choose, and
the position's context. The positive parts of these sums are pooled, and pass through one hidden layer.
All cards share the weights, so a small network learns quickly and serves any pack.
"""

from collections.abc import Sequence
from random import Random

import cython

from klondike_engine.blind.kernel.features import CONTEXT_ROWS, CONTEXT_SLOTS, ITEM_SLOTS, MOST_ITEMS, ROWS
from klondike_engine.solver.kernels.machine import Block, Float, Floats, Int, Real, Reals, Words, exp

WIDTH = cython.declare(Int, 32)
PRECISION = cython.declare(Real, 1.0 / 512)
POOLING = cython.declare(Real, 0.125)

# Where each layer starts among the weights. The features' rows come first.
HIDDEN_AT = cython.declare(Int, ROWS * WIDTH)
BIAS_AT = cython.declare(Int, HIDDEN_AT + WIDTH * WIDTH)
OUTPUT_AT = cython.declare(Int, BIAS_AT + WIDTH)
WEIGHT_COUNT = cython.declare(Int, OUTPUT_AT + WIDTH)


@cython.final
@cython.cclass
class Weights:
    """Loaded weights are short binary fractions. Every sum is then exact, so all machines choose the same moves."""

    values: Floats
    memory: Block

    def __init__(self) -> None:
        self.memory = Block(WEIGHT_COUNT // 2)
        self.values = self.memory.floats_from(0)

    def randomise(self, random: Random) -> None:
        """The items' rows start at zero, so those never used stay there. The later layers set the units apart."""
        for index in range(CONTEXT_ROWS * WIDTH):
            self.values[index] = 0.01
        for index in range(HIDDEN_AT, WEIGHT_COUNT):
            self.values[index] = random.gauss(0, 0.2)

    def load(self, numbers: Sequence[int]) -> None:
        if len(numbers) != WEIGHT_COUNT:
            raise ValueError(f"The network has {WEIGHT_COUNT} weights, not {len(numbers)}.")
        index: Int
        for index in range(WEIGHT_COUNT):
            self.values[index] = numbers[index] * PRECISION

    def dump(self) -> list[int]:
        """The weights as whole numbers, for `load`."""
        return [round(self.values[index] / PRECISION) for index in range(WEIGHT_COUNT)]


@cython.final
@cython.cclass
class Network:
    owner: Weights
    weights: Floats
    # The layers' values for the position last judged.
    context: Floats
    items: Floats
    pooled: Floats
    hidden: Reals
    memory: Block

    def __init__(self, weights: Weights) -> None:
        self.owner = weights
        self.weights = weights.values
        self.memory = Block((4 + MOST_ITEMS) * WIDTH // 2)
        self.hidden = self.memory.reals_from(0)
        self.context = self.memory.floats_from(2 * WIDTH)
        self.pooled = self.memory.floats_from(3 * WIDTH)
        self.items = self.memory.floats_from(4 * WIDTH)

    @cython.cfunc
    def log_odds(self, features: Words) -> Real:
        """`features` is as `Features.write` leaves it."""
        unit: Int
        index: Int
        for unit in range(WIDTH):
            self.context[unit] = self.pooled[unit] = 0
            self.hidden[unit] = self.weights[BIAS_AT + unit]
        for index in range(CONTEXT_SLOTS):
            add_floats(self.context, 0, self.weights, features[1 + index] * WIDTH, WIDTH)
        item_count: Int = features[0]
        for index in range(item_count):
            self.add_item(features, 1 + CONTEXT_SLOTS + index * ITEM_SLOTS, index * WIDTH)
        for index in range(WIDTH):
            pooled: Real = POOLING * self.pooled[index]
            for unit in range(WIDTH):
                self.hidden[unit] += pooled * self.weights[HIDDEN_AT + index * WIDTH + unit]
        total: Real = 0
        for unit in range(WIDTH):
            total += max(self.hidden[unit], 0) * self.weights[OUTPUT_AT + unit]
        return total

    @cython.cfunc
    def add_item(self, features: Words, first: Int, at: Int) -> cython.void:
        # Most of the time goes here. With the slots written out, the C compiler keeps the sums in vector registers.
        weights: Floats = self.weights
        a: Int = features[first] * WIDTH
        b: Int = features[first + 1] * WIDTH
        c: Int = features[first + 2] * WIDTH
        d: Int = features[first + 3] * WIDTH
        e: Int = features[first + 4] * WIDTH
        f: Int = features[first + 5] * WIDTH
        g: Int = features[first + 6] * WIDTH
        h: Int = features[first + 7] * WIDTH
        unit: Int
        for unit in range(WIDTH):
            value: Float = self.context[unit]
            value += weights[a + unit] + weights[b + unit] + weights[c + unit] + weights[d + unit]
            value += weights[e + unit] + weights[f + unit] + weights[g + unit] + weights[h + unit]
            self.items[at + unit] = max(value, 0)
        add_floats(self.pooled, 0, self.items, at, WIDTH)


@cython.cfunc
@cython.inline
def add_floats(target: Floats, at: Int, source: Floats, start: Int, size: Int) -> cython.void:
    index: Int
    for index in range(size):
        target[at + index] += source[start + index]


@cython.cfunc
@cython.inline
def chance_of(log_odds: Real) -> Real:
    return 1 / (1 + exp(-log_odds))
