"""`klondike serve`."""

import argparse

from app.cli.base import CommandError, Commands
from app.cli.database import add_database_option, database_errors_reported, read_settings


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="migrate the database, then serve the game and its API")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="0 picks one (default: %(default)s)")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="server processes (default: %(default)s)")
    add_database_option(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from app.server.run import listen, serve

    if options.workers < 1:
        raise CommandError("--workers must be at least 1.")
    try:
        settings = read_settings(options).for_each_of(options.workers)
    except ValueError as error:
        raise CommandError(str(error)) from None
    try:
        listener = listen(options.host, options.port)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {options.host} port {options.port}; try another --port: {error}"
        ) from None
    with listener, database_errors_reported():
        serve(settings, listener, options.workers)
    return 0
