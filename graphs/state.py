"""The graph's state: a turn, its tasks, and what the thread remembers. Checkpoints hold it as plain JSON."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Annotated, Any, Literal

from langchain_core.messages import AnyMessage
from pydantic import BaseModel, Field, SerializerFunctionWrapHandler, model_serializer
from typing_extensions import TypedDict

from ..tools import Offer
from ..tools.dispatch.seen_records import SeenRecords
from ..tools.dispatch.steps import OnlyIf, Step, Terms
from ..tools.storage.audit import Trail
from .budget import Usage
from .definition.place import Place

WINDOW = 10
MAX_MISSES = 3


@dataclass
class Caller:
    """Who is speaking: the graph's context. It must come from your authentication, never from chat text."""

    user_id: str = ""
    """The customer's id, from your own authentication."""
    scopes: list[str] = field(default_factory=list)
    """The permissions that the customer holds."""
    model: str = ""
    """With `prompts` and `tools`: a version from the configured list. Blank means the user's usual one."""
    prompts: str = ""
    """The version of the texts to use, if not the usual one."""
    tools: str = ""
    """The version of the tools to use, if not the usual one."""
    timezone: str = ""
    """An IANA name. It settles what "today" is, and the clock in which times are shown."""
    locale: str = ""
    """A language tag, such as es-MX. It gives the first language, and how dates and sums are written."""

    @property
    def place(self) -> Place:
        return Place.of(self.timezone, self.locale)


class Incoming(BaseModel):
    """A user's message, already cleaned and masked."""

    id: str
    content: str
    question_id: str | None = None
    """The question that was open when it was sent: "" for none, and None if that is not known."""
    emails: dict[str, str] = Field(default_factory=dict)
    number: str = ""
    """If the message is nothing but a number that is masked: that number, sealed."""

    def stored(self) -> dict[str, Any]:
        """As the `messages` window holds it. LangGraph's clients tell the speaker by `type`."""
        return {"role": "user", "type": "human", **self.model_dump(exclude_defaults=True)}


