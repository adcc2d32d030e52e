import multiprocessing

from app.cli import main
from app.db.engines import parse_url
from app.db.migrate import migrate
from app.db.schema import metadata
from tests.operations.contents import contents, execute
from tests.operations.releases import RELEASES, working_copy


def test_several_processes_migrate_at_once(database_url):
    url, count = parse_url(database_url), 4
    # Forked, so that all are ready in the same instant.
    context = multiprocessing.get_context("fork")
    gate = context.Barrier(count)
    processes = [context.Process(target=lambda: (gate.wait(), migrate(url))) for _ in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * count
    tables = contents(database_url)
    assert tables.keys() == {*metadata.tables, "alembic_version"}
    assert len(tables["alembic_version"]) == 1


def test_a_database_from_a_newer_release_is_refused_untouched(database_url, tmp_path, capsys):
    migrate(parse_url(database_url))
    execute(database_url, "UPDATE alembic_version SET version_num = '9999'", "CREATE TABLE trophies (id INTEGER)")

    def state():
        return contents(database_url), {file.name: file.read_bytes() for file in tmp_path.iterdir()}

    before = state()
    for command in (["serve", "--port", "0"], ["backup", f"{tmp_path}/backup.db"], ["moderate", "flags"]):
        assert main([*command, "--database", database_url]) == 1
        assert "is from a newer release of Klondike (schema 9999)" in capsys.readouterr().err
        assert state() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, capsys):
    file = tmp_path / "letter.txt"
    file.write_text("Dear Sir,\n" * 100)
    assert main(["serve", "--port", "0", "--database", str(file)]) == 1
    assert capsys.readouterr().err == f"klondike: Cannot open the SQLite file {file}: file is not a database\n"
    assert file.read_text() == "Dear Sir,\n" * 100


def test_a_released_retry_is_found_to_have_begun_in_mid_game(tmp_path):
    file = working_copy(RELEASES[0], tmp_path)
    execute(file, "UPDATE moves SET elapsed_ms = 0 WHERE number <= 30")
    migrate(parse_url(str(file)))
    assert {(game.origin, game.opening_moves) for game in contents(file)["games"] if game.opening_moves} == {
        ("retry", 30)
    }


def test_released_records_are_corrected_and_excused_dates_stay_excused(tmp_path):
    file = working_copy(RELEASES[1], tmp_path)
    # The guest's daily of 11 January was left to expire, and so was dated by its close.
    execute(
        file,
        "UPDATE players SET time_zone = 'Europe/Paris' WHERE name LIKE '林%'",
        "UPDATE results SET local_date = '2027-01-12' WHERE contest_id = '2027-01-11/draw3' AND undos = 1",
    )
    migrate(parse_url(str(file)))
    tables = contents(file)
    assert {str(row.date) for row in tables["served_dates"]} == {"2027-01-11", "2027-01-13"}
    [left] = (row for row in tables["results"] if row.contest_id == "2027-01-11/draw3" and row.undos == 1)
    assert str(left.local_date) == "2027-01-11"
    [graded] = (game for game in tables["games"] if game.dealt_before)
    assert graded.origin == "winnable" and len(tables["graded_deals"]) < 5


def test_a_released_game_from_the_archive_is_found_to_be_of_its_daily(tmp_path):
    file = working_copy(RELEASES[1], tmp_path)
    migrate(parse_url(str(file)))
    assert [(game.origin, game.daily) for game in contents(file)["games"] if game.daily] == [
        ("chosen", "2027-01-11/draw3")
    ]
