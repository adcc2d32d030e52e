"""Sharing one piece of slow work between the requests that want it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from app.scheduling.turns import Stagger

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")


@dataclass
class _Flight(Generic[Result]):
    task: asyncio.Task[Result]
    callers: int = 0
    abandoning: asyncio.TimerHandle | None = None
    leaving: Stagger = field(default_factory=Stagger)


class SingleFlight(Generic[Key, Result]):
    """The work carries on when every caller stops waiting: for good, or for `abandon_after` seconds."""

    def __init__(self, abandon_after: float | None = None) -> None:
        self._abandon_after = abandon_after
        self._flights: dict[Key, _Flight[Result]] = {}

    def __contains__(self, key: Key) -> bool:
        return key in self._flights

    async def run(self, key: Key, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        """Start `work`, or join the run under way."""
        if (flight := self._flights.get(key)) is None:
            flight = self._flights[key] = _Flight(asyncio.create_task(work()))
            flight.task.add_done_callback(lambda _: self._forget(key, flight))
        if flight.abandoning is not None:
            flight.abandoning.cancel()
        flight.callers += 1
        try:
            result = await asyncio.shield(flight.task)
        finally:
            flight.callers -= 1
            if not (flight.callers or flight.task.done() or self._abandon_after is None):
                flight.abandoning = asyncio.get_running_loop().call_later(
                    self._abandon_after, self._forget, key, flight
                )
        await flight.leaving.wait()
        return result

    def detach(self, key: Key) -> None:
        """Called by the work: it goes on for those who have joined it, and a later caller starts afresh."""
        del self._flights[key]

    def _forget(self, key: Key, flight: _Flight[Result]) -> None:
        """A caller who comes after this starts afresh, and never joins work that is being cancelled."""
        if self._flights.get(key) is flight:
            del self._flights[key]
            flight.task.cancel()
