"""The least that Handrail's design could cost on a workload, beside what it and the tuned peer do cost.

    python -m benchmarks.floors PATH [--services NAME ...] [--limit N] [--json]
    python -m benchmarks.floors --assistants [NAME ...] [--limit N] [--json]

SGD's dialogues, or our own conversations, are played on both sides. Then each message's path is run again
through a graph whose nodes do nothing, the messages are screened, those that were routed are embedded, their
events are audited, and each thread's content is compressed as one stream.
"""

import argparse
import asyncio
import json
import lzma
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, TypedDict

import sqlalchemy as sa
from handrail.app.assistants import BUNDLED
from handrail.graphs.builder import FLOW
from handrail.graphs.routing.urgency import UrgencyScreen
from handrail.tools.embedder import default_embedder
from handrail.tools.storage import checkpoint_log, tables
from handrail.tools.storage.audit import Event, Stamp, Trail
from handrail.tools.storage.audit_rows import AuditRow, thread_rows
from handrail.tools.storage.store import Store
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

from .peers.stage import PEER, read_script, stage
from .speed import conversations, dialogues
from .speed.figures import Figures, combined, settled

SERVICES = ("Hotels_2", "Services_2")
SIDES = {"handrail": "handrail", "peer": PEER}
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME}]
STORES = {
    "checkpoint": tables.checkpoint_log,
    "audit": tables.audit,
    "transcript": tables.messages,
    "ledger": tables.ledger,
}

Trails = dict[str, list[AuditRow]]


class Remaining(TypedDict):
    path: list[str]


async def pass_on(state: Remaining) -> Command[Any]:
    rest = state["path"][1:]
    return Command(goto=rest[0] if rest else END, update={"path": rest})


async def first(state: Remaining) -> str:
    return state["path"][0]


def paths(trail: Sequence[AuditRow]) -> list[list[str]]:
    """The nodes that ran for each message. A reply records all of its turn's so far."""
    found, so_far = [], defaultdict[str, int](int)
    for reply in (row for row in trail if row.kind == "reply"):
        found.append(reply.data["path"][so_far[reply.turn_id] :])
        so_far[reply.turn_id] = len(reply.data["path"])
    return list(filter(None, found))


async def run_empty(store: Store, trails: Trails) -> None:
    """A checkpoint after each step and one commit a message, with no lock, transcript, ledger or audit."""
    builder = StateGraph(Remaining).add_conditional_edges(START, first, [node.__name__ for node in FLOW])
    for node in FLOW:
        builder.add_node(node.__name__, pass_on)
    graph = builder.compile(store.saver)
    for name, trail in trails.items():
        config: Any = {"configurable": {"thread_id": f"empty-{name}"}}
        for path in paths(trail):
            async with store.batched(await store.read(store.saver.new_batch, f"empty-{name}")):
                await graph.ainvoke({"path": path}, config, durability="sync")


def embed_routed(trails: Trails) -> None:
    """Once each, although the router also embeds each clause of a longer message."""
    embedder, said = default_embedder(), ""
    for row in (row for trail in trails.values() for row in trail):
        said = row.private["message"]["content"] if row.kind == "message" else said
        if row.kind == "route" and "confidence" in row.data and row.verdict != "tap":
            embedder.tokens([said])


def screen_all(screen: UrgencyScreen, trails: Trails) -> None:
    for row in (row for trail in trails.values() for row in trail if row.kind == "message"):
        screen.check(row.private["message"]["content"])


def audit_all(store: Store, trails: Trails) -> None:
    """Sign, pack and add each block again, all in one transaction."""
    with store.db.write() as connection:
        for trail in trails.values():
            stamp = Stamp(uuid.uuid4().hex, "", "", {})
            for _, (*rows,) in groupby(trail, lambda row: row.mac):
                events = [Event(**row._asdict()) for row in rows]
                block = Trail(turn_id=rows[0].turn_id, written=rows[0].seq, events=events)
                store.audit.append(connection, stamp, block)


def values_in(store: Store, table: sa.Table, trails: Trails) -> int:
    """The bytes of these threads' values as they are stored, with no index or unused part of a page."""
    lengths = (sa.func.total(sa.func.length(sa.cast(column, sa.LargeBinary))) for column in table.columns)
    with store.db.read() as connection:
        return sum(connection.execute(sa.select(*lengths).where(table.c.thread_id.in_(trails))).one())


