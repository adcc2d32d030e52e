import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, update

from app.clock import HOUR, MINUTE, SECOND
from app.db.engines import lone_transaction, parse_url
from app.games.tables import games
from app.matches.arenas import duties, join_arena
from app.matches.rows import BREAK
from app.matches.tables import house_games, matches
from klondike_client import Client
from tests.callers import PASSWORD, Guest, Visitor, ok, peek, refused
from tests.in_process import ThreadSolver
from tests.matches.racing import (
    at,
    begin,
    deal_round,
    establish,
    joined,
    listed,
    open_round,
    standings,
    verify,
    wait_for_places,
)
from tests.moderation.moderators import Moderator
from tests.servers import wait_for


def trophies(player):
    found = ok(player.get("/players/me/trophies"))["items"]
    return [(each["level"], each["match_id"]) for each in found if each["kind"] == "arena"]


@pytest.fixture
def site(start_app, database_url):
    server = start_app(database_url)
    server.fresh_day()
    server.advance(MINUTE)
    return server


def test_the_timetable_follows_the_setting_and_stores_only_what_is_joined(start_app, monkeypatch):
    server = start_app(KLONDIKE_SITE_NAME="Köln; Patience, " + "ソリティア" * 8)
    day, player = server.fresh_day(), Guest(server)
    coming = listed(player)
    assert [(each["starts_at"], each["rules"]["draw"], each["rules"]["undo"], each["size"]) for each in coming[:3]] == [
        (f"{day}T{hour}:00:00Z", draw, False, 0) for hour, draw in ((13, 3), (14, 1), (15, 3))
    ]
    cursor = ok(player.get("/arenas?limit=2"))["next_cursor"]
    assert listed(player, cursor=cursor) == coming[2:]

    missed, deserted, kept = (each["id"] for each in coming[:3])
    file = player.get(f"/arenas/{missed}/calendar")
    assert file.headers["content-type"].startswith("text/calendar")
    assert all(len(line) <= 75 and line.decode() for line in file.content.removesuffix(b"\r\n").split(b"\r\n"))
    lines = file.text.replace("\r\n ", "").split("\r\n")
    assert {f"DTSTART:{day:%Y%m%d}T130000Z", f"URL:{server.url}/matches"} < set(lines)
    assert any(line.startswith(r"SUMMARY:Köln\; Patience\, " + "ソリティア" * 8) for line in lines)

    hosted = ok(player.post("/matches", json={"pace": "live"}), 201)["id"]
    for unknown in (hosted, "arena", f"arena{day:%Y%m%d}1330", "arena209901010000"):
        refused(player.post(f"/arenas/{unknown}/players"), 404, "not_found")
    refused(Visitor(server).post(f"/arenas/{kept}/players"), 401, "unauthenticated")
    for arena_id in (deserted, kept, kept):
        match = ok(player.post(f"/arenas/{arena_id}/players"))
    assert (match["id"], match["kind"], match["host_id"], match["size"]) == (kept, "arena", None, 1)
    for action in ("start", "end"):
        refused(player.post(f"/matches/{kept}/{action}"), 403, "not_host")
    ok(player.delete(f"/matches/{deserted}/players/me"))

    searches = []
    monkeypatch.setattr(ThreadSolver, "run", lambda *arguments, **_: searches.append(arguments))
    server.advance(2 * HOUR)
    wait_for(lambda: set(peek(server, select(matches.c.id))) == {(hosted,), (kept,)})
    assert not searches and listed(player, "finished") == []
    refused(player.post(f"/arenas/{missed}/players"), 404, "not_found")

    # One that somebody has joined keeps its time and its rules.
    server.stop()
    for minutes, starts in (("45", ["14:15", "15:00", "15:45"]), ("0", ["15:00"])):
        other = Visitor(start_app(server.database_url, KLONDIKE_ARENA_MINUTES=minutes), player.token)
        shown = listed(other, limit=3)
        assert [each["starts_at"][11:16] for each in shown] == starts
        assert [each for each in shown if each["seated"]] == [coming[2] | {"size": 1, "seated": True}]


