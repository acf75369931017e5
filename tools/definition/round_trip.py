"""Values are kept as JSON between steps, so each must come back from its JSON as it was."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import starmap
from typing import Any

from pydantic import TypeAdapter

from ..digest import plain_json
from ..errors import DefinitionError
from .annotations import COLLECTIONS, all_parts, field_types
from .params import Param
from .records import Record, in_order, is_private, named_values, records_in, visible_fields

ADVICE = "A validator must leave its own result as it is, so convert values in the tool itself"
_SAMPLES = (2, 30, 2.5, "ab", [2], ["ab"])


def is_steady(param: Param, value: Any) -> bool:
    """Whether a JSON value is left as it is by being read once more."""
    once = param.dump(param.parse(value))
    return param.dump(param.parse(once)) == once


def seems_steady(param: Param) -> bool:
    """The same on import, for whichever of a few samples the parameter accepts."""
    for sample in () if param.record else _SAMPLES:
        with suppress(Exception):  # a validator may raise anything at a value that it never expected
            if not is_steady(param, sample):
                return False
    return True


def check_round_trip(adapter: TypeAdapter[Any], value: Any, data: Any, taken: Collection[str]) -> None:
    """Raise if a result would be shown altered, or if a tool would be given another record than it holds."""
    again = adapter.validate_python(data)
    if plain_json(adapter.dump_python(again, mode="json", by_alias=True)) != data:
        raise DefinitionError(f"A result changes when it is read back. {ADVICE}.")
    if again != value and (mistaken := _mistaken(value, again)):
        raise DefinitionError(
            f"A {mistaken} is read back as another type, whose name or public fields it would get. "
            "Return the declared type itself, and give the members of a union a Literal field each."
        )
    for record, copy in zip(records_in(value), records_in(again), strict=False):
        if any(_secrets(getattr(record, n)) > _secrets(getattr(copy, n)) for n in _untyped(type(copy))):
            raise DefinitionError(
                f"A {type(record).__name__} holds something Private in a field of no declared type, "
                "where a model would read it. Declare that field's type."
            )
        if copy.kind in taken and _contents(record) != _contents(copy):
            raise DefinitionError(
                f"A {type(record).__name__} loses something when it is stored. Return the declared type "
                "itself, and use Private[...] in place of exclude, a private attribute or a serializer."
            )


def _mistaken(value: Any, copy: Any) -> str:
    """The type of a part that comes back as another kind of record, or with a private field made public."""
    if isinstance(value, Record) and isinstance(copy, Record) and not isinstance(value, type(copy)):
        return type(value).__name__
    if isinstance(value, Mapping) or isinstance(copy, Mapping):
        inner = zip(*((named_values(each) or {}).values() for each in (value, copy)), strict=False)
    elif own := field_types(type(value)):
        public = [
            name for name, hint in field_types(type(copy)).items() if name in own and not is_private(hint)
        ]
        if any(is_private(own[name]) for name in public):
            return type(value).__name__
        inner = ((getattr(value, name), getattr(copy, name)) for name in public)
    else:
        inner = zip(
            *(in_order(each) if isinstance(each, COLLECTIONS) else () for each in (value, copy)), strict=False
        )
    return next(filter(None, starmap(_mistaken, inner)), "")


def _contents(record: Record) -> tuple[Any, ...]:
    """A field of no declared type comes back as plain JSON, and one that is NaN equals nothing."""
    values = {name: value for name in _typed(type(record)) if (value := getattr(record, name)) == value}
    return type(record), record.__pydantic_private__, values


@cache
def _typed(kind: type[Record]) -> list[str]:
    return [name for name, hint in field_types(kind).items() if Any not in all_parts(hint)]


@cache
def _untyped(kind: type[Record]) -> list[str]:
    loose, hints = (Any, object, dict, Mapping, Sequence, *COLLECTIONS), field_types(kind)
    return [name for name in visible_fields(kind) if any(part in loose for part in all_parts(hints[name]))]


def _secrets(value: Any) -> int:
    """How many fields in it are known to be private."""
    inner = (named_values(value) or {}).values() or (value if isinstance(value, COLLECTIONS) else ())
    return sum(map(is_private, field_types(type(value)).values())) + sum(map(_secrets, inner))
