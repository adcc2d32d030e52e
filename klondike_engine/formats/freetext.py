"""One deal or position written as free text: from its tokens to its parts, and from those to a table."""

import re
from collections import defaultdict
from itertools import chain

from klondike_engine.errors import InvalidPositionError
from klondike_engine.formats.described import DescribedTable, check_pack, set_out
from klondike_engine.formats.grammar import Part, Pile, Written, cards_of, lines_of, parse
from klondike_engine.formats.labels import with_labels_settled, with_piles_numbered
from klondike_engine.formats.marks import face_down, first_ends, sign_or_mark
from klondike_engine.formats.shapes import stock_size
from klondike_engine.formats.sheets import without_header
from klondike_engine.formats.tokens import not_understood, spell_digits, tokenize
from klondike_engine.messages import Message
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.ruleset import Rules

_HIGHEST_NUMBER = 99


def read_free_text(text: str, rules: Rules, first_line: int = 1) -> Game:
    lines = {number: tokenize(line, number) for number, line in enumerate(spell_digits(text).split("\n"), first_line)}
    parts = with_labels_settled(parse(without_header(list(lines.values()), rules)), rules)
    in_play = cards_of([part for part in parts if part.kind != "home"])
    check_pack(_names(in_play) + _home(parts, rules), rules.layout.pack)
    return set_out(rules, _table(with_piles_numbered(parts, lines, rules), rules))


def _names(cards: Pile) -> Cards:
    return tuple(each.card for each in cards)


def _table(parts: list[Part], rules: Rules) -> DescribedTable:
    stock, waste = _single(parts, "stock"), _single(parts, "waste")
    if stray := cards_of(parts, "loose", "pass") or _maybe_waste(parts, stock, rules):
        raise InvalidPositionError(Message("No label says where {card} lies.", card=stray[0].card))
    piles = _numbered(parts, "pile", len(rules.layout.piles))
    down = face_down([part.cards for part in piles], rules)
    if down is None and (sign := sign_or_mark([part.cards for part in piles], stock.cards)):
        raise not_understood(sign)
    order = _usual_order(parts, piles, down, rules)
    return DescribedTable(
        piles=tuple(_bottom_first(part, order) for part in piles),
        stock=_bottom_first(stock, "top")[::-1],
        face_down=None if down is None else frozenset(_names(list(down))),
        waste=_bottom_first(waste, order),
        home=_home(parts, rules, order),
        reserves=tuple(_bottom_first(part, order) for part in _numbered(parts, "reserve", 0)),
        pass_number=next((part.number for part in parts if part.kind == "pass" and part.number is not None), 1),
    )


def _maybe_waste(parts: list[Part], stock: Part, rules: Rules) -> Pile:
    """The second line of a short stock may be a waste with no label."""
    lines = list(lines_of(stock.cards).values())
    is_waste_missing = rules.layout.draws_to == "waste" and not any(part.kind == "waste" for part in parts)
    return lines[1] if is_waste_missing and len(lines) == 2 < len(stock.cards) < stock_size(rules) else []


def _usual_order(parts: list[Part], piles: list[Part], down: set[Written] | None, rules: Rules) -> str:
    """Which end comes first in the piles and the waste, where their own labels do not say."""
    for part in parts:
        if down and part.label and re.fullmatch("tableau.?[pP]iles", part.label.text):
            raise not_understood(part.label)  # Solvitaire's, whose stock is backwards, but not in JSON
    ends = first_ends([part.cards for part in piles if not part.order], down)
    if parts[0].order or (_is_solver_board(parts, rules) and "bottom" not in ends):
        return parts[0].order or "top"
    said = next((part.order for part in parts if part.kind == "loose" and part.order), None)
    order, waste = said or ("top" if ends == {"top"} else "bottom"), _single(parts, "waste")
    if order == "top" and len(waste.cards) > 1 and not waste.order:
        raise InvalidPositionError(
            Message('The piles are written top card first. Write "(top first)" or "(bottom first)" after "Waste".')
        )
    return order


def _is_solver_board(parts: list[Part], rules: Rules) -> bool:
    """Klondike-Solver and KSolve write everything top first, the waste too."""
    labelled = [part for part in parts if part.label]
    kinds, begins = [part.kind for part in labelled], ["waste", *["pile"] * len(rules.layout.piles), "stock"]
    return (
        kinds[: len(begins)] == begins
        and all(part.label and part.label.kind in ("tableau", "number") for part in labelled if part.kind == "pile")
        and (kinds.count("home") == 4 or any("-" in card.marks for card in cards_of(parts, "pile")))
    )


def _bottom_first(part: Part, order: str) -> Cards:
    return _names(part.cards[::-1] if (part.order or order) == "top" else part.cards)


def _joined(parts: list[Part]) -> Part:
    return Part(order=next((part.order for part in parts if part.order), None), cards=cards_of(parts))


def _single(parts: list[Part], kind: str) -> Part:
    """The stock or the waste. Two names for it, or a mark on only some of its cards, may mean two piles."""
    named = [part for part in parts if part.kind == kind]
    labels = [part.label for part in named if part.label and part.cards]
    whole = _joined(named)
    marks = [card.marks - {"small"} for card in whole.cards]
    bars = [card for card in whole.cards[1:] if "|" in card.gap]
    for odd in chain(
        (label for label in labels[1:] if label.text != labels[0].text or len(whole.cards) > len(labels)),
        (card.token for card, own in zip(whole.cards, marks, strict=True) if own != marks[0]),
        (card.token._replace(text="|") for card in bars if len(bars) == 1 < len(whole.cards) - 1),
    ):
        raise not_understood(odd)
    return whole


def _numbered(parts: list[Part], kind: str, fewest: int) -> list[Part]:
    """Piles in the order of their numbers, which may start from 0. One that is left out is empty."""
    piles: defaultdict[int, list[Part]] = defaultdict(list)
    for part in parts:
        if part.kind == kind:
            if part.label and (part.number or 0) > _HIGHEST_NUMBER:
                raise not_understood(part.label._replace(text=str(part.number)))
            piles[1 if part.number is None else part.number].append(part)
    first = 0 if 0 in piles else 1
    return [_joined(piles[number]) for number in range(first, max([first + fewest - 1, *piles]) + 1)]


def _home(parts: list[Part], rules: Rules, order: str = "bottom") -> Cards:
    """A suit's only card stands for those beneath it too."""
    named = tuple(card for part in parts if part.kind == "home" for card in _bottom_first(part, order))
    if rules.layout.base != "lowest":
        return named
    tops = [(suit, [card for card in named if card in suit]) for suit in rules.layout.pack.suits]
    beneath = chain(*(suit[: suit.index(cards[0])] for suit, cards in tops if len(cards) == 1))
    written = set(_names(cards_of(parts)))
    return named + tuple(card for card in beneath if card not in written)
