"""A report's way from a board to a moderator, and the operator's part of the pages."""

from playwright.sync_api import expect

from app.clock import DAY, HOUR, system_clock
from app.db.backup_files import daily_file
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE
from tests.browser.framing import framing_site
from tests.browser.pages import MARKUP, button, give_up_daily, in_dialog, link, names, region, submit, visit, win_daily
from tests.callers import Guest, ok
from tests.moderation.moderators import Moderator
from tests.servers import wait_for

_SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def expect_no_fault(page):
    assert (page.evaluate(_SPILL), serious_faults(page)) == (0, [])
    expect(page.locator("main img")).to_have_count(0)


def test_a_visitor_reports_a_row_and_a_moderator_deals_with_it(start_app, new_page):
    server = start_app()
    server.fresh_day(8)
    moderator, player = Moderator(server), Guest(server, MARKUP)
    win_daily(player)

    visitor = new_page(server, size=PHONE)
    visitor.goto("/daily?rules=draw3")
    button(visitor, f"Report {MARKUP}").press("Enter")
    visitor.keyboard.type(f"Look: {MARKUP}")
    button(visitor, "Send the report").dblclick()
    expect(visitor.get_by_role("dialog")).to_contain_text("Your report has gone to the moderators.")
    visitor.goto("/admin")
    expect(visitor.get_by_role("heading", level=1)).to_have_text("This page is for moderators")

    page = visit(new_page, moderator, "/account", size=PHONE)
    link(page, "Moderation").click()
    reports, flags = region(page, "Reports"), region(page, "Flagged results")
    expect(reports).to_contain_text(f"1 reportLook: {MARKUP}")
    expect(flags).to_contain_text("faster than a hand")
    expect(link(flags, "Watch")).to_have_count(0)
    expect_no_fault(page)
    button(reports, "Rename this player").click()
    in_dialog(page, "Rename this player", name="Renamed")
    expect(names(flags)).to_have_text(["Renamed"])
    button(reports, "Mark as dealt with").click()
    expect(reports).to_contain_text("No report is waiting.")
    button(flags, "Hide this result").click()
    expect(flags).to_contain_text("No flag is waiting.")
    assert ok(player.get("/dailies/today/draw3/leaderboard"))["total"] == 0

    link(page, "Audit log").click()
    button(page, "Undo no. 4").click()
    expect(region(page, "Audit log")).to_contain_text("This undid no. 4.")
    assert ok(player.get("/dailies/today/draw3/leaderboard"))["total"] == 1
    expect_no_fault(page)

    link(page, "Charts").click()
    expect(page.get_by_role("img", name="Games each day")).to_be_visible()
    expect(region(page, "Tomorrow's dailies")).to_contain_text("Not yet dealt")
    expect_no_fault(page)

    server.advance(DAY + HOUR)
    link(page, "Players").click()
    submit(page, "Search", q="ename")
    expect(names(region(page, "Players"))).to_have_text(["Renamed"])
    names(region(page, "Players")).click()
    button(page, "Ban this player").click()
    in_dialog(page, "Ban this player")
    expect(button(page, "Lift the ban")).to_be_visible()
    expect_no_fault(page)
    link(page, "Watch").click()
    expect(page.get_by_role("main")).to_contain_text("Played by Renamed.")


def test_a_moderator_renames_a_players_match_and_group(start_app, new_page):
    server = start_app()
    moderator, host = Moderator(server), Guest(server)
    group = ok(host.post("/groups", json={"name": MARKUP}), 201)
    match = ok(host.post("/matches", json={"pace": "own_time", "name": "Rude cup"}), 201)
    page = visit(new_page, moderator, f"/admin?player={host.id}", size=PHONE)
    for old, new in ((MARKUP, "Club"), ("Rude cup", "Cup")):
        button(page, f"Rename {old}").click()
        in_dialog(page, "Rename", name=new)
        expect(button(page, f"Rename {new}")).to_be_focused()
    assert [ok(host.get(path))["name"] for path in (f"/groups/{group['id']}", f"/matches/{match['id']}")] == [
        "Club",
        "Cup",
    ]
    expect(region(page, "Audit log").get_by_role("listitem")).to_contain_text(
        ["A match was renamed.", "A group was renamed."]
    )
    expect_no_fault(page)


def test_a_moderator_sees_the_last_good_backup_and_that_backups_are_failing(start_server, new_page, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    daily_file(folder, system_clock()).write_text("Today's backup")
    server = start_server(KLONDIKE_BACKUP_FOLDER=str(folder))
    moderator = Moderator(server)
    (folder / ".lock").write_text("Something that is no lock")
    server.advance(DAY)
    wait_for(lambda: "The daily backup failed" in server.log())
    page = visit(new_page, moderator, "/admin", size=PHONE)
    expect(page.get_by_role("region", name="Backups")).to_contain_text("Last good backup: ")
    expect(page.get_by_text("Backups are failing")).to_be_visible()


def test_the_operators_words_fit_the_table_and_another_site_can_frame_the_board(start_app, new_page):
    long_name = f"{MARKUP} Patience Society"
    server = start_app(KLONDIKE_SITE_NAME=long_name, KLONDIKE_ANNOUNCEMENT=MARKUP, KLONDIKE_CONTACT="a@example.org")
    server.fresh_day(8)
    page = new_page(server, size=PHONE)
    page.goto("/")
    announcement = page.get_by_role("complementary", name="Announcement")
    expect(announcement).to_have_text(MARKUP)
    expect(page.locator("[data-card]").first).to_be_visible()
    for control in (link(page, long_name), button(page, "Site menu"), button(page, "Undo")):
        expect(control).to_be_in_viewport(ratio=1)
    button(page, "Close the announcement").click()
    page.goto("/privacy")
    expect(page).to_have_title(f"Privacy · {long_name}")
    expect(link(page, "a@example.org")).to_have_attribute("href", "mailto:a@example.org")
    expect(announcement).to_have_count(0)
    expect_no_fault(page)

    for name in (MARKUP, "Second"):
        give_up_daily(Guest(server, name))

    with framing_site(f"{server.url}/embed?rules=draw3&rows=1") as other_site:
        page.goto(other_site)
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("main")).to_contain_text("2 players")
        expect(names(frame.get_by_role("table"))).to_have_count(1)
        expect(frame.get_by_role("button")).to_have_count(0)
