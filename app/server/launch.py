"""Starting the service from the command line."""

import os
import socket
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import timedelta

import stamina
import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from ...graphs import Assistant
from ...graphs.runtime.entry import DEMO_USER
from ...graphs.runtime.services import Services, open_store
from ...tools import SetupError
from ...tools.digest import digest
from ...tools.errors import StorageUnavailable
from ...tools.mounting.addresses import LOOPBACK
from ..assistants import load_assistant, remember
from ..garbage import collect_seldom, keep_what_is_loaded
from . import logs
from .application import create_app
from .identity import issue
from .one_core import share_a_core_when_busy
from .settings import ServerSettings

DEMO_OPERATOR = "demo-operator"
DEMO_LIFETIME = timedelta(hours=12)
# Longer than the idle timeout of the usual load balancers, which would otherwise reuse a closed connection.
KEEP_ALIVE_SECONDS = 75


def launch(host: str, port: int, workers: int) -> None:
    settings = ServerSettings.load()
    assistants = [load_assistant(name) for name in settings.assistants]
    with bind(host, port) as listener, tempfile.TemporaryDirectory(prefix="handrail-metrics-") as metrics:
        _prepare(settings, assistants, whole=workers == 1)
        for assistant in assistants:
            remember(assistant, settings.home)
        config = uvicorn.Config(
            f"{__name__}:start_worker",
            factory=True,
            workers=workers,
            log_config=logs.CONFIG,
            access_log=False,
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=settings.shutdown_seconds,
            timeout_worker_healthcheck=60,
        )
        listener.listen(config.backlog)  # a request that comes early waits for the workers
        print(_greeting(settings, assistants, host, listener.getsockname()[1]), flush=True)
        if workers > 1:
            os.environ.setdefault("PROMETHEUS_MULTIPROC_DIR", metrics)
            Multiprocess(config, sockets=[listener]).run()
        else:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])


def start_worker() -> FastAPI:
    # Stamina's own hooks would print each retried error's message, outside the JSON log.
    stamina.instrumentation.set_on_retry_hooks([])
    collect_seldom()
    app = create_app()
    keep_what_is_loaded()
    if app.state.worker.settings.one_core:
        share_a_core_when_busy()
    return app


def bind(host: str, port: int, mend: str = "--port or --host") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise SetupError(f"Cannot listen on {host}:{port}: {error.strerror}. Try another {mend}.") from None
    # Connections inherit this. Without it, a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare(settings: ServerSettings, assistants: Sequence[Assistant], *, whole: bool) -> None:
    """Meet any mistake in the set-up here, where it is one clear line and not a worker's restart loop."""
    if len({assistant.name for assistant in assistants}) < len(assistants):
        raise SetupError("Two of the assistants to serve have the same name. Rename one.")
    url = settings.database_url.get_secret_value() if settings.database_url else ""
    opened_before = settings.home / f"opened-{digest(url.rpartition('@')[2], length=8)}"
    try:
        with closing(open_store(settings)) as store:
            for assistant in assistants:
                services = Services(assistant, settings, store=store)
                # A process that only supervises has no use for the classifiers' memory.
                services.prepare() if whole else services.prepare_data()
    except StorageUnavailable as error:
        # An address that has never worked is a mistake. Anything else is an outage, and guidance goes on.
        if url and not opened_before.exists():
            raise
        print(f"Warning: {error} Until it opens, only emergencies are answered.", file=sys.stderr)
        return
    if url:
        opened_before.touch(mode=0o600)


def _greeting(settings: ServerSettings, assistants: Sequence[Assistant], host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
    lines = [f"Serving {', '.join(a.name for a in assistants)} at {address} (API: {address}/openapi.json)"]
    demo = host in LOOPBACK if settings.demo is None else settings.demo
    if not demo and not settings.issuer:
        lines += ["Sign in with a token from `handrail token`, or set HANDRAIL_DEMO=true for a demo link."]
    elif not settings.issuer:
        scopes = [scope for assistant in assistants for scope in assistant.scopes]
        token = issue(settings, DEMO_USER, ["customer", "tester"], scopes, DEMO_LIFETIME)
        operator = issue(settings, DEMO_OPERATOR, ["operator"], [], DEMO_LIFETIME)
        # A browser never sends the fragment, so the tokens reach no proxy's log.
        lines += ["", "Demo sign-in to the chat and the desk, good for 12 hours. Keep it private:"]
        lines += [f"{address}/#token={token}&operator={operator}", ""]
    return "\n".join(lines)
