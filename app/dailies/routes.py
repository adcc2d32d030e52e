from dataclasses import dataclass, field
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import StreamingResponse

from app.boards.queries import read_standings
from app.boards.schemas import Leaderboard, Standings
from app.boards.window import Reader
from app.contests.queries import read_leaderboard
from app.contests.rows import BoardKey, Order
from app.dailies import queries
from app.dailies.days import DailyRules
from app.dailies.dependencies import (
    BoardDep,
    ClosedDaily,
    CountedDaily,
    DailyDep,
    DayDep,
    DealsDep,
    SeasonDep,
    leaderboard_csv,
    standings_csv,
)
from app.dailies.practice import practise
from app.dailies.research import game_lines
from app.dailies.schemas import DailyView, Practice, ShareText, Today
from app.dailies.sharing import share_text
from app.db.transaction import Transaction
from app.errors import ConflictError, NotFoundError
from app.games.dependencies import ExpiryDep
from app.games.queries import find_attempt
from app.games.ranked import get_ranked_game, read_ranked_games
from app.games.replays import replay_of_game, replay_of_line
from app.games.schemas import GameView, RankedGame, Replay
from app.games.service import begin_attempt
from app.games.store import deal_of
from app.games.views import game_view
from app.languages import reader_language
from app.players.dependencies import Caller, VisitorId, check_ranked_play
from app.scheduling.long_work import run_long
from app.schemas import Json, Page
from app.web.dependencies import (
    API,
    Address,
    CountDownload,
    Cursor,
    DatabaseDep,
    LanguageDep,
    Limit,
    LimiterDep,
    SettingsDep,
    SiteUrl,
    StreamQuotaDep,
    provided,
)
from app.web.downloads import (
    CSV_FILE,
    JSON_LINES,
    JSON_LINES_FILE,
    RECORD_FILE,
    EncodedJson,
    Separator,
    attachment,
    record_file,
)
from app.web.streams import EVENT_STREAM, EventStream, Feed
from klondike_engine.formats.record import write_record
from klondike_engine.messages import Language, Message
from klondike_engine.rules.game import Game

router = APIRouter(prefix=f"{API}/dailies", tags=["Dailies"])
board_router = APIRouter(prefix=API, tags=["Boards"])
replay_router = APIRouter(
    prefix=f"{API}/dailies/{{date}}/{{rules}}/games", tags=["Replays"], dependencies=[CountDownload]
)

_LEADERBOARD = "/dailies/{date}/{rules}/leaderboard"
_STANDINGS = "/standings/{rules}/{period}"
_LIVE_ROWS = 25


@dataclass(frozen=True)
class LiveBoard:
    top: Leaderboard
    events: dict[Language, bytes] = field(default_factory=dict, compare=False)

    async def encode(self) -> bytes:
        """Once for each language, however many listen."""
        if (language := reader_language()) not in self.events:
            self.events[language] = self.top.model_dump_json().encode()
        return self.events[language]


def _live_top(tx: Transaction, board: BoardKey) -> LiveBoard:
    return LiveBoard(queries.read_daily_board(tx, board, Reader(_LIVE_ROWS)))


class BoardFeed(Feed[BoardKey, LiveBoard]):
    interval_seconds = 0.8

    def read(self, tx: Transaction, topics: list[BoardKey]) -> dict[BoardKey, LiveBoard]:
        return {board: _live_top(tx, board) for board in topics}


@router.get("")
async def list_dailies(
    database: DatabaseDep, visitor_id: VisitorId, rules: DailyRules = "draw3", limit: Limit = 31, cursor: Cursor = None
) -> Page[DailyView]:
    """The archive: every daily up to today's, newest first."""
    return await database.read(queries.read_archive, rules, Reader(limit, cursor, visitor_id))


@router.get("/today")
async def get_today(database: DatabaseDep, visitor_id: VisitorId) -> Today:
    """Today's dailies at a glance, with the caller's attempts and streak."""
    return await database.read(queries.read_today, visitor_id)


@router.get("/{date}/{rules}")
async def get_daily(database: DatabaseDep, daily: DailyDep, visitor_id: VisitorId) -> DailyView:
    """A daily. Tomorrow's commitment can be read; later dates are 404."""
    return (await database.read(queries.daily_views, [daily], visitor_id))[0]


@router.post(
    "/{date}/{rules}/games",
    status_code=201,
    response_model=GameView,
    responses={200: {"model": GameView, "description": "The attempt that the caller had already begun"}},
)
async def begin_daily(
    response: Response, database: DatabaseDep, settings: SettingsDep, deals: DealsDep, caller: Caller, day: DayDep
) -> Json:
    """Begin your one attempt. The clock starts now and never pauses.

    An attempt begins only on its own date: else 409 `daily_not_open` or `daily_closed`.
    """
    stored, is_new = await database.read(find_attempt, day.contest_id, caller.id), False
    if stored is None:
        day.require_today(database.clock())
        check_ranked_play(settings, caller)
        contest = (await deals.get(day)).contest
        if database.clock() >= contest.closes_at:  # by a clock that has since been set back
            raise ConflictError("daily_closed", Message("This daily closed early. You can play it unranked."))
        stored, is_new = await database.write(begin_attempt, caller.id, contest, "daily")
    response.status_code = 201 if is_new else 200
    return game_view(stored)


