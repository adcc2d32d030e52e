"""Where each card of a position lies, as far as the player knows."""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, MOST_CARDS, NO_CARD, PLACES, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Flag, Int, first, has, only, size_of

NOWHERE = cython.declare(Int, 0)  # stands for a neighbour that a card does not have
HOME = cython.declare(Int, 1)
CAN_COME_BACK = cython.declare(Int, 2)
NOT_SEEN = cython.declare(Int, 3)
# In the talon or a reserve, by when it comes up if no other card is taken.
EVERY_PASS = cython.declare(Int, 4)
THIS_PASS = cython.declare(Int, 5)
LATER_PASS = cython.declare(Int, 6)
SKIPPED = cython.declare(Int, 7)
GONE_BY = cython.declare(Int, 8)  # under other cards, with no pass left
# In the tableau. The next number means the same, but covered.
BLOCKER = cython.declare(Int, 9)  # on a card that it is not built on
ON_FLOOR = cython.declare(Int, 11)
BUILT = cython.declare(Int, 13)
TURNED_DOWN = cython.declare(Int, 15)  # face down, but known
LOCATIONS = cython.declare(Int, 16)


@cython.final
@cython.cclass
class Locations:
    tables: RuleTables
    of: Bytes  # by card
    # By card, for those in the tableau.
    cover: Bytes  # the card on it
    above: Bytes  # how many cards are on it
    blockers_above: Bytes
    blockers_below: Bytes  # its own run's included

    open_tops: CardSet  # the seen cards that can be built on
    fitting: CardSet  # the cards that those, or a space, would take
    on_floors: CardSet  # the seen ones
    unseen_on_floors: Int
    liftable: CardSet  # the seen tableau cards that have only a run on them
    blockers: CardSet  # the seen ones
    drawable: CardSet  # the seen cards of the talon and the reserves that come up
    spaces: Int
    face_down: Int
    arrays: Arrays

    def __init__(self, tables: RuleTables) -> None:
        self.tables = tables
        self.arrays = Arrays()
        self.of = self.arrays.of_bytes(PLACES)
        self.cover = self.arrays.of_bytes(MOST_CARDS)
        self.above = self.arrays.of_bytes(MOST_CARDS)
        self.blockers_above = self.arrays.of_bytes(MOST_CARDS)
        self.blockers_below = self.arrays.of_bytes(MOST_CARDS)

    @cython.cfunc
    def survey(self, board: Board, unseen: CardSet) -> cython.void:
        tables: RuleTables = self.tables
        self.open_tops = self.fitting = self.on_floors = self.liftable = self.blockers = self.drawable = 0
        self.spaces = self.face_down = 0
        pile: Int
        for pile in range(tables.width):
            self.survey_pile(board, pile, unseen)
        self.survey_talon(board)
        self.unseen_on_floors = size_of(self.on_floors & unseen)
        self.on_floors &= ~unseen
        self.liftable &= ~unseen
        self.blockers &= ~unseen
        self.drawable = (self.drawable | board.reserved & board.tops) & ~unseen
        self.locate(board.home, HOME)
        self.locate(board.home & board.tops if tables.take_back else 0, CAN_COME_BACK)
        self.locate(board.reserved, GONE_BY)
        self.locate(board.reserved & board.tops, THIS_PASS)
        self.locate(unseen, NOT_SEEN)

    @cython.cfunc
    @cython.inline
    def locate(self, cards: CardSet, location: Int) -> cython.void:
        while cards:
            self.of[first(cards)] = location
            cards &= cards - 1

    @cython.cfunc
    def survey_pile(self, board: Board, pile: Int, unseen: CardSet) -> cython.void:
        tables: RuleTables = self.tables
        card: Int = board.top[pile]
        if card >= FLOOR:
            self.spaces += 1
            self.fitting |= tables.fills_space[board.base]
            return
        if not has(unseen, card):
            self.open_tops |= only(card)
            self.fitting |= tables.takes[card]
        cover: Int = NO_CARD
        above: Int = 0
        blockers: Int = 0
        is_down: Flag = False
        while card < FLOOR:
            under: Int = board.under[card]
            location: Int = BLOCKER
            if under == FLOOR + pile:
                location = ON_FLOOR
            elif has(tables.carries[under], card) and not has(unseen, card):
                location = BUILT
            self.of[card] = TURNED_DOWN if is_down else location + (above > 0)
            self.on_floors |= only(card) if self.of[card] in (ON_FLOOR, ON_FLOOR + 1) else 0
            self.liftable |= 0 if blockers else only(card)
            self.blockers |= only(card) if location == BLOCKER else 0
            self.cover[card] = cover
            self.above[card] = above
            self.blockers_above[card] = blockers
            self.face_down += is_down
            above += 1
            blockers += location == BLOCKER
            is_down = under >= FACE_DOWN
            cover = card
            card = under & ~FACE_DOWN
        while cover != NO_CARD:
            self.blockers_below[cover] = blockers - self.blockers_above[cover]
            cover = self.cover[cover]

    @cython.cfunc
    def survey_talon(self, board: Board) -> cython.void:
        index: Int
        for index in range(board.row_size):
            card: Int = board.row[index]
            if has(board.talon, card):
                self.of[card] = self.talon_location(board, index + 1)
                self.drawable |= only(card) if self.of[card] <= LATER_PASS else 0

    @cython.cfunc
    @cython.inline
    def talon_location(self, board: Board, count: Int) -> Int:
        """For the card that is on top when the waste holds `count`. It only steers the network, so may be rough."""
        tables: RuleTables = self.tables
        if tables.any_time:
            return EVERY_PASS
        if not tables.has_waste:
            return SKIPPED
        is_last: Flag = count == board.row_size
        now: Flag = count >= board.drawn and (is_last or (count - board.drawn) % tables.draw == 0)
        if not board.has_pass_left():
            return THIS_PASS if now else SKIPPED if count > board.drawn else GONE_BY
        if tables.keeps_order:
            later: Flag = is_last or count % tables.draw == 0
            now |= later and not tables.passes
        elif tables.passes:
            later = not tables.shuffles and (count + board.row_size - board.drawn) % tables.draw == 0
        else:
            later = now or board.row_size % tables.draw != 0 or (board.drawn - count) % tables.draw == 0
        if now:
            return EVERY_PASS if later else THIS_PASS
        return LATER_PASS if later else SKIPPED
