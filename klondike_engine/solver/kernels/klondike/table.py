"""The cards in their real piles, and the moves that brought them there."""

import cython

from klondike_engine.rules.cards import Card
from klondike_engine.rules.moves import every_move
from klondike_engine.rules.notation import DRAW, RECYCLE, Move, join_move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Layout, Rules
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.masks import ALTERNATING_CARDS, SAME_SUIT_CARDS
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit, lowest

NO_PILE = cython.declare(Int, -1)


def moves_of(cards: list[Card]) -> list[Move]:
    """Eight for each card: home, then to each pile. The engine's own strings are quickest to look up."""
    moves = every_move(Layout())
    return [moves[moves.index(join_move(card, None)) + place] for card in cards for place in range(8)]


_ALTERNATING_MOVES = moves_of(ALTERNATING_CARDS)
_SAME_SUIT_MOVES = moves_of(SAME_SUIT_CARDS)


@cython.final
@cython.cclass
class Table:
    deal: DealMasks
    runs: Words  # each pile's face-up cards; the lowest is on top
    unmoved: Word
    talon: Words  # the waste from the bottom, then the stock
    talon_size: Int
    drawn: Int
    recycles: Int
    moves: list[Move]
    card_moves: list[Move]
    memory: Block

    def __init__(self, deal: DealMasks, rules: Rules, position: Position) -> None:
        self.deal = deal
        self.memory = Block(deal.pile_count + 53)
        self.runs = self.memory.words
        for pile, cards in enumerate(position.up):
            self.runs[pile] = deal.mask_of(cards)
        self.unmoved = deal.columns
        self.talon = self.memory.words_from(deal.pile_count)
        for name in position.waste + position.stock:
            self.talon[self.talon_size] = deal.numbers[name]
            self.talon_size += 1
        self.drawn = len(position.waste)
        self.recycles = 0 if rules.passes is None else rules.passes - position.pass_number
        self.moves = []
        self.card_moves = _ALTERNATING_MOVES if deal.alternating else _SAME_SUIT_MOVES

    @cython.cfunc
    def pile_of(self, card: Int) -> Int:
        """The pile in which the card is face up, or `NO_PILE`."""
        pile: Int
        for pile in range(self.deal.pile_count):
            if self.runs[pile] & bit(card):
                return pile
        return NO_PILE

    @cython.cfunc
    def empty_pile(self) -> Int:
        pile: Int = 0
        while self.runs[pile]:
            pile += 1
        return pile

    @cython.cfunc
    def cards_on(self, card: Int) -> Word:
        pile: Int = self.pile_of(card)
        return 0 if pile == NO_PILE else self.runs[pile] & (bit(card) - 1)

    @cython.cfunc
    def is_top(self, card: Int) -> Flag:
        pile: Int = self.pile_of(card)
        return pile != NO_PILE and lowest(self.runs[pile]) == card

    @cython.cfunc
    def top_of_waste(self) -> Int:
        """-1 if the waste is empty."""
        return self.talon[self.drawn - 1] if self.drawn else -1

    @cython.cfunc
    def turn_stock(self) -> Flag:
        """Draw or recycle, whichever is legal. False if neither is."""
        deal: DealMasks = self.deal
        left: Int = self.talon_size - self.drawn
        if left < (deal.draw if deal.under else 1) and self.drawn and (self.recycles or not deal.limited):
            for _ in range(self.drawn if left else 0):
                self.talon[self.talon_size] = self.talon[0]
                self.close_up(0, self.talon_size)
            self.drawn = 0
            self.recycles -= deal.limited
            self.moves.append(RECYCLE)
            return True
        if left:
            self.drawn += min(left, deal.draw)
            self.moves.append(DRAW)
        return left != 0

    @cython.cfunc
    def close_up(self, start: Int, end: Int) -> cython.void:
        index: Int
        for index in range(start, end):
            self.talon[index] = self.talon[index + 1]

    @cython.cfunc
    def move(self, card: Int, target: Int) -> cython.void:
        """Move a card, with any that lie on it, to a pile; or home, if the target is `NO_PILE`."""
        run: Word = bit(card) | self.cards_on(card)
        source: Int = self.pile_of(card)
        if source != NO_PILE:
            self.runs[source] ^= run
            if self.unmoved & bit(card):
                self.unmoved ^= bit(card)
                self.runs[source] = self.deal.beneath[card]
        elif self.top_of_waste() == card:
            self.drawn -= 1
            self.talon_size -= 1
            self.close_up(self.drawn, self.talon_size)
        if target != NO_PILE:
            self.runs[target] |= run
        self.moves.append(self.card_moves[8 * card + target + 1])
