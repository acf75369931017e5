"""Where a worker can be stopped."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any

from handrail.tools import telemetry
from handrail.tools.domains.care import notify
from handrail.tools.domains.care.live.server import Server
from handrail.tools.storage.checkpoints import LogSaver
from handrail.tools.storage.database import Database


class Probe:
    """Counts the points at which something durable is about to happen or just has, and stops at one."""

    def __init__(self, counter: Any, line: Connection) -> None:
        self._counter, self._line, self._lock = counter, line, threading.Lock()
        self._node = "outside the graph"

    def install(self) -> None:
        write, post = Database.write, notify._post

        @contextmanager
        def probed_write(db: Database) -> Iterator[Any]:
            with write(db) as connection:
                yield connection
                self.point("before a commit")
            self.point("after a commit")

        async def probed_post(*args: Any) -> Any:
            await asyncio.to_thread(self.point, "before a send")
            delivery = await post(*args)
            await asyncio.to_thread(self.point, "after a send")
            return delivery

        Database.write, notify._post = probed_write, probed_post
        for name in ("write", "transact"):
            setattr(Server, name, self._around(getattr(Server, name), "a FHIR write", before=True))
        LogSaver.put = self._around(LogSaver.put, "a checkpoint")
        LogSaver.put_writes = self._around(LogSaver.put_writes, "a node's writes")
        telemetry._span = self._watch

    def point(self, place: str) -> None:
        with self._lock:
            self._counter.passed += 1
            if self._counter.passed == self._counter.stop_at:
                self._line.send((self._node, place))
                self._line.recv()

    def _around(self, function: Callable[..., Any], what: str, before: bool = False) -> Callable[..., Any]:
        def probed(*args: Any, **kwargs: Any) -> Any:
            if before:
                self.point(f"before {what}")
            result = function(*args, **kwargs)
            self.point(f"after {what}")
            return result

        return probed

    @contextmanager
    def _watch(self, work: telemetry.Work) -> Iterator[None]:
        if work.kind == "node":
            self._node = work.name
        elif work.kind == "request" and work.carrier and "idempotency-key" in work.carrier:
            self._node = "outside the graph"
        yield
