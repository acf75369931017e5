"""Open a ticket with the reason, what was done and what was not. No model is involved."""

from ...tools.definition.outcomes import SKIPPED
from ..replying.render import menu
from ..replying.ticket_note import ticket_note
from ..runtime.run import Run
from ..state import Speech


async def escalate(run: Run) -> None:
    turn, handover, edition = run.turn, run.turn.handover, run.edition
    assert handover
    # While one write waits for approval, the plan's other steps can still go ahead.
    if handover.reason != "needs_approval":
        for step in turn.task.pending:
            step.finish(SKIPPED)
    handover.ticket = await run.services.open_ticket(run.stamp, ticket_note(turn, edition))
    turn.trail.note("ticket", handover.reason, handover.queue, ticket=handover.ticket)
    if handover.reason not in ("urgent", "needs_approval"):
        wanted = set(edition.assistant.after_ticket) - {turn.task.intent}
        turn.notes.append(Speech(offers=[o for o in menu(edition, run.ctx.scopes) if o.intent in wanted]))
