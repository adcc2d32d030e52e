from typing import get_args

from sqlalchemy import select

from app.cli import main
from app.languages import LANGUAGES
from app.players.notices import MAX_NOTICES, Kind, Notice, in_words
from app.players.tables import notices, replaced_names
from tests.callers import Guest, Visitor, ok, peek, refused, unique_name
from tests.moderation.moderators import Moderator
from tests.operations.contents import contents

NOTICES = "/players/me/notices"


def told(player, language="en"):
    """Oldest first."""
    items = ok(player.get(NOTICES, headers={"Accept-Language": language}))["items"]
    return [(notice["kind"], notice["text"]) for notice in reversed(items)]


def test_a_player_is_told_once_of_each_thing_that_a_moderator_did(server):
    day = server.fresh_day()
    moderator, player, name = Moderator(server), Guest(server, "{old} <b>"), unique_name()
    contest = player.resign(player.begin_daily())["contest"]
    for action, more in (("hide", {"contest": contest}), ("ban", {})):
        moderator.act(action, player, **more)
        ok(moderator.undo(moderator.act(action, player, **more)), 204)
    moderator.act("rename", player, name=name)
    deal = f"the daily of {day} (Draw 3)"
    assert told(player) == [
        ("result_hidden", f"A moderator hid a result of yours, so it is not ranked: {deal}."),
        ("result_restored", f"A result of yours is no longer hidden: {deal}."),
        ("banned", "A moderator banned you. You can still download or delete your data on your account page."),
        ("unbanned", "The ban on you was lifted."),
        ("renamed", f"A moderator changed your name from “{{old}} <b>” to “{name}”."),
    ]
    assert told(moderator) == []


def test_a_result_in_a_match_is_named_by_its_match(server):
    moderator, player = Moderator(server), Guest(server)
    match = ok(player.post("/matches", json={"pace": "own_time", "name": "Friday"}), 201)
    ok(player.post(f"/matches/{match['id']}/players"))
    contest = player.resign(ok(player.post(f"/matches/{match['id']}/deals/1/games"), 201))["contest"]
    moderator.act("hide", player, contest=contest)
    assert told(player)[0][1].endswith("a deal of “Friday”.")


def test_a_player_is_told_when_the_host_renames_them_but_not_when_they_do(server):
    host, player = Guest(server), Guest(server, "Ada")
    seats = f"/matches/{ok(host.post('/matches', json={'pace': 'own_time'}), 201)['id']}/players"
    ok(player.post(seats))
    for caller, name in ((player, "Ace"), (host, "Ada L"), (host, "Ada L")):
        ok(caller.patch(f"{seats}/{player.id}", json={"name": name}))
    assert told(player) == [("renamed_in_match", "A host changed your name in their match from “Ace” to “Ada L”.")]


def test_a_guest_is_told_when_an_account_takes_their_name(server):
    guest = Guest(server, unique_name())
    Guest(server).register(guest.name)
    now = ok(guest.get("/players/me"))["name"]
    assert told(guest) == [("name_taken", f"An account has taken the name “{guest.name}”, so you are now “{now}”.")]


def test_a_notice_is_worded_in_the_readers_language_default_names_included(server):
    player = Guest(server)
    Moderator(server).act("rename", player, name="Neu")
    old = player.name.replace("Guest", "Gast")
    assert told(player, "de") == [("renamed", f"Die Moderation hat deinen Namen von „{old}“ in „Neu“ geändert.")]


def test_every_kind_has_words_in_every_language():
    for kind in get_args(Kind):
        message = in_words(Notice("id", 0, kind, "Ada", "Eve", "2027-01-01/draw1"))
        assert len({message.say(language) for language in LANGUAGES.values()}) == len(LANGUAGES)


def test_only_its_player_reads_exports_and_dismisses_a_notice_even_while_banned(server):
    player, other = Guest(server), Guest(server)
    Moderator(server).act("ban", player)
    [notice] = ok(player.get(NOTICES))["items"]
    assert ok(player.get("/players/me/export"))["notices"] == [notice]
    path = f"{NOTICES}/{notice['id']}"
    refused(Visitor(server).get(NOTICES), 401, "unauthenticated")
    for reply in (other.delete(path), player.delete(f"{NOTICES}/%00")):
        refused(reply, 404, "not_found")
    ok(player.delete(path), 204)
    refused(player.delete(path), 404, "not_found")
    assert told(player) == []


def test_only_the_newest_notices_are_kept(server):
    moderator, player = Moderator(server), Guest(server, "No. 0")
    for number in range(1, MAX_NOTICES + 2):
        ok(moderator.order("rename", player, name=f"No. {number}"), 204)
    texts = [text for _, text in told(player)]
    assert len(texts) == MAX_NOTICES and "from “No. 1” to" in texts[0]


def test_a_notice_is_in_a_backup_and_goes_with_its_player(server, tmp_path):
    player, backup = Guest(server, unique_name()), tmp_path / "backup.db"
    Moderator(server).act("rename", player, name=unique_name())
    assert main(["backup", str(backup), "--database", server.database_url]) == 0
    assert [row.old_name for row in contents(backup)["notices"] if row.player_id == player.id] == [player.name]
    ok(player.delete("/players/me"), 204)
    for table in (notices, replaced_names):
        assert peek(server, select(table).filter_by(player_id=player.id)) == []
