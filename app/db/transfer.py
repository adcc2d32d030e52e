"""Copying a whole database, of either kind, into an empty one. Backing up, restoring and moving are all this.

The copy is made at the source's own schema revision, so a backup taken before an upgrade changes nothing,
and a backup from any earlier release can be restored.
"""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from alembic import command
from sqlalchemy import URL, Connection, MetaData, Table, func, insert, inspect, select
from sqlalchemy.exc import DBAPIError, NoSuchTableError

from app.db.backup_files import failure, new_backup
from app.db.dialects import stored_bytes, take_lock
from app.db.engines import DatabaseSetupError, describe, is_sqlite, is_sqlite_busy, lone_transaction, parse_url
from app.db.migrate import alembic_config, create_sqlite_file, schema_revision

_ROWS_AT_ONCE = 500  # a review is a large row

RowCounts = dict[str, int]


def copy_database(source: URL, target: URL) -> RowCounts:
    """Reads one snapshot and writes one transaction, so the target ends up either whole or still empty."""
    if source == target:
        raise DatabaseSetupError(f"The {describe(source)} cannot be copied into itself.")
    try:
        with lone_transaction(source, writes=False) as reading:
            revision = schema_revision(reading, source)
            if revision is None:
                raise DatabaseSetupError(f"The {describe(source)} holds no Klondike data.")
            if is_sqlite(target):
                create_sqlite_file(Path(target.database or ""))
            # Migrations need foreign keys off on SQLite; see app.db.migrate.
            with lone_transaction(target, writes=True, foreign_keys=False) as writing:
                take_lock(writing, "migrations")
                if inspect(writing).get_table_names():
                    raise DatabaseSetupError(
                        f"The {describe(target)} is not empty. Nothing was changed. "
                        "Use a new database, and start no server on it until it is filled."
                    )
                command.upgrade(alembic_config(writing), revision)
                return {table.name: _copy_table(reading, writing, table) for table in _parents_first(writing)}
    except NoSuchTableError as error:
        raise DatabaseSetupError(f"The {describe(source)} has lost its table {error}. Nothing was copied.") from None
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise failure(f"Cannot copy the {describe(source)} to the {describe(target)}", cause) from None


def back_up(source: URL, file: Path, *, overwrite: bool) -> RowCounts:
    """The backup is a SQLite file."""
    file = file.expanduser().resolve()
    if parse_url(str(file)) == source or Path(f"{file}-wal").exists():
        raise DatabaseSetupError(f"{file} is a working database. Give the backup another name.")
    if file.is_dir():
        raise DatabaseSetupError(f"{file} is a folder. Name a file in it.")
    if file.exists() and not overwrite:
        raise DatabaseSetupError(f"{file} already exists. Give the backup another name, or add --force.")
    try:
        with lone_transaction(source, writes=False) as reading:
            size = stored_bytes(reading)
    except DBAPIError as error:
        raise failure(f"Cannot read the {describe(source)}", error.orig) from None
    with new_backup(file, size) as unfinished:
        return copy_database(source, parse_url(str(unfinished)))


def is_open_elsewhere(sqlite_url: URL) -> bool:
    """A process that has a write-ahead-logged file open holds a shared lock on it, even while idle."""
    with closing(sqlite3.connect(sqlite_url.database or "", timeout=0, isolation_level=None)) as file:
        try:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return is_sqlite_busy(error)
    return False


def _parents_first(connection: Connection) -> list[Table]:
    schema = MetaData()
    schema.reflect(connection)
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]


def _copy_table(reading: Connection, writing: Connection, table: Table) -> int:
    original = Table(table.name, MetaData(), autoload_with=reading, resolve_fks=False)
    if odd := set(original.columns.keys()) ^ set(table.columns.keys()):
        raise DatabaseSetupError(f"The table {table.name} was altered by hand ({min(odd)}). Nothing was copied.")
    query = select(*(original.c[column.name] for column in table.columns))
    batches = reading.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).partitions()
    (_insert_rows if is_sqlite(writing.engine.url) else _stream_rows)(writing, table, batches)
    expected, copied = _count_rows(reading, original), _count_rows(writing, table)
    if copied != expected:
        raise DatabaseSetupError(f"Only {copied} of the {expected} rows of {table.name} arrived. Nothing was kept.")
    return copied


def _insert_rows(connection: Connection, table: Table, batches: Iterable[Sequence[Sequence[Any]]]) -> None:
    names = table.columns.keys()
    for rows in batches:
        connection.execute(insert(table), [dict(zip(names, row, strict=True)) for row in rows])


def _stream_rows(connection: Connection, table: Table, batches: Iterable[Sequence[Sequence[Any]]]) -> None:
    """PostgreSQL takes rows by COPY many times faster than by INSERT."""
    statement = f"COPY {connection.dialect.identifier_preparer.format_table(table)} FROM STDIN"
    try:
        with closing(connection.connection.cursor()) as cursor, cursor.copy(statement) as stream:
            for row in chain.from_iterable(batches):
                stream.write_row(row)
    except connection.dialect.loaded_dbapi.Error as error:
        raise DBAPIError(statement, None, error) from error


def _count_rows(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
