"""Choosing deals that can be won, and grading them."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from klondike_engine.blind.player import play_blind
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.position import deal
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import random_seed, shuffled
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import verdict_of

Label = Literal["easy", "medium", "hard", "fiendish"]

_LEAST_WIN_RATES: dict[Label, float] = {"easy": 0.75, "medium": 0.45, "hard": 0.2, "fiendish": 0.0}
_GRADING_GAMES = 100
_GRADING_SECONDS = 8.0
_SECONDS_A_DEAL = 0.02  # most wins are found at once, so the next deal is a better bet than more time
_AUDITION_GAMES = 6
_SCREENING_GAMES = 8
_TRIVIAL_DAILIES_ONE_IN = 4
# A hasty player, whose choices vary from game to game as people's do.
_HASTY_STRENGTH = 2


@dataclass(frozen=True)
class Grade:
    label: Label
    win_rate: float


def find_winnable_seed(rules: Rules, budget: Budget) -> str | None:
    """A fresh seed whose deal is proven winnable; None if the budget finds none."""
    return next(_winnable_seeds(rules, budget), None)


def find_winnable_seeds(rules: Rules, budget: Budget, count: int) -> list[str]:
    """As many as the budget finds, up to `count`."""
    return list(islice(_winnable_seeds(rules, budget), count))


def choose_daily_seed(rules: Rules, budget: Budget) -> str | None:
    """As `find_winnable_seed`, but if time allows, a deal that blind play can win too.

    Such a deal does not hinge on a guess that no sensible player would make. Most of those that
    blind play wins every time are passed over.
    """
    deadline = time.thread_time() + budget.seconds
    fallback = None
    for seed in _winnable_seeds(rules, budget):
        results = _blind_results(rules, _deck_of(rules, seed), _AUDITION_GAMES, deadline)
        if any(results) and (not all(results) or secrets.randbelow(_TRIVIAL_DAILIES_ONE_IN) == 0):
            return seed
        if any(results) or fallback is None:
            fallback = seed
    return fallback


def grade_deal(rules: Rules, deck: Cards) -> Grade:
    """How hard the deal is, from how often blind play wins it."""
    results = _blind_results(rules, deck, _GRADING_GAMES, time.thread_time() + _GRADING_SECONDS)
    return _grade_of(results)


def grading_game(rules: Rules, deck: Cards, number: int) -> Game:
    return play_blind(rules, deck, strength=_HASTY_STRENGTH, seed=number)


def find_graded_seed(rules: Rules, label: Label, budget: Budget) -> str | None:
    """A fresh seed whose deal is proven winnable and has this grade. A grading under way may outlast the budget."""
    deadline = time.thread_time() + budget.seconds
    for seed in _winnable_seeds(rules, budget):
        deck = _deck_of(rules, seed)
        is_likely = _grade_of(_blind_results(rules, deck, _SCREENING_GAMES, deadline)).label == label
        if is_likely and grade_deal(rules, deck).label == label:
            return seed
    return None


def _grade_of(results: list[bool]) -> Grade:
    win_rate = sum(results) / max(len(results), 1)
    return Grade(next(label for label, least in _LEAST_WIN_RATES.items() if win_rate >= least), win_rate)


def _winnable_seeds(rules: Rules, budget: Budget) -> Iterator[str]:
    deadline = time.thread_time() + budget.seconds
    while (left := deadline - time.thread_time()) > 0:
        seed = random_seed()
        position = deal(rules, _deck_of(rules, seed))
        if verdict_of(rules, position, budget.at_most(min(_SECONDS_A_DEAL, left))) == "winnable":
            yield seed


def _blind_results(rules: Rules, deck: Cards, games: int, deadline: float) -> list[bool]:
    """Whether each of several blind games is won."""
    results = []
    for seed in range(games):
        if time.thread_time() >= deadline:
            break
        results.append(grading_game(rules, deck, seed).is_won)
    return results


def _deck_of(rules: Rules, seed: str) -> Cards:
    return shuffled(rules.layout.pack.cards, seed)
