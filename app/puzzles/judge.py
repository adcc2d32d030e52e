"""Judging puzzle games from their logs, when someone asks. A move never waits for this."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from app.db.database import Database
from app.games.queries import first_hint_version, get_game
from app.games.rows import StoredGame
from app.puzzles import service
from app.puzzles.queries import get_puzzle
from app.puzzles.rows import Ending, Try
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.puzzles.judge import Judgement, judge
from klondike_engine.puzzles.puzzle import Puzzle
from klondike_engine.rules.notation import UNDO, Move

_SECONDS = 1


class PuzzleJudge(NamedTuple):
    database: Database
    solver: SolverPool
    settings: Settings

    async def assess(self, puzzle: Puzzle, moves: Sequence[Move], player_id: str) -> Judgement:
        if not moves:
            return Judgement()
        return await self.solver.run(judge, puzzle, moves, self.settings.budget(_SECONDS, "quick"), owner=player_id)

    async def settle(self, open_try: Try) -> Try:
        """The try, ended and rated if its game's log now decides it."""
        if open_try.ending is not None:
            return open_try
        puzzle = (await self.database.read(get_puzzle, open_try.puzzle_id, open_try.player_id)).puzzle
        stored = await self.database.read(get_game, open_try.game_id, open_try.player_id)
        hinted_at = await self.database.read(first_hint_version, open_try.game_id)
        moves = list(takewhile(UNDO.__ne__, stored.game.log()[:hinted_at]))
        judgement = await self.assess(puzzle, moves, open_try.player_id)
        ending = _ending(stored, judgement, is_hinted=hinted_at == len(moves))
        if ending is None:
            return open_try
        return await self.database.write(service.end_try, open_try, ending, judgement.slip, judgement.better)


def _ending(stored: StoredGame, judgement: Judgement, *, is_hinted: bool) -> Ending | None:
    """The judgement is of the moves before the first undo or hint. What came first decides."""
    if judgement.slip:
        return "lost"
    if judgement.is_solved:
        return "solved"
    if is_hinted:
        return "hint"
    if stored.game.undos:
        return "undo"
    return "resigned" if stored.row.status == "resigned" else None
