"""What setting the clock back does to games. None gets shorter."""

from sqlalchemy import case, update

from app.db.dialects import at_most
from app.db.transaction import Transaction
from app.games.tables import games

_SCHEDULE = (games.c.opens_at, games.c.deadline, games.c.check_at)


def shift(tx: Transaction, contest_id: str, by: int) -> None:
    instants = (*_SCHEDULE, games.c.created_at, games.c.clock_since, games.c.active_at, games.c.finished_at)
    tx.execute(update(games).filter_by(contest=contest_id).values({column: column + by for column in instants}))


def close(tx: Transaction, contest_id: str) -> None:
    """Those that are still open are then overdue."""
    tx.execute(update(games).filter_by(contest=contest_id).values({each: at_most(each, tx.now) for each in _SCHEDULE}))


def make_casual(tx: Transaction, contest_id: str) -> None:
    check_at = case((games.c.status == "playing", tx.now))
    casual = {"contest": None, "origin": "winnable", "deadline": None, "check_at": check_at}
    tx.execute(update(games).filter_by(contest=contest_id).values(casual))
    tx.execute(update(games).filter_by(daily=contest_id).values(daily=None, scout_check_at=None))


def pull_back_clocks(tx: Transaction) -> None:
    """A running clock keeps the time up to its last move, and goes on from now."""
    ahead = update(games).where(games.c.status == "playing", games.c.active_at > tx.now)
    played = games.c.clock_ms + games.c.active_at - games.c.clock_since
    tx.execute(ahead.where(games.c.clock_since.is_not(None)).values(clock_ms=played, clock_since=tx.now))
    tx.execute(ahead.values(check_at=tx.now))
