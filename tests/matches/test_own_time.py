import csv
from hashlib import sha256

import pytest
from sqlalchemy import func, select

from app.clock import DAY, HOUR, MINUTE, rfc3339
from app.matches.points import places
from app.matches.tables import matches
from tests.callers import Guest, Visitor, ok, peek, refused, secret_deal, winning_line
from tests.matches.racing import begin, board, hosted, standings, verify
from tests.operations.contents import execute
from tests.servers import klondike_here


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ([1], [(1, 100)]),
        ([1, 2, 2, 3], [(1, 100), (2, 63), (2, 63), (4, 25)]),
        ([1, 1], [(1, 75), (1, 75)]),
        ([1, 2, 3], [(1, 100), (2, 67), (3, 33)]),
        ([1] * 7 + [2], [(1, 63)] * 7 + [(8, 13)]),
    ],
)
def test_points_follow_those_beaten_and_tied_and_round_half_up(orders, expected):
    assert list(places(dict(enumerate(orders))).values()) == expected


def test_a_family_plays_the_same_deals_in_its_own_time(server):
    rules = {"preset": "draw1", "passes": 4}
    path, (ann, ben, cy) = hosted(server, 3, pace="own_time", deals=2, rules=rules, name="Family", by="moves")
    match = ok(ben.get(path))
    assert (match["status"], match["size"], match["to_play"]) == ("running", 3, 2)
    games = [begin(player, path) for player in (ann, ben, cy)]
    assert games[0]["tableau"] == games[1]["tableau"] and games[0]["rules"]["passes"] == 4
    assert ok(ann.post(f"{path}/deals/1/games"))["id"] == games[0]["id"] == ok(ann.get(path))["deals"][0]["game_id"]
    line = winning_line(server, games[0])
    ben.play(games[1], "draw", "undo", *line)
    ann.play(games[0], *line)
    cy.resign(games[2])
    cy.win(begin(cy, path, 2))
    assert board(cy, path) == {ann.id: (1, 100), ben.id: (2, 67), cy.id: (3, 33)}
    assert standings(cy, path) == {
        cy.id: (1, 133, [33, 100]),
        ann.id: (2, 100, [100, None]),
        ben.id: (3, 67, [67, None]),
    }
    assert [ok(player.get("/matches?active=true"))["items"][0]["to_play"] for player in (ann, cy)] == [1, 0]

    server.advance(7 * DAY)
    closed = ok(Visitor(server).get(path))
    assert (closed["status"], ok(ann.get("/matches?active=true"))["items"]) == ("finished", [])
    for promised, deal in zip(match["deals"], closed["deals"], strict=True):
        assert promised["seed"] is None
        assert sha256(f"{match['id']}:{deal['number']}:{deal['seed']}".encode()).hexdigest() == promised["commitment"]
    refused(ann.post(f"{path}/deals/2/games"), 409, "deal_not_open")
    refused(Guest(server).post(f"{path}/players"), 409, "match_finished")
    assert "4 games replayed" in verify(server, path).stdout and verify(server, path).returncode == 0
    execute(server.database_url, f"UPDATE results SET moves = 1 WHERE game_id = '{games[1]['id']}'")
    assert "has points 100; the replay gives 67" in verify(server, path).stdout
    execute(server.database_url, f"UPDATE moves SET move = 'recycle' WHERE game_id = '{games[1]['id']}'")
    assert "move 1, 'recycle', is refused" in verify(server, path).stdout


def test_the_embargo_holds_for_the_host_too(server):
    path, (host, rival) = hosted(server, pace="own_time")
    game = host.resign(begin(host, path))
    deal, seed = secret_deal(server, game)

    def look():
        return [
            *(host.get(f"/games/{game['id']}/{part}") for part in ("review", "replay", "record")),
            *(host.get(f"{path}/deals/1/games{part}") for part in ("", f"/{host.id}", f"/{host.id}/record")),
            host.post(f"/games/{game['id']}/retry"),
            host.post("/solutions", json={"deck": list(deal.deck)}),
            host.post("/matches", json={"from_game": game["id"]}),
        ]

    for reply in look():
        refused(reply, 403, "embargoed")
    assert seed not in "".join(host.get(each).text for each in (path, "/matches", "/players/me/export"))
    refused(rival.post(f"{path}/deals/1/end"), 403, "not_host")
    assert ok(host.post(f"{path}/deals/1/end"))["deals"][0]["seed"] == seed
    assert all(reply.is_success for reply in look())


