"""A whole leaderboard, or the whole standings, as the rows of a spreadsheet."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from typing import Any

from app.boards.schemas import Ranked
from app.boards.window import Reader
from app.db.database import Database
from app.db.transaction import Transaction

LEADERBOARD_COLUMNS = ("won", "cards", "score", "moves", "undos", "elapsed_ms", "finished_at")
STANDINGS_COLUMNS = ("points", "played", "won", "elapsed_ms")

_ROWS_AT_ONCE = 500


async def spreadsheet(
    database: Database,
    read: Callable[[Transaction, Reader], Ranked[Any]],
    columns: Sequence[str],
    members: tuple[str, ...] | None,
) -> AsyncIterator[list[Sequence[object]]]:
    """The header, then the rows, a page at a time. All come from one moment, or those who climb would be missed."""

    def rows_of(page: Ranked[Any]) -> list[Sequence[object]]:
        return [
            [row.rank, row.player.name, row.player.guest, *(getattr(row, column) for column in columns)]
            for row in page.items
        ]

    def pages(tx: Transaction) -> Iterator[list[Sequence[object]]]:
        yield rows_of(page := read(tx, reader))
        while page.next_cursor is not None:
            yield rows_of(page := read(tx, reader._replace(cursor=page.next_cursor)))

    yield [("rank", "name", "guest", *columns)]
    reader = Reader(_ROWS_AT_ONCE, members=members)
    if (page := await database.read_long(read, reader)).next_cursor is None:
        yield rows_of(page)
        return
    async for rows in database.read_in_steps(pages):
        yield rows
