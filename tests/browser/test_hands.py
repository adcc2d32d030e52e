"""Dragging, tapping and keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.decks import arranged, in_order
from tests.browser.driver import PHONE, TOUCH
from tests.servers import wait_for

DEAL = arranged("7H 8S 8C AD KS 2C 9D", "AS 6C")


def lit_piles(table):
    return table.page.locator("[data-pile]:has(.target), [data-pile].target").evaluate_all(
        "(piles) => piles.map((pile) => pile.dataset.pile)"
    )


def test_a_drag_lights_its_targets_and_drops_anywhere_on_a_column(new_table):
    table = new_table().open(**DEAL)
    mouse = table.page.mouse
    mouse.move(*table.card_point("7H"))
    mouse.down()
    mouse.move(table.pile_point("t3")[0], 740)
    assert lit_piles(table) == ["t2", "t3"]
    mouse.up()
    table.expect_agreement(1)
    assert table.log() == ["7H-t3"]
    assert lit_piles(table) == []

    x, y = table.pile_point("t1")
    table.drag_to("7H", (x + 65, y))
    table.drag("AD", "f4")
    table.expect_version(3)
    assert table.log()[1:] == ["7H-t2", "AD-f"], "a drop beside its pile, or on any foundation, counts"


def test_a_drop_on_a_foundation_never_lands_on_the_pile_below_it(new_table):
    table = new_table().open(**arranged("AD KS KC 2C KD KH QS"))
    table.drag("AD", "f1")
    table.expect_version(1)
    assert table.log() == ["AD-f"]


def test_an_illegal_drop_goes_back_and_says_why(new_table):
    table = new_table().open(**DEAL)
    before = table.card_point("7H")
    table.drag("7H", "t7")
    table.expect_notice("The 7 of hearts cannot go on the 9 of diamonds, which takes a black 8.")
    assert table.card_point("7H") == before
    table.click_card("AD")
    table.expect_agreement(1)


@pytest.mark.parametrize("device", [{}, {"size": PHONE, **TOUCH}], ids=["mouse", "finger"])
def test_a_double_press_plays_one_card_and_a_later_press_the_next(new_table, device):
    table = new_table(**device).open_after(["draw"] * 3, **arranged("KC KD KH 5C 5D 5H KS", "AS AH AD"))
    x, y = table.pile_point("waste")
    table.press_at((x, y), 0)
    table.press_at((x + 3, y - 2), 0.4)
    table.expect_version(4)
    table.press_at((x, y), 1.2)
    table.expect_version(5)
    table.play("draw")
    table.expect_version(6)
    assert table.log()[3:] == ["AD-f", "AH-f", "draw"]


def test_the_second_click_on_a_button_does_not_reach_what_takes_its_place(new_table):
    table = new_table().open_after(["draw"], **DEAL)
    table.page.keyboard.press("o")
    expect(table.dialog("Settings")).to_be_visible()
    table.page.mouse.dblclick(*table.card_point("7H"))
    expect(table.dialog("Settings")).to_be_hidden()
    table.play("draw")
    table.expect_version(2)
    assert table.log() == ["draw", "draw"]


def test_taps_can_choose_the_pile_instead(new_table):
    table = new_table({"tapMoves": False}, size=PHONE, **TOUCH).open(**DEAL)
    table.page.touchscreen.tap(*table.card_point("7H"))
    assert lit_piles(table) == ["t2", "t3"]
    table.page.touchscreen.tap(*table.pile_point("t3"))
    table.expect_version(1)
    assert table.log() == ["7H-t3"]


def test_a_long_touch_drag_neither_scrolls_nor_reloads_and_a_cancel_returns_the_card(new_table):
    table = new_table(size=PHONE, **TOUCH).open(**DEAL)
    table.page.evaluate("window.isSamePage = true")
    x, y = table.card_point("7H")
    table.touch("Start", (x, y))
    for down in range(60, 301, 60):
        table.touch("Move", (x, y + down))
    table.page.wait_for_function(
        "(y) => document.querySelector('.dragged')?.getBoundingClientRect().y > y", arg=y + 280
    )
    assert table.page.evaluate("[scrollY, visualViewport.offsetTop, window.isSamePage]") == [0, 0, True]

    table.touch("Move", table.pile_point("t2"))
    table.touch("Cancel")
    expect(table.page.locator(".dragged")).to_have_count(0)
    assert table.card_point("7H") == [x, y]

    table.touch("Start", (x, y))
    table.touch("Move", table.pile_point("t3"))
    table.touch("End")
    table.expect_version(1)
    assert table.log() == ["7H-t3"]


def test_eight_quick_stock_taps_on_a_slow_network_are_eight_draws(new_table):
    table = new_table(size=PHONE, reduced_motion="no-preference", **TOUCH).open(rules="draw1", seed="taps")
    table.slow_down(200)
    stock = table.pile_point("stock")
    for _ in range(8):
        table.page.touchscreen.tap(*stock)
    table.expect_agreement(8)
    assert table.log() == ["draw"] * 8
    assert table.page.evaluate("visualViewport.scale") == 1


def test_arrows_space_and_enter_move_cards_with_a_visible_focus(new_table):
    table = new_table({"letterKeys": False}).open(**DEAL)
    keys = table.page.keyboard
    for key in ("d", "ArrowRight", "ArrowDown", "Space", "ArrowRight", "ArrowRight", "Space", "ArrowUp"):
        keys.press(key)
    expect(table.page.locator(":focus")).to_have_attribute("aria-label", "Pile 3: 2 face down, 8 of clubs, 7 of hearts")
    expect(table.page.locator("[data-card='8C'] > *")).to_have_css("outline-style", "solid")
    keys.press("Enter")
    table.expect_version(2)
    assert table.log() == ["7H-t3", "8C-t7"]


def test_a_screen_readers_click_plays_the_element_that_it_names(new_table):
    table = new_table().open(**DEAL)
    table.page.get_by_role("img", name="Ace of diamonds").evaluate("(card) => card.click()")
    table.page.get_by_role("button", name="Stock: 24 cards").evaluate("(stock) => stock.click()")
    table.expect_version(2)
    assert table.log() == ["AD-f", "draw"]


def test_arrows_move_through_the_menu_and_escape_gives_the_focus_back(new_table):
    table = new_table().open(**DEAL)
    keys, focus = table.page.keyboard, table.page.locator(":focus")
    for key, focused in [("m", "Can I still win?"), ("ArrowDown", "Retry this deal"), ("Escape", "More")]:
        keys.press(key)
        expect(focus).to_have_text(focused)
    for key in ("Enter", "ArrowUp", "Enter"):
        keys.press(key)
    table.button("Keys").press("Enter")
    expect(table.dialog("Keys")).to_be_visible()
    keys.press("Escape")
    keys.press("Escape")
    expect(focus).to_have_text("More")


def test_the_undo_and_redo_buttons_take_quick_clicks(new_table):
    table = new_table().open(**DEAL)
    table.play("AD-f", "draw")
    table.button("Undo").dblclick()
    table.button("Redo").click()
    table.expect_agreement(5)
    assert table.log() == ["AD-f", "draw", "undo", "undo", "AD-f"]


def test_a_tap_never_picks_a_base(new_table):
    table = new_table().open(**arranged("AS 5C 5S 7C 7S 9C 9S JC JS", "3C", "nine-across"))
    table.click_card("AS")
    table.expect_notice("sets the base rank")
    table.expect_agreement(0)
    table.page.mouse.click(*table.pile_point("f1"))
    expect(table.page.locator("#base")).to_have_text("Ace")


def test_without_the_guard_every_quick_click_plays_a_card(new_table):
    table = new_table({"doubleClickGuard": False})
    table.open_after(["draw"] * 4, **arranged("KC KD KH 5C 5D 5H KS", "AC AS AH AD"))
    for press in range(4):
        table.press_at(table.pile_point("waste"), 0.2 * press)
    table.expect_version(8)
    assert table.log()[4:] == ["AD-f", "AH-f", "AS-f", "AC-f"]


def test_a_right_click_sends_a_card_home_or_all_the_safe_ones(new_table):
    deal, moves = in_order("draw1")
    table = new_table().open(**deal)
    table.page.mouse.click(*table.card_point(moves[0][:2]), button="right")
    table.expect_agreement(1)
    table.page.mouse.click(5, 400, button="right")
    table.expect_agreement(28)  # the whole tableau, face-down cards too
    table.page.mouse.click(5, 400, button="right")
    table.expect_notice("No card can safely go")
    table.button("Undo").click()
    table.expect_agreement(28 + 27)


def test_a_pause_covers_the_cards_stops_the_clock_and_outlasts_a_reload(new_table):
    table = new_table().open_after(["draw"], **DEAL)
    pause, card = table.dialog("Paused"), table.page.locator("[data-card='7H']")
    held = table.hold_next("/games/*/pause")
    table.button("Pause").click()
    expect(card).to_be_hidden()
    expect(pause).to_contain_text("The clock runs until the server answers.")
    held().abort()
    expect(pause).to_contain_text("The clock is stopped.")
    table.page.keyboard.press("d")
    table.reload()
    expect(pause).to_contain_text("The clock is stopped.")
    expect(card).to_be_hidden()
    assert (table.game()["paused"], table.log()) == (True, ["draw"])

    with table.page.expect_response("**/resume"):
        table.button("Resume").click()
    expect(card).to_be_visible()
    assert not table.game()["paused"]


def test_a_daily_has_no_pause(new_table):
    table = new_table()
    table.page.goto("/play?daily=draw1")
    table.button("Begin").click()
    table.expect_status("playing")
    table.page.keyboard.press("b")
    table.expect_notice("never pauses")
    expect(table.button("Pause")).to_be_hidden()


def test_a_pause_stops_the_clock_of_an_offline_game(new_table):
    table = new_table()
    page = table.page
    page.clock.install()
    table.open(rules="draw1")
    wait_for(lambda: "draw3" in page.evaluate("localStorage['klondike.seeds'] ?? ''"))
    page.context.set_offline(True)
    table.button("New game").click()
    table.button("Play Draw 1").click()
    table.expect_notice("You are offline.")
    table.play("draw")
    table.button("Pause").click()
    expect(table.dialog("Paused")).to_contain_text("The clock is stopped.")
    page.clock.fast_forward("10:00")
    table.button("Resume").click()
    page.clock.fast_forward("01:00")
    expect(page.locator("#time")).to_have_text(re.compile(r"^1:\d\d$"))
