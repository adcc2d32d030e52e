"""Card faces, backs and the size of text, as a player chooses them."""

from playwright.sync_api import expect

from tests.browser.decks import arranged
from tests.browser.driver import PHONE
from tests.browser.pages import hold_cookie, on_one_database
from tests.browser.print_size import broken_words
from tests.browser.test_offline import IS_READY
from tests.servers import wait_for

DEAL = arranged("KS QH JD NC M12 TH AC 2C 3C", rules="tarot-run")
KEPT_ART = """async () => (await (await caches.open((await caches.keys())[0])).keys())
    .flatMap(({url}) => url.split("/art/").slice(1)).sort()"""
UNDRAWN = """() => [...document.querySelectorAll("use")].map((use) => use.getAttribute("href"))
    .filter((href) => !document.querySelector(href))"""


def test_a_face_and_a_text_size_take_effect_at_once_and_the_size_on_every_page(new_table):
    table = new_table(size=PHONE).open(**DEAL)
    page = table.page
    rank = page.locator("[data-card=KS] text").first
    usual = rank.bounding_box()["height"]
    page.keyboard.press("o")
    page.get_by_role("radio", name="Large index").check()
    wait_for(lambda: rank.bounding_box()["height"] > 1.3 * usual)
    page.get_by_role("radio", name="Traditional").check()
    expect(page.locator("[data-card=NC] [href='#double-N']")).to_be_visible()
    assert page.evaluate(UNDRAWN) == []
    table.button("Largest").click()
    page.goto("/privacy")
    expect(page.locator("body")).to_have_css("font-size", "22px")


@on_one_database
def test_the_largest_text_leaves_a_record_room_for_its_words(regular, new_table):
    player, _ = regular
    page = new_table({"textSize": "largest"}, server=player.server, size=PHONE, locale="fr").page
    hold_cookie(page, player)
    page.goto("/record")
    page.locator(".history td").first.wait_for()
    assert broken_words(page) == []


def test_only_the_chosen_art_is_fetched_and_it_is_there_with_no_network(new_table, network):
    table = new_table({"face": "traditional", "back": "teal"}, server=network, service_workers="allow")
    page, fetched = table.page, set()
    page.context.on("request", lambda request: fetched.update(request.url.split("/art/")[1:]))
    table.open(rules="draw1")
    chosen = ["back-teal.svg", "felt.svg", "signs.svg", "traditional.svg"]
    wait_for(lambda: page.evaluate(IS_READY) and page.evaluate(KEPT_ART) == chosen)
    assert sorted(fetched) == chosen

    network.cut()
    table.reload()
    expect(page.locator(".face-traditional")).to_have_count(7)
    page.keyboard.press("o")
    expect(page.get_by_role("radio", name="Traditional")).to_be_checked()
    expect(page.get_by_role("radio", name="Large index")).to_be_disabled()
    assert page.evaluate(UNDRAWN) == []
