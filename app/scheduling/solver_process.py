"""Setting up a solver process. Each one imports this module, so it imports little."""

import ctypes
import os
import sys
from contextlib import suppress
from importlib import import_module

from app.memory import Lane, give_back_freed_memory

_WINDOWS_IDLE_PRIORITY = 0x40


def give_way() -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)


def call_by_name(function: str, *arguments: object, **keywords: object) -> None:
    module, _, name = function.partition(":")
    getattr(import_module(module), name)(*arguments, **keywords)


def set_up(lane: Lane) -> None:
    give_way()
    give_back_freed_memory()
    import_module("klondike_engine.solver.solve")  # now, since at the lowest priority it could take long
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), _WINDOWS_IDLE_PRIORITY)
        return
    # Some sandboxes refuse these calls, and a worker at the usual priority is better than none.
    with suppress(OSError):
        os.nice(0 if lane == "quick" else 14)
        if sys.platform == "linux" and lane == "background":
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
