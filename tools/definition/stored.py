"""Reading back stored values, above all those that hold a sealed number.

Such a value was validated before it was sealed, and is validated again when it is opened for a tool. In
between, its type's validators and serializers would take the ciphertext for the number, and spoil it.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import datetime
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, RootModel, TypeAdapter
from pydantic_core import to_jsonable_python

from ..masking import is_sealed
from .annotations import COLLECTIONS, field_types, is_a, item_type, members
from .zones import ZONES, in_zones, without_zones

_JSON = "_stored_json"


class SealedInteger(str):
    """A template gets an integer's last digits with `number % 10000`, and those are not sealed."""

    def __mod__(self, divisor: Any) -> Any:
        return int(self[-4:]) % divisor if divisor in (10, 100, 1000, 10000) else NotImplemented


def moment_in(value: Any) -> datetime | None:
    """The moment that a JSON value spells, where no type says what it is."""
    with suppress(ValueError):
        if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\dT", value):
            return datetime.fromisoformat(value)
    return None


def restored(annotation: Any, data: Any) -> Any:
    """The Python value of stored JSON, with each sealed number as it is. Raises ValueError if none fits."""
    if not is_sealed(data):
        is_model = is_a(annotation, BaseModel)
        return annotation.model_validate(data) if is_model else TypeAdapter(annotation).validate_python(data)
    adapter = TypeAdapter(annotation)
    with suppress(Exception):  # a validator may raise anything at a value that it never expected
        value = adapter.validate_python(data)
        if adapter.dump_python(value, mode="json", by_alias=True) == without_zones(data):
            return value
    for kind in members(annotation):
        with suppress(ValueError, TypeError, LookupError):
            return _rebuilt(kind, data)
    raise ValueError("a stored value does not fit its type")


def stored_json(value: Any) -> Any:
    """The JSON that `value` was restored from, if its type could not write that again. Otherwise None."""
    if not isinstance(value, COLLECTIONS):
        return (
            str(value)
            if isinstance(value, str) and is_sealed(value)
            else getattr(value, "__dict__", {}).get(_JSON)
        )
    if not any(found := [stored_json(item) for item in value]):
        return None
    return [data or to_jsonable_python(item, by_alias=True) for data, item in zip(found, value, strict=True)]


def _rebuilt(kind: Any, data: Any) -> Any:
    """A value put together from its parts, so that only those with no sealed number are validated."""
    origin, arguments, hints = get_origin(kind) or kind, get_args(kind), field_types(kind)
    if is_a(kind, BaseModel):
        value = kind.model_construct(**_fields(kind, {"root": data} if is_a(kind, RootModel) else data))
        value = in_zones(value, data.get(ZONES, {})) if isinstance(data, dict) else value
    elif is_dataclass(origin):
        value = object.__new__(origin)  # pyright: ignore[reportArgumentType]
        for name, hint in hints.items():
            object.__setattr__(value, name, restored(hint, data[name]))
    elif isinstance(data, list) and (item := item_type(kind)) is not None:
        return (origin if origin in COLLECTIONS else list)(restored(item, each) for each in data)
    elif isinstance(data, list) and is_a(origin, tuple):
        items = map(restored, hints.values() or arguments, data)
        return origin(*items) if hints else tuple(items)
    elif isinstance(data, dict) and is_a(origin, Mapping):
        return {key: restored(hints.get(key, (Any, *arguments)[-1]), item) for key, item in data.items()}
    elif isinstance(data, str) and origin is int:
        return SealedInteger(data)
    elif isinstance(data, str) or origin in (Any, object, list):
        return data
    else:
        raise TypeError
    getattr(value, "__dict__", {})[_JSON] = without_zones(data)
    return value


def _fields(model: type[BaseModel], data: Any) -> dict[str, Any]:
    found = {}
    for name, field in model.model_fields.items():
        if (key := field.serialization_alias or name) in data or field.is_required():
            hint = Annotated[field.annotation, None, *field.metadata]
            found[name] = restored(hint, data[key])
    return found
