"""What a month of dailies earns."""

from calendar import monthrange
from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from app.clock import date_of, midnight
from app.dailies.queries import dates_with_a_daily
from app.dailies.wins import wins_of
from app.db.transaction import Transaction
from app.trophies.schemas import Level, MonthView

_BRONZE, _SILVER = 10, 20


class Month(NamedTuple):
    first: date
    dates: list[date]
    """Those that have had a daily."""
    wins: list[int]
    """When each date with a win was first won, in order."""

    @property
    def period(self) -> str:
        return self.first.isoformat()[:7]

    @property
    def last(self) -> date:
        return self.first.replace(day=monthrange(self.first.year, self.first.month)[1])

    def needs(self, today: date) -> dict[Level, int]:
        """Gold counts the days to come, so that it cannot be earned early and lost again."""
        in_all = len(self.dates) + max(0, min((self.last - today).days, self.last.day))
        needs: dict[Level, int] = {"bronze": _BRONZE, "silver": _SILVER, "gold": max(in_all, _SILVER)}
        return {level: count for level, count in needs.items() if count <= in_all}

    def earned(self, today: date) -> tuple[Level, int] | None:
        """The highest level, and when."""
        for level, count in reversed(self.needs(today).items()):
            if count <= len(self.wins):
                # If the month's last day had no daily, only its end showed that there were no more to win.
                had_to_wait = level == "gold" and self.dates[-1] != self.last
                return level, max(self.wins[count - 1], midnight(self.last + timedelta(days=1)) if had_to_wait else 0)
        return None


def months_of(tx: Transaction, player_id: str, only: date | None = None) -> list[Month]:
    """Those in which the player has won a daily, or the one that begins on a date."""
    won_at: dict[date, dict[date, int]] = defaultdict(dict)
    for win in sorted(wins_of(tx, player_id).values(), key=lambda win: win.dated_at):
        won_at[win.board_date.replace(day=1)].setdefault(win.board_date, win.dated_at)
    firsts, dates = [only] if only else list(won_at), defaultdict(list)
    for day in sorted(dates_with_a_daily(tx, since=min(firsts, default=date.max))):
        dates[day.replace(day=1)].append(day)
    return [Month(first, dates[first], list(won_at[first].values())) for first in firsts]


def read_month(tx: Transaction, player_id: str, first: date) -> MonthView:
    [month], today = months_of(tx, player_id, first), date_of(tx.now)
    level, _ = month.earned(today) or (None, None)
    return MonthView(period=month.period, dates=month.dates, won=len(month.wins), level=level, needs=month.needs(today))
