"""Matches and moderation, with players on two servers that share one PostgreSQL database."""

from app.matches.hosting import COUNTDOWN
from tests.callers import Guest, Visitor, ok, refused
from tests.matches.racing import begin, hosted, standings, verify
from tests.moderation.moderators import Moderator
from tests.servers import wait_for


def test_what_is_done_on_one_server_shows_on_the_other(start_server, postgres):
    database_url = postgres.new_database()
    here, there = (start_server(database_url) for _ in range(2))
    path, (host,) = hosted(here, 1, pace="live", deals=2, name="Club")
    cheat, rude, moderator = Guest(there), Guest(there), Moderator(there)
    host_there = Visitor(there, host.token)

    def totals():
        seen = standings(host, path)
        assert standings(host_there, path) == seen
        return {player_id: points for player_id, (_, points, _) in seen.items()}

    def start_round():
        ok(host.post(f"{path}/start"))
        for server in (here, there):
            server.set_time(here.now() + COUNTDOWN)

    with host.events(f"{path}/events") as seen:
        for player in (cheat, rude):
            ok(player.post(f"{path}/players"))
        start_round()
        cheat.win(begin(cheat, path))
        ok(host.delete(f"{path}/players/{rude.id}"))
        ok(moderator.post(f"/admin{path}/name", json={"name": "Evening"}), 204)
        match = next(match for match in seen if match["name"] == "Evening")
    assert (match["size"], match["deals"][0]["finishers"], match["deals"][0]["entrants"]) == (2, 1, 2)
    assert ok(rude.get(path))["seat"] == "removed"
    host.resign(begin(host, path))
    assert totals() == {cheat.id: 100, host.id: 50}

    hiding = moderator.act("hide", cheat, contest=f"{match['id']}/1")
    assert totals() == {cheat.id: 0, host.id: 100}
    ok(moderator.undo(hiding), 204)
    assert totals() == {cheat.id: 100, host.id: 50}
    moderator.act("ban", cheat)
    assert totals() == {host.id: 100}
    refused(Visitor(here, cheat.token).post(f"{path}/players"), 403, "banned")
    assert verify(there, path).returncode == 0

    ok(host.post(f"{path}/house-players", json={"level": 1}))
    start_round()
    here.kill()
    assert wait_for(lambda: any(row["moves"] for row in ok(host_there.get(path))["players"]))
