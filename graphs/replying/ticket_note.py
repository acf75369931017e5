"""What staff are told of a turn that needs them."""

from ...tools.storage.tickets import Note
from ..definition.edition import Edition
from ..state import Handover, Turn
from .receipts import receipt


def ticket_note(turn: Turn, handover: Handover, edition: Edition) -> Note:
    words = edition.words
    note = Note(
        turn_id=turn.trail.turn_id, reason=handover.reason, queue=handover.queue, urgent=bool(handover.danger)
    )
    for step in turn.steps:
        if step.result and (step.result.outcome != "ok" or edition.writes(step.tool)):
            listed = note.done if step.result.outcome in ("ok", "partial") else note.not_done
            listed.append(receipt(words, edition.tools.get(step.tool), step))
    note.not_done += [words.title(step.tool) for step in (turn.set_aside.steps if turn.set_aside else ())]
    note.not_done += [words.intent(task.intent) for task in turn.waiting]
    return note
