"""Playing at the table as a person does: by mouse, finger or key, finding things by the page's public hooks."""

import json
import time
from functools import cached_property
from urllib.parse import urlencode

from playwright.sync_api import expect

from app.players.dependencies import COOKIE

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
PHONE_SIDEWAYS = {"width": 667, "height": 375}
TOUCH = {"has_touch": True, "is_mobile": True}

# Playwright's own waiting backs off for up to half a second, which is too slow for every card of a game.
_FIND = """const find = async (selector) => {
    for (let tries = 0; tries < 4000 && !document.querySelector(selector); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
    return document.querySelector(selector);
};"""
_POINT = f"""async ([selector, down]) => {{
    {_FIND}
    const box = (await find(selector)).getBoundingClientRect();
    return [box.x + box.width / 2, box.y + (down ?? box.height / 2)];
}}"""
_PILE_OF = f"""async (selector) => {{
    {_FIND}
    return (await find(selector)).closest("[data-pile]").dataset.pile;
}}"""
_SHOWN = """() => Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) =>
    [pile.dataset.pile, [...pile.querySelectorAll(".card")].map((card) => card.dataset.card ?? null)]))"""
_SLOW_FETCH = """{
    const send = window.fetch;
    window.fetch = async (...request) => {
        await new Promise((resolve) => setTimeout(resolve, %d));
        return send(...request);
    };
}"""
_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def piles_of(game):
    """The API's game in the form of `Table.shown`."""
    piles = {"stock": [None] * len(game["stock"]), "waste": game["waste"]}
    piles |= {f"r{number}": cards for number, cards in enumerate(game["reserves"], 1)}
    piles |= {f"f{number}": cards for number, cards in enumerate(game["foundations"], 1)}
    piles |= {f"t{number}": [None] * len(pile["down"]) + pile["up"] for number, pile in enumerate(game["tableau"], 1)}
    return {pile: cards for pile, cards in piles.items() if cards}


class Table:
    def __init__(self, page, settings=None):
        self.page = page
        if settings:
            page.add_init_script(f"localStorage['klondike.settings'] ??= {json.dumps(json.dumps(settings))}")

    @property
    def root(self):
        return self.page.locator("[data-status]")

    def open(self, **query):
        self.page.goto(f"/play?{urlencode(query)}" if query else "/")
        self.root.wait_for()
        return self

    def open_after(self, moves, **deal):
        """Open a game in which `moves` have already been made, over the API."""
        self.api("POST", "/players")
        game = self.api("POST", "/games", **deal)
        self.api("POST", f"/games/{game['id']}/moves", moves=moves)
        return self.open(game=game["id"])

    def sign_out_elsewhere(self):
        """End this browser's session behind the page's back, as a password change on another device does."""
        # Clearing the cookie would not do: a reply that is still on its way may renew it.
        [token] = [cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == COOKIE]
        assert self.page.request.delete("/api/v1/sessions/current", headers={"Authorization": f"Bearer {token}"}).ok

    def reload(self):
        self.page.reload()
        self.root.wait_for()

    def second_tab(self):
        tab = Table(self.page.context.new_page())
        tab.page.goto(self.page.url)
        tab.root.wait_for()
        return tab

    def slow_down(self, milliseconds):
        self.page.evaluate(_SLOW_FETCH % milliseconds + "; undefined")

    def set_hidden(self, hidden):
        """Headless Chromium never hides a tab, so this tells the page what a browser would."""
        self.page.evaluate(_SET_HIDDEN, hidden)

    # What the server holds

    def api(self, method, path, **body):
        reply = self.page.request.fetch(f"/api/v1{path}", method=method, data=None if method == "GET" else body)
        assert reply.ok, reply.text()
        return reply.json()

    def games(self):
        return self.api("GET", "/games")["items"]

    def game(self):
        """The player's newest game."""
        return self.games()[0]

    def log(self):
        return [entry["move"] for entry in self.api("GET", f"/games/{self.game()['id']}/moves")["items"]]

    # What the page shows

    def shown(self):
        """The cards of each pile that has any, with None for a face-down one."""
        return {pile: cards for pile, cards in self.page.evaluate(_SHOWN).items() if cards}

    def expect_version(self, version):
        expect(self.root).to_have_attribute("data-version", str(version))

    def expect_status(self, status):
        expect(self.root).to_have_attribute("data-status", status)

    def expect_agreement(self, version):
        """The server is at this version, and the page shows the same cards."""
        self.expect_version(version)
        game = self.game()
        assert game["version"] == version
        assert self.shown() == piles_of(game)

    def expect_notice(self, text):
        expect(self.page.locator(".notices")).to_contain_text(text)

    def dialog(self, name):
        return self.page.get_by_role("dialog", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def card_point(self, card):
        """A point in the strip of the card that stays visible, once it is face up."""
        return self.page.evaluate(_POINT, [f"[data-card='{card}']", 7])

    def pile_point(self, pile):
        return self.page.evaluate(_POINT, [f"[data-pile={pile}]", None])

    def pile_of(self, card):
        return self.page.evaluate(_PILE_OF, f"[data-card='{card}']")

    # Hands

    def drag(self, card, pile):
        self.drag_to(card, self.pile_point(pile))

    def drag_to(self, card, point):
        mouse = self.page.mouse
        mouse.move(*self.card_point(card))
        mouse.down()
        mouse.move(*point)
        mouse.up()

    def click_card(self, card):
        self.page.mouse.click(*self.card_point(card))

    def hold_next(self, path):
        """Hold the next request to a path, unsent. The function returned waits for it, and gives its route."""
        held = []
        self.page.route(f"**/api/v1{path}", lambda route: held.append(route), times=1)

        def route():
            while not held:
                self.page.wait_for_timeout(10)
            return held[0]

        return route

    def play(self, *moves):
        """Make moves with the mouse."""
        for move in moves:
            card, _, target = move.partition("-")
            if move == "undo":
                self.button("Undo").click()
            elif target:
                self.drag(card, "f1" if target == "f" else target)
            else:
                self.page.mouse.click(*self.pile_point("stock"))

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def press_at(self, point, seconds):
        """A real click, or a tap on a touch screen, that the page takes to be so many seconds after the first."""
        x, y = point
        if self._has_touch:
            phases = [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]
            events = [("Touch", {"type": phase, "touchPoints": points}) for phase, points in phases]
        else:
            click = {"x": x, "y": y, "button": "left", "clickCount": 1}
            events = [("Mouse", {"type": phase, **click}) for phase in ("mousePressed", "mouseReleased")]
        for kind, event in events:
            self._devtools.send(f"Input.dispatch{kind}Event", event | {"timestamp": self._first_press + seconds})

    @cached_property
    def _has_touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    @cached_property
    def _first_press(self):
        return time.time()

    def touch(self, phase, point=None):
        """One real touch event: `phase` is Start, Move, End or Cancel."""
        points = [{"x": point[0], "y": point[1]}] if point else []
        self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points})
