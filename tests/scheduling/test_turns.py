import asyncio
import random

import pytest

from app.scheduling.single_flight import SingleFlight
from app.scheduling.turns import QueueFullError, Turns


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


def test_the_owner_who_has_used_least_goes_next():
    now, order = 0, []
    turns = Turns(1, clock=lambda: now)

    async def job(owner, seconds):
        nonlocal now
        async with turns.hold(owner):
            order.append(owner)
            await settle()
            now += seconds

    async def scenario():
        await asyncio.gather(*(job("slow", 3) for _ in range(3)), *(job("quick", 1) for _ in range(5)))

    asyncio.run(scenario())
    assert " ".join(order).startswith("slow quick quick quick slow quick quick")


def test_no_owner_holds_every_turn_and_a_full_queue_refuses_the_greediest():
    async def scenario():
        turns = Turns(2, limit=2)
        greedy = [asyncio.create_task(turns.take("greedy")) for _ in range(4)]
        await settle()
        assert [job.done() for job in greedy] == [True, False, False, True]
        end_turn = await turns.take("first")
        second = asyncio.create_task(turns.take("second"))
        await settle()
        assert [type(job.exception()) for job in greedy[2:]] == [QueueFullError] * 2
        end_turn()
        await second

    asyncio.run(scenario())


@pytest.mark.parametrize("seed", range(5))
def test_no_turn_is_lost_or_doubled_whenever_callers_leave(seed):
    chance, turns, holding, most = random.Random(seed), Turns(3, limit=20), set(), 0

    async def job(number):
        nonlocal most
        async with turns.hold(number % 5):
            holding.add(number)
            most = max(most, len(holding))
            try:
                await settle()
            finally:
                holding.remove(number)

    async def scenario():
        jobs = []
        for number in range(400):
            jobs.append(asyncio.create_task(job(number)))
            await asyncio.sleep(0)
            chance.choice(jobs[-30:]).cancel()
        await asyncio.gather(*jobs, return_exceptions=True)

    asyncio.run(scenario())
    assert (most, turns.pending) == (3, 0)


def test_shared_work_goes_on_while_anyone_waits_and_is_dropped_when_nobody_does():
    async def scenario():
        flight, dropped = SingleFlight(abandon_after=0), asyncio.Event()

        async def work():
            try:
                await asyncio.Future()
            finally:
                dropped.set()

        first, second = (asyncio.create_task(flight.run("key", work)) for _ in range(2))
        await settle()
        first.cancel()
        await settle()
        assert "key" in flight and not dropped.is_set()
        second.cancel()
        await asyncio.wait_for(dropped.wait(), 30)
        assert await flight.run("key", lambda: asyncio.sleep(0, "afresh")) == "afresh"

    asyncio.run(scenario())
