"""What the player sees of a board, kept up to date move by move. docs/library.md gives the order of the places."""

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
        down: Int = self.note_cards(self.board.top[pile], self.place_of(pile), 0)
        if pile < self.board.tables.width:
            self.note_cards(down & ~FACE_DOWN, pile, FACE_DOWN)

    @cython.cfunc
    def note_move(self, card: Int, source: Int, target: Int) -> cython.void:
        """The card has moved, with any that lie on it."""
        left: Int = self.cards[2 * card]
        moved: Int = self.sizes[left] - self.cards[2 * card + 1]
        place: Int = self.place_of(target)
        self.sizes[left] -= moved
        self.sizes[place] += moved
        card = self.board.top[target]
        index: Int
        for index in range(moved):
            self.note_card(card, place, self.sizes[place] - 1 - index)
            card = self.board.under[card]
        if source < self.board.tables.width and not self.sizes[left] and self.sizes[source]:
            self.note_pile(source)

    @cython.cfunc
    def note_deal(self, cards: CardSet) -> cython.void:
        """These have gone from the stock to the tops of piles."""
        pile: Int
        for pile in range(self.board.tables.first_foundation):
            if has(cards, self.board.top[pile]):
                place: Int = self.place_of(pile)
                self.note_card(self.board.top[pile], place, self.sizes[place])
                self.sizes[place] += 1

    @cython.cfunc
    @cython.inline
    def place_of(self, pile: Int) -> Int:
        """That of its face-up cards."""
        tables: RuleTables = self.board.tables
        if pile < tables.width:
            return tables.width + pile
        if pile < tables.first_foundation:
            return tables.width + pile + tables.pile_count - tables.first_foundation
        return 2 * tables.width + pile - tables.first_foundation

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
