"""One deployment under trial: its database, its workers, and the ways to break them."""

import ctypes
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

from handrail.app.server.settings import ServerSettings
from handrail.graphs.assistants.care import assistant
from handrail.graphs.runtime.services import Services

from tests.support.node import NodeServer
from tests.support.postgres import Postgres
from tests.support.providers import Answer, OpenAIServer
from tests.support.server import Service

from .fhir import FhirClinic
from .outside import MODEL, STALL_SECONDS, Receiver, plan_for
from .trial import Trial

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([f"{__package__}.worker", __name__])

_OUTAGE = "EXISTS (SELECT 1 FROM audit_outage)"
_TRIGGERS = {
    False: [
        f"CREATE TRIGGER outage BEFORE INSERT ON audit WHEN {_OUTAGE} BEGIN SELECT RAISE(ABORT, 'x'); END"
    ],
    True: [
        "CREATE FUNCTION outage() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN IF {_OUTAGE} THEN RAISE disk_full; END IF; RETURN NEW; END $$",
        "CREATE TRIGGER outage BEFORE INSERT ON audit FOR EACH ROW EXECUTE FUNCTION outage()",
    ],
}


class Points(ctypes.Structure):
    """Shared with the workers, and without a lock, which a killed one would take with it."""

    _fields_ = [("passed", ctypes.c_long), ("stop_at", ctypes.c_long)]


@dataclass
class Worker:
    listener: socket.socket
    """It stays open when the worker dies, so that a request waits for the next one."""
    process: Any = None
    line: Connection | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.listener.getsockname()[1]}"


class Site(Service):
    def __init__(
        self, *, postgres: bool, keys: bool, with_ledger: bool = True, fhir: str | None = None
    ) -> None:
        """With `fhir`, the records are on a FHIR server that is written to by "transaction" or by "order"."""
        self.fhir = fhir
        self.on_postgres, self._how = postgres, {"keys": keys, "with_ledger": with_ledger}
        self.scopes = list(assistant.scopes)
        self.points = _FORKS.RawValue(Points)
        self.faults: Counter[str] = Counter()
        self.kills: list[tuple[str, str, str]] = []
        """For each: the conversation's step, the node that had last started, and the point."""

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="handrail-crashes-")))
            self.postgres = stack.enter_context(Postgres()) if self.on_postgres else None
            self.clinic = None
            if self.fhir:
                medplum = stack.enter_context(NodeServer("fhir"))
                self.clinic = stack.enter_context(
                    FhirClinic(medplum, transactions=self.fhir == "transaction")
                )
            self.receiver = stack.enter_context(Receiver(keys=self._how["keys"]))
            self.model = stack.enter_context(OpenAIServer(default=plan_for))
            url = self.postgres.new_database() if self.postgres else None
            self.settings = ServerSettings.load(home=folder / "home", database_url=url)
            services = Services(assistant, self.settings)
            self.store = stack.enter_context(closing(services.store))
            services.prepare_data()
            self._execute("CREATE TABLE audit_outage (since INTEGER)", *_TRIGGERS[self.on_postgres])
            self.log = folder / "log"
            self._env = self.model.env | {
                "HANDRAIL_HOME": str(self.settings.home),
                "HANDRAIL_DATABASE_URL": url or "",
                "HANDRAIL_FHIR_URL": self.clinic.url if self.clinic else "",
                "HANDRAIL_MODEL": MODEL,
                "HANDRAIL_NOTIFY_URL": self.receiver.url,
                "HANDRAIL_RECOVERY_SECONDS": "0.2",
                "HANDRAIL_REQUEST_RATE": "100000/minute",
                "HANDRAIL_MESSAGE_RATE": "100000/minute",
            }
            self.workers: list[Worker] = []
            for _ in range(2 if self.on_postgres else 1):
                worker = Worker(stack.enter_context(socket.create_server(("127.0.0.1", 0))))
                worker.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._start(worker)
                stack.callback(self._kill, worker)
                self.workers.append(worker)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @contextmanager
    def stalling(self, trial: Trial) -> Iterator[None]:
        """Leave requests to the model or the receiver unanswered, if that is the trial's fault."""
        if trial.fault == "model_stall":
            self.model.add(Answer(delay=STALL_SECONDS))
        elif trial.fault == "receiver_stall":
            self.receiver.stalls = [trial.share < 0.7] * (2 if trial.resends else 1)
        yield
        if trial.fault in ("model_stall", "receiver_stall"):
            self.faults[trial.fault] += not (self.receiver.stalls or self.model._replies)
        self.model.requests.clear()

    @contextmanager
    def striking(self, trial: Trial, length: int) -> Iterator[None]:
        """Bring about the trial's fault part-way through a step that passes `length` points."""
        if trial.fault not in ("kill", "database_restart", "audit_failure"):
            yield
            return
        done = threading.Event()
        stops = [1 + int(share * length) for share in (trial.share, *trial.again)]
        self.points.stop_at = self.points.passed + stops[0]
        striker = threading.Thread(target=self._strike, args=(trial, stops[1:], done))
        striker.start()
        try:
            yield
        finally:
            self.points.stop_at = 0
            done.set()
            striker.join()
            self.points.stop_at = 0

    def _strike(self, trial: Trial, later: list[int], done: threading.Event) -> None:
        step = trial.step
        while (ready := wait([worker.line for worker in self.workers], 0.02)) or not done.is_set():
            for worker in (worker for worker in self.workers if worker.line in ready):
                node, point = worker.line.recv()
                self.faults[trial.fault] += 1
                if trial.fault == "kill":
                    if trial.drift:
                        worker.line.send("go on")
                        time.sleep(trial.drift)
                    self.points.stop_at = self.points.passed + later.pop(0) if later else 0
                    self.kills.append((step, node, "up to 4 ms past a point" if trial.drift else point))
                    self._kill(worker)
                    self._start(worker)
                    step = "recovery"
                elif trial.fault == "database_restart":
                    self.postgres.control("restart")
                    # The restart freed the thread's lock. Often, let the other worker take the turn over.
                    time.sleep(0 if trial.drift else 1.5)
                    worker.line.send("go on")
                else:
                    # On SQLite the stopped worker may hold the write lock that starting the outage needs.
                    release = threading.Timer(0.2, worker.line.send, ["go on"])
                    release.start()
                    self._execute("INSERT INTO audit_outage VALUES (1)")
                    release.join()
                    done.wait(0.1 + trial.share)
                    self._execute("DELETE FROM audit_outage")

    def _start(self, worker: Worker) -> None:
        worker.line, theirs = _FORKS.Pipe()
        args = (worker.listener, theirs, self.points, self._env, str(self.log))
        worker.process = _FORKS.Process(target=_serve, args=args, kwargs=self._how, daemon=True)
        with theirs:
            worker.process.start()

    def _kill(self, worker: Worker) -> None:
        with suppress(ProcessLookupError):
            os.kill(worker.process.pid, signal.SIGKILL)
        wait([worker.process.sentinel])
        worker.line.close()

    def _execute(self, *statements: str) -> None:
        with self.store.db.write() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)


def _serve(*args: Any, **how: bool) -> None:
    from .worker import serve  # only the forking process warms up

    serve(*args, **how)
