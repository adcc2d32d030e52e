"""The daily backups, and the copy that comes before an upgrade."""

import errno
import os
import shutil
import stat
from datetime import UTC, datetime

import httpx
import pytest

from app.cli import main
from app.clock import DAY, HOUR, MINUTE, SECOND, instant_of, system_clock
from app.db import backup_files
from app.db.backups import prepare_folder
from app.db.engines import DatabaseSetupError, parse_url
from app.db.migrate import migrate
from app.settings import Settings
from tests.callers import Guest, ok
from tests.moderation.moderators import Moderator
from tests.operations.contents import contents
from tests.operations.releases import RELEASES, working_copy
from tests.servers import wait_for


def backups_in(folder):
    return sorted(folder.glob("*.db"))


def gauge(server, name):
    text = httpx.get(f"{server.url}/metrics", headers={"Authorization": "Bearer sesame"}, verify=False).text
    [value] = (line.split()[1] for line in text.splitlines() if line.startswith(f"klondike_{name} "))
    return float(value)


def test_two_servers_make_one_backup_a_day_and_it_restores(database_url, start_server, tmp_path):
    folder = tmp_path / "new" / "backups"
    settings = {"KLONDIKE_BACKUP_FOLDER": str(folder), "KLONDIKE_METRICS_TOKEN": "sesame"}
    servers = [start_server(database_url, **settings) for _ in range(2)]
    [first] = wait_for(lambda: backups_in(folder))
    guest, moderator = Guest(servers[0]), Moderator(servers[1])
    game = guest.play(guest.deal(), "draw")
    (litter := folder / f".{first.name}-left").mkdir()

    def made():
        return sum(server.log().count("was backed up") for server in servers)

    wait_for(made)
    servers[0].advance(DAY)
    wait_for(lambda: made() == 2)
    assert (files := backups_in(folder))[:-1] == [first] and not litter.exists()
    assert stat.S_IMODE(files[-1].stat().st_mode) == 0o600
    assert main(["restore", str(files[-1]), "--database", f"{tmp_path}/restored.db"]) == 0
    assert [move.game_id for move in contents(tmp_path / "restored.db")["moves"]] == [game["id"]]

    state = ok(moderator.get("/admin/figures"))["backups"]
    made_at = datetime.fromisoformat(state["last_good_at"]).timestamp()
    assert state["failure"] is None and abs(made_at * SECOND - servers[0].now()) < MINUTE
    assert [gauge(server, "last_backup_timestamp_seconds") for server in servers] == [made_at] * 2
    assert "up to 35 days" in httpx.get(f"{servers[0].url}/privacy", verify=False).text
    assert made() == 2


def test_a_full_disk_is_reported_and_harms_nothing(disk, postgres, start_server, tmp_path):
    folder = tmp_path / "disk"
    older = [backup_files.daily_file(folder, system_clock() - days * DAY) for days in (90, 0.5)]
    for file in older:
        file.write_text("An older backup")
    settings = {"KLONDIKE_BACKUP_FOLDER": str(folder), "KLONDIKE_METRICS_TOKEN": "sesame"}
    server = start_server(postgres.new_database(), KLONDIKE_REQUEST_LOG="off", **settings)
    moderator = Moderator(server)
    before = ok(moderator.get("/admin/figures"))["backups"]
    disk.fill(server)
    server.advance(DAY)
    wait_for(lambda: gauge(server, "backup_failing"))
    assert ok(moderator.get("/admin/figures"))["backups"] == before | {"failure": disk.failure}
    assert "The daily backup failed" in server.log()
    assert [file.read_text() for file in backups_in(folder)] == ["An older backup"] * 2
    assert not list(folder.glob(".klondike*"))

    disk.make_room(server)
    moderator.play(moderator.deal(), "draw")
    server.advance(6 * HOUR)
    wait_for(lambda: not older[0].exists())
    assert gauge(server, "backup_failing") == 0 and len(backups_in(folder)) == 2


