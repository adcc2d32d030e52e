"""Backups as files: writing one safely, finding the daily ones, and thinning them out."""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from app.clock import DAY, SECOND, date_of, instant_of, moment_of
from app.db.engines import DatabaseSetupError, DiskFullError

KEPT_DAYS = 35
"""The privacy page promises this."""
_ALL_KEPT_DAYS = 7
_ROOM_FOR_THE_SITE_BYTES = 256 << 20
_DAILY_NAME = "klondike-%Y-%m-%dT%H%M%SZ.db"
_DAILY_PATTERN = "klondike-*Z.db"


@contextmanager
def new_backup(file: Path, expected_bytes: int) -> Iterator[Path]:
    """An empty file to fill, which only its owner can read. It becomes `file` once it has been opened and checked."""
    try:
        # The database may be on the same disk, and would refuse moves from the moment that this filled it.
        if shutil.disk_usage(file.parent).free < expected_bytes + min(expected_bytes, _ROOM_FOR_THE_SITE_BYTES):
            raise OSError(errno.ENOSPC, "The disk is too full")
        with tempfile.TemporaryDirectory(prefix=f".{file.name}-", dir=file.parent) as folder:
            unfinished = Path(folder, "unfinished")
            unfinished.touch(mode=0o600)
            yield unfinished
            with unfinished.open("r+b") as written:
                os.fsync(written)
            with closing(sqlite3.connect(unfinished)) as copy:
                if (finding := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(f"The copy is damaged ({finding})")
            unfinished.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise failure(f"Cannot write {file}", error) from None


def failure(what: str, cause: BaseException | None) -> DatabaseSetupError:
    code = getattr(cause, "errno", None) or getattr(cause, "sqlite_errorname", None)
    kind = DiskFullError if code in (errno.ENOSPC, errno.EDQUOT, "SQLITE_FULL") else DatabaseSetupError
    return kind(f"{what}: {getattr(cause, 'strerror', None) or cause}")


def copy_before_upgrade(database: Path, revision: str, backup_folder: Path | None) -> Path:
    """An exact copy, in the backup folder or, failing that, beside the database.

    It is named for its schema, so that an upgrade which fails at every start leaves only one.
    """

    def copy_into(folder: Path) -> Path:
        file = folder / f"{database.name}.before-upgrade-{revision}.db"
        drop_unfinished(folder, escape(file.name))
        with closing(sqlite3.connect(database)) as source:
            [(size,)] = source.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            with new_backup(file, size) as unfinished:
                source.execute("VACUUM INTO ?", [str(unfinished)])
        return file

    if backup_folder:
        with suppress(DatabaseSetupError, OSError):
            backup_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return copy_into(backup_folder)
    try:
        return copy_into(database.parent)
    except DatabaseSetupError as error:
        raise DatabaseSetupError(f"The database needs a copy before its upgrade, and is unchanged. {error}") from None


def drop_old_upgrade_copies(database: Path, backup_folder: Path | None, now: int) -> None:
    for folder in filter(None, (database.parent, backup_folder)):
        for file in folder.glob(f"{escape(database.name)}.before-upgrade-*.db"):
            with suppress(FileNotFoundError):  # another process was first
                if now - file.stat().st_mtime * SECOND > KEPT_DAYS * DAY:
                    file.unlink()


def daily_file(folder: Path, now: int) -> Path:
    return folder / moment_of(now).strftime(_DAILY_NAME)


def daily_backups(folder: Path, now: int) -> list[tuple[int, Path]]:
    """With their times, oldest first. Files of other names are left out, as are those that a wrong clock dated ahead.

    Copying a folder may renew the files' own times, so none counts as later than its name.
    """
    found = []
    for file in folder.glob(_DAILY_PATTERN):
        with suppress(ValueError, FileNotFoundError):
            named_at = instant_of(datetime.strptime(file.name, _DAILY_NAME).replace(tzinfo=UTC))
            if named_at < now + DAY and (status := file.stat()).st_size:
                found.append((min(named_at, round(status.st_mtime * SECOND)), file))
    return sorted(found)


def thin_out(folder: Path, now: int) -> None:
    """Keep all of the last days, and the first of each week before them."""
    weeks = set()
    for made_at, file in daily_backups(folder, now):
        week, age = date_of(made_at).isocalendar()[:2], now - made_at
        # The next chance is a day away, by when a backup must not have outlived its term.
        if age >= (KEPT_DAYS - 1) * DAY or (age >= _ALL_KEPT_DAYS * DAY and week in weeks):
            file.unlink()
        else:
            weeks.add(week)


def drop_unfinished(folder: Path, pattern: str = _DAILY_PATTERN) -> None:
    """What a process left when it was stopped in the middle of a backup with such a name."""
    for unfinished in folder.glob(f".{pattern}-*"):
        shutil.rmtree(unfinished, ignore_errors=True)
