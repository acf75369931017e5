"""What a mounted tool returned, as text for the user or as the type that was declared for it."""

import json
import re
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from ..definition.records import records_in, visible_fields
from ..dispatch.backend import MAX_RESULT_BYTES
from .foreign_schemas import Enforced, printable
from .mount_terms import Use

if TYPE_CHECKING:
    from mcp.types import CallToolResult

MAX_TEXT = 8_000
# An id may reach the model, so it must not be able to carry a sentence.
PLAIN_ID = re.compile(r"[\w.:@#/+=~-]{1,128}")


def read_result(
    result: "CallToolResult", use: Use, adapter: TypeAdapter[Any], promised: Enforced | None
) -> Any:
    """Raises ValueError if the result is not what the server promised or the developer declared."""
    structured = result.structured_content
    if promised and (structured is None or promised.error(structured)):
        raise ValueError("the result does not fit the tool's output schema")
    text = "\n".join(_text(block) for block in result.content)
    if use.returns is None:
        if not text and structured is not None:
            text = json.dumps(structured, ensure_ascii=False)
        return printable(text[:MAX_TEXT]).strip() + "…" * (len(text) > MAX_TEXT) or None
    if len(text) > 2 * MAX_RESULT_BYTES:
        raise ValueError("the result is too large")
    data = json.loads(text) if structured is None else structured
    if isinstance(structured, dict) and structured.keys() == {"result"}:
        data = structured["result"]  # how the SDKs wrap what is not an object
    value = adapter.validate_python(_printable(use.pick(data) if use.pick else data))
    for record in records_in(value):
        if "id" in visible_fields(type(record)) and not PLAIN_ID.fullmatch(record.id):
            raise ValueError("a record's id is not one word")
    return value


def _text(block: Any) -> str:
    """Images and audio are named, never passed on."""
    text = getattr(getattr(block, "resource", block), "text", None)
    return text if text is not None else str(getattr(block, "uri", f"[{block.type}]"))


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
