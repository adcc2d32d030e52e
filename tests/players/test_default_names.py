import csv

from app.clock import DAY
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.players.default_names import StoredName
from tests.callers import Guest, Visitor, ok
from tests.matches.racing import begin, hosted
from tests.moderation.moderators import Moderator
from tests.operations.contents import contents, execute
from tests.operations.releases import RELEASES, working_copy

GERMAN = {"Accept-Language": "de"}


def in_german(player):
    return player.name.replace("Guest", "Gast")


def test_a_default_name_follows_the_reader_and_a_typed_one_stays(server):
    guest, typed = Guest(server), Guest(server, "Guest 12345")
    for player, name, unnamed in ((guest, in_german(guest), True), (typed, "Guest 12345", False)):
        reply = player.get("/players/me", headers=GERMAN)
        assert (ok(reply)["name"], ok(reply)["unnamed"]) == (name, unnamed)
    assert guest.get("/players/me", headers=GERMAN).headers["content-language"] == "de"
    assert ok(guest.get("/players/me"))["name"] == guest.name != in_german(guest)


def test_every_view_of_a_daily_says_it_in_the_readers_language(server):
    server.fresh_day()
    guest, german = Guest(server), Visitor(server)
    german.headers.update(GERMAN)
    game = guest.resign(guest.begin_daily())
    daily = f"/dailies/{ok(guest.get('/dailies/today/draw3'))['date']}/draw3"
    with guest.events(f"{daily}/leaderboard/events") as english, german.events(f"{daily}/leaderboard/events") as other:
        assert [next(each)["items"][0]["player"]["name"] for each in (english, other)] == [guest.name, in_german(guest)]
    server.advance(DAY)
    group = ok(guest.post("/groups", json={"name": "Kitchen"}), 201)
    tails = ("leaderboard", "leaderboard/csv", "games", f"games/{guest.id}", "games/ndjson")
    own = (f"/games/{game['id']}/replay", "/players/me/export", f"/groups/{group['id']}")
    for path in (*(f"{daily}/{tail}" for tail in tails), *own):
        text = guest.get(path, headers=GERMAN).text
        assert in_german(guest) in text and guest.name not in text, path


def test_a_match_tells_namesakes_apart_in_each_language(server):
    path, (host, mimic) = hosted(server, pace="own_time")
    ok(mimic.patch(f"{path}/players/me", json={"name": in_german(host)}))
    ok(host.post(f"{path}/house-players", json={"level": 1}))
    host.resign(begin(host, path))
    mimic.headers.update(GERMAN)
    german = [in_german(host), f"{in_german(host)} (2)", "Haus 1"]
    with host.events(f"{path}/events") as english, mimic.events(f"{path}/events") as other:
        assert [row["label"] for row in next(english)["players"]] == [host.name, in_german(host), "House 1"]
        assert [row["label"] for row in next(other)["players"]] == german
    rows = csv.DictReader(mimic.get(f"{path}/standings/csv").content.decode("utf-8-sig").splitlines())
    assert {row["name"] for row in rows} == set(german)


def test_a_moderator_finds_a_default_name_and_an_undo_brings_it_back(server):
    guest, moderator = Guest(server), Moderator(server)
    moderator.headers.update(GERMAN)
    assert guest.id in [each["id"] for each in ok(moderator.get(f"/admin/players?q={in_german(guest)}"))["items"]]
    action = moderator.act("rename", guest, name="Polite")
    assert ok(moderator.get(f"/admin/players/{guest.id}/actions"))["items"][0]["old_name"] == in_german(guest)
    ok(moderator.undo(action), 204)
    assert ok(guest.get("/players/me", headers=GERMAN))["name"] == in_german(guest)


def test_an_account_that_takes_a_default_name_leaves_the_guest_another(server):
    guest = Guest(server)
    account = Guest(server).register(guest.name)
    assert ok(account.get("/players/me", headers=GERMAN))["name"] == guest.name
    after = ok(guest.get("/players/me"))
    assert after["unnamed"] and after["name"] != guest.name


def test_stored_default_names_become_numbers_and_no_others_do(tmp_path):
    file = working_copy(RELEASES[1], tmp_path)
    names = {"Host": "Guest 49583", "Zoë": "Guest 11111", "Rude": "guest 22222", "Never played": "Guest 03333"}
    execute(file, *(f"UPDATE players SET name = '{new}' WHERE name = '{old}'" for old, new in names.items()))
    migrate(parse_url(str(file)))
    read = {row.name: StoredName().process_result_value(row.name, None) for row in contents(file)["players"]}
    assert {name for stored, name in read.items() if stored != name} == {"Guest 49583", "House 1"}
    assert set(names.values()) <= set(read.values())
