"""Proof that a position is lost, from an easier game in which a card once uncovered can hold any number of others.

Every real series of moves can be played there too. So a card that can never be lifted there is stuck for good.
"""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, RuleTables
from klondike_engine.solver.kernels.machine import CardSet, Flag, Int, first, has, only


@cython.cfunc
def is_dead_end(board: Board, drawable: CardSet) -> Flag:
    tables: RuleTables = board.tables
    if tables.wraps and not board.home:
        return False
    tableau: CardSet = tables.pack & ~(board.home | board.talon | board.reserved)
    if not tables.has_waste or (not tables.keeps_order and board.has_pass_left()):
        drawable = board.talon
    # Each of these only grows.
    uncovered: CardSet = drawable
    liftable: CardSet = drawable
    fitting: CardSet = board.talon if tables.deals_to_tableau else 0
    placed: CardSet = 0
    gone: CardSet = 0
    home: CardSet = board.home
    wanted: CardSet = board.ready

    fresh: CardSet = board.tops if tables.take_back else board.tops & ~board.home
    while True:
        uncovered |= fresh
        while fresh:
            card: Int = first(fresh)
            fresh &= fresh - 1
            if card >= FLOOR:
                fitting |= tables.fills_space[board.base] if card < FLOOR + tables.width else 0
                continue
            liftable |= only(card)
            if has(tableau, card):
                fitting |= tables.takes[card]
                while has(tables.carries[board.under[card]], card) and not has(liftable, board.under[card]):
                    card = board.under[card]
                    liftable |= only(card)
        if not tables.pack & ~(liftable | board.home):
            return False

        homing: CardSet = wanted & uncovered & ~home
        landing: CardSet = fitting & liftable & ~placed
        if not homing | landing:
            opened: CardSet = drawable_after(board, gone) & ~uncovered if board.talon & ~uncovered else 0
            if not opened:
                return True
            uncovered |= opened
            liftable |= opened
        home |= homing
        placed |= landing
        leaving: CardSet = (homing | landing) & ~gone & ~board.talon
        gone |= homing | landing
        while homing:
            wanted |= tables.next_home[first(homing)]
            homing &= homing - 1
        landing &= ~tableau
        while landing:
            fitting |= tables.takes[first(landing)]
            landing &= landing - 1
        while leaving:
            fresh |= only(board.under[first(leaving)] & ~FACE_DOWN)
            leaving &= leaving - 1


@cython.cfunc
def drawable_after(board: Board, taken: CardSet) -> CardSet:
    """More talon cards that could come to the top of the waste, if any or all of the given ones were taken."""
    cards: CardSet = 0
    recycles: Flag = board.has_pass_left()
    taken_before: Int = 0
    past_a_draw: Int = 0
    index: Int
    for index in range(board.row_size):
        card: Int = board.row[index]
        past_a_draw = 0 if past_a_draw + 1 == board.tables.draw else past_a_draw + 1
        if recycles and past_a_draw <= taken_before:
            cards |= only(card)
        if has(taken, card):
            cards |= only(board.row[index - 1]) if index else 0
            taken_before += 1
    return cards
