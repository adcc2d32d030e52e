"""Running queries off the event loop: reads in a few threads, writes in one that commits in groups."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import URL, Engine
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from app.clock import Clock, system_clock
from app.db.engines import open_engine
from app.db.transaction import Caches, Transaction
from app.errors import NotFoundError, UnavailableError
from app.scheduling import long_work
from app.scheduling.long_work import kind_of, run_long
from app.scheduling.single_flight import SingleFlight
from app.scheduling.turns import ON_BEHALF_OF, Turns
from klondike_engine.messages import Message

P = ParamSpec("P")
Item = TypeVar("Item")
Result = TypeVar("Result")
Batch = Callable[[Transaction, list[Item]], list[Result]]

_READERS = 4
_STEPPING_READS = 2
_WRITES_AHEAD_OF_A_MOVE = 3
_STEP_SECONDS = 0.02
_SMALLEST_STEP, _LARGEST_STEP = 5, 200
_LARGEST_BATCH = 256
_LONGEST_WAIT_SECONDS = 10
_LONGEST_WAIT_FOR_LONG_WORK_SECONDS = 60
_GATHER_SECONDS_A_JOB = 0.002
_LONGEST_GATHER_SECONDS = 0.01
_GATHER_READERS_SECONDS = 0.15
_TRIES = 3
_DEADLOCK = "40P01"
_LOCK_TROUBLE = (_DEADLOCK, "55P03", "SQLITE_BUSY")
_BROKEN_REFERENCE = ("23503", "SQLITE_CONSTRAINT_FOREIGNKEY")

log = logging.getLogger(__name__)


class DatabaseUnavailableError(UnavailableError):
    """The database is down, locked or full."""

    def __init__(self) -> None:
        super().__init__("database_unavailable", Message("The database is unavailable just now. Try again shortly."))


class _Job(NamedTuple):
    handler: Batch[Any, Any]
    item: Any
    future: asyncio.Future[Any]
    queued_at: float


class _Outcome(NamedTuple):
    future: asyncio.Future[Any]
    result: Any
    error: Exception | None


class Database:
    """A function given to `read` or `write` is one transaction. It may run twice, so it changes nothing else."""

    def __init__(self, url: URL, clock: Clock = system_clock) -> None:
        self.clock = clock
        self.caches = Caches()
        self._reading = open_engine(url, writes=False, connections=_READERS + 1 + _STEPPING_READS)
        self._writing = open_engine(url, writes=True)
        self._readers = ThreadPoolExecutor(_READERS, thread_name_prefix="database-reader")
        self._read_turns = Turns(_READERS)
        self._long_reads: SingleFlight[Hashable, Any] = SingleFlight(abandon_after=0)
        self._long_read_in_hand: Hashable = None
        self._stepping_reads = Turns(_STEPPING_READS)
        self._write_turns = Turns(_WRITES_AHEAD_OF_A_MOVE)
        self._step_turns = Turns(1)
        self._committed_at = 0.0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_until_closed, name="database-writer", daemon=True)
        self._writer.start()

    async def read(
        self, function: Callable[Concatenate[Transaction, P], Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        queued_at = time.monotonic()

        def run() -> Result:
            _check_wait(queued_at)
            return self._transact(self._reading, lambda tx: function(tx, *args, **kwargs))

        async with self._read_turns.hold(ON_BEHALF_OF.get()):
            return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def read_long(
        self, function: Callable[Concatenate[Transaction, P], Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """For a read that may take more than a few milliseconds. The arguments must be hashable.

        Equal calls that wait together share one result, which is read after all of them were made.
        """
        key, queued_at = (function, args, *kwargs.items()), time.monotonic()

        async def read() -> Result:
            if key == self._long_read_in_hand:  # a crowd is asking, and would keep the thread busy without a break
                await asyncio.sleep(_GATHER_READERS_SECONDS)
            async with long_work.TURNS.hold(kind_of(function)):
                self._long_reads.detach(key)  # before the first query, which is when the transaction takes its snapshot
                _check_wait(queued_at, _LONGEST_WAIT_FOR_LONG_WORK_SECONDS)
                self._long_read_in_hand = key
                try:
                    return await asyncio.wrap_future(
                        long_work.THREAD.submit(self._transact, self._reading, lambda tx: function(tx, *args, **kwargs))
                    )
                finally:
                    self._long_read_in_hand = None

        result: Result = await self._long_reads.run(key, read)
        return result

    async def read_in_steps(self, steps: Callable[[Transaction], Iterator[Item]]) -> AsyncIterator[Item]:
        """What `steps` yields, all from one moment, in a turn of long work each.

        It keeps a connection and others wait for one, so wait for no client between steps.
        """
        async with self._stepping_reads.hold(object()):
            tx = await run_long(Transaction, self._reading, self.clock, self.caches)
            try:
                items = steps(tx)
                while step := await run_long(lambda: list(islice(items, 1))):
                    yield step[0]
            finally:
                await asyncio.shield(run_long(tx.close))

    async def write(
        self, function: Callable[Concatenate[Transaction, P], Result], *args: P.args, **kwargs: P.kwargs
    ) -> Result:
        """Returns once the transaction is committed. An exception rolls it back."""
        return await self._write_as(kind_of(function), lambda tx: function(tx, *args, **kwargs))

    async def write_in_steps(
        self, step: Callable[Concatenate[Transaction, int, P], bool], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Long work, as many short transactions. `step(tx, size, ...)` does up to `size` things, and returns
        whether there may be more. The size follows the machine's speed.
        """

        def timed(tx: Transaction, size: int) -> tuple[bool, float]:
            began = time.monotonic()
            return step(tx, size, *args, **kwargs), time.monotonic() - began

        kind, size, more = kind_of(step), _SMALLEST_STEP, True
        while more:
            async with self._step_turns.hold(kind):
                async with long_work.TURNS.hold(kind):
                    more, took = await self._write_as(kind, partial(timed, size=size))
                await asyncio.sleep(min(took, _STEP_SECONDS) / 2)  # another process may be waiting for the same locks
            fitting = round(size * _STEP_SECONDS / max(took, _STEP_SECONDS / 2))
            size = max(_SMALLEST_STEP, min(fitting, _LARGEST_STEP))

    async def _write_as(self, kind: Hashable, work: Callable[[Transaction], Result]) -> Result:
        """Moves go straight to the writer. All else waits here, and is let through a few at a time."""
        queued_at = time.monotonic()
        async with self._write_turns.hold((ON_BEHALF_OF.get(), kind)):
            # A long queue that moves, as when a whole class joins at once, is no sign of a database that hangs.
            _check_wait(max(queued_at, self._committed_at))
            _check_wait(queued_at, _LONGEST_WAIT_FOR_LONG_WORK_SECONDS)
            return await self.write_batched(lambda tx, _: [work(tx)], None)

    def write_batched(self, handler: Batch[Item, Result], item: Item) -> asyncio.Future[Result]:
        """Items waiting for the same handler share a transaction. It returns one result an item, in order."""
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(handler, item, future, time.monotonic()))
        return future

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join(_LONGEST_WAIT_SECONDS)
        self._readers.shutdown(cancel_futures=True)
        self._reading.dispose()
        self._writing.dispose()

    def _write_until_closed(self) -> None:
        gather_until = 0.0
        while True:
            waiting = [self._jobs.get()]
            if (pause := gather_until - time.monotonic()) > 0:
                time.sleep(pause)
            while len(waiting) < _LARGEST_BATCH and not self._jobs.empty():
                waiting.append(self._jobs.get())
            # Under a crowd, commits are spaced out so that each is shared by more. A lone caller never waits.
            gather_until = time.monotonic() + min(_LONGEST_GATHER_SECONDS, _GATHER_SECONDS_A_JOB * (len(waiting) - 1))
            batches: dict[Batch[Any, Any], list[_Job]] = {}
            for job in filter(None, waiting):
                batches.setdefault(job.handler, []).append(job)
            for jobs in batches.values():
                jobs[0].future.get_loop().call_soon_threadsafe(_deliver, self._commit(jobs))
            if None in waiting:
                return

    def _commit(self, jobs: list[_Job]) -> list[_Outcome]:
        try:
            _check_wait(jobs[0].queued_at)
            results = self._transact(self._writing, partial(_run_batch, jobs))
        except Exception as error:
            if len(jobs) == 1 or isinstance(error, DatabaseUnavailableError):
                return [_Outcome(job.future, None, error) for job in jobs]
            # One bad write must not fail the others.
            return [outcome for job in jobs for outcome in self._commit([job])]
        self._committed_at = time.monotonic()
        return [_Outcome(job.future, result, None) for job, result in zip(jobs, results, strict=True)]

    def _transact(self, engine: Engine, work: Callable[[Transaction], Result], tries: int = _TRIES) -> Result:
        committing = False
        try:
            with closing(Transaction(engine, self.clock, self.caches)) as tx, tx.begin():
                result = work(tx)
                committing = True
        except DBAPIError as error:
            if _code_of(error) in _BROKEN_REFERENCE:
                raise NotFoundError(
                    Message("The player, group or race that this is for has just been deleted.")
                ) from error
            lost = error.connection_invalidated
            if not (lost or isinstance(error, OperationalError | InterfaceError)):
                raise
            if lost or _code_of(error) not in _LOCK_TROUBLE:
                self.caches.clear()  # a standby that takes over may be behind them
            # A commit that was cut off may have happened, so it is never repeated.
            if tries > 1 and not committing and (lost or _code_of(error) == _DEADLOCK):
                return self._transact(engine, work, tries - 1)
            log.warning("The database is unavailable: %s", error.orig)
            raise DatabaseUnavailableError from error
        return result


def _code_of(error: DBAPIError) -> str | None:
    return getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", None)


def _check_wait(queued_at: float, longest: float = _LONGEST_WAIT_SECONDS) -> None:
    """While the database hangs, shed the queue instead of letting every job wait out its own timeout."""
    if time.monotonic() - queued_at > longest:
        raise DatabaseUnavailableError


def _run_batch(jobs: list[_Job], tx: Transaction) -> list[Any]:
    return jobs[0].handler(tx, [job.item for job in jobs])


def _deliver(outcomes: list[_Outcome]) -> None:
    for future, result, error in outcomes:
        if future.cancelled():
            continue
        if error is None:
            future.set_result(result)
        else:
            future.set_exception(error)
