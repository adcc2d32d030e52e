"""The parts of the OpenAPI description that no single route owns."""

from functools import cache
from typing import Any

from fastapi import FastAPI, Response
from pydantic_core import to_json

from app.scheduling.long_work import run_long
from app.web.downloads import EncodedJson
from app.web.problems import MEDIA_TYPE

DESCRIPTION = """\
Play solitaire over HTTP. Start with `POST /players`, and send its `token` as `Authorization: Bearer <token>`.
On this page the cookie does that for you.

A card is `7H`. A move is `7H-t3`, `AS-f`, `draw`, `recycle` or `undo`. A card that you have not seen is `null`.

Errors are `application/problem+json` with a stable `code`. Later releases may add fields, statuses and codes:
tolerate those that you do not know.
"""

_PROBLEM = {
    "type": "object",
    "title": "Problem",
    "required": ["title", "status", "code", "detail"],
    "properties": {
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "description": "Stable, for programs.", "examples": ["illegal_move"]},
        "detail": {"type": "string", "description": "The cause, in words."},
        "applied": {"type": "integer", "description": "With `illegal_move`: how many moves were kept."},
        "until": {"type": "string", "format": "date-time", "description": "With `embargoed` or `daily_not_open`."},
        "game": {"$ref": "#/components/schemas/GameView"},
    },
}
_PROBLEM_CONTENT = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}


def describe_errors_as_problems(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        description = generate()
        schemas = description["components"]["schemas"]
        for unused in ("HTTPValidationError", "ValidationError"):
            schemas.pop(unused, None)
        schemas["Problem"] = _PROBLEM
        for path in description["paths"].values():
            for operation in path.values():
                responses = operation["responses"]
                responses.pop("422", None)
                responses["4XX"] = {"description": "The request was refused", "content": _PROBLEM_CONTENT}
                responses["503"] = {"description": "Try again after `Retry-After`", "content": _PROBLEM_CONTENT}
        return description

    app.openapi = openapi  # type: ignore[method-assign]  # the way that FastAPI documents


def serve_description(app: FastAPI) -> None:
    encoded = cache(lambda: to_json(app.openapi()))

    async def describe() -> Response:
        return EncodedJson(await run_long(encoded))

    app.add_api_route("/openapi.json", describe, methods=["GET", "HEAD"], include_in_schema=False)
