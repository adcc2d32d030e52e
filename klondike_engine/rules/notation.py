"""Reading moves as people type them. What comes out is always canonical."""

import re
import unicodedata
from functools import lru_cache

from klondike_engine.errors import UnreadableMoveError, quoted
from klondike_engine.messages import Message
from klondike_engine.rules.cards import CARD_BITS, Card

Move = str
"""A move in canonical notation: `7H-t3`, `AS-f`, `draw`, `recycle` or `undo`."""

DRAW: Move = "draw"
RECYCLE: Move = "recycle"
UNDO: Move = "undo"

_INVISIBLE = "\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
SUIT_SIGNS = "♣♦♥♠"
_PLAIN = str.maketrans("♧♢♡♤❤" + _DASHES, SUIT_SIGNS + "♥" + "-" * len(_DASHES), _INVISIBLE)
_LETTERS = str.maketrans(SUIT_SIGNS, "CDHS")
ARROW = r"(?:[-=]{0,2}>|[-→⇒⟶➔➜➡])"
"""What may stand between a card and its place."""
_CARD_MOVE = re.compile(rf"(\w+){ARROW}(?:F|FOUNDATION|T([1-9][0-9]{{0,3}}))")
_LONGEST_MOVE = 64


def plain(text: str) -> str:
    """With one sign for each suit, plain dashes and nothing invisible."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def tidy(text: str) -> str:
    """Plain and in upper case, with suit signs as letters."""
    return plain(text).translate(_LETTERS).upper()


def _card(token: str) -> Card | None:
    card = "T" + token[2:] if token.startswith("10") else token
    return card if card in CARD_BITS else None


def parse_move(text: str) -> Move:
    """`parse_move(" 10♥-T3")` is "TH-t3". It says nothing about whether the move is legal."""
    move = _read_move(text) if len(text) <= _LONGEST_MOVE else None
    if move is None:
        raise UnreadableMoveError(
            Message("{text} is not a move. Moves look like 7H-t3, AS-f, draw, recycle and undo.", text=quoted(text))
        )
    return move


@lru_cache(maxsize=4096)
def _read_move(text: str) -> Move | None:
    compact = "".join(tidy(text).split())
    if compact.lower() in (DRAW, RECYCLE, UNDO):
        return compact.lower()
    match = _CARD_MOVE.fullmatch(compact)
    if match is None or (card := _card(match[1])) is None:
        return None
    return f"{card}-t{match[2]}" if match[2] else f"{card}-f"


@lru_cache(maxsize=4096)
def split_move(move: Move) -> tuple[Card, int | None]:
    """A card move's card and its tableau pile, counted from 0; the pile is None for a foundation."""
    card, _, target = move.partition("-")
    return card, None if target == "f" else int(target[1:]) - 1


def join_move(card: Card, pile: int | None) -> Move:
    """The reverse of `split_move`."""
    return f"{card}-f" if pile is None else f"{card}-t{pile + 1}"
