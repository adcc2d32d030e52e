import asyncio
import json
from contextlib import closing

import pytest

from app.clock import DAY, date_of, system_clock
from app.db.database import Database
from app.db.engines import parse_url
from app.errors import UnauthenticatedError
from app.players.queries import find_session
from app.players.service import create_api_token
from tests.callers import PASSWORD, Guest, Visitor, ok, refused
from tests.in_process import InProcessServer
from tests.moderation.moderators import Moderator, moderate
from tests.operations.contents import execute
from tests.operations.releases import RELEASES, working_copy
from tests.servers import klondike_here


def recover(player, code, password="a new password"):
    body = {"name": player.name, "recovery_code": code, "new_password": password}
    return Visitor(player.server).post("/accounts/recovery", json=body)


def sign_in(player, password):
    return Visitor(player.server).post("/sessions", json={"name": player.name, "password": password})


def reset(moderator, player):
    return moderator.post(f"/admin/players/{player.id}/recovery-code")


def test_a_new_recovery_code_lets_a_player_back_in(server):
    moderator, player = Moderator(server), Guest(server).register()
    first = moderate(server, "reset", player.name).splitlines()[-1]
    second = ok(reset(moderator, player))["recovery_code"]
    assert [each["kind"] for each in ok(player.get("/players/me/notices"))["items"]] == ["recovery_code_replaced"] * 2
    for old in (player.recovery_code, first):
        refused(recover(player, old), 403, "wrong_credentials")
    assert ok(recover(player, second))["id"] == player.id
    log = moderator.items(f"/players/{player.id}/actions")
    assert [(each["action"], each["source"]) for each in log] == [("reset", "page"), ("reset", "command")]
    refused(moderator.undo(log[0]), 409, "cannot_undo")
    refused(reset(moderator, Guest(server)), 403, "account_required")


def test_a_player_is_deleted_from_the_page_or_by_the_command(server):
    moderator, first, second = Moderator(server), Guest(server).register(), Moderator(server)
    for player in (first, second):
        player.resign(player.begin_daily())
    ok(moderator.delete(f"/admin/players/{first.id}"), 204)
    moderate(server, "delete", second.name)
    shown = moderator.get("/dailies/today/draw3/leaderboard?limit=500").text + str(log := moderator.items("/actions"))
    for player in (first, second):
        refused(player.get("/players/me"), 401, "unauthenticated")
        refused(moderator.delete(f"/admin/players/{player.id}"), 404, "not_found")
        assert player.name not in shown and player.id not in shown
    assert [(each["action"], each["source"]) for each in log[:2]] == [("delete", "command"), ("delete", "page")]


def test_a_moderator_can_neither_reset_nor_delete_a_moderator(server):
    moderator, colleague = Moderator(server), Moderator(server)
    moderate(server, "ban", colleague.id)
    for target in (colleague, moderator):
        refused(reset(moderator, target), 403, "protected_player")
        refused(moderator.delete(f"/admin/players/{target.id}"), 403, "protected_player")


def test_a_code_that_a_moderator_kept_is_void_once_its_player_moderates(server):
    moderator, player = Moderator(server), Moderator(server)
    moderate(server, "revoke", player.id)
    kept = ok(reset(moderator, player))["recovery_code"]
    fresh = moderate(server, "grant", player.id).splitlines()[-1]
    refused(recover(player, kept), 403, "wrong_credentials")
    assert ok(player.get("/players/me"))["moderator"] and ok(sign_in(player, PASSWORD), 201)
    assert ok(recover(player, fresh))["moderator"]


@pytest.mark.parametrize("cover", ["nothing", "another reset", "a reset by the operator", "a renewal"])
def test_an_account_that_a_moderator_entered_is_shut_to_them_once_it_moderates(server, cover):
    moderator, player = Moderator(server), Guest(server).register()
    taken = ok(recover(player, ok(reset(moderator, player))["recovery_code"], "the moderator's"))
    holder, code = Visitor(server, taken["token"]), taken["recovery_code"]
    program = Visitor(server, ok(holder.post("/players/me/tokens"), 201)["token"])
    device_code = ok(holder.post("/players/me/device-links"), 201)["code"]
    if cover == "another reset":
        code = ok(reset(moderator, player))["recovery_code"]
    elif cover == "a reset by the operator":
        moderate(server, "reset", player.id)
    elif cover == "a renewal":
        code = ok(holder.post("/accounts/me/recovery-code", json={"password": "the moderator's"}))["recovery_code"]
    fresh = moderate(server, "grant", player.id).splitlines()[-1]

    assert {each.get("/players/me").status_code for each in (holder, program)} == {401}
    for attempt in (sign_in(player, "the moderator's"), sign_in(player, "!"), recover(player, code)):
        refused(attempt, 403, "wrong_credentials")
    refused(Visitor(server).post("/sessions", json={"device_code": device_code}), 403, "wrong_device_code")
    assert ok(recover(player, fresh))["moderator"]


