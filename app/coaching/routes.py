from typing import Annotated

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from app.coaching.coach import Coach
from app.coaching.questions import play_moves, read_start
from app.coaching.schemas import (
    DeckToSolve,
    HintRequest,
    HintView,
    ProgressView,
    ReviewPending,
    ReviewView,
    SolutionView,
    Try,
    TryView,
)
from app.coaching.service import find_review, read_progress
from app.coaching.views import progress_view, reason_view, review_view
from app.contests.embargo import embargo_on, refuse_before
from app.games.dependencies import OwnGame
from app.games.service import note_review_seen
from app.games.views import frames, require_playing
from app.players.dependencies import Caller
from app.scheduling.long_work import run_long
from app.schemas import Json
from app.web.dependencies import API, DatabaseDep, LanguageDep, LimiterDep, WhileConnected, provided

router = APIRouter(prefix=API, tags=["Coach"])

CoachDep = Annotated[Coach, provided(Coach)]

_ASK_AGAIN = {"Retry-After": "1"}


@router.post("/games/{game_id}/hints", response_model_exclude_unset=True, dependencies=[WhileConnected])
async def take_hint(
    coach: CoachDep, limiter: LimiterDep, language: LanguageDep, stored: OwnGame, body: HintRequest | None = None
) -> HintView:
    """Ask for a hint, which is counted on the game. 403 `embargoed` until a daily or a race closes."""
    stored.refuse_if_embargoed()
    await limiter.count_solver_call(require_playing(stored).row.player_id)
    fair = body is None or body.kind == "fair"
    hint = await coach.hint(stored, fair=fair)
    more = {"cards": hint.reason.cards, "theme": hint.theme} if fair else {"verdict": hint.verdict}
    return HintView.model_validate({"move": hint.move, "reason": hint.reason.say(language), **more})


@router.get(
    "/games/{game_id}/review",
    response_model=ReviewView,
    responses={202: {"model": ReviewPending, "description": "What there is so far: ask again after `Retry-After`"}},
)
async def get_review(
    database: DatabaseDep, coach: CoachDep, limiter: LimiterDep, language: LanguageDep, stored: OwnGame
) -> Json | Response:
    """For a finished game: the chance of winning at each move, mistakes, luck, par, and which move lost it."""
    review = await database.read(find_review, stored.require_revealed().row.id)
    if review is None or review.hindsight is None:
        if not coach.is_reviewing(stored):
            await limiter.count_solver_call(stored.row.player_id)
        review = await coach.review(stored)
    if stored.row.origin == "daily":
        await database.write(note_review_seen, stored.row.id)
    view = {} if review is None else await run_long(review_view, review, stored, language)
    return view if review and review.hindsight else JSONResponse({"status": "working", **view}, 202, _ASK_AGAIN)


@router.post("/games/{game_id}/review/tries", response_model=TryView, dependencies=[WhileConnected])
async def try_mistake_again(
    coach: CoachDep, limiter: LimiterDep, language: LanguageDep, stored: OwnGame, body: Try
) -> Json:
    """Judge other moves from the position of one of the review's mistakes. It changes nothing."""
    await limiter.count_solver_call(stored.require_revealed().row.player_id)
    (outcome, reason), game = await coach.judge(stored, body.number, body.moves)
    return {"outcome": outcome, **reason_view(reason, language), "table": frames(game, game.version)[0]}


@router.get(
    "/players/me/progress",
    response_model=ProgressView,
    responses={202: {"model": ProgressView, "description": "So far: ask again after `Retry-After` for the rest"}},
)
async def get_progress(
    database: DatabaseDep, coach: CoachDep, limiter: LimiterDep, language: LanguageDep, caller: Caller
) -> Json | Response:
    """Your accuracy in your latest games, and the commonest themes of their mistakes."""
    progress = await database.read_long(read_progress, caller.id)
    if progress.waiting:
        if not coach.is_catching_up(caller.id):
            await limiter.count_solver_call(caller.id)
        await coach.catch_up(caller.id, progress.waiting)
        progress = await database.read_long(read_progress, caller.id)
    view = progress_view(progress.assessed, language)
    return JSONResponse(view, 202, _ASK_AGAIN) if progress.waiting else view


@router.post(
    "/solutions", response_model=SolutionView, response_model_exclude_unset=True, dependencies=[WhileConnected]
)
async def solve_deck(
    database: DatabaseDep, coach: CoachDep, limiter: LimiterDep, caller: Caller, body: DeckToSolve
) -> Json:
    """Solve a deal or a position with all its cards known, for up to 3 seconds. 403 for an `embargoed` deck."""
    await limiter.count_solver_call(caller.id)
    start = await run_long(read_start, body)
    # A position has no deck, and is never compared: which ones were refused would give away hidden cards.
    if start.deck:
        refuse_before(await database.read(embargo_on, " ".join(start.deck)), database.clock())
    return await coach.solution(await run_long(play_moves, start, body.moves), caller.id, shortest=body.shortest)
