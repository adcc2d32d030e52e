"""What a device keeps belongs to one player. tests/js/queue-model.test.js has the races between tabs and replies."""

import pytest
from playwright.sync_api import expect

from tests.browser.decks import arranged
from tests.browser.pages import button, hold_cookie, link
from tests.callers import PASSWORD, Guest, ok, unique_name
from tests.moderation.moderators import Moderator
from tests.servers import wait_for

DEAL = arranged("7H 8S 8C AD KS 2C 9D")
COUNT_CARDS_ON_RETURN = """addEventListener("pageshow", () => {
    window.cardsOnReturn = document.querySelectorAll(".card").length;
})"""
NO_LOCKS = """{
    delete Navigator.prototype.locks;
    window.looksAtClaim = 0;
    const { getItem } = Storage.prototype;
    Storage.prototype.getItem = function (key) {
        if (key === "klondike.guest") looksAtClaim++;
        return getItem.call(this, key);
    };
}; undefined"""
HAS_SEEDS = "() => (localStorage['klondike.seeds'] ?? '').includes('draw1')"
HAS_UNSENT = """() => Object.values(localStorage).some((value) => value.includes('"unsent":[{'))"""


@pytest.fixture
def ada(shared_server):
    return Guest(shared_server).register()


def seated(new_table, player, **options):
    table = new_table(**options)
    hold_cookie(table.page, player)
    return table


def kept(table):
    return table.page.evaluate("JSON.stringify(localStorage)")


def sign_in(table, account):
    table.page.goto("/account")
    form = table.page.get_by_role("region", name="Sign in")
    form.get_by_label("Name").fill(account.name)
    form.get_by_label("Password").fill(PASSWORD)
    button(form, "Sign in").click()
    expect(table.page.get_by_role("heading", level=1)).to_have_text(account.name)


def sign_out(page):
    button(page, "Sign out").click()
    expect(page.get_by_text("You are signed out.")).to_be_visible()


def delete(page):
    button(page, "Delete everything").click()
    page.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    button(page.get_by_role("dialog"), "Delete everything").click()
    expect(page.get_by_text("Everything is deleted.")).to_be_visible()


def play_offline(table, network):
    """Leaves one move of an offline game unsent, and the network cut."""
    table.open().page.wait_for_function(HAS_SEEDS)
    network.cut()
    table.button("New game").click()
    table.button("Play Draw 1").click()
    table.expect_notice("You are offline.")
    table.play("draw")
    table.expect_version(1)


def offline_games(player):
    return [game["version"] for game in ok(player.get("/games"))["items"] if game["origin"] == "offline"]


def leave_unsent(table, network):
    """Opens the account page with an offline game that cannot be sent."""
    play_offline(table, network)
    table.page.route("**/games/offline", lambda route: route.abort())
    network.mend()
    table.page.goto("/account")


@pytest.mark.parametrize("leave", [sign_out, delete])
def test_back_shows_nothing_of_a_player_who_has_left(new_table, caching_browser, network, ada, leave):
    table = seated(new_table, ada, server=network, browser=caching_browser)
    page, daily = table.page, ada.begin_daily()
    table.open(game=daily["id"]).play("draw")
    table.expect_version(1)
    page.wait_for_load_state("networkidle")
    page.evaluate(COUNT_CARDS_ON_RETURN)
    page.goto("/account")
    leave(page)
    assert ada.name not in kept(table) and daily["id"] not in kept(table)

    network.cut()
    page.go_back(wait_until="commit")
    page.wait_for_function("() => document.body.innerText.includes('This game needs the network')")
    assert page.evaluate("window.cardsOnReturn") == 0, "undefined if the page was loaded afresh"
    assert page.evaluate("document.querySelectorAll('[data-pile], .today a').length") == 0


def test_back_to_a_page_of_plain_text_shows_no_notice_of_a_player_who_has_left(new_page, caching_browser, network, ada):
    Moderator(ada.server).act("rename", ada, name=unique_name())
    page = new_page(server=network, browser=caching_browser)
    hold_cookie(page, ada)
    page.goto("/privacy")
    expect(page.get_by_text("A moderator changed your name")).to_be_visible()
    page.wait_for_load_state("networkidle")
    page.evaluate("""addEventListener("pageshow", () => (window.text = document.body.innerText))""")
    page.goto("/account")
    sign_out(page)
    network.cut()
    page.go_back(wait_until="commit")
    assert "A moderator changed your name" not in page.wait_for_function("() => window.text").json_value()


def test_another_tab_drops_the_game_as_soon_as_its_player_signs_out(new_table, ada):
    table = seated(new_table, ada)
    table.open(game=ada.begin_daily()["id"])
    other = table.page.context.new_page()
    other.goto("/account")
    table.page.route("**/api/**", lambda route: route.abort())
    sign_out(other)
    expect(table.page.locator("[data-pile]")).to_have_count(0)


def test_an_offline_game_waits_for_its_owner_and_goes_to_nobody_else(new_table, shared_server, network, ada):
    table, bob = seated(new_table, ada, server=network), Guest(shared_server).register()
    leave_unsent(table, network)
    sign_out(table.page)
    assert ada.name not in kept(table)
    table.page.unroute("**/games/offline")
    sign_in(table, bob)
    table.open().expect_version(0)
    assert offline_games(bob) == []

    table.page.goto("/account")
    sign_out(table.page)
    sign_in(table, ada)
    wait_for(lambda: [game["version"] for game in table.games() if game["origin"] == "offline"] == [1])


