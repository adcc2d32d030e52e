"""Work in several processes: the pool, results in order, and a progress bar.

Pebble and tqdm are imported on first use, since most runs need neither.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pebble import ProcessPool

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 1000  # for each process: enough that one slow task leaves no other process idle
_BAR_DELAY_SECONDS = 1.0
_PR_SET_PDEATHSIG = 1

_work: Callable[[Any], Any]
"""In a process of `map_in_order`, the function that it applies."""


def new_pool(size: int, set_up: Callable[[], None]) -> "ProcessPool":
    """Processes that call `set_up` first, ignore Ctrl-C, and die with this one.

    Linux ends them with the thread that first uses the pool. There they are forked: it is quicker, and
    `set_up` need not pickle, but the processes inherit this one's sockets and locks.
    """
    from pebble import ProcessPool

    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPool(size, initializer=_start_worker, initargs=[set_up], context=context)


def _start_worker(set_up: Callable[[], None]) -> None:
    # A compiled search holds the interpreter's lock, so a signal handler or a watching thread would wait for it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=_exit_after_parent, daemon=True).start()
    set_up()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def map_in_order(work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int) -> Iterator[Result]:
    """Like `map`, over `jobs` processes. Raises `ChildProcessError` if one of them dies.

    With more than one job the tasks and results must pickle, and so must `work`, except on Linux.
    """
    if jobs == 1:
        yield from map(work, tasks)
        return
    from pebble import ProcessExpired

    pool = new_pool(jobs, partial(_remember_work, work))
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(pool.schedule(_do_work, [task]))
            if len(pending) > _TASKS_AHEAD * jobs or pending[0].done():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except (ProcessExpired, BrokenExecutor) as error:
        raise ChildProcessError("A worker process died.") from error
    finally:
        pool.stop()
        pool.join()


def _remember_work(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work


def _do_work(task: object) -> Any:
    return _work(task)


def with_progress(results: Iterable[Result], total: int, unit: str = "deal") -> Iterator[Result]:
    """Show a bar on a terminal once a run proves long. It is hidden while the caller prints."""
    if not sys.stderr.isatty():
        yield from results
        return
    from tqdm import tqdm

    shown_from = time.monotonic() + _BAR_DELAY_SECONDS
    with tqdm(total=total, unit=unit, delay=_BAR_DELAY_SECONDS, leave=False, smoothing=0) as bar:
        for result in results:
            if time.monotonic() < shown_from:
                yield result
            else:
                with bar.external_write_mode():
                    yield result
            bar.update()
