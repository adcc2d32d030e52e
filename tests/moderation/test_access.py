"""Walks every moderator's route in the OpenAPI description, so a new one is covered too."""

from app.clock import DAY, HOUR
from app.server.application import create_api
from tests.callers import Guest, Visitor, ok, refused, secret_deal
from tests.games.test_secrecy import cards_named
from tests.moderation.moderators import Moderator, moderate
from tests.servers import klondike_here


def admin_requests(player, game):
    values = {"match_id": "any", "group_id": "any", "player_id": player.id, "game_id": game["id"], "number": 1}
    values |= {"invitation_id": "any"}
    for template, methods in create_api().openapi()["paths"].items():
        if template.startswith("/api/v1/admin"):
            yield from ((method, template.removeprefix("/api/v1").format(**values)) for method in methods)


def test_every_route_refuses_everyone_but_a_moderator(server):
    target = Guest(server)
    game = target.resign(target.begin_daily())
    host, revoked, banned, moderator = Guest(server).register(), Moderator(server), Moderator(server), Moderator(server)
    ok(host.post("/matches", json={"pace": "live"}), 201)
    moderate(server, "revoke", revoked.name)
    moderate(server, "ban", banned.id)
    log = moderator.items("/actions")
    requests = list(admin_requests(target, game))
    assert len(requests) >= 12
    for method, path in requests:
        body = {"action": "ban", "player_id": target.id} if method == "post" else None
        refused(Visitor(server).request(method, path, json=body), 401, "unauthenticated")
        refused(banned.request(method, path, json=body), 403, "banned")
        for caller in (target, host, revoked):
            refused(caller.request(method, path, json=body), 403, "not_a_moderator")
    assert moderator.items("/actions") == log
    assert [ok(each.get("/players/me"))["moderator"] for each in (moderator, revoked)] == [True, False]


def test_only_the_operator_names_moderators_or_acts_against_one(server):
    guest, moderator, colleague = Guest(server), Moderator(server), Moderator(server)
    done = klondike_here("moderate", "grant", guest.id, "--database", server.database_url)
    assert done.returncode == 1 and "with an account" in done.stderr
    refused(moderator.order("grant", guest.register()), 422, "invalid_request")
    refused(guest.patch("/players/me", json={"moderator": True}), 422, "invalid_request")
    refused(moderator.order("ban", colleague), 403, "protected_player")
    refused(moderator.undo(moderator.items(f"/players/{colleague.id}/actions")[0]), 409, "cannot_undo")


def test_a_moderator_sees_no_card_of_a_daily_until_it_closes(start_app):
    server = start_app()
    server.fresh_day(8)
    moderator, player, slow = Moderator(server), Guest(server), Guest(server)
    game, unfinished = player.win(player.begin_daily()), slow.begin_daily()
    ok(slow.post("/reports", json={"player_id": player.id, "reason": "Too good"}), 201)
    moderator.act("hide", player, contest=game["contest"])
    replies = [
        moderator.get(path, params={"since": "2020-01-01"})
        for method, path in admin_requests(player, game)
        if method == "get"
    ]
    text = " ".join(reply.text for reply in replies)
    assert not cards_named(text) and secret_deal(server, game)[1] not in text
    assert sorted(reply.status_code for reply in replies) == [200] * (len(replies) - 1) + [403]
    refused(moderator.get(f"/admin/games/{unfinished['id']}"), 403, "embargoed")

    server.advance(DAY + HOUR)
    assert ok(moderator.get(f"/admin/games/{game['id']}"))["status"] == "won"
    refused(moderator.get(f"/admin/games/{player.resign(player.deal())['id']}"), 404, "not_found")


def test_a_moderator_sees_a_challenges_deck_only_after_playing_it(server):
    moderator, maker = Moderator(server), Guest(server)
    game = maker.resign(maker.play(maker.deal(), "draw"))
    match = ok(maker.post("/matches", json={"from_game": game["id"]}), 201)
    [result] = moderator.items(f"/players/{maker.id}/results")
    assert result["embargo_until"] and result["origin"] == "challenge"
    refused(moderator.get(f"/admin/games/{game['id']}"), 403, "embargoed")
    ok(moderator.post(f"/matches/{match['id']}/players"))
    moderator.resign(ok(moderator.post(f"/matches/{match['id']}/deals/1/games"), 201))
    assert ok(moderator.get(f"/admin/games/{game['id']}"))["deck"] == game["deck"]
