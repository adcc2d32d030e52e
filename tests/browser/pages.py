"""What the tests of the pages around the table share."""

from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import Error, expect

from app.clock import SECOND
from app.players.dependencies import COOKIE
from tests.browser.driver import Table
from tests.callers import ok, winning_line

MARKUP = "<img src=x onerror=alert(1)>"

# The pages cannot tell one database from the other, so they use only one of the servers with a movable clock.
on_one_database = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)


def hold_cookie(page, player):
    page.context.add_cookies([{"name": COOKIE, "value": player.token, "url": player.server.url}])


def visit(new_page, player, address, **options):
    """Open a page in a browser that holds this player's cookie."""
    page = new_page(player.server, **options)
    hold_cookie(page, player)
    page.goto(address)
    return page


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def submit(scope, label, /, **fields):
    """Fill in the inputs with these names, and press the button."""
    for name, value in fields.items():
        scope.locator(f"input[name={name}]").fill(value)
    button(scope, label).click()


def in_dialog(page, label, **fields):
    submit(page.get_by_role("dialog").last, label, **fields)


def names(scope):
    return scope.locator("bdi")


def figure(scope, label):
    return scope.locator(f"dt:text-is('{label}') + dd")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def watch_console(page):
    """A list that gains each error that the page logs, failed requests included."""
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(f"{line.text} {line.location['url']}"))
    return errors


def win_daily(player, *wasted_moves, taking_ms=0):
    game = player.begin_daily()
    player.server.advance(taking_ms)
    return player.play(game, *wasted_moves, *winning_line(player.server, game))


def give_up_daily(player, taking_ms=0, rules="draw3"):
    game = player.begin_daily(rules)
    player.server.advance(taking_ms)
    return player.resign(game)


def come_back(page):
    """As when the player returns to this tab."""
    Table(page).set_hidden(False)


def skip_ahead(page, seconds):
    """Fire the page's timers early. It needs `page.clock.install()` before it opens."""
    page.clock.fast_forward(seconds * 1000)


def hang(page, pattern):
    """Leave requests unanswered, as a hung server does. The function returned lets them all through."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        page.unroute(pattern)
        for route in held:
            with suppress(Error):  # unless the page has given up on it
                route.continue_()

    return release


def lose_reply(page, pattern, method="POST"):
    """The server acts on the next such request, and its reply never arrives."""

    lost = []

    def cut(route):
        request = route.request
        if lost or request.method != method:
            return route.fallback()
        lost.append(request)
        # Not `route.fetch`, which would keep the reply's cookie.
        httpx.request(request.method, request.url, headers=request.all_headers(), content=request.post_data)
        return route.abort()

    page.route(pattern, cut)


def expect_stage(page, text):
    expect(page.get_by_role("region", name="State of the")).to_contain_text(text)


def lane_of(page, name):
    return page.locator(".lane").filter(has_text=name)


def choose_rules(page, preset, house_rules=()):
    button(page, "Change the rules").click()
    page.get_by_role("radio", name=preset).first.check()
    page.get_by_text("House rules", exact=True).click()
    for label, value in house_rules:
        page.get_by_label(label).select_option(value)
    in_dialog(page, "Done")


def match_of(host, *players, **choice):
    """The API's path of a new match."""
    path = f"/matches/{ok(host.post('/matches', json=choice), 201)['id']}"
    for player in players:
        ok(player.post(f"{path}/players"))
    return path


def page_of(path, page="match"):
    return f"/{page}?id={path.rpartition('/')[2]}"


def lobby_of(host, *racers):
    race = ok(host.post("/races"), 201)
    for racer in racers:
        ok(racer.post(f"/races/{race['id']}/players"))
    return race["id"]


def start_race(host, *rivals):
    """A running race's id, and each racer's game."""
    race_id = lobby_of(host, *rivals)
    ok(host.post(f"/races/{race_id}/start"))
    host.server.advance(4 * SECOND)
    return race_id, [{"id": ok(racer.get(f"/races/{race_id}"))["game_id"]} for racer in (host, *rivals)]


def group_of(owner, *members):
    group = ok(owner.post("/groups", json={"name": "Third floor"}), 201)
    for member in members:
        ok(member.post(f"/invites/{group['invite']}/accept"))
    return group
