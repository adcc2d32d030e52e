"""One player on two devices."""

import io
import json

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, Table
from tests.browser.pages import button, come_back, in_dialog, lose_reply, on_one_database, region, submit, visit
from tests.callers import PASSWORD, Guest, ok
from tests.servers import wait_for

pytestmark = on_one_database


def settings_of(player):
    return ok(player.get("/players/me"))["settings"]


def test_a_scanned_code_asks_first_works_once_and_is_in_no_request(server, new_page):
    guest = Guest(server, "Ada")
    ok(guest.patch("/players/me", json={"settings": {"felt": "wine", "back": 7, "doubleClickGuard": False}}))
    first = visit(new_page, guest, "/account", size=PHONE)
    button(first, "Show a code").click()
    dialog = first.get_by_role("dialog")
    [scanned] = zxingcpp.read_barcodes(Image.open(io.BytesIO(dialog.locator("img").screenshot())))
    code = dialog.locator("code").inner_text()
    assert serious_faults(first) == []

    second, sent = new_page(server, size=PHONE), []
    second.on(
        "request", lambda request: sent.append(request.url.partition("#")[0] + request.headers.get("referer", ""))
    )
    second.goto(scanned.text)
    expect(second.get_by_role("heading", level=1)).to_have_text("Sign in as Ada?")
    assert second.context.cookies() == [] and code not in second.url
    button(second, "Sign in").click()
    expect(second.get_by_role("heading", level=1)).to_have_text("Ada")
    expect(second.locator("html")).to_have_attribute("data-felt", "wine")
    expect(second.locator("html")).to_have_attribute("data-back", "crimson")
    assert code not in " ".join(sent)

    button(second, "Enter a code").click()
    in_dialog(second, "Enter a code", code=code.lower())
    expect(second.get_by_role("dialog")).to_contain_text("already been used")
    Table(second).open(seed="hands").page.keyboard.press("o")
    expect(second.get_by_label("A double click plays one card")).not_to_be_checked()


def test_old_and_offline_settings_reach_their_player_and_nobody_else(server, new_page):
    account = Guest(server).register()
    ok(account.patch("/players/me", json={"settings": {"theme": "dark"}}))
    page = visit(new_page, account, "/robots.txt")
    old = {"theme": "light", "leftHanded": True, "stockAtThumb": False}
    page.evaluate("(old) => localStorage['klondike.settings'] = old", json.dumps(old))
    table = Table(page).open()
    wait_for(lambda: page.evaluate("1") and settings_of(account) == {"theme": "dark", "leftHanded": True})

    page.keyboard.press("o")
    felt = page.get_by_role("radio", name="Blue")
    felt.wait_for()
    page.context.set_offline(True)
    felt.check()
    ok(account.patch("/players/me", json={"changed_settings": {"theme": "light"}}))
    page.context.set_offline(False)
    come_back(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    wait_for(lambda: settings_of(account) == {"theme": "light", "leftHanded": True, "felt": "blue"})

    page.goto("/account")
    button(page, "Sign out").click()
    expect(page.locator("html")).to_have_attribute("data-felt", "green")
    assert table.open().api("GET", "/players/me")["settings"] == {}
    assert json.loads(page.evaluate("localStorage['klondike.settings']")) == {"stockAtThumb": False}


def test_signing_in_brings_unsent_games_too_even_after_a_lost_reply(server, new_page):
    account, table = Guest(server).register(), Table(new_page(server, size=PHONE)).open()
    page = table.page
    page.route("**/moves", lambda route: route.abort())
    table.play("draw")
    page.goto("/account")
    lose_reply(page, "**/api/v1/sessions")
    for outcome in ("cannot be reached", "You are signed in."):
        submit(region(page, "Sign in"), "Sign in", name=account.name, password=PASSWORD)
        in_dialog(page, "Bring my games")
        expect(page.locator("main")).to_contain_text(outcome)
    page.unroute("**/moves")
    table.open().expect_version(1)
    assert [game["version"] for game in ok(account.get("/games"))["items"]] == [1]
