"""Lines of tokens as parts of a table. Each token is used here, or the text is refused.

    text   = { remark | part }
    part   = [ label [number] | number ] { card | bracket | face | order | count | separator }
    remark = a line with no card, and with a word that is not understood

A part runs on to the next label or remark.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, zip_longest

from klondike_engine.formats.tokens import MUTE, Line, Token, damage_in, meaningful, not_understood, of_kind
from klondike_engine.formats.words import LABELS
from klondike_engine.rules.cards import Card

REMARK = "¶"
"""Stands for a remark in the gap between two cards."""

_OPENERS = {">": "<", ")": "(", "]": "[", "}": "{"}
_OPPOSITE = {"up": "down", "down": "up"}
_PARTS_OF_A_HEADING = (*LABELS, *_OPPOSITE, "top", "bottom", "number", "count", "cards", "empty", "arrow")


@dataclass(eq=False)
class Written:
    """A card, and how it was written."""

    card: Card
    token: Token
    gap: str
    """The spacing and punctuation since the card before."""
    marks: set[str]


Pile = list[Written]


@dataclass(eq=False)
class Part:
    kind: str = "loose"
    """A label's meaning, "number" for a number alone, or "loose" for neither."""
    label: Token | None = None
    number: int | None = None
    order: str | None = None
    """Which end is written first, "top" or "bottom", if words say so."""
    cards: Pile = field(default_factory=list)


def cards_of(parts: list[Part], *kinds: str) -> Pile:
    """Of these kinds of part, or of all."""
    return [card for part in parts if part.kind in kinds or not kinds for card in part.cards]


def lines_of(cards: Pile) -> dict[int, Pile]:
    return {line: list(found) for line, found in groupby(cards, lambda card: card.token.line)}


def _is_remark(line: Line) -> bool:
    """Raises for a line that is neither understood nor safe to pass over."""
    tokens = meaningful(line)
    kinds = [token.kind for token in tokens]
    if damaged := damage_in(line):
        raise not_understood(damaged)
    if "card" in kinds or kinds[:2] == ["pass", "number"]:
        return False
    is_legend = any(token.text in ("*", "=", "<") for token in line) and not set(kinds).isdisjoint(_OPPOSITE)
    is_heading = set(kinds).issubset(_PARTS_OF_A_HEADING) and kinds[:1] != ["count"] and kinds.count("number") <= 1
    if is_heading and not is_legend:
        return False
    if "top" in kinds or "unclear" in kinds or ("bottom" in kinds and of_kind(line, "stock", "talon", "deck")):
        raise not_understood(of_kind(line, "unclear", "strange", "top", "bottom")[0])
    return True


def parse(lines: list[Line]) -> list[Part]:
    parser = _Parser()
    for line in lines:
        parser.read(line)
    for part, count in parser.counts:
        if part.cards and len(part.cards) != int(count.value):
            raise not_understood(count)
    cards = cards_of(parser.parts)
    rank_of_r = "N" if any(each.card[0] == "K" for each in cards) else "K"
    for each in cards:
        each.card = each.card.replace("R", rank_of_r)
    return parser.parts


