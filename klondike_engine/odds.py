"""How often deals are won, with an interval: what `evaluate` and `klondike odds` both measure."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from typing import TypeVar

from klondike_engine.parallel import map_in_order, with_progress
from klondike_engine.rules.game import Game
from klondike_engine.rules.ruleset import Rules

Result = TypeVar("Result")

_Z_95 = 1.959964


@dataclass(frozen=True)
class Odds:
    deals: int
    won: int
    lost: int
    unknown: int
    low: float
    """With `high`, the 95% interval of the chance of a win. Unknown deals count as lost here, and as won there."""
    high: float
    wins: list[bool] = field(default_factory=list, repr=False, hash=False)
    """Whether each deal was won, in the order of the seeds."""


def judge_deals(
    judge: Callable[[Game], Result], rules: Rules, seeds: Iterable[str], deals: int, jobs: int
) -> Iterator[Result]:
    """Judge the deal of each seed, over `jobs` processes and with a progress bar. `deals` is how many there are."""
    return iter(with_progress(map_in_order(partial(_judge_seed, judge, rules), seeds, jobs), deals))


def odds_of(outcomes: Iterable[bool | None]) -> Odds:
    """From whether each deal is won; None if that is unknown."""
    results = list(outcomes)
    deals, won, unknown = len(results), results.count(True), results.count(None)
    low, high = wilson_interval(won, deals)[0], wilson_interval(won + unknown, deals)[1]
    return Odds(deals, won, deals - won - unknown, unknown, low, high, list(map(bool, results)))


def _judge_seed(judge: Callable[[Game], Result], rules: Rules, seed: str) -> Result:
    try:
        return judge(Game.from_seed(rules, seed))
    except Exception as error:
        error.add_note(f"This was in the deal of seed {seed!r}.")
        raise


def wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest near 0 and 1 and for few trials."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * sqrt(wins * (trials - wins) / trials + _Z_95**2 / 4)
    low, high = (centre - spread) / (trials + _Z_95**2), (centre + spread) / (trials + _Z_95**2)
    return low if wins else 0.0, high if wins < trials else 1.0
