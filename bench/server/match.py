"""A full live match: every player moves once a second with a stream open, and the host watches everyone."""

import asyncio
import json
import random
import re
import time
from statistics import median
from typing import Any

import uvloop

from bench.server import harness
from bench.server.client import Client, p99

_OWN_MOVES = re.compile(rb'"me":\{.*?"moves":(\d+)')


async def open_stream(port: int, token: str, path: str) -> Client:
    stream = Client(*await asyncio.open_connection("127.0.0.1", port, limit=1 << 20))
    stream.token = token
    stream.write("GET", f"/api/v1{path}")
    return stream


async def next_event(stream: Client) -> bytes:
    while not (line := await stream.reader.readline()).startswith(b"data: "):
        if not line:
            raise RuntimeError("The stream ended.")
    return line[6:]


class Player:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.took: list[float] = []
        self.made_at: list[float] = []
        self.delays: dict[str, list[float]] = {"own phone": [], "projector": []}

    def note_seen(self, where: str, moves: int) -> None:
        """The time from sending each move until it first showed there."""
        delays = self.delays[where]
        delays += [time.perf_counter() - made_at for made_at in self.made_at[len(delays) : moves]]

    async def listen(self, stream: Client) -> None:
        while True:
            if shown := _OWN_MOVES.search(await next_event(stream)):
                self.note_seen("own phone", int(shown[1]))

    async def play(self, game: dict[str, Any], seconds: int) -> None:
        start = time.perf_counter() + 1 + random.random()
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            move = random.choice([move for move in game["legal_moves"] if move != "undo"])
            self.made_at.append(time.perf_counter())
            game = await self.client.call("POST", f"/games/{game['id']}/moves", {"moves": [move]})
            self.took.append(time.perf_counter() - self.made_at[-1])


async def _project(stream: Client, players: dict[str, Player]) -> None:
    while True:
        for row in json.loads(await next_event(stream))["players"]:
            players[row["player"]["id"]].note_seen("projector", row["moves"])


async def measure(server: harness.Server, size: int, seconds: int) -> None:
    host = await Client.as_guest(server.port)
    match: dict[str, Any] = await host.call("POST", "/matches", {"pace": "live", "host_plays": False, "seats": size})
    path, players, listeners = f"/matches/{match['id']}", {}, []
    for _ in range(size):
        player = Player(await Client.as_guest(server.port))
        players[(await player.client.call("POST", f"{path}/players"))["me"]["player"]["id"]] = player
    for player in players.values():
        stream = await open_stream(server.port, player.client.token, f"{path}/events")
        listeners.append(asyncio.create_task(player.listen(stream)))
    projector = await open_stream(server.port, host.token, f"{path}/events?everyone=true")
    listeners.append(asyncio.create_task(_project(projector, players)))
    await host.call("POST", f"{path}/start")
    await asyncio.sleep(3.1)
    before, began = server.cpu_seconds(), time.perf_counter()

    async def take_part(player: Player) -> None:
        await player.play(await player.client.call("POST", f"{path}/deals/1/games"), seconds)

    await asyncio.gather(*map(take_part, players.values()))
    load = (server.cpu_seconds() - before) / (time.perf_counter() - began)
    await asyncio.sleep(2)
    for listener in listeners:
        listener.cancel()

    took = [each for player in players.values() for each in player.took]
    print(f"{size} players, {len(took)} moves: median {median(took) * 1000:.0f} ms, p99 {p99(took) * 1000:.0f} ms")
    for where in ("own phone", "projector"):
        delays = [each for player in players.values() for each in player.delays[where]]
        print(f"Seen on the {where}: {len(delays)} moves, p99 {p99(delays):.2f} s, worst {max(delays):.2f} s")
    ending = await host.timed("POST", f"{path}/deals/1/end")
    print(f"The server used {load:.0%} of a core. Ending the deal took {ending:.2f} s.")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--players", type=int, default=300, help="(default: %(default)s)")
    parser.add_argument("--seconds", type=int, default=20, help="of play (default: %(default)s)")
    options = parser.parse_args()
    with harness.scratch_database(options.postgres) as url, harness.klondike(url) as server:
        uvloop.run(measure(server, options.players, options.seconds))


if __name__ == "__main__":
    main()
