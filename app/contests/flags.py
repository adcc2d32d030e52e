"""Results as moderators see them, and the queue of those that are still to be checked for scouting."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import ColumnElement, func, select, update

from app.clock import midnight
from app.contests.rows import FlagState, Result
from app.contests.tables import contests, results
from app.db.transaction import Transaction
from app.paging import newest

_HAS_GAME = results.c.game_id.is_not(None)
# A result that is hidden, or whose player is banned or a bot, needs no more attention.
_AWAITS_MODERATOR = (results.c.flag_state == "open") & (results.c.league == "people") & _HAS_GAME


def _newest(tx: Transaction, which: ColumnElement[bool], before: tuple[int, str] | None, limit: int) -> list[Result]:
    return tx.all(
        Result, newest(select(results).where(which), (results.c.finished_at, results.c.game_id), limit, before)
    )


def open_flags(tx: Transaction, before: tuple[int, str] | None, limit: int) -> list[Result]:
    return _newest(tx, _AWAITS_MODERATOR, before, limit)


def newest_results(tx: Transaction, player_id: str, before: tuple[int, str] | None, limit: int) -> list[Result]:
    return _newest(tx, (results.c.player_id == player_id) & _HAS_GAME, before, limit)


def flagged_results(tx: Transaction, since: date = date.min, player_id: str | None = None) -> list[Result]:
    """Open or closed, newest first."""
    is_recent = func.coalesce(contests.c.board_date >= since, results.c.finished_at >= midnight(since))
    query = select(results).join(contests).where(results.c.flag_state.is_not(None), _HAS_GAME, is_recent)
    if player_id is not None:
        query = query.where(results.c.player_id == player_id)
    return tx.all(Result, query.order_by(results.c.finished_at.desc()))


def has_result(tx: Transaction, player_id: str, game_id: str) -> bool:
    return tx.execute(select(results.c.won).filter_by(player_id=player_id, game_id=game_id)).first() is not None


def count_open_flags(tx: Transaction) -> int:
    return tx.execute(select(func.count()).where(_AWAITS_MODERATOR)).scalar_one()


def count_unchecked(tx: Transaction) -> int:
    return tx.execute(select(func.count()).where(results.c.check_at.is_not(None))).scalar_one()


def _row_of(result: Result) -> ColumnElement[bool]:
    return (results.c.contest_id == result.contest_id) & (results.c.player_id == result.player_id)


def set_flag_state(tx: Transaction, result: Result, state: FlagState) -> None:
    tx.execute(update(results).where(_row_of(result)).values(flag_state=state))


def next_to_check(tx: Transaction) -> Result | None:
    return tx.first(Result, select(results).where(results.c.check_at <= tx.now).order_by(results.c.check_at).limit(1))


def move_check(tx: Transaction, result: Result, to: int | None) -> bool:
    """False if the check's time has been changed since `result` was read."""
    unchanged = update(results).where(_row_of(result), results.c.check_at == result.check_at)
    return tx.execute(unchanged.values(check_at=to)).rowcount == 1


def store_finding(tx: Transaction, result: Result, finding: str) -> None:
    first = update(results).where(_row_of(result), results.c.finding.is_(None))
    tx.execute(first.values(finding=finding, flag_state="open"))


def check_again(tx: Transaction, contest_id: str, game_ids: Collection[str]) -> None:
    unflagged = update(results).filter_by(contest_id=contest_id, finding=None).where(results.c.game_id.in_(game_ids))
    tx.execute(unflagged.values(check_at=tx.now))
