"""What a plan, or the end of a step, means for its task."""

from collections.abc import Mapping
from dataclasses import replace

from ...tools import Tool
from ...tools.definition.outcomes import SKIPPED, Result
from ..definition.assistant import DOCUMENTS
from ..definition.edition import Edition
from ..reading.answers import is_greeting
from ..replying.render import menu
from ..state import MAX_MISSES, Answer, Ask, Handover, Replan, Reroute, Route, Speech, Task, Turn
from . import conditions
from .check import Plan

MAX_INTENTS = 4


def adopt(turn: Turn, plan: Plan | None, edition: Edition, scopes: frozenset[str]) -> None:
    """Make `plan` the task's next round. None means that the task's intent has no use for the message."""
    task, tried = turn.task, turn.tried
    if plan and plan.preliminary:
        task.steps += [step.model_copy(update={"round": task.rounds}) for step in plan.steps]
        task.ending = plan.ending
        return
    if plan is None:
        if guess := next((name for name in task.route.guesses if name not in tried), None):
            _reroute(turn, guess, "guess")
            return
        plan = Plan(ending=Ask()) if task.route.sure else _lost(turn, edition, scopes)
    if plan.drops and turn.set_aside:
        writes = [step for step in turn.set_aside.steps if edition.writes(step.tool)] or turn.set_aside.steps[
            -1:
        ]
        plan.steps[:0] = [step.finish(Result(outcome="refused", reason="declined")) for step in writes]
        turn.set_aside = None
    if plan.other_intent and not plan.steps and not plan.only_if:
        if plan.other_intent not in tried and len(tried) < MAX_INTENTS:
            _reroute(turn, plan.other_intent, "rerouted")
            task.handed = plan.handed
            return
        plan = Plan() if any(map(_has_begun, turn.tasks)) else _lost(turn, edition, scopes)
    elif plan.other_intent and plan.other_intent not in tried:
        second = Task(
            text=turn.text, route=Route(intent=plan.other_intent, how="next_request"), only_if=plan.only_if
        )
        turn.waiting = list({each.intent: each for each in (second, *turn.waiting)}.values())
        turn.waiting[0].only_if = plan.only_if
    elif not (plan.steps or plan.speech.text or _has_begun(task) or isinstance(plan.ending, Handover)):
        plan = _nothing_to_do(turn, plan, edition, scopes)

    if isinstance(plan.ending, Handover) and plan.ending.reason != "person":
        turn.handover = plan.ending
    if turn.spent.tool_calls + sum(step.result is None for step in plan.steps) > edition.budget.tool_calls:
        turn.over_budget("tool_calls")
        plan = Plan()
    answered = plan.steps or plan.speech.about is not None
    if answered and isinstance(task.ending, Replan) and not task.ending.problem:
        for step in task.steps if plan.speech.about is not None else task.this_round:
            step.purpose = step.purpose if edition.writes(step.tool) or step.purpose == "refresh" else "feed"
    if task.speech.text or task.speech.offers:
        turn.remarks.append(task.speech)
    task.rounds += 1
    task.steps += [step.model_copy(update={"round": task.rounds}) for step in plan.steps]
    task.speech, task.ending = plan.speech, plan.ending
    conditions.decide(turn, edition)


def handover_for(result: Result | None, tool: Tool | None) -> Handover | None:
    """The handover that a step's result calls for, if any."""
    if result is None:
        return None
    if result.outcome == "unknown":
        return Handover(reason="unknown", queue=result.queue or "support")
    if result.queue:
        return Handover(reason=result.reason or "needs_person", queue=result.queue)
    policy = tool and (tool.on_failure or ("escalate" if tool.writes else "apologize"))
    return Handover(reason="failed") if result.outcome == "failed" and policy == "escalate" else None


def skip_dependants(task: Task, tool: Tool | None, tools: Mapping[str, Tool]) -> None:
    """A read did not run, so neither do the steps that were to select from its result."""
    for later in task.pending if tool and not tool.writes else ():
        if tool and (other := tools.get(later.tool)) and other.selects.keys() & tool.yields.keys():
            later.finish(SKIPPED)


def _has_begun(task: Task) -> bool:
    return any(step.purpose == "answer" for step in task.steps)


def _reroute(turn: Turn, intent: str, how: str) -> None:
    task = turn.task
    route = task.route.model_copy(update={"intent": intent, "how": how})
    turn.trail.note("route", route.intent, route.how, was=task.intent)
    task.text = next((each.text for each in turn.waiting if each.intent == route.intent), turn.text)
    task.route, task.ending = route, Reroute()
    for step in task.steps:
        step.purpose = "feed"
    turn.waiting = [each for each in turn.waiting if each.intent != route.intent]


def _lost(turn: Turn, edition: Edition, scopes: frozenset[str]) -> Plan:
    """No intent has a use for the message."""
    if turn.set_aside:
        return _ask_again(turn, turn.set_aside, edition)
    route, turn.task.route = turn.task.route, Route()
    if is_greeting(turn.text, turn.language):
        return Plan(speech=Speech(text=edition.words.say("notes.greeting"), offers=menu(edition, scopes)))
    if edition.assistant.library:
        turn.remark(edition.words.say(f"intents.{DOCUMENTS}.ask"))
    # The likeliest intents come first, and tapping one passes the message on, so that it is not typed twice.
    offers = {offer.intent: offer for offer in menu(edition, scopes)}
    likely = [replace(offers.pop(name), message=turn.text) for name in route.likely if name in offers]
    return Plan(
        ending=Ask(), speech=Speech(text=edition.words.say("notes.menu"), offers=[*likely, *offers.values()])
    )


def _nothing_to_do(turn: Turn, plan: Plan, edition: Edition, scopes: frozenset[str]) -> Plan:
    """A plan with no steps and no words is never passed off as a request served."""
    intent, has_tools = turn.task.intent, bool(edition.subset(turn.task.intent))
    if turn.set_aside and (has_tools or isinstance(plan.ending, Ask)):
        return _ask_again(turn, turn.set_aside, edition)
    chats = not has_tools and isinstance(plan.ending, Answer)
    names = (f"intents.{intent}.reply", "notes.help") if chats else (f"intents.{intent}.ask", "notes.ask")
    speech = Speech(text=edition.words.say(*names), offers=plan.speech.offers or menu(edition, scopes))
    return Plan(ending=Answer() if chats else Ask(), speech=speech)


def _ask_again(turn: Turn, earlier: Task, edition: Edition) -> Plan:
    """The message neither answered the open question nor replaced it, so the question stands."""
    task = turn.task
    task.misses = earlier.misses + 1
    if task.misses >= MAX_MISSES:
        return Plan(ending=Handover(reason="unclear"))
    turn.remark(edition.words.say("notes.not_understood"))
    ending = Answer() if earlier.intent == task.intent else Reroute()
    task.route, turn.set_aside = Route(intent=earlier.intent), None
    return Plan([step.bind(None) for step in earlier.steps], ending)