class _Ending(BaseModel):
    """Where a task goes from here. Defaults are left out of checkpoints, but the tag never is."""

    @model_serializer(mode="wrap")
    def _tagged(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {"to": vars(self)["to"], **dump(self)}


class Reroute(_Ending):
    """The task has a new route, and needs that intent's tools."""

    to: Literal["reroute"] = "reroute"


class Answer(_Ending):
    """The task's steps finish it."""

    to: Literal["answer"] = "answer"


class Ask(_Ending):
    """The request is unclear, so the customer is asked for more."""

    to: Literal["ask"] = "ask"


class Replan(_Ending):
    """The planner goes on once it has seen the results, or the `problem` that a tool found."""

    to: Literal["replan"] = "replan"
    problem: str = ""
    write: str = ""
    """The write that the reads are meant for, so that the customer can be told if it does not follow."""


class Handover(_Ending):
    """A person must take over. With `danger`, it is an emergency of that kind."""

    to: Literal["handover"] = "handover"
    reason: str
    queue: str = "support"
    danger: str = ""
    ticket: int | None = None

    @classmethod
    def urgent(cls, danger: str) -> "Handover":
        return cls(reason="urgent", queue="urgent", danger=danger)


class MovedOn(_Ending):
    """The customer sent something else in the place of an answer."""

    to: Literal["moved_on"] = "moved_on"
    asked: str = ""
    """The question that they left open, as a model may read it."""
    terms: list[Terms] = Field(default_factory=list)
    choice: str = ""
    """The parameter for which they were to choose a record."""
    agreed: bool = False
    """The message opens with a yes to those terms, and says more. It counts if the new plan has the same."""


Ending = Reroute | Answer | Ask | Replan | Handover | MovedOn


class Route(BaseModel):
    """Which intent a task is given to, and why."""

    intent: str = ""
    how: Literal[
        "sure", "read", "field", "tap", "rerouted", "next_request", "unsure", "follow_up", "guess"
    ] = "sure"
    """With "read" the reader has settled it, and with "field" the message asks about a record on screen."""
    confidence: float = 1
    likely: list[str] = Field(default_factory=list)
    """The intents that an unsure message most resembles. `confidence` is for the first."""
    guesses: list[str] = Field(default_factory=list)
    """Where to try next if this intent is a guess and has no use for the message."""

    @property
    def sure(self) -> bool:
        return self.how not in ("unsure", "follow_up", "guess")


class Speech(BaseModel):
    """Words for the next reply, other than a receipt or a question."""

    text: str = ""
    kind: Literal["plain", "refusal", "prose", "offer", "unread", "guess"] = "plain"
    """`prose` is the model's, written before the results of its round were known.

    `unread` tells of words that were not followed, and `guess` of what the message was taken to mean.
    """
    written: str = ""
    """Prose as the model wrote it, before its references were filled in."""
    about: list[tuple[str, dict[str, Any]]] | None = None
    """The kind and data of each record that prose is about. If it names them, no other card is shown."""
    offers: list[Offer] = Field(default_factory=list)


class Task(BaseModel):
    """One request in a message."""

    text: str = ""
    route: Route = Field(default_factory=Route)
    tried: list[str] = Field(default_factory=list)
    """The intents that it has been given to."""
    tools: list[str] = Field(default_factory=list)
    catalogue: dict[str, str] = Field(default_factory=dict)
    handed: dict[str, Any] | None = None
    """A model's plan for this intent, made while the task had another."""
    rounds: int = 0
    steps: list[Step] = Field(default_factory=list)
    speech: Speech = Field(default_factory=Speech)
    offers: list[Offer] = Field(default_factory=list)
    """What the tool of the last step that is shown has suggested."""
    said: list[str] = Field(default_factory=list)
    """What the model has told the customer so far, for its history."""
    only_if: list[OnlyIf] = Field(default_factory=list)
    returns: int = 0
    """How often its question has come back after a side question."""
    misses: int = 0
    """How often its question has got no usable answer."""
    ending: Ending = Field(default_factory=Reroute, discriminator="to")

    @property
    def intent(self) -> str:
        return self.route.intent

    @property
    def pending(self) -> list[Step]:
        return [step for step in self.steps if step.result is None]

    @property
    def this_round(self) -> list[Step]:
        return [step for step in self.steps if step.round == self.rounds]


class Question(BaseModel):
    """What one step of the task waits for, or the one confirmation of several."""

    id: str
    kind: Literal["value", "choice", "confirmation"]
    steps: list[int]
    param: str = ""
    index: int = 0
    terms: list[Terms] = Field(default_factory=list)
    text: str
    labels: list[str] = Field(default_factory=list)
    values: list[Any] = Field(default_factory=list)
    asked_at: str


class Turn(BaseModel):
    """One message, from its arrival to its last reply, across any questions."""

    trail: Trail = Trail(turn_id="")
    path: list[str] = Field(default_factory=list)
    rehearsal: bool = False
    """The turn is on a fork, so no write may start, even in a later run that answers its question."""

    message_id: str = ""
    """With the next four: of the message being answered, which may be the answer to a question."""
    now: str = ""
    language: str = "en"
    place: Place = Place()
    versions: dict[str, str] = Field(default_factory=dict)

    text: str = ""
    answers: list[str] = Field(default_factory=list)
    tapped: Offer | None = None
    warned: bool = False
    """The customer has had emergency guidance for these words, and has chosen to go on."""
    follows_write: bool = False
    """Whether an earlier turn of the thread tried a write."""

    tasks: list[Task] = Field(default_factory=list)
    """Those that have been taken up. The last is being worked on."""
    waiting: list[Task] = Field(default_factory=list)
    set_aside: Task | None = None
    """The task whose question this message did not answer, with the steps that it had left."""
    question: Question | None = None
    asked: int = 0
    handover: Handover | None = None
    remarks: list[Speech] = Field(default_factory=list)
    modelless: bool = False
    local_first: bool = False
    """The model is asked only about what the reader cannot wholly account for."""

    spent: Usage = Field(default_factory=Usage)
    reported: Usage = Field(default_factory=Usage)

    @property
    def today(self) -> date:
        """On the customer's own clock."""
        now = datetime.fromisoformat(self.now)
        return now.astimezone(self.place.zone or now.tzinfo).date()

    @property
    def task(self) -> Task:
        return self.tasks[-1]

    @property
    def left_open(self) -> MovedOn:
        """The question that this turn's message came in the place of an answer to, or an empty one."""
        ending = self.set_aside and self.set_aside.ending
        return ending if isinstance(ending, MovedOn) else MovedOn()

    @property
    def steps(self) -> list[Step]:
        return [step for task in self.tasks for step in task.steps]

    @property
    def tried(self) -> list[str]:
        return [intent for task in self.tasks for intent in task.tried]

    @property
    def needs_ticket(self) -> bool:
        return self.handover is not None and self.handover.ticket is None

    @property
    def danger(self) -> str:
        return self.handover.danger if self.handover else ""

    def remark(self, text: str, kind: Literal["plain", "refusal", "unread", "guess"] = "plain") -> None:
        self.remarks.append(Speech(text=text, kind=kind))

    def over_budget(self, limit: str) -> None:
        self.trail.note("guard", "budget", "refused", limit=limit)
        self.handover = Handover(reason="budget")


class Memory(BaseModel):
    """What a thread keeps between turns. Every part of it is bounded."""

    owner: str = ""
    turns: int = 0
    language: str = ""
    intent: str = ""
    seen: SeenRecords = Field(default_factory=SeenRecords)
    history: list[tuple[str, str]] = Field(default_factory=list)
    """What a model may read of earlier turns. Replies can hold private fields, so only their gist is here."""
    unplanned: list[tuple[int, str]] = Field(default_factory=list)
    """With its turn's number, each of the last messages that went to a person or to the documents."""
    offers: list[Offer] = Field(default_factory=list)
    last_reply: Literal["plain", "invitation", "offer", "guidance"] = "plain"
    """An invitation asked something in words, so a bare yes or no means something.

    An offer proposed one intent.
    """
    last_write: Literal["", "tried", "awaiting"] = ""
    last: dict[str, dict[str, Any]] = Field(default_factory=dict)
    notes: dict[str, Any] = Field(default_factory=dict)
    emails: dict[str, str] = Field(default_factory=dict)
    told_modelless: bool = False
    model_failed: bool = False
    """The model's answer to one of the messages was rejected even after its repair."""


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
