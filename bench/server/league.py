"""A league of 200 deals and 500 seats: what its standings cost, how long a stranger waits, and the size of an event."""

import asyncio
import time
from contextlib import closing
from statistics import median

import uvloop

from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.matches.schemas import MAX_DEALS, MAX_SEATS
from bench.server import harness
from bench.server.client import Client
from bench.server.filling import fill_league
from bench.server.match import next_event, open_stream

_READS = 20
_READERS = 10


async def _cpu_ms(server: harness.Server, client: Client, path: str, reads: int) -> float:
    before = server.cpu_seconds()
    for _ in range(reads):
        await client.timed("GET", path)
    return (server.cpu_seconds() - before) / reads * 1000


async def _read_again_and_again(port: int, path: str) -> None:
    client = await Client.open(port)
    while True:
        await client.timed("GET", path)


async def measure_cost(server: harness.Server, path: str) -> None:
    client = await Client.as_guest(server.port)
    await client.timed("GET", path)
    print(f"The first read after a start: {await _cpu_ms(server, client, f'{path}/standings', 1):.0f} ms of CPU")
    for limit in (50, MAX_SEATS):
        cost = await _cpu_ms(server, client, f"{path}/standings?limit={limit}", _READS)
        print(f"A page of {limit} rows: {cost:.0f} ms of CPU")
    event = await next_event(await open_stream(server.port, client.token, f"{path}/events"))
    print(f"An event: {len(event) / 1000:.0f} KB")


async def measure_wait(server: harness.Server, path: str) -> None:
    stranger, board = await Client.as_guest(server.port), "/dailies/today/draw3/leaderboard"
    await stranger.timed("GET", board)
    readers = [asyncio.create_task(_read_again_and_again(server.port, f"{path}/standings")) for _ in range(_READERS)]
    waits, work, until = [], [], time.perf_counter() + 5
    while time.perf_counter() < until:
        before = server.cpu_seconds()
        waits.append(await stranger.timed("GET", board) * 1000)
        work.append((server.cpu_seconds() - before) * 1000)
        await asyncio.sleep(0.02)
    for reader in readers:
        reader.cancel()
    print(f"A daily's board beside {_READERS} readers: median {median(waits):.0f} ms, worst {max(waits):.0f} ms")
    print(f"The most that the server worked during one wait: {max(work):.0f} ms of CPU")


async def _fill(url: str) -> str:
    migrate(parse_url(url))
    with closing(Database(parse_url(url))) as database:
        return await database.write(fill_league, MAX_DEALS, MAX_SEATS)


def main() -> None:
    options = harness.parser(__doc__).parse_args()
    with harness.scratch_database(options.postgres) as url:
        path = f"/matches/{uvloop.run(_fill(url))}"
        for measure in (measure_cost, measure_wait):  # each on a new server, which has kept no points yet
            with harness.klondike(url) as server:
                uvloop.run(measure(server, path))


if __name__ == "__main__":
    main()
