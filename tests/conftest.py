"""Fixtures for real databases and real server processes."""

import pytest

from tests.needs import need
from tests.postgres import Postgres, find_programs
from tests.servers import Server

pytest.register_assert_rewrite("tests.callers")


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres(need(find_programs(), "PostgreSQL's initdb and pg_ctl"))
    yield cluster.start()
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def backend(request):
    """Runs a test on each database."""
    return request.param


def _new_database(request, backend, folder):
    if backend == "sqlite":
        return f"sqlite:///{folder / 'klondike.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database_url(request, backend, tmp_path):
    """An empty database of each kind."""
    return _new_database(request, backend, tmp_path)


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own, on a new SQLite file unless it is given a database. Keywords are settings."""
    started = []

    def start(database_url=None, workers=1, **env):
        database_url = database_url or f"sqlite:///{tmp_path}/klondike-{len(started)}.db"
        started.append(Server(tmp_path, database_url, workers, **env))
        return started[-1].start()

    yield start
    for server in started:
        server.stop()


def _serve(request, backend, folder):
    server = Server(folder, _new_database(request, backend, folder))
    request.addfinalizer(server.stop)
    return server.start()


@pytest.fixture(scope="session")
def shared_server(request, tmp_path_factory):
    """One server on SQLite, whose clock nobody changes."""
    return _serve(request, "sqlite", tmp_path_factory.mktemp("shared"))


@pytest.fixture(scope="session")
def server(request, backend, tmp_path_factory):
    """One server on each database, shared by the API tests. They may move its clock, but only forward."""
    return _serve(request, backend, tmp_path_factory.mktemp(backend))
