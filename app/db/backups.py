"""A backup each day.

The folder is the only record of them and holds the lock, so a server needs no write to the database to take its
turn or to tell of a full disk, and one that is killed leaves no claim behind.
"""

import asyncio
import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from app.clock import DAY, MINUTE, SECOND, rfc3339
from app.db import backup_files
from app.db.clock_mark import is_clock_in_doubt
from app.db.database import Database
from app.db.engines import DatabaseSetupError, DiskFullError, is_sqlite, is_sqlite_busy, parse_url
from app.scheduling.solver_pool import SolverPool
from app.schemas import Time
from app.settings import Settings

Failure = Literal["disk_full", "error"]

_REST_AFTER_FAILURE = 20  # times as long as the attempt took

log = logging.getLogger(__name__)


class BackupState(BaseModel):
    last_good_at: Time | None = Field(description="When the newest backup was made. Each is checked before it is kept.")
    failure: Failure | None = Field(description="Why the one that is due was not made. The server's log says more.")


def prepare_folder(settings: Settings) -> None:
    """Only a server needs to write there, so this is no check of the setting itself."""
    if folder := settings.backup_folder:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            fault = backup_files.failure(
                "KLONDIKE_BACKUP_FOLDER: expected a folder that the server can write to", error
            )
            if not isinstance(fault, DiskFullError):
                raise fault from None


class Backups:
    def __init__(self, database: Database, solver: SolverPool, settings: Settings) -> None:
        self._database = database
        self._solver = solver
        self._url = parse_url(settings.database_url)
        self._folder = settings.backup_folder
        self._failure: Failure | None = None
        self._retry_at = 0
        self._has_looked = False

    async def state(self) -> BackupState | None:
        """None if this server makes no backups."""
        if self._folder is None:
            return None
        newest = await self._newest(self._folder)
        return BackupState(
            last_good_at=None if newest is None else rfc3339(newest),
            failure=self._failure if self._is_due(newest) else None,
        )

    async def make_if_due(self) -> None:
        folder, began = self._folder, self._database.clock()
        if folder is None or began < self._retry_at:
            return
        # The first round takes its turn at once, ahead of the searches that a start brings.
        if self._has_looked and not self._is_due(await self._newest(folder)):
            self._failure = None
            return
        self._has_looked = True
        async with self._solver.background_turn():
            began = self._database.clock()
            try:
                with _lock(folder) as is_ours:
                    if is_ours and self._is_due(await self._newest(folder)):
                        await self._make(folder, began)
            except (DatabaseSetupError, OSError, sqlite3.Error) as error:
                fault = error if isinstance(error, DatabaseSetupError) else backup_files.failure(str(folder), error)
                log.error("The daily backup failed. The older ones are kept. %s", fault)
                self._failure = "disk_full" if isinstance(fault, DiskFullError) else "error"
                now = self._database.clock()
                self._retry_at = now + max(MINUTE, min(_REST_AFTER_FAILURE * (now - began), DAY // 4))

    async def drop_old_upgrade_copies(self) -> None:
        if is_sqlite(self._url) and not await self._database.read(is_clock_in_doubt):
            file, now = Path(self._url.database or ""), self._database.clock()
            await asyncio.to_thread(backup_files.drop_old_upgrade_copies, file, self._folder, now)

    async def _make(self, folder: Path, now: int) -> None:
        await asyncio.to_thread(backup_files.drop_unfinished, folder)
        file = backup_files.daily_file(folder, now)
        await self._solver.run_apart("app.db.transfer:back_up", self._url, file, overwrite=True)
        os.utime(file, (now / SECOND, now / SECOND))
        self._failure = None
        log.info("The database was backed up to %s", file)
        if not await self._database.read(is_clock_in_doubt):
            await asyncio.to_thread(backup_files.thin_out, folder, now)

    async def _newest(self, folder: Path) -> int | None:
        made = await asyncio.to_thread(backup_files.daily_backups, folder, self._database.clock())
        return made[-1][0] if made else None

    def _is_due(self, newest: int | None) -> bool:
        return newest is None or self._database.clock() - newest >= DAY


@contextmanager
def _lock(folder: Path) -> Iterator[bool]:
    """Whether no other process holds it. SQLite's lock works on every platform, and ends with its process."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / ".lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if not is_sqlite_busy(error):
                raise
        yield lock.in_transaction
