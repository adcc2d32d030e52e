"""Searches run in low-priority processes, so that they never delay a move."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar, get_args

from app.errors import UnavailableError
from app.memory import Lane
from app.scheduling.solver_process import call_by_name
from app.scheduling.turns import QueueFullError, Turns
from app.scheduling.worker import Worker
from klondike_engine.messages import Message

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

    A lane whose size is 0 shares the one before it. A quick job that would have to wait borrows an idle slow process.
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
        processes, slow = self._lanes[lane], self._lanes["slow"]
        if lane == "quick" and not processes.turns.is_free_for(owner) and slow.turns.is_free_for(owner):
            processes = slow
        # Stopping a job ends its process, and a new one takes longer to start than a quick job does to finish.
        return await processes.run(partial(function, *arguments), owner, timeout, stoppable=lane != "quick")

    @asynccontextmanager
    async def background_turn(self) -> AsyncIterator[None]:
        """While it is held, the memory of a background process and its search is free for `run_apart`."""
        lane = self._lanes["background"]
        async with lane.turns.hold(object()):
            lane.rest()
            yield

    async def run_apart(self, function: str, *arguments: object, **keywords: object) -> None:
        """Call `module:function` with no time limit, in a process that ends with the job. Only that one imports it."""
        worker = Worker("quick")
        try:
            await worker.run(partial(call_by_name, function, *arguments, **keywords))
        finally:
            worker.stop()

    def close(self) -> None:
        """End the processes at once. Jobs that are running or waiting raise `SolverBusyError`."""
        for lane in set(self._lanes.values()):
            lane.close()


class _Processes:
    """One lane. A job that has its turn finds a worker idle."""

    def __init__(self, lane: Lane, size: int, limit: int) -> None:
        self.turns = Turns(size, limit)
        self._workers = [Worker(lane) for _ in range(size)]
        self._idle = [*self._workers]
        self._closed = False

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def rest(self) -> None:
        """For the holder of a turn. One process ends, until it is next needed."""
        self._idle[0].stop()

    async def run(self, job: Callable[[], Result], owner: str, seconds: float, *, stoppable: bool) -> Result:
        try:
            end_turn = await self.turns.take(owner)
        except QueueFullError:
            raise SolverBusyError from None
        running = asyncio.create_task(self._run_within(job, seconds))
        running.add_done_callback(lambda _: end_turn())
        return await (running if stoppable else asyncio.shield(running))

    async def _run_within(self, job: Callable[[], Result], seconds: float) -> Result:
        if self._closed:
            raise SolverBusyError
        worker = self._idle.pop()
        try:
            async with asyncio.timeout(seconds):
                return await worker.run(job)
        except (ChildProcessError, TimeoutError) as failure:
            if not self._closed:
                _log.warning("A solver process failed and will be replaced: %r", failure)
            raise SolverBusyError from failure
        finally:
            self._idle.append(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.stop()
