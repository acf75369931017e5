"""Get a checked plan from a tap, the model or the declared plan, and make it the task's next round."""

from dataclasses import replace
from datetime import datetime

from ...tools.definition.outcomes import Result
from ...tools.dispatch.steps import Step
from ...tools.faults import log_fault
from ..definition.assistant import STATUS, WITHDRAW
from ..definition.edition import Edition
from ..definition.plans import Proposal
from ..planning.check import Checker, OutOfRange, Plan, PlanRejected
from ..planning.declared import about_fields, checked, proposal_for
from ..planning.first_guess import first_guess
from ..planning.model import Planner
from ..planning.prompt import offered
from ..planning.rounds import adopt
from ..reading.answers import holds_assent
from ..runtime.run import Run
from ..state import Handover, Speech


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
    # "OK, what is their number?" may or may not be a yes to the question that is open.
    may_agree = turn.left_open.terms and holds_assent(task.text)
    if ((turn.local_first and not may_agree) or not available) and (
        answer := about_fields(checker, run.now, "local" if available else "declared")
    ):
        return answer
    reading = _reading(checker, run.now) if available and turn.local_first else None
    guess = first_guess(reading, checker)
    if local := _local(reading, checker, guess):
        return local
    # To these a model could add nothing but a second opinion.
    fixed = intent.name in (STATUS, WITHDRAW) or not (intent.tools or intent.prose)
    if not (fixed and task.route.sure):
        strict = replace(checker, claims=run.services.classifiers.claims)
        planner = Planner(run.services, strict, run.now, reading, guess)
        found = await planner.plan() if available else None
        if found and (instead := _local(reading, checker, guess, "declared")):
            return instead
        if found is None:
            if available:
                turn.trail.note("guard", "fallback", "declared")
            turn.modelless = True
        elif fixed and found == Plan():
            task.route.how = "sure"
        else:
            return found
    try:
        proposal = proposal_for(checker, run.now)
        return proposal and checked(proposal, checker, "declared")
    except (OutOfRange, PlanRejected):
        raise
    except Exception as error:
        log_fault(f"the declared plan of {intent.name}", error)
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


def _local(proposal: Proposal | None, checker: Checker, guess: str, source: str = "local") -> Plan | None:
    """The reader's plan, if it accounts for the whole message. Any doubt goes to the model.

    Once the model has failed its checks twice running, the reader's `guess` at a read is the better bet.
    """
    if proposal is None:
        return None
    task, tools = checker.turn.task, [step["tool"] for step in proposal.steps]
    certain = task.route.sure and task.route.how != "rerouted" and (proposal.whole or proposal.preliminary)
    reads = all(name in task.tools and not checker.edition.writes(name) for name in tools)
    if not (certain or (guess and reads and checker.memory.model_failed)):
        return None
    try:
        return checked(proposal, checker, source)
    except OutOfRange:
        raise
    except PlanRejected:
        return None
    except Exception as error:
        log_fault(f"the declared plan of {checker.turn.task.intent}", error)
        return None


def _refusal(edition: Edition, reason: str) -> Plan:
    return Plan(speech=Speech(text=edition.words.say(f"reasons.{reason}"), kind="refusal"))
