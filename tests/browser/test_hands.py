"""Dragging, tapping and keys."""

from playwright.sync_api import expect

from tests.browser.decks import arranged
from tests.browser.driver import PHONE, TOUCH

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


def test_drops_are_forgiving(new_table):
    table = new_table().open(**DEAL)
    x, y = table.pile_point("t4")
    table.drag_to("7H", (x - 65, y))
    table.drag("AD", "f4")
    table.expect_version(2)
    assert table.log() == ["7H-t3", "AD-f"]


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
    table.drag("2C", "f1")
    table.expect_notice("its foundation needs the Ace of clubs next")
    table.play("7H-t2", "9D-t1")
    table.expect_notice("Only a King can fill an empty pile.")
    table.expect_agreement(1)


def test_a_click_sends_a_card_to_its_best_place_and_then_to_the_next(new_table):
    table = new_table().open(**DEAL)
    for card in ("AD", "7H", "7H"):
        table.click_card(card)
    table.expect_version(3)
    assert table.log() == ["AD-f", "7H-t2", "7H-t3"]


def test_a_double_click_plays_one_card(new_table):
    table = new_table().open_after(["draw", "draw"], **arranged("KC KD KH 5C 5D 5H KS", "AS AH"))
    table.page.mouse.dblclick(*table.pile_point("waste"))
    table.play("draw")
    table.expect_version(4)
    assert table.log()[2:] == ["AH-f", "draw"]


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


def test_undo_and_redo_survive_a_reload_and_a_lost_memory(new_table):
    table = new_table().open(**DEAL)
    table.play("AD-f", "7H-t2", "draw", "undo", "undo")
    table.button("Redo").click()
    table.expect_agreement(6)
    table.reload()
    table.play("undo")
    table.expect_agreement(7)

    table.page.evaluate("localStorage.removeItem('klondike.games')")
    table.reload()
    table.page.keyboard.type("uud")
    table.expect_agreement(9)
    assert table.log() == ["AD-f", "7H-t2", "draw", "undo", "undo", "7H-t2", "undo", "undo", "draw"]


def test_auto_play_sends_up_only_safe_cards_and_never_snatches_one_back(new_table):
    table = new_table({"autoPlay": True}).open(**arranged("AS 2S 3S 3H KD KC QD", "AH 9C 9D"))
    table.play("draw")
    table.expect_version(4)
    assert sorted(table.log()) == ["2S-f", "AH-f", "AS-f", "draw"], "a red 2 may still need the 3 of spades"

    table.play("2S-t4", "draw")
    table.page.wait_for_timeout(500)
    table.expect_agreement(6)


def test_auto_play_is_off_until_chosen_and_never_picks_a_base(new_table):
    table = new_table().open(**arranged("AS KC KH 3H KD QC QD"))
    table.play("draw")
    table.page.wait_for_timeout(400)
    table.expect_agreement(1)

    table = new_table({"autoPlay": True}).open(**arranged("AS 5C 5S 7C 7S 9C 9S JC JS", "3C", "nine-across"))
    table.play("draw")
    table.click_card("AS")
    table.expect_notice("sets the base rank")
    table.page.wait_for_timeout(400)
    table.expect_agreement(1)
    table.page.mouse.click(*table.pile_point("f1"))
    expect(table.page.locator("#base")).to_have_text("Ace")
