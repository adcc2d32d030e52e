"""The page that says whether a table of real cards, or a pasted one, could be won."""

import pytest
from playwright.sync_api import expect

from klondike_engine.formats.record import write_record
from klondike_engine.rules.game import Game
from klondike_engine.rules.position import deal
from klondike_engine.rules.presets import parse_rules
from tests.browser.axe import serious_faults
from tests.browser.decks import in_order
from tests.browser.driver import PHONE
from tests.browser.pages import button, link, on_one_database, region, visit
from tests.callers import Guest, secret_deal
from tests.samples import game_of, read_samples

pytestmark = on_one_database

SOLUTIONS = "**/api/v1/solutions"


def tap(page, cards):
    for card in cards.split():
        page.locator(f".card-keys [value='{card}']").click()


def paste(page, text):
    button(page, "Paste").click()
    page.get_by_role("textbox").fill(text)
    button(page, "Solve").click()


@pytest.mark.parametrize("rules", ["draw3", "agnes"])
def test_a_typed_deal_outlasts_a_reload_and_is_read_as_that_deal(server, new_page, rules):
    deck = Game.from_seed(parse_rules(rules), "picnic").deck
    dealt = deal(parse_rules(rules), deck)
    piles = [*map(tuple.__add__, dealt.down, dealt.up), *dealt.reserves, *dealt.foundations, dealt.stock]
    cards = [card for pile in piles for card in pile]
    page = new_page(server)
    page.add_init_script(f"localStorage['klondike.solve'] = JSON.stringify({{rules: '{rules}'}})")
    page.goto("/solve")
    tap(page, " ".join(cards[:3]))
    button(page, "Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("49 are still to place")
    page.reload()
    button(page, "Undo").dblclick()
    page.keyboard.type("".join(cards[1:-1]).lower())
    expect(button(page, "Solve")).to_be_focused()
    page.keyboard.press("Enter")
    assert link(page, "Play this deal").get_attribute("href", timeout=90_000).endswith("+".join(deck))


def test_a_game_in_progress_is_refused_with_its_fault_then_mended_and_won(server, new_page):
    page = new_page(server, size=PHONE)
    page.goto("/solve")
    button(page, "In progress").click()
    expect(button(page, "Next")).to_be_visible()
    tap(page, "KS QS")
    button(page, "Stock: card 1").click()
    tap(page, "KH QH")
    button(page, "Next").click()
    button(page, "Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("In pile 1, the Queen of spades cannot lie on the King of spades")

    button(page, "Take back Queen of spades").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    button(page, "Pile 2, face up: card 1").click()
    tap(page, "QS")
    button(page, "Solve").click()
    expect(region(page, "Answer")).to_contain_text("This position can be won.Par is 5 moves. No win is shorter.")
    button(page, "Step forward").dblclick()
    expect(region(page, "Timeline")).to_contain_text("move 2 of 5")
    assert serious_faults(page) == []
    button(page, "Undo").click()
    expect(region(page, "Answer")).to_be_hidden()


def test_a_record_brings_its_rules_and_a_late_or_lost_answer_does_no_harm(server, new_page):
    page = new_page(server)
    page.goto("/solve")
    record = write_record(game_of("draw1", in_order("draw1")[0]).play("draw"))
    page.route(SOLUTIONS, lambda route: route.abort(), times=1)
    paste(page, record)
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    button(page, "Solve").click()
    expect(region(page, "Answer")).to_contain_text("Draw 1This position can be won.")

    page.route(SOLUTIONS, lambda route: None, times=1)
    with page.expect_request(SOLUTIONS):
        button(page, "Solve").click()
    with page.expect_event("requestfailed"):
        page.get_by_role("textbox").fill("7H")
    expect(page.locator(".answer")).to_have_text("")
    button(page, "Solve").click()
    expect(page.get_by_role("alert")).to_contain_text("52")


def test_a_loss_shows_the_table_read_outlasts_a_reload_and_can_be_turned_round(server, new_page):
    lost = next(each for each in read_samples("deals/draw3") if each["peer_states"] < 200 and not each["moves"])
    game = game_of("draw3", lost["deck"])
    page = new_page(server, size=PHONE)
    page.goto("/solve")
    paste(page, lost["deck"])
    expect(region(page, "Answer")).to_contain_text("This deck cannot be won")
    page.route(SOLUTIONS, lambda route: route.abort())
    page.reload()
    expect(region(page, "Answer")).to_contain_text("This deck cannot be won")
    expect(region(page, "The table as it was read").get_by_role("img")).to_have_count(52)
    assert serious_faults(page) == []
    page.unroute(SOLUTIONS)

    def asked_by(label):
        with page.expect_request(SOLUTIONS) as request:
            button(page, label).click()
        return game_of("draw3", request.value.post_data_json["deck"]).position

    assert asked_by("Turn the stock round") == game.position._replace(stock=game.position.stock[::-1])
    assert asked_by("Turn the piles round").up[6] == game.position.down[6][:1]


def test_an_embargoed_deck_gets_no_answer(server, new_page):
    server.fresh_day()
    player = Guest(server)
    game, _ = secret_deal(server, player.begin_daily())
    page = visit(new_page, player, "/solve")
    with page.expect_response(SOLUTIONS) as reply:
        paste(page, " ".join(game.deck))
    assert reply.value.json()["code"] == "embargoed"
    expect(page.get_by_role("alert")).to_have_text(reply.value.json()["detail"])
    expect(region(page, "Answer")).to_be_hidden()
