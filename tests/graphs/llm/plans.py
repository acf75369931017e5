"""A plan schema like the graph's own, for the gateway's tests."""

from datetime import date
from typing import Literal

from handrail.graphs.llm import ModelRequest
from pydantic import BaseModel, Field


class Condition(BaseModel):
    field: str
    op: Literal["eq", "lt", "gt"]
    value: str | float | bool


class Selector(BaseModel):
    where: list[Condition] = Field(max_length=4)
    all: bool = False


class Book(BaseModel):
    people: int = Field(ge=1, le=12, description="How many are coming")
    day: date | None = None
    seats: int = 2
    table: str | Selector | None
    tool: Literal["book"]


class Pay(BaseModel):
    tool: Literal["pay"] = "pay"
    amount: int = Field(gt=0)
    order: Selector


class Plan(BaseModel):
    steps: list[Book | Pay] = Field(max_length=6)
    then: Literal["answer", "ask"]


SCHEMA = Plan.model_json_schema()
DONE = {"steps": [], "then": "answer"}


def request(*messages, **options):
    return ModelRequest("Plan the steps.", messages or (("user", "Hello"),), SCHEMA, **options)
