"""What the table shows, and what it must not."""

import base64
import re

import pytest
from playwright.sync_api import expect

from klondike_engine.rules.names import card_name
from tests.browser.decks import KING_TO_ACE, arranged, tallest_pile
from tests.browser.driver import DESKTOP, PHONE, PHONE_SIDEWAYS
from tests.samples import seeded_game

# For each card: the size of its rank's letters, and whether that rank and the suit beside it are uncovered.
LEGIBILITY = """(cards) => cards.map((name) => {
    const card = document.querySelector(`[data-card='${name}']`);
    const [rank, suit] = [card.querySelector("text"), card.querySelector("use")];
    const toScreen = (x, y) => new DOMPoint(x, y).matrixTransform(rank.getScreenCTM());
    const {x, y} = rank.getStartPositionOfChar(0);
    const sign = suit.getBoundingClientRect();
    const points = [toScreen(x + 5, y - 1), {x: sign.x + sign.width / 2, y: sign.bottom - 1}];
    const isOnTop = points.every((point) => document.elementFromPoint(point.x, point.y) === card);
    return [rank.getScreenCTM().d * rank.getAttribute("font-size"), isOnTop];
})"""
STRAYS = """() => {
    const board = document.querySelector("[data-status]").getBoundingClientRect();
    const boxes = (selector) =>
        [...document.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]);
    const isOut = (box) =>
        box.left < 0 || box.top < board.top || box.right > board.right + 1 || box.bottom > board.bottom + 1;
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const piles = boxes("[data-pile]");
    const strays = [...boxes(".card").filter(([, box]) => isOut(box)),
        ...piles.filter(([pile, box]) => piles.some(([other, its]) => other !== pile && meet(box, its)))];
    return strays.map(([each]) => each.closest("[data-pile]").dataset.pile);
}"""
GREYS = """async (png) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt())]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.filter = "grayscale(1)";
    canvas.drawImage(picture, 0, 0);
    return [...canvas.getImageData(0, 0, picture.width, picture.height).data.filter((_, at) => at % 4 === 0)];
}"""
BOXES = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect().toJSON())"


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def resize(table, size):
    table.page.set_viewport_size(size)
    table.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


@pytest.mark.parametrize("face", ["standard", "large", "traditional"])
def test_every_rank_of_the_tallest_pile_can_be_read_and_reached(new_table, face):
    deal, moves = tallest_pile()
    table = new_table({"tapMoves": False, "face": face}).open_after(moves, **deal)
    for size in (PHONE, PHONE_SIDEWAYS, DESKTOP):
        resize(table, size)
        assert table.page.evaluate(STRAYS) == []
        for letter_size, is_on_top in table.page.evaluate(LEGIBILITY, KING_TO_ACE):
            assert letter_size >= 16
            assert is_on_top
        for card in KING_TO_ACE:
            table.click_card(card)
            assert table.page.evaluate("document.querySelector('.held').dataset.card") == card


@pytest.mark.parametrize(("rules", "left_handed"), [("thoughtful", False), ("agnes", True)])
def test_the_piles_fit_every_screen(new_table, rules, left_handed):
    """tests/js/layout.test.js checks the arithmetic for every layout."""
    table = new_table({"leftHanded": left_handed, "stockAtThumb": False}).open_after(
        ["draw", "draw"], rules=rules, seed="fit"
    )
    for size in (PHONE, PHONE_SIDEWAYS, DESKTOP):
        resize(table, size)
        assert table.page.evaluate(STRAYS) == [], size
        assert (table.pile_point("stock") > table.pile_point("f1")) == left_handed


@pytest.mark.parametrize("four_colour", [False, True])
def test_suit_and_colour_can_be_told_in_greyscale(new_table, four_colour):
    table = new_table({"fourColour": four_colour}, size=PHONE, device_scale_factor=2)
    table.open(**arranged("7C 7D 7H 7S KC KD KH"))
    greys = {}
    for suit in "CDHS":
        card = table.page.locator(f"[data-card='7{suit}']").bounding_box()
        corner = {"x": card["x"] + 27, "y": card["y"] + 2, "width": 18, "height": 16}
        greys[suit] = table.page.evaluate(GREYS, base64.b64encode(table.page.screenshot(clip=corner)).decode())

    assert min(min(greys["D"]), min(greys["H"])) - max(min(greys["C"]), min(greys["S"])) >= 40
    inked = {suit: {at for at, grey in enumerate(pixels) if grey < 180} for suit, pixels in greys.items()}
    for one, other in ("CS", "DH"):
        assert len(inked[one] ^ inked[other]) > 0.15 * len(inked[one])


def test_a_covered_waste_card_shows_its_whole_suit(new_table):
    table = new_table(size=PHONE).open_after(["draw"], rules="draw3", seed="fan")
    cards, signs = (table.page.evaluate(BOXES, f"[data-pile=waste] {part}") for part in (".card", ".side-sign"))
    for sign, cover in zip(signs[:2], cards[1:], strict=True):
        assert sign["width"] >= 10 and sign["right"] <= cover["left"]


