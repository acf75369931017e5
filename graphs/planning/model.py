"""Planning with a model: one call, and one more if its answer cannot be used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_jsonable_python

from ...tools import Tool
from ...tools.definition.params import options_of
from ...tools.definition.records import leaves, visible
from ...tools.digest import digest
from ...tools.telemetry import report_fallback
from ..definition.assistant import DOCUMENTS
from ..definition.plans import Proposal, StepDict
from ..definition.wording import Wording
from ..llm import ModelReply, ModelRequest
from ..state import Handover, Replan, Speech
from ..understanding.reader import Reader
from .check import Checker, Plan, PlanRejected
from .conditions import ONLY_IF
from .declared import own_steps, reader_for, worded
from .entries import Entries
from .history import compact
from .notation import WITH, Notation
from .prompt import WORDING, endings, examples_for, notation_for, now_in_prompt, offered, plan_request
from .prose import Prose, checked_speech
from .second_opinion import (
    carried_on,
    falls_short,
    has_second_request,
    is_borne_out,
    is_empty_beside,
    is_for_a_write,
    reconciled,
    with_keywords,
    with_required,
    without_made_up_sums,
    without_the_present,
)
from .slips import Slipped, slips

MAX_CHOICES = 6
DOUBTED = ("unsure", "follow_up", "guess", "rerouted")
"""The routes that the reader does not go by alone."""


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
    reading: Proposal | None = None
    guess: Sequence[StepDict] = ()
    """The reading's steps, for the model to keep or correct."""

    @cached_property
    def _shown(self) -> dict[str, tuple[Tool, ...]]:
        return offered(self.checker.turn.task, self.checker.edition, self.checker.scopes)

    @cached_property
    def _notation(self) -> Notation:
        return notation_for(self.checker.turn.task, self._shown, self.checker.edition)

    @cached_property
    def _reader(self) -> Reader:
        checker = self.checker
        return reader_for(checker.turn, checker.memory, checker.edition, self.now, checker.catalogue)

    async def plan(self) -> Plan | None:
        """A checked plan, or None if the model is out of reach or a filter stood in its way."""
        checker, words = self.checker, self.checker.edition.words
        ending, follow = checker.turn.task.ending, list[tuple[str, str]]()
        if (
            isinstance(ending, Replan) and ending.problem
        ):  # a tool sent the last plan back: this is the repair
            follow = [("user", words.say("planner.repair", values={"problem": ending.problem}))]
        cut_off = False
        if handed := checker.turn.task.handed:  # it was planned while another intent was the guess
            checker.turn.task.handed = None
            try:
                return await self._checked(handed, None, last_try=False)
            except PlanRejected as rejected:
                follow = self._repair(handed, rejected)
        for last_try in (True,) if follow else (False, True):
            request = plan_request(
                checker.turn,
                checker.memory,
                checker.edition,
                checker.catalogue,
                self.now,
                self._shown,
                follow,
                self.guess,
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
                follow = self._repair(reply.data, rejected)
        checker.memory.model_failed = True
        instead = "declared plans" if checker.turn.local_first else "a person"
        report_fallback(checker.edition.versions["model"], "no_plan", "it gave no usable plan twice", instead)
        return Plan(ending=Handover(reason="no_plan"))

    def _repair(self, data: dict[str, Any], rejected: PlanRejected) -> list[tuple[str, str]]:
        repair = self.checker.edition.words.say("planner.repair", values={"problem": rejected.problem})
        return [("assistant", compact(self._notation.write(data))[:4000]), ("user", repair)]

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
        reply.data = reply.data and self._notation.read(reply.data, self.guess)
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
            wording=WORDING,
            usage=reply.usage.model_dump(exclude_defaults=True),
            seconds=reply.seconds,
            calls=reply.calls,
            reserved=[tokens, cost],
        )
        return reply

    async def _checked(self, data: dict[str, Any], request: ModelRequest | None, last_try: bool) -> Plan:
        checker, edition, trail = self.checker, self.checker.edition, self.checker.turn.trail
        intent = edition.assistant.by_name[checker.turn.task.intent]
        allowed = endings(edition.assistant, intent.name if len(self._shown) == 1 else "", True)
        try:
            proposed = _Proposed.model_validate(data)
        except ValidationError:
            proposed = None
        if proposed is None or proposed.then not in allowed:
            trail.note("guard", "schema", "refused")
            raise PlanRejected(
                "schema", f"it must fit the schema, whose words are {', '.join(self._notation.words)}"
            )
        if proposed.then == "urgent":
            return Plan().then("urgent")
        if slip := self._slip(proposed.steps):
            trail.note("guard", "slip", "refused", sign=slip)
            checker.memory.model_failed = True
            report_fallback(edition.versions["model"], "no_plan", "its plan was garbled", "declared plans")
            raise Slipped
        owner, own = self._owner(proposed.steps)
        rest = self._owner(proposed.steps[own:])[0] if own < len(proposed.steps) else ""
        then = rest or ("answer" if proposed.then == owner else proposed.then)
        points = any(WITH in step for step in proposed.steps)
        if (
            points
            and then in edition.assistant.by_name
            and not rest
            and not has_second_request(self._reader, owner, then)
        ):
            then = "answer"
        if owner != intent.name:
            return Plan(other_intent=owner, handed={"steps": proposed.steps[:own], "then": then})
        plan = checker.plan(
            self._steps(proposed.steps[:own], then, last_try), by_model=True, may_be_slip=not last_try
        ).then(then)
        if self.reading and self.guess and proposed.steps == self.guess:
            plan.speech = _words_beside(self.reading, edition.words, intent.name)
        say = (proposed.say or "").strip()
        choices = [
            label for choice in proposed.choices[:MAX_CHOICES] if (label := " ".join(choice.split())[:80])
        ]
        if (
            request is None
            or not (say or choices)
            or proposed.then == "replan"
            or (plan.other_intent and not plan.steps)
        ):
            return plan
        if not intent.prose:
            trail.note("guard", "prose.not_allowed", "refused")
            return plan
        if intent.name == DOCUMENTS and say and checker.turn.task.steps:
            plan.steps = []  # a passage quoted beside the answer would say the same again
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
            checker.memory.model_failed = True
            if intent.name == DOCUMENTS:
                return checker.plan([{"tool": "quote_documents"}])
            safe = edition.words.say(f"intents.{intent.name}.withheld", "notes.withheld")
            plan.speech = Speech(text="" if plan.steps else safe)
        return plan

    @cached_property
    def _in_prompt(self) -> frozenset[str]:
        """The values of the prompt's own, which a weak model copies."""
        examples = examples_for(self._shown, self.checker.edition)
        return frozenset({now_in_prompt(self.now), *(value for each in examples for value in each.values)})

    def _slip(self, steps: Sequence[Mapping[str, Any]]) -> str:
        """Any sign that the reader's plan is the better one. A weak model may still know the tool."""
        checker, task = self.checker, self.checker.turn.task
        own = {step["tool"] for step in self.reading.steps} if self.reading else set[str]()
        waiting = {step.tool for step in self._reader.pending}
        if not (own and (task.route.sure or own & waiting or own & {step.get("tool") for step in steps})):
            return ""
        tools = {tool.name: tool for tools in self._shown.values() for tool in tools}
        said = " ".join(checker.sources.said).casefold()
        known = [value for record in checker.catalogue for value in leaves(visible(record))]
        known += [
            option for tool in tools.values() for p in tool.params.values() for option in options_of(p.item)
        ]
        # A sound plan may work out a keyword, a catalogue's name or a number that an example happens to have.
        sound = {"true", "false", *(str(value).casefold() for value in known)}
        unsaid = {
            v for v in self._in_prompt if not (v.isdigit() or v.casefold() in sound or v.casefold() in said)
        }
        return next(slips(steps, own, self._reader, task.intent, tools, unsaid), "")

    def _owner(self, steps: Sequence[Mapping[str, Any]]) -> tuple[str, int]:
        """The intent whose tools make up most of the plan from its start, and how many steps that is."""
        task = self.checker.turn.task

        def reach(intent: str) -> int:
            names = {ONLY_IF, *(tool.name for tool in self._shown[intent])}
            return next(
                (at for at, step in enumerate(steps) if str(step.get("tool")) not in names), len(steps)
            )

        def acts(intent: str) -> bool:  # a listing alone belongs to an intent that only reads
            return self.checker.edition.can_write(intent) != any(
                self.checker.edition.writes(str(s.get("tool"))) for s in steps[: reach(intent)]
            )

        owner = max(
            self._shown, key=lambda name: (reach(name), not (steps and acts(name)), name == task.intent)
        )
        known = {ONLY_IF, *(tool.name for tools in self._shown.values() for tool in tools)}
        # A tool that was never shown is for the checker to refuse.
        return (
            (owner, reach(owner))
            if all(str(step.get("tool")) in known for step in steps)
            else (task.intent, len(steps))
        )

    def _steps(
        self, written: Sequence[Mapping[str, Any]], then: str, last_try: bool
    ) -> list[Mapping[str, Any]]:
        """The model's steps with their values worked out, and the write that they stop short of."""
        checker, turn, edition = self.checker, self.checker.turn, self.checker.edition
        task, intent = turn.task, edition.assistant.by_name[turn.task.intent]
        reader = self._reader
        tools = {name: edition.tools[name] for name in task.tools}
        own = to_jsonable_python(self.reading.steps) if self.reading else []
        only_intent_in_doubt = self.reading and self.reading.whole and task.route.how in DOUBTED
        if only_intent_in_doubt and not last_try and is_borne_out(own, written, tools):
            return own
        try:
            entries = Entries(reader, tools, checker.sources.said, self._in_prompt, last_try)
            steps = entries.resolved(with_keywords(written, self.guess, tools))
        except PlanRejected as rejected:
            turn.trail.note("guard", rejected.guard, "refused", {"problem": rejected.problem})
            raise
        points = any(WITH in step for step in written)  # a script's arguments are meant as they stand
        if not task.rounds:
            steps = reconciled(steps, reader, intent.name, tools)
            steps = without_made_up_sums(steps, reader, tools, checker.sources.said) if points else steps
        if self.guess:
            steps = without_the_present(steps, reader, tools, checker.sources.said, self.now)
        steps = with_required(steps, own, tools)
        is_sound = self.guess and self.reading and not (self.reading.unread or falls_short(own, tools))
        if (
            is_sound
            and (falls_short(steps, tools) or (points and is_empty_beside(steps, own, tools)))
            and all(step["tool"] in tools for step in own)
            and not intent.prose
        ):
            return own  # the model has lost what the reader had found
        stops = (
            steps
            and then in ("answer", "ask")
            and not any(edition.writes(str(step.get("tool"))) for step in steps)
        )
        if stops and not (intent.prose or task.rounds) and is_for_a_write(reader, intent, edition, steps):
            return [*steps, *carried_on(steps, own_steps(checker, self.now), tools)]
        return [*steps]


def _words_beside(kept: Proposal, words: Wording, intent: str) -> Speech:
    """What a declared plan says with its steps, such as that one wish cannot be searched for."""
    text = words.say(kept.say, values=kept.values) if kept.say else ""
    return Speech(text=text, offers=worded(kept.offers, words, intent))


def request_hash(request: ModelRequest) -> str:
    return digest(request.system, request.messages, request.schema, length=12)
