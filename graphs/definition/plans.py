"""What an intent's own functions give and get: its declared plan, and its checks on prose."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...tools import Offer, Record
from ..reading import Span

StepDict = Mapping[str, Any]
DROP = "drop-pending"
"""The ending that turns down the steps which were waiting for an answer. No intent can have this name."""


@dataclass(frozen=True)
class Proposal:
    """A declared plan that is more than a list of steps."""

    steps: Sequence[StepDict] = ()
    then: str = "answer"
    """As in a model's plan: answer, ask, replan, handover, or the name of another intent."""
    say: str = ""
    """The name of a text to show, which `values` fill."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """The values that fill the text of `say`."""
    offers: Sequence[Offer] = ()
    """Next steps to show as choices under the reply."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """JSON values to keep for later turns, as `Request.notes`."""
    unread: Sequence[str] = ()
    """The customer's words for what the steps leave out of account. They are told."""
    read: Sequence[Span] | None = None
    """The stretches of the message that it has surely used. If they are given, the rest is checked for it."""
    unsure: Sequence[str] | None = None
    """The clauses that it has not fully followed, or an empty list for a doubt about no clause in particular.

    The customer is told. If `read` is given, the clauses are worked out.
    """
    guessed: bool = False
    """That the message is for this intent is only a guess. With no model, the customer is told of it."""
    whole: bool = False
    """It accounts for every word of the message, so a model could add nothing and is not asked."""
    definite: bool = False
    """The message states a value for one of the steps."""
    preliminary: str = ""
    """The name of a tool, if the steps only read what is needed to plan it. The plan is then asked again."""
    about: Sequence[Record] = ()
    """Records of the conversation to show as cards with `say`. They become the list under discussion."""


@dataclass(frozen=True)
class Draft:
    """Something that the model wants to tell the customer, and what is known to be true."""

    text: str
    language: str
    records: Sequence[Record]
    """The intent's catalogue, and all that tools have returned in this conversation."""
    users_words: Sequence[str]


ProseCheck = Callable[[Draft], str | None]
"""Returns what is wrong, in words for the model to act on, or None. The audit records the check's name."""
