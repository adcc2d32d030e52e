"""Storing a daily, its grade and its targets."""

from sqlalchemy import delete, select, update

from app.clock import DAY, MINUTE, date_of
from app.contests.queries import find_contests
from app.contests.rewind import withdraw
from app.contests.rows import Contest
from app.contests.service import open_contests
from app.dailies.days import Day
from app.dailies.queries import Daily
from app.dailies.tables import dailies
from app.dailies.targets import Targets
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.queries import count_games
from app.games.rewind import make_casual
from app.rulebook.encoding import encode_rules
from klondike_engine.blind.deals import Grade
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.seeds import shuffled

_GRADING_CLAIM = 5 * MINUTE


def store_daily(tx: Transaction, day: Day, seed: str) -> Daily:
    """Returns the deal that was stored first, by whichever server."""
    rules = PRESETS[day.rules].rules
    deck = " ".join(shuffled(rules.layout.pack.cards, seed))
    contest = Contest(day.contest_id, encode_rules(rules), deck, seed, day.opens_at, day.closes_at, board_date=day.date)
    open_contests(tx, [contest])
    tx.execute(insert_new(tx, dailies), day._asdict() | {"grading_until": 0})
    return Daily(day, find_contests(tx, [contest.id])[contest.id])


def claim_grading(tx: Transaction, day: Day) -> bool:
    unclaimed = update(dailies).filter_by(**day._asdict(), house_line=None).where(dailies.c.grading_until <= tx.now)
    return tx.execute(unclaimed.values(grading_until=tx.now + _GRADING_CLAIM)).rowcount == 1


def store_grade(tx: Transaction, day: Day, grade: Grade) -> None:
    tx.execute(update(dailies).filter_by(**day._asdict()).values(grade=grade.label, win_rate=grade.win_rate))


def store_targets(tx: Transaction, day: Day, targets: Targets) -> None:
    tx.execute(update(dailies).filter_by(**day._asdict()).values(**targets._asdict()))


def withdraw_premature(tx: Transaction, reached: int) -> None:
    """For a clock that has been set back from `reached`: the dailies that are to be dealt afresh.

    Those are the coming ones that had opened, or that lie beyond tomorrow, and today's if it closed unplayed.
    """
    days = tx.all(Day, select(dailies.c.date, dailies.c.rules).where(dailies.c.date >= date_of(tx.now)))
    found = find_contests(tx, [day.contest_id for day in days])
    begun = count_games(tx, found)
    for day in days:
        contest = found[day.contest_id]
        if day.date == date_of(tx.now):
            is_spoilt = contest.closes_at <= reached and not (begun[contest.id] or contest.finishers)
        else:
            is_spoilt = day.opens_at <= reached or day.opens_at > tx.now + DAY
        if is_spoilt:
            make_casual(tx, contest.id)
            withdraw(tx, contest)
            tx.execute(delete(dailies).filter_by(**day._asdict()))
