"""uvicorn's HTTP protocol, with the limits that only a connection can enforce, and less work for each move.

This relies on uvicorn's internals, which is why pyproject.toml allows only one minor version of it.
"""

import asyncio
import math
import socket
from functools import partial
from http import HTTPStatus
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from app.server.guards import MAX_HEADER_BYTES, headers_too_large
from app.server.middleware import REPLY_AT_ONCE
from app.settings import Settings
from app.web.problems import Problem
from app.web.streams import END_STREAM
from klondike_engine.messages import Message

_SEND_BUFFER_BYTES = 64 * 1024


def _head(first_line: bytes, headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"\r\n".join([first_line, *map(b": ".join, headers), b"", b""])


def _reply_at_once(cycle: RequestResponseCycle, headers: list[tuple[bytes, bytes]], body: bytes) -> bool:
    if cycle.disconnected or cycle.flow.write_paused or not cycle.keep_alive:
        return False
    cycle.response_started = cycle.response_complete = True
    cycle.transport.write(_head(b"HTTP/1.1 200 OK", headers) + body)
    cycle.on_response()
    return True


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer is not None:
        timer.cancel()


class GuardedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = None
    _is_receiving = False
    _answering: RequestResponseCycle | None = None
    """uvicorn's `cycle` is the last request received, which may still be waiting behind this one."""
    _request_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None
    _idle_timer: asyncio.TimerHandle | None = None

    def __init__(self, settings: Settings, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._request_seconds = settings.request_timeout_seconds
        self._stall_seconds = settings.stall_timeout_seconds

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]  # as in uvicorn
        super().connection_made(transport)
        connection = transport.get_extra_info("socket")
        # Left to grow, the kernel's buffer would hide a client that has stopped reading for megabytes.
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        # uvloop does this itself. Without it, a reply's body waits for the client to acknowledge its head.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._active_at = self.loop.time()
        self._close_if_idle()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0
        self._is_receiving = True

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._is_receiving = False
        _cancel(self._request_timer)
        self._request_timer = None

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:  # the parser would buffer a head of any size
            self._head_bytes += len(data)
            if self._head_bytes > 2 * MAX_HEADER_BYTES:
                self._refuse(headers_too_large())
                return
        self._active_at = self.loop.time()
        try:
            self._parse(data)
        except HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        # uvicorn times only the silence after a reply, so a caller who never finishes a request could stay.
        if self._is_receiving and self._request_timer is None:
            self._request_timer = self.loop.call_later(self._request_seconds, self._time_out)

    def _parse(self, data: bytes) -> None:
        """The parser skips the body of a request that offers an upgrade, so that is read again without its offer."""
        while True:
            try:
                self.parser.feed_data(data)
                return
            except HttpParserUpgrade as offer:
                if not self._should_upgrade():  # a CONNECT, which has its answer already
                    return
                data = self._head_without_upgrade() + data[offer.args[0] :]
                self.parser = HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does

    def _should_upgrade(self) -> bool:
        """While this is true, uvicorn keeps the request from the application."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _head_without_upgrade(self) -> bytes:
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        return _head(start, [header for header in self.headers if header[0] != b"upgrade"])

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        cycle.scope[REPLY_AT_ONCE] = partial(_reply_at_once, cycle)  # type: ignore[literal-required]
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        """As uvicorn's, without the timer that it makes for each reply. One for the connection costs less."""
        self._active_at = self.loop.time()
        if not self.transport.is_closing():
            self.flow.resume_reading()
            if self.pipeline:
                self._start_asgi_task(*self.pipeline.pop())

    def _close_if_idle(self) -> None:
        is_busy = self._is_receiving or not (self.cycle is None or self.cycle.response_complete)
        idle_seconds = 0 if is_busy else self.loop.time() - self._active_at
        if idle_seconds < self.timeout_keep_alive:
            self._idle_timer = self.loop.call_later(self.timeout_keep_alive - idle_seconds, self._close_if_idle)
        else:
            self.transport.close()

    def _time_out(self) -> None:
        message = Message("A request must arrive whole within {seconds} seconds.", seconds=f"{self._request_seconds:g}")
        self._refuse(Problem(408, "request_timeout", message))

    def _refuse(self, problem: Problem) -> None:
        cycle = self._answering
        is_replying = cycle is not None and cycle.response_started and not cycle.response_complete
        if not (is_replying or self.transport.is_closing()):
            reply = problem.response()
            status = f"HTTP/1.1 {problem.status} {HTTPStatus(problem.status).phrase}".encode()
            self.transport.write(_head(status, [*reply.raw_headers, (b"connection", b"close")]) + reply.body)
        self.transport.close()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._drop_if_stalled(math.inf)

    def _drop_if_stalled(self, unsent_before: float) -> None:
        unsent = self.transport.get_write_buffer_size()
        if 0 < unsent < unsent_before:
            self._stall_timer = self.loop.call_later(self._stall_seconds, self._drop_if_stalled, unsent)
        else:
            self.transport.abort()  # closing would wait for the client to read what is buffered

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._stall_timer)

    def connection_lost(self, exc: Exception | None) -> None:
        for timer in (self._request_timer, self._stall_timer, self._idle_timer):
            _cancel(timer)
        if (cycle := self._answering) and not cycle.response_complete:
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Ordinary requests finish first, but an event stream never would."""
        super().shutdown()
        end_stream = self._answering.scope.get(END_STREAM) if self._answering else None
        if callable(end_stream):
            end_stream()