def test_only_previewed_players_who_are_still_idle_are_removed(start_app, database_url):
    server = start_app(database_url)
    moderator = Moderator(server)
    idle, returns, unlisted, plays, looks, reads, hosts = (Guest(server).register() for _ in range(7))
    idle.resign(idle.begin_daily())
    server.advance(3 * DAY)
    since = str(date_of(server.now() - DAY))
    plays.deal()
    ok(looks.get("/sessions/current"))
    ok(reads.get("/dailies/today/draw3/leaderboard"))
    ok(hosts.post("/matches", json={"pace": "live"}), 201)
    newcomer = Guest(server)

    preview = ok(moderator.get("/admin/idle-players", params={"since": since}))
    assert (preview["total"], {each["id"] for each in preview["items"]}) == (3, {idle.id, returns.id, unlisted.id})
    stale = moderate(server, "remove-idle", since)
    assert all(each.name in stale for each in (idle, returns, unlisted))
    refused(moderator.get("/admin/idle-players?since=2999-01-01"), 422, "invalid_request")
    returns.deal()
    body = {"since": since, "player_ids": [idle.id, idle.id, returns.id, moderator.id, "nobody"]}
    assert ok(moderator.post("/admin/idle-players/removals", json=body)) == {"removed": 1}

    done = klondike_here("moderate", "remove-idle", since, "--confirm", stale.split()[-1], "--database", database_url)
    assert done.returncode == 1 and ok(moderator.get(f"/admin/players/{unlisted.id}"))
    moderate(server, "remove-idle", since, "--confirm", moderate(server, "remove-idle", since).split()[-1])
    kept = (moderator, returns, plays, looks, reads, hosts, newcomer)
    assert {each["id"] for each in moderator.items("/players")} == {each.id for each in kept}
    log = [(each["action"], each["source"]) for each in moderator.items("/actions")[:2]]
    assert log == [("remove_idle", "command"), ("remove_idle", "page")]


def test_a_player_whose_visits_a_release_never_noted_has_a_month_to_come_back(request, tmp_path):
    story = json.loads(RELEASES[1].with_suffix(".json").read_text(encoding="utf-8"))
    file = working_copy(RELEASES[1], tmp_path)
    upgrade = max(story["time"], system_clock()) + 20 * DAY
    execute(file, f"UPDATE clock_mark SET at = {upgrade}")
    server = InProcessServer(tmp_path, f"sqlite:///{file}")
    server.set_time(upgrade)
    request.addfinalizer(server.start().stop)
    moderator, since = Moderator(server), str(date_of(upgrade - 10 * DAY))
    reader, gone = (Visitor(server, caller["token"]) for caller in story["callers"][2:4])
    [gone_id] = (each["id"] for each in moderator.items("/players") if each["name"] == "Quick Hands")

    def preview():
        return ok(moderator.get("/admin/idle-players", params={"since": since}))

    assert (first := preview())["total"] == 0 < first["in_doubt"]
    removal = {"since": since, "player_ids": [gone_id]}
    assert ok(moderator.post("/admin/idle-players/removals", json=removal)) == {"removed": 0}
    server.run_for(29 * DAY)
    reader_id = ok(reader.get("/players/me"))["id"]
    assert preview()["total"] == 0
    server.run_for(2 * DAY)
    assert (last := preview())["in_doubt"] == 0 and reader_id not in str(last)
    assert ok(moderator.post("/admin/idle-players/removals", json=removal)) == {"removed": 1}
    refused(gone.get("/players/me"), 401, "unauthenticated")


def test_no_token_that_is_being_made_slips_past_a_grant(server):
    moderator, player = Moderator(server), Guest(server).register()
    token = ok(recover(player, ok(reset(moderator, player))["recovery_code"]))["token"]
    with closing(Database(parse_url(server.database_url))) as database, asyncio.Runner() as runner:
        admitted = runner.run(database.read(find_session, token))
        moderate(server, "grant", player.id)
        with pytest.raises(UnauthenticatedError):
            runner.run(database.write(create_api_token, admitted, None, "all", None))
