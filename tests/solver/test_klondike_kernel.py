"""The parts of the Klondike kernel that make hard deals quick. Effort is counted in positions, never in time."""

from itertools import product
from random import Random

import pytest

from klondike_engine.rules.cards import STANDARD
from klondike_engine.rules.position import deal
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.safety import safe_conditions
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.kernels.klondike import Rush, safe_cards
from klondike_engine.solver.solve import solve
from klondike_engine.solver.verdict import check_wins
from tests.solver.small_positions import EXACT_RULES, small_position
from tests.tables import dealt

# The search of the real and the easier games alone stores over 300,000 positions for each of these.
LOST_BY_ONE_CARD = (
    "JH 6H KC 8D 3S 2C 9H 3C 5S AD KD AC KS 7D JS 5D 8S AS 5H 5C 6C JD 4S KH QS JC "
    "QH QD 2H 4H TS TD 7S 2D 9S 4C 3D 4D TC 6D 9D 3H 8H 7H 9C TH AH 2S QC 7C 8C 6S"
)
LOST_BY_THREE_RANKS = (
    "AS 4S 7S 2C 3S 6S 4H 9S 2D QS AC JS TC 5H 6D 2H 4C 5D 6C 7H 5S 2S 4D AD 8S QD "
    "7D KS JC 7C KC 6H 9C TH QH JH 9H 3D 3C KH QC TD JD TS 8D KD 3H 8C AH 8H 5C 9D"
)
LOST_BY_TWO_BANDS = (
    "8H 4C 6D TH 2S 9S AC JS 9H QD 2H 3C 8D TD 5S TC KC KD JC QH 2C 6H KS 7D 2D 8S "
    "QC JH JD AD QS 4D 3D 9D 6C 3S 5H 9C AS 3H AH 5C 7H TS 6S 8C 4H 5D KH 7S 4S 7C"
)
WON_PAST_MANY_TRAPS = (
    "6D 7H JC 5D KC 8D 2H AD 2C 4C QD 6C JH TS 8C KH AC 3S KD TC 4H QH QC 8S 3D TD "
    "JS 4S 5H 5C 7S TH 9S 3H 3C 7D JD 6H 6S 9H 4D KS QS 2D 9D 2S 9C 7C AS AH 5S 8H"
)


@pytest.mark.parametrize(
    ("deck", "verdict"),
    [
        (LOST_BY_ONE_CARD, "unwinnable"),
        (LOST_BY_THREE_RANKS, "unwinnable"),
        (LOST_BY_TWO_BANDS, "unwinnable"),
        (WON_PAST_MANY_TRAPS, "winnable"),
    ],
    ids=["one card", "three ranks", "two bands", "traps"],
)
def test_a_hard_deal_is_decided_in_few_positions(deck, verdict):
    rules = parse_rules("draw3")
    solution = solve(rules, deal(rules, tuple(deck.split())), Budget(60))
    assert solution.verdict == verdict
    assert solution.states < 30_000


def test_a_rush_wins_most_deals():
    games = [dealt(parse_rules("draw3"), seed) for seed in range(400)]
    assert sum(Rush(game.rules, game.position).wins() for game in games) > 200


def test_a_rush_wins_by_the_rules():
    chance, wins = Random(0), 0
    for seed, rules in enumerate(EXACT_RULES):
        for position in dealt(rules, seed).position, *(small_position(rules, chance, cards=16) for _ in range(5)):
            if (rush := Rush(rules, position)).wins():
                check_wins(rules, position, rush.line())
                wins += 1
    assert wins > 200


@pytest.mark.parametrize("build", ["alternate-colour", "same-suit"])
@pytest.mark.parametrize("take_back", [True, False])
def test_the_kernels_safe_cards_are_the_engines(build, take_back):
    rules = parse_rules({"build": build, "take_back": take_back})
    position, conditions = deal(rules, STANDARD.cards), safe_conditions(rules, None)
    for heights in product(range(14), repeat=4):
        if max(heights) - min(heights) > 4:
            continue
        home = {card for suit, height in zip(STANDARD.suits, heights, strict=True) for card in suit[:height]}
        wanted = [suit[height] for suit, height in zip(STANDARD.suits, heights, strict=True) if height < 13]
        safe = {card for card in wanted if any(map(home.issuperset, conditions[card]))}
        assert safe_cards(rules, position, tuple(home)) == safe, heights
