"""What the seen cards can do with no new card, in an easier game where no move uses up a place or undoes another.

It is played in rounds, each of which makes every move that the last allowed. A card that does not move even there has
to wait for an unseen one.
"""

import cython

from klondike_engine.blind.kernel.locations import NOT_SEEN, SKIPPED, Locations
from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, MOST_CARDS, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Flag, Int, first, has, only

# How soon something comes about, from 4 for at once down to 0 for never.
SOONEST = cython.declare(Int, 4)
TIMES = cython.declare(Int, SOONEST + 1)


@cython.final
@cython.cclass
class Chains:
    tables: RuleTables
    locations: Locations
    times: Bytes  # by card, three digits: how soon it has a place, is wanted home, and can be picked up
    moved: CardSet
    arrays: Arrays

    def __init__(self, locations: Locations) -> None:
        self.tables = locations.tables
        self.locations = locations
        self.arrays = Arrays()
        self.times = self.arrays.of_bytes(MOST_CARDS)

    @cython.cfunc
    def survey(self, board: Board, unseen: CardSet) -> cython.void:
        """Call it after the locations' own survey."""
        tables: RuleTables = self.tables
        locations: Locations = self.locations
        card: Int
        for card in range(MOST_CARDS):
            self.times[card] = 0
        fillers: CardSet = tables.fills_space[board.base]
        outside: CardSet = board.talon | board.reserved | board.home
        liftable: CardSet = locations.liftable & ~(locations.on_floors & fillers)
        liftable |= board.home & board.tops if tables.take_back else 0
        fitting: CardSet = locations.fitting
        ready: CardSet = board.ready
        free: CardSet = locations.open_tops | locations.drawable
        self.add_time(fitting, SOONEST * TIMES * TIMES)
        self.add_time(ready, SOONEST * TIMES)
        self.add_time(free, SOONEST)
        placed: CardSet = 0
        home: CardSet = 0
        rounds: Int = 0
        while True:
            placing: CardSet = (liftable | free & outside) & fitting & ~placed
            homing: CardSet = free & ready & ~home
            if not placing | homing:
                break
            leaving: CardSet = (placing | homing) & ~(placed | home)
            placed |= placing
            home |= homing
            rounds += 1
            opened: CardSet = placing & outside
            fits: CardSet = 0
            cards: CardSet = leaving & ~outside
            while cards:
                under: Int = board.under[first(cards)]
                cards &= cards - 1
                if under < FLOOR:
                    opened |= only(under) & ~unseen
                elif under < FACE_DOWN:
                    fits = fillers
            liftable |= opened & ~locations.liftable
            freed: CardSet = opened | (self.drawable_after(board, placed | home) if leaving & board.talon else 0)
            while opened:
                fits |= tables.takes[first(opened)]
                opened &= opened - 1
            follows: CardSet = 0
            while homing:
                follows |= tables.next_home[first(homing)]
                homing &= homing - 1
            time: Int = max(SOONEST - 1 - rounds // 2, 1)
            self.add_time(fits & ~fitting, time * TIMES * TIMES)
            self.add_time(follows & ~ready & ~board.home, time * TIMES)
            self.add_time(freed & ~free & ~board.home, time)
            fitting |= fits
            ready |= follows & ~board.home
            free |= freed & ~board.home
        self.moved = placed | home

    @cython.cfunc
    @cython.inline
    def add_time(self, cards: CardSet, time: Int) -> cython.void:
        while cards:
            self.times[first(cards)] += time
            cards &= cards - 1

    @cython.cfunc
    def drawable_after(self, board: Board, taken: CardSet) -> CardSet:
        """The talon cards that some of these would uncover, or shift to the end of a draw."""
        cards: CardSet = 0
        before: Int = 0
        to_shift: Int = 0
        was_known: CardSet = 0  # the card before, if it is seen
        index: Int
        for index in range(0 if self.tables.any_time or not self.tables.has_waste else board.row_size):
            card: Int = board.row[index]
            is_taken: Flag = has(taken, card)
            to_shift = to_shift + 1 if to_shift + 1 < self.tables.draw else 0
            cards |= was_known if is_taken else 0
            was_known = only(card) if self.locations.of[card] != NOT_SEEN else 0
            cards |= was_known if before >= to_shift and self.locations.of[card] == SKIPPED else 0
            before += is_taken
        return cards