def test_squeezed_face_down_cards_show_their_backs_and_not_only_white_edges(new_table):
    deal, moves = tallest_pile()
    table = new_table(size=PHONE_SIDEWAYS, device_scale_factor=2).open_after(moves, **deal)
    first, *_, last = table.page.evaluate(BOXES, "[data-pile=t7] .card.down")
    assert last["y"] - first["y"] < 20
    strips = {"x": first["x"] + 15, "y": first["y"], "width": 20, "height": last["y"] - first["y"]}
    greys = table.page.evaluate(GREYS, base64.b64encode(table.page.screenshot(clip=strips)).decode())
    assert sum(greys) / len(greys) < 128


def test_face_down_cards_are_not_named_even_once_seen(new_table):
    game = seeded_game("draw3", "secrets")
    table = new_table().open(seed="secrets")
    table.play(*["draw"] * 8, "recycle")
    table.expect_agreement(9)
    page = table.page.content()
    for card in game.position.stock + sum(game.position.down, ()):
        assert not re.search(rf"[\"'> ]{card}[\"'< ]", page)
    table.reload()
    page = table.page.content()
    assert not [card for card in game.position.stock if str(card_name(game.rules, card)).removeprefix("the ") in page]
    assert table.page.locator(".card:has(svg)").count() == 7


def test_thoughtful_rules_show_every_card(new_table):
    game = seeded_game("thoughtful", "open")
    table = new_table().open(rules="thoughtful", seed="open")
    named = table.page.get_by_role("img").evaluate_all(
        "(cards) => cards.map((card) => card.getAttribute('aria-label'))"
    )
    assert {label.removesuffix(", face down") for label in named} == {
        str(card_name(game.rules, card))[4:] for card in game.deck
    }
    expect(table.page.locator("[data-card]")).to_have_count(7)


def test_a_tarot_evens_card_shows_what_it_plays_as(new_table):
    table = new_table().open(**arranged("M0 M12 NH 2C 3C 4C 5C 6C 7C", rules="tarot-evens"))
    for card, rank, sign in [("M0", "J", "sun"), ("M12", "2", "moon"), ("NH", "K", "sun")]:
        face = table.page.locator(f"[data-card={card}]")
        expect(face.locator("text").first).to_have_text(rank)
        expect(face.locator("use").first).to_have_attribute("href", f"#sign-{sign}")
    expect(table.page.locator("[data-card=M12]")).to_have_attribute("aria-label", "2 of moons")


@pytest.mark.parametrize("face", ["standard", "large", "traditional"])
def test_a_tarot_run_court_keeps_its_number_on_a_phone(new_table, face):
    table = new_table({"face": face}, size=PHONE).open(**arranged("QH 2C 3C 4C 5C 6C 7C 8C 9C", rules="tarot-run"))
    expect(table.page.locator("[data-card=QH] text")).to_have_text(["Q", "13"])


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
def test_a_notice_moves_no_card_and_keeps_clear_of_the_stock_and_the_hinted_move(new_table, size):
    deal, moves = tallest_pile()
    table = new_table(size=size).open_after(moves[:-3], **deal)
    hint = {"move": "2H-t7", "reason": "A reason that is as long as the longest of the coach's own. " * 3}
    table.page.route("**/hints", lambda route: route.fulfill(json=hint))
    before = table.page.evaluate(BOXES, ".card")
    table.button("Hint").click()
    expect(table.button("Play it")).to_be_visible()
    resize(table, size)
    assert table.page.evaluate(BOXES, ".card") == before
    [bubble] = table.page.evaluate(BOXES, ".bubble")
    marked = table.page.evaluate(BOXES, ".hinted, .hinted-target, [data-pile=stock]")
    assert len(marked) == 3 and not any(overlap(box, bubble) for box in marked)

    table.page.context.set_offline(True)
    table.button("Play it").click()
    table.expect_notice("Reconnecting")
    resize(table, size)
    assert not overlap(*table.page.evaluate(BOXES, "[data-card='2H'], .bubble"))


def test_a_spent_stock_says_so(new_table):
    moves = [*["draw"] * 8, "recycle"] * 3
    table = new_table().open_after(moves[:-1], rules="draw3-three-passes", seed="spent")
    expect(table.page.locator("[data-pile=stock]")).to_contain_text("pass 3 of 3")
    table.play("recycle")
    table.expect_notice("The stock is spent: this is pass 3 of 3.")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_are_animated_unless_motion_is_reduced(new_table, motion, moves):
    table = new_table(reduced_motion=motion).open(seed="motion")
    count = "document.querySelector('[data-pile=stock]').click(), document.getAnimations().length"
    assert (table.page.evaluate(count) > 0) == moves
