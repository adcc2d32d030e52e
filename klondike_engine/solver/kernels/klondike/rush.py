"""A brief depth-first search, which wins most deals in less time than the real search takes to rank their positions.

It plays plain steps in a fixed order, and looks for a dead end only when it has to come back. It proves no loss.
"""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, CARD, CURSOR_SHIFT, TO_HOME, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.line import LineWriter
from klondike_engine.solver.kernels.klondike.relaxed import RelaxedBoard
from klondike_engine.solver.kernels.klondike.talon import Talon, bitboard_for, drawn_of
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit, lowest

RUSH_STEPS = cython.declare(Int, 160)
MOST_CHOICES = cython.declare(Int, 512)
TRIED_SLOTS = cython.declare(Int, 256)

# A choice is a step with a merit above it, and the highest is tried first.
MERIT_SHIFT = cython.declare(Int, 32)
TAKE_BACK_MERIT = cython.declare(Int, 0)
PLACED_MERIT = cython.declare(Int, 1)
TALON_MERIT = cython.declare(Int, 2)  # plus the cards before it, which taking it leaves within reach
ANCHOR_MERIT = cython.declare(Int, 64)  # plus the cards beneath it


@cython.final
@cython.cclass
class Rush:
    rules: Rules
    position: Position
    root: Bitboard
    board: Bitboard
    talon: Talon
    relaxed: RelaxedBoard
    played: Int
    path: Words  # the steps from the root to the board
    length: Int
    boards: Words  # the one before each of those that was a choice
    choices: Words  # a stack of the steps still to try from them
    choice_count: Int
    tried: Words  # digests; a clash can only hide a win
    memory: Block

    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules = rules
        self.position = position
        deal: DealMasks = DealMasks(rules, position)
        self.root = bitboard_for(deal, rules, position)
        self.board = Bitboard(deal)
        self.board.copy(self.root)
        self.talon = Talon(deal)
        self.relaxed = RelaxedBoard(self.talon)
        self.memory = Block(TRIED_SLOTS + MOST_CHOICES + RUSH_STEPS * (1 + BOARD_WORDS))
        self.tried = self.memory.words
        self.choices = self.memory.words_from(TRIED_SLOTS)
        self.path = self.memory.words_from(TRIED_SLOTS + MOST_CHOICES)
        self.boards = self.memory.words_from(TRIED_SLOTS + MOST_CHOICES + RUSH_STEPS)

    @property
    def states(self) -> int:
        return self.played + 1

    def wins(self) -> bool:
        """Its order of steps suits only a stock that can be gone through without end, and whose order matters."""
        deal: DealMasks = self.root.deal
        return not (deal.limited or deal.loose or self.is_dead_end()) and self.plays_on()

    def line(self) -> list[Move]:
        """The moves that win, once `wins` has found some."""
        return LineWriter(self.root, self.rules, self.position).write([self.path[at] for at in range(self.length)])

    @cython.cfunc
    def plays_on(self) -> Flag:
        """Whether it reaches a win from the board."""
        board: Bitboard = self.board
        safe: Word
        while self.played < RUSH_STEPS and (safe := board.face_up() & board.deal.safe(board.home) & board.homing()):
            self.play(lowest(safe) | TO_HOME)
        if board.is_won():
            return True
        digest: Word = board.digest()
        if self.played == RUSH_STEPS or self.tried[digest % TRIED_SLOTS] == digest:
            return False
        self.tried[digest % TRIED_SLOTS] = digest
        length: Int = self.length
        start: Int = self.choice_count
        board.store(self.boards, length * BOARD_WORDS)
        self.list_choices(start)
        second: Int = self.choice_count - 1
        while self.choice_count > start and self.played < RUSH_STEPS:
            if self.choice_count == second and self.is_dead_end():
                break
            self.choice_count -= 1
            self.play(self.choices[self.choice_count] & (bit(MERIT_SHIFT) - 1))
            if self.plays_on():
                return True
            self.length = length
            board.load(self.boards, length * BOARD_WORDS)
        self.choice_count = start
        return False

    @cython.cfunc
    @cython.inline
    def play(self, step: Word) -> cython.void:
        self.board.play(step)
        self.path[self.length] = step
        self.length += 1
        self.played += 1

    @cython.cfunc
    def is_dead_end(self) -> Flag:
        self.talon.survey(self.board)
        return self.relaxed.is_dead_end(self.board)

    @cython.cfunc
    @cython.inline
    def list_choices(self, start: Int) -> cython.void:
        board: Bitboard = self.board
        deal: DealMasks = board.deal
        self.talon.survey(board)
        fitting: Word = board.fitting()
        homing: Word = board.homing()
        if deal.take_back:
            wanted: Word = deal.parents((board.anchors | self.talon.reachable) & ~fitting) & ~deal.safe(board.home)
            self.offer(start, wanted & fitting & board.foundation_tops(), 0, TAKE_BACK_MERIT)
        self.offer(start, homing & board.placed(), TO_HOME, PLACED_MERIT)
        index: Int
        for index in range(self.talon.take_count if (fitting | homing) & self.talon.reachable else 0):
            take: Word = self.talon.takes[index]
            merit: Int = TALON_MERIT + drawn_of(take >> CURSOR_SHIFT)
            self.offer(start, fitting & bit(take & CARD), take, merit)
            self.offer(start, homing & bit(take & CARD), take | TO_HOME, merit)
        self.offer(start, fitting & board.anchors, 0, ANCHOR_MERIT)
        self.offer(start, homing & board.anchors, TO_HOME, ANCHOR_MERIT)

    @cython.cfunc
    @cython.inline
    def offer(self, start: Int, cards: Word, kind: Word, merit: Int) -> cython.void:
        """Add a choice for each card, keeping those from `start` on in order."""
        while cards and self.choice_count < MOST_CHOICES:
            card: Int = lowest(cards)
            cards &= cards - 1
            choice: Word = card | kind | (merit + self.cards_beneath(card)) << MERIT_SHIFT
            at: Int = self.choice_count
            while at > start and self.choices[at - 1] > choice:
                self.choices[at] = self.choices[at - 1]
                at -= 1
            self.choices[at] = choice
            self.choice_count += 1

    @cython.cfunc
    @cython.inline
    def cards_beneath(self, card: Int) -> Int:
        cards: Int = 0
        below: Word = self.board.deal.beneath[card] if bit(card) & self.board.anchors else 0
        while below:
            cards += 1
            below = self.board.deal.beneath[lowest(below)]
        return cards
