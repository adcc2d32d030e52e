"""A bounded search for any rule set: quick to find a win, and sure of a loss only when it has tried everything."""

import time
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain

from app.engine.notation import Move
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.anyrules.board import Board, State, Step, spell_out
from app.solver.verdict import Verdict

_BYTES_A_STATE = 700
_BYTES_A_PART = 1500

_Trail = tuple[Step, "_Trail"] | None
"""The steps that led to a state, last first."""
_Queue = list[tuple[int, int, State, _Trail]]


def search(
    rules: Rules, position: Position, *, seconds: float, memory_mb: int
) -> tuple[Verdict, list[Move] | None, int]:
    """The verdict, a winning line if there is one, and how many states were met. `seconds` is CPU time.

    Best first, but the best state at each stage of the game takes its turn. A single queue would
    spend the whole budget on the endless harmless moves that follow one early mistake.
    """
    deadline = time.process_time() + seconds
    board = Board(rules)
    start = board.state(position)
    if board.is_won(start):
        return "winnable", [], 1
    met = {board.key(start)}
    stages: list[_Queue] = [[] for _ in range(start.tangle + 1)]
    stages[-1].append((start.cost, 0, start, None))
    for state, trail in _in_turn(stages):
        if (
            time.process_time() > deadline
            or len(met) * _BYTES_A_STATE + len(board.parts) * _BYTES_A_PART > memory_mb << 20
        ):
            return "unknown", None, len(met)
        for step, child in chain(board.steps(state), board.idle_pass(state)):
            key = board.key(child)
            if key not in met:
                met.add(key)
                if board.is_won(child):
                    return "winnable", spell_out(rules, position, _steps((step, trail))), len(met)
                heappush(stages[child.tangle], (child.cost, -len(met), child, (step, trail)))
    return "unwinnable", None, len(met)


def _in_turn(stages: list[_Queue]) -> Iterator[tuple[State, _Trail]]:
    while any(stages):
        for queue in reversed(stages):
            if queue:
                yield heappop(queue)[2:]
        while stages[0]:
            yield heappop(stages[0])[2:]


def _steps(trail: _Trail) -> list[Step]:
    steps = []
    while trail is not None:
        step, trail = trail
        steps.append(step)
    return steps[::-1]
