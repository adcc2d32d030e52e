"""The house players' ratings, from quick races among them on fresh winnable deals. `bench.remake` stores them."""

import math
from statistics import mean, stdev

from app.boards.ratings import HOUSE_RATINGS, HOUSE_SIGMA, Skill, rating_gap
from klondike_engine.blind.deals import find_winnable_seed
from klondike_engine.coach.house import plan_game
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget

ANCHOR = 2


def _order(deal: Game, level: int) -> tuple[int, int]:
    """As a quick race ranks: less is better, and only winners are told apart by time."""
    plan = plan_game(deal.rules, deal.deck, level)
    game = deal.play_all(move for move, _ in plan)
    return -game.position.cards_home, plan[-1][1] if game.is_won else 0


def _race(preset: str) -> dict[int, float]:
    """Each level's score against the anchor on one deal."""
    rules = PRESETS[preset].rules
    deal = Game.from_seed(rules, find_winnable_seed(rules, Budget(60)) or "")
    orders = {level: _order(deal, level) for level in HOUSE_RATINGS[preset]}
    anchor = orders.pop(ANCHOR)
    return {level: (order < anchor) + (order == anchor) / 2 for level, order in orders.items()}


def measure_ratings(preset: str, deals: int) -> dict[int, int]:
    """Of the levels other than the anchor."""
    races, ratings = [_race(preset) for _ in range(deals)], {}
    print(f"{preset}, {deals} deals, against level {ANCHOR} at {Skill().shown}:")
    for level in races[0]:
        scores = [race[level] for race in races]
        score, margin = mean(scores), 1.96 * stdev(scores) / math.sqrt(deals)
        low, ratings[level], high = (Skill().shown + rating_gap(score + by, HOUSE_SIGMA) for by in (-margin, 0, margin))
        print(f"  Level {level} scores {score:.1%}: {ratings[level]} (95% interval {low} to {high})")
    return ratings
