"""The kernel for every rule set, set against searches that try every move the engine allows."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

import pytest

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.moves import apply_move, every_move, legal_moves
from klondike_engine.rules.presets import PRESETS, parse_rules
from klondike_engine.rules.ruleset import Layout, Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.general import GeneralSearch, line_wins
from klondike_engine.solver.par import shorten
from klondike_engine.solver.scope import fits_klondike_kernel, is_exact
from klondike_engine.solver.solve import solve, verdict_of
from klondike_engine.solver.verdict import check_wins
from tests.samples import game_of, random_walk, read_samples, seeded_game
from tests.solver.fewest_moves import fewest_moves
from tests.tables import crowded_game, small_game, table

VARIATIONS = [name for name, preset in PRESETS.items() if preset.family in ("variation", "tarot")]
HOUSE_RULES = [
    {},
    {"draw": 1},
    {"draw": 1, "passes": 2, "spaces": "any"},
    {"draw": 2, "passes": 1, "build": "other-suit"},
    {"redeal": "under", "split_runs": False, "take_back": False},
    {"redeal": "under", "passes": 3, "build": "same-colour"},
    {"redeal": "shuffle", "passes": 2, "take_back": False},
    {"spaces": "any", "build": "same-suit"},
]


def decide(rules, position, work=10**6):
    search = GeneralSearch(rules, position, 1 << 22)
    verdict = search.run(work)
    if verdict != "winnable":
        return verdict, None
    check_wins(rules, position, search.line())
    return verdict, search.line()


@pytest.mark.parametrize("choice", VARIATIONS + HOUSE_RULES, ids=str)
def test_a_position_called_lost_is_lost_without_pruning_too(choice):
    checked = 0
    for seed in range(1000):
        start = crowded_game(seed, parse_rules(choice))
        *_, game = start, *random_walk(start, seed % 5, seed, undo=False)
        rules, position = game.rules, game.position
        if decide(rules, position)[0] != "winnable" and fewest_moves(rules, position, 8) != math.inf:
            fewest = fewest_moves(rules, position, 200)
            assert fewest in (None, math.inf), (rules, position)
            if (checked := checked + (fewest is not None)) == 12:
                return
    pytest.fail(f"Only {checked} positions were small enough to check.")


def par_of(rules, position):
    _, line = decide(rules, position)
    if line is None:
        return math.inf
    par = shorten(rules, position, line, Budget(60, 2))
    assert par.lower_bound == len(par.moves)
    return par.lower_bound


@pytest.mark.parametrize("choice", VARIATIONS + HOUSE_RULES, ids=str)
def test_par_is_one_more_than_after_the_best_legal_move(choice):
    """Pruning that cost a win or a move would break this, in games too large to search without it."""
    for seed in range(12):
        start = small_game(seed, parse_rules(choice))
        for game in [start, *random_walk(start, 8, seed, undo=False)][::2]:
            rules, position = game.rules, game.position
            pars = [par_of(rules, apply_move(rules, position, move)) for move in legal_moves(rules, position)]
            expected = 0 if game.is_won else 1 + min(pars, default=math.inf)
            assert par_of(rules, position) == expected, (rules, position)


@pytest.mark.parametrize("choice", [*VARIATIONS, *HOUSE_RULES, {"redeal": "shuffle"}], ids=str)
def test_par_is_that_of_breadth_first_search(choice):
    checked = 0
    for seed in range(1000):
        game = small_game(seed, parse_rules(choice))
        _, line = decide(game.rules, game.position)
        if not line:
            continue
        # Endgames of a long line are the more tangled, and the earliest that is small enough is the best test.
        for played in range(max(len(line) - 16, 0), len(line) - 5, 4):
            position = game.play_all(line[:played]).position
            if fewest := fewest_moves(game.rules, position, 300):
                par = shorten(game.rules, position, line[played:], Budget(60, 2))
                assert (len(par.moves), par.lower_bound) == (fewest, fewest), (game.rules, position)
                checked += 1
                break
        if checked == 6:
            return
    pytest.fail(f"Only {checked} positions were small enough to check.")


@pytest.mark.parametrize("name", ["draw3", "draw1", "house-rules"])
def test_no_verdict_contradicts_another_solver(name):
    agreed = Counter()
    for sample in read_samples(f"deals/{name}")[:80]:
        game = game_of(sample["rules"], sample["deck"])
        verdict, _ = decide(game.rules, game.position, work=2000)
        if verdict and sample["verdict"] != "unknown":
            assert verdict == sample["verdict"], sample
            agreed[verdict] += 1
    assert agreed["winnable"] >= 20
    assert agreed["unwinnable"] >= 2


@pytest.mark.parametrize("preset", VARIATIONS)
def test_most_deals_of_every_variation_are_decided_by_a_short_search(preset):
    games = [seeded_game(preset, seed) for seed in range(10)]
    assert sum(decide(game.rules, game.position, work=30_000)[0] is not None for game in games) >= 7


@pytest.mark.parametrize(("take_back", "expected"), [(True, "winnable"), (False, "unwinnable")])
def test_a_card_may_need_to_go_home_and_come_straight_back(take_back, expected):
    game = table({"take_back": take_back}, ["9C QS | JH", "KC QC QD JD KH QH KS JS JC KD | TC"])
    assert decide(game.rules, game.position)[0] == expected


@pytest.mark.parametrize(("passes", "recycles"), [(3, 2), (2, None)])
def test_a_win_keeps_to_the_passes_allowed(passes, recycles):
    game = table({"draw": 1, "passes": passes, "take_back": False}, ["KS"], stock="9S JS 7S QS 8S TS")
    _, moves = decide(game.rules, game.position)
    assert (moves and moves.count("recycle")) == recycles


@pytest.mark.parametrize(
    ("fields", "stock"),
    [
        ({"redeal": "shuffle", "passes": 3, "draw": 4}, "QS KS 9S TS JS"),
        ({"redeal": "under", "passes": 4, "draw": 3}, "QS KS JS 7S TS 8S 9S"),
    ],
)
def test_a_win_may_need_a_pass_in_which_nothing_is_played(fields, stock):
    game = table(fields | {"take_back": False, "build": "same-colour"}, [], stock=stock)
    assert decide(game.rules, game.position)[0] == "winnable"


def test_a_whole_suit_may_wait_in_the_stock_where_ranks_wrap():
    game = table("nine-across", ["5H | 6H"], stock="AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS", base=7)
    assert decide(game.rules, game.position)[0] == "winnable"


def test_running_out_of_memory_is_unknown():
    game = seeded_game("tarot-run", 1)
    assert GeneralSearch(game.rules, game.position, 1).run(10**6) == "unknown"


@dataclass(frozen=True)
class RulesWithANewField(Rules):
    jokers: bool = False


@dataclass(frozen=True)
class LayoutWithANewField(Layout):
    cells: int = 0


@pytest.mark.parametrize(
    "rules", [RulesWithANewField(), Rules(layout=LayoutWithANewField()), replace(Rules(), redeal="reverse")]
)
def test_rules_that_the_solver_was_not_written_for_get_no_verdict(rules):
    position = seeded_game("draw3", 1).position
    assert not is_exact(rules)
    assert not fits_klondike_kernel(rules)
    assert solve(rules, position, Budget(1)).verdict == verdict_of(rules, position, Budget(1)) == "unknown"


def test_every_preset_is_exact():
    assert [name for name, preset in PRESETS.items() if not is_exact(preset.rules)] == []


@pytest.mark.parametrize("choice", VARIATIONS + HOUSE_RULES, ids=str)
def test_the_compiled_replay_accepts_just_the_lines_that_the_engine_does(choice):
    chance, outcomes = Random(0), Counter()
    for seed in range(20):
        game = small_game(seed, parse_rules(choice))
        _, line = decide(game.rules, game.position)
        for at in range(len(line or ())):
            other = chance.choice([*every_move(game.rules.layout), "undo", "AS-t99"])
            head, move, tail = line[:at], line[at], line[at + 1 :]
            for moves in (line, head, head + tail, [*head, other, *tail], [*head, *tail[:1], move, *tail[1:]]):
                try:
                    wins = "undo" not in moves and game.play_all(moves).is_won
                except IllegalMoveError:
                    wins = False
                assert line_wins(game.rules, game.position, moves) == wins, (game.rules, game.position, moves)
                outcomes[wins] += 1
    assert min(outcomes[True], outcomes[False]) > 20
