"""An amount in a tool's arguments is never negative, however deep it lies, unless its own limit allows it."""

from decimal import Decimal
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter
from pydantic.fields import FieldInfo

from .annotations import COLLECTIONS, field_types, item_type, members, parts
from .records import Record

MONEY = "handrail:money"
_NOT_NEGATIVE = TypeAdapter(Annotated[Decimal, Field(ge=0)])


def has_floor(annotation: Any) -> bool:
    limits = (
        limit
        for part in parts(annotation)
        for limit in (part.metadata if isinstance(part, FieldInfo) else [part])
    )
    return any(getattr(limit, name, None) is not None for limit in limits for name in ("ge", "gt"))


def refuse_negative(annotation: Any, value: Any) -> None:
    """Raises ValidationError. The types are left alone, since a result that uses them may hold a debt."""
    if isinstance(value, int | Decimal):
        if value < 0 and MONEY in parts(annotation) and not has_floor(annotation):
            _NOT_NEGATIVE.validate_python(value)
    elif not isinstance(value, Record):
        for kind, inner in _inside(annotation, value):
            refuse_negative(kind, inner)


def _inside(annotation: Any, value: Any) -> list[tuple[Any, Any]]:
    """Each field or item of a value, with its annotation."""
    if fields := field_types(type(value)):
        return [(kind, getattr(value, name, None)) for name, kind in fields.items()]
    found: list[tuple[Any, Any]] = []
    for member in members(annotation):
        if isinstance(value, dict):
            found += [(kind, value.get(name)) for name, kind in field_types(member).items()]
        elif isinstance(value, COLLECTIONS):
            item = item_type(member)
            found += zip([item] * len(value) if item else get_args(member), value, strict=False)
    return found
