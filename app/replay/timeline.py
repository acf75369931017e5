"""A thread's checkpoints, grouped under the messages that led to them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from pydantic import BaseModel

from ...graphs.budget import Usage
from ...graphs.runtime.langgraph_internals import newest_messages, next_node
from ...graphs.runtime.stored_state import upgraded
from ...graphs.state import Incoming
from ...tools.digest import digest
from .describe import changes, event_text, step_text
from .sandbox import unwritten
from .tape import Exchange, Taped

Numbered = tuple[int, CheckpointTuple]


class Line(BaseModel):
    """An audit event in words. `alert` marks a guard that fired or a call that did not succeed."""

    kind: str
    name: str
    verdict: str
    text: str
    alert: bool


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


def group(
    thread_id: str, exchanges: Sequence[Exchange], history: Iterable[CheckpointTuple]
) -> list[tuple[Exchange, list[Numbered]]]:
    """Each exchange with its checkpoints. A message that never reached the audit trail comes last."""
    groups: dict[str, tuple[Exchange, list[Numbered]]] = {e.message.id: (e, []) for e in exchanges}
    listed = [groups[e.message.id] if groups[e.message.id][0] is e else (e, []) for e in exchanges]
    for number, saved in enumerate(history, 1):
        window = newest_messages(saved.checkpoint["channel_values"])
        if not (said := next((m for m in reversed(window) if m["role"] == "user"), None)):
            continue
        # A reply from outside the graph is known by its turn's id.
        key = said["id"] if said["id"] in groups else digest(thread_id, said["id"], length=20)
        if key not in groups:
            groups[key] = (Exchange(Incoming.model_validate(said), now=saved.checkpoint["ts"]), [])
            listed.append(groups[key])
        groups[key][1].append((number, saved))
    return listed


def timeline(
    groups: Sequence[tuple[Exchange, list[Numbered]]], before: CheckpointTuple | None = None, first: int = 1
) -> list[Entry]:
    """`before` is the checkpoint that the first of these follows."""
    previous = before.checkpoint["channel_values"] if before else {}
    entries = []
    for number, (exchange, saved) in enumerate(groups, first):
        recorded: dict[tuple[str, int], list[Taped]] = defaultdict(list)
        for event in exchange.events:
            recorded[event.turn_id, event.seq].append(event)
        checkpoints = []
        for place, one in saved:
            checkpoints.append(_checkpoint(place, one, previous, recorded))
            previous = one.checkpoint["channel_values"]
        entries.append(
            Entry(
                number=number,
                message=exchange.message.content,
                at=exchange.now,
                versions=exchange.versions,
                aside=exchange.aside,
                checkpoints=checkpoints,
                reply=exchange.reply,
                afterwards=[_line(event) for event in exchange.afterwards],
            )
        )
    return entries


def heard(values: Mapping[str, Any]) -> tuple[str, int]:
    """The turn that a checkpoint is in, and how many events it has had."""
    trail = values.get("turn", {}).get("trail", {})
    return trail.get("turn_id", ""), trail.get("written", 0) + len(trail.get("events", ()))


def _checkpoint(
    number: int,
    saved: CheckpointTuple,
    previous: Mapping[str, Any],
    recorded: Mapping[tuple[str, int], list[Taped]],
) -> Checkpoint:
    values, previous = upgraded(saved.checkpoint["channel_values"]), upgraded(previous)
    source = saved.metadata.get("source")
    turn, (turn_id, count), (earlier_turn, earlier) = values.get("turn", {}), heard(values), heard(previous)
    held = {event.seq: [event] for event in unwritten(values)}
    events = [
        event
        for seq in range(earlier if earlier_turn == turn_id else 0, count)
        for event in recorded.get((turn_id, seq)) or held.get(seq, ())
    ]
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


def _steps(turn: Mapping[str, Any]) -> list[Any]:
    return [step for task in turn.get("tasks", ()) for step in task.get("steps", ())]


def _line(event: Taped) -> Line:
    calm = event.kind not in ("guard", "outcome", "model", "ticket") or event.verdict in ("pass", "ok")
    return Line(
        kind=event.kind, name=event.name, verdict=event.verdict, text=event_text(event), alert=not calm
    )
