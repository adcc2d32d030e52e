"""The chance that the strongest blind player wins, from the seen cards alone.

The network's best plan is played on for a few choices on many layouts of the unseen cards. The layouts are fixed
and the budgets count positions, so the same seen position always gets the same chance.
"""

from dataclasses import replace
from math import exp, log
from statistics import fmean, stdev
from typing import NamedTuple

from klondike_engine.blind.kernel import Playouts
from klondike_engine.blind.networks import network_name, read_fitted, trained_weights
from klondike_engine.blind.player import STRENGTHS, STRONGEST, guess, suggest_line, winning_line
from klondike_engine.rules.cards import UNSEEN, Cards
from klondike_engine.rules.moves import apply_moves
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.stock import offers_every_card


class Effort(NamedTuple):
    nodes: int
    """How many positions are searched for the first plan."""
    most_nodes: int
    """And how many while there is none."""
    layouts: int
    depth: int
    """How many choices are played on each layout."""


class Gap(NamedTuple):
    """How much better one line does than another on the same layouts."""

    loss: float
    error: float
    """The standard error of that."""


GLANCE = Effort(10, 200, 1, 0)
QUICK = Effort(100, 1000, 1, 0)
CAREFUL = Effort(300, 3000, 32, 3)

_PLAYOUT_NODES = (40, 5000)
_COMPARING_DEPTH = 4
_LAYOUTS_A_ROUND = 40
_FIRST_FRESH_LAYOUT = 1000

CALIBRATION = read_fitted("calibration")
"""By preset, the shift and the slope of the log-odds, as `python -m bench.remake` fits them."""


def is_calibrated(rules: Rules) -> bool:
    """Whether the chances under these rules have been checked against results. Under others they are rough."""
    return _as_played(rules) in _CORRECTIONS


def _as_played(rules: Rules) -> Rules:
    usual = Rules()
    return replace(rules, preset=usual.preset, undo=usual.undo, scoring=usual.scoring, timed=usual.timed)


_CORRECTIONS = {_as_played(PRESETS[name].rules): pair for name, pair in CALIBRATION["corrections"].items()}


class Forecast:
    """Chances under one rule set. It remembers its work, since most moves of a game leave the best plan as it was."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._playouts = Playouts(rules, trained_weights(network_name(rules)))
        self._shift, self._slope = _CORRECTIONS.get(_as_played(rules), (0, 1))
        self._known: dict[tuple[Position, Cards, Effort], float] = {}

    def chance(self, seen: Position, effort: Effort = CAREFUL, *, after: Move | None = None) -> float:
        """From a seen position, or `after` a move in it but before any card that the move shows is known."""
        position, unseen = guess(self._rules, seen)
        return self._chance(apply_moves(self._rules, position, [after] if after else []), unseen, effort)

    def gap(self, seen: Position, better: list[Move], worse: list[Move], least: float, rounds: int) -> Gap:
        """Compare two lines on layouts that `chance` never uses, each played on as the strongest player would.

        It stops before its `rounds` are up once the loss is plainly more, or plainly less, than `least`.
        """
        position, unseen = guess(self._rules, seen)
        if not unseen:
            ends = (apply_moves(self._rules, position, line) for line in (better, worse))
            first, second = (self._chance(end, unseen, CAREFUL) for end in ends)
            return Gap(first - second, 0)
        plans = [self._end_of_plan(seen, line) for line in (better, worse)]
        highs, lows = samples = list[float](), list[float]()
        for number in range(rounds):
            start = _FIRST_FRESH_LAYOUT + number * _LAYOUTS_A_ROUND
            layouts = range(start, start + _LAYOUTS_A_ROUND)
            for plan, sample in zip(plans, samples, strict=True):
                sample += self._play_on(plan, unseen, layouts, _COMPARING_DEPTH) if plan else [0.0] * len(layouts)
            error = stdev(high - low for high, low in zip(highs, lows, strict=True)) / len(highs) ** 0.5
            gap = Gap(self._corrected(fmean(highs)) - self._corrected(fmean(lows)), error)
            if not -error < gap.loss - least < 3 * error:
                break
        return gap

    def _end_of_plan(self, seen: Position, line: list[Move]) -> Position | None:
        """Where the next new card shows, after the line and what the player would add to it. None if none can."""
        position, unseen = guess(self._rules, seen)
        end = apply_moves(self._rules, position, line)
        if not _shows(end, unseen):
            end = apply_moves(self._rules, end, suggest_line(self._rules, _hidden(end, unseen), quickly=True) or [])
        return end if _shows(end, unseen) else None

    def _chance(self, position: Position, unseen: Cards, effort: Effort) -> float:
        key = self._plainest(position, unseen), unseen, effort
        if key not in self._known:
            self._known[key] = self._work_out(*key)
        return self._known[key]

    def _work_out(self, position: Position, unseen: Cards, effort: Effort) -> float:
        if not unseen:
            nodes = STRENGTHS[STRONGEST].most_nodes if effort == CAREFUL else effort.most_nodes
            return float(position.is_won or winning_line(self._rules, position, nodes) is not None)
        if _shows(position, unseen):
            # Whole rounds of the unseen cards give each the same weight.
            count = effort.layouts // len(unseen) * len(unseen) or effort.layouts
            return self._corrected(fmean(self._play_on(position, unseen, range(count), effort.depth)))
        line = self._playouts.best_line(position, unseen, effort.nodes, effort.most_nodes)
        return self._chance(apply_moves(self._rules, position, line), unseen, effort) if line else 0.0

    def _play_on(self, position: Position, unseen: Cards, layouts: range, depth: int) -> list[float]:
        return self._playouts.chances(position, unseen, layouts, depth, *_PLAYOUT_NODES)

    def _plainest(self, position: Position, unseen: Cards) -> Position:
        """One position for all that differ only in how far a stock that comes round has been turned."""
        rules = self._rules
        position = position._replace(points=0)
        talon = position.waste + position.stock
        if rules.passes or rules.layout.draws_to != "waste" or not set(unseen).isdisjoint(talon):
            return position
        is_in_step = not position.stock or len(position.waste) % rules.draw == 0
        if offers_every_card(rules) or (rules.redeal == "turn" and is_in_step):
            return position._replace(stock=talon, waste=(), pass_number=1)
        return position

    def _corrected(self, chance: float) -> float:
        if not 0 < chance < 1:
            return chance
        return 1 / (1 + exp(-self._shift - self._slope * log(chance / (1 - chance))))


def _shows(position: Position, unseen: Cards) -> bool:
    return not set(position.waste).union(*position.up, *position.reserves).isdisjoint(unseen)


def _hidden(position: Position, unseen: Cards) -> Position:
    def hide(cards: Cards) -> Cards:
        return tuple(UNSEEN if card in unseen else card for card in cards)

    return position._replace(down=tuple(map(hide, position.down)), stock=hide(position.stock))
