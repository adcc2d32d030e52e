"""Race now: against whoever is waiting or a house player, and what it does to a rating."""

import pytest
from playwright.sync_api import expect

from app.clock import MINUTE, SECOND
from tests.browser.driver import PHONE, Table
from tests.browser.pages import button, expect_stage, lane_of, link, names, on_one_database, page_of, region, visit
from tests.callers import Guest, ok
from tests.matches.racing import establish
from tests.servers import wait_for

pytestmark = on_one_database
WAIT_FOR_A_PERSON = 30 * SECOND


@pytest.fixture(autouse=True)
def patient_house(monkeypatch):
    """On a busy machine the house would take the seat before a test has filled it."""
    monkeypatch.setattr("app.matches.quick.WAIT_FOR_A_PERSON", WAIT_FOR_A_PERSON)


def race_now(page):
    page.goto("/matches")
    button(page, "Race now").click()


def test_two_who_wait_are_paired_and_the_winner_is_rated(server, new_page, countdown):
    winner, loser = establish(server), establish(server)
    first, second = (visit(new_page, player, "about:blank") for player in (winner, loser))
    race_now(first)
    expect_stage(first, "Looking for a rival")
    race_now(second)
    expect_stage(first, "Get ready")
    expect_stage(first, "This race is rated.")
    server.advance(countdown)
    for page in (first, second):
        Table(page).expect_status("playing")
    winner.win(Table(first).game())
    loser.resign(Table(second).game())
    link(first, "See the race").click()
    expect_stage(first, "You won the race!")
    expect(first.get_by_text("Your rating:")).to_contain_text("(+")

    rating = str(ok(winner.get("/players/me/rating"))["rating"])
    first.goto("/record")
    expect(region(first, "Rating")).to_contain_text(f"{rating} after 11 races")
    second.goto("/matches")
    expect(names(region(second, "Top ratings"))).to_have_text([winner.name, loser.name])


def test_two_newcomers_are_told_before_the_deal_that_their_race_is_unrated(server, new_page, countdown):
    page = new_page(server)
    race_now(page)
    expect_stage(page, "A race against another person is rated once you each have an account")
    ok(Guest(server).post("/quick-races", json={"rules": "draw1"}))
    expect_stage(page, "This race is unrated: one of you has not raced the house enough")
    expect_stage(page, "Get ready")
    server.advance(countdown)
    expect(region(page, "Race")).to_contain_text("Unrated race")


def test_beating_the_house_moves_the_rating_at_once_and_giving_up_says_what_it_waits_for(server, new_page, countdown):
    player = Guest(server)
    page = visit(new_page, player, "about:blank")

    def race_the_house():
        page.goto("/matches")
        button(page, "Race the house").click()
        expect_stage(page, "This race is rated.")
        server.advance(countdown)
        Table(page).expect_status("playing")
        return Table(page).game()

    player.win(race_the_house())
    link(page, "See the race").click()
    expect(page.get_by_text("Your rating:")).to_contain_text("(+")
    expect(page.get_by_text("Your rating:")).to_contain_text("provisional")

    player.resign(race_the_house())
    Table(page).set_hidden(False)
    expect(region(page, "Race")).to_contain_text("Rated when it ends")
    page.goto(page_of(ok(player.get("/matches"))["items"][0]["id"]))
    expect(page.get_by_text("Your rival is still playing. Your rating moves when the race ends.")).to_be_visible()


@pytest.mark.parametrize("which", ["browser", "caching_browser"])
def test_back_cancels_race_now(server, new_page, request, which):
    player = Guest(server)
    page = visit(new_page, player, "about:blank", browser=request.getfixturevalue(which))
    race_now(page)
    expect_stage(page, "Looking for a rival")
    [race] = ok(player.get("/matches"))["items"]
    page.evaluate("setTimeout(() => history.back())")
    wait_for(lambda: ok(player.get(f"/matches/{race['id']}"))["size"] == 0)


def test_someone_alone_can_cancel_or_race_the_house_and_watch_its_game(server, new_page, countdown):
    page = new_page(server, size=PHONE)
    race_now(page)
    expect_stage(page, "Looking for a rival")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    button(page, "Cancel").click()
    expect_stage(other_tab, "This race was called off")
    other_tab.close()
    button(page, "Race now").wait_for()
    assert Table(page).api("GET", "/matches")["items"] == []
    button(page, "Race now").click()
    expect_stage(page, "Looking for a rival")
    server.advance(WAIT_FOR_A_PERSON)
    expect_stage(page, "Get ready")
    server.advance(countdown)
    house = lane_of(page, "house player")
    Table(page).expect_status("playing")
    expect(house.get_by_text("house player")).to_be_in_viewport(ratio=1)

    server.advance(16 * MINUTE)
    link(page, "See the race").click()
    house.get_by_role("link", name="Watch").click()
    expect(page.get_by_role("main")).to_contain_text("a house player.")
