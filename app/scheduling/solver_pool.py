"""Searches run in low-priority processes, so that they never delay a move."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar, get_args

from pebble import ProcessExpired, ProcessPool

from app.errors import UnavailableError
from app.memory import Lane
from app.scheduling.solver_process import call_by_name, give_way, set_up
from app.scheduling.turns import QueueFullError, Turns
from klondike_engine.messages import Message
from klondike_engine.parallel import new_pool

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class SolverBusyError(UnavailableError):
    """The job was not done, and the same job may well succeed in a moment."""

    def __init__(self) -> None:
        super().__init__("solver_busy", Message("The solver is busy. Try again in a moment."))


class SolverPool:
    """`await pool.run(solver_hint, game, owner=player_id)` calls a module-level function in another process.

    Each lane has processes and a queue of its own, and a lower priority than the one before:

    - `quick`: someone waits, and it takes about a second at most.
    - `slow`: someone waits, and it may take several.
    - `background`: nobody waits.

    A lane whose size is 0 shares the one before it.
    """

    def __init__(self, sizes: dict[Lane, int], queue_limit: int) -> None:
        self._lanes: dict[Lane, _Processes] = {}
        for lane in get_args(Lane):
            before = [*self._lanes.values()]
            self._lanes[lane] = _Processes(lane, sizes[lane], queue_limit) if sizes.get(lane) else before[-1]

    @property
    def pending(self) -> int:
        """How many jobs are running or waiting."""
        return sum(lane.turns.pending for lane in set(self._lanes.values()))

    def start(self) -> None:
        """Begin starting the quick lane's processes, and return at once. The others start with their first job."""
        self._lanes["quick"].start()

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: object,
        owner: str = "server",
        lane: Lane = "quick",
        timeout: float = 60.0,  # noqa: ASYNC109 - it counts from the job's turn, which the caller cannot see
    ) -> Result:
        """Return what the function returns, or raise what it raises. Pass keywords with `functools.partial`.

        `owner` is whose share the time comes from: a player's id, or a name for some work of the server's.
        Raises `SolverBusyError` if the queue is full, the process dies, or it has the job for over `timeout` seconds.
        Cancelling the call drops the job.
        """
        return await self._lanes[lane].run(partial(function, *arguments), owner, timeout)

    @asynccontextmanager
    async def background_turn(self) -> AsyncIterator[None]:
        """While it is held, the memory of a background process and its search is free for `run_apart`."""
        lane = self._lanes["background"]
        async with lane.turns.hold(object()):
            lane.rest()
            yield

    async def run_apart(self, function: str, *arguments: object, **keywords: object) -> None:
        """Call `module:function` with no time limit, in a process that ends with the job. Only that one imports it."""
        pool = new_pool(1, give_way)
        try:
            await asyncio.wrap_future(pool.schedule(call_by_name, [function, *arguments], keywords))
        except (BrokenExecutor, ProcessExpired) as failure:
            raise ChildProcessError("Its process died, perhaps for want of memory") from failure
        finally:
            pool.stop()
            await asyncio.to_thread(pool.join)

    def close(self) -> None:
        """End the processes at once. Jobs that are running or waiting raise `SolverBusyError`."""
        for lane in set(self._lanes.values()):
            lane.close()


class _Processes:
    """One lane. Its jobs wait for `turns`, because Pebble can neither reorder its queue nor take a job back."""

    def __init__(self, lane: Lane, size: int, limit: int) -> None:
        self.turns = Turns(size, limit)
        self._lane = lane
        self._size = size
        self._running: set[Future[Any]] = set()
        self._new_pool = partial(new_pool, size, partial(set_up, lane))
        self._pool = self._new_pool()
        self._closed = False

    def start(self) -> ProcessPool:
        if self._closed:
            raise SolverBusyError
        if not self._pool.active:  # asking starts a new pool's processes
            self._stop_pool()
            self._pool = self._new_pool()
        return self._pool

    def rest(self) -> None:
        """For the holder of a turn. A lone process ends, until the next job."""
        if self._size == 1:
            self._stop_pool()
            self._pool = self._new_pool()

    async def run(self, job: Callable[[], Result], owner: str, seconds: float) -> Result:
        try:
            end_turn = await self.turns.take(owner)
        except QueueFullError:
            raise SolverBusyError from None
        running = asyncio.create_task(self._run_within(job, seconds))
        running.add_done_callback(lambda _: end_turn())
        # Stopping a job ends its process, and a new one takes longer to start than a quick job does to finish.
        return await (asyncio.shield(running) if self._lane == "quick" else running)

    async def _run_within(self, job: Callable[[], Result], seconds: float) -> Result:
        try:
            async with asyncio.timeout(seconds):
                try:
                    return await self._run_now(job)
                except BrokenExecutor:
                    # Pebble gives up a whole pool when an idle process dies, which is no fault of this job.
                    return await self._run_now(job)
        except (BrokenExecutor, ProcessExpired, TimeoutError) as failure:
            _log.warning("A solver process failed and will be replaced: %r", failure)
            raise SolverBusyError from failure

    async def _run_now(self, job: Callable[[], Result]) -> Result:
        future = self.start().schedule(job)
        self._running.add(future)
        future.add_done_callback(self._running.discard)
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        self._closed = True
        self._stop_pool()

    def _stop_pool(self) -> None:
        self._pool.stop()
        self._pool.join()
        for job in list(self._running):  # Pebble would leave them waiting for ever
            job.set_exception(BrokenExecutor())
