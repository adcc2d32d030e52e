"""A relaxed game, in which no move does harm. A position that is lost even there is a *dead end*.

A card that has once been in the tableau stays there as a parent for both its children, even after it has gone
home, and a talon card that has once come within reach stays in reach. Only the runs that already lie in the
tableau block anything. So every move can be made as soon as it is possible, and nothing needs searching.

*Strict* cards are the exception: each is in one place at a time, and takes up the room that it lies on.
Their moves are left to the caller to choose. See bands.py.
"""

from __future__ import annotations

import cython

from klondike_engine.solver.kernels.klondike.board import Bitboard, tied_parents
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.masks import KINGS
from klondike_engine.solver.kernels.klondike.talon import Talon
from klondike_engine.solver.kernels.machine import Flag, Int, Word, Words, count, lowest, scramble

RELAXED_WORDS = cython.declare(Int, 5)


@cython.final
@cython.cclass
class RelaxedBoard:
    deal: DealMasks
    talon: Talon
    unmoved: Word
    at_hand: Word  # cards that can be taken from their column or the talon; only a strict one is ever used up
    home: Word
    face_up: Word
    placed: Word  # the face-up cards that take up room

    # The moves of strict cards that `play_out` found and left.
    homing: Word
    fitting: Word

    def __init__(self, talon: Talon) -> None:
        self.deal = talon.deal
        self.talon = talon

    @cython.cfunc
    @cython.inline
    def set_up(self, board: Bitboard) -> cython.void:
        """The talon must have surveyed this board."""
        self.unmoved = board.unmoved
        self.at_hand = board.anchors | self.talon.reachable | board.unmoved & self.deal.reserve
        self.home = board.home
        self.face_up = board.face_up()
        self.placed = board.placed()

    @cython.cfunc
    def is_dead_end(self, board: Bitboard) -> Flag:
        """The talon must have surveyed this board."""
        self.set_up(board)
        return not self.play_out(0, board.ties)

    @cython.cfunc
    @cython.inline
    def play_out(self, strict: Word, ties: Word) -> Flag:
        """Make every move of the cards that are not strict, and say whether that wins. For `ties`, see `Bitboard`."""
        deal: DealMasks = self.deal
        while self.unmoved:
            room: Word = deal.with_room(self.face_up, self.placed)
            uncovered: Word = self.face_up & room
            if ties:
                uncovered &= ~tied_parents(ties, self.placed)
            self.homing = deal.next_home(self.home) & (uncovered | self.at_hand & ~deal.columns)
            self.fitting = self.fitting_cards(room)
            # A safe card's moves could hardly do harm, so they are not worth a search.
            relaxed: Word = ~strict | deal.safe(self.home) if strict else ~strict
            homing: Word = self.homing & relaxed
            fitting: Word = self.fitting & relaxed
            if homing | fitting:
                self.home |= homing
                self.placed &= ~homing
                self.face_up |= fitting
                self.uncover(homing | fitting)
            elif not self.reach_further():
                return False
        return True

    @cython.cfunc
    @cython.inline
    def fitting_cards(self, room: Word) -> Word:
        deal: DealMasks = self.deal
        cards: Word = self.at_hand
        if deal.take_back:
            only_home: Word = self.home & ~self.face_up & ~self.at_hand
            cards |= only_home & ~deal.predecessors(only_home)
        cards &= self.unmoved | ~self.face_up
        if cards & KINGS and count(self.unmoved & deal.floor | self.placed & KINGS) < deal.pile_count:
            return cards & (room >> 4 | KINGS)
        return cards & room >> 4

    @cython.cfunc
    @cython.inline
    def reach_further(self) -> Flag:
        """Bring to hand the talon cards that taking others could bring up, and say whether there are any."""
        cards: Word = self.unmoved & self.deal.ordered & ~self.at_hand
        if cards:
            cards &= self.talon.reachable_without(~self.unmoved)
        self.at_hand |= cards
        return cards != 0

    @cython.cfunc
    @cython.inline
    def uncover(self, moved: Word) -> cython.void:
        """Note that these cards have moved, and turn up those beneath them."""
        deal: DealMasks = self.deal
        leaving: Word = moved & self.unmoved & deal.columns
        below: Word = 0
        while leaving:
            below |= deal.beneath[lowest(leaving)]
            leaving &= leaving - 1
        self.face_up |= below
        self.at_hand |= below & ~deal.floor_kings
        self.placed |= below & deal.floor_kings
        self.unmoved &= ~(moved | below & deal.floor_kings)

    @cython.cfunc
    def play_strictly(self, card: Word, goes_home: Flag) -> cython.void:
        self.at_hand &= ~card
        if goes_home:
            self.home |= card
            self.face_up &= ~card
            self.placed &= ~card
        else:
            self.home &= ~card
            self.face_up |= card
            self.placed |= card
        self.uncover(card)

    @cython.cfunc
    def store(self, words: Words, at: Int) -> cython.void:
        words[at] = self.unmoved
        words[at + 1] = self.at_hand
        words[at + 2] = self.home
        words[at + 3] = self.face_up
        words[at + 4] = self.placed

    @cython.cfunc
    def load(self, words: Words, at: Int) -> cython.void:
        self.unmoved = words[at]
        self.at_hand = words[at + 1]
        self.home = words[at + 2]
        self.face_up = words[at + 3]
        self.placed = words[at + 4]

    @cython.cfunc
    def is_stored(self, words: Words, at: Int) -> Flag:
        return (
            words[at] == self.unmoved
            and words[at + 1] == self.at_hand
            and words[at + 2] == self.home
            and words[at + 3] == self.face_up
            and words[at + 4] == self.placed
        )

    @cython.cfunc
    def digest(self) -> Word:
        return scramble(scramble(scramble(self.unmoved) ^ self.home) ^ self.face_up)
