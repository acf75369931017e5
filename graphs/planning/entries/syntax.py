"""How an entry is written, whatever its words mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ....tools import Tool
from ....tools.definition.annotations import field_types
from ....tools.definition.params import Param
from ...llm.strict_json import parse_object
from ..check import PlanRejected
from ..conditions import ONLY_IF

MAX_DEPTH = 8
_PATH = re.compile(rf"[^.]*(?:\.(?:[12]?[0-9]{{1,2}}|[^\W\d][^.]*)){{0,{MAX_DEPTH}}}")
_ENTRY = re.compile(r"\s*([A-Za-z_][\w.\[\]-]*?)\s*(!=|<=|>=|==|=|<|>|~|:(?!\d))\s*(.*?)\s*", re.S)
_OPS = {
    "=": "eq",
    "==": "eq",
    ":": "eq",
    "!=": "ne",
    "<": "lt",
    "<=": "lte",
    ">": "gt",
    ">=": "gte",
    "~": "contains",
}


def entries_of(written: Sequence[str], tool: Tool) -> list[tuple[str, str, str]]:
    return [parts_of(entry, tool) for entry in by_field(joined(written, tool), tool)]


def parts_of(entry: str, tool: Tool) -> tuple[str, str, str]:
    """An entry's path, its relation and its words. One with no name has an empty path."""
    name, op, words = found.groups() if (found := _ENTRY.fullmatch(entry)) else ("", "=", entry.strip())
    if not _PATH.fullmatch(path := re.sub(r"\[(\d+)\]", r".\1", name)):
        raise PlanRejected("schema", f"{tool.name}: there is no part {path[:60]!r}")
    return path, _OPS[op], _unquoted(words)


def by_field(entries: Sequence[str], tool: Tool) -> list[str]:
    """A row such as "items=egg|4" gives an object's fields in their order, and becomes an entry for each."""
    found: list[str] = []
    for entry in entries:
        name, _, words = (part.strip() for part in entry.partition("="))
        param, values = tool.params.get(name), words.split("|")
        fields = field_names(param) if param else []
        if not (param and 1 < len(values) <= len(fields)) or words.startswith(("[", "{")):
            found.append(entry)
            continue
        earlier = {parts_of(each, tool)[0] for each in found}
        places = {path.split(".")[1] for path in earlier if re.match(rf"{re.escape(name)}\.\d", path)}
        start = f"{name}.{len(places)}" if param.many else name
        found += [f"{start}.{field}={value}" for field, value in zip(fields, values, strict=False)]
    return found


def field_names(param: Param) -> list[str]:
    """Of a parameter that takes objects other than records, in the order in which the model is shown them."""
    if param.fields:
        return [name for name, field in param.fields.items() if field.mark != "latest"]
    return [] if param.record else [*field_types(param.item)]


def joined(entries: Sequence[str], tool: Tool) -> list[str]:
    """A name and its value may come as two entries: "quantity", "2"."""
    found: list[str] = []
    for entry in entries:
        if found and found[-1] in tool.params and "=" not in entry:
            found[-1] += f"={entry}"
        else:
            found.append(entry)
    return found


def condition_step(entries: Sequence[str]) -> dict[str, Any]:
    step: dict[str, Any] = {"tool": ONLY_IF}
    for entry in entries:
        if not (found := _ENTRY.fullmatch(entry)):
            raise PlanRejected("schema", f"{ONLY_IF}: write its test as TOOL.FIELD<VALUE")
        name, op, words = found.groups()
        if name == "steps":
            step["steps"] = literal_in(words)
        elif "of" in step:
            raise PlanRejected("schema", f"{ONLY_IF}: it takes one test, so plan one for each")
        else:
            of, _, tested = name.partition(".")
            step |= {
                "of": of,
                "field": tested,
                "op": _OPS[op],
                "value": re.sub(r"^[$₩€£](?=\d)|(?<=\d),(?=\d{3})", "", _unquoted(words)),
            }
    return step


def is_ref(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(r"[#c]\d{1,5}", value.strip()) is not None


def _unquoted(words: str) -> str:
    return words[1:-1] if len(words) > 1 and words[0] == words[-1] and words[0] in "'\"" else words


def literal_in(words: str) -> Any:
    with suppress(ValueError):
        text = words.lower() if words in ("True", "False") else words
        [value] = parse_object(f'{{"value": {text}}}').values()
        return value
    return None
