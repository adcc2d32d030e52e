"""How short the lines of `solve --shortest` are, and how many are proven, beside another solver's.

    python -m bench.par --seconds 0.4 1 10          # the sample deals, against their recorded lines
    python -m bench.par --fresh 20 --peer 'COMMAND'  # new winnable deals, against a solver run here and now

The peer is given a preset's name as its last argument and one deck a line on standard input. For each it prints a
JSON line with `length` (null if it found no line), `proven` and `cpu_ms`.
"""

import argparse
import json
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from klondike_engine.blind.deals import find_winnable_seed
from klondike_engine.formats.reader import read_game
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve

SAMPLES = Path(__file__).parents[1] / "tests/data/deals/par.jsonl"
PRESETS = ("draw3", "draw1")


class Result(NamedTuple):
    length: int | None
    proven: bool
    cpu_ms: float
    lower_bound: int | None = None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, nargs="+", default=[1.0], help="our budgets for each deal")
    parser.add_argument("--fresh", type=int, metavar="N", help="use N new deals of each of draw 3 and draw 1")
    parser.add_argument("--peer", metavar="COMMAND", help="the solver to run beside ours")
    options = parser.parse_args()
    if options.fresh and not options.peer:
        parser.error("new deals have no recorded lines, so they need --peer")
    games, theirs = (fresh_games(options.fresh), []) if options.fresh else recorded()
    if options.peer:
        theirs = [result for preset in PRESETS for result in run_peer(options.peer, preset, games)]
    print(f"{'':<12} {'lines':>7} {'length':>7} {'ratio':>7} {'worst':>7} {'proven':>7} {'CPU s':>7}")
    report("peer", theirs, theirs)
    for seconds in options.seconds:
        report(f"{seconds:g} s", [run_ours(game, seconds) for game in games], theirs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"Our peak memory, with Python's own: {peak} MB")


def recorded() -> tuple[list[Game], list[Result]]:
    samples = [json.loads(line) for line in SAMPLES.read_text("utf-8").splitlines()]
    samples.sort(key=lambda sample: PRESETS.index(sample["rules"]))
    games = [read_game(sample["deck"], parse_rules(sample["rules"])) for sample in samples]
    return games, [
        Result(len(row["moves"].split()), row["proven_minimal"], row["peer_cpu_s"] * 1000) for row in samples
    ]


def fresh_games(count: int) -> list[Game]:
    seeds = [
        (rules, find_winnable_seed(rules, Budget(10))) for rules in map(parse_rules, PRESETS) for _ in range(count)
    ]
    return [Game.from_seed(rules, seed) for rules, seed in seeds if seed]


def run_peer(command: str, preset: str, games: list[Game]) -> list[Result]:
    decks = "".join(" ".join(game.deck) + "\n" for game in games if game.rules.preset == preset)
    printed = subprocess.run([*shlex.split(command), preset], input=decks, capture_output=True, text=True, check=True)
    return [Result(**json.loads(line)) for line in printed.stdout.splitlines()]


def run_ours(game: Game, seconds: float) -> Result:
    solution = solve(game.rules, game.position, Budget(seconds), shortest=True)
    return Result(
        len(solution.moves) if solution.moves else None, solution.proven, solution.cpu_ms, solution.lower_bound
    )


def report(name: str, results: list[Result], theirs: list[Result]) -> None:
    """Lengths are compared on the deals for which both have a line."""
    pairs = list(zip(results, theirs, strict=True))
    lengths = [(ours.length, peer.length) for ours, peer in pairs if ours.length and peer.length]
    cells = (
        f"{sum(result.length is not None for result in results)}/{len(results)}",
        f"{mean(ours for ours, _ in lengths):.1f}",
        f"{sum(ours for ours, _ in lengths) / sum(peer for _, peer in lengths):.4f}",
        f"{max(ours / peer for ours, peer in lengths):.2f}",
        f"{mean(result.proven for result in results):.0%}",
        f"{mean(result.cpu_ms for result in results) / 1000:.2f}",
    )
    print(f"{name:<12}", *(cell.rjust(7) for cell in cells), flush=True)
    if any(ours.lower_bound and peer.length and ours.lower_bound > peer.length for ours, peer in pairs):
        sys.exit("The peer has a line that is shorter than our lower bound.")


if __name__ == "__main__":
    main()
