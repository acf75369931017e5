"""What a developer decides about a mounted tool. None of it is ever taken from the tool's source."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property
from inspect import iscoroutinefunction
from types import NoneType
from typing import Any, Literal, get_origin
from uuid import UUID

from pydantic import BaseModel, TypeAdapter

from ..definition.annotations import item_type, parts
from ..definition.outcomes import Text
from ..definition.records import Record, record_types, visible_fields
from ..definition.supported import result_problems
from ..definition.tool import Effect, Sensitivity
from ..errors import DefinitionError

CLOSED = (int, float, Decimal, date, time, timedelta, UUID, Enum, NoneType)


@dataclass(frozen=True, kw_only=True)
class Use:
    """The terms on which a tool is mounted.

    Arguments go by their source's names for them, and a field of one by a path such as `items.product_id`.
    """

    scopes: Collection[str]
    """This and the next two are as for `@tool`."""
    effect: Effect
    sensitivity: Sensitivity

    pin: Mapping[str, Any] = field(default_factory=dict)
    """Arguments that code gives: a value, or a function of the `Context`. The model never sees them."""
    records: Mapping[str, type[Record] | tuple[type[Record], str]] = field(default_factory=dict)
    """Arguments that only a returned record can give: its type, or its type and the field to send."""
    typed: Collection[str] = ()
    """Arguments that must be the user's own words, such as an id that is safe for anyone to give."""
    composed: Collection[str] = ()
    """A write's texts that the model may word."""
    omit: Collection[str] = ()
    """Optional arguments that are never sent."""
    types: Mapping[str, Any] = field(default_factory=dict)
    """Annotations as `@tool` takes them, in place of the source's: a model for a free-form object, say."""

    returns: Any = None
    """The result's type, such as `list[Issue]`. Without it the result is text, for the user alone."""
    pick: Callable[[Any], Any] | None = None
    """Turns the server's JSON into what `returns` describes."""
    trusted: Collection[str] = ()
    """Text fields of those records that the model may read. Any other must be `Private`."""

    next_page: Callable[[Any], Mapping[str, Any] | None] | None = None
    """For OpenAPI: from a page's JSON, the query values that fetch the next page, or None after the last."""
    refusals: Mapping[int, Text] = field(default_factory=dict)
    """For OpenAPI: the 4xx statuses that mean a rule forbids the call, each with the customer's wording."""

    name: str | None = None
    """This and `description` replace the source's."""
    description: str | None = None
    confirm: Text | None = None
    """By default the confirmation lists each argument."""
    receipt: Text | None = None
    """By default the receipt says that it was done, and quotes any text."""
    timeout: float = 5
    """This and `on_failure` are as for `@tool`."""
    on_failure: Literal["apologize", "escalate"] | None = None
    atomic: bool = False
    """The server undoes a write for which it reports an error, so that is `failed` and not `unknown`."""

    def __post_init__(self) -> None:
        for option in ("scopes", "typed", "composed", "omit", "trusted"):
            if isinstance(names := getattr(self, option), str):
                raise DefinitionError(f"{option} takes a list of names: write {option}=[{names!r}].")
        if twice := [name for name in self.mentioned if self.mentioned.count(name) > 1]:
            raise DefinitionError(
                f"Argument {twice[0]!r} can only be one of pinned, a record, typed and so on."
            )
        if strays := [status for status in self.refusals if status not in range(400, 500)]:
            raise DefinitionError(f"refusals takes statuses from 400 to 499, and so not {strays[0]!r}.")
        if problem := next(result_problems(self.returns), None):
            raise DefinitionError(f"returns {problem}.")
        if any(map(iscoroutinefunction, (*self.pin.values(), self.pick, self.next_page))):
            raise DefinitionError("pin, pick and next_page take plain functions, and not async ones.")
        if self.pick and self.returns is None:
            raise DefinitionError("pick needs returns, the type of what it picks.")
        for name in self.records:
            record, sent = self.source(name)
            if (
                not (isinstance(record, type) and issubclass(record, Record))
                or sent not in record.model_fields
            ):
                raise DefinitionError(f"records[{name!r}] must be a Record type, or one and a field of it.")
        for record in record_types(self.returns) if self.sensitivity != "private" else ():
            if exposed := [name for name in _text_fields(record) if name not in ("id", *self.trusted)]:
                raise DefinitionError(
                    f"{record.__name__}.{exposed[0]} would show a server's text to the model. "
                    f"Make it Private[...], or accept that with trusted=[{exposed[0]!r}]."
                )

    @property
    def mentioned(self) -> list[str]:
        return [*self.pin, *self.records, *self.typed, *self.composed, *self.omit, *self.types]

    @property
    def writes(self) -> bool:
        return self.effect != "read"

    @property
    def returns_many(self) -> bool:
        return item_type(self.returns) is not None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.returns)

    def source(self, argument: str) -> tuple[type[Record], str]:
        given = self.records[argument]
        return given if isinstance(given, tuple) else (given, "id")


def _text_fields(model: type[BaseModel], seen: frozenset[type] = frozenset()) -> Iterator[str]:
    """The visible fields that can hold any words at all."""
    for name in visible_fields(model):
        for part in parts(model.model_fields[name].annotation):
            if isinstance(part, type) and issubclass(part, BaseModel):
                open_ended = part not in seen and any(_text_fields(part, seen | {model}))
            else:
                open_ended = get_origin(part) is None and not _is_closed(part)
            if open_ended:
                yield name
                break


def _is_closed(part: Any) -> bool:
    if isinstance(part, type):
        return part is not Any and issubclass(part, CLOSED)
    return not hasattr(part, "__supertype__") and not hasattr(part, "__value__")  # NewType, or an alias
