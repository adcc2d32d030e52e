"""uvicorn's HTTP protocol, with the limits that only a connection can enforce.

This relies on uvicorn's internals, which is why pyproject.toml allows only one minor version of it.
"""

import asyncio
import math
import socket
from http import HTTPStatus
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.server.guards import MAX_HEADER_BYTES, headers_too_large
from app.settings import Settings
from app.web.problems import Problem
from app.web.streams import END_STREAM
from klondike_engine.messages import Message

_SEND_BUFFER_BYTES = 64 * 1024


def _head(first_line: bytes, headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"\r\n".join([first_line, *(b"%s: %s" % header for header in headers), b"", b""])


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer is not None:
        timer.cancel()


class GuardedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = None
    _is_receiving = False
    _request_timer: asyncio.TimerHandle | None = None
    _stall_timer: asyncio.TimerHandle | None = None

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
        self._start_timer()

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
        self._unset_keepalive_if_required()
        try:
            self._parse(data)
        except HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        self._start_timer()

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

    def _start_timer(self) -> None:
        """uvicorn times only the silence after a reply, so a caller who never finishes a request could stay."""
        if self._is_receiving:
            self._request_timer = self._request_timer or self.loop.call_later(self._request_seconds, self._time_out)
        elif self.cycle is None or self.cycle.response_complete:
            self.timeout_keep_alive_task = self.loop.call_later(
                self.timeout_keep_alive, self.timeout_keep_alive_handler
            )

    def _time_out(self) -> None:
        message = Message("A request must arrive whole within {seconds} seconds.", seconds=f"{self._request_seconds:g}")
        self._refuse(Problem(408, "request_timeout", message))

    def _refuse(self, problem: Problem) -> None:
        is_replying = self.cycle is not None and self.cycle.response_started and not self.cycle.response_complete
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
        _cancel(self._request_timer)
        _cancel(self._stall_timer)
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """Ordinary requests finish first, but an event stream never would."""
        super().shutdown()
        end_stream = self.scope.get(END_STREAM) if self.scope else None
        if callable(end_stream):
            end_stream()
