"""Proof of a loss that turns on a few neighbouring ranks.

Say that a Queen can only go onto a King, which she then keeps from going home. The real search learns this only by
trying every way to play the other 50 cards. In the relaxed game, with just a *band* of ranks kept strict, those
others play themselves and a few positions remain. A loss there is a real loss, whichever cards are strict.
"""

import cython

from klondike_engine.solver.kernels.klondike.board import Bitboard
from klondike_engine.solver.kernels.klondike.relaxed import RELAXED_WORDS, RelaxedBoard
from klondike_engine.solver.kernels.klondike.talon import Talon
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit, lowest

MOST_TRIES = cython.declare(Int, 20000)  # positions tried under one band before it is given up
MOST_WAITING = cython.declare(Int, 2048)
MET_SLOTS = cython.declare(Int, 8192)
MET_WORDS = cython.declare(Int, RELAXED_WORDS + 1)
TRIES_PER_WORK = cython.declare(Int, 2)  # which gives the bands about a third as much time as a `KlondikeSearch`


def bands_of(width: int) -> list[int]:
    """Each set of so many neighbouring ranks, from the Kings down to the Twos."""
    return [(16**width - 1) << 4 * low for low in range(13 - width, 0, -1)]


# Few strict cards are quickest to search, so they come first.
BANDS = [
    *(band for width in (1, 2, 3, 4) for band in bands_of(width)),
    *(high | low for index, high in enumerate(bands_of(2)) for low in bands_of(2)[index + 3 :]),
    *(band for width in (5, 6) for band in bands_of(width)),
]


@cython.final
@cython.cclass
class BandSearch:
    """A depth-first search of the relaxed game under each of the bands in turn."""

    root: Bitboard
    board: RelaxedBoard
    child: RelaxedBoard
    bands: list[int]  # those still to try, the next one last
    band: Word
    tries_left: Int
    waiting: Words  # a stack of boards
    waiting_count: Int
    met: Words  # a hash table of boards, each with its band; one that is overwritten is only searched again
    states: Int
    memory: Block

    def __init__(self, root: Bitboard) -> None:
        talon: Talon = Talon(root.deal)
        talon.survey(root)
        self.root = root
        self.board = RelaxedBoard(talon)
        self.child = RelaxedBoard(talon)
        self.bands = BANDS[::-1] if root.deal.alternating else []  # in same-suit building every card is safe
        self.tries_left = self.states = 0
        self.memory = Block(MET_SLOTS * MET_WORDS + MOST_WAITING * RELAXED_WORDS)
        self.met = self.memory.words
        self.waiting = self.memory.words_from(MET_SLOTS * MET_WORDS)

    @cython.cfunc
    def is_over(self) -> Flag:
        return not self.tries_left and not self.bands

    @cython.cfunc
    def refutes(self, work: Int) -> Flag:
        """Do about that much more work, and say whether the position has been proven lost."""
        for _ in range(work * TRIES_PER_WORK):
            if self.is_over():
                break
            if not self.tries_left:
                self.begin(self.bands.pop())
            if not self.waiting_count:
                return True
            self.tries_left -= 1
            if not self.try_next():
                self.tries_left = 0
        return False

    @cython.cfunc
    def begin(self, band: Word) -> cython.void:
        self.band = band
        self.tries_left = MOST_TRIES
        self.board.set_up(self.root)
        self.board.store(self.waiting, 0)
        self.waiting_count = 1

    @cython.cfunc
    def try_next(self) -> Flag:
        """Replace the top of the stack with its successors. False if this band can give no proof."""
        board: RelaxedBoard = self.board
        self.waiting_count -= 1
        board.load(self.waiting, self.waiting_count * RELAXED_WORDS)
        if board.play_out(self.band, 0):
            return False
        at: Int = (board.digest() & (MET_SLOTS - 1)) * MET_WORDS
        if self.met[at + RELAXED_WORDS] == self.band and board.is_stored(self.met, at):
            return True
        board.store(self.met, at)
        self.met[at + RELAXED_WORDS] = self.band
        self.states += 1
        self.child.load(self.met, at)
        if not self.child.play_out(0, 0):
            return True
        return self.push(at, board.fitting, False) and self.push(at, board.homing, True)

    @cython.cfunc
    def push(self, parent_at: Int, cards: Word, goes_home: Flag) -> Flag:
        """Stack a successor for each card. False if there is no room."""
        while cards:
            if self.waiting_count == MOST_WAITING:
                return False
            card: Word = bit(lowest(cards))
            cards ^= card
            self.child.load(self.met, parent_at)
            self.child.play_strictly(card, goes_home)
            self.child.store(self.waiting, self.waiting_count * RELAXED_WORDS)
            self.waiting_count += 1
        return True
