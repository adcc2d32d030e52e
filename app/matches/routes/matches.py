from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic_core import to_json

from app.boards.ratings import read_history, read_top
from app.boards.schemas import RatedPlayer, RatingHistory
from app.codes import qr_code, read_code
from app.errors import NotFoundError
from app.games.dependencies import ExpiryDep
from app.matches import hosting, house, listing, quick, service
from app.matches.dependencies import (
    PLAYERS_IN_A_STREAM,
    DirectorDep,
    FeedDep,
    MatchDep,
    PlayerId,
    name_in,
    note_presence,
    view_of,
)
from app.matches.queries import contests_of, id_for_code
from app.matches.schemas import (
    MatchChanges,
    MatchSummary,
    MatchView,
    NameInMatch,
    NewHousePlayer,
    NewMatch,
    NewQuickRace,
)
from app.matches.views import MatchSnapshot, OwnAttempts, read_own_attempts, take_snapshot
from app.players.dependencies import Caller, Competitor, NamesDep, VisitorId
from app.rulebook.schemas import chosen_rules
from app.schemas import Json, Page
from app.web import limits
from app.web.dependencies import (
    API,
    Address,
    Cursor,
    DatabaseDep,
    LimiterDep,
    SiteUrl,
    StreamQuotaDep,
    WhileConnected,
)
from app.web.problems import NO_SUCH_ADDRESS
from app.web.streams import EVENT_STREAM, EventStream
from klondike_engine.messages import Message

router = APIRouter(prefix=API, tags=["Matches"])

_MATCH = "/matches/{match_id}"
_DEALS_IN_A_STREAM = 20
_SVG = "image/svg+xml"

_Active = Annotated[bool, Query(description="Leave out finished matches.")]
_Everyone = Annotated[bool, Query(description=f"List every player, not only the first {PLAYERS_IN_A_STREAM}.")]
_EveryDeal = Annotated[bool, Query(description=f"List every deal, not only {_DEALS_IN_A_STREAM} current ones.")]
_Limit = Annotated[int, Query(ge=1, le=50)]


@router.post("/matches", status_code=201, response_model=MatchView, dependencies=[WhileConnected])
async def create_match(
    database: DatabaseDep,
    director: DirectorDep,
    limiter: LimiterDep,
    names: NamesDep,
    caller: Competitor,
    body: NewMatch,
) -> Json:
    """Host a match or, with `from_game`, a challenge. 422 `invalid_schedule`; 403 `embargoed`."""
    await limiter.count((limits.NEW_MATCHES, caller.id), (limits.NEW_GAMES_BY_ADDRESS, limiter.address))
    if body.name is not None:
        body.name = await names.parse_title(body.name)
    return await view_of(database, await director.create(body, caller.id), caller.id)


@router.get("/matches", response_model=Page[MatchSummary])
async def list_matches(
    database: DatabaseDep, caller: Caller, active: _Active = False, limit: _Limit = 20, cursor: Cursor = None
) -> Json:
    """The matches that the caller sits in or hosts, newest first."""
    return await database.read(listing.read_page, caller.id, None, active, limit, cursor)


@router.get("/groups/{group_id}/matches", response_model=Page[MatchSummary])
async def list_group_matches(
    database: DatabaseDep,
    caller: Caller,
    group_id: str,
    active: _Active = False,
    limit: _Limit = 20,
    cursor: Cursor = None,
) -> Json:
    """A group's matches, newest first."""
    return await database.read(listing.read_page, caller.id, group_id, active, limit, cursor)


@router.get(_MATCH, response_model=MatchView)
async def get_match(database: DatabaseDep, match: MatchDep, visitor_id: VisitorId, everyone: _Everyone = True) -> Json:
    """A match. Its id is the invitation: whoever has it can join and watch."""
    await note_presence(database, match, visitor_id)
    return await view_of(database, match.id, visitor_id, None if everyone else PLAYERS_IN_A_STREAM)


@router.get("/match-codes/{code}", response_model=MatchView)
async def get_match_by_code(
    database: DatabaseDep, limiter: LimiterDep, visitor_id: VisitorId, code: Annotated[str, Path(max_length=100)]
) -> Json:
    """A match by its code, in any letter case and with any spaces or hyphens. Wrong codes are limited."""
    wanted = read_code(code)
    match_id = await limiter.count_misses((limits.WRONG_CODES, limiter.address), lambda tx: id_for_code(tx, wanted))
    if match_id is None:
        raise NotFoundError(Message("No match has that code. Check it and try again."))
    return await view_of(database, match_id, visitor_id)


@router.get(_MATCH + "/events", response_class=Response, responses=EVENT_STREAM)
async def watch_match(
    database: DatabaseDep,
    feed: FeedDep,
    quota: StreamQuotaDep,
    match_id: str,
    visitor_id: VisitorId,
    address: Address,
    everyone: _Everyone = False,
    every_deal: _EveryDeal = False,
) -> Response:
    """Each `data` is the match, the first sent at once. The stream ends after the match is finished."""
    own: OwnAttempts = {}
    own_key = None
    most_players, most_deals = None if everyone else PLAYERS_IN_A_STREAM, None if every_deal else _DEALS_IN_A_STREAM

    async def encode(snapshot: MatchSnapshot) -> bytes:
        nonlocal own, own_key
        await note_presence(database, snapshot.match, visitor_id)
        if snapshot.own_attempts_key != own_key:
            own = await database.read(read_own_attempts, [snapshot.match], visitor_id, most_deals)
            own_key = snapshot.own_attempts_key
        return to_json(snapshot.view(visitor_id, own, most_players, most_deals))

    return EventStream(feed, match_id, await database.read_long(take_snapshot, match_id), quota, address, encode)


