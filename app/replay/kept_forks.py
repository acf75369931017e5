"""Keeping a fork beside its thread, with all that it takes to export it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from ...graphs.definition.assistant import Declaration
from ...tools.storage.store import Store
from ...tools.storage.tables import forks
from ..chat.transcripts import find_thread
from .compare import Difference
from .faults import Fault
from .recordings import Call
from .sandbox import PREFIX
from .tape import Exchange, NoSuchThread, ReplayError, Tape, read_tape
from .timeline import Entry
from .verdict import Verdict


class Changes(BaseModel, extra="forbid"):
    """What a fork does differently."""

    at: int | str | None = None
    """A checkpoint's number or id. Default: the first; with `say`, the last message."""
    say: list[str] = Field([], max_length=20)
    """Messages to send in place of the recorded ones."""
    answer: str | None = None
    """Another answer to the question that is open at `at`. Default for `at`: the last confirmation."""
    model: str | None = None
    """A model to call live, or `none`. Otherwise only recorded replies are used."""
    prompts: str | None = None
    tools: str | None = None
    faults: list[Fault] = Field([], max_length=20)
    live_reads: bool = True
    """Whether a read or a check that has no recording runs on today's data. A write never does."""


class Fork(BaseModel):
    id: str
    thread_id: str
    assistant: str
    checkpoint: int
    changes: Changes
    original: list[Entry]
    forked: list[Entry]
    calls: list[Call]
    stopped: str | None
    """Why the fork ended early: it made a call that has no recording."""
    difference: Difference | None
    verdict: Verdict | None = None
    """None in a fork that an earlier version kept."""
    notes: list[str]


class Branch(BaseModel):
    """What a fork's tape has in the place of its thread's."""

    shared: int
    """How many of the thread's messages come first."""
    exchanges: list[dict[str, Any]]
    snapshots: dict[str, Any]

    @classmethod
    def of(cls, shared: int, ran: Sequence[Exchange], snapshots: dict[str, Any]) -> "Branch":
        return cls(shared=shared, exchanges=[exchange.dump() for exchange in ran], snapshots=snapshots)


def keep(connection: sa.Connection, fork: Fork, branch: Branch) -> None:
    # A graph that was invoked directly has no thread row, so erasing it would miss the fork.
    if find_thread(connection, fork.thread_id):
        body = fork.model_dump(mode="json") | {"branch": branch.model_dump(mode="json")}
        row = {"id": fork.id, "thread_id": fork.thread_id, "at": datetime.now(UTC), "body": body}
        connection.execute(forks.insert(), row)


def find_fork(connection: sa.Connection, fork_id: str) -> Fork:
    return Fork.model_validate(_body(connection, fork_id))


def tape_of(store: Store, name: str, assistant: Declaration | str | None) -> Tape:
    """A thread's tape, or a fork's: its thread up to where they part, and then its own messages."""
    if not name.startswith(PREFIX):
        return read_tape(store, name, assistant)
    with store.db.read() as connection:
        body = _body(connection, name)
    if "branch" not in body:
        raise ReplayError(f"{name} was kept without its recordings. Run the fork again, and export that.")
    tape, branch = read_tape(store, body["thread_id"], assistant), Branch(**body["branch"])
    exchanges = [*tape.exchanges[: branch.shared], *map(Exchange.load, branch.exchanges)]
    return replace(tape, exchanges=exchanges, snapshots=tape.snapshots | branch.snapshots)


def _body(connection: sa.Connection, fork_id: str) -> dict[str, Any]:
    if (body := connection.scalar(sa.select(forks.c.body).where(forks.c.id == fork_id))) is None:
        raise NoSuchThread(fork_id)
    return body
