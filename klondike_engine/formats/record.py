"""A game as a short text file. The format is a public promise; docs/deals-and-records.md describes it."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from klondike_engine.errors import (
    EngineError,
    InvalidRecordError,
    RulesDifferError,
    TooManyMovesError,
    quoted,
)
from klondike_engine.formats.freetext import read_free_text
from klondike_engine.formats.textfile import check_text, decode, split_lines
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import ARROW, Move, parse_move, tidy
from klondike_engine.rules.presets import DEFAULT_RULES, changed_fields, parse_rules
from klondike_engine.rules.ruleset import Rules

VERSION = 1
_TITLE = re.compile(r"^\W*klondike\s+record\s+0*([1-9][0-9]{0,8})\W*$", re.IGNORECASE)

_WIDTH = 78
_HEADING = re.compile(r"\s*([^\W\d]+)\s*:(.*)", re.DOTALL)
_SECTIONS = ("rules", "seed", "deck", "moves")
_SIGN_OF_A_RECORD = re.compile(rf"KLONDIKE RECORD|^(?:RULES|MOVES) ?:|\b(?:10|\w)[CDHS]{ARROW}(?:F|T[0-9]+)\b")
_SEPARATORS = re.compile(r"[\s,;]+")
_SPACED_SIGN = re.compile(rf" ?({ARROW}|=) ?")
_MOVE_NUMBER = re.compile(r"\b[0-9]+[.)]")
_PLAY = re.compile(r"\b(?:(?:10|\w)[CDHS]|DRAW|RECYCLE|UNDO)\b")
_CONSTANTS: dict[str, object] = {"true": True, "false": False, "null": None}
_LONGEST_DECK = 5000


class _Section(NamedTuple):
    first_line: int
    lines: list[str]


def write_record(game: Game, seed: str | None = None, setup: Sequence[Move] = ()) -> str:
    """The record of `game`, after its `setup`. The seed is there for people to read: the deck decides the deal."""
    lines = [f"Klondike record {VERSION}", f"Rules: {_write_rules(game.rules)}"]
    if seed is not None:
        lines.append(f"Seed: {seed if seed.isprintable() else json.dumps(seed)}")
    lines += ["Deck:", *_wrapped(" ".join(game.deck)), "Moves:", *_wrapped(" ".join([*setup, *game.log()]))]
    return "\n".join(lines) + "\n"


def _write_rules(rules: Rules) -> str:
    changes = [
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in changed_fields(rules).items()
    ]
    return " ".join([rules.preset, *changes])


def _wrapped(text: str) -> list[str]:
    return wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def read_record(data: bytes, most_moves: int | None = None) -> Game:
    """Play a record through, checking every move. Raises an `EngineError` that names the first fault and its line."""
    text = decode(data)
    if not any(map(_TITLE.search, split_lines(text))):
        check_text(text)
        raise InvalidRecordError(Message('This is not a game record: one begins with the line "Klondike record 1".'))
    return play_record(text, None, most_moves)


def is_record(text: str) -> bool:
    """Whether it has a record's title, rules or moves, none of which may be passed over as a remark."""
    lines = (" ".join(line.split()) for line in split_lines(tidy(text)))
    return not text.lstrip().startswith("{") and any(map(_SIGN_OF_A_RECORD.search, lines))


def split_records(text: str) -> list[tuple[int, str]]:
    """The text of each record in a file, with the number of its first line. Remarks go with the record beneath."""
    lines, starts = split_lines(text), [0]
    for start in [index for index, line in enumerate(lines) if _TITLE.search(line)][1:]:
        while start - 1 > starts[-1] and not (_PLAY.search(tidy(lines[start - 1])) or ":" in lines[start - 1]):
            start -= 1
        starts.append(start)
    return [(first + 1, "\n".join(lines[first:end])) for first, end in pairwise([*starts, len(lines)])]


def play_record(text: str, rules: Rules | None, most_moves: int | None, first_line: int = 1) -> Game:
    """As `read_record`. A record typed with no title may leave out any heading."""
    sections = _sections(split_lines(text), first_line)
    first, lines = sections.get("moves", _Section(0, []))
    words = [
        (line, word) for line, text in enumerate(lines, first) if text for word in _words(_MOVE_NUMBER.sub(" ", text))
    ]
    if most_moves is not None:
        check_length(len(words), most_moves)
    game = _read_deal(sections["deck"], _agreed_rules(sections.get("rules"), rules))
    for line, word in words:
        with _blame(line, game.version + 1):
            move = parse_move(word)
        with _blame(line, game.version + 1, move):
            game = game.play(move)
    return game


