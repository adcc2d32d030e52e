"""The engine's tables for one rule set, as arrays by card number.

Cards are numbered in the order of their pack. Piles are numbered through the tableau, the reserves and the
foundations. A *place* is what a card can lie on: another card, or the floor of a pile.
"""

from collections.abc import Iterable
from functools import lru_cache

import cython

from klondike_engine.rules.cards import CARD_BITS, Card, Cards
from klondike_engine.rules.moves import every_move
from klondike_engine.rules.notation import Move
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.safety import is_waste_safe, safe_conditions
from klondike_engine.rules.stock import offers_every_card, recycles_below
from klondike_engine.solver.kernels.general.shuffle import Shuffler
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Block,
    Bytes,
    CardSet,
    CardSets,
    Flag,
    Int,
    Words,
    only,
    scramble,
)

MOST_CARDS = cython.declare(Int, 80)
MOST_PILES = cython.declare(Int, 24)
FLOOR = cython.declare(Int, 80)  # plus the number of the pile
NO_CARD = cython.declare(Int, 127)
PLACES = cython.declare(Int, 128)
FACE_DOWN = cython.declare(Int, 128)  # added to a card that is face down, where it is a place


@cython.final
@cython.cclass
class RuleTables:
    """With `counts_moves`, positions stay apart if they are different numbers of moves from a win.

    Where ranks wrap, twins can stand in for one another only until a run grows long enough to fit on its own
    end. A search that asks for `wrapping_twins` has to watch for that.
    """

    rules: Rules
    names: Cards
    numbers: dict[Card, int]
    actions: dict[Move, int]  # see `every_move`
    pack: CardSet
    width: Int  # of the tableau
    first_foundation: Int
    pile_count: Int

    draw: Int
    passes: Int  # 0 for no limit
    recycles_below: Int
    has_waste: Flag
    deals_to_tableau: Flag
    keeps_order: Flag  # whether each pass runs through the cards as the last did
    shuffles: Flag
    shuffler: Shuffler  # only if it does
    any_time: Flag  # whether a talon card is simply taken, without the draws that are sure to bring it up
    safe_waste_pass: Int  # the first pass in which a safe card goes home from the waste; 0 for none
    counts_moves: Flag
    split_runs: Flag
    take_back: Flag
    wraps: Flag
    lifts_built: Flag  # whether a card carries whatever is built on it
    swaps_twins: Flag

    takes: CardSets  # these three by place
    carries: CardSets
    next_home: CardSets
    parents: CardSets
    twins: CardSets  # the cards that go wherever this one goes
    suits: CardSets
    foundation: Bytes

    # By base, which is the base's rank, or 0 where that is fixed or not chosen yet.
    starts: CardSets
    fills_space: CardSets
    # By base times MOST_CARDS, plus the card.
    lower: CardSets  # the cards of its suit that go home before it
    heights: Bytes  # how many those are
    safe_when: CardSets  # it is safe once these are home,
    or_safe_when: CardSets  # or these

    kinds: Bytes  # by place; a digest does not tell places of one kind apart
    keys: Words  # random, by card times PLACES, plus a kind
    arrays: Arrays
    memory: Block

    def __init__(self, rules: Rules, counts_moves: Flag, wrapping_twins: Flag) -> None:
        layout = rules.layout
        self.rules = rules
        self.names = layout.pack.cards
        self.numbers = {name: card for card, name in enumerate(self.names)}
        self.actions = {move: action for action, move in enumerate(every_move(layout))}
        self.pack = self.set_of(self.names)
        self.width = len(layout.piles)
        self.first_foundation = self.width + layout.reserves
        self.pile_count = self.first_foundation + len(layout.pack.suits)
        if len(self.names) > MOST_CARDS or self.pile_count > MOST_PILES:
            raise ValueError("The solver has no room for this layout.")
        self.counts_moves = counts_moves
        self.split_runs = rules.split_runs
        self.take_back = rules.take_back
        self.wraps = layout.base != "lowest"
        self.lifts_built = rules.lift == rules.build
        self.swaps_twins = rules.split_runs and self.lifts_built and (wrapping_twins or not self.wraps)
        self.arrays = Arrays()
        self.read_stock_rules(rules)
        self.read_cards(rules)
        self.read_bases(rules)
        self.make_keys(rules)

    def read_stock_rules(self, rules: Rules) -> None:
        self.draw = rules.draw
        self.passes = rules.passes or 0
        self.recycles_below = recycles_below(rules)
        self.has_waste = rules.layout.draws_to == "waste"
        self.deals_to_tableau = rules.layout.draws_to == "tableau"
        self.shuffles = rules.redeal == "shuffle"
        if self.shuffles:
            self.shuffler = Shuffler(self.names)
        self.keeps_order = self.recycles_below == 1 and not self.shuffles
        self.any_time = offers_every_card(rules) and not self.counts_moves
        # Taking a card changes every later shuffle, which loses no game but may cost moves.
        always_safe = is_waste_safe(rules) and not self.shuffles
        self.safe_waste_pass = 1 if always_safe else self.passes

    def read_cards(self, rules: Rules) -> None:
        tables, pack = rules.tables, rules.layout.pack
        self.takes = self.arrays.of_sets(PLACES)
        self.carries = self.arrays.of_sets(PLACES + FACE_DOWN)
        self.next_home = self.arrays.of_sets(PLACES)
        self.parents = self.arrays.of_sets(MOST_CARDS)
        self.twins = self.arrays.of_sets(MOST_CARDS)
        self.suits = self.arrays.of_sets(MOST_CARDS)
        self.foundation = self.arrays.of_bytes(MOST_CARDS)
        card: Int
        other: Int
        for card, name in enumerate(self.names):
            self.takes[card] = self.set_of(tables.takes[name])
            self.carries[card] = self.set_of(tables.carries[name])
            self.suits[card] = self.set_of(pack.suits[pack.faces[name].suit])
            self.foundation[card] = self.first_foundation + pack.faces[name].suit
            if name in tables.next_home:
                self.next_home[card] = only(self.numbers[tables.next_home[name]])
            for child in tables.takes[name]:
                other = self.numbers[child]
                self.parents[other] |= only(card)
        fillers: CardSet = self.set_of(tables.bases[None].fills_space)
        for card in range(len(self.names)):
            self.twins[card] = only(card)
            for other in range(len(self.names) if self.swaps_twins else 0):
                if self.parents[other] == self.parents[card] and (fillers >> other ^ fillers >> card) & 1 == 0:
                    self.twins[card] |= only(other)

    def read_bases(self, rules: Rules) -> None:
        bases: Int = max(rank or 0 for rank in rules.tables.bases) + 1
        self.starts = self.arrays.of_sets(bases)
        self.fills_space = self.arrays.of_sets(bases)
        self.lower = self.arrays.of_sets(bases * MOST_CARDS)
        self.heights = self.arrays.of_bytes(bases * MOST_CARDS)
        self.safe_when = self.arrays.of_sets(bases * MOST_CARDS)
        self.or_safe_when = self.arrays.of_sets(bases * MOST_CARDS)
        for rank, base in rules.tables.bases.items():
            index: Int = rank or 0
            self.starts[index] = self.set_of(base.starts)
            self.fills_space[index] = self.set_of(base.fills_space)
            conditions = safe_conditions(rules, rank)
            for suit in rules.layout.pack.suits:
                start = next(at for at, name in enumerate(suit) if name in base.starts)
                in_order = suit[start:] + suit[:start]
                for height, name in enumerate(in_order):
                    at: Int = index * MOST_CARDS + self.numbers[name]
                    self.safe_when[at] = self.or_safe_when[at] = only(NO_CARD)
                    if conditions:
                        self.safe_when[at] = self.set_of(conditions[name][0])
                        self.or_safe_when[at] = self.set_of(conditions[name][-1])
                        self.lower[at] = self.set_of(in_order[:height])
                        self.heights[at] = height

    def make_keys(self, rules: Rules) -> None:
        self.kinds = self.arrays.of_bytes(PLACES + FACE_DOWN)
        place: Int
        for place in range(PLACES + FACE_DOWN):
            self.kinds[place] = min(place, NO_CARD)
        if not self.deals_to_tableau:
            for place in range(FLOOR, FLOOR + self.width):
                self.kinds[place] = FLOOR
        if self.swaps_twins and rules.layout.piles_are_runs and not self.counts_moves:
            # A run can slide between two cards that take the same ones, so it is no matter which it lies on.
            firsts: dict[frozenset[Card], int] = {}
            for place, name in enumerate(self.names):
                self.kinds[place] = firsts.setdefault(rules.tables.takes[name], place)
        self.memory = Block(MOST_CARDS * PLACES)
        self.keys = self.memory.words
        index: Int
        for index in range(len(self.names) * PLACES):
            self.keys[index] = scramble(scramble(scramble(index + 1)))

    @cython.cfunc
    @cython.exceptval(check=True)
    def set_of(self, names: Iterable[Card]) -> CardSet:
        cards: CardSet = 0
        for name in names:
            cards |= only(self.numbers[name])
        return cards

    @cython.cfunc
    @cython.exceptval(check=True)
    def set_of_bits(self, bits: int) -> CardSet:
        """From the engine's `CARD_BITS`."""
        return self.set_of([name for name in self.names if bits & CARD_BITS[name]])


@lru_cache(maxsize=64)
def tables_for(rules: Rules, counts_moves: bool, wrapping_twins: bool = False) -> RuleTables:
    return RuleTables(rules, counts_moves, wrapping_twins)
