"""A crowd joins an arena in its last ten seconds, and plays, beside a bystander. Exits with 1 if a target is missed."""

import asyncio
import json
import sys
import time
from datetime import datetime
from statistics import median

import uvloop

from bench.server import harness
from bench.server.bystander import beside
from bench.server.client import Client, p99
from bench.server.match import Player, next_event, open_stream

_RUSH_SECONDS, _SET_UP_SECONDS = 10, 15
_MOVES_P99, _BYSTANDERS_WORST = 0.1, 0.25


class Entrant(Player):
    async def enter(self, port: int, arena_id: str, at: float, seconds: int) -> None:
        """As a page does: join, follow the match, and fetch the game when the stream shows it."""
        await asyncio.sleep(at - time.time())
        idle, self.client = self.client, await Client.open(port)  # the server may have closed the first by now
        self.client.token = idle.token
        idle.writer.close()
        self.joining = await self.client.timed("POST", f"/arenas/{arena_id}/players")
        stream = await open_stream(port, self.client.token, f"/matches/{arena_id}/events")
        while b'"status":"running"' not in (event := await next_event(stream)):
            pass
        deal = json.loads(event)["deals"][0]
        if deal["game_id"] is None:
            return
        listener = asyncio.create_task(self.listen(stream))
        game = await self.client.call("GET", f"/games/{deal['game_id']}")
        self.opens_at, self.dealt_at = datetime.fromisoformat(deal["opens_at"]).timestamp(), time.time()
        await self.play(game, seconds)
        listener.cancel()


async def measure(server: harness.Server, size: int, seconds: int, rush: float) -> bool:
    """Whether every target was met."""
    entrants = [Entrant(await Client.as_guest(server.port)) for _ in range(size)]
    coming = (await entrants[0].client.call("GET", "/arenas"))["items"]
    starts = {arena["id"]: datetime.fromisoformat(arena["starts_at"]).timestamp() for arena in coming}
    arena_id, start = next(each for each in starts.items() if each[1] > time.time() + rush + _SET_UP_SECONDS)
    await asyncio.sleep(start - rush - _SET_UP_SECONDS - time.time())
    cpu: list[float] = []

    async def note_cpu() -> None:
        for at in (start - rush, start):
            await asyncio.sleep(at - time.time())
            cpu.append(server.cpu_seconds())

    async def crowd() -> None:
        times = (start - rush + rush * place / size for place in range(size))
        entering = (each.enter(server.port, arena_id, at, seconds) for each, at in zip(entrants, times, strict=True))
        await asyncio.gather(note_cpu(), *entering)
        cpu.append(server.cpu_seconds())

    _, waits = await beside(server.port, crowd())
    took, joins = [each for entrant in entrants for each in entrant.took], [entrant.joining for entrant in entrants]
    for what, times in (("joins", joins), ("moves", took), ("moves of the bystander", waits["move"])):
        figures = (
            f"{name} {of(times) * 1000:.0f} ms" for name, of in (("median", median), ("p99", p99), ("worst", max))
        )
        print(f"{len(times)} {what}: {', '.join(figures)}")
    dealt = [entrant for entrant in entrants if entrant.took]
    opens_at, last = dealt[0].opens_at, max(entrant.dealt_at for entrant in dealt)
    print(f"It opened {opens_at - start:.1f} s after the start. {len(dealt)} had cards {last - opens_at:.1f} s later.")
    print(f"The server used {cpu[1] - cpu[0]:.1f} s of CPU before the start, and {cpu[2] - cpu[1]:.1f} s after.")
    is_whole = len(dealt) == size and not waits["refused"]
    return is_whole and p99(took) < _MOVES_P99 and max(waits["move"]) < _BYSTANDERS_WORST


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--players", type=int, default=500, help="(default: %(default)s)")
    parser.add_argument("--seconds", type=int, default=20, help="of play (default: %(default)s)")
    parser.add_argument("--rush", type=float, default=_RUSH_SECONDS, help="seconds of joining (default: %(default)s)")
    options = parser.parse_args()
    settings = {"KLONDIKE_ARENA_MINUTES": "1", "KLONDIKE_RATE_LIMITS": "on"}
    with harness.scratch_database(options.postgres) as url, harness.klondike(url, None, **settings) as server:
        met = uvloop.run(measure(server, options.players, options.seconds, options.rush))
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
