"""What setting the clock back does to matches."""

from sqlalchemy import case, func, select, update

from app.contests.rewind import opening_of
from app.db.transaction import Transaction
from app.matches.tables import deals, house_games, matches


def dealt_ahead(tx: Transaction) -> list[str]:
    """The contests that were scheduled by the wrong clock: a live round at its start, any other with its match."""
    scheduled_at = case((matches.c.pace == "live", opening_of(deals.c.contest_id)), else_=matches.c.created_at)
    dealt = select(deals.c.contest_id).join(matches).where(deals.c.contest_id.is_not(None))
    return list(tx.scalars(dealt.where(scheduled_at > tx.now)))


def pull_back_arenas(tx: Transaction) -> None:
    """Those that have begun. The others keep their times."""
    begun = matches.c.id.in_(select(deals.c.match_id).where(deals.c.contest_id.is_not(None)))
    tx.execute(update(matches).where(matches.c.starts_at > tx.now, begun).values(starts_at=tx.now))


def pull_back_house_games(tx: Transaction) -> None:
    """Each is looked at once its deal is open, and is then given its next time."""
    tx.execute(update(house_games).values(due_at=func.coalesce(opening_of(house_games.c.contest_id), tx.now)))
