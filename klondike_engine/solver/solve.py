"""Is this position winnable, with every card known? And how?"""

import time
from dataclasses import dataclass

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.general import GeneralSearch, line_wins
from klondike_engine.solver.kernels.klondike import Prover, Rush
from klondike_engine.solver.par import shorten
from klondike_engine.solver.redraw import redrawn, without_shuffles
from klondike_engine.solver.scope import fits_klondike_kernel, is_exact
from klondike_engine.solver.verdict import Verdict, check_wins

__all__ = ["Solution", "Verdict", "is_exact", "solve", "verdict_of"]

_WORK_BETWEEN_CLOCK_READINGS = 500


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] | None
    """The line that wins, if the verdict is `winnable` and the moves were asked for."""
    states: int
    cpu_ms: float
    lower_bound: int | None = None
    """No win has fewer moves. It is worked out for a winnable position, if the shortest line was asked for."""

    @property
    def proven(self) -> bool:
        """Whether `moves` is proven to be a shortest win."""
        return self.moves is not None and len(self.moves) == self.lower_bound


def solve(rules: Rules, position: Position, budget: Budget, *, shortest: bool = False, moves: bool = True) -> Solution:
    """Search until the budget is spent. Any line that comes back has been replayed by code that did not find it.

    With `shortest`, what is left of the budget after the first win goes into shortening it.
    Without `moves`, no line is written, and `shortest` has nothing to shorten.
    """
    started = time.thread_time()
    verdict, line, states = _first_win(rules, position, budget, started, moves)
    lower_bound = None
    # The general search wanders, so its lines always get a moment's shortening.
    if line is not None and (shortest or not fits_klondike_kernel(rules)):
        left = budget.at_most(started + budget.seconds - time.thread_time())
        par = shorten(rules, position, line, left, quickly=not shortest)
        line, states, lower_bound = par.moves, states + par.states, par.lower_bound if shortest else None
    cpu_ms = (time.thread_time() - started) * 1000
    return Solution(verdict, None if line is None else tuple(line), states, cpu_ms, lower_bound)


def verdict_of(rules: Rules, position: Position, budget: Budget) -> Verdict:
    return _first_win(rules, position, budget, time.thread_time(), False)[0]


def _first_win(
    rules: Rules, position: Position, budget: Budget, started: float, moves: bool
) -> tuple[Verdict, list[Move] | None, int]:
    """The verdict, the line if there is one, and the positions stored. The search's memory is free on return."""
    if not is_exact(rules):
        return "unknown", None, 0
    verdict, search = _decide(rules, position, started + budget.seconds, budget.memory_mb << 20)
    if verdict != "winnable" or not moves:
        return verdict, None, search.states
    if isinstance(search, GeneralSearch):
        check_wins(rules, position, line := search.line())
    elif not line_wins(rules, position, line := redrawn(rules, position, search.line())):
        raise AssertionError("The solver's line does not win.")
    return verdict, line, search.states


def _decide(
    rules: Rules, position: Position, deadline: float, most_bytes: int
) -> tuple[Verdict, Rush | Prover | GeneralSearch]:
    search: Prover | GeneralSearch
    if not fits_klondike_kernel(rules):
        search = GeneralSearch(rules, position, most_bytes)
    elif (rush := Rush(plain := without_shuffles(rules), position)).wins():
        return "winnable", rush
    else:
        search = Prover(plain, position, most_bytes)
    while (verdict := search.run(_WORK_BETWEEN_CLOCK_READINGS)) is None:
        if time.thread_time() >= deadline:
            return "unknown", search
    return verdict, search
