"""The `klondike` command.

Each module in `COMMANDS` has `register(commands)`, which adds its parsers and sets `run` on them.
They import the server or the solver inside `run`, so that no command pays for another's imports.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from app.cli.base import CommandError
from klondike_engine.errors import EngineError

COMMANDS = ["serve", "solve", "odds", "puzzles", "replay", "transfer", "verify", "moderate", "invite"]


def build_parser() -> argparse.ArgumentParser:
    from importlib.metadata import version  # not above, since each solver process imports this module

    parser = argparse.ArgumentParser(prog="klondike", description="A solitaire server and solver.")
    parser.add_argument("--version", action="version", version=f"klondike {version('klondike-server')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in COMMANDS:
        import_module(f"app.cli.{name}").register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and paths may hold any character. One that the output's encoding lacks is written as its escape.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    try:
        status: int = options.run(options)
    except (CommandError, EngineError) as error:
        print(f"klondike: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
