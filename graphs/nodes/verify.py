"""Settle what follows a round: a person, another round, the next request or a reply."""

from ...tools.definition.outcomes import SKIPPED, Result
from ...tools.definition.records import leaves
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..planning import conditions
from ..planning.history import is_private, without_private
from ..runtime.run import Run
from ..state import Answer, Ask, Handover, Replan, Route, Speech, Task, Turn

MAX_TASKS = 6
MAX_RETURNS = 3


async def verify(run: Run) -> None:
    turn, task, edition = run.turn, run.turn.task, run.edition
    if isinstance(task.ending, Handover) and not turn.needs_ticket:
        turn.handover = task.ending
    if turn.needs_ticket:
        return
    rounds_left = task.rounds < edition.budget.rounds
    talks = bool((intent := edition.assistant.by_name.get(task.intent)) and intent.prose)
    # Whether there is another round must not tell the model how a step on private records went.
    results = [step.result for step in task.this_round if step.result and not is_private(step, edition)]
    problem = next(
        (r.values["problem"] for r in results if r.reason == "misread" and "problem" in r.values), ""
    )
    if problem and rounds_left and edition.has_model and not turn.modelless:
        given = "\n".join(str(leaf) for step in task.this_round for leaf in leaves(step.args))
        problem = without_private(problem, run.memory.seen, edition, given)
        task.steps = [s for s in task.steps if not s.result or s.result.reason not in ("misread", "skipped")]
        task.speech, task.ending = Speech(), Replan(problem=problem)
    elif isinstance(task.ending, Replan) and all(_may_go_on(r, talks and rounds_left) for r in results):
        if not rounds_left:
            turn.over_budget("rounds")
    else:
        if isinstance(task.ending, Replan) and task.ending.write:
            task.steps.append(Step(tool=task.ending.write).finish(SKIPPED))
        task.ending = Answer() if isinstance(task.ending, Replan) else task.ending
        _take_up_next(turn, edition)


def _may_go_on(result: Result, talks: bool) -> bool:
    """A model that talks also hears of a refusal, so that it can explain it and offer what is allowed."""
    return result.outcome == "ok" or (talks and result.outcome == "refused" and result.reason != "declined")


def _take_up_next(turn: Turn, edition: Edition) -> None:
    """The question that the message interrupted, or its next request. Any others are offered as taps."""
    conditions.decide(turn, edition)
    # A plan may already have served what the router took for a second request.
    written = {step.tool for step in turn.steps if edition.writes(step.tool)}
    turn.waiting = [
        t for t in turn.waiting if t.intent not in turn.tried and not written & {*edition.subset(t.intent)}
    ]
    spent, budget = turn.spent, edition.budget
    # Another request is taken up only while there is room for it, so that it never costs a ticket.
    room = spent.tool_calls + 2 <= budget.tool_calls and spent.input_tokens < budget.tokens * 0.7
    if isinstance(turn.task.ending, Ask) or not room or len(turn.tasks) >= MAX_TASKS:
        return
    if (earlier := turn.set_aside) and earlier.returns < MAX_RETURNS and _was_aside(turn, earlier, edition):
        steps = [step.bind(None).model_copy(update={"round": 0}) for step in earlier.steps]
        turn.tasks.append(
            Task(
                text=earlier.text,
                route=Route(intent=earlier.intent),
                steps=steps,
                returns=earlier.returns + 1,
            )
        )
        turn.set_aside = None
        turn.trail.note("route", earlier.intent, "returned")
    elif turn.waiting:
        turn.tasks.append(turn.waiting.pop(0))
        turn.trail.note("route", turn.task.intent, "next_request")


def _was_aside(turn: Turn, earlier: Task, edition: Edition) -> bool:
    """Whether the message only asked something. A write, a search or an edit takes the question's place."""
    if any(
        t.intent == earlier.intent
        and t.speech.kind != "prose"
        and t.speech.text
        and t.speech.about is None
        and not t.steps
        for t in turn.tasks
    ):
        return False  # its own declared plan has had the last word on it
    waiting = [edition.tools[step.tool] for step in earlier.steps if step.tool in edition.tools]
    kinds = {kind for tool in waiting for kind in tool.selects}
    for step in (step for step in turn.steps if step.purpose == "answer"):
        tool = edition.tools.get(step.tool)
        if tool is None or tool.writes or tool in waiting:
            return False
        searched = tool.yields.keys() - tool.selects.keys() if tool.params else set()
        if (tool.takes_latest and tool.yields.keys() & kinds) or searched & kinds:
            return False
    return True
