import asyncio
from concurrent.futures import ThreadPoolExecutor

from app.clock import DAY, MINUTE, SECOND
from app.matches.hosting import COUNTDOWN
from app.server.jobs import clean_up
from app.web import limits
from tests.callers import Guest, Visitor, ok, refused, winning_line
from tests.matches.racing import begin, board, hosted, lobby, next_round, standings, verify
from tests.servers import klondike_here, wait_for


def classroom(server, pupils=3, **choice):
    path, (teacher, *players) = hosted(server, pupils + 1, pace="live", host_plays=False, **choice)
    return path, teacher, players


def test_rounds_start_together_end_early_and_take_in_latecomers(server):
    path, teacher, (winner, nearly, quitter, idler) = classroom(server, 4, deals=2, minutes=5)
    refused(winner.post(f"{path}/start"), 403, "not_host")
    refused(winner.post(f"{path}/deals/1/games"), 409, "deal_not_open")
    first = ok(teacher.post(f"{path}/start"))["deals"][0]
    server.advance(-MINUTE)  # so that a slow machine cannot run out the countdown
    assert first["commitment"] and ok(winner.get(path))["deals"][0]["game_id"] is None
    refused(winner.post(f"{path}/deals/1/games"), 409, "deal_not_open")
    server.advance(MINUTE + COUNTDOWN)
    ok((late := Guest(server)).post(f"{path}/players"))
    refused(late.post(f"{path}/deals/1/games"), 409, "not_dealt_in")
    refused(teacher.post(f"{path}/deals/1/games"), 403, "not_a_player")
    refused(teacher.post(f"{path}/start"), 409, "deal_in_play")

    games = [ok(player.post(f"{path}/deals/1/games")) for player in (winner, nearly, quitter)]
    assert {game["created_at"] for game in games} == {first["opens_at"]}
    line = winning_line(server, games[0])
    quitter.resign(games[2])
    winner.play(games[0], *line)
    nearly.play(games[1], *line[:-2])
    shown = ok(teacher.get(path))["players"]
    assert [(row["cards"], row["rank"]) for row in shown] == [(52, 1), (50, 2), (0, 3), (0, 3), (0, None)]
    assert [row["face_down"] for row in shown] == [0, 0, 21, 21, None]
    server.advance(SECOND)
    for _ in range(2):
        assert [deal["status"] for deal in ok(teacher.post(f"{path}/deals/1/end"))["deals"]] == ["finished", "waiting"]
    assert nearly.game(games[1])["status"] == "won"
    assert board(late, path) == {winner.id: (1, 100), nearly.id: (2, 75), quitter.id: (3, 38), idler.id: (3, 38)}

    ok(teacher.patch(path, json={"minutes": 1}))
    next_round(server, teacher, path)
    late.win(begin(late, path, 2))
    server.advance(MINUTE)
    assert ok(teacher.get(path))["status"] == "finished"
    assert standings(late, path)[late.id] == (3, 100, [None, 100])
    refused(teacher.post(f"{path}/start"), 409, "match_finished")
    assert verify(server, path).returncode == 0


