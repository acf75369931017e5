"""Time the desk's queue and search among many tickets: python -m benchmarks.desk [--tickets N] [--live N]

It uses a temporary SQLite file, or the empty database that --database-url names.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from handrail import Assistant, Chat, Contact, Intent, Settings
from handrail.app.desk import Desk
from handrail.tools.storage.tables import messages, threads, ticket_history, tickets

RUNS = 3
TURNS = 4
QUEUES = ("support", "nurse", "pharmacist", "approval")
WORDS = (
    "please",
    "resend",
    "prescription",
    "rash",
    "wrist",
    "Tuesday",
    "appointment",
    "처방전",
    "예약",
    "bill",
)


def contact(user_id: str) -> Contact:
    number = int(user_id.removeprefix("user-"))
    return Contact(name=f"Given{number} Family{number % 500}", phone=f"010-5{number:07}")


def fill(db: sa.Connection, count: int, live: int) -> None:
    """The last `live` tickets are not closed. One in ten of them is claimed, and one in a hundred urgent."""
    chance, start = random.Random(0), datetime.now(UTC) - timedelta(minutes=count + 1)
    rows: dict[sa.Table, list[dict]] = {table: [] for table in (threads, messages, tickets, ticket_history)}
    for number in range(1, count + 1):
        at, thread = start + timedelta(minutes=number), f"thread-{number}"
        shared = {"user_id": f"user-{number // 2}", "assistant": "bench", "created_at": at, "updated_at": at}
        rows[threads].append({"id": thread, "title": "", **shared})
        for place, role in enumerate(("user", "assistant", "operator") * TURNS):
            said = {"id": str(place), "role": role, "text": " ".join(chance.choices(WORDS, k=12))}
            rows[messages].append({"thread_id": thread, "at": at, "attempts": 0, **said})
        status = "closed" if number <= count - live else "open" if number % 10 else "claimed"
        note = {"turn_id": "1", "reason": "person", "said": said["text"]}
        heading = {"status": status, "queue": chance.choice(QUEUES), "urgent": number % 100 == 1}
        held = {"operator": None if status == "open" else f"operator-{number // 10 % 20}", "announced": True}
        rows[tickets].append(
            {
                "id": number,
                "thread_id": thread,
                "reason": "person",
                "notes": [note],
                **shared,
                **heading,
                **held,
            }
        )
        act = {"ticket_id": number, "at": at, "operator": "operator-1", "data": {}}
        rows[ticket_history].append({**act, "action": "noted", "text": f"Rang back about case{number}"})
    for table, values in rows.items():
        db.execute(table.insert(), values)


async def timed(work: Callable[[], Awaitable[object]]) -> tuple[int, int]:
    """Milliseconds on the clock, and of this process's processor time."""
    start, used = time.perf_counter(), time.process_time()
    await work()
    return round((time.perf_counter() - start) * 1000), round((time.process_time() - used) * 1000)


async def measure(desk: Desk, count: int) -> None:
    print("Milliseconds, as (clock, processor). The first look at each ticket is audited.")
    print(f"Naming every customer, once: {await timed(desk.contacts.name_all)}")
    if desk.store.db.is_postgres:
        await desk.store.write(sa.Connection.exec_driver_sql, "ANALYZE")
    queue = partial(desk.queue, "operator-1", limit=50)
    cases = {
        "The queue": queue,
        "Mine": partial(queue, mine=True),
        "Closed": partial(queue, closed=True),
        "The overview": partial(desk.overview, "operator-1"),
        "One ticket": partial(desk.read, count, "operator-1"),
        "Search: a number": partial(queue, search="#77"),
        "Search: a name": partial(queue, search="given77 family77"),
        "Search: a phone number": partial(queue, search="010-5000-0077"),
        "Search: a common word": partial(queue, search="rash"),
        "Search: a word that is nowhere": partial(queue, search="zebra"),
    }
    for name, work in cases.items():
        first, *later = [await timed(work) for _ in range(1 + RUNS)]
        print(f"{name}: {min(later)} at best, {first} the first time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tickets", type=int, default=20_000)
    parser.add_argument("--live", type=int, default=2_000)
    parser.add_argument("--database-url")
    args = parser.parse_args()
    person = Intent("person", "Talk to staff.", examples=["Get me a person"], handover=True)
    assistant = Assistant("bench", "a benchmark", [person], contact=contact)
    with (
        tempfile.TemporaryDirectory() as home,
        Chat(assistant, settings=Settings(home=Path(home), database_url=args.database_url)) as chat,
    ):
        with chat.store.db.write() as db:
            fill(db, args.tickets, args.live)
        asyncio.run(measure(Desk([chat]), args.tickets))


if __name__ == "__main__":
    main()
