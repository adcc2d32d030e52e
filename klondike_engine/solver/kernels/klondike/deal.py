"""What never changes during a search: the rules, and the order of the cards not yet played.

The *talon* is the stock and the waste together. The *reserve* is the search's own name for talon cards
whose order is of no account; it has nothing to do with the reserve piles of some variations.
"""

import cython

from klondike_engine.rules.cards import Card, Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.masks import (
    ACES,
    ALL,
    ALTERNATING_CARDS,
    KINGS,
    SAME_SUIT_CARDS,
    paired,
    swap_colours,
    with_twins,
)
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit

_ALTERNATING_NUMBERS = {card: number for number, card in enumerate(ALTERNATING_CARDS)}
_SAME_SUIT_NUMBERS = {card: number for number, card in enumerate(SAME_SUIT_CARDS)}


@cython.final
@cython.cclass
class DealMasks:
    numbers: dict[Card, int]
    draw: Int
    under: Flag
    limited: Flag  # whether passes are counted
    alternating: Flag
    slides: Flag  # whether a run can change from one twin to the other
    take_back: Flag

    pile_count: Int
    columns: Word  # the tableau cards that have to be moved before their pile is clear
    beneath: Words  # for each of those, the card that it lies on, as a mask
    floor: Word  # the bottom card of each pile
    floor_kings: Word  # the Kings among those, which never have to move
    talon: Words  # the waste from the bottom, then the stock
    talon_size: Int
    ordered: Word  # the cards in `talon`
    loose: Word  # talon cards that can be had at any time, whatever else is taken
    reserve: Word  # loose cards that the search leaves alone until it needs them
    memory: Block

    def __init__(self, rules: Rules, position: Position) -> None:
        self.alternating = rules.build == "alternate-colour"
        self.numbers = _ALTERNATING_NUMBERS if self.alternating else _SAME_SUIT_NUMBERS
        self.draw = rules.draw
        self.under = rules.redeal == "under" and rules.draw > 1
        self.limited = rules.passes is not None
        # In same-suit building, parts of runs have nowhere to go and cards taken back are of no use.
        self.slides = rules.split_runs or not self.alternating
        self.take_back = rules.take_back and self.alternating
        self.memory = Block(2 * 52)
        self.beneath = self.memory.words
        self.talon = self.memory.words_from(52)
        self.lay_out(position)

    @cython.cfunc
    def lay_out(self, position: Position) -> cython.void:
        self.pile_count = len(position.up)
        self.columns = self.floor = 0
        downs: tuple[Cards, ...] = position.down
        ups: tuple[Cards, ...] = position.up
        pile: Int
        for pile in range(self.pile_count):
            below: Word = 0
            for name in downs[pile]:
                below = self.lay(self.numbers[name], below)
            if ups[pile]:
                self.lay(self.numbers[ups[pile][0]], below)
        self.floor_kings = self.floor & KINGS

        talon: tuple[Card, ...] = position.waste + position.stock
        self.talon_size = self.ordered = 0
        for name in talon:
            self.talon[self.talon_size] = self.numbers[name]
            self.ordered |= bit(self.talon[self.talon_size])
            self.talon_size += 1
        self.loose = self.ordered if self.draw == 1 and not self.limited else 0
        self.reserve = 0
        if self.loose and self.slides:
            self.ease(0)

    @cython.cfunc
    def lay(self, card: Int, below: Word) -> Word:
        self.beneath[card] = below
        self.columns |= bit(card)
        if not below:
            self.floor |= bit(card)
        return bit(card)

    @cython.cfunc
    def ease(self, kept: Int) -> cython.void:
        """Make the game easier: all but the first cards of the talon join the reserve."""
        self.under = False
        while self.talon_size > kept:
            self.talon_size -= 1
            self.reserve |= bit(self.talon[self.talon_size])
        self.ordered &= ~self.reserve
        self.loose = self.reserve

    @cython.cfunc
    def mask_of(self, names: Cards) -> Word:
        cards: Word = 0
        for name in names:
            cards |= bit(self.numbers[name])
        return cards

    @cython.cfunc
    @cython.inline
    def successors(self, cards: Word) -> Word:
        """The cards that follow these on the foundations."""
        return (swap_colours(cards) if self.alternating else cards) << 4 & ALL

    @cython.cfunc
    @cython.inline
    def predecessors(self, cards: Word) -> Word:
        return (swap_colours(cards) if self.alternating else cards) >> 4

    @cython.cfunc
    @cython.inline
    def parents(self, cards: Word) -> Word:
        return (with_twins(cards) if self.alternating else cards) << 4 & ALL

    @cython.cfunc
    @cython.inline
    def next_home(self, home: Word) -> Word:
        return (self.successors(home) | ACES) & ~home

    @cython.cfunc
    @cython.inline
    def with_room(self, up: Word, placed: Word) -> Word:
        """Each pair of twins of which more are face up than have a card on them."""
        children: Word = placed << 4
        if not self.alternating:
            return up & ~children
        return with_twins(up) & ~with_twins(children) | paired(up) & ~paired(children)

    @cython.cfunc
    @cython.inline
    def safe(self, home: Word) -> Word:
        """The cards that are no use in the tableau once they could go home: whatever they might hold can follow."""
        if not self.alternating:
            return ALL
        pairs: Word = paired(home)
        other_colour: Word = swap_colours(pairs)
        cards: Word = (other_colour << 8 | 0xFF) & (other_colour << 12 | 0xFFF)
        return cards if self.take_back else cards | pairs << 4
