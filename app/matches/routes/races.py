"""A thin view of the matches that the first win takes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.db.database import Database
from app.errors import NotFoundError
from app.matches import creation, service
from app.matches.dependencies import DirectorDep, FeedDep, note_presence
from app.matches.queries import read_matches
from app.matches.schemas import NewRace, RaceView
from app.matches.views import MatchSnapshot, take_snapshot
from app.players.dependencies import Caller, Competitor, VisitorId
from app.rulebook.schemas import chosen_rules
from app.web.dependencies import API, Address, DatabaseDep, LimiterDep, StreamQuotaDep
from app.web.streams import EVENT_STREAM, EventStream
from klondike_engine.messages import Message

router = APIRouter(prefix=f"{API}/races", tags=["Races"])


async def _race_id(database: DatabaseDep, race_id: str) -> str:
    match = (await database.read(read_matches, [race_id])).get(race_id)
    if match is None or not match.first_win:
        raise NotFoundError(Message("There is no such race."))
    return race_id


RaceId = Annotated[str, Depends(_race_id)]


async def _view(database: Database, race_id: str, viewer_id: str) -> RaceView:
    return (await database.read(take_snapshot, race_id)).race_view(viewer_id)


@router.post("", status_code=201)
async def create_race(
    database: DatabaseDep, limiter: LimiterDep, caller: Competitor, body: NewRace | None = None
) -> RaceView:
    """Host a race. Its id is the invitation: whoever has it can join and watch."""
    rules = chosen_rules(body.rules if body else None)
    await limiter.count_new_game(caller.id)
    return await _view(database, await database.write(creation.create_race, rules, caller.id), caller.id)


@router.get("/{race_id}")
async def get_race(database: DatabaseDep, race: RaceId, visitor_id: VisitorId) -> RaceView:
    """A race. A host who reads it, or listens to its events, counts as present."""
    snapshot = await database.read(take_snapshot, race)
    await note_presence(database, snapshot.match, visitor_id)
    return snapshot.race_view(visitor_id)


@router.get("/{race_id}/events", response_class=Response, responses=EVENT_STREAM)
async def watch_race(
    database: DatabaseDep, feed: FeedDep, quota: StreamQuotaDep, race: RaceId, visitor_id: VisitorId, address: Address
) -> Response:
    """Each `data` is the whole race, the first sent at once. The stream ends after the race is finished."""

    async def encode(snapshot: MatchSnapshot) -> bytes:
        await note_presence(database, snapshot.match, visitor_id)
        return snapshot.race_view(visitor_id).model_dump_json().encode()

    first = await database.read(take_snapshot, race)
    return EventStream(feed, race, first, quota, address, encode)


@router.post("/{race_id}/players")
async def join_race(database: DatabaseDep, caller: Competitor, race: RaceId) -> RaceView:
    """Take a seat; joining twice is harmless. 409 `race_started` or `race_full`."""
    await database.write(service.join_match, race, caller.id)
    return await _view(database, race, caller.id)


@router.delete("/{race_id}/players/me")
async def leave_race(database: DatabaseDep, caller: Caller, race: RaceId) -> RaceView:
    """Give up your seat, or resign if the cards are dealt. If you were the host, the next racer is."""
    await database.write(service.leave_match, race, caller.id)
    return await _view(database, race, caller.id)


@router.post("/{race_id}/start")
async def start_race(
    database: DatabaseDep, director: DirectorDep, limiter: LimiterDep, caller: Caller, race: RaceId
) -> RaceView:
    """Begin a 3-second countdown. Only the host may (else 403 `not_host`), unless `host_away` is true."""
    await limiter.count_new_game(caller.id)
    await director.start(race, caller.id)
    return await _view(database, race, caller.id)


@router.post("/{race_id}/rematch")
async def join_rematch(database: DatabaseDep, director: DirectorDep, caller: Caller, race: RaceId) -> RaceView:
    """Join the rematch of a finished race, and host it if you are the first to ask. Returns the new race."""
    return await _view(database, await director.join_rematch(race, caller.id), caller.id)
