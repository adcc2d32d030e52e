"""Deals and positions in JSON: Solvitaire's objects, this server's own, and lists. Each is turned into free text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from klondike_engine.errors import InvalidDeckError
from klondike_engine.formats.described import wrong_number_of_piles
from klondike_engine.formats.freetext import read_free_text
from klondike_engine.messages import Message
from klondike_engine.rules.cards import UNSEEN
from klondike_engine.rules.game import Game
from klondike_engine.rules.ruleset import Rules

MOST_CHARACTERS = 20_000
"""Of one deal."""

_START = re.compile(r"""\{\s{0,80}["']|\[[\s\[]{0,80}["{]""")
_NEXT_DEAL = re.compile(r"\n[{\w]")
_PLAIN_QUOTES = str.maketrans("“”\u00a0", '"" ')


def find_json(
    text: str, first_line: int = 1
) -> Iterator[tuple[int, int, list[Any] | dict[str, Any] | InvalidDeckError]]:
    """Each JSON value, with its start and end. A broken object's value is its refusal.

    Its keys would pass for labels, and its stock would be read backwards. A broken list reads as free text.
    """
    text, end, last_object = text.translate(_PLAIN_QUOTES), 0, text.rfind("{")
    while found := _START.search(text, end):
        start = found.start()
        first_line += text.count("\n", end, start)
        try:
            # An error costs as much as the text before it, so an object is cut out first. A list may hold many deals.
            skipped, window = (start, text[start : start + MOST_CHARACTERS]) if text[start] == "{" else (0, text)
            value, end = json.JSONDecoder(strict=False).raw_decode(window, start - skipped)
            end += skipped
        except (ValueError, RecursionError) as error:
            if last_object < start:
                return
            end = after.start() if (after := _NEXT_DEAL.search(text, start)) else len(text)
            line = first_line + text.count("\n", start, min(end, skipped + getattr(error, "pos", 0)))
            value = InvalidDeckError(Message("Line {line} is not valid JSON.", line=line))
        while isinstance(value, list) and len(value) == 1 and not isinstance(value[0], str):
            value = value[0]
        yield start, end, value if isinstance(value, list | dict | InvalidDeckError) else [value]
        first_line += text.count("\n", start, end)


def read_json(value: dict[str, Any] | InvalidDeckError, rules: Rules, line: int) -> Game:
    if isinstance(value, InvalidDeckError):
        raise value
    fields = {re.sub(r"[\s_-]", "", name.lower()): field for name, field in value.items()}
    piles = _items(fields.get("tableau"))
    if "tableaupiles" in fields:
        piles = [_cards(pile) for pile in _items(fields["tableaupiles"])]
        fields["stock"] = _items(fields.get("stock"))[::-1]
    elif piles and all(isinstance(pile, dict) for pile in piles):
        piles = [f"down: {_cards(pile.get('down'))} up: {_cards(pile.get('up'))}" for pile in piles]
    elif "verdict" in fields and isinstance(fields.get("table"), str):
        return read_free_text(fields["table"], rules, line)
    elif "deck" in fields and ("verdict" in fields or not fields.get("moves")):
        return read_free_text(as_text(fields["deck"]), rules, line)
    else:
        raise InvalidDeckError(
            Message(
                'This JSON is in no known form. It needs "tableau piles" and "stock", or a "deck" with no moves made.'
            )
        )
    if len(piles) != len(rules.layout.piles):
        raise wrong_number_of_piles(rules, len(piles))
    number = fields.get("pass", 1)
    parts = [
        *(f"Pile {number}: {pile}" for number, pile in enumerate(piles, 1)),
        *(f"Reserve {number}: {_cards(pile)}" for number, pile in enumerate(_items(fields.get("reserves")), 1)),
        f"Stock: {_cards(fields.get('stock'))}",
        f"Waste (bottom first): {_cards(fields.get('waste'))}",
        f"Foundations (bottom first): {_cards(fields.get('foundations'))} {_cards(fields.get('foundation'))}",
        f"Pass: {number if isinstance(number, int) and number > 0 else 0}",
    ]
    return read_free_text(" ".join(parts), rules, line)


def as_text(items: object) -> str:
    """A list of cards, or of piles, on one line."""
    return "; ".join(map(_cards, _items(items)))


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _cards(value: object) -> str:
    """What a list, or a list of lists, holds."""
    leaves = (leaf for item in _items(value) for leaf in (item if isinstance(item, list) else [item]))
    return " ".join(leaf if isinstance(leaf, str) else UNSEEN for leaf in leaves)
