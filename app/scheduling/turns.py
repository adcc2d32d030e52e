"""Sharing something scarce, such as a few processes or the database's writer, fairly between those who want it."""

import asyncio
import math
import threading
import time
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from contextvars import ContextVar

_HALF_LIFE_SECONDS = 30

ON_BEHALF_OF: ContextVar[str] = ContextVar("on_behalf_of", default="the server")
"""The route being served. Most routes begin with the same few queries, so those alone cannot tell a crowd apart."""


class QueueFullError(Exception):
    """Too many wait, and this owner has the most of them."""


class Stagger:
    """Lets a crowd go on one at a time, a round of the event loop each, so that moves are served in between."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(0)


class Turns:
    """`size` turns at a time. The next goes to the waiting owner who has used the least time lately.

    Of several turns, no owner holds them all, so a newcomer finds one free. Any thread's event loop may use it.
    """

    def __init__(self, size: int, limit: float = math.inf, clock: Callable[[], float] = time.monotonic) -> None:
        self._size = size
        self._most_each = max(1, size - 1)
        self._limit = limit
        self._clock = clock
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, deque[Future[None]]] = {}
        self._queued = 0
        self._running: Counter[Hashable] = Counter()
        self._used: dict[Hashable, float] = {}
        self._halved_at = clock()

    @property
    def pending(self) -> int:
        return self._running.total() + self._queued

    def is_free_for(self, owner: Hashable) -> bool:
        """Whether they would have a turn at once."""
        with self._lock:
            return self._running.total() < self._size and self._running[owner] < self._most_each

    @asynccontextmanager
    async def hold(self, owner: Hashable) -> AsyncIterator[None]:
        end_turn = await self.take(owner)
        try:
            yield
        finally:
            end_turn()

    async def take(self, owner: Hashable) -> Callable[[], None]:
        """Wait for a turn. Returns the function that ends it."""
        turn: Future[None] = Future()
        with self._lock:
            self._waiting.setdefault(owner, deque()).append(turn)
            self._queued += 1
            self._hand_out()
            if self._queued > self._limit:
                self._refuse_one(owner)
        try:
            if not turn.done():
                await asyncio.wrap_future(turn)
        except asyncio.CancelledError:
            self._withdraw(owner, turn)
            raise
        turn.result()
        began = self._clock()
        return lambda: self._end(owner, self._clock() - began)

    def _withdraw(self, owner: Hashable, turn: Future[None]) -> None:
        with self._lock:
            if turn in self._waiting.get(owner, ()):
                self._remove(owner, turn)
                return
        if not turn.cancelled() and turn.exception() is None:  # it was handed out at that very moment
            self._end(owner, 0)

    def _refuse_one(self, newcomer: Hashable) -> None:
        greediest = max(self._waiting, key=lambda owner: (len(self._waiting[owner]), owner == newcomer))
        self._remove(greediest, turn := self._waiting[greediest][-1])
        if turn.set_running_or_notify_cancel():
            turn.set_exception(QueueFullError())

    def _remove(self, owner: Hashable, turn: Future[None]) -> None:
        self._queued -= 1
        self._waiting[owner].remove(turn)
        if not self._waiting[owner]:
            del self._waiting[owner]

    def _hand_out(self) -> None:
        while self._running.total() < self._size:
            ready = [owner for owner in self._waiting if self._running[owner] < self._most_each]
            if not ready:
                return
            owner = min(ready, key=lambda owner: (self._running[owner], self._used.get(owner, 0)))
            self._remove(owner, turn := self._waiting[owner][0])
            if turn.set_running_or_notify_cancel():
                self._running[owner] += 1
                turn.set_result(None)

    def _end(self, owner: Hashable, seconds: float) -> None:
        with self._lock:
            self._running -= Counter([owner])
            if halvings := (self._clock() - self._halved_at) // _HALF_LIFE_SECONDS:
                left = ((each, used * 0.5**halvings) for each, used in self._used.items())
                self._used, self._halved_at = {each: used for each, used in left if used > 0.001}, self._clock()
            self._used[owner] = self._used.get(owner, 0) + seconds
            self._hand_out()