def test_a_league_counts_its_best_days_and_never_rewrites_a_closed_one(server):
    server.fresh_day()
    now, owner = server.now(), Guest(server)
    days = [
        {"opens_at": rfc3339(now + day * DAY), "closes_at": rfc3339(now + day * DAY + 8 * HOUR)} for day in range(3)
    ]
    group = ok(owner.post("/groups", json={"name": "Office"}), 201)
    choice = {"pace": "own_time", "deals": days, "best": 2, "group_id": group["id"]}
    refused(Guest(server).post("/matches", json=choice), 404, "not_found")
    match = ok(owner.post("/matches", json=choice), 201)
    path, leaver, late = f"/matches/{match['id']}", Guest(server), Guest(server)
    assert [each["id"] for each in ok(owner.get(f"/groups/{group['id']}/matches"))["items"]] == [match["id"]]
    ok(leaver.post(f"{path}/players"))
    refused(owner.post(f"{path}/deals/2/games"), 409, "deal_not_open")
    refused(late.post(f"{path}/deals/1/games"), 403, "not_a_player")
    leaver.win(begin(leaver, path))
    begin(owner, path)

    server.advance(DAY)
    first_day = board(owner, path)
    assert first_day == {leaver.id: (1, 100), owner.id: (2, 50)}
    ok(late.post(f"{path}/players"))
    assert ok(leaver.delete(f"{path}/players/me"))["size"] == 2
    for number in (2, 3):
        owner.resign(begin(owner, path, number))
        server.advance(DAY)
    assert board(owner, path) == first_day
    assert standings(owner, path) == {
        owner.id: (1, 200, [50, 100, 100]),
        leaver.id: (2, 100, [100, None, None]),
        late.id: (3, 0, [None] * 3),
    }

    ok(leaver.delete("/players/me"), 204)
    nameless = ok(owner.get(f"{path}/deals/1/leaderboard"))["items"][0]
    assert (nameless["player"]["deleted"], nameless["label"], nameless["points"]) == (True, "", 100)
    refused(owner.get(f"{path}/deals/1/games/{nameless['player']['id']}"), 404, "not_found")
    assert board(owner, path)[owner.id] == (2, 50) and verify(server, path).returncode == 0


def test_a_deal_closes_once_every_seat_is_taken_and_has_finished(server):
    path, (host, leaver) = hosted(server, pace="own_time", seats=2)
    refused((heir := Guest(server)).post(f"{path}/players"), 409, "match_full")
    leaver.resign(begin(leaver, path))
    ok(leaver.delete(f"{path}/players/me"))
    ok(leaver.post(f"{path}/players"))
    assert begin(leaver, path)["status"] == "resigned"
    ok(leaver.delete(f"{path}/players/me"))
    ok(heir.post(f"{path}/players"))
    host.resign(begin(host, path))
    assert ok(host.get(path))["status"] == "running"
    assert heir.resign(begin(heir, path))["seed"] == ok(host.get(path))["deals"][0]["seed"] is not None


def test_minutes_limit_an_own_time_game_from_its_own_start(server):
    path, (host, rival) = hosted(server, pace="own_time", minutes=5)
    game = begin(host, path)
    server.advance(6 * MINUTE)
    assert (host.game(game)["status"], host.game(game)["deck"]) == ("expired", None)
    assert begin(rival, path)["status"] == "playing"


def test_a_bad_schedule_is_explained_and_makes_nothing(server):
    guest, now = Guest(server), server.now()
    soon, later, past = (rfc3339(now + hours * HOUR) for hours in (1, 2, -1))
    before = peek(server, select(func.count()).select_from(matches))
    for choice, code, words in (
        ({"deals": [{}, {"opens_at": later, "closes_at": soon}]}, "invalid_schedule", "Deal 2 would close before"),
        ({"closes_at": past}, "invalid_schedule", "already be closed"),
        ({"closes_at": "9999-12-31T23:59:59-12:00"}, "invalid_schedule", "two years"),
        ({"deals": 3, "best": 4}, "invalid_schedule", "only 3"),
        ({"pace": "live", "deals": [{"opens_at": soon}]}, "invalid_schedule", "host starts it"),
        ({"closes_at": "2099-01-01T00:00:00"}, "invalid_request", "time zone"),
        ({"deals": 201}, "invalid_request", "at most 200"),
        ({"deals": [{}] * 201}, "invalid_request", "at most 200"),
        ({"deals": []}, "invalid_request", "empty"),
        ({"seats": 501}, "invalid_request", "at most 500"),
        ({"pace": None}, "invalid_request", "pace"),
        ({"deals": [{"rules": "poker"}]}, "invalid_rules", "poker"),
        ({"name": "\x00"}, "invalid_name", "invisible"),
    ):
        assert words in refused(guest.post("/matches", json={"pace": "own_time"} | choice), 422, code)["detail"], choice
    assert peek(server, select(func.count()).select_from(matches)) == before


def test_moderation_csv_and_export_cover_matches(server):
    path, (host, cheat) = hosted(server, pace="own_time")
    match_id = path.rpartition("/")[2]
    ok(cheat.patch(f"{path}/players/me", json={"name": "=1+1"}))
    host.resign(begin(host, path))
    cheat.win(begin(cheat, path))
    for download in (f"{path}/standings/csv", f"{path}/deals/1/leaderboard/csv"):
        rows = list(csv.DictReader(host.get(download).content.decode("utf-8-sig").splitlines()))
        assert [(row["name"], row["points"]) for row in rows] == [("'=1+1", "100"), (host.name, "50")]
    assert [(each["id"], each["own_name"]) for each in ok(cheat.get("/players/me/export"))["matches"]] == [
        (match_id, "=1+1")
    ]

    def moderate(*arguments):
        done = klondike_here("moderate", *arguments, "--database", server.database_url)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert match_id in moderate("flags")
    for take_off, put_back in (
        (["hide-in-match", cheat.id, match_id, 1], ["restore-in-match", cheat.id, match_id, 1]),
        (["ban", cheat.id], ["unban", cheat.id]),
    ):
        moderate(*take_off)
        assert board(host, path) == {host.id: (1, 100)}
        moderate(*put_back)
        assert board(host, path) == {cheat.id: (1, 100), host.id: (2, 50)}
    moderate("rename", cheat.id, "Polite")
    assert ok(host.get(f"{path}/standings"))["items"][0]["label"] == "Polite"
