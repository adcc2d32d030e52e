"""Real server processes for tests."""

import io
import multiprocessing
import socket
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from app.cli import main
from app.clock import DAY, HOUR, date_of, midnight, system_clock
from tests.clocked_server import OFFSET, offset_clock, run, set_offset

ROOT = Path(__file__).parent.parent

# Preparing dailies ahead would keep both cores busy; without it they are made when first asked for.
# Without a steady clock, a test may set the time back, or hold it still.
_QUIET = {
    "KLONDIKE_RATE_LIMITS": "off",
    "KLONDIKE_PREPARE_DAILIES": "off",
    "KLONDIKE_STEADY_CLOCK": "off",
    "KLONDIKE_GROW_PUZZLES": "off",
    "KLONDIKE_CHECK_SCOUTING": "off",
}

# Imports are most of a server's start-up, so servers are forked from a process that has done them once.
_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PROCESSES.set_forkserver_preload(["app.db.migrate", "app.server.run", "psycopg", "pytest", "unittest.mock", "uvloop"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    """The first true value of `condition`."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, "timed out waiting"
        time.sleep(0.03)
    return value


def is_healthy(url):
    try:
        return httpx.get(f"{url}/healthz", verify=False).is_success
    except httpx.TransportError:
        return False


def klondike(*arguments, **options):
    """Run the command, and return the finished process."""
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, check=False, **options)


def klondike_here(*arguments):
    """As `klondike`, but in this process, which saves the imports."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


class Server:
    """Servers with the same `folder` share a clock."""

    def __init__(self, folder, database_url, workers=1, port=None, **env):
        self.database_url = database_url
        self.folder = folder
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / f"server-{self.port}.log"
        self.process = None
        self._workers = workers
        self._env = _QUIET | env | {"KLONDIKE_DATABASE_URL": database_url}
        self._clock_file = str(folder / "clock")
        if not Path(self._clock_file).exists():
            Path(self._clock_file).write_bytes(OFFSET.pack(0))

    def launch(self):
        self.log_file.touch()
        arguments = (self.port, self._workers, self._clock_file, self.log_file, self._env)
        self.process = _PROCESSES.Process(target=run, args=arguments)
        self.process.start()
        return self

    def wait_until_ready(self):
        wait_for(self._is_ready, 60)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def _is_ready(self):
        assert self.process.is_alive(), self.log()
        return is_healthy(self.url)

    def stop(self):
        if self.process is not None:
            self.process.terminate()
            self.wait_for_exit()

    def restart_with(self, **env):
        self.stop()
        self._env |= env
        return self.start()

    def kill(self):
        self.process.kill()
        self.wait_for_exit()

    def wait_for_exit(self, seconds=20):
        self.process.join(seconds)
        assert not self.process.is_alive(), "the server did not stop"
        return self.process.exitcode

    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def now(self):
        return offset_clock(self._clock_file)

    def set_time(self, instant):
        """The clock runs on from `instant`: milliseconds since 1970, or a datetime."""
        if isinstance(instant, datetime):
            instant = (instant - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)
        set_offset(self._clock_file, instant - system_clock())

    def advance(self, milliseconds):
        self.set_time(self.now() + milliseconds)

    def run_for(self, milliseconds):
        """As `advance`, but the server sees each date on the way, and so no gap."""
        for step in (milliseconds % DAY, *[DAY] * (milliseconds // DAY)):
            self.advance(step)
            assert is_healthy(self.url)

    def fresh_day(self, days_on=2):
        """Move to noon on a later date that nobody has played, and return it."""
        day = date_of(self.now() + days_on * DAY)
        self.set_time(midnight(day) + 12 * HOUR)
        return day
