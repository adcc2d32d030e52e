"""`klondike solve`: decide each deal, position or record in a file, and show how to win those that can be won."""

import argparse
import json
import sys
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from app.cli import solving
from app.cli.base import CommandError, Commands, input_name, read_input
from klondike_engine.errors import EngineError
from klondike_engine.formats.described import write_table
from klondike_engine.formats.reader import read_game, split_deals
from klondike_engine.formats.textfile import check_text, decode
from klondike_engine.parallel import map_in_order, with_progress
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import DEFAULT_PRESET, parse_rules
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.budget import Budget

if TYPE_CHECKING:
    from klondike_engine.solver.solve import Solution


class _NotChosen(str):
    """The default rules, which give way to a record's own."""


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "solve",
        help="find out whether deals can be won",
        description="Decide each deal with every card known: winnable, with its moves; unwinnable; or unknown.",
    )
    parser.add_argument("file", metavar="FILE", help="deals, positions or game records; - is standard input")
    solving.add_options(parser, seconds=10)
    line = parser.add_mutually_exclusive_group()
    line.add_argument(
        "--shortest", action="store_true", help="spend the seconds on a shorter line, until it is proven the shortest"
    )
    line.add_argument(
        "--no-moves", dest="moves", action="store_false", help="give the verdicts alone, which is quicker"
    )
    parser.set_defaults(run=run, rules=_NotChosen(DEFAULT_PRESET))


def run(options: argparse.Namespace) -> int:
    rules = None if isinstance(options.rules, _NotChosen) else parse_rules(options.rules)
    work = partial(_solve, Budget(options.seconds, solving.memory_mb(options)), options.shortest, options.moves)
    games, bad_lines = _read_games(options.file, rules)
    solutions = with_progress(map_in_order(work, (game for _, game in games), options.jobs), len(games))
    verdicts: Counter[str] = Counter()
    with solving.reporting_failed_jobs():
        for solution, (number, game) in zip(solutions, games, strict=True):
            verdicts[solution.verdict] += 1
            line = _as_json(game, solution, options.shortest) if options.json else _as_text(number, solution)
            print(line, flush=True)
    if len(games) == 1 and not options.json:
        print(f"\nThe table as it was read:\n{write_table(games[0][1])}")
    if len(games) + bad_lines > 1 and not options.json:
        counts = [f"{verdicts[verdict]} {verdict}" for verdict in ("winnable", "unwinnable", "unknown")]
        print(f"In all: {', '.join(counts)}{f', {bad_lines} unreadable' if bad_lines else ''}.")
    return 1 if bad_lines else 0


def _read_games(file: str, rules: Rules | None) -> tuple[list[tuple[int, Game]], int]:
    """The games, each with the line on which it begins, and how many others were reported as unreadable."""
    check_text(whole := decode(read_input(file)))
    name, deals = input_name(file), split_deals(whole, rules)
    if not deals:
        raise CommandError(f"There is no deck in {name}. Write its cards like 7H TS AC.")
    games = []
    for number, text in deals:
        try:
            games.append((number, read_game(text, rules, first_line=number)))
        except EngineError as error:
            if "line" in error.message.values:  # it begins "Line 3"
                fault = f", l{str(error)[1:]}"
            else:
                fault = f": {error}" if len(deals) == 1 and "\n" in text.strip() else f", line {number}: {error}"
            print(f"klondike: {name}{fault}", file=sys.stderr)
    return games, len(deals) - len(games)


def _solve(budget: Budget, shortest: bool, moves: bool, game: Game) -> "Solution":
    from klondike_engine.solver.solve import solve

    return solve(game.rules, game.position, budget, shortest=shortest, moves=moves)


def _as_json(game: Game, solution: "Solution", shortest: bool) -> str:
    par = {"proven": solution.proven, "lower_bound": solution.lower_bound} if shortest else {}
    return json.dumps(
        {
            "deck": " ".join(game.deck) or None,
            "table": write_table(game),
            "verdict": solution.verdict,
            "moves": solution.moves,
            "states": solution.states,
            "cpu_ms": round(solution.cpu_ms, 3),
            **par,
        }
    )


def _as_text(number: int, solution: "Solution") -> str:
    cost = f"({solution.states:,} states, {solution.cpu_ms:,.1f} ms)"
    if solution.moves == ():
        return f"Line {number}: already won"
    if solution.moves is not None:
        par = "" if solution.lower_bound is None else f", and at least {solution.lower_bound} are needed"
        par = ", the fewest possible" if solution.proven else par
        return f"Line {number}: winnable in {len(solution.moves)} moves{par} {cost}\n  {' '.join(solution.moves)}"
    advice = "; more --seconds or --memory may decide it" if solution.verdict == "unknown" else ""
    return f"Line {number}: {solution.verdict} {cost}{advice}"
