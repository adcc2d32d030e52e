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

_GAMES_AT_ONCE = 50
_FIGURES = ("won", "cards", "score", "undos")


async def game_lines(database: Database, daily: Daily) -> AsyncIterator[bytes]:
    """A JSON line for each game, with all that it takes to replay it."""
    after: str | None = ""
    while after is not None:
        lines, after = await database.read_long(_read_lines, daily.day, daily.contest, after)
        yield lines


def _read_lines(tx: Transaction, day: Day, contest: Contest, after_player_id: str) -> tuple[bytes, str | None]:
    deal = {**day._asdict(), "seed": contest.seed, "deck": contest.deck}
    found = ranked_games(tx, contest.id, after_player_id, _GAMES_AT_ONCE)
    games = (
        {
            **deal,
            **{name: getattr(result, name) for name in _FIGURES},
            "finished_at": rfc3339(result.finished_at),
            **dict(game),
        }
        for result, game in found
        if game
    )
    return b"".join(to_json(game) + b"\n" for game in games), found[-1][0].player_id if found else None