class _Parser:
    def __init__(self) -> None:
        self.parts = [Part()]
        self.counts: list[tuple[Part, Token]] = []
        self._gap = ""
        self._open: Counter[str] = Counter()
        self._faces: list[Written | Token] = []
        """The cards of this line and part, among the words "up" and "down"."""

    def read(self, line: Line) -> None:
        tokens = meaningful(line)
        self._gap += "\n"
        if _is_remark(line):
            self._gap += REMARK
            self._begin(Part())
            return
        has_cards = bool(of_kind(line, "card"))
        if not has_cards and [token.kind for token in tokens[:2]] == ["pass", "number"]:
            line = tokens = tokens[:2]  # of "Pass 2 of 3"
        if len(primes := [token for token in line if token.text in ("'", "’")]) % 2 and has_cards:
            raise not_understood(primes[-1])
        before = None
        for token, after in zip_longest(line, line[1:]):
            self._take(token, before, after)
            before = before if token.kind in MUTE else token
        if has_cards:
            self._mark_faces()

    def _take(self, token: Token, before: Token | None, after: Token | None) -> None:
        """`before` is the last token on the line that meant something, and `after` the very next one."""
        part, kind = self.parts[-1], token.kind
        is_heading = before is not None and before is part.label
        if kind == "card":
            brackets = {f"{bracket}{depth}" for bracket, count in self._open.items() for depth in range(min(count, 4))}
            part.cards.append(Written(token.value, token, self._gap, {*token.marks, *brackets}))
            self._faces.append(part.cards[-1])
            self._gap = ""
        elif kind in ("space", "separator"):
            self._gap += token.text
        elif kind == "bracket":
            self._bracket(token, before)
        elif kind == "number":
            self._number(token, before, after)
        elif kind == "count":
            self.counts.append((part, token))
        elif kind in ("pile", "tableau", "pass") and is_heading and part.kind == "number":
            part.kind = kind  # "1st pile"
        elif kind in LABELS:
            self._begin(Part(kind, token))
        elif kind in _OPPOSITE:
            leads = after and (after.text == ":" or ("," in self._gap and after.kind == "space"))
            self._faces.append(token._replace(value="leads" if leads else ""))
        elif kind in ("top", "bottom") and not part.order and (before or not part.cards):
            part.order = kind
        elif kind == "arrow" and part.kind in ("stock", "talon"):
            part.kind, part.order = "waste", "top"  # Klondike-Solver's "Talon: waste ==> stock <=="
            self._begin(Part("stock", part.label))
        elif kind in ("deal", "game") and before is None:
            self._begin(Part("title", token))
        elif kind not in ("filler", "cards", "empty") and (kind, part.kind) != ("unclear", "home"):
            raise not_understood(token)

    def _begin(self, part: Part) -> None:
        self._mark_faces()
        self.parts.append(part)
        self._gap += "\n"

    def _bracket(self, token: Token, before: Token | None) -> None:
        opener = _OPENERS.get(token.text, token.text)
        if opener == token.text and not (opener == "**" and self._open[opener]):
            self._open[opener] += 1
        elif self._open[opener]:
            self._open[opener] -= 1
        elif not (opener == "(" and before and before.kind == "number"):
            raise not_understood(token)
        self._gap += token.text

    def _number(self, token: Token, before: Token | None, after: Token | None) -> None:
        part = self.parts[-1]
        is_numbered = part.kind in ("pile", "tableau", "row", "reserve", "home", "pass", "deck", "title")
        if is_numbered and before and before is part.label:
            part.number = int(token.value)
        elif (
            before is None
            or (before.kind == "cards" and part.kind in ("loose", "number"))
            or (before.kind == "card" and after and after.text in (":", ")", ".", "列目"))
        ):
            self._begin(Part("number", token, int(token.value)))
        else:
            self.counts.append((part, token))

    def _mark_faces(self) -> None:
        """The words stand before their cards ("9S, down 7H 2C") or after them ("7H 2C down, 9S up")."""
        items, self._faces = self._faces, []
        said = [item for item in items if isinstance(item, Token)]
        if not said:
            return
        if len(said) == len(items) and self.parts[-1].kind == "loose":
            raise not_understood(said[0])
        stand_before = items[0] is said[0] or (said[0].value == "leads" and items[-1] is not said[0])
        items = items if stand_before else items[::-1]
        face = _OPPOSITE[next(item.kind for item in items if isinstance(item, Token))]
        # "9S 7H (down) 2C (down)": no pile is all face down, so there each word is for one card.
        is_one_each = not stand_before and isinstance(items[0], Token) and all(word.kind == "down" for word in said)
        for item in items:
            if isinstance(item, Token):
                face = item.kind
            elif face == "down":
                item.marks.add("down")
                face = "up" if is_one_each else face
            elif stand_before:
                item.marks.add("up")
