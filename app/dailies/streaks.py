"""A player's streak: the longer of two counts, one by the dailies' dates and one by the player's own days."""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from app.clock import date_of, local_date_of, moment_of
from app.contests.rows import Result
from app.dailies.days import DAILY_RULES, Day
from app.dailies.schemas import Streak
from app.dailies.wins import Win, wins_of
from app.db.clock_mark import dates_served
from app.db.transaction import Transaction
from app.games.queries import progress_in
from app.players.queries import Player

_ONE_DAY = timedelta(days=1)

Excuse = Callable[[date, int], bool]
"""Whether so many missed days, from this one on, are forgiven."""


def own_date(result: Result | Win, player: Player) -> date | None:
    """The player's own day of a daily: see `Result.dated_at`. None if they have never set a time zone."""
    if result.local_date is None and player.first_time_zone is not None:
        return local_date_of(result.dated_at, player.first_time_zone)
    return result.local_date


def read_streak(tx: Transaction, player: Player) -> Streak:
    wins = [win for win in wins_of(tx, player.id).values() if win.kind != "archive"]
    if not wins:
        return Streak(current=0, longest=0)
    won_on = {win.board_date for win in wins}
    was_down = _outages(tx, since=min(won_on) - _ONE_DAY)
    counts = [count_streak(won_on, _earliest_open(tx, player.id), was_down)]
    if player.time_zone is not None:
        # A player's day overlaps two dates, and either may be the one on which they would have played.
        offset = moment_of(tx.now).astimezone(ZoneInfo(player.time_zone)).utcoffset() or timedelta()
        shift = _ONE_DAY * ((offset < timedelta()) - (offset > timedelta()))
        counts.append(
            count_streak(
                {day for win in wins if (day := own_date(win, player))},
                local_date_of(tx.now, player.time_zone),
                lambda first, days: was_down(first, days) or was_down(first + shift, days),
            )
        )
    return Streak(current=max(each.current for each in counts), longest=max(each.longest for each in counts))


def _earliest_open(tx: Transaction, player_id: str) -> date:
    """Yesterday's daily can still be won, for an hour, by someone who began it in time."""
    today = date_of(tx.now)
    closing = [day.contest_id for rules in DAILY_RULES if tx.now < (day := Day(today - _ONE_DAY, rules)).closes_at]
    return today - _ONE_DAY if progress_in(tx, closing, player_id) else today


def count_streak(won_on: set[date], still_open: date, is_excused: Excuse) -> Streak:
    """`still_open` is the earliest day that can yet be won: a run is current if it reaches the day before."""

    def follows(earlier: date, later: date) -> bool:
        missed = (later - earlier).days - 1
        return missed <= 0 or is_excused(earlier + _ONE_DAY, missed)

    longest = run = min(len(won_on), 1)
    for earlier, later in pairwise(sorted(won_on)):
        run = run + 1 if follows(earlier, later) else 1
        longest = max(longest, run)
    return Streak(current=run if won_on and follows(max(won_on), still_open) else 0, longest=longest)


def _outages(tx: Transaction, since: date) -> Excuse:
    """Excuses the past dates on which no server ran."""
    today, served = date_of(tx.now), dates_served(tx, since)
    return lambda first, days: all((day := first + _ONE_DAY * n) < today and day not in served for n in range(days))
