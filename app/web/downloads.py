"""Replies that a browser saves as a file."""

import asyncio
import codecs
import csv
import io
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Response
from fastapi.responses import StreamingResponse

from app.languages import said


def described(description: str, media_type: str) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, for a reply that is text of this type."""
    return {200: {"description": description, "content": {media_type: {"schema": {"type": "string"}}}}}


JSON_LINES = "application/x-ndjson"
CSV_FILE = described("A CSV file", "text/csv")
JSON_LINES_FILE = described("One JSON object a line", JSON_LINES)
RECORD_FILE = described("The game's text record", "text/plain")
RECORD_TEXT = RECORD_FILE[200]["content"]

_KEPT_IN_MEMORY_BYTES = 256 * 1024
_FORMULA = r"""(?=[\s"]*[=+\-@＝＋－＠])"""
# A spreadsheet may split a line at another separator than the file's, where a name could start a cell of its own.
_FORMULA_STARTS = {",": re.compile(rf"(^|[;\t]){_FORMULA}"), ";": re.compile(rf"(^|[,\t]){_FORMULA}")}


async def _separator(
    separator: Annotated[
        Literal["comma", "semicolon"], Query(description="Excel wants semicolons where decimals have a comma.")
    ] = "comma",
) -> str:
    return "," if separator == "comma" else ";"


Separator = Annotated[str, Depends(_separator)]


class EncodedJson(Response):
    media_type = "application/json"


def attachment(filename: str) -> dict[str, str]:
    """`filename` must be the server's own text, never a user's."""
    return {"Content-Disposition": f'attachment; filename="{filename}"'}


def record_file(game_id: str, record: str) -> Response:
    return Response(record, media_type="text/plain", headers=attachment(f"klondike-{game_id}.txt"))


def _lines(rows: Iterable[Sequence[object]], separator: str) -> str:
    """No spreadsheet takes any of the text for a formula."""
    buffer, formula_start = io.StringIO(), _FORMULA_STARTS[separator]
    csv.writer(buffer, delimiter=separator).writerows(
        [formula_start.sub(r"\1'", said(cell)) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return buffer.getvalue()


def csv_file(filename: str, pages: AsyncIterator[list[Sequence[object]]], separator: str) -> StreamingResponse:
    async def chunks() -> AsyncIterator[bytes]:
        yield codecs.BOM_UTF8  # without it, Excel does not read UTF-8
        async for rows in pages:
            yield _lines(rows, separator).encode()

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
