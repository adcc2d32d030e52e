"""How KLONDIKE_MEMORY_MB is shared out. bench/server/memory.py measures what is really used."""

import asyncio
import re

import psutil
import pytest

from app import memory
from app.cli import main
from app.coaching import coach
from app.dailies.days import Day
from app.dailies.deals import DailyDeals
from app.games.cache import GameCache
from app.settings import Settings
from klondike_engine.solver.budget import Budget
from tests.browser.decks import in_order
from tests.callers import Guest, ok
from tests.in_process import InProcessServer, ThreadSolver
from tests.samples import read_samples
from tests.servers import wait_for

LEAST = memory.least_mb(memory.processes_for(0, None))


def test_the_shares_never_add_up_to_more_than_the_whole():
    for total in range(LEAST, 3000, 7):
        processes, search_mb, hard_mb, cached = Settings(memory_mb=total).shares
        largest = {"quick": search_mb["quick"]}
        for lane in ("slow", "background"):
            runs_in = lane if processes[lane] else [*largest][-1]
            largest[runs_in] = max(largest.get(runs_in, 0), search_mb[lane])
        searches = sum(processes[lane] * size for lane, size in largest.items()) + hard_mb - search_mb["slow"]
        fixed = memory.SERVER_MB + sum(processes.values()) * memory.SOLVER_PROCESS_MB
        assert fixed + searches * 2**20 / 10**6 + cached / memory.POSITIONS_A_MB <= total
    assert search_mb["slow"] == 256 and sum(processes.values()) == 5


@pytest.mark.parametrize(("workers", "solver_workers"), [(1, ""), (2, ""), (1, "4")])
def test_too_little_stops_the_start_and_says_how_much_is_needed(workers, solver_workers, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("KLONDIKE_MEMORY_MB", "200")
    monkeypatch.setenv("KLONDIKE_SOLVER_WORKERS", solver_workers)
    assert main(["serve", "--port", "0", "--workers", str(workers), "--database", f"{tmp_path}/klondike.db"]) == 1
    [least] = re.findall(r"KLONDIKE_MEMORY_MB: must be at least (\d+)", capsys.readouterr().err)
    each = Settings(memory_mb=least).for_each_of(workers)
    assert each.memory_mb == memory.least_mb(each.shares.processes) <= int(least) / workers


def test_the_least_memory_runs_every_kind_of_search_and_a_backup_in_one_process_at_a_time(start_server, tmp_path):
    server = start_server(KLONDIKE_MEMORY_MB=str(LEAST), KLONDIKE_BACKUP_FOLDER=str(tmp_path / "backups"))
    guest = Guest(server)
    ok(guest.post(f"/games/{guest.deal()['id']}/hints"))
    found = ok(guest.post("/solutions", json={"rules": "draw3", "deck": in_order("draw3")[0]["deck"]}))
    assert found["verdict"] == "winnable" and "was backed up" in server.log()
    wait_for(lambda: len(psutil.Process(server.process.pid).children()) == 1)


def test_a_default_server_decides_the_sample_deals_that_need_most_memory(start_app, monkeypatch):
    monkeypatch.setattr(coach, "_SOLUTION_SECONDS", 60)  # for a slow machine
    guest = Guest(start_app())
    for name, number, verdict in (("draw3", 439, "unwinnable"), ("house-rules", 4, "winnable")):
        sample = read_samples(f"deals/{name}")[number]
        found = ok(guest.post("/solutions", json={"rules": sample["rules"], "deck": sample["deck"]}))
        assert found["verdict"] == verdict


def test_the_solvers_own_settings_still_count():
    asked = Settings(solver_workers=4, solver_memory_mb=512).for_each_of(3)
    assert asked.shares.processes == {"quick": 4, "slow": 4, "background": 2}
    assert asked.budget(1) == asked.budget(1, "quick") == Budget(1, 512)
    assert Settings(memory_mb=400, solver_memory_mb=512).budget(1) == Settings().budget(1)
    assert Settings(memory_mb=4000, solver_memory_mb=20).budget(1) == Budget(1, 20)


class _NotingSolver(ThreadSolver):
    def __init__(self):
        self.memory_mb = {}

    async def run(self, function, *arguments, **options):
        name = getattr(function, "func", function).__name__
        self.memory_mb[name] = [each.memory_mb for each in arguments if isinstance(each, Budget)]
        hurried = (
            each.at_most(0.2) if name == "find_targets" and isinstance(each, Budget) else each for each in arguments
        )
        return await super().run(function, *hurried, **options)


def test_the_setting_sizes_a_players_searches_and_the_cache_but_not_a_dailys_grade_or_par(start_app, monkeypatch):
    given = []
    for total in (LEAST, 2000):
        monkeypatch.setattr(InProcessServer, "solver", solver := _NotingSolver())
        server = start_app(KLONDIKE_MEMORY_MB=total)
        deals, day = server.parts[DailyDeals], Day(server.fresh_day(), "draw3")
        asyncio.run(deals.study(asyncio.run(deals.get(day))))
        ok(Guest(server).post("/solutions", json={"rules": "draw3", "deck": in_order("draw3")[0]["deck"]}))
        given.append(solver.memory_mb | {"cache": server.database.caches[GameCache].most_positions})
    small, large = given
    assert small["solve"] < large["solve"] and small["cache"] < large["cache"]
    assert small["find_targets"] == large["find_targets"] != [] == small["grade_deal"]
