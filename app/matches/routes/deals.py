"""Playing a match's deals, and their results."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic_core import to_json

from app.boards.spreadsheets import LEADERBOARD_COLUMNS
from app.boards.window import Reader
from app.contests.embargo import embargoed
from app.contests.queries import find_result
from app.db.database import Database
from app.games.dependencies import ExpiryDep
from app.games.ranked import get_ranked_game, read_ranked_games
from app.games.replays import replay_of_game
from app.games.schemas import GameView, RankedGame, Replay
from app.games.views import game_view
from app.languages import reader_language
from app.matches import hosting, service
from app.matches.dependencies import DealNumber, MatchDep, view_of
from app.matches.points import count_points, uncounted_contests
from app.matches.queries import contests_of
from app.matches.roster import read_roster
from app.matches.schemas import DealBoard, MatchStandings, MatchView
from app.matches.standings import Scoreboard, read_deal_board, read_standings
from app.players.dependencies import Caller, VisitorId
from app.players.schemas import PlayerBadge
from app.scheduling.long_work import run_long
from app.schemas import Json, Page
from app.web.dependencies import API, CountDownload, Cursor, DatabaseDep, Limit, Undos
from app.web.downloads import CSV_FILE, RECORD_FILE, EncodedJson, Separator, csv_file, record_file
from klondike_engine.formats.record import write_record

router = APIRouter(prefix=f"{API}/matches/{{match_id}}", tags=["Matches"])

_DEAL = "/deals/{number}"
_DEALS_COUNTED_AT_ONCE = 4
_EVERYONE = Reader(limit=1_000_000)


@router.post(
    _DEAL + "/games",
    status_code=201,
    response_model=GameView,
    responses={200: {"model": GameView, "description": "The game that the caller already had"}},
)
async def begin_deal(
    response: Response, database: DatabaseDep, caller: Caller, match: MatchDep, number: DealNumber
) -> Json:
    """Your one game of a deal. Its clock never pauses. 409 `deal_not_open`, or `not_dealt_in` for a latecomer."""
    stored, is_new = await database.read(service.find_own_game, match, number, caller.id), False
    if stored is None:
        stored, is_new = await database.write(service.begin_deal, match.id, number, caller.id)
    response.status_code = 201 if is_new else 200
    return game_view(stored)


@router.post(_DEAL + "/end", response_model=MatchView)
async def end_deal(database: DatabaseDep, expiry: ExpiryDep, caller: Caller, match_id: str, number: DealNumber) -> Json:
    """For the host: close a deal now. An open game ranks as it stands, but one with `can_finish` is finished."""
    await database.write(hosting.end_deal, match_id, caller.id, number)
    await expiry.of_contests(await database.read(contests_of, match_id))
    return await view_of(database, match_id, caller.id)


@router.get(_DEAL + "/leaderboard")
async def get_deal_leaderboard(
    database: DatabaseDep,
    match: MatchDep,
    number: DealNumber,
    visitor_id: VisitorId,
    limit: Limit = 50,
    cursor: Cursor = None,
    undos: Undos = "any",
) -> DealBoard:
    """Most cards home first; winners then rank by the match's `by`. All else is a tie."""
    board = await database.read_long(read_deal_board, match, number, undos == "none")
    return DealBoard(**board.shown_to(Reader(limit, cursor, visitor_id)))


async def _standings(database: Database, match_id: str) -> Scoreboard:
    """Points that are not kept yet are counted in short turns, so that other boards get in between."""
    uncounted = await database.read_long(uncounted_contests, match_id)
    for start in range(_DEALS_COUNTED_AT_ONCE, len(uncounted), _DEALS_COUNTED_AT_ONCE):
        await database.read_long(count_points, match_id, uncounted[start : start + _DEALS_COUNTED_AT_ONCE])
    return await database.read_long(read_standings, match_id)


