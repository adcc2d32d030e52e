"""When the site hosts an arena. That follows from the clock alone, so one that nobody joins is stored nowhere."""

from dataclasses import replace
from typing import NamedTuple

from app.clock import MINUTE, moment_of
from app.matches.rows import Match
from app.rulebook.encoding import decode_rules
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules

ROUNDS, ROUND_MINUTES = 3, 10

_COMING = 12
_RULES_BY_TURNS = [replace(PRESETS[preset].rules, undo=False) for preset in ("draw1", "draw3")]


class Arena(NamedTuple):
    id: str
    starts_at: int
    rules: Rules

    @staticmethod
    def of(match: Match) -> "Arena":
        assert match.starts_at is not None
        return Arena(match.id, match.starts_at, decode_rules(match.deals[0].rules))


def timetable(now: int, minutes: int) -> dict[str, Arena]:
    """The next few, by id. An id is made of the start, so servers agree on it even while the interval is changed."""
    first = now // (minutes * MINUTE) + 1 if minutes else 0
    starts = {turn: turn * minutes * MINUTE for turn in range(first, first + _COMING) if minutes}
    arenas = (Arena(f"arena{moment_of(at):%Y%m%d%H%M}", at, _RULES_BY_TURNS[turn % 2]) for turn, at in starts.items())
    return {arena.id: arena for arena in arenas}
