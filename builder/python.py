"""Print a Python that the kernels can be built for, or else why this one will not do: `python -m builder.python UV`.

It tries this one, the others that uv finds, and then one that uv downloads.
"""

import json
import subprocess
import sys
from collections.abc import Iterator

from builder.toolchain import obstacle

_VERSIONS = ">=3.11"
_CHECK = "import sys; from builder.toolchain import obstacle; sys.exit(obstacle())"


def _others(uv: str) -> Iterator[str]:
    yield from _installed(uv)
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    subprocess.run([uv, "python", "install", "--no-bin", version], capture_output=True)
    yield from _installed(uv)


def _installed(uv: str) -> list[str]:
    command = [uv, "python", "list", f"cpython{_VERSIONS}", "--only-installed", "--output-format", "json"]
    return [python["path"] for python in json.loads(subprocess.run(command, capture_output=True).stdout or "[]")]


def _will_do(python: str) -> bool:
    return subprocess.run([python, "-c", _CHECK], capture_output=True).returncode == 0


def python_or_obstacle(uv: str) -> str:
    reason = obstacle()
    return next(filter(_will_do, _others(uv)), reason) if reason else sys.executable


if __name__ == "__main__":
    print(python_or_obstacle(sys.argv[1]))
