"""Translating the kernels to C.

A kernel's modules, and those that they import from other kernels, are included in one Cython source, so that the
C compiler can inline across them. So they share one namespace. What is included is a copy with the same path and line
numbers, which makes errors and tracebacks name the real file.
"""

import ast
import os
import re
import shutil
from contextlib import chdir
from graphlib import TopologicalSorter
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from Cython.Build import cythonize
from setuptools import Extension

_SOLVER = Path("klondike_engine/solver/kernels")
_BLIND = Path("klondike_engine/blind/kernel")
KERNELS = {
    _SOLVER / "klondike": [],
    _SOLVER / "general": [Path("klondike_engine/gym/kernel")],
    _BLIND: [Path("klondike_engine/training/kernel")],
}
"""Each becomes its package's `_compiled`, along with any further packages listed."""

_MACHINE = _SOLVER / "machine.pxi"
_COPIES = Path("build/kernels")
_KERNEL_MODULE = re.compile(r"klondike_engine\.\w+\.kernels?\.")
_CONSTANT = re.compile(r"([A-Z_]+) = cython\.declare\((Int|Word), (.+)\)")
# The kernels' C functions never raise, so their callers need not check. Those that can are marked.
_DIRECTIVES = {"language_level": 3, "cdivision": True, "legacy_implicit_noexcept": True}


class Module(NamedTuple):
    text: str
    """With a blank for each line of the imports from kernels and of the constants."""
    needs: list[Path]
    constants: list[tuple[str, ...]]
    """The name, type and expression of each."""


def extension_name(kernel: Path) -> str:
    return ".".join([*kernel.parts, "_compiled"])


def translate(kernel: Path) -> Path:
    """Returns the C file. It is cached here, since Cython's own cache keeps failures too, and then hides the error."""
    modules = _modules_of([kernel, *KERNELS[kernel]])
    refuse_clashes([_MACHINE.with_suffix(".pyi"), *modules])
    joined = kernel / "_compiled.pyx"
    copies = {path: module.text for path, module in modules.items()}
    copies |= {_MACHINE: _MACHINE.read_text(encoding="utf-8"), joined: _joined(modules)}
    key = sha256(repr((version("cython"), _DIRECTIVES, [*copies.values()])).encode()).hexdigest()
    cached = Path(os.environ.get("CYTHON_CACHE_DIR", "build/cython"), f"{key}.c")
    translated = _COPIES / joined.with_suffix(".c")
    for path, text in copies.items():
        (_COPIES / path).parent.mkdir(parents=True, exist_ok=True)
        (_COPIES / path).write_text(text, encoding="utf-8")
    if cached.exists():
        return shutil.copyfile(cached, translated)
    with chdir(_COPIES):
        extension = Extension(extension_name(kernel), [joined.as_posix()])
        cythonize([extension], compiler_directives=_DIRECTIVES, force=True, quiet=True)
    cached.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(translated, cached.with_suffix(f".{os.getpid()}")).replace(cached)
    return translated


def refuse_clashes(paths: list[Path]) -> None:
    """Joined, the later of two things with one name would silently stand for both."""
    origins: dict[str, str] = {}
    for path in paths:
        for name, origin in _names_in(path):
            if origins.setdefault(name, origin) != origin:
                raise SystemExit(f"{name} is defined in both {origins[name]} and {origin}, which compile as one.")


def _names_in(path: Path) -> list[tuple[str, str]]:
    """Each name at the top of a module, with where it comes from."""
    names = []
    for node in ast.parse(path.read_text(encoding="utf-8"), path).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append((node.name, path.as_posix()))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = (part for target in targets for part in ast.walk(target))
            names += [(part.id, path.as_posix()) for part in parts if isinstance(part, ast.Name)]
        elif isinstance(node, ast.ImportFrom) and not _KERNEL_MODULE.match(node.module or ""):
            names += [(alias.asname or alias.name, str(node.module)) for alias in node.names]
    return names


def _modules_of(packages: list[Path]) -> dict[Path, Module]:
    """Each comes after those that it imports."""
    modules = {}
    waiting = sorted(path for package in packages for path in package.glob("[!_]*.py"))
    for path in waiting:
        modules[path] = _read(path)
        waiting += [need for need in modules[path].needs if need not in waiting]
    order = TopologicalSorter({path: module.needs for path, module in modules.items()}).static_order()
    return {path: modules[path] for path in order}


def _read(path: Path) -> Module:
    source = path.read_text(encoding="utf-8")
    lines, needs, constants = source.splitlines(), [], []
    for node in ast.parse(source, path).body:
        imported = node.module or "" if isinstance(node, ast.ImportFrom) else ""
        if _KERNEL_MODULE.match(imported):
            needs.append(Path(*imported.split(".")).with_suffix(".py"))
        elif isinstance(node, ast.Assign) and (constant := _CONSTANT.fullmatch(ast.unparse(node))):
            constants.append(constant.groups())
        elif imported != "__future__":
            continue
        lines[node.lineno - 1 : node.end_lineno] = ["" for _ in lines[node.lineno - 1 : node.end_lineno]]
    return Module("\n".join(lines) + "\n", [need for need in needs if need != _MACHINE.with_suffix(".py")], constants)


def _joined(modules: dict[Path, Module]) -> str:
    """The constants become literals, which the C compiler can fold."""
    lines = [f'include "{_MACHINE.as_posix()}"', "cdef extern from *:"]
    values: dict[str, int] = {}
    for module in modules.values():
        for name, kind, expression in module.constants:
            values[name] = eval(expression, {}, values)
            lines.append(f'    const {kind} {name} "({values[name]}{"ULL" if kind == "Word" else "LL"})"')
    return "\n".join(lines + [f'include "{path.as_posix()}"' for path in modules]) + "\n"
