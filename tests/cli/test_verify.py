import sqlite3
from contextlib import closing

import httpx

from klondike_client import Client
from tests.callers import Guest, ok
from tests.servers import ROOT, free_port, klondike_here


def test_an_honest_daily_verifies_and_each_kind_of_tampering_shows(start_app):
    server = start_app()
    day = server.fresh_day()
    winner, quitter, idler, bot = (Guest(server) for _ in range(4))
    won = winner.win(winner.begin_daily())
    quitter.resign(quitter.play(quitter.begin_daily(), "draw", "undo"))
    idler.begin_daily()
    ok(bot.register().post("/accounts/me/bot"))
    bot.win(bot.begin_daily())
    early = klondike_here("verify", server.url, day)
    assert early.returncode == 1 and "until it closes" in early.stderr

    server.fresh_day()
    honest = klondike_here("verify", server.url, day)
    assert honest.returncode == 0 and "draw3: 4 games replayed" in honest.stdout
    noted = klondike_here("verify", server.url, day, "--rules", "draw3", "--commitment", "0" * 64)
    assert noted.returncode == 1 and "not the one that you noted" in noted.stdout

    for tampering, expected in (
        ("UPDATE ladder_entries SET sort_key = x'fffe' WHERE player_id = :player AND ladder LIKE '%undo%'", "no undo:"),
        ("UPDATE results SET score = 9999 WHERE game_id = :game", "has score 9999"),
        ("UPDATE ladder_entries SET sort_key = x'ffff' WHERE player_id = :player", "has rank 3"),
        ("DELETE FROM ladder_entries WHERE player_id = :player", "is missing"),
        ("UPDATE games SET clock_ms = 0 WHERE id = :game", "times of the moves"),
        ("UPDATE moves SET move = 'undo' WHERE game_id = :game AND number = 1", "move 1, 'undo', is refused"),
    ):
        with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"), isolation_level=None)) as database:
            database.execute(tampering, {"game": won["id"], "player": winner.id})
        found = klondike_here("verify", server.url, day)
        assert found.returncode == 1 and expected in found.stdout, found.stdout


def test_boards_that_a_server_does_not_claim_to_keep_are_not_held_against_it(start_app, monkeypatch):
    server = start_app()
    day, player = server.fresh_day(), Guest(server)
    player.resign(player.play(player.begin_daily(), "draw", "undo"))
    server.fresh_day()
    unfiltered = Client.leaderboard
    monkeypatch.setattr(Client, "leaderboard", lambda *board, undos=None, **order: unfiltered(*board, **order))
    assert "no undo:" in klondike_here("verify", server.url, day).stdout

    described = (ROOT / "tests/data/releases/0.2.0/openapi.json").read_bytes()
    monkeypatch.setattr(httpx, "get", lambda *_, **__: httpx.Response(200, content=described))
    earlier = klondike_here("verify", server.url, day)
    assert earlier.returncode == 0 and "keeps no boards of games without undo" in earlier.stdout, earlier.stdout
    monkeypatch.setattr(Client, "leaderboard", unfiltered)
    assert "no undo:" in klondike_here("verify", server.url, day).stdout, "a board that it shows but does not declare"


def test_no_server_is_one_clear_line():
    done = klondike_here("verify", f"http://127.0.0.1:{free_port()}", "2027-01-01")
    assert done.returncode == 1 and done.stderr.startswith("klondike: Cannot reach")
