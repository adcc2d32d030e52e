from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from app.accounts.export import Export
from app.db.schema import metadata
from app.players.tables import players
from tests.callers import PASSWORD, Guest, Visitor, ok, peek, refused, unique_name


def sign_in(server, name, password=PASSWORD):
    device = Visitor(server)
    return device, device.post("/sessions", json={"name": name, "password": password})


def test_a_guest_registers_and_finds_everything_on_another_device(server):
    guest = Guest(server)
    guest.win(guest.begin_daily())
    unfinished = guest.play(guest.deal(), "draw")
    device, response = sign_in(server, guest.register().name.upper())
    assert (ok(response, 201)["id"], response.json()["guest"]) == (guest.id, False)
    assert ok(device.get("/players/me/record"))["streak"]["current"] == 1
    games = ok(device.get("/games"))["items"]
    assert [(game["status"], game["waste"]) for game in games] == [("playing", unfinished["waste"]), ("won", [])]
    [(stored,)] = peek(server, select(players.c.password_hash).filter_by(id=guest.id))
    assert stored.startswith("$argon2id$")


def test_an_accounts_name_is_nobody_elses(server):
    name = unique_name("Ace")
    namesake, holder, other = Guest(server, name), Guest(server).register(name), Guest(server)
    lookalike = name.replace("Ace", "ＡＣＥ")
    refused(other.post("/accounts", json={"name": lookalike, "password": PASSWORD}), 409, "name_taken")
    refused(other.patch("/players/me", json={"name": lookalike}), 409, "name_taken")
    refused(Visitor(server).post("/players", json={"name": lookalike}), 409, "name_taken")
    assert ok(namesake.get("/players/me"))["name"].startswith(f"{name} ")
    assert ok(holder.patch("/players/me", json={"name": lookalike}))["name"] == lookalike


def test_a_refused_registration_changes_nothing(server):
    guest = Guest(server)
    refused(guest.post("/accounts", json={"name": unique_name(), "password": "short"}), 422, "weak_password")
    assert ok(guest.get("/players/me"))["guest"]
    guest.register()
    refused(guest.post("/accounts", json={"name": unique_name(), "password": "another one"}), 409, "already_registered")
    ok(sign_in(server, guest.name)[1], 201)


def test_signing_out_ends_only_that_session(server):
    account = Guest(server).register()
    device, response = sign_in(server, account.name)
    assert ok(device.get("/sessions/current"))["player"]["id"] == account.id
    ok(device.delete("/sessions/current"), 204)
    assert not device.cookies and ok(device.get("/sessions/current")) == {"player": None}
    refused(Visitor(server, response.json()["token"]).get("/players/me"), 401, "unauthenticated")
    ok(account.get("/players/me"))


def test_a_new_password_signs_out_other_devices_but_not_api_tokens(server):
    account = Guest(server).register()
    device, _ = sign_in(server, account.name)
    script = Visitor(server, ok(account.post("/players/me/tokens"), 201)["token"])
    change = {"password": PASSWORD, "new_password": "a brand new one"}
    refused(account.post("/accounts/me/password", json=change | {"password": "a guess"}), 403, "wrong_credentials")
    ok(account.post("/accounts/me/password", json=change), 204)
    assert [one.get("/players/me").status_code for one in (account, script, device)] == [200, 200, 401]
    refused(sign_in(server, account.name)[1], 403, "wrong_credentials")
    ok(sign_in(server, account.name, "a brand new one")[1], 201)


def test_a_recovery_code_works_once_and_revokes_every_token(server):
    account = Guest(server).register()
    code = ok(account.post("/accounts/me/recovery-code", json={"password": PASSWORD}))["recovery_code"]

    def recover(code):
        body = {"name": account.name, "recovery_code": code, "new_password": "a brand new one"}
        return Visitor(server).post("/accounts/recovery", json=body)

    refused(recover(account.recovery_code), 403, "wrong_credentials")
    recovered = ok(recover(code.lower().replace("-", " ")))
    assert recovered["id"] == account.id and recovered["recovery_code"] != code
    refused(recover(code), 403, "wrong_credentials")
    refused(account.get("/players/me"), 401, "unauthenticated")
    ok(sign_in(server, account.name, "a brand new one")[1], 201)


def test_the_export_holds_every_game_with_its_moves(server):
    guest = Guest(server)
    assert ok(guest.get("/players/me/export"))["games"] == []
    ids = [guest.play(guest.deal(), "draw")["id"] for _ in range(23)]
    ok(guest.post("/groups", json={"name": "Office"}), 201)
    export = Export.model_validate(ok(guest.get("/players/me/export")))
    assert [(game.id, game.moves[0].move) for game in export.games] == [(one, "draw") for one in ids[::-1]]
    assert (export.player.id, export.groups[0].name) == (guest.id, "Office")


def test_deleting_an_account_leaves_no_trace_and_breaks_nothing(server):
    server.fresh_day(8)
    leaver, friend = Guest(server).register(), Guest(server)
    leaver.win(leaver.begin_daily())
    friend.resign(friend.begin_daily())
    group = ok(leaver.post("/groups", json={"name": "Family"}), 201)
    ok(friend.post(f"/invites/{group['invite']}/accept"))
    race = f"/races/{ok(leaver.post('/races'), 201)['id']}"
    ok(friend.post(f"{race}/players"))

    refused(leaver.delete("/players/me"), 403, "wrong_credentials")
    ok(leaver.request("DELETE", "/players/me", json={"password": PASSWORD}), 204)
    assert not [table.name for table in metadata.sorted_tables if leaver.id in str(peek(server, select(table)))]
    for ranking in ("/dailies/today/draw3/leaderboard", "/standings/draw3/week"):
        board = ok(friend.get(ranking))
        assert (board["total"], board["me"]["rank"]) == (1, 1)
    assert ok(friend.get(f"/groups/{group['id']}"))["owner_id"] == ok(friend.get(race))["host_id"] == friend.id
    assert Guest(server).register(leaver.name).name == leaver.name


def test_a_device_can_ask_which_of_its_players_are_deleted(server):
    gone, present = Guest(server), Guest(server)
    ok(gone.delete("/players/me"), 204)
    assert ok(Visitor(server).get("/players/deleted", params={"id": [gone.id, present.id]})) == {"ids": [gone.id]}
    refused(Visitor(server).get("/players/deleted", params={"id": "a\x00"}), 422, "invalid_request")


def test_requests_that_cross_their_players_deletion_get_no_server_error(server):
    writes = [
        ("/games", {"winnable": True}),
        ("/games", {}),
        ("/races", {}),
        ("/groups", {"name": "Gone"}),
        ("/players/me/tokens", {}),
        ("/dailies/today/draw3/games", None),
    ]
    with ThreadPoolExecutor(len(writes)) as threads:
        for _ in range(15):
            guest = Guest(server)
            replies = [threads.submit(Visitor(server, guest.token).post, path, json=body) for path, body in writes]
            ok(guest.delete("/players/me"), 204)
            assert {reply.result().status_code for reply in replies} <= {201, 401, 404}


def test_the_export_has_the_moves_of_an_open_daily_and_says_what_it_holds_back(server):
    guest = Guest(server)
    guest.resign(guest.play(guest.begin_daily(), "draw"))
    export = ok(guest.get("/players/me/export"))
    [game] = export["games"]
    assert ([entry["move"] for entry in game["moves"]], game["deck"], game["seed"]) == (["draw"], None, None)
    assert "held back" in export["held_back"]
