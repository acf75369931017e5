"""Records: the things that tools return and that later steps may refer to."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

T = TypeVar("T")

Private = Annotated[T, "handrail:private"]
"""A field for the screen and for tools only: personal details, and any text written by a third party."""


class Record(BaseModel):
    """Something with an id. A tool parameter of this type only accepts a record that a tool returned."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    kind: ClassVar[str]
    """The name used in prompts, texts and cards: the class name in snake case, unless set."""
    card: ClassVar[bool] = True
    """Whether a reply shows this record as a card."""

    id: str

    @property
    def current(self) -> bool:
        """False for history, such as a closed order. A selector reaches it only if nothing current fits."""
        return True

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" not in cls.__dict__:
            cls.kind = to_snake(cls.__name__)


def parts(annotation: Any) -> Iterator[Any]:
    """An annotation and everything nested in it, `Annotated` metadata included."""
    yield annotation
    if get_origin(annotation) is not None:
        for argument in get_args(annotation):
            yield from parts(argument)


def _held(annotation: Any, seen: tuple[Any, ...] = ()) -> Iterator[Any]:
    """`parts`, and what is inside aliases, dataclasses, typed dicts and named tuples."""
    for part in parts(annotation):
        yield part
        plain = get_origin(part) or part
        if any(plain is other for other in seen):
            continue
        if type(plain).__name__ == "TypeAliasType":  # typing and typing_extensions each have one
            yield from _held(plain.__value__, (*seen, plain))
        elif isinstance(plain, type) and (is_dataclass(plain) or issubclass(plain, dict | tuple)):
            for hint in get_type_hints(plain, include_extras=True).values():
                yield from _held(hint, (*seen, plain))


def record_types(annotation: Any, seen: frozenset[type] = frozenset()) -> set[type[Record]]:
    """Every record type that a value of this annotation can hold, at any depth."""
    found: set[type[Record]] = set()
    for part in _held(annotation):
        if isinstance(part, type) and issubclass(part, BaseModel) and part not in seen:
            if issubclass(part, Record):
                found.add(part)
            for field in part.model_fields.values():
                found |= record_types(field.annotation, seen | {part})
    return found


@cache
def visible_fields(model: type[BaseModel]) -> tuple[str, ...]:
    """The fields that a model may read and filter on. Nested records are listed on their own."""
    return tuple(
        name
        for name, field in model.model_fields.items()
        if "handrail:private" not in (*field.metadata, *_held(field.annotation))
        and not record_types(field.annotation)
    )


def visible(value: Any) -> Any:
    """`value` as JSON, without its private fields at any depth."""
    if isinstance(value, BaseModel):
        return {name: visible(getattr(value, name)) for name in visible_fields(type(value))}
    if is_dataclass(value):
        return {field.name: visible(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {str(key): visible(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [visible(item) for item in value]
    return to_jsonable_python(value)


def records_in(value: Any, *, nested: bool = True) -> Iterator[Record]:
    """The records in a tool's result, outermost first."""
    if isinstance(value, Record):
        yield value
        if not nested:
            return
    if isinstance(value, BaseModel):
        value = value.__dict__
    elif is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from records_in(item, nested=nested)


def leaves(value: Any) -> Iterator[Any]:
    """The scalars in a JSON value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from leaves(item)
    elif value is not None:
        yield value
