from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.pages import button, downloaded, figure, give_up_daily, link, names, region, visit, win_daily
from tests.callers import Guest


def test_standings_step_through_weeks_and_months_across_a_new_year(start_app, new_page):
    server = start_app()
    server.set_time(datetime(2032, 12, 31, 12, tzinfo=UTC))
    old_hand, newcomer = Guest(server, "old_hand"), Guest(server, "newcomer")
    win_daily(old_hand)
    server.set_time(datetime(2033, 1, 3, 12, tzinfo=UTC))
    give_up_daily(old_hand, taking_ms=60_000)
    give_up_daily(newcomer)

    page = visit(new_page, old_hand, "/standings")
    standings, own = region(page, "Standings"), region(page, "Your standing")
    expect(names(standings)).to_have_text(["newcomer", "old_hand"])
    expect(own).to_contain_text("No. 2 of 2 players")
    expect(button(standings, "Later")).to_be_disabled()

    button(standings, "Earlier").click()
    expect(page).to_have_url(f"{server.url}/standings?period=2032-W53")
    expect(standings).to_contain_text("27 Dec 2032 – 2 Jan 2033")
    expect(names(standings)).to_have_text(["old_hand"])

    button(standings, "Month").click()
    expect(figure(own, "Points")).to_have_text("0")
    button(standings, "Earlier").click()
    page.reload()
    expect(standings).to_contain_text("December 2032")
    expect(figure(own, "Points")).to_have_text("100")

    button(standings, "All time").click()
    expect(names(page.get_by_role("list", name="Leaders"))).to_have_text(["old_hand", "newcomer"])
    assert downloaded(page, link(standings, "Download as CSV")).splitlines()[1].startswith("1,old_hand,")

    button(standings, "Draw 1").click()
    expect(standings).to_contain_text("No points yet")
    expect(own).to_contain_text("You have no points here.")


def test_a_download_has_semicolons_where_excel_expects_them(server, new_page):
    server.fresh_day()
    give_up_daily(Guest(server))
    page = new_page(server, locale="de-DE")
    page.goto("/standings?rules=draw3")
    assert "rank;name;guest;" in downloaded(page, page.locator("a[download]"))
