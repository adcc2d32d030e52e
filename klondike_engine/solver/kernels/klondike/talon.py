"""The stock and the waste as one row of cards. Drawing is never a step: the search jumps to a card.

A *cursor* holds the number of cards in the waste; the place in the row where the waste starts, which
only `under` moves; and the number of recycles left, if passes are counted.
"""

import cython

from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.board import CURSOR_SHIFT, MOVES_CURSOR, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit

MOST_TAKES = cython.declare(Int, 1400)  # 99 passes through 24 cards, two at a time


@cython.cfunc
@cython.inline
def make_cursor(drawn: Int, start: Int, recycles: Int) -> Word:
    return drawn | start << 6 | recycles << 12


@cython.cfunc
@cython.inline
def drawn_of(cursor: Word) -> Int:
    return cursor & 63


@cython.cfunc
@cython.inline
def recycles_of(cursor: Word) -> Int:
    return cursor >> 12


@cython.cfunc
def first_cursor(deal: DealMasks, rules: Rules, position: Position) -> Word:
    recycles: Int = 0 if rules.passes is None else rules.passes - position.pass_number
    drawn: Int = min(len(position.waste), deal.talon_size)
    if not deal.limited and deal.under:
        drawn %= ring_stride(deal.talon_size, deal.draw)
    elif not deal.limited and (drawn % deal.draw == 0 or drawn == deal.talon_size):
        drawn = 0
    return make_cursor(drawn, 0, recycles)


@cython.cfunc
def bitboard_for(deal: DealMasks, rules: Rules, position: Position) -> Bitboard:
    board: Bitboard = Bitboard(deal)
    board.set_up(position, first_cursor(deal, rules, position))
    return board


@cython.final
@cython.cclass
class Talon:
    """What can be taken from the talon of the board last given to `survey`."""

    deal: DealMasks
    cards: Word
    row: Words
    size: Int
    drawn: Int
    recycles: Int
    reachable: Word
    takes: Words  # a step to the tableau for each way to take a card
    take_count: Int
    memory: Block

    def __init__(self, deal: DealMasks) -> None:
        self.deal = deal
        self.memory = Block(52 + (MOST_TAKES if deal.under else 52))
        self.row = self.memory.words
        self.takes = self.memory.words_from(52)

    @cython.cfunc
    def survey(self, board: Bitboard) -> cython.void:
        deal: DealMasks = self.deal
        size: Int = 0
        index: Int
        for index in range(deal.talon_size):
            self.row[size] = deal.talon[index]
            size += board.unmoved >> deal.talon[index] & 1
        self.cards = board.unmoved & deal.ordered
        self.size = size
        self.drawn = drawn_of(board.cursor)
        self.recycles = recycles_of(board.cursor)
        self.reachable = self.take_count = 0
        if not size:
            return
        if deal.loose & ~deal.reserve:
            for index in range(size):
                self.add(index, 0)
        elif not deal.under:
            self.survey_turning()
        elif deal.limited:
            self.survey_counted_under(board.cursor >> 6 & 63)
        else:
            self.survey_ring()

    @cython.cfunc
    @cython.inline
    def add(self, index: Int, cursor: Word) -> cython.void:
        self.reachable |= bit(self.row[index])
        self.takes[self.take_count] = self.row[index] | MOVES_CURSOR | cursor << CURSOR_SHIFT
        self.take_count += 1

    @cython.cfunc
    def survey_turning(self) -> cython.void:
        draw: Int = self.deal.draw
        top: Int = self.drawn or draw
        while top < self.size:
            self.add(top - 1, make_cursor(top - 1, 0, self.recycles))
            top += draw
        self.add(self.size - 1, make_cursor(self.size - 1, 0, self.recycles))
        if self.recycles or not self.deal.limited:
            top = draw
            while top < self.size:
                if not self.reachable & bit(self.row[top - 1]):
                    self.add(top - 1, make_cursor(top - 1, 0, max(self.recycles - 1, 0)))
                top += draw

    @cython.cfunc
    def survey_ring(self) -> cython.void:
        """With no end to the passes, `under` goes round and round, and where the waste starts is of no account."""
        stride: Int = ring_stride(self.size, self.deal.draw)
        index: Int = (self.drawn + self.size - 1) % stride
        while index < self.size:
            self.add(index, index % ring_stride(self.size - 1, self.deal.draw))
            index += stride

    @cython.cfunc
    def survey_counted_under(self, start: Int) -> cython.void:
        size: Int = self.size
        drawn: Int = self.drawn
        recycles: Int = self.recycles
        while True:
            if drawn:
                index: Int = (start + drawn - 1) % size
                self.add(index, make_cursor(drawn - 1, (start - (index < start)) % max(size - 1, 1), recycles))
            if drawn and recycles and size - drawn < self.deal.draw:
                start = (start + drawn) % size
                drawn = 0
                recycles -= 1
            elif drawn < size:
                drawn = min(drawn + self.deal.draw, size)
            else:
                return

    @cython.cfunc
    def reachable_without(self, taken: Word) -> Word:
        """The further cards that could come to the top of the waste if any or all of the given ones were taken."""
        deal: DealMasks = self.deal
        if deal.under:
            return deal.ordered if taken & self.cards else 0
        recycles: Flag = self.recycles > 0 or not deal.limited
        cards: Word = 0
        previous: Word = 0
        gone: Int = 0
        past_draw: Int = 0
        index: Int
        for index in range(self.size):
            card: Word = bit(self.row[index])
            past_draw = 0 if past_draw + 1 == deal.draw else past_draw + 1
            if recycles and past_draw <= gone:
                cards |= card
            if card & taken:
                cards |= previous
                gone += 1
            previous = card
        return cards

    @cython.cfunc
    @cython.inline
    def is_no_worse(self, cursor: Word, other: Word, size: Int) -> Flag:
        """Whether all that can be taken from the other cursor can be taken from this one, with as many passes left."""
        if cursor == other:
            return True
        if self.deal.under or recycles_of(cursor) < recycles_of(other):
            return False
        drawn: Int = drawn_of(cursor)
        target: Int = drawn_of(other)
        if target == size or (drawn <= target and (target - drawn) % self.deal.draw == 0):
            return True
        return target % self.deal.draw == 0 and (recycles_of(cursor) > recycles_of(other) or not self.deal.limited)


@cython.cfunc
def ring_stride(size: Int, draw: Int) -> Int:
    """How far apart the cards lie that come to the top as a ring of cards is drawn again and again."""
    if size < draw:
        return max(size, 1)
    while draw:
        size, draw = draw, size % draw
    return size