@pytest.mark.parametrize("where", ["here", "on another device"])
def test_a_deleted_player_leaves_no_trace_and_no_game_for_the_next_guest(new_table, network, ada, where):
    table = seated(new_table, ada, server=network)
    leave_unsent(table, network)
    if where == "here":
        delete(table.page)
    else:
        button(table.page, "Sign out").wait_for()
        ok(ada.request("DELETE", "/players/me", json={"password": PASSWORD}), 204)
    table.page.unroute("**/games/offline")
    table.open().expect_version(0)
    assert ada.name not in kept(table) and ada.id not in kept(table)
    assert [game["origin"] for game in table.games()] == ["winnable"]


def play_as_visitor(new_table, network, ada, **query):
    """As `play_offline`, in a browser whose player has signed out."""
    table = seated(new_table, ada, server=network).open()
    table.page.wait_for_function(HAS_SEEDS)
    table.page.goto("/account")
    sign_out(table.page)
    table.page.route("**/api/**", lambda route: route.abort())
    table.open(**query).play("draw")
    table.expect_version(1)
    network.cut()
    # With no route left, Playwright would let go of the requests that a test holds.
    table.page.route("**/api/**", lambda route: route.continue_())
    return table


@pytest.mark.parametrize(("query", "is_404_late"), [({}, False), ({"rules": "draw1"}, True)])
def test_a_visitors_offline_game_goes_to_a_guest_of_their_own(new_table, network, ada, query, is_404_late):
    """The table opens afresh for the guest, and asks for the game just before the server is given it."""
    table = play_as_visitor(new_table, network, ada, **query)
    asking, sending, joining = map(table.hold_next, ["/games/*", "/games/offline", "/players"])
    network.mend()
    joining()
    session = table.hold_next("/sessions/current")
    joining().continue_()
    missing = asking().fetch()
    assert missing.status == 404
    if not is_404_late:
        asking().fulfill(response=missing)
    sending().continue_()
    table.page.wait_for_function(f"() => !({HAS_UNSENT})()")
    if is_404_late:
        asking().fulfill(response=missing)
    session().continue_()
    assert table.api("GET", "/players/me")["guest"]
    table.expect_agreement(1)


@pytest.mark.parametrize("has_locks", [True, False], ids=["HTTPS", "plain HTTP"])
@pytest.mark.parametrize("address", ["/guide", "/puzzles"])
def test_a_visitors_two_tabs_make_one_guest_between_them(new_table, network, ada, has_locks, address):
    table = play_as_visitor(new_table, network, ada)
    if not has_locks:
        table.page.evaluate(NO_LOCKS)
        table.page.context.add_init_script(NO_LOCKS)
    joining = []
    for page in (table.page, other := table.page.context.new_page()):
        page.route("**/api/v1/players", lambda route: joining.append(route))
    network.mend()
    other.goto(address)
    wait_for(lambda: other.evaluate("1") and joining)
    if has_locks:
        wait_for(lambda: other.evaluate("async () => (await navigator.locks.query()).pending.length") or joining[1:])
    else:
        wait_for(lambda: min(page.evaluate("looksAtClaim") for page in (table.page, other)) > 1 or joining[1:])
    joining[0].continue_()
    for page in (table.page, other):
        page.wait_for_function(f"() => !({HAS_UNSENT})()")
    assert len(joining) == 1
    table.expect_agreement(1)


def test_any_page_sends_what_waits_before_it_reads_the_record(new_table, network, ada):
    table = seated(new_table, ada, server=network)
    play_offline(table, network)
    table.page.keyboard.press("g")
    table.button("Give up").click()
    table.expect_status("resigned")
    table.page.goto("about:blank")
    network.mend()
    table.page.goto("/record")
    expect(table.page.get_by_role("main")).to_contain_text("Offline")
    assert offline_games(ada) == [1]


def test_a_page_with_no_table_sends_what_waits_when_the_network_is_back(new_table, network, ada):
    table = seated(new_table, ada, server=network)
    record = table.page.context.new_page()
    record.goto("/record")
    expect(record.get_by_text("No games yet")).to_be_visible()
    play_offline(table, network)
    record.wait_for_function(HAS_UNSENT)
    table.page.close()
    network.mend()
    record.evaluate("dispatchEvent(new Event('online'))")
    wait_for(lambda: offline_games(ada) == [1])
    expect(record.get_by_text("No games yet")).to_be_hidden()


def test_a_link_does_not_strand_the_game_in_progress(new_table):
    table = new_table().open()
    table.play("draw")
    table.expect_agreement(1)
    first = table.game()["id"]
    table.open(**DEAL).expect_notice("Your earlier game is still open.")
    table.open().expect_version(1)

    table.open(**DEAL).play("draw", "draw")
    table.expect_version(2)
    expect(link(table.page, "Back to that game")).to_be_hidden()
    table.button("New game").click()
    table.button("Play Draw 1").click()
    link(table.page, "Back to that game").click()
    table.page.wait_for_url(f"**/play?game={first}")
    table.expect_version(1)


def test_offline_games_keep_their_order_and_one_that_has_no_chosen_difficulty_says_so(new_table, network, ada):
    table = seated(new_table, ada, server=network)
    play_offline(table, network)
    table.button("New game").click()
    table.button("Hard").click()
    table.button("Play Draw 1").click()
    table.expect_notice("choosing a difficulty needs the network")
    table.play("draw", "draw")
    table.expect_version(2)
    table.page.route(
        "**/games/offline", lambda route: route.abort() if route.request.post_data_json["resign"] else route.fallback()
    )
    network.mend()
    wait_for(lambda: 2 in [game["version"] for game in table.games()])
    table.page.unroute("**/games/offline")
    wait_for(lambda: len(offline_games(ada)) == 2)
    assert offline_games(ada) == [2, 1]
