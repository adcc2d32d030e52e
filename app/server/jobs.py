"""Work that no request asks for. Every server process does it, and it is safe for several to at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from app.accounts.deletion import Deleter
from app.accounts.service import drop_unused_guests
from app.chat.service import Chat
from app.contests.listing import finish_relisting
from app.dailies.deals import DailyDeals
from app.db.backups import Backups
from app.db.clock_mark import is_clock_in_doubt
from app.db.database import Database
from app.errors import UnavailableError
from app.games.dealer import Dealer
from app.games.expiry import Expiry
from app.matches.director import Director
from app.matches.hosting import drop_abandoned_deals
from app.moderation.invitations import drop_old_invitations
from app.moderation.scouting import ScoutingCheck, drop_old_choices
from app.players.device_links import drop_old_links
from app.players.identities import drop_old_bars
from app.puzzles.supply import PuzzleSupply
from app.server.access import end_strangers_streams
from app.server.metrics import Metrics
from app.server.timekeeping import Timekeeper
from app.settings import Settings
from app.sso.service import drop_old_sign_ons, forget_old_answers
from app.web.limits import drop_lapsed_counters
from app.web.streams import StreamQuota

log = logging.getLogger(__name__)


def background_jobs(parts: dict[type, Any]) -> list[Coroutine[Any, Any, None]]:
    director: Director = parts[Director]

    async def keep_time() -> None:
        await director.move_house_players()  # first, so that a deadline cuts off no move that was due before it
        await parts[Expiry].of_everyone(patience_seconds=0.1)

    jobs = [
        _repeat(parts[Backups].make_if_due, 2),
        _repeat(parts[Backups].drop_old_upgrade_copies, 600),
        _repeat(keep_time, 0.5),
        _repeat(parts[Timekeeper].keep_mark, 0.25),
        _repeat(partial(finish_relisting, parts[Database]), 5),
        _repeat(parts[Deleter].resume, 5),
        _repeat(director.run_quick_races, 0.5),
        _repeat(director.rate_races, 0.5),
        _repeat(director.host_arenas, 0.5),
        _repeat(partial(director.plan_house_games, live=True), 1),
        _repeat(partial(director.plan_house_games, live=False), 2),
        _repeat(parts[PuzzleSupply].search_lost_games, 2),
        _repeat(parts[PuzzleSupply].correct_themes, 10),
        _repeat(partial(clean_up, parts[Database]), 600),
    ]
    if parts[Settings].prepare_dailies:
        jobs += [_repeat(parts[DailyDeals].prepare, 30), _repeat(parts[Dealer].refill, 2)]
    if parts[Settings].grow_puzzles:
        jobs.append(_repeat(parts[PuzzleSupply].grow, 60))
    if parts[Settings].check_scouting:
        jobs.append(_repeat(parts[ScoutingCheck].catch_up, 1))
    if parts[Settings].members_only:
        jobs.append(_repeat(partial(end_strangers_streams, parts[Database], parts[StreamQuota]), 1))
    if parts[Settings].oidc_issuer:
        jobs.append(_repeat(partial(forget_old_answers, parts[Database], parts[Settings]), 600))
    if Chat in parts:
        jobs.append(_repeat(parts[Chat].post_results, 1))
    if Metrics in parts:
        jobs.append(_repeat(parts[Metrics].sample, 1))
    return jobs


async def _repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    while True:
        try:
            await job()
        except UnavailableError:
            pass  # a busy solver or an absent database: the next round tries again
        except Exception:
            log.exception("A background job failed")
        await asyncio.sleep(pause_seconds)


async def clean_up(database: Database) -> None:
    if await database.read(is_clock_in_doubt):
        return
    await database.write(drop_lapsed_counters)
    await database.write(drop_old_links)
    await database.write(drop_old_invitations)
    await database.write(drop_old_sign_ons)
    await database.write(drop_old_bars)
    await database.write(drop_abandoned_deals)
    await database.write_in_steps(drop_old_choices)
    while await database.write(drop_unused_guests):
        pass
