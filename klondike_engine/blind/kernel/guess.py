"""Changing a board's guess at the unseen cards."""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, MOST_CARDS, PLACES, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Int, first, has, only, scramble


@cython.final
@cython.cclass
class Guess:
    board: Board
    before: Board
    stand_ins: Bytes  # by place, what is to lie there instead
    jumbled: Bytes  # all the cards, in an order that has nothing to do with suit or rank
    card_count: Int
    arrays: Arrays

    def __init__(self, tables: RuleTables) -> None:
        self.board = Board(tables)
        self.before = Board(tables)
        self.arrays = Arrays()
        self.stand_ins = self.arrays.of_bytes(PLACES + FACE_DOWN)
        self.jumbled = self.arrays.of_bytes(MOST_CARDS)
        self.card_count = len(tables.names)
        for place in range(PLACES + FACE_DOWN):
            self.stand_ins[place] = place
        keys = sorted([(scramble(scramble(card + 1)), card) for card in range(self.card_count)])
        for index, (_, card) in enumerate(keys):
            self.jumbled[index] = card

    @cython.cfunc
    def rotate(self, cards: CardSet) -> cython.void:
        """Pass these cards round a ring. Done once for each, it brings every one to every one's place."""
        last: Int = self.card_count - 1
        while not has(cards, self.jumbled[last]):
            last -= 1
        previous: Int = self.jumbled[last]
        index: Int
        for index in range(last + 1):
            if has(cards, self.jumbled[index]):
                self.set_stand_in(self.jumbled[index], previous)
                previous = self.jumbled[index]
        self.relabel(cards)
        for index in range(self.card_count):
            self.set_stand_in(index, index)

    @cython.cfunc
    @cython.inline
    def set_stand_in(self, card: Int, stand_in: Int) -> cython.void:
        self.stand_ins[card] = stand_in
        self.stand_ins[card + FACE_DOWN] = stand_in + FACE_DOWN

    @cython.cfunc
    def relabel(self, cards: CardSet) -> cython.void:
        board: Board = self.board
        self.before.copy(board)
        index: Int
        for index in range(self.card_count):
            board.under[self.stand_ins[index]] = self.stand_ins[self.before.under[index]]
        for index in range(board.tables.pile_count):
            board.top[index] = self.stand_ins[board.top[index]]
        for index in range(board.row_size):
            board.row[index] = self.stand_ins[board.row[index]]
        board.tops = self.relabelled(board.tops, cards)
        board.talon = self.relabelled(board.talon, cards)
        board.reserved = self.relabelled(board.reserved, cards)

    @cython.cfunc
    def relabelled(self, group: CardSet, cards: CardSet) -> CardSet:
        result: CardSet = group & ~cards
        group &= cards
        while group:
            result |= only(self.stand_ins[first(group)])
            group &= group - 1
        return result
