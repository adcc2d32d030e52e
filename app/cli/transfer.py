"""`klondike backup`, `klondike restore` and `klondike move-database`."""

import argparse
from pathlib import Path

from app.cli.base import CommandError, Commands
from app.cli.database import add_database_option, database_errors_reported, existing_database, read_settings


def register(commands: Commands) -> None:
    backup = commands.add_parser(
        "backup",
        help="copy the database to a file, while the server runs",
        description="Copy the database, as it stands at one instant, to a SQLite file. The server may keep running.",
    )
    backup.add_argument("file", metavar="FILE", type=Path, help="the file to write")
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")
    backup.set_defaults(run=run_backup)

    restore = commands.add_parser(
        "restore",
        help="fill an empty database from a backup",
        description="Fill an empty SQLite or PostgreSQL database from a backup of either kind.",
    )
    restore.add_argument("file", metavar="FILE", type=Path, help="a file written by `klondike backup`")
    restore.set_defaults(run=run_restore)

    move = commands.add_parser(
        "move-database",
        help="move a SQLite installation to PostgreSQL",
        description="Copy everything into an empty database. Stop the server first. The old database is left as it is.",
    )
    move.add_argument("target", metavar="TARGET", help="the empty database: postgresql://user:password@host/name")
    move.set_defaults(run=run_move)

    for parser in (backup, restore, move):
        add_database_option(parser)


def run_backup(options: argparse.Namespace) -> int:
    from app.db.engines import describe
    from app.db.transfer import back_up

    with database_errors_reported():
        source = existing_database(options)
        counts = back_up(source, options.file, overwrite=options.force)
    print(f"Backed up {_summary(counts)} from the {describe(source)} to {options.file}")
    return 0


def run_restore(options: argparse.Namespace) -> int:
    from app.db.engines import describe, parse_url
    from app.db.transfer import copy_database

    if not options.file.is_file():
        raise CommandError(f"There is no backup at {options.file}.")
    with database_errors_reported():
        target = parse_url(read_settings(options).database_url)
        counts = copy_database(parse_url(str(options.file)), target)
    print(f"Restored {_summary(counts)} to the {describe(target)}")
    return 0


def run_move(options: argparse.Namespace) -> int:
    from app.db.engines import describe, is_sqlite, parse_url
    from app.db.transfer import copy_database, is_open_elsewhere

    if "://" not in options.target:
        raise CommandError("TARGET must be a URL, such as postgresql://user:password@host/name.")
    with database_errors_reported():
        source, target = existing_database(options), parse_url(options.target)
        if is_sqlite(source) and is_open_elsewhere(source):
            raise CommandError(f"The {describe(source)} is in use. Stop the server first, or its next moves are lost.")
        counts = copy_database(source, target)
    print(f"Copied {_summary(counts)} to the {describe(target)}")
    print("Set KLONDIKE_DATABASE_URL to the new database, then start the server.")
    return 0


def _summary(counts: dict[str, int]) -> str:
    return f"{sum(counts.values()):,} rows (players: {counts['players']:,}, games: {counts['games']:,})"
