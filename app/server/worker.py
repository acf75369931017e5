"""One worker's assistants, and what it does between requests."""

import asyncio
import os
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import cache, partial
from typing import Any
from zoneinfo import ZoneInfo

import stamina
from stamina.exceptions import TryAgain

from ...graphs import Assistant
from ...graphs.llm import AnyModel
from ...graphs.runtime.classifiers import scope_of
from ...graphs.runtime.services import open_store
from ...tools.errors import StorageUnavailable
from ...tools.faults import log, log_fault
from ..audit import turn_index
from ..chat.facade import Chat
from ..desk import Desk
from ..erasure import apply_retention
from .identity import Verifier
from .live import Live
from .rates import RateLimit
from .settings import ServerSettings
from .webhook import announce

RECENT_THREADS = 10_000
WEBHOOK_SECONDS = 1
NAMING_SECONDS = 30
INDEX_SECONDS = 5
RETENTION_SECONDS = 3600
MAX_BACKOFF_SECONDS = 30


class Worker:
    def __init__(
        self, settings: ServerSettings, assistants: Sequence[Assistant], model: AnyModel | None
    ) -> None:
        self.settings = settings
        self.store = open_store(settings, patient=True)
        self.chats = {a.name: Chat(a, model=model, settings=settings, store=self.store) for a in assistants}
        self.desk = Desk(self.chats.values())
        self.verifier = Verifier(settings)
        self.rate_limit = cache(lambda _what, rate: RateLimit(rate))
        self.live = Live(self.store)
        self._assistants: dict[str, str] = {}
        self._recovering: set[asyncio.Future[Any]] = set()

    @property
    def zone(self) -> ZoneInfo:
        """The one in which staff's pages count days: the first that an assistant has, or else UTC."""
        return self.desk.zone

    def note_assistant(self, thread_id: str, name: str) -> None:
        self._assistants.pop(thread_id, None)
        self._assistants[thread_id] = name
        if len(self._assistants) > RECENT_THREADS:
            del self._assistants[next(iter(self._assistants))]

    def last_chat_of(self, thread_id: str) -> Chat:
        """The thread's chat as far as is known without the database, whose wording an emergency gets."""
        # If that is not known, it is the one whose screen catches most.
        return self.chats.get(self._assistants.get(thread_id, "")) or max(
            self.chats.values(),
            key=lambda chat: (bool(chat.assistant.screen), scope_of(chat.assistant) == "health"),
        )

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        for chat in self.chats.values():
            with suppress(StorageUnavailable):  # it is logged, and a chore tries again
                await chat.services.start()
            await chat.services.classifiers.warm()
        _on_exit_signal(self.live.stop)
        tasks = [asyncio.create_task(self._repeat(*chore)) for chore in self._chores()]
        log.info("worker ready", extra={"fields": {"pid": os.getpid()}})
        try:
            yield
        finally:
            self.live.stop()
            # Requests have ended by now, but a turn goes on after its customer has gone.
            finishing = [asyncio.create_task(chat.drain()) for chat in self.chats.values()]
            await asyncio.wait([*finishing, *self._recovering], timeout=self.settings.shutdown_seconds)
            for task in (*tasks, *finishing):
                task.cancel()
            await asyncio.gather(*tasks, *finishing, return_exceptions=True)
            for chat in self.chats.values():
                chat.close()
            await asyncio.to_thread(self.store.close)
            log.info("worker stopped", extra={"fields": {"pid": os.getpid()}})

    def _chores(self) -> Iterator[tuple[str, Callable[[], Awaitable[Any]], float]]:
        settings = self.settings
        seconds, idle = settings.recovery_seconds, timedelta(minutes=settings.claim_minutes)
        yield "watching threads", self.live.watch, 0.02
        yield "recovering approved writes", self.desk.recover, seconds
        yield "releasing idle tickets", partial(self.desk.release_idle, idle), seconds
        yield "requeueing tickets whose customer wrote again", self.desk.requeue_unheard, seconds
        unclaimed = timedelta(minutes=settings.reminder_minutes)
        yield "reminding of urgent tickets", partial(self.desk.remind, unclaimed), seconds
        yield "naming customers", self.desk.contacts.name_all, NAMING_SECONDS
        yield "indexing turns", self._index, INDEX_SECONDS
        for name, chat in self.chats.items():
            yield f"starting {name}", chat.services.start, seconds
            yield f"recovering turns of {name}", partial(self._recover, chat), seconds
        if self.store.db.is_postgres:
            yield "listening for changes", self.live.listen, 1
        if days := settings.retention_days:
            yield "retention", partial(apply_retention, self.store, days), RETENTION_SECONDS
        if settings.ticket_webhook_url:
            yield "the ticket webhook", partial(announce, self.store, settings), WEBHOOK_SECONDS

    async def _index(self) -> None:
        """A batch at a time, so that a long backlog never holds up a shutdown."""
        for _ in range(0, await asyncio.to_thread(turn_index.behind, self.store), turn_index.BATCH):
            await asyncio.to_thread(turn_index.advance, self.store)

    async def _recover(self, chat: Chat) -> None:
        """A recovered turn may hold a write, so shutdown waits for it as for any other turn."""
        self._recovering.add(task := asyncio.create_task(chat.recover()))
        task.add_done_callback(self._recovering.discard)
        await task

    async def _repeat(self, what: str, chore: Callable[[], Awaitable[Any]], seconds: float) -> None:
        @stamina.retry(on=(), attempts=None, timeout=None, wait_initial=0.5, wait_max=MAX_BACKOFF_SECONDS)
        async def until_done() -> None:
            try:
                if not self.live.stopping:
                    await chore()
            except Exception as error:
                log_fault(what, error)
                raise TryAgain from None  # stamina's own log would quote the error

        while not self.live.stopping:
            with suppress(TryAgain):  # where retries are switched off
                await until_done()
            await asyncio.sleep(seconds)


def _on_exit_signal(callback: Callable[[], None]) -> None:
    """Uvicorn waits for open responses before it tells the application, and a live stream never ends."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle(earlier: Callable[..., Any], *args: Any) -> None:
        loop.call_soon_threadsafe(callback)
        earlier(*args)

    for number in (signal.SIGINT, signal.SIGTERM):
        if callable(earlier := signal.getsignal(number)):
            signal.signal(number, partial(handle, earlier))
