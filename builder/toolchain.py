"""Finding a C compiler that can build the kernels, and running it. They need 128-bit integers, so GCC or Clang."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

ZIG = "ziglang>=0.15,<0.18"
"""Clang in a wheel, for a machine with no compiler of its own."""

# Fusing a multiplication with an addition would round differently, and so change chances from machine to machine.
_FLAGS = ["-O3", "-g0", "-DNDEBUG", "-fwrapv", "-ffp-contract=off"]
_PROBE = "#include <stdlib.h>\nunsigned __int128 cards;\n"


def obstacle() -> str | None:
    """Why this Python cannot have the kernels, and what to do about it."""
    if sys.maxsize < 1 << 32:
        return "Klondike's solver needs a 64-bit Python. Install one, on a 64-bit system, and try again."
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Klondike's solver needs Python's headers. Install them (on Debian, python3-dev) and try again."
    return None


def own_compiler() -> list[str] | None:
    """The command in CC or, if that is not set, the first usual one that works."""
    commands = [shlex.split(os.environ["CC"])] if os.environ.get("CC") else [["cc"], ["gcc"], ["clang"]]
    return next(filter(_works, commands), None)


def compile_extension(source: Path, output: Path) -> None:
    """CFLAGS and LDFLAGS add to our own. Python's are left out, since they suit only the compiler that built it."""
    # Zig would otherwise use every instruction of this processor, which another may lack.
    compiler = own_compiler() or [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"]
    compiling, linking = _system_flags()
    flags = [*_FLAGS, *shlex.split(os.environ.get("CFLAGS", ""))]
    headers = [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    compiled = source.with_suffix(".o")
    output.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*compiler, *compiling, *flags, *headers, "-c", source, "-o", compiled], check=True)
    linking += shlex.split(os.environ.get("LDFLAGS", ""))
    subprocess.run([*compiler, *flags, "-shared", compiled, *linking, "-o", output], check=True)


def _system_flags() -> tuple[list[str], list[str]]:
    if os.name == "nt":
        return ["-DMS_WIN64"], [f"-L{sys.base_prefix}/libs", f"-lpython{sysconfig.get_config_var('VERSION')}"]
    return ["-fPIC"], ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else ["-lm"]


def _works(command: list[str]) -> bool:
    with TemporaryDirectory() as folder:
        Path(folder, "probe.c").write_text(_PROBE)
        try:
            return subprocess.run([*command, "-c", "probe.c"], cwd=folder, capture_output=True).returncode == 0
        except OSError:
            return False
