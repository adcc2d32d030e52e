import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from app.clock import MINUTE, SECOND
from app.games.store import Deal
from app.matches.hosting import COUNTDOWN, start_deal
from app.matches.house import claim_planning, unplanned_games
from app.matches.quick import WAIT_FOR_A_PERSON
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from tests.callers import Guest, Visitor, ok, refused
from tests.matches.racing import begin, board, enter, establish, hosted, next_round, rating_after, verify
from tests.servers import wait_for


def test_two_who_want_the_same_rules_race_and_are_rated(start_app, database_url):
    server = start_app(database_url)
    first, second, other = establish(server), establish(server), Guest(server)
    waiting = enter(first)
    assert (enter(first)["id"], waiting["size"], enter(other, "draw1")["size"]) == (waiting["id"], 1, 1)
    path = f"/matches/{waiting['id']}"
    refused(other.post(f"{path}/players"), 409, "match_locked")
    refused(first.post(f"{path}/house-players", json={"level": 1}), 403, "not_host")
    paired = enter(second)
    assert paired["rated"]
    assert (paired["id"], paired["size"], enter(second)["id"]) == (waiting["id"], 2, waiting["id"])
    server.advance(COUNTDOWN)
    first.win(begin(first, path))
    assert enter(first)["id"] != waiting["id"]
    second.resign(begin(second, path))

    won, lost = (rating_after(player, 11) for player in (first, second))
    assert won["rating"] > 1500 > lost["rating"] and not won["provisional"]
    assert [(point["match_id"], point["change"]) for point in won["history"][10:]] == [
        (waiting["id"], won["rating"] - 1500)
    ]
    assert [(row["rank"], row["player"]["id"]) for row in ok(Visitor(server).get("/ratings"))["items"]] == [
        (1, first.id),
        (2, second.id),
    ]

    private, players = hosted(server, pace="live")
    next_round(server, players[0], private)
    for player in players:
        player.resign(begin(player, private))
    assert ok(players[0].get("/players/me/rating"))["races"] == 0


def test_alone_one_races_a_house_player_whose_game_can_be_watched(start_app, database_url):
    server = start_app(database_url)
    player, cancelled = Guest(server), Guest(server)
    gone = f"/matches/{enter(cancelled)['id']}"
    ok(cancelled.delete(f"{gone}/players/me"))
    path = f"/matches/{enter(player)['id']}"
    assert path != gone and ok(player.get(path))["size"] == 1
    server.advance(WAIT_FOR_A_PERSON)
    wait_for(lambda: ok(player.get(path))["deals"][0]["opens_at"] and cancelled.get(gone).status_code == 404)
    server.advance(COUNTDOWN + 15 * SECOND)

    def house():
        return next(row for row in ok(player.get(path))["players"] if row["player"]["id"] != player.id)

    assert (house()["player"]["house_level"], house()["player"]["bot"]) == (2, True)
    assert wait_for(lambda: house()["moves"], 60) < 60
    player.resign(begin(player, path))
    server.advance(14 * MINUTE)
    wait_for(lambda: house()["status"] != "playing" or server.advance(SECOND))
    replay = ok(player.get(f"{path}/deals/1/games/{house()['player']['id']}"))
    gaps = [later["elapsed_ms"] - earlier["elapsed_ms"] for earlier, later in pairwise(replay["moves"][:10])]
    assert min(gaps) > 100 and len(set(gaps)) > 1
    assert verify(server, path).returncode == 0
    assert rating_after(player, 1)["rating"] < 1500 and ok(player.get("/players/me/rating"))["provisional"]


def test_a_host_seats_house_players_in_own_time_too(server):
    path, (host, rival) = hosted(server, pace="own_time", deals=2, seats=3)
    refused(rival.post(f"{path}/house-players", json={"level": 1}), 403, "not_host")
    assert [ok(host.post(f"{path}/house-players", json={"level": 1}))["size"] for _ in range(2)] == [3, 3]
    refused(host.post(f"{path}/house-players", json={"level": 2}), 409, "match_full")
    wait_for(lambda: server.advance(MINUTE) or all(board(host, path, number) for number in (1, 2)), 60)
    assert ok(host.get(f"{path}/standings"))["items"][0]["player"]["house_level"] == 1


def test_a_crowd_on_two_servers_is_paired_off(start_server, postgres):
    database_url = postgres.new_database()
    servers = [start_server(database_url) for _ in range(2)]
    players = [Guest(servers[number % 2]) for number in range(8)]
    with ThreadPoolExecutor(8) as threads:
        ids = [match["id"] for match in threads.map(enter, players)]
    assert [ids.count(match_id) for match_id in ids] == [2] * 8
    assert all(ok(players[0].get(f"/matches/{match_id}"))["deals"][0]["opens_at"] for match_id in ids)


def test_a_house_player_soon_plays_if_the_server_that_was_planning_for_it_dies(server):
    path, (host,) = hosted(server, 1, pace="live")

    def start_and_claim_the_planning(tx):
        match_id, rules = path.rpartition("/")[2], PRESETS["draw3"].rules
        start_deal(tx, match_id, host.id, 1, Deal(rules, Game.from_seed(rules, "planned").deck, "match"))
        [booked] = [each for each in unplanned_games(tx, live=True) if each.match_id == match_id]
        assert claim_planning(tx, booked)

    ok(host.post(f"{path}/house-players", json={"level": 1}))
    asyncio.run(server.database.write(start_and_claim_the_planning))
    server.advance(COUNTDOWN + 5 * SECOND)
    assert wait_for(lambda: any(row["moves"] for row in ok(host.get(path))["players"]), 15)
