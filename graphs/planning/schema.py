"""The plan's JSON Schema, and the tool list that tells the model the same thing in fewer tokens."""

import json
import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from ...tools import Tool
from ...tools.definition.params import Param
from ...tools.definition.records import visible_fields
from ...tools.json_schema import Schema, closed_object, fold
from ..understanding.choosing import chain
from ..understanding.message import LOGIC
from ..understanding.vocabulary import content
from .notation import PLAN, SAY, Notation
from .record_table import without_translations


@lru_cache(maxsize=512)
def plan_schema(
    tools: tuple[Tool, ...], endings: tuple[str, ...], prose: bool, conditions: bool = False
) -> Schema:
    """It depends only on declarations, so it is the same for every customer with these tools.

    A strict schema makes a model write every property, so a plan is one list, of only what was said.
    """
    words = Notation(tuple(tool.name for tool in tools), endings, prose, conditions).words
    word, entries = {"type": "string", "enum": words}, {"type": "array", "items": {"type": "string"}}
    # Prose has a key: a weak model that may only write listed words after "say" goes on writing those.
    speech = [closed_object({SAY: {"type": "string"}})] * prose
    return closed_object({PLAN: {"type": "array", "items": {"anyOf": [word, entries, *speech]}}})


def proposed(holder: Tool | Param) -> list[Param]:
    """The parameters of a tool, or the fields of a parameter, that a plan gives."""
    return [
        param
        for param in (holder.params if isinstance(holder, Tool) else holder.fields).values()
        if param.mark != "latest"
    ]


def describe_tools(
    tools: tuple[Tool, ...], listed: frozenset[str] = frozenset(), spoken: Collection[str] = ()
) -> tuple[list[str], list[str]]:
    """A line for each tool, and one for each type that those lines mention."""
    schemas, definitions = _value_schemas(tools)
    lines, records = [], {}
    taken = {p.record.kind for tool in tools for p in tool.leaves if p.record and p.mark != "latest"}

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
            schema = schemas[id(param)]
            idle = _only_names(schema.get("description", ""), param.name)
            shape = fold(schema | {"description": ""} if idle else schema, _in_brief)
        # Text is the usual type, and `start_time` says its own.
        obvious = rf"^: (string|{re.escape(param.name.rpartition('_')[2])})(?= [(]|$)"
        return param.name + "?" * (not param.required) + re.sub(obvious, "", f": {shape}")

    for tool in tools:
        params = [written(param, tool.paired_with(param.name)) for param in proposed(tool)]
        params += [f"or those of {search.name}" for search in chain(tool, tools)[:-1]]
        # A record that is only returned shows its fields itself, but not their descriptions.
        records |= {
            k: r
            for k, r in tool.yields.items()
            if any(r.model_fields[n].description for n in visible_fields(r))
        }
        feeds = sorted(kind for kind in tool.yields if kind in taken - listed or kind in records)
        returns = f" -> {', '.join(feeds)}" if feeds else ""
        terms = f"; terms: {', '.join(visible_fields(tool.terms))}" if tool.terms else ""
        lines.append(
            f"{tool.name}({', '.join(params)})"
            f"{f' [write{terms}]' if tool.writes else returns}: {tool.description}"
        )
    shapes = [f"{name} = {fold(schema, _in_brief)}" for name, schema in definitions.items()]
    shapes += [
        f"<{kind}> fields: {', '.join(_record_fields(record, spoken))}"
        for kind, record in records.items()
        if kind not in listed
    ]
    return lines, shapes


@lru_cache(maxsize=512)
def _value_schemas(tools: tuple[Tool, ...]) -> tuple[dict[int, Schema], Schema]:
    params = [p for tool in tools for p in tool.leaves if p.record is None]
    schemas, shared = TypeAdapter.json_schemas([(id(p), "validation", p.adapter) for p in params])
    return {key: schema for (key, _), schema in schemas.items()}, shared.get("$defs", {})


def _only_names(description: str, name: str) -> bool:
    """Whether a description says no more than the name does, as "Name of the dentist" for `dentist_name`."""
    words = description.removesuffix(".").lower().split()
    plain = all(word.isalpha() and word not in LOGIC for word in words)
    return plain and {*content([description])} <= {*content([name])}


def _record_fields(record: Any, spoken: Collection[str]) -> Iterator[str]:
    for name in without_translations(visible_fields(record), spoken):
        field = record.model_fields[name]
        hint = field.description or "|".join(map(str, Param(name, field.annotation).options))
        yield f"{name} ({hint.lower() if hint == 'True|False' else hint})" if hint else name


def _in_brief(schema: Schema) -> str:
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
            "date": "date",
            "time": "time",
            "date-time": "date and time",
            "duration": "length of time",
        }
        kind = schema.get("type", "any")
        text = forms.get(schema.get("format", "")) or ("|".join(kind) if isinstance(kind, list) else kind)
    return f"{text} ({' '.join(schema['description'].split())})" if schema.get("description") else text
