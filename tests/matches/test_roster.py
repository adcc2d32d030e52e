"""Every count, label and board agrees with who is in the match."""

from app.clock import DAY, rfc3339
from tests.callers import Guest, ok, refused
from tests.matches.racing import begin, board, hosted, next_round, standings, under_way, verify
from tests.moderation.moderators import Moderator


def counts(player, path):
    return [(deal["finishers"], deal["entrants"]) for deal in ok(player.get(path))["deals"]]


def notices(player):
    return [notice["kind"] for notice in ok(player.get("/players/me/notices"))["items"]]


def labels(player, path):
    return [row["label"] for row in ok(player.get(path))["players"]]


def test_a_round_counts_only_those_whose_results_stand(server):
    path, (teacher, done, leaver, slow, *rude) = hosted(server, 6, pace="live", host_plays=False, deals=2)
    ok(teacher.delete(f"{path}/players/me"))
    next_round(server, teacher, path)
    for player in (done, rude[0]):
        player.resign(begin(player, path))
    assert counts(teacher, path) == [(2, 5), (0, 5)]
    for player in rude:
        ok(teacher.delete(f"{path}/players/{player.id}"))
    assert counts(teacher, path) == [(1, 3), (0, 3)]
    ok(leaver.delete(f"{path}/players/me"))
    ok(Guest(server).post(f"{path}/players"))
    assert counts(teacher, path) == [(2, 3), (0, 3)] and board(teacher, path).keys() == {done.id, leaver.id}
    assert [ok(player.get(path))["seat"] for player in (slow, leaver, rude[0], teacher)] == [
        "seated",
        "left",
        "removed",
        None,
    ]
    slow.resign(begin(slow, path))
    assert counts(teacher, path)[0] == (3, 3)


def test_a_removed_player_loses_their_name_and_keeps_closed_points(server):
    path, (host, rude) = hosted(server, pace="own_time", deals=2)
    seat = f"{path}/players/{rude.id}"
    ok(rude.patch(seat, json={"name": "Rude"}))
    for number in (1, 2):
        rude.resign(begin(rude, path, number))
    ok(host.post(f"{path}/deals/1/end"))
    assert standings(host, path)[rude.id] == (1, 200, [100, 100]) and counts(host, path) == [(1, 1), (1, 2)]
    for _ in range(2):
        ok(host.delete(seat))
    assert standings(host, path)[rude.id] == (1, 100, [100, None]) and counts(host, path) == [(1, 1), (0, 1)]
    for tail in ("/standings", "/standings/csv", "/deals/1/leaderboard", "/deals/1/games", f"/deals/1/games/{rude.id}"):
        text = host.get(path + tail).text
        assert "Removed player" in text and "Rude" not in text and rude.name not in text
    assert (notices(rude), notices(host)) == (["removed_from_match"], [])
    refused(rude.patch(seat, json={"name": "Ruder"}), 403, "not_host")
    ok(host.patch(seat, json={"name": "Sam"}))
    assert ok(host.get(f"{path}/standings"))["items"][0]["label"] == "Sam"
    assert verify(server, path).returncode == 0

    back = ok(rude.post(f"{path}/players", json={"name": "Sorry"}))
    assert (back["me"]["label"], [deal["result_hidden"] for deal in back["deals"]]) == ("Sorry", [False, True])
    assert counts(host, path) == [(1, 1), (0, 1)]


def test_a_racer_who_is_removed_cannot_be_its_winner(server):
    race, (host, rival), games = under_way(server)
    rival.win(games[1])
    path = race.replace("races", "matches")
    ok(host.delete(f"{path}/players/{rival.id}"))
    assert (ok(host.get(race))["winner_id"], len(ok(host.get(race))["racers"])) == (None, 1)
    back = ok(rival.get(path))
    assert (back["seat"], back["deals"][0]["result_hidden"]) == ("removed", True)


