"""The service on a loopback port: in this process, or as `handrail serve`."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import httpx2
import uvicorn
from handrail.app.server.application import create_app
from handrail.app.server.identity import issue
from handrail.app.server.settings import ServerSettings


def until(condition, seconds=30):
    """Wait for `condition()` to be true, and return it."""
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.02)
    return found


def events(response):
    """Each server-sent event of a response, as (name, data)."""
    name = None
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))


class Service:
    url: str
    settings: ServerSettings
    scopes: list[str]

    def token(self, user="demo", *roles, scopes=None, seconds=3600, name=""):
        granted = self.scopes if scopes is None else scopes
        return issue(self.settings, user, roles or ["customer"], granted, timedelta(seconds=seconds), name)

    def client(self, user="demo", *roles, token=None, **options):
        """A client signed in as `user`, or as nobody for None."""
        token = token or (user and self.token(user, *roles, **options))
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP needs no certificates, and loading them is slow.
        return httpx2.Client(base_url=self.url, headers=headers, timeout=60, verify=False, trust_env=False)


class Served(Service):
    """`with Served([assistant], model=..., **settings) as service:` runs it on a thread of this process."""

    def __init__(self, assistants, *, model=None, **settings):
        self.settings = ServerSettings.load(**settings)
        self.scopes = [scope for assistant in assistants for scope in assistant.scopes]
        self.app = create_app(assistants, settings=self.settings, model=model)
        self.worker = self.app.state.worker
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}"
        config = uvicorn.Config(self.app, log_config=None, access_log=False, timeout_graceful_shutdown=2)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)

    def __enter__(self):
        self._thread.start()
        until(lambda: self._server.started or not self._thread.is_alive(), 120)
        assert self._server.started
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(30)


class Spawned(Service):
    """`handrail serve ARGS` as a process of its own. Entering starts it, and `ready()` waits for it."""

    def __init__(self, *args, scopes=(), env=None, python=sys.executable):
        self.settings, self.scopes = ServerSettings.load(), list(scopes)
        self._command = [Path(python).with_name("handrail"), "serve", "--port", "0", *args]
        self._env = {**os.environ, "OMP_NUM_THREADS": "1", **(env or {})}

    def __enter__(self):
        self._log = tempfile.NamedTemporaryFile("w+")
        self.process = subprocess.Popen(
            self._command, env=self._env, stdout=self._log, stderr=subprocess.STDOUT
        )
        return self

    def ready(self, workers=1):
        until(lambda: self.output.count('"worker ready"') >= workers or self.process.poll() is not None, 180)
        assert self.process.poll() is None, self.output
        self.url = re.search(r"http://[\d.:]+", self.output)[0]
        self.client(None).get("/readyz").raise_for_status()
        return self

    @contextmanager
    def paused(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(40)
        finally:
            self.process.kill()
            self._log.close()
