"""Keyset cursors: the sort key of a page's last item, made opaque."""

import base64
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, tuple_

from app.errors import InvalidError
from klondike_engine.messages import Message

Item = TypeVar("Item")
Query = TypeVar("Query", bound=Select[*tuple[Any, ...]])


def _invalid() -> InvalidError:
    return InvalidError("invalid_cursor", Message("This cursor did not come from this list. Start again without one."))


def encode_cursor(key: bytes) -> str:
    return base64.urlsafe_b64encode(key).decode().rstrip("=")


def decode_cursor(cursor: str, shape: bytes) -> re.Match[bytes]:
    """The key in a cursor, which must match the pattern `shape`."""
    try:
        key = base64.b64decode(cursor + "=" * (-len(cursor) % 4), altchars="-_", validate=True)
    except ValueError:
        raise _invalid() from None
    match = re.fullmatch(shape, key, re.DOTALL)
    if match is None:
        raise _invalid()
    return match


def cut_page(fetched: Sequence[Item], limit: int, key_of: Callable[[Item], bytes]) -> tuple[list[Item], str | None]:
    """Given up to `limit + 1` items, the page and the cursor of the next."""
    page = list(fetched[:limit])
    if len(fetched) <= limit:
        return page, None
    return page, encode_cursor(key_of(page[-1]))


def time_key(created_at: int, item_id: str) -> bytes:
    """For lists that are newest first."""
    return f"{created_at} {item_id}".encode()


def decode_time_cursor(cursor: str | None) -> tuple[int, str] | None:
    last = decode_cursor(cursor, rb"(\d{1,15}) ([\w/-]+)") if cursor else None
    return (int(last[1]), last[2].decode()) if last else None


def newest(
    query: Query,
    key: tuple[ColumnElement[Any], ColumnElement[Any]],
    limit: int | None,
    before: tuple[int, str] | None = None,
) -> Query:
    """A page of the query's rows. `key` is their time and their id."""
    query = query if before is None else query.where(tuple_(*key) < before)
    return query.order_by(*(column.desc() for column in key)).limit(limit)
