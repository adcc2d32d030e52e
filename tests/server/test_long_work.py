"""Long work goes in steps. These tests stop it between two, and look at what everyone else then meets."""

import asyncio
import csv
import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import func, select

from app.accounts.deletion import Deleter
from app.boards import spreadsheets
from app.boards.queries import read_standings
from app.boards.standings import Season
from app.boards.tables import ladder_entries
from app.clock import DAY, date_of, system_clock
from app.contests.listing import finish_relisting, relist_player
from app.contests.tables import relistings
from app.dailies.days import Day
from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.db.schema import metadata
from app.games import expiry
from app.games.tables import games
from app.players.service import change_player
from app.players.tokens import issue_token
from app.scheduling.turns import ON_BEHALF_OF
from bench.server import filling
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from tests.callers import Guest, Visitor, ok, peek, refused
from tests.matches.racing import begin, hosted
from tests.servers import klondike_here, wait_for

DAYS = 15


@pytest.fixture
def database(database_url):
    migrate(url := parse_url(database_url))
    with closing(Database(url)) as database:
        yield database


def write(database, function, *arguments):
    return asyncio.run(database.write(function, *arguments))


def set_banned(tx, player_id, banned):
    change_player(tx, player_id, {"banned": banned})
    return relist_player(tx, player_id)


def ladders(database):
    return asyncio.run(database.read(lambda tx: sorted(map(tuple, tx.execute(select(ladder_entries))))))


def test_a_ban_that_a_restart_interrupts_is_finished_and_can_be_undone_half_way(database, database_url, start_app):
    player_id = write(database, filling.fill_regular, DAYS, 0)
    whole = ladders(database)
    assert write(database, set_banned, player_id, True)
    assert 0 < len(ladders(database)) < len(whole)
    write(database, set_banned, player_id, False)
    asyncio.run(finish_relisting(database, player_id))
    assert ladders(database) == whole

    write(database, set_banned, player_id, True)
    server = start_app(database_url)
    wait_for(lambda: not peek(server, select(relistings)))
    assert ladders(database) == []
    assert klondike_here("moderate", "unban", player_id, "--database", database_url).returncode == 0
    assert ladders(database) == whole


def test_a_deletion_that_a_restart_interrupts_is_finished(database, database_url, start_app):
    player_id = write(database, filling.fill_regular, DAYS, 20)
    token = write(database, issue_token, player_id, "session").secret
    asyncio.run(Deleter(database).begin(player_id))
    assert asyncio.run(database.read(lambda tx: tx.scalar(select(func.count()).select_from(games)))) == 2 * DAYS + 20

    server = start_app(database_url)
    refused(Visitor(server, token).get("/players/me"), 401, "unauthenticated")
    wait_for(lambda: not any(player_id in str(peek(server, select(table))) for table in metadata.sorted_tables))
    assert ok(Visitor(server).get("/standings/draw1/all"))["total"] == 0


def test_an_export_has_every_game_once(database, database_url, start_app):
    token = write(database, issue_token, write(database, filling.fill_regular, DAYS, 20), "session").secret
    exported = ok(Visitor(start_app(database_url), token).get("/players/me/export"))["games"]
    assert len({game["id"] for game in exported}) == len(exported) == 2 * DAYS + 20
    assert all(game["status"] == "won" and len(game["moves"]) == game["version"] for game in exported)


def test_only_those_who_need_a_dailys_close_wait_for_it(database, database_url, start_app, monkeypatch):
    day, size, allowed = Day(date_of(system_clock() - DAY), "draw3"), 70, threading.Event()
    first_id, *_ = write(database, filling.fill_open_daily, day, size)
    write(database, filling.close_daily, day, system_clock())
    expire_some = expiry._expire_some

    def crawl(tx, most, whose):
        """The close makes no headway until it is allowed to."""
        is_close = not whose.player_id and whose.contest_ids in ((), (day.contest_id,))
        return (is_close and not allowed.wait(0.005)) or expire_some(tx, most, whose)

    monkeypatch.setattr(expiry, "_expire_some", crawl)
    monkeypatch.setattr("app.dailies.dependencies._BOARD_PATIENCE_SECONDS", 0.05)
    server, board = start_app(database_url), f"/dailies/{day.contest_id}/leaderboard"
    with ThreadPoolExecutor() as threads:
        try:
            download = threads.submit(Visitor(server).get, f"/dailies/{day.contest_id}/games/ndjson")
            path, (host, other) = hosted(server, pace="own_time")
            host.resign(host.play(host.begin_daily(), "draw"))
            assert ok(host.get("/dailies/today/draw3/leaderboard"))["counting"] is False
            begin(other, path)
            assert ok(host.post(f"{path}/deals/1/end"))["status"] == "finished"
            [own] = ok(Visitor(server, write(database, issue_token, first_id, "api").secret).get("/games"))["items"]
            so_far = ok(host.get(board))
            assert (own["status"], so_far["counting"], so_far["total"], download.done()) == ("expired", True, 1, False)
        finally:
            allowed.set()
        assert len(download.result().text.splitlines()) == size
    assert (ok(host.get(board))["counting"], ok(host.get(board))["total"]) == (False, size)


def test_a_move_passes_a_crowd_of_other_writes(database):
    order, gate = [], threading.Event()

    async def scenario():
        crowd = [
            asyncio.create_task(database.write(lambda _: gate.wait() and order.append("other"))) for _ in range(30)
        ]
        await asyncio.sleep(0)
        move = database.write_batched(lambda _, items: [order.append(item) for item in items], "move")
        gate.set()
        await asyncio.gather(move, *crowd)

    asyncio.run(scenario())
    assert (len(order), order.index("move")) == (31, 2)