@router.post(
    "/{date}/{rules}/practice",
    status_code=201,
    response_model=GameView,
    responses={200: {"model": GameView, "description": "With `resume`, the game that the caller had already begun"}},
)
async def practise_daily(
    response: Response,
    database: DatabaseDep,
    limiter: LimiterDep,
    caller: Caller,
    daily: DailyDep,
    body: Practice | None = None,
) -> Json:
    """Play a daily unranked, as often as you like. Until its close, 403 `embargoed` unless your attempt is over.

    Before the close it is a further try, which is under the embargo. A win before the close counts for the streak.
    """
    await limiter.count_new_game(caller.id)
    stored, is_new = await database.write(practise, caller.id, daily.contest, body or Practice.model_validate({}))
    response.status_code = 201 if is_new else 200
    return game_view(stored)


@router.get("/{date}/{rules}/line", response_model=Replay, dependencies=[CountDownload])
async def watch_daily_line(daily: ClosedDaily, of: Literal["par", "house"] = "par") -> Response:
    """The shortest win known, or the house's game, with the table after every move. 403 `embargoed` until the close."""
    line = daily.targets and (daily.targets.par_line if of == "par" else daily.targets.house_line)
    if not isinstance(line, str):
        raise NotFoundError(Message("That game has not been worked out yet."))
    deal = deal_of(daily.contest, "daily")
    game = Game.start(deal.rules, deal.deck).play_all(line.split())
    return EncodedJson(await run_long(replay_of_line, game))


@board_router.get(_LEADERBOARD)
async def get_leaderboard(
    database: DatabaseDep, board: BoardDep, visitor_id: VisitorId, limit: Limit = 50, cursor: Cursor = None
) -> Leaderboard:
    """Finished attempts: most cards on the foundations, then `by`, then time, then who finished first."""
    return await database.read_long(queries.read_daily_board, board, Reader(limit, cursor, visitor_id))


@board_router.get(_LEADERBOARD + "/events", response_class=Response, responses=EVENT_STREAM)
async def watch_leaderboard(
    database: DatabaseDep,
    feed: Annotated[BoardFeed, provided(BoardFeed)],
    quota: StreamQuotaDep,
    board: BoardDep,
    address: Address,
) -> Response:
    """Each `data` is the top of the board, the same for everyone: at once, then whenever it changes."""
    return EventStream(feed, board, await database.read_long(_live_top, board), quota, address, LiveBoard.encode)


@board_router.get(_LEADERBOARD + "/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_leaderboard(
    database: DatabaseDep, separator: Separator, expiry: ExpiryDep, board: BoardDep
) -> Response:
    """The whole board."""
    return await leaderboard_csv(database, expiry, board, separator)


@board_router.get("/dailies/{date}/{rules}/share")
async def get_share_text(
    site_url: SiteUrl,
    settings: SettingsDep,
    database: DatabaseDep,
    language: LanguageDep,
    daily: DailyDep,
    caller: Caller,
    by: Order = "score",
) -> ShareText:
    """The caller's result as text that spoils nothing."""
    board = BoardKey(daily.contest.id, "bots" if caller.bot else "people", by)
    found = await database.read(read_leaderboard, board, Reader(1, player_id=caller.id))
    if found.me is None:
        raise NotFoundError(Message("You have no result on this board."))
    site, url = settings.site_name, f"{site_url}/"
    return ShareText(text=share_text(daily.day, by, found.me, found.total, site, url, language))


@board_router.get(_STANDINGS)
async def get_standings(
    database: DatabaseDep, season: SeasonDep, visitor_id: VisitorId, limit: Limit = 50, cursor: Cursor = None
) -> Standings:
    """Points from the dailies of a week (Monday to Sunday, UTC), a month, or all time. Less time breaks a tie."""
    return await database.read_long(read_standings, season, Reader(limit, cursor, visitor_id))


@board_router.get(_STANDINGS + "/csv", response_class=Response, responses=CSV_FILE, dependencies=[CountDownload])
async def download_standings(database: DatabaseDep, separator: Separator, season: SeasonDep) -> Response:
    """The whole of the standings."""
    return standings_csv(database, season, separator)


@replay_router.get("")
async def list_ranked_games(
    database: DatabaseDep, daily: CountedDaily, limit: Annotated[int, Query(ge=1, le=100)] = 50, cursor: Cursor = None
) -> Page[RankedGame]:
    """Every game on the boards of a closed daily, with its log. 403 `embargoed` until the close."""
    return await database.read_long(read_ranked_games, daily.contest.id, limit, cursor)


@replay_router.get("/ndjson", response_class=Response, responses=JSON_LINES_FILE)
async def download_ranked_games(database: DatabaseDep, daily: CountedDaily) -> Response:
    """The same games as one streamed file, a line each, with deal and result. 403 `embargoed` until the close."""
    name = f"klondike-{daily.day.date}-{daily.day.rules}-games.ndjson"
    return StreamingResponse(game_lines(database, daily), media_type=JSON_LINES, headers=attachment(name))


@replay_router.get("/{player_id}", response_model=Replay)
async def watch_ranked_game(database: DatabaseDep, daily: ClosedDaily, player_id: str) -> Response:
    """A player's game on a closed daily, with the table after every move."""
    stored = await database.read(get_ranked_game, daily.contest.id, player_id)
    return EncodedJson(await database.read_long(replay_of_game, stored, reader_language()))


@replay_router.get("/{player_id}/record", response_class=Response, responses=RECORD_FILE)
async def download_ranked_game(database: DatabaseDep, daily: ClosedDaily, player_id: str) -> Response:
    """A player's game on a closed daily, as a text record."""
    row, game, _ = await database.read(get_ranked_game, daily.contest.id, player_id)
    return record_file(row.id, write_record(game, row.seed))
