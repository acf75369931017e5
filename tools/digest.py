"""Stable fingerprints of JSON values."""

import hashlib
import json
from typing import Any


def canonical(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def digest(*values: Any, length: int = 32) -> str:
    return hashlib.sha256(canonical(values)).hexdigest()[:length]
