"""uvicorn's HTTP protocol, with the limits that only a connection can enforce."""

import asyncio
import socket
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.web.guards import MAX_HEADER_BYTES, headers_too_large
from app.web.streams import END_STREAM

STALL_SECONDS = 10
_SEND_BUFFER_BYTES = 64 * 1024


class _HeadWithBody:
    """Sends the reply to a POST in one packet. uvicorn writes head and body apart, which costs a system call."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self.close = transport.close
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200"):
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""


class GuardedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = None
    _stall_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]  # as in uvicorn
        super().connection_made(transport)
        # Left to grow, the kernel's buffer would hide a client that has stopped reading for megabytes.
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()
        if self.scope["method"] == "POST":
            self.cycle.transport = cast(asyncio.Transport, _HeadWithBody(self.transport))

    def data_received(self, data: bytes) -> None:
        """The parser would buffer a head of any size."""
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > 2 * MAX_HEADER_BYTES:
                self._refuse_head()
                return
        super().data_received(data)

    def _refuse_head(self) -> None:
        reply = headers_too_large().response()
        head = b"".join(b"%s: %s\r\n" % header for header in [*reply.raw_headers, (b"connection", b"close")])
        self.transport.write(b"HTTP/1.1 431 Request Header Fields Too Large\r\n%s\r\n%s" % (head, reply.body))
        self.transport.close()

    def pause_writing(self) -> None:
        """Drop a client that has stopped reading. Closing would wait for it to take what is buffered."""
        super().pause_writing()
        self._stall_timer = self.loop.call_later(STALL_SECONDS, self._drop_if_stalled, self._unsent())

    def _unsent(self) -> int:
        return self.transport.get_write_buffer_size()

    def _drop_if_stalled(self, unsent_before: int) -> None:
        if 0 < self._unsent() < unsent_before:
            self._stall_timer = self.loop.call_later(STALL_SECONDS, self._drop_if_stalled, self._unsent())
        else:
            self.transport.abort()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._cancel_stall_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_stall_timer()
        super().connection_lost(exc)

    def _cancel_stall_timer(self) -> None:
        if self._stall_timer is not None:
            self._stall_timer.cancel()

    def shutdown(self) -> None:
        """Ordinary requests finish first, but an event stream never would."""
        super().shutdown()
        end_stream = self.scope.get(END_STREAM) if self.scope else None
        if callable(end_stream):
            end_stream()
