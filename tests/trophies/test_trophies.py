import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from sqlalchemy import select

from app.clock import midnight
from app.dailies.days import Day
from app.dailies.service import store_daily, store_grade, store_targets
from app.dailies.targets import Targets
from app.db.ids import new_id
from app.games.service import note_par
from app.games.tables import games
from app.trophies.months import Month
from klondike_engine.blind.deals import Grade
from tests.callers import PASSWORD, Guest, ok, peek, refused, secret_deal, winning_line
from tests.moderation.moderators import Moderator
from tests.samples import winnable_deal
from tests.servers import wait_for


def trophies(player):
    return {(each["kind"], each["level"] or each["rules"]) for each in ok(player.get("/players/me/trophies"))["items"]}


def celebrate(player):
    return [each["level"] or each["kind"] for each in ok(player.post("/players/me/trophies/celebrations"))["items"]]


@pytest.mark.parametrize(
    ("dailies", "won", "today", "level"),
    [
        (30, 9, 31, None),
        (30, 10, 31, "bronze"),
        (30, 19, 31, "bronze"),
        (30, 20, 31, "silver"),
        (31, 30, 31, "silver"),
        (31, 31, 31, "gold"),
        (25, 25, 25, "silver"),  # more dailies are to come
        (20, 20, 32, "gold"),
        (19, 19, 32, "bronze"),
    ],
)
def test_a_months_level(dailies, won, today, level):
    first = date(2027, 1, 1)
    month = Month(first, [first.replace(day=day + 1) for day in range(dailies)], [midnight(first)] * won)
    earned = month.earned(date.fromordinal(first.toordinal() + today - 1))
    assert (earned and earned[0]) == level


def test_a_past_month_is_filled_from_the_archive_and_each_level_is_celebrated_once(start_app, database_url):
    server = start_app(database_url)
    server.set_time(datetime(2031, 3, 5, tzinfo=UTC))
    player = Guest(server)
    game = player.deal(winnable=True)
    seed, line = secret_deal(server, game)[1], winning_line(server, game)
    days = [date(2031, 2, day) for day in range(1, 22)]
    for day in days:
        asyncio.run(server.database.write(store_daily, Day(day, "draw3"), seed))
    player.play(player.practise(days[0]), *line)  # a date counts once
    news = {}
    for count, day in enumerate(days, 1):
        player.play(player.practise(day), *line)
        news[count] = celebrate(player)
    assert {count: levels for count, levels in news.items() if levels} == {10: ["bronze"], 20: ["silver"], 21: ["gold"]}
    [trophy] = ok(player.get("/players/me/export"))["trophies"]
    assert (trophy["period"], trophy["level"], trophy["earned_at"][:10]) == ("2031-02", "gold", "2031-03-05")
    month = ok(player.get("/players/me/months/2031-02"))
    assert (month["won"], month["needs"]["gold"], month["dates"]) == (21, 21, list(map(str, days)))
    assert ok(player.get("/players/me/months/9999-12"))["dates"] == []
    refused(player.get("/players/me/months/2031-13"), 422, "invalid_request")


def test_only_an_unaided_win_of_a_new_deal_earns_a_trophy_and_one_device_celebrates_it(server):
    player = Guest(server)
    deck, line = winnable_deal()
    chosen = player.play(player.deal(deck=deck), *line)
    player.play(ok(player.post(f"/games/{chosen['id']}/retry"), 201), *line)
    hinted = player.deal(winnable=True)
    ok(player.post(f"/games/{hinted['id']}/hints"))
    seed = player.win(hinted)["seed"]
    moves = [{"move": move, "elapsed_ms": 1} for move in winning_line(server, hinted)]
    assert ok(player.post("/games/offline", json={"id": new_id(), "seed": seed, "moves": moves}))["status"] == "won"
    player.win(player.deal(rules={"preset": "draw3", "thoughtful": True}, winnable=True))
    assert trophies(player) == set()

    player.win(player.play(player.deal(rules="draw1", winnable=True), "draw", "undo"))
    assert trophies(player) == {("game", "draw1")}
    player.win(player.deal(rules="draw1", grade="fiendish"))
    assert trophies(player) == {("game", "draw1"), ("no_undo", None), ("fiendish", None)}
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(celebrate, [player, player])
    assert sorted(first + second) == ["fiendish", "game", "no_undo"]


def test_a_trophy_that_comes_with_a_guests_games_is_not_celebrated_again(server):
    server.fresh_day()
    guest, account = Guest(server), Guest(server).register()
    guest.win(guest.deal(rules="draw1", winnable=True))
    guest.win(guest.begin_daily())  # a ranked game's trophy stays behind
    assert sorted(celebrate(guest)) == ["game", "game", "no_undo"]
    ok(guest.post("/sessions", json={"name": account.name, "password": PASSWORD, "bring_games": True}), 201)
    assert (trophies(account), celebrate(account)) == ({("game", "draw1"), ("no_undo", None)}, [])
    account.win(account.begin_daily())
    assert celebrate(account) == ["game"]


def test_a_daily_earns_by_its_grade_and_par_unless_its_result_is_hidden(start_app):
    server = start_app()
    day, at_par, over_par = Day(server.fresh_day(), "draw3"), Guest(server), Guest(server)
    game = at_par.begin_daily()
    line = winning_line(server, game)
    at_par.play(game, *line)
    over_par.play(over_par.begin_daily(), "draw", "undo", *line)
    asyncio.run(server.database.write(store_grade, day, Grade("fiendish", 0)))
    asyncio.run(server.database.write(store_targets, day, Targets(" ".join(line), False, "", 0, 0)))
    assert trophies(over_par) == {("game", "draw3"), ("fiendish", None)}
    assert trophies(at_par) - trophies(over_par) == {("par", None), ("no_undo", None)}
    [total] = ok(at_par.get("/players/me/record"))["games"]
    assert total["grades"] == [{"grade": "fiendish", "played": 1, "won": 1}]
    ok(Moderator(server).order("hide", at_par, contest=day.contest_id), 204)
    assert trophies(at_par) == set()


def test_a_casual_win_is_at_par_once_its_review_says_so(start_app):
    server = start_app()
    player = Guest(server)
    game = player.deal(winnable=True)
    won = player.win(player.play(game, "draw", "undo"))
    wait_for(lambda: player.get(f"/games/{game['id']}/review").status_code == 200, 120)
    par = ok(player.get(f"/games/{game['id']}/review"))["par"]["moves"]
    assert peek(server, select(games.c.par)) == [(par,)] and ("par", None) not in trophies(player)
    asyncio.run(server.database.write(note_par, game["id"], won["version"]))
    assert ("par", None) in trophies(player)