def test_a_double_click_starts_one_round(server):
    path, teacher, _ = classroom(server, 1, deals=3)
    with ThreadPoolExecutor(4) as clicks:
        replies = list(clicks.map(lambda _: Visitor(server, teacher.token).post(f"{path}/start"), range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert [deal["opens_at"] is None for deal in ok(teacher.get(path))["deals"]] == [False, True, True]


def test_the_host_tells_namesakes_apart_renames_removes_and_locks(server):
    path, teacher, _ = classroom(server, 0)
    refused(teacher.post(f"{path}/start"), 409, "too_few_players")
    account, pupils = Guest(server).register(), [Guest(server) for _ in range(4)]
    for pupil, name in zip(pupils, ["Sam", "SAM (2)", "sam", account.name], strict=True):
        ok(pupil.post(f"{path}/players", json={"name": name}))
    labels = [row["label"] for row in ok(teacher.get(path))["players"]]
    assert labels[::3] == ["Sam", account.name] and len({label.lower() for label in labels}) == 4

    rude = f"{path}/players/{pupils[1].id}"
    for reply in (
        pupils[0].patch(rude, json={"name": "X"}),
        pupils[0].delete(rude),
        pupils[0].patch(path, json={"locked": True}),
    ):
        refused(reply, 403, "not_host")
    assert ok(teacher.patch(rude, json={"name": "Samuel"}))["players"][1]["label"] == "Samuel"
    assert ok(pupils[1].get("/players/me"))["name"] == pupils[1].name
    ok(teacher.patch(path, json={"locked": True}))
    ok(pupils[0].post(f"{path}/players"))
    next_round(server, teacher, path)
    game = begin(pupils[1], path)
    assert ok(teacher.delete(rude))["size"] == 3
    assert (pupils[1].game(game)["status"], pupils[1].id in standings(teacher, path)) == ("resigned", False)
    refused(pupils[1].post(f"{path}/players"), 409, "match_locked")


def test_a_round_waits_for_nobody_who_has_left_or_been_banned(server):
    path, teacher, (stayer, leaver, banned) = classroom(server)
    next_round(server, teacher, path)
    ok(leaver.delete(f"{path}/players/me"))
    assert klondike_here("moderate", "ban", banned.id, "--database", server.database_url).returncode == 0
    assert stayer.resign(begin(stayer, path))["deck"]
    assert board(stayer, path).keys() == {stayer.id, leaver.id}


def test_a_match_can_be_ended_and_an_abandoned_one_ends_itself(server):
    (ended, host, _), (abandoned, other, (pupil,)) = (classroom(server, 1, deals=3) for _ in range(2))
    for path, teacher in ((ended, host), (abandoned, other)):
        next_round(server, teacher, path)
    match = ok(host.post(f"{ended}/end"))
    assert (match["status"], len(match["deals"])) == ("finished", 1)
    ok(other.delete("/players/me"), 204)
    assert ok(pupil.get(abandoned))["host_id"] == pupil.id
    server.run_for(31 * DAY)
    asyncio.run(clean_up(server.database))
    assert ok(pupil.get(abandoned))["status"] == "finished"


def test_events_show_progress_and_ones_own_game_but_no_card(server, monkeypatch):
    monkeypatch.setattr("app.matches.routes.matches.PLAYERS_IN_A_STREAM", 1)
    path, teacher, (leader, pupil) = classroom(server, 2)
    with pupil.events(f"{path}/events") as seen, teacher.events(f"{path}/events?everyone=true") as projected:
        assert next(projected) == ok(teacher.get(path))
        next_round(server, teacher, path)
        leaders = leader.win(begin(leader, path))
        match = next(match for match in seen if match["players"][0]["cards"] == 52)
        assert (len(match["players"]), match["me"]["rank"], match["to_play"]) == (1, 2, 1)
        assert leaders["id"] not in str(match) and "tableau" not in str(match)
        pupil.resign({"id": match["deals"][0]["game_id"]})
        assert [(last["status"], len(last["players"])) for *_, last in (seen, projected)] == [
            ("finished", 1),
            ("finished", 2),
        ]


def test_a_code_is_read_forgivingly_and_cannot_be_guessed(start_app, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", limits.WRONG_CODES._replace(uses=3))
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    path, teacher, _ = classroom(server, 0)
    match, visitor = ok(teacher.get(path)), Visitor(server)
    code = match["code"]
    assert len(code) == 8 and not set(code) & set("01ILO")
    for typed in (code, code.lower(), f" {code[:4]}-{code[4:]} ", " ".join(code), f"{code[:4]}\u2013{code[4:]}"):
        assert ok(visitor.get(f"/match-codes/{typed}"))["id"] == match["id"]
    assert [visitor.get(f"/match-codes/{typed}").status_code for typed in ("A", "B", "C", "D", code)] == [404] * 3 + [
        429
    ] * 2
    assert visitor.get(f"{path}/qr").text.count("<svg") == 1


def test_a_race_is_a_match_but_a_match_is_no_race(server):
    race, (host, rival) = lobby(server)
    path = race.replace("races", "matches")
    next_round(server, host, path)
    assert begin(rival, path)["id"] == ok(rival.get(race))["game_id"]
    refused(Guest(server).post(f"{path}/players"), 409, "race_started")
    assert [match["kind"] for match in ok(rival.get("/matches"))["items"]] == ["race"]
    refused(host.get(hosted(server, 1, pace="live")[0].replace("matches", "races")), 404, "not_found")


def test_a_restart_in_mid_round_loses_nothing(start_server, database_url):
    server = start_server(database_url)
    path, teacher, (pupil,) = classroom(server, 1)
    ok(teacher.post(f"{path}/house-players", json={"level": 3}))
    next_round(server, teacher, path)
    line = winning_line(server, game := begin(pupil, path))
    pupil.play(game, *line[:30])
    server.kill()
    server.start()
    server.advance(MINUTE)
    assert pupil.play(begin(pupil, path), *line[30:])["status"] == "won"
    assert wait_for(
        lambda: [row for row in ok(teacher.get(path))["players"] if row["player"]["house_level"] and row["moves"]], 60
    )
