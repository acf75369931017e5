"""The plan's JSON Schema, and the tool list that tells the model the same thing in fewer tokens."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_args

from pydantic import TypeAdapter

from ...tools import Tool
from ...tools.definition.params import Param
from ...tools.definition.records import visible_fields
from ...tools.definition.selectors import Op
from ...tools.dispatch.rules import paired_with

Schema = dict[str, Any]
NULL: Schema = {"type": "null"}
TEXT: Schema = {"type": "string"}


@lru_cache(maxsize=512)
def plan_schema(
    tools: tuple[Tool, ...], endings: tuple[str, ...], prose: bool, listed: frozenset[str] = frozenset()
) -> Schema:
    """It depends only on declarations, so it is the same for every customer with these tools.

    `listed` kinds are all in the prompt's catalogue, so a ref will do and they need no filter.
    """
    schemas, definitions = _value_schemas(tools)
    properties: Schema = {}
    if tools:
        # Tools that take the same arguments share a branch, which saves its tokens on every call.
        alike: dict[str, list[str]] = {}
        for tool in tools:
            arguments = {param.name: _argument(param, schemas, listed) for param in proposed(tool)}
            alike.setdefault(json.dumps(arguments), []).append(tool.name)
        steps = [_object({"tool": _one_of(names)} | json.loads(shape)) for shape, names in alike.items()]
        properties["steps"] = {"type": "array", "items": {"anyOf": steps}}
    selected = [
        p.record for tool in tools for p in proposed(tool) if p.record and p.record.kind not in listed
    ]
    if selected:
        names = sorted({"id", *(name for record in selected for name in visible_fields(record))})
        condition = _object({"field": _one_of(names), "op": _one_of(get_args(Op)), "value": TEXT})
        where = {"type": "array", "items": condition}
        definitions = {**definitions, "_Selector": _object({"where": where, "all": {"type": "boolean"}})}
    if prose:
        properties |= {"say": {"anyOf": [TEXT, NULL]}, "choices": {"type": "array", "items": TEXT}}
    return {**_object({**properties, "then": _one_of(endings)}), "$defs": _undescribed(definitions)}


def proposed(tool: Tool) -> list[Param]:
    """The parameters that a plan gives."""
    return [param for param in tool.params.values() if param.mark != "latest"]


def describe_tools(
    tools: tuple[Tool, ...], listed: frozenset[str] = frozenset()
) -> tuple[list[str], list[str]]:
    """A line for each tool, and one for each type that those lines mention."""
    schemas, definitions = _value_schemas(tools)
    lines, records = [], {}
    for tool in tools:
        params = []
        for param in proposed(tool):
            if param.record:
                records[param.record.kind] = param.record
                shape = f"<{param.record.kind}>" + "[]" * param.many
                if other := paired_with(tool, param.name):
                    shape += f" (one for each of {other}, in order)"
            else:
                shape = _notation(schemas[id(param)])
            params.append(f"{param.name}{'' if param.required else '?'}: {shape}")
        returns = f" -> {', '.join(sorted(tool.yields))}" if tool.yields and not tool.writes else ""
        lines.append(
            f"{tool.name}({', '.join(params)}){' [write]' if tool.writes else returns}: {tool.description}"
        )
    shapes = [f"{name} = {_notation(schema)}" for name, schema in definitions.items()]
    shapes += [
        f"<{kind}> fields: {', '.join(_record_fields(record))}"
        for kind, record in records.items()
        if kind not in listed
    ]
    return lines, shapes


@lru_cache(maxsize=512)
def _value_schemas(tools: tuple[Tool, ...]) -> tuple[dict[int, Schema], Schema]:
    params = [p for tool in tools for p in proposed(tool) if p.record is None]
    schemas, shared = TypeAdapter.json_schemas([(id(p), "validation", p.adapter) for p in params])
    return {key: schema for (key, _), schema in schemas.items()}, shared.get("$defs", {})


def _argument(param: Param, schemas: Mapping[int, Schema], listed: frozenset[str]) -> Schema:
    if param.record is None:
        schema = _undescribed(schemas[id(param)])
        return {"anyOf": [*(branch for branch in schema.get("anyOf", [schema]) if branch != NULL), NULL]}
    selector = [TEXT] if param.record.kind in listed else [TEXT, {"$ref": "#/$defs/_Selector"}]
    return {
        "anyOf": [{"type": "array", "items": {"anyOf": selector}}, NULL] if param.many else [*selector, NULL]
    }


def _object(properties: Schema) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _one_of(values: Sequence[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _undescribed(node: Any) -> Any:
    """The prompt carries the descriptions, since some servers never show the model its schema."""
    if isinstance(node, dict):
        return {
            k: _undescribed(v) for k, v in node.items() if not (k == "description" and isinstance(v, str))
        }
    return [_undescribed(item) for item in node] if isinstance(node, list) else node


def _record_fields(record: Any) -> Iterator[str]:
    for name in visible_fields(record):
        field = record.model_fields[name]
        hint = field.description or "|".join(map(str, Param(name, field.annotation).options))
        yield f"{name} ({hint.lower() if hint == 'True|False' else hint})" if hint else name


def _notation(schema: Any) -> str:
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        text = schema["$ref"].rpartition("/")[2]
    elif values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        text = "|".join(value if isinstance(value, str) else json.dumps(value) for value in values)
    elif branches := schema.get("anyOf") or schema.get("oneOf"):
        text = "|".join(_notation(branch) for branch in branches if branch != NULL)
    elif schema.get("type") == "array":
        item = _notation(schema.get("items"))
        text = f"({item})[]" if "|" in item else f"{item}[]"
    elif "properties" in schema:
        required = schema.get("required", ())
        parts = (
            f"{name}{'' if name in required else '?'}: {_notation(s)}"
            for name, s in schema["properties"].items()
        )
        text = "{" + ", ".join(parts) + "}"
    else:
        forms = {"date": "YYYY-MM-DD", "time": "HH:MM", "date-time": "YYYY-MM-DDTHH:MM"}
        kind = schema.get("type", "any")
        text = forms.get(schema.get("format", "")) or ("|".join(kind) if isinstance(kind, list) else kind)
    return f"{text} ({' '.join(schema['description'].split())})" if schema.get("description") else text
