from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.coaching.routes import CoachDep
from app.coaching.schemas import ReviewView
from app.coaching.service import find_review
from app.coaching.views import review_view
from app.errors import NotFoundError
from app.games import shares
from app.games.dependencies import OwnGame
from app.games.replays import replay_of_game
from app.games.rows import StoredGame
from app.games.schemas import Replay, ShareView
from app.languages import reader_language
from app.paging import cut_page, decode_time_cursor, time_key
from app.players.dependencies import Caller, VisitorId
from app.scheduling.long_work import run_long
from app.schemas import Json, Page
from app.web.dependencies import API, CountDownload, Cursor, DatabaseDep, LanguageDep, Limit, LimiterDep
from app.web.downloads import EncodedJson
from klondike_engine.messages import Message

router = APIRouter(prefix=API, tags=["Replays"])


async def _shared_game(database: DatabaseDep, visitor_id: VisitorId, code: str) -> StoredGame:
    return await database.read(shares.open_shared, code, visitor_id)


SharedGame = Annotated[StoredGame, Depends(_shared_game)]


@router.post("/games/{game_id}/share", status_code=201)
async def share_game(
    database: DatabaseDep, coach: CoachDep, limiter: LimiterDep, caller: Caller, game_id: str
) -> ShareView:
    """Make a link to a finished game, the same until it is withdrawn. It also has the game reviewed.

    403 `embargoed` until its daily, race, match or challenge closes; 409 `game_not_over`.
    """
    await limiter.count_solver_call(caller.id)
    share, stored = await database.write(shares.share_game, game_id, caller.id)
    await coach.review_for_link(stored)
    return ShareView(**share._asdict())


@router.delete("/games/{game_id}/share", status_code=204)
async def withdraw_shared_game(database: DatabaseDep, stored: OwnGame) -> None:
    """End the link for good. Twice is harmless, and sharing the game again makes a new one."""
    await database.write(shares.withdraw_share, stored.row.id)


@router.get("/players/me/shared-games")
async def list_shared_games(
    database: DatabaseDep, caller: Caller, limit: Limit = 50, cursor: Cursor = None
) -> Page[ShareView]:
    """The caller's links, newest first."""
    fetched = await database.read(shares.shares_of, caller.id, limit + 1, decode_time_cursor(cursor))
    page, next_cursor = cut_page(fetched, limit, lambda share: time_key(share.created_at, share.code))
    return Page(items=[ShareView(**share._asdict()) for share in page], next_cursor=next_cursor)


@router.get("/shared-games/{code}", response_model=Replay, dependencies=[CountDownload])
async def watch_shared_game(database: DatabaseDep, stored: SharedGame) -> Response:
    """A shared game, for anyone with its code. 403 `embargoed` while its player has a challenge open on the deal."""
    return EncodedJson(await database.read_long(replay_of_game, stored, reader_language()))


@router.get("/shared-games/{code}/review", response_model=ReviewView, dependencies=[CountDownload])
async def get_shared_review(database: DatabaseDep, language: LanguageDep, stored: SharedGame) -> Json:
    """The review that its player has. It is never worked out for a reader: 404 until there is one."""
    review = await database.read(find_review, stored.row.id)
    if review is None or review.hindsight is None:
        raise NotFoundError(Message("The coach has not reviewed this game yet."))
    return await run_long(review_view, review, stored, language)
