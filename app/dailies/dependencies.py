"""The parameters that name a daily, a board or a season, and the downloads of the last two."""

from typing import Annotated

from fastapi import Depends, Path, Query, Response

from app.boards.queries import read_standings
from app.boards.schemas import League
from app.boards.spreadsheets import LEADERBOARD_COLUMNS, STANDINGS_COLUMNS, spreadsheet
from app.boards.standings import Season, parse_period
from app.clock import date_of
from app.contests.embargo import refuse_before
from app.contests.queries import read_leaderboard
from app.contests.rows import BoardKey, Order
from app.dailies.days import DAILY_RULES, Day, parse_daily_rules, parse_date
from app.dailies.deals import DailyDeals
from app.dailies.queries import Daily
from app.db.database import Database
from app.games.dependencies import ExpiryDep
from app.games.expiry import Expiry
from app.web.dependencies import DatabaseDep, Undos, provided
from app.web.downloads import csv_file

_BOARD_PATIENCE_SECONDS = 2

_Date = Annotated[str, Path(description="An ISO date in UTC, or `today`.", examples=["today"])]
_Rules = Annotated[str, Path(json_schema_extra={"enum": list(DAILY_RULES)})]
_Period = Annotated[str, Path(description="`week`, `month`, `all`, or one such as `2027-W01`.", examples=["week"])]
_League = Annotated[League, Query(description="Bots rank on boards of their own.")]


async def _day(database: DatabaseDep, date: _Date, rules: _Rules) -> Day:
    return Day(parse_date(date, database.clock()), parse_daily_rules(rules))


DayDep = Annotated[Day, Depends(_day)]
DealsDep = Annotated[DailyDeals, provided(DailyDeals)]


async def _daily(deals: DealsDep, day: DayDep) -> Daily:
    return await deals.get(day)


DailyDep = Annotated[Daily, Depends(_daily)]


async def _closed_daily(database: DatabaseDep, daily: DailyDep) -> Daily:
    refuse_before(daily.contest.closes_at, database.clock())
    return daily


async def _counted_daily(expiry: ExpiryDep, daily: Annotated[Daily, Depends(_closed_daily)]) -> Daily:
    await expiry.of_contests([daily.contest.id])
    return daily


async def _board(
    expiry: ExpiryDep, daily: DailyDep, by: Order = "score", league: _League = "people", undos: Undos = "any"
) -> BoardKey:
    await expiry.of_contests([daily.contest.id], _BOARD_PATIENCE_SECONDS)
    return BoardKey(daily.contest.id, league, by, without_undo=undos == "none")


async def _season(database: DatabaseDep, rules: _Rules, period: _Period, league: _League = "people") -> Season:
    return Season(parse_period(period, date_of(database.clock())), parse_daily_rules(rules), league)


ClosedDaily = Annotated[Daily, Depends(_closed_daily)]
CountedDaily = Annotated[Daily, Depends(_counted_daily)]
"""A closed daily, once every game of it has ended."""
BoardDep = Annotated[BoardKey, Depends(_board)]
SeasonDep = Annotated[Season, Depends(_season)]


async def leaderboard_csv(
    database: Database, expiry: Expiry, board: BoardKey, separator: str, members: tuple[str, ...] | None = None
) -> Response:
    await expiry.of_contests([board.contest_id])  # a file cannot say that it is still counting
    rows = spreadsheet(database, lambda tx, reader: read_leaderboard(tx, board, reader), LEADERBOARD_COLUMNS, members)
    name = f"klondike-{board.contest_id.replace('/', '-')}-{board.by}{'-no-undo' if board.without_undo else ''}.csv"
    return csv_file(name, rows, separator)


def standings_csv(
    database: Database, season: Season, separator: str, members: tuple[str, ...] | None = None
) -> Response:
    rows = spreadsheet(database, lambda tx, reader: read_standings(tx, season, reader), STANDINGS_COLUMNS, members)
    return csv_file(f"klondike-standings-{season.period}-{season.preset}.csv", rows, separator)
