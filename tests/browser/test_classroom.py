"""A live match: the projector, and the phones in the room."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from app.clock import SECOND
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, Table
from tests.browser.pages import (
    button,
    expect_stage,
    hang,
    in_dialog,
    lane_of,
    link,
    match_of,
    names,
    on_one_database,
    page_of,
    region,
    submit,
    visit,
)
from tests.callers import Guest, ok, winning_line

pytestmark = on_one_database

SCREEN = {"width": 1280, "height": 720}
_OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const box = element.getBoundingClientRect();
    return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
}).length + document.documentElement.scrollHeight - innerHeight"""
_CUT_NAMES = """() => [...document.querySelectorAll("li bdi")].filter((name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const [box, room] = [text.getBoundingClientRect(), name.closest("li").getBoundingClientRect()];
    return box.right > room.right + 1 || box.height > room.height + 1;
}).map((name) => name.textContent)"""


def phone_that_joins(new_page, server, code, name):
    page = new_page(server, size=PHONE)
    page.goto(f"/join?code={code}")
    submit(page, "Join the match", playerName=name)
    expect_stage(page, "You are in")
    return page


def start_round(server, screen, number, countdown):
    button(screen, f"Start round {number}").click()
    expect(screen.locator(".starting")).to_be_visible()
    server.advance(countdown)


def end_round(screen, number):
    button(screen, f"End round {number}").click()
    in_dialog(screen, "End the round")


def test_a_class_plays_two_rounds_from_the_projector_to_the_podium(server, new_page, countdown):
    screen = new_page(server, size=SCREEN)
    screen.goto("/matches?new=classroom")
    submit(screen, "Make the match", name="Room 12", deals="2")
    code = screen.locator(".match-code").inner_text()
    screen.wait_for_function("() => document.querySelector('.door img').naturalWidth > 0")
    first, second = (phone_that_joins(new_page, server, code, "Sam") for _ in range(2))
    roster = screen.get_by_role("list", name="Players")
    expect(names(roster)).to_have_count(2)
    assert len(set(names(roster).all_inner_texts())) == 2
    roster.get_by_role("button").last.click()
    in_dialog(screen, "Rename", name="Samira")
    expect_stage(second, "You are in, Samira")
    button(screen, "10 minutes a round").click()
    in_dialog(screen, "Set the minutes", minutes="5")
    expect(button(screen, "5 minutes a round")).to_be_visible()
    assert serious_faults(screen) == []

    start_round(server, screen, 1, countdown)
    sam, samira = Table(first), Table(second)
    for table in (sam, samira):
        table.expect_status("playing")
    assert sam.shown() == samira.shown()
    late = phone_that_joins(new_page, server, code, "Noor")
    expect_stage(late, "You will be dealt into the next one.")
    game = samira.game()
    samira.api("POST", f"/games/{game['id']}/moves", moves=winning_line(server, game))
    expect(lane_of(screen, "Samira")).to_contain_text("Finished in")
    expect(screen.locator(".card, .leader-card")).to_have_count(0)
    first.goto(f"/join?code={code}")
    sam.expect_status("playing")
    end_round(screen, 1)
    sam.expect_status("expired")
    expect(first.get_by_role("dialog")).to_contain_text("This deal has closed")
    expect(screen.get_by_role("list", name="Totals").locator(".tally strong")).to_have_text(["100", "50", "0"])

    old_games = [table.game()["id"] for table in (sam, samira)]
    second.goto(f"/review?game={old_games[1]}")
    start_round(server, screen, 2, countdown)
    for table in (sam, samira, Table(late)):
        table.page.wait_for_url(lambda url: "/play?game=" in url and url.rpartition("=")[2] not in old_games)
        table.expect_status("playing")
    end_round(screen, 2)
    expect(names(screen.get_by_role("list", name="Podium"))).to_have_text(["Samira", "Sam", "Noor"])
    assert serious_faults(screen) == []
    link(late, "See the match").click()
    expect(names(late.get_by_role("list", name="Podium"))).to_have_text(["Samira", "Sam", "Noor"])
    expect(late.get_by_text("You are number 3 of 3 players.")).to_be_visible()


def test_the_host_seats_the_house_removes_a_player_and_locks_the_door(server, new_page):
    host, pest = Guest(server), Guest(server, "Pest")
    path = match_of(host, pest, pace="live", host_plays=False)
    screen, phone = visit(new_page, host, page_of(path, "projector")), visit(new_page, pest, page_of(path))
    button(screen, "House players").click()
    in_dialog(screen, "Seat the house player of level 2")
    expect(screen.get_by_role("dialog")).to_contain_text("Seated")
    screen.keyboard.press("Escape")
    expect(phone.get_by_role("list", name="Players")).to_contain_text("house player")
    button(screen, "Lock the door").dblclick(delay=100)
    expect(screen.get_by_text("The door is locked")).to_be_visible()
    button(screen, "Pest").click()
    for answer in ("Cancel", "Remove"):
        in_dialog(screen, "Remove from the match")
        expect(screen.get_by_role("dialog", name="Remove Pest?")).to_be_visible()
        assert ok(pest.get(path))["seated"]
        in_dialog(screen, answer)
    expect_stage(phone, "The host removed you from this match")
    phone.reload()
    expect_stage(phone, "The host removed you from this match")
    expect(button(phone, "Join the match")).to_have_count(0)
    button(screen, "Unlock the door").click()
    expect(button(phone, "Join the match")).to_be_visible()


