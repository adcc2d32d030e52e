"""Cutting detours out of a line's steps. The search sends cards home eagerly, and often has to fetch them back."""

import cython

from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, CARD, MOVES_CURSOR, TO_HOME, Bitboard
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, bit


@cython.cfunc
def without_detours(root: Bitboard, steps: list[int]) -> list[int]:
    """Steps with the same outcome, in which a card makes one step or none wherever that does as well as two."""
    boards: Block = Block(BOARD_WORDS * len(steps) + 1)  # the one before each step
    end: Bitboard = Bitboard(root.deal)
    end.copy(root)
    first: Int
    for first in range(len(steps)):
        end.store(boards.words, first * BOARD_WORDS)
        end.play(steps[first])

    # Going backwards, a detour within another is cut first, and the stored boards stay true.
    trial: Bitboard = Bitboard(root.deal)
    moving_later: Word = 0
    for first in range(len(steps) - 1, -1, -1):
        card: Word = cython.cast(Word, steps[first]) & CARD
        second: Int = next_step_of(card, steps, first + 1) if bit(card) & moving_later else -1
        moving_later |= bit(card)
        if second < 0:
            continue
        for shortcut in shortcuts(steps[first : second + 1]):
            trial.load(boards.words, first * BOARD_WORDS)
            if plays_through(trial, shortcut) and plays_through(trial, steps[second + 1 :]) and trial.equals(end):
                steps[first : second + 1] = shortcut
                break
    return steps


@cython.cfunc
def shortcuts(steps: list[int]) -> list[list[int]]:
    """For steps that begin and end with one card: without either of its steps, or with just one, late or early."""
    step: Word = steps[0]
    between: list[int] = steps[1:-1]
    early = [step ^ TO_HOME, *between]
    # A card that leaves the talon at another time changes what can be drawn.
    return [early] if step & MOVES_CURSOR else [between, steps[1:], early]


@cython.cfunc
def next_step_of(card: Word, steps: list[int], first: Int) -> Int:
    """The index of the card's next step from `first` on, or -1."""
    index: Int
    for index in range(first, len(steps)):
        if cython.cast(Word, steps[index]) & CARD == card:
            return index
    return -1


@cython.cfunc
def plays_through(board: Bitboard, steps: list[int]) -> Flag:
    """Play the steps on the board, stopping at the first that is not allowed."""
    step: Word
    for step in steps:
        if not board.allows(step):
            return False
        board.play(step)
    return True
