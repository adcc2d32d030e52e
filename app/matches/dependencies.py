from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Path, Request

from app.db.database import Database, DatabaseUnavailableError
from app.db.transaction import Transaction
from app.games.dependencies import ExpiryDep
from app.matches.director import Director
from app.matches.queries import contests_of, read_match, read_matches
from app.matches.rows import Match
from app.matches.schemas import MAX_DEALS, NameInMatch
from app.matches.service import note_host_seen
from app.matches.views import MatchSnapshot, read_own_attempts, take_snapshot, take_snapshots
from app.players.dependencies import Caller
from app.players.name_policy import NamePolicy
from app.players.queries import Player
from app.schemas import Json
from app.web.dependencies import DatabaseDep, provided
from app.web.streams import Feed

PLAYERS_IN_A_STREAM = 16


class MatchFeed(Feed[str, MatchSnapshot]):
    interval_seconds = 0.4

    def read(self, tx: Transaction, topics: list[str]) -> dict[str, MatchSnapshot]:
        return take_snapshots(tx, read_matches(tx, topics).values())

    def is_last(self, snapshot: MatchSnapshot) -> bool:
        return snapshot.match.status == "finished"


async def expire_match_games(request: Request, database: DatabaseDep, expiry: ExpiryDep) -> None:
    """Those of the match or race in the path, if there is one."""
    if match_id := request.path_params.get("match_id") or request.path_params.get("race_id"):
        await expiry.of_contests(await database.read(contests_of, match_id))


async def view_of(database: Database, match_id: str, viewer_id: str | None, most_players: int | None = None) -> Json:
    """A `schemas.MatchView`. A whole class asks at once, so they share what they have in common."""
    snapshot = await database.read_long(take_snapshot, match_id)
    return snapshot.view(viewer_id, await database.read(read_own_attempts, [snapshot.match], viewer_id), most_players)


async def name_in(body: NameInMatch | None, names: NamePolicy, caller: Player) -> str | None:
    return None if body is None or body.name is None else await names.parse_for(caller, body.name, in_match=True)


async def _match(database: DatabaseDep, match_id: str) -> Match:
    return await database.read(read_match, match_id)


async def _player_id(caller: Caller, player_id: Annotated[str, Path(description="An id, or `me`.")]) -> str:
    return caller.id if player_id == "me" else player_id


MatchDep = Annotated[Match, Depends(_match)]
PlayerId = Annotated[str, Depends(_player_id)]
DealNumber = Annotated[int, Path(description=f"From 1 to at most {MAX_DEALS}.")]
DirectorDep = Annotated[Director, provided(Director)]
FeedDep = Annotated[MatchFeed, provided(MatchFeed)]


async def note_presence(database: Database, match: Match, viewer_id: str | None) -> None:
    """A host who looks at the lobby is not away."""
    if match.run_by == "players" and not match.contests and viewer_id is not None and viewer_id == match.host_id:
        with suppress(DatabaseUnavailableError):
            await database.write(note_host_seen, match.id)
