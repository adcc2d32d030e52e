import pytest

from klondike_engine.coach import hindsight
from klondike_engine.coach.assessment import Assessment
from klondike_engine.coach.commentary import blame, explain_mistake, looking_back
from klondike_engine.coach.hindsight import WinningLine, look_back
from klondike_engine.coach.review import Review, begin_review, finish_review
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import Solution, solve
from tests.samples import game_of, read_samples, seeded_game, winnable_deal
from tests.tables import can_reach, hasty_game, small_game, table

DECK, WIN = winnable_deal()
BUDGET = Budget(5)
START = game_of("draw3", DECK)
ONE_PASS = {"preset": "draw1-one-pass", "take_back": False}
NO_MISTAKES = Assessment([], [], [], 100, 0, None)


def assert_line_wins(game, review):
    assert game.at_version(review.line.from_move).play_all(review.line.moves).is_won


def test_a_won_game_has_no_losing_move_and_is_set_against_par():
    game = START.play_all(["draw", "undo", *WIN])
    review = look_back(game, BUDGET)
    assert (review.verdict, review.final_verdict) == ("winnable", "winnable")
    assert (review.losing_move, review.line) == (None, None)
    assert 52 < len(review.par.win) <= len(WIN)
    assert f"{game.version - len(review.par.win)} moves fewer than you took" in str(looking_back(game, review))


def test_a_short_win_is_proven_to_be_par():
    game = table("draw1", ["KS QS"]).play_all(["QS-f", "KS-f"])
    review = look_back(game, BUDGET)
    assert (len(review.par.win), review.par.proven) == (2, True)
    assert str(looking_back(game, review)) == "No win is shorter than yours."


def test_a_game_given_up_too_soon_gets_the_win_from_its_end():
    game = START.play_all([*WIN[:20], "undo"])
    review = look_back(game, BUDGET)
    assert (review.verdict, review.final_verdict, review.losing_move) == ("winnable", "winnable", None)
    assert review.line.from_move == 21
    assert_line_wins(game, review)


def test_the_winning_line_is_near_par():
    sample = read_samples("deals/par")[21]
    review = look_back(game_of(sample["rules"], sample["deck"]), BUDGET)
    assert len(review.line.moves) <= 1.15 * len(sample["moves"].split())


def test_a_hopeless_deal_blames_no_move():
    deal = min(
        (deal for deal in read_samples("deals/draw3") if not deal["moves"]), key=lambda deal: deal["peer_states"]
    )
    game = game_of("draw3", deal["deck"]).play("draw")
    review = look_back(game, BUDGET)
    assert (review.verdict, review.final_verdict, review.losing_move, review.line) == ("unwinnable",) * 2 + (None,) * 2
    assert review.par is None
    assert str(looking_back(game, review)) == "This deal could not be won, however it was played."


def test_the_losing_move_is_the_one_still_standing_and_is_numbered_in_the_log():
    game = table(ONE_PASS, ["KS"], waste="JS", stock="QS").play_all(["draw", "undo", "draw"])
    review = look_back(game, BUDGET)
    assert (review.losing_move, review.line.from_move, review.line.moves[0]) == (3, 2, "JS-f")
    assert blame(game, NO_MISTAKES, review.line).could_have_known
    words = "This deal could be won until move 3, when you chose to draw from the stock."
    assert str(looking_back(game, review)) == words
    assert str(blame(game, NO_MISTAKES, review.line).advice).startswith("Send the Jack of spades to its foundation")


def test_a_losing_move_in_plain_sight_could_have_been_known_and_is_explained_once():
    game = table(ONE_PASS, ["KS QS | JS"], waste="9S", stock="TS").play("draw")
    review = finish_review(game, begin_review(game, gave_up=True), BUDGET)
    assert Review.from_json(review.to_json()) == review
    could_have_known, reason, advice = blame(game, review.assessment, review.hindsight.line)
    assert (could_have_known, str(reason), advice) == (True, "The cards that you had seen were warning enough.", None)
    assert explain_mistake(game, *review.assessment.mistakes).reason.cards == ("9S",)


def test_a_losing_move_that_was_no_mistake_could_not_have_been_known():
    game = START.play_all([*WIN[:30], "draw", "9H-t2"])
    review = look_back(game, BUDGET)
    could_have_known, reason, _ = blame(game, NO_MISTAKES, review.line)
    assert (review.losing_move, could_have_known, reason.cards[0]) == (32, False, "9H")
    assert "counts as no mistake" in str(reason)


def test_hindsight_says_where_an_unseen_card_lay():
    game = table("draw1", ["KS 9S JS | 8S", "KH | QH", "KC TC | QC", "TS QS"], waste="JC", stock="KD", unseen="KD")
    line = WinningLine(0, ["8S-f", "JS-t2"])
    _, reason, advice = blame(game.play("JC-t2"), NO_MISTAKES, line)
    assert "JS" in reason.cards and "The Jack of spades was still face down in pile 1." in str(reason)
    assert "was still" not in str(advice)


def test_a_loss_is_not_set_against_par():
    game = START.play_all(WIN[:20])
    review = look_back(game, BUDGET)
    assert review.par and "you took" not in str(looking_back(game, review))


def test_the_losing_move_is_where_plain_search_puts_it():
    found = 0
    for seed in range(120):
        *_, game = small_game(seed), *hasty_game(small_game(seed), seed, 25)
        review = look_back(game, Budget(5, 2))
        if number := review.losing_move:
            found += 1
            after = game.at_version(number)
            assert after.last_move != review.line.moves[0]
            assert not can_reach(game.rules, after.position, lambda end: end.is_won, 500)
            assert review.line.from_move == number - 1
            assert_line_wins(game, review)
    assert found >= 5


def test_a_search_that_decides_nothing_says_unknown():
    review = look_back(seeded_game("tarot-run", 1).play("draw"), Budget(0))
    assert (review.verdict, review.final_verdict, review.losing_move, review.line) == ("unknown", "unknown", None, None)


@pytest.mark.parametrize(
    ("hard_waste_sizes", "final_verdict", "words"),
    [
        ({2}, "unwinnable", "was lost by move 2; the solver could not tell just where"),
        ({2, 3}, "unknown", "whether it still could"),
    ],
)
def test_no_move_is_blamed_across_an_undecided_position(monkeypatch, hard_waste_sizes, final_verdict, words):
    def solve_easy_ones(rules, position, budget):
        is_hard = len(position.waste) in hard_waste_sizes
        return Solution("unknown", None, 0, 0) if is_hard else solve(rules, position, budget)

    monkeypatch.setattr(hindsight, "solve", solve_easy_ones)
    game = table(ONE_PASS, ["KS", "KD"], waste="TS", stock="JS QS").play_all(["draw", "draw"])
    review = look_back(game, BUDGET)
    assert (review.verdict, review.final_verdict, review.losing_move) == ("winnable", final_verdict, None)
    assert words in str(looking_back(game, review))
    assert_line_wins(game, review)
