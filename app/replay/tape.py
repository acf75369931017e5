"""A thread read as a tape: each message with all that happened until its reply. Nothing here writes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from langgraph.checkpoint.base import CheckpointTuple
from pydantic_core import to_jsonable_python

from ...graphs.definition.assistant import Declaration
from ...graphs.definition.edition import version_names
from ...graphs.runtime.langgraph_internals import newest_messages
from ...graphs.state import Incoming
from ...tools.digest import digest
from ...tools.storage.audit import Event
from ...tools.storage.audit_rows import AXES, DAMAGED, AuditRow, standing, thread_rows
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, snapshots
from ..assistants import load_assistant, locate


class ReplayError(ValueError):
    """A thread cannot be replayed, forked or exported as asked. The message says what to do."""


class NoSuchThread(ReplayError):
    def __init__(self, thread_id: str) -> None:
        super().__init__(
            f"There is no thread {thread_id!r}. Check the id, and that HANDRAIL_HOME or "
            "HANDRAIL_DATABASE_URL names the database that holds it."
        )


class Taped(Event, from_attributes=True):
    turn_id: str = ""
    seq: int = 0
    live: bool = False


@dataclass
class Exchange:
    """One message and its reply. A turn that asks a question spans several."""

    message: Incoming
    user_id: str = ""
    scopes: list[str] = field(default_factory=list)
    now: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    place: dict[str, str] = field(default_factory=dict)
    """The caller's time zone and locale, where they gave them."""
    versions: dict[str, str] = field(default_factory=dict)
    events: list[Taped] = field(default_factory=list)
    reply: dict[str, Any] | None = None
    aside: str = ""
    """Why it was answered outside the graph: `with_operator`, `fault` or `emergency`."""
    afterwards: list[Taped] = field(default_factory=list)
    """What operators did before the next message."""
    stale: bool = False
    """It was bound to a question other than the one that was open when it was heard."""
    checkpoints: list[tuple[int, CheckpointTuple]] = field(default_factory=list)
    """Each with its number in the thread."""

    @property
    def replayable(self) -> bool:
        return self.reply is not None and not self.aside

    @property
    def chosen(self) -> dict[str, str]:
        """The versions' names, without the hashes of their content."""
        return version_names(self.versions)

    def dump(self) -> dict[str, Any]:
        """As JSON, without its checkpoints."""
        return to_jsonable_python(replace(self, checkpoints=[], afterwards=[]))

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> "Exchange":
        events = [Taped(**event) for event in dumped["events"]]
        return replace(cls(**dumped), message=Incoming(**dumped["message"]), events=events)


@dataclass(frozen=True)
class Tape:
    thread_id: str
    name: str
    """Of the assistant that the thread was with."""
    assistant: Declaration
    exchanges: list[Exchange]
    snapshots: dict[str, Any]
    """The content of each catalogue that the thread saw, by its hash."""

    @property
    def user_id(self) -> str:
        return next((exchange.user_id for exchange in self.exchanges if exchange.user_id), "")


def read_tape(store: Store, thread_id: str, assistant: Declaration | str | None) -> Tape:
    with store.db.read() as connection:
        rows = rows_after(connection, thread_id)
        listed = {name for row in rows if row.kind == "tools" for name in row.data["catalogue"].values()}
        kept = connection.execute(sa.select(snapshots).where(snapshots.c.digest.in_(listed))).all()
    if any(row.kind == DAMAGED for row in rows):
        raise ReplayError(f"The audit trail of thread {thread_id} is damaged. Run `handrail audit verify`.")
    if any(row.kind in ("message", "aside", "emergency") and row.private is None for row in rows):
        raise ReplayError(f"Thread {thread_id} was erased, so nothing is left to replay.")
    if not (exchanges := _exchanges(rows)):
        raise NoSuchThread(thread_id)
    if not isinstance(assistant, Declaration):
        assistant = load_assistant(assistant or locate(rows[0].assistant, store.db.home))
    history = list(store.saver.list({"configurable": {"thread_id": thread_id}}))[::-1]
    exchanges = with_checkpoints(thread_id, exchanges, enumerate(history, 1))
    return Tape(thread_id, rows[0].assistant, assistant, exchanges, {row.digest: row.data for row in kept})


def rows_after(connection: sa.Connection, thread_id: str, last_id: int = 0) -> list[AuditRow]:
    return standing(thread_rows(connection, thread_id, audit.c.id > last_id))


