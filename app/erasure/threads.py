"""Erasing conversations, on request or by age, and leaving an audit trail that still verifies.

An assistant's business records (charts, bookings, orders) stay, without what it declares as personal.
"""

import asyncio
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from zstandard import ZstdError

from ...graphs.runtime.alarms import record_before_erasing
from ...tools.definition.outcomes import Result
from ...tools.dispatch.ledger import UNSETTLED
from ...tools.mcp import issued
from ...tools.storage import personal
from ...tools.storage import tickets as ticketing
from ...tools.storage.audit import ERASURE, Stamp, Trail
from ...tools.storage.audit_rows import BARE_BLOCKS, HAS_TEXT, rows_in
from ...tools.storage.store import Store
from ...tools.storage.tables import (
    audit,
    ledger,
    messages,
    operators,
    threads,
    ticket_history,
    tickets,
    turns,
)
from ..chat import transcripts
from . import raw_storage

NOBODY = ""
"""Owns the empty thread that stands in for an erased one while staff still have work on it."""

_NO_REQUEST = {"args": {}, "version": "", "scopes": [], "language": "", "versions": {}}
_NOT_AGAIN = Result(outcome="refused", reason="erased").model_dump()


@dataclass
class Erased:
    """What an erasure did, and what it left for a person."""

    threads: int = 0
    messages: int = 0
    audit_texts: int = 0
    records: int = 0
    """Rows of assistants' own tables, or of the MCP server's, that were emptied or deleted."""
    open_tickets: list[int] = field(default_factory=list)
    """Still in their queue with the user's id and the names of their writes, but with no text."""
    unknown_writes: list[dict[str, str]] = field(default_factory=list)
    """The `tool` and `key` of each. It still blocks a repeat, until someone settles it."""
    cancelled_writes: list[dict[str, str]] = field(default_factory=list)
    """They were waiting for approval, and will never run."""
    held_threads: list[str] = field(default_factory=list)
    """Past the retention period, but kept whole for a live ticket or an unsettled write."""
    wiped: bool = True
    """False if SQLite's files were too large or too busy to rewrite now. `handrail erase` finishes that."""


async def erase_thread(store: Store, thread_id: str) -> Erased:
    """Erase one thread, whoever owns it. The caller checks the right to do so."""
    await record_before_erasing(
        store, lambda alarm: alarm.reply.thread_id == thread_id, transcripts.add_alarm
    )
    return await _Erasure(store, "thread").run([thread_id])


async def erase_user(store: Store, user_id: str) -> Erased:
    """Erase every thread of a user, with any assistant."""
    if not user_id:
        raise ValueError("Name the user to erase.")
    await record_before_erasing(store, lambda alarm: alarm.user_id == user_id, transcripts.add_alarm)
    query = sa.union(
        sa.select(threads.c.id).where(threads.c.user_id == user_id),
        sa.select(tickets.c.thread_id).where(tickets.c.user_id == user_id),
        sa.select(ledger.c.thread_id).where(ledger.c.user_id == user_id),
        sa.select(audit.c.thread_id).where(audit.c.user_ref == store.audit.user_ref(user_id), HAS_TEXT),
    )
    found = [name for (name,) in await store.rows(query)]
    strays = [name for name, owner, _ in await store.read(_strays, store) if owner == user_id]
    return await _Erasure(store, "user", user_id).run([*found, *strays])


async def apply_retention(store: Store, days: float | None) -> Erased:
    """Erase the threads in which nothing has happened for `days`. None keeps everything."""
    if days is None:
        return Erased()
    if not days > 0:
        raise ValueError("The retention period must be more than 0 days.")
    cutoff = datetime.now(UTC) - timedelta(days=days)
    seen = _activity()
    query = sa.select(seen.c.thread_id).group_by(seen.c.thread_id).having(sa.func.max(seen.c.at) < cutoff)
    found = [name for (name,) in await store.rows(query)]
    strays = [name for name, _, at in await store.read(_strays, store) if at < cutoff]
    return await _Erasure(store, "retention").run([*found, *strays], cutoff)


