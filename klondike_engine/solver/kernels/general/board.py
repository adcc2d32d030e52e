"""A position whose piles are linked lists, so that a run of any length moves in one go.

A *step* turns the stock some number of times and then moves a card, if it names one. The *talon* is the
waste and the stock as one row.
"""

from __future__ import annotations

import cython

from klondike_engine.rules.notation import DRAW, RECYCLE, Move, join_move
from klondike_engine.rules.position import Position, base_rank
from klondike_engine.solver.kernels.general.tables import (
    FACE_DOWN,
    FLOOR,
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
    PLACES,
    RuleTables,
)
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Bytes,
    CardSet,
    Flag,
    Int,
    Word,
    copy_bytes,
    first,
    has,
    only,
    scramble,
)

TALON = cython.declare(Int, 31)  # as the source of a step

# A step's flags.
PREPARES = cython.declare(Word, 1 << 17)  # the next step has to make use of this one
THEN_HOME = cython.declare(Word, 1 << 18)  # the card that it uncovers goes home
SETTLES = cython.declare(Word, 1 << 19)  # then every safe card goes home
SETTLE = cython.declare(Word, NO_CARD | SETTLES)  # the step that does nothing else


@cython.cfunc
@cython.inline
def make_step(card: Int, source: Int, target: Int, turns: Int) -> Word:
    return card | source << 7 | target << 12 | turns << 20


@cython.cfunc
@cython.inline
def card_of(step: Word) -> Int:
    return step & 127


@cython.cfunc
@cython.inline
def source_of(step: Word) -> Int:
    return step >> 7 & 31


@cython.cfunc
@cython.inline
def target_of(step: Word) -> Int:
    return step >> 12 & 31


@cython.cfunc
@cython.inline
def turns_of(step: Word) -> Int:
    return step >> 20


