"""Choosing a language, and a tour of the site on a phone, in a pseudo-language and in the longest real one."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import available_timezones

import pytest
from playwright.sync_api import expect

from app.languages import LANGUAGES
from app.server.pages import PAGES
from tests.browser.decks import arranged
from tests.browser.driver import PHONE, Table
from tests.browser.pages import MARKUP, button, hold_cookie, on_one_database, visit
from tests.browser.regular import NEWCOMERS_PAGES, REGULARS_PAGES, UNBROKEN_NAME
from tests.callers import Guest, ok
from tests.pseudo_language import PSEUDO

pytestmark = on_one_database

_CHECKS = Path(__file__).with_name("wording.js").read_text(encoding="utf-8").replace("export ", "")
_ZONES = sorted((zone.replace("_", " ") for zone in available_timezones() if "/" in zone), key=len, reverse=True)
_NAMES = [MARKUP, UNBROKEN_NAME, "Klondike", "PySolFC", "Green Felt", "CSV", *_ZONES, "UTC"]
_SMALL_PHONE = {"width": 360, "height": 640}
_DEAL = arranged("KH JS 8C AD KS 2C 9D", "AS 6C 2S")


class Tour:
    """Looks at each screen, and gathers what is wrong with its text."""

    def __init__(self, page, language):
        self.page, self.language = page, language
        self.faults, self.visited = {}, set()
        self._waiting = set()
        page.on("request", lambda request: request.resource_type == "eventsource" or self._waiting.add(request))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._waiting.discard(request))

    def say(self, key):
        return self.language.catalogue.gettext(key)

    def go(self, address):
        self.page.goto("about:blank")
        self._waiting.clear()
        self.page.goto(address)
        self.visited.add(PAGES.get(urlsplit(address).path))
        self.page.get_by_role("heading", level=1).first.wait_for(state="attached")
        self.look(address)

    def press(self, key, shown="dialog[open]"):
        self.page.keyboard.press(key)
        self.page.locator(shown).last.wait_for()
        self.look(f"the key {key}")

    def click(self, label):
        button(self.page, self.say(label)).last.click()
        self.look(label)

    def look(self, place):
        quiet = 0
        while quiet < 2:
            self.page.wait_for_timeout(25)
            quiet = 0 if self._waiting else quiet + 1
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        checks = f"[...overflowing(), ...squeezed(), ...{'untranslated(names)' if self.language is PSEUDO else '[]'}]"
        for fault in self.page.evaluate(f"(names) => {{ {_CHECKS}; return {checks}; }}", _NAMES):
            self.faults.setdefault(fault, place)


@pytest.fixture
def new_tour(server, new_page, monkeypatch):
    monkeypatch.setitem(LANGUAGES, PSEUDO.code, PSEUDO)

    def begin(code, player=None):
        page = new_page(server, size=_SMALL_PHONE if code == "ja" else PHONE, locale=code)
        if player:
            hold_cookie(page, player)
        return Tour(page, LANGUAGES[code])

    return begin


@pytest.mark.parametrize("code", [PSEUDO.code, "de", "ja"])
def test_every_page_is_translated_and_fits_a_phone(regular, new_tour, code):
    player, values = regular
    tour, newcomer = new_tour(code, player), new_tour(code)
    for address in REGULARS_PAGES:
        tour.go(address.format(**values))
    for address in [*NEWCOMERS_PAGES, "/dayly"]:
        newcomer.go(address.format(**values))
    tour.go(values["match"].replace("/match", "/projector"))
    for kind in ("race", "family", "class", "league"):
        tour.go(f"/matches?new={kind}")
    # The API's reference is in English, as its names are.
    for address, template in PAGES.items():
        if template not in {*tour.visited, *newcomer.visited, "docs.html"}:
            tour.go(address)
    assert tour.faults | newcomer.faults == {}


@pytest.mark.parametrize("code", [PSEUDO.code, "de"])
def test_a_game_is_translated_and_fits_a_phone(server, new_tour, code):
    player = Guest(server, UNBROKEN_NAME)
    tour = new_tour(code, player)
    table = Table(tour.page).open(**_DEAL | {"rules": "draw3-three-passes"})
    table.play("AD-f", "draw")
    table.expect_version(2)
    table.drag("KH", "t2")
    tour.look("a refusal")
    for key in "nilo?g":
        tour.press(key)
        tour.page.keyboard.press("Escape")
    tour.press("m", ".drop-menu.open")
    tour.page.keyboard.press("Escape")
    tour.press("h", f"button:text-is('{tour.say('Play it')}')")
    lost = player.resign(table.game())
    tour.go(f"/review?game={lost['id']}")
    tour.go("/play?daily=draw3")
    won = player.win(player.begin_daily())
    tour.go(f"/play?game={won['id']}")
    assert tour.faults == {}


def test_the_tour_notices_english_and_overflow(new_tour):
    tour = new_tour(PSEUDO.code)
    tour.go("/dayly")
    tour.page.evaluate("""() => {
        document.querySelector("h1").ariaLabel = "Unseen";
        document.querySelector("main a").append("Plain");
        document.querySelector("main p").append("ẋ".repeat(80));
    }""")
    tour.look("here")
    assert {"Unseen", "Plain", "the page itself"} < set(tour.faults)


@pytest.mark.parametrize(
    ("locale", "lang", "letters", "refusal"),
    [
        ("de-AT", "de", "KB", "Der Herz-König passt nicht auf den Pik-Buben: Dorthin gehört eine rote 10."),
        ("fr", "fr", "RV", "Le roi de cœur ne peut pas aller sur le valet de pique, qui accepte un 10 rouge."),
        ("ja", "ja", "KJ", "ハートのキングはスペードのジャックの上に置けません。置けるのは赤の10です。"),
    ],
)
def test_the_browsers_language_brings_its_own_card_terms(server, new_page, locale, lang, letters, refusal):
    table = Table(new_page(server, locale=locale)).open(**_DEAL)
    expect(table.page.locator("html")).to_have_attribute("lang", lang)
    for card, letter in zip(("KH", "JS"), letters, strict=True):
        expect(table.page.locator(f"[data-card={card}] text").first).to_have_text(letter)
    table.drag("KH", "t2")
    table.expect_notice(refusal)


def choose(page, opener, language):
    button(page, opener).press("Enter")
    button(page, language).press("Enter")


def test_a_choice_beats_the_browser_keeps_the_game_and_follows_the_player(server, new_page):
    player = Guest(server)
    table = Table(visit(new_page, player, "about:blank", locale="fr", size=PHONE)).open(**_DEAL)
    table.play("draw")
    table.expect_version(1)
    choose(table.page, "Langue", "日本語")
    expect(table.button("ヒント")).to_be_visible()
    table.expect_agreement(1)
    assert ok(player.get("/players/me"))["language"] == "ja"

    laptop = visit(new_page, player, "/groups?id=gone", locale="es")
    expect(laptop.get_by_role("main")).to_contain_text("そのグループはありません。")
    choose(laptop, "言語", "English")
    expect(laptop.get_by_role("main")).to_contain_text("There is no such group.")
    with suppress(Exception):  # the page reloads itself, which may cut this short
        table.page.reload()
    expect(table.button("Hint")).to_be_visible()


def test_a_visitor_chooses_without_becoming_a_guest_and_is_told_if_that_fails(server, new_page):
    page = new_page(server)
    page.goto("/guide")
    page.locator(".piece svg").first.wait_for()
    page.context.set_offline(True)
    choose(page, "Language", "Deutsch")
    expect(page.get_by_role("dialog", name="The language was not changed")).to_be_visible()
    assert page.context.cookies() == []
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    choose(page, "Language", "Português (Brasil)")
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    assert [cookie["name"] for cookie in page.context.cookies()] == ["klondike_language"]
