import base64
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from app.clock import DAY, MINUTE, rfc3339
from app.games.store import begin_games
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve
from tests.callers import Guest, ok, refused, secret_deal

SEED = "on a train"


def winning_line(rules, seed):
    deal = Game.from_seed(parse_rules(rules), seed)
    return list(solve(deal.rules, deal.position, Budget(60)).moves)


@pytest.fixture(scope="module")
def line():
    return winning_line("draw1", SEED)


class Traveller(Guest):
    """A player with one game from the train, in which each move took a second."""

    def __init__(self, server):
        super().__init__(server)
        self.trip = {"id": base64.b32encode(os.urandom(10)).decode().lower(), "rules": "draw1", "seed": SEED}

    def send_game(self, moves, version=0, **more):
        timed = [{"move": move, "elapsed_ms": 1000 * number} for number, move in enumerate(moves, version + 1)]
        return self.post("/games/offline", json=self.trip | {"moves": timed, "version": version} | more)

    def log(self):
        return [(each["move"], each["elapsed_ms"]) for each in ok(self.get(f"/games/{self.trip['id']}/moves"))["items"]]


def test_a_game_arrives_once_however_often_it_is_sent_and_keeps_its_own_times(server, line):
    player = Traveller(server)
    with ThreadPoolExecutor(4) as pool:
        replies = [ok(reply) for reply in pool.map(player.send_game, [line[:10]] * 4)]
    assert {(game["version"], game["origin"], game["seed"]) for game in replies} == {(10, "offline", SEED)}
    assert all(replies[0]["stock"]) and all(replies[0]["tableau"][6]["down"])
    refused(player.send_game(line), 409, "stale_version")

    server.advance(2 * DAY)
    won = ok(player.send_game(line[10:], 10))
    assert (won["status"], won["elapsed_ms"]) == ("won", 1000 * len(line))
    assert ok(player.send_game(line[10:], 10)) == ok(player.send_game(line[:10])) == won
    assert player.log() == [(move, 1000 * number) for number, move in enumerate(line, 1)]
    assert ok(player.get("/games"))["items"] == [won]


def test_every_move_is_checked_and_the_legal_ones_before_a_bad_one_stand(server):
    player = Traveller(server)
    refused(player.send_game(["draw", "sideways"]), 422, "unreadable_move")
    assert ok(player.get("/games"))["items"] == []
    problem = refused(player.send_game(["draw", "KS-f", "draw"], resign=True), 422, "illegal_move")
    assert (problem["applied"], problem["game"]["status"], player.log()) == (1, "playing", [("draw", 1000)])


def test_time_never_runs_back_or_overflows(server):
    player = Traveller(server)
    moves = [{"move": "draw", "elapsed_ms": time} for time in (5000, 10, 10**30)]
    ok(player.post("/games/offline", json=player.trip | {"moves": moves}))
    assert [time for _, time in player.log()] == [5000, 5000, 7 * DAY]


def test_giving_up_counts_once_and_never_ends_a_game_that_has_gone_on(server):
    player = Traveller(server)
    ok(player.send_game(["draw", "draw"]))
    assert ok(player.send_game(["draw"], resign=True))["status"] == "playing"
    assert ok(player.send_game(["draw", "draw"], resign=True))["status"] == "resigned"
    assert refused(player.send_game([], 2, resign=True), 409, "game_over")["game"]["version"] == 2


def test_an_id_reaches_no_other_game(server):
    player, other = Traveller(server), Traveller(server)
    ok(player.send_game(["draw"]))
    refused(other.send_game(["draw"], id=player.trip["id"]), 404, "not_found")
    refused(other.send_game(["draw"], 3), 404, "not_found")
    refused(player.send_game(["draw"], 1, seed="another"), 409, "id_taken")
    daily = player.begin_daily("draw1")
    problem = refused(player.send_game(["draw"], id=daily["id"], seed=secret_deal(server, daily)[1]), 409, "id_taken")
    assert "game" not in problem
    assert (player.game(daily)["version"], len(player.log())) == (0, 1)


def test_an_offline_game_is_a_kind_of_its_own_with_no_best_and_a_challenge_says_so(server, line):
    player = Traveller(server)
    ok(player.send_game(line[:5]))
    ok(player.post(f"/games/{player.trip['id']}/hints", json={"kind": "fair"}))
    server.advance(MINUTE)
    ok(player.send_game(line[5:], 5))
    [totals] = ok(player.get("/players/me/record"))["rule_sets"]
    assert [totals[name] for name in ("category", "won", "best_time_ms", "best_score")] == ["offline", 1, None, None]
    challenge = ok(player.post("/matches", json={"from_game": player.trip["id"]}), 201)
    [row] = ok(player.get(f"/matches/{challenge['id']}/deals/1/leaderboard"))["items"]
    assert row["marks"] == ["hinted", "offline"]


def test_seeds_fetched_ahead_are_winnable_and_shared_for_ten_minutes(server):
    def seeds():
        return ok(Guest(server).get("/games/offline/seeds", params={"rules": "draw1"}))["seeds"]

    server.advance(10 * MINUTE)
    first = seeds()
    assert len(set(first)) == len(first) > 1 and seeds() == first
    assert all(winning_line("draw1", seed) for seed in first[:3])
    server.advance(10 * MINUTE)
    assert not set(seeds()) & set(first)
    refused(Guest(server).get("/games/offline/seeds", params={"rules": "bridge"}), 422, "invalid_rules")


def test_games_are_listed_by_when_they_were_dealt_and_never_in_the_future(server):
    player, now = Guest(server), server.now()
    online = player.deal()["id"]
    dealt = {name * 16: rfc3339(now + days * DAY) for name, days in (("b", -8), ("d", -4000), ("a", 50), ("c", -9))}
    for game_id, created_at in dealt.items():
        ok(player.post("/games/offline", json={"id": game_id, "seed": SEED, "created_at": created_at}))
    listed = ok(player.get("/games", params={"status": "playing"}))["items"]
    assert [game["id"] for game in listed] == ["a" * 16, online, "b" * 16, "c" * 16, "d" * 16]
    assert listed[0]["created_at"] < rfc3339(now + DAY) and listed[2]["created_at"] == dealt["b" * 16]


def test_one_id_sent_by_two_players_through_two_servers_goes_to_one(start_app, database_url, monkeypatch):
    first, second = (Traveller(start_app(database_url)) for _ in range(2))
    second.trip, both_have_looked = first.trip, threading.Barrier(2)

    def begin_together(*arguments, **options):
        with suppress(threading.BrokenBarrierError):
            both_have_looked.wait(0.3)
        return begin_games(*arguments, **options)

    monkeypatch.setattr("app.games.offline.begin_games", begin_together)
    with ThreadPoolExecutor() as threads:
        assert sorted(threads.map(lambda player: player.send_game(["draw"]).status_code, (first, second))) == [200, 404]
