import asyncio

from sqlalchemy import select

from app.clock import DAY, HOUR, MINUTE
from app.games.tables import games
from app.server.jobs import clean_up
from app.web.tables import rate_counters
from tests.callers import Guest, ok, peek, refused
from tests.servers import wait_for


def test_only_guests_who_never_played_are_cleaned_up(server):
    looked, played, account, returned = Guest(server), Guest(server), Guest(server).register(), Guest(server)
    member, entrant = Guest(server), Guest(server)
    looked.deal()
    played.play(played.deal(), "draw")
    ok(member.post("/groups", json={"name": "Lurkers"}), 201)
    entrant.begin_daily()
    server.run_for(31 * DAY)
    returned.deal()
    kept = [played, account, member, entrant, Guest(server)]
    asyncio.run(clean_up(server.database))
    assert [one.get("/players/me").status_code for one in (looked, returned, *kept)] == [401] + [200] * 6
    server.run_for(31 * DAY)
    asyncio.run(clean_up(server.database))
    refused(returned.get("/players/me"), 401, "unauthenticated")


def test_a_lobby_goes_a_day_after_its_host_was_last_seen(server):
    host = Guest(server)
    abandoned, watched = (f"/races/{ok(host.post('/races'), 201)['id']}" for _ in range(2))
    server.advance(DAY - HOUR)
    ok(host.get(watched))
    server.advance(2 * HOUR)
    asyncio.run(clean_up(server.database))
    assert [host.get(path).status_code for path in (abandoned, watched)] == [404, 200]


def test_only_lapsed_rate_counters_are_dropped(start_app):
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    Guest(server).deal()
    assert len(peek(server, select(rate_counters))) == 3
    server.advance(2 * MINUTE)
    asyncio.run(clean_up(server.database))
    assert len(peek(server, select(rate_counters))) == 1  # sign-ups are counted by the hour


def test_a_game_expires_though_nobody_asks_for_it(server):
    game = Guest(server).begin_daily()
    server.advance(2 * DAY)
    wait_for(lambda: peek(server, select(games.c.status).filter_by(id=game["id"])) == [("expired",)])
