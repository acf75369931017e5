"""A worker of the real service, forked from a process that has already imported it.

Importing this module is the warming. It leaves no thread or connection behind, so forking is safe.
"""

import gc
import logging.config
import os
import socket
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

import alembic.operations  # noqa: F401
import sqlalchemy.dialects.postgresql.psycopg  # noqa: F401
import stamina
import uvicorn
from fastapi import FastAPI
from handrail.app.server import logs
from handrail.app.server.application import create_app
from handrail.graphs.assistants.care import assistant
from handrail.graphs.llm import Gateway
from handrail.graphs.runtime import classifiers
from handrail.tools.dispatch import ledger
from handrail.tools.domains.care import notify
from handrail.tools.embedder import default_embedder

from .outside import MODEL
from .probe import Probe
from .trial import AFTERWARDS, REQUESTS, WORDY_YES

# What HANDRAIL_NOTIFY_IDEMPOTENT declares. The variable is read on import, which both kinds of worker share.
_resend, *_others = assistant.intents
_tools = [replace(tool, effect="idempotent_write") if tool.writes else tool for tool in _resend.tools]
ASSISTANTS = {False: assistant, True: replace(assistant, intents=[replace(_resend, tools=_tools), *_others])}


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
