"""A thread's audit trail, read as a tape: each message with all that happened until its reply."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from ...graphs.definition.edition import version_names
from ...graphs.state import Incoming
from ...tools.storage.audit import Event, standing
from ...tools.storage.tables import audit, snapshots

AXES = ("model", "prompts", "tools")


class ReplayError(ValueError):
    """A thread cannot be replayed, forked or exported as asked. The message says what to do."""


class NoSuchThread(ReplayError):
    def __init__(self, thread_id: str) -> None:
        super().__init__(
            f"There is no thread {thread_id!r}. Check the id, and that HANDRAIL_HOME or "
            "HANDRAIL_DATABASE_URL names the database that holds it."
        )


@dataclass
class Exchange:
    """One message and its reply. A turn that asks a question spans several."""

    message: Incoming
    user_id: str = ""
    scopes: list[str] = field(default_factory=list)
    now: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    events: list["Taped"] = field(default_factory=list)
    reply: dict[str, Any] | None = None
    aside: str = ""
    """Why it was answered outside the graph: `with_operator`, `fault` or `emergency`."""
    afterwards: list["Taped"] = field(default_factory=list)
    """What operators did before the next message."""

    @property
    def replayable(self) -> bool:
        return self.reply is not None and not self.aside

    @property
    def chosen(self) -> dict[str, str]:
        """The versions' names, without the hashes of their content."""
        return version_names(self.versions)


class Taped(Event):
    turn_id: str = ""
    seq: int = 0


@dataclass(frozen=True)
class Tape:
    thread_id: str
    assistant: str
    exchanges: list[Exchange]
    snapshots: dict[str, Any]
    """The content of each catalogue that the thread saw, by its hash."""


def read_tape(connection: sa.Connection, thread_id: str) -> Tape:
    rows = rows_after(connection, thread_id)
    if any(row.kind in ("message", "aside", "emergency") and row.private is None for row in rows):
        raise ReplayError(f"Thread {thread_id} was erased, so nothing is left to replay.")
    if not (exchanges := _exchanges(standing(rows))):
        raise NoSuchThread(thread_id)
    listed = {name for row in rows if row.kind == "tools" for name in row.data["catalogue"].values()}
    kept = connection.execute(sa.select(snapshots).where(snapshots.c.digest.in_(listed)))
    return Tape(thread_id, rows[0].assistant, exchanges, {row.digest: row.data for row in kept})


def assistant_of(connection: sa.Connection, thread_id: str) -> str | None:
    return connection.scalar(sa.select(audit.c.assistant).where(audit.c.thread_id == thread_id).limit(1))


def rows_after(connection: sa.Connection, thread_id: str, last_id: int = 0) -> list[sa.Row[Any]]:
    query = sa.select(audit).where(audit.c.thread_id == thread_id, audit.c.id > last_id)
    return list(connection.execute(query.order_by(audit.c.id)))


def taped(row: sa.Row[Any]) -> Taped:
    return Taped.model_validate(row, from_attributes=True)


def _exchanges(rows: list[sa.Row[Any]]) -> list[Exchange]:
    taken_up = {row.private["message"]["id"] for row in rows if row.kind == "message"}
    found: list[Exchange] = []
    early: list[Taped] = []
    for row in rows:
        event, last = taped(row), found[-1] if found else None
        unfinished = last if last and last.reply is None else None
        if (event.kind, event.verdict) == ("answer", "replaced"):
            early = [event]  # the old turn notes this just before the new one hears the message
        elif event.kind == "message":
            heard = _heard(row, [*early, event])
            if unfinished and unfinished.message.id == heard.message.id:
                found.pop()  # the turn was begun again after a crash
            found.append(heard)
            early = []
        elif event.kind == "aside":
            if not (unfinished and event.name == "fault"):
                message = Incoming(id=event.turn_id, content=event.private["text"])
                found.append(Exchange(message, now=row.at.isoformat(timespec="seconds")))
            reply = {"text": event.private["reply"], "status": "escalated", "urgent": bool(event.verdict)}
            found[-1].aside, found[-1].reply = event.name, reply
            found[-1].events.append(event)
        elif event.kind == "emergency" and event.private["id"] not in taken_up:
            message = Incoming(id=event.private["id"], content=event.private["text"])
            reply = {"text": event.private["reply"], "status": "escalated", "urgent": True}
            sent = Exchange(message, now=row.at.isoformat(timespec="seconds"), events=[event], reply=reply)
            found.insert(len(found) - bool(unfinished), replace(sent, aside="emergency"))
        elif unfinished and event.turn_id == unfinished.events[-1].turn_id and event.kind != "operator":
            unfinished.events.append(event)
            unfinished.reply = event.private if event.kind == "reply" else None
        elif last:
            last.afterwards.append(event)
    return found


def _heard(row: sa.Row[Any], events: list[Taped]) -> Exchange:
    return Exchange(
        message=Incoming(**row.private["message"]),
        user_id=row.private["user_id"],
        scopes=row.data["scopes"],
        now=row.data["now"],
        settings=row.data.get("settings", {}),
        versions={axis: getattr(row, axis) for axis in AXES},
        events=events,
    )


def without_recovery(events: Iterable[Taped]) -> list[Taped]:
    """The events as they would be had no worker crashed: its successor reports a write a second time."""
    kept: list[Taped] = []
    reported: set[str] = set()
    for event in events:
        key = event.data.get("key") if event.kind == "outcome" else None
        if (event.kind, event.name) != ("guard", "ledger") and key not in reported:
            kept.append(event)
            reported.update([key] if key else [])
    return kept
