"""Finding the mistakes in a declaration when it is imported: in its functions, its listings and its texts."""

import inspect
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...prompts import Texts
from ...tools import DefinitionError, Record, Tool
from ...tools.definition.annotations import field_types
from ...tools.definition.signature import signature_of
from .templates import TemplateMistake, check_template

log = logging.getLogger("handrail")

_NOT_TEMPLATES = re.compile(r"hints|intents\.\w+\.(examples|plans)|(aliases|examples)\..+")
_OF_RECORDS = ("label", "brief", "details")


def check_function(function: Any, subject: str, *given: str, may_wait: bool = False) -> None:
    try:
        inspect.signature(function).bind(*given)
    except TypeError:
        raise DefinitionError(f"{subject} must be a function that takes ({', '.join(given)}).") from None
    if signature_of(function).is_async and not may_wait:
        raise DefinitionError(f"{subject} is async, but nothing awaits it. Write it with a plain def.")


def check_contact(function: Any) -> None:
    if not callable(function) or {*signature_of(function).wants.values()} - {"db", "database"} != {"user_id"}:
        raise DefinitionError("contact must be a function that takes (user_id), or (db, user_id).")
    if problem := next(signature_of(function).problems(), None):
        raise DefinitionError(f"The contact function {problem}.")


def warn_of_missing_listing(intent: str, own: Sequence[Tool], every: Iterable[Tool]) -> None:
    """It is no mistake to take only records that another intent has shown, but it is seldom meant."""
    returned = {kind for tool in own if not tool.writes for kind in tool.yields}
    taken = {
        p.record.kind for tool in own for p in tool.leaves if p.record and p.required and p.mark != "latest"
    }
    for tool in every:
        if not (tool.writes or tool.params) and (kinds := (taken - returned) & tool.yields.keys()):
            warning = "Intent %r cannot list a %s, so it finds only one that was shown. Add %s to it."
            log.warning(warning, intent, min(kinds), tool.name)


def check_texts(
    version: str, texts: Texts, tools: Mapping[str, Tool], records: Mapping[str, type[Record]]
) -> None:
    for name, forms in texts.items():
        if _NOT_TEMPLATES.fullmatch(name):
            continue
        group, owner, part = [*name.split(".", 2), "", ""][:3]
        known, closed = {}, False
        if tool := tools.get(owner) if group == "tools" else None:
            known, closed = _given_to(tool, part)
        elif group == "records" and (record := records.get(owner)) and part in _OF_RECORDS:
            known, closed = {**field_types(record), "record": record}, True
        for language, source in forms.items():
            try:
                used = check_template(source, known, closed=closed)
                if tool and tool.writes and part == "confirm" and (unshown := tool.params.keys() - used):
                    raise TemplateMistake(f"must show every argument: add {{{{ {min(unshown)} }}}}")
            except TemplateMistake as mistake:
                where = ", ".join(filter(None, (version, language)))
                raise DefinitionError(f"The text {name} ({where}) {mistake}.") from None


def _given_to(tool: Tool, text: str) -> tuple[dict[str, Any], bool]:
    """The types of the values that fill one of a tool's texts, and whether no other value does."""
    params = {name: param.annotation for name, param in tool.params.items()}
    group, _, name = text.partition(".")
    if group == "ask" and name in params:
        return {"noun" if tool.params[name].record else "name": str}, True
    if text == "title" or (group in ("params", "choices") and name):
        return {}, True
    if text == "confirm":
        return {"done": list[str], **params, **({"terms": tool.terms} if tool.terms else {})}, True
    if text == "revised":
        return params, True
    # A reason also gets whatever values it is raised with.
    outcome = text in ("receipt", "empty", "partial", "failed", "unknown", "for_staff")
    return {**params, "result": tool.returns, "tool": str}, outcome
