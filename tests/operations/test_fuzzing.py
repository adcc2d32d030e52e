"""Schemathesis sends each route valid and invalid requests, made from our OpenAPI description.

Made-up ids would all end at 404, so most requests get real ones, and a real token. The run is short and
always the same; for a long one with new requests, set FUZZ_EXAMPLES=150.
"""

import os
import re
from collections import Counter
from functools import cache, cached_property

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from app.clock import SECOND
from app.db.ids import new_id
from app.server.application import create_api
from tests.callers import PASSWORD, Guest, ok, study_daily, unique_name
from tests.moderation.moderators import Moderator
from tests.provider import Browser, person
from tests.samples import blunder, winnable_deal
from tests.servers import Server, wait_for

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
DESCRIPTION = create_api().openapi()
SCHEMA = schemathesis.openapi.from_dict(DESCRIPTION)
SCHEMA.config.max_stream_events = 1  # a live stream would never end
SCHEMA.config.generation.with_security_parameters = False  # or spoiling the token is its favourite invalid request
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# The contract's two answers for a search that ran out of time or of room.
SOLVER_REFUSALS = {"no_winnable_deal", "solver_busy"}


@pytest.fixture(scope="module")
def targets(request, postgres, provider, tmp_path_factory):
    """A server on each database, with its closed daily. Making a request costs more than sending it to both."""
    sqlite = f"sqlite:///{tmp_path_factory.mktemp('fuzzed')}/klondike.db"
    servers = [
        Server(tmp_path_factory.mktemp("fuzzed"), url, **provider.site()) for url in (sqlite, postgres.new_database())
    ]
    for server in servers:
        request.addfinalizer(server.launch().stop)
    return [(server, close_a_daily(server.wait_until_ready())) for server in servers]


def close_a_daily(server):
    """Its date, and a player who won it."""
    day, winner = server.fresh_day(), Guest(server)
    winner.win(winner.begin_daily())
    study_daily(server, day, "draw3")
    server.fresh_day()
    return day.isoformat(), winner


moderator_of = cache(Moderator)


class RealValues:
    """A new player's real value for each parameter or field of that name, made when a route first needs it."""

    rules = "draw3"
    period = "all"
    password = new_password = PASSWORD
    moves = ("draw",)
    deck = winnable_deal()[0]
    pace = "live"
    number = level = 1
    lesson = "first-game"
    ghost_id = "house"
    reason = "Too quick"
    action = "close_reports"
    since = "2020-01-01"
    player_ids = ("nobody",)

    def __init__(self, server, closed_daily, operation):
        self.server = server
        self._path = path = operation.path
        self._reads_a_deal = operation.label.startswith("GET") and "/deals/" in path
        self._closed_date, self._winner = closed_daily
        self.player = self._winner if path.endswith("/share") else Guest(server)
        if "/admin/" in path:
            self.player = moderator_of(server)
        self.name = unique_name()
        self.browser = Browser(server, self.player.token)
        if "/sign-on/" in path:
            reply = self.browser.visit(person())
            self.state, self.code = reply["state"], reply["code"]
            if path.endswith("/finish"):
                ok(self.browser.preview(reply))
        if path.endswith("/first-password"):
            self.browser.sign_on(person(), "register")
        elif "/accounts/" in path or path.endswith("/sessions"):
            self.recovery_code = self.player.register(self.name).recovery_code
        self.date = "today" if operation.label.startswith("POST") and path.endswith("/games") else self._closed_date
        if path.endswith("/offline"):
            self.id, self.seed, self.moves = new_id(), "on a train", [{"move": "draw", "elapsed_ms": 0}]
        if "/months/" in path:
            self.period = self._closed_date[:7]
        if "/puzzles/" in path:
            self.level = "easy"
        if path.endswith("/undo"):
            self.number = self.player.act("ban", Guest(server))["number"]
        if path.endswith("/tries"):
            before, move, _ = blunder()
            game = self.player.resign(self.player.play(self.player.deal(deck=before.deck), *before.log(), move))
            self.game_id, self.number = game["id"], game["version"]

    def of(self, values):
        return {name: getattr(self, name, value) for name, value in values.items()}

    @cached_property
    def game_id(self):
        if self._path.endswith("/judgement"):
            return self._puzzle["game"]["id"]
        if "/admin/" in self._path:
            return ok(self._winner.get(f"/dailies/{self._closed_date}/draw3"))["game_id"]
        game = self.player.deal(deck=self.deck)
        if self._path.endswith("/finish"):
            self.player.play(game, *winnable_deal()[1][:-1])
        if self._path.endswith(("/review", "/replay", "/record", "/share")):
            self.player.resign(game)
        return game["id"]

    @cached_property
    def _puzzle(self):
        return ok(self.player.post("/puzzles/next"), 201)

    @property
    def puzzle_id(self):
        return self._puzzle["id"]

    @cached_property
    def race_id(self):
        race_id = ok(self.player.post("/races"), 201)["id"]
        ok(Guest(self.server).post(f"/races/{race_id}/players"))
        if self._path.endswith("/rematch"):
            ok(self.player.post(f"/races/{race_id}/start"))
            self.server.advance(20 * 60 * SECOND)
        return race_id

    @cached_property
    def _match(self):
        match = ok(self.player.post("/matches", json={"pace": self.pace}), 201)
        path = f"/matches/{match['id']}"
        ok(self._winner.post(f"{path}/players"))
        if "/deals/" in self._path:
            ok(self.player.post(f"{path}/start"))
            self.server.advance(5 * SECOND)
        if self._reads_a_deal:
            ok(self.player.post(f"{path}/end"))
        return match

    @property
    def match_id(self):
        return self.race_id if self._path.endswith("/rematch") else self._match["id"]

    @property
    def arena_id(self):
        return ok(self.player.get("/arenas"))["items"][-1]["id"]

    @cached_property
    def code(self):
        if "/shared-games/" not in self._path:
            return self._match["code"]
        game = self.player.resign(self.player.deal(deck=self.deck))
        code = ok(self.player.post(f"/games/{game['id']}/share"), 201)["code"]
        wait_for(lambda: self.player.get(f"/shared-games/{code}/review").is_success, 30)
        return code

    @cached_property
    def _group(self):
        return ok(self.player.post("/groups", json={"name": "Fuzzers"}), 201)

    @property
    def group_id(self):
        return self._group["id"]

    @property
    def invite(self):
        return self._group["invite"]

    @cached_property
    def player_id(self):
        if self._path.endswith(("/admin/players/{player_id}", "/recovery-code")):
            return Guest(self.server).register().id
        if "/groups/" in self._path:
            ok(self._winner.post(f"/invites/{self.invite}/accept"))
        return self._winner.id

    @cached_property
    def notice_id(self):
        moderator_of(self.server).act("rename", self.player, name=unique_name())
        return ok(self.player.get("/players/me/notices"))["items"][0]["id"]

    @cached_property
    def device_code(self):
        return ok(self.player.post("/players/me/device-links"), 201)["code"]

    @cached_property
    def invitation_id(self):
        return ok(self.player.post("/admin/invitations", json={}), 201)["id"]

    @cached_property
    def token_id(self):
        return ok(self.player.post("/players/me/tokens"), 201)["id"]