def with_checkpoints(
    thread_id: str, exchanges: list[Exchange], history: Iterable[tuple[int, CheckpointTuple]]
) -> list[Exchange]:
    """Give each exchange its checkpoints. A message that never reached the audit trail comes last."""
    known, unaudited = {exchange.message.id: exchange for exchange in exchanges}, []
    for number, saved in history:
        if said := next((m for m in reversed(newest_messages(state(saved))) if m["role"] == "user"), None):
            # A reply from outside the graph is known by its turn's id.
            key = said["id"] if said["id"] in known else digest(thread_id, said["id"], length=20)
            if key not in known:
                known[key] = Exchange(Incoming.model_validate(said), now=saved.checkpoint["ts"])
                unaudited.append(known[key])
            known[key].checkpoints.append((number, saved))
    return [*exchanges, *unaudited]


def state(saved: CheckpointTuple | None) -> dict[str, Any]:
    return saved.checkpoint["channel_values"] if saved else {}


def heard(values: Mapping[str, Any]) -> tuple[str, int]:
    """The turn that a checkpoint is in, and how many events it has had."""
    trail = values.get("turn", {}).get("trail", {})
    return trail.get("turn_id", ""), trail.get("written", 0) + len(trail.get("events", ()))


def unwritten(values: Mapping[str, Any]) -> Iterator[Taped]:
    """The events in a checkpoint that had not reached the audit trail."""
    trail = values.get("turn", {}).get("trail", {})
    for seq, event in enumerate(trail.get("events", ()), trail.get("written", 0)):
        yield Taped(**event, turn_id=trail["turn_id"], seq=seq)


def _exchanges(rows: list[AuditRow]) -> list[Exchange]:
    taken_up = {row.private["message"]["id"] for row in rows if row.kind == "message"}
    found: list[Exchange] = []
    early: list[Taped] = []
    for row in rows:
        event, last = Taped.model_validate(row), found[-1] if found else None
        unfinished = last if last and last.reply is None else None
        zone = datetime.fromisoformat(last.now).tzinfo if last else UTC
        now = row.at.astimezone(zone).isoformat(timespec="seconds")
        if (event.kind, event.verdict) == ("answer", "replaced"):
            early = [event]  # the old turn notes this just before the new one hears the message
        elif event.kind == "message":
            if unfinished and unfinished.message.id == event.private["message"]["id"]:
                found.pop()  # the turn was begun again after a crash
            found.append(_begun(row, [*early, event], found))
            early = []
        elif event.kind == "aside":
            if not (unfinished and event.name == "fault"):
                found.append(Exchange(Incoming(id=event.turn_id, content=event.private["text"]), now=now))
            found[-1].aside, found[-1].reply = event.name, _reply_outside(event)
            found[-1].events.append(event)
        elif event.kind == "emergency" and event.private["id"] not in taken_up:
            message = Incoming(id=event.private["id"], content=event.private["text"])
            sent = Exchange(message, now=now, events=[event], reply=_reply_outside(event), aside="emergency")
            found.insert(len(found) - bool(unfinished), sent)
        elif unfinished and event.turn_id == unfinished.events[-1].turn_id and event.kind != "operator":
            unfinished.events.append(event)
            unfinished.reply = event.private if event.kind == "reply" else None
        elif last:
            last.afterwards.append(event)
    return found


def _begun(row: AuditRow, events: list[Taped], earlier: list[Exchange]) -> Exchange:
    message = Incoming(**row.private["message"])
    last = next((e.reply for e in reversed(earlier) if e.aside != "with_operator"), None) or {}
    return Exchange(
        message=message,
        user_id=row.private["user_id"],
        scopes=row.data["scopes"],
        now=row.data["now"],
        settings=row.data.get("settings", {}),
        place={name: row.data[name] for name in ("timezone", "locale") if name in row.data},
        versions={axis: getattr(row, axis) for axis in AXES},
        events=events,
        stale=message.question_id not in (None, last.get("question_id") or ""),
    )


def _reply_outside(event: Taped) -> dict[str, Any]:
    return {"text": event.private["reply"], "status": "escalated", "urgent": bool(event.verdict)}


def without_recovery(events: Iterable[Taped]) -> list[Taped]:
    """The events as they would be had no worker crashed: its successor reports a write a second time."""
    kept: dict[str | int, Taped] = {}
    for place, event in enumerate(events):
        if (event.kind, event.name) != ("guard", "ledger"):
            kept.setdefault((event.kind == "outcome" and event.data.get("key")) or place, event)
    return list(kept.values())
