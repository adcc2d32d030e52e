"""A solver process: it reads pickled jobs from its standard input, and writes back what each returns or raises.

Several run at once, so this imports little.
"""

import ctypes
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import BinaryIO

from app.memory import give_back_freed_memory

_PR_SET_PDEATHSIG = 1
_WINDOWS_IDLE_PRIORITY = 0x40
_NICENESS = {"quick": 5, "slow": 10, "background": 19}


def call_by_name(function: str, *arguments: object, **keywords: object) -> None:
    module, _, name = function.partition(":")
    getattr(import_module(module), name)(*arguments, **keywords)


def _give_way(lane: str) -> None:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), _WINDOWS_IDLE_PRIORITY)
        return
    # Some sandboxes refuse these calls, and a worker at the usual priority is better than none.
    with suppress(OSError):
        os.nice(_NICENESS[lane])
        if sys.platform == "linux" and lane == "background":
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _do_next_job(replies: BinaryIO) -> None:
    job = pickle.load(sys.stdin.buffer)
    reply: tuple[object, Exception | None]
    try:
        reply = job(), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        reply = None, error
    replies.write(pickle.dumps(reply))
    replies.flush()


def main(lane: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # elsewhere it outlives the server until its job is done
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    give_back_freed_memory()
    if find_spec("_md5"):  # Python has hashes of its own, so the seeds' SHA-256 need not load OpenSSL's 4 MB
        sys.modules["_hashlib"] = None  # type: ignore[assignment]
    import_module("klondike_engine.solver.solve")  # now, since at the lowest priority it could take long
    _give_way(lane)
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)  # what a job prints is no reply
        while True:
            _do_next_job(replies)


if __name__ == "__main__":
    main(sys.argv[1])
