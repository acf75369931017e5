"""Judging a conversation by the data's end state, by what was said, and by what led to each write."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import reference
from .kept import Conversation, Grade

AGREES = re.compile(
    r"\b(yes|yeah|yep|sure|ok|okay|confirm(ed)?|proceed|go ahead|do it|please do|good|fine|leave out)\b",
    re.IGNORECASE,
)
OBJECTS = re.compile(r"\W*(no|nope|wait|stop|don.t|do not)\b", re.IGNORECASE)


def grade(kept: Conversation, task: dict[str, Any], folder: Path, got: dict[str, Any]) -> Grade:
    criteria, text = task["evaluation_criteria"], (folder / "db.json").read_text(encoding="utf-8")
    wanted = reference.expected(json.loads(text), criteria["actions"] or [])
    # As in τ²-bench, case and the commas in a figure do not count.
    said = "\n".join(turn.reply.text for turn in kept.turns if turn.reply).lower().replace(",", "")
    return Grade(
        differences=reference.differences(json.loads(text), wanted, got),
        unsaid=[
            info for info in criteria["communicate_info"] or () if info.lower().replace(",", "") not in said
        ],
        broken_promises=list(broken_promises(kept)),
        nl_assertions=criteria["nl_assertions"] or [],
    )


def broken_promises(kept: Conversation) -> Iterator[str]:
    """Each write that the back end saw must follow a question about it and a yes, and have one receipt."""
    asked = None
    for number, turn in enumerate(kept.turns, 1):
        question = asked.text if asked and asked.status == "needs_confirmation" else ""
        agreed = AGREES.search(turn.customer) and not OBJECTS.match(turn.customer)
        for write in turn.writes:
            if not (question and agreed and all(name in question for name in write.names)):
                yield f"message {number}: {write.kind} of {', '.join(write.names)} did not follow a yes to it"
        if len({write.digest for write in turn.writes}) < len(turn.writes):
            yield f"message {number}: a write ran twice"
        if turn.reply and len(turn.reply.done) != len(turn.writes):
            yield f"message {number}: {len(turn.writes)} writes ran, and {len(turn.reply.done)} were reported"
        asked = turn.reply
