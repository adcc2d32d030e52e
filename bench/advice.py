"""What each piece of the guide's advice is worth in self-play: `python -m bench.advice [--deals N]`.

A house player plays each fresh deal blind. It then plays the same deal with one bad habit, which overrules its
choice whenever the habit applies. The figure is the difference in wins, with its 95% interval over the pairs.
"""

import argparse
import statistics
from collections.abc import Callable
from functools import cache
from math import sqrt
from random import Random
from typing import NamedTuple

from klondike_engine.blind.player import suggest_line
from klondike_engine.coach.lines import TURNS, Play, play_of
from klondike_engine.coach.themes import Theme
from klondike_engine.puzzles.natural import tempting_moves, turn_of_stock
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import apply_move
from klondike_engine.rules.notation import Move
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.seeds import random_seed

STRENGTH = 2
MOST_MOVES = 500

Habit = Callable[[Game, Move], Move | None]
"""Given the move that the player means to make, the one that the habit makes instead."""


def tempting(game: Game) -> dict[Move, Play]:
    return {move: play_of(game.position, move) for move in tempting_moves(game.rules, game.position)}


def at_once(applies: Callable[[Play], bool]) -> Habit:
    return lambda game, _: next((move for move, play in tempting(game).items() if applies(play)), None)


def overlooks_waste(game: Game, meant: Move) -> Move | None:
    is_from_waste = meant not in TURNS and play_of(game.position, meant).area == "waste"
    is_missed = is_from_waste and Random(f"{game.deck} {game.version}").randrange(4) == 0
    return turn_of_stock(game.rules, game.position) if is_missed else None


def digs_shallow(game: Game, meant: Move) -> Move | None:
    depths = {move: play.depth for move, play in tempting(game).items() if play.depth}
    return min(depths, key=depths.__getitem__) if meant in depths else None


def commits_unseen(game: Game, _: Move) -> Move | None:
    if all(map(game.has_seen, game.position.stock)):
        return None
    return next(iter(tempting(game)), None)


def shuts_other_move(game: Game, meant: Move) -> Move | None:
    """Of two moves that can both be made, it makes first the one that rules the other out."""
    if meant in TURNS:
        return None

    def leaves(first: Move, second: Move) -> bool:
        return second in tempting_moves(game.rules, apply_move(game.rules, game.position, first))

    return next((other for other in tempting(game) if leaves(meant, other) and not leaves(other, meant)), None)


class Trial(NamedTuple):
    rules: str
    words: str
    habit: Habit


TRIALS: dict[Theme, Trial] = {
    "stock-order": Trial("draw3", "takes every waste card that it can", at_once(lambda play: play.area == "waste")),
    "buried-card": Trial(
        "draw1",
        "puts every waste card that fits on a pile",
        at_once(lambda play: play.area == "waste" and play.to == "card"),
    ),
    "home-too-soon": Trial("draw3", "sends every card home that can go", at_once(lambda play: play.to == "home")),
    "wasted-space": Trial("draw3", "gives a space to the first King", at_once(lambda play: play.to == "space")),
    "missed-card": Trial("draw3", "draws past one in four of the waste cards that it wants", overlooks_waste),
    "hidden-cards": Trial("draw3", "digs in the shallowest pile", digs_shallow),
    "look-first": Trial("draw3", "makes every move in sight on its first pass", commits_unseen),
    "move-order": Trial("draw3", "makes first the move that rules out its other", shuts_other_move),
}


@cache
def wins(rules: str, seed: str, habit: Habit | None) -> bool:
    game, overruled = Game.from_seed(PRESETS[rules].rules, seed), set[Move]()
    while game.version < MOST_MOVES and (line := suggest_line(game.rules, game.seen_position(), strength=STRENGTH)):
        for meant in line:
            move = (habit and habit(game, meant)) or meant
            # A habit forces each move once, or it would fight for ever with a player who takes that move back.
            if move == meant or move in overruled:
                game = game.play(meant)
                continue
            game = game.play(move)
            overruled |= {move} - set(TURNS)
            break
    return game.is_won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--themes", nargs="+", choices=TRIALS, default=list(TRIALS))
    options = parser.parse_args()
    seeds = [random_seed() for _ in range(options.deals)]
    for theme in options.themes:
        rules, words, habit = TRIALS[theme]
        sound, careless = ([100 * wins(rules, seed, each) for seed in seeds] for each in (None, habit))
        gains = [one - other for one, other in zip(sound, careless, strict=True)]
        gain, margin = statistics.fmean(gains), 1.96 * statistics.stdev(gains) / sqrt(len(gains))
        print(
            f"{theme} ({rules}, {len(seeds)} deals): wins {statistics.fmean(sound):.1f}%, and "
            f"{statistics.fmean(careless):.1f}% if it {words}: {gain:.1f} points "
            f"(95% interval {gain - margin:.1f} to {gain + margin:.1f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
