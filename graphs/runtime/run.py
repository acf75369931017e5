"""What a node is given: the state, parsed, with the caller and the services beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Any

from ...tools import Context, Record
from ...tools.dispatch.dispatcher import Dispatcher
from ...tools.storage.audit import Stamp, Trail
from ..definition.edition import Edition
from ..planning.history import remember, said_by_model
from ..reading.languages import closest
from ..replying.questions import confirmation
from ..replying.render import offers, render, spoken
from ..state import Ask, Caller, Incoming, Memory, Speech, Turn
from .services import Services

SHAPING_SETTINGS = {"timezone", "language", "confirmation_minutes", "turn_seconds"}


@dataclass
class Run:
    services: Services
    caller: Caller
    thread_id: str
    turn: Turn
    memory: Memory
    last_message: Any
    reply: dict[str, Any] | None
    outgoing: list[dict[str, Any]] = field(default_factory=list)
    """Messages that this node adds to the window."""
    _edition: tuple[object, Edition] | None = None

    @property
    def edition(self) -> Edition:
        chosen = self.turn.versions, self.turn.language, self.turn.place
        if not self._edition or self._edition[0] != chosen:
            self._edition = chosen, self.services.edition(*chosen)
        return self._edition[1]

    @property
    def now(self) -> datetime:
        """When the message arrived, on the customer's own clock."""
        now = datetime.fromisoformat(self.turn.now)
        return now.astimezone(self.turn.place.zone or self.services.zone or now.tzinfo)

    @property
    def ctx(self) -> Context:
        turn, scopes = self.turn, frozenset(self.caller.scopes)
        now = self.now.astimezone(self.services.zone or self.now.tzinfo)
        user, turn_id = self.caller.user_id, turn.trail.turn_id
        more: dict[str, Any] = {"message_id": turn.message_id, **vars(turn.place)}
        return Context(user, scopes, self.thread_id, turn_id, now, turn.language, **more)

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.thread_id, self.caller.user_id, self.services.assistant.name, self.edition.labels)

    async def catalogue(self) -> Sequence[Record]:
        return await self.services.catalogue(self.turn.task.catalogue, self.edition.tools)

    def dispatcher(self, intent: str, trail: Trail) -> Dispatcher:
        services, edition = self.services, self.edition
        return Dispatcher(
            services.store,
            services.backend,
            edition.subset(intent),
            replace(self.ctx, intent=intent),
            self.stamp,
            trail,
            edition.budget.seconds - self.turn.spent.seconds,
            edition.tools,
            partial(confirmation, edition.words),
            edition.words.on_clock,
            self.turn.rehearsal,
            self._catalogues,
        )

    async def _catalogues(self) -> dict[str, Sequence[Record]]:
        listed, tools = self.turn.task.catalogue, self.edition.tools
        return {tool: await self.services.catalogue({tool: name}, tools) for tool, name in listed.items()}

    async def danger_in(self, message: Incoming, *, is_label: bool) -> str:
        """A label is our own wording, but any word of the customer's may describe an emergency."""
        if is_label:
            self.services.tapped.append(message.id)
        return "" if is_label else await self.services.screen(message.content)

    def hear(self, message: Incoming, *, sets_language: bool) -> None:
        """Make `message` the one being answered, and record all that a replay needs to send it again."""
        turn, memory, services = self.turn, self.memory, self.services
        turn.message_id, turn.now = message.id, services.now().isoformat()
        turn.versions = services.versions.choose(self.caller, turn.versions)
        turn.place = self.caller.place
        # The caller's own language is kept through an "ok", as the conversation's is.
        current = memory.language or closest(turn.place.locale, services.assistant.spoken) or ""
        if sets_language or not memory.language:
            memory.language = services.language_of(message.content, current) or current
        turn.language = services.edition({}, memory.language, turn.place).language
        memory.emails = dict(list({**memory.emails, **message.emails}.items())[-10:])
        private = {"message": message.model_dump(exclude_defaults=True), "user_id": self.caller.user_id}
        settings = services.settings.model_dump(mode="json", include=SHAPING_SETTINGS, exclude_none=True)
        turn.local_first = services.reads_first(turn.versions["model"])
        settings |= {"local_first": True} if turn.local_first else {}
        place = {name: value for name, value in vars(turn.place).items() if value}
        turn.trail.note(
            "message",
            private=private,
            now=turn.now,
            scopes=sorted(self.caller.scopes),
            settings=settings,
            **place,
        )

    async def deliver(self) -> None:
        """Render the reply, record it before anyone sees it, and strike off what it has told."""
        turn, memory, edition = self.turn, self.memory, self.edition
        if turn.modelless or turn.spent.model_calls:
            explain, memory.told_modelless = turn.modelless and not memory.told_modelless, turn.modelless
        else:
            explain = False
        reply = render(turn, edition, self.thread_id, explain_no_model=explain)
        self.reply = reply.model_dump(mode="json")
        spent = {
            "usage": reply.usage.model_dump(exclude_defaults=True),
            "rounds": sum(t.rounds for t in turn.tasks),
        }
        turn.trail.note("reply", turn.task.intent, reply.status, self.reply, path=turn.path, **spent)
        await self.services.store.record(self.stamp, turn.trail)

        # Studio's chat shows nothing but messages, so there the cards are spelled out.
        cards = (" · ".join((f"- {c['label']}", *c["details"])) for c in reply.cards if self.services.demo)
        numbered = (f"{number}. {choice.label}" for number, choice in enumerate(reply.choices, 1))
        content = "\n".join((reply.text, *cards, *numbered))
        name = f"{turn.message_id}-{self.services.assistant.name}"
        self.outgoing.append({"role": "assistant", "type": "ai", "id": name, "content": content})

        speech = spoken(turn, turn.task, edition)
        invites = (
            speech.text
            and not turn.question
            and (isinstance(turn.task.ending, Ask) or speech.kind == "prose")
        )
        memory.last_reply = "guidance" if turn.danger else "invitation" if invites else "plain"
        memory.last_reply = "offer" if speech.kind == "offer" else memory.last_reply
        memory.offers, memory.intent = offers(turn, edition), turn.task.intent or memory.intent
        for task in turn.tasks:
            task.said += said_by_model(spoken(turn, task, edition))
        if not turn.question:
            remember(turn, memory, edition)
        for task in turn.tasks:
            task.speech, task.offers = Speech(), []
            for step in task.steps:
                step.mark_told()
        turn.remarks, turn.handover, turn.set_aside, turn.reported = [], None, None, turn.spent.model_copy()
