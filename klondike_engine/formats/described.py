"""A table as someone has described it, the game that it amounts to, and a game's table as text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, pairwise, zip_longest

from klondike_engine.errors import InvalidDeckError, InvalidPositionError
from klondike_engine.messages import Message
from klondike_engine.rules.cards import Card, Cards, Pack
from klondike_engine.rules.game import Game
from klondike_engine.rules.names import card_name
from klondike_engine.rules.position import Piles, Position, deal
from klondike_engine.rules.ruleset import Rules


@dataclass(frozen=True)
class DescribedTable:
    """Nothing here has been checked. The orders are those of `Position`."""

    piles: Piles
    stock: Cards
    face_down: frozenset[Card] | None = None
    """None if the description does not say."""
    waste: Cards = ()
    home: Cards = ()
    reserves: Piles = ()
    pass_number: int = 1


def write_table(game: Game) -> str:
    """Labelled text that reads back as the same table. The pass is given only where it bears on play."""
    position = game.position
    piles = zip(position.down, position.up, strict=True)
    lines = [
        *([("Foundations", tuple(chain(*position.foundations)))] if position.cards_home else []),
        ("Stock", position.stock),
        *([("Waste", position.waste)] if position.waste else []),
        *((f"Reserve {number}", cards) for number, cards in enumerate(position.reserves, 1)),
        *((f"Pile {number}", (*map("<{}>".format, down), *up)) for number, (down, up) in enumerate(piles, 1)),
        *([("Pass", (str(position.pass_number),))] if _pass_matters(game.rules, position.pass_number) else []),
    ]
    return "\n".join(" ".join([f"{label}:", *cards]) for label, cards in lines)


def _pass_matters(rules: Rules, number: int) -> bool:
    return number != 1 and (rules.passes is not None or rules.redeal == "shuffle")


def set_out(rules: Rules, table: DescribedTable) -> Game:
    """A fresh deal, with its deck, or else a position, with none."""
    in_rows = (card for row in zip_longest(*table.piles) for card in row if card)
    cards = (*in_rows, *table.home, *chain(*table.reserves), *table.waste, *table.stock)
    check_pack(cards, rules.layout.pack)
    dealt = deal(rules, cards)
    if _is_fresh(rules, table, dealt):
        return Game.start(rules, cards)
    _check_sizes(rules, table, dealt)
    hidden = [_count_face_down(rules, table, number, len(most)) for number, most in enumerate(dealt.down, 1)]
    position = Position(
        down=tuple(pile[:count] for pile, count in zip(table.piles, hidden, strict=True)),
        up=tuple(pile[count:] for pile, count in zip(table.piles, hidden, strict=True)),
        foundations=_foundations(rules, table.home),
        stock=table.stock,
        waste=table.waste,
        # Any further ones are empty, and the kernels have room only for the layout's.
        reserves=(table.reserves + ((),) * len(dealt.reserves))[: len(dealt.reserves)],
        pass_number=table.pass_number,
        points=0,
    )
    return Game.from_position(rules, position)


def check_pack(cards: Sequence[Card], pack: Pack) -> None:
    """Raise `InvalidDeckError` unless these are the pack's cards, once each."""
    size, counts = len(pack.cards), Counter(cards)
    if not cards:
        raise InvalidDeckError(Message("The deck is empty. It needs all {count} cards, such as 7H TS AC.", count=size))
    faults = [
        Message("not used in this game: {cards}", cards=" ".join(card for card in counts if card not in pack.faces)),
        Message("missing: {cards}", cards=" ".join(card for card in pack.cards if card not in counts)),
        Message("repeated: {cards}", cards=" ".join(card for card in pack.cards if counts[card] > 1)),
    ]
    if faults := [fault for fault in faults if fault.values["cards"]]:
        listed = reduce(lambda first, second: Message("{first}; {second}", first=first, second=second), faults)
        raise InvalidDeckError(
            Message("The deck needs each of the {count} cards once; {faults}.", count=size, faults=listed)
        )


def _is_fresh(rules: Rules, table: DescribedTable, dealt: Position) -> bool:
    return (
        table.piles == tuple(map(tuple.__add__, dealt.down, dealt.up))
        and table.face_down in (None, frozenset(chain(*dealt.down)))
        and (table.home, table.reserves) in (((), ()), (tuple(chain(*dealt.foundations)), dealt.reserves))
        and not table.waste
        and not _pass_matters(rules, table.pass_number)
    )


def _check_sizes(rules: Rules, table: DescribedTable, dealt: Position) -> None:
    if len(table.piles) != len(dealt.up):
        raise wrong_number_of_piles(rules, len(table.piles))
    if any(table.reserves[len(dealt.reserves) :]):
        raise InvalidPositionError(Message("This game has no reserve pile {pile}.", pile=len(table.reserves)))
    if table.waste and rules.layout.draws_to != "waste":
        raise InvalidPositionError(Message("This game has no waste."))
    if (count := len(table.stock + table.waste)) > len(dealt.stock):
        raise InvalidPositionError(
            Message(
                "The stock and waste hold {count} cards, but this game deals only {most} to the stock.",
                count=count,
                most=len(dealt.stock),
            )
        )
    if not 1 <= table.pass_number <= (rules.passes or table.pass_number):
        raise InvalidPositionError(Message("These rules have no pass {number}.", number=table.pass_number))


def wrong_number_of_piles(rules: Rules, found: int) -> InvalidPositionError:
    return InvalidPositionError(
        Message(
            "This game has {wanted} piles, and the number given is {found}. "
            "Put each on a line of its own, and write an empty one as a dash.",
            wanted=len(rules.layout.piles),
            found=found,
        )
    )


def _count_face_down(rules: Rules, table: DescribedTable, number: int, most: int) -> int:
    """How many of a pile's cards are face down, if play can lead to such a pile."""
    pile, down = table.piles[number - 1], table.face_down or frozenset()
    count = len(down.intersection(pile))
    if pile and pile[-1] in down:
        raise InvalidPositionError(
            Message("The last card of pile {pile} is face down. List each pile from its bottom card up.", pile=number)
        )
    if not down.issuperset(pile[:count]):
        raise InvalidPositionError(Message("In pile {pile}, a face-down card lies on a face-up one.", pile=number))
    if count > most:
        raise InvalidPositionError(
            Message("Pile {pile} has more face-down cards than the {most} that it is dealt.", pile=number, most=most)
        )
    for lower, upper in pairwise(pile[count:]):
        if rules.layout.piles_are_runs and upper not in rules.tables.takes[lower]:
            raise InvalidPositionError(
                Message(
                    "In pile {pile}, {upper} cannot lie on {lower}, unless that is marked as face down.",
                    pile=number,
                    upper=card_name(rules, upper),
                    lower=card_name(rules, lower),
                )
            )
    return count


def _foundations(rules: Rules, home: Cards) -> Piles:
    """Where the base is not fixed, it is the rank of the first card named."""
    pack = rules.layout.pack
    if rules.layout.base == "dealt" and not home:
        raise InvalidPositionError(Message("This game begins with a card on a foundation, and none is given."))
    base = pack.faces[home[0]].rank - 1 if home and rules.layout.base != "lowest" else 0
    piles = tuple((suit[base:] + suit[:base])[: len(set(home).intersection(suit))] for suit in pack.suits)
    if gap := next((card for card in chain(*piles) if card not in home), None):
        raise InvalidPositionError(
            Message("{card:capital} is not on its foundation, though a later card is.", card=card_name(rules, gap))
        )
    return piles
