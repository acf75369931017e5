"""A bounded soak: `handrail serve` on PostgreSQL under steady conversations, watched for growth.

Each conversation is a new patient of the care assistant, who holds a live stream open, asks for a resend,
confirms it and lists their prescriptions. The first fifth of the run is warm-up. The rest is flat if its last
third holds no more than its first third, within a margin.
"""

import argparse
import itertools
import json
import os
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from statistics import median
from typing import Any

import httpx2
import psutil
import sqlalchemy as sa
from handrail.graphs.assistants.care import assistant
from handrail.graphs.runtime.services import open_store
from handrail.tools.storage.store import Store

from tests.support.postgres import Postgres
from tests.support.providers import OpenAIServer
from tests.support.server import Spawned

from .crash.outside import MODEL, Receiver, add_patient, plan_for
from .crash.trial import AFTERWARDS, REQUESTS
from .crashes import isolate

SAMPLES = 30
MARGINS = {"memory_mb": 10, "database_connections": 3, "open_files": 10, "threads": 10}
CONNECTIONS = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'soaked'"


def converse(service: Spawned, store: Store, receiver: Receiver, patient: str) -> str:
    """Hold one conversation, and say how it ended."""
    add_patient(store, patient)
    # The patient's name makes each request a new text, so that no cache can hide growth.
    script = {
        f"{REQUESTS['resend']}, this is {patient}": "needs_confirmation",
        "yes": "answered",
        AFTERWARDS: "answered",
    }
    with service.client(patient) as http:
        created = http.post("/v1/threads", json={"assistant": "care"}).raise_for_status()
        path = f"/v1/threads/{created.json()['id']}"
        with http.stream("GET", f"{path}/events") as stream:
            stream.raise_for_status()
            for text, status in script.items():
                reply = http.post(f"{path}/messages", json={"text": text}).raise_for_status().json()
                if reply["status"] != status:
                    return f"{reply['status']} instead of {status}"
    return "ok" if receiver.sent.pop(patient, None) == {"sms": 1, "push": 1} else "not sent exactly once"


def sample(worker: psutil.Process, store: Store) -> dict[str, float]:
    with store.db.read() as db:
        connections = db.execute(sa.text(CONNECTIONS)).scalar_one()
    return {
        "memory_mb": round(worker.memory_info().rss / 1e6, 1),
        "database_connections": connections,
        "open_files": worker.num_fds(),
        "threads": worker.num_threads(),
    }


def soak(minutes: float, customers: int) -> dict[str, Any]:
    with ExitStack() as stack:
        receiver = stack.enter_context(Receiver(keys=False))
        model = stack.enter_context(OpenAIServer(default=plan_for))
        os.environ.update(
            model.env,
            HANDRAIL_HOME=stack.enter_context(tempfile.TemporaryDirectory()),
            HANDRAIL_DATABASE_URL=stack.enter_context(Postgres()).new_database(),
            HANDRAIL_MODEL=MODEL,
            HANDRAIL_NOTIFY_URL=receiver.url,
        )
        spawned = Spawned("care", scopes=assistant.scopes, env={"PGAPPNAME": "soaked"})
        service = stack.enter_context(spawned).ready()
        store = stack.enter_context(closing(open_store(service.settings)))
        worker, over, numbers = psutil.Process(service.process.pid), threading.Event(), itertools.count()
        endings: list[str] = []

        def keep_talking() -> None:
            while not over.is_set():
                try:
                    endings.append(converse(service, store, receiver, f"patient {next(numbers)}"))
                except httpx2.HTTPError as error:
                    endings.append(type(error).__name__)

        pool = stack.enter_context(ThreadPoolExecutor(customers))
        stack.callback(over.set)
        talking = [pool.submit(keep_talking) for _ in range(customers)]
        started, samples = time.monotonic(), []
        for _ in range(SAMPLES):
            time.sleep(minutes * 60 / SAMPLES)
            model.requests.clear()
            progress = {"seconds": round(time.monotonic() - started), "conversations": len(endings)}
            samples.append(progress | sample(worker, store))
    for customer in talking:
        customer.result()
    warm = samples[SAMPLES // 5 :]
    early, late = warm[: len(warm) // 3], warm[-(len(warm) // 3) :]
    growth = {
        name: round(median(s[name] for s in late) - median(s[name] for s in early), 1) for name in MARGINS
    }
    return {
        "minutes": minutes,
        "conversations": len(endings),
        "errors": dict(Counter(ending for ending in endings if ending != "ok")),
        "growth": growth,
        "flat": all(growth[name] <= margin for name, margin in MARGINS.items()),
        "samples": samples,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--customers", type=int, default=4, help="how many talk at once")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.minutes <= 0 or options.customers < 1:
        parser.error("--minutes and --customers must be above zero")
    isolate()
    report = soak(options.minutes, options.customers)
    if options.json:
        print(json.dumps(report, indent=2))
    else:
        samples = report.pop("samples")
        for cells in (samples[0], *(sample.values() for sample in samples)):
            print("".join(f"{cell:>22}" for cell in cells))
        print("\n".join(f"{name}: {value}" for name, value in report.items()))
    raise SystemExit(bool(report["errors"]) or not report["flat"])


if __name__ == "__main__":
    main()
