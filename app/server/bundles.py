"""Joining a page's modules into one script, and its style sheets into one sheet.

A browser fetches six files at a time over HTTP/1.1, so sixty modules would cost ten round trips. The sources stay
plain ES modules, with no build step. This reads the forms that they keep to, which ESLint enforces: named imports
and exports, `import()` of a literal, and no line break in a template's text. Only a page's own script may have a
top-level `await`.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter

from rjsmin import jsmin

Read = Callable[[str], str]
"""Gives the text of a file, by its path under `static/`."""

_IMPORT = re.compile(r'^(import|export) \{([^}]*)\} from "([^"]+)";', re.MULTILINE)
_LATE_IMPORT = re.compile(r'\bimport\("([^"]+\.js)"\)')
_EXPORT = re.compile(r"^export ((?:async )?function\*?|class|const|let) ([\w$]+)", re.MULTILINE)
_COMMENT = re.compile(r"^\s*/\*.*?\*/", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(r"^\s+", re.MULTILINE)

# A module runs once, when it is first imported. Numbers in place of paths save over 1 KB of the first load.
_LOADER = """const $exports = {};
const $load = (number) => ($exports[number] ??= $modules[number]());
"""


class _Module:
    def __init__(self, name: str, source: str, number: int) -> None:
        self.name, self.source, self.number = name, _COMMENT.sub("", source), number
        self.imports = [self._resolve(path) for _, _, path in _IMPORT.findall(self.source)]
        self.late_imports = [self._resolve(path) for path in _LATE_IMPORT.findall(self.source)]
        self.variables = {exported for kind, exported in _EXPORT.findall(self.source) if kind == "let"}

    def _resolve(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path))

    def as_function(self, modules: dict[str, "_Module"], folder: str) -> str:
        """The module as a function that returns its exports. An exported variable is shared, so that it stays live."""
        exports: list[str] = []

        def imported(found: re.Match[str]) -> str:
            other = modules[self._resolve(found[3])]
            names = [name.split() for name in found[2].split(",") if name.strip()]  # `a`, or `a as b`
            fixed = [name for name in names if name[0] not in other.variables]
            if any(found[1] == "export" or len(name) > 1 for name in names if name not in fixed):
                raise ValueError(f"{self.name} renames or passes on a variable of {other.name}. Import it as it is.")
            if found[1] == "export":
                exports.extend(f"{name[-1]}: $load({other.number}).{name[0]}" for name in fixed)
                return ""
            return f"const {{{', '.join(':'.join(name[::2]) for name in fixed)}}} = $load({other.number});"

        def exported(found: re.Match[str]) -> str:
            exports.append(found[2])
            return found[2] if found[1] == "let" else f"{found[1]} {found[2]}"

        body = _EXPORT.sub(exported, _IMPORT.sub(imported, self.source))
        body = _LATE_IMPORT.sub(
            lambda found: f"Promise.resolve({modules[self._resolve(found[1])].number}).then($load)", body
        )
        address = f'new URL("{posixpath.relpath(self.name, folder)}", import.meta.url).href'
        return f"() => {{\n{body.replace('import.meta.url', address)}\nreturn {{{', '.join(exports)}}};\n}}"


def script(read: Read, main: str) -> str:
    """A module with all that it imports, now or later. It is to be served from the folder of `main`."""
    modules: dict[str, _Module] = {}
    waiting = [main]
    while waiting:
        if (name := waiting.pop()) not in modules:
            modules[name] = module = _Module(name, read(name), len(modules))
            waiting += module.imports + module.late_imports
    TopologicalSorter({name: module.imports for name, module in modules.items()}).prepare()  # raises on a cycle
    variables = [variable for module in modules.values() for variable in module.variables]
    if len(set(variables)) < len(variables):
        raise ValueError(f"Two modules of {main} export a variable of the same name: {sorted(variables)}")

    functions = (
        f"{module.number}: {'async ' * (name == main)}{module.as_function(modules, posixpath.dirname(main))},\n"
        for name, module in sorted(modules.items())
    )
    shared = "".join(f"let {variable};\n" for variable in sorted(variables))
    return minified(f"{shared}const $modules = {{\n{''.join(functions)}}};\n{_LOADER}await $load(0);")


def minified(source: str) -> str:
    """Without comments and spare white space. Names are kept, so a stack trace can still be read."""
    return jsmin(source)


def style_sheet(read: Read, names: Iterable[str]) -> str:
    """Sheets of one folder, in order."""
    return _INDENT.sub("", _COMMENT.sub("", "\n".join(map(read, names))))
