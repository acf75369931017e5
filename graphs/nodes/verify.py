"""Settle what follows a round: a person, another round, the next request or a reply."""

from ..definition.edition import Edition
from ..planning.history import is_private
from ..runtime.run import Run
from ..state import Answer, Ask, Handover, Replan, Speech, Turn


async def verify(run: Run) -> None:
    turn, task, edition = run.turn, run.turn.task, run.edition
    if isinstance(task.ending, Handover) and not turn.needs_ticket:
        turn.handover = task.ending
    if turn.needs_ticket:
        return
    rounds_left = task.rounds < edition.budget.rounds
    # Whether there is another round must not tell the model how a step on private records went.
    results = [step.result for step in task.this_round if step.result and not is_private(step, edition)]
    problem = next(
        (r.values["problem"] for r in results if r.reason == "misread" and "problem" in r.values), ""
    )
    if problem and rounds_left and edition.has_model and not turn.modelless:
        task.steps = [s for s in task.steps if not s.result or s.result.reason not in ("misread", "skipped")]
        task.speech, task.ending = Speech(), Replan(problem=problem)
    elif isinstance(task.ending, Replan) and all(result.outcome == "ok" for result in results):
        if not rounds_left:
            turn.over_budget("rounds")
    else:
        task.ending = Answer() if isinstance(task.ending, Replan) else task.ending
        _take_up_next(turn, edition)


def _take_up_next(turn: Turn, edition: Edition) -> None:
    """A turn serves as many requests as each has rounds. Any others are offered as taps."""
    # A plan may already have served what the router took for a second request.
    written = {step.tool for step in turn.steps if edition.writes(step.tool)}
    turn.waiting = [
        t for t in turn.waiting if t.intent not in turn.tried and not written & {*edition.subset(t.intent)}
    ]
    served, budget = sum(task.rounds > 0 for task in turn.tasks), edition.budget
    affordable = served < budget.rounds and turn.spent.tool_calls < budget.tool_calls
    if turn.waiting and affordable and not isinstance(turn.task.ending, Ask):
        turn.tasks.append(turn.waiting.pop(0))
        turn.trail.note("route", turn.task.intent, "next_request")
