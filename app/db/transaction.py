"""What a service works through."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Engine, Executable, Select, Table, select

from app.clock import Clock

Kind = TypeVar("Kind")


class Caches:
    """What this process remembers of one database, by type."""

    def __init__(self) -> None:
        self._by_kind: dict[type, Any] = {}
        self._makers: dict[type, Callable[[], Any]] = {}

    def make_with(self, kind: type[Kind], make: Callable[[], Kind]) -> None:
        self._makers[kind] = make

    def __getitem__(self, kind: type[Kind]) -> Kind:
        found: Kind = self._by_kind.get(kind) or self._by_kind.setdefault(kind, self._makers.get(kind, kind)())
        return found

    def clear(self) -> None:
        self._by_kind.clear()


class Transaction(Connection):
    """A connection that also has the time, and the database's caches."""

    def __init__(self, engine: Engine, clock: Clock, caches: Caches) -> None:
        super().__init__(engine)
        self.clock = clock
        self.caches = caches

    @cached_property
    def now(self) -> int:
        """One instant for the whole transaction, fixed when it is first asked for."""
        return self.clock()

    def all(self, kind: Callable[..., Kind], query: Executable, values: Mapping[str, Any] | None = None) -> list[Kind]:
        """Each row as a `kind`, built by column name."""
        result = self.execute(query, values)
        names = list(map(str, result.keys()))  # far quicker than a mapping for each row
        return [kind(**dict(zip(names, row, strict=True))) for row in result.all()]

    def first(
        self, kind: Callable[..., Kind], query: Executable, values: Mapping[str, Any] | None = None
    ) -> Kind | None:
        return next(iter(self.all(kind, query, values)), None)


def select_fields(table: Table, fields: Iterable[str], **computed: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """A column for each field of a row type: the table's own, unless it is given."""
    return select(*(computed[name].label(name) if name in computed else table.c[name] for name in fields))
