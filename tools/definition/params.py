"""A tool's parameters, and the annotations that say where a value may come from."""

import inspect
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, Field, PlainSerializer, RootModel, TypeAdapter
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from ..errors import DefinitionError
from ..masking import is_sealed
from .amounts import MONEY, has_floor, refuse_negative
from .annotations import COLLECTIONS, all_parts, bare, is_a, item_type, parts
from .records import Record, leaves, record_types
from .stored import restored, stored_json

T = TypeVar("T")

Latest = Annotated[T, "handrail:latest"]
"""The newest record of this type in the conversation. Code fills it in; the plan does not mention it."""
Composed = Annotated[str, "handrail:composed"]
"""Text that the model may word. Any other text given to a write must be the user's or a record's."""
Phone = Annotated[str, "handrail:phone"]
"""A phone number from the user's own words or a record. The tool receives it in E.164 form."""
Email = Annotated[str, "handrail:email"]
"""An address that the user typed. The model only sees a placeholder for it."""
People = Annotated[int, "handrail:people"]
"""A head count, which can be read without a model from "for four" or "셋이"."""
Money = Annotated[
    Decimal,
    MONEY,
    Field(decimal_places=2),
    AfterValidator(lambda amount: int(amount) if amount == int(amount) else round(amount, 2)),
    PlainSerializer(lambda amount: int(amount) if amount == int(amount) else float(amount), when_used="json"),
]
"""An amount, which can be read without a model from "2만 원". A whole one arrives as an int."""
WholeMoney = Annotated[int, MONEY]
"""An amount that is always whole."""


@dataclass(frozen=True, eq=False)
class Typed:
    """As `Annotated` metadata, it picks out the parts of a value that the user must have typed."""

    pick: Callable[[Any], Iterable[Any]]


