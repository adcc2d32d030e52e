"""Fixtures for real databases and servers, and the quick tier: the tests that need no other process of their own."""

import shutil

import pytest

from app.db.engines import parse_url
from app.db.migrate import migrate
from tests.in_process import InProcessServer
from tests.needs import need
from tests.postgres import Postgres, find_programs
from tests.servers import Server

pytest.register_assert_rewrite("tests.callers")

_SLOW_FIXTURES = {"postgres", "provider", "start_server"}
_SLOW_FOLDERS = {"browser", "operations", "workers"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        on_postgres = hasattr(item, "callspec") and item.callspec.params.get("backend") == "postgresql"
        if on_postgres or _SLOW_FIXTURES & set(item.fixturenames) or item.path.parent.name in _SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres(need(find_programs(), "PostgreSQL's initdb and pg_ctl"))
    yield cluster.start()
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def backend(request):
    """Runs a test on each database."""
    return request.param


@pytest.fixture(scope="session")
def provider():
    """For single sign-on."""
    from tests.provider import Provider  # not above, since it imports tests.callers

    yield (running := Provider())
    running.stop()


def _new_database(request, backend, folder):
    if backend == "sqlite":
        return f"sqlite:///{folder / 'klondike.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database_url(request, backend, tmp_path):
    """An empty database of each kind."""
    return _new_database(request, backend, tmp_path)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying it is far quicker than migrating a new one."""
    file = tmp_path_factory.mktemp("migrated") / "klondike.db"
    migrate(parse_url(f"sqlite:///{file}"))
    return file


def _starter(kind, folder, migrated_file):
    started = []

    def start(database_url=None, workers=1, **env):
        if not database_url:
            database_url = f"sqlite:///{shutil.copy(migrated_file, folder / f'{kind.__name__}-{len(started)}.db')}"
        started.append(kind(folder, database_url, workers, **env))
        return started[-1].start()

    yield start
    for server in reversed(started):
        server.stop()


@pytest.fixture
def start_server(tmp_path, migrated_file):
    """Starts a server process, on a new SQLite file unless it is given a database. Keywords are settings."""
    yield from _starter(Server, tmp_path, migrated_file)


@pytest.fixture
def start_app(tmp_path, migrated_file):
    """As `start_server`, but in the test's own process."""
    yield from _starter(InProcessServer, tmp_path, migrated_file)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, migrated_file):
    """One server process on SQLite, whose clock nobody changes."""
    for start in _starter(Server, tmp_path_factory.mktemp("shared"), migrated_file):
        yield start()


@pytest.fixture(scope="session")
def server(request, backend, tmp_path_factory, migrated_file):
    """One in-process server on each database, shared by the API tests. They may move its clock, but only forward."""
    folder = tmp_path_factory.mktemp(backend)
    for start in _starter(InProcessServer, folder, migrated_file):
        yield start(_new_database(request, backend, folder))
