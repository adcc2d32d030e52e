"""The application factory. The database must be migrated first; `app.server.run` does both."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware

from app.accounts import routes as accounts
from app.accounts.deletion import Deleter
from app.chat.service import Chat
from app.clock import Clock, SteadyClock, system_clock
from app.coaching import routes as coaching
from app.coaching.coach import Coach
from app.dailies import routes as dailies
from app.dailies.deals import DailyDeals
from app.db.backups import Backups
from app.db.database import Database
from app.db.engines import parse_url
from app.games import routes as games
from app.games.cache import GameCache
from app.games.dealer import Dealer
from app.games.dependencies import expire_others_games, expire_own_games
from app.games.expiry import Expiry
from app.games.fast_route import serve_move
from app.games.offline import OfflineSeeds
from app.ghosts import routes as ghosts
from app.groups import routes as groups
from app.matches.dependencies import MatchFeed, expire_match_games
from app.matches.director import Director
from app.matches.routes import arenas, deals, matches, races
from app.memory import give_back_freed_memory
from app.moderation import routes as moderation
from app.moderation.scouting import ScoutingCheck
from app.players import routes as players
from app.players.dependencies import saved_language
from app.players.name_policy import NamePolicy
from app.profiles import routes as profiles
from app.puzzles import routes as puzzles
from app.puzzles.judge import PuzzleJudge
from app.puzzles.supply import PuzzleSupply
from app.rulebook import routes as rulebook
from app.scheduling.solver_pool import SolverPool
from app.scheduling.turns import ON_BEHALF_OF
from app.server import access, health, language
from app.server.jobs import background_jobs
from app.server.logs import RequestLog
from app.server.metrics import Metrics, serve_metrics
from app.server.middleware import Exchange, Middleware
from app.server.openapi import DESCRIPTION, describe_errors_as_problems, serve_description
from app.server.pages import serve_pages
from app.server.site import Site
from app.server.timekeeping import Timekeeper
from app.settings import Settings
from app.sharing import routes as sharing
from app.sso import routes as sso
from app.sso.provider import Provider
from app.trophies import routes as trophies
from app.web.language import SavedLanguages
from app.web.problems import answer_errors_with_problems
from app.web.streams import StreamQuota


async def _name_the_work(request: Request) -> None:
    ON_BEHALF_OF.set(request.scope["route"].name)


async def _keep_time(request: Request) -> None:
    await request.app.state.parts[Timekeeper].keep_up()


# Overdue games are ended before any route that could show them, so that a deadline takes effect on the instant.
_OWN, _OTHERS = Depends(expire_own_games), Depends(expire_others_games)
_ROUTERS = [
    ([players.router, accounts.router, accounts.notice_router, rulebook.router, health.router, language.router], []),
    ([games.router, games.replay_router, coaching.router, puzzles.router, accounts.record_router], [_OWN]),
    ([trophies.router, sharing.router], [_OWN]),
    ([ghosts.router], [_OWN, _OTHERS]),
    ([moderation.report_router, moderation.router, accounts.admin_router], []),
    ([sso.router], []),
    ([dailies.router, dailies.board_router, dailies.replay_router, groups.router], [_OWN, _OTHERS]),
    ([profiles.router], [_OWN, _OTHERS]),  # after /players/me and its like, which it would take for ids
    ([arenas.router], []),  # a crowd joins at once, and the match's own routes catch up
    ([matches.router, deals.router, races.router], [_OWN, _OTHERS, Depends(expire_match_games)]),
]


def create_api() -> FastAPI:
    """The routes alone, which is enough for the OpenAPI description."""
    api = FastAPI(
        title="Klondike",
        version=version("klondike-server"),
        description=DESCRIPTION,
        docs_url=None,  # templates/docs.html takes its place, and loads nothing from another host
        redoc_url=None,
        openapi_url=None,  # its own route would hold up every move while it works the description out
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
        dependencies=[Depends(_name_the_work), Depends(access.admit)],
        exception_handlers={access.SignInFirst: access.send_to_sign_in},
    )
    serve_description(api)  # first, since the framework builds each router that a request passes
    for routers, dependencies in _ROUTERS:
        for router in routers:
            api.include_router(router, dependencies=[Depends(_keep_time), *dependencies])
    answer_errors_with_problems(api)
    describe_errors_as_problems(api)
    return api


def create_app(settings: Settings, clock: Clock = system_clock, solver: SolverPool | None = None) -> Middleware:
    give_back_freed_memory()
    api = create_api()
    serve_pages(api, Site.of(settings))
    api.add_middleware(GZipMiddleware, minimum_size=500, compresslevel=5)

    clock = SteadyClock(clock) if settings.steady_clock else clock
    database = Database(parse_url(settings.database_url), clock)
    database.caches.make_with(GameCache, partial(GameCache, settings.shares.cached_positions))
    solver = solver or SolverPool(settings.shares.processes, settings.solver_queue)
    streams = StreamQuota(settings)
    request_log, dealer, expiry = RequestLog(clock), Dealer(database, solver, settings), Expiry(database)
    parts = [settings, database, streams, request_log, expiry, dealer, OfflineSeeds(solver, settings, clock)]
    parts += [Coach(database, solver, settings), DailyDeals(database, solver, settings)]
    parts += [PuzzleSupply(database, solver, settings), PuzzleJudge(database, solver, settings)]
    parts += [dailies.BoardFeed(database), MatchFeed(database), Director(database, solver, dealer)]
    parts.append(SavedLanguages(partial(saved_language, database)))
    parts += [Deleter(database), Timekeeper(database), backups := Backups(database, solver, settings)]
    parts += [ScoutingCheck(database, solver, settings), NamePolicy(settings, database)]
    if settings.oidc_issuer:
        parts.append(Provider(settings))
    if settings.notify:
        parts.append(Chat(database, expiry, settings))
    observers: list[Callable[[Exchange], None]] = [request_log] if settings.request_log else []
    if settings.metrics_token is not None:
        parts.append(metrics := Metrics(streams, solver, database, backups))
        serve_metrics(api, metrics, settings.metrics_token)
        observers.append(metrics.observe)
    api.state.parts = {type(part): part for part in parts} | {SolverPool: solver}
    return Middleware(api, clock, partial(serve_move, database, settings.members_only), observers)


@asynccontextmanager
async def _lifespan(api: FastAPI) -> AsyncIterator[None]:
    parts: dict[type, Any] = api.state.parts
    with closing(parts[Database]), closing(parts[SolverPool]):
        parts[SolverPool].start()
        await parts[Timekeeper].start()
        tasks = [asyncio.create_task(job) for job in background_jobs(parts)]
        # Cached games are many small objects with no cycles; scanning them again and again would stall moves.
        gc.freeze()
        gc.set_threshold(20_000, 4, 500)
        # After each statement the writer must win back the interpreter's lock, which a busy thread holds this long.
        sys.setswitchinterval(0.0005)
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            parts[RequestLog].flush()
