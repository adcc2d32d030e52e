"""A device whose session has ended never plays on as somebody else."""

from playwright.sync_api import expect

from tests.browser.decks import arranged
from tests.callers import PASSWORD, unique_name
from tests.servers import wait_for

DEAL = arranged("7H 8S 8C AD KS 2C 9D")


def registered(new_table):
    table, name = new_table(), unique_name()
    table.api("POST", "/players")
    table.api("POST", "/accounts", name=name, password=PASSWORD)
    return table.open(**DEAL), name


def test_a_move_made_while_signed_out_ends_the_table_and_is_sent_after_signing_in(new_table):
    table, name = registered(new_table)
    table.sign_out_elsewhere()
    table.play("AD-f")
    expect(table.dialog("You were signed out").get_by_role("link", name="Sign in")).to_be_visible()
    assert table.shown() == {}
    assert table.api("GET", "/sessions/current")["player"] is None

    table.api("POST", "/sessions", name=name, password=PASSWORD)
    table.reload()
    table.expect_agreement(1)


def test_the_table_acts_only_for_its_own_player(new_table):
    table, _ = registered(new_table)
    table.sign_out_elsewhere()
    table.api("POST", "/players")
    table.play("draw")
    wait_for(table.games)  # the link's deal, opened afresh for the guest
    table.expect_agreement(0)


def test_a_new_game_and_the_daily_ask_before_they_make_a_guest(new_table):
    table, name = registered(new_table)
    page, question = table.page, table.dialog("You were signed out")
    page.goto("/play?daily=draw3")
    expect(page.get_by_role("main")).to_contain_text(f"You are playing as {name}.")
    table.sign_out_elsewhere()
    table.button("Begin").click()
    expect(question).to_contain_text(name)

    page.goto("/standings")
    expect(page.get_by_text("You were signed out.")).to_be_visible()
    page.goto("/")
    expect(question.get_by_role("link", name="Sign in")).to_have_attribute("href", "/account?next=%2F")
    assert table.api("GET", "/sessions/current")["player"] is None
    table.button("Go on as a new guest").click()
    table.expect_status("playing")
    assert table.api("GET", "/players/me")["guest"]
