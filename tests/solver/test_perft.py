"""Counts of the lines of play from fixed positions, as chess programs keep. tests/js/perft.test.js reads them too."""

from collections import defaultdict

import pytest

from klondike_engine.rules.moves import apply_move, find_source, legal_moves
from klondike_engine.rules.notation import DRAW, RECYCLE, split_move
from klondike_engine.solver.kernels.general import count_lines
from klondike_engine.solver.kernels.klondike import count_step_lines
from tests.samples import read_samples, seeded_game
from tests.tables import place

CASES = read_samples("perft")


def engine_lines(rules, position, length):
    moves = [] if position.is_won else legal_moves(rules, position)
    if length == 1:
        return len(moves)
    return sum(engine_lines(rules, apply_move(rules, position, move), length - 1) for move in moves)


def step_of(position, move):
    """A move as the Klondike kernel sees it: a card, and whether it goes home. None for a turn or a slide."""
    if move in (DRAW, RECYCLE):
        return None
    card, target = split_move(move)
    source = find_source(position, card)
    if target is not None and source.area == "tableau":
        is_lone_king = card[0] == "K" and not position.down[source.pile]
        if is_lone_king or position.up[source.pile][0] != card:
            return None
    return card, target is None


def engine_step_lines(rules, position, length):
    if not length:
        return 1
    waiting, met, after_step = [position], {place(rules, position)}, defaultdict(list)
    for position in waiting:
        for move in legal_moves(rules, position):
            after = apply_move(rules, position, move)
            if step := step_of(position, move):
                after_step[step].append(after)
            elif place(rules, after) not in met:
                met.add(place(rules, after))
                waiting.append(after)
    # The first way to make a step has spent the fewest passes.
    return sum(engine_step_lines(rules, ways[0], length - 1) for ways in after_step.values())


@pytest.mark.parametrize(
    ("count", "field"),
    [
        (engine_lines, "lines"),
        (count_lines, "lines"),
        (engine_step_lines, "step_lines"),
        (count_step_lines, "step_lines"),
    ],
)
def test_the_engine_and_the_kernels_count_the_same_lines(count, field):
    cases = [case for case in CASES if field in case]
    assert len(cases) >= 10
    for case in cases:
        game = seeded_game(case["rules"], case["seed"]).play_all(case["opening"].split())
        counts = [count(game.rules, game.position, length) for length in range(1, len(case[field]) + 1)]
        assert counts == case[field], case
