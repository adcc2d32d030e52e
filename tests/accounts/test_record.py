from app.clock import DAY, MINUTE
from tests.callers import Guest, ok
from tests.samples import winnable_deal

DECK, LINE = winnable_deal()


def record_of(guest):
    return ok(guest.get("/players/me/record"))


def give_up(guest, **choice):
    return guest.resign(guest.play(guest.deal(**choice), "draw"))


def test_a_casual_deal_with_no_move_is_no_game(server):
    guest = Guest(server)
    guest.resign(guest.deal(rules="vegas-draw3"))
    guest.deal()
    played = give_up(guest, rules="draw1")
    guest.resign(ok(guest.post(f"/games/{played['id']}/retry", json={"from_move": 1}), 201))
    daily = guest.resign(guest.begin_daily())
    server.advance(8 * DAY)
    record = record_of(guest)
    assert {(row["category"], row["played"]) for row in record["rule_sets"]} == {("random", 1), ("daily", 1)}
    assert (len(record["rule_sets"]), record["vegas"]["games"], record["vegas"]["balance"]) == (2, 0, 0)
    assert {game["id"] for game in ok(guest.get("/games?played=true"))["items"]} == {played["id"], daily["id"]}


def test_a_retry_from_mid_game_sets_no_best(server):
    guest = Guest(server)
    won = guest.play(guest.deal(deck=DECK), *LINE)
    guest.play(ok(guest.post(f"/games/{won['id']}/retry", json={"from_move": len(LINE) - 1}), 201), LINE[-1])
    [retried] = [row for row in record_of(guest)["rule_sets"] if row["category"] == "retry"]
    assert (retried["won"], retried["best_time_ms"], retried["best_score"]) == (1, None, None)


def test_kinds_of_game_are_kept_apart(server):
    guest = Guest(server)
    give_up(guest)
    give_up(guest, rules="draw1")
    guest.win(guest.deal(winnable=True))
    chosen = guest.play(guest.deal(deck=DECK), *LINE)
    guest.play(ok(guest.post(f"/games/{chosen['id']}/retry"), 201), *LINE)
    give_up(guest, deck=DECK)
    hinted = guest.deal(deck=DECK)
    ok(guest.post(f"/games/{hinted['id']}/hints"))
    guest.play(hinted, *LINE)
    guest.deal()
    rows = {(row["rules"]["preset"], row["category"]): row for row in record_of(guest)["rule_sets"]}
    assert {key: (row["played"], row["won"]) for key, row in rows.items()} == {
        ("draw3", "random"): (1, 0),
        ("draw1", "random"): (1, 0),
        ("draw3", "winnable"): (1, 1),
        ("draw3", "chosen"): (2, 1),
        ("draw3", "retry"): (1, 1),
        ("draw3", "hinted"): (1, 1),
    }
    best = rows["draw3", "chosen"]
    assert (best["win_rate"], best["best_time_ms"], best["best_score"]) == (0.5, chosen["elapsed_ms"], chosen["score"])


def test_a_quicker_win_with_hints_or_at_a_retry_is_no_best_of_the_total(server):
    guest = Guest(server)
    slow = guest.deal(deck=DECK)
    server.advance(MINUTE)
    slow = guest.play(slow, "draw", "undo", *LINE)
    guest.play(ok(guest.post(f"/games/{slow['id']}/retry"), 201), *LINE)
    hinted = guest.deal(deck=DECK)
    ok(guest.post(f"/games/{hinted['id']}/hints"))
    guest.play(hinted, *LINE)
    record = record_of(guest)
    [total] = record["games"]
    assert (total["won"], total["best_time_ms"], total["fewest_moves"]) == (3, slow["elapsed_ms"], len(LINE) + 2)
    assert {row["category"] for row in record["rule_sets"] if row["fewest_moves"] == len(LINE)} == {"hinted", "retry"}


def test_a_paused_game_sets_no_time_record(server):
    guest = Guest(server)
    paused = guest.deal(deck=DECK)
    ok(guest.post(f"/games/{paused['id']}/pause"))
    guest.play(paused, *LINE)
    assert record_of(guest)["rule_sets"][0]["best_time_ms"] is None
    slow = guest.deal(deck=DECK)
    server.advance(MINUTE)
    assert guest.play(slow, *LINE)["elapsed_ms"] == record_of(guest)["rule_sets"][0]["best_time_ms"]


def test_a_win_sent_twice_is_recorded_once(server):
    guest = Guest(server)
    game = guest.deal(deck=DECK)
    for _ in range(2):
        ok(guest.submit(game, *LINE, version=0))
    assert [(row["played"], row["won"]) for row in record_of(guest)["rule_sets"]] == [(1, 1)]


def test_the_vegas_balance_counts_random_deals_played_without_undo(server):
    guest = Guest(server)
    for preset in ("vegas-draw1", "vegas-draw3", "draw3"):
        give_up(guest, rules=preset)
    guest.resign(guest.play(guest.deal(rules="vegas-draw3"), "draw", "undo"))
    give_up(guest, rules="vegas-draw3", seed="1")
    vegas = record_of(guest)["vegas"]
    assert (vegas["games"], vegas["balance"], [point["balance"] for point in vegas["history"]]) == (
        2,
        -104,
        [-52, -104],
    )


def test_one_total_for_each_game_has_runs_averages_grades_and_a_trend(server):
    guest = Guest(server)
    slow = guest.deal(deck=DECK)
    server.advance(MINUTE)
    wins = [guest.play(slow, "draw", "undo", *LINE), guest.play(guest.deal(deck=DECK), *LINE)]
    give_up(guest, grade="hard")
    wins.append(guest.play(guest.deal(deck=DECK), *LINE))
    give_up(guest, rules="draw1")
    give_up(guest)
    wins.append(guest.play(guest.deal(deck=DECK), *LINE))
    record = record_of(guest)
    assert [(row["rules"]["preset"], row["played"], row["won"]) for row in record["games"]] == [
        ("draw3", 6, 4),
        ("draw1", 1, 0),
    ]
    total, chosen = record["games"][0], record["rule_sets"][0]
    assert (total["wins_in_a_row"], total["most_wins_in_a_row"], chosen["wins_in_a_row"]) == (1, 2, 4)
    assert (total["average_time_ms"], total["fewest_moves"]) == (sum(win["elapsed_ms"] for win in wins) // 4, len(LINE))
    assert (total["grades"], total["trend"]) == ([{"grade": "hard", "played": 1, "won": 0}], [0.6, 0.667])
