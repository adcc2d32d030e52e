"""An arena on a phone: from the notice at the table, through its rounds, to the archive and a trophy."""

import re

from playwright.sync_api import expect

from app.clock import MINUTE, SECOND
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, Table
from tests.browser.pages import button, downloaded, expect_stage, link, page_of, region, visit
from tests.browser.print_size import faults_of_size
from tests.callers import Guest, ok
from tests.matches.racing import begin, establish, joined, open_round, wait_for_places


def test_a_player_finds_the_next_arena_plays_it_and_wins_a_trophy(start_app, new_page):
    server = start_app()
    server.fresh_day()
    server.advance(20 * MINUTE)
    player, rivals = Guest(server, "Ada"), [establish(server) for _ in range(3)]
    page = visit(new_page, player, "/", size=PHONE, timezone_id="Asia/Kolkata")
    chip = page.get_by_title(re.compile(r"The next arena: .* 18:30"))
    expect(chip).to_have_text(re.compile(r"Arena\s(39|40) mins"), use_inner_text=True)
    chip.click()
    arenas = region(page, "Arenas")
    expect(arenas).to_contain_text(re.compile(r"The next starts in 3\d:\d\d \(.* 18:30\)"))
    expect(button(arenas, "Join").first).to_be_in_viewport()
    assert "T130000Z" in str(downloaded(page, link(arenas, "Add to calendar")))
    page.get_by_text("Later arenas").click()
    assert serious_faults(page) == [] and faults_of_size(page) == []
    button(arenas, "Join").first.click()
    expect_stage(page, "You are in, Ada")
    expect_stage(page, "It starts in")
    path = joined(server, rivals)

    page.goto("/")
    expect(chip).to_have_attribute("href", f"/match?id={path.rpartition('/')[2]}")
    expect(link(page, "Back to the match")).to_be_hidden()
    server.advance(38 * MINUTE)
    page.reload()
    link(page, "Back to the match").first.click()
    expect_stage(page, "You are in, Ada")
    for number in (1, 2, 3):
        open_round(server, path, number)
        game = begin(player, path, number)
        page.wait_for_url(f"**/play?game={game['id']}")
        Table(page).expect_status("playing")
        if number == 3:
            watcher = visit(new_page, Guest(server), page_of(path))
            expect_stage(watcher, "Round 3 of 3")
            expect(button(watcher, "Join the arena")).to_have_count(0)
        player.win(game)
        for rival in rivals:
            rival.resign(rival.play(begin(rival, path, number), "draw"))
        if number == 1:
            expect(page.locator(".race-strip")).to_contain_text(re.compile(r"Results · 0:\d\d"))
            page.goto(f"/match?id={ok(player.get(path))['id']}")
            expect_stage(page, "The next round starts in")

    wait_for_places(server)
    page.goto("/matches")
    expect(region(page, "Arena winners")).to_contain_text("Ada")
    link(region(page, "Arena winners"), "Ada").click()
    expect(region(page, "Arenas")).to_contain_text("Rank 1 of 4")
    page.goto("/record")
    expect(link(region(page, "Trophies"), "Arena: Gold")).to_be_visible()


def test_an_arena_against_the_house_fits_a_phone(start_app, new_page):
    server = start_app()
    server.fresh_day()
    player = Guest(server, "Ada")
    open_round(server, path := joined(server, [player]), 1)
    page = visit(new_page, player, f"/play?game={begin(player, path)['id']}", size=PHONE)
    shown = page.locator(".race-strip bdi")
    expect(shown).to_have_count(4)
    assert shown.evaluate_all("(names) => names.every((name) => name.clientWidth >= name.scrollWidth * 0.9)")

    player.win(begin(player, path))
    server.advance(10 * MINUTE)
    ok(player.delete(f"{path}/players/me"))
    server.advance(30 * SECOND)
    wait_for_places(server)
    page.goto(page_of(path))
    expect(page.locator(".leaders .badge.house")).to_have_count(2)
    points = region(page, "Results").get_by_role("columnheader", name="Points").bounding_box()
    assert points["x"] + points["width"] < PHONE["width"]
    assert faults_of_size(page) == []
