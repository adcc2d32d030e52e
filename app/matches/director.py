"""The work on matches that needs the solver, or that nobody asks for."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from app.db.database import Database
from app.errors import ConflictError, NotFoundError, UnavailableError
from app.games.dealer import Dealer
from app.games.store import deal_of
from app.matches import arena_results, arenas, creation, hosting, house, quick, rating, service
from app.matches.rows import Match
from app.matches.schedule import schedule_of
from app.matches.schemas import NewMatch
from app.memory import Lane
from app.players.service import HOUSE_PLAYERS
from app.rulebook.encoding import decode_rules
from app.scheduling.solver_pool import SolverPool
from klondike_engine.coach.house import plan_game
from klondike_engine.messages import Message

_LONGEST_DEALING_SECONDS = 40


class Director(NamedTuple):
    database: Database
    solver: SolverPool
    dealer: Dealer

    async def create(self, choice: NewMatch, host_id: str) -> str:
        if choice.from_game is not None:
            return await self.database.write(creation.create_challenge, choice, choice.from_game, host_id)
        slots, dealt = schedule_of(choice, self.database.clock()), []
        give_up_at = time.monotonic() + _LONGEST_DEALING_SECONDS
        for slot in slots if choice.pace == "own_time" else ():
            if time.monotonic() > give_up_at:
                message = Message("Winnable deals are too rare under these rules to find so many. Choose fewer.")
                raise UnavailableError("no_winnable_deal", message)
            dealt.append(await self.dealer.winnable(slot.rules, host_id))
        return await self.database.write(creation.create_match, choice, host_id, slots, dealt)

    async def start(self, match_id: str, player_id: str | None) -> None:
        if (due := await self.database.read(hosting.next_deal, match_id, player_id)) is not None:
            deal = await self.dealer.winnable(decode_rules(due.rules), player_id or match_id)
            await self.database.write(hosting.start_deal, match_id, player_id, due.number, deal)

    async def join_rematch(self, race_id: str, player_id: str) -> str:
        """Two transactions, so that neither holds one race's lock while it waits for another's."""
        rematch_id = await self.database.write(creation.open_rematch, race_id, player_id)
        await self.database.write(service.join_match, rematch_id, player_id)
        return rematch_id

    async def start_if_full(self, quick_race_id: str) -> None:
        with suppress(ConflictError, NotFoundError):  # a seat is still empty, or its player has cancelled
            await self.start(quick_race_id, None)

    async def run_quick_races(self) -> None:
        await asyncio.gather(*map(self._race_the_house, await self.database.read(quick.overdue_races)))

    async def rate_races(self) -> None:
        for match_id in await self.database.read(rating.races_to_settle):
            await self.database.write(rating.settle, match_id)

    async def _race_the_house(self, match_id: str) -> None:
        with suppress(NotFoundError, UnavailableError):
            await self.database.write(quick.end_wait, match_id)
            await self.start_if_full(match_id)

    async def host_arenas(self) -> None:
        for duty, match in await self.database.read(arenas.duties):
            with suppress(NotFoundError, UnavailableError):  # it is gone, or the next turn tries again
                await self._host(duty, match)

    async def _host(self, duty: arenas.Duty, match: Match) -> None:
        database = self.database
        match duty:
            case "deal":
                deal = await self.dealer.winnable(decode_rules(match.deals[0].rules), match.id)
                await database.write(arenas.deal_round, match.id, deal)
            case "close":
                await database.write(arenas.close_round, match.id)
            case "call_off":
                await database.write_in_steps(arenas.call_off, match.id)
            case "place":
                established = await database.read_long(arena_results.established_players, match.id)
                await database.write(arena_results.note_places, match.id, established)

    async def plan_house_games(self, live: bool) -> None:
        """Live games are planned side by side and apart from the rest, as their clocks are about to start."""
        due = await self.database.read(house.unplanned_games, live)
        if live:
            await asyncio.gather(*map(self._plan, due))
        for booked in () if live else due:
            await self._plan(booked)

    async def _plan(self, booked: house.HouseGame) -> None:
        if (contest := await self.database.write(house.claim_planning, booked)) is not None:
            deal, level = deal_of(contest, "match"), HOUSE_PLAYERS[booked.player_id]
            lane: Lane = "quick" if booked.live else "background"
            plan = await self.solver.run(plan_game, deal.rules, deal.deck, level, owner=booked.match_id, lane=lane)
            await self.database.write(house.store_plan, booked, plan)

    async def move_house_players(self) -> None:
        while due := await self.database.read(house.due_games):
            await self.database.write(house.advance, due)
