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
    intent: str | None = None
    urgent: bool = False
    text: str
    status: Status
    choices: list[Choice] = []
    cards: list[Card] = []
    actions: list[Action] = []
    question_id: str | None = None
    ticket_id: int | None = None
    language: str = "en"
    versions: Versions = Versions()
    usage: Usage = Usage()
    """What this reply added. Replies that share a `turn_id` share one budget."""
