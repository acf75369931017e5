"""Someone else's JSON Schema: made self-contained, stripped of long text, and enforced locally."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from pydantic_core import (
    PydanticCustomError,
    PydanticKnownError,
    SchemaError,
    SchemaValidator,
    core_schema,
    to_jsonable_python,
)
from referencing import Registry

from ..definition.records import leaves
from ..json_schema import NESTED, Schema, UnsupportedSchema, fold, inlined, subschemas

MAX_PARTS = 1_000
MAX_NESTING = 20
MAX_NOTE = 200
MAX_KEYWORD = 80
KEPT = "\n\t\u200c\u200d"  # emoji and some scripts need the two joiners

BOUNDS: dict[str, tuple[Any, str]] = {
    "minimum": ("greater_than_equal", "ge"),
    "maximum": ("less_than_equal", "le"),
    "exclusiveMinimum": ("greater_than", "gt"),
    "exclusiveMaximum": ("less_than", "lt"),
    "maxLength": ("string_too_long", "max_length"),
}
ENFORCED = (
    *BOUNDS,
    *("type", "enum", "const", "format", "pattern", "multipleOf", "minLength", "required"),
    *("minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties", "dependentRequired"),
    *(*NESTED, "properties", "dependentSchemas"),
)


class Unusable(ValueError):
    """Someone's definition cannot be mounted. The message says which part, and why."""


def printable(text: str) -> str:
    """`text` without the characters that drive a terminal or hide words from a reader."""
    return "".join(c for c in text if c in KEPT or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def one_line(text: Any, limit: int) -> str:
    line = " ".join(printable(text[: 10 * limit]).split()) if isinstance(text, str) else ""
    return line if len(line) <= limit else line[: limit - 1] + "…"


def standalone(schema: Any, root: Schema) -> Schema:
    """`schema` with references into `root` written out, and only the keywords that we enforce."""
    try:
        result = fold(inlined(schema, root, MAX_PARTS, MAX_NESTING), _enforceable)
    except UnsupportedSchema as error:
        raise Unusable(str(error)) from None
    except (TypeError, AttributeError):
        raise Unusable("is not a valid JSON Schema") from None
    if result is False or not _META.is_valid(result):
        raise Unusable("is not a valid JSON Schema")
    return {} if result is True else result


def _enforceable(node: Schema) -> Schema:
    kept = {key: node[key] for key in ENFORCED if key in node}
    if isinstance(node.get("items"), list):  # a tuple, as drafts before 2020 wrote it
        kept |= {"prefixItems": node["items"], "items": True}
    if "patternProperties" in node:
        kept["additionalProperties"] = True
    if note := one_line(node.get("description"), MAX_NOTE):
        kept["description"] = note
    return kept


def types_of(schema: Schema) -> set[str]:
    """The JSON types that the value or its items may have."""
    return {kind for part in subschemas(schema, properties=False) for kind in leaves(part.get("type"))}


def keywords(schema: Schema) -> Iterator[str]:
    """The server's words that a model is shown as they are, because a call must spell them."""
    for node in subschemas(schema):
        words = (*node.get("properties", ()), *node.get("enum", ()), node.get("const"))
        yield from (word for word in words if isinstance(word, str))


@dataclass(frozen=True, eq=False)
class Enforced:
    """As `Annotated` metadata, it makes Pydantic publish `schema` and validate by it."""

    schema: Schema
    base: Any = Any
    """The type of the value or of its items, for those that JSON has no type for."""
    optional: bool = False

    @cached_property
    def _validator(self) -> Any:
        return _Validator(self.schema, registry=Registry())

    def error(self, value: Any) -> ValidationError | None:
        return best_match(self._validator.iter_errors(value))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(self._validate, core_schema.any_schema())

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> Schema:
        return dict(self.schema)

    def _validate(self, value: Any) -> Any:
        if value is None and self.optional:
            return None
        value = (
            each_leaf(to_jsonable_python(value), _number)
            if self.base is Decimal
            else to_jsonable_python(value)
        )
        if (error := self.error(value)) is None:
            return each_leaf(value, self.base.fromisoformat if self.base in (date, datetime) else _whole)
        if error.validator in BOUNDS and not error.absolute_path:  # so that the user is told the limit
            kind, key = BOUNDS[str(error.validator)]
            raise PydanticKnownError(kind, {key: error.validator_value})
        raise PydanticCustomError("json_schema", "{problem}", {"problem": problem(error)})


def problem(error: ValidationError) -> str:
    """For a model's repair, so it quotes little of the server's schema."""
    return one_line(f"{error.json_path} breaks the rule {error.validator}: {error.validator_value}", MAX_NOTE)


def each_leaf(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: each_leaf(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [each_leaf(item, change) for item in value]
    return None if value is None else change(value)


def _whole(value: Any) -> Any:
    """JSON has one kind of number, but a server that wants 42 may not take 42.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _number(value: Any) -> Any:
    """A Decimal's JSON is a string."""
    return float(value) if isinstance(value, str) else value


@lru_cache(maxsize=512)
def _matcher(pattern: str) -> SchemaValidator | None:
    """Pydantic's engine takes linear time, so no pattern can stall a worker. The server checks the rest."""
    with suppress(SchemaError):
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    return None


def _pattern(validator: Any, pattern: str, value: Any, schema: Schema) -> Iterator[ValidationError]:
    if isinstance(value, str) and (matcher := _matcher(pattern)) and not matcher.isinstance_python(value):
        yield ValidationError("does not match")


def _multiple(validator: Any, step: float, value: Any, schema: Schema) -> Iterator[ValidationError]:
    """As the two are written, since in binary 19.99 is no multiple of 0.01."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError("is not a multiple")


_Validator = validators.extend(Draft202012Validator, {"pattern": _pattern, "multipleOf": _multiple})
_META = Draft202012Validator(Draft202012Validator.META_SCHEMA, registry=Registry())
