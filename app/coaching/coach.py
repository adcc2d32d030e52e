"""Running the engine's coach in the solver's processes."""

import asyncio
from contextlib import suppress
from functools import partial

from app.coaching import service
from app.coaching.questions import read_try
from app.db.database import Database
from app.errors import AppError, NotFoundError
from app.games.queries import get_game
from app.games.rows import StoredGame
from app.games.views import frames
from app.scheduling.long_work import run_long
from app.scheduling.single_flight import SingleFlight
from app.scheduling.solver_pool import SolverPool
from app.scheduling.turns import Turns
from app.schemas import Json
from app.settings import Settings
from klondike_engine.coach.hints import Hint, fair_hint, solver_hint
from klondike_engine.coach.practice import Judgement, judge_try
from klondike_engine.coach.review import REVIEW_SECONDS, Review, begin_review, finish_review
from klondike_engine.formats.described import write_table
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.solver.scope import fits_klondike_kernel
from klondike_engine.solver.solve import solve

_HINT_SECONDS = 0.8
_VARIATION_REVIEW_SECONDS = 5  # the general search is slower
_WAIT_SECONDS = 0.8
_ABANDONED_SECONDS = 3  # a caller who still wants it asks again after one
_SOLUTION_SECONDS = 3


class Coach:
    def __init__(self, database: Database, solver: SolverPool, settings: Settings) -> None:
        self._database = database
        self._solver = solver
        self._budget = settings.budget
        self._hard_search = Turns(1)
        self._reviews: SingleFlight[str, Review] = SingleFlight(abandon_after=_ABANDONED_SECONDS)
        self._beginnings: SingleFlight[str, Review] = SingleFlight(abandon_after=0)
        self._for_links: SingleFlight[str, None] = SingleFlight()
        self._catching_up: SingleFlight[str, None] = SingleFlight(abandon_after=_ABANDONED_SECONDS)

    async def hint(self, stored: StoredGame, *, fair: bool) -> Hint:
        owner = stored.row.player_id
        if fair:
            hint = await self._solver.run(fair_hint, stored.game, owner=owner)
        else:
            line = await self._database.read(service.rest_of_line, stored)
            hint = await self._solver.run(
                solver_hint, stored.game, self._budget(_HINT_SECONDS, "quick"), line, owner=owner
            )
        await self._database.write(service.record_hint, stored, hint)
        return hint

    def is_reviewing(self, stored: StoredGame) -> bool:
        return stored.row.id in self._reviews

    async def review(self, stored: StoredGame) -> Review | None:
        """As much as is ready after a short wait. The work goes on while someone keeps asking."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                return await self._reviews.run(stored.row.id, partial(self._finish_review, stored))
        return await self._database.read(service.find_review, stored.row.id)

    async def review_for_link(self, stored: StoredGame) -> None:
        """After a short wait it goes on alone, since nobody who opens the link can ask for it."""

        async def review() -> None:
            with suppress(AppError):  # the link is of use without it
                await self._reviews.run(stored.row.id, partial(self._finish_review, stored))

        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._for_links.run(stored.row.id, review)

    async def begun_review(self, stored: StoredGame) -> Review:
        """A review with its first half at least."""
        return await self._beginnings.run(stored.row.id, partial(self._begin_review, stored))

    async def _begin_review(self, stored: StoredGame) -> Review:
        row = stored.row
        if review := await self._database.read(service.find_review, row.id):
            return review
        gave_up = row.status == "resigned"
        review = await self._solver.run(begin_review, stored.game, gave_up, owner=row.player_id, lane="slow")
        await self._database.write(service.save_review, row.id, review)
        return review

    async def _finish_review(self, stored: StoredGame) -> Review:
        begun = await self.begun_review(stored)
        if begun.hindsight:
            return begun
        budget = self._budget(REVIEW_SECONDS if fits_klondike_kernel(stored.game.rules) else _VARIATION_REVIEW_SECONDS)
        owner = stored.row.player_id
        review = await self._solver.run(finish_review, stored.game, begun, budget, owner=owner, lane="slow")
        await self._database.write(service.save_review, stored.row.id, review)
        return review

    def is_catching_up(self, player_id: str) -> bool:
        return player_id in self._catching_up

    async def catch_up(self, player_id: str, game_ids: list[str]) -> None:
        """Assess these games, for a short wait. The work goes on while someone keeps asking."""

        async def assess_each() -> None:
            for game_id in game_ids:
                await self.begun_review(await self._database.read(get_game, game_id, player_id))

        with suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                await self._catching_up.run(player_id, assess_each)

    async def judge(self, stored: StoredGame, number: int, moves: list[str]) -> tuple[Judgement, Game]:
        """Other moves from the position of a mistake, and the game after them."""
        mistakes = (await self.begun_review(stored)).assessment.mistakes
        mistake = next((mistake for mistake in mistakes if mistake.number == number), None)
        if mistake is None:
            raise NotFoundError(Message("The review has no mistake at move {number}.", number=number))
        before = stored.game.at_version(number - 1)
        tried = await run_long(read_try, before, moves)
        judgement = await self._solver.run(judge_try, before, mistake, tried, owner=stored.row.player_id)
        return judgement, before.play_all(tried)

    async def solution(self, game: Game, owner: str, *, shortest: bool) -> Json:
        search = partial(
            self._solver.run, partial(solve, shortest=shortest), game.rules, game.position, owner=owner, lane="slow"
        )
        found = await search(usual := self._budget(_SOLUTION_SECONDS))
        larger = self._budget(_SOLUTION_SECONDS - found.cpu_ms / 1000, hard=True)
        if found.verdict == "unknown" and larger.seconds > 0 and larger.memory_mb > usual.memory_mb:
            async with self._hard_search.hold(owner):
                found = await search(larger)
        shown = None if found.moves is None else frames(game.play_all(found.moves), since=game.version)
        par = {"proven": found.proven, "lower_bound": found.lower_bound} if shortest else {}
        deck = None if game.version else " ".join(game.deck) or None
        asked = {"deck": deck, "table": write_table(game), "rules": game.rules.fields()}
        return {"verdict": found.verdict, "moves": found.moves, "frames": shown, **asked, **par}
