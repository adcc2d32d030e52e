"""Every sentence can be translated: Babel finds its key, and its call gives the values that the key names."""

import ast
import json
import re
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from app.paths import STATIC, TEMPLATES
from tests.needs import need_node, need_package
from tests.servers import ROOT


def placeholders(keys):
    return {name for key in keys if key for name in re.findall(r"(?:\{|%\()(\w+)", key)}


def python_calls():
    """Where each call is, its keys (None for one that is not a literal) and the names of its values."""
    for file in [*ROOT.glob("app/**/*.py"), *ROOT.glob("klondike_engine/**/*.py")]:
        tree = list(ast.walk(ast.parse(file.read_bytes())))
        # Several sentences may share their values, as `**values`. Those are taken from the file's dictionaries.
        shared = {getattr(key, "value", None) for node in tree if isinstance(node, ast.Dict) for key in node.keys}
        for call in tree:
            if isinstance(call, ast.Call) and (count := {"Message": 1, "Plural": 2}.get(getattr(call.func, "id", ""))):
                keys = [key.value if isinstance(key, ast.Constant) else None for key in call.args[:count]]
                given = [[value.arg] if value.arg else shared & placeholders(keys) for value in call.keywords]
                yield f"{file}:{call.lineno}", keys, [name for names in given for name in names]


def javascript_calls():
    need_package("typescript")
    node = need_node()
    files = [file for file in STATIC.glob("js/**/*.js") if b'/messages.js"' in file.read_bytes()]
    return json.loads(subprocess.check_output([node, ROOT / "tests" / "message_calls.js", *files]))


def template_calls():
    jinja = Environment(extensions=["jinja2.ext.i18n"])
    for file in TEMPLATES.iterdir():
        for call in jinja.parse(file.read_text(encoding="utf-8")).find_all(nodes.Call):
            if getattr(call.node, "name", "") in ("_", "gettext"):
                key = call.args[0].value if isinstance(call.args[0], nodes.Const) else None
                yield f"{file}:{call.lineno}", [key], [value.key for value in call.kwargs]


def fault_in(keys, names, extracted):
    if None in keys:
        return "its key is not a plain string"
    if tuple(keys) not in extracted:
        return "Babel does not find its key"
    counted = {"count"} if len(keys) > 1 else set()
    wanted = placeholders(keys)
    if wanted | counted != set(names) | counted:
        return f"its key names {sorted(wanted)} and it gives {names}"
    return None


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    template = tmp_path_factory.mktemp("messages") / "messages.pot"
    command = [sys.executable, "-m", "babel.messages.frontend", "-q", "extract", "-F", "babel.toml", "-o", template]
    subprocess.run([*command, "."], cwd=ROOT, check=True)
    with template.open("rb") as file:
        return {message.id if message.pluralizable else (message.id,) for message in read_po(file)}


@pytest.mark.parametrize("find_calls", [python_calls, javascript_calls, template_calls])
def test_every_call_can_be_translated(extracted, find_calls):
    verdicts = [(place, fault_in(keys, names, extracted)) for place, keys, names in find_calls()]
    assert verdicts
    faults = [f"{place}: {fault}" for place, fault in verdicts if fault]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("keys", "names"), [([None], []), (["Unseen"], []), (["Pile {pile}"], []), (["Pile {pile}"], ["pile", "card"])]
)
def test_each_kind_of_fault_is_noticed(keys, names):
    assert fault_in(keys, names, {("Pile {pile}",)})
