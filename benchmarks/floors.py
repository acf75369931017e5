"""The least that Handrail's design could cost on SGD's dialogues, beside what it and the tuned peer do cost.

    python -m benchmarks.floors PATH [--services NAME ...] [--limit N] [--json]

The dialogues are played on both sides. Then each message's path is run again through a graph whose nodes do
nothing, the messages are screened, those that were routed are embedded, and each thread's content is
compressed as one stream.
"""

import argparse
import asyncio
import json
import lzma
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypedDict

from handrail.graphs.builder import FLOW
from handrail.graphs.routing.urgency import UrgencyScreen
from handrail.tools.embedder import default_embedder
from handrail.tools.storage import checkpoint_log
from handrail.tools.storage.audit_rows import AuditRow, thread_rows
from handrail.tools.storage.store import Store
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command

from .peers.stage import PEER, stage
from .speed import dialogues
from .speed.figures import combined, settled

SERVICES = ("Hotels_2", "Services_2")
XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME}]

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


def floors(home: Path) -> dict[str, float]:
    """For one message."""
    with closing(Store(home)) as store:
        with store.db.read() as connection:
            trails = {name: thread_rows(connection, name) for name in store.saver.threads(connection)}
        screen = UrgencyScreen.load(default_embedder()).taught("general", [])
        totals = {
            "screening_ms": 1000 * least_seconds(lambda: screen_all(screen, trails)),
            "empty_graph_ms": 1000 * least_seconds(lambda: asyncio.run(run_empty(store, trails))),
            "embedding_ms": 1000 * least_seconds(lambda: embed_routed(trails)),
            "one_stream_bytes": sum(one_stream(store, name, trail) for name, trail in trails.items()),
        }
    messages = sum(row.kind == "message" for trail in trails.values() for row in trail)
    return {name: total / messages for name, total in totals.items()}


def measure(folder: Path, service: str, limit: int) -> dict[str, float]:
    with stage() as (server, home):
        played = dialogues.measure_service(folder, service, server, home, dialogues.Options(limit=limit))
        figures = {}
        for name, kind in (("handrail", "handrail"), ("peer", PEER)):
            mean = combined(played[kind])
            figures[f"{name}_ms"] = 1000 * mean["cpu"] / mean["messages"]
            figures[f"{name}_bytes"] = mean["stored_bytes"] / mean["messages"]
        return figures | floors(home / "handrail")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="the SGD data's folder or its parent")
    parser.add_argument("--services", nargs="+", default=SERVICES)
    parser.add_argument("--limit", type=int, default=30, help="dialogues for each service")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args(arguments)
    folder = given.path / "sgd" if (given.path / "sgd").is_dir() else given.path
    if missing := [name for name in given.services if not (folder / f"train_{name}.jsonl").is_file()]:
        parser.error(f"{folder} has no train_{missing[0]}.jsonl.")
    figures = combined([measure(folder, service, given.limit) for service in given.services])
    lines = (f"{name:20}{value:10,.1f}" for name, value in figures.items())
    print(json.dumps(figures) if given.json else "\n".join(["For one message:", *lines]))


if __name__ == "__main__":
    main()
