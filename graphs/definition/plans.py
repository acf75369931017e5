"""What an intent's own functions give and get: its declared plan, and its checks on prose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...tools import Offer, Record
from .request import Request

StepDict = Mapping[str, Any]


@dataclass(frozen=True)
class Proposal:
    """A declared plan that is more than a list of steps."""

    steps: Sequence[StepDict] = ()
    then: str = "answer"
    """As in a model's plan: answer, ask, replan, handover, or the name of another intent."""
    say: str = ""
    """The name of a text to show, which `values` fill."""
    values: Mapping[str, Any] = field(default_factory=dict)
    offers: Sequence[Offer] = ()
    notes: Mapping[str, Any] = field(default_factory=dict)
    """JSON values to keep for later turns, as `Request.notes`."""


@dataclass(frozen=True)
class Draft:
    """Something that the model wants to tell the customer, and what is known to be true."""

    text: str
    language: str
    records: Sequence[Record]
    """The intent's catalogue, and all that tools have returned in this conversation."""
    users_words: Sequence[str]


DeclaredPlan = Callable[[Request], Proposal | Sequence[StepDict] | None]
"""A pure function. It returns None when the message holds nothing that it can use."""
ProseCheck = Callable[[Draft], str | None]
"""Returns what is wrong, in words for the model to act on, or None. The audit records the check's name."""
