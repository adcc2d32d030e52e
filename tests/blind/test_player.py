import lzma
from random import Random
from statistics import fmean

import pytest

from klondike_engine.blind.judges import log_odds
from klondike_engine.blind.kernel import Lookahead, features_of
from klondike_engine.blind.networks import NETWORKS, network_name, read_weights, trained_weights, weights_path
from klondike_engine.blind.plan import Plan
from klondike_engine.blind.player import guess, lookahead_for, play_blind, suggest_line, thrifty
from klondike_engine.blind.routes import direct_route
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.rules.moves import apply_moves
from klondike_engine.rules.position import unseen_cards, with_cards_placed
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.klondike import work_to_win
from klondike_engine.solver.solve import verdict_of
from klondike_engine.training.train import main as train
from tests.samples import random_walk, seeded_game
from tests.tables import dealt, rule_sets, small_game, table, with_unseen_cards_moved, work_left

RULE_SETS = rule_sets(6)


def played(game, **options):
    return play_blind(game.rules, game.deck, **options)


def play_quickly(game, strength):
    while line := suggest_line(game.rules, game.seen_position(), strength=strength, quickly=True):
        game = game.play_all(line)
    return game


@pytest.mark.parametrize("strength", [1, 2, pytest.param(3, marks=pytest.mark.slow)])
def test_twin_decks_get_the_same_moves_until_they_show_different_cards(strength):
    """Every choice of every game is made again on a deck that differs in all the cards not yet seen."""
    twins = 0
    for seed, rules in enumerate(RULE_SETS):
        game = dealt(rules, seed)
        while line := suggest_line(rules, game.seen_position(), strength=strength, seed=seed):
            twin = with_unseen_cards_moved(game, seed)
            twins += twin.deck != game.deck
            assert suggest_line(rules, twin.seen_position(), strength=strength, seed=seed) == line
            # The line must be legal on the twin too, and show no card there before its last move.
            assert twin.play_all(line).previous.seen == game.seen
            game = game.play_all(line)
        twin = with_unseen_cards_moved(game, seed)
        assert played(twin, strength=strength, seed=seed).log() == game.log()
    assert twins > 10 * len(RULE_SETS)


def test_a_line_ends_with_its_first_new_card_or_with_progress():
    # Undos leave cards that are face down but known.
    starts = [list(random_walk(dealt(rules, seed), 1 + seed, seed))[-1] for seed, rules in enumerate(RULE_SETS)]
    for game in starts + [small_game(seed) for seed in range(150)]:
        while line := suggest_line(game.rules, game.seen_position(), strength=1 + game.version % 2):
            before_last = game.play_all(line[:-1])
            after = before_last.play(line[-1])
            assert before_last.seen == game.seen
            assert after.seen != game.seen or work_left(game.rules, after.position) < work_left(
                game.rules, game.position
            )
            game = after


def test_the_network_is_not_told_which_card_a_plan_is_about_to_show():
    """Training and playouts put real or sampled cards in the unseen places, so any trace of them would mislead it."""
    random, compared = Random(0), 0
    for seed, rules in enumerate(RULE_SETS):
        game = dealt(rules, seed)
        while (unseen := unseen_cards(rules, seen := game.seen_position())) and (
            line := suggest_line(rules, seen, strength=2)
        ):
            guesses = [with_cards_placed(seen, random.sample(unseen, len(unseen))) for _ in range(3)]
            assert len({tuple(features_of(rules, [(apply_moves(rules, one, line), unseen)])) for one in guesses}) == 1
            compared += 1
            game = game.play_all(line)
    assert compared > 10 * len(RULE_SETS)


@pytest.mark.parametrize("preset", ["draw3", "draw1-three-passes"])
def test_looking_ahead_is_the_mean_over_every_card_that_could_turn_up(preset):
    """Whether a pile or the stock shows it, and whatever was asked before."""
    compared = set()
    for seed in range(8):
        game = seeded_game(preset, seed)
        lookahead, next_choice = (Lookahead(game.rules, trained_weights(network_name(game.rules))) for _ in range(2))
        while (line := suggest_line(game.rules, game.seen_position(), strength=2)) and game.version < 150:
            position, unseen = guess(game.rules, game.seen_position())
            for plan in lookahead.plans(position, unseen, 20, 200)[:2] if 1 < len(unseen) <= 24 else ():
                firsts = lookahead.chances(plan, range(len(unseen)), 1, 20, 200)
                assert lookahead.chance_after(plan, 20, 200) == fmean(firsts)
                next_choice.plans(position, unseen, 20, 200)
                again = next_choice.chances(plan, range(len(unseen), 2 * len(unseen)), 1, 20, 200)
                if len(set(firsts)) > 1 and sorted(firsts) == sorted(again):
                    compared.add(lookahead.line(plan)[-1] == "draw")
                elif not set(position.stock) & set(unseen):
                    assert sorted(firsts) == sorted(again)
            game = game.play_all(line)
    assert compared == {False, preset != "draw3"}


