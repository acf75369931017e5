"""Parsing a model's answer strictly."""

import json
import math
import re
from typing import Any

MAX_CHARACTERS = 200_000
MAX_DEPTH = 32
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def parse_object(text: str) -> dict[str, Any]:
    """Parse one JSON object, repairing nothing. The ValueError never quotes the text."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the answer is longer than {MAX_CHARACTERS} characters")
    try:
        data = json.loads(text, object_pairs_hook=_unique, parse_int=_integer)
    except (json.JSONDecodeError, RecursionError):
        raise ValueError("the answer is not JSON") from None
    if not isinstance(data, dict):
        raise ValueError("the answer is not a JSON object")
    _check(data, 1)
    return data


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        raise ValueError("the answer repeats a key")
    return data


def _integer(digits: str) -> int:
    if len(digits) > 18:  # a checkpoint stores integers in 64 bits
        raise ValueError("the answer holds a number that is too long")
    return int(digits)


def _check(value: Any, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"the answer is nested more than {MAX_DEPTH} deep")
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ValueError("the answer holds a NUL or a lone surrogate")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("the answer holds a number that is not finite")
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(part, depth + 1)
