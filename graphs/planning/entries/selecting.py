"""The entries for a record parameter: refs, the customer's words, and filters."""

import re
from datetime import datetime
from typing import Any

from ....tools import Tool
from ....tools.definition.params import Param
from ....tools.definition.records import visible_fields
from ...understanding.reader import Reader
from ..conditions import ONLY_IF
from .call import Call
from .syntax import is_ref, literal_in


def select(reader: Reader, call: Call, path: str, param: Param, rest: str, op: str, words: str) -> None:
    place, name = rest.partition(".")[::2] if rest[:1].isdecimal() else ("", rest)
    known = reader.seen.entries if (name, op) == ("id", "eq") else ()
    if any(words == f"#{each.n}" for each in known) and all(words != each.data["id"] for each in known):
        name = ""  # a ref that is given as the id
    items = call.items(path)
    if not name and words.casefold() not in ("all", "*"):
        literal = literal_in(words)
        given = (
            literal
            if isinstance(literal, list)
            else [literal]
            if isinstance(literal, dict)
            else re.split(r"\s*,\s*", words)
            if is_ref(words.partition(",")[0])
            else [words]
        )
        items = [*items, *given]
    else:
        at = int(place) if place else max(len(items) - 1, 0)
        items += [{}] * (at + 1 - len(items))
        selector: Any = {"words": items[at]} if isinstance(items[at], str) else items[at]
        if not (isinstance(selector, dict) and isinstance(selector.get("where", []), list)):
            raise call.rejected(f"{path} is not a ref, words or a filter")
        if is_ref(items[at]) and op != "eq":
            raise call.rejected(f"{path} is a ref, so put a test of it in {ONLY_IF}")
        conditions = _conditions(reader, param, name, op, words) if name else []
        items[at] = (
            items[at]
            if is_ref(items[at])
            else selector | ({"where": [*selector.get("where", ()), *conditions]} if name else {"all": True})
        )
    if len(items) > 1 and not param.many:
        raise call.rejected(f"{path} takes one record, so plan a step for each")
    call.put(path, items if param.many else next(iter(items), None))


def moments_at(reader: Reader, ref: Any, search: Tool) -> list[datetime]:
    """Those of the record that `ref` stands for, if it is of a kind that `search` returns."""
    loaded = reader.seen.load(search.yields) if is_ref(ref) else ()
    return [moment for entry, record in loaded if f"#{entry.n}" == ref for moment in reader.moments(record)]


def _conditions(reader: Reader, param: Param, name: str, op: str, words: str) -> list[dict[str, str]]:
    """A filter's value may be the customer's words too, which for a date can mean a run of days."""
    if words in ("min", "max"):
        return [{"field": name, "op": words, "value": ""}]
    tags = (
        reader.vocabulary.tagged(words, reader.today).values if not re.fullmatch(r"[\d:T. -]+", words) else ()
    )
    hint = (
        str(param.record.model_fields[name].annotation)
        if param.record and name in visible_fields(param.record)
        else ""
    )
    tags = [
        tag
        for tag in tags
        if tag.value
        and re.search("date|time" if tag.kind in ("date", "period", "time") else "int|float|Decimal", hint)
    ]
    found = []
    for tag in tags:
        ahead = (
            any(str(getattr(record, name)) >= str(reader.today) for record in reader.records(param.record))
            if param.record
            else True
        )
        past = tag.past and reader.records(param.record) and not ahead  # pyright: ignore
        ends = (
            zip(("gte", "lte"), tag.value, strict=True)
            if tag.kind == "period"
            else [(op, tag.past if past else tag.value)]
        )
        found += [
            {"field": name, "op": each, "value": str(value).removesuffix(":00" * (tag.kind == "time"))}
            for each, value in ends
        ]
    return found or [{"field": name, "op": op, "value": words}]
