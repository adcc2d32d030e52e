"""How often blind play wins fresh deals, in how many moves, and what a game costs: `python -m bench.blind`."""

import argparse
import time
from statistics import fmean

from bench.calibration import mean_of
from klondike_engine.blind.player import STRENGTHS, STRONGEST, play_blind
from klondike_engine.odds import wilson_interval
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import random_seed, shuffled
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.par import shorten

_PAR_BUDGET = Budget(0.4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="draw3")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--strength", type=int, choices=STRENGTHS, default=STRONGEST)
    parser.add_argument("--pars", type=int, default=100, help="how many of the deals won to find par for")
    options = parser.parse_args()
    rules = parse_rules(options.rules)

    seconds, moves, recycles = [], list[float](), list[float]()
    pars: list[float] = []
    for _ in range(options.deals):
        started = time.process_time()
        game = play_blind(rules, shuffled(rules.layout.pack.cards, random_seed()), strength=options.strength)
        seconds.append(time.process_time() - started)
        if game.is_won:
            moves.append(game.version)
            recycles.append(game.position.pass_number - 1)
            if len(pars) < options.pars:
                pars.append(len(shorten(rules, game.at_version(0).position, game.log(), _PAR_BUDGET).moves))
    wins = len(moves)
    low, high = wilson_interval(wins, options.deals)
    print(f"Won {wins} of {options.deals}: {wins / options.deals:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"CPU seconds a game: mean {fmean(seconds):.3f}, most {max(seconds):.3f}")
    if wins > 1:
        print(f"A win takes {mean_of(moves, 1)} moves, of which {fmean(recycles):.1f} are recycles")
    if len(pars) > 1:
        print(f"Par is {mean_of(pars, 1)} on {len(pars)} of those deals, so {fmean(moves) / fmean(pars):.2f} times par")


if __name__ == "__main__":
    main()
