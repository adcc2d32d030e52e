"""The streak and the calendar, in the player's own day."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from app.dailies.streaks import count_streak
from app.db.clock_mark import served_dates
from tests.callers import Guest, ok, peek
from tests.servers import is_healthy, wait_for

LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"


class Regular(Guest):
    """Someone who lives from a date that nobody has played, day 0."""

    def __init__(self, server, time_zone=None):
        self.first_day = server.fresh_day(4)
        super().__init__(server)
        if time_zone:
            self.move_to(time_zone)

    def move_to(self, time_zone):
        ok(self.patch("/players/me", json={"time_zone": time_zone}))

    def wait_until(self, day, hour, time_zone="UTC"):
        local = datetime.combine(self.first_day + timedelta(days=day), datetime.min.time(), ZoneInfo(time_zone))
        self.server.set_time(local.replace(hour=hour).astimezone(UTC))

    def win_at(self, *when, rules="draw3"):
        self.wait_until(*when)
        self.win(self.begin_daily(rules))

    def let_the_server_run(self, day):
        self.wait_until(day, 12)
        assert is_healthy(self.server.url)

    def streak(self):
        streak = ok(self.get("/players/me/record"))["streak"]
        assert streak == ok(self.get("/dailies/today"))["streak"]
        return streak["current"], streak["longest"]

    def own_days(self):
        entries = ok(self.get("/players/me/calendar"))["items"]
        return [(date.fromisoformat(entry["local_date"]) - self.first_day).days for entry in entries]


def test_with_no_time_zone_the_streak_and_the_calendar_follow_the_dailies(server):
    player = Regular(server)
    player.win_at(1, 12)
    player.win_at(2, 12)
    player.wait_until(3, 12)
    player.begin_daily()
    assert player.streak() == (2, 2)
    calendar = ok(player.get("/players/me/calendar"))["items"]
    days = [str(player.first_day + timedelta(days=day)) for day in (1, 2, 3)]
    assert [(entry["date"], entry["won"]) for entry in calendar] == list(zip(days, [True, True, None], strict=True))
    player.wait_until(4, 12)
    assert player.streak() == (0, 2)
    [lost] = ok(player.get("/players/me/calendar", params={"since": days[2]}))["items"]
    assert (lost["won"], lost["local_date"]) == (False, None)


def test_mornings_and_evenings_in_los_angeles_are_one_streak_once_the_zone_is_set(server):
    player = Regular(server)
    player.win_at(1, 9, LOS_ANGELES)
    player.let_the_server_run(2)
    player.win_at(2, 20, LOS_ANGELES)
    player.win_at(3, 9, LOS_ANGELES, rules="draw1")
    assert player.streak() == (1, 1)
    player.move_to(LOS_ANGELES)
    assert player.streak() == (3, 3)
    player.let_the_server_run(4)
    player.wait_until(4, 23, LOS_ANGELES)
    assert player.streak() == (3, 3)
    player.wait_until(5, 1, LOS_ANGELES)
    assert player.streak() == (0, 3)


def test_a_win_keeps_the_date_of_the_zone_then_set(server):
    player = Regular(server)
    player.win_at(1, 2)
    player.move_to(LOS_ANGELES)
    player.win_at(2, 2)
    player.move_to(TOKYO)
    player.win_at(3, 20)
    player.move_to("UTC")
    assert player.own_days() == [0, 1, 4]
    assert player.streak() == (3, 3)  # by the dailies' dates


def test_only_a_date_on_which_no_server_ran_is_excused_and_it_adds_nothing(start_app):
    player = Regular(server := start_app())
    player.win_at(1, 12)
    server.stop()
    player.wait_until(4, 12)
    server.start()
    assert player.streak() == (1, 1)
    player.win_at(4, 13)
    assert player.streak() == (2, 2)
    player.wait_until(5, 23)  # nobody comes
    wait_for(lambda: (player.first_day + timedelta(days=5),) in peek(server, select(served_dates)))
    player.wait_until(6, 0)
    assert player.streak() == (0, 2)


def test_an_attempt_that_was_not_won_is_on_the_day_that_it_began(server):
    player = Regular(server, TOKYO)
    player.wait_until(1, 23, TOKYO)
    _, given_up = (player.begin_daily(rules) for rules in ("draw1", "draw3"))
    player.wait_until(2, 1, TOKYO)
    player.resign(given_up)
    player.wait_until(3, 12)
    assert player.own_days() == [1, 1]
    assert ok(player.get("/players/me/export"))["dailies"] == ok(player.get("/players/me/calendar"))["items"]


def test_an_outage_in_the_evening_excuses_the_players_own_day(server):
    player = Regular(server, LOS_ANGELES)
    player.win_at(1, 9, LOS_ANGELES)
    player.let_the_server_run(2)  # the server is then down for date 3, which begins in the afternoon of their day 2
    player.win_at(3, 20, LOS_ANGELES)
    assert player.streak() == (2, 2)


@pytest.mark.parametrize(
    ("days_ago", "current", "longest"),
    [([], 0, 0), ([0], 1, 1), ([1, 2], 2, 2), ([2, 3], 0, 2), ([0, 2, 3, 4], 1, 3), ([-1, 0], 2, 2)],
)
def test_a_streak_is_days_in_a_row_across_a_new_year(days_ago, current, longest):
    today = date(2027, 1, 3)
    found = count_streak({today - timedelta(days=ago) for ago in days_ago}, today, lambda *_: False)
    assert (found.current, found.longest) == (current, longest)
