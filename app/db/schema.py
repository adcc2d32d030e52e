"""What each feature's `tables.py` is built from. Instants and durations are whole milliseconds."""

from typing import Any

from sqlalchemy import Boolean, Column, ForeignKey, Index, MetaData, Text, false, text
from sqlalchemy.types import TypeEngine

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def required(name: str, kind: type[TypeEngine[Any]], unique: bool = False, index: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=False, unique=unique, index=index)


def flag(name: str) -> Column[bool]:
    """False until it is set."""
    return Column(name, Boolean, nullable=False, server_default=false())


def key(name: str, kind: type[TypeEngine[Any]] = Text, index: bool = False) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False, index=index)


def owned_by(name: str, target: str, primary_key: bool = False, index: bool = False) -> Column[str]:
    """A reference whose row is deleted with its target."""
    reference = ForeignKey(target, ondelete="CASCADE")
    return Column(name, Text, reference, nullable=False, primary_key=primary_key, index=index)


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))
