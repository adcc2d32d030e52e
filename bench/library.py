"""Moves a CPU second through the public library: `python -m bench.library [--deals N]`."""

import argparse
import time
from collections.abc import Callable

from examples.daily_bot import choose
from klondike_engine import Game, evaluate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="draw3")
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()
    lines = [_line(Game.new(options.rules, seed=seed)) for seed in range(options.deals)]

    def replay(look: Callable[[Game], object]) -> None:
        for seed, line in enumerate(lines):
            game = Game.new(options.rules, seed=seed)
            for move in line:
                look(game := game.play(move))

    ways: dict[str, Callable[[], object]] = {
        "play": lambda: replay(id),
        "play and legal_moves": lambda: replay(Game.legal_moves),
        "play and view": lambda: replay(Game.view),
        "evaluate, with the example bot": lambda: evaluate(choose, options.rules, range(options.deals)),
    }
    moves = sum(map(len, lines))
    print(f"{moves:,} moves in the example bot's {options.deals:,} games, dealing included")
    for name, run in ways.items():
        started = time.process_time()
        run()
        print(f"{name}: {moves / (time.process_time() - started):,.0f} a second")


def _line(game: Game) -> list[str]:
    while move := choose(game.view()):
        game = game.play(move)
    return game.moves


if __name__ == "__main__":
    main()