def valid_case(operation, real):
    """A request that succeeds, so that the route's own reply is checked whatever else is generated."""
    path_parameters = {name: getattr(real, name) for name in re.findall(r"{(\w+)}", operation.path)}
    if operation.path.endswith("/replays"):
        record = real.player.get(f"/games/{real.player.resign(real.player.deal())['id']}/record").text
        return operation.Case(body=record, media_type="text/plain")
    if operation.path.endswith("/players/deleted"):
        return operation.Case(query={"id": [real.player.id, new_id()]})
    if schema := re.search(r"#/components/schemas/(\w+)", str(operation.definition.raw.get("requestBody"))):
        fields = DESCRIPTION["components"]["schemas"][schema[1]]["properties"]
        body = {name: getattr(real, name) for name in fields if hasattr(real, name)}
        return operation.Case(path_parameters=path_parameters, body=body, media_type="application/json")
    query = {"since": real.since} if operation.path.endswith("/idle-players") else None
    return operation.Case(path_parameters=path_parameters, query=query)


def send(case, real):
    headers = {"Authorization": f"Bearer {real.player.token}"}
    response = case.call(base_url=real.server.url, headers=headers, cookies=dict(real.browser.cookies), timeout=60)
    if response.status_code >= 500:
        assert response.json()["code"] in SOLVER_REFUSALS, case.as_curl_command()
    case.validate_response(response, checks=CHECKS)
    return response


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_gets_a_server_error_or_a_reply_outside_the_schema(targets, operation):
    on_each_server = [RealValues(*target, operation) for target in targets]
    times_made = Counter()

    @settings(
        max_examples=LONG_RUN or 10,
        derandomize=not LONG_RUN,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode), st.integers(0, 4), st.booleans())
    def fuzz(case, one_in_five, with_real_fields):
        for real in on_each_server:
            if one_in_five != 4:
                case.path_parameters = real.of(case.path_parameters or {})
            if with_real_fields and isinstance(case.body, dict):
                case.body = real.of(case.body)
            request = repr((real.server.url, case.path_parameters, case.query, case.headers, case.body))
            times_made[request] += 1
            if times_made[request] <= 2:  # a route with few inputs gets the same request again and again
                send(case, real)

    fuzz()
    for target in targets:
        real = RealValues(*target, operation)  # the first ones may be used up: resigned, revoked or deleted
        response = send(valid_case(operation, real), real)
        assert response.status_code < 300, response.text
