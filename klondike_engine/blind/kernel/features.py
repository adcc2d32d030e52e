"""A position as the network's input. Nothing here depends on where an unseen card lies.

The input is the number of items, the context's slots, and each item's slots. A slot holds the number of a row of
weights, made from a few small facts. There is an item for each card that is not home, one for each card about to be
seen in the tableau, and a blank one. Any change here needs new weights: the old are refused.
"""

import cython

from klondike_engine.blind.kernel.chains import TIMES, Chains
from klondike_engine.blind.kernel.distances import Distances
from klondike_engine.blind.kernel.locations import (
    BLOCKER,
    EVERY_PASS,
    GONE_BY,
    LATER_PASS,
    LOCATIONS,
    NOT_SEEN,
    ON_FLOOR,
    Locations,
)
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import FIELD_VALUES, Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.tables import (
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
    PLACES,
    RuleTables,
    tables_for,
)
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Bytes,
    CardSet,
    Flag,
    Int,
    Shorts,
    first,
    has,
    only,
    size_of,
)

CONTEXT_SLOTS = cython.declare(Int, 11)
ITEM_SLOTS = cython.declare(Int, 13)
ROWS_A_CONTEXT_SLOT = cython.declare(Int, 128)
ROWS_AN_ITEM_SLOT = cython.declare(Int, 576)
CONTEXT_ROWS = cython.declare(Int, CONTEXT_SLOTS * ROWS_A_CONTEXT_SLOT)
ROWS = cython.declare(Int, CONTEXT_ROWS + ITEM_SLOTS * ROWS_AN_ITEM_SLOT)
MOST_ITEMS = cython.declare(Int, MOST_CARDS + MOST_PILES)
MOST_FEATURES = cython.declare(Int, 1 + CONTEXT_SLOTS + MOST_ITEMS * ITEM_SLOTS)
# Within a slot, where the rows for talon cards and for the items that are not known cards begin.
TALON_ROWS = cython.declare(Int, 256)
BLANK_ROW = cython.declare(Int, 560)
PAIRS = cython.declare(Int, 136)  # of locations
STATES = cython.declare(Int, 12)


@cython.cfunc
@cython.inline
def joined(facts: Int, fact: Int, size: Int) -> Int:
    """Add a fact to those so far, as a digit that stops at `size - 1`."""
    return facts * size + min(fact, size - 1)