def test_three_rounds_with_latecomers_no_shows_and_a_podium(site, monkeypatch):
    rivals = [establish(site) for _ in range(3)]
    winner, absent, hurried, late = (Guest(site) for _ in range(4))
    path = joined(site, [winner, *rivals, absent])
    ok(winner.patch(f"{path}/players/me", json={"name": rivals[0].name}))
    arena_id, starts_at = path.rpartition("/")[2], ok(winner.get(path))["starts_at"]

    first = deal_round(site, path, 1)
    site.set_time(at(starts_at) - MINUTE)  # so that a slow machine cannot run out the countdown
    assert first["seed"] is None and first["commitment"]
    ok(hurried.post(f"/arenas/{arena_id}/players"))
    ok(rivals[0].delete(f"{path}/players/me"))
    site.set_time(opens_at := at(ok(winner.get(path))["deals"][0]["opens_at"]))
    # One who asked in time, and whom a busy server serves only now.
    asyncio.run(site.database.write(join_arena, arena_id, 60, rivals[0].id, None, opens_at - 1))
    ok(late.post(f"/arenas/{arena_id}/players"))
    refused(late.post(f"{path}/deals/1/games"), 409, "not_dealt_in")
    assert [each["size"] for each in listed(late, "running")] == [7]

    for number, others in enumerate(([hurried], [hurried, late], [hurried, late]), 1):
        if number > 1:
            open_round(site, path, number)
        if number == 3:
            refused(Guest(site).post(f"/arenas/{arena_id}/players"), 409, "match_finished")
        begun = {player: begin(player, path, number) for player in (winner, *rivals, *others)}
        assert len({(game["created_at"], str(game["tableau"])) for game in begun.values()}) == 1
        winner.win(begun.pop(winner))
        for player, game in begun.items():
            assert "undo" not in player.play(game, "draw")["legal_moves"]
        site.advance(2 * MINUTE)
        assert asyncio.run(site.database.read(duties)) == []  # some are still playing
        for player, game in begun.items():
            player.resign(game)
        match = wait_for(lambda at=number - 1: (seen := ok(winner.get(path)))["deals"][at]["seed"] and seen)
        ended = at(match["deals"][number - 1]["closes_at"])
        assert ended - at(match["deals"][number - 1]["opens_at"]) < 5 * MINUTE
        assert (match["next_round_at"] and at(match["next_round_at"])) == (ended + BREAK if number < 3 else None)

    assert len({deal["seed"] for deal in match["deals"]}) == 3 and match["status"] == "finished"
    assert standings(late, path)[late.id] == (7, 100, [None, 50, 50])
    refused(Guest(site).post(f"/arenas/{arena_id}/players"), 409, "match_finished")
    assert verify(site, path).returncode == 0

    def archived():
        wait_for_places(site)
        with Client(site.url) as client:
            [arena] = client.arenas("finished")
        return arena["size"], [player["id"] for player in arena["winners"]]

    assert archived() == (7, [winner.id]) and listed(late, "running") == []
    assert listed(late, "finished")[0]["winners"][0]["name"] == winner.name
    assert [trophies(player) for player in (winner, rivals[0], hurried)] == [[("gold", arena_id)], [], []]
    [shown] = ok(Visitor(site).get(f"/players/{late.id}"))["arenas"]
    assert (shown["id"], shown["rank"], shown["size"], shown["points"]) == (arena_id, 7, 7, 100)
    [exported] = ok(winner.get("/players/me/export"))["matches"]
    assert (exported["rank"], exported["points"], exported["established"]) == (1, 300, False)

    moderator = Moderator(site)
    ban = moderator.act("ban", rivals[0])
    assert archived() == (6, [winner.id]) and trophies(winner) == []
    ok(moderator.undo(ban), 204)
    ok(rivals[1].request("DELETE", "/players/me", json={"password": PASSWORD}), 204)
    assert archived() == (7, [winner.id]) and trophies(winner) == [("gold", arena_id)]
    with monkeypatch.context() as patch:  # nothing waits for the places to be counted again
        patch.setattr("app.matches.arena_results.note_places", lambda *_: None)
        for number in (1, 2, 3):
            moderator.act("hide", winner, contest=f"{arena_id}/{number}")
        assert ok(late.get(f"/players/{winner.id}"))["arenas"] == listed(late, "finished")[0]["winners"] == []
    assert winner.id not in archived()[1] and trophies(winner) == []
    assert ok(late.get(f"/players/{winner.id}"))["arenas"] == []


