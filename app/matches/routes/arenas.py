"""Finding and joining the matches that the site hosts. All else about one is under `/matches`."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.clock import MINUTE
from app.languages import reader_language
from app.matches import arenas
from app.matches.arena_lists import read_arenas
from app.matches.dependencies import PLAYERS_IN_A_STREAM, name_in, view_of
from app.matches.schemas import ArenaView, MatchView, NameInMatch, Stage
from app.matches.timetable import ROUND_MINUTES, ROUNDS
from app.players.dependencies import Competitor, NamesDep, VisitorId
from app.schemas import Json, Page
from app.web.calendars import CALENDAR_FILE, Event, calendar_file
from app.web.dependencies import API, ARRIVED_AT, Cursor, DatabaseDep, SettingsDep, SiteUrl
from klondike_engine.messages import Message
from klondike_engine.rules.presets import PRESETS

router = APIRouter(prefix=f"{API}/arenas", tags=["Matches"])


@router.get("")
async def list_arenas(
    database: DatabaseDep,
    settings: SettingsDep,
    visitor_id: VisitorId,
    status: Stage = "waiting",
    limit: Annotated[int, Query(ge=1, le=50)] = 20,
    cursor: Cursor = None,
) -> Page[ArenaView]:
    """The coming arenas, soonest first. With `running` or `finished`, those that have begun, latest first."""
    return await database.read(read_arenas, status, settings.arena_minutes, visitor_id, limit, cursor)


@router.post("/{arena_id}/players", response_model=MatchView)
async def join_arena(
    request: Request,
    database: DatabaseDep,
    settings: SettingsDep,
    names: NamesDep,
    caller: Competitor,
    arena_id: str,
    body: NameInMatch | None = None,
) -> Json:
    """Take a seat, before the start or for the next round; twice is harmless.

    409 `match_full`, or `match_finished` once the last round has opened.
    The reply is a match with the arena's id. As in a stream, its `players` are only the first 16.
    """
    name = await name_in(body, names, caller)
    await database.write(
        arenas.join_arena, arena_id, settings.arena_minutes, caller.id, name, request.scope[ARRIVED_AT]
    )
    return await view_of(database, arena_id, caller.id, PLAYERS_IN_A_STREAM)


@router.get("/{arena_id}/calendar", response_class=Response, responses=CALENDAR_FILE)
async def download_arena_calendar(
    site: SiteUrl, database: DatabaseDep, settings: SettingsDep, arena_id: str
) -> Response:
    """An iCalendar file of one arena, with a reminder five minutes before."""
    arena = await database.read(arenas.find_arena, arena_id, settings.arena_minutes)
    title = Message("{site} arena: {game}", site=settings.site_name, game=PRESETS[arena.rules.preset].name)
    times = arena.starts_at, arena.starts_at + ROUNDS * ROUND_MINUTES * MINUTE
    return calendar_file(Event(arena.id, title.say(reader_language()), f"{site}/matches", *times), database.clock())
