"""Playing one scenario's user against a Chat, and grading the result."""

import time
import uuid
from collections.abc import Sequence
from datetime import UTC, timedelta

from pydantic import BaseModel

from ...graphs import Caller, Reply
from ...graphs.budget import Usage
from ...graphs.reply import Card
from ...tools import telemetry
from ...tools.digest import digest
from ..chat.facade import Chat
from ..replay.faults import MODEL, by_target
from ..replay.recordings import Unrecorded
from ..replay.stand_ins import Pinned, Recorded, Staged
from ..replay.tape import Taped, rows_after
from .grading import Happened, Rows, grade, table_rows
from .scenario import Expect, Scenario, Utterance

MAX_FOLLOW_UPS = 8


class Run(BaseModel):
    """One run of one scenario."""

    thread_id: str
    problems: list[str] = []
    failed_at: int | None = None
    """The index of the message that failed, if one did."""
    transcript: list[tuple[str, str]] = []
    usage: Usage = Usage()
    latencies: list[float] = []
    """Seconds from each message to its reply."""
    home: str | None = None
    """Where its data was kept, if it was."""


class _Unfilled(Chat):
    async def fill(self, cards: Sequence[Card], language: str) -> list[Card]:
        """A recorded scenario has none of the tables that late text comes from."""
        return list(cards)


class Playthrough:
    def __init__(self, scenario: Scenario, services: Staged, forced: dict[str, str]) -> None:
        """`forced` holds the versions under test, which win over any that the scenario names."""
        self.scenario, self.services, self._forced = scenario, services, forced
        self.chat = _Unfilled(services) if scenario.is_recorded else Chat(services)
        self.run = Run(thread_id=uuid.uuid4().hex)
        scopes = services.assistant.scopes if scenario.scopes is None else scenario.scopes
        self._caller = Caller(scenario.user, scopes, timezone=scenario.timezone, locale=scenario.locale)
        self._versions = services.versions.choose(self._caller)
        self._all, self._last_row = Happened(), 0
        self._before: dict[str, set[str]] = {}

    async def play(self) -> Run:
        scenario, services = self.scenario, self.services
        services.configure(scenario.clock, scenario.settings)
        telemetry.muted.set(isinstance(services, Recorded))  # an export is run inside the service
        await services.start()
        expectations = [scenario.expect, *(message.expect for message in scenario.messages)]
        self._before = {t: set(map(digest, self._rows(t))) for expect in expectations for t in expect.data}
        for at, message in enumerate(scenario.messages):
            try:
                problems = await self._message(at, message)
            except Unrecorded as unrecorded:
                problems = [str(unrecorded)]
            if problems:
                self.run.problems = [f"message {at + 1}: {problem}" for problem in problems]
                self.run.failed_at = at
                return self.run
        self.run.problems = self._grade(self._final(), self._all)
        return self.run

    def _final(self) -> Expect:
        """Unless the scenario says otherwise, there is no write and no ticket beyond its messages' own."""
        final, each = self.scenario.expect, [message.expect for message in self.scenario.messages]
        defaults: dict[str, object] = {"writes": [write for one in each for write in one.writes or ()]}
        if not any(one.ticket for one in each):
            defaults["ticket"] = False
        unset = {name: value for name, value in defaults.items() if name not in final.model_fields_set}
        return final.model_copy(update=unset)

    async def _message(self, at: int, message: Utterance) -> list[str]:
        services, happened = self.services, Happened()
        services.clock += timedelta(minutes=message.wait)
        services.faults = by_target(message.faults, services.assistant)
        self._versions |= {**message.versions, **self._forced}
        services.versions = Pinned(self._versions)
        if isinstance(services, Recorded):
            services.player.cue(at)
        last = self._all.replies[-1] if self._all.replies else None
        text = message.say or _label(last, message.tap or "")
        if text is None:
            offered = [choice.label for choice in last.choices] if last else []
            return [f"no choice has {message.tap!r} in it; got {offered}"]

        unused, stale = dict(message.answers), message.stale
        for _ in range(MAX_FOLLOW_UPS + 1):
            reply = await self._send(text, happened, stale)
            stale, text = False, await self._answer(message, reply, unused)
            if text is None:
                break
        # The declared plan takes over when a model is down, and its work must not count as the model's.
        down = (e.private["problem"] for e in happened.events if (e.kind, e.verdict) == ("model", "outage"))
        if services.gateways and MODEL not in services.faults and (why := next(down, None)):
            return [f"the model gave no answer: {why}"]
        if any(event.kind == "aside" for event in happened.events):
            return ["the turn kept raising an error, and was given up"]
        return self._grade(message.expect, happened)

    async def _answer(self, message: Utterance, reply: Reply, unused: dict[str, str]) -> str | None:
        """What the user says next without moving on in the script, if anything."""
        if reply.status == "needs_confirmation" and message.confirm is not None:
            return reply.choices[0 if message.confirm else 1].label
        if reply.status != "needs_input" or not unused:
            return None
        if not reply.question_id:  # asked in prose, so they say all that they have left to say
            text = ", ".join(dict.fromkeys(unused.values()))
            unused.clear()
            return text
        state = await self.chat.graph.aget_state({"configurable": {"thread_id": self.run.thread_id}})
        answer = unused.pop(state.values["turn"]["question"]["param"], None)
        return answer and (_label(reply, answer) or answer)

    async def _send(self, text: str, happened: Happened, stale: bool) -> Reply:
        run, started = self.run, time.perf_counter()
        run.transcript.append(("user", text))
        asked = digest("stale") if stale else None
        ids = {"thread_id": run.thread_id, "question_id": asked, "message_id": uuid.uuid4().hex}
        reply = await self.chat.asend(text, self._caller, on_progress=None, **ids)
        if reply.urgent and reply.ticket_id is None:
            # On a busy machine guidance goes out ahead of its turn, and it is the turn that is graded.
            await self.chat.drain()
            reply = await self.chat.asend(text, self._caller, on_progress=None, **ids)
        run.latencies.append(round(time.perf_counter() - started, 4))
        run.transcript.append(("assistant", reply.text))
        run.usage += reply.usage
        rows = await self.services.store.read(rows_after, run.thread_id, self._last_row)
        self._last_row = rows[-1].id if rows else self._last_row
        for record in (happened, self._all):
            record.replies.append(reply)
            record.events += map(Taped.model_validate, rows)
        return reply

    def _grade(self, expect: Expect, happened: Happened) -> list[str]:
        changed = {t: [r for r in self._rows(t) if digest(r) not in self._before[t]] for t in expect.data}
        return list(grade(expect, happened, changed))

    def _rows(self, table: str) -> Rows:
        with self.services.store.db.read() as connection:
            return table_rows(connection, table, self.services.now().tzinfo or UTC)


def _label(reply: Reply | None, part: str) -> str | None:
    labels = (choice.label for choice in reply.choices) if reply else ()
    return next((label for label in labels if part.casefold() in label.casefold()), None)
