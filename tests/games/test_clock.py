from app.clock import DAY, MINUTE, SECOND
from tests.callers import Guest, ok, refused
from tests.samples import winnable_deal


def minutes(game):
    return game["elapsed_ms"] // MINUTE


def test_a_pause_stops_the_clock_until_resume_or_a_move(server):
    guest = Guest(server)
    game = guest.deal()
    for wake in (lambda: ok(guest.post(f"/games/{game['id']}/resume")), lambda: guest.play(game, "draw")):
        before = minutes(guest.game(game))
        server.advance(MINUTE)
        paused = ok(guest.post(f"/games/{game['id']}/pause"))
        server.advance(10 * MINUTE)
        assert ok(guest.post(f"/games/{game['id']}/pause")) == guest.game(game) == paused
        assert (paused["paused"], paused["version"], minutes(paused)) == (True, 0, before + 1)
        assert not wake()["paused"]
        server.advance(MINUTE)
        assert minutes(guest.game(game)) == before + 2
    assert ok(guest.get(f"/games/{game['id']}/moves"))["items"][0]["elapsed_ms"] // MINUTE == 3


def test_a_timed_win_is_scored_by_the_servers_clock_and_then_stands_still(server):
    guest = Guest(server)
    deck, line = winnable_deal()
    untimed = guest.play(guest.deal(deck=deck), *line)
    game = guest.deal(deck=deck, rules={"timed": True})
    server.advance(600 * SECOND)
    won = guest.play(game, *line)
    seconds = won["elapsed_ms"] // SECOND
    assert 600 <= seconds < 630
    assert won["score"] == untimed["score"] - 2 * (seconds // 10) + 35 * (20000 // seconds)
    server.advance(DAY)
    assert guest.game(game) == won


def test_a_casual_game_expires_after_a_week_without_a_move(server):
    guest = Guest(server)
    idle, played = guest.deal(), guest.deal()
    server.advance(6 * DAY)
    guest.play(played, "draw")
    server.advance(DAY + MINUTE)
    assert refused(guest.submit(idle, "draw"), 409, "game_over")["game"]["status"] == "expired"
    assert [game["status"] for game in ok(guest.get("/games"))["items"]] == ["playing", "expired"]
    server.advance(6 * DAY)
    assert guest.game(played)["status"] == "expired"
    [record] = ok(guest.get("/players/me/record"))["rule_sets"]
    assert (record["played"], record["won"]) == (2, 0)


def test_a_server_whose_clock_is_behind_cannot_turn_time_back(server):
    guest = Guest(server)
    game = guest.deal()
    server.advance(2 * MINUTE)
    before = guest.play(game, "draw")
    server.advance(-MINUTE)
    after = guest.resign(guest.play(game, "draw"))
    server.advance(MINUTE)
    times = [entry["elapsed_ms"] for entry in ok(guest.get(f"/games/{game['id']}/moves"))["items"]]
    assert minutes(before) == 2 and times == [after["elapsed_ms"]] * 2
