"""Opening SQLite or PostgreSQL with the settings that the server relies on."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

_LOCK_WAIT_SECONDS = 5
_LOCK_TRY_MS = 8
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING
_WAL_LIMIT_BYTES = 4 * 1024 * 1024  # about where SQLite itself would checkpoint
_READER_CACHE_KB = 512
# Taken for a file's name, a mistyped URL would give an empty site, and its password would be printed.
_NO_PATH = re.compile(r"://|^postgres\S*?(:|//)|\bpassword=")
_URL_HELP = "For KLONDIKE_DATABASE_URL or --database, use sqlite:///path/to/file.db or postgresql://user:password@host/database."


class DatabaseSetupError(Exception):
    """The database cannot be used, for a reason that its operator must mend."""


class DiskFullError(DatabaseSetupError):
    """There is no room for a copy."""


def parse_url(text: str) -> URL:
    """Read a database URL, or the path of a SQLite file."""
    try:
        url = make_url(text) if _NO_PATH.search(text) else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise DatabaseSetupError(f"The database URL cannot be read. {_URL_HELP}") from None
    if "@" in (url.host or ""):  # the rest of the password, which an error would show as the host
        raise DatabaseSetupError("In KLONDIKE_DATABASE_URL or --database, write a password's @ as %40.")
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseSetupError(f"The database must be a SQLite file or PostgreSQL. {_URL_HELP}")
    return url.set(drivername="sqlite", database=str(Path(url.database or "").expanduser().resolve()))


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def is_sqlite_busy(error: BaseException | None) -> bool:
    """Whether another connection holds the lock."""
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def describe(url: URL) -> str:
    """Where the database is, with no password."""
    if is_sqlite(url):
        return f"SQLite file {url.database}"
    return f"PostgreSQL database {url.database} on {url.host or url.query.get('host', 'this machine')}"


def open_engine(url: URL, *, writes: bool, connections: int = 1, foreign_keys: bool = True) -> Engine:
    """A reading engine sees one snapshot a transaction. A writing one on SQLite holds the write lock throughout."""
    pool: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    if is_sqlite(url):
        return _open_sqlite(url, pool, writes, foreign_keys)
    try:
        engine = create_engine(
            url,
            isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
            connect_args={"connect_timeout": 3, "tcp_user_timeout": 10_000, "client_encoding": "utf8"},
            **pool,
        )
    except ImportError as error:  # on platforms where psycopg comes without its own copy
        raise DatabaseSetupError("PostgreSQL's client library, libpq, is missing. Install it first.") from error

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
        connection.execute("SET jit = off")  # on a stale estimate, it spends 0.3 s compiling a query of a few rows
        connection.commit()

    return engine


@contextmanager
def lone_transaction(url: URL, *, writes: bool, foreign_keys: bool = True) -> Iterator[Connection]:
    """One transaction on an engine of its own, for work outside a running server."""
    engine = open_engine(url, writes=writes, foreign_keys=foreign_keys)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _open_sqlite(url: URL, pool: dict[str, Any], writes: bool, foreign_keys: bool) -> Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise DatabaseSetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Klondike needs {'.'.join(map(str, _OLDEST_SQLITE))} "
            "or later. Use a Python with a newer SQLite, or use PostgreSQL."
        )
    # isolation_level=None stops sqlite3 from opening transactions, which it does too late for a read then a write.
    engine = create_engine(url, connect_args={"isolation_level": None, "timeout": _LOCK_WAIT_SECONDS}, **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"PRAGMA foreign_keys = {'ON' if foreign_keys else 'OFF'}")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA wal_autocheckpoint = 0")
        if not writes:  # there are several readers, and the system caches the file once for them all
            connection.execute(f"PRAGMA cache_size = -{_READER_CACHE_KB}")
        connection.execute(f"PRAGMA journal_size_limit = {_WAL_LIMIT_BYTES}")
        # With a write-ahead log, a writer waits only in `_begin_writing`.
        if writes and connection.execute("PRAGMA journal_mode").fetchone() == ("wal",):
            connection.execute(f"PRAGMA busy_timeout = {_LOCK_TRY_MS}")

    wal = Path(f"{url.database}-wal")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if not writes:
            connection.exec_driver_sql("BEGIN")
            return
        if wal.exists() and wal.stat().st_size > _WAL_LIMIT_BYTES:
            _checkpoint(connection)
        _begin_writing(connection)

    return engine


def _begin_writing(connection: Connection) -> None:
    """SQLite's own wait looks ever more seldom, and so misses the gaps that another process leaves between steps."""
    give_up_at = time.monotonic() + _LOCK_WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return
        except OperationalError as error:
            if not is_sqlite_busy(error.orig) or time.monotonic() > give_up_at:
                raise


def _checkpoint(connection: Connection) -> None:
    """Copy the write-ahead log into the database while nobody can write. The next commit then shrinks the log.

    SQLite's automatic checkpoint takes no write lock. Before 3.51.3, a commit by another process at that instant
    can lose data: https://sqlite.org/wal.html#walresetbug
    """
    _begin_writing(connection)
    # A connection cannot checkpoint during its own transaction. On a full disk, the next write tries again.
    with suppress(sqlite3.Error), closing(sqlite3.connect(connection.engine.url.database or "")) as other:
        other.execute("PRAGMA synchronous = FULL")
        other.execute("PRAGMA wal_checkpoint(PASSIVE)")
    connection.exec_driver_sql("ROLLBACK")
