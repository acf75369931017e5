"""Declaring a tool from source text, and taking it through a whole conversation."""

import sys
import types
from contextlib import contextmanager

from handrail.app import Chat
from handrail.graphs import Assistant, Intent
from handrail.graphs.llm.wire import wire_schema
from jsonschema import validate

from tests.support.korea import IN_KOREA
from tests.support.provider_schemas import check_bedrock_schema, check_openai_schema
from tests.support.providers import fill
from tests.support.talk import Talk, plan

PRELUDE = """
import functools, enum, sqlalchemy as sa
from collections.abc import *
from dataclasses import dataclass
from datetime import *
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, NewType, NotRequired, Optional
from uuid import UUID
from pydantic import BaseModel, ConfigDict, Field, RootModel, SecretStr, computed_field
from typing_extensions import TypeAliasType, TypedDict
from handrail.tools import *

class Size(enum.Enum):
    SMALL = "small"
    LARGE = "large"
class Address(BaseModel):
    street: str
    floor: int = 1
class Parcel(BaseModel):
    to: Address
    fee: Decimal
class Named(BaseModel):
    first_name: str = Field(alias="firstName")
    @computed_field
    @property
    def initial(self) -> str:
        return self.first_name[0]
@dataclass
class Box:
    width: int
    size: Size
class Wish(TypedDict):
    colour: str
    count: NotRequired[int]
class Point(NamedTuple):
    x: int
    y: int
class Cash(BaseModel):
    way: Literal["cash"]
class Card(BaseModel):
    way: Literal["card"]
    months: int
class Tree(BaseModel):
    children: list["Tree"]
class Loan(Record):
    title: str
    due: date
    home: Address | None = None
    boxes: list[Box] = []
Count = TypeAliasType("Count", Annotated[int, Field(ge=1)])
Nickname = NewType("Nickname", str)
calls = []
read = tool(scopes=[], effect="read", sensitivity="personal")
def write(confirm="Use {{ value }}?", receipt="Used {{ value }}."):
    return tool(scopes=[], effect="write", sensitivity="personal", confirm=confirm, receipt=receipt)
"""
REQUEST = "Please do the errand"


def module(source, *, postponed=False):
    """The names that `source` defines. It is a real module, so that string annotations resolve."""
    made = sys.modules["declared"] = types.ModuleType("declared")
    exec("from __future__ import annotations\n" * postponed + PRELUDE + source, vars(made))
    return made


def assistant(*tools, **options):
    return Assistant("shop", "a shop", [Intent("errand", "Do it.", tools, [REQUEST])], **IN_KOREA | options)


@contextmanager
def talking(declared, model=None):
    with Chat(declared, model=model) as chat:
        yield Talk(chat)


def over_the_wire(provider, *steps, then="answer"):
    """A scripted reply that fits the schema which `provider` is sent, and comes back as its answers do."""

    def reply(request):
        wire = wire_schema(request.schema, provider)
        {"openai": check_openai_schema, "bedrock": check_bedrock_schema}[provider](wire.schema)
        answer = fill(wire.schema, plan(*steps, then=then))
        validate(answer, wire.schema)
        return wire.decode(answer)

    return reply
