"""Ghosts at the table, two games side by side, and the projector's replay."""

from playwright.sync_api import expect

from app.clock import DAY, SECOND
from tests.browser.driver import PHONE, Table, piles_of
from tests.browser.pages import button, in_dialog, lane_of, link, match_of, on_one_database, page_of, region, visit
from tests.browser.print_size import faults_of_size
from tests.callers import Guest, ok, winning_line
from tests.samples import winnable_deal

pytestmark = on_one_database


def counts(game):
    """As a lane words them."""
    return f"{sum(map(len, game['foundations']))}/52", f"{sum(len(pile['down']) for pile in game['tableau'])} face down"


def expect_progress(lane, game):
    home, face_down = counts(game)
    expect(lane.locator(".tally")).to_have_text(home)
    expect(lane.get_by_role("img", name=face_down, exact=True)).to_be_visible()


def test_a_closed_daily_is_raced_against_its_winner_and_then_watched_beside_that_game(server, new_page):
    day, winner, player = server.fresh_day(), Guest(server, "Ada"), Guest(server)
    dealt = winner.begin_daily()
    line = winning_line(server, dealt)
    server.advance(60 * SECOND)
    halfway = winner.play(dealt, *line[:50])
    server.advance(540 * SECOND)
    winner.play(dealt, *line[50:])
    server.advance(2 * DAY)

    page = visit(new_page, player, f"/daily?date={day}&rules=draw3", size=PHONE)
    table, ada = Table(page), lane_of(page, "Ada")
    button(region(page, "Draw 3"), "Race a ghost").click()
    button(page, "The house").wait_for()
    assert faults_of_size(page) == []
    in_dialog(page, "The winner, Ada")
    expect_progress(ada, dealt)
    table.play(line[0])
    table.expect_version(1)
    page.keyboard.press("b")
    expect(table.dialog("Paused")).to_contain_text("The clock is stopped.")
    server.advance(100 * SECOND)
    table.reload()
    in_dialog(page, "Resume")
    expect_progress(ada, dealt)
    table.play(line[1])
    table.expect_version(2)
    server.advance(100 * SECOND)
    table.play(line[2])
    expect_progress(ada, halfway)
    table.reload()
    expect_progress(ada, halfway)
    expect_progress(page.locator(".lane.mine"), game := table.game())
    assert faults_of_size(page) == []

    player.play(game, *line[3:])
    table.reload()
    expect(region(page, "Ghost")).to_contain_text("You beat the ghost by")
    button(page, "Result").click()
    link(page, "Watch side by side").click()
    slider, (own, other) = page.get_by_role("slider"), (page.locator(".side").nth(side) for side in (0, 1))
    slider.fill("53")  # three of the player's moves, and all that Ada made in her first minute
    expect_progress(own, game)
    expect_progress(other, halfway)
    assert other.locator("[data-pile=t7] [data-card]").count() == len(halfway["tableau"][6]["up"])
    page.evaluate("scrollTo(0, 0)")
    for part in (own, other, slider):
        expect(part).to_be_in_viewport(ratio=1)
    assert faults_of_size(page) == []
    page.get_by_label("Speed").select_option("8×")
    button(page, "Play").click()
    expect(other).to_contain_text("Finished in 10:0")

    page.goto(f"/review?daily={day}/draw3&player={winner.id}&beside=gone")
    expect(page.get_by_text("The other game cannot be shown.")).to_be_visible()
    expect(page.locator("[data-pile=t7]")).to_have_count(1)
    expect(link(page, "Back to one game")).to_be_hidden()

    page.goto(f"/play?game={game['id']}")
    table.expect_status("won")
    page.keyboard.press("r")
    expect_progress(ada, dealt)
    button(page, "Ghost").click()
    expect(table.dialog("Race a ghost")).to_contain_text("Your bests on this deal")
    in_dialog(page, "Your best")
    expect_progress(lane_of(page, "Your best"), dealt)
    table.button("More").click()
    table.button("Race a ghost").click()
    in_dialog(page, "Play with no ghost")
    expect(region(page, "Ghost")).to_have_count(0)


def test_a_visitor_races_a_shared_game_until_it_is_withdrawn(server, new_page):
    sharer, (deck, line) = Guest(server, "Ada"), winnable_deal("draw1")
    dealt = sharer.deal(deck=deck, rules="draw1")
    share = f"/games/{sharer.play(dealt, *line)['id']}/share"
    page = new_page(server, size=PHONE)
    page.goto(f"/shared?code={ok(sharer.post(share), 201)['code']}")
    link(page, "Race this game").click()
    expect_progress(lane_of(page, "Ada"), dealt)
    ok(sharer.delete(share), 204)
    page.reload()
    expect(region(page, "Ghost")).to_contain_text("It may have been withdrawn.")
    Table(page).play("draw")
    Table(page).expect_agreement(1)


def test_the_projector_replays_the_winner_only_between_rounds(server, new_page, countdown):
    host, winner, other = Guest(server), Guest(server, "Ada"), Guest(server)
    path = match_of(host, winner, other, pace="live", host_plays=False, deals=2)
    ok(host.post(f"{path}/start"))
    server.advance(countdown + SECOND)
    screen = visit(new_page, host, page_of(path, "projector"), size={"width": 1280, "height": 720})
    game = ok(winner.post(f"{path}/deals/1/games"))
    line = winning_line(server, game)
    expect_progress(lane_of(screen, "Ada"), winner.play(game, *line[:30]))
    winner.play(game, *line[30:])
    expect(lane_of(screen, "Ada")).to_contain_text("Finished in")
    expect(screen.locator(".card")).to_have_count(0)

    ok(host.post(f"{path}/deals/1/end"))
    replay = region(screen, "The best game of the round")
    expect(replay).to_contain_text("How Ada won")
    expect(replay.locator("[data-pile^=f] [data-card]").first).to_be_attached()
    button(replay, "Pause").click()
    assert Table(screen).shown() in map(piles_of, ok(host.get(f"{path}/deals/1/games/{winner.id}"))["frames"])
    for part in (replay, screen.get_by_role("list", name="Totals")):
        expect(part).to_be_in_viewport(ratio=1)
    ok(host.post(f"{path}/start"))
    expect(screen.locator(".starting")).to_be_visible()
    expect(screen.locator(".card")).to_have_count(0)
