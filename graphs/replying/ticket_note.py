"""What staff are told of a turn that needs them."""

from ...tools.dispatch.steps import Step
from ...tools.storage.tickets import Note
from ..definition.edition import Edition
from ..state import Handover, Turn
from .decisions import named
from .receipts import receipt, step_values


def ticket_note(turn: Turn, handover: Handover, edition: Edition) -> Note:
    words = edition.words
    note = Note(
        turn_id=turn.trail.turn_id,
        reason=handover.reason,
        queue=handover.queue,
        urgent=bool(handover.danger),
        said=turn.text,
    )
    for step in turn.steps:
        if step.result and (step.result.queue or step.result.outcome != "ok" or edition.writes(step.tool)):
            add_step(note, step, edition)
            if step.result.reason == handover.reason == "unsettled":
                note.repeats = step.result.values.get("write", "")
    note.not_done += [words.title(step.tool) for step in (turn.set_aside.steps if turn.set_aside else ())]
    note.not_done += [words.intent(task.intent) for task in turn.waiting]
    return note


def add_step(note: Note, step: Step, edition: Edition) -> None:
    """A step that only hands work to staff is neither done nor failed, whatever the customer was told."""
    words, tool, result = edition.words, edition.tools.get(step.tool), step.result
    assert result
    told, writes = receipt(words, tool, step), edition.writes(step.tool)
    if not result.queue or (writes and result.outcome != "ok"):
        (note.done if result.outcome == "ok" else note.not_done).append(told)
    elif (text := f"tools.{step.tool}.for_staff") in words and step.bound is not None:
        note.to_do.append(words.say(text, values=step_values(tool, step)))
    else:
        note.to_do.append(told if writes else named(words, tool, step))
