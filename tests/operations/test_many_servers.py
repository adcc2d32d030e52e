"""Two servers on one PostgreSQL, behind Caddy, with no sticky routing."""

import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from app.clock import SECOND
from app.server.guards import MAX_BODY_BYTES, MAX_HEADER_BYTES
from app.web.limits import SIGN_INS_BY_NAME_AND_ADDRESS
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, winning_line
from tests.operations.crowd import Crowd
from tests.operations.proxy import Proxy
from tests.servers import Server

SETTINGS = {"KLONDIKE_RATE_LIMITS": "on", "KLONDIKE_TRUSTED_PROXIES": "127.0.0.1", "KLONDIKE_METRICS_TOKEN": "sesame"}


@pytest.fixture(scope="module")
def pair(request, postgres, tmp_path_factory):
    folder, database_url = tmp_path_factory.mktemp("pair"), postgres.new_database()
    servers = [Server(folder, database_url, **SETTINGS) for _ in range(2)]
    for server in servers:
        request.addfinalizer(server.launch().stop)
    return [server.wait_until_ready() for server in servers]


@pytest.fixture
def proxy(pair, tmp_path):
    proxy = Proxy(tmp_path, pair)
    yield proxy
    proxy.stop()


def process_of(response):
    return response.headers["x-request-id"].partition("-")[0]


def same_from_both(caller, path):
    responses = [caller.get(path) for _ in range(4)]
    assert len({process_of(response) for response in responses}) == 2
    assert all(ok(response) == ok(responses[0]) for response in responses)
    return ok(responses[0])


def at(server, guest):
    return Visitor(server, guest.token)


def next_where(events, condition):
    give_up_at = time.monotonic() + 20
    while not condition(event := next(events)):
        assert time.monotonic() < give_up_at
    return event


def test_servers_asked_at_once_for_a_new_daily_agree(pair, proxy):
    pair[0].fresh_day()
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(lambda server: ok(Visitor(server).get("/dailies/today/draw3")), pair)
    assert first == second == same_from_both(Visitor(proxy), "/dailies/today/draw3")


def test_an_attempt_begun_on_both_servers_at_once_is_one_game(pair):
    guest = Guest(pair[0])
    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(lambda server: at(server, guest).post("/dailies/today/draw3/games"), pair))
    assert sorted(reply.status_code for reply in replies) == [200, 201]
    assert replies[0].json()["id"] == replies[1].json()["id"]


def test_a_daily_played_across_both_reaches_every_board_and_stream(pair, proxy):
    winner, loser = Guest(proxy), Guest(proxy)
    game = winner.begin_daily("draw1")
    board, watcher = "/dailies/today/draw1/leaderboard", Visitor(proxy)
    with watcher.events(f"{board}/events") as one, watcher.events(f"{board}/events") as other:
        assert next(one)["total"] == next(other)["total"] == 0
        loser.resign(loser.begin_daily("draw1"))
        for move in winning_line(proxy, game):
            game = ok(winner.submit(game, move, version=game["version"]))
        for events in (one, other):
            live = next_where(events, lambda event: event["total"] == 2)
            assert [row["player"]["id"] for row in live["items"]] == [winner.id, loser.id]
    assert same_from_both(watcher, board)["items"] == live["items"]
    assert same_from_both(winner, "/standings/draw1/all")["me"]["points"] == 100


def test_race_progress_crosses_between_servers(pair, proxy):
    host, rival = Guest(pair[0]), Guest(proxy)
    race = f"/races/{ok(host.post('/races'), 201)['id']}"
    ok(rival.post(f"{race}/players"))
    with at(pair[1], rival).events(f"{race}/events") as direct, rival.events(f"{race}/events") as proxied:
        ok(host.post(f"{race}/start"))
        pair[0].advance(5 * SECOND)
        game = {"id": ok(host.get(race))["game_id"]}
        *most, last = winning_line(proxy, game)
        host.play(game, *most)
        for events in (direct, proxied):
            next_where(events, lambda event: event["racers"][0]["cards"] == 51)
        host.play(game, last)
        rival.resign({"id": ok(rival.get(race))["game_id"]})
        endings = [list(events)[-1] for events in (direct, proxied)]
    assert endings[0] == endings[1] == same_from_both(rival, race)
    assert (endings[0]["status"], endings[0]["winner_id"]) == ("finished", host.id)


def test_sign_in_attempts_are_counted_across_servers_by_the_true_address(proxy):
    name = Guest(proxy).register().name
    guesser, processes = Visitor(proxy), set()
    for attempt in range(SIGN_INS_BY_NAME_AND_ADDRESS.uses):
        claim = {"X-Forwarded-For": f"192.0.2.{attempt}"}
        response = guesser.post("/sessions", json={"name": name, "password": "a wrong guess"}, headers=claim)
        refused(response, 403, "wrong_credentials")
        processes.add(process_of(response))
    assert len(processes) == 2
    right = {"name": name, "password": PASSWORD}
    for _ in range(2):
        refused(guesser.post("/sessions", json=right), 429, "rate_limited")


def test_a_token_revoked_on_one_server_is_dead_on_the_other(pair):
    guest = Guest(pair[1])
    game = guest.play(guest.deal(), "draw")
    ok(at(pair[0], guest).delete("/sessions/current"), 204)
    refused(guest.submit(game, "draw"), 401, "unauthenticated")


def test_the_proxy_serves_pages_and_the_servers_clock_but_no_metrics(pair, proxy):
    day = pair[0].fresh_day()
    page = httpx.get(proxy.url, verify=False)
    assert "<title>" in page.text
    assert f"{day:%d %b %Y}" in page.headers["date"]
    ok(Visitor(proxy).post("/players", headers={"Origin": proxy.url}), 201)
    refused(Visitor(proxy, "sesame").get(f"{proxy.url}/metrics"), 404, "not_found")


def test_the_proxy_refuses_large_requests_as_the_servers_do(proxy):
    ok(Visitor(proxy).post("/players", content="{}".ljust(MAX_BODY_BYTES)), 201)
    refused(Visitor(proxy).post("/players", content="{}".ljust(MAX_BODY_BYTES + 1)), 413, "body_too_large")
    padding = "x" * (MAX_HEADER_BYTES + 1)
    refused(Visitor(proxy).get("/rules", headers={"X-Padding": padding}), 431, "headers_too_large")
    refused(Visitor(proxy).get(f"/{padding}"), 431, "headers_too_large")


def test_play_goes_on_without_one_server_and_waits_without_both(pair, proxy):
    with Crowd(proxy) as crowd:
        crowd.wait_for_progress()
        pair[0].kill()
        crowd.wait_for_progress()
        pair[1].kill()
        crowd.wait_until_each(lambda mover: len(mover.refusals) > 1)
        for server in [server.launch() for server in pair]:
            server.wait_until_ready()
        crowd.wait_for_progress()
    assert crowd.lost_connections == 0
    for refusal in crowd.refusals:
        refused(refusal, 503, "server_unavailable")
        assert refusal.headers["retry-after"] == "1"
    crowd.assert_all_stored_on(proxy)
