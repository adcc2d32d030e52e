"""The fast route for `POST /games/{id}/moves`, which is nearly all of a server's traffic.

Routing, dependencies and reply validation would double the cost of a move. A request that is anything
but well formed, or whose token may not play the game, is left to the ordinary route, which explains what is wrong.
"""

import re

import orjson
from pydantic import ValidationError
from starlette.types import Scope

from app.db.database import Database
from app.errors import InvalidError
from app.games.moves import make_moves, parse_moves
from app.games.schemas import Moves
from app.players.dependencies import credentials_in
from app.web.dependencies import API, ROUTE
from klondike_engine.errors import EngineError

_PATH = re.compile(rf"{API}/games/([a-z0-9]+)/moves")
_ROUTE = f"{API}/games/{{game_id}}/moves"


async def serve_move(
    database: Database, members_only: bool, scope: Scope, headers: dict[bytes, bytes], body: bytes
) -> bytes | None:
    path = _PATH.fullmatch(scope["path"])
    if path is None or scope["method"] != "POST" or (token := credentials_in(headers).token) is None:
        return None
    try:
        request = Moves.model_validate_json(body)
        requested = parse_moves(request.moves)
    except (ValidationError, InvalidError, EngineError):
        return None
    scope[ROUTE] = _ROUTE
    game = await make_moves(database, token, path[1], requested, request.version, members_only)
    return None if game is None else orjson.dumps(game)
