"""Planning with a model: one call, and one more if its answer cannot be used."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from ...tools import Record
from ...tools.digest import digest
from ..llm import ModelReply, ModelRequest
from ..runtime.run import Run
from ..state import Tap
from .check import Plan, PlanRejected, check_steps
from .prompt import endings, plan_request
from .prose import check_prose

MAX_CHOICES = 6


class _Proposed(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    steps: list[dict[str, Any]] = []
    say: str | None = None
    choices: list[str] = []
    then: str


async def model_plan(run: Run, catalogue: Sequence[Record]) -> Plan | None:
    """A checked plan, or None if the model is out of reach."""
    turn, words = run.turn, run.words
    follow: list[tuple[str, str]] = []
    if turn.problem:  # a tool has already sent the last plan back, so this call is the repair
        follow, turn.problem = [("user", words.say("planner.repair", values={"problem": turn.problem}))], ""
    for last_try in (True,) if follow else (False, True):
        reply = await _ask(run, plan_request(run, catalogue, follow=follow))
        if reply is None:
            return Plan(then="handover")
        if reply.outcome == "outage":
            return None
        if reply.outcome == "refusal":
            turn.refused = True
            return Plan(say=words.say("notes.refusal"))
        if reply.data is None:
            follow = [("user", words.say("planner.retry"))]
            continue
        try:
            return await _checked(run, reply.data, catalogue, last_try)
        except PlanRejected as rejected:
            repair = words.say("planner.repair", values={"problem": rejected.problem})
            follow = [("assistant", json.dumps(reply.data, ensure_ascii=False)[:4000]), ("user", repair)]
    run.hand_over("no_plan")
    return Plan(then="handover")


def request_hash(request: ModelRequest) -> str:
    return digest(request.system, request.messages, request.schema, length=12)


async def _ask(run: Run, request: ModelRequest) -> ModelReply | None:
    model, spent = run.turn.versions["model"], run.turn.spent
    tokens, cost = run.services.estimate(model, request)
    if not spent.affords(run.assistant.budget, tokens, cost):
        run.trail.note("guard", "reserve", "refused", tokens=tokens, cost_usd=cost)
        run.over_budget("model")
        return None
    reply = await run.services.ask(model, request)
    spent.charge(reply)
    run.trail.note(
        "model",
        reply.model,
        reply.outcome,
        {"data": reply.data, "problem": reply.problem},
        request=request_hash(request),
        usage=reply.usage.model_dump(exclude_defaults=True),
        seconds=reply.seconds,
        calls=reply.calls,
        reserved=[tokens, cost],
    )
    return reply


async def _checked(run: Run, data: dict[str, Any], catalogue: Sequence[Record], last_try: bool) -> Plan:
    allowed = endings(run.assistant, run.turn.intent, True)
    try:
        proposed = _Proposed.model_validate(data)
    except ValidationError:
        proposed = None
    if proposed is None or proposed.then not in allowed:
        run.trail.note("guard", "schema", "refused")
        raise PlanRejected("schema", f"it must fit the schema, and then must be one of {', '.join(allowed)}")
    if proposed.then == "urgent":
        return Plan(then="urgent")
    steps = check_steps(run, proposed.steps, catalogue, by_model=True, may_be_slip=not last_try)
    plan = Plan(steps, proposed.then)
    say = (proposed.say or "").strip()
    choices = [label for choice in proposed.choices[:MAX_CHOICES] if (label := " ".join(choice.split())[:80])]
    passes_on = not plan.steps and plan.then in run.assistant.by_name
    if not (say or choices) or plan.then == "replan" or passes_on:
        return plan
    if not run.intent.prose:
        run.trail.note("guard", "prose.not_allowed", "refused")
        return plan
    try:
        await check_prose(run, [say, *choices], catalogue)
    except PlanRejected:
        if not last_try:
            raise
        safe = run.words.say(f"intents.{run.turn.intent}.withheld", "notes.withheld")
        return Plan(plan.steps, plan.then, "" if plan.steps else safe)
    plan.say, plan.prose = say, True
    plan.taps = [Tap(label=label, text=label) for label in choices]
    return plan
