"""For the commands that use the server's settings and database."""

import argparse
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.base import CommandError

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails
    from sqlalchemy import URL

    from app.db.database import Database
    from app.settings import Settings


def add_database_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database",
        metavar="URL",
        help="sqlite:///FILE or postgresql://... (default: KLONDIKE_DATABASE_URL, else klondike.db in this folder)",
    )


def read_settings(options: argparse.Namespace) -> "Settings":
    from pydantic import ValidationError

    from app.settings import Settings, misspelt

    if faults := misspelt(os.environ):
        raise CommandError("; ".join(faults))
    try:
        return Settings(database_url=options.database) if options.database else Settings()
    except ValidationError as error:
        raise CommandError("; ".join(map(_explain, error.errors()))) from None


def _explain(fault: "ErrorDetails") -> str:
    """A fault that spans several settings has no place, and names them itself."""
    expected = "must be on or off" if fault["type"] == "bool_parsing" else fault["msg"].removeprefix("Value error, ")
    return f"KLONDIKE_{str(fault['loc'][0]).upper()}: {expected}" if fault["loc"] else expected


@contextmanager
def database_errors_reported() -> Iterator[None]:
    from sqlalchemy.exc import OperationalError

    from app.db.engines import DatabaseSetupError

    try:
        yield
    except DatabaseSetupError as error:
        raise CommandError(str(error)) from None
    except OperationalError as error:
        raise CommandError(f"The database is unavailable: {error.orig}") from None


def existing_database(options: argparse.Namespace) -> "URL":
    """Unlike `serve`, an operator's command must not quietly make an empty database."""
    from app.db.engines import is_sqlite, parse_url

    url = parse_url(read_settings(options).database_url)
    if is_sqlite(url) and not Path(url.database or "").is_file():
        raise CommandError(f"There is no database at {url.database}. Name one with --database.")
    return url


def migrated_database(options: argparse.Namespace) -> "URL":
    from app.db.migrate import migrate

    with database_errors_reported():
        migrate(url := existing_database(options), read_settings(options).backup_folder)
    return url


def run_on_database(
    work: Callable[["Database", argparse.Namespace], Awaitable[str]], options: argparse.Namespace
) -> int:
    """Do the work at the time that a server would show, and print its report."""
    import asyncio

    from app.clock import SteadyClock, system_clock
    from app.db.clock_mark import read_mark
    from app.db.database import Database
    from app.errors import AppError

    async def run(database: Database) -> str:
        if read_settings(options).steady_clock:
            clock.advance_to(await database.read(read_mark))
        return await work(database, options)

    with closing(Database(migrated_database(options), clock := SteadyClock(system_clock))) as database:
        try:
            print(asyncio.run(run(database)))
        except AppError as error:
            raise CommandError(str(error)) from None
    return 0
