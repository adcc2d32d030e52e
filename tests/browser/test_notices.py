"""Telling a player what happened to them, on whatever page they open next."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, PHONE_SIDEWAYS, Table
from tests.browser.pages import MARKUP, button, come_back, group_of, link, on_one_database, visit
from tests.callers import Guest, ok, unique_name
from tests.moderation.moderators import Moderator
from tests.servers import wait_for

pytestmark = on_one_database

_PLACES = "[...document.querySelectorAll('.card')].map((card) => JSON.stringify(card.getBoundingClientRect()))"


def notices_on(page):
    return page.get_by_role("complementary", name="Notices")


def unread(player):
    return [notice["kind"] for notice in ok(player.get("/players/me/notices"))["items"]]


def test_a_notice_follows_its_player_from_page_to_page_until_it_is_dismissed(server, new_page):
    moderator, player, name = Moderator(server), Guest(server, MARKUP).register(), unique_name()
    for each in (MARKUP + "!", name):
        moderator.act("rename", player, name=each)
    page = visit(new_page, player, "about:blank", size=PHONE)
    for address in ("/privacy", "/standings"):
        page.goto(address)
        expect(notices_on(page).get_by_role("paragraph")).to_contain_text([f"to “{MARKUP}!”", f"to “{name}”"])
    assert serious_faults(page) == []
    button(notices_on(page), "OK").first.dblclick(delay=100)
    wait_for(lambda: unread(player) == ["renamed"])
    page.goto("/account")
    expect(notices_on(page).get_by_role("paragraph")).to_have_text(
        f"A moderator changed your name from “{MARKUP}!” to “{name}”."
    )
    button(page, "Sign out").click()
    expect(notices_on(page)).to_be_empty()


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
def test_a_notice_at_the_table_moves_no_card_and_outlasts_a_move(server, new_page, size):
    player = Guest(server)
    table = Table(visit(new_page, player, "about:blank", size=size)).open(seed="notice")
    table.expect_version(0)
    page, places = table.page, table.page.evaluate(_PLACES)
    moderator = Moderator(server)
    for name in ("Patience", "Prudence"):
        moderator.act("rename", player, name=name)
    come_back(page)
    notice = page.get_by_text("A moderator changed your name")
    expect(notice).to_be_in_viewport(ratio=1)
    assert page.evaluate(_PLACES) == places
    table.play("draw")
    table.expect_version(1)
    for name in ("Patience", "Prudence"):
        expect(notice).to_contain_text(f"to “{name}”")
        button(page, "OK").press("Enter")
    expect(notice).to_have_count(0)
    wait_for(lambda: unread(player) == [])


def test_a_member_who_is_removed_while_looking_is_told_why_the_group_has_gone(server, new_page):
    owner, member = Guest(server), Guest(server)
    group = group_of(owner, member)
    page = visit(new_page, member, f"/groups?id={group['id']}")
    expect(page.get_by_role("heading", level=1)).to_have_text(group["name"])
    ok(owner.delete(f"/groups/{group['id']}/members/{member.id}"), 204)
    expect(notices_on(page)).to_contain_text("The owner removed you from the group")


def test_a_banned_player_is_led_to_their_account_and_can_change_language(server, new_page):
    player = Guest(server)
    ok(player.patch("/players/me", json={"language": "en"}))
    Moderator(server).act("ban", player)
    page = visit(new_page, player, "/", size=PHONE)
    expect(page.get_by_text("A moderator banned you.")).to_be_visible()
    button(page, "OK").click()
    wait_for(lambda: unread(player) == [])
    for address in ("/", "/record"):
        page.goto(address)
        link(page, "Go to your account").click()
        expect(link(page, "Download my data")).to_be_visible()
    button(page, "Language").click()
    button(page, "Deutsch").click()
    expect(page.get_by_role("main")).to_contain_text("hat diesen Spieler gesperrt")
    assert ok(player.get("/players/me"))["language"] == "de"
