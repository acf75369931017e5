"""Open a ticket with the reason, what was done and what was not. No model is involved."""

from ...tools.definition.outcomes import SKIPPED
from ...tools.storage.tickets import Note
from ..replying.render import step_text
from ..runtime.run import Run


async def escalate(run: Run) -> str:
    turn, words = run.turn, run.words
    # While one write waits for approval, the plan's other steps can still go ahead.
    goes_on = turn.handover == "needs_approval" and bool(run.pending)
    if not goes_on:
        for step in run.pending:
            step.result = SKIPPED
    note = Note(
        turn_id=turn.trail.turn_id,
        reason="urgent" if turn.urgent else turn.handover,
        queue="urgent" if turn.urgent else turn.queue,
        urgent=bool(turn.urgent),
    )
    for step in turn.steps:
        if step.result is not None:
            step.ticketed = True
            tool = run.registry.get(step.tool)
            if step.result.outcome != "ok" or (tool and tool.writes):
                (note.done if step.result.outcome in ("ok", "partial") else note.not_done).append(
                    step_text(run, step)
                )
    note.not_done += [words.title(step.tool) for step in turn.carried] + [
        words.intent(name) for name in turn.waiting
    ]
    turn.ticket = await run.services.open_ticket(run.stamp, note)
    run.trail.note("ticket", note.reason, note.queue, ticket=turn.ticket)
    if goes_on:
        turn.handover = ""
        return "execute"
    return "respond"
