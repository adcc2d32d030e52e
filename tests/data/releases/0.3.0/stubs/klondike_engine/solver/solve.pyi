from dataclasses import dataclass
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.scope import is_exact as is_exact
from klondike_engine.solver.verdict import Verdict as Verdict

__all__ = ['Solution', 'Verdict', 'is_exact', 'solve', 'verdict_of']

@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] | None
    states: int
    cpu_ms: float
    lower_bound: int | None = ...
    @property
    def proven(self) -> bool: ...

def solve(rules: Rules, position: Position, budget: Budget, *, shortest: bool = False, moves: bool = True) -> Solution: ...
def verdict_of(rules: Rules, position: Position, budget: Budget) -> Verdict: ...
