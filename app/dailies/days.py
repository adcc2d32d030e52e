"""When a daily opens and closes, and what commits the server to its deal."""

import re
from datetime import date
from hashlib import sha256
from typing import Literal, NamedTuple, cast, get_args

from app.clock import DAY, HOUR, date_of, midnight, rfc3339
from app.errors import ConflictError, InvalidError, NotFoundError
from klondike_engine.errors import quoted
from klondike_engine.messages import Listed, Message

DailyRules = Literal["draw1", "draw3"]
DAILY_RULES: tuple[DailyRules, ...] = get_args(DailyRules)

_GRACE = HOUR  # for games begun just before midnight
_LAST_YEAR = 9998  # its close can still be written as a date


class Day(NamedTuple):
    """One daily."""

    date: date
    rules: DailyRules

    @property
    def contest_id(self) -> str:
        return f"{self.date}/{self.rules}"

    @staticmethod
    def of_contest(contest: str) -> "Day":
        iso, _, rules = contest.partition("/")
        return Day(date.fromisoformat(iso), cast(DailyRules, rules))

    @property
    def opens_at(self) -> int:
        return midnight(self.date)

    @property
    def closes_at(self) -> int:
        return self.opens_at + DAY + _GRACE

    def commitment(self, seed: str) -> str:
        return sha256(f"{self.date}:{self.rules}:{seed}".encode()).hexdigest()

    def require_today(self, now: int) -> None:
        if self.date > date_of(now):
            raise ConflictError(
                "daily_not_open", Message("This daily has not opened yet."), until=rfc3339(self.opens_at)
            )
        if self.date < date_of(now):
            message = Message("It is too late to begin this daily. Play today's.")
            raise ConflictError("daily_closed", message)


def last_closed(now: int) -> date:
    return date_of(now - DAY - _GRACE)


def parse_date(text: str, now: int) -> date:
    if text == "today":
        return date_of(now)
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text) and (day := date.fromisoformat(text)).year <= _LAST_YEAR:
            return day
    except ValueError:
        pass
    raise InvalidError("invalid_date", Message("{text} is not a date. Use YYYY-MM-DD, or 'today'.", text=quoted(text)))


def parse_daily_rules(text: str) -> DailyRules:
    if text not in DAILY_RULES:
        raise NotFoundError(Message("There are dailies only for {presets}.", presets=Listed(DAILY_RULES)))
    return text