@router.get("/standings", response_model=MatchStandings)
async def get_match_standings(
    database: DatabaseDep, match_id: str, visitor_id: VisitorId, limit: Limit = 500, cursor: Cursor = None
) -> Response:
    """Each player's `best` deals added up. An open deal counts as it stands."""
    board = await _standings(database, match_id)
    return EncodedJson(await run_long(to_json, board.shown_to(Reader(limit, cursor, visitor_id))))


async def _one_page(rows: list[Sequence[object]]) -> AsyncIterator[list[Sequence[object]]]:
    yield rows


@router.get(_DEAL + "/leaderboard/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_deal_leaderboard(
    database: DatabaseDep, separator: Separator, match: MatchDep, number: DealNumber, undos: Undos = "any"
) -> Response:
    """The whole of a deal's leaderboard."""
    board = DealBoard(**(await database.read_long(read_deal_board, match, number, undos == "none")).shown_to(_EVERYONE))
    columns = ("points", *LEADERBOARD_COLUMNS)
    rows = [[row.rank, row.label, *(getattr(row, column) for column in columns)] for row in board.items]
    return csv_file(
        f"klondike-match-{match.id}-{number}.csv", _one_page([("rank", "name", *columns), *rows]), separator
    )


@router.get("/standings/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_match_standings(database: DatabaseDep, separator: Separator, match: MatchDep) -> Response:
    """The whole of the standings, with a column for each deal."""
    standings = MatchStandings(**(await _standings(database, match.id)).shown_to(_EVERYONE))
    header = ("rank", "name", "points", *(f"deal_{deal.number}" for deal in match.deals))
    rows = [[row.rank, row.label, row.points, *row.deals] for row in standings.items]
    return csv_file(f"klondike-match-{match.id}.csv", _one_page([header, *rows]), separator)


async def _watchable(database: DatabaseDep, match: MatchDep, number: DealNumber, visitor_id: VisitorId) -> str:
    """The id of a contest whose games the caller may see: anyone's once it closes, and a challenge's finishers'."""
    deal, contest_id = match.deal(number), match.contest_id(number)
    own = await database.read(find_result, contest_id, visitor_id or "") if match.run_by == "maker" else None
    if deal.status != "finished" and own is None:
        raise embargoed(deal.contest and deal.contest.closes_at)
    return contest_id


Watchable = Annotated[str, Depends(_watchable)]


@router.get(_DEAL + "/games", dependencies=[CountDownload])
async def list_match_games(
    database: DatabaseDep,
    match_id: str,
    contest_id: Watchable,
    limit: Annotated[int, Query(ge=1, le=100)] = 50,
    cursor: Cursor = None,
) -> Page[RankedGame]:
    """Every game on a deal's board, with its log. 403 `embargoed` until it closes or, in a challenge, you finish."""
    page = await database.read_long(read_ranked_games, contest_id, limit, cursor)
    seats = (await database.read(read_roster, match_id)).seats
    removed = {key: {"player": PlayerBadge.of(seat.player)} for key, seat in seats.items() if seat.state == "removed"}
    games = [game.model_copy(update=removed.get(game.player.id)) for game in page.items]
    return Page(items=games, next_cursor=page.next_cursor)


@router.get(_DEAL + "/games/{player_id}", response_model=Replay, dependencies=[CountDownload])
async def watch_match_game(database: DatabaseDep, match_id: str, contest_id: Watchable, player_id: str) -> Response:
    """A player's game, with the table after every move."""
    stored = await database.read(get_ranked_game, contest_id, player_id)
    seat = (await database.read(read_roster, match_id)).seats.get(player_id)
    return EncodedJson(await database.read_long(replay_of_game, stored, reader_language(), seat and seat.player))


@router.get(
    _DEAL + "/games/{player_id}/record", response_class=Response, responses=RECORD_FILE, dependencies=[CountDownload]
)
async def download_match_game(database: DatabaseDep, contest_id: Watchable, player_id: str) -> Response:
    """A player's game, as a text record."""
    row, game, _ = await database.read(get_ranked_game, contest_id, player_id)
    return record_file(row.id, write_record(game, row.seed))
