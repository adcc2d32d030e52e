from datetime import timedelta

import pytest
from sqlalchemy import select

from app.cli.verifier import replay
from app.clock import MINUTE, SECOND, SteadyClock, midnight
from app.db.clock_mark import clock_mark
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from tests.callers import Guest, ok, peek, refused
from tests.samples import winnable_deal
from tests.servers import wait_for


def test_a_steady_clock_runs_on_when_its_source_is_set_back_until_that_catches_up():
    source, passed = 10_000_000, 0
    clock = SteadyClock(lambda: source + passed, lambda: passed * 1_000_000)
    source -= MINUTE
    passed += 1001 * SECOND
    assert (clock(), clock.lead) == (11_000_000, MINUTE - SECOND)
    passed += 60 * 1001 * SECOND
    assert clock() == source + passed
    source += MINUTE
    assert clock() == source + passed


def test_a_clock_set_back_shortens_no_game_and_reopens_no_daily_even_after_a_restart(start_app, database_url):
    server = start_app(database_url, KLONDIKE_STEADY_CLOCK="on")
    day, player, latecomer = server.fresh_day(), Guest(server), Guest(server)
    game = player.begin_daily()
    server.advance(5 * MINUTE)
    assert player.game(game)["elapsed_ms"] >= 5 * MINUTE
    server.advance(-10 * MINUTE)
    assert player.win(game)["elapsed_ms"] >= 5 * MINUTE

    later = server.fresh_day()
    assert ok(player.get(f"/dailies/{day}/draw3"))["seed"]
    wait_for(lambda: peek(server, select(clock_mark).where(clock_mark.c.at > midnight(later))))
    server.set_time(midnight(day) + MINUTE)
    refused(latecomer.post(f"/dailies/{day}/draw3/games"), 409, "daily_closed")
    server.stop()
    restarted = start_app(database_url, KLONDIKE_STEADY_CLOCK="on")
    refused(Guest(restarted).post(f"/dailies/{day}/draw3/games"), 409, "daily_closed")

    restarted.stop()
    start_app(database_url, KLONDIKE_STEADY_CLOCK="off").stop()
    trusting = start_app(database_url, KLONDIKE_STEADY_CLOCK="on")
    assert ok(Guest(trusting).get("/dailies/today/draw3"))["date"] == str(day)


def test_the_verifier_does_not_believe_a_win_in_no_time():
    deck, line = winnable_deal()
    moves = [{"move": move, "elapsed_ms": 0} for move in line]
    ranked = {"player": {}, "finish_number": 1, "status": "won", "elapsed_ms": 0, "moves": moves}
    with pytest.raises(ValueError, match="no time at all"):
        replay(Game.start(PRESETS["draw3"].rules, tuple(deck.split())), ranked, timedelta(days=1))
