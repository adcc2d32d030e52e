"""What follows from a moderator's rename, and from a ban."""

from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name
from tests.moderation.moderators import Moderator
from tests.operations.releases import RELEASES, working_copy

OTHER_PASSWORD = "black eight, red nine"


def sign_in(server, name, password=PASSWORD):
    return Visitor(server).post("/sessions", json={"name": name, "password": password})


def test_a_renamed_player_cannot_take_back_any_of_their_names_until_it_is_undone(server):
    moderator, host, player = Moderator(server), Guest(server), Guest(server, unique_name("Rude"))
    seats = f"/matches/{ok(host.post('/matches', json={'pace': 'own_time'}), 201)['id']}/players"
    ok(player.post(seats, json={"name": "Ruder"}))
    entry = moderator.act("rename", player, name=unique_name())
    for name in (player.name, player.name.upper(), player.name.replace("e ", "е_"), "Ruder"):
        body = {"name": name}
        for reply in (
            player.patch("/players/me", json=body),
            player.post("/accounts", json=body | {"password": PASSWORD}),
            player.post(seats, json=body),
            player.patch(f"{seats}/{player.id}", json=body),
        ):
            assert "A moderator has replaced it" in refused(reply, 422, "invalid_name")["detail"]
    ok(host.patch("/players/me", json={"name": "Ruder"}))

    ok(moderator.undo(entry), 204)
    for name in ("Polite", player.name):
        ok(player.patch("/players/me", json={"name": name}))


def test_a_renamed_account_signs_in_and_recovers_under_its_old_name_even_if_another_takes_it(server):
    account, new_name = Guest(server).register(), unique_name()
    Moderator(server).act("rename", account, name=new_name)
    for name in (account.name.upper(), new_name):
        assert ok(sign_in(server, name), 201)["name"] == new_name

    heir = Guest(server)
    ok(heir.post("/accounts", json={"name": account.name, "password": OTHER_PASSWORD}), 201)
    for password, player in ((PASSWORD, account), (OTHER_PASSWORD, heir)):
        assert ok(sign_in(server, account.name, password), 201)["id"] == player.id
    refused(heir.post("/accounts/me/recovery-code", json={"password": PASSWORD}), 403, "wrong_credentials")
    proof = {"name": account.name, "recovery_code": account.recovery_code, "new_password": PASSWORD}
    assert ok(Visitor(server).post("/accounts/recovery", json=proof))["id"] == account.id


def test_an_old_name_gives_no_more_guesses_at_a_password(start_app):
    server = start_app(KLONDIKE_RATE_LIMITS="on")
    account, new_name = Guest(server).register(), unique_name()
    Moderator(server).act("rename", account, name=new_name)
    assert 429 in (sign_in(server, account.name, "wrong").status_code for _ in range(20))
    refused(sign_in(server, new_name), 429, "rate_limited")


def test_a_name_that_was_replaced_under_a_release_still_signs_in(start_app, tmp_path):
    server = start_app(f"sqlite:///{working_copy(RELEASES[1], tmp_path)}")
    assert ok(sign_in(server, "Scarecrow"), 201)["name"] == "Tin Man"


def test_a_banned_player_can_change_their_language_but_not_their_name(server):
    player = Guest(server)
    Moderator(server).act("ban", player)
    assert ok(player.patch("/players/me", json={"language": "de"}))["language"] == "de"
    refused(player.patch("/players/me", json={"name": "Back"}), 403, "banned")