class _Erasure:
    """One request to erase. With a `user_id`, it takes only that user's words from others' threads."""

    def __init__(self, store: Store, why: str, user_id: str = "") -> None:
        self.store, self.why, self.user_id, self.erased = store, why, user_id, Erased()
        self.own: list[personal.PersonalTable] = []

    async def run(self, names: Iterable[str], cutoff: datetime | None = None) -> Erased:
        store, erased, self.own = self.store, self.erased, await self.store.read(personal.declared)
        for name in dict.fromkeys(names):
            async with store.locks.hold(name):
                owner, at = await asyncio.to_thread(_last_checkpoint, store, name) or (NOBODY, None)
                if cutoff and not await store.read(_expired, name, at, cutoff, erased):
                    continue
                # Checkpoints go second: if the process dies in between, they are found again as strays.
                if await store.write(self._thread, name, owner, at is not None):
                    await store.saver.adelete_thread(name)
                    await asyncio.to_thread(store.locks.discard, name)
        if self.user_id:
            erased.records += await store.write(self._records)
        if cutoff:
            erased.records += await store.write(issued.forget, issued.issued.c.at < cutoff.timestamp())
        if erased.threads or erased.audit_texts or erased.records:
            erased.wiped = await asyncio.to_thread(raw_storage.wipe, store.db, raw_storage.QUICK_BYTES)
        return erased

    def _records(self, connection: sa.Connection) -> int:
        """The user's rows that no thread leads to."""
        signer, user_id = self.store.audit, self.user_id
        used = sa.select(audit.c.assistant).where(audit.c.user_ref == signer.user_ref(user_id)).distinct()
        owners = [issued.owner(signer, assistant, user_id) for assistant in connection.scalars(used)]
        served = issued.forget(connection, issued.issued.c.owner.in_(owners))
        connection.execute(operators.delete().where(operators.c.id == user_id))
        return served + sum(table.erase_user(connection, user_id) for table in self.own)

    def _thread(self, connection: sa.Connection, name: str, owner: str, checkpointed: bool) -> bool:
        """Empty the thread's rows and put that on the record. False if it turns out to be someone else's."""
        store, user_id, erased = self.store, self.user_id, self.erased
        thread = transcripts.find_thread(connection, name)
        owner = thread.user_id if thread else owner
        whole = not user_id or owner in (NOBODY, user_id)
        rows = sa.and_(audit.c.thread_id == name, HAS_TEXT)
        if not whole:  # such as an operator, whose words are audited in a customer's thread
            rows &= audit.c.user_ref == store.audit.user_ref(user_id)
        named = sa.select(audit.c.assistant).where(rows)
        assistant = thread.assistant if thread else connection.scalar(named)
        stamp = Stamp(name, user_id or owner, assistant or "", {})

        left, said = {}, 0
        if whole:
            # First, while the ledger still says which rows are this thread's.
            erased.records += sum(table.erase_thread(connection, name) for table in self.own)
            # Tickets and the ledger come before the audit, as every other transaction locks them.
            left = _hand_over(connection, stamp, thread, erased)
            said = connection.execute(messages.delete().where(messages.c.thread_id == name)).rowcount
            connection.execute(turns.delete().where(turns.c.thread_id == name))
        if whole and left.get("moved_to") != name:
            connection.execute(threads.delete().where(threads.c.id == name))
        emptied = audit.update().where(rows).values(texts=None).returning(*BARE_BLOCKS.selected_columns)
        texts = sum(bool(row.seal) for row in rows_in(connection.execute(emptied)))
        if said or texts or (whole and (checkpointed or (thread and left.get("moved_to") != name))):
            trail = Trail(turn_id=ERASURE)
            trail.note(ERASURE, self.why, "all" if whole else "own", texts=texts, messages=said, **left)
            store.audit.append(connection, stamp, trail)
            erased.threads += whole
            erased.messages += said
            erased.audit_texts += texts
        return whole


def _hand_over(
    connection: sa.Connection, stamp: Stamp, thread: sa.Row[Any] | None, erased: Erased
) -> dict[str, Any]:
    """Empty the thread's ledger rows and tickets. Unfinished work moves to a thread of its own.

    The move frees the thread's id: whoever uses it next must not inherit a ticket.
    """
    name = stamp.thread_id
    current = ticketing.all_live(connection, name, lock=True)
    writes, doubtful = ledger.c.thread_id == name, ledger.c.state.in_(("running", "unknown"))
    rows = connection.execute(sa.select(ledger).where(writes).order_by(ledger.c.at)).all()
    unsettled = [row for row in rows if row.state in UNSETTLED]
    for row in unsettled:
        listed = erased.cancelled_writes if row.state == "awaiting" else erased.unknown_writes
        listed.append({"tool": row.tool, "key": row.key})
    # A row keeps its key and fingerprint, which are digests, so that a redelivered "yes" cannot run it again.
    connection.execute(ledger.update().where(writes, ledger.c.state == "awaiting").values(state="refused"))
    settled = {"request": _NO_REQUEST, "result": _NOT_AGAIN, "user_id": NOBODY}
    connection.execute(ledger.update().where(writes, ~doubtful).values(settled))
    unknown = [row for row in unsettled if row.state != "awaiting"]
    needed = {ticketing.deciding(current, row) for row in unknown}
    done = [ticket for ticket in current if ticket.id not in needed and _only_for_approval(ticket)]
    for ticket in done:
        ticketing.update(connection, ticket.id, status="closed")
    connection.execute(tickets.delete().where(tickets.c.thread_id == name, tickets.c.status == "closed"))
    current = [ticket for ticket in current if ticket not in done]
    if not current and not unknown:
        return {}

    stand_in = name if thread and thread.user_id == NOBODY else f"erased:{uuid.uuid4().hex}"
    if stand_in != name:
        transcripts.ensure_thread(connection, stand_in, NOBODY, stamp.assistant)
    for row in unknown:  # its parts are names and keys, by which staff can still find out
        result = Result(outcome="unknown", parts=(row.result or {}).get("parts", {})).model_dump()
        in_doubt = {"request": _NO_REQUEST, "result": result, "state": "unknown", "thread_id": stand_in}
        connection.execute(ledger.update().where(ledger.c.key == row.key).values(in_doubt))
    numbers = [ticket.id for ticket in current]
    for ticket in current:
        connection.execute(ticket_history.update().filter_by(ticket_id=ticket.id).values(text=None))
        own = [row for row in rows if ticketing.deciding(current, row) == ticket.id]
        if stand_in != name:  # otherwise an earlier erasure has already emptied it
            nameless = {"thread_id": stand_in, "customer": None, "keywords": ""}
            ticketing.set_notes(connection, ticket.id, _bare_notes(ticket, own), **nameless)
    if not current:
        note = ticketing.Note(turn_id=ERASURE, reason="unknown", not_done=[row.tool for row in unsettled])
        whose = Stamp(stand_in, unknown[0].user_id, stamp.assistant, {})
        numbers.append(ticketing.open_ticket(connection, whose, note))
        ticketing.update(connection, numbers[-1], keywords="")
    erased.open_tickets += numbers
    return {"tickets": numbers, "moved_to": stand_in, "unsettled": [row.key for row in unsettled]}


