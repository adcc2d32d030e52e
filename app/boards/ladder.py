"""Players in the order of a sort key, with a rank that is cheap to find among millions.

Entries are counted in buckets, each a range of keys, that split as they fill. A rank is the sum of the
buckets before a key plus a count inside one. Keys are unique, so ties cannot swell a bucket.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from sqlalchemy import Connection, LargeBinary, ScalarSelect, Text, bindparam, delete, func, insert, select

from app.boards.tables import ladder_buckets as buckets
from app.boards.tables import ladder_entries as entries
from app.db.dialects import add_to_totals

BUCKET_LIMIT = 2048


class Entry(NamedTuple):
    key: bytes
    player_id: str


class Ranking(Protocol):
    def size(self) -> int: ...

    def rank(self, key: bytes) -> int:
        """One more than the number of entries before `key`."""

    def after(self, key: bytes, limit: int) -> list[Entry]: ...

    def before(self, key: bytes, limit: int) -> list[Entry]:
        """The nearest entries before `key`, in ranking order."""


def _first_key_of_bucket(name: str, key: str) -> ScalarSelect[Any]:
    """The arguments name the parameters. Every ladder's first bucket starts at the empty key."""
    before = select(buckets.c.first_key).where(
        buckets.c.ladder == bindparam(name), buckets.c.first_key <= bindparam(key)
    )
    return before.order_by(buckets.c.first_key.desc()).limit(1).scalar_subquery()


_NAME = bindparam("name", type_=Text)
_KEY, _FIRST = bindparam("key", type_=LargeBinary), bindparam("first", type_=LargeBinary)
_ENTRIES = select(entries.c.sort_key.label("key"), entries.c.player_id).where(entries.c.ladder == _NAME)
_AFTER = _ENTRIES.where(entries.c.sort_key > _KEY).order_by(entries.c.sort_key).limit(bindparam("limit"))
_BEFORE = _ENTRIES.where(entries.c.sort_key < _KEY).order_by(entries.c.sort_key.desc()).limit(bindparam("limit"))
_SIZE = select(func.coalesce(func.sum(buckets.c.size), 0)).where(buckets.c.ladder == _NAME)
_BUCKET = select(_first_key_of_bucket("name", "key"))
_AHEAD = select(
    _SIZE.where(buckets.c.first_key < _FIRST).scalar_subquery()
    + select(func.count())
    .where(entries.c.ladder == _NAME, entries.c.sort_key >= _FIRST, entries.c.sort_key < _KEY)
    .scalar_subquery()
)
_KEYS_AT_ONCE = 12  # as many as one result changes
_BUCKETS = select(*(_first_key_of_bucket(f"name{index}", f"key{index}") for index in range(_KEYS_AT_ONCE)))
_REMOVE = delete(entries).where(entries.c.ladder == _NAME, entries.c.sort_key == _KEY)
_ADD = insert(entries).returning(entries.c.ladder)  # with RETURNING, many rows go as one statement


class Ladder(NamedTuple):
    """A `Ranking` in the database."""

    connection: Connection
    name: str

    def size(self) -> int:
        return int(self.connection.execute(_SIZE, {"name": self.name}).scalar_one())

    def rank(self, key: bytes) -> int:
        place = {"name": self.name, "key": key}
        first = self.connection.scalar(_BUCKET, place) or b""
        return int(self.connection.execute(_AHEAD, place | {"first": first}).scalar_one()) + 1

    def after(self, key: bytes, limit: int) -> list[Entry]:
        rows = self.connection.execute(_AFTER, {"name": self.name, "key": key, "limit": limit})
        return [Entry(row.key, row.player_id) for row in rows]

    def before(self, key: bytes, limit: int) -> list[Entry]:
        rows = self.connection.execute(_BEFORE, {"name": self.name, "key": key, "limit": limit})
        return [Entry(row.key, row.player_id) for row in rows][::-1]


def change_entries(connection: Connection, changes: Mapping[tuple[str, Entry], int]) -> None:
    """Add (1) or remove (-1) entries, each of the ladder named. The caller holds a lock that all writers take."""
    if removed := [{"name": name, "key": entry.key} for (name, entry), change in changes.items() if change < 0]:
        connection.execute(_REMOVE, removed)
    if added := [(name, entry) for (name, entry), change in changes.items() if change > 0]:
        rows = [{"ladder": name, "sort_key": entry.key, "player_id": entry.player_id} for name, entry in added]
        connection.execute(_ADD, rows)
    growth: Counter[tuple[str, bytes]] = Counter()
    for bucket, change in zip(_buckets_of(connection, list(changes)), changes.values(), strict=True):
        growth[bucket] += change
    _resize(connection, growth)


def _buckets_of(connection: Connection, places: list[tuple[str, Entry]]) -> Iterator[tuple[str, bytes]]:
    for start in range(0, len(places), _KEYS_AT_ONCE):
        some = places[start : start + _KEYS_AT_ONCE]
        values: dict[str, object] = {}
        for index, (name, entry) in enumerate((some * _KEYS_AT_ONCE)[:_KEYS_AT_ONCE]):
            values |= {f"name{index}": name, f"key{index}": entry.key}
        for (name, _), first in zip(some, connection.execute(_BUCKETS, values).one(), strict=False):
            yield name, first or b""


def _resize(connection: Connection, growth: Mapping[tuple[str, bytes], int]) -> None:
    rows = [{"ladder": name, "first_key": first, "size": change} for (name, first), change in growth.items() if change]
    for bucket in add_to_totals(connection, buckets, rows):
        name, first, size = bucket.ladder, bucket.first_key, bucket.size
        if size > BUCKET_LIMIT:
            from_first = _ENTRIES.where(entries.c.sort_key >= first).order_by(entries.c.sort_key)
            middle = connection.scalars(from_first.offset(size - size // 2).limit(1), {"name": name}).one()
            _resize(connection, {(name, first): -(size // 2), (name, middle): size // 2})
        elif size == 0 and first:
            connection.execute(delete(buckets).filter_by(ladder=name, first_key=first))


class ShortRanking:
    """A `Ranking` held in memory, for a few hundred entries."""

    def __init__(self, unordered: Iterable[Entry]) -> None:
        self._entries = sorted(unordered)
        self._keys = [entry.key for entry in self._entries]

    def size(self) -> int:
        return len(self._entries)

    def rank(self, key: bytes) -> int:
        return bisect_left(self._keys, key) + 1

    def after(self, key: bytes, limit: int) -> list[Entry]:
        return self._entries[bisect_right(self._keys, key) :][:limit]

    def before(self, key: bytes, limit: int) -> list[Entry]:
        return self._entries[: bisect_left(self._keys, key)][-limit:]
