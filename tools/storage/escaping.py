"""Storing any Python string, and reading it back unchanged.

PostgreSQL refuses NUL, in text and under every JSON operator, and neither database takes half a surrogate
pair. Each is stored as U+FDD0, which Unicode sets aside for such internal use, and four hex digits.
"""

import json
import re
from typing import Any

MARK = "\ufdd0"

_CODE = "0000|d[89a-f][0-9a-f]{2}|fdd0"
# The mark itself is escaped only where it would be misread, so that all other text is stored as it is.
_UNSTORABLE = re.compile(f"[\0\ud800-\udfff]|{MARK}(?={_CODE})")
_ESCAPED = re.compile(f"{MARK}({_CODE})")
_NUL_IN_JSON = re.compile(r"(\\\\)|\\u0000")


def escape(value: Any) -> Any:
    """A string, or a statement's parameters, as they are stored."""
    if type(value) is str:
        is_plain = value.isascii() and "\0" not in value
        return value if is_plain else _UNSTORABLE.sub(lambda found: f"{MARK}{ord(found[0]):04x}", value)
    if type(value) is dict:
        return {name: escape(item) for name, item in value.items()}
    return type(value)(map(escape, value)) if type(value) in (list, tuple) else value


def unescape(stored: bytes | memoryview) -> str:
    text = str(stored, "utf-8")
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text) if MARK in text else text


def dump_json(value: Any) -> str:
    """JSON text with each NUL left bare, for `escape` to find."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _NUL_IN_JSON.sub(lambda found: found[1] or "\0", text) if "\\u0000" in text else text


load_json = json.JSONDecoder(strict=False).decode
