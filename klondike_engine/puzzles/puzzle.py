"""A puzzle, and the line of JSON that holds one."""

import json
from base64 import b32encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from typing import Literal

from klondike_engine.coach.finishing import can_finish
from klondike_engine.coach.themes import Theme
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move
from klondike_engine.rules.presets import changed_fields, parse_rules
from klondike_engine.rules.ruleset import Rules


@dataclass(frozen=True)
class Puzzle:
    rules: Rules
    deck: Cards
    opening: tuple[Move, ...]
    """The moves from the deal to the position."""
    trap: Move
    """The natural move there, which is proven to lose."""
    solution: tuple[Move, ...]
    """A whole win from there."""
    themes: tuple[Theme, ...]
    """The trap's, then those of later traps along the solution."""
    rating: int
    goal: int | None = None
    """Where the end is far off: it is solved once only so many cards are face down."""

    def start(self) -> Game:
        return Game.set_up(self.rules, self.deck, self.opening)

    def name(self, owner: str = "") -> str:
        return name_of(self.rules, self.deck, self.opening, owner)

    def to_json(self) -> str:
        rules = {"preset": self.rules.preset} | changed_fields(self.rules)
        lists = {name: " ".join(getattr(self, name)) for name in _LISTS}
        return json.dumps({"rating": self.rating, "goal": self.goal, "trap": self.trap, "rules": rules} | lists)

    @staticmethod
    def from_json(text: str) -> "Puzzle":
        facts = json.loads(text)
        lists = {name: tuple(facts[name].split()) for name in _LISTS}
        return Puzzle(**facts | lists | {"rules": parse_rules(facts["rules"])})


_LISTS = ("themes", "deck", "opening", "solution")


def name_of(rules: Rules, deck: Cards, opening: Sequence[Move], owner: str = "") -> str:
    """A puzzle's id, which is the same on every server."""
    text = json.dumps([owner, rules.preset, rules.draw, deck, opening])
    return b32encode(sha256(text.encode()).digest()[:10]).decode().lower()


def read_puzzles(name: Literal["shipped", "lessons"]) -> list[Puzzle]:
    lines = (files(__package__) / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(Puzzle.from_json, lines))


def is_at_goal(game: Game, goal: int | None) -> bool:
    return game.is_won or (goal is not None and game.position.face_down <= goal) or can_finish(game)
