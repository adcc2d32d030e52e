"""What setting the clock back does to contests."""

from sqlalchemy import ColumnElement, ScalarSelect, delete, select, update

from app.boards.service import BoardChanges, lock_boards
from app.contests.listing import count_result
from app.contests.queries import results_in
from app.contests.rows import Contest
from app.contests.tables import contests, results
from app.db.dialects import at_most
from app.db.transaction import Transaction


def closing_by(tx: Transaction, instant: int) -> list[str]:
    """Those that would close between now and then."""
    return list(tx.scalars(select(contests.c.id).where(contests.c.closes_at > tx.now, contests.c.closes_at <= instant)))


def opening_of(contest_id: ColumnElement[str]) -> ScalarSelect[int]:
    return select(contests.c.opens_at).where(contests.c.id == contest_id).scalar_subquery()


def shift(tx: Transaction, contest_id: str, by: int) -> None:
    window = {column: column + by for column in (contests.c.opens_at, contests.c.closes_at)}
    tx.execute(update(contests).filter_by(id=contest_id).values(window))


def close(tx: Transaction, contest_id: str) -> None:
    """Even one that has not opened."""
    window = {column: at_most(column, tx.now) for column in (contests.c.opens_at, contests.c.closes_at)}
    tx.execute(update(contests).filter_by(id=contest_id).values(window))


def withdraw(tx: Transaction, contest: Contest) -> None:
    """Delete one that has no games any more, and take its results off the boards."""
    lock_boards(tx)
    changes = BoardChanges()
    for result in results_in(tx, [contest.id]):
        count_result(changes, contest, result, -1)
    changes.apply(tx)
    tx.execute(delete(contests).filter_by(id=contest.id))


def pull_back_checks(tx: Transaction) -> None:
    tx.execute(update(results).where(results.c.check_at > tx.now).values(check_at=tx.now))
