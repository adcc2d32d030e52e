import csv
from datetime import date, timedelta

import pytest

from app.boards.standings import periods_of
from app.clock import MINUTE, date_of, midnight
from tests.callers import Guest, Visitor, ok, refused, unique_name, winning_line

BOARD = "/dailies/today/draw3/leaderboard"


@pytest.fixture
def field(server):
    """Three wins that each lead in one order, and two games given up."""
    server.fresh_day()
    players = {name: Guest(server, name) for name in ("quick", "neat", "slow", "nearly", "quitter")}
    games = {name: player.begin_daily() for name, player in players.items()}
    line = winning_line(server, games["quick"])
    players["quitter"].resign(games["quitter"])
    players["nearly"].resign(players["nearly"].play(games["nearly"], *line[:-1]))
    # An undo costs points, but an idle pass through the stock costs only moves.
    idle_pass, second_thought = [*["draw"] * 8, "recycle"], ["draw", "undo"]
    for name, wasted in (("quick", idle_pass + second_thought * 2), ("neat", second_thought), ("slow", idle_pass)):
        server.advance(MINUTE)
        players[name].play(games[name], *wasted, *line)
    return players


def names(rows):
    return [row["player"]["name"] for row in rows]


def test_three_orders_each_put_cards_first(field):
    orders = {"score": ["slow", "neat", "quick"], "moves": ["neat", "slow", "quick"], "time": ["quick", "neat", "slow"]}
    for by, winners in orders.items():
        board = ok(field["quick"].get(BOARD, params={"by": by}))
        assert names(board["items"]) == [*winners, "nearly", "quitter"]
        assert [row["rank"] for row in board["items"]] == [1, 2, 3, 4, 5]
        assert board["me"] == board["items"][winners.index("quick")]
    refused(field["quick"].get(BOARD, params={"by": "luck"}), 422, "invalid_request")


def test_pages_join_up_and_each_shows_my_place(server, field):
    rows, params = [], {"limit": 2}
    while True:
        page = ok(field["nearly"].get(BOARD, params=params))
        assert (page["total"], page["me"]["rank"], page["percentile"]) == (5, 4, 25)
        assert names(page["around"]) == ["neat", "quick", "nearly", "quitter"]
        rows += page["items"]
        if page["next_cursor"] is None:
            break
        params["cursor"] = page["next_cursor"]
    public = ok(Visitor(server).get(BOARD))
    assert (rows, public["me"], public["around"]) == (public["items"], None, [])
    assert [tuple(one.values()) for one in public["histogram"]["cards"]] == [(0, 1), (51, 1), (52, 3)]
    assert [one["value"] for one in public["histogram"]["minutes"]] == [1, 2, 3]
    refused(Visitor(server).get(BOARD, params={"cursor": "é"}), 422, "invalid_cursor")


def test_share_text_tells_the_result_and_no_card(server, field):
    text = ok(field["nearly"].get("/dailies/today/draw3/share"))["text"]
    me, day = ok(field["nearly"].get(BOARD))["me"], date_of(server.now())
    assert text.splitlines() == [
        f"Klondike daily {day} · Draw 3",
        "🟩" * 12 + "⬜",
        f"51 of 52 cards in 0:{me['elapsed_ms'] // 1000:02} · {me['score']} points · {me['moves']} moves",
        "Rank 4 of 5",
        f"{server.url}/daily?date={day}&rules=draw3",
    ]
    refused(Guest(server).get("/dailies/today/draw3/share"), 404, "not_found")


def test_the_board_updates_live(server):
    server.fresh_day()
    guest = Guest(server)
    with Visitor(server).events(f"{BOARD}/events") as boards:
        assert next(boards)["total"] == 0
        guest.resign(guest.begin_daily())
        assert names(next(boards)["items"]) == [guest.name]


