"""What a board costs with a million results, against a thousand. Times are whole requests, database included."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from statistics import median
from typing import NamedTuple

import uvloop

from app.clock import date_of, system_clock
from app.contests.rows import ORDERS, Result
from app.dailies.days import Day
from app.db.database import Database
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.paging import encode_cursor
from app.players.tokens import issue_token
from bench.server import harness
from bench.server.client import Client
from bench.server.filling import fill_board, made_up_results

_REPEATS = 100
_SMALL = 1000


class Filled(NamedTuple):
    port: int
    day: Day
    deep: Result
    """A result near the bottom in every order, at the end of a huge tie."""
    deep_token: str


@contextmanager
def filled_server(postgres: str | None, size: int) -> Iterator[Filled]:
    day = Day(date_of(system_clock()), "draw3")
    results = made_up_results(day, size)
    deep = next(one for one in reversed(results[: size * 7 // 10]) if one.elapsed_ms == 5_000 and not one.undos)
    with harness.scratch_database(postgres) as database_url:
        migrate(url := parse_url(database_url))
        with closing(Database(url)) as database:
            uvloop.run(database.write(fill_board, day, results))
            token = uvloop.run(database.write(issue_token, deep.player_id, "api"))
        del results
        with harness.klondike(database_url) as server:
            yield Filled(server.port, day, deep, token.secret)


async def _finish_a_game(board: Filled) -> float:
    client = await Client.as_guest(board.port)
    game = await client.call("POST", f"/dailies/{board.day.contest_id}/games")
    took = await client.timed("POST", f"/games/{game['id']}/resign")
    client.writer.close()
    return took


async def _requests(board: Filled) -> dict[str, Callable[[], Awaitable[float]]]:
    visitor, player = await Client.open(board.port), await Client.open(board.port)
    player.token = board.deep_token
    rankings = {
        f"by {by}": (f"/dailies/{board.day.contest_id}/leaderboard?by={by}", board.deep.entry(by).key) for by in ORDERS
    }
    rankings["no undo"] = (rankings["by score"][0] + "&undos=none", rankings["by score"][1])
    rankings["standings"] = (f"/standings/{board.day.rules}/all?league=people", board.deep.standing().entry().key)
    requests: dict[str, Callable[[], Awaitable[float]]] = {}
    for name, (path, key) in rankings.items():
        requests[f"{name}: top page"] = partial(visitor.timed, "GET", path)
        requests[f"{name}: deep page"] = partial(visitor.timed, "GET", f"{path}&cursor={encode_cursor(key)}")
        requests[f"{name}: own rank"] = partial(player.timed, "GET", f"{path}&limit=1")
    requests["a profile"] = partial(visitor.timed, "GET", f"/players/{board.deep.player_id}")
    return requests | {"finishing a game": partial(_finish_a_game, board)}


async def measure(small: Filled, large: Filled, size: int) -> None:
    on_small, on_large = await _requests(small), await _requests(large)
    print(f"{'median ms':24}{_SMALL:>10,}{size:>12,}{'ratio':>8}")
    for name in on_small:
        pairs = [(await on_small[name](), await on_large[name]()) for _ in range(_REPEATS)]
        few, many = (median(times) * 1000 for times in zip(*pairs, strict=True))
        print(f"{name:24}{few:10.2f}{many:12.2f}{many / few:8.2f}")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--results", type=int, default=1_000_000, help="on the large board (default: %(default)s)")
    options = parser.parse_args()
    with filled_server(options.postgres, options.results) as large, filled_server(options.postgres, _SMALL) as small:
        uvloop.run(measure(small, large, options.results))


if __name__ == "__main__":
    main()
