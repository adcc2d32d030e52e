import json

from app.clock import DAY, HOUR, MINUTE
from tests.callers import Guest, Visitor, ok, refused, unique_name
from tests.matches.racing import begin, establish, hosted
from tests.moderation.moderators import Moderator

BADGE = {"id", "name", "guest", "bot", "house_level", "deleted"}
USUAL = BADGE | {"public", "results", "rating", "head_to_head"}


def profile(reader, player):
    return ok(reader.get(f"/players/{player.id}"))


def test_a_profile_holds_what_the_boards_show_and_more_only_if_it_is_public(server):
    first_day = server.fresh_day()
    player, rival, visitor = establish(server), Guest(server), Visitor(server)
    ok(player.patch("/players/me", json={"time_zone": "Asia/Tokyo"}))
    rival.win(rival.begin_daily())
    games = [player.resign(player.begin_daily()), player.win(player.deal(winnable=True))]
    second_day = server.fresh_day(1)
    games += [player.win(player.begin_daily()), player.begin_daily("draw1")]
    path, (host,) = hosted(server, 1, pace="own_time")
    ok(player.post(f"{path}/players"))
    games.append(player.resign(begin(player, path)))

    shown = profile(visitor, player)
    assert set(shown) >= USUAL and not {"streak", "trophies", "totals"} & set(shown)
    latest, earlier = shown["results"]["items"]
    facts = ("date", "won", "rank", "total", "closed")
    assert [[row[name] for name in facts] for row in (latest, earlier)] == [
        [str(second_day), True, 1, 1, False],
        [str(first_day), False, 2, 2, True],
    ]
    page = ok(visitor.get(f"/players/{player.id}/results?limit=1"))
    rest = ok(visitor.get(f"/players/{player.id}/results", params={"cursor": page["next_cursor"]}))
    assert (page["items"], rest) == ([latest], {"items": [earlier], "next_cursor": None})
    assert (shown["rating"]["races"], set(shown["rating"]["history"][0])) == (10, {"at", "rating", "change"})
    assert (shown["head_to_head"], profile(player, player), profile(visitor, host)["rating"]) == (None, shown, None)

    assert ok(player.patch("/players/me", json={"public": True}))["public"]
    ok(player.patch("/players/me", json={"language": "de"}))  # which leaves it on
    more = profile(visitor, player)
    assert (more["streak"]["current"], more["totals"]) == (1, {"played": 4, "won": 2})
    own = ok(player.get("/players/me/trophies"))["items"]
    assert own and [trophy | {"celebrated": False} for trophy in more["trophies"]] == own
    for secret in ("Tokyo", "local_date", "celebrated", path.rpartition("/")[2], *(game["id"] for game in games)):
        assert secret not in json.dumps(more)
    ok(player.patch("/players/me", json={"public": False}))
    assert profile(visitor, player) == shown
    assert visitor.get(f"/players/{player.id}").headers["x-robots-tag"] == "noindex"


def test_head_to_head_counts_each_deal_that_both_played(server):
    server.fresh_day()
    path, (one, other) = hosted(server, pace="own_time", deals=3)
    one.win(one.begin_daily())
    other.resign(other.begin_daily())
    one.resign(one.begin_daily("draw1"))  # which the other has not played
    other.win(begin(other, path, 1))
    for player, number in ((one, 1), (one, 2), (other, 2), (other, 3)):
        server.advance(MINUTE)
        player.resign(begin(player, path, number))
    ok(one.delete(f"{path}/players/me"))

    assert profile(one, other)["head_to_head"] == {
        "dailies": {"won": 1, "lost": 0, "tied": 0},
        "matches": {"won": 0, "lost": 1, "tied": 1},
    }
    assert profile(other, one)["head_to_head"]["matches"] == {"won": 1, "lost": 0, "tied": 1}
    assert profile(Guest(server), one)["head_to_head"]["matches"] == {"won": 0, "lost": 0, "tied": 0}


def test_a_hidden_result_a_ban_and_a_deletion_leave_no_trace(server):
    day = server.fresh_day()
    cheat, reader, moderator = Guest(server), Guest(server), Moderator(server)
    ok(cheat.patch("/players/me", json={"public": True}))
    blank = profile(reader, cheat)
    cheat.win(cheat.begin_daily())
    reader.resign(reader.begin_daily())
    whole = profile(reader, cheat)
    assert whole["head_to_head"]["dailies"]["lost"] == whole["totals"]["won"] == 1

    entry = moderator.act("hide", cheat, contest=f"{day}/draw3")
    assert profile(reader, cheat) == blank
    assert [(row["rank"], row["total"]) for row in profile(cheat, reader)["results"]["items"]] == [(1, 1)]
    ok(moderator.undo(entry), 204)

    def is_as_nobody():
        asked = (("GET", ""), ("GET", "/results"), ("POST", "/challenges"))
        for method, rest in asked:
            nobody = refused(reader.request(method, f"/players/nobody{rest}"), 404, "not_found")
            assert reader.request(method, f"/players/{cheat.id}{rest}").json() == nobody

    entry = moderator.act("ban", cheat)
    is_as_nobody()
    ok(moderator.undo(entry), 204)
    assert profile(reader, cheat) == whole
    ok(cheat.delete("/players/me"), 204)
    is_as_nobody()


def test_a_challenge_is_told_once_and_only_while_it_stands(server):
    rival, host = Guest(server), Guest(server, unique_name())

    def challenge(challenger):
        return ok(challenger.post(f"/players/{rival.id}/challenges", json={"rules": "draw1"}), 201)

    def told():
        return [notice for notice in ok(rival.get("/players/me/notices"))["items"] if notice["kind"] == "challenged"]

    refused(rival.post(f"/players/{rival.id}/challenges"), 422, "invalid_request")
    match = challenge(host)
    assert (challenge(host)["id"], match["deals"][0]["rules"]["preset"], match["size"]) == (match["id"], "draw1", 1)
    [notice] = told()
    assert host.name in notice["text"] and notice["link"] == f"/match?id={match['id']}"
    path = f"/matches/{match['id']}"
    ok(rival.post(f"{path}/players"))
    assert told() == []
    for player in (host, rival):
        player.resign(begin(player, path))
    assert ok(host.get(path))["status"] == "finished"

    again = challenge(host)
    ok(rival.delete(f"/players/me/notices/{again['id']}"), 204)
    assert (challenge(host)["id"], told()) == (again["id"], [])
    assert {"match_id": again["id"], "dismissed": True} in ok(rival.get("/players/me/export"))["challenges"]

    banned, deleted, _ = others = [Guest(server) for _ in range(3)]
    matches = list(map(challenge, others))
    Moderator(server).act("ban", banned)
    ok(deleted.delete("/players/me"), 204)
    assert [notice["id"] for notice in told()] == [matches[2]["id"]]
    server.advance(7 * DAY + HOUR)
    assert told() == []
