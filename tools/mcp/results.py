"""Finding the value in an MCP tool's result."""

import json
from typing import TYPE_CHECKING, Any

from ..mounting.foreign_schemas import Enforced
from ..mounting.results import MAX_REPLY_BYTES, as_declared, as_text, must_report_no_error, parsed
from ..mounting.use import Use

if TYPE_CHECKING:
    from mcp.types import CallToolResult


def read_result(result: "CallToolResult", use: Use, promised: Enforced | None, purpose: str) -> Any:
    """Raises ValueError if the result is not what the server promised or the developer declared."""
    structured = result.structured_content
    if promised and (structured is None or promised.error(structured)):
        raise ValueError("the result does not fit the tool's output schema")
    blocks = [_text(block) for block in result.content]
    text = "\n".join(blocks)
    # The SDKs wrap what is not an object.
    is_wrapped = isinstance(structured, dict) and structured.keys() == {"result"}
    value: Any = structured["result"] if structured and is_wrapped else structured
    for answer in (text, value):
        must_report_no_error(use, answer, purpose)
    if use.returns is None:
        return as_text(text if text or structured is None else json.dumps(structured, ensure_ascii=False))
    if len(text) > MAX_REPLY_BYTES:
        raise ValueError("the result is too large")
    if structured is not None:
        return as_declared(use, value)
    # With no annotation, the Python SDK sends a block for each item of a list, and none for None.
    if not blocks:
        return as_declared(use, [], None)
    return as_declared(use, parsed(text), [parsed(block) for block in blocks], text, blocks)


def _text(block: Any) -> str:
    """Images and audio are named, never passed on."""
    text = getattr(getattr(block, "resource", block), "text", None)
    return text if text is not None else str(getattr(block, "uri", f"[{block.type}]"))
