"""The part of the check for scouting that runs in a solver process, which has no room for the server's imports."""

import json
from typing import NamedTuple

from klondike_engine.rules.game import Game
from klondike_engine.scouting import Choices, Finding, find_scouting, is_copy
from klondike_engine.solver.budget import Budget

Stored = list[tuple[str, str]]
"""Games' ids with their choices as stored. They are decoded in the solver's process."""


class Subject(NamedTuple):
    game_id: str
    game: Game
    choices: Choices
    shown_at: int
    is_suspect: bool
    """Only people's wins are judged, but any game can be the one that another repeats."""


def encode(own: Choices) -> str:
    return json.dumps([" ".join(own.builds), " ".join(sorted(own.passes)), own.undos, own.last_move, own.knew_deal])


def _decode(text: str) -> Choices:
    builds, passes, *figures = json.loads(text)
    return Choices(tuple(builds.split()), frozenset(passes.split()), *figures)


def copies_among(subject: Subject, later: Stored) -> list[str]:
    return [game_id for game_id, text in later if is_copy(_decode(text), subject.choices)]


def judge(subject: Subject, earlier: Stored, later: Stored, budget: Budget) -> tuple[Finding | None, list[str]]:
    """The finding, and the games that were judged without this one: a scout may put off finishing until the close."""
    copies = copies_among(subject, later)
    if not subject.is_suspect:
        return None, copies
    others = [(game_id, _decode(text)) for game_id, text in earlier]
    return find_scouting(subject.game, subject.choices, others, budget), copies
