"""Opening, choosing, sharing and leaving games; hints; settings; the first load."""

import re
from itertools import takewhile

import pytest
from playwright.sync_api import expect

from klondike_engine.formats.pysol import pysol_deck
from tests.browser.decks import SHORT_DECK, SHORT_WIN, arranged, hopeless
from tests.browser.driver import PHONE
from tests.browser.pages import watch_console
from tests.callers import Guest, ok
from tests.samples import game_of
from tests.servers import wait_for

AS_IOS_16 = """
    for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
    delete AbortSignal.any; delete Promise.withResolvers; delete Object.groupBy; delete Set.prototype.union;
"""


def choose(table, *steps):
    """Open the chooser and press its tabs."""
    table.button("New game").click()
    for fold in ("More games", "More ways to deal"):
        table.page.get_by_text(fold).click()
    for step in steps:
        table.button(step).click()


def test_the_first_load_is_small_all_our_own_and_free_of_errors(new_table, shared_server):
    table = new_table()
    requests, errors = [], watch_console(table.page)
    table.page.on("requestfinished", lambda request: requests.append(request))
    table.open().page.wait_for_load_state("networkidle")

    assert table.game()["origin"] == "winnable"
    assert table.page.get_by_role("dialog").count() == 0
    assert errors == []
    assert all(request.url.startswith(shared_server.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 150_000
    scripts = [request.url for request in requests if request.resource_type == "script"]
    before_dialogs = set(takewhile(lambda url: "/dialogs/" not in url, scripts))
    named = table.page.locator("script, [rel=modulepreload]").evaluate_all(
        "(tags) => tags.map((tag) => tag.src ?? tag.href)"
    )
    assert before_dialogs == set(named), "a module that the page does not name costs a round trip"

    manifest = table.page.request.get("/manifest.webmanifest").json()
    assert all(table.page.request.get(icon["src"]).ok for icon in manifest["icons"])


@pytest.mark.parametrize("query", [{}, {"rules": "draw1", "seed": "<b>é</b> & co"}, {"deck": SHORT_DECK}])
def test_a_reload_resumes_the_game(new_table, query):
    table = new_table().open(**query)
    table.play("draw")
    table.expect_version(1)
    table.reload()
    table.expect_agreement(1)
    assert len(table.games()) == 1


def test_another_device_opens_the_game_in_play_and_not_its_own_untouched_deal(new_table):
    phone = new_table().open()
    laptop = new_table(storage_state={"cookies": phone.page.context.cookies()})
    laptop.open(seed="elsewhere").play("draw")
    laptop.expect_version(1)
    phone.open().expect_agreement(1)


def test_after_a_new_game_another_tab_follows_and_no_advice_stays(new_table):
    table = new_table().open_after(["draw"], **hopeless())
    other = table.second_tab()
    table.page.keyboard.press("s")
    table.expect_notice("cannot be won")
    choose(table, "Seed")
    table.page.keyboard.type("fresh\n")
    table.expect_version(0)
    expect(table.page.locator(".notices")).to_have_text("")
    other.expect_notice("You started a new game elsewhere")
    assert (other.shown(), table.game()["seed"]) == (table.shown(), "fresh")
    expect(other.page.get_by_text("You gave up")).to_have_count(0)


def test_a_bad_link_says_what_is_wrong(new_page):
    page = new_page()
    page.goto("/play?deck=" + SHORT_DECK.replace("AS", "KH"))
    expect(page.get_by_role("alert")).to_contain_text("missing: AS; repeated: KH")
    page.goto("/play?rules=<img src=x>")
    expect(page.get_by_role("alert")).to_contain_text("There is no preset '<img src=x>'")


def test_the_chooser_sets_house_rules_and_the_link_shares_them(new_table):
    table = new_table().open_after(["draw"], seed="old")
    choose(table, "Family rules", "Seed")
    expect(table.page.get_by_role("radio", checked=True)).to_have_accessible_name(re.compile("^Family rules Family"))
    table.page.get_by_text("House rules").click()
    table.page.get_by_label("Cards drawn at once").select_option("1")
    expect(table.button("Play Family rules, draw 1")).to_be_visible()
    table.page.get_by_label("Passes through the stock").select_option("2")
    table.page.get_by_role("textbox").fill("family night")
    table.button("Play Family rules, draw 1, house rules").click()
    table.expect_version(0)
    game = table.game()
    assert (game["rules"]["preset"], game["rules"]["passes"], game["seed"]) == ("traditional-draw1", 2, "family night")
    wait_for(lambda: table.games()[1]["status"] == "resigned")

    table.page.keyboard.press("i")
    expect(table.page.get_by_role("dialog")).to_contain_text("Move all 52 cards")
    table.page.keyboard.press("Escape")
    table.page.keyboard.press("l")
    friend = new_table()
    friend.page.goto(table.page.get_by_label("Link").input_value())
    friend.expect_version(0)
    assert (friend.game()["rules"], friend.shown()) == (game["rules"], table.shown())


def test_the_chooser_deals_numbers_and_pasted_piles_and_refuses_a_wrong_deck_without_losing_the_game(new_table):
    table = new_table().open_after(["draw"], seed="old")
    choose(table, "Deck")
    table.page.get_by_role("textbox").fill(SHORT_DECK.replace("AS", "KH"))
    table.button("Play Draw 3").click()
    expect(table.page.get_by_role("alert")).to_contain_text("missing: AS; repeated: KH")
    assert [game["status"] for game in table.games()] == ["playing"]

    table.button("PySolFC").click()
    table.page.get_by_role("textbox").fill("24")
    table.button("Play Draw 3").click()
    table.expect_version(0)
    assert table.shown()["t1"] == [pysol_deck("24")[0]]

    choose(table, "Green Felt")
    table.page.keyboard.type("2027\n")
    expect(table.page.locator("[data-pile=t1] [data-card='4H']")).to_be_visible()

    position = game_of("draw3", SHORT_DECK).position
    piles = [down + up for down, up in zip(position.down, position.up, strict=True)]
    choose(table, "Deck")
    table.page.get_by_role("textbox").fill("\n".join(map(" ".join, [*piles, position.stock])))
    table.button("Play Draw 3").click()
    expect(table.dialog("New game")).to_be_hidden()
    assert [table.shown()[f"t{number}"][-1] for number in range(1, 8)] == [pile[-1] for pile in piles]


def test_a_secret_deal_is_shared_only_by_giving_it_up(new_table):
    table = new_table({"winnable": False}).open()
    table.page.keyboard.press("l")
    table.button("Give up and share").click()
    link = table.page.get_by_label("Link").input_value()
    assert link.endswith(f"/play?rules=draw1&seed={table.game()['seed']}")

    table.page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    table.button("Copy").click()
    expect(table.button("Copied")).to_be_visible()


def test_hints_give_a_reason_and_can_be_played(new_table):
    table = new_table().open(deck=SHORT_DECK)
    with table.page.expect_response("**/hints") as reply:
        table.button("Hint").click()
    table.expect_notice(reply.value.json()["reason"])
    expect(table.page.locator(".hinted-target")).to_have_count(1)

    with table.page.expect_response("**/hints") as reply:
        table.button("Can I still win?").first.click()
    hint = reply.value.json()
    table.expect_notice(hint["reason"])
    table.button("Play it").click()
    table.expect_version(1)
    assert (hint["verdict"], table.log(), table.game()["hints"]) == ("winnable", [hint["move"]], 2)


def test_with_no_moves_left_the_table_offers_undo_retry_and_giving_up(new_table):
    table = new_table().open_after(["draw"] * 7, **hopeless())
    notices = table.page.locator(".notices")
    expect(notices).to_have_text("")
    table.play("draw")
    table.expect_notice("No useful moves are left.")
    expect(notices.get_by_role("button")).to_have_text(["Undo", "Retry this deal", "Give up", ""])

    notices.get_by_role("button", name="Retry this deal").click()
    table.expect_agreement(0)
    assert [(game["origin"], game["status"]) for game in table.games()] == [
        ("retry", "playing"),
        ("chosen", "resigned"),
    ]
    expect(notices).to_have_text("")


def test_the_clock_waits_for_a_move_pauses_in_a_hidden_tab_and_takes_a_timed_score_down(new_table):
    table = new_table()
    table.page.clock.install()
    table.open(rules='{"preset": "draw1", "timed": true}', deck=arranged("7H 8S 8C AD KS 2C 9D")["deck"])
    time, score = table.page.locator("#time"), table.page.locator("#score")
    table.page.clock.fast_forward(30_000)
    expect(time).to_have_text("0:00")
    assert table.game()["elapsed_ms"] == 0

    table.play("AD-f")
    expect(score).to_have_text("15")
    table.page.clock.fast_forward(21_000)
    expect(score).to_have_text("11")
    table.set_hidden(True)
    wait_for(lambda: table.game()["paused"])
    table.set_hidden(False)
    wait_for(lambda: not table.game()["paused"])


def test_a_reload_keeps_the_right_to_a_best_time(new_table):
    *early, last = SHORT_WIN
    table = new_table({"winnable": False}).open_after(early, deck=SHORT_DECK)
    table.set_hidden(True)
    wait_for(lambda: table.game()["paused"])
    table.reload()
    table.play(last)
    table.expect_status("won")
    [record] = table.api("GET", "/players/me/record")["rule_sets"]
    assert record["best_time_ms"] == table.game()["elapsed_ms"]


def test_a_race_that_is_left_is_warned_of_and_has_a_way_back(new_table, shared_server):
    table = new_table().open(seed="before")
    race = table.api("POST", "/races", rules="draw1")
    ok(Guest(shared_server).post(f"/races/{race['id']}/players"))
    table.api("POST", f"/races/{race['id']}/start")
    wait_for(lambda: table.game()["origin"] == "race")
    racing = table.game()["id"]
    choose(table.open(game=racing))
    expect(table.dialog("New game")).to_contain_text("You are in a race")
    table.button("Play Draw 1").click()
    table.page.get_by_role("link", name="Back to the race").click()
    table.page.wait_for_url(f"**/play?game={racing}")


def test_ios_16_can_play_and_anything_older_is_told(new_table):
    def without_newer_css(route):
        css = route.fetch().text()
        route.fulfill(body=re.sub(r"light-dark\(|color-mix\(|popover", "unknown", css), content_type="text/css")

    table = new_table(size=PHONE)
    table.page.route("**/*.css", without_newer_css)
    table.page.add_init_script(AS_IOS_16)
    table.open(seed="old phone").play("draw")
    table.expect_agreement(1)
    expect(table.page.locator("[data-card] > .body").first).to_have_css("background-color", "rgb(255, 253, 247)")
    table.button("More").click()
    table.button("Settings").click()
    expect(table.dialog("Settings")).to_be_visible()

    table.page.add_init_script("delete Array.prototype.toSorted")
    table.page.reload()
    expect(table.page.locator("body")).to_have_text(
        re.compile(r"^This browser is too old[^!]*later\.$"), use_inner_text=True
    )


def test_settings_take_effect_and_are_remembered(new_table):
    table = new_table().open(**arranged("7H 8S 8C AD KS 2C 9D"))
    table.page.add_init_script("window.notes = 0; AudioBufferSourceNode.prototype.start = () => notes++")
    table.reload()
    table.play("draw")
    assert table.page.evaluate("notes") == 0
    expect(table.page.locator("#time")).to_be_visible()

    other = table.second_tab()
    table.button("More").click()
    table.button("Settings").click()
    for name in ("Show the timer", "Sound", "Left-handed layout"):
        table.page.get_by_role("switch", name=name).click()
    table.page.get_by_label("Theme").select_option("Dark")
    expect(other.page.locator("html")).to_have_css("color-scheme", "dark")
    wait_for(lambda: other.pile_point("stock") > other.pile_point("f1"))
    table.reload()
    table.play("draw")
    assert table.page.evaluate("notes") > 0
    expect(table.page.locator("#time")).to_be_hidden()
    expect(table.page.locator("html")).to_have_css("color-scheme", "dark")
    assert table.pile_point("stock") > table.pile_point("f1")
