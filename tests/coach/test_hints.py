import pickle

import pytest

from klondike_engine.coach.hints import fair_hint, solver_hint
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.rules.names import card_name
from klondike_engine.solver.budget import Budget
from tests.samples import game_of, random_walk, read_samples, seeded_game, winnable_deal
from tests.tables import dealt, place, rule_sets, small_game, table, with_unseen_cards_moved

BUDGET = Budget(2)
STUCK = table("draw3", ["QH KD QD JD KC QC QS JH TC | JC", "KS", "KH"])


def assert_names_only_seen_cards(game, hint):
    words = str(hint.reason).translate(str.maketrans(",.:", "   "))
    assert not [card for card in game.deck if not game.has_seen(card) and f"{card_name(game.rules, card)} " in words]


def follow_fair_hints(game):
    """The game once the hints run out, and how often they came back to a position."""
    places = []
    while (hint := fair_hint(game)).move:
        assert_names_only_seen_cards(game, hint)
        assert len(places) < 600
        places.append((place(game.rules, game.position), game.seen))
        game = game.play(hint.move)
    return game, len(places) - len(set(places))


@pytest.mark.parametrize(
    "preset",
    ["draw3", "vegas-draw1", "thoughtful", "traditional-shuffle", "whitehead", "easthaven", "agnes", "nine-across"],
)
def test_fair_hints_repeat_no_position_and_stop_only_at_the_end(preset):
    game, repeats = follow_fair_hints(seeded_game(preset, 2))
    assert repeats == 0
    assert game.is_won or is_stuck(game)


def test_fair_hints_come_to_an_end_after_any_play_under_any_rules():
    for seed in range(50):
        *_, game = small_game(seed), *random_walk(small_game(seed), seed % 9, seed)
        game, _ = follow_fair_hints(game)
        assert game.is_won or is_stuck(game)


def test_fair_hints_end_for_a_player_who_has_strayed_from_the_plan():
    *_, game = random_walk(seeded_game("draw3", 4).play_all([*["draw"] * 8, "recycle"]), 12)
    game, _ = follow_fair_hints(game)
    assert game.is_won or is_stuck(game)


def test_a_fair_hint_is_the_same_whatever_the_unseen_cards_are():
    for rules in rule_sets(5):
        *_, game = random_walk(dealt(rules, 3), 25)
        assert fair_hint(with_unseen_cards_moved(game, 0)) == fair_hint(game)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (
            table("draw1", ["KS QS"]),
            "Send the Queen of spades to its foundation, so that you can then send "
            "the King of spades to its foundation.",
        ),
        (
            table("tarot-evens", ["NS NC"]),
            "Send the Queen of moons to its foundation, so that you can then send the King of moons to its foundation.",
        ),
        (
            table("draw1", [], stock="KS"),
            "Draw from the stock, so that you can then send the King of spades to its foundation.",
        ),
        (
            table("draw1", [], stock="KS", unseen="KS"),
            "Draw from the stock, to see the cards that you have not seen yet.",
        ),
        (
            table("draw1", ["KS JS | QS"], stock="KH QH JH", unseen="KH QH JH"),
            "Draw from the stock, and look for a card that the Queen of spades can go on.",
        ),
        (
            table("draw1", [], stock="KS QS JS"),
            "Keep drawing until you can send the Jack of spades to its foundation.",
        ),
        (
            table("draw1", ["KS | QS"]),
            "Send the Queen of spades to its foundation, which turns up a face-down card in pile 1.",
        ),
        (
            table({"redeal": "shuffle"}, ["KC QC JC 9C | TC", "KH QH KD KS JS | QS"]),
            "Bring the Jack of hearts back onto the Queen of spades, "
            "so that you can then move the 10 of clubs onto the Jack of hearts. That turns up a card.",
        ),
    ],
)
def test_a_fair_hint_gives_its_reason(game, reason):
    assert str(fair_hint(game).reason) == reason


@pytest.mark.parametrize(
    ("piles", "stock", "move"), [(["KS | QS"], "KH", "QS-f"), (["KS 9S | JS", "KD | QD"], "QS TS JD", "JS-t2")]
)
def test_a_plainly_good_move_comes_before_looking_through_the_stock(piles, stock, move):
    assert fair_hint(table("draw1", piles, stock=stock, unseen=stock)).move == move


def test_a_solver_hint_follows_a_line_near_par():
    sample = read_samples("deals/par")[21]
    hint = solver_hint(game_of(sample["rules"], sample["deck"]), BUDGET)
    assert len(hint.line) <= 1.15 * len(sample["moves"].split())


def test_with_only_pointless_moves_left_the_hints_say_so():
    fair, solver = fair_hint(STUCK.play("KS-t4")), solver_hint(STUCK, BUDGET)
    assert (fair.move, fair.verdict) == (None, None)
    assert str(fair.reason) == "No move can make progress from here. You can undo, try the deal again or give up."
    assert (solver.move, solver.verdict) == (None, "unwinnable")
    assert str(solver.reason) == "This game cannot be won from here. You can try the deal again or give up."


def winnable_game(rules):
    return game_of(rules, winnable_deal(rules)[0])


@pytest.mark.parametrize("game", [winnable_game("draw3"), winnable_game("draw1"), seeded_game("westcliff", 1)])
def test_solver_hints_followed_to_the_end_win(game):
    line = ()
    while not game.is_won:
        hint = pickle.loads(pickle.dumps(solver_hint(game, BUDGET, line)))
        assert (hint.verdict, hint.move) == ("winnable", hint.line[0])
        assert hint.line == line or not line
        assert_names_only_seen_cards(game, hint)
        game, line = game.play(hint.move), hint.line[1:]
    assert solver_hint(game, BUDGET).move is None


@pytest.mark.parametrize("line", [["KS-f"], ["draw"], ["draw", "undo", *winnable_deal()[1]]])
def test_a_line_that_no_longer_serves_is_replaced(line):
    game = winnable_game("draw3")
    hint = solver_hint(game, BUDGET, line)
    assert "undo" not in hint.line
    assert game.play_all(hint.line).is_won


def test_a_card_that_must_go_home_and_come_straight_back_is_not_called_a_loss():
    hint = solver_hint(table("draw3", ["9C QS | JH", "KC QC QD JD KH QH KS JS JC KD | TC"]), BUDGET)
    assert (hint.verdict, hint.line[:2]) == ("winnable", ("JH-f", "JH-t1"))


def test_an_undecided_solver_says_so_and_still_suggests_a_move():
    game = seeded_game("nine-across", "t4")
    hint = solver_hint(game, Budget(0))
    assert (hint.verdict, hint.move, hint.line) == ("unknown", fair_hint(game).move, ())
    assert "could not tell" in str(hint.reason)
