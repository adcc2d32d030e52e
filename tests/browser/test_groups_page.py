import re

from playwright.sync_api import expect

from app.clock import DAY, SECOND, midnight
from tests.browser.pages import (
    button,
    come_back,
    give_up_daily,
    group_of,
    in_dialog,
    lose_reply,
    names,
    on_one_database,
    region,
    skip_ahead,
    submit,
    visit,
    win_daily,
)
from tests.callers import Guest, ok

pytestmark = on_one_database


def test_a_group_is_made_joined_by_link_and_run_by_its_owner(server, new_page):
    owner, friend = new_page(server), new_page(server)
    owner.goto("/groups")
    submit(owner, "Make the group", name="Third floor", playerName="acehigh")
    invitation = owner.get_by_label("Invitation link").input_value()

    friend.goto(owner.url)
    expect(friend.get_by_role("heading", level=1)).to_have_text("This group is private")
    friend.goto(invitation)
    submit(friend, "Join the group", playerName="deuce")
    expect(names(region(friend, "Members"))).to_have_text(["acehigh", "deuce"])
    expect(region(friend, "Members").get_by_role("button")).to_have_text(["Leave"])

    owner.reload()
    button(owner, "Rename").click()
    in_dialog(owner, "Rename", name="Fourth floor")
    expect(owner.get_by_role("heading", level=1)).to_have_text("Fourth floor")
    button(owner, "Remove deuce").click()
    in_dialog(owner, "Remove")
    expect(names(region(owner, "Members"))).to_have_text(["acehigh"])
    button(owner, "Renew the link").click()
    in_dialog(owner, "Renew")
    expect(owner.get_by_label("Invitation link")).not_to_have_value(invitation)
    friend.goto(invitation)
    expect(friend.get_by_role("main")).to_contain_text("Its link may have been renewed")

    button(owner, "Delete").click()
    in_dialog(owner, "Delete")
    expect(region(owner, "Your groups")).to_contain_text("You are in no group yet")


def test_a_groups_boards_hold_only_its_members(server, new_page):
    server.fresh_day()
    owner, member, outsider = (Guest(server, name) for name in ("acehigh", "deuce", "outsider"))
    group = group_of(owner, member)
    win_daily(owner)
    server.advance(DAY)
    give_up_daily(outsider)

    page = visit(new_page, member, f"/groups?id={group['id']}")
    board = region(page, "Leaderboard")
    expect(board).to_contain_text("No member has finished yet")
    expect(board.get_by_text("Live")).to_be_visible()
    give_up_daily(member)
    expect(names(board)).to_have_text(["deuce"])
    button(board, "Earlier day").click()
    expect(names(board)).to_have_text(["acehigh"])

    button(page, "Standings").click()
    button(page, "All time").click()
    expect(names(region(page, "Standings"))).to_have_text(["acehigh", "deuce"])

    button(page, "Leave").click()
    in_dialog(page, "Leave")
    expect(region(page, "Your groups")).to_contain_text("You are in no group yet")
    assert ok(owner.get(f"/groups/{group['id']}"))["size"] == 1


def test_a_group_is_made_once_despite_a_double_click_or_a_lost_reply(server, new_page):
    owner = Guest(server)
    page = visit(new_page, owner, "/groups")
    page.get_by_label("Group name").fill("Family")
    button(page, "Make the group").dblclick(delay=60)
    expect(page.get_by_role("heading", level=1)).to_have_text("Family")

    page.goto("/groups")
    page.get_by_label("Group name").fill("Office")
    lose_reply(page, "**/api/v1/groups")
    button(page, "Make the group").click()
    expect(region(page, "Make a group")).to_contain_text("The server cannot be reached.")
    button(page, "Make the group").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Office")
    assert sorted(group["name"] for group in ok(owner.get("/groups"))["items"]) == ["Family", "Office"]


def test_an_open_group_follows_its_members_its_link_and_the_date(server, new_page):
    day = server.fresh_day()
    owner, member, newcomer = (Guest(server, name) for name in ("acehigh", "deuce", "trey"))
    group = group_of(owner, member)
    path = f"/groups/{group['id']}"
    give_up_daily(newcomer, rules="draw1")
    page = visit(new_page, member, "about:blank")
    page.clock.install()
    page.goto(f"/groups?invite={group['invite']}")
    expect(page).to_have_url(f"{server.url}/groups?id={group['id']}")
    board = region(page, "Leaderboard")
    expect(board).to_contain_text("No member has finished yet")

    ok(newcomer.post(f"/invites/{group['invite']}/accept"))
    invite = ok(owner.post(f"{path}/invite"))["invite"]
    skip_ahead(page, 5)
    expect(names(region(page, "Members"))).to_have_text(["acehigh", "deuce", "trey"])
    expect(page.get_by_label("Invitation link")).to_have_value(f"{server.url}/groups?invite={invite}")
    expect(names(board)).to_have_text(["trey"])

    server.set_time(midnight(day) + DAY + SECOND)
    come_back(page)
    expect(board).to_contain_text("No member has finished yet")
    expect(board).to_contain_text("Today")

    ok(owner.delete(f"{path}/members/{member.id}"), 204)
    come_back(page)
    expect(page.get_by_role("main")).to_contain_text("There is no such group.")
    expect(page).to_have_title(re.compile("^Groups"))


def test_the_keyboard_keeps_its_place_as_the_group_changes(server, new_page):
    owner = Guest(server)
    group = group_of(owner, Guest(server, "deuce"))
    page = visit(new_page, owner, f"/groups?id={group['id']}")
    button(page, "Renew the link").press("Enter")
    button(page, "Renew").press("Enter")
    expect(page.get_by_label("Invitation link")).not_to_have_value(re.compile(group["invite"]))
    expect(button(page, "Renew the link")).to_be_focused()

    button(page, "Rename").press("Enter")
    page.get_by_label("Group name").fill("Fourth floor")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Fourth floor")
    expect(button(page, "Rename")).to_be_focused()

    button(page, "Remove deuce").press("Enter")
    button(page, "Remove").press("Enter")
    expect(region(page, "Members")).to_be_focused()
