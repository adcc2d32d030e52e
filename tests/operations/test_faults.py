"""No acknowledged move is lost, callers are told to try again, and service resumes unaided."""

import sqlite3
from contextlib import closing

import pytest

from tests.callers import Guest, Visitor, ok, refused
from tests.needs import need
from tests.operations.crowd import Crowd
from tests.postgres import Postgres, find_programs
from tests.servers import wait_for


def assert_told_to_retry(crowd):
    assert crowd.lost_connections == 0
    for refusal in crowd.refusals:
        refused(refusal, 503, "database_unavailable")
        assert int(refusal.headers["retry-after"]) >= 1


def test_killing_the_server_under_load(start_server, database_url):
    server = start_server(database_url)
    with Crowd(server) as crowd:
        crowd.wait_for_progress()
        server.kill()
        crowd.wait_until_each(lambda mover: mover.lost_connections)
        server.start()
        crowd.wait_for_progress()
    crowd.assert_all_stored_on(server)


@pytest.fixture
def own_postgres():
    cluster = Postgres(need(find_programs(), "PostgreSQL's initdb and pg_ctl"))
    yield cluster.start()
    cluster.remove()


def test_restarting_and_crashing_postgresql_under_load(own_postgres, start_server):
    server = start_server(own_postgres.new_database())
    host = Guest(server)
    race = f"/races/{ok(host.post('/races'), 201)['id']}"
    with host.events(f"{race}/events") as events, Crowd(server) as crowd:
        next(events)
        for mode in ("fast", "immediate"):
            crowd.wait_for_progress()
            before = {mover: len(mover.refusals) for mover in crowd.movers}
            own_postgres.stop(mode)
            crowd.wait_until_each(lambda mover, before=before: len(mover.refusals) > before[mover])
            refused(host.get(f"{server.url}/healthz"), 503, "database_unavailable")
            refused(host.get("/games"), 503, "database_unavailable")
            own_postgres.start()
        crowd.wait_for_progress()
        ok(Guest(server).post(f"{race}/players"))
        assert any(len(event["racers"]) == 2 for event in events)
    assert_told_to_retry(crowd)
    crowd.assert_all_stored_on(server)


def test_filling_sqlites_disk_under_load(disk, start_server, tmp_path):
    file = tmp_path / "disk" / "klondike.db"
    server = start_server(f"sqlite:///{file}")
    with Crowd(server) as crowd:
        crowd.wait_for_progress(3)
        disk.fill(server)
        crowd.wait_until_each(lambda mover: mover.refusals)
        refused(Visitor(server).post("/players"), 503, "database_unavailable")
        # The check's own write is smaller than a move's, so the first few may still fit.
        wait_for(lambda: Visitor(server).get(f"{server.url}/healthz").status_code == 503)
        reader = crowd.movers[0]
        assert reader.guest.game(reader.game)["version"] == len(reader.acknowledged)
        disk.make_room(server)
        crowd.wait_for_progress()
    wait_for(lambda: Visitor(server).get(f"{server.url}/healthz").is_success)
    assert_told_to_retry(crowd)
    server.kill()
    crowd.assert_all_stored_on(server.start())
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
