"""Work in this process that may take more than a few milliseconds, such as a board, a replay or part of an export.

Python runs one thread at a time, so each busy thread slows every move. Long work has just one, which also bounds
its memory. Its kinds take turns, so that a crowd asking for one thing does not hold up another.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from app.scheduling.turns import Turns

P = ParamSpec("P")
Result = TypeVar("Result")

THREAD = ThreadPoolExecutor(1, thread_name_prefix="long-work")
TURNS = Turns(1)


def kind_of(function: Callable[..., object]) -> Hashable:
    """The same for every closure of one function."""
    return getattr(function, "__code__", function)


async def run_long(function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    async with TURNS.hold(kind_of(function)):
        return await asyncio.wrap_future(THREAD.submit(copy_context().run, partial(function, *args, **kwargs)))
