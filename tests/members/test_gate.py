"""Walks the application's own routes, described or not, so that a new one is covered unasked."""

import re
from collections import Counter

import pytest
from fastapi.routing import APIRoute, iter_route_contexts

from app.clock import DAY, HOUR, rfc3339
from app.server import access
from app.server.pages import PAGES
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name
from tests.members.club import Member
from tests.moderation.moderators import moderate

API = "/api/v1"
# Stated apart from the application's table, so that opening a route takes two decisions.
FOR_STRANGERS = {
    *("/account", "/privacy", "/robots.txt", "/sw.js", "/manifest.webmanifest", "/preview.png"),
    *("/static/{version}/{name:path}", "/openapi.json", "/healthz", "/metrics"),
    *(
        f"POST {API}{path}"
        for path in ("/sessions", "/accounts", "/accounts/recovery", "/players", "/languages/{code}")
    ),
    f"GET {API}/sessions/current",
    *("/sso", f"GET {API}/sign-on", *(f"POST {API}/sign-on{step}" for step in ("", "/preview", "/finish"))),
}
FOR_GUESTS = {
    *(f"{method} {API}/players/me" for method in ("GET", "PATCH", "DELETE")),
    *(f"GET {API}/players/me/export", f"GET {API}/players/me/notices"),
    *(f"DELETE {API}/players/me/notices/{{notice_id}}", f"DELETE {API}/sessions/current"),
}
# Besides all under /admin. Any other route is to be in `READ` or `PLAY`, or a token that should pass is refused.
FOR_FULL_TOKENS = {
    *("POST /players", "PATCH /players/me", "DELETE /players/me", "GET /players/me/export"),
    *("POST /players/me/tokens", "DELETE /players/me/tokens/{token_id}", "POST /players/me/device-links"),
    *("POST /sessions", "POST /sessions/preview", "DELETE /sessions/current"),
    *("POST /accounts", "POST /accounts/recovery", "DELETE /accounts/me/sign-on"),
    *(f"POST /accounts/me/{what}" for what in ("password", "first-password", "recovery-code", "bot")),
    *(f"POST /sign-on{step}" for step in ("", "/preview", "/finish")),
    *("PATCH /groups/{group_id}", "DELETE /groups/{group_id}", "POST /groups/{group_id}/invite"),
    *("DELETE /groups/{group_id}/members/{player_id}", "POST /reports", "POST /languages/{code}"),
}


def routes(server):
    found = list(iter_route_contexts(server.api.routes))
    assert all(isinstance(route.original_route, APIRoute) for route in found), "only those pass `admit`"
    return found


def requests(server, **values):
    """Each method of each route: a label, the method, and an address with these values or made-up ones."""
    for route in routes(server):
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: str(values.get(name[1], "1")), route.path)
        for method in sorted(route.methods):
            yield f"{method} {route.path}" if route.path.startswith(API) else route.path, method, server.url + path


def ask(caller, method, url):
    """The status and all that was said. Of a stream, that is its first event."""
    body = {"moves": ["draw"]} if method == "POST" else None
    with caller.stream(method, url, json=body, headers={"Connection": "close"}) as reply:
        is_stream = "event-stream" in reply.headers.get("content-type", "")
        said = next(reply.iter_bytes()) if is_stream else reply.read()
    return reply.status_code, f"{reply.headers} {said.decode(errors='replace')}"


