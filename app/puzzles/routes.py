from typing import Annotated

from fastapi import APIRouter, Depends, Response

from app.games.dependencies import OwnGame
from app.games.schemas import GameView
from app.games.service import create_game
from app.games.views import game_view
from app.players.dependencies import Caller
from app.puzzles import queries, service
from app.puzzles.judge import PuzzleJudge
from app.puzzles.rows import Choice, Level
from app.puzzles.schemas import JudgementView, NextPuzzle, PuzzleChoice, PuzzleRecord, PuzzleView, ThemeView
from app.puzzles.supply import PuzzleSupply
from app.puzzles.views import judgement_view, puzzle_facts, puzzle_view, read_puzzle_record, read_themes
from app.schemas import Json, Page
from app.web.dependencies import API, DatabaseDep, LanguageDep, LimiterDep, provided
from klondike_engine.puzzles.lessons import LessonName

_TRIES_SHOWN = 50

JudgeDep = Annotated[PuzzleJudge, provided(PuzzleJudge)]


async def _supplied(supply: Annotated[PuzzleSupply, provided(PuzzleSupply)]) -> None:
    await supply.load_shipped()


router = APIRouter(prefix=API, tags=["Puzzles"])


@router.post(
    "/puzzles/next",
    status_code=201,
    response_model=NextPuzzle,
    responses={200: {"model": NextPuzzle, "description": "The caller's unfinished puzzle"}},
    dependencies=[Depends(_supplied)],
)
async def next_puzzle(
    database: DatabaseDep,
    judge: JudgeDep,
    limiter: LimiterDep,
    caller: Caller,
    response: Response,
    body: PuzzleChoice | None = None,
) -> Json:
    """Begin a puzzle that the caller has not tried, near their rating. Play its `game` as any other.

    A player's first few are easy. With a `level` or a `theme` the try is unrated, and 404 says that none is left.
    """
    await limiter.count_new_game(caller.id)
    choice = Choice(body.level, body.theme) if body else Choice()
    while unfinished := await database.read(queries.find_open_try, caller.id, choice):
        if (await judge.settle(unfinished)).ending is None:
            break
    stored, game, is_new = await database.write(service.begin_try, caller.id, choice)
    response.status_code = 201 if is_new else 200
    return puzzle_facts(stored) | {"rated": choice.rated, "game": game_view(game)}


@router.get("/puzzles/themes", dependencies=[Depends(_supplied)])
async def list_themes(
    database: DatabaseDep, language: LanguageDep, caller: Caller, level: Level | None = None
) -> Page[ThemeView]:
    """The themes, with how many puzzles of each are left for the caller, at one level or at all."""
    return Page(items=await database.read(read_themes, caller.id, level, language), next_cursor=None)


@router.get(
    "/puzzles/{puzzle_id}",
    response_model=PuzzleView,
    response_model_exclude_unset=True,
    dependencies=[Depends(_supplied)],
)
async def get_puzzle(
    database: DatabaseDep,
    judge: JudgeDep,
    limiter: LimiterDep,
    language: LanguageDep,
    caller: Caller,
    puzzle_id: str,
) -> Json:
    """A puzzle, with the caller's result. A move proven to lose, an undo, a hint or resigning fails the try."""
    tried = await database.read(queries.find_try, caller.id, puzzle_id)
    if tried and tried.ending is None:
        await limiter.count_solver_call(caller.id)
        tried = await judge.settle(tried)
    return puzzle_view(await database.read(queries.get_puzzle, puzzle_id, caller.id), tried, language)


@router.get("/games/{game_id}/judgement", response_model=JudgementView, response_model_exclude_unset=True)
async def get_judgement(
    database: DatabaseDep, judge: JudgeDep, limiter: LimiterDep, language: LanguageDep, stored: OwnGame
) -> Json:
    """How the game of a puzzle or a lesson stands, rated or not. 404 for any other game."""
    player_id, game = stored.row.player_id, stored.game
    puzzle, tried = await database.read(queries.puzzle_behind, stored)
    await limiter.count_solver_call(player_id)
    judgement = await judge.assess(puzzle, [move for _, move in game.standing()], player_id)
    view = judgement_view(puzzle, game, judgement, language)
    if tried is None:
        return view | {"puzzle": None}
    tried = await judge.settle(tried)
    rated = await database.read(queries.get_puzzle, tried.puzzle_id, player_id)
    return view | {"puzzle": puzzle_view(rated, tried, language)}


@router.get("/players/me/puzzles")
async def get_puzzle_record(database: DatabaseDep, caller: Caller) -> PuzzleRecord:
    """The caller's puzzle rating, and their last 50 tries as they were last judged."""
    return await database.read(read_puzzle_record, caller.id, _TRIES_SHOWN)


@router.post("/lessons/{lesson}/games", status_code=201, response_model=GameView)
async def begin_lesson(database: DatabaseDep, limiter: LimiterDep, caller: Caller, lesson: LessonName) -> Json:
    """Begin the guide's first game, or the position of one theme. Neither is rated or on the caller's record."""
    await limiter.count_new_game(caller.id)
    return game_view(await database.write(create_game, caller.id, service.lesson_deal(lesson), True))
