"""End the turn with a reply rendered from its records."""

from ..runtime.run import Run
from ..state import Turn


async def respond(run: Run) -> None:
    await run.deliver()
    turn = run.turn
    run.memory.seen.trim(run.edition.budget.scale)
    # The audit trail has the rest, and every later checkpoint would carry it along.
    run.turn = Turn(trail=turn.trail, message_id=turn.message_id, path=turn.path, spent=turn.spent)
