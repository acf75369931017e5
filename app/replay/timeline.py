"""A thread's checkpoints, grouped under the messages that led to them."""

from collections.abc import Mapping, Sequence
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from pydantic import BaseModel

from ...graphs.budget import Usage
from ...graphs.runtime.langgraph_internals import next_node
from ...graphs.runtime.stored_state import upgraded
from .describe import changes, event_text, step_text
from .tape import Exchange, Taped, heard, state, unwritten

_LOOKS = ("listed", "read", "saw_contact")
"""They are in the audit trail, and would bury what operators did."""


class Line(BaseModel):
    """An audit event in words. `alert` marks a guard that fired or a call that did not succeed."""

    kind: str
    name: str
    verdict: str
    text: str
    alert: bool
    live: bool = False
    """In a fork, the answer came from today's data or a live model, not from a recording."""


class Checkpoint(BaseModel):
    number: int
    id: str
    node: str
    """What led here: a node, `input`, `start`, or `update` for a change made outside the graph."""
    next: str
    changes: dict[str, str]
    plan: list[str]
    """The turn's steps, if this node changed them."""
    events: list[Line]
    spent: Usage


class Entry(BaseModel):
    """One message, its checkpoints and its reply."""

    number: int
    message: str
    at: str
    versions: dict[str, str]
    aside: str
    checkpoints: list[Checkpoint]
    reply: dict[str, Any] | None
    afterwards: list[Line]


def timeline(
    exchanges: Sequence[Exchange], before: CheckpointTuple | None = None, first: int = 1
) -> list[Entry]:
    """`before` is the checkpoint that the first of these follows."""
    entries = []
    for number, exchange in enumerate(exchanges, first):
        checkpoints = []
        for place, saved in exchange.checkpoints:
            checkpoints.append(_checkpoint(place, saved, upgraded(state(before)), exchange.events))
            before = saved
        entry = Entry(
            number=number,
            message=exchange.message.content,
            at=exchange.now,
            versions=exchange.versions,
            aside=exchange.aside,
            checkpoints=checkpoints,
            reply=exchange.reply,
            afterwards=[_line(event) for event in exchange.afterwards if event.name not in _LOOKS],
        )
        entries.append(entry)
    return entries


def _checkpoint(
    number: int, saved: CheckpointTuple, previous: dict[str, Any], taped: list[Taped]
) -> Checkpoint:
    values, source = upgraded(state(saved)), saved.metadata.get("source")
    turn, events = values.get("turn", {}), events_between(previous, values, taped)
    steps, node = _steps(turn), next_node(previous) if source == "loop" else source or ""
    return Checkpoint(
        number=number,
        id=saved.checkpoint["id"],
        node=node,
        next=next_node(values),
        changes=changes(previous, values),
        plan=[step_text(step) for step in steps] if steps != _steps(previous["turn"]) else [],
        events=[_line(event) for event in events],
        spent=Usage() if node in ("input", "start") else Usage(**turn.get("spent", {})),
    )


def events_between(before: Mapping[str, Any], after: Mapping[str, Any], taped: list[Taped]) -> list[Taped]:
    """What happened from one checkpoint's state to the next one's."""
    (turn_id, count), (earlier_turn, earlier) = heard(after), heard(before)
    events, held = [], list(unwritten(after))
    for seq in range(earlier if earlier_turn == turn_id else 0, count):
        audited = [event for event in taped if (event.turn_id, event.seq) == (turn_id, seq)]
        events += audited or [event for event in held if event.seq == seq]
    return events


def _steps(turn: Mapping[str, Any]) -> list[Any]:
    return [step for task in turn.get("tasks", ()) for step in task.get("steps", ())]


def _line(event: Taped) -> Line:
    calm = event.kind not in ("guard", "outcome", "model", "ticket") or event.verdict in ("pass", "ok")
    return Line(**vars(event), text=event_text(event), alert=not calm)
