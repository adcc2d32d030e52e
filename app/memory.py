"""Sharing a server's memory among its cache and its searches. Solver processes import this, so it imports little."""

import ctypes
import platform
from typing import Literal, NamedTuple

from klondike_engine.solver.budget import DEFAULT_MEMORY_MB as LARGEST_SEARCH_MB

Lane = Literal["quick", "slow", "background"]

DEFAULT_MB = 400
SUPERVISOR_MB = 100

# Resident sizes, from `python -m bench.server.memory`.
SERVER_MB = 160  # at work, with an empty cache, and with Python's resource tracker
SOLVER_PROCESS_MB = 32
POSITIONS_A_MB = 2100

# The background finds what is stored for everyone, such as a daily's par. That must not depend on the host's size.
_BACKGROUND_SEARCH_MB = 32
_LEAST_SEARCH_MB = 16  # more than there is time to fill in choosing a deal or judging a puzzle's position
_LEAST_CACHE_MB = 4
_ORDER_OF_GROWTH: tuple[Lane, ...] = ("slow", "background", "slow")
_MB_FOR_FIVE_PROCESSES = 600

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


class Shares(NamedTuple):
    processes: dict[Lane, int]
    search_mb: dict[Lane, int]
    cached_positions: int


def processes_for(memory_mb: int, solver_workers: int | None) -> dict[Lane, int]:
    """A lane with none shares those of the lane before it."""
    if solver_workers:
        return {"quick": solver_workers, "slow": solver_workers, "background": max(1, solver_workers // 2)}
    if memory_mb >= _MB_FOR_FIVE_PROCESSES:
        return processes_for(memory_mb, 2)
    processes: dict[Lane, int] = {"quick": 1, "slow": 0, "background": 0}
    for lane in _ORDER_OF_GROWTH:
        if least_mb(more := processes | {lane: processes[lane] + 1}) > memory_mb:
            break
        processes = more
    return processes


def least_mb(processes: dict[Lane, int]) -> int:
    searches = (processes["quick"] + processes["slow"]) * _LEAST_SEARCH_MB
    searches += processes["background"] * _BACKGROUND_SEARCH_MB or _BACKGROUND_SEARCH_MB - _LEAST_SEARCH_MB
    return SERVER_MB + sum(processes.values()) * SOLVER_PROCESS_MB + searches + _LEAST_CACHE_MB


def share_out(memory_mb: int, processes: dict[Lane, int]) -> Shares:
    """Enough for all to be full at once. Of what is left over the least, the cache gets half."""
    half = (memory_mb - least_mb(processes)) // 2
    part = half / (processes["quick"] + 4 * processes["slow"])
    parts = (1, 4 if processes["slow"] else 1)
    quick, slow = (min(_LEAST_SEARCH_MB + int(count * part), LARGEST_SEARCH_MB) for count in parts)
    cached = (_LEAST_CACHE_MB + half) * POSITIONS_A_MB
    return Shares(processes, {"quick": quick, "slow": slow, "background": _BACKGROUND_SEARCH_MB}, cached)


def give_back_freed_memory() -> None:
    """Left alone, glibc keeps freed blocks of up to 32 MB, such as a search's or a password's, and a heap a thread."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_M_MMAP_THRESHOLD, 2 << 20), (_M_TRIM_THRESHOLD, 4 << 20), (_M_ARENA_MAX, 2)):
            ctypes.CDLL(None).mallopt(option, value)
