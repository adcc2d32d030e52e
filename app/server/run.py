"""Migrating, then serving with uvicorn."""

import multiprocessing
import signal
import socket
import sys
from contextlib import nullcontext, suppress
from functools import partial

import uvicorn
from uvicorn.supervisors import Multiprocess

from app.clock import Clock, system_clock
from app.db.backups import prepare_folder
from app.db.engines import describe, parse_url
from app.memory import give_back_freed_memory
from app.server.application import create_app
from app.server.logs import logging_config
from app.server.metrics import forget_worker, shared_metrics
from app.server.protocol import GuardedProtocol
from app.settings import Settings
from klondike_engine.parallel import new_pool

_KEEP_ALIVE_SECONDS = 75  # longer than a proxy's, so that it never reuses a connection as we close it
_HEALTH_CHECK_SECONDS = 30  # uvicorn's 5 would kill a worker that is still starting on a busy machine
_BACKLOG = 4096
_OPEN_FILES = 65_536


class _Supervisor(Multiprocess):
    _pids: frozenset[int | None] = frozenset()

    def keep_subprocess_alive(self) -> None:
        # While we hold a copy of a worker's end of its pipe, its death would look like a slow health check.
        for worker in self.processes:
            worker.child_conn.close()
        super().keep_subprocess_alive()
        before, self._pids = self._pids, frozenset(worker.pid for worker in self.processes)
        for pid in before - self._pids:
            forget_worker(pid)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=_BACKLOG)


def serve(settings: Settings, listener: socket.socket, workers: int = 1, clock: Clock = system_clock) -> None:
    url = parse_url(settings.database_url)
    prepare_folder(settings)
    _migrate_apart(settings)
    _allow_many_connections()
    config = uvicorn.Config(
        partial(create_app, settings, clock),
        factory=True,
        workers=workers,
        http=partial(GuardedProtocol, settings),  # type: ignore[arg-type]  # any factory will do
        ws="none",
        lifespan="on",
        backlog=_BACKLOG,
        log_config=logging_config(settings.secrets()),
        access_log=False,
        server_header=False,
        date_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=settings.shutdown_timeout_seconds,
        timeout_worker_healthcheck=_HEALTH_CHECK_SECONDS,
        callback_notify=_stop_if_orphaned,
        timeout_notify=0,  # which means every second
    )
    print(f"Klondike keeps its games in the {describe(url)}")
    print(f"Play at {_address(listener)}", flush=True)
    if workers > 1:
        with shared_metrics() if settings.metrics_token else nullcontext():
            _Supervisor(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run([listener])


def _migrate_apart(settings: Settings) -> None:
    """In a process of its own, or Alembic would take 12 MB for as long as the server runs."""
    pool = new_pool(1, give_back_freed_memory)
    try:
        pool.schedule(_migrate, [settings]).result()
    finally:
        pool.stop()
        pool.join()


def _migrate(settings: Settings) -> None:
    from app.db.migrate import migrate

    migrate(parse_url(settings.database_url), settings.backup_folder)


async def _stop_if_orphaned() -> None:
    """The workers of a killed server would otherwise keep its port, so that it could never be restarted."""
    parent = multiprocessing.parent_process()
    if parent is not None and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _allow_many_connections() -> None:
    """The usual limit of 1,024 open files is fewer than the live streams that we allow."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
