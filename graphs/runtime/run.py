"""What a node works on: the state, parsed, with the caller and the services beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ...tools import Context, Record, Tool
from ...tools.dispatch.binding import Step
from ...tools.storage.audit import Stamp, Trail
from ..definition.assistant import Assistant, Intent
from ..definition.wording import Wording
from ..reading import language
from ..state import Caller, Memory, Message, Turn
from .intake import receive
from .services import Services
from .versions import NO_MODEL

SHAPING_SETTINGS = {"timezone", "language", "confirmation_minutes"}


class ThreadNotFound(LookupError):
    """There is no such thread, or it is someone else's. The two are deliberately alike."""

    def __init__(self) -> None:
        super().__init__("There is no such conversation for this user.")


@dataclass
class Run:
    services: Services
    caller: Caller
    thread_id: str
    turn: Turn
    memory: Memory
    messages: Sequence[Any]
    reply: dict[str, Any] | None
    rehearsal: bool = False
    said: list[dict[str, Any]] = field(default_factory=list)
    """Messages that this node adds to the window."""

    @property
    def assistant(self) -> Assistant:
        return self.services.assistant

    @property
    def trail(self) -> Trail:
        return self.turn.trail

    @property
    def intent(self) -> Intent:
        return self.assistant.by_name[self.turn.intent]

    @property
    def registry(self) -> dict[str, Tool]:
        return self.assistant.registry[self.turn.versions["tools"]]

    @property
    def words(self) -> Wording:
        return self.assistant.wordings[self.turn.versions["prompts"], self.turn.language]

    @property
    def now(self) -> datetime:
        return datetime.fromisoformat(self.turn.now).astimezone(self.services.settings.timezone)

    @property
    def seconds_left(self) -> float:
        return self.assistant.budget.seconds - self.turn.spent.seconds

    @property
    def calls_left(self) -> int:
        return self.assistant.budget.tool_calls - self.turn.spent.tool_calls

    @property
    def has_model(self) -> bool:
        """Whether a model is configured and has not been found out of reach in this turn."""
        return self.turn.versions["model"] != NO_MODEL and not self.turn.modelless

    @property
    def pending(self) -> list[Step]:
        return [step for step in self.turn.steps if step.result is None]

    @property
    def ctx(self) -> Context:
        scopes, turn = frozenset(self.caller.scopes), self.turn
        return Context(
            self.caller.user_id, scopes, self.thread_id, turn.trail.turn_id, self.now, turn.language
        )

    @property
    def stamp(self) -> Stamp:
        chosen, labels = self.turn.versions, self.assistant.version_labels
        versions = {axis: labels.get((axis, name), name) for axis, name in chosen.items()}
        return Stamp(self.thread_id, self.caller.user_id, self.assistant.name, versions)

    def subset(self, intent: str) -> dict[str, Tool]:
        """An intent's tools, in this turn's version of the tool set."""
        declared = self.assistant.by_name.get(intent)
        return {tool.name: self.registry[tool.name] for tool in declared.tools} if declared else {}

    async def catalogue(self) -> Sequence[Record]:
        return await self.services.catalogue(self.turn.catalogue, self.registry)

    def receive(self, raw: Any) -> Message:
        return receive(raw, keep_emails=self.services.keeps_emails)

    def hear(self, message: Message, *, sets_language: bool = True) -> None:
        """Make `message` the one being answered, and record all that a replay needs to send it again."""
        turn, memory = self.turn, self.memory
        turn.message_id, turn.now = message.id, self.services.now().isoformat()
        turn.versions = self.services.versions.choose(self.caller, turn.versions)
        spoken = language(message.content) if sets_language or not memory.language else None
        memory.language = spoken or memory.language
        turn.language = memory.language or self.services.settings.language
        memory.emails = dict(list({**memory.emails, **message.emails}.items())[-10:])
        private = {"message": message.model_dump(exclude_defaults=True), "user_id": self.caller.user_id}
        settings = self.services.settings.model_dump(mode="json", include=SHAPING_SETTINGS)
        self.trail.note(
            "message", private=private, now=turn.now, scopes=sorted(self.caller.scopes), settings=settings
        )

    def hand_over(self, reason: str, queue: str = "support") -> None:
        self.turn.handover, self.turn.queue = reason, queue

    def over_budget(self, what: str) -> None:
        self.trail.note("guard", "budget", "refused", limit=what)
        self.hand_over("budget")
