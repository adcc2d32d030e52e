"""A line of text as tokens. Nothing is dropped: what is not known is a token of the kind "strange"."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from klondike_engine.errors import EngineError, InvalidDeckError, quoted
from klondike_engine.formats import words
from klondike_engine.formats.textfile import DAMAGE
from klondike_engine.messages import Message
from klondike_engine.rules.cards import RANKS, SUITS
from klondike_engine.rules.notation import SUIT_SIGNS, plain


class Token(NamedTuple):
    kind: str
    """A group of `_TOKEN`, or a meaning in `words.WORDS`."""
    value: str
    """A card in our notation, or a number's digits."""
    text: str
    line: int
    column: int
    cell: int
    """How many of a sheet's separators stand before it."""
    marks: frozenset[str] = frozenset()
    """What on a card may say that it is face down: a dash, a star, or "small" for a small suit letter."""


Line = list[Token]
MUTE = ("space", "separator", "bracket", "filler")
"""The kinds that name nothing."""

# Small and without accents, letter for letter, so that columns stay where they are.
_FOLD = {code: unicodedata.normalize("NFD", chr(code).lower())[0] for code in range(0x180) if chr(code).isalpha()}


def _key(word: str) -> str:
    return re.sub("[ _-]", "", word.translate(_FOLD))


def _spellings(table: Mapping[str, str]) -> dict[str, str]:
    return {word.translate(_FOLD): meaning for meaning, listed in table.items() for word in listed.split(", ")}


def _any_of(table: Mapping[str, str]) -> str:
    return "|".join(word.replace(" ", "[ _-]?") for word in sorted(_spellings(table), key=len, reverse=True))


_RANKS, _WORDS = _spellings(words.RANKS), {_key(word): kind for word, kind in _spellings(words.WORDS).items()}
_SUITS = _spellings(words.SUITS) | dict(zip(SUIT_SIGNS + SUITS.lower(), SUITS * 2, strict=True))
_RANK, _SUIT, _SIGN = _any_of(words.RANKS), _any_of(words.SUITS), f"[{SUIT_SIGNS}]"
_END = rf"(?=(?:(?:10|[2-9atjqkn])[cdhs]){{0,77}}(?![a-z0-9{SUIT_SIGNS}]))"  # cards may be run together
_LINK = r"[+&\\→_]"  # on one side of a card alone, it may be a mark
_TOKEN = re.compile(
    rf"""(?P<space>^[ ]*[*•](?=[ ])|[ ]+)
    |(?P<empty>[cdhs]-0\b|\[[ ]?\])
    |(?P<card>(?P<mark>[-*])?(?:
        (?P<rank>{_RANK})[ ]{{0,3}}(?:of[ ]|de[ ])?(?P<suit>{_SUIT}|[cdhs]|{_SIGN})(?:(?<=[^ ]{_SIGN})|{_END})
        |(?P<suit_first>{_SUIT}|[cdhs](?![ ])|{_SIGN})[-の ]?(?P<rank_last>{_RANK})(?![a-z0-9])
        |(?P<trump>m(?:1[0-9]|2[01]|[0-9]))(?![a-z0-9])
    )(?(mark)|(?P<star>\*(?!\*))?))
    |(?P<word>{_any_of(words.WORDS)})(?![a-z])
    |(?P<pile>[tp](?=[0-9]))
    |(?P<count>(?P<digits>[0-9]{{1,3}})[ ]?(?:{_any_of({"": words.WORDS["cards"]})}))(?![a-z])
    |(?P<number>[0-9]{{1,9}})(?:st|nd|rd|th|\.0)?(?![a-z0-9])
    |(?P<arrow>==>)
    |(?P<unknown>\?+|__)
    |(?P<separator><==|(?<=[ ])->(?=[ ])|[\t,;|/:=・、。]|["'`“”„‘’«»](?!:)
        |(?<![^ ])\.(?!\S)|(?<=\S)\.|(?<![a-z0-9{SUIT_SIGNS}])-+(?![\w{SUIT_SIGNS}])|-(?=\w)
        |(?<=[ ]){_LINK}(?=[ ])|(?<=\S){_LINK}(?=\S))
    |(?P<bracket>\*\*|[<>(){{}}\[\]])
    |(?P<strange>[^\W_]+|.)""",
    re.VERBOSE | re.DOTALL,
)
_DIGIT_CARD = r"(?:0\s?[1-9]|1\s?[0-3])\s?[1-4]"
_DIGIT_DECK = re.compile(rf"(?<![0-9])(?:{_DIGIT_CARD}[\s,;]{{0,3}}){{51}}{_DIGIT_CARD}(?![0-9])")
_MANY_DIGITS = re.compile(r"[0-9]{60,}")
# Unicode's playing cards: a row of sixteen for each suit, with the Knight between the Jack and the Queen.
_PICTURES = {
    0x1F0A1 + 16 * row + column: rank + sign
    for row, sign in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJNQK")
}


