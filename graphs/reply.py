"""What a customer gets back: the same value from the terminal, the HTTP API, `Chat` and the graph."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..tools.definition.outcomes import Outcome
from .budget import Usage

Status = Literal["answered", "needs_input", "needs_confirmation", "escalated", "refused"]
Card = dict[str, Any]


class Choice(BaseModel):
    label: str


class Action(BaseModel):
    """How one write ended."""

    tool: str
    outcome: Outcome
    reason: str = ""
    text: str = ""
    result: Any = None


class Versions(BaseModel):
    model: str | None = None
    prompts: str = ""
    tools: str = ""


class Reply(BaseModel):
    """What the terminal, the HTTP API and the Python facade all return."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    thread_id: str
    turn_id: str
    """A turn keeps its id across its questions."""
    intent: str | None = None
    urgent: bool = False
    """The message described an emergency."""
    text: str
    """Plain text, never HTML or Markdown."""
    status: Status
    """`answered`, `needs_input`, `needs_confirmation`, `escalated` or `refused`."""
    choices: list[Choice] = []
    """Each has a `label`. Send back the label or its number."""
    cards: list[Card] = []
    """Each has its record's fields and `type`, and a `label` and `details` that are enough to show it."""
    actions: list[Action] = []
    """Each write that ended. One that waits for an operator is `refused`, with reason `needs_approval`."""
    question_id: str | None = None
    """Set while it waits for an answer."""
    ticket_id: int | None = None
    """Set when it has opened a ticket, or added to one."""
    language: str = "en"
    versions: Versions = Versions()
    """Its `model`, `prompts` and `tools`. The last two carry a hash of their content."""
    usage: Usage = Usage()
    """What this reply added. Replies that share a `turn_id` share one budget."""
