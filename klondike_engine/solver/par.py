"""Par: making a winning line as short as the budget allows, and proving that none is shorter."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.general import Beam
from klondike_engine.solver.verdict import check_wins

_WORK_BETWEEN_CLOCK_READINGS = 1000
_DEADLOCK_WORK = 200_000
_FIRST_WIDTH = 8
_WIDENING = 5
_RESTARTS = 8
_WIDEST_RESTART = 1000


class Par(NamedTuple):
    moves: list[Move]
    lower_bound: int
    """No win has fewer moves."""
    states: int


def shorten(rules: Rules, position: Position, line: Sequence[Move], budget: Budget, *, quickly: bool = False) -> Par:
    """The shortest win that ever wider beams find, given any `line` that wins.

    It stops early at a proof or, if asked to work `quickly`, after the narrowest beam.
    """
    deadline = time.thread_time() + budget.seconds
    beam = Beam(rules, position, line, budget.memory_mb << 20, 0 if quickly else _DEADLOCK_WORK)
    width, most_states, states = _FIRST_WIDTH, beam.capacity, 0
    has_won = False  # whether a sweep from the start has found a line of its own
    while beam.lower_bound < len(beam.best_line) and (started := time.thread_time()) < deadline:
        length = len(beam.best_line)
        swept = _sweep(beam, width, most_states, 0, deadline)
        states_a_second = swept / max(time.thread_time() - started, 1e-6)
        states += swept
        has_won |= len(beam.best_line) < length
        # In a hard deal a narrow beam keeps only lost positions. It may do better from further along the line.
        for played in range(0, 0 if has_won else length, length // _RESTARTS + 1)[1:]:
            if beam.lower_bound < len(beam.best_line) == length and time.thread_time() < deadline:
                states += _sweep(beam, min(width, _WIDEST_RESTART), most_states, played, deadline)
        is_as_wide_as_memory_allows = width == most_states == beam.capacity
        if quickly or (is_as_wide_as_memory_allows and len(beam.best_line) == length):
            break
        most_states = int(min(states_a_second * (deadline - time.thread_time()), beam.capacity))
        width = min(width * _WIDENING, beam.capacity)
    check_wins(rules, position, beam.best_line)
    return Par(beam.best_line, beam.lower_bound, states)


def _sweep(beam: Beam, width: int, most_states: int, played: int, deadline: float) -> int:
    """Returns how many positions it stored."""
    beam.begin(width, most_states, played)
    while not beam.run(_WORK_BETWEEN_CLOCK_READINGS) and time.thread_time() < deadline:
        pass
    return beam.states
