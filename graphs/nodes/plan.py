"""Get a checked plan from a tap, the model or the declared plan, and make it the task's next round."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from ...tools.definition.outcomes import Result
from ...tools.dispatch.steps import Step
from ...tools.faults import log_fault
from ..definition.assistant import STATUS, WITHDRAW
from ..definition.edition import Edition
from ..definition.plans import Proposal, StepDict
from ..planning.check import Checker, OutOfRange, Plan, PlanRejected
from ..planning.declared import about_fields, checked, proposal_for
from ..planning.first_guess import first_guess
from ..planning.model import DOUBTED, Planner
from ..planning.prompt import offered
from ..planning.rounds import adopt
from ..planning.slips import Slipped
from ..runtime.run import Run
from ..state import Answer, Handover, Speech, Task


async def plan(run: Run) -> None:
    try:
        found = await _propose(run)
    except OutOfRange as limit:
        found = Plan(limit.steps)
    except PlanRejected as rejected:  # a tap or a declared plan, neither of which can be repaired
        found = _refusal(run.edition, "not_allowed" if rejected.guard == "subset" else "misread")
    adopt(run.turn, found, run.edition, run.ctx.scopes)


async def _propose(run: Run) -> Plan | None:
    """The plan, or None if the intent has no use for the message."""
    turn, task, edition, ctx = run.turn, run.turn.task, run.edition, run.ctx
    intent, catalogue = edition.assistant.by_name[task.intent], await run.catalogue()
    checker = Checker(turn, run.memory, edition, ctx.scopes, catalogue)
    for tool in intent.catalogue:
        # Planning without it would tell the user that what they named does not exist.
        if tool.scopes <= ctx.scopes and tool.name not in task.catalogue:
            return Plan([Step(tool=tool.name).finish(Result(outcome="failed", reason="unavailable"))])
    if turn.tapped and turn.tapped.steps and task.route.how == "tap" and not task.rounds:
        turn.trail.note("plan", intent.name, "tap", {"steps": list(turn.tapped.steps), "then": "answer"})
        return checker.plan(turn.tapped.steps)
    if given := run.services.given_plan(intent.name):
        turn.trail.note("plan", intent.name, "given", given)
        return checker.plan(given["steps"]).then(given["then"])
    if intent.tools and not task.tools and task.route.sure:
        turn.trail.note("guard", "scopes", "refused")
        return _refusal(edition, "not_allowed")

    available = edition.has_model and not turn.modelless
    # "What is their number?" may or may not be a yes to the confirmation that is open.
    if ((turn.local_first and not turn.left_open.terms) or not available) and (
        answer := about_fields(checker, run.now, "local" if available else "declared")
    ):
        return answer
    reading = _reading(checker, run.now) if available and turn.local_first else None
    if _is_certain(reading, task) and (local := _as_read(reading, checker, "local")):
        return local
    guess = first_guess(reading, checker)
    if _is_better_bet(guess, checker) and (local := _as_read(reading, checker, "local")):
        return local
    # To these a model could add nothing but a second opinion.
    fixed = intent.name in (STATUS, WITHDRAW) or not (intent.tools or intent.prose)
    if not (fixed and task.route.sure):
        strict = replace(checker, claims=run.services.classifiers.claims)
        planner = Planner(run.services, strict, run.now, reading, guess)
        try:
            found = await planner.plan() if available else None
        except Slipped:
            turn.trail.note("guard", "fallback", "declared")
            return _declared(checker, run.now)
        if found and _is_better_bet(guess, checker) and (instead := _as_read(reading, checker, "declared")):
            return instead
        if found is None or (turn.local_first and found.ending == Handover(reason="no_plan")):
            if available:
                turn.trail.note("guard", "fallback", "declared")
            turn.modelless = True
        elif fixed and found == Plan():
            task.route.how = "sure"
        elif fixed or not _gives_way(found, reading, checker):
            return found
        elif reading and all(step["tool"] in task.tools for step in reading.steps):
            return _as_read(reading, checker, "declared") or found
    return _declared(checker, run.now)


def _declared(checker: Checker, now: datetime) -> Plan | None:
    try:
        proposal = proposal_for(checker, now)
        return proposal and checked(proposal, checker, "declared")
    except (OutOfRange, PlanRejected):
        raise
    except Exception as error:
        log_fault(f"the declared plan of {checker.turn.task.intent}", error)
        return Plan(ending=Handover(reason="fault"))


def _reading(checker: Checker, now: datetime) -> Proposal | None:
    """What the reader would plan, where nothing earlier in the turn makes the message mean more."""
    task, earlier = checker.turn.task, checker.turn.set_aside
    several = earlier and sum(checker.edition.writes(step.tool) for step in earlier.steps) > 1
    if task.rounds or task.only_if or several or (earlier and checker.turn.waiting):
        return None
    try:
        proposal = proposal_for(checker, now)
        passes_on = proposal and not proposal.steps and proposal.then != task.intent
        if proposal and passes_on and proposal.then in offered(task, checker.edition, checker.scopes):
            proposal = proposal_for(checker, now, proposal.then)
        return proposal
    except Exception as error:
        log_fault(f"the declared plan of {task.intent}", error)
        return None


def _is_certain(reading: Proposal | None, task: Task) -> bool:
    """Whether the reader's plan accounts for the whole message. Any doubt goes to the model."""
    return bool(reading and task.route.how not in DOUBTED and (reading.whole or reading.preliminary))


def _is_better_bet(guess: Sequence[StepDict], checker: Checker) -> bool:
    """Once the model has failed its checks twice running, the reader's guess at a read is."""
    return bool(checker.memory.model_failed and guess) and _only_reads(guess, checker)


def _only_reads(steps: Sequence[StepDict], checker: Checker) -> bool:
    names = (step["tool"] for step in steps)
    return all(name in checker.turn.task.tools and not checker.edition.writes(name) for name in names)


def _gives_way(found: Plan, reading: Proposal | None, checker: Checker) -> bool:
    """Whether the model's plan does nothing, where the reader's would serve with no model.

    If the model holds that nothing was asked for, the reader must have read every word to overrule it.
    """
    turn, acts = checker.turn, found.steps or found.other_intent or found.drops or found.speech.text
    # A confirmation that is open comes back by itself. Planned again, it could pass for one agreed to.
    if acts or isinstance(found.ending, Handover) or turn.left_open.terms:
        return False
    if reading is None or not (reading.steps or reading.say):
        return False
    is_sound = not reading.unread and (turn.task.route.sure or _only_reads(reading.steps, checker))
    return is_sound or not isinstance(found.ending, Answer)


def _as_read(reading: Proposal | None, checker: Checker, source: str) -> Plan | None:
    """The reader's plan, unless it fails the checks."""
    try:
        return reading and checked(reading, checker, source)
    except OutOfRange:
        raise
    except PlanRejected:
        return None
    except Exception as error:
        log_fault(f"the declared plan of {checker.turn.task.intent}", error)
        return None


def _refusal(edition: Edition, reason: str) -> Plan:
    return Plan(speech=Speech(text=edition.words.say(f"reasons.{reason}"), kind="refusal"))
