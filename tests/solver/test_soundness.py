"""A false "unwinnable" is the worst fault, so the solver's verdicts are set against a search with no pruning."""

import random
from collections import Counter

import pytest

from klondike_engine.rules.moves import apply_move, legal_moves
from klondike_engine.rules.position import deal
from klondike_engine.rules.presets import parse_rules
from klondike_engine.solver.kernels.klondike import Prover
from klondike_engine.solver.verdict import check_wins
from tests.samples import read_samples
from tests.solver.small_positions import EXACT_RULES, can_be_won, small_position


def searched(rules, position):
    """The verdict of the pruned search itself, which a rush to an easy win would hide."""
    prover = Prover(rules, position, 1 << 26)
    return next(filter(None, (prover.run(500) for _ in range(1000))), "unknown")


def is_winnable(rules, position):
    verdict = searched(rules, position)
    assert verdict != "unknown", (rules, position)
    return verdict == "winnable"


def walk_to_the_edge(rules, position, chance):
    """Play at random from a winnable position. Return the last that the solver can win, and the next, if any."""
    for _ in range(40):
        if position.is_won:
            break
        after = apply_move(rules, position, chance.choice(sorted(legal_moves(rules, position))))
        if not is_winnable(rules, after):
            return position, after
        position = after
    return position, None


def easier_games_refute(rules, position):
    prover = Prover(rules, position, 1 << 24)
    return any(prover.refute(2000) for _ in range(6))


@pytest.mark.parametrize("draw", range(1, 8))
def test_a_position_that_one_move_has_just_lost_is_lost_without_pruning_too(draw):
    chance = random.Random(draw)
    outcomes = Counter()
    for rules in (rules for rules in EXACT_RULES if rules.draw == draw):
        for _ in range(100):
            position = small_position(rules, chance, cards=chance.randint(8, 16))
            if not is_winnable(rules, position):
                continue
            winnable, lost = walk_to_the_edge(rules, position, chance)
            prover = Prover(rules, winnable, 1 << 24)
            assert prover.run(10**7) == "winnable"
            check_wins(rules, winnable, prover.line())
            assert not easier_games_refute(rules, winnable), (rules, winnable)
            if lost:
                outcome = can_be_won(rules, lost, most_states=2000)
                assert not outcome, (rules, lost)
                outcomes[outcome] += 1
                if outcome is False:
                    break
    assert outcomes[False] >= 32


def test_the_unpruned_search_finds_the_wins_that_the_solver_does():
    chance = random.Random(0)
    agreed = Counter()
    for rules in chance.sample(EXACT_RULES, 150):
        position = small_position(rules, chance, cards=9)
        if (won := can_be_won(rules, position, most_states=2000)) is not None:
            assert won == is_winnable(rules, position), (rules, position)
            agreed[won] += 1
    assert min(agreed[True], agreed[False]) >= 20


@pytest.mark.parametrize("name", ["draw3", "draw1", "house-rules"])
def test_no_position_along_another_solvers_win_is_called_lost(name):
    verdicts = Counter()
    for sample in [sample for sample in read_samples(f"deals/{name}") if sample["moves"]][:90]:
        rules = parse_rules(sample["rules"])
        position = deal(rules, tuple(sample["deck"].split()))
        for number, move in enumerate(sample["moves"].split()):
            if number % 9 == 0:
                verdict = searched(rules, position)
                assert verdict != "unwinnable", (sample["deck"], number)
                verdicts[verdict] += 1
                assert not easier_games_refute(rules, position), (sample["deck"], number)
            position = apply_move(rules, position, move)
    assert verdicts["winnable"] >= 0.99 * verdicts.total(), verdicts
