"""`klondike odds`: how often fresh deals can be won, or are won blind."""

import argparse
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from app.cli import solving
from app.cli.base import CommandError, Commands
from klondike_engine.odds import judge_deals, odds_of
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import parse_seed, random_seed
from klondike_engine.solver.budget import Budget


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "odds",
        help="measure how often a rule set can be won",
        description="Deal at random, and count the deals that can be won with every card known.",
    )
    parser.add_argument("--deals", type=solving.whole_number, required=True, metavar="N", help="how many to deal")
    parser.add_argument(
        "--blind", action="store_true", help="count the wins of a player who sees no hidden card and never undoes"
    )
    parser.add_argument("--seed", metavar="TEXT", help="deal from the seeds TEXT:1, TEXT:2 and so on, to repeat a run")
    parser.add_argument("--games", type=Path, metavar="FILE", help="with --blind: write each game there, as NDJSON")
    solving.add_options(parser, seconds=5)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    rules = parse_rules(options.rules)
    stem = random_seed() if options.seed is None else parse_seed(options.seed)
    if options.games and not options.blind:
        raise CommandError("--games goes with --blind.")
    seeds = (f"{stem}:{number}" for number in range(1, options.deals + 1))
    with solving.reporting_failed_jobs():
        if options.blind:
            games = judge_deals(_play_blind, rules, seeds, options.deals, options.jobs)
            games = _written(options.games, stem, games) if options.games else games
            odds = odds_of(bool(game["won"]) for game in games)
        else:
            judge = partial(_is_winnable, Budget(options.seconds, solving.memory_mb(options)))
            odds = odds_of(judge_deals(judge, rules, seeds, options.deals, options.jobs))
    if options.json:
        print(json.dumps({name: value for name, value in asdict(odds).items() if name != "wins"}))
    else:
        heading = "Won blind" if options.blind else "Winnable"
        print(f"{heading}: {odds.won / odds.deals:.1%} (95% interval {odds.low:.1%} to {odds.high:.1%})")
        print(f"Deals: {odds.deals:,}, of which {odds.won:,} won, {odds.lost:,} lost and {odds.unknown:,} unknown")
    return 0


def _play_blind(deal: Game) -> dict[str, object]:
    from klondike_engine.blind.player import play_blind

    game = play_blind(deal.rules, deal.deck)
    result = {"won": game.is_won, "cards": game.position.cards_home, "score": game.score()}
    return {"rules": deal.rules.fields(), "deck": " ".join(deal.deck), **result, "moves": game.log()}


def _written(path: Path, stem: str, games: Iterable[dict[str, object]]) -> Iterator[dict[str, object]]:
    """Each game is on disk as soon as it is over, so a run that is stopped keeps what it has."""
    try:
        with path.open("w", encoding="utf-8", buffering=1) as file, solving.reporting_failed_jobs():
            for number, game in enumerate(games, 1):
                print(json.dumps({"seed": f"{stem}:{number}", **game}), file=file)
                yield game
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error


def _is_winnable(budget: Budget, deal: Game) -> bool | None:
    from klondike_engine.solver.solve import verdict_of

    return {"winnable": True, "unwinnable": False}.get(verdict_of(deal.rules, deal.position, budget))