@cython.final
@cython.cclass
class Board:
    tables: RuleTables
    under: Bytes  # by card: the place that it lies on, plus FACE_DOWN if that is face down
    top: Bytes  # by pile: its top card, or its floor
    row: Bytes  # the waste from the bottom, then the stock
    row_size: Int
    drawn: Int  # where in the row the stock begins
    pass_number: Int
    base: Int

    home: CardSet
    ready: CardSet  # the cards that the foundations take next
    talon: CardSet
    reserved: CardSet
    tops: CardSet  # every value of `top`
    unmoved: CardSet  # the cards that have not moved since they were laid out or dealt

    key: Word  # a hash of the piles
    pending: Word  # the last step, if it only prepares the next
    length: Int  # how many moves have been made
    log: list[Move] | None  # if there is one, it gets those moves
    arrays: Arrays

    def __init__(self, tables: RuleTables) -> None:
        self.tables = tables
        self.arrays = Arrays()
        self.under = self.arrays.of_bytes(MOST_CARDS)
        self.top = self.arrays.of_bytes(MOST_PILES)
        self.row = self.arrays.of_bytes(MOST_CARDS)
        self.log = None

    @cython.cfunc
    @cython.exceptval(check=True)
    def lay_out(self, position: Position) -> cython.void:
        tables: RuleTables = self.tables
        numbers = tables.numbers
        self.key = self.pending = self.length = 0
        self.tops = 0
        pile: Int
        for pile, names in enumerate(position.up + position.reserves + position.foundations):
            self.top[pile] = FLOOR + pile
            self.tops |= only(FLOOR + pile)
            down = position.down[pile] if pile < tables.width else ()
            for name in down:
                self.put(numbers[name], pile)
                self.top[pile] += FACE_DOWN
            for name in names:
                self.put(numbers[name], pile)
        self.row_size = 0
        self.talon = 0
        for name in position.waste + position.stock:
            self.row[self.row_size] = numbers[name]
            self.talon |= only(self.row[self.row_size])
            self.row_size += 1
        self.drawn = len(position.waste)
        self.pass_number = position.pass_number
        self.base = (base_rank(tables.rules, position) or 0) if tables.wraps else 0
        self.reserved = tables.set_of(sum(position.reserves, ()))
        self.home = tables.set_of(sum(position.foundations, ()))
        self.unmoved = tables.pack & ~self.home
        self.ready = tables.starts[self.base]
        for pile in range(tables.first_foundation, tables.pile_count):
            self.ready |= tables.next_home[self.top[pile]]
        self.ready &= ~self.home

    @cython.cfunc
    @cython.inline
    def copy(self, other: Board) -> cython.void:
        copy_bytes(self.under, other.under, MOST_CARDS)
        copy_bytes(self.top, other.top, MOST_PILES)
        copy_bytes(self.row, other.row, MOST_CARDS)
        self.row_size = other.row_size
        self.drawn = other.drawn
        self.pass_number = other.pass_number
        self.base = other.base
        self.home = other.home
        self.ready = other.ready
        self.talon = other.talon
        self.reserved = other.reserved
        self.tops = other.tops
        self.unmoved = other.unmoved
        self.key = other.key
        self.pending = other.pending
        self.length = other.length

    @cython.cfunc
    @cython.inline
    def is_won(self) -> Flag:
        return self.home == self.tables.pack

    @cython.cfunc
    @cython.inline
    def is_safe(self, card: Int) -> Flag:
        at: Int = self.base * MOST_CARDS + card
        return self.tables.safe_when[at] & ~self.home == 0 or self.tables.or_safe_when[at] & ~self.home == 0

    @cython.cfunc
    @cython.inline
    def has_pass_left(self) -> Flag:
        return self.tables.has_waste and (self.pass_number < self.tables.passes or not self.tables.passes)

    @cython.cfunc
    @cython.inline
    def recycles_at(self, drawn: Int) -> Flag:
        """Whether the next turn is a recycle once so many cards are in the waste."""
        return self.row_size - drawn < self.tables.recycles_below and drawn > 0 and self.has_pass_left()

    @cython.cfunc
    @cython.inline
    def can_turn(self) -> Flag:
        return self.drawn < self.row_size or self.recycles_at(self.drawn)

    @cython.cfunc
    @cython.inline
    def taken_by(self, pile: Int) -> CardSet:
        """The cards that could be put on a tableau pile."""
        top: Int = self.top[pile]
        return self.tables.takes[top] if top < FLOOR else self.tables.fills_space[self.base]

    @cython.cfunc
    @cython.inline
    def pile_topped_by(self, card: Int) -> Int:
        pile: Int = 0
        while self.top[pile] != card:
            pile += 1
        return pile

    @cython.cfunc
    def digest(self) -> Word:
        """A 64-bit hash that is equal for positions that play alike."""
        tables: RuleTables = self.tables
        rest: Word = 1 << 62
        if tables.has_waste and not tables.any_time and self.row_size:
            drawn: Int = self.drawn
            goes_round: Flag = tables.keeps_order and not tables.passes and not tables.counts_moves
            if goes_round and (drawn == self.row_size or drawn % tables.draw == 0):
                drawn = 0
            rest |= drawn << 1 | (self.pass_number << 24 if tables.passes or tables.shuffles else 0)
            index: Int
            for index in range(0 if tables.keeps_order else self.row_size):
                rest = scramble(scramble(rest) ^ self.row[index])
        if self.pending:
            source: Int = source_of(self.pending)
            uncovered: Int = self.top[source] if source < tables.width else PLACES + source
            rest ^= (card_of(self.pending) + 1) << 8 | uncovered << 16
        return self.key ^ scramble(scramble(scramble(rest)))

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, step: Word) -> cython.void:
        """Make a legal step."""
        card: Int = card_of(step)
        source: Int = source_of(step)
        turns: Int = turns_of(step)
        while turns:
            self.turn()
            turns -= 1
        if target_of(step) >= self.tables.first_foundation:
            self.send_home(card, source)
        elif card != NO_CARD:
            self.move(card, source, target_of(step))
        if step & THEN_HOME:
            self.send_home(self.top[source], source)
        if step & SETTLES:
            self.settle()
        self.pending = step if step & PREPARES else 0

    @cython.cfunc
    def settle(self) -> cython.void:
        """Send home every card that is safe there. No win is lost by it, or made longer."""
        tried: CardSet = 0
        while True:
            cards: CardSet = self.tops
            if self.tables.any_time:
                cards |= self.talon
            elif self.tables.has_waste and self.drawn and 0 < self.tables.safe_waste_pass <= self.pass_number:
                cards |= only(self.row[self.drawn - 1])
            cards &= self.ready & ~tried
            if not cards:
                return
            card: Int = first(cards)
            tried |= only(card)
            if self.is_safe(card):
                self.send_home(card, TALON if has(self.talon, card) else self.pile_topped_by(card))
                tried = 0

    @cython.cfunc
    def send_home(self, card: Int, source: Int) -> cython.void:
        """Where talon cards are to be had at any time, those that must go home before this card do so."""
        tables: RuleTables = self.tables
        while not has(self.ready, card):
            self.send_home(first(self.ready & tables.suits[card]), TALON)
        self.move(card, source, tables.foundation[card])
        if tables.wraps and not self.home:
            self.base = 1
            while not has(tables.starts[self.base], card):
                self.base += 1
            self.ready = tables.starts[self.base]
        self.home |= only(card)
        self.ready = (self.ready | tables.next_home[card]) & ~self.home

    @cython.cfunc
    def move(self, card: Int, source: Int, target: Int) -> cython.void:
        tables: RuleTables = self.tables
        self.unmoved &= ~only(card)
        if source == TALON:
            self.take(card)
            self.put(card, target)
        else:
            left: Int = self.under[card]
            run_top: Int = self.top[source]
            self.key ^= self.key_of(card, left, source) ^ self.key_of(card, self.top[target], target)
            self.under[card] = self.top[target]
            self.tops ^= only(self.top[target]) | only(left & ~FACE_DOWN)
            self.top[target] = run_top
            self.top[source] = left & ~FACE_DOWN
            if source >= tables.first_foundation:
                self.home &= ~only(card)
                self.ready = self.ready & ~tables.suits[card] | only(card)
            elif source >= tables.width:
                self.reserved &= ~only(card)
        self.length += 1
        if self.log is not None:
            self.log.append(join_move(tables.names[card], target if target < tables.width else None))

    @cython.cfunc
    @cython.inline
    def put(self, card: Int, pile: Int) -> cython.void:
        self.key ^= self.key_of(card, self.top[pile], pile)
        self.tops ^= only(self.top[pile] & ~FACE_DOWN) | only(card)
        self.under[card] = self.top[pile]
        self.top[pile] = card

    @cython.cfunc
    @cython.inline
    def key_of(self, card: Int, place: Int, pile: Int) -> Word:
        """A card in a reserve lies where it was dealt, as does one on a face-down card."""
        if self.tables.width <= pile < self.tables.first_foundation:
            place = FACE_DOWN
        return self.tables.keys[card * PLACES + self.tables.kinds[place]]

    @cython.cfunc
    def take(self, card: Int) -> cython.void:
        """Take the waste's top card. Draws that the search skips are made only if they are to be logged."""
        self.talon &= ~only(card)
        if self.tables.any_time:
            if self.log is None:
                return
            while not self.drawn or self.row[self.drawn - 1] != card:
                self.turn()
        self.drawn -= 1
        self.row_size -= 1
        index: Int
        for index in range(self.drawn, self.row_size):
            self.row[index] = self.row[index + 1]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=True)
    def turn(self) -> cython.void:
        """Draw, recycle or deal: only one is ever legal."""
        recycles: Flag = self.recycles_at(self.drawn)
        if recycles:
            self.recycle()
        elif self.tables.has_waste:
            self.drawn = min(self.drawn + self.tables.draw, self.row_size)
        else:
            self.deal()
        self.length += 1
        if self.log is not None:
            self.log.append(RECYCLE if recycles else DRAW)

    @cython.cfunc
    @cython.exceptval(check=True)
    def recycle(self) -> cython.void:
        tables: RuleTables = self.tables
        self.pass_number += 1
        index: Int
        if tables.shuffles:
            tables.shuffler.shuffle(self.row, self.drawn, self.pass_number)
        for _ in range(self.row_size - self.drawn):
            last: Int = self.row[self.row_size - 1]
            for index in range(self.row_size - 1, 0, -1):
                self.row[index] = self.row[index - 1]
            self.row[0] = last
        self.drawn = 0

    @cython.cfunc
    def deal(self) -> cython.void:
        """Dealt cards stay in the row, where nothing looks at them again."""
        tables: RuleTables = self.tables
        pile: Int = 0 if tables.deals_to_tableau else tables.width
        end: Int = tables.width if tables.deals_to_tableau else tables.first_foundation
        while pile < end and self.drawn < self.row_size:
            card: Int = self.row[self.drawn]
            self.put(card, pile)
            self.talon &= ~only(card)
            if not tables.deals_to_tableau:
                self.reserved |= only(card)
            self.drawn += 1
            pile += 1


@cython.cfunc
def board_for(tables: RuleTables, position: Position) -> Board:
    board: Board = Board(tables)
    board.lay_out(position)
    return board


@cython.cfunc
def shown_by(board: Board) -> CardSet:
    """The cards that have been turned from the stock in this pass, and those on top of piles."""
    cards: CardSet = board.tops
    index: Int
    for index in range(board.drawn):
        cards |= only(board.row[index])
    return cards
