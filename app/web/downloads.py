"""Replies that a browser saves as a file."""

import asyncio
import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Any

from fastapi import Response
from fastapi.responses import StreamingResponse

from app.languages import said

CSV_FILE: dict[int | str, dict[str, Any]] = {
    200: {"description": "A CSV file", "content": {"text/csv": {"schema": {"type": "string"}}}}
}
JSON_LINES = "application/x-ndjson"
JSON_LINES_FILE: dict[int | str, dict[str, Any]] = {
    200: {"description": "One JSON object a line", "content": {JSON_LINES: {"schema": {"type": "string"}}}}
}
RECORD_TEXT = {"text/plain": {"schema": {"type": "string"}}}
RECORD_FILE: dict[int | str, dict[str, Any]] = {200: {"description": "The game's text record", "content": RECORD_TEXT}}

_KEPT_IN_MEMORY_BYTES = 256 * 1024
# Some locales split a line at semicolons, where a name could then start a cell of its own.
_FORMULA_START = re.compile(r"""(^|[;\t])(?=[\s"]*[=+\-@＝＋－＠])""")


class EncodedJson(Response):
    media_type = "application/json"


def attachment(filename: str) -> dict[str, str]:
    """`filename` must be the server's own text, never a user's."""
    return {"Content-Disposition": f'attachment; filename="{filename}"'}


def record_file(game_id: str, record: str) -> Response:
    return Response(record, media_type="text/plain", headers=attachment(f"klondike-{game_id}.txt"))


def as_text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return _FORMULA_START.sub(r"\1'", text)


def _lines(rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(
        [as_text_cell(said(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return buffer.getvalue()


def csv_file(filename: str, pages: AsyncIterator[list[Sequence[object]]]) -> StreamingResponse:
    async def chunks() -> AsyncIterator[bytes]:
        yield codecs.BOM_UTF8  # without it, Excel does not read UTF-8
        async for rows in pages:
            yield _lines(rows).encode()

    return StreamingResponse(_read_ahead(chunks()), media_type="text/csv", headers=attachment(filename))


async def _read_ahead(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The same chunks, made at the server's pace and kept in a file, so that a slow client holds no snapshot open."""
    sizes: asyncio.Queue[int | None] = asyncio.Queue()
    with SpooledTemporaryFile(_KEPT_IN_MEMORY_BYTES) as file:

        async def fill() -> None:
            async for chunk in chunks:
                file.seek(0, io.SEEK_END)
                sizes.put_nowait(file.write(chunk))

        filling, sent = asyncio.create_task(fill()), 0
        filling.add_done_callback(lambda _: sizes.put_nowait(None))
        try:
            while (size := await sizes.get()) is not None:
                file.seek(sent)
                sent += size
                yield file.read(size)
            await filling  # a failure cuts the reply off, so that it is not taken for a whole file
        finally:
            filling.cancel()
