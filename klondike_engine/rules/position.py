"""Where every card lies, and the deal that puts them there."""

from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import NamedTuple

from klondike_engine.rules.cards import UNSEEN, Card, Cards
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.tables import Base

Piles = tuple[Cards, ...]


class Position(NamedTuple):
    """Piles list their bottom card first; `stock` lists the next card to be drawn first."""

    down: Piles
    up: Piles
    foundations: Piles
    stock: Cards
    waste: Cards
    reserves: Piles
    pass_number: int
    points: int
    """Standard scoring's total for the moves that led here, before undos and time."""

    @property
    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    @property
    def face_down(self) -> int:
        """In the tableau."""
        return sum(map(len, self.down))

    @property
    def is_won(self) -> bool:
        return not (self.stock or self.waste or any(self.up) or any(self.reserves))


class MutablePosition:
    """A copy of a position that moves are made on in place, which spares building a new one for each."""

    __slots__ = ("down", "foundations", "pass_number", "points", "reserves", "stock", "up", "waste")

    def __init__(self, position: Position) -> None:
        down, up, foundations, self.stock, self.waste, reserves, self.pass_number, self.points = position
        self.down, self.up, self.foundations, self.reserves = [*down], [*up], [*foundations], [*reserves]

    def frozen(self) -> Position:
        down, up, foundations = tuple(self.down), tuple(self.up), tuple(self.foundations)
        return Position(down, up, foundations, self.stock, self.waste, (*self.reserves,), self.pass_number, self.points)


AnyPosition = Position | MutablePosition


def deal(rules: Rules, deck: Cards) -> Position:
    layout = rules.layout
    piles = [tuple([deck[index] for index in pile]) for pile in _deck_indexes(layout.piles)]
    cards = iter(deck[sum(layout.piles) :])
    foundations: list[Cards] = [() for _ in layout.pack.suits]
    if layout.base == "dealt":
        base_card = next(cards)
        foundations[layout.pack.faces[base_card].suit] = (base_card,)
    reserves = tuple((card,) for card in islice(cards, layout.reserves))
    first_up = 0 if layout.all_face_up else -1
    return Position(
        down=tuple([pile[:first_up] for pile in piles]),
        up=tuple([pile[first_up:] for pile in piles]),
        foundations=tuple(foundations),
        stock=tuple(cards),
        waste=(),
        reserves=reserves,
        pass_number=1,
        points=0,
    )


@cache
def _deck_indexes(sizes: tuple[int, ...]) -> list[list[int]]:
    """Where in the deck each pile's cards are. They are dealt in rows."""
    dealt_to = [pile for row in range(max(sizes)) for pile, size in enumerate(sizes) if row < size]
    return [[index for index, to in enumerate(dealt_to) if to == pile] for pile in range(len(sizes))]


def unseen_cards(rules: Rules, seen: Position) -> Cards:
    """The cards that a seen position does not name, in the pack's order."""
    known = set(seen.stock).union(seen.waste, *seen.down, *seen.up, *seen.reserves, *seen.foundations)
    return tuple(card for card in rules.layout.pack.cards if card not in known)


def with_cards_placed(seen: Position, cards: Iterable[Card]) -> Position:
    """The position with one of these in the place of each `UNSEEN`."""
    spare = iter(cards)

    def filled(pile: Cards) -> Cards:
        return tuple(next(spare) if card == UNSEEN else card for card in pile)

    return seen._replace(down=tuple(map(filled, seen.down)), stock=filled(seen.stock))


def base_rank(rules: Rules, position: AnyPosition) -> int | None:
    """The rank that starts the foundations; None where it is fixed, or not chosen yet."""
    if rules.layout.base != "lowest":
        for foundation in position.foundations:
            if foundation:
                return rules.layout.pack.faces[foundation[0]].rank
    return None


def base_of(rules: Rules, position: AnyPosition) -> Base:
    return rules.tables.bases[base_rank(rules, position)]


def wanted_home(rules: Rules, position: Position) -> set[Card]:
    """The cards that the foundations would take next, along with the cards that started them."""
    next_home = rules.tables.next_home
    wanted = set(base_of(rules, position).starts)
    for foundation in position.foundations:
        if foundation and foundation[-1] in next_home:
            wanted.add(next_home[foundation[-1]])
    return wanted
