"""A worker of the real service, forked from a process that has already imported it.

Importing this module is the warming. It leaves no thread or connection behind, so forking is safe.
"""

import asyncio
import gc
import logging.config
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

import alembic.operations  # noqa: F401
import langgraph.checkpoint.postgres
import langgraph.checkpoint.sqlite  # noqa: F401
import sqlalchemy.dialects.postgresql.psycopg  # noqa: F401
import stamina
import uvicorn
from fastapi import FastAPI
from handrail.app.server import logs
from handrail.app.server.application import create_app
from handrail.graphs.assistants.care import assistant
from handrail.graphs.llm import Gateway
from handrail.graphs.runtime import classifiers
from handrail.tools import telemetry
from handrail.tools.dispatch import ledger
from handrail.tools.domains.care import notify
from handrail.tools.domains.care.live.server import Server
from handrail.tools.embedder import default_embedder
from handrail.tools.storage.checkpoints import ThreadedSaver
from handrail.tools.storage.database import Database

from .outside import MODEL
from .trial import AFTERWARDS, REQUESTS, WORDY_YES

# What HANDRAIL_NOTIFY_IDEMPOTENT declares. The variable is read on import, which both kinds of worker share.
_resend, *_others = assistant.intents
_tools = [replace(tool, effect="idempotent_write") if tool.writes else tool for tool in _resend.tools]
ASSISTANTS = {False: assistant, True: replace(assistant, intents=[replace(_resend, tools=_tools), *_others])}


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
        ThreadedSaver.put = self._around(ThreadedSaver.put, "a checkpoint")
        ThreadedSaver.put_writes = self._around(ThreadedSaver.put_writes, "a node's writes")
        telemetry._watchers["probe"] = self._watch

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


def serve(
    listener: socket.socket, line: Connection, counter: Any, env: dict[str, str], log: str, **how: bool
) -> None:
    os.environ.update(env)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), 2)
    logging.config.dictConfig(logs.CONFIG)
    stamina.instrumentation.set_on_retry_hooks([])
    if not how["with_ledger"]:
        ledger.claim = ledger.find = lambda *_, **__: None
        ledger.attempts = lambda *_: []
        ledger.move = lambda *_: True
    app = create_app([ASSISTANTS[how["keys"]]])
    app.state.worker.chats["care"].services.prepare()
    Probe(counter, line).install()
    uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False)).run([listener])


def _warm() -> None:
    for variant in ASSISTANTS.values():
        routers = [
            classifiers.DEFAULT.router(variant, next(iter(variant.prompt_sets)), wider)
            for wider in (False, True)
        ]
        classifiers.DEFAULT.claims("")
        for text in (*REQUESTS.values(), WORDY_YES, AFTERWARDS):
            for router in routers:
                router.route(text)
            classifiers.DEFAULT.screen(variant).check(text)
            assert variant.library
            variant.library.match(text)
    default_embedder()._loaded = None  # it has threads; a worker that meets a new text loads its own
    os.environ["OPENAI_API_KEY"] = "unused"
    Gateway(MODEL).model._build().chat.root_client.chat.completions  # noqa: B018
    notify._certificates()
    uvicorn.Config(FastAPI(), log_config=None).load()
    gc.collect()
    gc.freeze()


_warm()
