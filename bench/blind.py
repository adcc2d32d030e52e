"""How often blind play wins fresh deals, and what a game costs: `python -m bench.blind [--deals N]`."""

import argparse
import statistics
import time

from klondike_engine.blind.player import STRENGTHS, STRONGEST, play_blind
from klondike_engine.odds import wilson_interval
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import random_seed, shuffled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="draw3")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--strength", type=int, choices=STRENGTHS, default=STRONGEST)
    options = parser.parse_args()
    rules = parse_rules(options.rules)

    wins, seconds = 0, []
    for _ in range(options.deals):
        started = time.process_time()
        game = play_blind(rules, shuffled(rules.layout.pack.cards, random_seed()), strength=options.strength)
        seconds.append(time.process_time() - started)
        wins += game.is_won
    low, high = wilson_interval(wins, options.deals)
    print(f"Won {wins} of {options.deals}: {wins / options.deals:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"CPU seconds a game: mean {statistics.mean(seconds):.3f}, most {max(seconds):.3f}")


if __name__ == "__main__":
    main()
