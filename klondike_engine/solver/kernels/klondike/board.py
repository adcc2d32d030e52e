"""A position as the search sees it, without which pile a card is in.

A face-up card that lies where it was dealt is an *anchor*; any other is *placed*. A run on one twin
can slide to the other, so a position is legal whenever each pair of twins has no more placed children
than face-up members. A *step* takes one card to the tableau or *home* to its foundation.
"""

from __future__ import annotations

import cython

from klondike_engine.rules.position import Position
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.masks import ALL, FIRST_TWINS, KINGS, swap_twins, with_twins
from klondike_engine.solver.kernels.machine import Flag, Int, Word, Words, bit, lowest, scramble

# A step is a card's number, plus TO_HOME, plus the talon's cursor afterwards if the card came from there.
CARD = cython.declare(Word, 63)
TO_HOME = cython.declare(Word, 64)
MOVES_CURSOR = cython.declare(Word, 128)
CURSOR_SHIFT = cython.declare(Int, 8)

BOARD_WORDS = cython.declare(Int, 4)


@cython.final
@cython.cclass
class Bitboard:
    deal: DealMasks
    unmoved: Word  # cards still in their column or the talon
    anchors: Word
    home: Word
    spaces: Int
    cursor: Word  # see talon.py
    # Where runs cannot slide, a placed pair's low bit says that each lies on the card four bits higher,
    # and its high bit that each lies on that card's twin. With neither, the choice is still open.
    ties: Word

    def __init__(self, deal: DealMasks) -> None:
        self.deal = deal
        self.unmoved = self.anchors = self.home = self.spaces = self.cursor = self.ties = 0

    @cython.cfunc
    def set_up(self, position: Position, cursor: Word) -> cython.void:
        deal: DealMasks = self.deal
        self.cursor = cursor
        self.unmoved = deal.columns | deal.ordered | deal.reserve
        self.anchors = self.home = self.spaces = self.ties = 0
        for pile in position.foundations:
            self.home |= deal.mask_of(pile)
        for pile in position.up:
            self.turn_up(deal.mask_of(pile[:1]))
            if not deal.slides:
                for depth in range(1, len(pile)):
                    self.tie(deal.mask_of(pile[depth : depth + 1]), deal.mask_of(pile[depth - 1 : depth]))

    @cython.cfunc
    @cython.inline
    def copy(self, other: Bitboard) -> cython.void:
        self.unmoved = other.unmoved
        self.anchors = other.anchors
        self.home = other.home
        self.spaces = other.spaces
        self.cursor = other.cursor
        self.ties = other.ties

    @cython.cfunc
    @cython.inline
    def store(self, words: Words, at: Int) -> cython.void:
        """Write `BOARD_WORDS` words. The cursor is spread over the spare top bits of two."""
        words[at] = self.unmoved | (self.cursor & 0xFFF) << 52
        words[at + 1] = self.home | self.cursor >> 12 << 52
        words[at + 2] = self.ties
        words[at + 3] = self.anchors | cython.cast(Word, self.spaces) << 52

    @cython.cfunc
    @cython.inline
    def load(self, words: Words, at: Int) -> cython.void:
        self.unmoved = words[at] & ALL
        self.home = words[at + 1] & ALL
        self.cursor = stored_cursor(words, at)
        self.ties = words[at + 2]
        self.anchors = words[at + 3] & ALL
        self.spaces = words[at + 3] >> 52

    @cython.cfunc
    @cython.inline
    def has_same_cards(self, words: Words, at: Int) -> Flag:
        """Whether a stored board is this one, apart from the cursor."""
        return words[at] & ALL == self.unmoved and words[at + 1] & ALL == self.home and words[at + 2] == self.ties

    @cython.cfunc
    def equals(self, other: Bitboard) -> Flag:
        same_cards: Flag = self.unmoved == other.unmoved and self.home == other.home and self.ties == other.ties
        return same_cards and self.cursor == other.cursor

    @cython.cfunc
    @cython.inline
    def digest(self) -> Word:
        return scramble(scramble(scramble(self.unmoved) ^ self.home) ^ self.ties)

    @cython.cfunc
    @cython.inline
    def is_won(self) -> Flag:
        """Whether every card is within reach, so that the lowest can always go home."""
        return self.unmoved & ~self.deal.loose == 0

    @cython.cfunc
    @cython.inline
    def placed(self) -> Word:
        return ALL & ~(self.unmoved | self.home)

    @cython.cfunc
    @cython.inline
    def face_up(self) -> Word:
        return self.placed() | self.anchors

    @cython.cfunc
    @cython.inline
    def foundation_tops(self) -> Word:
        return self.home & ~self.deal.predecessors(self.home)

    @cython.cfunc
    @cython.inline
    def fitting(self) -> Word:
        """The cards that the tableau has a place for."""
        cards: Word = self.deal.with_room(self.face_up(), self.placed()) >> 4
        return cards | KINGS if self.spaces else cards

    @cython.cfunc
    @cython.inline
    def covered(self) -> Word:
        """The face-up cards that cannot be freed of the run on them."""
        up: Word = self.face_up()
        cards: Word = up & ~self.deal.with_room(up, self.placed())
        return cards | tied_parents(self.ties, self.placed()) if self.ties else cards

    @cython.cfunc
    @cython.inline
    def homing(self) -> Word:
        """The cards that can go home, provided that they can be reached."""
        return self.deal.next_home(self.home) & ~self.covered()

    @cython.cfunc
    def allows(self, step: Word) -> Flag:
        """A step that moves the cursor is taken at its word that the card can be drawn."""
        card: Word = bit(step & CARD)
        at_hand: Word = self.anchors | self.unmoved & (self.deal.ordered if step & MOVES_CURSOR else self.deal.loose)
        if step & TO_HOME:
            return card & (at_hand | self.placed()) & self.homing() != 0
        if self.deal.take_back:
            at_hand |= self.foundation_tops()
        return card & at_hand & self.fitting() != 0

    @cython.cfunc
    @cython.inline
    def tries(self, step: Word) -> Flag:
        """Play the step if it is allowed, and say whether it was."""
        if not self.allows(step):
            return False
        self.play(step)
        return True

    @cython.cfunc
    def play(self, step: Word) -> cython.void:
        card: Word = bit(step & CARD)
        if not self.deal.slides:
            self.retie(card, step & TO_HOME != 0)
        if step & MOVES_CURSOR:
            self.cursor = step >> CURSOR_SHIFT
        if card & KINGS:
            if not step & TO_HOME:
                self.spaces -= 1
            elif card & self.placed():
                self.spaces += 1
        self.unmoved &= ~card
        self.home = self.home | card if step & TO_HOME else self.home & ~card
        if card & self.anchors:
            self.anchors ^= card
            self.turn_up(self.deal.beneath[step & CARD])

    @cython.cfunc
    @cython.inline
    def turn_up(self, card: Word) -> cython.void:
        if not card:
            self.spaces += 1
        elif card & self.deal.floor_kings:
            self.unmoved ^= card
        else:
            self.anchors |= card

    @cython.cfunc
    def tie(self, child: Word, parent: Word) -> cython.void:
        pair: Word = with_twins(child)
        self.ties = self.ties & ~pair | pair & (FIRST_TWINS if child << 4 == parent else ~FIRST_TWINS)

    @cython.cfunc
    def retie(self, card: Word, goes_home: Flag) -> cython.void:
        """Note the choices of parent that a step forces, before it is made."""
        up: Word = self.face_up()
        placed: Word = self.placed()
        if not goes_home:
            parents: Word = with_twins(card) << 4 & up
            # An easier game leaves the choice open if the other parent could have come out of the reserve.
            if parents and not swap_twins(parents) & (up | self.unmoved & self.deal.reserve):
                self.tie(card, parents)
        elif card & up:
            child: Word = with_twins(card) >> 4 & placed
            if child:
                self.tie(child, swap_twins(card))
            if not swap_twins(card) & placed:
                self.ties &= ~with_twins(card)

    @cython.cfunc
    @cython.inline
    def harmless(self) -> Word:
        """The cards that can go home now at no cost to the game."""
        deal: DealMasks = self.deal
        cards: Word = (self.face_up() | self.unmoved & deal.loose) & deal.safe(self.home)
        if deal.take_back and deal.slides:
            cards |= self.placed()
        return cards & self.homing()

    @cython.cfunc
    def settle(self) -> cython.void:
        cards: Word = self.harmless()
        while cards:
            self.play(lowest(cards) | TO_HOME)
            cards = self.harmless()


@cython.cfunc
def tied_parents(ties: Word, children: Word) -> Word:
    """The cards that these are known to lie on."""
    straight: Word = with_twins(ties & FIRST_TWINS)
    crossed: Word = with_twins(ties & ~FIRST_TWINS)
    return (children & straight | swap_twins(children & crossed)) << 4


@cython.cfunc
@cython.inline
def stored_cursor(words: Words, at: Int) -> Word:
    return words[at] >> 52 | words[at + 1] >> 52 << 12
