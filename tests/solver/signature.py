"""What every search does on some fixed deals, to the node. It needs only the installed engine.

After a change that is meant to alter a search: python tests/solver/signature.py > tests/data/signature.json
"""

import json
import sys

from klondike_engine.blind.chances import Forecast
from klondike_engine.blind.deals import grade_deal
from klondike_engine.blind.player import STRENGTHS, play_blind
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS, parse_rules
from klondike_engine.solver.kernels.general import Beam, GeneralSearch
from klondike_engine.solver.kernels.klondike import Prover, Rush

KLONDIKE_RULES = [
    "draw3",
    "draw1",
    "vegas-draw3",
    "traditional",
    {"redeal": "under", "passes": 3},
    {"split_runs": False, "take_back": False},
    {"build": "same-suit"},
]
BLIND_RULES = ["draw3", "draw1", "vegas-draw3", "vegas-draw1", "traditional", "agnes", "tarot-evens"]
MOST_BYTES = 1 << 22


def games(rules, count):
    return [Game.from_seed(parse_rules(rules), f"signature {number}") for number in range(count)]


def outcome(search, rounds):
    """The verdict, the positions stored and the length of the line."""
    verdict = next(filter(None, (search.run(500) for _ in range(rounds))), "unknown")
    return f"{verdict} {search.states} {len(search.line()) if verdict == 'winnable' else 0}"


def klondike_kernel():
    for rules in KLONDIKE_RULES:
        yield rules, [outcome(Prover(game.rules, game.position, MOST_BYTES), 40) for game in games(rules, 12)]


def rush():
    for rules in ("draw3", "traditional"):
        rushes = [Rush(game.rules, game.position) for game in games(rules, 12)]
        yield rules, [f"{len(each.line()) if each.wins() else 0} in {each.states}" for each in rushes]


def general_kernel():
    for rules in PRESETS:
        yield rules, [outcome(GeneralSearch(game.rules, game.position, MOST_BYTES), 8) for game in games(rules, 3)]


def par():
    for rules in ("draw3", "draw1", "westcliff", "agnes"):
        results = []
        for game in games(rules, 4):
            search = GeneralSearch(game.rules, game.position, MOST_BYTES)
            if search.run(4000) == "winnable":
                beam = Beam(game.rules, game.position, search.line(), MOST_BYTES, 20_000)
                beam.begin(40, beam.capacity)
                beam.run(10**6)
                results.append(f"{beam.lower_bound} to {len(beam.best_line)} {beam.states}")
        yield rules, results


def blind_play():
    for rules in BLIND_RULES:
        [game] = games(rules, 1)
        ends = [play_blind(game.rules, game.deck, strength=strength) for strength in STRENGTHS]
        yield rules, [f"{end.position.cards_home} home in {end.version}{' stuck' * is_stuck(end)}" for end in ends]


def chances():
    for rules in BLIND_RULES:
        yield rules, [f"{Forecast(game.rules).chance(game.seen_position()):.6f}" for game in games(rules, 2)]


def grades():
    for rules in ("draw3", "draw1"):
        yield rules, [str(grade_deal(game.rules, game.deck).win_rate) for game in games(rules, 2)]


PARTS = {part.__name__: part for part in (klondike_kernel, rush, general_kernel, par, blind_play, chances, grades)}


def signature(names=PARTS):
    return {name: {str(rules): ", ".join(results) for rules, results in PARTS[name]()} for name in names}


if __name__ == "__main__":
    print(json.dumps(signature(sys.argv[1:] or PARTS), indent=2))
