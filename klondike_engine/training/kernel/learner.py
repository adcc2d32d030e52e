"""Gradient descent for the network: cross-entropy loss, and Adam."""

import cython

from klondike_engine.blind.kernel.features import CONTEXT_ROWS, CONTEXT_SLOTS, ITEM_SLOTS
from klondike_engine.blind.kernel.network import (
    BIAS_AT,
    HIDDEN_AT,
    OUTPUT_AT,
    POOLING,
    WEIGHT_COUNT,
    WIDTH,
    Network,
    Weights,
    add_floats,
    chance_of,
)
from klondike_engine.solver.kernels.machine import Block, Float, Floats, Int, Real, Words, sqrt

MEAN_DECAY = cython.declare(Float, 0.9)
SQUARE_DECAY = cython.declare(Float, 0.999)
# Far more than is usual, so that a row which is seldom used is not thrown about by its few examples.
EPSILON = cython.declare(Float, 1e-5)
# The context and the later layers act on every item at once, so they take smaller steps.
SHARED_RATE = cython.declare(Float, 0.25)
AVERAGING = cython.declare(Float, 0.01)


@cython.final
@cython.cclass
class Learner:
    """It trains a copy of the weights, and keeps the given ones at that copy's moving average, which is steadier."""

    average: Weights
    network: Network
    gradient: Floats
    mean: Floats
    square: Floats
    # The loss's slope at each layer, for one example.
    at_hidden: Floats
    at_pooled: Floats
    at_item: Floats
    at_context: Floats
    updates: Int
    memory: Block

    def __init__(self, weights: Weights) -> None:
        self.average = weights
        self.network = Network(Weights())
        add_floats(self.network.weights, 0, weights.values, 0, WEIGHT_COUNT)
        self.memory = Block((3 * WEIGHT_COUNT + 4 * WIDTH) // 2)
        self.gradient = self.memory.floats_from(0)
        self.mean = self.memory.floats_from(WEIGHT_COUNT)
        self.square = self.memory.floats_from(2 * WEIGHT_COUNT)
        self.at_pooled = self.memory.floats_from(3 * WEIGHT_COUNT)
        self.at_item = self.memory.floats_from(3 * WEIGHT_COUNT + WIDTH)
        self.at_context = self.memory.floats_from(3 * WEIGHT_COUNT + 2 * WIDTH)
        self.at_hidden = self.memory.floats_from(3 * WEIGHT_COUNT + 3 * WIDTH)
        self.updates = 0

    @cython.cfunc
    def add_example(self, features: Words, chance: Real) -> cython.void:
        error: Real = chance_of(self.network.log_odds(features)) - chance
        self.back_through_hidden(error)
        unit: Int
        item: Int
        slot: Int
        for unit in range(WIDTH):
            self.at_context[unit] = 0
        item_count: Int = features[0]
        for item in range(item_count):
            for unit in range(WIDTH):
                slope: Float = self.at_pooled[unit]
                self.at_item[unit] = slope if self.network.items[item * WIDTH + unit] > 0 else 0
            add_floats(self.at_context, 0, self.at_item, 0, WIDTH)
            for slot in range(ITEM_SLOTS):
                row: Int = features[1 + CONTEXT_SLOTS + item * ITEM_SLOTS + slot]
                add_floats(self.gradient, row * WIDTH, self.at_item, 0, WIDTH)
        for slot in range(CONTEXT_SLOTS):
            add_floats(self.gradient, features[1 + slot] * WIDTH, self.at_context, 0, WIDTH)

    @cython.cfunc
    def back_through_hidden(self, error: Real) -> cython.void:
        network: Network = self.network
        unit: Int
        index: Int
        for unit in range(WIDTH):
            self.gradient[OUTPUT_AT + unit] += error * max(network.hidden[unit], 0)
            self.at_hidden[unit] = error * network.weights[OUTPUT_AT + unit] if network.hidden[unit] > 0 else 0
        add_floats(self.gradient, BIAS_AT, self.at_hidden, 0, WIDTH)
        for index in range(WIDTH):
            pooled: Float = POOLING * network.pooled[index]
            slope: Float = 0
            for unit in range(WIDTH):
                self.gradient[HIDDEN_AT + index * WIDTH + unit] += self.at_hidden[unit] * pooled
                slope += self.at_hidden[unit] * network.weights[HIDDEN_AT + index * WIDTH + unit]
            self.at_pooled[index] = POOLING * slope

    @cython.cfunc
    def update(self, rate: Real) -> cython.void:
        """Move the weights against the gradient of the examples added since the last update."""
        self.updates += 1
        step: Float = rate * sqrt(1 - SQUARE_DECAY**self.updates)
        index: Int
        for index in range(WEIGHT_COUNT):
            slope: Float = self.gradient[index]
            self.gradient[index] = 0
            self.mean[index] += (1 - MEAN_DECAY) * (slope - self.mean[index])
            self.square[index] += (1 - SQUARE_DECAY) * (slope * slope - self.square[index])
            size: Float = step if CONTEXT_ROWS * WIDTH <= index < HIDDEN_AT else step * SHARED_RATE
            self.network.weights[index] -= size * self.mean[index] / sqrt(self.square[index] + EPSILON)
            self.average.values[index] += AVERAGING * (self.network.weights[index] - self.average.values[index])
