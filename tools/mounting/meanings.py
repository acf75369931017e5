"""What an argument's name, format and description suggest that it holds."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any, Literal

from pydantic.alias_generators import to_snake

from ..definition import supported
from ..json_schema import Schema, Shape, subschemas

_OWNER = f"(x_)?({'|'.join(sorted(supported.OWNERS))})"
USER_ID = re.compile(rf"{_OWNER}_?id")
USER = re.compile(rf"{_OWNER}(_?(id|uuid|email))?|user_?name")
KEY = re.compile(r"(x_)?idempotency_(key|token)")
ID = re.compile(r"(^|_)((sha|arn|key|number)s?|no)$")
DESCRIBED_AS_ID = re.compile(r"(\S+ ){0,3}(IDs?|[Ii]dentifier|[Nn]umber(?! of (?!the )))\b")
POSITION = re.compile(r"(^|_)(page|line)(_|$)")
ADDRESS = re.compile(r"(^|_)(url|uri|link|webhook|endpoint|email|phone)s?$")
MONEY = re.compile(r"(^|_)(amount|price|cost|fee)$")
BASES = {"string": str, "integer": int, "number": float, "boolean": bool}
FORMATS = {"date": date, "date-time": datetime}


def words_of(name: str) -> str:
    return to_snake(re.sub(r"\W+", "_", re.sub(r"IDs\b", "Ids", name))).strip("_")


def is_id(name: str, schema: Any, about: str = "") -> bool:
    """Whether this names one thing among many, so that a model could invent it."""
    words, described = words_of(name), schema.get("description", "") if isinstance(schema, dict) else ""
    if supported.is_id(words, about) or "uuid" in _formats(schema):
        return True
    return bool(ID.search(words) or DESCRIBED_AS_ID.match(described)) and not POSITION.search(words)


def is_address(name: str, schema: Any) -> bool:
    return bool(ADDRESS.search(words_of(name)) or {"uri", "email"} & _formats(schema))


def python_type(shape: Shape) -> Any:
    """The type that an author would write for a value of this shape. Any, if there is no plain one."""
    kinds = [branch for branch in shape.branches if branch.kind != "null"]
    if sorted(branch.kind for branch in kinds if not branch.values) == ["number", "string"] and not kinds[2:]:
        return Decimal  # as Pydantic describes one
    if len(kinds) != 1:
        return Any
    if kinds[0].values:
        return Literal[kinds[0].values]  # pyright: ignore[reportInvalidTypeForm]
    return FORMATS.get(kinds[0].format) or BASES.get(kinds[0].kind, Any)


def mark_of(name: str, base: Any, schema: Schema) -> str:
    """Which of `Email`, `Phone` and `Money` this is, or ""."""
    words = words_of(name)
    if base is str and ("email" in _formats(schema) or re.search(r"(^|_)email(_address)?$", words)):
        return "email"
    if base is str and re.search(r"(^|_)phone(_number)?$", words):
        return "" if any("pattern" in part for part in subschemas(schema)) else "phone"
    # An integer amount is often in cents.
    in_cents = re.search(r"\bcents\b|(minor|smallest)( currency)? unit", schema.get("description", ""), re.I)
    return "money" if base in (float, Decimal) and MONEY.search(words) and not in_cents else ""


def _formats(schema: Any) -> set[str]:
    return {part.get("format", "") for part in subschemas(schema, properties=False)}
