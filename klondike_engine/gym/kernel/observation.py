"""What the player sees of a board, kept up to date a pile at a time. docs/library.md gives the order of the places."""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, MOST_CARDS, MOST_PILES, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Int, has

HIDDEN = cython.declare(Int, 255)  # -1, as a byte


@cython.final
@cython.cclass
class Observation:
    board: Board
    unseen: CardSet
    cards: Bytes  # for each card, its place and its index there
    sizes: Bytes  # by place
    arrays: Arrays

    def __init__(self, board: Board) -> None:
        self.board = board
        self.arrays = Arrays()
        self.cards = self.arrays.of_bytes(2 * MOST_CARDS)
        self.sizes = self.arrays.of_bytes(2 * MOST_PILES + 2)

    @cython.cfunc
    def note_all(self) -> cython.void:
        pile: Int
        for pile in range(self.board.tables.pile_count):
            self.note_pile(pile)
        self.note_talon()

    @cython.cfunc
    def note_pile(self, pile: Int) -> cython.void:
        tables: RuleTables = self.board.tables
        top: Int = self.board.top[pile]
        if pile < tables.width:
            down: Int = self.note_cards(top, tables.width + pile, 0)
            self.note_cards(down & ~FACE_DOWN, pile, FACE_DOWN)
        elif pile < tables.first_foundation:
            self.note_cards(top, tables.width + pile + tables.pile_count - tables.first_foundation, 0)
        else:
            self.note_cards(top, 2 * tables.width + pile - tables.first_foundation, 0)

    @cython.cfunc
    def note_talon(self) -> cython.void:
        board: Board = self.board
        waste: Int = board.tables.width + board.tables.pile_count
        self.sizes[waste] = board.drawn if board.tables.has_waste else 0
        self.sizes[waste + 1] = board.row_size - board.drawn
        index: Int
        for index in range(self.sizes[waste]):
            self.note_card(board.row[index], waste, index)
        for index in range(board.drawn, board.row_size):
            self.note_card(board.row[index], waste + 1, index - board.drawn)

    @cython.cfunc
    @cython.inline
    def note_cards(self, top: Int, place: Int, ignored: Int) -> Int:
        """From `top` down to a floor or, unless its mark is `ignored`, a face-down card. Returns where it stopped."""
        under: Bytes = self.board.under
        size: Int = 0
        card: Int = top
        while card < FLOOR:
            size += 1
            card = under[card] & ~ignored
        self.sizes[place] = size
        while size:
            size -= 1
            self.note_card(top, place, size)
            top = under[top] & ~ignored
        return card

    @cython.cfunc
    @cython.inline
    def note_card(self, card: Int, place: Int, index: Int) -> cython.void:
        hidden: Int = HIDDEN * has(self.unseen, card)
        self.cards[2 * card] = place | hidden
        self.cards[2 * card + 1] = index | hidden