def test_a_damaged_copy_is_not_kept(tmp_path):
    file = tmp_path / "backup.db"
    sample = working_copy(RELEASES[0], tmp_path).read_bytes()
    with pytest.raises(DatabaseSetupError, match=r"damaged|malformed"), backup_files.new_backup(file, 0) as unfinished:
        unfinished.write_bytes(sample[:-8192] + bytes(8192))
    assert not file.exists() and not list(tmp_path.glob(".*"))


def test_old_backups_are_thinned_out_and_none_outlives_what_the_privacy_page_says(tmp_path):
    monday = instant_of(datetime(2027, 1, 4, 3, tzinfo=UTC))
    others = {tmp_path / "monday.db", backup_files.daily_file(tmp_path, monday + 900 * DAY)}
    for file in others:
        file.write_text("The host's own, and one from a wrong clock")
    for now in range(monday, monday + 100 * DAY, DAY):
        (file := backup_files.daily_file(tmp_path, now)).write_text("A backup")
        os.utime(file, (2**32, 2**32))  # as if the folder had been copied later
        ages = [(now - at) // DAY for at, _ in backup_files.daily_backups(tmp_path, now)]
        assert max(ages) < backup_files.KEPT_DAYS
        backup_files.thin_out(tmp_path, now)
    assert [(now - at) // DAY for at, _ in backup_files.daily_backups(tmp_path, now)] == [
        29,
        22,
        15,
        8,
        *range(6, -1, -1),
    ]
    assert others < set(tmp_path.iterdir())


def test_a_folder_that_cannot_be_made_stops_the_start(monkeypatch, capsys, tmp_path):
    (tmp_path / "letter").touch()
    monkeypatch.setenv("KLONDIKE_BACKUP_FOLDER", f"{tmp_path}/letter/backups")
    assert main(["serve", "--port", "0", "--database", f"{tmp_path}/klondike.db"]) == 1
    assert "KLONDIKE_BACKUP_FOLDER: expected a folder" in capsys.readouterr().err


def test_a_folder_that_is_no_longer_writable_stops_the_start(monkeypatch, tmp_path):
    prepare_folder(settings := Settings(backup_folder=tmp_path))
    (tmp_path / ".lock").touch()

    def refuse(*_):  # as permissions would, for any user but root
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(DatabaseSetupError, match=r"BACKUP_FOLDER.*Permission denied"):
        patch.setattr(os, "open", refuse)
        prepare_folder(settings)


@pytest.mark.parametrize("folder", ["", "backups"])
def test_a_command_copies_a_sqlite_file_before_it_migrates(folder, monkeypatch, capsys, tmp_path):
    file = working_copy(RELEASES[1], tmp_path)
    before = contents(file)
    monkeypatch.setenv("KLONDIKE_BACKUP_FOLDER", folder and str(tmp_path / folder))
    (tmp_path / folder / f".{file.name}.before-upgrade-0008.db-killed").mkdir(parents=True)
    for _ in range(2):
        assert main(["moderate", "flags", "--database", str(file)]) == 0
    [copy] = tmp_path.rglob("*before-upgrade*")
    assert copy.parent == tmp_path / folder and capsys.readouterr().err.count(str(copy)) == 1
    assert contents(copy) == before != contents(file)
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    for days, is_kept in ((34, True), (36, False)):
        backup_files.drop_old_upgrade_copies(file, tmp_path / "backups", system_clock() + days * DAY)
        assert copy.exists() == is_kept


def test_with_no_room_for_the_copy_nothing_is_migrated(monkeypatch, tmp_path):
    file = working_copy(RELEASES[1], tmp_path)
    before, usage = contents(file), shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=file.stat().st_size * 3 // 2))
    with pytest.raises(DatabaseSetupError, match=r"needs a copy before its upgrade.*too full"):
        migrate(parse_url(str(file)))
    assert contents(file) == before
