"""`klondike odds`: how often fresh deals can be won, or are won blind."""

import argparse
import json
from dataclasses import asdict
from functools import partial

from app.cli import solving
from app.cli.base import Commands
from klondike_engine.odds import measure_odds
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
    solving.add_options(parser, seconds=5)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    rules = parse_rules(options.rules)
    stem = random_seed() if options.seed is None else parse_seed(options.seed)
    seeds = (f"{stem}:{number}" for number in range(1, options.deals + 1))
    judge = (
        _is_won_blind if options.blind else partial(_is_winnable, Budget(options.seconds, solving.memory_mb(options)))
    )
    with solving.reporting_failed_jobs():
        odds = measure_odds(judge, rules, seeds, options.deals, options.jobs)
    if options.json:
        print(json.dumps(asdict(odds)))
    else:
        heading = "Won blind" if options.blind else "Winnable"
        print(f"{heading}: {odds.won / odds.deals:.1%} (95% interval {odds.low:.1%} to {odds.high:.1%})")
        print(f"Deals: {odds.deals:,}, of which {odds.won:,} won, {odds.lost:,} lost and {odds.unknown:,} unknown")
    return 0


def _is_won_blind(deal: Game) -> bool:
    from klondike_engine.blind.player import play_blind

    return play_blind(deal.rules, deal.deck).is_won


def _is_winnable(budget: Budget, deal: Game) -> bool | None:
    from klondike_engine.solver.solve import verdict_of

    return {"winnable": True, "unwinnable": False}.get(verdict_of(deal.rules, deal.position, budget))
