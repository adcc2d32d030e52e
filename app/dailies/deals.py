"""Choosing each day's deal, and studying it ahead."""

from datetime import timedelta
from functools import partial

from app.clock import DAY, date_of
from app.dailies import service
from app.dailies.days import DAILY_RULES, Day
from app.dailies.queries import Daily, find_daily, latest_without_targets
from app.dailies.targets import find_targets
from app.db.database import Database
from app.errors import NotFoundError, UnavailableError
from app.games.store import deal_of
from app.memory import Lane
from app.scheduling.single_flight import SingleFlight
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.blind.deals import choose_daily_seed, grade_deal
from klondike_engine.messages import Message
from klondike_engine.rules.presets import PRESETS

_HURRIED_SECONDS = 1
_UNHURRIED_SECONDS = 8
_PAR_SECONDS = 3


class DailyDeals:
    def __init__(self, database: Database, solver: SolverPool, settings: Settings) -> None:
        self._database = database
        self._solver = solver
        self._settings = settings
        self._making: SingleFlight[tuple[Day, bool], Daily] = SingleFlight()

    async def get(self, day: Day, *, hurry: bool = True) -> Daily:
        """Today's and tomorrow's are made if need be. Any other that is not stored is not found."""
        now = self._database.clock()
        if now >= day.opens_at - DAY:
            if (daily := await self._database.read(find_daily, day)) is not None:
                return daily
            if day.date >= date_of(now):
                return await self._making.run((day, hurry), partial(self._make, day, hurry))
        raise NotFoundError(Message("This server has no daily for that date."))

    async def _make(self, day: Day, hurry: bool) -> Daily:
        lane: Lane = "quick" if hurry else "background"
        budget = self._settings.budget(_HURRIED_SECONDS if hurry else _UNHURRIED_SECONDS, lane)
        seed = await self._solver.run(choose_daily_seed, PRESETS[day.rules].rules, budget, owner="dailies", lane=lane)
        if seed is None:
            message = Message("This daily is still being prepared. Try again in a moment.")
            raise UnavailableError("no_winnable_deal", message)
        return await self._database.write(service.store_daily, day, seed)

    async def prepare(self) -> None:
        """Make and study today's dailies, then tomorrow's, then one of the archive that was never studied."""
        today = date_of(self._database.clock())
        for date in (today, today + timedelta(days=1)):
            for daily in [await self.get(Day(date, rules), hurry=date == today) for rules in DAILY_RULES]:
                await self.study(daily)
        if older := await self._database.read(latest_without_targets):
            await self.study(older)

    async def study(self, daily: Daily) -> None:
        """Work out its grade, its par and the house's game, unless that is done or another server is at it."""
        if daily.targets is not None or not await self._database.write(service.claim_grading, daily.day):
            return
        deal = deal_of(daily.contest, "daily")
        run = partial(self._solver.run, owner="dailies", lane="background")
        if daily.grade is None:
            await self._database.write(service.store_grade, daily.day, await run(grade_deal, deal.rules, deal.deck))
        targets = await run(find_targets, deal.rules, deal.deck, self._settings.budget(_PAR_SECONDS, "background"))
        await self._database.write(service.store_targets, daily.day, targets)