@dataclass(frozen=True)
class Param:
    name: str
    annotation: Any
    default: Any = inspect.Parameter.empty
    alias: str = ""

    def __post_init__(self) -> None:
        if record_types(self.annotation) and self.record is None and not self.fields:
            raise DefinitionError(
                f"Parameter {self.name!r} hides a record inside another type, so its id could be invented. "
                "Take a record, a list of records, or a Pydantic model with such fields."
            )

    @classmethod
    def declared(cls, name: str, annotation: Any, default: Any) -> Self:
        """A function's parameter, whose default and limits may be written as a Pydantic `Field`."""
        param = cls._as_written(name, annotation, default)
        if param.mark != "money" or param.base not in (int, Decimal) or has_floor(param.annotation):
            return param
        # A payment of less than nothing would run backwards.
        return replace(param, annotation=Annotated[param.annotation, Field(ge=0)])

    @classmethod
    def _as_written(cls, name: str, annotation: Any, default: Any) -> Self:
        if not any(isinstance(part, FieldInfo) for part in (default, *get_args(annotation))):
            return cls(name, annotation, default)
        empty = inspect.Parameter.empty
        field = FieldInfo.from_annotated_attribute(annotation, Field() if default is empty else default)
        if field.default_factory not in (None, *COLLECTIONS):
            raise DefinitionError(
                f"Parameter {name!r} has a default_factory, which a replay could not repeat. Write the "
                "default itself, of which each call gets a copy. For today, default to None and use ctx.now."
            )
        default = empty if field.is_required() else field.get_default(call_default_factory=True)
        notes = ("title", "description", "examples", "json_schema_extra", "discriminator")
        kept = Field(**{note: getattr(field, note) for note in notes if getattr(field, note)})
        return cls(name, Annotated[field.annotation, *field.metadata, kept], default, alias=field.alias or "")

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @cached_property
    def base(self) -> Any:
        """The type itself, without `Annotated` or `| None`."""
        return bare(self.annotation)

    @cached_property
    def many(self) -> bool:
        return item_type(self.base) is not None

    @cached_property
    def item(self) -> Any:
        """The type of one value, whether the parameter takes one or many."""
        return bare(item_type(self.base)) if self.many else self.base

    @cached_property
    def record(self) -> type[Record] | None:
        return self.item if is_a(self.item, Record) and get_origin(self.base) in (None, list) else None

    @cached_property
    def fields(self) -> dict[str, "Param"]:
        """For a Pydantic model or a list of them: each field, as a parameter of its own."""
        nests = is_a(self.item, BaseModel) and not is_a(self.item, (Record, RootModel))
        found = {}
        for name, field in (
            self.item.model_fields.items() if nests and get_origin(self.base) in (None, list) else ()
        ):
            about = Field(description=field.description, discriminator=field.discriminator)
            default = inspect.Parameter.empty if field.is_required() else None
            key = field.serialization_alias or name
            found[key] = Param(key, Annotated[field.annotation, *field.metadata, about], default)
        return found

    @cached_property
    def leaves(self) -> list["Param"]:
        return [leaf for field in self.fields.values() for leaf in field.leaves] or [self]

    def slots(self, value: Any, path: str) -> Iterator[tuple[str, "Param", Any]]:
        """Each place in a value that holds no fields, with a path such as `passengers.0.born`."""
        if not self.fields or (not value and value != {} and not self.required):
            yield path, self, value
            return
        for at, item in enumerate((value or [{}]) if self.many else [value or {}]):
            for name, field in self.fields.items():
                yield from field.slots(
                    item.get(name), f"{path}.{at}.{name}" if self.many else f"{path}.{name}"
                )

    @cached_property
    def mark(self) -> str:
        """Which of this module's annotations the parameter carries, in lower case, or ""."""
        marks = (part for part in parts(self.annotation) if isinstance(part, str))
        return next((mark.removeprefix("handrail:") for mark in marks if mark.startswith("handrail:")), "")

    @cached_property
    def typed(self) -> Callable[[Any], Iterable[Any]] | None:
        """Picks out what the user must have typed in a value, such as an id that no record supplies."""
        return next((part.pick for part in parts(self.annotation) if isinstance(part, Typed)), None)

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.adapter.json_schema()

    @cached_property
    def options(self) -> tuple[Any, ...]:
        """Every JSON value that the parameter accepts, when they can be listed."""
        return options_of(self.base)

    def each(self, value: Any) -> list[Any]:
        """The items of an argument, whether the parameter takes one or a list."""
        return value if self.many else [value]

    def parse(self, value: Any) -> Any:
        """The Python value for a JSON one. Values are read strictly, so that "4" or true is never a 4."""
        if is_sealed(value):
            parsed = restored(self.annotation, value)
        else:
            parsed = self.adapter.validate_json(json.dumps(value), strict=self.record is None)
        if self._holds_money:
            refuse_negative(self.annotation, parsed)
        return parsed

    @cached_property
    def _holds_money(self) -> bool:
        return self.record is None and MONEY in all_parts(self.annotation)

    def dump(self, value: Any) -> Any:
        if stored := stored_json(value):
            return stored
        plain = self.record is None
        data = self.adapter.dump_python(value, mode="json", by_alias=True, round_trip=plain, warnings=False)
        return sorted(data, key=str) if isinstance(value, set | frozenset) else data

    def figures(self, value: Any) -> set[str]:
        """The strings in a JSON value that are only how JSON spells a number or a length of time."""
        with suppress(ValueError):
            held = leaves(self.adapter.dump_python(self.parse(value), warnings=False))
            return {to_jsonable_python(leaf) for leaf in held if isinstance(leaf, Decimal | timedelta)}
        return set()


def with_value(held: Any, path: str, value: Any) -> Any:
    """A copy of some arguments with `value` at the place that a path names."""
    name, _, rest = path.partition(".")
    if name.isdecimal():
        items = [*(held or ()), *[{}] * (int(name) + 1 - len(held or ()))]
        items[int(name)] = with_value(items[int(name)], rest, value) if rest else value
        return items
    return {**(held or {}), name: with_value((held or {}).get(name), rest, value) if rest else value}


def options_of(kind: Any) -> tuple[Any, ...]:
    if kind is bool:
        return (True, False)
    listed = get_args(kind) if get_origin(kind) is Literal else getattr(kind, "__members__", {}).values()
    return tuple(to_jsonable_python(option) for option in listed if option is not None)