def _only_for_approval(ticket: sa.Row[Any]) -> bool:
    """Nobody has taken it, and once its writes are cancelled there is nothing on it to do."""
    notes = ticketing.notes_of(ticket)
    approvals = all(note.reason in ("needs_approval", "withdrawn") and not note.to_do for note in notes)
    return approvals and ticket.status == "open" and not ticket.urgent


def _bare_notes(ticket: sa.Row[Any], writes: list[sa.Row[Any]]) -> list[ticketing.Note]:
    """Notes that name only the ticket's writes, such as a callback, so that staff know what they owe.

    Each keeps its turn, so that the same ticket still decides the write.
    """
    turns, notes = {note["turn_id"] for note in ticket.notes}, []
    for row in writes:
        if row.turn_id in turns or row.state in UNSETTLED:
            notes.append(note := ticketing.Note(turn_id=row.turn_id, reason="erased"))
            done = note.to_do if row.result and row.result.get("queue") else note.done
            (done if row.state in ("ok", "partial") else note.not_done).append(row.tool)
    return notes or [ticketing.Note(turn_id=ERASURE, reason="erased")]


def _activity(name: str | None = None) -> sa.Subquery:
    """Each time that something personal was stored, in one thread or in all."""
    sources = (
        (threads.c.id, threads.c.updated_at, sa.true()),
        (messages.c.thread_id, messages.c.at, messages.c.pending.is_not(None)),
        (tickets.c.thread_id, tickets.c.updated_at, sa.true()),
        (audit.c.thread_id, audit.c.at, HAS_TEXT),
    )
    each = [sa.select(thread.label("thread_id"), at.label("at")).where(kept) for thread, at, kept in sources]
    if name is not None:
        each = [query.where(query.selected_columns.thread_id == name) for query in each]
    return sa.union_all(*each).subquery()


def _expired(
    connection: sa.Connection, name: str, checkpointed: datetime | None, cutoff: datetime, erased: Erased
) -> bool:
    """Asked again under the lock, since the user may have come back meanwhile."""
    stored = connection.scalar(sa.select(sa.func.max(_activity(name).c.at)))
    if (stored or checkpointed or cutoff) >= cutoff:
        return False
    unsettled = sa.select(ledger.c.key).where(ledger.c.thread_id == name, ledger.c.state.in_(UNSETTLED))
    if ticketing.live(connection, name) or connection.scalar(unsettled):
        erased.held_threads.append(name)
        return False
    return True


def _strays(connection: sa.Connection, store: Store) -> list[tuple[str, str, datetime]]:
    """Threads that only the checkpointer knows, with owner and time: direct runs cut off early."""
    known = set(connection.scalars(sa.select(_activity().c.thread_id).distinct()))
    return [
        (name, *last)
        for name in sorted(store.saver.threads(connection))
        if name not in known and (last := _last_checkpoint(store, name))
    ]


def _last_checkpoint(store: Store, name: str) -> tuple[str, datetime] | None:
    """Its owner and time. One that is damaged may still hold personal text, and is past any retention."""
    try:
        newest = store.saver.get_tuple({"configurable": {"thread_id": name}})
    except (ZstdError, ValueError, MemoryError):  # a damaged header can claim any length
        return NOBODY, datetime.min.replace(tzinfo=UTC)
    if newest is None:
        return None
    memory = newest.checkpoint["channel_values"].get("memory") or {}
    return memory.get("owner", NOBODY), datetime.fromisoformat(newest.checkpoint["ts"])