def test_a_stranger_gets_nothing_from_any_route_stream_or_page(start_app):
    server = start_app()
    member, guest, banned = Guest(server).register(), Guest(server), Guest(server).register()
    member.resign(member.play(member.begin_daily(), "draw"))
    match, race = ok(member.post("/matches", json={"pace": "live"}), 201), ok(member.post("/races"), 201)
    group, game = ok(member.post("/groups", json={"name": unique_name()}), 201), member.deal()
    expired = ok(member.post("/players/me/tokens", json={"expires_at": rfc3339(server.now() + HOUR)}), 201)
    moderate(server, "ban", banned.id)
    server.advance(2 * HOUR)

    server.restart_with(access="members", metrics_token="for the monitor")
    server.api.add_api_route(f"{API}/added-later", lambda: {"name": group["name"]})
    values = {"game_id": game["id"], "player_id": member.id, "match_id": match["id"], "code": match["code"]}
    values |= {"race_id": race["id"], "group_id": group["id"], "invite": group["invite"]}
    values |= {"date": "today", "rules": "draw3", "period": "week"}
    walk = list(requests(server, **values))
    assert {label for label, _, _ in walk} > FOR_STRANGERS | FOR_GUESTS | set(PAGES)
    callers = [(None, 401, set()), (expired["token"], 401, set()), (guest.token, 401, FOR_GUESTS)]
    for token, refusal, own in [*callers, (banned.token, 403, FOR_GUESTS)]:
        caller = Visitor(server, token)
        for label, method, url in walk:
            if label not in own:
                status, said = ask(caller, method, url)
                assert not any(word in said for word in (member.name, member.id, group["name"], game["id"])), label
                if label not in FOR_STRANGERS:
                    assert status == (refusal if API in label else 303), (label, said)

    stranger, member = Visitor(server), Visitor(server, member.token)
    refused(stranger.get(f"{server.url}/metrics"), 401, "unauthenticated")
    refused(stranger.post("/players"), 403, "members_only")
    assert (
        stranger.get(f"{server.url}/join?code=A&b=1").headers["location"] == "/account?next=%2Fjoin%3Fcode%3DA%26b%3D1"
    )
    assert "Disallow: /\n" in stranger.get(f"{server.url}/robots.txt").text
    assert ok(member.get("/added-later")) and ok(member.get(f"/games/{game['id']}"))["version"] == 0
    assert {member.get(server.url + page).status_code for page in PAGES} == {200}


def test_closing_a_site_loses_no_guest(start_app, database_url):
    server = start_app(database_url)
    guest, leaver = Guest(server), Guest(server)
    guest.resign(guest.begin_daily())
    game = guest.play(guest.deal(), "draw")
    server.restart_with(access="members")

    refused(guest.submit(game, "draw"), 401, "account_required")
    refused(guest.get("/dailies/today/draw3/leaderboard"), 401, "account_required")
    assert guest.register().play(game, "draw")["version"] == 2
    assert ok(guest.get("/dailies/today/draw3/leaderboard"))["me"]["player"]["id"] == guest.id
    assert ok(leaver.get("/players/me/export"))["player"]["id"] == leaver.id
    ok(leaver.delete("/players/me"), 204)


def test_a_stream_ends_when_its_listener_is_no_member(start_app, database_url):
    server = start_app(database_url, access="members")
    stays, signs_out, banned = (Member(server) for _ in range(3))
    path = "/dailies/today/draw3/leaderboard/events"
    with stays.events(path) as kept, signs_out.events(path) as first, banned.events(path) as second:
        assert [next(each)["total"] for each in (kept, first, second)] == [0, 0, 0]
        ok(signs_out.delete("/sessions/current"), 204)
        moderate(server, "ban", banned.id)
        assert (list(first), list(second)) == ([], [])
        stays.resign(stays.begin_daily())
        assert next(kept)["total"] == 1


def test_no_refusal_tells_a_stranger_whose_name_is_taken(start_app):
    server = start_app(access="members", rate_limits="on")
    member, stranger = Member(server), Visitor(server)

    def refusals(name):
        tries = [("/accounts", {"password": PASSWORD}), ("/accounts", {"password": PASSWORD, "invitation": "A"})]
        tries += [("/players", {}), *[("/sessions", {"password": "not this one"})] * 11]
        tries += [("/accounts/recovery", {"recovery_code": "A", "new_password": PASSWORD})] * 11
        replies = [stranger.post(path, json={"name": name, **body}) for path, body in tries]
        return [(reply.status_code, re.sub(r"\d+ s\b", "", reply.text)) for reply in replies]

    assert (seen := refusals(member.name)) == refusals(unique_name())
    assert Counter(status for status, _ in seen) == {403: 23, 429: 2}
    code = ok(member.post("/players/me/device-links"), 201)["code"]
    refused(stranger.post("/sessions/preview", json={"device_code": code}), 401, "unauthenticated")


