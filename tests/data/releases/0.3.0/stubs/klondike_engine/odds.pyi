from collections.abc import Callable as Callable, Iterable, Iterator
from dataclasses import dataclass, field
from klondike_engine.parallel import map_in_order as map_in_order, with_progress as with_progress
from klondike_engine.rules.game import Game as Game
from klondike_engine.rules.ruleset import Rules as Rules
from typing import TypeVar

Result = TypeVar('Result')
_Z_95: float

@dataclass(frozen=True)
class Odds:
    deals: int
    won: int
    lost: int
    unknown: int
    low: float
    high: float
    wins: list[bool] = field(default_factory=list, repr=False, hash=False)

def judge_deals(judge: Callable[[Game], Result], rules: Rules, seeds: Iterable[str], deals: int, jobs: int) -> Iterator[Result]: ...
def odds_of(outcomes: Iterable[bool | None]) -> Odds: ...
def _judge_seed(judge: Callable[[Game], Result], rules: Rules, seed: str) -> Result: ...
def wilson_interval(wins: int, trials: int) -> tuple[float, float]: ...
