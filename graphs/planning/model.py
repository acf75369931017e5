"""Planning with a model: one call, and one more if its answer cannot be used."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict, ValidationError

from ...tools.digest import digest
from ..definition.assistant import DOCUMENTS
from ..llm import ModelReply, ModelRequest
from ..state import Handover, Replan, Speech
from .check import Checker, Plan, PlanRejected
from .prompt import endings, plan_request
from .prose import Prose, checked_speech

MAX_CHOICES = 6


class Models(Protocol):
    """The part of the services that a planner reaches, live or recorded."""

    def estimate(self, model: str, request: ModelRequest) -> tuple[int, float]: ...
    async def ask(self, model: str, request: ModelRequest) -> ModelReply: ...
    async def outside_check(self, prose: str) -> str | None: ...


class _Proposed(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    steps: list[dict[str, Any]] = []
    say: str | None = None
    about: list[str] | None = None
    choices: list[str] = []
    then: str


@dataclass(frozen=True)
class Planner:
    models: Models
    checker: Checker
    now: datetime

    async def plan(self) -> Plan | None:
        """A checked plan, or None if the model is out of reach or a filter stood in its way."""
        checker, words = self.checker, self.checker.edition.words
        ending, follow = checker.turn.task.ending, list[tuple[str, str]]()
        if (
            isinstance(ending, Replan) and ending.problem
        ):  # a tool sent the last plan back: this is the repair
            follow = [("user", words.say("planner.repair", values={"problem": ending.problem}))]
        cut_off = False
        for last_try in (True,) if follow else (False, True):
            request = plan_request(
                checker.turn, checker.memory, checker.edition, checker.catalogue, self.now, follow
            )
            if (reply := await self._ask(replace(request, cut_off=cut_off))) is None:
                return Plan(ending=Handover(reason="budget"))
            if reply.outcome == "outage" or reply.filtered:
                return None
            if reply.outcome == "refusal":
                return Plan(speech=Speech(text=words.say("notes.refusal"), kind="refusal"))
            if reply.data is None:
                follow, cut_off = [("user", words.say("planner.retry"))], reply.outcome == "truncated"
                continue
            try:
                return await self._checked(reply.data, request, last_try)
            except PlanRejected as rejected:
                repair = words.say("planner.repair", values={"problem": rejected.problem})
                follow = [("assistant", json.dumps(reply.data, ensure_ascii=False)[:4000]), ("user", repair)]
        return Plan(ending=Handover(reason="no_plan"))

    async def _ask(self, request: ModelRequest) -> ModelReply | None:
        """The model's reply, or None if the budget cannot cover the most that it could cost."""
        turn, edition = self.checker.turn, self.checker.edition
        model, spent = edition.versions["model"], turn.spent
        tokens, cost = self.models.estimate(model, request)
        if not spent.affords(edition.budget, tokens, cost):
            turn.trail.note("guard", "reserve", "refused", tokens=tokens, cost_usd=cost)
            turn.over_budget("model")
            return None
        reply = await self.models.ask(model, request)
        spent.model_calls += reply.calls
        spent.seconds += reply.seconds
        spent.estimated |= reply.usage.estimated
        for name in ("input_tokens", "cached_tokens", "output_tokens", "cost_usd"):
            setattr(spent, name, getattr(spent, name) + getattr(reply.usage, name))
        turn.trail.note(
            "model",
            reply.model,
            reply.outcome,
            {"data": reply.data, "problem": reply.problem} | ({"filtered": True} if reply.filtered else {}),
            request=request_hash(request),
            usage=reply.usage.model_dump(exclude_defaults=True),
            seconds=reply.seconds,
            calls=reply.calls,
            reserved=[tokens, cost],
        )
        return reply

    async def _checked(self, data: dict[str, Any], request: ModelRequest, last_try: bool) -> Plan:
        checker, edition, trail = self.checker, self.checker.edition, self.checker.turn.trail
        intent = edition.assistant.by_name[checker.turn.task.intent]
        allowed = endings(edition.assistant, intent.name, True)
        try:
            proposed = _Proposed.model_validate(data)
        except ValidationError:
            proposed = None
        if proposed is None or proposed.then not in allowed:
            trail.note("guard", "schema", "refused")
            raise PlanRejected(
                "schema", f"it must fit the schema, and then must be one of {', '.join(allowed)}"
            )
        if proposed.then == "urgent":
            return Plan().then("urgent")
        plan = checker.plan(proposed.steps, by_model=True, may_be_slip=not last_try).then(proposed.then)
        say = (proposed.say or "").strip()
        choices = [
            label for choice in proposed.choices[:MAX_CHOICES] if (label := " ".join(choice.split())[:80])
        ]
        if not (say or choices) or proposed.then == "replan" or (plan.other_intent and not plan.steps):
            return plan
        if not intent.prose:
            trail.note("guard", "prose.not_allowed", "refused")
            return plan
        try:
            # With reads still to come, the answer is about whatever they find.
            about = (
                None
                if any(not edition.writes(s.tool) and s.purpose == "answer" for s in plan.steps)
                else proposed.about
            )
            prose = Prose(
                say, choices, about, (request.system, request.messages[0][1]), self.now.date(), last_try
            )
            plan.speech = await checked_speech(prose, checker, self.models.outside_check)
        except PlanRejected:
            if not last_try:
                raise
            if intent.name == DOCUMENTS:
                return checker.plan([{"tool": "quote_documents"}])
            safe = edition.words.say(f"intents.{intent.name}.withheld", "notes.withheld")
            plan.speech = Speech(text="" if plan.steps else safe)
        return plan


def request_hash(request: ModelRequest) -> str:
    return digest(request.system, request.messages, request.schema, length=12)