@router.get(_MATCH + "/qr", response_class=Response, responses={200: {"content": {_SVG: {}}}})
async def get_qr_code(site: SiteUrl, match: MatchDep) -> Response:
    """A QR code of the address at which to join."""
    link = f"{site}/join?code={match.code}" if match.code else f"{site}/match?id={match.id}"
    if (image := qr_code(link)) is None:
        raise NotFoundError(NO_SUCH_ADDRESS)
    return Response(image, media_type=_SVG)


@router.patch(_MATCH, response_model=MatchView)
async def change_match(
    database: DatabaseDep, names: NamesDep, caller: Caller, match: MatchDep, body: MatchChanges
) -> Json:
    """For the host. New `minutes` apply to games that begin from now on. 403 `name_fixed`."""
    if body.name is not None:
        body.name = await names.parse_title(body.name, match.name)
    await database.write(hosting.change_settings, match.id, caller.id, body.model_dump(exclude_none=True))
    return await view_of(database, match.id, caller.id)


@router.post(_MATCH + "/players", response_model=MatchView)
async def join_match(
    database: DatabaseDep, names: NamesDep, caller: Competitor, match_id: str, body: NameInMatch | None = None
) -> Json:
    """Take a seat; joining twice is harmless. 409 `match_full`, `match_locked` or `match_finished`."""
    await database.write(service.join_match, match_id, caller.id, await name_in(body, names, caller))
    return await view_of(database, match_id, caller.id)


@router.patch(_MATCH + "/players/{player_id}", response_model=MatchView)
async def rename_player(
    database: DatabaseDep, names: NamesDep, caller: Caller, match_id: str, player: PlayerId, body: NameInMatch
) -> Json:
    """Change your name in this match or, as the host, anyone's. Null brings back the player's own."""
    await database.write(service.rename_in_match, match_id, caller.id, player, await name_in(body, names, caller))
    return await view_of(database, match_id, caller.id)


@router.delete(_MATCH + "/players/{player_id}", response_model=MatchView)
async def remove_player(database: DatabaseDep, caller: Caller, match_id: str, player: PlayerId) -> Json:
    """Leave or, as the host, remove someone. A game in play is given up. Closed deals keep their points."""
    if player == caller.id:
        await database.write(service.leave_match, match_id, player)
    else:
        await database.write(service.remove_player, match_id, caller.id, player)
    return await view_of(database, match_id, caller.id)


@router.post(_MATCH + "/house-players", response_model=MatchView)
async def seat_house_player(database: DatabaseDep, caller: Caller, match_id: str, body: NewHousePlayer) -> Json:
    """For the host: seat the house player of a level. Asking twice is harmless."""
    await database.write(house.seat_house_player, match_id, caller.id, body.level)
    return await view_of(database, match_id, caller.id)


@router.post(_MATCH + "/start", response_model=MatchView, dependencies=[WhileConnected])
async def start_deal(
    database: DatabaseDep, director: DirectorDep, limiter: LimiterDep, caller: Caller, match_id: str
) -> Json:
    """For the host of a live match: deal the next deal to everyone, in 3 seconds. 409 `deal_in_play`."""
    await limiter.count_new_game(caller.id)
    await director.start(match_id, caller.id)
    return await view_of(database, match_id, caller.id)


@router.post(_MATCH + "/end", response_model=MatchView)
async def end_match(database: DatabaseDep, expiry: ExpiryDep, caller: Caller, match_id: str) -> Json:
    """For the host: close the open deals, and drop those that have not opened."""
    await database.write(hosting.end_match, match_id, caller.id)
    await expiry.of_contests(await database.read(contests_of, match_id))
    return await view_of(database, match_id, caller.id)


@router.post(_MATCH + "/rematch", response_model=MatchView)
async def join_match_rematch(database: DatabaseDep, director: DirectorDep, caller: Caller, match_id: str) -> Json:
    """For a finished race: join its rematch, and host it if you are the first to ask."""
    return await view_of(database, await director.join_rematch(match_id, caller.id), caller.id)


@router.post("/quick-races", response_model=MatchView)
async def race_now(
    database: DatabaseDep,
    director: DirectorDep,
    limiter: LimiterDep,
    caller: Competitor,
    body: NewQuickRace | None = None,
) -> Json:
    """A race against someone who waits for the same rules or, after ten seconds, a house player.

    It starts by itself, and says beforehand whether it is `rated`. Asking again gives the same race until your game
    in it is over. Leaving before your first move cancels it.
    """
    rules = chosen_rules(body.rules if body else None)
    await limiter.count_new_game(caller.id)
    match_id = await database.write(quick.enter, rules, caller, bool(body and body.house))
    await director.start_if_full(match_id)
    return await view_of(database, match_id, caller.id)


@router.get("/players/me/rating")
async def get_my_rating(database: DatabaseDep, caller: Caller) -> RatingHistory:
    """The caller's rating from quick races. It changes a moment after a race is won or over."""
    return await database.read(read_history, caller.id)


@router.get("/ratings")
async def list_top_ratings(database: DatabaseDep) -> Page[RatedPlayer]:
    """The 100 best-rated accounts, with provisional ratings last."""
    return Page(items=await database.read(read_top, 100), next_cursor=None)