def test_a_name_in_a_csv_is_never_a_formula(server):
    server.fresh_day(40)
    written = {
        "=1+1": "'=1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "-2": "'-2",
        "＋3": "'＋3",
        "a;=b": "a;'=b",
        'Zoë, "Z"': 'Zoë, "Z"',
    }
    for name in written:
        guest = Guest(server, name)
        guest.resign(guest.begin_daily())
    for path in (f"{BOARD}/csv", "/standings/draw3/month/csv"):
        rows = list(csv.DictReader(guest.get(path).content.decode("utf-8-sig").splitlines()))
        assert {row["name"] for row in rows} == set(written.values())
        assert [row["rank"] for row in rows] == list("123456")


@pytest.mark.parametrize(("sunday", "same_month"), [(date(2027, 1, 10), True), (date(2027, 1, 31), False)])
def test_standings_add_up_over_weeks_months_and_all_time(start_app, database_url, sunday, same_month):
    server = start_app(database_url)
    server.set_time(midnight(sunday))
    regular, rival = Guest(server), Guest(server)
    regular.win(regular.begin_daily())
    game = rival.begin_daily()
    rival.resign(rival.play(game, *winning_line(server, game)[:-1]))
    monday = server.fresh_day(1)
    regular.resign(regular.begin_daily())
    rival.win(rival.begin_daily())

    def table(period):
        rows = ok(regular.get(f"/standings/draw3/{period}"))["items"]
        return [(row["player"]["id"], row["points"], row["played"], row["won"]) for row in rows]

    assert table(periods_of(sunday)["week"]) == [(regular.id, 100, 1, 1), (rival.id, 51, 1, 0)]
    assert table("week") == [(rival.id, 100, 1, 1), (regular.id, 0, 1, 0)]
    both_days = [(rival.id, 151, 2, 1), (regular.id, 100, 2, 1)]
    assert table("month") == (both_days if same_month else table("week"))
    assert ok(rival.get("/standings/draw3/all"))["me"]["points"] == 151
    assert ok(rival.get("/standings/draw1/all"))["me"] is None
    assert table(periods_of(monday + timedelta(days=7))["week"]) == []
    refused(rival.get("/standings/draw3/2027-13"), 422, "invalid_period")


def test_a_bot_ranks_on_a_board_of_its_own_with_its_past_results(server):
    server.fresh_day(8)
    bot, person = Guest(server), Guest(server)
    for player in (bot, person):
        player.resign(player.begin_daily())
    refused(bot.post("/accounts/me/bot"), 403, "account_required")
    assert ok(bot.register(unique_name("Bot")).post("/accounts/me/bot"))["bot"]
    for path in (BOARD, "/standings/draw3/week"):
        people, bots = (ok(bot.get(path, params={"league": league})) for league in ("people", "bots"))
        assert (names(people["items"]), people["me"], people["items"][0]["player"]["guest"]) == (
            [person.name],
            None,
            True,
        )
        assert (names(bots["items"]), bots["me"]["rank"], bots["me"]["player"]["guest"]) == ([bot.name], 1, False)


def test_share_text_names_the_site(start_app):
    server = start_app(KLONDIKE_SITE_NAME=" {Patience} Club ")
    day, player = server.fresh_day(), Guest(server)
    player.resign(player.begin_daily())
    assert ok(player.get("/dailies/today/draw3/share"))["text"].startswith(f"{{Patience}} Club daily {day}")


def test_share_text_ranks_in_the_order_asked_for_and_writes_hours(server, field):
    assert "Rank 1 of 5 by time" in ok(field["quick"].get("/dailies/today/draw3/share?by=time"))["text"]
    guest = Guest(server)
    game = guest.begin_daily()
    server.advance(61 * MINUTE)
    guest.resign(game)
    assert " in 1:01:0" in ok(guest.get("/dailies/today/draw3/share"))["text"]


def test_a_csv_has_semicolons_only_when_asked_and_then_no_comma_starts_a_formula(server):
    server.fresh_day()
    guest = Guest(server, "Ace, =1+1")
    guest.resign(guest.begin_daily())
    plain = guest.get(f"{BOARD}/csv", headers={"Accept-Language": "de"}).content.decode("utf-8-sig")
    assert plain.startswith("rank,name,")
    text = guest.get(f"{BOARD}/csv", params={"separator": "semicolon"}).content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(text.splitlines(), delimiter=";")] == ["Ace,' =1+1"]
