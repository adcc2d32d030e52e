"""A site for members, and the host's help, from the pages."""

import re

from playwright.sync_api import expect

from app.clock import DAY, date_of
from tests.browser.driver import PHONE, Table
from tests.browser.pages import MARKUP, button, in_dialog, link, lose_reply, region, submit, visit
from tests.browser.print_size import faults_of_size
from tests.callers import PASSWORD, Guest, Visitor, ok
from tests.members.club import Member, MemberModerator, invite, join
from tests.servers import wait_for

_KEPT_TABLE = "caches.match('/', {ignoreVary: true}).then(Boolean)"


def test_a_stranger_is_invited_plays_and_leaves_nothing_behind(start_app, new_page):
    server = start_app(access="members")
    moderator = MemberModerator(server)
    desk = visit(new_page, moderator, "/admin?view=invitations", size=PHONE)
    submit(desk, "Make an invitation", uses="2")
    expect(desk.get_by_role("img", name="A QR code of the invitation")).to_be_visible()
    address = desk.get_by_role("dialog").get_by_label("Link").input_value()
    assert faults_of_size(desk) == []

    page = new_page(server, size=PHONE, service_workers="allow")
    page.goto("/daily?rules=draw1")
    expect(page.get_by_role("heading", level=2).first).to_have_text("Sign in")
    assert faults_of_size(page) == []
    link(page, "Privacy").click()
    expect(page.locator("main")).to_contain_text("This site is for its members.")
    page.goto(address)
    lose_reply(page, "**/api/v1/accounts")
    submit(region(page, "Make an account"), "Make my account", name="Newcomer", password=PASSWORD)
    button(page, "I have saved it").click()
    Table(page).expect_version(0)
    wait_for(lambda: page.evaluate(_KEPT_TABLE))
    assert [each["used"] for each in moderator.items("/invitations")] == [1]

    other_tab = page.context.new_page()
    other_tab.goto("/account")
    button(other_tab, "Sign out").click()
    expect(page).to_have_url(re.compile(r"/account\?next=%2F$"))
    assert not page.evaluate(_KEPT_TABLE) and "Newcomer" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto("/standings")
    submit(region(page, "Sign in"), "Sign in", name="Newcomer", password=PASSWORD)
    expect(page).to_have_url(re.compile("/standings"))

    phone = new_page(server)
    phone.goto(ok(moderator.post("/players/me/device-links"), 201)["url"])
    expect(phone.get_by_role("heading", level=1)).to_have_text("Sign in with a code")
    button(phone, "Sign in").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(moderator.name)

    desk.keyboard.press("Escape")
    button(desk, "Revoke").click()
    in_dialog(desk, "Revoke")
    expect(region(desk, "Open invitations")).to_contain_text("No invitation is open.")


def test_a_guest_whose_site_closes_in_mid_game_registers_and_loses_no_move(start_app, new_table):
    server = start_app()
    table = new_table(server=server, service_workers="allow")
    page = table.page
    table.open(rules="draw3", seed="closing")
    table.play("draw")
    table.expect_agreement(1)
    wait_for(lambda: page.evaluate(_KEPT_TABLE))
    server.restart_with(access="members")
    table.play("undo")
    expect(link(page, "Sign in")).to_be_visible()

    page.reload()
    expect(page.locator("main")).to_contain_text("This site is now for members.")
    assert not page.evaluate(_KEPT_TABLE)
    submit(region(page, "Make an account"), "Make my account", name="Old hand", password=PASSWORD)
    button(page, "I have saved it").click()
    table.expect_agreement(2)


def test_a_moderator_resets_deletes_and_removes_the_idle(start_app, new_page):
    server = start_app(access="members")
    moderator, player = MemberModerator(server), Member(server)
    ok(join(server, invite(server), MARKUP), 201)
    server.advance(2 * DAY)
    player.deal()
    page = visit(new_page, moderator, "/admin?view=players", size=PHONE)
    submit(page, "Preview", since=str(date_of(server.now())))
    expect(page.get_by_role("dialog")).to_contain_text(f"Idle players: 1. Listed here: 1.{MARKUP}")
    assert faults_of_size(page) == []
    in_dialog(page, "Delete these players")
    expect(page.locator(".outcome")).to_have_text("Players deleted: 1.")

    page.goto(f"/admin?player={player.id}")
    button(page, "New recovery code").click()
    in_dialog(page, "Get a new code")
    code = page.get_by_role("textbox", name="Recovery code").input_value()
    ok(player.post("/accounts/recovery", json={"name": player.name, "recovery_code": code, "new_password": PASSWORD}))
    page.keyboard.press("Escape")
    button(page, "Delete this player").click()
    in_dialog(page, "Delete this player")
    deeds = ["A player was deleted.", "The recovery code of A deleted player was replaced.", "An idle player"]
    expect(region(page, "Audit log").get_by_role("listitem")).to_contain_text(deeds)


def test_a_token_gets_a_scope_and_goes_with_the_old_password(shared_server, new_page):
    page = visit(new_page, Guest(shared_server).register(), "/account", size=PHONE)
    page.get_by_text("For programmers").click()
    page.get_by_label("What may it do?").select_option("Read only")
    submit(page, "Make a token", days="30")
    program = Visitor(shared_server, page.get_by_label("Your new token").input_value())
    expect(region(page, "API tokens").get_by_role("listitem")).to_contain_text(re.compile("Read only.*Expires"))
    assert (program.get("/games").status_code, program.post("/games").status_code) == (200, 403)
    button(page, "Change password").click()
    expect(page.get_by_role("switch", name="Revoke my API tokens too")).to_be_checked()
    in_dialog(page, "Change password", password=PASSWORD, new_password="another one")
    expect(page.locator("main")).to_contain_text("Your password is changed")
    assert program.get("/games").status_code == 401
