"""What a player measures their daily against: its par, and the game of the house's best player."""

from typing import NamedTuple

from klondike_engine.blind.player import play_blind
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.position import deal
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve


class Targets(NamedTuple):
    """As they are stored. A line is its moves, with spaces between."""

    par_line: str | None
    """None if the search ran out of time before any win."""
    par_proven: bool
    house_line: str
    house_cards: int
    house_score: int


def find_targets(rules: Rules, deck: Cards, budget: Budget) -> Targets:
    par, house = solve(rules, deal(rules, deck), budget, shortest=True), play_blind(rules, deck)
    wins = [list(line) for line in (par.moves, house.log() if house.is_won else None) if line]
    shortest = min(wins, key=len, default=[])
    return Targets(
        " ".join(shortest) or None, par.proven, " ".join(house.log()), house.position.cards_home, house.score(0)
    )
