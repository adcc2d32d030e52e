"""A win's steps, and cutting detours out of them. The search sends cards home eagerly, and often fetches them back."""

import cython

from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, CARD, MOVES_CURSOR, TO_HOME, Bitboard
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit


@cython.final
@cython.cclass
class Steps:
    at: Words
    size: Int
    memory: Block

    def __init__(self, steps: list[int]) -> None:
        self.size = len(steps)
        self.memory = Block(self.size + 1)
        self.at = self.memory.words
        index: Int
        for index in range(self.size):
            self.at[index] = steps[index]

    @cython.cfunc
    def next_of(self, card: Word, start: Int) -> Int:
        """The index of the card's next step from `start` on, or -1."""
        index: Int
        for index in range(start, self.size):
            if self.at[index] & CARD == card:
                return index
        return -1

    @cython.cfunc
    def plays(self, board: Bitboard, start: Int, skipped: Int) -> Flag:
        """Play all but one of the steps from `start` on, stopping at the first that is not allowed."""
        while start < self.size and (start == skipped or board.tries(self.at[start])):
            start += 1
        return start >= self.size

    @cython.cfunc
    def remove(self, start: Int) -> cython.void:
        self.size -= 1
        index: Int
        for index in range(start, self.size):
            self.at[index] = self.at[index + 1]

    @cython.cfunc
    def move_earlier(self, index: Int, to: Int) -> cython.void:
        step: Word = self.at[index]
        while index > to:
            self.at[index] = self.at[index - 1]
            index -= 1
        self.at[to] = step


@cython.cfunc
def cut_detours(root: Bitboard, steps: Steps) -> cython.void:
    """Keep the outcome, but let a card make one step or none wherever that does as well as two."""
    boards: Block = Block(BOARD_WORDS * steps.size + 1)  # the one before each step
    end: Bitboard = Bitboard(root.deal)
    end.copy(root)
    first: Int
    for first in range(steps.size):
        end.store(boards.words, first * BOARD_WORDS)
        end.play(steps.at[first])

    # Going backwards, a detour within another is cut first, and the stored boards stay true.
    trial: Bitboard = Bitboard(root.deal)
    moving_later: Word = 0
    for first in range(steps.size - 1, -1, -1):
        step: Word = steps.at[first]
        second: Int = steps.next_of(step & CARD, first + 1) if bit(step & CARD) & moving_later else -1
        moving_later |= bit(step & CARD)
        # A card that leaves the talon at another time changes what can be drawn.
        if second >= 0 and not step & MOVES_CURSOR:
            trial.load(boards.words, first * BOARD_WORDS)
            if steps.plays(trial, first + 1, second) and trial.equals(end):
                steps.remove(second)
                steps.remove(first)
                continue
            trial.load(boards.words, first * BOARD_WORDS)
            if steps.plays(trial, first, first) and trial.equals(end):
                steps.remove(first)
                continue
        if second >= 0:
            trial.load(boards.words, first * BOARD_WORDS)
            if trial.tries(step ^ TO_HOME) and steps.plays(trial, first + 1, second) and trial.equals(end):
                steps.remove(second)
                steps.at[first] ^= TO_HOME
