"""Where puzzles come from: the release, fresh deals, and players' lost games."""

from app.db.database import Database
from app.puzzles import queries, service
from app.scheduling.long_work import run_long
from app.scheduling.single_flight import SingleFlight
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.puzzles.finder import fresh_puzzles, puzzle_in_lost_game, with_themes_named_again
from klondike_engine.puzzles.puzzle import Puzzle, read_puzzles

_ADDED_AT_ONCE = 100
_UNTRIED_WANTED = 2000
_GROWING_SECONDS = 1
_LOST_GAME_SECONDS = 2
_PLAYERS_A_ROUND = 20
_CORRECTED_A_ROUND = 50


class PuzzleSupply:
    def __init__(self, database: Database, solver: SolverPool, settings: Settings) -> None:
        self._database = database
        self._solver = solver
        self._settings = settings
        self._loading: SingleFlight[None, None] = SingleFlight()
        self._is_loaded = False
        self._has_old_themes = True

    async def load_shipped(self) -> None:
        """Returns once the database has this release's puzzles, with this release's themes."""
        if not self._is_loaded:
            await self._loading.run(None, self._load)

    async def _load(self) -> None:
        shipped = await run_long(_shipped_by_id)
        stored = await self._database.read(queries.texts_of, list(shipped))
        missing = await run_long(_differing, shipped, stored)
        for start in range(0, len(missing), _ADDED_AT_ONCE):
            await self._database.write(service.add_puzzles, missing[start : start + _ADDED_AT_ONCE])
        self._is_loaded = True

    async def correct_themes(self) -> None:
        """Of the puzzles that 0.2.0 stored, a few at a time. Until then they are not offered by theme."""
        if self._has_old_themes:
            self._has_old_themes = await self._database.read(queries.without_theme, 1) != []
        if self._has_old_themes:
            await self.load_shipped()
            for old in await self._database.read(queries.without_theme, _CORRECTED_A_ROUND):
                puzzle = await self._solver.run(with_themes_named_again, old.puzzle, owner="puzzles", lane="background")
                await self._database.write(service.redescribe, old.id, puzzle)

    async def grow(self) -> None:
        """Add a few, unless even the keenest player has plenty left."""
        await self.load_shipped()
        untried = await self._database.read(queries.count_public) - await self._database.read(queries.most_tried)
        if untried < _UNTRIED_WANTED:
            found = await self._solver.run(fresh_puzzles, _GROWING_SECONDS, owner="puzzles", lane="background")
            await self._database.write(service.add_puzzles, found)

    async def search_lost_games(self) -> None:
        """One game for each of a few players who have asked for a puzzle lately."""
        budget = self._settings.budget(_LOST_GAME_SECONDS, "background")
        for player_id in await self._database.read(queries.awaiting_search, _PLAYERS_A_ROUND):
            if lost := await self._database.write(service.take_lost_game, player_id):
                found = await self._solver.run(
                    puzzle_in_lost_game, lost.game, budget, owner="puzzles", lane="background"
                )
                if found:
                    await self._database.write(service.add_puzzles, [found], player_id)


def _shipped_by_id() -> dict[str, Puzzle]:
    return {puzzle.name(): puzzle for puzzle in read_puzzles("shipped")}


def _differing(shipped: dict[str, Puzzle], stored: dict[str, str]) -> list[Puzzle]:
    return [puzzle for name, puzzle in shipped.items() if stored.get(name) != puzzle.to_json()]
