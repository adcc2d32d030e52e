"""Sharing a server's memory among its cache and its searches. Solver processes import this, so it imports little.

An MB is a million bytes, but for a search's budget, where it is 2**20.
"""

import ctypes
import platform
from math import ceil
from typing import Literal, NamedTuple

from klondike_engine.solver.budget import DEFAULT_MEMORY_MB as LARGEST_SEARCH_MB

Lane = Literal["quick", "slow", "background"]

DEFAULT_MB = 400
SUPERVISOR_MB = 100

# Resident sizes, from `python -m bench.server.memory`.
SERVER_MB = 150  # at work, with an empty cache
SOLVER_PROCESS_MB = 32
POSITIONS_A_MB = 2000
_SEARCH_COST = 2**20 / 10**6

# The background finds what is stored for everyone, such as a daily's par. That must not depend on the host's size.
_BACKGROUND_SEARCH_MB = 32
_LEAST_SEARCH_MB = 16  # more than there is time to fill in choosing a deal or judging a puzzle's position
_HARD_SEARCH_MB = 38  # enough for every sample deal; all but two in 1,500 need only the least
_LEAST_CACHE_MB = 4
_USUAL_CACHE_MB = 14  # the games of a full match
_ORDER_OF_GROWTH: tuple[Lane, ...] = ("slow", "background", "slow")
_MB_FOR_FIVE_PROCESSES = 600

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


class Shares(NamedTuple):
    processes: dict[Lane, int]
    search_mb: dict[Lane, int]
    hard_search_mb: int
    """For one slow search at a time, of a deal that its share could not decide."""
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
    return SERVER_MB + sum(processes.values()) * SOLVER_PROCESS_MB + ceil(searches * _SEARCH_COST) + _LEAST_CACHE_MB


def share_out(memory_mb: int, processes: dict[Lane, int]) -> Shares:
    """Enough for all to be full at once. What is over the least goes to the cache, a hard search, and then to all."""
    spare = memory_mb - least_mb(processes)
    for_cache = min(spare, _USUAL_CACHE_MB - _LEAST_CACHE_MB)
    for_hard = min(int((spare - for_cache) / _SEARCH_COST), _HARD_SEARCH_MB - _LEAST_SEARCH_MB)
    half = int(spare - for_cache - for_hard * _SEARCH_COST) // 2
    part = half / _SEARCH_COST / (processes["quick"] + 4 * processes["slow"])
    parts = (1, 4 if processes["slow"] else 1)
    quick, slow = (min(_LEAST_SEARCH_MB + int(count * part), LARGEST_SEARCH_MB) for count in parts)
    cached = (_LEAST_CACHE_MB + for_cache + half) * POSITIONS_A_MB
    hard = min(slow + for_hard, LARGEST_SEARCH_MB)
    return Shares(processes, {"quick": quick, "slow": slow, "background": _BACKGROUND_SEARCH_MB}, hard, cached)


def give_back_freed_memory() -> None:
    """Left alone, glibc keeps freed blocks of up to 32 MB, such as a search's or a password's, and a heap a thread."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((_M_MMAP_THRESHOLD, 128 << 10), (_M_TRIM_THRESHOLD, 4 << 20), (_M_ARENA_MAX, 2)):
            ctypes.CDLL(None).mallopt(option, value)
