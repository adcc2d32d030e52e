"""A game, a race and every page in WebKit, and in Firefox over plain HTTP at a LAN name."""

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from app.clock import SECOND
from app.paths import STATIC
from app.server.pages import PAGES
from tests.browser.decks import in_order
from tests.browser.framing import framing_site
from tests.browser.other_browsers import LAN_NAME, firefox, webkit
from tests.browser.pages import MARKUP, give_up_daily, match_of, on_one_database, page_of
from tests.callers import Guest, ok
from tests.operations.proxy import Proxy
from tests.servers import wait_for

pytestmark = on_one_database

# WebKit's driver has no console log, so the proxy adds this to the first script of every page.
NOTE_ERRORS = """
    const noteError = (cause) => {
        sessionStorage.errors = (sessionStorage.errors ?? "") + location.pathname + ": " + cause + "; ";
    };
    for (const type of ["error", "unhandledrejection"]) {
        addEventListener(type, (event) => noteError(event.message ?? event.reason ?? event.target.outerHTML), true);
    }
    addEventListener("securitypolicyviolation", (event) => noteError(event.blockedURI), true);
    // What went wrong before this ran.
    addEventListener("load", () => {
        for (const link of document.querySelectorAll("link[rel=stylesheet]")) {
            if (!link.sheet?.cssRules.length) noteError(link.href);
        }
    });
    for (const image of document.images) {
        if (image.complete && !image.naturalWidth) noteError(image.src);
    }
    for (const inline of document.querySelectorAll("[style], style, script:not([src], [type*=json])")) {
        noteError(inline.outerHTML);
    }
"""
FIRST_SCRIPT = STATIC / "js" / "lib" / "browser-check.js"
# Something that each page shows only once its script has done its work.
SIGNS_OF_LIFE = {
    "/": "[data-status=playing] [data-card]",
    "/play": "[data-status=playing] [data-card]",
    "/review": ".site-nav a",
    "/daily": ".live:not([hidden])",
    "/standings": ".leader-card",
    "/matches": ".kinds",
    "/join": ".code-box",
    "/match": ".stage",
    "/projector": ".door img",
    "/groups": "input[name=name]",
    "/record": ".month .day",
    "/guide": ".piece svg",
    "/account": "input[name=label]",
    "/solve": ".card-keys button",
    "/docs": ".opblock",
    "/puzzles": "[data-status=playing] [data-card]",
    "/lesson": ".pointed",
    "/offline": ".site-nav a",
    "/admin": "main a[href*='/account']",
    "/privacy": ".site-nav a",
    "/embed": "main a",
    "/player": ".site-nav a",
    "/shared": ".site-nav a",
    "/sso": ".site-nav a",
}


