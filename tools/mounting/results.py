"""What a mounted tool returned, as text for the user or as the type that was declared for it."""

import json
import logging
import re
from typing import Any

from pydantic import ValidationError

from ..definition.outcomes import ERROR_REPLY, Failed, ToolError, Unknown, is_turned_down, reports_error
from ..definition.records import records_in, visible_fields
from ..dispatch.results import MAX_RESULT_BYTES
from .foreign_schemas import each_leaf, printable
from .use import Use

MAX_TEXT = 8_000
MAX_REPLY_BYTES = 2 * MAX_RESULT_BYTES
# An id may reach the model, so it must not be able to carry a sentence.
PLAIN_ID = re.compile(r"[\w.:@#/+=~|-]{1,128}")


log = logging.getLogger("handrail")


def as_text(text: str) -> str | None:
    return printable(text[:MAX_TEXT]).strip() + "…" * (len(text) > MAX_TEXT) or None


def as_declared(use: Use, *readings: Any) -> Any:
    """The first of the ways to read a reply that fits `use.returns`. Raises what was wrong with the first."""
    errors = []
    for data in readings:
        try:
            value = use.adapter.validate_python(each_leaf(use.pick(data) if use.pick else data, _printable))
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            errors.append(error)
            continue
        for record in records_in(value):
            if "id" in visible_fields(type(record)) and not PLAIN_ID.fullmatch(record.id):
                raise ValueError("a record's id is not one word")
        return value
    if isinstance(invalid := errors[0], ValidationError):
        first = invalid.errors()[0]  # its place and kind only, since a value may be private
        place = ".".join(str(part) for part in first["loc"] if str(part).isidentifier()) or "the whole"
        log.warning("A mounted tool's result is no %s (%.80s: %s).", invalid.title, place, first["type"])
    raise errors[0]


def parsed(text: str) -> Any:
    """The value of JSON. Any other text is itself."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def error_reply(use: Use) -> ToolError:
    """An error's text may hold anything, and does not prove that a write had no effect."""
    return (Unknown if use.writes and not use.atomic else Failed)(ERROR_REPLY)


def must_report_no_error(use: Use, answer: Any, purpose: str) -> None:
    """Many tools and services return an error as they would a result. Such a write is not called done."""
    if use.writes and not use.pick:
        answer = parsed(answer) if isinstance(answer, str) else answer
        if reports_error(answer) or is_turned_down(answer, purpose):
            raise error_reply(use)


def _printable(value: Any) -> Any:
    return printable(value) if isinstance(value, str) else value
