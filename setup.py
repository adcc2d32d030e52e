"""Lists the packages and builds the solver's optional C extensions. The rest of the build is in pyproject.toml.

Each kernel is a package of klondike_engine. Its modules are joined into one Cython source, so that the
C compiler can inline across them. Without a compiler the build goes on, and the same modules run as ordinary Python.
"""

import ast
import os
import re
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

KERNELS = ["solver.kernels.klondike", "solver.kernels.general", "blind.kernel"]
PACKAGE = "klondike_engine"
CONSTANT = re.compile(r"^([A-Z_]+) = cython\.declare\((Int|Word), ([-+*\w |<]+)\)", re.MULTILINE)


def split_imports(path: Path, kernels: tuple[str, ...]) -> tuple[set[Path], str]:
    """The kernel modules that a module imports, and its source without those imports. A .pxi twin stands in for it."""
    if path.with_suffix(".pxi").exists():
        return set(), path.with_suffix(".pxi").read_text(encoding="utf-8")
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()
    needs = set()
    for node in reversed(ast.parse(source).body):
        if not isinstance(node, ast.ImportFrom) or node.module is None:
            continue
        if node.module.startswith(kernels):
            needs.add(Path(*node.module.split(".")).with_suffix(".py"))
        if node.module.startswith((*kernels, f"{PACKAGE}.solver.kernels.machine", "__future__")):
            del lines[node.lineno - 1 : node.end_lineno]
    return needs, "\n".join(lines)


def with_constants(source: str) -> str:
    """Turn each `NAME = cython.declare(...)` from a C variable into a literal, which the compiler can fold."""
    values: dict[str, int] = {}

    def literal(match: re.Match[str]) -> str:
        name, kind, expression = match.groups()
        values[name] = eval(expression, {}, values)
        return f'cdef extern from *:\n    const {kind} {name} "({values[name]}{"ULL" if kind == "Word" else "LL"})"'

    return CONSTANT.sub(literal, source)


def join(kernel: str) -> str:
    """Write one source with the kernel's modules, and those that they import from other kernels."""
    kernels = tuple(f"{PACKAGE}.{name}." for name in [*KERNELS, "training.kernel"])
    needs, sources = {}, {}
    waiting = sorted(Path(PACKAGE, *kernel.split(".")).glob("[!_]*.py"))
    if kernel == "blind.kernel":
        waiting += sorted(Path(PACKAGE, "training", "kernel").glob("[!_]*.py"))
    for path in waiting:
        imported, sources[path] = split_imports(path, kernels)
        needs[path] = sorted(imported)
        waiting += sorted(imported.difference(waiting))
    machine = Path(PACKAGE, "solver/kernels/machine.pxi").read_text(encoding="utf-8")
    source = with_constants("\n\n".join([machine, *map(sources.get, TopologicalSorter(needs).static_order())]) + "\n")
    joined = Path("build", kernel, "_compiled.pyx")
    if not joined.exists() or joined.read_text(encoding="utf-8") != source:
        joined.parent.mkdir(parents=True, exist_ok=True)
        joined.write_text(source, encoding="utf-8")
    return joined.as_posix()


extensions = cythonize(
    # Debugging symbols only slow the build.
    [Extension(f"{PACKAGE}.{kernel}._compiled", [join(kernel)], extra_compile_args=["-g0"]) for kernel in KERNELS],
    # The kernels' C functions never raise, so their callers need not check. Those that can are marked.
    compiler_directives={"language_level": 3, "cdivision": True, "legacy_implicit_noexcept": True},
    cache=os.environ.get("CYTHON_CACHE_DIR"),
)
for extension in extensions:
    extension.optional = True  # cythonize does not carry this over
setup(
    ext_modules=extensions,
    # The last two lie beside `app` in a checkout, so no search finds them; pyproject.toml says where they are.
    packages=[*find_packages(include=["app*", "klondike_client*", "klondike_engine*"]), "app.static", "app.migrations"],
)
