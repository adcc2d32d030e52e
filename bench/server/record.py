"""The server's CPU time for the record and the trophies of a player with many games."""

import random
from collections.abc import Sequence
from contextlib import closing

import uvloop
from sqlalchemy import bindparam, select, update

from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.db.transaction import Transaction
from app.games.tables import games
from app.players.tokens import issue_token
from bench.server import harness
from bench.server.client import Client
from bench.server.filling import fill_regular

_DAYS = 365
_REPEATS = 20


def _vary(tx: Transaction) -> None:
    """Casual games of several kinds and grades, a third of them lost."""
    chance = random.Random(1)
    choices: dict[str, Sequence[object]] = {
        "status": ["won", "won", "resigned"],
        "origin": ["random", "winnable", "winnable", "retry"],
        "grade": [None, None, "easy", "hard"],
        "hints": [0, 0, 0, 1],
        "final_undos": [0, 3],
        "clock_ms": range(60_000, 900_000),
    }
    casual = tx.scalars(select(games.c.id).filter_by(contest=None)).all()
    changes = [{"game_id": one} | {name: chance.choice(among) for name, among in choices.items()} for one in casual]
    tx.execute(update(games).filter_by(id=bindparam("game_id")), changes)


async def measure(server: harness.Server, token: str) -> None:
    client = await Client.open(server.port)
    client.token = token
    for path in ("/players/me/record", "/players/me/trophies", "/dailies/today"):
        await client.timed("GET", path)
        before = server.cpu_seconds()
        for _ in range(_REPEATS):
            await client.timed("GET", path)
        print(f"{path:24}{(server.cpu_seconds() - before) / _REPEATS * 1000:6.0f} ms of CPU")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="with a year of dailies (default: %(default)s)")
    options = parser.parse_args()
    with harness.scratch_database(options.postgres) as database_url:
        migrate(url := parse_url(database_url))
        with closing(Database(url)) as database:
            player_id = uvloop.run(database.write(fill_regular, _DAYS, options.games - 2 * _DAYS))
            uvloop.run(database.write(_vary))
            token = uvloop.run(database.write(issue_token, player_id, "api"))
        with harness.klondike(database_url) as server:
            uvloop.run(measure(server, token.secret))


if __name__ == "__main__":
    main()
