"""When two calls are the same write, however their arguments are spelled."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from ..definition.params import with_value
from ..definition.tool import Tool
from ..digest import canonical
from ..masking import each_text


def essence(tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
    """Equal for two calls that do the same, whatever a model has composed for them."""
    plain = _by_id(tool, bound)
    for path, param, held in tool.slots(bound):
        if held and not param.record:
            held = held if param.base is float else _whole(held)  # a float has one spelling as it is
            plain = with_value(plain, path, None if param.mark == "composed" else each_text(held, _plain))
    return _unordered(tool, plain)


def wording(tool: Tool, bound: Mapping[str, Any]) -> list[str]:
    """What its essence leaves out: composed texts, and the order of a list of texts, such as stops."""
    given = [(param, held) for _, param, held in tool.slots(bound) if held]
    lists = [each_text(held, _plain) for param, held in given if param.many and param.item is str]
    return sorted(map(str, [*(held for param, held in given if param.mark == "composed"), *lists]))


def is_same(tool: Tool, one: Mapping[str, Any], other: Mapping[str, Any]) -> bool:
    return wording(tool, one) == wording(tool, other) and essence(tool, one) == essence(tool, other)


def spellings(tool: Tool, bound: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The essence, and the forms of it that the ledger's earlier rows were signed in."""
    named = _by_id(tool, bound)
    return [essence(tool, bound), _unordered(tool, named), named]


def _by_id(tool: Tool, bound: Mapping[str, Any]) -> dict[str, Any]:
    named = dict(bound)
    for path, param, held in tool.slots(bound):
        if param.record and held:
            named = with_value(named, path, [item["id"] for item in param.each(held)])
    return named


def _unordered(tool: Tool, args: dict[str, Any]) -> dict[str, Any]:
    if any(hook.paired_with for hook in tool.hooks):
        return args
    return {name: sorted(v, key=canonical) if isinstance(v, list) else v for name, v in args.items()}


def _whole(value: Any) -> Any:
    """With 2 for 2.0, at any depth."""
    if isinstance(value, dict):
        return {name: _whole(item) for name, item in value.items()}
    if isinstance(value, list):
        return [*map(_whole, value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _plain(text: str) -> str:
    if re.fullmatch(r"-?\d+\.\d+", text):
        return f"{Decimal(text).normalize():f}"
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return moment.astimezone(UTC).isoformat()
    return " ".join(text.casefold().split())
