"""Comparing what an earlier release promised with what this one gives. Additions are always allowed."""

import json

from app.main import create_api
from tests.servers import ROOT

DESCRIPTION = ROOT / "docs" / "openapi.json"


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


def committed_description():
    return json.loads(DESCRIPTION.read_text(encoding="utf-8"))


def withdrawn(promised, given):
    return sorted(offers(promised) - offers(given))


if __name__ == "__main__":
    current = create_api().openapi()
    if DESCRIPTION.exists() and (gone := withdrawn(committed_description(), current)):
        raise SystemExit("Not written, because clients may rely on these:\n" + "\n".join(gone))
    DESCRIPTION.write_text(json.dumps(current, indent=1, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
