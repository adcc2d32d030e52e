"""Walks every route in the OpenAPI description, so a new one is covered, or fails here until it is placed."""

import re

from sqlalchemy import select

from app.games.tables import games, moves
from app.groups.tables import groups, members
from app.players.tables import notices, players, tokens
from app.server.application import create_api
from tests.callers import Guest, Visitor, ok, peek, unique_name

PRIVATE_IDS = ("{game_id}", "{group_id}", "{token_id}", "{notice_id}")
# Whoever holds one of these links is invited. A player's id names only what a board or a group shows.
SHARED_IDS = (
    "{race_id}",
    "{invite}",
    "{date}",
    "{rules}",
    "{period}",
    "{player_id}",
    "{match_id}",
    "{arena_id}",
    "{code}",
    "{number}",
    "{puzzle_id}",
    "{lesson}",
    "{ghost_id}",
)
NO_TOKEN_NEEDED = {
    "/api/v1/accounts",  # with an invitation
    "/api/v1/players",
    "/api/v1/sessions",
    "/api/v1/sessions/preview",
    "/api/v1/accounts/recovery",
    "/api/v1/replays",
    "/api/v1/sign-on",
    "/api/v1/sign-on/preview",
    "/api/v1/sign-on/finish",
}
BODIES = {"moves": {"moves": ["draw"]}, "{group_id}": {"name": "Taken over"}}


def operations():
    for path, methods in create_api().openapi()["paths"].items():
        if path.startswith("/api/v1") and not path.startswith("/api/v1/admin"):  # tests/moderation has those
            yield from ((method.upper(), path) for method in methods)


def test_no_player_can_read_or_change_what_is_anothers(server):
    owner = Guest(server, unique_name())
    Guest(server).register(owner.name)  # which gives the guest a notice
    [notice] = ok(owner.register().get("/players/me/notices"))["items"]
    playing, over = owner.play(owner.deal(), "draw"), owner.resign(owner.deal())
    group = ok(owner.post("/groups", json={"name": "Private"}), 201)
    token = ok(owner.post("/players/me/tokens"), 201)
    race = ok(owner.post("/races"), 201)
    secrets = [playing["id"], over["id"], owner.begin_daily()["id"], group["id"], group["invite"], token["id"]]
    values = {"group_id": group["id"], "token_id": token["id"], "player_id": owner.id, "race_id": race["id"]}
    match = ok(owner.post("/matches", json={"pace": "own_time"}), 201)
    secrets.append(ok(owner.post(f"/matches/{match['id']}/deals/1/games"), 201)["id"])
    values |= {"match_id": match["id"], "code": match["code"], "number": 1}
    values["arena_id"] = ok(owner.get("/arenas"))["items"][-1]["id"]
    values |= {"puzzle_id": "guessed", "lesson": "first-game", "ghost_id": "best", "notice_id": notice["id"]}
    values |= {"invite": "guessed", "date": "today", "rules": "draw3", "period": "week"}

    def owners_data():
        theirs = [select(table).filter_by(player_id=owner.id) for table in (games, tokens, notices)]
        theirs += [select(players).filter_by(id=owner.id), select(moves).filter_by(game_id=playing["id"])]
        theirs += [select(groups).filter_by(id=group["id"]), select(members).filter_by(group_id=group["id"])]
        return [set(peek(server, query)) for query in theirs]

    before = owners_data()
    for method, template in operations():
        assert set(re.findall(r"\{\w+\}", template)) <= {*PRIVATE_IDS, *SHARED_IDS}, template
        private = any(name in template for name in PRIVATE_IDS)
        for game in (playing, over) if "{game_id}" in template else (playing,):
            path = template.removeprefix("/api/v1").format(game_id=game["id"], **values)
            body = BODIES.get(template.rpartition("/")[2]) if method in ("POST", "PATCH") else None
            for caller, refusal in ((Guest(server), 404), (Visitor(server), 401)):
                with caller.stream(method, path, json=body) as response:
                    text = next(response.iter_text(), "") if template.endswith("/events") else response.read().decode()
                assert response.status_code < 500 and not any(secret in text for secret in secrets), (method, template)
                if private or (refusal == 401 and method != "GET" and template not in NO_TOKEN_NEEDED):
                    assert response.status_code == refusal, (method, template, text)
    assert owners_data() == before
