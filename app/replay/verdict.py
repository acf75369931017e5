"""What a fork did more or less of than the original: messages, writes, tickets and emergencies."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal

from pydantic import BaseModel

from ...graphs.definition.edition import Edition
from ...graphs.replying.receipts import subject
from ...tools.dispatch.steps import Step
from .describe import call_text
from .recordings import Call
from .tape import Exchange, without_recovery


class Effect(BaseModel, frozen=True):
    """Something that a run does beyond replying."""

    kind: Literal["write", "ticket", "emergency"]
    what: str = ""
    """A write's call, or a ticket's queue."""
    outcome: str = ""
    """A write's outcome, `awaiting` or `not_run`; or a ticket's reason."""
    about: str = ""
    """What a write was about, as the customer would read it."""


class Verdict(BaseModel):
    extra_turns: int
    missing_turns: int
    extra_effects: list[Effect]
    missing_effects: list[Effect]
    unused_faults: list[str]
    """Targets that the fork never called."""


def verdict(
    original: Sequence[Exchange],
    forked: Sequence[Exchange],
    calls: Iterable[Call],
    unused: Iterable[str],
    edition: Edition,
) -> Verdict:
    subjects: dict[str, str] = {}

    def write(tool: str, args: dict[str, Any], outcome: str) -> Effect:
        what, about = (
            call_text(tool, args),
            subject(edition.words, edition.tools.get(tool), Step(tool=tool).bind(args)),
        )
        # A record that was read again may be worded otherwise, and is still the same one.
        return Effect(kind="write", what=what, outcome=outcome, about=subjects.setdefault(what, about))

    was, now = Counter(_effects(original, write)), Counter(_effects(forked, write))
    now.update(write(c.name, c.args, "not_run") for c in calls if c.write and c.source == "unrecorded")
    return Verdict(
        extra_turns=max(len(forked) - len(original), 0),
        missing_turns=max(len(original) - len(forked), 0),
        extra_effects=list((now - was).elements()),
        missing_effects=list((was - now).elements()),
        unused_faults=sorted(unused),
    )


def _effects(exchanges: Iterable[Exchange], write: Callable[[str, Any, str], Effect]) -> Iterator[Effect]:
    for exchange in exchanges:
        for event in without_recovery(exchange.events):
            if event.kind == "outcome" and "key" in event.data:
                yield write(event.name, event.private["args"], event.verdict)
            elif (event.kind, event.verdict) == ("write", "awaiting"):
                yield write(event.name, event.private, "awaiting")
            elif event.kind == "ticket":
                yield Effect(kind="ticket", what=event.verdict, outcome=event.name)
            elif event.kind == "reply" and event.private["urgent"]:
                yield Effect(kind="emergency")
