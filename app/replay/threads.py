"""Reading live threads. Nothing here writes."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from ...graphs import Settings
from ...graphs.definition.assistant import Declaration
from ...graphs.runtime.services import open_store
from ...tools.storage.store import Store
from ...tools.storage.tables import threads
from ..assistants import load_assistant, locate
from .tape import Exchange, Tape, read_tape
from .timeline import Numbered, group


class ThreadSummary(BaseModel):
    id: str
    assistant: str
    title: str
    updated_at: datetime


@dataclass(frozen=True)
class Thread:
    tape: Tape
    assistant: Declaration
    groups: list[tuple[Exchange, list[Numbered]]]


@contextmanager
def opened(store: Store | None) -> Iterator[Store]:
    """The given store, or the configured one for the length of the block."""
    if store is not None:
        yield store
        return
    with closing(open_store(Settings.load())) as own:
        yield own


def read_thread(store: Store, thread_id: str, assistant: Declaration | str | None) -> Thread:
    with store.db.read() as connection:
        tape = read_tape(connection, thread_id)
    if not isinstance(assistant, Declaration):
        assistant = load_assistant(assistant or locate(tape.assistant, store.db.home))
    history = list(store.saver.list({"configurable": {"thread_id": thread_id}}))[::-1]
    return Thread(tape, assistant, group(thread_id, tape.exchanges, history))


def recent(connection: sa.Connection, limit: int = 20) -> list[ThreadSummary]:
    rows = connection.execute(sa.select(threads).order_by(threads.c.updated_at.desc()).limit(limit))
    return [ThreadSummary.model_validate(row, from_attributes=True) for row in rows]