def test_a_route_plays_cards_as_they_come_up_and_leaves_what_can_wait():
    game = table("draw1", ["KC | QH", "KD | KH", "KS"], stock="QS JS QC QD JD")
    wasteful = [*["draw"] * 5, "JD-f", "recycle", *["draw"] * 3, "QC-t2", "draw", "recycle", "draw", "draw", "JS-t1"]
    assert direct_route(game.rules, game.position, wasteful) == ["draw", "draw", "JS-t1"]
    wasteful = [*["draw"] * 5, "JD-f", "recycle", *["draw"] * 4, "QD-f"]
    direct = [*["draw"] * 5, "JD-f", "QD-f"]
    assert direct_route(game.rules, game.position, wasteful) == direct
    # Other cards are played on the way only if the chance is none the worse for it.
    assert direct_route(game.rules, game.position, wasteful, lambda end: len(end.waste) / 10) == direct
    assert direct_route(game.rules, game.position, wasteful, lambda _: 0.5)[:4] == ["draw", "QS-t2", "draw", "JS-f"]


@pytest.mark.parametrize(("chance", "is_taken"), [(0.9995, True), (0.99, True), (0.97, False), (0.9, False)])
def test_a_shorter_plan_is_taken_only_if_it_is_about_as_likely_to_win(chance, is_taken):
    game = seeded_game("draw3", 0)
    long, short = Plan(log_odds(0.9999, 0), 1, 0.9999, 20), Plan(log_odds(chance, 0), 2, chance, 0)
    best, _ = thrifty(game.rules, game.position, lookahead_for(game.rules, 0), [long, short])
    assert (best.node == short.node) == is_taken


@pytest.mark.parametrize(("preset", "most"), [("draw3", 165), ("draw1", 180)])
def test_its_wins_are_short(preset, most):
    # Par is about 101 and 115. Heedless of moves, the player takes about 176 and 235.
    games = [play_quickly(seeded_game(preset, seed), 3) for seed in range(40)]
    assert fmean(game.version for game in games if game.is_won) < most


def test_it_gives_up_only_when_stuck():
    for seed, rules in enumerate(RULE_SETS):
        game = played(dealt(rules, seed), strength=2)
        assert game.undos == 0
        assert game.is_won or is_stuck(game)


def test_it_prepares_a_move_when_none_gains_anything():
    game = table("draw3", ["KC QC JC 9C | TC", "KH QH KD KS JS | QS"])
    assert suggest_line(game.rules, game.seen_position()) == ["JH-t2", "TC-t2"]


def test_with_every_card_shown_it_wins_at_once():
    game = seeded_game("thoughtful", 1)
    assert game.play_all(suggest_line(game.rules, game.seen_position())).is_won


def wins_quickly(game, strength):
    return play_quickly(game, strength).is_won


def test_each_strength_wins_more_than_the_one_below():
    games = [seeded_game("draw3", seed) for seed in range(150)]  # enough to tell 23% from 35%
    weak, middling = (fmean(wins_quickly(game, level) for game in games) for level in (1, 2))
    assert weak < middling < fmean(wins_quickly(game, 3) for game in games[:40])


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "deals", "least"), [("draw3", 60, 26), ("draw1", 300, 205), ("vegas-draw3", 60, 6)])
def test_the_strongest_player_at_its_full_effort_keeps_its_win_rate(preset, deals, least):
    # Each floor is over two standard deviations below the rate in docs/solver.md, so retraining should not trip it.
    assert sum(played(seeded_game(preset, seed)).is_won for seed in range(deals)) >= least


def test_limited_passes_are_not_spent_on_the_way_to_the_next_unseen_card():
    # A search by fewest steps, as with unlimited passes, wins about 30 of these.
    assert sum(wins_quickly(seeded_game("vegas-draw3", seed), 3) for seed in range(300)) >= 40


def test_trials_agree_with_the_solver_and_differ_only_by_the_unseen_cards():
    lost = set()
    for seed in range(30):
        game = seeded_game("vegas-draw3", seed)
        [work] = work_to_win(game.rules, game.position, (), range(1), 1000)
        if work is None or work < 1000:
            lost.add(work is None)
            assert verdict_of(game.rules, game.position, Budget(10)) == ("unwinnable" if work is None else "winnable")
    assert lost == {True, False}
    position, unseen = guess(game.rules, game.seen_position())
    works = work_to_win(game.rules, position, unseen, range(20), 100)
    assert len(set(works)) > 1
    assert works[10:] == work_to_win(game.rules, position, unseen, range(10, 20), 100)


@pytest.mark.parametrize("preset", ["westcliff", "thumb-and-pouch", "whitehead", "agnes", "tarot-run"])
def test_it_wins_games_of_other_layouts(preset):
    assert any(played(seeded_game(preset, seed), strength=2).is_won for seed in range(40))


def test_the_seed_changes_a_weaker_players_game():
    logs = [played(seeded_game("draw3", 1), strength=2, seed=seed).log() for seed in (0, 0, 1)]
    assert logs[0] == logs[1] != logs[2]


def test_training_from_random_weights_is_repeatable_and_changes_them(tmp_path):
    def trained(games):
        train(
            ["draw3", "--games", str(games), "--start=random", "--rate=0.2", "--output", str(tmp_path / "weights.xz")]
        )
        return read_weights(tmp_path / "weights.xz").dump()

    assert trained(200) == trained(200) != trained(0)


@pytest.mark.parametrize("name", NETWORKS)
def test_weights_trained_on_other_features_are_refused(name, tmp_path):
    assert any(read_weights(weights_path(name)).dump())
    data = lzma.decompress(weights_path(name).read_bytes())
    (tmp_path / "stale.xz").write_bytes(lzma.compress(bytes([data[0] ^ 1]) + data[1:], preset=0))
    with pytest.raises(ValueError, match="trained on other features"):
        read_weights(tmp_path / "stale.xz")
