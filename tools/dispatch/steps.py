"""A step of a plan, and the states that it goes through: proposed, bound, confirmed, done."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..definition.outcomes import Result
from ..definition.selectors import Condition
from .seen_records import Source

UNCLEAR = "?"
"""In a step of a plan, the key of the parameters that must be asked for. No parameter can have this name."""


class Terms(BaseModel):
    """What a yes is bound to. If any of it differs when the write would run, the yes is void."""

    digest: str
    """A hash of the tool's declaration, its exact arguments and the user."""
    question: str
    cards: list[str] = Field(default_factory=list)
    preview: Any = None
    times_done: int = 0
    settled: str = ""
    done: list[str] = Field(default_factory=list)


class OnlyIf(BaseModel):
    """A condition on a field of what the tool `of` has returned, or of the terms of its writes."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    of: str
    field: str
    op: Literal["lt", "lte", "gt", "gte", "eq", "ne"]
    value: str

    @property
    def condition(self) -> Condition:
        return Condition(field=self.field, op=self.op, value=self.value)


class Proposed(BaseModel):
    name: Literal["proposed"]


class Bound(BaseModel):
    name: Literal["bound"]
    args: dict[str, Any]
    """As the tool will get them."""


class Confirmed(BaseModel):
    name: Literal["confirmed"]
    args: dict[str, Any]
    terms: Terms


class Done(BaseModel):
    name: Literal["done", "told"]
    """It is `told` once a reply has reported it."""
    args: dict[str, Any] | None = None
    result: Result
    found: list[int] = Field(default_factory=list)
    """Handles of the records in the result."""


class Step(BaseModel):
    tool: str
    args: dict[str, Any] = Field(default_factory=dict)
    """As proposed: values, and selectors in the place of records."""
    unclear: list[str] = Field(default_factory=list)
    """The parameters to ask for although they have a default, or only one record to choose from."""
    guessed: list[str] = Field(default_factory=list)
    """The records that a model has described in its own words. If there is none such, that says nothing."""
    private: list[str] = []
    """The parameters to which code has given a private value, so that no model is shown them."""
    said: str = ""
    """What the tool gets as `ctx.said`."""
    only_if: list[OnlyIf] = Field(default_factory=list)
    filters: list[tuple[str, Condition]] = []
    """By parameter, those that chose a record which `args` now has by its id."""
    cleared: bool = False
    """Its conditions held when they were last tested."""
    tested_on: list[Source] = []
    """The calls on which they held, which a step that is carried over to another turn has not beside it."""
    preview: Any = None
    """A write's terms, once it is ready to be confirmed."""
    round: int = 0
    purpose: Literal["answer", "feed", "refresh"] = "answer"
    """A read that feeds a later step, or refreshes the records that one takes, is not shown."""
    state: Annotated[Proposed | Bound | Confirmed | Done, Field(discriminator="name")] = Proposed(
        name="proposed"
    )

    @property
    def bound(self) -> dict[str, Any] | None:
        return None if isinstance(self.state, Proposed) else self.state.args

    @property
    def result(self) -> Result | None:
        return self.state.result if isinstance(self.state, Done) else None

    @property
    def source(self) -> Source:
        return Source(tool=self.tool, args=self.bound or {}, said=self.said)

    @property
    def is_held(self) -> bool:
        return bool(self.only_if) and not self.cleared

    @property
    def found(self) -> list[int]:
        return self.state.found if isinstance(self.state, Done) else []

    def bind(self, args: dict[str, Any] | None) -> "Step":
        """Fix the arguments, or with None leave them open again. Either way, an earlier yes is spent."""
        self.state = Proposed(name="proposed") if args is None else Bound(name="bound", args=args)
        return self

    def confirm(self, terms: Terms) -> None:
        assert isinstance(self.state, Bound)
        self.state = Confirmed(name="confirmed", args=self.state.args, terms=terms)

    def mark_told(self) -> None:
        if isinstance(self.state, Done):
            self.state.name = "told"

    def finish(self, result: Result, found: list[int] | None = None) -> "Step":
        self.state = Done(name="done", args=self.bound, result=result, found=found or [])
        return self
