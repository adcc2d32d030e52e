"""The steps worth trying from a position.

Some moves gain nothing by themselves: sliding a run off a face-up card or a floor, taking a card back from a
foundation, and placing a talon card that could be had at any time. Any win can be reordered, at no cost in moves,
so that each of them comes just before the move that needs it. So they are listed only if a move could make use of
them, and then only such moves may follow.
"""

import cython

from klondike_engine.solver.kernels.general.board import (
    PREPARES,
    SETTLES,
    TALON,
    THEN_HOME,
    Board,
    card_of,
    make_step,
    source_of,
    target_of,
)
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, MOST_CARDS, NO_CARD, RuleTables
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Block,
    Bytes,
    CardSet,
    Flag,
    Int,
    Word,
    Words,
    first,
    has,
    only,
)


@cython.final
@cython.cclass
class StepList:
    """With `defers_deals`, for a search that knows every card, a deal onto the reserves is no step by itself."""

    tables: RuleTables
    defers_deals: Flag
    steps: Words
    size: Int
    has_met_ring: Flag  # whether any board so far has had a run that would fit on its own end

    drawable: CardSet  # the talon cards that can come to the top of the waste or a reserve
    homing: CardSet  # the cards that can go home once they are uncovered
    movers: CardSet  # the cards whose move to the tableau is a step in its own right
    sliders: CardSet
    on_floors: CardSet  # the sliders that would leave a space
    placeable: CardSet  # from the talon or a foundation
    useful: CardSet  # the cards whose move to the tableau could lead to a gain
    has_space: Flag
    sources: Bytes  # by card
    turns: Bytes  # by card
    arrays: Arrays
    memory: Block

    def __init__(self, tables: RuleTables, defers_deals: Flag = False) -> None:
        self.tables = tables
        self.defers_deals = defers_deals
        self.has_met_ring = False
        self.memory = Block(MOST_CARDS * (2 * tables.width + 1))
        self.steps = self.memory.words
        self.arrays = Arrays()
        self.sources = self.arrays.of_bytes(MOST_CARDS)
        self.turns = self.arrays.of_bytes(MOST_CARDS)

    @cython.cfunc
    def fill(self, board: Board) -> cython.void:
        tables: RuleTables = self.tables
        # A deal will bury whatever lies on top, and then it matters which pile holds what.
        before_deal: Flag = tables.deals_to_tableau and board.talon != 0
        self.size = 0
        self.survey_talon(board)
        self.survey_piles(board, not before_deal)
        self.survey_foundations(board, not before_deal)
        self.find_useful(board)
        if board.pending:
            self.add_follow_ups(board)
            return
        self.add_home_steps(board)
        self.add_tableau_steps(board, NO_CARD, before_deal, False)

    @cython.cfunc
    @cython.inline
    def add(self, step: Word) -> cython.void:
        self.steps[self.size] = step if step & PREPARES else step | SETTLES
        self.size += 1

    @cython.cfunc
    def survey_talon(self, board: Board) -> cython.void:
        """Find each card's first coming. If the next pass has another order, going on to it is a step."""
        tables: RuleTables = self.tables
        self.drawable = 0
        if tables.any_time:
            while self.drawable != board.talon:
                self.offer(first(board.talon & ~self.drawable), 0)
        elif not tables.has_waste:
            if self.defers_deals and not tables.deals_to_tableau:
                self.survey_deals(board)
            elif board.talon and not board.pending:
                self.add(make_step(NO_CARD, 0, 0, 1))
        elif board.row_size:
            drawn: Int = board.drawn
            turns: Int = 0
            if drawn:
                self.offer(board.row[drawn - 1], 0)
            while drawn < board.row_size and not board.recycles_at(drawn):
                drawn = min(drawn + tables.draw, board.row_size)
                turns += 1
                self.offer(board.row[drawn - 1], turns)
            if not board.has_pass_left():
                return
            turns += 1
            if not tables.keeps_order:
                if not board.pending:
                    self.add(make_step(NO_CARD, 0, 0, turns))
                return
            drawn = tables.draw
            while drawn < board.row_size:
                turns += 1
                if not has(self.drawable, board.row[drawn - 1]):
                    self.offer(board.row[drawn - 1], turns)
                drawn += tables.draw

    @cython.cfunc
    def survey_deals(self, board: Board) -> cython.void:
        """Like a draw, a deal onto the reserves can wait until one of its cards is played."""
        reserves: Int = self.tables.first_foundation - self.tables.width
        index: Int
        for index in range(board.row_size - board.drawn):
            card: Int = board.row[board.drawn + index]
            self.offer(card, index // reserves + 1)
            self.sources[card] = self.tables.width + index % reserves

    @cython.cfunc
    @cython.inline
    def offer(self, card: Int, turns: Int) -> cython.void:
        self.drawable |= only(card)
        self.sources[card] = TALON
        self.turns[card] = turns

    @cython.cfunc
    def survey_piles(self, board: Board, defers: Flag) -> cython.void:
        tables: RuleTables = self.tables
        movers: CardSet = 0
        sliders: CardSet = 0
        on_floors: CardSet = 0
        self.has_space = False
        pile: Int
        for pile in range(tables.first_foundation):
            card: Int = board.top[pile]
            if card >= FLOOR:
                self.has_space |= pile < tables.width
                continue
            self.sources[card] = pile
            self.turns[card] = 0
            if pile >= tables.width:
                movers |= only(card)
                continue
            carried: CardSet = 0
            while has(tables.carries[board.under[card]], card):
                carried |= only(card)
                card = board.under[card]
                self.sources[card] = pile
                self.turns[card] = 0
            if tables.split_runs:
                # Where ranks wrap, a long run could be cut in two and joined the other way round.
                if tables.takes[board.top[pile]] & (carried | only(card)):
                    self.has_met_ring = True
                    movers |= carried
                else:
                    sliders |= carried
            if board.under[card] == FLOOR + pile:
                on_floors |= only(card)
            elif tables.split_runs or board.under[card] >= FACE_DOWN:
                movers |= only(card)
        self.on_floors = on_floors
        self.sliders = sliders | on_floors if defers and tables.lifts_built else 0
        self.movers = (movers | sliders | on_floors) & ~self.sliders

    @cython.cfunc
    def survey_foundations(self, board: Board, defers: Flag) -> cython.void:
        tables: RuleTables = self.tables
        self.homing = board.ready
        self.placeable = 0
        if not (defers and tables.any_time):
            self.movers |= self.drawable
        else:
            self.placeable = board.talon
            # A talon card goes home only on the way to another, unless it sets the base or no other is left.
            if (board.home or not tables.wraps) and board.home | board.talon != tables.pack:
                while self.homing & board.talon:
                    waiting: Int = first(self.homing & board.talon)
                    self.homing ^= only(waiting) | tables.next_home[waiting] & ~tables.starts[board.base]
        pile: Int
        for pile in range(tables.first_foundation, tables.pile_count if tables.take_back else 0):
            card: Int = board.top[pile]
            if card < FLOOR and not board.is_safe(card):
                self.sources[card] = pile
                self.turns[card] = 0
                if defers:
                    self.placeable |= only(card)
                else:
                    self.movers |= only(card)

    @cython.cfunc
    def find_useful(self, board: Board) -> cython.void:
        tables: RuleTables = self.tables
        spare: CardSet = self.placeable | board.home if self.placeable & board.home else self.placeable
        anything: CardSet = self.movers | self.sliders | spare
        self.useful = self.movers
        cards: CardSet = self.sliders
        while cards:
            card: Int = first(cards)
            cards &= cards - 1
            if has(self.homing, board.under[card]) or self.room_left_by(board, card, board.under[card]) & anything:
                self.useful |= only(card)
        cards = self.useful if spare else 0
        while cards:
            holders: CardSet = tables.parents[first(cards)] & spare & ~self.useful
            cards = cards & cards - 1 | holders
            self.useful |= holders

    @cython.cfunc
    @cython.inline
    def room_left_by(self, board: Board, card: Int, place: Int) -> CardSet:
        """What could use the place that a card slides off. Its twin could as well go where it went."""
        tables: RuleTables = self.tables
        return (tables.takes[place] if place < FLOOR else tables.fills_space[board.base]) & ~tables.twins[card]

    @cython.cfunc
    def add_home_steps(self, board: Board) -> cython.void:
        cards: CardSet = self.homing & (board.tops | self.drawable)
        while cards:
            card: Int = first(cards)
            cards &= cards - 1
            self.add(make_step(card, self.sources[card], self.tables.foundation[card], self.turns[card]))

    @cython.cfunc
    def add_follow_ups(self, board: Board) -> cython.void:
        tables: RuleTables = self.tables
        card: Int = card_of(board.pending)
        source: Int = source_of(board.pending)
        if source < tables.width:
            self.add_steps_to(board, source, self.room_left_by(board, card, board.top[source]), False, False)
            return
        target: Int = target_of(board.pending)
        self.add_steps_to(board, target, tables.takes[card], False, False)
        if source != TALON and tables.lower[board.base * MOST_CARDS + card] & self.useful:
            # It may have come back only to uncover the next card of its foundation, which needs a place too.
            self.add_tableau_steps(board, target, False, True)

    @cython.cfunc
    def add_tableau_steps(self, board: Board, except_to: Int, every_space: Flag, only_preparing: Flag) -> cython.void:
        tables: RuleTables = self.tables
        fillers: CardSet = tables.fills_space[board.base]
        pile: Int
        for pile in range(tables.width):
            if board.top[pile] >= FLOOR:
                self.add_steps_to(board, pile, fillers, every_space, only_preparing)
                fillers = fillers if every_space else 0
            elif pile != except_to:
                self.add_steps_to(board, pile, tables.takes[board.top[pile]], every_space, only_preparing)

    @cython.cfunc
    def add_steps_to(
        self, board: Board, pile: Int, fitting: CardSet, every_space: Flag, only_preparing: Flag
    ) -> cython.void:
        tables: RuleTables = self.tables
        cards: CardSet = fitting & (self.sliders | self.placeable | (0 if only_preparing else self.movers))
        if board.top[pile] >= FLOOR and not every_space:
            cards &= ~self.on_floors
        while cards:
            card: Int = first(cards)
            cards &= cards - 1
            source: Int = self.sources[card]
            if source == pile:
                continue
            step: Word = make_step(card, source, pile, self.turns[card])
            if has(self.movers, card):
                self.add(step)
            elif source < tables.width:
                self.add_slide(board, step, only_preparing)
            elif has(self.useful, card) or (
                source != TALON and tables.lower[board.base * MOST_CARDS + card] & self.useful
            ):
                self.add(step | PREPARES)

    @cython.cfunc
    @cython.inline
    def add_slide(self, board: Board, step: Word, only_preparing: Flag) -> cython.void:
        card: Int = card_of(step)
        place: Int = board.under[card]
        users: CardSet = self.room_left_by(board, card, place) & self.useful
        if place >= FLOOR:
            users = 0 if self.has_space else users & ~self.on_floors
        if users:
            self.add(step | PREPARES)
        if has(self.homing, place) and not only_preparing:
            self.add(step | THEN_HOME)
