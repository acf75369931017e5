"""Records: the things that tools return and that later steps may refer to."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ModelWrapValidatorHandler, ValidationInfo, model_validator
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

from ..digest import plain_json
from .annotations import COLLECTIONS, all_parts, bare, field_types, is_a, item_type, parts
from .stored import stored_json
from .zones import ZONES, in_zones, zones_in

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

    def model_dump(self, **options: Any) -> dict[str, Any]:
        return (options.get("mode") == "json" and stored_json(self)) or super().model_dump(**options)

    @model_validator(mode="wrap")
    @classmethod
    def _in_its_zones(cls, data: Any, read: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        if info.mode == "json":  # it is Python by now, in which a strict reading takes no text for a date
            return cls.model_validate(data, context=info.context)
        if not (isinstance(data, dict) and isinstance(zones := data.get(ZONES), dict)):
            return read(data)
        return in_zones(read({name: item for name, item in data.items() if name != ZONES}), zones)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" not in cls.__dict__:
            cls.kind = to_snake(cls.__name__)


def record_types(annotation: Any) -> set[type[Record]]:
    """Every record type that a value of this annotation can hold, at any depth."""
    return {part for part in all_parts(annotation) if is_a(part, Record)}


def private_record_types(annotation: Any) -> set[type[Record]]:
    """Those of them that stand anywhere inside `Private[...]`."""
    marked = (part for part in all_parts(annotation) if "handrail:private" in get_args(part))
    return {kind for part in marked for kind in record_types(part)}


@cache
def visible_fields(model: type[BaseModel]) -> tuple[str, ...]:
    """The fields that a model may read and filter on. Nested records are listed on their own."""
    return tuple(
        name for name, hint in field_types(model).items() if not (is_private(hint) or record_types(hint))
    )


def is_private(annotation: Any) -> bool:
    """A model inside it may still have private fields of its own."""
    return "handrail:private" in parts(annotation, lambda kind: not is_a(kind, BaseModel))


def visible(value: Any) -> Any:
    """`value` as JSON, without its private fields at any depth."""
    if isinstance(value, BaseModel):
        return {name: visible(getattr(value, name)) for name in visible_fields(type(value))}
    if (named := named_values(value)) is not None and not isinstance(value, tuple):
        return {str(key): visible(item) for key, item in named.items()}
    if isinstance(value, COLLECTIONS):
        return [visible(item) for item in in_order(value)]
    return to_jsonable_python(value)


def visible_result(value: Any, annotation: Any) -> Any:
    """The same for a stored result. A mapping of no declared type is left out: it may have been a model."""
    if "handrail:private" in parts(annotation):
        return None
    kind = bare(annotation)
    hints = field_types(type(value)) or field_types(kind)
    if (named := named_values(value)) is None:
        many = isinstance(value, COLLECTIONS)
        return [visible_result(item, item_type(kind)) for item in in_order(value)] if many else visible(value)
    if not hints and is_a(getattr(kind, "__origin__", kind), Mapping):
        hints = dict.fromkeys(named, (get_args(kind) or [Any])[-1])
    shown = {str(name): visible_result(named[name], hint) for name, hint in hints.items() if name in named}
    return {name: item for name, item in shown.items() if item not in (None, {})}


def named_values(value: Any) -> Mapping[Any, Any] | None:
    """The contents of a mapping, or of anything that has fields."""
    if isinstance(value, Mapping):
        return value
    return {name: getattr(value, name) for name in field_types(type(value))} or None


def in_order(items: Any) -> list[Any]:
    """A set has no order of its own that would be the same after a restart."""
    return sorted(items, key=str) if isinstance(items, set | frozenset) else list(items)


def records_in(value: Any, *, nested: bool = True) -> Iterator[Record]:
    """The records in a tool's result, outermost first."""
    if isinstance(value, Record):
        yield value
        if not nested:
            return
    if isinstance(value, BaseModel | Mapping) or is_dataclass(value):
        value = list((named_values(value) or {}).values())
    if isinstance(value, COLLECTIONS):
        for item in in_order(value):
            yield from records_in(item, nested=nested)


def clashing(records: Iterable[Record]) -> set[tuple[str, str]]:
    """Each kind and id that different records share."""
    first: dict[tuple[str, str], Record] = {}
    pairs = ((first.setdefault((record.kind, record.id), record), record) for record in records)
    # One that holds NaN equals nothing.
    return {(a.kind, a.id) for a, b in pairs if a is not b and a != b and repr(a) != repr(b)}


def with_zones(value: Any, data: Any) -> Any:
    """`data`, the JSON of `value`, with each record naming the zones of its moments."""
    zoned: dict[str, list[tuple[Any, dict[str, str]]]] = {}
    for record in records_in(value, nested=False):
        if zones := zones_in(record):
            zoned.setdefault(record.id, []).append((record.model_dump(mode="json", by_alias=True), zones))

    def marked(part: Any) -> Any:
        if not isinstance(part, dict):
            return [marked(item) for item in part] if isinstance(part, list) else part
        found = (zones for own, zones in zoned.get(str(part.get("id")), ()) if repr(own) == repr(part))
        if zones := next(found, None):
            return part | {ZONES: zones}
        return {name: marked(item) for name, item in part.items()}

    return marked(data) if zoned else data


def as_stored(record: Record) -> dict[str, Any]:
    return plain_json(with_zones(record, record.model_dump(mode="json", by_alias=True)))


def beside_records(value: Any) -> dict[str, Any]:
    """What a result has besides its records, such as their total, by name and at any depth."""
    named = {} if isinstance(value, Record) else named_values(value) or {}
    rest = {name: beside_records(v) if next(records_in(v), None) else v for name, v in named.items()}
    return {name: item for name, item in rest.items() if item not in (None, "", [], {})}


def leaves(value: Any) -> Iterator[Any]:
    """The scalars in a value that is made of dicts and collections."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, COLLECTIONS):
        for item in value:
            yield from leaves(item)
    elif value is not None:
        yield value


def field_values(data: Any, field: str) -> Iterator[Any]:
    """The scalars under this name, at any depth in JSON."""
    if isinstance(data, dict) and field in data:
        yield from leaves(data[field])
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from field_values(item, field)
