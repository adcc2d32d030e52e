"""The kinds of mistake, with what to do about each."""

from typing import Literal, get_args

from klondike_engine.coach import claims
from klondike_engine.messages import Message

Theme = Literal[
    "buried-card",
    "wasted-space",
    "home-too-soon",
    "stock-order",
    "missed-card",
    "hidden-cards",
    "look-first",
    "move-order",
]
THEMES: tuple[Theme, ...] = get_args(Theme)

_WORDS: dict[Theme, tuple[Message, Message]] = {
    "buried-card": (
        Message("Buried card"),
        Message("Before you cover a card, ask what else needs it. A move that frees nothing can often wait."),
    ),
    "wasted-space": (
        Message("Wasted space"),
        Message("Keep a space for the card that frees the most, and check that others can follow it there."),
    ),
    "home-too-soon": (
        Message("Home too soon"),
        Message("Keep a card in play while a lower card may still need to lie on it."),
    ),
    "stock-order": (
        Message("Order of the stock"),
        Message("Taking a card shifts all those behind it. Check what the next pass will turn up before you take it."),
    ),
    "missed-card": (
        Message("Missed card"),
        Message("Before you draw, see whether the card on the waste can be played, and whether it will come back."),
    ),
    "hidden-cards": (
        Message("Face-down cards"),
        Message("Turn up face-down cards first, and given a choice, dig in the deeper pile."),
    ),
    "look-first": (
        Message("Look first"),
        Message("When passes are free, go through the stock once before you commit a card."),
    ),
    "move-order": (
        Message("Order of moves"),
        Message("When you have several moves, first make the one that leaves the others open."),
    ),
}


_PLACE_THEMES: dict[str, Theme] = {"home": "home-too-soon", "space": "wasted-space", "card": "buried-card"}


def theme_of(harm: claims.Claim | None) -> Theme:
    match harm:
        case claims.TakesPlace(play=play, depth=int()) if play.onto and play.depth:
            return "hidden-cards"
        case claims.TakesPlace() | claims.TakesUsefulPlace() | claims.TakesUnseenPlace() | claims.CoversAtHome():
            return _PLACE_THEMES[harm.play.to]
        case claims.Buries() | claims.CoversForNothing() | claims.DealsOver():
            return "buried-card"
        case claims.ShiftsStock():
            return "stock-order"
        case claims.ShiftsUnseen() | claims.CoversBlind() | claims.CommitsBlind():
            return "look-first"
        case claims.GoesPast():
            return "missed-card"
        case claims.LeavesHidden():
            return "hidden-cards"
    return "move-order"


def theme_name(theme: Theme) -> Message:
    return _WORDS[theme][0]


def theme_advice(theme: Theme) -> Message:
    return _WORDS[theme][1]
