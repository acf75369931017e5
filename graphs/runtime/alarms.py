"""Emergencies whose guidance has gone out ahead of its record. Each is kept until storage takes it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

import sqlalchemy as sa
import stamina
from pydantic import BaseModel, Field

from ...tools import private_file
from ...tools.faults import log
from ...tools.storage import tickets
from ...tools.storage.audit import Stamp, Trail
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, threads
from ..reply import Reply
from ..state import Incoming
from .blocking import start

_disk = ThreadPoolExecutor(1, "handrail-alarms")
_in_this_process: WeakSet["Alarms"] = WeakSet()
FOLDER = "emergencies"


class Alarm(BaseModel):
    user_id: str
    message: Incoming
    reply: Reply
    at: float = Field(default_factory=time.time)
    needs_transcript: bool = False
    """It came through `Chat`. A graph that shares the home keeps no transcript, and so must leave it."""


class Alarms:
    """Each waits in a file, which outlives the process, or in memory until the disk takes it."""

    def __init__(self, assistant: str, home: Path, store: Callable[[], Store]) -> None:
        self._assistant, self._folder, self._store = assistant, home / FOLDER / assistant, store
        self._waiting: dict[str, Alarm] = {}
        self._retries: list[Future[None]] = []
        self.transcribe: Callable[[sa.Connection, Stamp, Alarm], None] | None = None
        """`Chat` sets this, since it keeps a transcript."""
        _in_this_process.add(self)

    async def keep(self, alarm: Alarm) -> None:
        log.warning("Emergency guidance in thread %s went out before its record.", alarm.reply.thread_id)
        alarm.needs_transcript = self.transcribe is not None
        self._waiting[alarm.reply.turn_id] = alarm
        await asyncio.wait([asyncio.wrap_future(_disk.submit(self._save, alarm))], timeout=0.5)
        self._retries = [*(retry for retry in self._retries if not retry.done()), start(self._persist())]

    async def record(self, wanted: Callable[[Alarm], bool] = lambda _: True) -> None:
        """Open the ticket and write the audit for each, those that a stopped process left included."""
        await asyncio.to_thread(self._record_all, wanted)

    def resume(self) -> None:
        if any(self._folder.glob("*")):
            self._retries.append(start(self._persist()))

    def stop(self) -> None:
        for retry in self._retries:
            retry.cancel()

    async def _persist(self) -> None:
        async for attempt in stamina.retry_context(on=Exception, attempts=None, timeout=None, wait_max=2):
            with attempt:
                await self.record()

    def _save(self, alarm: Alarm) -> None:
        """From here on only the file holds it, so that whoever records or erases that has the one copy."""
        file = self._folder / alarm.reply.turn_id
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            private_file(file).write_text(alarm.model_dump_json(), "utf-8")
            if file.exists():
                self._waiting.pop(file.name, None)

    def _record_all(self, wanted: Callable[[Alarm], bool]) -> None:
        waiting, failure = dict(self._waiting), None
        waiting |= {file.name: alarm for file in self._folder.glob("*") if (alarm := _read(file))}
        ours = (name for name, alarm in waiting.items() if self.transcribe or not alarm.needs_transcript)
        for name in sorted((name for name in ours if wanted(waiting[name])), key=lambda n: waiting[n].at):
            try:
                with self._store().db.write() as connection:
                    # While this waited for the database, another worker or an erasure may have taken it.
                    if name in self._waiting or (self._folder / name).exists():
                        self._record(connection, waiting[name])
            except Exception as error:  # one that fails must not hold up the others
                failure = error
                continue
            self._waiting.pop(name, None)
            with suppress(OSError):
                (self._folder / name).unlink()
        if failure:
            raise failure

    def _record(self, connection: sa.Connection, alarm: Alarm) -> None:
        stamp, reply = self._stamp(connection, alarm), alarm.reply
        if self.transcribe:
            self.transcribe(connection, stamp, alarm)
        note = tickets.Note(turn_id=reply.turn_id, reason="urgent", queue="urgent", urgent=True)
        note.said = alarm.message.content
        ticket, trail = tickets.open_ticket(connection, stamp, note), Trail(turn_id=reply.turn_id)
        said = {"id": alarm.message.id, "text": alarm.message.content, "reply": reply.text}
        trail.note("emergency", "guidance", "sent", said)
        trail.note("ticket", "urgent", "urgent", ticket=ticket)
        self._store().audit.append(connection, stamp, trail)

    def _stamp(self, connection: sa.Connection, alarm: Alarm) -> Stamp:
        """Nobody could check whose thread it was. If it is someone else's, the record gets one of its own."""
        name, user_id = alarm.reply.thread_id, alarm.user_id
        thread = connection.execute(sa.select(threads).where(threads.c.id == name)).first()
        first = sa.select(audit.c.user_ref).where(audit.c.thread_id == name).order_by(audit.c.id).limit(1)
        if thread and thread.user_id == user_id:
            return Stamp(name, user_id, thread.assistant, {})
        if thread or connection.scalar(first) not in (None, self._store().audit.user_ref(user_id)):
            name = self._store().audit.sign("emergency", self._assistant, user_id)
        return Stamp(name, user_id, self._assistant, {})


async def record_before_erasing(
    store: Store, wanted: Callable[[Alarm], bool], transcribe: Callable[[sa.Connection, Stamp, Alarm], None]
) -> None:
    """Bring these emergencies into storage, where an erasure finds their words and leaves their tickets."""
    root = store.db.home / FOLDER
    for alarms in [each for each in list(_in_this_process) if each._folder.parent == root and each._waiting]:
        await alarms.record(wanted)
    for folder in root.glob("*"):
        alarms = Alarms(folder.name, store.db.home, lambda: store)
        alarms.transcribe = transcribe
        await alarms.record(wanted)
        for file in folder.glob("*"):
            if _read(file) is None:  # A full disk cut it short, and nobody can tell whose words it holds.
                file.unlink(missing_ok=True)


def _read(file: Path) -> Alarm | None:
    with suppress(OSError, ValueError):  # a full disk cut it short, or another worker has taken it
        return Alarm.model_validate_json(file.read_bytes())
    return None
