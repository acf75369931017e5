"""Looking inside a type annotation."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from decimal import Decimal
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, NewType, NotRequired, Required, Union, get_args, get_origin

from pydantic import BaseModel
from typing_extensions import get_type_hints

COLLECTIONS = (list, tuple, set, frozenset)


def members(annotation: Any) -> list[Any]:
    """The types that a value may have apart from None, without `Annotated` or an alias around them."""
    origin = get_origin(annotation)
    if origin in (Annotated, Required, NotRequired):
        return members(get_args(annotation)[0])
    inner = get_args(annotation) if origin in (Union, UnionType) else _aliased(annotation)
    if inner:
        return [member for part in inner for member in members(part)]
    return [] if annotation in (None, NoneType) else [annotation]


def bare(annotation: Any) -> Any:
    """The one type that a value may have apart from None, or else the annotation as it is."""
    found = members(annotation)
    return found[0] if len(found) == 1 else annotation


def is_figure(annotation: Any) -> bool:
    return bare(annotation) in (int, float, Decimal)


def item_type(annotation: Any) -> Any:
    """What a collection of any length holds, or None if this is no such collection."""
    origin, arguments = get_origin(bare(annotation)), get_args(bare(annotation))
    uniform = arguments[1:] == (...,) if origin is tuple else origin in (*COLLECTIONS, Sequence)
    return arguments[0] if uniform and arguments else None


def field_types(kind: Any) -> dict[str, Any]:
    """The fields of a model, dataclass, typed dict or named tuple. Any other type has none."""
    kind = kind if type(kind) is type else get_origin(kind) or kind
    return dict(_fields_of(kind)) if isinstance(kind, type) else {}


@lru_cache(maxsize=1024)
def _fields_of(kind: type) -> dict[str, Any]:
    if is_a(kind, BaseModel):
        return {name: Annotated[f.annotation, f, *f.metadata] for name, f in kind.model_fields.items()}
    if is_dataclass(kind):
        hints = get_type_hints(kind, include_extras=True)
        return {field.name: hints[field.name] for field in fields(kind)}
    return get_type_hints(kind, include_extras=True) if is_a(kind, (dict, tuple)) else {}


def parts(annotation: Any, into: Any = lambda kind: False, seen: tuple[Any, ...] = ()) -> Iterator[Any]:
    """An annotation and all that is nested in it, with the fields of each type that `into` picks."""
    yield annotation
    origin = get_origin(annotation)
    for argument in get_args(annotation) if origin else ():
        yield from parts(argument, into, seen)
    kind = origin or annotation
    if not any(kind is other for other in seen):
        for inner in (*_aliased(kind), *(field_types(kind).values() if into(kind) else ())):
            yield from parts(inner, into, (*seen, kind))


def all_parts(annotation: Any) -> list[Any]:
    return list(parts(annotation, lambda kind: True))


def is_a(kind: Any, classes: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, classes)


def _aliased(annotation: Any) -> tuple[Any, ...]:
    if type(annotation).__name__ == "TypeAliasType":  # typing and typing_extensions each have one
        return (annotation.__value__,)
    return (annotation.__supertype__,) if isinstance(annotation, NewType) else ()
