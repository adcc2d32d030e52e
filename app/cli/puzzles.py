"""`klondike puzzles`: make a set of puzzles, such as the one that ships."""

import argparse

from app.cli import solving
from app.cli.base import Commands
from klondike_engine.rules.seeds import parse_seed, random_seed


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "puzzles",
        help="make puzzles",
        description="Find positions in which the natural move loses and a win is proven. "
        "Prints a line of JSON for each, easiest first.",
    )
    parser.add_argument("--count", type=solving.whole_number, required=True, metavar="N", help="how many to make")
    parser.add_argument("--seed", metavar="TEXT", help="deal from the seeds TEXT:1, TEXT:2 and so on")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from klondike_engine.parallel import with_progress
    from klondike_engine.puzzles.finder import varied_puzzles

    stem = random_seed() if options.seed is None else parse_seed(options.seed)
    found = with_progress(varied_puzzles(stem, options.count), options.count, unit="puzzle")
    for puzzle in sorted(found, key=lambda puzzle: puzzle.rating):
        print(puzzle.to_json())
    return 0
