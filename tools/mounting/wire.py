"""A mounted tool's Python values, as the JSON that its source is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ..definition.annotations import COLLECTIONS
from ..definition.outcomes import Failed
from ..definition.params import Param
from ..definition.records import Record, in_order
from ..definition.signature import Context
from ..faults import log
from ..json_schema import Schema, subschemas
from .foreign_schemas import types_of


@dataclass(frozen=True)
class Argument:
    theirs: str
    param: Param
    schema: Schema
    sent: str = "id"
    """For a record, the field that is sent."""
    fields: "Arguments | None" = None

    def wire(self, value: Any, ctx: Context, schema: Schema) -> Any:
        if isinstance(value, COLLECTIONS):
            return [self.wire(item, ctx, schema) for item in in_order(value)]
        if self.fields:
            return self.fields.wire(dict(value), ctx)
        if isinstance(value, Record):
            return _id(to_jsonable_python(getattr(value, self.sent)), types_of(schema))
        if isinstance(value, BaseModel):
            names = {
                name: each.serialization_alias or name for name, each in type(value).model_fields.items()
            }
            given = {names[name]: item for name, item in value if item is not None}
            return {name: self.wire(item, ctx, _within(schema, name)) for name, item in given.items()}
        if isinstance(value, datetime) and value.tzinfo is None:  # RFC 3339 needs an offset
            value = value.replace(tzinfo=ctx.now.tzinfo)
        if type(value) in (int, Decimal) and types_of(schema) - {"null", "array"} == {"string"}:
            return str(value)
        return float(value) if isinstance(value, Decimal) else to_jsonable_python(value)


@dataclass
class Arguments:
    """Those of a tool, or the fields of an object among them."""

    given: dict[str, Argument] = field(default_factory=dict)
    """Those that a plan gives, by our names for them."""
    pins: dict[str, Any] = field(default_factory=dict)

    @property
    def params(self) -> dict[str, Param]:
        return {name: argument.param for name, argument in self.given.items()}

    def wire(self, values: Mapping[str, Any], ctx: Context) -> dict[str, Any]:
        sent = {theirs: pin(ctx) if callable(pin) else pin for theirs, pin in self.pins.items()}
        for theirs in (theirs for theirs, pin in self.pins.items() if callable(pin) and sent[theirs] is None):
            log.warning("The pin of %r gave None. Without it the call could reach anyone's data.", theirs)
            raise Failed
        for name, argument in self.given.items():
            if (value := values.get(name)) is not None:
                sent[argument.theirs] = argument.wire(value, ctx, argument.schema)
        return sent


def _id(value: Any, types: set[str]) -> Any:
    if "string" in types:
        return str(value)
    return int(value) if types & {"integer", "number"} and isinstance(value, str) else value


def _within(schema: Schema, name: str) -> Schema:
    described = (part.get("properties", {}).get(name) for part in subschemas(schema, properties=False))
    return next(filter(None, described), {})
