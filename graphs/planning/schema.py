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
from ...tools.json_schema import Schema, closed_object, fold
from .conditions import ONLY_IF, OPS

NULL: Schema = {"type": "null"}
TEXT: Schema = {"type": "string"}
TEXTS: Schema = {"type": "array", "items": TEXT}


@lru_cache(maxsize=512)
def plan_schema(
    tools: tuple[Tool, ...],
    endings: tuple[str, ...],
    prose: bool,
    listed: frozenset[str] = frozenset(),
    conditions: bool = False,
) -> Schema:
    """It depends only on declarations, so it is the same for every customer with these tools.

    `listed` kinds are all in the prompt's catalogue, so a ref will do and they need no filter.
    """
    schemas, described = _value_schemas(tools)
    definitions = {name: fold(schema, _undescribed) for name, schema in described.items()}
    properties: Schema = {}
    if tools:
        # Tools that take the same arguments share a branch, which saves its tokens on every call.
        alike: dict[str, list[str]] = {}
        for tool in tools:
            arguments = {param.name: _argument(param, schemas, listed) for param in proposed(tool)}
            alike.setdefault(json.dumps(arguments), []).append(tool.name)
        steps = [closed_object({"tool": _one_of(same)} | json.loads(shape)) for shape, same in alike.items()]
        if conditions:
            count = {"anyOf": [{"type": "integer"}, NULL]}
            tested = {"of": TEXT, "field": TEXT, "op": _one_of(OPS), "value": TEXT, "steps": count}
            steps.append(closed_object({"tool": _one_of([ONLY_IF]), **tested}))
        properties["steps"] = {"type": "array", "items": {"anyOf": steps}}
    selected = [
        p.record
        for tool in tools
        for p in tool.leaves
        if p.record and p.mark != "latest" and p.record.kind not in listed
    ]
    if selected:
        names = sorted({"id", *(name for record in selected for name in visible_fields(record))})
        condition = closed_object({"field": _one_of(names), "op": _one_of(get_args(Op)), "value": TEXT})
        where = {"type": "array", "items": condition}
        definitions["_Selector"] = closed_object({"where": where, "all": {"type": "boolean"}})
    if prose:
        properties |= {"say": {"anyOf": [TEXT, NULL]}} | dict.fromkeys(("about", "choices"), TEXTS)
    return {**closed_object({**properties, "then": _one_of(endings)}), "$defs": definitions}


def proposed(holder: Tool | Param) -> list[Param]:
    """The parameters of a tool, or the fields of a parameter, that a plan gives."""
    return [
        param
        for param in (holder.params if isinstance(holder, Tool) else holder.fields).values()
        if param.mark != "latest"
    ]


def describe_tools(
    tools: tuple[Tool, ...], listed: frozenset[str] = frozenset()
) -> tuple[list[str], list[str]]:
    """A line for each tool, and one for each type that those lines mention."""
    schemas, definitions = _value_schemas(tools)
    lines, records = [], {}

    def written(param: Param, paired: str = "") -> str:
        if param.record:
            records[param.record.kind] = param.record
            shape = (
                f"<{param.record.kind}>"
                + "[]" * param.many
                + f" (one for each of {paired}, in order)" * bool(paired)
            )
        elif param.fields:
            shape = "{" + ", ".join(map(written, proposed(param))) + "}" + "[]" * param.many
        else:
            shape = fold(schemas[id(param)], _notation)
        return f"{param.name}{'' if param.required else '?'}: {shape}"

    for tool in tools:
        params = [written(param, tool.paired_with(param.name)) for param in proposed(tool)]
        # A record that is only returned shows its fields itself, but not their descriptions.
        records |= {
            k: r
            for k, r in tool.yields.items()
            if any(r.model_fields[n].description for n in visible_fields(r))
        }
        returns = f" -> {', '.join(sorted(tool.yields))}" if tool.yields and not tool.writes else ""
        terms = f"; terms: {', '.join(visible_fields(tool.terms))}" if tool.terms else ""
        lines.append(
            f"{tool.name}({', '.join(params)})"
            f"{f' [write{terms}]' if tool.writes else returns}: {tool.description}"
        )
    shapes = [f"{name} = {fold(schema, _notation)}" for name, schema in definitions.items()]
    shapes += [
        f"<{kind}> fields: {', '.join(_record_fields(record))}"
        for kind, record in records.items()
        if kind not in listed
    ]
    return lines, shapes


@lru_cache(maxsize=512)
def _value_schemas(tools: tuple[Tool, ...]) -> tuple[dict[int, Schema], Schema]:
    params = [p for tool in tools for p in tool.leaves if p.record is None]
    schemas, shared = TypeAdapter.json_schemas([(id(p), "validation", p.adapter) for p in params])
    return {key: schema for (key, _), schema in schemas.items()}, shared.get("$defs", {})


def _argument(param: Param, schemas: Mapping[int, Schema], listed: frozenset[str]) -> Schema:
    if param.fields:
        item = closed_object({field.name: _argument(field, schemas, listed) for field in proposed(param)})
        return {"anyOf": [{"type": "array", "items": item} if param.many else item, NULL]}
    if param.record is None:
        schema = fold(schemas[id(param)], _undescribed)
        return {"anyOf": [*(branch for branch in schema.get("anyOf", [schema]) if branch != NULL), NULL]}
    selector = [TEXT] if param.record.kind in listed else [TEXT, {"$ref": "#/$defs/_Selector"}]
    return {
        "anyOf": [{"type": "array", "items": {"anyOf": selector}}, NULL] if param.many else [*selector, NULL]
    }


def _one_of(values: Sequence[str]) -> Schema:
    return {"type": "string", "enum": list(values)}


def _undescribed(schema: Schema) -> Schema:
    """The prompt carries the descriptions, since some servers never show the model its schema."""
    return {key: value for key, value in schema.items() if key != "description"}


def _record_fields(record: Any) -> Iterator[str]:
    for name in visible_fields(record):
        field = record.model_fields[name]
        hint = field.description or "|".join(map(str, Param(name, field.annotation).options))
        yield f"{name} ({hint.lower() if hint == 'True|False' else hint})" if hint else name


def _notation(schema: Schema) -> str:
    """One level in short. The schemas nested in it are text already, apart from a bare true or false."""

    def inner(part: Any) -> str:
        return part if isinstance(part, str) else "any"

    if "$ref" in schema:
        text = schema["$ref"].rpartition("/")[2]
    elif values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        text = "|".join(value if isinstance(value, str) else json.dumps(value) for value in values)
    elif branches := schema.get("anyOf") or schema.get("oneOf"):
        text = "|".join(inner(branch) for branch in branches if branch != "null")
    elif "prefixItems" in schema:
        text = f"[{', '.join(map(inner, schema['prefixItems']))}]"
    elif schema.get("type") == "array":
        item = inner(schema.get("items"))
        text = f"({item})[]" if "|" in item else f"{item}[]"
    elif "properties" in schema:
        required = schema.get("required", ())
        parts = (f"{k}{'' if k in required else '?'}: {inner(v)}" for k, v in schema["properties"].items())
        text = "{" + ", ".join(parts) + "}"
    else:
        forms = {
            "date": "YYYY-MM-DD",
            "time": "HH:MM",
            "date-time": "YYYY-MM-DDTHH:MM",
            "duration": "PnDTnHnM",
        }
        kind = schema.get("type", "any")
        text = forms.get(schema.get("format", "")) or ("|".join(kind) if isinstance(kind, list) else kind)
    return f"{text} ({' '.join(schema['description'].split())})" if schema.get("description") else text
