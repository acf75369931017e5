"""How long finding conversations takes among 100,000 threads.

    python -m benchmarks.find_conversations [--threads N] [--postgres] [--json]

A day's conversations with the bundled assistants are recorded once, and the database copies their audit rows
under new thread ids, customers, days and versions. Only each turn's message keeps its text, to save disk.
The index is then built from those rows, as after an upgrade, and each search is timed from call to result.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from itertools import cycle, groupby

import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.audit import Filters, find, known_values, turn_index
from handrail.graphs import Settings
from handrail.graphs.runtime.services import open_store
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import audit

from tests.support.day import DAY
from tests.support.postgres import Postgres
from tests.support.talk import Talk

SEED_THREADS = 1_000
VERSIONS = 20
RUNS = 7
NOW = datetime.now(UTC)


def record(store: Store, settings: Settings) -> None:
    for name, conversations in DAY.items():
        with Chat(load_assistant(name), settings=settings, store=store) as chat:
            for said in conversations:
                talk = Talk(chat)
                for text in said:
                    talk(text)


def multiply(store: Store, wanted: int) -> int:
    """Replace the recorded threads with `wanted` copies, a thousand to a day. Returns the number of rows."""
    with store.db.write() as connection:
        recorded = connection.execute(sa.select(audit).order_by(audit.c.id)).all()
        threads = [list(rows) for _, rows in groupby(recorded, lambda row: row.thread_id)]
        blocks, rows = [], 0
        for n, thread in zip(range(SEED_THREADS), cycle(threads)):
            own = {"thread_id": f"{n * 7919 % 4096:03x}{n:023x}", "user_ref": store.audit.user_ref(f"u{n}")}
            for block in thread:
                rows += len(block.events)
                varied = {"id": rows, "prompts": f"v{n % VERSIONS}@0", "at": NOW - timedelta(days=365)}
                blocks.append({**block._asdict(), **own, **varied})
        connection.execute(audit.delete())
        connection.execute(audit.insert(), blocks)
    days = wanted // SEED_THREADS
    for day in range(1, days):
        changed = {
            "id": audit.c.id + day * rows,
            "thread_id": audit.c.thread_id + f"{day:06x}",
            "at": sa.literal(NOW - timedelta(days=days - day), audit.c.at.type),
            "tools": sa.literal(f"v{day // 10}@0"),
            "user_ref": audit.c.user_ref + ("" if day % 10 == 0 else str(day)),
        }
        copies = sa.select(*(changed.get(c.name, c) for c in audit.columns)).where(audit.c.id <= rows)
        with store.db.write() as connection:
            connection.execute(audit.insert().from_select(list(audit.columns), copies))
    return rows * days


def searches(store: Store) -> dict[str, Callable[[], int]]:
    oldest = NOW - timedelta(days=300)
    filters = {
        "latest": {},
        "customer": {"user": "u7"},
        "customer with no thread": {"user": "nobody"},
        "last week": {"since": NOW - timedelta(days=7)},
        "oldest day": {"until": oldest},
        "assistant": {"assistant": "grocery"},
        "intent and outcome": {"intent": "resend", "outcome": "escalated"},
        "guard that never fired": {"guard": "scopes"},
        "oldest version": {"tools": "v0"},
        "figure": {"figure": "escalations/urgent/urgent", "prompts": "v5"},
        "common facet, oldest day": {"source": "declared", "until": oldest},
        "common facets that never meet": {"assistant": "grocery", "intent": "resend"},
        "facet and time that never meet": {"tools": "v5", "until": oldest},
    }
    each = {
        name: lambda given=given: len(find(store, Filters(**given), limit=50).conversations)
        for name, given in filters.items()
    }
    return each | {"the filters' values": lambda: len(known_values(store))}


def timed(search: Callable[[], int]) -> dict[str, float]:
    times, found = [], 0
    for _ in range(RUNS):
        started, found = time.perf_counter(), search()
        times.append((time.perf_counter() - started) * 1000)
    return {"found": found, "best_ms": round(min(times), 1), "median_ms": round(statistics.median(times), 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=100_000)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL server")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres()).new_database() if options.postgres else None
        settings = Settings.load(home=home, database_url=url)
        store = stack.enter_context(closing(open_store(settings)))
        record(store, settings)
        rows = multiply(store, options.threads)

        def analyse() -> None:
            if url:  # as autovacuum would have done by then
                with store.db.write() as connection:
                    connection.exec_driver_sql("ANALYZE")

        analyse()
        started, cpu = time.perf_counter(), time.process_time()
        turn_index.catch_up(store)
        built = {"seconds": time.perf_counter() - started, "cpu_seconds": time.process_time() - cpu}
        analyse()
        results = {name: timed(search) for name, search in searches(store).items()}
    if options.json:
        print(json.dumps({"threads": options.threads, "rows": rows, "indexing": built, "searches": results}))
        return
    print(f"{options.threads:,} threads, {rows:,} audit rows")
    print("indexed in {seconds:.0f} s ({cpu_seconds:.0f} s CPU)".format(**built))
    for name, result in results.items():
        print("{:<32}{found:>4} found {best_ms:>7} ms best {median_ms:>7} ms median".format(name, **result))


if __name__ == "__main__":
    main()
