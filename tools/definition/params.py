"""A tool's parameters, and the annotations that say where a value may come from."""

import inspect
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import TypeAdapter

from ..errors import DefinitionError
from .records import Record, parts, record_types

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
Money = Annotated[int, "handrail:money"]
"""An amount in won, which can be read without a model from "2만 원"."""


@dataclass(frozen=True)
class Param:
    name: str
    annotation: Any
    default: Any = inspect.Parameter.empty
    typed: Callable[[Any], Iterable[Any]] | None = None
    """Picks out the parts of a value that the user must have typed, such as an id that no record supplies."""

    def __post_init__(self) -> None:
        if record_types(self.annotation) and self.record is None:
            raise DefinitionError(
                f"Parameter {self.name!r} hides a record inside another type, so its id could be invented. "
                "Take one record type, or a list of one."
            )

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @cached_property
    def base(self) -> Any:
        """The type itself, without `Annotated` or `| None`."""
        return bare(self.annotation)

    @cached_property
    def many(self) -> bool:
        return get_origin(self.base) is list

    @cached_property
    def record(self) -> type[Record] | None:
        item = bare(get_args(self.base)[0]) if self.many else self.base
        return item if isinstance(item, type) and issubclass(item, Record) else None

    @cached_property
    def mark(self) -> str:
        """Which of this module's annotations the parameter carries, in lower case, or ""."""
        marks = (part for part in parts(self.annotation) if isinstance(part, str))
        return next((mark.removeprefix("handrail:") for mark in marks if mark.startswith("handrail:")), "")

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    @cached_property
    def schema(self) -> dict[str, Any]:
        return self.adapter.json_schema()

    @cached_property
    def options(self) -> tuple[Any, ...]:
        """Every JSON value that the parameter accepts, when they can be listed."""
        if self.base is bool:
            return (True, False)
        if get_origin(self.base) is Literal:
            return get_args(self.base)
        return tuple(member.value for member in getattr(self.base, "__members__", {}).values())

    def each(self, value: Any) -> list[Any]:
        """The items of an argument, whether the parameter takes one or a list."""
        return value if self.many else [value]

    def parse(self, value: Any) -> Any:
        """The Python value for a JSON one. Values are read strictly, so that "4" or true is never a 4."""
        return self.adapter.validate_json(json.dumps(value), strict=self.record is None)

    def dump(self, value: Any) -> Any:
        return self.adapter.dump_python(value, mode="json", by_alias=True, warnings=False)


def bare(annotation: Any) -> Any:
    if get_origin(annotation) is Annotated:
        return bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        others = [member for member in get_args(annotation) if member is not NoneType]
        if len(others) == 1:
            return bare(others[0])
    return annotation
