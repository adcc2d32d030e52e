"""A view, as the library and the API give it: reading it back, and writing its table as text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from operator import index
from random import Random
from typing import Any

from klondike_engine.formats.described import DescribedTable, set_out
from klondike_engine.rules.cards import CARD_BITS, UNSEEN, Card, Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.position import Position, unseen_cards, with_cards_placed
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.ruleset import Rules

_MOST_PASSES = 10**9  # beyond any game, and within the kernels' numbers


def read_view(view: Mapping[str, Any]) -> tuple[Rules, Position]:
    """The rules and the seen position, with no points. `sample_game` says whether play could lead to it."""
    try:
        position = Position(
            down=tuple(_known(pile["down"]) for pile in view["tableau"]),
            up=tuple(tuple(pile["up"]) for pile in view["tableau"]),
            foundations=tuple(map(tuple, view["foundations"])),
            stock=_known(view["stock"]),
            waste=tuple(view["waste"]),
            reserves=tuple(map(tuple, view["reserves"])),
            pass_number=index(view["pass"]),
            points=0,
        )
        rules = _rules_of(*view["rules"].items())
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("This is not a view. Give `game.view()`, or a game from the API.") from error
    if not 1 <= position.pass_number <= _MOST_PASSES:
        raise ValueError(f"No game has a pass {position.pass_number}.")
    return rules, position


def sample_game(rules: Rules, seen: Position, random: Random) -> Game:
    """A game that starts at this position, with the unseen cards dealt at random. Raises `ValueError` if none can."""
    unseen = unseen_cards(rules, seen)
    if len(unseen) != [*chain(*seen.down), *seen.stock].count(UNSEEN):
        raise ValueError("The view does not hold each card of the pack once.")
    position = with_cards_placed(seen, random.sample(unseen, len(unseen)))
    table = DescribedTable(
        piles=tuple(map(tuple.__add__, position.down, position.up)),
        face_down=frozenset(chain(*position.down)),
        home=tuple(chain(*position.foundations)),
        stock=position.stock,
        waste=position.waste,
        reserves=position.reserves,
        pass_number=position.pass_number,
    )
    game = set_out(rules, table)
    if game.position._replace(points=seen.points, pass_number=seen.pass_number) != position:
        raise ValueError("No game under these rules has this view.")
    seen_bits = sum(CARD_BITS[card] for card in rules.layout.pack.cards if card not in unseen)
    return replace(game, deck=game.deck if game.position == position else (), position=position, seen=seen_bits)


def write_view(view: Mapping[str, Any]) -> str:
    """Each pile from its bottom card, with face-down cards in brackets and `??` for one never seen."""
    rows = [(f"Stock, pass {view['pass']}", _down(view["stock"])), ("Waste", view["waste"])]
    rows.append(("Foundations", [pile[-1] if pile else "-" for pile in view["foundations"]]))
    rows += [(f"Reserve {number}", pile) for number, pile in enumerate(view["reserves"], 1)]
    rows += [(f"t{number}", _down(pile["down"]) + pile["up"]) for number, pile in enumerate(view["tableau"], 1)]
    return "\n".join(f"{label}: {' '.join(cards) or '-'}" for label, cards in rows)


def _down(cards: list[Card | None]) -> list[str]:
    return [f"[{' '.join(_known(cards))}]"] if cards else []


def _known(cards: Iterable[Card | None]) -> Cards:
    return tuple([card or UNSEEN for card in cards])


@lru_cache(maxsize=64)
def _rules_of(*fields: tuple[str, object]) -> Rules:
    return parse_rules(dict(fields))
