"""The strongest blind player's choice between plans that the network finds close.

Three judges try each plan on the same guesses at the unseen cards. Looking ahead covers every card that could turn up
next. Playouts go further, but share the network's blind spots. The solver's trials see what a plan spoils for good, but
also find wins that take second sight. The weights come from a regression on how such plans then fared in blind play.
"""

from dataclasses import dataclass, field
from math import log
from statistics import fmean

from klondike_engine.blind.kernel import Lookahead, Playouts
from klondike_engine.blind.networks import network_name, trained_weights
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.moves import apply_moves
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike import work_to_win
from klondike_engine.solver.redraw import without_shuffles

_LOOK_AHEAD_NODES = 60, 400
_MARGINS = (0.5, 0.32, 0.22, 0.16)
"""Before each round, a plan that is this far behind in log-odds drops out."""
_LAYOUTS_A_ROUND = 16
_PLAYOUT = 3, 20, 200  # choices, and the nodes and most nodes for each
_TRIALS_A_ROUND = 16
_TRIAL_WORK = 100
_WORK_THAT_HALVES_A_WIN = 40  # a win that takes much finding is one that blind play would miss
_ALL_BUT_DECIDED = 0.04


@dataclass
class _Candidate:
    plan: Plan
    end: Position
    bonus: float
    look_ahead: float
    chances: list[float] = field(default_factory=list)
    eases: list[float] = field(default_factory=list)

    def score(self) -> float:
        if not self.chances:
            return self.bonus + self.look_ahead
        playouts, trials = _log_odds(fmean(self.chances), 0.01), log(fmean(self.eases) + 0.03)
        return self.bonus + 0.4 * self.look_ahead + 0.6 * playouts + 0.6 * trials


def by_looking_ahead(lookahead: Lookahead, plans: list[Plan]) -> Plan:
    """The quick choice. `plans` has the network's best first."""
    close = _close(plans[:4], 0.5)
    return close[0] if len(close) == 1 else max(close, key=lambda plan: _bonus(plan) + _look_ahead(lookahead, plan))


def by_all_judges(rules: Rules, position: Position, unseen: Cards, lookahead: Lookahead, plans: list[Plan]) -> Plan:
    """It takes about ten times as long, and needs rules that fit the core."""
    close = _close(plans[:6], 0.8)
    if len(close) == 1 or not _ALL_BUT_DECIDED < plans[0].chance < 1 - _ALL_BUT_DECIDED:
        return by_looking_ahead(lookahead, plans)
    playouts = Playouts(rules, trained_weights(network_name(rules)))
    rivals = [
        _Candidate(plan, apply_moves(rules, position, lookahead.line(plan)), _bonus(plan), _look_ahead(lookahead, plan))
        for plan in close
    ]
    for number, margin in enumerate(_MARGINS):
        least = max(each.score() for each in rivals) - margin
        if len(rivals := [each for each in rivals if each.score() >= least]) == 1:
            break
        for each in rivals:
            each.chances += playouts.chances(each.end, unseen, _round(number, _LAYOUTS_A_ROUND), *_PLAYOUT)
            each.eases += _eases(rules, each.end, unseen, _round(number, _TRIALS_A_ROUND))
    return max(rivals, key=_Candidate.score).plan


def _close(plans: list[Plan], within: float) -> list[Plan]:
    return [plan for plan in plans if plan.score > plans[0].score - within]


def _bonus(plan: Plan) -> float:
    """The planner's preference for short plans, which keep choices open in a way that no judge sees."""
    return plan.score - _log_odds(plan.chance)


def _look_ahead(lookahead: Lookahead, plan: Plan) -> float:
    return _log_odds(lookahead.chance_after(plan, *_LOOK_AHEAD_NODES))


def _log_odds(chance: float, least: float = 0.001) -> float:
    return log((chance + least) / (1 - chance + least))


def _round(number: int, size: int) -> range:
    return range(number * size, (number + 1) * size)


def _eases(rules: Rules, position: Position, unseen: Cards, guesses: range) -> list[float]:
    """For each guess, from 0 for a loss to 1 for a win that plays itself."""
    works = work_to_win(without_shuffles(rules), position, unseen, guesses, _TRIAL_WORK)
    return [0 if work is None else _WORK_THAT_HALVES_A_WIN / (_WORK_THAT_HALVES_A_WIN + work) for work in works]
