"""Work in this process that may take more than a few milliseconds, such as a board, a replay or part of an export.

Python runs one thread at a time, so each busy thread slows every move. Long work has just one, which also bounds
its memory. Its kinds take turns, so that a crowd asking for one thing does not hold up another.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import ParamSpec, TypeVar

from app.scheduling.turns import Turns

P = ParamSpec("P")
Result = TypeVar("Result")

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="long-work")
_TURNS = Turns(1)


def kind_of(function: Callable[..., object]) -> Hashable:
    """The same for every closure of one function."""
    return getattr(function, "__code__", function)


async def run_long(function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    return await run_as(kind_of(function), partial(function, *args, **kwargs))


def long_turn(kind: Hashable) -> AbstractAsyncContextManager[None]:
    """For long work in another thread, which would crawl beside this one."""
    return _TURNS.hold(kind)


async def run_as(kind: Hashable, work: Callable[[], Result]) -> Result:
    async with long_turn(kind):
        return await asyncio.wrap_future(_THREAD.submit(work))
