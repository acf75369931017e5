"""The audit trail: what each turn did, in a keyed hash chain.

A block keeps personal text apart, in `texts`, and the chain covers only each text's keyed digest. The text
can therefore be erased while the chain still verifies.
"""

import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ..digest import canonical
from ..errors import SetupError
from .audit_rows import AXES, BARE_BLOCKS, RERUN, STAMPED, AuditRow, rows_in, standing
from .database import Database, insert_new
from .tables import audit, audit_head

CHAINED = ("id", "thread_id", "turn_id", "seq", *STAMPED)

ERASURE = "erasure"
"""The kind, and the turn id, of the row which says that a thread's earlier text was erased."""

_IN_THREAD = audit.c.thread_id == sa.bindparam("thread")
_ERASED_UP_TO = sa.select(sa.func.coalesce(sa.func.max(audit.c.id), 0)).where(
    _IN_THREAD, audit.c.turn_id == ERASURE
)
_LOCK_HEAD = sa.select(*audit_head.c["last_id", "last_mac"]).with_for_update()
_IS_WRITTEN = (
    _IN_THREAD,
    audit.c.turn_id == sa.bindparam("turn"),
    audit.c.seq >= sa.bindparam("first"),
    # An erased thread starts counting turns again, so their ids can recur.
    audit.c.id > _ERASED_UP_TO.correlate(None).scalar_subquery(),
)
_WRITTEN = BARE_BLOCKS.where(*_IS_WRITTEN).order_by(audit.c.id)
_APPEND, _MOVE_HEAD = audit.insert(), audit_head.update()
_MOVE_HEAD_IF_UNWRITTEN = _MOVE_HEAD.where(~sa.exists().where(*_IS_WRITTEN))


class Event(BaseModel):
    kind: str
    name: str = ""
    verdict: str = ""
    data: dict[str, Any] = Field(default_factory=dict)
    """Never holds anything that a user, a model or a back end wrote: it outlives erasure."""
    private: Any = None


class Trail(BaseModel):
    """One turn's events that are not yet in the database."""

    turn_id: str
    written: int = 0
    events: list[Event] = Field(default_factory=list)

    def note(self, kind: str, name: str = "", verdict: str = "", private: Any = None, **data: Any) -> None:
        self.events.append(Event(kind=kind, name=name, verdict=verdict, data=data, private=private))

    def mark_written(self) -> None:
        self.written += len(self.events)
        self.events = []


@dataclass(frozen=True)
class Stamp:
    """Whose turn it is, and under which versions it runs."""

    thread_id: str
    user_id: str
    assistant: str
    versions: Mapping[str, str]


class Audit:
    def __init__(self, db: Database, key: bytes) -> None:
        self._signer = hmac.new(key, digestmod="sha256")
        db.before_use(partial(self._claim, db))

    def _claim(self, db: Database) -> None:
        with db.write() as connection:
            key_ref = self.sign("key")
            if connection.scalar(sa.select(audit_head.c.key_ref)) not in (None, key_ref):
                raise SetupError(
                    "This database's audit trail is signed with another key. Give every worker the same "
                    "HANDRAIL_SECRET_KEY, or the secret.key file from the first one's HANDRAIL_HOME."
                )
            first = {"key_ref": key_ref, **self.head(0, "")}
            insert_new(connection, audit_head, first)

    def sign(self, *values: Any) -> str:
        signer = self._signer.copy()  # `hmac.digest` would hand the interpreter to another thread each time
        signer.update(canonical(values))
        return signer.hexdigest()[:32]

    def user_ref(self, user_id: str) -> str:
        return self.sign("user", user_id)

    def seal(self, row_id: int, private: Any) -> str:
        return "" if private is None else self.sign("private", row_id, private)

    def link(self, previous_mac: str, block: Mapping[str, Any]) -> str:
        parts = [block[name] for name in CHAINED] + [part for event in block["events"] for part in event]
        return self.sign(previous_mac, block["at"].isoformat(), parts)

    def head(self, last_id: int, last_mac: str) -> dict[str, Any]:
        return {"last_id": last_id, "last_mac": last_mac, "mac": self.sign("head", last_id, last_mac)}

    def append(self, connection: sa.Connection, stamp: Stamp, trail: Trail) -> None:
        """Add the trail's events inside the caller's transaction."""
        head = connection.execute(_LOCK_HEAD).one()
        where = {"thread": stamp.thread_id, "turn": trail.turn_id, "first": trail.written}
        if not trail.events:
            return
        # Only a node that runs again finds its places filled, so the trail is read only then.
        blocks, moved = self._chained(head, stamp, trail.turn_id, [(trail.written, trail.events)])
        if not connection.execute(_MOVE_HEAD_IF_UNWRITTEN, moved | where).rowcount:
            rows = (row for row in rows_in(connection.execute(_WRITTEN, where)) if row.seq >= trail.written)
            blocks, moved = self._chained(head, stamp, trail.turn_id, self._news(trail, standing([*rows])))
            connection.execute(_MOVE_HEAD, moved)
        if blocks:
            connection.execute(_APPEND, blocks)

    def _chained(
        self, head: sa.Row[int, str], stamp: Stamp, turn_id: str, news: list[tuple[int, list[Event]]]
    ) -> tuple[list[dict[str, Any]], dict[str, Any]]:
        """The blocks that follow `head`, and the head after them."""
        shared = {
            "at": datetime.now(UTC),
            "thread_id": stamp.thread_id,
            "turn_id": turn_id,
            "user_ref": self.user_ref(stamp.user_id),
            "assistant": stamp.assistant,
            **{name: stamp.versions.get(name, "") for name in AXES},
        }
        blocks, last_id, mac = [], head.last_id, head.last_mac
        for first_seq, events in news:
            told = [
                (event.kind, event.name, event.verdict, event.data, self.seal(row_id, event.private))
                for row_id, event in enumerate(events, last_id + 1)
            ]
            texts = [event.private for event in events] if any(seal for *_, seal in told) else None
            last_id += len(events)
            block = shared | {
                "id": last_id,
                "seq": first_seq + len(events) - 1,
                "events": told,
                "texts": texts,
            }
            block["mac"] = mac = self.link(mac, block)
            blocks.append(block)
        return blocks, self.head(last_id, mac)

    def _news(self, trail: Trail, written: list[AuditRow]) -> list[tuple[int, list[Event]]]:
        """The blocks to add, each with its first event's place in the turn.

        A node that runs again after a crash brings events for places that it has already filled.
        Those that are the same are not written twice. From the first that differs, the earlier run's are
        void, since its reply was never sent. A write that it made stands, with all that led up to it.
        """
        first, events, rows = trail.written, trail.events, {row.seq: row for row in written}
        while events and (row := rows.get(first)) and self._holds(row, events[0]):
            first, events = first + 1, events[1:]
        if not events:
            return []
        last_write = max((row.id for row in written if "key" in row.data), default=0)
        void = [row.id for row in written if row.seq >= first and row.id > last_write]
        rerun = [(first, [Event(kind=RERUN, data={"void": void})])] if void else []
        return [*rerun, (first, events)]

    def _holds(self, row: AuditRow, event: Event) -> bool:
        held = (row.kind, row.name, row.verdict, row.data, row.seal)
        return held == (event.kind, event.name, event.verdict, event.data, self.seal(row.id, event.private))
