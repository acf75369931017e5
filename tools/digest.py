"""Stable fingerprints of JSON values."""

import hashlib
import json
from typing import Any


def canonical(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def plain_json(value: Any) -> Any:
    """`value` with NaN and the infinities as strings, since JSON has no such numbers."""
    return json.loads(json.dumps(value), parse_constant=str)


def digest(*values: Any, length: int = 32) -> str:
    return hashlib.sha256(canonical(values)).hexdigest()[:length]
