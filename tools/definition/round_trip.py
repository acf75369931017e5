"""Values are kept as JSON between steps, so each must come back from its JSON as it was."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, repeat
from typing import Any

from pydantic import TypeAdapter

from ..digest import plain_json
from ..errors import DefinitionError
from .annotations import COLLECTIONS, all_parts, field_types
from .params import Param
from .records import (
    Record,
    in_order,
    is_private,
    named_values,
    record_types,
    records_in,
    visible_fields,
    with_zones,
)
from .zones import without_zones

ADVICE = "A validator must leave its own result as it is, so convert values in the tool itself"
_SAMPLES = (2, 30, 2.5, "ab", [2], ["ab"])


def argument(param: Param, value: Any) -> Any:
    """The JSON of an argument that holds records."""
    return with_zones(value, param.dump(value))


def zoned(adapter: TypeAdapter[Any], value: Any, data: Any) -> Any:
    """A result's JSON with its zones, unless a record in a place of no declared type would show them."""
    if (marked := with_zones(value, data)) is data:
        return data
    again = adapter.dump_python(adapter.validate_python(marked), mode="json", by_alias=True)
    return marked if plain_json(again) == plain_json(data) else data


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
    if plain_json(adapter.dump_python(again, mode="json", by_alias=True)) != without_zones(data):
        raise DefinitionError(f"A result changes when it is read back. {ADVICE}.")
    pairs = list(zip(records_in(value), records_in(again), strict=False))
    # A named tuple equals the plain one that it comes back as.
    if again != value or any(_untyped(type(copy)) for _, copy in pairs):
        _check_types(value, again)
    for record, copy in pairs:
        if copy.kind in taken and _contents(record) != _contents(copy):
            raise DefinitionError(
                f"A {type(record).__name__} loses something when it is stored. Return the declared type "
                "itself, and use Private[...] in place of exclude, a private attribute or a serializer."
            )


def _check_types(value: Any, copy: Any, holder: str = "") -> None:
    """Raise if a part comes back as another kind of record, or with a private field made public.

    `holder` is the record in whose visible field of no declared type the part is.
    """
    own, kept = field_types(type(value)), field_types(type(copy))
    exposed = {name for name, hint in own.items() if is_private(hint) and not is_private(kept.get(name))}
    is_another = isinstance(value, Record) and isinstance(copy, Record) and not isinstance(value, type(copy))
    if is_another or exposed & kept.keys():
        raise DefinitionError(
            f"A {type(value).__name__} is read back as another type, whose name or public fields it would "
            "get. Return the declared type itself, and give the members of a union a Literal field each."
        )
    if holder and exposed and not kept:
        raise DefinitionError(
            f"A {holder} holds something Private in a field of no declared type, "
            "where a model would read it. Declare that field's type."
        )
    if not (own and kept):
        for part, part_of_copy in zip(_inner(value), chain(_inner(copy), repeat(None)), strict=False):
            _check_types(part, part_of_copy, holder)
        return
    loose = _untyped(type(copy)) if isinstance(copy, Record) else ()
    for name in (name for name in own if name in kept):
        if record_types(kept[name]) or not is_private(kept[name]):
            inside = type(value).__name__ if name in loose else holder
            _check_types(getattr(value, name), getattr(copy, name), inside)


def _inner(value: Any) -> list[Any]:
    if (named := named_values(value)) is not None:
        return list(named.values())
    return in_order(value) if isinstance(value, COLLECTIONS) else []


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
