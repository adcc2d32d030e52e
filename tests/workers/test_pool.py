import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from app.memory import processes_for
from app.scheduling.solver_pool import SolverBusyError, SolverPool
from app.settings import Settings
from klondike_engine.coach.hints import fair_hint
from tests.samples import seeded_game

FOR_EVER = 3600


@pytest.fixture
def pool():
    pool = SolverPool(processes_for(0, 1), queue_limit=1)
    yield pool
    pool.close()


def has_ended(process):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


def test_a_job_runs_in_a_low_priority_process_that_outlives_errors_and_ctrl_c(pool):
    async def scenario():
        pool.start()
        worker = await pool.run(os.getpid)
        assert worker != os.getpid()
        assert psutil.Process(worker).nice() > psutil.Process().nice()
        game = seeded_game("tarot-run", 1).play("draw")
        assert await pool.run(fair_hint, game) == fair_hint(game)
        with pytest.raises(ValueError, match="invalid literal"):
            await pool.run(int, "seven")
        os.kill(worker, signal.SIGINT)
        assert await pool.run(os.getpid) == worker
        assert pool.pending == 0

    asyncio.run(scenario())


def test_the_pool_recovers_from_a_crashed_or_overdue_worker(pool):
    async def scenario():
        with pytest.raises(SolverBusyError, match="Try again"):
            await pool.run(os._exit, 1)
        overdue = psutil.Process(await pool.run(os.getpid))
        with pytest.raises(SolverBusyError, match="Try again"):
            await pool.run(time.sleep, FOR_EVER, timeout=0.05)
        assert has_ended(overdue)
        idle = psutil.Process(await pool.run(os.getpid))
        idle.kill()
        assert has_ended(idle)
        assert await pool.run(abs, -7) == 7

    asyncio.run(scenario())


def test_background_jobs_fill_only_their_own_queue_and_closing_ends_them(pool):
    async def scenario():
        worker = psutil.Process(await pool.run(os.getpid, lane="background"))
        jobs = [asyncio.create_task(pool.run(time.sleep, FOR_EVER, lane="background")) for _ in range(2)]
        await asyncio.sleep(0)
        assert pool.pending == 2
        with pytest.raises(SolverBusyError, match="busy"):
            await pool.run(abs, -1, lane="background")
        assert await pool.run(abs, -7) == 7
        pool.close()
        assert [type(error) for error in await asyncio.gather(*jobs, return_exceptions=True)] == [SolverBusyError] * 2
        assert has_ended(worker)
        with pytest.raises(SolverBusyError):
            await pool.run(abs, -1)

    asyncio.run(scenario())


def test_a_caller_who_leaves_frees_the_queue_and_the_process(pool):
    async def scenario():
        worker = psutil.Process(await pool.run(os.getpid, lane="slow"))
        jobs = [asyncio.create_task(pool.run(time.sleep, FOR_EVER, lane="slow")) for _ in range(2)]
        await asyncio.sleep(0.2)
        for job in reversed(jobs):
            job.cancel()
        await asyncio.wait(jobs)
        assert await pool.run(abs, -7, lane="slow") == 7
        assert has_ended(worker)

    asyncio.run(scenario())


def test_with_the_default_processes_one_persons_searches_hold_up_nobody_elses():
    async def scenario():
        lanes = ("slow", "slow", "quick", "quick")
        jobs = [asyncio.create_task(pool.run(time.sleep, FOR_EVER, owner="Ada", lane=lane)) for lane in lanes]
        await asyncio.sleep(0)
        for lane in ("quick", "slow"):
            assert await asyncio.wait_for(pool.run(abs, -7, owner="Bo", lane=lane), 30) == 7
        pool.close()
        await asyncio.gather(*jobs, return_exceptions=True)

    with closing(pool := SolverPool(Settings().shares.processes, queue_limit=9)):
        asyncio.run(scenario())


PARENT = """
import asyncio, os, time
from app.scheduling.solver_pool import SolverPool

async def main():
    pool = SolverPool({"quick": 1}, 1)
    worker = await pool.run(os.getpid)
    job = asyncio.create_task(pool.run(time.sleep, 3600))
    await asyncio.sleep(0.1)
    print(worker, flush=True)
    await job

asyncio.run(main())
"""


def test_a_busy_worker_dies_with_its_parent():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE) as parent:
        try:
            worker = psutil.Process(int(parent.stdout.readline()))
        finally:
            parent.kill()
    assert has_ended(worker)
