"""Comparing what an earlier release promised with what this one gives. Additions are always allowed."""

import argparse
import json
import subprocess
import sys

import griffe

from app.cli import build_parser
from app.server.application import create_api
from tests.servers import ROOT

DESCRIPTION = ROOT / "docs" / "openapi.json"
PUBLIC_PACKAGES = ["klondike_client", "klondike_engine"]


def differences(promised, given, where=""):
    """Each place where a JSON value has lost or changed something."""
    if isinstance(promised, dict) and isinstance(given, dict):
        for key, value in promised.items():
            if key in given:
                yield from differences(value, given[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(promised, list) and isinstance(given, list) and len(promised) == len(given):
        for index, pair in enumerate(zip(promised, given, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif promised != given:
        yield f"{where} was {promised!r} and is {given!r}"


def _shapes(schema, schemas, where):
    """A line for each field, type and listed value in a schema. The names of components do not matter to a client."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    yield where
    if "type" in schema:
        yield f"{where}: {schema['type']}"
    for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield f"{where} = {json.dumps(value)}"
    for choice in [*schema.get("anyOf", []), *schema.get("oneOf", []), *schema.get("allOf", [])]:
        yield from _shapes(choice, schemas, where)
    for name, field in schema.get("properties", {}).items():
        yield from _shapes(field, schemas, f"{where}.{name}")
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            yield from _shapes(schema[keyword], schemas, f"{where}[]")


def offers(description):
    """Every route, parameter, status and field of an OpenAPI description, one line each."""
    schemas, lines = description["components"]["schemas"], set()
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            for parameter in operation.get("parameters", []):
                lines.update(_shapes(parameter["schema"], schemas, f"{route} {parameter['in']} {parameter['name']}"))
            for part, message in {"body": operation.get("requestBody"), **operation["responses"]}.items():
                if message is None:
                    continue
                lines.add(f"{route} {part}")
                for media_type, content in message.get("content", {}).items():
                    lines.update(_shapes(content.get("schema", {}), schemas, f"{route} {part} {media_type} $"))
    return lines


def required_inputs(description):
    """Every parameter, body and top-level field that a request must carry, by route."""
    schemas, found = description["components"]["schemas"], {}
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            names = {parameter["name"] for parameter in operation.get("parameters", []) if parameter["required"]}
            body = operation.get("requestBody", {})
            names |= {"a body"} if body.get("required") else set()
            for content in body.get("content", {}).values():
                for choice in content["schema"].get("anyOf", [content["schema"]]):
                    names.update(schemas.get(choice.get("$ref", "").rpartition("/")[2], choice).get("required", []))
            found[f"{method.upper()} {path}"] = names
    return found


def api_breaks(promised, given):
    """What `given` has withdrawn from the description `promised`, or newly demands."""
    before, after = required_inputs(promised), required_inputs(given)
    demands = [f"{route} needs {name}" for route in before for name in after.get(route, set()) - before[route]]
    return sorted([*(offers(promised) - offers(given)), *demands])


def command_offers(parser, command="klondike"):
    """Every command, flag, argument, choice and default, one line each."""
    needed, position = [], 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from command_offers(subparser, f"{command} {name}")
            continue
        position += not action.option_strings
        for name in action.option_strings or [f"argument {position}"]:
            yield f"{command} {name}{'' if action.nargs == 0 else ' VALUE'}"
            yield from (f"{command} {name} = {choice}" for choice in action.choices or ())
            if action.nargs != 0 and action.default is not None:
                yield f"{command} {name} defaults to {action.default}"
            needed += [name] if action.required else []
    yield f"{command} needs {', '.join(needed) or 'nothing'}"


def python_breaks(package, promised_in, given_in=ROOT):
    """How the package under `given_in` would break a program written against the stubs under `promised_in`."""
    promised, given = (
        griffe.load(package, search_paths=[folder], try_relative_path=False) for folder in (promised_in, given_in)
    )
    public = tuple(f"{path}." for path in _public_paths(promised))
    return [
        f"{found.obj.path}: {found.kind.value}"
        for found in griffe.find_breaking_changes(promised, given)
        if found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE  # a stub holds no values
        and getattr(found.old_value, "default", None) != "..."  # nor a default that is not a literal
        and f"{found.obj.path}.".startswith(public)
    ]


def _public_paths(package):
    """Only what `__all__` names is promised, wherever that is defined, and the Gymnasium environment."""
    offering = [package, *([package["gym"]] if "gym" in package.modules else [])]
    return [path for module in offering for name in module.exports for path in _paths(module[str(name)])]


def _paths(member):
    """Where a name is offered, and each place that it was imported from."""
    return [member.path, *(_paths(member.target) if member.is_alias else [])]


def read_json(file):
    return json.loads(file.read_text(encoding="utf-8"))


def _write(file, text):
    file.write_text(text + "\n", encoding="utf-8", newline="\n")


def write_description(file):
    _write(file, json.dumps(create_api().openapi(), indent=1, ensure_ascii=False))


def freeze_interfaces(folder):
    """Keep what this version offers, for later versions to be tested against."""
    folder.mkdir()
    write_description(folder / "openapi.json")
    _write(folder / "commands.txt", "\n".join(sorted(command_offers(build_parser()))))
    stubgen = [sys.executable, "-c", "from mypy.stubgen import main; main()", "--quiet", "--include-private"]
    modules = [f"--module={module}" for package in PUBLIC_PACKAGES for module in _public_modules(package)]
    subprocess.run([*stubgen, "--output", folder / "stubs", *modules], cwd=ROOT, check=True)


def _public_modules(package):
    """Those that hold a promised name, and the packages above them."""
    paths = [path.split(".") for path in _public_paths(griffe.load(package, search_paths=[ROOT]))]
    return sorted({".".join(path[:length]) for path in paths for length in range(1, len(path))})


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        write_description(DESCRIPTION)
    elif read_json(DESCRIPTION) != create_api().openapi():
        sys.exit("docs/openapi.json is stale. Run `make generate`.")
