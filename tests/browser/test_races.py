import re

from playwright.sync_api import expect

from app.clock import MINUTE, SECOND
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, Table
from tests.browser.pages import (
    button,
    choose_rules,
    come_back,
    expect_stage,
    figure,
    lane_of,
    link,
    lobby_of,
    names,
    on_one_database,
    region,
    start_race,
    submit,
    visit,
    watch_console,
)
from tests.callers import Guest, ok, winning_line
from tests.servers import wait_for

pytestmark = on_one_database


def test_two_browsers_race_and_meet_again_in_a_rematch(server, new_page, countdown):
    host, rival, watcher = new_page(server), new_page(server, size=PHONE), new_page(server)
    logs = [watch_console(page) for page in (host, rival, watcher)]
    host.goto("/matches?new=race")
    choose_rules(host, "Draw 1")
    submit(host, "Make the race", playerName="acehigh")
    expect_stage(host, "Waiting for a rival")
    address = host.get_by_label("Link to this race").input_value()
    rival.goto(address)
    submit(rival, "Join the race", playerName="deuce")
    expect_stage(rival, "Waiting for the host")

    button(host, "Start the race").click()
    tables = winner, loser = Table(host), Table(rival)
    expect_stage(rival, "Get ready")
    server.advance(countdown)
    for table in tables:
        table.expect_status("playing")
    assert winner.shown() == loser.shown()
    assert winner.game()["rules"]["preset"] == "draw1"
    expect(region(rival, "Race").get_by_role("timer")).to_have_text(re.compile(r"^(15:0\d|14:\d\d)$"))

    watcher.goto(address)
    expect_stage(watcher, "You are watching this race")
    game = winner.game()
    *nearly, last = winning_line(server, game)
    winner.api("POST", f"/games/{game['id']}/moves", moves=nearly)
    for page in (rival, watcher):
        expect(lane_of(page, "acehigh")).to_contain_text("51/52")
    assert serious_faults(rival) == serious_faults(watcher) == []

    host.goto(address)
    winner.expect_version(len(nearly))
    winner.play(last)
    expect(region(rival, "Race")).to_contain_text("acehigh won the race")
    link(host, "See the race").click()
    expect_stage(host, "You won the race!")

    loser.api("POST", f"/games/{loser.game()['id']}/resign")
    button(host, "Rematch").click()
    expect_stage(host, "Waiting for a rival")
    expect(lane_of(watcher, "deuce")).to_contain_text("Gave up at")
    button(region(rival, "Race"), "Join the rematch").click()
    expect(names(region(host, "Racers"))).to_have_text(["acehigh", "deuce"])
    expect(rival).to_have_url(host.url)
    assert host.url != address
    assert logs == [[], [], []]


def test_a_racer_leaves_comes_back_and_starts_without_a_vanished_host(server, new_page, countdown):
    host, racer = Guest(server, "acehigh"), Guest(server, "deuce")
    race = ok(host.post("/races"), 201)
    page = visit(new_page, racer, f"/match?id={race['id']}")
    button(page, "Join the race").click()
    button(page, "Leave").click()
    expect(names(region(page, "Racers"))).to_have_text(["acehigh"])
    button(page, "Join the race").click()
    expect_stage(page, "Waiting for the host")

    server.advance(MINUTE)
    expect_stage(page, "The host is away")
    button(page, "Start the race").click()
    expect_stage(page, "Get ready")
    page.reload()
    expect_stage(page, "Get ready")
    server.advance(countdown)
    Table(page).expect_status("playing")

    server.advance(16 * MINUTE)
    expect(region(page, "Race")).to_contain_text("Nobody finished the deal")


def test_a_full_race_offers_no_seat_until_one_is_free(server, new_page):
    racers = [Guest(server) for _ in range(16)]
    race_id = lobby_of(*racers)
    page = new_page(server)
    page.goto(f"/match?id={race_id}")
    expect_stage(page, "This race is full")
    expect(button(page, "Join the race")).to_have_count(0)
    ok(racers[5].delete(f"/races/{race_id}/players/me"))
    button(page, "Join the race").dblclick(delay=100)  # the second click must not land on Leave
    expect_stage(page, "Waiting for the host")
    assert len(ok(racers[0].get(f"/races/{race_id}"))["racers"]) == 16


def test_the_other_pages_lead_back_to_a_lobby_and_to_a_race_in_play(server, new_page):
    host, racer = Guest(server), Guest(server)
    race_id = lobby_of(host, racer)
    page = visit(new_page, racer, f"/match?id={race_id}")
    expect_stage(page, "Waiting for the host")
    page.goto("/record")
    expect(link(page, "Back to the race")).to_have_attribute("href", f"/match?id={race_id}")
    ok(host.post(f"/races/{race_id}/start"))
    server.advance(4 * SECOND)
    come_back(page)
    expect(page.get_by_text("You are in a race, and its clock is running.")).to_be_visible()
    link(page, "Back to the race").click()
    expect(lane_of(page, host.name)).to_be_visible()


def test_second_place_is_never_called_a_win_even_once_the_winner_is_deleted(server, new_page):
    winner, second = Guest(server), Guest(server, "deuce")
    race_id, games = start_race(winner, second)
    line = winning_line(server, games[0])
    for racer, game in zip((winner, second), games, strict=True):
        server.advance(SECOND)
        racer.play(game, *line)
    ok(winner.delete("/players/me"), 204)
    page = visit(new_page, second, f"/match?id={race_id}")
    expect_stage(page, "A deleted player won the race")
    expect(lane_of(page, "A deleted player")).to_contain_text("Won in")
    expect(lane_of(page, "deuce")).to_contain_text("Finished in")
    page.goto("/record")
    expect(region(page, "History").locator(".badge")).to_have_text("No. 2")
    expect(figure(region(page, "Totals"), "Won")).to_have_text("0")


def test_the_strip_shows_six_racers_whole_on_a_phone(server, new_page):
    racers = [Guest(server, f"{'W' * 20}{number}") for number in range(6)]
    _, games = start_race(*racers)
    page = visit(new_page, racers[5], f"/play?game={games[5]['id']}", size=PHONE)
    for racer in racers:
        expect(lane_of(page, racer.name)).to_be_in_viewport(ratio=1)


def test_a_lobby_fetches_the_tables_files_before_the_clock_starts(server, new_page):
    host, racer = Guest(server), Guest(server)
    race_id = lobby_of(host, racer)
    page = visit(new_page, racer, "about:blank")
    with page.expect_request_finished(lambda request: "/art/cards.svg" in request.url):
        page.goto(f"/match?id={race_id}")
    wanted = set(re.findall(r'/static/[^"]+\.(?:js|css|svg)', page.request.get("/play").text()))
    fetched = """() => performance.getEntriesByType("resource")
        .filter(({initiatorType}) => initiatorType === "fetch").map(({name}) => new URL(name).pathname)"""
    wait_for(lambda: wanted <= set(page.evaluate(fetched)))
