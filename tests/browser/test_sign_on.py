"""Single sign-on in a browser, against an independent provider."""

import json

from playwright.sync_api import expect

from app.clock import HOUR
from tests.browser.driver import PHONE
from tests.browser.pages import MARKUP, button, in_dialog, region, submit, visit
from tests.browser.print_size import faults_of_size
from tests.callers import PASSWORD, Guest, ok
from tests.provider import person

SIGN_IN = "Sign in with School ID"


def log_in(page, claims):
    submit(page, "Log in", claims=json.dumps(claims))


def heading(page):
    return page.get_by_role("heading", level=1)


def me(page):
    return page.request.get("/api/v1/sessions/current").json()["player"]


def test_a_member_is_refused_then_enters_and_returns_to_their_page(provider, start_app, new_page):
    server = start_app(**provider.site(ACCESS="members", OIDC_NAME="School ID", OIDC_GROUPS="pupils"))
    page, ada = new_page(server, size=PHONE), person(MARKUP, groups=["pupils"])
    page.goto("/standings?rules=draw1")
    provider.fail({"/.well-known/openid-configuration": "drop"})
    button(page, SIGN_IN).click()
    expect(region(page, "Single sign-on")).to_contain_text("The sign-in provider is not answering.")
    provider.fail({})
    assert faults_of_size(page) == []

    button(page, SIGN_IN).click()
    log_in(page, None)
    expect(page.get_by_role("main")).to_contain_text("The sign-in was cancelled, or the provider refused it.")
    assert faults_of_size(page) == []
    button(page, SIGN_IN).click()
    log_in(page, person("Outsider"))
    expect(page.get_by_role("main")).to_contain_text("You are not in a group that may use this site.")
    button(page, "Use another account").click()
    log_in(page, ada)
    expect(page.get_by_label("Name")).to_have_value(MARKUP)
    assert "code" not in page.url and faults_of_size(page) == []
    submit(page, "Continue", name="Ada")
    expect(page).to_have_url(f"{server.url}/standings?rules=draw1")

    server.advance(HOUR)
    page.goto("/account")
    button(page, "Delete everything").click()
    button(page.get_by_role("dialog"), "Sign in").click()
    log_in(page, ada)
    expect(page.get_by_role("main")).to_contain_text("do that now")
    button(page, "Delete everything").click()
    in_dialog(page, "Delete everything")
    expect(page.get_by_role("main")).to_contain_text("Everything is deleted.")


def test_linking_two_tabs_and_back(provider, start_app, new_page):
    server = start_app(**provider.site(OIDC_NAME="School ID"))
    guest, grace = Guest(server, "Grace"), person("G. Hopper")
    first = visit(new_page, guest, "/account?next=/record")
    second = first.context.new_page()
    second.goto("/account?next=//example.invalid")
    for page in (first, second):
        button(page, SIGN_IN).click()
        expect(button(page, "Log in")).to_be_visible()
    with first.expect_request("**/sso?*") as came_back:
        log_in(first, grace)
    expect(first).to_have_url(f"{server.url}/record")
    assert (me(first)["id"], me(first)["name"], me(first)["guest"]) == (guest.id, "Grace", False)
    log_in(second, grace)
    expect(heading(second)).to_have_text("Grace")
    first.go_back()
    first.go_back()
    expect(heading(first)).to_have_text("Grace")
    first.goto(came_back.value.url)
    expect(heading(first)).to_have_text("You are signed in as Grace")

    button(second, "Add a password").click()
    in_dialog(second, "Add a password", new_password=PASSWORD)
    button(second, "I have saved it").click()
    button(second, "Unlink account").click()
    in_dialog(second, "Unlink account", password=PASSWORD)
    button(second, "Link account").click()
    in_dialog(second, "Link account", password=PASSWORD)
    log_in(second, grace)
    expect(region(second, "Single sign-on")).to_contain_text("It is linked to this account.")

    on_phone = Guest(server)
    game = on_phone.play(on_phone.deal(), "draw")
    phone = visit(new_page, on_phone, "/account")
    button(phone, SIGN_IN).click()
    log_in(phone, grace)
    button(phone, "Bring my games").click()
    expect(heading(phone)).to_have_text("Grace")
    assert game["id"] in [each["id"] for each in ok(guest.get("/games"))["items"]]
