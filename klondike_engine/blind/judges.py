"""The strongest blind player's choice between plans that the network finds close.

Three judges try each plan on the same guesses at the unseen cards. Looking ahead covers every card that could turn up
next. Playouts go further, but share the network's blind spots. The solver's trials see what a plan spoils for good, but
also find wins that take second sight. `training/judges.py` fits how much each counts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log
from operator import mul
from statistics import fmean
from typing import NamedTuple

from klondike_engine.blind.kernel import Lookahead
from klondike_engine.blind.networks import read_fitted
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.moves import apply_moves
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike import work_to_win
from klondike_engine.solver.redraw import without_shuffles

MOST_RIVALS = 10
_QUICK_RIVALS, _QUICK_MARGIN = 4, 0.5
_MOST_NODES = 5000  # while there is no plan. Few positions need so many, but those are mostly wins
_LAYOUTS_A_ROUND = 16
PLAYOUT_NODES = 20, _MOST_NODES
_PLAYOUT_DEPTH = 3
_TRIAL_WORK = 100
_WORK_THAT_HALVES_A_WIN = 40  # a win that takes much finding is one that blind play would miss
_ALL_BUT_DECIDED = 0.04
_ALL_BUT_WON = 0.99


class Tuning(NamedTuple):
    margins: Sequence[float]
    """A plan that is this far behind in log-odds drops out: before looking ahead, and then before each round."""
    weights: Sequence[Sequence[float]]
    """Of a candidate's `opinions`, by the number of rounds played."""


@dataclass
class Candidate:
    plan: Plan
    look_ahead: float
    chances: list[float] = field(default_factory=list)
    eases: list[float] = field(default_factory=list)

    def opinions(self, rounds: int) -> list[float]:
        """The network's and each judge's, after so many rounds."""
        opinions, size = [log_odds(self.plan.chance), log_odds(self.look_ahead)], rounds * _LAYOUTS_A_ROUND
        if rounds:
            opinions += log_odds(fmean(self.chances[:size]), 0.01), log(fmean(self.eases[:size]) + 0.03)
        return opinions

    @property
    def bonus(self) -> float:
        """The preference for short plans, which also keep choices open in a way that no judge sees."""
        return self.plan.score - log_odds(self.plan.chance, 1e-9)

    def score(self, tuning: Tuning, rounds: int) -> float:
        weighed: float = sum(map(mul, tuning.weights[rounds], self.opinions(rounds)))
        return self.bonus + weighed


class Hearing:
    """The judges of one position's plans. It needs rules that fit the Klondike kernel."""

    def __init__(self, rules: Rules, position: Position, unseen: Cards, lookahead: Lookahead) -> None:
        self._rules, self._position, self._unseen, self._lookahead = rules, position, unseen, lookahead

    def play_round(self, candidate: Candidate) -> None:
        layouts = range(len(candidate.chances), len(candidate.chances) + _LAYOUTS_A_ROUND)
        candidate.chances += self._lookahead.chances(candidate.plan, layouts, _PLAYOUT_DEPTH, *PLAYOUT_NODES)
        end = apply_moves(self._rules, self._position, self._lookahead.line(candidate.plan))
        # From 0 for a loss to 1 for a win that plays itself.
        for work in work_to_win(without_shuffles(self._rules), end, self._unseen, layouts, _TRIAL_WORK):
            candidate.eases.append(0 if work is None else _WORK_THAT_HALVES_A_WIN / (_WORK_THAT_HALVES_A_WIN + work))


@cache
def _tuning() -> Tuning:
    fitted = read_fitted("judges")
    return Tuning(fitted["margins"], fitted["weights"])


def by_looking_ahead(lookahead: Lookahead, plans: list[Plan]) -> Plan:
    """The quick choice. `plans` has the best first."""
    close = close_plans(plans[:_QUICK_RIVALS], _QUICK_MARGIN)
    if len(close) == 1 or plans[0].chance > _ALL_BUT_WON:
        return plans[0]
    return max((candidate(lookahead, plan) for plan in close), key=lambda each: each.score(_tuning(), 0)).plan


def by_all_judges(rules: Rules, position: Position, unseen: Cards, lookahead: Lookahead, plans: list[Plan]) -> Plan:
    """It takes several times as long."""
    tuning = _tuning()
    close = close_plans(plans[:MOST_RIVALS], tuning.margins[0])
    if len(close) == 1 or not is_open(plans[0]):
        return by_looking_ahead(lookahead, plans)
    rivals = [candidate(lookahead, plan) for plan in close]
    return winner(tuning, rivals, Hearing(rules, position, unseen, lookahead).play_round).plan


def winner(tuning: Tuning, rivals: list[Candidate], play_round: Callable[[Candidate], object]) -> Candidate:
    """Rounds are played while the rivals stay close."""
    for rounds, margin in enumerate([*tuning.margins[1:], 0]):
        scores = [each.score(tuning, rounds) for each in rivals]
        rivals = [each for each, score in zip(rivals, scores, strict=True) if score >= max(scores) - margin]
        if len(rivals) == 1 or not margin:
            break
        for each in rivals:
            play_round(each)
    return rivals[0]


def candidate(lookahead: Lookahead, plan: Plan) -> Candidate:
    return Candidate(plan, lookahead.chance_after(plan, *PLAYOUT_NODES))


def is_open(plan: Plan) -> bool:
    return _ALL_BUT_DECIDED < plan.chance < 1 - _ALL_BUT_DECIDED


def close_plans(plans: list[Plan], within: float) -> list[Plan]:
    return [plan for plan in plans if plan.score > plans[0].score - within]


def log_odds(chance: float, least: float = 0.001) -> float:
    return log((chance + least) / (1 - chance + least))
