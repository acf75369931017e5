"""The graph's input, state and output. Checkpoints hold all of it as plain JSON."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage
from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from ..tools.dispatch.binding import Step
from ..tools.dispatch.seen_records import Known
from ..tools.storage.audit import Trail
from .budget import Usage

WINDOW = 10

Status = Literal["answered", "needs_input", "needs_confirmation", "escalated", "refused"]


@dataclass
class Caller:
    """Who is speaking: the graph's context. It must come from your authentication, never from chat text."""

    user_id: str = ""
    scopes: list[str] = field(default_factory=list)
    model: str = ""
    """With `prompts` and `tools`: a version from the configured list. Blank means the user's usual one."""
    prompts: str = ""
    tools: str = ""


class Choice(BaseModel):
    label: str


class Action(BaseModel):
    """How one write ended."""

    tool: str
    outcome: Literal["ok", "refused", "failed", "partial", "unknown"]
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
    cards: list[dict[str, Any]] = []
    actions: list[Action] = []
    question_id: str | None = None
    ticket_id: int | None = None
    language: str = "en"
    versions: Versions = Versions()
    usage: Usage = Usage()
    """What this reply added. Replies that share a `turn_id` share one budget."""


class Message(BaseModel):
    """A user's message, already cleaned and masked."""

    id: str
    content: str
    question_id: str | None = None
    """The question that was open when it was sent: "" for none, and None if that is not known."""
    emails: dict[str, str] = {}

    def stored(self) -> dict[str, Any]:
        """As the `messages` window holds it. LangGraph's clients tell the speaker by `type`."""
        return {"role": "user", "type": "human", **self.model_dump(exclude_defaults=True)}


class Tap(BaseModel):
    """A tap answer that starts a turn."""

    label: str
    intent: str = ""
    steps: list[dict[str, Any]] = []
    text: str = ""
    screened: bool = False


class Question(BaseModel):
    id: str
    kind: Literal["value", "choice", "confirmation"]
    step: int
    param: str = ""
    index: int = 0
    digest: str = ""
    text: str
    labels: list[str] = []
    values: list[Any] = []
    asked_at: str


class Turn(BaseModel):
    """One request, from its message to its last reply, across any pauses."""

    trail: Trail
    message_id: str = ""
    text: str = ""
    answers: list[str] = []
    now: str = ""
    language: str = "en"
    versions: dict[str, str] = {}
    path: list[str] = []
    rehearsal: bool = False
    """The turn is on a fork, so no write may start, even in a later run that answers its question."""

    intent: str = ""
    sure: bool = False
    guesses: list[str] = []
    """Where to try next if the router was unsure and this intent has no use for the message."""
    likely: list[str] = []
    """The intents that an unsure message most resembles, and how much it resembles the first."""
    confidence: float = 0
    visited: list[str] = []
    waiting: list[str] = []
    clauses: dict[str, str] = {}
    """For a message with several requests, the words that belong to each intent."""
    urgent: str = ""
    screened: bool = False
    tools: list[str] = []
    catalogue: dict[str, str] = {}

    preset: list[dict[str, Any]] = []
    """Steps from a tap answer, which stand in for a plan."""
    tapped: bool = False
    """`text` is the label of such a tap. It is worded for the screen, so it may show private fields."""
    carried: list[Step] = []
    """Steps that were waiting on a question when this message replaced it."""
    misses: int = 0
    rounds: int = 0
    problem: str = ""
    modelless: bool = False
    steps: list[Step] = []
    then: str = "answer"
    say: str = ""
    prose: bool = False
    """`say` is the model's, written before this round's results were known."""
    taps: list[Tap] = []

    question: Question | None = None
    asked: int = 0
    typed: bool = False
    """The answer to the question came as a new message rather than as a resume."""
    notes: list[str] = []
    refused: bool = False
    handover: str = ""
    queue: str = "support"
    ticket: int | None = None

    spent: Usage = Field(default_factory=Usage)
    reported: Usage = Field(default_factory=Usage)


class Memory(BaseModel):
    """What a thread keeps between turns. Every part of it is bounded."""

    owner: str = ""
    turns: int = 0
    language: str = ""
    intent: str = ""
    known: Known = Field(default_factory=Known)
    history: list[tuple[str, str]] = []
    """What a model may read of earlier turns. Replies can hold private fields, so only their gist is here."""
    taps: list[Tap] = []
    invited: bool = False
    """The last reply asked something in prose, so a bare yes or no means something."""
    last: dict[str, dict[str, Any]] = {}
    notes: dict[str, Any] = {}
    emails: dict[str, str] = {}
    told_modelless: bool = False


def window(old: list[Any], new: list[Any]) -> list[Any]:
    return [*old, *new][-WINDOW:]


class Input(TypedDict):
    # Stored as dicts. Studio offers its chat mode to a graph whose schema has LangChain's message types.
    messages: Annotated[list[AnyMessage], window]


class Output(Input):
    reply: dict[str, Any] | None


class State(Output):
    turn: dict[str, Any]
    memory: dict[str, Any]
