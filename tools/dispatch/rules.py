"""A tool's rules about single records. They narrow what a selector can match, and stop what breaks them."""

from collections.abc import Mapping
from typing import Any

from ..definition.outcomes import Misread, Refused, Result
from ..definition.records import Record
from ..definition.tool import Tool, apply
from .backend import log_fault


def objection(tool: Tool, name: str, args: Mapping[str, Any], index: int, record: Record) -> Result | None:
    """Why `record` may not stand at this place in this parameter, given the arguments before it."""
    if (rule := tool.rules.get(name)) is None:
        return None
    partner = args[rule.paired_with][index] if rule.paired_with else None
    try:
        # A rule written as a predicate must not pass everything.
        if apply(rule.function, {**args, "record": record, "partner": partner}) is False:
            raise Refused
    except Refused as refused:
        return refused.ending
    except Exception as error:
        log_fault(f"the rule for {name} of {tool.name}", error)
        return Result(outcome="failed")
    return None


def broken_rule(tool: Tool, args: Mapping[str, Any]) -> Result | None:
    for name, param in tool.params.items():
        if name not in tool.rules or args[name] is None:
            continue
        if (other := paired_with(tool, name)) and len(args[name]) != len(args[other] or ()):
            return unpaired(name, other)
        for index, record in enumerate(param.each(args[name])):
            if stop := objection(tool, name, args, index, record):
                return stop
    return None


def paired_with(tool: Tool, name: str) -> str:
    return rule.paired_with if (rule := tool.rules.get(name)) else ""


def unpaired(name: str, other: str) -> Result:
    return Misread(f"{name} needs one entry for each of {other}, in the same order").ending
