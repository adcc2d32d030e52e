"""Single sign-on through the API, against an independent provider."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from sqlalchemy import text

from app.clock import DAY, MINUTE
from app.sso import provider as talking
from tests.callers import PASSWORD, Guest, Visitor, ok, peek, refused
from tests.moderation.moderators import Moderator, moderate
from tests.provider import Browser, person
from tests.servers import wait_for

DISCOVERY = "/.well-known/openid-configuration"


def browser_of(player):
    return Browser(player.server, player.token)


def delete(browser, path, **body):
    return browser.request("DELETE", path, json=body)


def test_an_identity_is_its_issuer_and_subject_on_any_server(provider, start_app, database_url):
    settings = provider.site()
    one, two = start_app(database_url, **settings), start_app(database_url, **settings | {"port": None})
    namesake = Guest(one).register("Ada")
    ada, browser = person("Ada", email="ada@example.org"), Browser(one)
    reply = browser.visit(ada)
    browser.base_url = f"{two.url}/api/v1"
    assert ok(browser.preview(reply)) == ok(browser.preview(reply)) == {"outcome": "register"}
    assert browser.me() is None
    first = ok(browser.finish(reply))
    assert first["name"].startswith("Ada ") and first["id"] != namesake.id and not first["guest"]
    refused(browser.finish(reply), 403, "sign_on_over")

    again = Browser(one).sign_on(ada | {"name": "Other", "email": "other@example.org"}, "sign_in")
    assert (again["id"], again["name"]) == (first["id"], first["name"])
    assert Browser(one).sign_on(ada | {"sub": "another"}, "register")["id"] != first["id"]
    for claims in (person("Admin"), person(preferred_username="ada@example.org"), person("a\0b"), person("x" * 300)):
        assert Browser(one).sign_on(claims, "register")["name"].startswith("Player ")

    browsers, twin = [Browser(one), Browser(two)], person("Twin")
    replies = [each.visit(twin) for each in browsers]
    assert [ok(each)["outcome"] for each in map(Browser.preview, browsers, replies)] == ["register"] * 2
    with ThreadPoolExecutor() as threads:
        assert len({ok(each)["id"] for each in threads.map(Browser.finish, browsers, replies)}) == 1

    elsewhere = type(provider)()
    try:
        moved = start_app(database_url, **elsewhere.site())
        assert Browser(moved).sign_on(ada, "register")["id"] != first["id"]
    finally:
        elsewhere.stop()


def test_guests_and_accounts_keep_their_games(provider, start_app, database_url):
    server = start_app(database_url, **provider.site())
    guest, grace = Guest(server, "Gracie"), person("Grace Hopper")
    game = guest.resign(guest.play(guest.deal(), "draw"))
    made = browser_of(guest).sign_on(grace, "register")
    assert (made["id"], made["name"], made["guest"]) == (guest.id, "Gracie", False)

    second = Guest(server)
    brought, browser = second.play(second.deal(), "draw"), browser_of(second)
    assert ok(browser.preview(reply := browser.visit(grace))) == {"outcome": "sign_in"}
    assert ok(browser.finish(reply, bring_games=True))["id"] == guest.id
    assert {each["id"] for each in ok(guest.get("/games"))["items"]} == {game["id"], brought["id"]}

    account, alan = Guest(server).register(), person("Alan")
    browser, link = browser_of(account), {"link": True, "password": PASSWORD}
    refused(browser.post("/sign-on", json=link | {"password": "a guess"}), 403, "wrong_credentials")
    refused(browser.preview(browser.visit(alan)), 409, "other_identity")
    refused(browser.preview(browser.visit(grace, **link)), 409, "identity_taken")
    assert browser.sign_on(alan, "link", **link)["name"] == account.name
    refused(browser.preview(browser.visit(person(), **link)), 409, "other_identity")
    assert Browser(server).sign_on(alan, "sign_in")["id"] == account.id

    refused(delete(browser, "/accounts/me/sign-on", password="a guess"), 403, "wrong_credentials")
    ok(delete(browser, "/accounts/me/sign-on", password=PASSWORD), 204)
    reply = browser.visit(alan, **link)
    ok(browser.delete("/sessions/current"), 204)
    refused(browser.preview(reply), 409, "player_changed")
    assert Browser(server).sign_on(alan, "register")["id"] != account.id


def test_an_account_with_no_password(provider, start_app):
    server = start_app(**provider.site())
    ada, browser, other_device = person("Ada"), Browser(server), Browser(server)
    other_device.sign_on(ada, "register")
    browser.sign_on(ada, "sign_in")
    for guess in ("", "!"):
        refused(Visitor(server).post("/sessions", json={"name": "Ada", "password": guess}), 403, "wrong_credentials")
        recovery = {"name": "Ada", "recovery_code": guess, "new_password": PASSWORD}
        refused(Visitor(server).post("/accounts/recovery", json=recovery), 403, "wrong_credentials")
    ok(browser.patch("/players/me", json={"name": "Countess"}))
    [exported] = ok(browser.get("/players/me/export"))["identities"]
    assert (exported["issuer"], exported["subject"]) == (provider.url, ada["sub"])
    refused(delete(browser, "/accounts/me/sign-on"), 409, "no_password")
    refused(delete(other_device, "/players/me"), 403, "sign_in_again")

    server.advance(10 * MINUTE)
    first_password = {"new_password": PASSWORD}
    refused(delete(browser, "/players/me"), 403, "sign_in_again")
    refused(browser.post("/accounts/me/first-password", json=first_password), 403, "sign_in_again")
    refused(browser.preview(browser.visit(person())), 409, "other_identity")
    browser.sign_on(ada, "confirm")
    assert ok(browser.post("/accounts/me/first-password", json=first_password))["recovery_code"]
    refused(browser.post("/accounts/me/first-password", json=first_password), 409, "cannot_add_password")
    ok(Visitor(server).post("/sessions", json={"name": "Countess", "password": PASSWORD}), 201)
    refused(delete(browser, "/players/me"), 403, "wrong_credentials")

    leaver, browser = person("Leaver"), Browser(server)
    gone = browser.sign_on(leaver, "register")
    ok(delete(browser, "/players/me"), 204)
    assert browser.sign_on(leaver, "register")["id"] != gone["id"]


def test_groups_say_who_enters_and_who_moderates(provider, start_app):
    server = start_app(**provider.site(ACCESS="members", OIDC_GROUPS="pupils, 7b", OIDC_MODERATOR_GROUPS="staff"))
    for claims in (person(), person(groups=["pupils2", "Staff"]), person(groups="not pupils")):
        browser = Browser(server)
        refused(browser.preview(reply := browser.visit(claims)), 403, "not_in_group")
        refused(browser.finish(reply), 403, "not_in_group")
        assert browser.me() is None

    pupil, teacher, chosen = Browser(server), Browser(server), person(groups="7b")
    assert not pupil.sign_on(chosen, "register")["moderator"]
    ok(pupil.post("/games"), 201)
    refused(pupil.post("/accounts/me/first-password", json={"new_password": PASSWORD}), 409, "cannot_add_password")
    staff = person(groups=["staff"])
    assert teacher.sign_on(staff, "register")["moderator"]
    moderate(server, "grant", pupil.id)
    assert pupil.sign_on(chosen, "confirm")["moderator"]

    left = Browser(server)
    refused(left.preview(left.visit(staff | {"groups": []})), 403, "not_in_group")
    assert teacher.me()["moderator"] is False
    log = ok(pupil.get(f"/admin/players/{teacher.id}/actions"))["items"]
    assert [(entry["action"], entry["source"]) for entry in log] == [("revoke", "provider"), ("grant", "provider")]
    teacher.sign_on(staff | {"groups": []}, "confirm")
    ok(delete(teacher, "/players/me"), 204)


@pytest.mark.parametrize(("backend", "groups"), [("sqlite", ""), ("postgresql", "pupils")], indirect=["backend"])
def test_what_the_provider_said_lasts_a_month(provider, start_app, database_url, groups):
    server = start_app(database_url, **provider.site(OIDC_GROUPS=groups, OIDC_MODERATOR_GROUPS="staff"))
    left, stays, teacher = (Browser(server) for _ in range(3))
    linked, regular = browser_of(Guest(server).register()), person(groups=["pupils"])
    left.sign_on(person(groups=["pupils"]), "register")
    program = Visitor(server, ok(left.post("/players/me/tokens"), 201)["token"])
    stays.sign_on(regular, "register")
    teacher.sign_on(staff := person(groups=["staff"]), "register")
    assert linked.sign_on(person(groups=["staff"]), "link", link=True, password=PASSWORD)["moderator"]
    server.run_for(2 * DAY)
    stays.sign_on(regular, "confirm")
    server.run_for(29 * DAY)
    server.restart_with()  # the job runs at start

    wait_for(lambda: not linked.me()["moderator"])
    wait_for(lambda: not peek(server, text("SELECT 1 FROM identities WHERE made_moderator")))
    assert stays.me() and teacher.me() is None
    assert {each.get("/players/me").status_code for each in (left, program)} == {401 if groups else 200}
    assert teacher.sign_on(staff, "sign_in")["moderator"]


def test_a_moderator_cannot_link_their_way_into_a_moderator_to_be(provider, start_app):
    server = start_app(**provider.site(OIDC_MODERATOR_GROUPS="staff"))
    moderator, theirs, staff = Moderator(server), person(), person(groups=["staff"])

    def reset_and_link(claims):
        account = Guest(server).register()
        code = ok(moderator.post(f"/admin/players/{account.id}/recovery-code"))["recovery_code"]
        recovery = {"name": account.name, "recovery_code": code, "new_password": PASSWORD}
        ok((browser := Browser(server)).post("/accounts/recovery", json=recovery))
        return browser.sign_on(claims, "link", link=True, password=PASSWORD)["id"]

    moderate(server, "grant", reset_and_link(theirs))
    assert not Browser(server).sign_on(theirs, "register")["moderator"]
    teacher_id = reset_and_link(staff)
    assert Browser(server).sign_on(staff, "sign_in")["id"] == teacher_id


def test_a_guest_from_before_the_site_was_closed_enters_with_a_full_token_only(provider, start_app):
    guest = Guest(before := start_app())
    game, token = guest.deal(), ok(guest.post("/players/me/tokens", json={"scope": "play"}), 201)["token"]
    server = start_app(before.database_url, **provider.site(ACCESS="members"))
    refused(Browser(server, token).post("/sign-on", json={}), 403, "insufficient_scope")
    browser = Browser(server, guest.token)
    assert browser.sign_on(person(), "register")["id"] == guest.id
    ok(browser.get(f"/games/{game['id']}"))


def test_a_ban_holds(provider, start_app, database_url):
    server = start_app(database_url, **provider.site())
    guest, ada, browser = Guest(server), person(), Browser(server)
    for player_id in (guest.id, Browser(server).sign_on(ada, "register")["id"]):
        moderate(server, "ban", player_id)
    assert browser.sign_on(ada, "sign_in")["banned"]
    refused(browser.post("/games"), 403, "banned")
    refused(delete(browser, "/accounts/me/sign-on"), 403, "banned")
    ok(delete(browser, "/players/me"), 204)
    refused(browser.preview(reply := browser.visit(ada)), 403, "banned")
    refused(browser.finish(reply), 403, "banned")
    server.advance(90 * DAY)
    browser.sign_on(ada, "register")
    ok(delete(browser, "/players/me"), 204)
    browser.sign_on(ada, "register")
    browser = browser_of(guest)
    refused(browser.preview(browser.visit(person())), 403, "banned")


def test_only_the_browser_that_began_a_sign_in_can_finish_it(provider, start_app):
    server = start_app(**provider.site())
    browser, other = Browser(server), Browser(server)
    reply, others = browser.visit(person()), other.visit(person())
    for wrong in (Browser(server).preview(reply), other.preview(reply), browser.preview(reply | {"state": "x"})):
        refused(wrong, 403, "sign_on_over")
    refused(browser.finish(reply), 403, "sign_on_over")
    refused(other.preview(others | {"code": reply["code"]}), 403, "sign_on_failed")  # by PKCE
    replayed = browser.visit(person(), meddle=lambda url: url.copy_set_param("nonce", "of another visit"))
    refused(browser.preview(replayed), 403, "sign_on_failed")
    late = browser.visit(person())
    server.advance(30 * MINUTE)
    refused(browser.preview(late), 403, "sign_on_over")
    assert browser.me() is other.me() is None


def test_a_provider_in_trouble_signs_nobody_out_and_leaks_nothing(provider, start_app, monkeypatch, caplog):
    settings = provider.site(OIDC_MODERATOR_GROUPS="staff")
    server, secret = start_app(**settings), settings["KLONDIKE_OIDC_CLIENT_SECRET"]
    browser, teacher = Browser(server), person(groups=["staff"])
    before = browser.sign_on(teacher, "register")
    refused(browser.preview(browser.visit(None)), 403, "sign_on_declined")

    discovered, keys = (httpx.get(provider.url + path, verify=False).json() for path in (DISCOVERY, "/jwks"))
    keys["keys"][0]["n"] = keys["keys"][0]["n"].replace("a", "b")
    quoting = json.dumps({"error": "invalid_client", "error_description": secret})
    down, failed, codes = (503, "provider_unavailable"), (403, "sign_on_failed"), []
    for path, fault, expected in [
        (DISCOVERY, "drop", down),
        (DISCOVERY, {"status": 502, "body": "<html>"}, down),
        (DISCOVERY, {"body": json.dumps(discovered | {"issuer": "http://127.0.0.1/other"})}, failed),
        ("/token", {"status": 401, "body": quoting}, failed),
        ("/token", {"body": '{"access_token": "alone", "token_type": "Bearer"}'}, failed),
        ("/token", {"body": "[]"}, failed),
        ("/jwks", {"body": json.dumps(keys)}, failed),
        ("/me", {"body": '{"sub": "someone else"}'}, failed),
        ("/me", {"status": 500, "body": ""}, down),
        ("/token", "hang", down),
    ]:
        codes.append((reply := browser.visit(teacher))["code"])
        provider.fail({path: fault})
        if fault == "hang":
            monkeypatch.setattr(talking, "_PATIENCE_SECONDS", 0.3)
        assert secret not in refused(browser.preview(reply), *expected)["detail"]
        if path == DISCOVERY:
            refused(browser.post("/sign-on", json={}), *expected)
        provider.fail({})
    assert browser.me() | {"token": before["token"]} == before
    assert "the provider said invalid_client" in caplog.text
    assert not any(each in caplog.text for each in [secret, *codes])


@pytest.mark.parametrize(
    ("claim", "claims", "groups"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["a", 7]}}, {"a", "7"}),
        ("https://example.org/roles", {"https://example.org/roles": {"a": {}}}, {"a"}),
        ("realm_access.roles", {"realm_access": "roles"}, None),
    ],
)
def test_a_claim_is_found_by_its_name_or_its_path(claim, claims, groups):
    assert talking.groups_in(claims, claim) == groups


def test_a_site_without_it_says_so(server):
    assert ok(Visitor(server).get("/sign-on"))["offered"] is False
    refused(Visitor(server).post("/sign-on", json={}), 404, "not_found")
