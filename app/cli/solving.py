"""What `solve` and `odds` share: their options, and how their jobs fail."""

import argparse
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager

from app.cli.base import CommandError
from klondike_engine.solver.budget import DEFAULT_MEMORY_MB

_MEMORY_SETTING = "KLONDIKE_SOLVER_MEMORY_MB"
_MOST_USEFUL_MB = 1 << 15
_MOST_JOBS = 256


def add_options(parser: argparse.ArgumentParser, *, seconds: float) -> None:
    parser.add_argument(
        "--rules",
        default="draw3",
        metavar="R",
        help='a preset id, or JSON such as \'{"preset": "draw3", "passes": 2}\' (default: %(default)s)',
    )
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=seconds,
        metavar="S",
        help="CPU seconds for each deal (default: %(default)g)",
    )
    parser.add_argument(
        "--memory",
        type=whole_number,
        metavar="MB",
        help=f"memory for each job's search (default: ${_MEMORY_SETTING}, or {DEFAULT_MEMORY_MB})",
    )
    parser.add_argument("--jobs", type=_jobs, default=1, metavar="J", help="how many cores to use (default: 1)")
    parser.add_argument("--json", action="store_true", help="print JSON, for programs")


def whole_number(text: str) -> int:
    try:
        number = int(text)
    except ValueError:
        number = 0
    if number < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return number


def _jobs(text: str) -> int:
    if whole_number(text) > _MOST_JOBS:
        raise argparse.ArgumentTypeError(f"there can be at most {_MOST_JOBS} jobs")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0, such as 10 or 0.5")
    return seconds


def memory_mb(options: argparse.Namespace) -> int:
    try:
        asked: int = options.memory or whole_number(os.environ.get(_MEMORY_SETTING) or str(DEFAULT_MEMORY_MB))
    except argparse.ArgumentTypeError as error:
        raise CommandError(f"{_MEMORY_SETTING}: {error}.") from error
    return min(asked, _MOST_USEFUL_MB)


@contextmanager
def reporting_failed_jobs() -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        raise CommandError("There is not that much memory. Try a smaller --memory.") from error
    except ChildProcessError as error:
        raise CommandError("A job was killed, perhaps for want of memory. Try fewer --jobs.") from error
