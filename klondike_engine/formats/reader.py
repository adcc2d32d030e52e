"""The one reader of deals, positions and records, as people and other programs write them.

docs/deals-and-records.md lists the forms. On a line with cards, every token is understood or the text is refused.
"""

import json

from klondike_engine.errors import InvalidDeckError, quoted
from klondike_engine.formats.freetext import read_free_text
from klondike_engine.formats.jsontext import MOST_CHARACTERS, as_text, find_json, read_json
from klondike_engine.formats.record import is_record, play_record, split_records
from klondike_engine.formats.splitting import is_deal, outline, plain_deck, split_text
from klondike_engine.formats.textfile import split_lines
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import DEFAULT_RULES
from klondike_engine.rules.ruleset import Rules

Written = str | list[str] | list[list[str]]


def read_game(written: Written, rules: Rules | None = None, most_moves: int | None = None, first_line: int = 1) -> Game:
    """One fresh deal, one record as far as it was played, or one position, whose game has no `deck`.

    With no `rules`, they are the record's or the default. Raises an `EngineError` that names the fault.
    """
    text = written if isinstance(written, str) else json.dumps(written)
    asked, rules = rules, rules or DEFAULT_RULES
    if deck := plain_deck(text, rules.layout.pack):
        return Game.start(rules, deck)
    if is_record(text):
        return play_record(text, asked, most_moves, first_line)
    if len(text) > MOST_CHARACTERS:
        raise InvalidDeckError(Message("This text is too long to be one deal."))
    deals = split_deals(text, rules)
    if len(deals) < 2:
        return _read_one(text, rules, first_line)
    for line, deal in deals:
        _read_one(deal, rules, first_line + line - 1)  # a fault of its own says more than the count
    raise InvalidDeckError(Message("This text holds the cards of {count} deals. Give one at a time.", count=len(deals)))


def _read_one(text: str, rules: Rules, first_line: int) -> Game:
    pack, text = rules.layout.pack, "\n".join(split_lines(text))
    if "\n" not in text.strip() and outline(text, pack).game:
        raise InvalidDeckError(
            Message(
                "Line {line}: {text} names a game without its cards. Give the cards, or put # before a remark.",
                line=first_line,
                text=quoted(text.strip()),
            )
        )
    for start, end, value in find_json(text, first_line):
        if not isinstance(value, list):
            return read_json(value, rules, first_line + text.count("\n", 0, start))
        if is_deal(value, pack):
            # The words round a list may say how it is ordered.
            before = text[:start] + "\n" * bool(text[:start].rpartition("\n")[2].strip())
            return read_free_text(f"{before}{as_text(value)}\n{text[end:]}", rules, first_line)
    return read_free_text(text, rules, first_line)


def read_deal(written: Written, rules: Rules | None = None, most_moves: int | None = None) -> Game:
    """As `read_game`, but only a deal in which no move has been made."""
    game = read_game(written, rules, most_moves)
    if game.version or not game.deck:
        raise InvalidDeckError(Message("This is a game in which moves have been made. A new game needs a fresh deal."))
    return game


def split_deals(text: str, rules: Rules | None = None) -> list[tuple[int, str]]:
    """The text of each deal in a file, with the number of its first line. Titles go with the deal beneath them."""
    if is_record(text):
        return split_records(text)
    return split_text("\n".join(split_lines(text)), (rules or DEFAULT_RULES).layout.pack)
