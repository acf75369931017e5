"""Look at how the round ended, and choose a reply, another round, the next request or a person."""

from ...tools.dispatch.binding import Step
from ..replying.render import withhold_stale_prose
from ..runtime.run import Run


async def verify(run: Run) -> str:
    turn, rounds_left = run.turn, run.turn.rounds < run.assistant.budget.rounds
    for step in turn.steps:
        if reason := needs_person(run, step):
            run.hand_over(reason, (step.result and step.result.queue) or "support")
    if turn.then == "handover" and not turn.handover:
        run.hand_over("person")
    if turn.handover:
        return "escalate"

    results = [step.result for step in turn.steps if step.round == turn.rounds and step.result]
    misread = next((result for result in results if result.reason == "misread"), None)
    if misread and rounds_left and run.has_model:
        turn.problem, turn.say = misread.values["problem"], ""
        turn.steps = [s for s in turn.steps if not s.result or s.result.reason not in ("misread", "skipped")]
        return "plan"
    if turn.then == "replan" and all(result.outcome == "ok" for result in results):
        if rounds_left:
            return "plan"
        run.over_budget("rounds")
        return "escalate"

    # A plan may already have served what the router took for a second request.
    ran = {step.tool for step in turn.steps if not step.quiet}
    turn.waiting = [name for name in turn.waiting if not _served(run, name, ran)]
    if turn.waiting and rounds_left and run.calls_left > 0 and turn.then != "ask":
        withhold_stale_prose(run)
        turn.intent, turn.sure, turn.then = turn.waiting.pop(0), True, "answer"
        run.trail.note("route", turn.intent, "next_request")
        return "select_tools"
    return "respond"


def needs_person(run: Run, step: Step) -> str | None:
    """Why this step's ending calls for a ticket that it does not have yet."""
    result, tool = step.result, run.registry.get(step.tool)
    if result is None or step.ticketed:
        return None
    if result.outcome == "unknown":
        return "unknown"
    if result.queue:
        return (
            result.reason
            if isinstance(result.reason, str) and result.reason.isidentifier()
            else "needs_person"
        )
    policy = tool and (tool.on_failure or ("escalate" if tool.writes else "apologize"))
    return "failed" if result.outcome == "failed" and policy == "escalate" else None


def _served(run: Run, name: str, ran: set[str]) -> bool:
    tools = run.assistant.by_name[name].tools
    return name in run.turn.visited or any(tool.writes and tool.name in ran for tool in tools)
