from collections import Counter

import pytest

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve
from tests.samples import game_of, random_walk, read_samples, seeded_game

HARD_LOSS = 439  # in deals/draw3: about a million states


def sample_game(sample):
    return game_of(sample["rules"], sample["deck"])


def wins(game, moves):
    try:
        return game.play_all(moves).is_won
    except IllegalMoveError:
        return False


@pytest.mark.parametrize(
    ("name", "seconds", "most_unknown"), [("draw3", 10, 2), ("draw1", 1, 2), ("house-rules", 3, 2)]
)
def test_verdicts_agree_with_other_solvers(name, seconds, most_unknown):
    verdicts = Counter()
    for sample in read_samples(f"deals/{name}"):
        game = sample_game(sample)
        solution = solve(game.rules, game.position, Budget(seconds))
        verdicts[solution.verdict] += 1
        assert solution.verdict == sample["verdict"] or "unknown" in (solution.verdict, sample["verdict"]), sample
        assert (solution.verdict == "winnable") == (solution.moves is not None and wins(game, solution.moves))
    assert verdicts["unknown"] <= most_unknown


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        {"spaces": "any", "redeal": "under"},
        {"build": "same-colour", "redeal": "shuffle"},
        {"redeal": "shuffle", "passes": 3},
        {"redeal": "under", "passes": 3},
        {"redeal": "under", "passes": 99, "draw": 2},
        {"split_runs": False},
    ],
    ids=str,
)
def test_a_game_under_way_is_won_from_where_it_stands(rules):
    won = 0
    for seed in range(300):
        *_, game = random_walk(seeded_game(rules, seed), seed % 30 + 1, seed)
        if moves := solve(game.rules, game.position, Budget(0.01)).moves:
            assert wins(game, moves)
            if (won := won + 1) == 4:
                break
    assert won


@pytest.mark.parametrize("rules", ["draw3", "draw1", "traditional"])
def test_a_line_repeats_no_position_and_has_hardly_a_card_move_to_spare(rules):
    games = [seeded_game(rules, seed) for seed in range(25)]
    lines = [(game, moves) for game in games if (moves := solve(game.rules, game.position, Budget(0.05)).moves)]
    assert len(lines) >= 10
    spare = 0
    for game, moves in lines:
        met = set()
        for index, move in enumerate(moves):
            spare += "-" in move and wins(game, moves[index + 1 :])
            game = game.play(move)
            met.add(game.position._replace(pass_number=0, points=0))
        assert len(met) == len(moves)
    assert spare < len(lines) / 2


def test_a_won_position_needs_no_moves():
    sample = next(sample for sample in read_samples("deals/draw3") if sample["moves"])
    game = sample_game(sample).play_all(sample["moves"].split())
    solution = solve(game.rules, game.position, Budget(1))
    assert (solution.verdict, solution.moves) == ("winnable", ())


@pytest.mark.parametrize("budget", [Budget(0.001), Budget(60, 1)])
def test_running_out_of_budget_is_unknown(budget):
    game = sample_game(read_samples("deals/draw3")[HARD_LOSS])
    solution = solve(game.rules, game.position, budget)
    assert (solution.verdict, solution.moves) == ("unknown", None)
    assert 0 < solution.states < 100_000


@pytest.mark.parametrize("rules", ["draw3", "westcliff"])
def test_without_moves_the_verdict_is_the_same(rules):
    for seed in range(10):
        game = seeded_game(rules, seed)
        whole, bare = (solve(game.rules, game.position, Budget(10), moves=moves) for moves in (True, False))
        assert (bare.verdict, bare.moves, bare.proven) == (whole.verdict, None, False)