class Browser:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, address):
        self.driver.get(self.url + address)

    def find(self, selector, by=By.CSS_SELECTOR):
        return wait_for(lambda: self.driver.find_elements(by, selector))[0]

    def press(self, label):
        control = self.find(f"//button[normalize-space()='{label}']", By.XPATH)
        wait_for(control.is_displayed)
        control.click()

    def point(self, selector):
        """A point near the top of an element, where a card stays visible."""
        box = self.find(selector).rect
        return box["x"] + box["width"] / 2, box["y"] + 7

    def play(self, move):
        card, _, target = move.partition("-")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*self.point(f"[data-card='{card}']" if target else "[data-pile=stock]"))
        actions.pointer_action.pointer_down()
        if target:
            actions.pointer_action.move_to_location(*self.point("[data-pile=f1]"))
        actions.pointer_action.pointer_up()
        actions.perform()

    def take_errors(self):
        return self.driver.execute_script(
            "const {errors} = sessionStorage; delete sessionStorage.errors; return errors"
        )


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def running_browser(request, server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    (folder / "first.js").write_text(NOTE_ERRORS + FIRST_SCRIPT.read_text(encoding="utf-8"), encoding="utf-8")
    proxy = Proxy(
        folder, [server], f"@first path */{FIRST_SCRIPT.name}\nhandle @first {{\nrewrite * /first.js\nfile_server\n}}\n"
    )
    request.addfinalizer(proxy.stop)
    is_on_lan = request.param is firefox
    with request.param() as driver:
        driver.set_window_size(1200, 850)
        browser = Browser(driver, proxy.url.replace("127.0.0.1", LAN_NAME) if is_on_lan else proxy.url)
        browser.open("/guide")
        assert driver.execute_script("return isSecureContext") is not is_on_lan
        # With no graphics card, drawing the animations would take most of the time.
        driver.execute_script("localStorage['klondike.settings'] = JSON.stringify({reduceMotion: true})")
        yield browser


@pytest.fixture
def other(running_browser):
    yield running_browser
    assert running_browser.take_errors() is None


def test_every_page_opens_and_an_error_would_be_noticed(server, other):
    assert SIGNS_OF_LIFE.keys() == PAGES.keys()
    server.fresh_day()
    match = match_of(Guest(server), pace="live")
    addresses = {f"/{page}": page_of(match, page) for page in ("match", "projector")}
    for address, selector in SIGNS_OF_LIFE.items():
        other.open(addresses.get(address, address))
        other.find(selector)
    other.open("/mistyped")
    other.find(".site-nav a")
    assert other.take_errors() is None
    other.driver.execute_script("document.body.append(Object.assign(new Image(), {src: '/missing.png'}))")
    assert "missing.png" in wait_for(other.take_errors)


def test_a_game_is_won_by_dragging_and_then_reviewed(other):
    deal, moves = in_order("draw1")
    other.open(f"/play?rules=draw1&deck={deal['deck']}")
    for version, move in enumerate(moves[:-1]):
        other.find(f"[data-version='{version}']")
        other.play(move)
    other.press("Finish")
    other.find("[data-status=won]")
    other.driver.get(other.find("dialog a[href^='/review']").get_attribute("href"))
    other.find("#stage:not([hidden]) [data-card]")


def test_a_race_is_joined_by_its_link_which_can_be_copied(server, other):
    host = Guest(server, "acehigh")
    race = ok(host.post("/races"), 201)
    other.open(f"/match?id={race['id']}")
    other.press("Copy")
    other.find("//button[.='Copied']", By.XPATH)
    other.press("Join the race")
    other.find("//h2[.='Waiting for the host']", By.XPATH)
    ok(host.post(f"/races/{race['id']}/start"))
    server.advance(3 * SECOND)
    other.find("[data-status=playing]")
    other.find("//*[@class='race-strip']//bdi[.='acehigh']", By.XPATH)


def test_another_site_can_frame_the_embed_but_no_page_that_acts_for_a_player(server, other):
    server.fresh_day()
    give_up_daily(Guest(server, MARKUP))
    driver = other.driver
    # Straight from the server, since the script that notes errors needs storage, which a frame may be denied.
    with framing_site(f"{server.url}/embed?rules=draw3&theme=dark", f"{server.url}/account") as site:
        driver.get(site)
        driver.switch_to.frame(0)
        assert other.find("table bdi").get_attribute("textContent") == MARKUP
        assert other.find("html").get_attribute("data-theme") == "dark"
        assert other.find("base").get_attribute("target") == "_blank"
        assert other.find("main a.button").get_attribute("href").startswith(f"{server.url}/daily?date=")
        assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        driver.switch_to.parent_frame()
        driver.switch_to.frame(1)
        assert driver.find_elements(By.ID, "page") == []
    other.open("/guide")


def test_a_board_is_as_wide_as_its_panel(server, other):
    server.fresh_day()
    give_up_daily(Guest(server))
    other.open("/daily?rules=draw3")
    table, panel = other.find(".board-panel table").rect, other.find(".board-panel").rect
    assert abs(table["x"] - panel["x"]) <= 1 and abs(table["width"] - panel["width"]) <= 2, (table, panel)
