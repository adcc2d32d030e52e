"""What the build says when it cannot go on. test_install.py has the builds that work."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from Cython.Compiler.Errors import CompileError

from builder import backend, kernels, python, toolchain
from tests.needs import need
from tests.servers import ROOT

KERNEL = Path("klondike_engine/solver/kernels/klondike")


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """The folder of an empty kernel, in a tree of its own."""
    (tmp_path / KERNEL).mkdir(parents=True)
    for file in (ROOT / KERNEL.parent).glob("machine.*"):
        (tmp_path / KERNEL.parent / file.name).write_bytes(file.read_bytes())
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CYTHON_CACHE_DIR", raising=False)
    return KERNEL


@pytest.mark.parametrize("clash", ["def size(): ...", "size = 2", "from os import sep as size", "class Block: ..."])
def test_two_things_with_one_name_are_refused(kernel, clash):
    (kernel / "one.py").write_text("def size(): ...\n")
    (kernel / "other.py").write_text(clash)
    with pytest.raises(SystemExit, match=r"(size|Block) is defined in both"):
        kernels.translate(kernel)


def test_a_compile_error_names_the_real_file_and_line(kernel, capfd):
    lines = ["import cython", "from klondike_engine.solver.kernels.machine import (", "Int)"]
    (kernel / "one.py").write_text("\n".join([*lines, "SIZE = cython.declare(Int, 2)", "print(SIZE, missing)"]))
    for _ in range(2):
        with pytest.raises(CompileError):
            kernels.translate(kernel)
        assert f"\n./{kernel}/one.py:5:12: undeclared name" in capfd.readouterr().err


def test_a_failed_compile_is_an_error(tmp_path):
    need(toolchain.own_compiler(), "a C compiler")
    (tmp_path / "broken.c").write_text("no C at all")
    with pytest.raises(subprocess.CalledProcessError):
        toolchain.compile_extension(tmp_path / "broken.c", tmp_path / "broken.so")


def test_a_compiler_is_fetched_only_where_none_works(monkeypatch):
    need(toolchain.own_compiler(), "a C compiler")
    assert backend.get_requires_for_build_editable() == []
    monkeypatch.setenv("CC", "false")
    assert backend.get_requires_for_build_editable() == [toolchain.ZIG]


def test_a_python_that_will_not_do_is_told_in_one_line(monkeypatch, tmp_path):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    with pytest.raises(SystemExit, match=r"^.*Python's headers\. Install.*$"):
        backend.get_requires_for_build_wheel()
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match=r"^.*64-bit Python\. Install.*$"):
        backend.get_requires_for_build_wheel()


@pytest.mark.parametrize("downloads", [True, False])
def test_without_headers_make_takes_a_python_from_uv_if_it_has_one(monkeypatch, tmp_path, downloads):
    listing = json.dumps([{"path": "/bin/false"}, {"path": sys.executable}] if downloads else [])
    uv = tmp_path / "uv"
    uv.write_text(f"#!/bin/sh\nif [ $2 = install ]; then echo '{listing}' > $0.list; else cat $0.list; fi\n")
    uv.chmod(0o755)
    monkeypatch.setattr(python, "obstacle", lambda: "No headers.")
    assert python.python_or_obstacle(str(uv)) == (sys.executable if downloads else "No headers.")
