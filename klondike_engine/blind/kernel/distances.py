"""Rough measures of how near each card is to being played, and of what waits for it.

The network sees one card at a time, so chains of cards that depend on each other are followed here.
"""

import cython

from klondike_engine.blind.kernel.locations import (
    BLOCKER,
    BUILT,
    CAN_COME_BACK,
    EVERY_PASS,
    GONE_BY,
    LATER_PASS,
    NOT_SEEN,
    ON_FLOOR,
    SKIPPED,
    TURNED_DOWN,
    Locations,
)
from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import MOST_CARDS, NO_CARD, PLACES, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Flag, Int, first, has, size_of

FAR = cython.declare(Int, 7)
MOST_HOPE = cython.declare(Int, 7)
# What a card would serve for if it could be built on.
EMPTIES_A_PILE = cython.declare(Int, 1)
LEADS_TO_A_BLOCKER = cython.declare(Int, 2)
TAKES_A_BLOCKER = cython.declare(Int, 3)


@cython.final
@cython.cclass
class Distances:
    """A card's *parents* are those that it can be built on, and its *children* those that can be built on it."""

    tables: RuleTables
    locations: Locations
    card_count: Int
    by_rank: Bytes  # highest first
    # By card.
    distance: Bytes  # about how many moves of seen cards would give it a place in the tableau
    hope: Bytes  # grows with the number of unseen cards that would lead to a place
    use: Bytes
    parent: Bytes  # the nearest to taking it, and the next nearest
    other_parent: Bytes
    opening: Bytes  # about how many moves would make it a card to build on
    arrays: Arrays

    def __init__(self, locations: Locations) -> None:
        self.tables = locations.tables
        self.locations = locations
        self.card_count = len(self.tables.names)
        self.arrays = Arrays()
        self.by_rank = self.arrays.of_bytes(MOST_CARDS)
        self.distance = self.arrays.of_bytes(MOST_CARDS)
        self.hope = self.arrays.of_bytes(MOST_CARDS)
        self.use = self.arrays.of_bytes(MOST_CARDS)
        self.parent = self.arrays.of_bytes(MOST_CARDS)
        self.other_parent = self.arrays.of_bytes(MOST_CARDS)
        self.opening = self.arrays.of_bytes(PLACES)
        faces = self.tables.rules.layout.pack.faces
        ranks = sorted([(-faces[name].rank, card) for card, name in enumerate(self.tables.names)])
        for index, (_, card) in enumerate(ranks):
            self.by_rank[index] = card

    @cython.cfunc
    def survey(self, board: Board) -> cython.void:
        """Call it after the locations' own survey."""
        index: Int
        for index in range(self.card_count):
            self.opening[index] = FAR
            self.hope[index] = self.use[index] = 0
        self.opening[NO_CARD] = FAR + 1
        # Parents come before their children, from the cards that go home last.
        start: Int = 0
        at: Int = board.base * MOST_CARDS
        while board.base and self.tables.heights[at + self.by_rank[start]] != size_of(self.tables.suits[0]) - 1:
            start += 1
        for index in range(start, start + self.card_count):
            self.find_place(board, self.ranked(index))
        for index in range(start + self.card_count - 1, start - 1, -1):
            self.pass_on_use(board, self.ranked(index))

    @cython.cfunc
    @cython.inline
    def ranked(self, index: Int) -> Int:
        return self.by_rank[index if index < self.card_count else index - self.card_count]

    @cython.cfunc
    def find_place(self, board: Board, card: Int) -> cython.void:
        locations: Locations = self.locations
        nearest: Int = NO_CARD
        second: Int = NO_CARD
        hope: Int = 0
        hope_beyond: Int = 0
        parents: CardSet = self.tables.parents[card]
        while parents:
            parent: Int = first(parents)
            parents &= parents - 1
            location: Int = locations.of[parent]
            if location == NOT_SEEN:
                hope += 2
            elif EVERY_PASS <= location <= GONE_BY:
                hope_beyond = max(hope_beyond, self.hope[parent] >> (location >= SKIPPED))
            if self.opening[parent] < self.opening[nearest]:
                nearest, second = parent, nearest
            elif self.opening[parent] < self.opening[second]:
                second = parent
        self.parent[card] = nearest
        self.other_parent[card] = second
        distance: Int = min(self.opening[nearest], FAR)
        if has(self.tables.fills_space[board.base], card):
            clearable: CardSet = locations.on_floors & ~self.tables.fills_space[board.base]
            distance = min(distance, 0 if locations.spaces else 1 if clearable & locations.fitting else FAR)
            hope += size_of(clearable) + locations.unseen_on_floors
        self.distance[card] = distance
        self.hope[card] = min(hope + hope_beyond, MOST_HOPE)
        self.opening[card] = min(self.moves_to_open(board, card), FAR)

    @cython.cfunc
    @cython.inline
    def moves_to_open(self, board: Board, card: Int) -> Int:
        locations: Locations = self.locations
        location: Int = locations.of[card]
        if has(locations.open_tops, card):
            return 0
        if location == CAN_COME_BACK or EVERY_PASS <= location <= LATER_PASS:
            return self.distance[card] + 1
        if location == SKIPPED:
            return self.distance[card] + 3
        if not BLOCKER <= location < TURNED_DOWN or locations.blockers_above[card]:
            return FAR
        cover: Int = locations.cover[card]
        slides: Flag = self.tables.split_runs and has(locations.fitting, cover)
        return 1 if slides or has(board.ready & locations.open_tops, cover) else FAR

    @cython.cfunc
    @cython.inline
    def pass_on_use(self, board: Board, card: Int) -> cython.void:
        location: Int = self.locations.of[card]
        use: Int = 0
        if BLOCKER <= location < ON_FLOOR:
            use = TAKES_A_BLOCKER
        elif ON_FLOOR <= location < BUILT:
            use = EMPTIES_A_PILE
        elif EVERY_PASS <= location <= GONE_BY:
            use = min(self.use[card], LEADS_TO_A_BLOCKER)
        parents: CardSet = self.tables.parents[card] if use else 0
        while parents:
            self.use[first(parents)] = max(self.use[first(parents)], use)
            parents &= parents - 1
