"""The peak memory of a server and all its processes, with 2,000 open games, two searches and a large export at once.

Its background work is on, as by default, and a third player asks for hints. Sizes are in MB of a million bytes.
"""

import asyncio
import random
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import uvloop

from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.players.tokens import issue_token
from bench.server import harness
from bench.server.client import Client
from bench.server.filling import fill_regular
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS

_OPEN_GAMES = 2000
_MOVES_EACH = 60
_PLAYERS = 20
_DAYS = 365
_MB = 10**6
# It fills the memory of a search of any size that a default server has. It is in tests/data/deals/draw3.jsonl.
_HARD_DEAL = {
    "rules": "draw3",
    "deck": "3S QC AD TC 6D 7C 4H 5C 2S 3C 4S 6S 2C JD QS KC 9H QH AS JH 7S 5S 4C 3D TH TD "
    "8C 6H 8D 8H QD JC 6C AC 9C KS 8S JS 3H 2D 9S 5H TS KH 4D 2H 7H 5D AH 7D 9D KD",
}


class Peak:
    """Resident sizes count a shared library once for each process, and proportional ones count it once in all."""

    def __init__(self, server: psutil.Process) -> None:
        self._server = server
        self._resident = [0]
        self._proportional = 0
        self._highest: dict[psutil.Process, int] = {}

    async def watch(self) -> None:
        while True:
            with suppress(psutil.Error):
                processes = [self._server, *self._server.children(recursive=True)]
                sizes = [process.memory_info().rss for process in processes]
                self._highest = {
                    process: max(size, self._highest.get(process, 0))
                    for process, size in zip(processes, sizes, strict=True)
                }
                if sum(sizes) > sum(self._resident):
                    self._resident = sizes
                    self._proportional = sum(process.memory_full_info().pss for process in processes)
            await asyncio.sleep(0.02)

    async def report(self, what: str) -> None:
        await asyncio.sleep(0.1)
        print(f"{what}: {_sum_in_mb(self._resident)} resident, {self._proportional // _MB} MB proportional")
        print(f"    had each process been at its highest: {_sum_in_mb([*self._highest.values()])}")
        self._resident = [0]


def _sum_in_mb(sizes: list[int]) -> str:
    return f"{sum(sizes) // _MB} MB ({' + '.join(str(size // _MB) for size in sizes)})"


async def _open_games(port: int, seed: int) -> None:
    chance, game = random.Random(seed), Game.from_seed(PRESETS["draw3"].rules, str(seed))
    for _ in range(_MOVES_EACH):
        game = game.play(chance.choice([move for move in game.legal_moves() if move != "undo"]))
    client = await Client.open(port)
    for _ in range(_OPEN_GAMES // _PLAYERS):
        client.token = (await client.call("POST", "/players"))["token"]
        dealt = await client.call("POST", "/games", {"rules": "draw3", "seed": str(seed)})
        await client.call("POST", f"/games/{dealt['id']}/moves", {"moves": game.log()})
    await client.call("POST", "/accounts", {"name": f"Player number {seed}", "password": "a long password"})
    await client.call("POST", f"/games/{dealt['id']}/hints")


def _wait_for_backup(folder: Path) -> None:
    """Until then, the background lane does not search."""
    while not any(folder.glob("*.db")):
        time.sleep(1)


async def _load_networks(port: int) -> None:
    """When several do this at once, their hints reach the slow processes too."""
    client = await Client.as_guest(port)
    for rules in PRESETS:
        dealt = await client.call("POST", "/games", {"rules": rules})
        await client.call("POST", f"/games/{dealt['id']}/hints")


async def _search(port: int, export: asyncio.Task[object]) -> None:
    client = await Client.as_guest(port)
    while not export.done():
        await client.call("POST", "/solutions", _HARD_DEAL)


async def _ask_for_hints(port: int, export: asyncio.Task[object]) -> None:
    client = await Client.as_guest(port)
    dealt = await client.call("POST", "/games", _HARD_DEAL)
    while not export.done():
        if (await client.call("POST", f"/games/{dealt['id']}/hints", {"kind": "solver"}))["verdict"] != "unknown":
            raise SystemExit("The deal no longer fills a search's memory. Choose a harder one.")


async def measure(server: harness.Server, token: str, backups: Path) -> None:
    peak = Peak(server.process)
    watching = asyncio.create_task(peak.watch())
    await peak.report("At start")
    await asyncio.gather(*(_open_games(server.port, seed) for seed in range(_PLAYERS)))
    await asyncio.to_thread(_wait_for_backup, backups)
    await peak.report(f"{_OPEN_GAMES:,} games, a backup")
    await asyncio.gather(*(_load_networks(server.port) for _ in range(_PLAYERS)))
    exporter = await Client.open(server.port)
    exporter.token = token
    export = asyncio.create_task(exporter.timed("GET", "/players/me/export"))
    await asyncio.gather(export, *(work(server.port, export) for work in (_search, _search, _ask_for_hints)))
    await peak.report("Searches and the export")
    watching.cancel()


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--games", type=int, default=5000, help="in the export (default: %(default)s)")
    options = parser.parse_args()
    with harness.scratch_database(options.postgres) as database_url, tempfile.TemporaryDirectory() as backups:
        migrate(url := parse_url(database_url))
        with closing(Database(url)) as database:
            player_id = uvloop.run(database.write(fill_regular, _DAYS, options.games - 2 * _DAYS))
            token = uvloop.run(database.write(issue_token, player_id, "api"))
        usual = {"KLONDIKE_PREPARE_DAILIES": "on", "KLONDIKE_GROW_PUZZLES": "on", "KLONDIKE_BACKUP_FOLDER": backups}
        with harness.klondike(database_url, None, **usual) as server:
            uvloop.run(measure(server, token.secret, Path(backups)))


if __name__ == "__main__":
    main()
