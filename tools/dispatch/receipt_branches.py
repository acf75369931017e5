"""Whether a receipt tells of a result's failure, found by mending the result and reading the text again."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic_core import to_jsonable_python

from ..definition.annotations import COLLECTIONS
from ..definition.changing import with_field
from ..definition.outcomes import reports_error
from ..definition.records import in_order, named_values
from ..definition.tool import Tool
from .results import Receipt, ResultUse, is_undone


@dataclass(frozen=True)
class Branching(Receipt):
    """A receipt whose branches can be followed."""

    outline: Callable[[Mapping[str, Any]], str]
    """Its own words for these values, with a mark in the place of each value that it prints."""
    keywords: Collection[str]
    """The words that it may compare a status with."""


class _Status(str):
    """It can stand in for a member of an enum too."""

    value = name = property(str)


def for_result(use: ResultUse, tool: Tool, value: Any, args: Mapping[str, Any], bound: Any) -> ResultUse:
    """The use in which a receipt judges a failure only if it has words for it that a success does not get."""
    if not (receipts := use.receipts.get(tool.name)):
        return use

    def fails(answer: Any) -> bool:
        return is_undone(to_jsonable_python(answer, fallback=str), tool, bound)

    def tells(receipt: Branching) -> bool:
        def words(result: Any) -> set[str]:
            return set(re.findall(r"\w+", receipt.outline({**args, "tool": tool.name, "result": result})))

        # A word means success if its denial means failure, as "paid" does for a payment.
        for success in ("ok", *(word for word in receipt.keywords if fails({word: False}))):
            with suppress(Exception):  # a template may fail on a value that it was never meant for
                if words(value) - words(_mended(value, _Status(success), fails)):
                    return True
        return False

    if not fails(tool.adapter.dump_python(value, mode="json", by_alias=True)):
        return use
    is_told = all(isinstance(receipt, Branching) and tells(receipt) for receipt in receipts)
    judged = [Receipt(receipt.shows, is_told) for receipt in receipts]
    return replace(use, receipts={tool.name: judged})


def _mended(value: Any, success: str, fails: Callable[[Any], bool]) -> Any:
    """The value with each sign of failure in it turned into one of success."""
    if (named := named_values(value)) is not None:
        for name, item in named.items():
            if reports_error({name: "any"}) and not reports_error({name: ""}):  # it holds an error
                value = with_field(value, name, None)
            elif fails({**dict.fromkeys({"message"} & named.keys()), name: item}):
                value = with_field(value, name, _mended(item, success, fails))
        return value
    if isinstance(value, COLLECTIONS):
        return [_mended(item, success, fails) if fails(item) else item for item in in_order(value)] or [
            success
        ]
    if isinstance(value, int):
        return 200 if value else True
    return "true" if value == "false" else success
