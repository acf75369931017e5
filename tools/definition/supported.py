"""Which types a tool may take and return. Each problem says what to write instead."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, get_args, get_origin
from uuid import UUID

import pydantic
from pydantic import BaseModel, TypeAdapter
from pydantic.alias_generators import to_snake
from pydantic.fields import FieldInfo

from ..json_schema import read_shape
from .annotations import COLLECTIONS, all_parts, bare, field_types, is_a, parts
from .params import Param
from .records import Record, record_types
from .round_trip import ADVICE, seems_steady

VALUES = (str, int, float, Decimal, date, time, timedelta, Enum, NoneType, pydantic.AnyUrl, pydantic.EmailStr)
VALUES += (pydantic.AwareDatetime, pydantic.FutureDatetime, pydantic.PastDatetime, pydantic.NaiveDatetime)
VALUES += (pydantic.FutureDate, pydantic.PastDate)
"""What a plan can state. A parameter is one of these, or a union, collection or model of them."""
SECRETS = (pydantic.Secret, pydantic.SecretStr, pydantic.SecretBytes)
MAX_DEPTH = 7  # a plan adds three levels, and OpenAI allows ten
ID = re.compile(r"(^|_)(id|uid|pk|uuid|guid|identifier)s?(_?\d+|_list|_(of|for|to)_.*)?$|(uu|gu)ids?$")
OWNERS = {"user", "customer", "patient", "member", "account", "tenant"}


def param_problems(param: Param, about: str) -> Iterator[str]:
    """`about` is the tool's name and description, whose words tell `visaid` from `unsaid`."""
    if param.fields and record_types(param.annotation):
        yield from (problem for field in param.fields.values() for problem in param_problems(field, about))
        return
    held = [] if param.record else all_parts(param.annotation)
    named = [(param.name, param.annotation), *(field for part in held for field in field_types(part).items())]
    for name, hint in named if held else ():
        if bare(hint) is not bool and any(is_id(n, about) for n in (name, param.alias, *_other_names(hint))):
            yield (
                f"has {name!r} as a plain id, which a model could invent. "
                "Take the Record instead, or mount the function as it is with Toolkit. "
                "The user's own id is ctx.user_id"
            )
    for part, kind in _types(held):
        if is_a(kind, (set, frozenset)) and part != param.base:
            yield "has a set inside another type, where its order could change. Use a list"
        is_collection = kind in (*COLLECTIONS, Sequence) and get_args(part)
        if not (is_a(kind, VALUES) or is_collection or field_types(kind)):
            yield (
                f"holds {getattr(kind, '__name__', kind)}, which a plan cannot state. Use str, a number, "
                "bool, a date, time or timedelta, a Literal or Enum, or list[...] or a model of those"
            )
    if param.mark in ("phone", "email") and param.item is not str:
        yield "mixes Phone or Email with another type. Give each a parameter of its own"
    if param.mark == "latest" and not param.record:
        yield "is the Latest of something that is no Record. Write Latest[YourRecord]"
    if not seems_steady(param):
        yield f"changes each time that it is validated. {ADVICE}"
    if any(isinstance(part, FieldInfo) and part.exclude and not part.is_required() for part in held):
        yield "has an excluded field, whose value would be lost on its way to the tool. Remove exclude"
    yield from _unstorable(held)
    schema = {"properties": {param.name: param.schema}, "required": [param.name]} if held else None
    if schema and read_shape(schema | {"$defs": param.schema.get("$defs", {})}).depth > MAX_DEPTH + 1:
        yield f"is nested more than {MAX_DEPTH} levels deep. Flatten it"
    for value in (*param.options, *([] if param.required or param.default is None else [param.default])):
        try:
            param.parse(param.dump(value))
        except ValueError:
            yield f"has the default or option {value!r}, which does not fit its type. Change one of them"


def result_problems(annotation: Any) -> Iterator[str]:
    held = all_parts(annotation)
    for _, kind in _types(held):
        # A result is read back from its JSON, where a date, say, is a string.
        if getattr(kind, "model_config", {}).get("strict") and not all(
            is_a(inner, (str, int, float, NoneType, list, dict, BaseModel)) and not is_a(inner, Enum)
            for _, inner in _types(all_parts(kind))
        ):
            yield f"holds {kind.__name__}, which is too strict to read its own JSON. Remove strict=True"
        is_stored = is_a(kind, (str, Enum, BaseModel, Mapping, *COLLECTIONS)) or kind is Sequence
        if is_a(kind, SECRETS) or (is_a(kind, Iterable) and not is_stored):
            yield f"holds {kind.__name__}, which cannot be stored. Use a list, a str or Private[str]"
        if is_a(kind, Record) and "kind" in field_types(kind):
            yield f"holds {kind.__name__}, whose field 'kind' hides the name of its type. Rename the field"
        if is_a(kind, Record) and not is_a(bare(field_types(kind)["id"]), (str, int)):
            yield f"holds {kind.__name__}, whose id is not text. Declare id: str"
    yield from _unstorable(held)
    TypeAdapter(annotation).json_schema(mode="serialization")


def _types(held: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    """The parts that are types, each with its class."""
    for part in held:
        kind = get_origin(part) or part
        if isinstance(kind, type | TypeVar) and kind not in (Annotated, UnionType):
            yield part, kind


def _unstorable(held: Sequence[Any]) -> Iterator[str]:
    """A value is kept as JSON, so a model must be able to read what it writes."""
    for model in (part for part in held if is_a(part, BaseModel)):
        if model.model_computed_fields and model.model_config.get("extra") == "forbid":
            yield f"holds {model.__name__}, which forbids the fields that it computes. Use a plain property"
        for name, field in model.model_fields.items():
            read = getattr(field.validation_alias, "choices", [field.validation_alias or name])
            by_name = any(map(model.model_config.get, ("validate_by_name", "populate_by_name")))
            read = [*read, name] if by_name else read
            if (field.serialization_alias or name) not in read or (field.exclude and field.is_required()):
                yield (
                    f"holds {model.__name__}, which does not write {name!r} as it reads it. "
                    "Use Field(alias=...) for another name, and Private[...] in place of exclude"
                )


def _other_names(hint: Any) -> list[str]:
    """A field's aliases, and the names of its types, such as UUID or OrderId."""
    held = list(parts(hint))
    aliases = [name for f in held if isinstance(f, FieldInfo) for name in (f.alias, f.serialization_alias)]
    names = ["uuid" if is_a(part, UUID) else getattr(part, "__name__", "") for part in held]
    return [name for name in (*aliases, *names) if name]


def is_id(name: str, about: str) -> bool:
    words = to_snake(re.sub(r"IDs", "Ids", name)).strip("_")
    nouns = {word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", about.lower())} | OWNERS
    joined = re.search(r"([a-z]+)ids?$", words)
    return bool(ID.search(words) or (joined and (joined[1] in nouns or not _ends_in_a_word(joined[0]))))


def _ends_in_a_word(name: str) -> bool:
    """As `valid` and `amountpaid` do, and `invoiceid` does not."""
    from simplemma import is_known

    return any(is_known(name[at:], "en") for at in range(max(1, len(name.removesuffix("s")) - 3)))
