"""Prometheus metrics.

With several workers on one port, a scrape reaches just one of them. The client library then keeps each worker's
figures in a file, in a folder that it learns from the environment when it is imported, and adds them up.
"""

import asyncio
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector
from pydantic import SecretStr

from app.db.backups import Backups, BackupState
from app.db.database import Database
from app.errors import UnauthenticatedError, UnavailableError
from app.moderation.figures import read_figures
from app.moderation.schemas import SiteFigures
from app.scheduling.solver_pool import SolverPool
from app.server.middleware import Exchange
from app.web.streams import StreamQuota
from klondike_engine.messages import Message

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)
_DATABASE_SECONDS = 3
_METHODS = frozenset({"GET", "HEAD", "POST", "PATCH", "DELETE"})


class _SiteCollector(Collector):
    """Figures from the database, which are the same from every worker and server."""

    def __init__(self, figures: SiteFigures) -> None:
        self._figures = figures

    def collect(self) -> Iterator[GaugeMetricFamily]:
        figures, today = self._figures, self._figures.days[-1]
        for name, meaning, value in (
            ("players", "Guests and accounts.", figures.players),
            ("new_players_today", "Players made since midnight UTC.", today.new_players),
            ("games_today", "Games begun since midnight UTC.", today.games),
            ("reported_players", "Players whose reports await a moderator.", figures.reported_players),
            ("open_flags", "Flagged results that await a moderator.", figures.open_flags),
            ("unchecked_games", "Ranked games that await the check for scouting.", figures.unchecked_games),
        ):
            yield GaugeMetricFamily(f"klondike_{name}", meaning, value)
        ready = GaugeMetricFamily("klondike_tomorrows_daily_ready", "1 once it is dealt and graded.", labels=["rules"])
        for daily in figures.tomorrow:
            ready.add_metric([daily.rules], daily.graded)
        yield ready


class _BackupCollector(Collector):
    def __init__(self, state: BackupState) -> None:
        self._state = state

    def collect(self) -> Iterator[GaugeMetricFamily]:
        made_at, failure = self._state.last_good_at, self._state.failure
        seconds = datetime.fromisoformat(made_at).timestamp() if made_at else 0
        yield GaugeMetricFamily("klondike_last_backup_timestamp_seconds", "The newest good backup, or 0.", seconds)
        yield GaugeMetricFamily("klondike_backup_failing", "1 while the backup that is due fails.", bool(failure))


class Metrics:
    def __init__(self, streams: StreamQuota, solver: SolverPool, database: Database, backups: Backups) -> None:
        self._backups = backups
        self._database = database
        self._streams = streams
        self._solver = solver
        self._registry = registry = CollectorRegistry()
        requests = Counter("klondike_requests", "Requests answered.", ["method", "route", "status"], registry=registry)
        durations = Histogram(
            "klondike_request_duration_seconds",
            "From a request's head to the end of its reply.",
            ["method", "route"],
            buckets=_BUCKETS,
            registry=registry,
        )
        # Finding a series by its labels costs more than adding to it.
        self._requests, self._durations = cache(requests.labels), cache(durations.labels)
        gauge = partial(Gauge, registry=registry, multiprocess_mode="livesum")
        self._open_streams = gauge("klondike_open_streams", "Event streams that are open.")
        self._solver_jobs = gauge("klondike_solver_jobs", "Solver jobs that are running or waiting.")
        gauge("klondike_workers", "Server processes that are running.").set(1)

    def observe(self, exchange: Exchange) -> None:
        _, method, route, status, seconds = exchange
        method = method if method in _METHODS else "other"
        self._requests(method, route, status).inc()
        self._durations(method, route).observe(seconds)

    async def render(self) -> bytes:
        """The process's own figures are given even when the database cannot give the site's."""
        await self.sample()
        own = generate_latest(MultiProcessCollector(None) if _FOLDER in os.environ else self._registry)
        if backups := await self._backups.state():
            own += generate_latest(_BackupCollector(backups))
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_DATABASE_SECONDS):
                return own + generate_latest(_SiteCollector(await self._database.read_long(read_figures, 1)))
        return own

    async def sample(self) -> None:
        """Called each second too, for a scrape that reaches another worker."""
        self._open_streams.set(self._streams.open)
        self._solver_jobs.set(self._solver.pending)


@contextmanager
def shared_metrics() -> Iterator[None]:
    """The workers started within this block add up their figures."""
    # In memory where possible: the files are mapped, so a full disk would crash the worker that writes to one.
    with TemporaryDirectory(prefix="klondike-metrics-", dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as path:
        os.environ[_FOLDER] = path
        yield


def forget_worker(pid: int | None) -> None:
    """A dead worker's streams and jobs went with it. Its requests still count, or the totals would fall."""
    if _FOLDER in os.environ:
        mark_process_dead(pid)


def serve_metrics(app: FastAPI, metrics: Metrics, token: SecretStr) -> None:
    expected = token.get_secret_value().encode()

    async def scrape(request: Request) -> Response:
        scheme, _, presented = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secrets.compare_digest(presented.strip().encode("latin-1"), expected):
            message = Message("Send the value of KLONDIKE_METRICS_TOKEN as 'Authorization: Bearer <token>'.")
            raise UnauthenticatedError("unauthenticated", message)
        return Response(await metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    app.add_api_route("/metrics", scrape, include_in_schema=False)
