"""Playing a daily unranked, before its close and after, and the notice of its review."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from app.clock import DAY, HOUR, MINUTE, midnight
from tests.callers import Guest, ok, refused, secret_deal
from tests.dailies.test_streaks import LOS_ANGELES, Regular
from tests.moderation.moderators import Moderator

NOTICES = "/players/me/notices"


def wins(player):
    return [(entry["won"], entry["win"]) for entry in ok(player.get("/players/me/calendar"))["items"]]


def test_a_further_try_follows_the_attempt_and_keeps_the_streak_but_not_the_board(server):
    player, path = Regular(server), "/dailies/today/draw3"
    refused(player.post(f"{path}/practice"), 403, "embargoed")
    attempt = player.begin_daily()
    refused(player.post(f"{path}/practice"), 403, "embargoed")
    player.resign(attempt)
    board = ok(player.get(f"{path}/leaderboard"))
    player.resign(player.play(player.practise(), "draw"))
    assert (player.streak(), wins(player)) == ((0, 0), [(False, None)])
    won = player.win(player.practise())
    assert (won["contest"], won["daily"], won["may_set_best"]) == (None, attempt["contest"], False)
    assert (player.streak(), wins(player)) == ((1, 1), [(False, "further_try")])
    assert ok(player.get(path))["win"] == ok(player.get("/dailies/today"))["dailies"][1]["win"] == "further_try"
    assert ok(player.get(f"{path}/leaderboard")) == board


def test_a_further_try_is_under_the_embargo(server):
    day, player = server.fresh_day(), Guest(server)
    player.resign(player.begin_daily())
    game = player.practise()
    path, (deal, seed) = f"/games/{game['id']}", secret_deal(server, game)
    assert game["stock"] == [None] * 24
    for kind in ("fair", "solver"):
        refused(player.post(f"{path}/hints", json={"kind": kind}), 403, "embargoed")
    refused(player.post(f"{path}/retry"), 403, "embargoed")
    player.win(game)
    replies = [player.get(path + part) for part in ("/review", "/replay", "/record")]
    for reply in (*replies, player.post(f"{path}/retry"), player.post("/matches", json={"from_game": game["id"]})):
        refused(reply, 403, "embargoed")
    told = "".join(player.get(each).text for each in (path, "/games", "/players/me/export", "/players/me/progress"))
    assert seed not in told and " ".join(deal.deck) not in told
    server.set_time(midnight(day) + DAY + HOUR)
    assert player.game(game)["seed"] == seed


def test_two_presses_that_resume_make_one_game(server):
    server.fresh_day()
    player = Guest(server)
    player.resign(player.begin_daily())
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: player.post("/dailies/today/draw3/practice", json={"resume": True}), "ab"))
    assert sorted(reply.status_code for reply in replies) == [200, 201]
    assert len({reply.json()["id"] for reply in replies}) == 1


def test_the_last_hour_can_save_a_streak_and_a_win_after_it_is_from_the_archive(server):
    player = Regular(server)
    player.win_at(1, 12)
    player.wait_until(2, 12)
    late, day = Guest(server), player.first_day + timedelta(days=2)
    for each in (player, late):
        each.resign(each.begin_daily())
    player.wait_until(3, 0)
    assert player.streak() == (1, 1)
    player.win(player.practise(day))
    overrun = late.practise(day)
    player.wait_until(3, 1)
    late.win(overrun)
    assert (player.streak(), wins(late)) == ((2, 2), [(False, "archive")])
    assert ok(late.get("/dailies/today"))["streak"]["longest"] == 0


def test_one_daily_won_on_two_of_ones_own_days_counts_once(server):
    player = Regular(server, LOS_ANGELES)
    player.win_at(1, 20, LOS_ANGELES)
    player.wait_until(2, 9, LOS_ANGELES)
    player.win(player.practise())
    assert (player.streak(), wins(player)) == ((1, 1), [(True, "ranked")])


def test_a_hidden_result_is_no_win_and_a_retry_after_the_close_is_one_from_the_archive(server):
    day, player, other = server.fresh_day(), Guest(server), Guest(server)
    game = player.win(player.begin_daily())
    ok(Moderator(server).order("hide", player, contest=game["contest"]), 204)
    assert wins(player) == [(True, None)]
    server.fresh_day()
    player.win(ok(player.post(f"/games/{game['id']}/retry"), 201))
    practice = other.practise(day)
    assert wins(other) == []
    other.win(practice)
    assert wins(player) == wins(other) == [(True, "archive")]


def test_a_notice_leads_to_the_latest_review_until_it_is_opened_or_dismissed(server):
    day, player = server.fresh_day(), Guest(server)
    first = player.resign(player.begin_daily())
    server.set_time(midnight(day) + DAY + HOUR - MINUTE)
    assert ok(player.get(NOTICES))["items"] == []
    server.advance(MINUTE)
    [notice] = ok(player.get(NOTICES))["items"]
    assert (notice["kind"], notice["link"]) == ("review_open", f"/review?game={first['id']}")

    left, given_up = player.begin_daily("draw1"), player.resign(player.begin_daily())
    server.advance(DAY)
    assert {notice["id"] for notice in ok(player.get(NOTICES))["items"]} == {left["id"], given_up["id"]}
    refused(Guest(server).delete(f"{NOTICES}/{left['id']}"), 404, "not_found")
    ok(player.delete(f"{NOTICES}/{left['id']}"), 204)
    assert player.get(f"/games/{given_up['id']}/review").is_success
    assert ok(player.get(NOTICES))["items"] == []