def test_whoever_took_a_name_first_keeps_it(server):
    path, (early, later) = hosted(server, pace="own_time")
    ok(later.patch(f"{path}/players/me", json={"name": "Sam"}))
    ok(early.patch(f"{path}/players/me", json={"name": "Sam"}))
    ok(later.patch(f"{path}/players/me", json={"name": "SAM"}))
    assert labels(early, path) == ["Sam (2)", "SAM"]
    ok(early.patch(f"{path}/players/me", json={"name": None}))
    ok(early.patch("/players/me", json={"name": "Sam"}))
    assert labels(early, path) == ["Sam (2)", "SAM"]


def test_the_names_of_matches_and_groups_are_filtered_and_a_moderator_has_the_last_word(server):
    owner, moderator = Guest(server), Moderator(server)
    for kind, choice, action in (("matches", {"pace": "live"}, "rename_match"), ("groups", {}, "rename_group")):
        path = f"/{kind}/{ok(owner.post(f'/{kind}', json=choice | {'name': 'Sly'}), 201)['id']}"
        for name in ("Fuck you", "casino.example.com", "Moderator"):
            refused(owner.post(f"/{kind}", json=choice | {"name": name}), 422, "invalid_name")
            refused(owner.patch(path, json={"name": name}), 422, "invalid_name")
        refused(owner.post(f"/admin{path}/name", json={"name": "Mine"}), 403, "not_a_moderator")
        refused(moderator.post(f"/admin/{kind}/nowhere/name", json={"name": "Club"}), 404, "not_found")
        for _ in range(2):
            ok(moderator.post(f"/admin{path}/name", json={"name": "Club"}), 204)
        refused(owner.patch(path, json={"name": "Sly"}), 403, "name_fixed")
        assert ok(owner.patch(path, json={"name": "Club"}))["name"] == "Club"
        logged = [each for each in moderator.items(f"/players/{owner.id}/actions") if each["action"] == action]
        assert [(each["contest"], each["can_undo"]) for each in logged] == [(path.rpartition("/")[2], False)]
    assert notices(owner) == ["group_renamed", "match_renamed"]


def test_a_member_is_told_of_a_removal_and_of_the_groups_end_but_not_of_leaving(server):
    owner, leaver, removed = (Guest(server) for _ in range(3))
    group = ok(owner.post("/groups", json={"name": "Kitchen"}), 201)
    for member, caller in ((leaver, leaver), (removed, owner)):
        ok(member.post(f"/invites/{group['invite']}/accept"))
        ok(caller.delete(f"/groups/{group['id']}/members/{member.id}"), 204)
    assert (notices(leaver), notices(removed)) == ([], ["removed_from_group"])

    for member in (leaver, removed):
        ok(member.post(f"/invites/{group['invite']}/accept"))
    ok(owner.delete(f"/groups/{group['id']}"), 204)
    texts = [[each["text"] for each in ok(one.get("/players/me/notices"))["items"]] for one in (owner, leaver, removed)]
    deleted = "The owner deleted the group “Kitchen”."
    assert texts == [[], [deleted], [deleted, "The owner removed you from the group “Kitchen”."]]


def test_a_long_leagues_events_hold_only_the_current_deals(server, monkeypatch):
    monkeypatch.setattr("app.matches.routes.matches._DEALS_IN_A_STREAM", 2)
    monkeypatch.setattr("app.matches.routes.deals._DEALS_COUNTED_AT_ONCE", 1)
    now = server.now()
    days = [{"opens_at": rfc3339(now + day * DAY), "closes_at": rfc3339(now + (day + 1) * DAY)} for day in range(5)]
    path, (host,) = hosted(server, 1, pace="own_time", deals=days)
    for number in (1, 2):
        host.resign(begin(host, path, number))
        server.advance(DAY)
    with host.events(f"{path}/events") as short, host.events(f"{path}/events?every_deal=true") as whole:
        match = ok(host.get(path))
        assert next(short) == match | {"deals": match["deals"][1:3]} and next(whole) == match
    assert (match["deal_count"], standings(host, path)[host.id]) == (5, (1, 200, [100, 100, None, None, None]))
