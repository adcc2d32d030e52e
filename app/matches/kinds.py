"""The kinds of match. A match stores its kind's terms as columns, and the code asks only those."""

from typing import NamedTuple

from app.matches.schemas import Kind, RunBy


class Terms(NamedTuple):
    """`schemas.MatchSummary` says what each means."""

    run_by: RunBy
    first_win: bool = False
    time_breaks_ties: bool = False
    min_players: int = 1
    late_join: bool = True
    locked: bool = False
    awaits_rating: bool = False
    awaits_places: bool = False


KINDS: dict[Kind, Terms] = {
    "match": Terms("host"),
    "challenge": Terms("maker"),
    "race": Terms("players", first_win=True, time_breaks_ties=True, min_players=2, late_join=False),
    "quick": Terms("server", first_win=True, min_players=2, late_join=False, locked=True, awaits_rating=True),
    "arena": Terms("server", awaits_places=True),
}
