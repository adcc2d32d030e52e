from typing import Annotated

from fastapi import APIRouter, Depends, Path, Response

from app.games.dependencies import OwnGame
from app.games.replays import Recording, replay_of_recording
from app.games.rows import LoggedMove, StoredGame
from app.games.schemas import Replay
from app.ghosts import queries
from app.ghosts.schemas import Ghost, Ghosts
from app.ghosts.views import ghost_view
from app.languages import reader_language
from app.scheduling.long_work import run_long
from app.scheduling.solver_pool import SolverPool
from app.web.dependencies import API, CountDownload, DatabaseDep, LimiterDep, WhileConnected, provided
from app.web.downloads import EncodedJson
from klondike_engine.coach.house import usual_game

router = APIRouter(prefix=f"{API}/games/{{game_id}}", tags=["Replays"])

_ABOUT_ID = "`best`, `house`, `shared-<code>` or, on a closed daily's deal, `winner`, `fastest` or `player-<id>`."
GhostId = Annotated[str, Path(pattern=r"^[\w-]{1,100}$", description=_ABOUT_ID, examples=["house"])]


async def _haunted(stored: OwnGame) -> StoredGame:
    return queries.require_ghosts(stored)


Haunted = Annotated[StoredGame, Depends(_haunted)]


async def _recording(
    database: DatabaseDep,
    solver: Annotated[SolverPool, provided(SolverPool)],
    limiter: LimiterDep,
    stored: Haunted,
    ghost_id: GhostId,
) -> Recording:
    if ghost_id != "house":
        return await database.read_long(queries.find_recording, stored, ghost_id)
    stored.refuse_if_embargoed()
    row, game, _ = stored
    if (line := await database.read(queries.known_house_line, row)) is None:
        await limiter.count_solver_call(row.player_id)
    played, times = await solver.run(usual_game, game.rules, game.deck, line, owner=row.player_id)
    log = [LoggedMove(number, *entry) for number, entry in enumerate(zip(played.log(), times, strict=True), 1)]
    return Recording(played, log, queries.HOUSE, "won" if played.is_won else "resigned", max(times, default=0))


RecordingDep = Annotated[Recording, Depends(_recording)]


@router.get("/ghosts")
async def list_ghosts(database: DatabaseDep, stored: Haunted) -> Ghosts:
    """The recorded games that this one can race, and your bests on its deal. Under an embargo, only your own.

    A game in play must be a retry or a chosen deal, from its first move: else 409 `no_ghosts`.
    """
    return await database.read(queries.list_ghosts, stored)


@router.get("/ghosts/{ghost_id}", dependencies=[WhileConnected, CountDownload])
async def get_ghost(ghost_id: GhostId, recording: RecordingDep) -> Ghost:
    """How far a recorded game of this deal had come at each moment. It names no card and no move.

    `best` is your best game from before this one. 404 for a hidden, banned or deleted player's.
    """
    return await run_long(ghost_view, ghost_id, recording)


async def _revealed(stored: OwnGame) -> None:
    stored.require_revealed()


@router.get(
    "/rivals/{ghost_id}/replay", response_model=Replay, dependencies=[WhileConnected, CountDownload, Depends(_revealed)]
)
async def watch_rival(recording: RecordingDep) -> Response:
    """The game behind a ghost, to watch beside yours. Like your own replay, it waits until your game is over."""
    return EncodedJson(await run_long(replay_of_recording, recording, reader_language()))
