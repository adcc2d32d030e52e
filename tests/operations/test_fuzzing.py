"""Schemathesis sends each route valid and invalid requests, made from our OpenAPI description.

Made-up ids would all end at 404, so most requests get real ones, and a real token. The run is short and
always the same; for a long one with new requests, set FUZZ_EXAMPLES=150.
"""

import os
from functools import cached_property

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from app.clock import SECOND
from app.main import create_api
from tests.callers import PASSWORD, Guest, ok
from tests.samples import winnable_deal

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
SCHEMA = schemathesis.openapi.from_dict(create_api().openapi())
SCHEMA.config.max_stream_events = 1  # a live stream would never end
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
def closed_daily(server):
    """Its date, and a player who won it."""
    day, winner = server.fresh_day(), Guest(server)
    winner.win(winner.begin_daily())
    server.fresh_day()
    return day.isoformat(), winner


class RealValues:
    """A new player's real value for each parameter or field of that name, made when a route first needs it."""

    rules = "draw3"
    period = "all"
    password = new_password = PASSWORD
    moves = ("draw",)
    deck = winnable_deal()[0]

    def __init__(self, server, closed_daily, operation):
        self._server = server
        self._path = path = operation.path
        self._closed_date, self._winner = closed_daily
        self.player = self._winner if path.endswith("/share") else Guest(server)
        if "/accounts/" in path or path.endswith("/sessions"):
            self.recovery_code = self.player.register().recovery_code
        self.name = self.player.name
        self.date = "today" if operation.label.startswith("POST") and path.endswith("/games") else self._closed_date

    def of(self, values):
        return {name: getattr(self, name, value) for name, value in values.items()}

    @cached_property
    def game_id(self):
        game = self.player.deal(deck=self.deck)
        if self._path.endswith("/finish"):
            self.player.play(game, *winnable_deal()[1][:-1])
        if self._path.endswith(("/review", "/replay", "/record")):
            self.player.resign(game)
        return game["id"]

    @cached_property
    def race_id(self):
        race_id = ok(self.player.post("/races"), 201)["id"]
        ok(Guest(self._server).post(f"/races/{race_id}/players"))
        if self._path.endswith("/rematch"):
            ok(self.player.post(f"/races/{race_id}/start"))
            self._server.advance(20 * 60 * SECOND)
        return race_id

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
        if "/groups/" in self._path:
            ok(self._winner.post(f"/invites/{self.invite}/accept"))
        return self._winner.id

    @cached_property
    def token_id(self):
        return ok(self.player.post("/players/me/tokens"), 201)["id"]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_gets_a_server_error_or_a_reply_outside_the_schema(server, closed_daily, operation):
    real = RealValues(server, closed_daily, operation)
    statuses = set()

    def send(case, real_path, real_body):
        if real_path:
            case.path_parameters = real.of(case.path_parameters or {})
        if real_body and isinstance(case.body, dict):
            case.body = real.of(case.body)
        if real_body and operation.path.endswith("/replays"):
            case.body = real.player.get(f"/games/{real.player.resign(real.player.deal())['id']}/record").text
        case.headers["Authorization"] = f"Bearer {real.player.token}"
        response = case.call(base_url=server.url, timeout=60)
        statuses.add(response.status_code)
        if response.status_code >= 500:
            assert response.json()["code"] in SOLVER_REFUSALS, case.as_curl_command()
        case.validate_response(response, checks=CHECKS)

    @settings(
        max_examples=LONG_RUN or 10,
        derandomize=not LONG_RUN,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode), st.integers(0, 4), st.booleans())
    def fuzz(case, made_up, real_body):
        send(case, made_up != 4, real_body if statuses else True)

    fuzz()
    assert min(statuses) < 300, "No request got past the route's checks. Give RealValues what it needs."
