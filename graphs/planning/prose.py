"""Checks on model prose, which run before any of it is kept or shown."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...tools import Record
from ..runtime.run import Run
from .check import PlanRejected
from .grounding import claims_action, contacts, is_known, users_words

MAX_CHARACTERS = 1_500


@dataclass(frozen=True)
class Draft:
    """Something that the model wants to tell the customer, and what is known to be true."""

    text: str
    language: str
    records: Sequence[Record]
    """The intent's catalogue, and all that tools have returned in this conversation."""
    users_words: Sequence[str]


ProseCheck = Callable[[Draft], str | None]
"""Returns what is wrong, in words for the model to act on, or None. The audit records the check's name."""


async def check_prose(run: Run, texts: Sequence[str], catalogue: Sequence[Record]) -> None:
    """Raises PlanRejected, naming the layer that caught it. The first text is prose and the rest are taps."""
    known = (record for _, record in run.memory.known.load(run.assistant.records))
    records, said = [*catalogue, *known], users_words(run)

    def length(draft: Draft) -> str | None:
        return f"keep it under {MAX_CHARACTERS} characters" if len(draft.text) > MAX_CHARACTERS else None

    def action_claim(draft: Draft) -> str | None:
        return "do not say that anything was or will be done" if claims_action(run, draft.text) else None

    def contact(draft: Draft) -> str | None:
        invented = not all(is_known(run, found) for found in contacts(draft.text))
        return "give no phone number, email or link that the records do not hold" if invented else None

    own = run.intent.prose if isinstance(run.intent.prose, Sequence) else ()

    def run_checks() -> None:
        for check in (length, action_claim, contact, *own):
            for text in filter(None, texts):
                if problem := check(Draft(text, run.turn.language, records, said)):
                    run.trail.note("guard", f"prose.{check.__name__}", "refused", {"problem": problem})
                    raise PlanRejected("prose", f"say and choices: {problem}")

    await asyncio.to_thread(run_checks)  # an assistant's own check may embed, or load a classifier
    if verdict := await run.services.outside_check("\n".join(texts)):
        run.trail.note("guard", "prose.guardrail", verdict)
        if verdict != "pass":  # prose that could not be checked is not shown either
            raise PlanRejected("prose", "say and choices: a content filter blocked this wording")
    run.trail.note("guard", "prose", "pass")