def tokenize(text: str, line: int) -> Line:
    text, cell = plain(text).translate(_PICTURES), 0
    tokens: Line = []
    for found in _TOKEN.finditer(text.translate(_FOLD)):
        kind, at = found.lastgroup or "", found.start()
        token = Token(kind, found["number"] or found["digits"] or "", text[at : found.end()], line, at, cell)
        if kind == "card":
            if (
                found["mark"] == "-"
                and tokens
                and tokens[-1].kind in ("card", "number")
                and "-" not in tokens[-1].marks
            ):
                tokens.append(token._replace(kind="separator", text="-"))  # 7H-8S, unlike 7H -8S-9C
                token = token._replace(text=token.text[1:])
            token = _card(token, found, text)
        elif kind == "word":
            token = token._replace(kind=_WORDS[_key(found[0])])
        tokens.append(token)
        cell += found[0] in ("\t", ",", ";", "|")
    if any(token.kind == "strange" for token in tokens) and all(
        token.text.lower() in words.PROSE for token in tokens if token.kind == "card"
    ):
        return [token._replace(kind="filler") if token.kind == "card" else token for token in tokens]
    return tokens


def _card(token: Token, found: re.Match[str], text: str) -> Token:
    marks = {token.text[0], "* after" if found["star"] else ""} & {"-", "*", "* after"}
    if found["trump"]:
        return token._replace(value=found["trump"].upper(), marks=frozenset(marks))
    if text[slice(*found.span("suit"))] in ("c", "d", "h", "s"):
        marks.add("small")
    card = _RANKS[found["rank"] or found["rank_last"]] + _SUITS[found["suit"] or found["suit_first"]]
    return token._replace(value=card, marks=frozenset(marks))


def spell_digits(text: str) -> str:
    """The text with each of Klondike-Solver's decks in our notation: two digits of rank, then one of suit."""

    def spelled(deck: re.Match[str]) -> str:
        pairs = re.findall("(..)(.)", re.sub("[^0-9]", "", deck[0]))
        cards = " ".join(RANKS[int(rank) - 1] + SUITS[int(suit) - 1] for rank, suit in pairs)
        return cards + "\n" * deck[0].count("\n")

    return _DIGIT_DECK.sub(spelled, text)


def of_kind(tokens: Iterable[Token], *kinds: str) -> Line:
    return [token for token in tokens if token.kind in kinds]


def meaningful(tokens: Iterable[Token]) -> Line:
    return [token for token in tokens if token.kind not in MUTE]


def damage_in(tokens: Iterable[Token]) -> Token | None:
    """What may have been a deal, and so is never taken for a remark."""
    return next((t for t in of_kind(tokens, "strange") if DAMAGE.match(t.text) or _MANY_DIGITS.match(t.text)), None)


def not_understood(token: Token) -> EngineError:
    if token.kind == "unknown":
        return InvalidDeckError(
            Message(
                "Some cards are unknown, and the solver needs every card: name the face-down ones and the stock too."
            )
        )
    if digits := _MANY_DIGITS.match(token.text):
        return InvalidDeckError(
            Message(
                "A deck in digits has 156 of them, three for each card: its rank from 01 to 13, "
                "then its suit from 1 to 4. This one has {count}, which do not make 52 cards.",
                count=len(digits[0]),
            )
        )
    return InvalidDeckError(
        Message(
            "Line {line}: {token} is not understood here. Correct it, or put # before a remark.",
            line=token.line,
            token=quoted(token.text),
        )
    )