def check_length(moves: int, most: int) -> None:
    if moves > most:
        raise TooManyMovesError(Message("A game may have at most {limit} moves.", limit=most))


def _agreed_rules(section: _Section | None, asked: Rules | None) -> Rules:
    if section is None:
        return asked or DEFAULT_RULES
    with _blame(section.first_line):
        rules = _read_rules(" ".join(section.lines))
        if asked not in (None, rules):
            raise RulesDifferError(
                Message("The record's rules are {rules}, but others were asked for.", rules=_write_rules(rules))
            )
    return rules


def _read_deal(section: _Section, rules: Rules) -> Game:
    text = "\n".join(section.lines).rstrip()
    with _blame(section.first_line):
        if len(text) > _LONGEST_DECK:
            raise InvalidRecordError(Message("This text is too long to be one deal."))
        game = read_free_text(text, rules, section.first_line)
        if not game.deck:
            raise InvalidRecordError(Message("A record's deck is the deal before any move."))
    return game


@contextmanager
def _blame(line: int, number: int = 0, move: str = "") -> Iterator[None]:
    """Say where in the record a fault lies."""
    try:
        yield
    except EngineError as error:
        if "line" in error.message.values:
            raise
        place = {"line": line, "number": number, "move": move, "fault": error.message}
        if move:
            raise type(error)(Message("Line {line}, move {number} ({move}): {fault}", **place)) from error
        if number:
            raise type(error)(Message("Line {line}, move {number}: {fault}", **place)) from error
        raise type(error)(Message("Line {line}: {fault}", **place)) from error


def _sections(lines: list[str], first_line: int) -> dict[str, _Section]:
    """Whatever stands above the title is a remark, and so is a line under any other heading that names no play."""
    title_line = next((number for number, line in enumerate(lines, 1) if _TITLE.search(line)), 0)
    if title_line:
        _check_version(lines[title_line - 1])
    sections: dict[str, _Section] = {}
    current = loose = _Section(first_line, [])
    for number, text in enumerate(lines[title_line:], title_line + first_line):
        heading = _HEADING.fullmatch(text)
        if heading and (name := heading[1].lower()) in _SECTIONS:
            if name in sections:
                raise InvalidRecordError(
                    Message(
                        'Line {line}: a record holds one game, but this is a second "{heading}:".',
                        line=number,
                        heading=name,
                    )
                )
            current = sections[name] = _Section(number, [heading[2]])
            if not title_line and name in ("rules", "seed") and heading[2]:
                current = loose
        else:
            is_deck = current is loose or current is sections.get("deck")  # whose reader knows its own remarks
            current.lines.extend([""] * (number - current.first_line - len(current.lines)))
            current.lines.append("" if heading and not is_deck and not _PLAY.search(tidy(heading[2])) else text)
    if not title_line:
        return {"deck": loose} | sections
    for name in ("rules", "deck", "moves"):
        if name not in sections:
            raise InvalidRecordError(Message('The record has no "{heading}:" line.', heading=name.capitalize()))
    return sections


def _check_version(title: str) -> None:
    if (version := int(_TITLE.sub(r"\1", title))) > VERSION:
        raise InvalidRecordError(
            Message(
                "This record is in version {theirs} of the format, and this release reads only version {ours}. "
                "Upgrade Klondike to read it.",
                theirs=version,
                ours=VERSION,
            )
        )


def _words(text: str) -> list[str]:
    return _SPACED_SIGN.sub(r"\1", _SEPARATORS.sub(" ", tidy(text))).lower().split()


def _read_rules(text: str) -> Rules:
    words = _words(text)
    fields: dict[str, object] = {}
    for name, _, value in (word.partition("=") for word in words if "=" in word):
        if name in fields:
            raise InvalidRecordError(Message("The rule {field} is set twice.", field=quoted(name)))
        fields[name] = int(value) if re.fullmatch("[0-9]{1,9}", value) else _CONSTANTS.get(value, value)
    return parse_rules(fields | {"preset": " ".join(word for word in words if "=" not in word)})
