"""How long one ordinary player waits while others keep the server busy. Exits with 1 if a target is missed."""

import asyncio
import multiprocessing
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from itertools import cycle
from multiprocessing.connection import Connection
from statistics import median

import uvloop

from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from bench.server import harness
from bench.server.client import Client
from bench.server.crowd import sample_deals
from bench.server.loads import LOADS, Stage

_TARGET_SECONDS = {"move": 0.25, "hint": 1}
_LINE = "{:24}{:>8}{:>8}{:>13}{:>12}{:>12}{:>13}{:>9}".format

Waits = dict[str, list[float]]


class Bystander:
    """Makes 20 moves a second, asks for a hint twice a second, and each second does what else a player does."""

    def __init__(self, port: int) -> None:
        self._port = port
        self.waits: Waits = defaultdict(list)

    async def _ask(self, client: Client, kind: str, method: str, path: str, body: object = None) -> bytes:
        began = time.perf_counter()
        status, content = await client.send(method, f"/api/v1{path}", body)
        self.waits[kind if status < 300 else "refused"].append(time.perf_counter() - began)
        return content

    async def move(self) -> None:
        client = await Client.as_guest(self._port)
        for deal in cycle(sample_deals("winnable")):
            game = await client.call("POST", "/games", {"deck": deal["deck"]})
            for move in deal["moves"].split():
                await self._ask(client, "move", "POST", f"/games/{game['id']}/moves", {"moves": [move]})
                await asyncio.sleep(0.05)

    async def take_hints(self) -> None:
        client = await Client.as_guest(self._port)
        for deal in cycle(sample_deals("winnable")):
            game = await client.call("POST", "/games", {"deck": deal["deck"]})
            for kind in ("fair", "solver"):
                await self._ask(client, "hint", "POST", f"/games/{game['id']}/hints", {"kind": kind})
                await asyncio.sleep(0.5)

    async def do_the_rest(self) -> None:
        client = await Client.open(self._port)
        while True:
            client.token = (await client.call("POST", "/players"))["token"]
            await self._ask(client, "other", "GET", "/games")
            await self._ask(client, "other", "POST", "/games", {"winnable": True})
            daily = await client.call("POST", "/dailies/today/draw1/games")
            # Like a winning move, it goes on the boards.
            await self._ask(client, "other", "POST", f"/games/{daily['id']}/resign")
            await self._ask(client, "other", "GET", "/matches")
            await asyncio.sleep(1)


async def _stand_by(port: int, pipe: Connection) -> None:
    bystander = Bystander(port)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(part()) for part in (bystander.move, bystander.take_hints, bystander.do_the_rest)]
        while len(bystander.waits["other"]) < 4 or len(bystander.waits["hint"]) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.1)  # the server's first requests load its modules and make today's daily
        bystander.waits.clear()
        pipe.send("ready")
        await asyncio.to_thread(pipe.recv)
        await asyncio.sleep(1)  # so that a request that is stalled now is counted
        for task in tasks:
            task.cancel()
    pipe.send(bystander.waits)


def stand_by(port: int, pipe: Connection) -> None:
    """In a process of its own, so that the callers who make the load do not delay it."""
    uvloop.run(_stand_by(port, pipe))


async def beside(port: int, load: Awaitable[object]) -> tuple[float, Waits]:
    """How long the load took, and what a bystander waited meanwhile."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=stand_by, args=(port, theirs), daemon=True)
    process.start()
    theirs.close()
    await asyncio.to_thread(ours.recv)
    began = time.perf_counter()
    await load
    took = time.perf_counter() - began
    ours.send("stop")
    return took, await asyncio.to_thread(ours.recv)


async def run(load: Callable[[Stage], Awaitable[None]], database_url: str, scale: float) -> bool:
    """Whether every target was met."""
    port, met = 0, True

    @asynccontextmanager
    async def serving() -> AsyncIterator[int]:
        nonlocal port
        with harness.klondike(database_url, KLONDIKE_RATE_LIMITS="on") as server:
            yield (port := server.port)

    async def watch(name: str, work: Awaitable[object]) -> None:
        nonlocal met
        took, waits = await beside(port, work)
        times = [median(waits["move"]), *(max(waits[kind]) for kind in ("move", "hint", "other"))]
        shown = [f"{seconds * 1000:.0f} ms" for seconds in times]
        print(_LINE(name, f"{took:.0f} s", len(waits["move"]), *shown, len(waits["refused"])), flush=True)
        met &= not waits["refused"] and all(max(waits[kind]) < most for kind, most in _TARGET_SECONDS.items())

    migrate(url := parse_url(database_url))
    with closing(Database(url)) as database:
        await load(Stage(database, database_url, serving, watch, scale))
    return met


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=LOADS, action="append", help="run this load alone; may be repeated")
    parser.add_argument("--scale", type=float, default=1, help="make every load smaller or larger (default: 1)")
    options = parser.parse_args()
    print(_LINE("beside", "took", "moves", "median move", "worst move", "worst hint", "worst other", "refused"))
    met = True
    for name in options.only or LOADS:
        with harness.scratch_database(options.postgres) as database_url:
            met &= uvloop.run(run(LOADS[name], database_url, options.scale))
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
