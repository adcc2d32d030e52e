import errno
import os
import subprocess

import psutil
import pytest

from tests.needs import need


class SmallDisk:
    """A real file system that can be filled."""

    failure = "disk_full"

    def __init__(self, folder):
        self._ballast = folder / "ballast"

    def fill(self, _server):
        with self._ballast.open("wb", buffering=0) as ballast, pytest.raises(OSError) as full:
            while True:
                ballast.write(bytes(65_536))
        assert full.value.errno == errno.ENOSPC

    def make_room(self, _server):
        self._ballast.unlink()


class FileSizeLimit:
    """Where mounting is not allowed: the server's files may not grow, which fails its writes the same way."""

    failure = "error"

    def __init__(self, folder):
        self._log = folder / "klondike.db-wal"

    def fill(self, server):
        self._limit(server, self._log.stat().st_size if self._log.exists() else 65_536)

    def make_room(self, server):
        self._limit(server, psutil.RLIM_INFINITY)

    def _limit(self, server, size):
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


@pytest.fixture
def disk(tmp_path):
    need(psutil.LINUX, "Linux, to fill a disk")
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if os.geteuid() == 0 and subprocess.run(mount, check=False).returncode == 0:
        yield SmallDisk(folder)
        subprocess.run(["umount", folder], check=True)
    else:
        yield FileSizeLimit(folder)
