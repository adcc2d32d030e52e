"""A machine's clock is a year ahead, and its operator then sets it right."""

import asyncio
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from sqlalchemy import BigInteger, func, select

from app.clock import DAY, HOUR, MINUTE, SteadyClock, date_of, instant_of, rfc3339
from app.db.clock_mark import advance_mark, served_dates
from app.db.database import Database
from app.db.engines import DatabaseSetupError, parse_url
from app.db.migrate import migrate
from app.db.schema import metadata
from app.server.jobs import clean_up
from app.server.rewind import rewind
from app.server.timekeeping import Timekeeper
from app.web import limits
from tests.callers import Guest, Visitor, ok, peek, refused, secret_deal
from tests.matches.racing import begin, hosted, next_round
from tests.servers import wait_for

YEAR = 365 * DAY
STEADY = {"KLONDIKE_STEADY_CLOCK": "on"}


def cure(start_app, server, players, **settings):
    """As docs/operating.md says. The players follow to the new server."""
    server.stop()
    server.advance(-YEAR)
    cured = start_app(server.database_url, KLONDIKE_STEADY_CLOCK="off", **settings)
    for player in players:
        player.base_url, player.server = f"{cured.url}/api/v1", cured
    return cured


def instant(text):
    return instant_of(datetime.fromisoformat(text))


def test_a_long_gap_is_logged_and_nothing_is_deleted_for_a_day(start_app, caplog):
    server = start_app(**STEADY)
    idler, (path, _) = Guest(server), hosted(server, 1, pace="live")
    server.stop()
    server.advance(YEAR)
    server = start_app(server.database_url, **STEADY)
    assert "365 days after a server last ran" in caplog.text

    def after_cleaning():
        asyncio.run(clean_up(server.database))
        return Visitor(server, idler.token).get("/players/me").status_code, Visitor(server).get(path).status_code

    assert after_cleaning() == (200, 200)
    server.advance(DAY - HOUR)
    assert after_cleaning() == (200, 200)
    server.advance(2 * HOUR)
    assert after_cleaning() == (401, 404)


def test_no_deal_whose_seed_was_public_is_ranked_again(start_app, database_url):
    server = start_app(database_url, **STEADY)
    today = server.fresh_day(1)
    deals = [{"closes_at": f"{today + timedelta(days=days)}T12:00:00Z"} for days in (1, 2)]
    deals[1]["opens_at"] = deals[0]["closes_at"]
    league, (early, late) = hosted(server, pace="own_time", deals=deals)
    early.begin_daily("draw3")
    tomorrow = today + timedelta(days=1)
    unplayed = [f"/dailies/{today}/draw1", f"/dailies/{tomorrow}/draw3"]
    for daily in unplayed:
        ok(late.get(daily))
    server.advance(YEAR)
    seeds = {ok(late.get(daily))["seed"] for daily in (*unplayed, f"/dailies/{today}/draw3")}
    assert all(seeds) and all(deal["seed"] for deal in ok(late.get(league))["deals"])

    server = cure(start_app, server, (early, late))
    refused(late.post("/dailies/today/draw3/games"), 409, "daily_closed")
    refused(late.post(f"{league}/deals/1/games"), 409, "deal_not_open")
    assert ok(late.get("/dailies/today/draw3/leaderboard"))["total"] == 1
    fresh = [late.begin_daily("draw1")]
    server.advance(DAY + HOUR)
    refused(late.post(f"{league}/deals/2/games"), 409, "deal_not_open")
    fresh.append(late.begin_daily("draw3"))
    assert not seeds & {secret_deal(server, game)[1] for game in fresh}


def test_nothing_is_left_in_the_future(start_app, database_url, monkeypatch):
    monkeypatch.setattr(limits, "NEW_MATCHES", limits.NEW_MATCHES._replace(uses=1))
    limited = {"KLONDIKE_RATE_LIMITS": "on"}
    server = start_app(database_url, **STEADY, **limited)
    server.fresh_day(1)
    old_match, (teacher, pupil) = hosted(server, pace="live", deals=2)
    ok(teacher.post(f"{old_match}/house-players", json={"level": 1}))
    server.advance(YEAR)
    daily = pupil.resign(pupil.play(pupil.begin_daily(), "draw"))
    casual = pupil.deal()
    server.advance(2 * MINUTE)
    pupil.play(casual, "draw")
    next_round(server, teacher, old_match)
    new_match, (host,) = hosted(server, 1, pace="own_time", deals=2)
    refused(host.post("/matches", json={"pace": "live"}), 429, "rate_limited")

    server = cure(start_app, server, (teacher, pupil, host), **limited)
    for table in metadata.sorted_tables:
        for column in (column for column in table.c if isinstance(column.type, BigInteger)):
            [(latest,)] = peek(server, select(func.max(column)))
            assert (latest or 0) < server.now() + 31 * DAY, column
    assert max(peek(server, select(served_dates))) == (date_of(server.now()),)
    assert ok(pupil.get("/standings/draw3/all"))["total"] == 0
    assert ok(pupil.get("/players/me/calendar"))["items"] == []
    assert pupil.game(daily)["contest"] is None and instant(pupil.game(daily)["finished_at"]) <= server.now()
    assert 2 * MINUTE <= pupil.game(casual)["elapsed_ms"] < 3 * MINUTE
    ok(host.post("/matches", json={"pace": "live"}), 201)
    assert begin(host, new_match)["status"] == "playing"

    server.advance(MINUTE)
    assert MINUTE <= pupil.play(begin(pupil, old_match), "draw")["elapsed_ms"] < 2 * MINUTE
    wait_for(
        lambda: any(each["player"]["house_level"] and each["moves"] for each in ok(pupil.get(old_match))["players"])
    )
    ok(teacher.post(f"{old_match}/deals/1/end"))
    next_round(server, teacher, old_match)
    assert begin(pupil, old_match, 2)["status"] == "playing"


@pytest.fixture
def url(database_url):
    migrate(url := parse_url(database_url))
    return url


def test_a_clock_that_is_wrongly_far_behind_takes_no_history_away(url):
    now = YEAR
    with closing(Database(url, lambda: now)) as database:
        for _ in range(32):
            now += DAY
            asyncio.run(database.write(advance_mark))
        now = 0
        with pytest.raises(DatabaseSetupError, match="32 later dates"):
            asyncio.run(database.write(rewind))


def test_a_server_that_is_behind_takes_the_time_of_the_one_ahead(url):
    with (
        closing(Database(url, lambda: YEAR + HOUR)) as ahead,
        closing(Database(url, SteadyClock(lambda: YEAR))) as behind,
    ):
        asyncio.run(ahead.write(advance_mark))
        asyncio.run(Timekeeper(behind).keep_mark())
        assert behind.clock() >= YEAR + HOUR


def test_a_running_server_that_follows_its_machine_back_a_little_reopens_nothing(start_app):
    server = start_app()
    path, (player,) = hosted(server, 1, pace="own_time", deals=[{"closes_at": rfc3339(server.now() + 10 * MINUTE)}])
    server.advance(12 * MINUTE)
    assert ok(player.get(path))["deals"][0]["seed"]
    server.advance(-5 * MINUTE)
    refused(player.post(f"{path}/deals/1/games"), 409, "deal_not_open")
