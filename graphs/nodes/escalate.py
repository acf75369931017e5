"""Open a ticket with the reason, what was done and what was not. No model is involved."""

from ...tools.definition.outcomes import SKIPPED
from ..planning.rounds import handover_for
from ..replying.render import menu
from ..replying.ticket_note import ticket_note
from ..runtime.run import Run
from ..state import Speech


async def escalate(run: Run) -> None:
    turn, handover, edition = run.turn, run.turn.handover, run.edition
    assert handover
    ended = [step for step in turn.steps if step.state.name == "done"]
    calls = [
        (step, each) for step in ended if (each := handover_for(step.result, edition.tools.get(step.tool)))
    ]
    causes = [step for step, each in calls if each == handover]
    # While one write waits for approval, or has only left work for staff, the other steps can go ahead.
    is_done = causes and all(edition.writes(s.tool) and s.result and s.result.outcome == "ok" for s in causes)
    if handover.reason != "needs_approval" and not is_done:
        for step in turn.task.pending:
            step.finish(SKIPPED)
    # Reads that ran together may each have work for another team.
    for each in {**{other.queue: other for _, other in calls}, handover.queue: handover}.values():
        each.ticket = await run.services.open_ticket(run.stamp, ticket_note(turn, each, edition))
        turn.trail.note("ticket", each.reason, each.queue, ticket=each.ticket)
    if handover.reason not in ("urgent", "needs_approval"):
        wanted = set(edition.assistant.after_ticket) - {turn.task.intent}
        turn.remarks.append(Speech(offers=[o for o in menu(edition, run.ctx.scopes) if o.intent in wanted]))
