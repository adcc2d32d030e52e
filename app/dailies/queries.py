"""Reading dailies, and the games played on them."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Select, select

from app.boards.schemas import Leaderboard
from app.boards.window import Reader
from app.clock import date_of, rfc3339
from app.contests.queries import find_contests, read_leaderboard
from app.contests.rows import BoardKey, Contest
from app.dailies.days import DAILY_RULES, DailyRules, Day
from app.dailies.schemas import DailyPar, DailyView, GradeView, HouseResult, Streak, Today, TodaysDaily, WinKind
from app.dailies.streaks import read_streak
from app.dailies.tables import dailies
from app.dailies.targets import Targets
from app.dailies.wins import wins_of
from app.db.transaction import Transaction
from app.games.queries import Progress, contests_with_overdue_games, progress_in
from app.paging import cut_page, decode_cursor
from app.players.queries import get_player
from app.schemas import Page


class Daily(NamedTuple):
    day: Day
    contest: Contest
    grade: GradeView | None = None
    targets: Targets | None = None


def _dailies(tx: Transaction, query: Select[*tuple[object, ...]]) -> list[Daily]:
    rows = {Day(row.date, row.rules): row for row in tx.execute(query)}
    contests = find_contests(tx, [day.contest_id for day in rows])
    return [
        Daily(
            day,
            contests[day.contest_id],
            GradeView(label=row.grade, win_rate=row.win_rate) if row.grade else None,
            None if row.house_line is None else Targets(**{name: getattr(row, name) for name in Targets._fields}),
        )
        for day, row in rows.items()
    ]


def find_daily(tx: Transaction, day: Day) -> Daily | None:
    return next(iter(_dailies(tx, select(dailies).filter_by(**day._asdict()))), None)


def latest_without_targets(tx: Transaction) -> Daily | None:
    unmeasured = select(dailies).filter_by(house_line=None).where(dailies.c.grading_until <= tx.now)
    return next(iter(_dailies(tx, unmeasured.order_by(dailies.c.date.desc()).limit(1))), None)


def dates_with_a_daily(tx: Transaction, since: date) -> set[date]:
    """Up to today, which has one even if nobody has asked for it yet."""
    today = date_of(tx.now)
    return {today, *tx.scalars(select(dailies.c.date).where(dailies.c.date.between(since, today)))}


class Measures(NamedTuple):
    grade: str | None
    par: int | None


def measures_of_dailies(tx: Transaction) -> dict[str, Measures]:
    """By contest."""
    return {
        Day(day, rules).contest_id: Measures(grade, line and line.count(" ") + 1)
        for day, rules, grade, line in tx.execute(select(*dailies.c["date", "rules", "grade", "par_line"]))
    }


def _attempts(tx: Transaction, days: list[Day], player_id: str | None) -> dict[str, Progress]:
    begun = progress_in(tx, [day.contest_id for day in days], player_id) if player_id else []
    return {attempt.contest: attempt for attempt in begun}


def _wins(tx: Transaction, days: list[Day], player_id: str | None) -> dict[str, WinKind]:
    wins = wins_of(tx, player_id, [day.contest_id for day in days]) if player_id else {}
    return {contest: win.kind for contest, win in wins.items()}


def daily_views(tx: Transaction, found: list[Daily], player_id: str | None) -> list[DailyView]:
    days = [daily.day for daily in found]
    attempts, wins = _attempts(tx, days, player_id), _wins(tx, days, player_id)
    return [_view(daily, attempts.get(daily.contest.id), wins.get(daily.contest.id), tx.now) for daily in found]


def _view(daily: Daily, attempt: Progress | None, win: WinKind | None, now: int) -> DailyView:
    day, contest, grade, targets = daily
    is_closed = now >= contest.closes_at
    par = house = None
    if targets and (is_closed or (attempt and attempt.status != "playing")):
        if targets.par_line:
            line = targets.par_line.split()
            par = DailyPar(moves=len(line), proven=targets.par_proven, line=line if is_closed else None)
        line = targets.house_line.split()
        house = HouseResult(
            won=targets.house_cards == len(contest.deck.split()),
            cards=targets.house_cards,
            score=targets.house_score,
            moves=len(line),
            line=line if is_closed else None,
        )
    return DailyView(
        date=day.date,
        rules=day.rules,
        commitment=day.commitment(contest.seed or ""),
        opens_at=rfc3339(contest.opens_at),
        closes_at=rfc3339(contest.closes_at),
        seed=contest.seed if is_closed else None,
        grade=grade if now >= contest.opens_at else None,
        game_id=attempt.id if attempt else None,
        win=win,
        par=par,
        house=house,
    )


def read_today(tx: Transaction, player_id: str | None) -> Today:
    days = [Day(date_of(tx.now), rules) for rules in DAILY_RULES]
    attempts, wins = _attempts(tx, days, player_id), _wins(tx, days, player_id)

    def summary(day: Day) -> TodaysDaily:
        daily, attempt = find_daily(tx, day), attempts.get(day.contest_id)
        return TodaysDaily(
            rules=day.rules,
            grade=daily.grade if daily else None,
            game_id=attempt.id if attempt else None,
            status=attempt.status if attempt else None,
            win=wins.get(day.contest_id),
        )

    streak = read_streak(tx, get_player(tx, player_id)) if player_id else Streak(current=0, longest=0)
    return Today(date=date_of(tx.now), dailies=[summary(day) for day in days], streak=streak)


def read_daily_board(tx: Transaction, board: BoardKey, reader: Reader) -> Leaderboard:
    found = read_leaderboard(tx, board, reader)
    found.counting = bool(contests_with_overdue_games(tx, [board.contest_id]))
    return found


def read_archive(tx: Transaction, rules: DailyRules, reader: Reader) -> Page[DailyView]:
    query = select(dailies).where(dailies.c.rules == rules, dailies.c.date <= date_of(tx.now))
    if reader.cursor:
        query = query.where(dailies.c.date < date.fromordinal(int(decode_cursor(reader.cursor, rb"[1-9]\d{5}")[0])))
    fetched = _dailies(tx, query.order_by(dailies.c.date.desc()).limit(reader.limit + 1))
    page, next_cursor = cut_page(fetched, reader.limit, lambda daily: b"%d" % daily.day.date.toordinal())
    return Page(items=daily_views(tx, page, reader.player_id), next_cursor=next_cursor)
