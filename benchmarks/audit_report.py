"""How long `handrail audit report` takes over a million audit rows, and in how much memory.

    python -m benchmarks.audit_report [--rows N] [--postgres] [--json]

Real turns of the tutorial assistant are recorded once. The database then copies their rows under new thread
ids, days, versions and timings. The command runs in a new process, at a tenth of the size and at full size.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.graphs import Caller, Settings
from handrail.graphs.llm import ScriptedModel
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import audit

from tests.support.postgres import Postgres

LIBRARY = f"{Path(__file__).parents[1] / 'examples' / 'library.py'}:library"
SEED_THREADS = 360
# A child's own high-water mark. The one that wait4 gives also counts its parent's memory at the fork.
MEASURED = """
import atexit, sys
from pathlib import Path
from handrail.app.cli import main
status = Path("/proc/self/status")
atexit.register(lambda: print(status.read_text().split("VmHWM:")[1].split()[0], file=sys.stderr))
main()
"""


def record(settings: Settings) -> Store:
    """A look-up, an invented reference and its repair, a misroute, a confirmed write, an outage, a ticket."""
    loans = {"steps": [{"tool": "list_loans"}], "then": "answer"}
    invented, renew = (
        {"steps": [{"tool": "renew_loan", "loan": x}], "then": "answer"} for x in ("#99", "Dune")
    )
    talk = {
        "Show my loans": [loans],
        "Renew my book": [invented, {"steps": [], "then": "loans"}, loans],
        "Extend my loan": [renew],
        "yes": [],
        "When are my books due?": [ScriptedModel.OUTAGE],
        "Can I keep it longer?": [{"steps": [], "then": "handover"}],
    }
    with ScriptedModel() as model:
        chat = Chat(load_assistant(LIBRARY), model=model, settings=settings)
        for text, replies in talk.items():
            model.add(*replies)
            reply = chat.send(text, Caller("demo", chat.assistant.scopes), thread_id="recorded")
            assert (reply.status == "escalated") == (text == list(talk)[-1]), reply
    return chat.store


def vary(store: Store) -> int:
    """Replace the recorded thread with copies that differ. Returns how many rows there now are."""
    with store.db.write() as connection:
        recorded = [row._asdict() for row in connection.execute(sa.select(audit).order_by(audit.c.id))]
        connection.execute(audit.delete())
        blocks, size = [], recorded[-1]["id"]
        for n in range(SEED_THREADS):
            at = datetime.now(UTC) - timedelta(days=n // 4)
            for block in deepcopy(recorded):
                for kind, _, _, data, _ in block["events"]:
                    if kind == "reply":
                        data["usage"]["seconds"] = 0.3 + len(blocks) * 7919 % 4000 / 1000
                own = {"id": n * size + block["id"], "thread_id": f"{n:024x}", "prompts": f"v{n % 4 + 1}"}
                blocks.append({**block, **own, "at": at})
        connection.execute(audit.insert(), blocks)
    return SEED_THREADS * size


def grow(store: Store, seed: int, size: int, wanted: int) -> int:
    while size < wanted:
        changed = {"id": audit.c.id + size, "thread_id": f"{size:08x}" + audit.c.thread_id}
        copies = sa.select(*(changed.get(c.name, c) for c in audit.columns)).where(audit.c.id <= seed)
        with store.db.write() as connection:
            connection.execute(audit.insert().from_select(list(audit.columns), copies))
        size += seed
    return size


def measure(environment: dict[str, str], rows: int) -> dict[str, float]:
    started, before = time.perf_counter(), os.times()
    command = [sys.executable, "-c", MEASURED, "audit", "report", "--json"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)
    seconds, report = time.perf_counter() - started, json.loads(done.stdout)
    assert report["rows"] == rows
    peak = int(done.stderr.split()[-1]) // 1024
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    timed = {"seconds": round(seconds, 2), "cpu_seconds": round(cpu, 2), "peak_mb": peak}
    return {"rows": rows, "turns": report["turns"], **timed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL server")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres()).new_database() if options.postgres else None
        store = record(Settings.load(home=home, database_url=url))
        stack.callback(store.close)
        seed = size = vary(store)
        results = []
        for wanted in (options.rows // 10, options.rows):
            size = grow(store, seed, size, wanted)
            with store.db.write() as connection:
                if url:  # as autovacuum would have done by then
                    connection.exec_driver_sql("ANALYZE audit")
            results.append(measure({"HANDRAIL_HOME": home, "HANDRAIL_DATABASE_URL": url or ""}, size))
    lines = (
        "{rows:>10,} rows {turns:>8,} turns {seconds:6.2f} s ({cpu_seconds:.2f} s CPU) {peak_mb:4} MB".format(
            **r
        )
        for r in results
    )
    print(json.dumps(results) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
