"""Settings that follow a player, codes for a second device, and bringing a guest's games."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app.clock import DAY, MINUTE
from app.players.tables import device_links
from app.web.limits import WRONG_DEVICE_CODES
from tests.callers import PASSWORD, Guest, Visitor, ok, peek, refused
from tests.moderation.moderators import moderate


def new_code(player):
    return ok(player.post("/players/me/device-links"), 201)["code"]


def use(server, code):
    return Visitor(server).post("/sessions", json={"device_code": code})


def bring(guest, account, password=PASSWORD):
    return guest.post("/sessions", json={"name": account.name, "password": password, "bring_games": True})


def games_of(player):
    return {game["id"]: game for game in ok(player.get("/games"))["items"]}


def test_settings_are_replaced_whole_or_changed_one_by_one(server):
    player = Guest(server)
    assert ok(player.get("/players/me"))["settings"] == {}
    for settings in ({"x": "é" * 2044}, {"felt": "blue", "mine": [1, None, "\0"]}):
        assert ok(player.patch("/players/me", json={"settings": settings}))["settings"] == settings
    changes = [{"changed_settings": {name: True}} for name in "abcd"]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda body: ok(player.patch("/players/me", json=body)), changes))
    for faulty in ("[]", '{"x": NaN}', '{"x": "\\ud800"}', '{"x": "%s"}' % ("é" * 2045)):
        for field in ("settings", "changed_settings"):
            refused(player.patch("/players/me", content=f'{{"{field}": {faulty}}}'), 422, "invalid_request")
    assert ok(player.get("/players/me/export"))["player"]["settings"] == settings | dict.fromkeys("abcd", True)


def test_a_code_says_whose_it_is_and_signs_in_one_device(server):
    guest = Guest(server)
    link = ok(guest.post("/players/me/device-links"), 201)
    code = link["code"]
    assert link["url"] == f"{server.url}/account#code={code}"
    assert code[:5] not in repr(peek(server, select(device_links)))
    assert ok(Visitor(server).post("/sessions/preview", json={"device_code": code}))["name"] == guest.name
    with ThreadPoolExecutor() as threads:
        replies = threads.map(lambda _: use(server, f" {code.lower().replace('-', ' ')}"), range(3))
    first, *late = sorted(replies, key=lambda reply: reply.status_code)
    assert ok(Visitor(server, ok(first, 201)["token"]).get("/players/me"))["id"] == guest.id
    for reply in late:
        refused(reply, 403, "device_code_used")
    assert ok(guest.get("/players/me/export"))["device_links"] == [{"expires_at": link["expires_at"], "used": True}]

    code = new_code(guest)
    server.advance(10 * MINUTE)
    refused(use(server, code), 403, "device_code_expired")
    mixed = Visitor(server).post("/sessions", json={"device_code": code, "name": "x"})
    assert refused(mixed, 422, "invalid_request")["detail"].startswith("'name' is not a field")


@pytest.mark.parametrize("event", ["password", "recovery", "ban", "deletion", "sign-out"])
def test_a_code_dies_with_the_right_to_make_it(server, event):
    player, new = Guest(server).register(), {"new_password": "another password"}
    code = new_code(player)
    match event:
        case "password":
            ok(player.post("/accounts/me/password", json={"password": PASSWORD} | new), 204)
        case "recovery":
            ok(
                player.post(
                    "/accounts/recovery", json={"name": player.name, "recovery_code": player.recovery_code} | new
                )
            )
        case "ban":
            moderate(server, "ban", player.id)
            refused(player.post("/players/me/device-links"), 403, "banned")
            moderate(server, "unban", player.id)
        case "deletion":
            ok(player.request("DELETE", "/players/me", json={"password": PASSWORD}), 204)
        case "sign-out":
            ok(player.delete("/sessions/current"), 204)
    refused(use(server, code), 403, "wrong_device_code")


def test_guessing_stops_at_the_limit_by_either_route(start_app):
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    code, guesser = new_code(Guest(server)), Visitor(server)
    for number in range(WRONG_DEVICE_CODES.uses):
        path = "/sessions/preview" if number % 2 else "/sessions"
        refused(guesser.post(path, json={"device_code": "AAAAA-AAAAA"}), 403, "wrong_device_code")
    refused(use(server, code), 429, "rate_limited")


def test_casual_games_move_and_ranked_ones_come_unranked_once(server):
    server.fresh_day()
    account, guest = Guest(server).register(), Guest(server)
    own = account.resign(account.begin_daily())
    won, begun = guest.win(guest.begin_daily()), guest.play(guest.begin_daily("draw1"), "draw")
    casual, challenged = (guest.play(guest.deal(), "draw") for _ in range(2))
    challenge = ok(guest.post("/matches", json={"from_game": guest.resign(challenged)["id"]}), 201)
    board = ok(account.get("/dailies/today/draw3/leaderboard"))

    refused(bring(guest, account, "a wrong password"), 403, "wrong_credentials")
    assert set(games_of(account)) == {own["id"]}
    with ThreadPoolExecutor() as threads:
        assert {ok(reply, 201)["id"] for reply in threads.map(lambda _: bring(guest, account), range(2))} == {
            account.id
        }

    assert account.play(casual, "draw")["version"] == 2
    assert set(games_of(guest)) == {won["id"], begun["id"], challenged["id"]}
    copies = [game for game in games_of(account).values() if game["id"] not in (own["id"], casual["id"])]
    assert sorted((game["status"], game["version"]) for game in copies) == [("resigned", 1)] * 2 + [
        ("won", won["version"])
    ]
    assert {(game["contest"], game["may_set_best"]) for game in copies} == {(None, False)}
    [copy] = (game for game in copies if game["status"] == "won")
    assert (copy["deck"], copy["seed"]) == (None, None)
    refused(account.post(f"/games/{copy['id']}/retry"), 403, "embargoed")
    assert ok(account.get("/dailies/today/draw3/leaderboard")) == board
    assert ok(account.get("/players/me/record"))["streak"]["longest"] == 0
    assert [ok(each.post("/dailies/today/draw3/games"))["id"] for each in (account, guest)] == [own["id"], won["id"]]
    assert ok(guest.get(f"/matches/{challenge['id']}/deals/1/leaderboard"))["items"][0]["player"]["id"] == guest.id
    server.advance(2 * DAY)
    assert ok(account.get(f"/games/{copy['id']}/replay"))["status"] == "won"


def test_a_further_try_brings_no_streak_and_no_trophy(server):
    day = server.fresh_day()
    account, guest = Guest(server).register(), Guest(server)
    guest.resign(guest.begin_daily())
    guest.win(guest.practise(day, "draw3"))
    guest.win(guest.begin_daily("draw1"))
    ok(bring(guest, account), 201)
    assert [game["daily"] for game in games_of(account).values()] == [None] * 3
    assert ok(account.get("/players/me/record"))["streak"]["longest"] == 0
    assert ok(account.get("/players/me/trophies"))["items"] == ok(account.get("/players/me/calendar"))["items"] == []


def test_closed_dailies_fill_the_month_as_games_from_the_archive_however_often_they_are_brought(server):
    day = server.fresh_day()
    account, between, guest = Guest(server).register(), Guest(server), Guest(server)
    guest.resign(guest.begin_daily())
    guest.win(guest.practise(day, "draw3"))
    guest.win(guest.begin_daily("draw1"))
    server.advance(DAY)
    ok(guest.post("/sessions", json={"device_code": new_code(between), "bring_games": True}), 201)
    ok(bring(between, account), 201)
    assert (len(games_of(account)), games_of(between)) == (3, {})
    calendar = ok(account.get("/players/me/calendar"))["items"]
    assert [(entry["date"], entry["win"]) for entry in calendar] == [(str(day), "archive")] * 2
    assert ok(account.get(f"/players/me/months/{day:%Y-%m}"))["won"] == 1
    assert ok(account.get("/players/me/record"))["streak"]["longest"] == 0
    assert ok(account.get("/players/me/trophies"))["items"] == []
    assert ok(account.get(f"/dailies/{day}/draw1/leaderboard"))["me"] is None


def test_a_race_does_not_wait_for_a_guest_who_has_gone(server):
    other, guest, rival = Guest(server), Guest(server), Guest(server)
    path = f"/races/{ok(rival.post('/races', json={}), 201)['id']}"
    ok(guest.post(f"{path}/players"))
    ok(rival.post(f"{path}/start"))
    server.advance(MINUTE)
    ok(guest.post("/sessions", json={"device_code": new_code(other), "bring_games": True}), 201)
    assert [(game["status"], game["deck"]) for game in games_of(other).values()] == [("resigned", None)]
    rival.resign({"id": ok(rival.get(path))["game_id"]})
    assert ok(rival.get(path))["status"] == "finished"


def test_only_a_guest_in_good_standing_who_asks_brings_anything(server):
    account, other, guest = Guest(server).register(), Guest(server).register(), Guest(server)
    for player in (other, guest):
        player.play(player.deal(), "draw")
    ok(bring(other, account), 201)
    ok(bring(Visitor(server), account), 201)
    ok(guest.post("/sessions", json={"name": account.name, "password": PASSWORD}), 201)
    moderate(server, "ban", guest.id)
    refused(bring(guest, account), 403, "banned")
    assert games_of(account) == {}
