"""The outermost layer: guards on the way in; headers, errors and a record of each request on the way out."""

import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from email.utils import formatdate
from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.clock import SECOND, Clock
from app.languages import READER
from app.scheduling.turns import Stagger
from app.server import guards
from app.server.cors import OtherOrigins, is_cross_origin
from app.web.dependencies import ARRIVED_AT, ROUTE
from app.web.language import language_headers, language_of
from app.web.problems import as_problem, respond_to

log = logging.getLogger(__name__)

FastRoute = Callable[[Scope, dict[bytes, bytes], bytes], Awaitable[bytes | None]]
"""Given the scope, headers and body, returns the JSON of a 200, or None to leave the request to the framework."""

REPLY_AT_ONCE = "klondike.reply_at_once"
"""The scope key of a function that sends a 200's headers and body in one write, and says whether it could.

It checks no header, so it is only for those that hold nothing of the caller's.
"""

_JSON = (b"content-type", b"application/json")
_NO_SNIFF = (b"x-content-type-options", b"nosniff")
_NO_STORE = (b"cache-control", b"no-store")


class Exchange(NamedTuple):
    """A finished request. It names the route, not the path, so it holds no secret and no user's text."""

    request_id: str
    method: str
    route: str
    status: int
    seconds: float


class Middleware:
    def __init__(
        self, app: ASGIApp, clock: Clock, fast_route: FastRoute, observers: Sequence[Callable[[Exchange], None]]
    ) -> None:
        self.app = app
        self._clock = clock
        self._fast_route = fast_route
        self._observers = observers
        self._id_prefix = secrets.token_hex(4)
        self._numbers = count(1)
        self._other_origins = OtherOrigins(self._serve_other_origin)
        self._ways_in: defaultdict[str, Stagger] = defaultdict(Stagger)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        began = time.perf_counter()
        scope["app"] = self.app  # as the framework would, for a refusal that never reaches it
        request_id = f"{self._id_prefix}-{next(self._numbers):x}"
        status = 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = self._with_standard_headers(
                    [*message["headers"], *language_headers(scope)], request_id
                )
            await send(message)

        headers = dict(scope["headers"])
        reply_at_once = scope.pop(REPLY_AT_ONCE, None)  # it refers to the scope, which could then not be freed
        try:
            if is_cross_origin(headers):
                await self._other_origins(scope, receive, send_with_headers)
            elif (body := await self._serve(scope, headers, receive, send_with_headers)) is not None:
                if reply_at_once and reply_at_once(self._with_standard_headers(_json_headers(body), request_id), body):
                    status = 200
                else:
                    await _send_json(send_with_headers, body)
        except ClientDisconnect:
            return
        except Exception as error:
            if as_problem(error) is None:
                log.exception("A request failed", extra={"request_id": request_id})
            if not status:
                reply: ASGIApp = await respond_to(error, scope)
                reply = OtherOrigins(reply) if is_cross_origin(headers) else reply
                await reply(scope, receive, send_with_headers)
        exchange = Exchange(request_id, scope["method"], _route_of(scope), status, time.perf_counter() - began)
        for observe in self._observers:
            observe(exchange)

    def _with_standard_headers(self, headers: list[tuple[bytes, bytes]], request_id: str) -> list[tuple[bytes, bytes]]:
        # Pages take their countdowns from Date, so it must come from the clock that closes the dailies.
        completed = [*headers, _date_header(self._clock() // SECOND), (b"x-request-id", request_id.encode()), _NO_SNIFF]
        if b"cache-control" not in dict(headers):
            completed.append(_NO_STORE)
        return completed

    async def _serve_other_origin(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (body := await self._serve(scope, dict(scope["headers"]), receive, send)) is not None:
            await _send_json(send, body)

    async def _serve(self, scope: Scope, headers: dict[bytes, bytes], receive: Receive, send: Send) -> bytes | None:
        """Returns the fast route's reply, unsent. The framework sends its own."""
        guards.check_head(scope, headers)
        body = await guards.read_body(receive)
        guards.check_nesting(body)
        if (reply := await self._fast_route(scope, headers, body)) is not None:
            return reply
        if body:
            # `curl -d` calls its JSON a form. The origin check, not the media type, is what stops forged writes.
            scope["headers"] = [header for header in scope["headers"] if header[0] != _JSON[0]] + [_JSON]
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        READER.set(partial(language_of, scope))
        scope[ARRIVED_AT] = self._clock()
        await self._ways_in[scope["method"]].wait()  # by method, so that no write queues behind readers
        await self.app(scope, receive_again, send)
        return None


def _json_headers(body: bytes) -> list[tuple[bytes, bytes]]:
    return [_JSON, (b"content-length", b"%d" % len(body))]


async def _send_json(send: Send, body: bytes) -> None:
    await send({"type": "http.response.start", "status": 200, "headers": _json_headers(body)})
    await send({"type": "http.response.body", "body": body})


def _route_of(scope: Scope) -> str:
    route: str = scope.get(ROUTE) or getattr(scope.get("route"), "path", "unmatched")
    return route


@lru_cache(maxsize=1)
def _date_header(second: int) -> tuple[bytes, bytes]:
    return b"date", formatdate(second, usegmt=True).encode()
