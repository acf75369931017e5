"""What a fork did more or less of than the original: messages, writes, tickets and emergencies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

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


class Verdict(BaseModel):
    extra_turns: int
    missing_turns: int
    extra_effects: list[Effect]
    missing_effects: list[Effect]
    unused_faults: list[str]
    """Targets that the fork never called."""


def verdict(
    original: Sequence[Exchange], forked: Sequence[Exchange], calls: Iterable[Call], unused: Iterable[str]
) -> Verdict:
    was, now = Counter(_effects(original)), Counter(_effects(forked))
    now.update(
        Effect(kind="write", what=call_text(call.name, call.args), outcome="not_run")
        for call in calls
        if call.write and call.source == "unrecorded"
    )
    return Verdict(
        extra_turns=max(len(forked) - len(original), 0),
        missing_turns=max(len(original) - len(forked), 0),
        extra_effects=list((now - was).elements()),
        missing_effects=list((was - now).elements()),
        unused_faults=sorted(unused),
    )


def _effects(exchanges: Iterable[Exchange]) -> Iterator[Effect]:
    for exchange in exchanges:
        for event in without_recovery(exchange.events):
            if event.kind == "outcome" and "key" in event.data:
                yield Effect(
                    kind="write", what=call_text(event.name, event.private["args"]), outcome=event.verdict
                )
            elif (event.kind, event.verdict) == ("write", "awaiting"):
                yield Effect(kind="write", what=call_text(event.name, event.private), outcome="awaiting")
            elif event.kind == "ticket":
                yield Effect(kind="ticket", what=event.verdict, outcome=event.name)
            elif event.kind == "reply" and event.private["urgent"]:
                yield Effect(kind="emergency")
