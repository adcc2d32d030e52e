"""Bringing a database up to this release's schema."""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from app.db.backup_files import copy_before_upgrade
from app.db.dialects import take_lock
from app.db.engines import DatabaseSetupError, describe, is_sqlite, is_sqlite_busy, lone_transaction
from app.paths import MIGRATIONS

_LOCK_WAIT_SECONDS = 600


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def schema_revision(connection: Connection, url: URL) -> str | None:
    """None for a database that was never migrated. One from a newer release is refused."""
    known = {script.revision for script in ScriptDirectory.from_config(alembic_config(connection)).walk_revisions()}
    revisions = set(MigrationContext.configure(connection).get_current_heads())
    if unknown := revisions - known:
        raise DatabaseSetupError(
            f"The {describe(url)} is from a newer release of Klondike (schema {min(unknown)}). "
            "Nothing was changed. Upgrade Klondike to use it."
        )
    return max(revisions, default=None)


def create_sqlite_file(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        file.touch(mode=0o600)  # it will hold password hashes and tomorrow's deals


def migrate(url: URL, backup_folder: Path | None = None) -> None:
    """Safe to call from several processes at once. A database from a newer release is refused untouched.

    A SQLite file is copied first, if there is anything to do to it.
    """
    give_up_at = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            return _migrate_once(url, backup_folder)
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if not _is_busy(cause) or time.monotonic() > give_up_at:
                raise DatabaseSetupError(f"Cannot open the {describe(url)}: {cause}") from error
            time.sleep(0.05)


def _is_busy(error: BaseException | None) -> bool:
    """Whether another process holds the lock, as it does while it migrates."""
    return is_sqlite_busy(error) or getattr(error, "sqlstate", None) == "55P03"


def _migrate_once(url: URL, backup_folder: Path | None) -> None:
    sqlite_file = Path(url.database or "") if is_sqlite(url) else None
    if sqlite_file:
        create_sqlite_file(sqlite_file)
    # Alembic alters a SQLite table by copying and dropping it, which would cascade with foreign keys on.
    with lone_transaction(url, writes=True, foreign_keys=False) as connection:
        take_lock(connection, "migrations")
        config, revision = alembic_config(connection), schema_revision(connection, url)
        if sqlite_file and revision and revision != ScriptDirectory.from_config(config).get_current_head():
            copy = copy_before_upgrade(sqlite_file, revision, backup_folder)
            print(f"Before its upgrade, the database was copied to {copy}", file=sys.stderr, flush=True)
        command.upgrade(config, "head")
    if sqlite_file:
        with closing(sqlite3.connect(sqlite_file)) as file:
            file.execute("PRAGMA journal_mode = WAL")
