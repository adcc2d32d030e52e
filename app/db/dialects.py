"""The few statements that SQLite and PostgreSQL spell differently."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from zlib import crc32

from pydantic_core import to_json
from sqlalchemy import (
    JSON,
    Boolean,
    ColumnElement,
    Connection,
    Executable,
    Row,
    Select,
    Subquery,
    Table,
    Text,
    bindparam,
    case,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite


def upsert(dialect: str, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def insert_new(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that skips any row which is there already."""
    return upsert(connection.dialect.name, table).on_conflict_do_nothing()


def insert_or_change(connection: Connection, table: Table, row: Mapping[str, Any], changes: Mapping[str, Any]) -> None:
    """The row goes in with the changes. If its key is there already, only the changes are made."""
    insert = upsert(connection.dialect.name, table).values({**row, **changes})
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes))


def add_to_totals(connection: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> Sequence[Row[Any]]:
    """Add each row's numbers to the stored row with its key, or insert it, in one statement. Returns the new totals."""
    return connection.execute(_adding(connection.dialect.name, table), rows).all() if rows else []


@cache
def _adding(dialect: str, table: Table) -> Executable:
    insert = upsert(dialect, table)
    sums = {column.name: column + insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=sums).returning(table)


def at_most(value: ColumnElement[Any], limit: int) -> ColumnElement[Any]:
    """Null stays null."""
    return case((value > limit, limit), else_=value)


def take_lock(connection: Connection, name: str) -> None:
    """Hold a named lock until this transaction ends. On SQLite a writer already holds the only lock there is."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(crc32(f"klondike:{name}".encode()))))


def stored_bytes(connection: Connection) -> int:
    """About how large a copy of the database would be."""
    if connection.dialect.name == "sqlite":
        size = (
            "page_size * (page_count - freelist_count) FROM pragma_page_size, pragma_page_count, pragma_freelist_count"
        )
    else:
        size = "sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    return int(connection.exec_driver_sql(f"SELECT {size}").scalar() or 0)


def given_rows(dialect: str, *like: ColumnElement[Any]) -> Subquery:
    """Rows to join with or insert from, with the names and types of `like`. Execute with `as_given(rows)`.

    They travel as one JSON parameter, which costs a fraction of `executemany` or of a long IN list.
    """
    rows = bindparam("rows", type_=Text)
    values: list[ColumnElement[Any]]
    if dialect == "sqlite":
        row = func.json_each(rows).table_valued("value").c.value
        values = [func.json_extract(row, literal_column(f"'$[{index}]'")) for index in range(len(like))]
    else:
        row = func.json_array_elements(cast(rows, JSON)).table_valued("value").c.value
        values = [cast(row.op("->>")(literal_column(str(index))), column.type) for index, column in enumerate(like)]
    return select(*(value.label(column.key) for value, column in zip(values, like, strict=True))).subquery("given")


def as_given(rows: Sequence[Sequence[object]]) -> dict[str, str]:
    return {"rows": to_json(rows).decode()}


def packed_rows(dialect: str, query: Select[*tuple[Any, ...]]) -> Executable:
    """The query's rows as one JSON text, a list of lists.

    sqlite3 lets other threads run before each value that it fetches, and on a busy server each such turn is dear.
    """
    columns = query.subquery().c
    if dialect == "postgresql":
        return select(func.coalesce(cast(func.json_agg(func.json_build_array(*columns)), Text), "[]"))

    def truth(column: ColumnElement[Any]) -> ColumnElement[Any]:
        return func.json(case((column, literal_column("'true'")), (~column, literal_column("'false'"))))

    values = (truth(column) if isinstance(column.type, Boolean) else column for column in columns)
    return select(func.json_group_array(func.json_array(*values)))