def test_forty_players_fit_a_projector_that_has_no_stream(server, new_page, countdown):
    host, pupils = Guest(server), [Guest(server, f"{'W' * 30} {number}") for number in range(40)]
    path = match_of(host, *pupils, pace="live", host_plays=False, deals=2)
    screen = visit(new_page, host, "about:blank", size=SCREEN)
    screen.route("**/events?*", lambda route: route.fulfill(status=503))
    screen.goto(page_of(path, "projector"))
    start_round(server, screen, 1, countdown)
    for scene in ("Progress", "Totals"):
        expect(screen.get_by_role("list", name=scene).get_by_role("listitem")).to_have_count(len(pupils))
        assert screen.evaluate(_OUT_OF_SIGHT, ".lane, .controls .button") == 0
        assert screen.evaluate(_CUT_NAMES) == []
        ok(host.post(f"{path}/deals/1/end"))

    ok(host.post(f"{path}/end"))
    expect(names(screen.locator(".finale"))).to_have_count(len(pupils))
    assert screen.evaluate(_OUT_OF_SIGHT, ".finale bdi") == 0
    assert screen.evaluate(_CUT_NAMES) == []


def test_a_finale_says_how_many_it_has_no_room_for(server, new_page):
    host = Guest(server)
    path = match_of(host, *(Guest(server) for _ in range(47)), pace="live", host_plays=False)
    ok(host.post(f"{path}/start"))
    server.advance(4 * SECOND)
    ok(host.post(f"{path}/end"))
    screen = visit(new_page, host, page_of(path, "projector"), size=SCREEN)
    expect(names(screen.locator(".finale"))).to_have_count(45)
    expect(screen.get_by_text("and 2 more players")).to_be_in_viewport(ratio=1)


def test_the_projectors_counts_and_totals_follow_a_removal(server, new_page, countdown):
    host, (pest, quick, slow) = Guest(server), (Guest(server, name) for name in ("Pest", "Quick", "Slow"))
    path = match_of(host, pest, quick, slow, pace="live", host_plays=False, deals=2)
    screen = visit(new_page, host, page_of(path, "projector"), size=SCREEN)
    start_round(server, screen, 1, countdown)
    quick.resign({"id": ok(quick.get(path))["deals"][0]["game_id"]})
    expect(screen.get_by_text("1 of 3 done")).to_be_visible()
    ok(host.delete(f"{path}/players/{pest.id}"))
    expect(screen.get_by_text("1 of 2 done")).to_be_visible()

    phone = visit(new_page, pest, page_of(path))
    submit(phone, "Join the match", playerName="Pet")
    expect_stage(phone, "Your result on deal 1 does not count.")
    expect(names(region(phone, "Players"))).to_have_text(["Pet", "Quick", "Slow"])
    expect(names(region(phone, "Progress"))).to_have_text(["Quick", "Slow"])
    expect(screen.get_by_text("1 of 2 done")).to_be_visible()
    end_round(screen, 1)
    totals = names(screen.get_by_role("list", name="Totals"))
    expect(totals).to_have_text(["Quick", "Slow", "Pet"])
    ok(host.delete(f"{path}/players/{slow.id}"))
    expect(totals).to_have_text(["Quick", "Removed player", "Pet"])


def test_the_cards_stay_put_when_the_others_progress_arrives(server, new_page):
    host, pupil = Guest(server), Guest(server)
    path = match_of(host, pupil, pace="live", deals=2)
    ok(host.post(f"{path}/start"))
    server.advance(4 * SECOND)
    page = visit(new_page, pupil, "about:blank", size=PHONE)
    release = hang(page, f"**/api/v1{path}")
    Table(page).open(game=ok(pupil.get(path))["deals"][0]["game_id"])
    place = page.locator("[data-pile=t1]").bounding_box()
    release()
    expect(region(page, "Match")).to_contain_text("Round 1 of 2")
    assert page.locator("[data-pile=t1]").bounding_box() == place


def test_a_player_who_is_removed_at_the_table_is_told_so(server, new_page):
    host, pest = Guest(server), Guest(server)
    path = match_of(host, pest, pace="live", deals=2)
    ok(host.post(f"{path}/start"))
    server.advance(4 * SECOND)
    page = visit(new_page, pest, page_of(path), size=PHONE)
    Table(page).expect_status("playing")
    ok(host.delete(f"{path}/players/{pest.id}"))
    for _ in ("as it happens", "after a reload"):
        expect(page.locator(".notices")).to_contain_text("The host removed you from this match")
        expect(region(page, "Match")).to_contain_text("The host removed you from this match")
        expect(page.get_by_text(re.compile("another tab|You gave up"))).to_have_count(0)
        page.reload()


def test_a_library_reads_the_projectors_qr_code_as_a_link_that_joins(server, new_page):
    host = Guest(server)
    path = match_of(host, pace="live")
    screen = visit(new_page, host, page_of(path, "projector"), size=SCREEN)
    screen.wait_for_function("() => document.querySelector('.door img')?.naturalWidth > 0")
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.screenshot())))
    assert found.text == f"{server.url}/join?code={ok(host.get(path))['code']}"
    phone = new_page(server, size=PHONE)
    phone.goto(found.text)
    expect(phone).to_have_url(server.url + page_of(path))


def test_a_phone_that_is_signed_out_is_not_told_that_it_lost_its_seat(server, new_page):
    pupil = Guest(server)
    page = visit(new_page, pupil, page_of(match_of(Guest(server), pupil, pace="live")))
    expect_stage(page, "You are in")
    page.context.clear_cookies()
    page.evaluate("dispatchEvent(new Event('online'))")  # opens the stream again
    expect(page.get_by_text("You were signed out.")).to_be_visible()
    expect_stage(page, "You are invited to play")