def test_a_write_passes_a_crowd_that_makes_the_same_one_for_another_route(database):
    order, gate = [], threading.Event()

    async def count(route):
        ON_BEHALF_OF.set(route)
        await database.write(lambda _: gate.wait() and order.append(route))

    async def scenario():
        writes = asyncio.gather(*map(count, ["new game"] * 30 + ["hint"]))
        await asyncio.sleep(0)
        gate.set()
        await writes

    asyncio.run(scenario())
    assert (len(order), order.index("hint")) == (31, 2)


def test_a_crowd_on_one_route_leaves_a_reader_for_the_others(start_app, monkeypatch):
    held, gate = [], threading.Event()
    monkeypatch.setattr("app.games.queries.newest_first", lambda _, **__: held.append(None) or (gate.wait() and []))
    player = Guest(server := start_app())
    with ThreadPoolExecutor(8) as threads:
        try:
            crowd = [threads.submit(Visitor(server, player.token).get, "/games") for _ in range(8)]
            wait_for(lambda: len(held) >= 3 and server.database._read_turns.pending >= len(crowd))
            assert (ok(player.get("/players/me"))["id"], len(held)) == (player.id, 3)
        finally:
            gate.set()
    assert [ok(reply.result())["items"] for reply in crowd] == [[]] * 8


def test_long_reads_hold_up_no_short_one_and_equal_ones_are_shared_but_never_stale(database):
    runs, began, gate = [], threading.Event(), threading.Event()

    def board(_tx, name):
        runs.append(name)
        began.set()
        gate.wait()
        return len(runs)

    async def scenario():
        try:
            early = asyncio.create_task(database.read_long(board, "a"))
            await asyncio.to_thread(began.wait)
            late = [asyncio.create_task(database.read_long(board, name)) for name in "a" * 20 + "b"]
            assert await database.read(lambda tx: tx.scalar(select(7))) == 7
        finally:
            gate.set()
        return await asyncio.gather(early, *late)

    assert asyncio.run(scenario()) == [1, *[3] * 20, 2]  # the crowd waits to gather, and "b" goes ahead


def test_a_spreadsheet_has_everyone_once_though_a_player_climbs_meanwhile(database_url, start_app, monkeypatch):
    monkeypatch.setattr(spreadsheets, "_ROWS_AT_ONCE", 2)
    server = start_app(database_url)
    server.fresh_day()
    players = {name: Guest(server, name) for name in ("Ace", "Deuce", "Trey", "Jack", "Queen")}
    for player in players.values():
        player.resign(player.begin_daily())
    before = [row["player"]["name"] for row in ok(player.get("/standings/draw3/all"))["items"]]
    climber, season = players[before[-1]], Season("all", "draw3", "people")
    server.fresh_day()

    async def download():
        pages = spreadsheets.spreadsheet(server.database, lambda tx, page: read_standings(tx, season, page), (), None)
        rows = [*await anext(pages), *await anext(pages)]
        await asyncio.to_thread(lambda: climber.win(climber.begin_daily()))
        return rows + [row async for page in pages for row in page]

    assert [(rank, name) for rank, name, _ in asyncio.run(download())[1:]] == list(enumerate(before, 1))
    after = csv.DictReader(io.StringIO(climber.get("/standings/draw3/all/csv").text))
    assert [row["name"] for row in after] == [before[-1], *before[:-1]]


def test_a_closed_dailys_games_download_as_lines_that_replay(server, monkeypatch):
    monkeypatch.setattr("app.dailies.research._GAMES_AT_ONCE", 2)
    day, (winner, quitter, idler, banned) = server.fresh_day(), (Guest(server) for _ in range(4))
    winner.win(winner.begin_daily())
    quitter.resign(quitter.play(quitter.begin_daily(), "draw", "undo"))
    idler.begin_daily()
    banned.resign(banned.begin_daily())
    assert klondike_here("moderate", "ban", banned.id, "--database", server.database_url).returncode == 0
    download = partial(Visitor(server).get, f"/dailies/{day}/draw3/games/ndjson")
    refused(download(), 403, "embargoed")

    server.fresh_day()
    reply = download()
    assert (reply.headers["content-type"], reply.headers["transfer-encoding"]) == ("application/x-ndjson", "chunked")
    lines = list(map(json.loads, reply.text.splitlines()))
    statuses = {winner.id: "won", quitter.id: "resigned", idler.id: "expired"}
    assert [(line["player"]["id"], line["status"]) for line in lines] == sorted(statuses.items())
    for line in lines:
        deal = Game.from_seed(PRESETS[line["rules"]].rules, line["seed"])
        game = deal.play_all(entry["move"] for entry in line["moves"])
        replayed = (" ".join(deal.deck), game.position.cards_home, game.score(line["elapsed_ms"]), game.undos)
        assert replayed == (line["deck"], line["cards"], line["score"], line["undos"])


def test_a_move_does_not_wait_while_the_description_is_worked_out(start_app, monkeypatch):
    began, moved = threading.Event(), threading.Event()
    monkeypatch.setattr(
        "app.server.application.describe_errors_as_problems",
        lambda api: setattr(api, "openapi", lambda: began.set() or {"saw_the_move": moved.wait(20)}),
    )
    player = Guest(server := start_app())
    game = player.deal()
    with ThreadPoolExecutor() as threads:
        description = threads.submit(Visitor(server).get, f"{server.url}/openapi.json")
        began.wait()
        player.play(game, "draw")
        moved.set()
    assert ok(description.result()) == {"saw_the_move": True}
