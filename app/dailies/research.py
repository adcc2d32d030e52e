"""Every game on a closed daily's boards, as one file for research."""

from collections.abc import AsyncIterator

from pydantic_core import to_json

from app.clock import rfc3339
from app.contests.rows import Contest
from app.dailies.days import Day
from app.dailies.queries import Daily
from app.db.database import Database
from app.db.transaction import Transaction
from app.games.ranked import ranked_games
from app.scheduling.long_work import run_long
from app.schemas import Json

_GAMES_AT_ONCE = 50
_FIGURES = ("won", "cards", "score", "undos")


async def game_lines(database: Database, daily: Daily) -> AsyncIterator[bytes]:
    """A JSON line for each game, with all that it takes to replay it."""
    after: str | None = ""
    while after is not None:
        games, after = await database.read_long(_read_games, daily.day, daily.contest, after)
        yield await run_long(_lines_of, games)


def _lines_of(games: list[Json]) -> bytes:
    return b"".join(to_json(game) + b"\n" for game in games)


def _read_games(tx: Transaction, day: Day, contest: Contest, after_player_id: str) -> tuple[list[Json], str | None]:
    deal = {**day._asdict(), "seed": contest.seed, "deck": contest.deck}
    found = ranked_games(tx, contest.id, after_player_id, _GAMES_AT_ONCE)
    games = [
        {
            **deal,
            **{name: getattr(result, name) for name in _FIGURES},
            "finished_at": rfc3339(result.finished_at),
            **dict(game),
        }
        for result, game in found
        if game
    ]
    return games, found[-1][0].player_id if found else None
