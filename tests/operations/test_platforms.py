"""Outside software that is older or plainer than this machine's."""

import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.cli import main
from app.db.engines import open_engine, parse_url
from tests.callers import Guest
from tests.operations.contents import execute
from tests.operations.releases import RELEASES, working_copy
from tests.servers import klondike

MEGABYTE = 1024 * 1024
WRITE_A_MEGABYTE = f"INSERT INTO ballast VALUES (zeroblob({MEGABYTE}))"


def test_a_sqlite_that_is_too_old_is_refused_at_start(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert main(["serve", "--port", "0", "--database", f"{tmp_path}/klondike.db"]) == 1
    assert "has SQLite 3.34.1, and Klondike needs 3.35 or later" in capsys.readouterr().err


@pytest.fixture
def file(tmp_path):
    """A write-ahead-logged database, held open as a server would hold it."""
    path = tmp_path / "klondike.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE ballast (data)")
        yield path


def test_sqlite_is_checkpointed_only_while_nobody_else_can_commit(file):
    execute(file, *[WRITE_A_MEGABYTE] * 5)
    with closing(sqlite3.connect(file)) as other, ThreadPoolExecutor() as threads:
        other.execute("BEGIN IMMEDIATE")
        write = threads.submit(execute, file, "INSERT INTO ballast VALUES (1)")
        time.sleep(0.2)
        assert file.stat().st_size < MEGABYTE
        other.rollback()
        write.result()
    assert file.stat().st_size > 5 * MEGABYTE


def test_a_writer_tries_sqlites_lock_often_and_gives_up_in_the_end(file, monkeypatch):
    monkeypatch.setattr("app.db.engines._LOCK_WAIT_SECONDS", 1)
    engine, statements = open_engine(parse_url(str(file)), writes=True), []
    event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), engine.begin():
            pass
    engine.dispose()
    assert statements.count("BEGIN IMMEDIATE") > 1


def test_sqlites_log_stays_small_under_two_writers(file):
    engines = [open_engine(parse_url(str(file)), writes=True) for _ in range(2)]
    for engine in engines * 10:
        with engine.begin() as connection:
            connection.exec_driver_sql(WRITE_A_MEGABYTE)
        assert file.with_name("klondike.db-wal").stat().st_size < 6 * MEGABYTE
    for engine in engines:
        engine.dispose()


def test_without_libpq_sqlite_works_and_postgresql_says_what_is_missing(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    sample, env = working_copy(RELEASES[0], tmp_path), os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "Backed up" in klondike("backup", tmp_path / "backup.db", "--database", sample, env=env).stdout
    refusal = klondike("move-database", "postgresql:///klondike", "--database", sample, env=env)
    assert (refusal.returncode, refusal.stderr.count("\n")) == (1, 1)
    assert "libpq, is missing" in refusal.stderr


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", r"\u0141ukasz"), ("utf-8", "Łukasz")])
def test_a_command_prints_any_name_under_any_encoding(shared_server, encoding, shown):
    arguments = ["rename", Guest(shared_server, "Łukasz").id, "Luke", "--database", shared_server.database_url]
    done = klondike("moderate", *arguments, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout
