"""Programs that some tests need. A missing one is a skip that says why, which `-p tests.no_skips` makes a failure."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

_OLDEST_NODE = 20
_NODE_MODULES = Path(__file__).parents[1] / "node_modules"


def need(found, what):
    return found or pytest.skip(f"needs {what}")


@cache
def need_node():
    node = need(shutil.which("node"), "Node.js")
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=True).stdout.strip()
    need(int(version.lstrip("v").partition(".")[0]) >= _OLDEST_NODE, f"Node.js {_OLDEST_NODE} or later, not {version}")
    return node


def need_package(name):
    """The folder of a package in package.json."""
    need((_NODE_MODULES / name).exists(), f"the {name} package: run `npm ci`")
    return _NODE_MODULES / name