def test_a_field_of_ones_own_guests_earns_nothing_and_a_full_one_refuses(site):
    winner, *others = players = [Guest(site) for _ in range(3)] + [Guest(site).register() for _ in range(3)]
    path = joined(site, players)
    with lone_transaction(parse_url(site.database_url), writes=True) as connection:
        assert connection.scalar(select(matches.c.seats)) == 500
        connection.execute(update(matches).values(seats=len(players)))
    refused(Guest(site).post(path.replace("matches", "arenas") + "/players"), 409, "match_full")
    open_round(site, path, 1)
    winner.win(begin(winner, path))
    for player in others:
        player.play(begin(player, path), "draw")
    for player in players:
        ok(player.delete(f"{path}/players/me"))
    site.advance(BREAK)
    wait_for_places(site)
    assert ok(winner.get(path))["deal_count"] == 1  # no more is dealt once all have left
    assert listed(winner, "finished")[0]["winners"][0]["id"] == winner.id and trophies(winner) == []


def test_the_house_makes_up_the_field_and_a_long_outage_calls_an_arena_off(start_app):
    server = start_app()
    server.fresh_day()
    player, stranded = Guest(server), Guest(server)
    with Client(server.url, player.token) as client:
        first, second, *_ = client.arenas()
        path = f"/matches/{client.join_arena(second, 'Solo')['id']}"
    ok(stranded.post(f"/arenas/{first['id']}/players"))
    server.stop()
    server.set_time(at(second["starts_at"]) + 10 * MINUTE)
    server.start()

    wait_for(lambda: stranded.get(f"/matches/{first['id']}").status_code == 404)
    assert [notice["kind"] for notice in ok(stranded.get("/players/me/notices"))["items"]] == ["arena_called_off"]
    opens_at = at(wait_for(lambda: ok(player.get(path))["deals"][0]["opens_at"]))
    wait_for(lambda: peek(server, select(house_games).where(house_games.c.plan.is_not(None)))[2:])
    server.set_time(max(server.now(), opens_at + SECOND))
    assert sorted(row["player"]["house_level"] or 0 for row in ok(player.get(path))["players"]) == [0, 1, 2, 3]
    player.win(begin(player, path))
    wait_for(lambda: ok(player.get(path))["deals"][0]["status"] == "finished")  # the house does not keep them waiting
    assert standings(player, path)[player.id][:2] == (1, 100)


def test_two_servers_make_and_deal_it_once_and_either_can_go_on(start_server, postgres):
    database_url = postgres.new_database()
    servers = here, there = [start_server(database_url) for _ in range(2)]
    here.fresh_day()
    players, arena = [Guest(server) for server in servers * 3], listed(Visitor(here))[0]
    with ThreadPoolExecutor(len(players)) as crowd:
        list(crowd.map(lambda player: ok(player.post(f"/arenas/{arena['id']}/players")), players))
    path = f"/matches/{arena['id']}"
    open_round(here, path, 1)
    for player in players:
        player.resign(begin(player, path))
    here.kill()
    open_round(there, path, 2)
    dealt = peek(there, select(games.c.contest, func.count()).group_by(games.c.contest))
    assert dict(dealt) == {f"{arena['id']}/{number}": 6 for number in (1, 2)}
    assert all("Traceback" not in server.log() for server in servers)
