from concurrent.futures import ThreadPoolExecutor

from app.clock import DAY, HOUR
from klondike_client import Client
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name
from tests.members.club import Member, MemberModerator, invite, join
from tests.moderation.moderators import Moderator, moderate
from tests.servers import klondike_here


def test_an_invitation_has_uses_and_an_expiry_and_can_be_revoked(start_app, database_url):
    server = start_app(database_url, access="members", public_url="https://cards.example.org")
    moderator, once, late, withdrawn = MemberModerator(server), invite(server), invite(server), invite(server)
    refused(join(server, None), 403, "invitation_required")
    refused(join(server, once, moderator.name), 409, "name_taken")  # which does not use it up
    with Client(server.url) as client:
        assert not client.register(unique_name(), PASSWORD, invitation=once.lower().replace("-", " "))["guest"]
        assert Client(server.url, client.create_token(scope="play")).new_game()["version"] == 0
    refused(join(server, once), 403, "invitation_used")
    invite(server, "--revoke", withdrawn)
    refused(join(server, withdrawn), 403, "wrong_invitation")

    made = ok(moderator.post("/admin/invitations", json={"uses": 4, "days": 30}), 201)
    assert made["url"] == f"https://cards.example.org/account#invitation={made['code']}" and "<svg" in made["qr"]
    ok(join(server, made["code"]), 201)
    server.advance(7 * DAY + HOUR)
    refused(join(server, late), 403, "invitation_expired")
    [listed] = moderator.items("/invitations")
    assert listed == {name: made[name] for name in ("id", "uses", "created_at", "expires_at")} | {"used": 1}
    assert invite(server, "--list") == made["expires_at"]
    ok(moderator.delete(f"/admin/invitations/{made['id']}"), 204)
    refused(join(server, made["code"]), 403, "wrong_invitation")
    log = [(each["action"], each["source"], each["contest"]) for each in moderator.items("/actions")[:2]]
    assert log == [("revoke_invitation", "page", made["id"]), ("invite", "page", made["id"])]
    assert ok(moderator.get("/admin/figures"))["players"] == 3


def test_an_invitation_holds_only_while_its_maker_moderates(server):
    leaver, other = Moderator(server), Moderator(server)
    void, kept = (ok(each.post("/admin/invitations", json={"uses": 9}), 201) for each in (leaver, other))

    def expect_void():
        refused(join(server, void["code"]), 403, "wrong_invitation")
        assert {void["id"], kept["id"]} & {each["id"] for each in other.items("/invitations")} == {kept["id"]}

    for action, undoing in (("ban", "unban"), ("revoke", "grant")):
        moderate(server, action, leaver.id)
        expect_void()
        moderate(server, undoing, leaver.id)
    ok(join(server, void["code"]), 201)
    ok(leaver.request("DELETE", "/players/me", json={"password": PASSWORD}), 204)
    expect_void()
    ok(join(server, kept["code"]), 201)


def test_a_crowd_on_two_servers_gets_no_more_accounts_than_there_are_uses(start_app, database_url):
    servers = [start_app(database_url, access="members") for _ in range(2)]
    code = invite(servers[0], "--uses", 3)
    with ThreadPoolExecutor(10) as crowd:
        statuses = crowd.map(lambda server: join(server, code).status_code, servers * 5)
    assert sorted(statuses) == [201] * 3 + [403] * 7


def test_a_guest_with_an_invitation_keeps_their_games(server):
    guest = Guest(server)
    refused(join(server, None), 401, "unauthenticated")  # on an open site
    game, body = guest.deal(), {"name": unique_name(), "password": PASSWORD, "invitation": invite(server)}
    account = ok(guest.post("/accounts", json=body), 201)
    assert account["id"] == guest.id and ok(Visitor(server, account["token"]).get(f"/games/{game['id']}"))


def test_an_invitation_is_no_way_to_try_many_names(start_app):
    server = start_app(access="members", rate_limits="on")
    taken, code = Member(server).name, invite(server)
    assert [join(server, code, taken).status_code for _ in range(24)] == [409] * 23 + [429]


def test_the_command_explains_bad_input_and_draws_the_link(server, monkeypatch):
    def run(*arguments):
        return klondike_here("invite", *arguments, "--database", server.database_url)

    for wrong, why in [("--uses=0", "1 to"), ("--days=999", "1 to"), ("--qr", "PUBLIC_URL"), ("--revoke=x", "no such")]:
        assert (done := run(wrong)).returncode == 1 and why in done.stderr
    monkeypatch.setenv("KLONDIKE_PUBLIC_URL", "https://cards.example.org")
    said = run("--qr").stdout
    assert "█" in said and f"https://cards.example.org/account#invitation={said.splitlines()[-1]}" in said
