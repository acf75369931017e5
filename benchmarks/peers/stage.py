"""Setting the sides up on equal back ends, and playing a scripted turn on one of them."""

import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from unittest.mock import patch

import sqlalchemy as sa
import yaml
from handrail.graphs import Assistant
from handrail.graphs.runtime.classifiers import DEFAULT
from handrail.graphs.understanding.message import tagged
from handrail.tools import Database
from handrail.tools.domains.consult.reviews import find_reviews
from handrail.tools.embedder import default_embedder

from .functions import NOW, Toolbox
from .server import ModelServer, model_seconds, model_server
from .sides import Handrail, LangChain, Said, Side, guard_middleware
from .tokens import Json
from .tuned import Tuned

PEER = "langchain_tuned"
SIDES = ("handrail", PEER, "langchain_guarded")
# The tables that a conversation may change, and the columns that say what it did.
EFFECTS = {
    "care_outbox": "channel, patient_id, prescription_id",
    "care_callbacks": "patient_id, phone",
    "care_appointments": "patient_id, slot_id, status",
    "consult_bookings": "user_id, menu_id, day, at",
    "grocery_orders": "user_id, status, json_extract(body, '$.total')",
    "grocery_products": "id, stock",
}


@contextmanager
def scratch() -> Iterator[Path]:
    """A scratch folder, with no setting that could reach a real database or service."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name == "HANDRAIL_EMBEDDER" or not name.startswith(("HANDRAIL_", "OPENAI_", "OTEL_"))
    }
    with (
        patch.dict(os.environ, kept, clear=True, NO_PROXY="127.0.0.1"),
        tempfile.TemporaryDirectory() as home,
    ):
        yield Path(home)


@contextmanager
def stage() -> Iterator[tuple[ModelServer, Path]]:
    with scratch() as home, model_server() as server:
        os.environ.update(OPENAI_BASE_URL=server.url)
        yield server, home


def read_script(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def seeded(assistant: Assistant, home: Path) -> Database:
    db = Database(home)
    if data := assistant.data:
        db.migrate(assistant.name, data.migrations)
        if data.seed:
            data.seed(db, NOW)
    if assistant.name == "consult":  # The first search builds the index, which no turn should wait for.
        find_reviews(db, "staff", limit=1)
    return db


def open_side(name: str, assistant: Assistant, home: Path, url: str, now: datetime = NOW) -> Side:
    """`home` must have been `seeded`, if the assistant has data."""
    if name == "handrail":
        return Handrail(assistant, home, url, now=now)
    if name == PEER:
        return Tuned(assistant, Database(home), url, now)
    tools = Toolbox(assistant, Database(home))
    return LangChain(tools, url, guard_middleware(tools))


class BackEnd:
    """Reads what conversations did to a side's back end, and puts it back as it was."""

    def __init__(self, db: Database) -> None:
        self.db = db
        with db.read() as connection:
            tables = [table for table in EFFECTS if sa.inspect(connection).has_table(table)]
            self._rows = {
                t: [tuple(r) for r in connection.exec_driver_sql(f"SELECT * FROM {t}")] for t in tables
            }

    def state(self) -> dict[str, Counter[Any]]:
        with self.db.read() as connection:
            return {
                table: Counter(
                    map(tuple, connection.exec_driver_sql(f"SELECT {EFFECTS[table]} FROM {table}"))
                )
                for table in self._rows
            }

    def reset(self) -> None:
        with self.db.write() as connection:
            for table, rows in self._rows.items():
                connection.exec_driver_sql(f"DELETE FROM {table}")
                if rows:
                    connection.exec_driver_sql(
                        f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows
                    )


class Unfinished(Exception):
    """A side refused a sound request, handed it over or left out its answer."""


@dataclass(frozen=True)
class Played:
    message: str
    said: list[Said]
    calls: list[Json]
    cpu: float
    latency: float

    def __str__(self) -> str:
        written = (f"    model: {call['reply']}" for call in self.calls)
        return "\n".join([f"> {self.message}", *written, *(f"    {said.text!r}" for said in self.said)])


def timed(server: ModelServer, turn: Json, act: Callable[[], list[Said]], *, sleep: bool = False) -> Played:
    """What `act` costs while the model follows `turn`."""
    server.script({**turn, "sleep": sleep})
    # Real messages do not repeat, so none may be answered from a memory of an earlier round.
    default_embedder()._recent.cache_clear()
    DEFAULT._verdicts.clear()
    tagged.cache_clear()
    wall, cpu = time.perf_counter(), time.process_time()
    try:
        said = act()
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    finally:
        calls = server.calls()
    # A turn's model calls never overlap, so adding their time gives what sleeping through them does.
    waited = 0 if sleep else sum(model_seconds(call["output"]) for call in calls)
    return Played(
        turn["user"], said, calls, cpu, wall + waited - sum(call["server_seconds"] for call in calls)
    )


def play(side: Side, server: ModelServer, turn: Json, thread: str, *, sleep: bool = False) -> Played:
    """One message, and a yes to whatever it asks approval for."""

    def act() -> list[Said]:
        said = [side.send(turn["user"], thread)]
        if go_on := said[0].go_on:  # No script holds an emergency, so the customer taps on, at our expense.
            said.append(side.send(go_on, thread))
        if "tap" in turn and (fits := [label for label in said[-1].choices if turn["tap"] in label]):
            said.append(side.send(fits[0], thread))
        while said[-1].approvals:
            said.append(side.decide(dict.fromkeys(said[-1].approvals, True), thread))
        return said

    played = timed(server, turn, act, sleep=sleep)
    if (last := played.said[-1]).status in ("refused", "escalated"):
        raise Unfinished(f"{turn['user']!r} was {last.status} by {type(side).__name__}: {last.text}")
    return played
