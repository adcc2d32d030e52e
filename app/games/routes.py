from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.errors import ConflictError, NotFoundError
from app.games import moves, offline, queries, replays, service
from app.games.dependencies import DealerDep, OfflineSeedsDep, OwnGame
from app.games.queries import NO_SUCH_GAME
from app.games.rows import Status
from app.games.schemas import (
    AtVersion,
    Finish,
    GameView,
    LogEntry,
    Moves,
    NewGame,
    OfflineGame,
    Pause,
    Replay,
    Retry,
    Seeds,
)
from app.games.views import game_view, require_playing
from app.languages import reader_language
from app.paging import cut_page, decode_time_cursor, time_key
from app.players.credentials import allowed_to_play
from app.players.dependencies import Caller, CookieDep, CredentialsDep, NeedsToken, SessionIfAny
from app.rulebook.schemas import chosen_rules
from app.scheduling.long_work import run_long
from app.schemas import Json, Page
from app.web.dependencies import API, CountDownload, Cursor, DatabaseDep, LimiterDep, WhileConnected
from app.web.downloads import RECORD_FILE, RECORD_TEXT, EncodedJson, record_file
from klondike_engine.coach.finishing import finishing_moves
from klondike_engine.formats.record import write_record
from klondike_engine.messages import Message

router = APIRouter(prefix=f"{API}/games", tags=["Games"])
replay_router = APIRouter(prefix=API, tags=["Replays"], dependencies=[CountDownload])


@router.post("", status_code=201, response_model=GameView, dependencies=[WhileConnected])
async def create_game(
    database: DatabaseDep, dealer: DealerDep, limiter: LimiterDep, caller: Caller, body: NewGame | None = None
) -> Json:
    """Deal a game. 503 `no_winnable_deal` if `winnable` finds none in 3 seconds, or `grade` none under rare rules."""
    await limiter.count_new_game(caller.id)
    choice = body or NewGame.model_validate({})
    return game_view(
        await database.write(
            service.create_game, caller.id, await dealer.choose(choice, caller.id), choice.wait_for_move
        )
    )


@router.get("", response_model=Page[GameView])
async def list_games(
    database: DatabaseDep,
    caller: Caller,
    cookie: CookieDep,
    status: Status | None = None,
    played: Annotated[bool, Query(description="Leave out casual games in which the caller made no move.")] = False,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    cursor: Cursor = None,
) -> Json:
    """The caller's games, newest first. Puzzles and lessons are left out."""
    cookie.renew()
    before = decode_time_cursor(cursor)
    games = partial(
        queries.newest_first, player_id=caller.id, limit=limit + 1, before=before, status=status, played=played
    )
    fetched = await database.read(lambda tx: [(game.row, game_view(game)) for game in games(tx)])
    page, next_cursor = cut_page(fetched, limit, lambda each: time_key(each[0].created_at, each[0].id))
    return {"items": [view for _, view in page], "next_cursor": next_cursor}


@router.post("/offline", response_model=GameView)
async def send_offline_game(database: DatabaseDep, limiter: LimiterDep, caller: Caller, body: OfflineGame) -> Json:
    """Hand in a game that was dealt from a seed with no network, whole or in parts. Sending it again is safe.

    Its moves are checked and refused as by `POST /games/{id}/moves`. It sets no best time or score, and its replies
    name every card. 409 `id_taken` if the id is that of another game of the caller's.
    """
    if body.version == 0:
        await limiter.count_new_game(caller.id)
    return moves.reply_to(database, await database.write(offline.receive, caller.id, body))


@router.get("/offline/seeds", dependencies=[WhileConnected])
async def get_offline_seeds(
    seeds: OfflineSeedsDep,
    limiter: LimiterDep,
    caller: Caller,
    rules: Annotated[str | None, Query(description="A preset id, or a rule set as JSON.")] = None,
) -> Seeds:
    """Up to 30 seeds whose deals the solver has won, to play with no network. They change every ten minutes."""
    if (found := seeds.ready(chosen := chosen_rules(rules))) is None:
        await limiter.count_solver_call(caller.id)
        found = await seeds.find(chosen, caller.id)
    return Seeds(seeds=found)


