import subprocess
import sys
import threading

import pytest

from klondike_client import Client, Game, KlondikeError, NextPuzzle, Notice, Puzzle
from tests.callers import PASSWORD, unique_name
from tests.samples import winnable_deal
from tests.servers import ROOT


def test_a_game_through_the_client(shared_server):
    deck, line = winnable_deal()
    with Client(shared_server.url + "/") as client:
        assert client.create_player("Patience")["id"] == client.me()["id"]
        game = client.new_game(deck=deck)
        assert Game.__required_keys__ <= set(game)
        assert client.hint(game, "solver")["verdict"] == "winnable"
        with pytest.raises(KlondikeError) as refusal:
            client.move(game, "recycle")
        assert (refusal.value.status, refusal.value.code, refusal.value.problem["applied"]) == (422, "illegal_move", 0)
        client.move(game, *line[:-3])
        assert client.finish(client.game(game["id"]))["status"] == "won"
        assert client.solve(deck=deck, moves=line[:-1])["moves"] == line[-1:]
        assert client.new_game(greenfelt=2027)["tableau"][0]["up"] == ["4H"]


def test_a_notice_through_the_client(server):
    with Client(server.url) as guest, Client(server.url) as other:
        other.create_player()
        other.register(guest.create_player(unique_name())["name"], PASSWORD)
        [notice] = guest.notices()
        assert (notice["kind"], set(notice)) == ("name_taken", Notice.__required_keys__)
        guest.dismiss(notice)
        assert guest.notices() == []


def test_a_profile_and_a_shared_game_through_the_client(server):
    server.fresh_day()
    with Client(server.url) as player, Client(server.url) as reader:
        player_id, _ = player.create_player()["id"], reader.create_player()
        player.resign(player.move(player.begin_daily(), "draw", "undo"))
        assert (len(list(reader.leaderboard())), list(reader.leaderboard(undos="none"))) == (1, [])
        assert player.set_public(True)["public"]
        profile = reader.profile(player_id)
        assert (profile["totals"]["played"], profile["results"]["items"]) == (1, list(reader.results_of(player_id)))
        assert reader.challenge_player(player_id)["id"] == player.notices()[0]["id"]

        game = player.resign(player.new_game())
        code = player.share(game)
        assert reader.shared_game(code)["deck"] == game["deck"]
        player.withdraw_share(game)
        with pytest.raises(KlondikeError, match="withdrawn"):
            reader.shared_game(code)


def test_a_second_device_through_the_client(server):
    with Client(server.url) as first, Client(server.url) as second:
        first.create_player()
        first.change_settings(felt="blue")
        second.create_player()
        game = second.new_game()
        assert second.sign_in_with_code(first.device_link()["code"], bring_games=True)["settings"] == {"felt": "blue"}
        assert first.game(game["id"])["id"] == game["id"]
        assert not first.next_puzzle(level="easy")["rated"]


def test_a_puzzle_through_the_client(shared_server):
    with Client(shared_server.url) as client:
        client.create_player()
        given = client.next_puzzle()
        assert NextPuzzle.__required_keys__ <= set(given) and client.puzzle(given["id"])["result"] == "playing"
        client.resign(given["game"])
        puzzle = client.puzzle(given["id"])
        assert set(puzzle) == Puzzle.__required_keys__ | Puzzle.__optional_keys__ and puzzle["result"] == "failed"
        assert client.puzzle_record()["rating"] == 1500 + puzzle["change"]


def test_a_move_waits_out_a_restart(start_server):
    server = start_server()
    with Client(server.url, retries=8) as client:
        client.create_player()
        game = client.new_game()
        server.stop()
        restart = threading.Timer(0.3, server.start)
        restart.start()
        assert client.move(game, "draw")["version"] == 1
        restart.join()


@pytest.mark.parametrize("options", [[], ["--blind"]], ids=["greedy", "blind"])
def test_the_example_bot_plays_the_daily_and_ranks_among_bots(shared_server, options):
    name = unique_name("Bot")
    command = [sys.executable, ROOT / "examples/daily_bot.py", shared_server.url, name, PASSWORD, *options]
    first, again = (subprocess.run(command, capture_output=True, text=True, check=True).stdout for _ in range(2))
    with Client(shared_server.url) as client:
        [row] = [row for row in client.leaderboard(rules="draw1", league="bots") if row["player"]["name"] == name]
        assert name not in [row["player"]["name"] for row in client.leaderboard(rules="draw1")]
    assert first == again and f"{row['cards']} cards home" in first and row["moves"] > 24


def test_a_match_through_the_client(server):
    with Client(server.url) as host, Client(server.url) as friend:
        ids = [client.create_player()["id"] for client in (host, friend)]
        match = host.create_match("own_time", rules="draw1", deals=2)
        assert friend.join_match(friend.match_by_code(match["code"].lower()), "Pal")["size"] == 2
        game = friend.resign(friend.move(friend.begin_deal(match), "draw"))
        assert host.end_deal(match)["deals"][0]["seed"]
        assert [(row["player"]["name"], row["points"]) for row in host.match_leaderboard(match)] == [("Pal", 100)]
        assert [row["player"]["id"] for row in host.match_standings(match)] == ids[::-1]
        assert [len(ranked["moves"]) for ranked in host.match_games(match)] == [1]
        assert friend.challenge(game)["kind"] == "challenge"
        assert (host.leave_match(match, ids[1])["size"], len(list(friend.matches(active=True)))) == (1, 1)
        live = host.seat_house_player(host.create_match("live"), 1)
        assert host.start_deal(live)["deals"][0]["opens_at"]
        assert (friend.race_now("vegas-draw3")["kind"], friend.rating()["rating"]) == ("quick", 1500)
