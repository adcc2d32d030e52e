"""Gradient descent for the network: cross-entropy loss, and RMSProp with weight decay."""

import cython

from klondike_engine.blind.kernel.features import CONTEXT_ROWS, CONTEXT_SLOTS, ITEM_SLOTS, ROWS
from klondike_engine.blind.kernel.network import (
    BIAS_AT,
    HIDDEN,
    HIDDEN_AT,
    OUTPUT_AT,
    POOLING,
    SCALE,
    WEIGHT_COUNT,
    WIDTH,
    Network,
    Weights,
    add_floats,
)
from klondike_engine.solver.kernels.machine import Arrays, Bytes, Float, Floats, Int, Real, Shorts, sqrt

FORGETTING = cython.declare(Float, 0.002)  # of the mean square of each weight's slope
# Far more than is usual, so that a row which is seldom used is not thrown about by its few examples.
EPSILON = cython.declare(Float, 4e-6)
# The context and the later layers act on every item at once, so they take smaller steps.
SHARED_RATE = cython.declare(Real, 0.15)
# The targets are so noisy that weights which the games do not hold in place would wander.
DECAY = cython.declare(Float, 0.1)
UPDATES_AN_AVERAGING = cython.declare(Int, 16)
AVERAGING = cython.declare(Float, 0.04)
WARM_UP = cython.declare(Int, 500)  # updates, while the mean squares are still too small


@cython.final
@cython.cclass
class Learner:
    """It trains a copy of the weights, and keeps the given ones at that copy's moving average, which is steadier."""

    average: Weights
    weights: Weights
    gradient: Floats
    square: Floats
    is_used: Bytes  # by row, since the last update
    # The loss's slope at each layer, for one example.
    at_hidden: Floats
    at_pooled: Floats
    at_item: Floats
    at_context: Floats
    updates: Int
    arrays: Arrays

    def __init__(self, weights: Weights) -> None:
        self.average = weights
        self.weights = Weights()
        self.weights.load(weights.dump())
        self.arrays = Arrays()
        self.gradient = self.arrays.of_floats(WEIGHT_COUNT)
        self.square = self.arrays.of_floats(WEIGHT_COUNT)
        self.is_used = self.arrays.of_bytes(ROWS)
        self.at_hidden = self.arrays.of_floats(HIDDEN)
        self.at_pooled = self.arrays.of_floats(WIDTH)
        self.at_item = self.arrays.of_floats(WIDTH)
        self.at_context = self.arrays.of_floats(WIDTH)
        self.updates = 0

    @cython.cfunc
    def add_error(self, network: Network, features: Shorts, error: Float) -> cython.void:
        """For features that the network has just judged, and whose chance it put too high by `error`."""
        self.back_through_hidden(network, error)
        unit: Int
        item: Int
        slot: Int
        for unit in range(WIDTH):
            self.at_context[unit] = 0
        for item in range(features[0]):
            for unit in range(WIDTH):
                slope: Float = self.at_pooled[unit]
                self.at_item[unit] = slope if network.items[item * WIDTH + unit] > 0 else 0
            add_floats(self.at_context, 0, self.at_item, 0, WIDTH, 1)
            for slot in range(ITEM_SLOTS):
                self.add_to_row(features[1 + CONTEXT_SLOTS + item * ITEM_SLOTS + slot], self.at_item)
        for slot in range(CONTEXT_SLOTS):
            self.add_to_row(features[1 + slot], self.at_context)

    @cython.cfunc
    @cython.inline
    def add_to_row(self, row: Int, slopes: Floats) -> cython.void:
        add_floats(self.gradient, row * WIDTH, slopes, 0, WIDTH, 1)
        self.is_used[row] = True

    @cython.cfunc
    def back_through_hidden(self, network: Network, error: Float) -> cython.void:
        values: Floats = self.weights.values
        unit: Int
        index: Int
        for unit in range(HIDDEN):
            self.gradient[OUTPUT_AT + unit] += error * max(network.hidden[unit], 0)
            self.at_hidden[unit] = error * values[OUTPUT_AT + unit] if network.hidden[unit] > 0 else 0
        add_floats(self.gradient, BIAS_AT, self.at_hidden, 0, HIDDEN, 1)
        for index in range(WIDTH):
            at: Int = HIDDEN_AT + index * HIDDEN
            add_floats(self.gradient, at, self.at_hidden, 0, HIDDEN, POOLING * network.pooled[index])
            slope: Float = 0
            for unit in range(HIDDEN):
                slope += self.at_hidden[unit] * values[at + unit]
            self.at_pooled[index] = POOLING * SCALE * slope

    @cython.cfunc
    def update(self, rate: Real) -> cython.void:
        """Move the weights against the gradient of the errors added since the last update."""
        self.updates += 1
        rate = rate * min(self.updates, WARM_UP) / WARM_UP
        row: Int
        for row in range(ROWS):
            if self.is_used[row]:
                self.is_used[row] = False
                self.descend(row * WIDTH, WIDTH, rate * SHARED_RATE if row < CONTEXT_ROWS else rate)
        self.descend(HIDDEN_AT, WEIGHT_COUNT - HIDDEN_AT, rate * SHARED_RATE)
        index: Int
        for index in range(0 if self.updates % UPDATES_AN_AVERAGING else WEIGHT_COUNT):
            mean: Float = self.average.values[index]
            self.average.put(index, mean + AVERAGING * (self.weights.values[index] - mean))

    @cython.cfunc
    @cython.inline
    def descend(self, start: Int, size: Int, rate: Float) -> cython.void:
        index: Int
        for index in range(start, start + size):
            slope: Float = self.gradient[index]
            self.gradient[index] = 0
            self.square[index] += FORGETTING * (slope * slope - self.square[index])
            spread: Float = sqrt(self.square[index] + EPSILON)
            value: Float = self.weights.values[index]
            self.weights.put(index, value - rate * (slope / spread + DECAY * value))