@cython.final
@cython.cclass
class Features:
    tables: RuleTables
    locations: Locations
    distances: Distances
    chains: Chains
    building: Int  # these three are the rules' part of the context
    drawing: Int
    layout: Int
    # By card.
    twin: Bytes  # the other card that is built on the same ones, and takes the same
    child: Bytes  # two of those that it takes
    other_child: Bytes
    state: Bytes  # what its neighbours are told of it: roughly where it lies, and whether it can move
    order: Bytes  # its index in the talon
    playable_before: Bytes  # how many earlier talon cards come up and can be played
    moved_before: Bytes  # how many earlier talon cards move in the chains
    hope_before: Bytes  # the sum of the hopes of the earlier talon cards that come up, and do not move
    arrays: Arrays
    left_over: Bytes  # by a number of cards, what whole draws leave of it
    playable: CardSet  # from the talon
    output: Shorts
    size: Int

    def __init__(self, tables: RuleTables) -> None:
        self.tables = tables
        self.locations = Locations(tables)
        self.distances = Distances(self.locations)
        self.chains = Chains(self.locations)
        rules, layout = tables.rules, tables.rules.layout
        self.building = joined(FIELD_VALUES["build"].index(rules.build), rules.spaces == "any", 2)
        self.building = joined(joined(self.building, rules.split_runs, 2), rules.take_back, 2)
        self.drawing = joined(FIELD_VALUES["redeal"].index(rules.redeal), rules.draw, 8)
        self.drawing = joined(joined(self.drawing, tables.has_waste, 2), tables.deals_to_tableau, 2)
        self.layout = joined(joined(min(tables.width, 15), len(layout.pack.suits) - 4, 3), layout.all_face_up, 2)
        self.arrays = Arrays()
        self.twin = self.arrays.of_bytes(MOST_CARDS)
        self.child = self.arrays.of_bytes(MOST_CARDS)
        self.other_child = self.arrays.of_bytes(MOST_CARDS)
        self.moved_before = self.arrays.of_bytes(MOST_CARDS)
        self.hope_before = self.arrays.of_bytes(MOST_CARDS)
        self.state = self.arrays.of_bytes(PLACES)
        self.order = self.arrays.of_bytes(MOST_CARDS)
        self.playable_before = self.arrays.of_bytes(MOST_CARDS + 1)
        self.left_over = self.arrays.of_bytes(MOST_CARDS + 1)
        card: Int
        other: Int
        for card in range(MOST_CARDS + 1):
            self.left_over[card] = card % tables.draw
        for card in range(len(tables.names)):
            children: CardSet = tables.takes[card]
            self.child[card] = first(children) if children else NO_CARD
            self.other_child[card] = first(children & children - 1) if children & children - 1 else NO_CARD
            self.twin[card] = NO_CARD
            for other in range(len(tables.names)):
                same_parents: Flag = tables.parents[other] == tables.parents[card]
                if other != card and same_parents and tables.takes[other] == tables.takes[card]:
                    self.twin[card] = other

    @cython.cfunc
    def write(self, board: Board, unseen: CardSet, output: Shorts) -> Int:
        """Returns how many numbers it wrote."""
        self.locations.survey(board, unseen)
        self.distances.survey(board)
        self.chains.survey(board, unseen)
        self.survey_talon(board)
        self.survey_states()
        self.output = output
        self.size = 1
        self.add_context(board, unseen)
        self.add_blank(0)
        pile: Int
        for pile in range(self.tables.width):
            if has(unseen, board.top[pile]):
                self.add_blank(1 + min(self.locations.blockers_below[board.top[pile]], 8))
        cards: CardSet = self.tables.pack & ~board.home
        while cards:
            suit: CardSet = cards & self.tables.suits[first(cards)]
            self.add_suit(board, suit)
            cards &= ~suit
        output[0] = (self.size - 1 - CONTEXT_SLOTS) // ITEM_SLOTS
        return self.size

    @cython.cfunc
    def survey_talon(self, board: Board) -> cython.void:
        self.playable = 0
        count: Int = 0
        moved: Int = 0
        hope: Int = 0
        index: Int
        for index in range(board.row_size):
            card: Int = board.row[index]
            self.order[card] = index
            self.playable_before[index] = count
            self.moved_before[index] = moved
            self.hope_before[index] = hope
            moved += has(self.chains.moved, card)
            if has(self.locations.drawable & ~self.chains.moved, card):
                hope += self.distances.hope[card]
            if EVERY_PASS <= self.locations.of[card] <= LATER_PASS and has(self.locations.fitting | board.ready, card):
                self.playable |= only(card)
                count += 1
        self.playable_before[board.row_size] = count

    @cython.cfunc
    def survey_states(self) -> cython.void:
        card: Int
        for card in range(self.distances.card_count):
            location: Int = self.locations.of[card]
            moves: Int = has(self.chains.moved, card)
            time: Int = self.chains.times[card]
            if location <= NOT_SEEN:
                self.state[card] = location == NOT_SEEN
            elif location <= LATER_PASS:
                self.state[card] = 4 if moves else 2 + (self.distances.hope[card] > 1)
            elif location <= GONE_BY:
                self.state[card] = 7 if moves else 5 + (time >= TIMES)
            elif location < ON_FLOOR:
                self.state[card] = 8 + moves
            else:
                self.state[card] = 10 + (time % TIMES > 0)

    @cython.cfunc
    def add_context(self, board: Board, unseen: CardSet) -> cython.void:
        tables: RuleTables = self.tables
        locations: Locations = self.locations
        fillers: CardSet = tables.fills_space[board.base]
        stock: Int = board.row_size - board.drawn
        if tables.passes or not tables.has_waste:
            stock = joined(min(tables.passes - board.pass_number, 3) if tables.has_waste else 0, stock, 25)
        else:
            stock = 100 + (0 if tables.any_time else board.drawn % tables.draw)
        waiting: CardSet = fillers & ~(unseen | board.home | locations.on_floors)
        spaces: Int = joined(min(locations.spaces, 3), size_of(waiting), 4)
        has_drawn: Flag = board.drawn > 0 and has(unseen & board.talon, board.row[board.drawn - 1])
        self.add_to_context(min(locations.face_down, 40))
        self.add_to_context(size_of(board.talon))
        self.add_to_context(size_of(board.talon & unseen))
        self.add_to_context(stock)
        self.add_to_context(joined(spaces, size_of(locations.on_floors & ~fillers), 4))
        self.add_to_context(joined(has_drawn, size_of(self.playable), 8))
        self.add_to_context(self.building)
        self.add_to_context(self.drawing)
        self.add_to_context(self.layout)
        moved: CardSet = self.chains.moved
        self.add_to_context(
            joined(min(size_of(locations.blockers & moved), 4), size_of(locations.blockers & ~moved), 8)
        )
        self.add_to_context(size_of(board.talon & ~unseen & ~moved))

    @cython.cfunc
    @cython.inline
    def add_to_context(self, facts: Int) -> cython.void:
        self.output[self.size] = (self.size - 1) * ROWS_A_CONTEXT_SLOT + facts
        self.size += 1

    @cython.cfunc
    @cython.inline
    def add(self, slot: Int, facts: Int) -> cython.void:
        self.output[self.size + slot] = CONTEXT_ROWS + slot * ROWS_AN_ITEM_SLOT + facts

    @cython.cfunc
    def add_blank(self, kind: Int) -> cython.void:
        """Kind 0 lets the context speak alone. The others are a card about to be seen, by the depth of its pile."""
        slot: Int
        for slot in range(ITEM_SLOTS):
            self.add(slot, BLANK_ROW + (kind if slot == 0 else min(kind, 1)))
        self.size += ITEM_SLOTS

    @cython.cfunc
    def add_suit(self, board: Board, cards: CardSet) -> cython.void:
        """Add a suit's cards in the order in which they go home, counting what stands in the way of each."""
        not_seen: Int = 0
        in_talon: Int = 0
        in_tableau: Int = 0
        card: Int = first(cards & board.ready)
        previous: Int = NO_CARD
        while True:
            cards &= ~only(card)
            following: CardSet = self.tables.next_home[card] & cards
            way_home: Int = joined(joined(min(not_seen, 3), in_talon, 5), in_tableau, 3)
            self.add_card(board, card, way_home, previous, first(following) if following else NO_CARD)
            if not following:
                return
            location: Int = self.locations.of[card]
            not_seen += location == NOT_SEEN
            in_talon += (EVERY_PASS <= location <= GONE_BY) + (LATER_PASS < location <= GONE_BY)
            in_tableau += location >= BLOCKER
            previous, card = card, first(following)

    @cython.cfunc
    @cython.inline
    def add_card(self, board: Board, card: Int, way_home: Int, previous: Int, following: Int) -> cython.void:
        """The last two are its neighbours in its suit."""
        locations: Locations = self.locations
        distances: Distances = self.distances
        location: Int = locations.of[card]
        # Unseen, in the talon, a blocker, or elsewhere in the tableau.
        group: Int = (location > NOT_SEEN) + (location >= BLOCKER) + (location >= ON_FLOOR)
        height: Int = self.tables.heights[board.base * MOST_CARDS + card]
        use: Int = joined(distances.use[card], BLOCKER <= locations.of[following] < ON_FLOOR, 2)
        self.add(0, joined(location, height, 14))
        self.add(1, joined(location, locations.of[self.twin[card]], LOCATIONS))
        self.add(2, self.pair(distances.parent[card], distances.other_parent[card]) + PAIRS * group)
        self.add(3, self.pair(self.child[card], self.other_child[card]) + PAIRS * (group > 1))
        self.add(4, joined(joined(group, distances.distance[card], 8), distances.hope[card], 8))
        self.add(5, joined(group, way_home, 60))
        time: Int = self.chains.times[card]
        self.add(8, group * TIMES * TIMES * TIMES + time)
        self.add(10, self.with_states(min(group, 2), previous, following))
        self.add(11, self.with_states(min(group, 2), distances.parent[card], distances.other_parent[card]))
        if group == 1 and has(board.talon, card) and not self.tables.any_time:
            self.add_talon_order(board, self.order[card], use)
        else:
            self.add(6, joined(location, use, 8))
            self.add(7, self.pile_order(card) if location >= BLOCKER else 0)
            self.add(9, joined(joined(joined(group, height, 14), time >= TIMES * TIMES, 2), time // TIMES % TIMES, 2))
            self.add(12, self.with_states(0, self.child[card], self.other_child[card]))
        self.size += ITEM_SLOTS

    @cython.cfunc
    @cython.inline
    def with_states(self, facts: Int, card: Int, other: Int) -> Int:
        return (facts * STATES + self.state[card]) * STATES + self.state[other]

    @cython.cfunc
    @cython.inline
    def pair(self, card: Int, other: Int) -> Int:
        """Two cards' locations, in no order, as one number."""
        low: Int = min(self.locations.of[card], self.locations.of[other])
        high: Int = max(self.locations.of[card], self.locations.of[other])
        return high * (high + 1) // 2 + low

    @cython.cfunc
    @cython.inline
    def pile_order(self, card: Int) -> Int:
        locations: Locations = self.locations
        facts: Int = joined((locations.of[card] - BLOCKER) // 2, locations.blockers_below[card], 7)
        covered_by: Int = (
            5 + locations.blockers_above[card] if locations.blockers_above[card] else min(locations.above[card], 5)
        )
        return 1 + joined(facts, covered_by, 9)

    @cython.cfunc
    def add_talon_order(self, board: Board, index: Int, use: Int) -> cython.void:
        """Taking a talon card shifts those after it, so it matters which others can be played first."""
        to_shift: Int = self.left_over[index + 1]
        before: Int = self.playable_before[index]
        playable: CardSet = self.locations.fitting | board.ready
        next_card: Int = board.row[index + 1] if index + 1 < board.row_size else NO_CARD
        under_playable: Flag = has(playable, next_card) and self.locations.of[next_card] != NOT_SEEN
        facts: Int = joined(joined(use, to_shift, 3), before, 3)
        facts = joined(joined(facts, under_playable, 2), self.playable_before[board.row_size] > before, 2)
        self.add(6, TALON_ROWS + facts)

        ahead: Int = index + 1 - board.drawn
        if ahead < 0:
            facts = joined(joined(3, 0, 3), -ahead - 1, 6)  # in the waste, by depth
        else:
            between: Int = before - self.playable_before[max(board.drawn - 1, 0)]
            facts = joined(joined(min(self.left_over[ahead], 2), between, 3), (ahead + 2) // 3, 6)
        self.add(7, TALON_ROWS + joined(facts, index // 3, 4))

        moved: Int = self.moved_before[index]
        facts = joined(joined(min(to_shift, 2), moved, 4), has(self.chains.moved, next_card), 2)
        facts = joined(joined(facts, (index - moved) // 2, 6), has(self.chains.moved, board.row[index]), 2)
        self.add(9, TALON_ROWS + facts)

        facts = joined(joined(min(to_shift, 2), (self.hope_before[index] + 2) // 3, 4), moved, 2)
        self.add(12, TALON_ROWS + joined(facts, self.state[next_card], STATES))


def features_of(rules: Rules, positions: list[tuple[Position, Cards]]) -> list[int]:
    """The network's inputs, one after another, for positions with their unseen cards."""
    tables: RuleTables = tables_for(rules, False)
    features: Features = Features(tables)
    output: Shorts = features.arrays.of_shorts(MOST_FEATURES)
    numbers = []
    for position, unseen in positions:
        size: Int = features.write(board_for(tables, position), tables.set_of(unseen), output)
        numbers += [output[index] for index in range(size)]
    return numbers
