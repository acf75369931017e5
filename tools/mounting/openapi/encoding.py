"""Writing arguments into a request, so that each stays a value whatever it holds."""

import json
import re
import string
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

import httpx2
from pydantic_core import to_jsonable_python

from ...definition.records import leaves
from .operations import FORM, Operation, Slot

DELIMITERS = {"spaceDelimited": "%20", "pipeDelimited": "%7C"}
IN_HEADERS = string.punctuation.replace("%", "") + " "


def path_problem(operation: Operation, arguments: Mapping[str, Any]) -> str:
    """Many servers decode a path before they route it, so escaping these would not keep them values."""
    for name, slot in operation.slots.items():
        texts = [str(leaf) for leaf in leaves(arguments.get(name))] if slot.where == "path" else None
        if texts is not None and (
            not texts or any(re.search(r"^\.{0,2}(;|$)|[/\\]", text) for text in texts)
        ):
            return f"{name} goes in a path, so it cannot be empty, be only dots or hold a slash"
    return ""


def request_for(operation: Operation, base: str, arguments: Mapping[str, Any]) -> httpx2.Request:
    path, query, cookies, headers, fields = operation.path, list[str](), list[str](), {}, {}
    for name, value in to_jsonable_python(arguments).items():
        match slot := operation.slots[name]:
            case Slot(where="field" | "body"):
                fields[slot] = value
            case _ if value is None:  # a filter that is dropped would widen the answer
                raise ValueError(f"the pin of {name} is None")
            case Slot(where="path"):
                path = path.replace(f"{{{slot.name}}}", _in_path(slot, value))
            case Slot(where="header"):
                headers[slot.name] = header_text(",".join(_items(slot, value)))
            case _:
                (query if slot.where == "query" else cookies).extend(_pairs(slot, value))
    if cookies:
        headers["Cookie"] = "; ".join(cookies)
    content = _body(operation, fields)
    if content is not None:
        headers["Content-Type"] = operation.media_type
    url = base.rstrip("/") + path + ("&" if "?" in path else "?") * bool(query) + "&".join(query)
    return httpx2.Request(operation.method, url, headers=headers, content=content)


def header_text(value: Any) -> str:
    """Percent-encoded where a header could not carry it, and so never the same for two values."""
    return re.sub("^ | $", "%20", quote(str(value), IN_HEADERS))


def _body(operation: Operation, fields: Mapping[Slot, Any]) -> bytes | None:
    whole = [value for slot, value in fields.items() if slot.where == "body"]
    if not operation.media_type or (not whole and Slot("body", "body") in operation.slots.values()):
        return None
    if not operation.media_type.startswith(FORM):
        return json.dumps(whole[0] if whole else {slot.name: v for slot, v in fields.items()}).encode()
    given = {Slot(name, "field"): value for name, value in whole[0].items()} if whole else fields
    return "&".join(pair for slot, v in given.items() if v is not None for pair in _pairs(slot, v)).encode()


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _escaped(value: Any) -> str:
    return quote(_text(value), safe="")


def _items(slot: Slot, value: Any, write: Any = _text) -> list[str]:
    if slot.style == "json":
        return [write(json.dumps(value))]
    if isinstance(value, dict):
        return [f"{write(key)}{'=' if slot.explode else ','}{write(item)}" for key, item in value.items()]
    return [write(item) for item in (value if isinstance(value, list) else [value])]


def _in_path(slot: Slot, value: Any) -> str:
    if slot.style == "matrix":
        return "".join(f";{pair}" for pair in _pairs(slot, value))
    start = "." if slot.style == "label" else ""
    return start + (start if start and slot.explode else ",").join(_items(slot, value, _escaped))


def _pairs(slot: Slot, value: Any) -> list[str]:
    if slot.style == "deepObject":
        return list(_bracketed(slot.name, value))
    items = _items(slot, value, _escaped)
    if not slot.explode:
        return [f"{_escaped(slot.name)}={DELIMITERS.get(slot.style, ',').join(items)}"]
    if isinstance(value, dict) and slot.style != "json":
        return items
    return [f"{_escaped(slot.name)}={item}" for item in items]


def _bracketed(name: str, value: Any) -> Iterator[str]:
    if not isinstance(value, dict | list):
        yield f"{_escaped(name)}={_escaped(value)}"
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from _bracketed(f"{name}[{key}]", item)