@router.get("/{game_id}", response_model=GameView)
async def get_game(stored: OwnGame, cookie: CookieDep) -> Json:
    """One of the caller's games. Another player's is 404."""
    cookie.renew()
    return game_view(stored)


@router.post("/{game_id}/moves", response_model=GameView, dependencies=[NeedsToken])
async def make_moves(
    database: DatabaseDep, credentials: CredentialsDep, session: SessionIfAny, game_id: str, body: Moves
) -> Json:
    """Make moves, in order. They are committed before the reply. Checks come in this order:

    - 422 `unreadable_move`: nothing is applied.
    - 200, if the log already holds these moves from `version`: a retry, and nothing is applied twice.
    - 409 `game_over`.
    - 409 `stale_version`, with `game`.
    - 422 `illegal_move`, with `game` and `applied`: the legal moves before it are kept.
    """
    requested = moves.parse_moves(body.moves)
    allowed_to_play(credentials.require(session))
    if (game := await moves.make_moves(database, credentials.token or "", game_id, requested, body.version)) is None:
        raise NotFoundError(NO_SUCH_GAME)
    return game


@router.get("/{game_id}/moves")
async def list_moves(database: DatabaseDep, stored: OwnGame) -> Page[LogEntry]:
    """The whole log, undos included."""
    log = await database.read(queries.read_log, stored.row)
    return Page(items=[LogEntry(**entry._asdict()) for entry in log], next_cursor=None)


@router.get("/{game_id}/finish")
async def get_finishing_moves(stored: OwnGame) -> Finish:
    """The moves that win, when `can_finish` is true; else 409 `cannot_finish`. Post them 500 at a time."""
    line = finishing_moves(require_playing(stored).game)
    if line is None:
        raise ConflictError("cannot_finish", Message("The rest of this game does not play itself yet."))
    return Finish(moves=line)


@router.post("/{game_id}/resign", response_model=GameView)
async def resign_game(database: DatabaseDep, caller: Caller, game_id: str, body: AtVersion | None = None) -> Json:
    """Give up. A daily or a race ranks the game as it stands."""
    return game_view(await database.write(service.resign, game_id, caller.id, body.version if body else None))


@router.post("/{game_id}/pause", response_model=GameView)
async def pause_game(database: DatabaseDep, caller: Caller, game_id: str, body: Pause | None = None) -> Json:
    """Stop the clock until `resume` or the next move. In a daily or a race: 409 `clock_never_pauses`."""
    return game_view(
        await database.write(service.set_paused, game_id, caller.id, True, body is not None and body.grace)
    )


@router.post("/{game_id}/resume", response_model=GameView)
async def resume_game(database: DatabaseDep, caller: Caller, game_id: str) -> Json:
    """Start the clock again."""
    return game_view(await database.write(service.set_paused, game_id, caller.id, False))


@router.post("/{game_id}/retry", status_code=201, response_model=GameView)
async def retry_game(
    database: DatabaseDep, limiter: LimiterDep, caller: Caller, game_id: str, body: Retry | None = None
) -> Json:
    """Play the same deal again as a new, unranked game. The old one is resigned if it is still being played."""
    await limiter.count_new_game(caller.id)
    return game_view(await database.write(service.retry, game_id, caller.id, body or Retry.model_validate({})))


@replay_router.get("/games/{game_id}/replay", response_model=Replay)
async def get_replay(database: DatabaseDep, stored: OwnGame) -> Response:
    """A finished game of the caller's, with the table after every move."""
    return EncodedJson(await database.read_long(replays.replay_of_game, stored.require_revealed(), reader_language()))


@replay_router.get("/games/{game_id}/record", response_class=Response, responses=RECORD_FILE)
async def get_record(stored: OwnGame) -> Response:
    """A finished game of the caller's as a text record, which `POST /replays` and `klondike replay` read."""
    row, game, _ = stored.require_revealed()
    return record_file(row.id, write_record(game, row.seed, row.setup_moves))


@replay_router.post(
    "/replays", response_model=Replay, openapi_extra={"requestBody": {"required": True, "content": RECORD_TEXT}}
)
async def replay_record(request: Request) -> Response:
    """Check every move of a text record, sent as the body, and give its replay. Nothing is stored."""
    return EncodedJson(await run_long(replays.replay_of_record, await request.body()))
