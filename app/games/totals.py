"""A player's finished games, as their record and their trophies need them."""

from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import BigInteger, ColumnElement, Text, case, cast, func, select

from app.contests.queries import is_hidden, won_sooner
from app.db.transaction import Transaction, select_fields
from app.games.queries import IS_ON_RECORD
from app.games.tables import games

MAY_SET_BEST = (games.c.opening_moves == 0) & (games.c.origin != "offline") & ~games.c.dealt_before
"""Not a game taken up in the middle, nor one whose cards the browser or anyone else may have known."""

_IS_WIN = games.c.status == "won"
_DAILY = case((games.c.origin == "daily", games.c.contest))
_UNSEEN_DEALS = ("random", "winnable", "daily", "race", "match")


class Tally(NamedTuple):
    """Finished games that are alike in rules, origin, hints and grade."""

    rules: str
    category: str
    grade: str | None
    best_time_ms: int | None
    fewest_moves: int | None
    best_score: int | None
    best_unpaused_score: int | None
    whole_wins: int
    """Those that were played from the deal."""
    whole_wins_ms: int | None
    endings: str
    """Twice the instant of each game's end, plus 1 for a win, with commas between. Rows would cost far more."""


_IS_WHOLE_WIN = _IS_WIN & (games.c.opening_moves == 0)
_IS_FIRST = (games.c.origin != "race") | ~won_sooner(games.c.contest, games.c.clock_ms)
_ENDING = games.c.finished_at * 2 + case((_IS_WIN & _IS_FIRST, 1), else_=0)
_TALLIES = select_fields(
    games,
    Tally._fields,
    category=case(((games.c.hints > 0) & (games.c.origin != "offline"), "hinted"), else_=games.c.origin),
    best_time_ms=func.min(games.c.clock_ms).filter(_IS_WIN, MAY_SET_BEST, ~games.c.was_paused),
    fewest_moves=func.min(games.c.final_moves).filter(_IS_WIN, MAY_SET_BEST),
    best_score=func.max(games.c.final_score).filter(MAY_SET_BEST),
    best_unpaused_score=func.max(games.c.final_score).filter(MAY_SET_BEST, ~games.c.was_paused),
    whole_wins=func.count().filter(_IS_WHOLE_WIN),
    whole_wins_ms=cast(func.sum(games.c.clock_ms).filter(_IS_WHOLE_WIN), BigInteger),
    endings=func.aggregate_strings(cast(_ENDING, Text), ","),
).group_by(*games.c["rules", "origin", "hints", "grade"])  # the order of an index, which spares a sort


def _finished_by(player_id: str) -> ColumnElement[bool]:
    """Queries on this keep to the columns of `ix_games_finished`, and so never read the table."""
    was_played = (games.c.final_moves > games.c.opening_moves) | games.c.contest.is_not(None)
    return (games.c.player_id == player_id) & games.c.finished_at.is_not(None) & was_played


def tallies_of(tx: Transaction, player_id: str) -> list[Tally]:
    return tx.all(Tally, _TALLIES.where(_finished_by(player_id), IS_ON_RECORD))


def count_unhidden(tx: Transaction, player_id: str) -> tuple[int, int]:
    """The games that are on a player's record and the wins among them, but for results that are hidden."""
    counts = select(func.count(), func.count().filter(_IS_WIN, _IS_FIRST)).select_from(games)
    is_shown = games.c.contest.is_(None) | ~is_hidden(games.c.contest, games.c.player_id)
    played, won = tx.execute(counts.where(_finished_by(player_id), IS_ON_RECORD, is_shown)).one()
    return played, won


def outcomes_of(tallies: list[Tally]) -> bytes:
    """1 for each win and 0 for each loss, in the order in which the games ended."""
    endings = from_json(f"[{','.join(tally.endings for tally in tallies)}]")
    return bytes([ending & 1 for ending in sorted(endings)])


def daily_outcomes(tx: Transaction, player_id: str, rules: str) -> list[tuple[str, bool]]:
    """The contest of each finished attempt, and whether it was won."""
    attempts = select(games.c.contest, _IS_WIN).filter_by(rules=rules, origin="daily").where(_finished_by(player_id))
    return [(contest, won) for contest, won in tx.execute(attempts)]


class UnaidedScores(NamedTuple):
    games: int
    total: int
    latest: list[tuple[int, int]]
    """When each ended, and its score. Newest first."""


def unaided_scores(tx: Transaction, player_id: str, rules: list[str], latest: int) -> UnaidedScores:
    """Of random deals under these rules, played without undo or hints."""
    unaided = select(games.c.finished_at, games.c.final_score).filter_by(origin="random", hints=0, final_undos=0)
    unaided = unaided.where(_finished_by(player_id), games.c.rules.in_(rules))
    count, total = tx.execute(unaided.with_only_columns(func.count(), func.sum(games.c.final_score))).one()
    newest = tx.execute(unaided.order_by(games.c.finished_at.desc()).limit(latest))
    return UnaidedScores(count, total or 0, [(at, score) for at, score in newest])


class FairWins(NamedTuple):
    """Wins that are alike in all that a trophy asks."""

    rules: str
    without_undo: bool
    grade: str | None
    daily: str | None
    par: int | None
    moves: int | None
    """Only where there may be a par to compare with."""
    first_at: int


def fair_wins(tx: Transaction, player_id: str) -> list[FairWins]:
    """With no hint, on deals that the server chose and the player had not seen. The earliest first."""
    moves = case(((games.c.origin == "daily") | (games.c.final_moves <= games.c.par), games.c.final_moves))
    traits = {
        "without_undo": games.c.final_undos == 0,
        "daily": _DAILY,
        "moves": moves,
        "first_at": games.c.finished_at,
    }
    is_fair = (games.c.origin.in_(_UNSEEN_DEALS), games.c.hints == 0, ~is_hidden(games.c.contest, games.c.player_id))
    wins = select_fields(games, FairWins._fields, **traits).where(_finished_by(player_id), _IS_WIN, *is_fair)
    *alike, finished_at = wins.subquery().c
    first_at = func.min(finished_at).label("first_at")
    return tx.all(FairWins, select(*alike, first_at).group_by(*alike).order_by(first_at))
