import pytest

from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.general import Beam
from klondike_engine.solver.par import shorten
from klondike_engine.solver.solve import solve
from tests.samples import game_of, read_samples, seeded_game
from tests.tables import table


def swept(game, line, width, most_nodes=10**9):
    beam = Beam(game.rules, game.position, line, 32 << 20, 10**5)
    beam.begin(width, most_nodes)
    while not beam.run(10**6):
        pass
    assert game.play_all(beam.best_line).is_won
    return beam


@pytest.mark.parametrize(
    ("rules", "piles", "stock", "line", "expected"),
    [
        ("draw3", ["KS"], "", "KS-t2 KS-t3 KS-f", "KS-f"),
        ("draw3", ["KS"], "QS", "draw recycle draw QS-f KS-f", "draw QS-f KS-f"),
        ("draw1", [], "QS KS", "draw draw recycle draw QS-f draw KS-f", "draw QS-f draw KS-f"),
        ("traditional-shuffle", ["KS"], "QS", "draw recycle draw recycle draw QS-f KS-f", "draw QS-f KS-f"),
        ("draw3", [], "", "", ""),
    ],
)
def test_pointless_moves_go(rules, piles, stock, line, expected):
    game = table(rules, piles, stock=stock)
    par = shorten(game.rules, game.position, line.split(), Budget(60))
    assert (par.moves, par.lower_bound) == (expected.split(), len(par.moves))


def test_a_narrow_beam_comes_near_another_solvers_best_and_bounds_it_from_below():
    ours = theirs = 0
    for sample in read_samples("deals/par")[::5]:
        game, best = game_of(sample["rules"], sample["deck"]), len(sample["moves"].split())
        beam = swept(game, solve(game.rules, game.position, Budget(60)).moves, 200)
        assert 52 < beam.lower_bound <= best
        ours, theirs = ours + len(beam.best_line), theirs + best
    assert ours <= 1.05 * theirs


@pytest.mark.parametrize("index", [0, 21])
def test_par_is_proven_where_another_solver_proved_it(index):
    sample = read_samples("deals/par")[index]
    game = game_of(sample["rules"], sample["deck"])
    solution = solve(game.rules, game.position, Budget(60), shortest=True)
    assert sample["proven_minimal"]
    assert solution.proven
    assert len(solution.moves) == solution.lower_bound == len(sample["moves"].split())
    assert game.play_all(solution.moves).is_won


@pytest.mark.parametrize("budget", [Budget(0.02), Budget(60, 1)])
def test_without_the_time_or_memory_for_a_proof_there_is_still_a_line_and_a_bound(budget):
    sample = read_samples("deals/par")[48]
    game = game_of(sample["rules"], sample["deck"])
    solution = solve(game.rules, game.position, budget, shortest=True)
    assert not solution.proven
    assert solution.lower_bound < len(sample["moves"].split())
    assert game.play_all(solution.moves).is_won


def test_a_sweep_that_runs_short_of_room_proves_nothing():
    sample = read_samples("deals/par")[0]
    game, line = game_of(sample["rules"], sample["deck"]), sample["moves"].split()
    assert swept(game, line, 10**9, most_nodes=3000).lower_bound < len(line) == swept(game, line, 10**9).lower_bound


def test_only_a_search_for_the_shortest_line_gives_a_bound():
    game = seeded_game("westcliff", 1)
    solution = solve(game.rules, game.position, Budget(60))
    assert (solution.verdict, solution.lower_bound, solution.proven) == ("winnable", None, False)
