"""Write the reference from the code: python -m docs.reference.generate"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from handrail.app.cli import cli
from handrail.app.server.application import ROUTERS
from handrail.app.server.settings import ServerSettings
from handrail.graphs import Settings
from handrail.tools.domains.care.live.settings import FhirSettings
from typer.main import get_command

from .source import ROOT, Definition, Function, definitions, exports, find

PACKAGES = [
    "handrail",
    "handrail.tools",
    "handrail.graphs",
    "handrail.tools.mcp",
    "handrail.tools.documents",
    "handrail.graphs.llm",
    "handrail.app.desk",
    "handrail.app.audit",
    "handrail.app.erasure",
    "handrail.app.replay",
    "handrail.app.evaluation",
    "handrail.graphs.reading",
]
# What the manual uses from modules that export no list of names.
OTHER_NAMES = {
    "handrail.app.chat.facade": ["Conversation"],
    "handrail.graphs.reply": ["Action", "Usage"],
    "handrail.app.server.application": ["create_app"],
    "handrail.app.server.identity": ["issue"],
    "handrail.tools.telemetry": ["enable_tracing"],
}
# Of these classes, the other members are Handrail's own business.
ONLY = {
    "Assistant": ["scopes", "compile"],
    "Tool": ["check", "rule", "preview", "approval", "ensure", "offers", "step"],
    "Settings": ["load"],
    **{name: [] for name in ("Budget", "Selector", "Selection", "Fault", "Outage", "Mounted")},
}
INHERITS = {"Assistant": "Declaration"}
SETTINGS = {"Everywhere": Settings, "The service": ServerSettings, "Care on a FHIR server": FhirSettings}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *cells)]
    return "\n".join(lines) if cells else ""


def code(text: object) -> str:
    return f"`{text}`" if text != "" else ""


def python() -> Iterator[str]:
    yield "# Python reference"
    yield "Each name is listed under the shortest import that gives it."
    listed = set[tuple[str, str]]()
    for module, names in ({package: exports(package) for package in PACKAGES} | OTHER_NAMES).items():
        found = [find(module, name) for name in names]
        found = [each for each in found if (each.module, each.name) not in listed]
        listed |= {(each.module, each.name) for each in found}
        yield f"## `{module}`"
        for each in found:
            yield f"### `{each.name}`"
            yield from _class(each) if isinstance(each.node, ast.ClassDef) else _signed(each)


def _signed(definition: Definition) -> Iterator[str]:
    yield f"```py\n{definition.header}\n```"
    yield definition.doc


def _class(owner: Definition) -> Iterator[str]:
    base = INHERITS.get(owner.name)
    members = [*(find(owner.module, base).members if base else ()), *owner.members]
    yield owner.doc
    if owner.name == "Settings":
        yield "Its fields are the [settings](settings.md), in lower case and without `HANDRAIL_`."
    elif owner.name != "Tool":
        yield table(["Field", "Type", "Default", "Meaning"], (_field(m) for m in members if m.is_field))
    for member in (member for member in members if isinstance(member.node, Function)):
        is_public = member.doc and not member.name.startswith("_")
        if member.name == "__init__" and ast.unparse(member.node.args) != "self":
            yield from _signed(member)
        elif member.name in ONLY[owner.name] if owner.name in ONLY else is_public:
            is_property = any("property" in ast.unparse(each) for each in member.node.decorator_list)
            yield f"#### `{owner.name}.{member.name}`"
            yield from [member.doc] if is_property else _signed(member)


def _field(field: Definition) -> list[str]:
    value, options = field.node.value, {}
    if isinstance(value, ast.Call) and ast.unparse(value.func).lower() == "field":
        options = {option.arg: option.value for option in value.keywords}
        value = next(iter(value.args), options.get("default"))
    default = ast.unparse(value) if value else ""
    if factory := options.get("default_factory"):
        default = f"{ast.unparse(factory)}()"
    meaning = getattr(options.get("description"), "value", field.doc)
    return [code(field.name), code(ast.unparse(field.node.annotation)), code(default), meaning]


def settings() -> Iterator[str]:
    yield "# Settings"
    yield "Each is an environment variable. `handrail doctor` checks them, and tries whatever they name."
    for title, model in SETTINGS.items():
        rows = []
        for field in (each for each in find(model.__module__, model.__name__).members if each.is_field):
            info = model.model_fields[field.name]
            default = ",".join(info.default) if isinstance(info.default, list) else info.default
            is_unset = info.is_required() or info.default_factory or default in (None, {})
            shown = "" if is_unset else str(default).lower() if isinstance(default, bool) else default
            rows.append([code(model.model_config["env_prefix"] + field.name.upper()), code(shown), field.doc])
        yield f"## {title}"
        yield table(["Variable", "Default", "Meaning"], rows)
    yield "## Others"
    yield table(["Variable", "Meaning"], sorted(_lone_variables()))


def _lone_variables() -> Iterator[list[str]]:
    """Those that one module reads for itself. It names each in a constant with a docstring."""
    for file in (
        file for top in ("app", "graphs", "tools", "prompts") for file in (ROOT / top).rglob("*.py")
    ):
        if '= "HANDRAIL_' in file.read_text("utf-8"):
            module = ".".join(("handrail", *file.relative_to(ROOT).with_suffix("").parts))
            for each in definitions(module.removesuffix(".__init__")).values():
                if each.doc and (name := re.fullmatch(r'\w+ = "(HANDRAIL_\w+)"', each.header)):
                    yield [code(name[1]), each.doc]


def command_line() -> Iterator[str]:
    yield "# Command line"
    yield "Every command takes `--help`, and exits with 2 on bad input."
    yield from _commands(get_command(cli), "handrail")


def _commands(group: Any, prefix: str) -> Iterator[str]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{prefix} {name}")
            continue
        context = command.context_class(command)
        yield f"## `{prefix} {name}`"
        yield f"```text\n{' '.join((prefix, name, *command.collect_usage_pieces(context)))}\n```"
        yield command.help
        records = filter(None, (param.get_help_record(context) for param in command.params))
        yield table(["Argument", "Meaning"], ([code(usage), _plain(meaning)] for usage, meaning in records))


def _plain(meaning: str) -> str:
    """Without a bound that only says how much a database column holds."""
    return re.sub(r"\[1<=x<=\d{10,}\]", "", meaning)


def http() -> Iterator[str]:
    app = FastAPI()
    for router in ROUTERS:
        app.include_router(router)
    document, groups = app.openapi(), defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            groups[operation["tags"][0]].append((f"{method.upper()} {path}", operation))
    yield "# HTTP routes"
    yield "[The HTTP API](../http-api.md) explains tokens, roles, streams and errors."
    yield "A running service has the schema of every answer at `/openapi.json`."
    for tag, operations in groups.items():
        yield f"## {tag}"
        for route, operation in operations:
            yield f"### `{route}`"
            yield operation.get("description", "")
            yield table(["Takes", "In", "Type", "Meaning"], _inputs(operation, document))


def _inputs(operation: dict[str, Any], document: dict[str, Any]) -> Iterator[list[str]]:
    given = [(p["name"], p["in"], p["schema"], p["required"]) for p in operation.get("parameters", ())]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
    model = document["components"]["schemas"].get(_type(body), {})
    for name, schema in model.get("properties", {}).items():
        given.append((name, "body", schema, name in model.get("required", ())))
    for name, place, schema, is_required in (each for each in given if each[1] != "path"):
        default = schema.get("default")
        note = "Required." if is_required else f"The default is `{str(default).lower()}`." if default else ""
        yield [code(name), place, _type(schema), f"{schema.get('description', '')} {note}"]


def _type(schema: dict[str, Any]) -> str:
    if "anyOf" in schema:
        return " or ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema:
        return ", ".join(map(code, schema["enum"]))
    if schema.get("type") == "array":
        return f"list of {_type(schema['items'])}"
    return schema.get("$ref", "").rpartition("/")[2] or schema.get("type", "any")


def pages() -> dict[Path, str]:
    note = "<!-- Generated from the code. Change it there, and run: python -m docs.reference.generate -->"
    parts = {"python": python(), "settings": settings(), "cli": command_line(), "http": http()}
    folder = Path(__file__).parent
    return {folder / f"{name}.md": "\n\n".join(filter(None, (note, *parts[name]))) + "\n" for name in parts}


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