def one_stream(store: Store, name: str, trail: Sequence[AuditRow]) -> int:
    """A thread's checkpoints and audit rows, which hold its replies too, with no signature, row or index."""
    with store.db.read() as connection:
        last = checkpoint_log.last_stretch(connection, checkpoint_log.Log(name))
        states = [entry.body for entry in checkpoint_log.newest_first(connection, last)][::-1]
    told = json.dumps([(row.kind, row.name, row.verdict, row.data, row.private) for row in trail])
    return len(lzma.compress(b"".join([*states, told.encode()]), lzma.FORMAT_RAW, filters=XZ))


def least_seconds(work: Callable[[], Any]) -> float:
    def once() -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    with settled():
        return min(once() for _ in range(2))


def trails_in(store: Store) -> Trails:
    with store.db.read() as connection:
        return {name: thread_rows(connection, name) for name in store.saver.threads(connection)}


def each_message(totals: Figures, trails: Trails) -> Figures:
    messages = sum(row.kind == "message" for trail in trails.values() for row in trail)
    return {name: total / messages for name, total in totals.items()}


def least_times(store: Store, trails: Trails) -> Figures:
    screen = UrgencyScreen.load(default_embedder()).taught("general", [])
    work = {
        "screening_ms": lambda: screen_all(screen, trails),
        "empty_graph_ms": lambda: asyncio.run(run_empty(store, trails)),
        "embedding_ms": lambda: embed_routed(trails),
        "auditing_ms": lambda: audit_all(store, trails),
    }
    return each_message({name: 1000 * least_seconds(each) for name, each in work.items()}, trails)


def least_bytes(store: Store, trails: Trails) -> Figures:
    totals: Figures = {f"{name}_bytes": values_in(store, table, trails) for name, table in STORES.items()}
    totals["one_stream_bytes"] = sum(one_stream(store, name, trail) for name, trail in trails.items())
    return each_message(totals, trails)


def on_dialogues(folder: Path, service: str, limit: int) -> Figures:
    with stage() as (server, home):
        played = dialogues.measure_service(folder, service, server, home, dialogues.Options(limit=limit))
        figures = {}
        for name, kind in SIDES.items():
            mean = combined(played[kind])
            figures[f"{name}_ms"] = 1000 * mean["cpu"] / mean["messages"]
            figures[f"{name}_bytes"] = mean["stored_bytes"] / mean["messages"]
        with closing(Store(home / "handrail")) as store:
            trails = trails_in(store)
            return figures | least_bytes(store, trails) | least_times(store, trails)


def on_conversations(assistant: str, limit: int) -> Figures:
    """As in the comparison, times are those of the conversations, and bytes those of one long thread."""
    scripts = read_script(conversations.CONVERSATIONS)[assistant][:limit]
    options = conversations.Options(rounds=1, long_turns=0, sides=[*SIDES.values()])
    with stage() as (server, home):
        played = conversations.measure_assistant(assistant, scripts, server, home, options)["sides"]
        with closing(Store(home / assistant / "handrail")) as store:
            *short, long = sorted(trails_in(store).items(), key=lambda item: item[1][0].id)
            # Both are divided by Handrail's messages, so that their ratio is the comparison's.
            messages = played["handrail"]["messages"]
            times = {f"{name}_ms": 1000 * played[kind]["cpu"] / messages for name, kind in SIDES.items()}
            sizes = {f"{name}_bytes": played[kind]["stored_bytes"] for name, kind in SIDES.items()}
            sizes = each_message(sizes, dict([long])) | least_bytes(store, dict([long]))
            return times | sizes | least_times(store, dict(short))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    workload = parser.add_mutually_exclusive_group(required=True)
    workload.add_argument("path", nargs="?", type=Path, help="the SGD data's folder or its parent")
    workload.add_argument("--assistants", nargs="*", choices=BUNDLED, help="play our own conversations")
    parser.add_argument("--services", nargs="+", default=SERVICES)
    parser.add_argument("--limit", type=int, default=30, help="dialogues for each service or assistant")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args(arguments)
    if given.limit < 1:
        parser.error("--limit must be at least 1.")
    if given.path:
        folder = given.path / "sgd" if (given.path / "sgd").is_dir() else given.path
        if missing := [name for name in given.services if not (folder / f"train_{name}.jsonl").is_file()]:
            parser.error(f"{folder} has no train_{missing[0]}.jsonl.")
        figures = combined([on_dialogues(folder, service, given.limit) for service in given.services])
    else:
        figures = combined([on_conversations(name, given.limit) for name in given.assistants or BUNDLED])
    lines = (f"{name:20}{value:10,.1f}" for name, value in figures.items())
    print(json.dumps(figures) if given.json else "\n".join(["For one message:", *lines]))


if __name__ == "__main__":
    main()
