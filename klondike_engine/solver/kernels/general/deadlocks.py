"""Detours that no one card is to blame for, as when each of two cards covers one that the other has to follow home.

They are counted by solving an easier game, in which any uncovered card can be set aside for the price of one move.
It is played once with the face-down cards alone and once with the talon alone, so the two counts add up.
"""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.memo import Memo
from klondike_engine.solver.kernels.general.tables import (
    FACE_DOWN,
    FLOOR,
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
    PLACES,
    RuleTables,
)
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, CardSets, Int, Word, hash_of, only


@cython.final
@cython.cclass
class PileDeadlocks:
    """Once one count has taken more than `most_work`, as in a large layout, it answers 0 to everything."""

    tables: RuleTables
    memo: Memo
    most_work: Int
    work: Int
    tops: Bytes  # by pile, for the caller to set: the highest of the unmoved cards to count, or the floor
    under: Bytes
    at: Int  # where the tables for the base begin
    arrays: Arrays

    def __init__(self, tables: RuleTables, most_bytes: Int, most_work: Int) -> None:
        self.tables = tables
        self.memo = Memo(most_bytes)
        self.most_work = most_work
        self.work = 0
        self.arrays = Arrays()
        self.tops = self.arrays.of_bytes(MOST_PILES)

    @cython.cfunc
    def count(self, board: Board) -> Int:
        """Leaving out each card that lies above a lower one of its suit."""
        if self.work >= self.most_work:
            return 0
        key: Word = board.base
        pile: Int
        for pile in range(self.tables.width):
            key ^= self.key_of(self.tops[pile])
        known: Int = self.memo.get(key)
        if known >= 0:
            return known
        self.under = board.under
        self.at = board.base * MOST_CARDS
        self.work = 0
        cards: CardSet = 0
        for pile in range(self.tables.width):
            cards |= self.cards_from(self.tops[pile])
        return self.solve(key, cards)

    @cython.cfunc
    @cython.inline
    def key_of(self, place: Int) -> Word:
        return self.tables.keys[place * PLACES + NO_CARD] if place < FLOOR else 0

    @cython.cfunc
    @cython.inline
    def cards_from(self, place: Int) -> CardSet:
        cards: CardSet = 0
        while place < FLOOR:
            cards |= only(place)
            place = self.under[place] & ~FACE_DOWN
        return cards

    @cython.cfunc
    def solve(self, key: Word, cards: CardSet) -> Int:
        best: Int = self.memo.get(key)
        if best >= 0 or not cards or self.work >= self.most_work:
            return max(best, 0)
        self.work += 1
        pile: Int
        for pile in range(self.tables.width):
            card: Int = self.tops[pile]
            if card < FLOOR:
                lower: CardSet = self.tables.lower[self.at + card] & cards
                if not lower or lower & self.cards_from(card):
                    return self.memo.put(key, self.solve_without(pile, key, cards))
        best = MOST_CARDS
        for pile in range(self.tables.width):
            if self.tops[pile] < FLOOR and best > 1:
                best = min(best, 1 + self.solve_without(pile, key, cards))
        return self.memo.put(key, best)

    @cython.cfunc
    def solve_without(self, pile: Int, key: Word, cards: CardSet) -> Int:
        card: Int = self.tops[pile]
        self.tops[pile] = self.under[card] & ~FACE_DOWN
        rest: Int = self.solve(key ^ self.key_of(card) ^ self.key_of(self.tops[pile]), cards & ~only(card))
        self.tops[pile] = card
        return rest


@cython.final
@cython.cclass
class TalonDeadlocks:
    """For rules that keep the talon's order. It gives up as `PileDeadlocks` does."""

    tables: RuleTables
    memo: Memo
    most_work: Int
    work: Int
    row: Bytes
    row_size: Int
    at: Int
    beneath: Bytes  # by card, the one under it in the easier game's waste
    stocks: CardSets  # by place in the row, the cards from there on
    arrays: Arrays

    def __init__(self, tables: RuleTables, most_bytes: Int, most_work: Int) -> None:
        self.tables = tables
        self.memo = Memo(most_bytes)
        self.most_work = most_work
        self.work = 0
        self.arrays = Arrays()
        self.beneath = self.arrays.of_bytes(MOST_CARDS)
        self.stocks = self.arrays.of_sets(MOST_CARDS + 1)

    @cython.cfunc
    def count(self, board: Board) -> Int:
        """The fewest talon cards that cannot go straight home in this pass."""
        if self.work >= self.most_work or not self.tables.keeps_order:
            return 0
        self.work = 0
        self.row = board.row
        self.row_size = board.row_size
        self.at = board.base * MOST_CARDS
        self.stocks[board.row_size] = 0
        index: Int
        for index in range(board.row_size - 1, board.drawn - 1, -1):
            self.stocks[index] = self.stocks[index + 1] | only(board.row[index])
        return self.solve_after_drawing(0, NO_CARD, 0, board.drawn)

    @cython.cfunc
    def solve_after_drawing(self, waste: CardSet, top: Int, start: Int, end: Int) -> Int:
        """A card that would land above a lower one of its suit is set aside at once."""
        set_aside: Int = 0
        index: Int
        for index in range(start, end):
            card: Int = self.row[index]
            if self.tables.lower[self.at + card] & waste:
                set_aside += 1
            else:
                self.beneath[card] = top
                waste |= only(card)
                top = card
        return set_aside + self.solve(waste, top, end)

    @cython.cfunc
    def solve(self, waste: CardSet, top: Int, drawn: Int) -> Int:
        stock: CardSet = self.stocks[drawn]
        while waste and not self.tables.lower[self.at + top] & stock:
            waste &= ~only(top)
            top = self.beneath[top]
        if not stock or self.work >= self.most_work:
            return 0
        key: Word = hash_of(waste | stock, self.at << 8 | self.row_size - drawn)
        best: Int = self.memo.get(key)
        if best >= 0:
            return best
        self.work += 1
        best = self.solve_after_drawing(waste, top, drawn, min(drawn + self.tables.draw, self.row_size))
        if waste and best > 1:
            best = min(best, 1 + self.solve(waste & ~only(top), self.beneath[top], drawn))
        return self.memo.put(key, best)
