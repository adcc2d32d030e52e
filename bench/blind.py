"""How often blind play wins fresh deals, in how many moves, and what a game costs: `python -m bench.blind`.

With `--peer COMMAND`, another player gets the same deals, turn about. It reads a deck a line on standard input, and
answers each with a JSON line that has its `moves` and `cpu_seconds`. `python -m bench.blind --serve` is such a command.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from bench.calibration import mean_of
from klondike_engine.blind.chances import Effort, Forecast
from klondike_engine.blind.player import STRENGTHS, STRONGEST, play_blind
from klondike_engine.odds import wilson_interval
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import RECYCLE, Move
from klondike_engine.rules.position import unseen_cards
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import random_seed
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.par import shorten

_PAR_BUDGET = Budget(0.4)
_LUCK_EFFORT = Effort(40, 1000, 1, 0)


class Played(NamedTuple):
    """A `Game` holds all its positions, which is too much to keep for thousands."""

    start: Game
    moves: list[Move]
    is_won: bool
    seconds: float


def play(start: Game, strength: int) -> Played:
    started = time.process_time()
    game = play_blind(start.rules, start.deck, strength=strength)
    return Played(start, game.log(), game.is_won, time.process_time() - started)


def peer_games(command: str, starts: list[Game]) -> Iterator[Played]:
    with subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        assert peer.stdin and peer.stdout
        for start in starts:
            print(*start.deck, file=peer.stdin, flush=True)
            reply = json.loads(peer.stdout.readline())
            yield Played(start, reply["moves"], start.play_all(reply["moves"]).is_won, reply["cpu_seconds"])


def luck(played: Played) -> float:
    """The sum, over the cards turned up, of the chance then less its mean over the cards that could have been.

    Whoever plays, its mean is 0. So taking it from the results leaves their mean, and much less of their spread.
    """
    game, forecast, total = played.start.play_all(played.moves), Forecast(played.start.rules), 0.0
    while before := game.previous:
        turned = [card for pile in game.position.up for card in pile[-1:] if not before.has_seen(card)]
        if len(turned) == 1:
            seen, chances = game.seen_position(), []
            for card in (*turned, *unseen_cards(game.rules, seen)):
                up = tuple(tuple(card if each in turned else each for each in pile) for pile in seen.up)
                chances.append(forecast.chance(seen._replace(up=up), _LUCK_EFFORT))
            total += chances[0] - fmean(chances)
        game = before
    return total


def report(games: list[Played], pars: int) -> None:
    won, seconds = [game for game in games if game.is_won], [game.seconds for game in games]
    low, high = wilson_interval(len(won), len(games))
    print(f"Won {len(won)} of {len(games)}: {len(won) / len(games):.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"CPU seconds a game: mean {fmean(seconds):.3f}, most {max(seconds):.3f}")
    if len(won) > 1:
        moves = [len(game.moves) for game in won]
        recycles = fmean(game.moves.count(RECYCLE) for game in won)
        print(f"A win takes {mean_of(moves, 1)} moves, of which {recycles:.1f} are recycles", flush=True)
    if len(won[:pars]) > 1:
        lines = (shorten(game.start.rules, game.start.position, game.moves, _PAR_BUDGET) for game in won[:pars])
        par = [len(line.moves) for line in lines]
        print(f"Par is {mean_of(par, 1)} on {len(par)} of those deals, so {fmean(moves) / fmean(par):.2f} times par")


def compare(pairs: list[tuple[Played, Played]]) -> None:
    plain = [100 * (ours.is_won - theirs.is_won) for ours, theirs in pairs]
    lucks = [100 * (luck(ours) - luck(theirs)) for ours, theirs in pairs]
    skill = [gap - lucky for gap, lucky in zip(plain, lucks, strict=True)]
    print(f"Ours less the peer's, in points: {mean_of(plain, 1)}, or with the luck taken out {mean_of(skill, 1)}")
    print(
        f"CPU ÷ the peer's: {sum(ours.seconds for ours, _ in pairs) / sum(theirs.seconds for _, theirs in pairs):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="draw3")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--strength", type=int, choices=STRENGTHS, default=STRONGEST)
    parser.add_argument("--pars", type=int, default=100, help="how many of the deals won to find par for")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--serve", action="store_true", help="play as the peer of another run")
    options = parser.parse_args()
    rules = parse_rules(options.rules)
    if options.serve:
        for line in sys.stdin:
            game = play(Game.start(rules, tuple(line.split())), options.strength)
            print(json.dumps({"moves": game.moves, "cpu_seconds": game.seconds}), flush=True)
        return

    starts = [Game.from_seed(rules, random_seed()) for _ in range(options.deals)]
    games = (play(start, options.strength) for start in starts)
    if not options.peer:
        report(list(games), options.pars)
        return
    pairs = list(zip(games, peer_games(options.peer, starts), strict=True))
    report([ours for ours, _ in pairs], options.pars)
    print("The peer:")
    report([theirs for _, theirs in pairs], 0)
    compare(pairs)


if __name__ == "__main__":
    main()