def test_the_table_names_only_routes_that_exist(start_app):
    server = start_app(metrics_token="for the monitor")
    names = Counter(route.path if route.name == "page" else route.name for route in routes(server))
    assert max(names.values()) == 1, "a route would have the rights of its namesake"
    assert set(names) >= access.STRANGERS | access.OWN_DATA | access.READ | access.PLAY


def test_a_token_can_do_all_that_its_scope_allows_and_no_more(start_app):
    server = start_app()
    server.api.add_api_route(f"{API}/added-later", lambda: None)
    owner = Guest(server).register()
    moderate(server, "grant", owner.id)
    game, match = owner.deal(), ok(owner.post("/matches", json={"pace": "live"}), 201)
    values = {"game_id": game["id"], "match_id": match["id"], "date": "today", "rules": "draw3", "period": "week"}

    def allowed(scope):
        caller = Visitor(server, ok(owner.post("/players/me/tokens", json={"scope": scope}), 201)["token"])
        replies = {label: ask(caller, *how) for label, *how in requests(server, **values) if API in label}
        assert all(status < 500 for status, _ in replies.values())
        refusals = {
            label for label, (status, said) in replies.items() if status == 403 and "insufficient_scope" in said
        }
        return {label.replace(API, "") for label in replies.keys() - refusals}

    labels = {label.replace(API, "") for label, _, _ in requests(server) if API in label}
    playing = {label for label in labels if " /admin/" not in label} - FOR_FULL_TOKENS - {"GET /added-later"}
    assert allowed("read") == {label for label in playing if label.startswith("GET")}
    assert owner.game(game)["version"] == 0
    assert allowed("play") == playing and labels > FOR_FULL_TOKENS
    assert owner.game(game)["version"] == 1


@pytest.mark.parametrize(("scope", "status"), [("read", 403), ("play", 200)])
def test_a_move_needs_a_token_that_may_play(server, scope, status):
    owner = Guest(server)
    game, token = owner.deal(), ok(owner.post("/players/me/tokens", json={"scope": scope}), 201)["token"]
    assert Visitor(server, token).post(f"/games/{game['id']}/moves", json={"moves": ["draw"]}).status_code == status
    assert owner.game(game)["version"] == (status == 200)


def test_a_token_expires_with_all_that_it_made(server):
    owner = Guest(server)
    game, end = owner.deal(), rfc3339(server.now() + HOUR)
    for wrong in ({"expires_at": rfc3339(server.now())}, {"expires_at": "9999-12-31T23:00:00-05:00"}, {"scope": "any"}):
        refused(owner.post("/players/me/tokens", json=wrong), 422, "invalid_request")
    brief = Visitor(server, ok(owner.post("/players/me/tokens", json={"expires_at": end}), 201)["token"])
    child = ok(brief.post("/players/me/tokens", json={"expires_at": rfc3339(server.now() + DAY)}), 201)
    code = ok(brief.post("/players/me/device-links"), 201)["code"]
    device = ok(Visitor(server).post("/sessions", json={"device_code": code}), 201)
    assert [(each["scope"], each["expires_at"]) for each in ok(owner.get("/players/me/export"))["api_tokens"]] == [
        ("all", end)
    ] * 2
    holders = [brief, Visitor(server, child["token"]), Visitor(server, device["token"])]
    for holder in holders:
        ok(holder.post(f"/games/{game['id']}/moves", json={"moves": ["draw"]}))
    server.advance(HOUR)
    for holder in holders:
        refused(holder.post(f"/games/{game['id']}/moves", json={"moves": ["draw"]}), 401, "unauthenticated")
        refused(holder.get("/players/me"), 401, "unauthenticated")
    assert owner.play(game, "draw")["version"] == 4


@pytest.mark.parametrize(("choice", "status"), [({}, 200), ({"revoke_tokens": True}, 401)])
def test_changing_a_password_revokes_api_tokens_if_asked(server, choice, status):
    owner = Guest(server).register()
    program = Visitor(server, ok(owner.post("/players/me/tokens"), 201)["token"])
    ok(owner.post("/accounts/me/password", json={"password": PASSWORD, "new_password": "another one", **choice}), 204)
    assert (owner.get("/players/me").status_code, program.get("/players/me").status_code) == (200, status)
