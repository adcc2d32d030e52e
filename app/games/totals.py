"""What a player's finished games add up to."""

from typing import NamedTuple

from sqlalchemy import case, func, select

from app.contests.queries import won_sooner
from app.db.transaction import Transaction
from app.games.queries import IS_ON_RECORD, WAS_PLAYED
from app.games.tables import games

MAY_SET_BEST = (games.c.opening_moves == 0) & (games.c.origin != "offline") & ~games.c.dealt_before
"""Not a game taken up in the middle, nor one whose cards the browser or anyone else may have known."""


class Totals(NamedTuple):
    rules: str
    category: str
    played: int
    won: int
    best_time_ms: int | None
    best_score: int | None
    best_unpaused_score: int | None


class FinalScore(NamedTuple):
    rules: str
    finished_at: int
    final_score: int


def totals_by_rules(tx: Transaction, player_id: str) -> list[Totals]:
    """The most played first."""
    category = case(((games.c.hints > 0) & (games.c.origin != "offline"), "hinted"), else_=games.c.origin).label(
        "category"
    )
    is_win = games.c.status == "won"
    is_first = (games.c.origin != "race") | ~won_sooner(games.c.contest, games.c.clock_ms)
    query = (
        select(
            games.c.rules,
            category,
            func.count().label("played"),
            func.count().filter(is_win, is_first).label("won"),
            func.min(games.c.clock_ms).filter(is_win, MAY_SET_BEST, ~games.c.was_paused).label("best_time_ms"),
            func.max(games.c.final_score).filter(MAY_SET_BEST).label("best_score"),
            func.max(games.c.final_score).filter(MAY_SET_BEST, ~games.c.was_paused).label("best_unpaused_score"),
        )
        .where(games.c.player_id == player_id, games.c.status != "playing", WAS_PLAYED, IS_ON_RECORD)
        .group_by(games.c.rules, category)
        .order_by(func.count().desc(), games.c.rules, category)
    )
    return tx.all(Totals, query)


def unaided_scores(tx: Transaction, player_id: str) -> list[FinalScore]:
    """Of random deals played without undo or hints, oldest first."""
    unaided = {"player_id": player_id, "origin": "random", "final_undos": 0, "hints": 0}
    query = select(games.c.rules, games.c.finished_at, games.c.final_score).filter_by(**unaided).where(WAS_PLAYED)
    return tx.all(FinalScore, query.order_by(games.c.finished_at, games.c.id))
