"""Posting each day's results, once. A server claims a date before it sends, so no chat ever hears one twice."""

import logging
from datetime import date, timedelta
from threading import Thread

from sqlalchemy import select

from app.boards.schemas import BoardRow
from app.boards.window import Reader
from app.chat.tables import posted_dates
from app.chat.wording import MEDALS, results_text
from app.chat_addresses import Address, read_addresses
from app.clock import date_of
from app.contests.listing import finish_relisting
from app.contests.queries import read_leaderboard
from app.contests.rows import BoardKey
from app.dailies.days import DAILY_RULES, DailyRules, Day, last_closed
from app.dailies.queries import find_daily
from app.db.database import Database
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.expiry import Expiry
from app.languages import LANGUAGES
from app.settings import Settings

log = logging.getLogger(__name__)

_MOST_DATES_CAUGHT_UP = 3

_Podiums = dict[DailyRules, list[BoardRow]]


class Chat:
    def __init__(self, database: Database, expiry: Expiry, settings: Settings) -> None:
        self._database, self._expiry, self._settings = database, expiry, settings
        self._addresses = read_addresses(settings.notify.get_secret_value()) if settings.notify else []
        self._posted: date | None = None

    async def post_results(self) -> None:
        database = self._database
        if (latest := last_closed(database.clock())) == self._posted:
            return
        for day in await database.read(_due, latest):
            # The podium is final only once overdue games have ended, and the banned have left the boards.
            await self._expiry.of_contests([Day(day, rules).contest_id for rules in DAILY_RULES])
            await finish_relisting(database)
            podiums = await database.write(_claim, day)
            if any(podiums.values()) or (podiums and day == latest):
                self._send(day, podiums)
        self._posted = latest

    def _send(self, day: date, podiums: _Podiums) -> None:
        language, today = LANGUAGES[self._settings.notify_language], date_of(self._database.clock())
        text = results_text(self._settings, language, day, podiums, today)
        # A thread each, so that a dead address holds up neither the others nor the server's exit.
        for address in self._addresses:
            Thread(target=_deliver, args=(address, day, text), daemon=True).start()


def _deliver(address: Address, day: date, text: str) -> None:
    if not address.send(text):
        log.warning("The results of %s may not have reached address %s of KLONDIKE_NOTIFY.", day, address.label)


def _due(tx: Transaction, latest: date) -> list[date]:
    """Those that closed while no server ran are caught up, but not those from before the first post."""
    first = tx.scalar(select(posted_dates.c.date).order_by(posted_dates.c.date).limit(1)) or latest
    recent = (latest - timedelta(days) for days in reversed(range(_MOST_DATES_CAUGHT_UP)))
    return [day for day in recent if day >= min(first, latest)]


def _claim(tx: Transaction, day: date) -> _Podiums:
    """Empty if the date was claimed before, or had no daily."""
    if tx.scalar(insert_new(tx, posted_dates).values(date=day).returning(posted_dates.c.date)) is None:
        return {}
    dailies = filter(None, (find_daily(tx, Day(day, rules)) for rules in DAILY_RULES))
    return {
        daily.day.rules: read_leaderboard(tx, BoardKey(daily.contest.id, "people", "score"), Reader(len(MEDALS))).items
        for daily in dailies
    }
