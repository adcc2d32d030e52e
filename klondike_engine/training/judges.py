"""Fitting the judges: a regression for how much each counts, and a tuner for how long they sit.

Both work on close choices from the player's own games. Every judge gives its full opinion of each plan, and the network
then plays each plan to the end, on layouts that the judges did not see.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import islice, product
from random import Random
from statistics import fmean
from threading import get_ident
from typing import NamedTuple

import numpy as np

from klondike_engine.blind.judges import (
    MOST_RIVALS,
    PLAYOUT_NODES,
    Candidate,
    Hearing,
    Tuning,
    candidate,
    close_plans,
    is_open,
    winner,
)
from klondike_engine.blind.networks import weights_path
from klondike_engine.blind.player import JUDGED_NODES, STRENGTHS, STRONGEST, guess, lookahead_for, thrifty
from klondike_engine.rules.game import Game
from klondike_engine.rules.ruleset import Rules

_ROUNDS = 4
_WIDEST_MARGIN = 1.0
_ENDING_LAYOUTS = range(1000, 1040)
_ENDING_NODES = 40, PLAYOUT_NODES[1]
_TO_THE_END = 100
# The judges agree too much for the games alone to tell them apart, so the weights are drawn towards these.
_PRIOR_WEIGHTS = (0, 1), (0, 0.4, 0.6, 0.6)
_PRIOR_DEVIATION = 0.2
_LOOKS_A_ROUND = 2  # what a round costs
_MOST_LOOKS = 24  # what the judges may spend on the average choice
_FIRST_MARGINS = 0.3, 0.4, 0.5, 0.65, 0.8, _WIDEST_MARGIN
_SECOND_MARGINS = 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5
_NARROWINGS = 0.4, 0.55, 0.7, 0.85


class Choice(NamedTuple):
    rivals: list[Candidate]
    results: list[float]
    """How often each was then won."""

    @property
    def stake(self) -> float:
        """What one unit of log-odds is worth here, as a chance."""
        chance = self.rivals[0].plan.chance
        return chance * (1 - chance)


def network_hash() -> str:
    """Of the network that the judges are fitted to."""
    return sha256(weights_path("draw3").read_bytes()).hexdigest()[:16]


def fit_judges(count: int, random: Random) -> Tuning:
    choices = list(islice(close_choices(random), count))
    return tuned(choices, [regression(choices, rounds) for rounds in range(_ROUNDS + 1)])


def close_choices(random: Random) -> Iterator[Choice]:
    rules, level = Rules(), STRENGTHS[STRONGEST]
    cards, lookahead = rules.layout.pack.cards, lookahead_for(rules, get_ident())
    while True:
        game = Game.start(rules, tuple(random.sample(cards, len(cards))))
        position, unseen = guess(rules, game.seen_position())
        while unseen and (plans := lookahead.plans(position, unseen, JUDGED_NODES, level.most_nodes)):
            plans = close_plans(thrifty(rules, position, lookahead, plans)[:MOST_RIVALS], _WIDEST_MARGIN)
            if len(plans) > 1 and is_open(plans[0]):
                hearing = Hearing(rules, position, unseen, lookahead)
                rivals = [candidate(lookahead, plan) for plan in plans]
                for rival in rivals * _ROUNDS:
                    hearing.play_round(rival)
                games = (lookahead.chances(plan, _ENDING_LAYOUTS, _TO_THE_END, *_ENDING_NODES) for plan in plans)
                yield Choice(rivals, list(map(fmean, games)))
            game = game.play_all(lookahead.line(plans[0]))
            position, unseen = guess(rules, game.seen_position())


def regression(choices: list[Choice], rounds: int) -> list[float]:
    """Ridge regression of how rivals' results differ on how the opinions of them differ."""
    opinions = [choice.stake * np.array([rival.opinions(rounds) for rival in choice.rivals]) for choice in choices]
    inputs = np.vstack([each - each.mean(axis=0) for each in opinions])
    results = np.concatenate([np.array(choice.results) - fmean(choice.results) for choice in choices])
    prior = np.array(_PRIOR_WEIGHTS[rounds > 0])
    misses = results - inputs @ prior
    ridge = np.eye(len(prior)) * misses.var() / _PRIOR_DEVIATION**2
    return [round(float(weight), 2) for weight in prior + np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ misses)]


def tuned(choices: list[Choice], weights: list[list[float]]) -> Tuning:
    """Of the margins that keep within the budget, those that lose least against hearing every plan in full."""
    tunings = [
        Tuning([first, *(round(second * narrowing**number, 2) for number in range(_ROUNDS))], weights)
        for first, second, narrowing in product(_FIRST_MARGINS, _SECOND_MARGINS, _NARROWINGS)
    ]
    trials = [(*loss_and_cost(choices, tuning), tuning) for tuning in tunings]
    return min(trials, key=lambda trial: (max(trial[1], _MOST_LOOKS), trial[0]))[2]


def loss_and_cost(choices: list[Choice], tuning: Tuning) -> tuple[float, float]:
    """For the average choice: the chance lost, and the work, counted in looks ahead."""
    loss, looks = 0.0, 0
    rounds: list[Candidate] = []
    for choice in choices:
        count = len(close_plans([rival.plan for rival in choice.rivals], tuning.margins[0]))
        chosen = winner(tuning, choice.rivals[:count], rounds.append)
        best = max(rival.score(tuning, _ROUNDS) for rival in choice.rivals)
        loss += choice.stake * (best - chosen.score(tuning, _ROUNDS))
        looks += count if count > 1 else 0
    return loss / len(choices), (looks + _LOOKS_A_ROUND * len(rounds)) / len(choices)
