"""The server's end of a solver process.

A pool built on `multiprocessing` would keep a process to track its locks, and load more into each of the others.
Together that takes as much memory as a search.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

from app.memory import Lane

Result = TypeVar("Result")


class Worker:
    """Does one job at a time. Its process starts when it is needed, and again if it has ended."""

    def __init__(self, lane: Lane) -> None:
        self._command = [sys.executable, "-P", "-m", "app.scheduling.solver_process", lane]
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver")

    def start(self) -> subprocess.Popen[bytes]:
        """Linux ends the process with the thread that calls this."""
        if self._process is None or self._process.poll() is not None:
            self.stop()
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        return self._process

    async def run(self, job: Callable[[], Result]) -> Result:
        """Raises `ChildProcessError` if the process dies. Cancelling the call ends it."""
        try:
            result, error = await asyncio.wrap_future(self._thread.submit(_ask, self.start(), job))
        except BaseException:
            self.stop()
            raise
        if error is not None:
            raise error
        return cast(Result, result)

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            self._thread.submit(_clear_away, process)  # at its priority, even dying can take a while


def _ask(process: subprocess.Popen[bytes], job: Callable[[], object]) -> Any:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(job))
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as failure:
        raise ChildProcessError("Its process died, perhaps for want of memory") from failure


def _clear_away(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # which closes its pipes, and waits for it
        pass
