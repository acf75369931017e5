"""Checks on model prose, which run before any of it is kept or shown."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from ...tools.faults import log_fault
from ..definition.plans import Draft, ProseCheck
from .check import Checker, PlanRejected
from .grounding import contacts

MAX_CHARACTERS = 1_500


async def check_prose(
    texts: Sequence[str], checker: Checker, guardrail: Callable[[str], Awaitable[str | None]]
) -> None:
    """Raises PlanRejected, naming the layer that caught it. The first text is prose and the rest are taps."""
    sources, trail, assistant = checker.sources, checker.turn.trail, checker.edition.assistant
    records = [*checker.catalogue, *(record for _, record in sources.seen.load(assistant.records))]

    def length(draft: Draft) -> str | None:
        return f"keep it under {MAX_CHARACTERS} characters" if len(draft.text) > MAX_CHARACTERS else None

    def action_claim(draft: Draft) -> str | None:
        return "do not say that anything was or will be done" if sources.claims_action(draft.text) else None

    def contact(draft: Draft) -> str | None:
        invented = not all(sources.is_known(found) for found in contacts(draft.text))
        return "give no phone number, email or link that the records do not hold" if invented else None

    def run_checks() -> None:
        own = assistant.by_name[checker.turn.task.intent].prose
        for check in (length, action_claim, contact, *(own if isinstance(own, Sequence) else ())):
            for text in filter(None, texts):
                if problem := _problem(check, Draft(text, checker.edition.language, records, sources.said)):
                    trail.note(
                        "guard", f"prose.{getattr(check, '__name__', 'own')}", "refused", {"problem": problem}
                    )
                    raise PlanRejected("prose", f"say and choices: {problem}")

    await asyncio.to_thread(run_checks)  # an assistant's own check may embed, or load a classifier
    if verdict := await guardrail("\n".join(texts)):
        trail.note("guard", "prose.guardrail", verdict)
        if verdict != "pass":  # prose that could not be checked is not shown either
            raise PlanRejected("prose", "say and choices: a content filter blocked this wording")
    trail.note("guard", "prose", "pass")


def _problem(check: ProseCheck, draft: Draft) -> str | None:
    """As with a tool's hooks, a check may be async, and only a clear pass is one."""
    try:
        answer = check(draft)
        answer = asyncio.run(answer) if asyncio.iscoroutine(answer) else answer
    except Exception as error:
        log_fault("a check on prose", error)
        answer = False
    return None if answer in (None, "") else answer if isinstance(answer, str) else "word it differently"
