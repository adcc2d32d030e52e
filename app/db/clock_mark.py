"""What the servers' clocks have shown: the latest time, the last long gap, and every date."""

from datetime import date

from sqlalchemy import BigInteger, Column, Date, Integer, Table, case, delete, select, update

from app.clock import DAY, SECOND, date_of
from app.db.dialects import insert_new, upsert
from app.db.schema import key, metadata, required
from app.db.transaction import Transaction

MARK_EVERY = 5 * SECOND
LONG_GAP = 7 * DAY
_SCHEDULED = ("opens_at", "closes_at", "check_at", "scout_check_at", "due_at", "expires_at", "starts_at")

clock_mark = Table(
    "clock_mark", metadata, key("id", Integer), required("at", BigInteger), Column("leapt_at", BigInteger)
)
served_dates = Table("served_dates", metadata, key("date", Date))


def read_mark(tx: Transaction, *, lock: bool = False) -> int:
    """0 in a new database."""
    mark = select(clock_mark.c.at)
    return tx.scalar(mark.with_for_update() if lock else mark) or 0


def advance_mark(tx: Transaction) -> int:
    """Note that a server is running now. Returns the mark as it was."""
    before = read_mark(tx)
    later = {
        "at": case((clock_mark.c.at > tx.now, clock_mark.c.at), else_=tx.now),
        "leapt_at": case((clock_mark.c.at < tx.now - LONG_GAP, tx.now), else_=clock_mark.c.leapt_at),
    }
    mark = upsert(tx.dialect.name, clock_mark).values(id=1, at=tx.now)
    tx.execute(mark.on_conflict_do_update(index_elements=clock_mark.primary_key, set_=later))
    tx.execute(insert_new(tx, served_dates), {"date": date_of(tx.now)})
    return before


def set_mark_back(tx: Transaction) -> None:
    tx.execute(update(clock_mark).values(at=tx.now))


def is_clock_in_doubt(tx: Transaction) -> bool:
    """For a day after a long gap, which gives the operator time to notice a wrong clock."""
    mark = tx.execute(select(clock_mark)).first()
    return mark is not None and (tx.now - mark.at > LONG_GAP or tx.now < (mark.leapt_at or 0) + DAY)


def dates_served(tx: Transaction, since: date) -> set[date]:
    return set(tx.scalars(select(served_dates.c.date).where(served_dates.c.date >= since)))


def pull_back(tx: Transaction) -> None:
    """Once the clock has been set back, whatever has happened has happened by now, and limits and claims have lapsed.

    That is every column of any table that is named for an instant, but for those that say when something is to happen.
    """
    for table in metadata.sorted_tables:
        for column in table.c:
            if f"_{column.name}".endswith(("_at", "_until")) and column.name not in _SCHEDULED:
                tx.execute(update(table).where(column > tx.now).values({column: tx.now}))
    tx.execute(delete(served_dates).where(served_dates.c.date > date_of(tx.now)))
