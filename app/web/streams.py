"""Server-sent events that carry whole snapshots.

A `Feed` polls the database for all its topics at once, however many listen, so changes made by other
server processes arrive too. A listener is only ever sent the latest snapshot: nothing queues behind a slow one.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from fastapi import Response
from starlette.types import Receive, Scope, Send

from app.db.database import Database, DatabaseUnavailableError
from app.db.transaction import Transaction
from app.errors import OverLimitError, UnavailableError
from app.settings import Settings
from klondike_engine.messages import Message

Topic = TypeVar("Topic", bound=Hashable)
Snapshot = TypeVar("Snapshot")

END_STREAM = "klondike.end_stream"
"""The scope key of a function that ends the request's stream."""

MAX_STREAMS_PER_ADDRESS = 1000  # a full match behind one address, with room to spare
_EVENT = {
    "type": "object",
    "required": ["data"],
    "properties": {"data": {"type": "string", "contentMediaType": "application/json"}},
}
EVENT_STREAM: dict[int | str, dict[str, Any]] = {
    200: {"description": "Server-sent events", "content": {"text/event-stream": {"schema": _EVENT}}}
}

_WOKEN_AT_ONCE = 8
_PING_SECONDS = 15
_LIFETIME_SECONDS = 3600
_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]

log = logging.getLogger(__name__)


class StreamQuota:
    def __init__(self, settings: Settings) -> None:
        self.open = 0
        self.requests: dict[int, Scope] = {}
        """Those behind the open streams."""
        self._settings = settings
        self._by_address: Counter[str] = Counter()

    def take(self, address: str) -> None:
        if self.open >= self._settings.max_streams:
            raise UnavailableError(
                "too_many_streams", Message("The server has all the live streams that it can hold."), 30
            )
        most = MAX_STREAMS_PER_ADDRESS * self._settings.limits_raised_by(address)
        if self._settings.rate_limits and self._by_address[address] >= most:
            message = Message("One address may hold {limit} live streams.", limit=most)
            raise OverLimitError("too_many_streams", message, 30)
        self.open += 1
        self._by_address[address] += 1

    def give_back(self, address: str) -> None:
        self.open -= 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]


@dataclass
class _Channel(Generic[Snapshot]):
    snapshot: Snapshot | None
    listeners: set[asyncio.Event] = field(default_factory=set)


class Feed(ABC, Generic[Topic, Snapshot]):
    interval_seconds: float

    def __init__(self, database: Database) -> None:
        self._database = database
        self._channels: dict[Topic, _Channel[Snapshot]] = {}
        self._watcher: asyncio.Task[None] | None = None

    @abstractmethod
    def read(self, tx: Transaction, topics: list[Topic]) -> Mapping[Topic, Snapshot]:
        """The current snapshot of each topic. Streams on a topic that it leaves out are ended."""

    def is_last(self, snapshot: Snapshot) -> bool:
        return False

    def join(self, topic: Topic, snapshot: Snapshot, wake: asyncio.Event) -> _Channel[Snapshot]:
        channel = self._channels.setdefault(topic, _Channel(snapshot))
        channel.listeners.add(wake)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        return channel

    def leave(self, topic: Topic, wake: asyncio.Event) -> None:
        listeners = self._channels[topic].listeners
        listeners.discard(wake)
        if not listeners:
            del self._channels[topic]

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self.interval_seconds)
            if not self._channels:
                return
            try:
                await self._refresh(dict(self._channels))
            except DatabaseUnavailableError:
                continue
            except Exception:
                log.exception("A live feed could not be refreshed")

    async def _refresh(self, channels: dict[Topic, _Channel[Snapshot]]) -> None:
        snapshots = await self._database.read(self.read, list(channels))
        for topic, channel in channels.items():
            if (snapshot := snapshots.get(topic)) != channel.snapshot:
                channel.snapshot = snapshot
                for number, wake in enumerate(list(channel.listeners), 1):
                    wake.set()
                    if number % _WOKEN_AT_ONCE == 0:
                        await asyncio.sleep(0)  # moves are served in between


async def until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


@dataclass
class EventStream(Response, Generic[Topic, Snapshot]):
    """Sends `first` at once, then each change, until the client leaves or the feed says that it was the last."""

    feed: Feed[Topic, Snapshot]
    topic: Topic
    first: Snapshot
    quota: StreamQuota
    address: str
    encode: Callable[[Snapshot], Awaitable[bytes]]
    """Makes this listener's event. It is also called for each ping."""

    def __post_init__(self) -> None:
        super().__init__()
        self._wake = asyncio.Event()
        self._ended = False

    def _end(self, _: object = None) -> None:
        self._ended = True
        self._wake.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.quota.take(self.address)
        scope[END_STREAM] = self._end
        self.quota.requests[id(self)] = scope
        channel = self.feed.join(self.topic, self.first, self._wake)
        if channel.snapshot is not None and channel.snapshot == self.first:
            self.first = channel.snapshot  # a copy for each listener would double the memory of a stream
        disconnect = asyncio.create_task(until_disconnect(receive))
        disconnect.add_done_callback(self._end)
        lifetime = asyncio.get_running_loop().call_later(_LIFETIME_SECONDS, self._end)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            with suppress(DatabaseUnavailableError):  # the client connects again
                await self._send_events(channel, send)
            await send({"type": "http.response.body", "body": b""})
        finally:
            lifetime.cancel()
            disconnect.cancel()
            self.feed.leave(self.topic, self._wake)
            del self.quota.requests[id(self)]
            self.quota.give_back(self.address)

    async def _send_events(self, channel: _Channel[Snapshot], send: Send) -> None:
        snapshot: Snapshot | None = self.first
        sent = None
        while snapshot is not None and not self._ended:
            data = await self.encode(snapshot)
            event = b": ping\n\n" if data == sent else b"data: %s\n\n" % data
            await send({"type": "http.response.body", "body": event, "more_body": True})
            if self.feed.is_last(snapshot):
                return
            ping = asyncio.get_running_loop().call_later(_PING_SECONDS, self._wake.set)
            await self._wake.wait()
            self._wake.clear()
            ping.cancel()
            sent, snapshot = data, channel.snapshot
