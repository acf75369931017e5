"""The checkpoint log behaves as LangGraph's own savers do, and a turn commits only where it must."""

import random
from contextlib import closing

import pytest
import sqlalchemy as sa
from handrail.tools.storage.checkpoint_log import STRETCH
from handrail.tools.storage.locks import LockLost
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import checkpoint_log
from langgraph.checkpoint.base import empty_checkpoint
from langgraph.checkpoint.memory import InMemorySaver

from tests.support import depot
from tests.support.talk import plan

KETTLE = "Send me the return label for the blue kettle"
ROOT = {"configurable": {"thread_id": "t", "checkpoint_ns": ""}}


@pytest.fixture
def store(each_database, home):
    with closing(Store(home, each_database)) as opened:
        yield opened


def checkpoint(value):
    return empty_checkpoint() | {"channel_values": {"value": value}, "channel_versions": {"value": value}}


def put(saver, config, saved, **metadata):
    return saver.put(config, saved, metadata, saved["channel_versions"])


def test_forks_namespaces_and_pending_writes_read_back_as_from_langgraphs_saver(store):
    savers, chance = (store.saver, InMemorySaver()), random.Random(1)
    places = [ROOT, {"configurable": {"thread_id": "t", "checkpoint_ns": "inner"}}]
    for n in range(3 * STRETCH):
        parent, saved = chance.choice(places), checkpoint(n)
        ours, theirs = (put(saver, parent, saved, step=n % 3) for saver in savers)
        assert ours == theirs
        places.append(ours)
        place, channel = chance.choice(places[2:]), chance.choice(["__interrupt__", "__resume__"])
        for saver in savers:
            saver.put_writes(place, [(channel, n)], "task")

    def read(saver):
        found = [
            *map(saver.get_tuple, places),
            *saver.list(ROOT),
            *saver.list(ROOT, filter={"step": 1}, before=places[-5], limit=3),
            *sorted(saver.list(None), key=lambda saved: saved.checkpoint["id"]),
        ]
        return [saved._replace(pending_writes=sorted(saved.pending_writes)) for saved in found]

    assert read(savers[0]) == read(savers[1])
    store.saver.delete_thread("t")
    assert list(store.saver.list(None)) == []


@pytest.mark.parametrize("earlier", [0, STRETCH - 1])
def test_writes_that_are_stored_ahead_of_their_checkpoint_are_found(store, earlier):
    for n in range(earlier):
        put(store.saver, ROOT, checkpoint(n))
    saved = checkpoint(99)
    place = {"configurable": {**ROOT["configurable"], "checkpoint_id": saved["id"]}}
    store.saver.put_writes(place, [("__interrupt__", "why")], "task")
    put(store.saver, ROOT, saved)
    assert store.saver.get_tuple(ROOT).pending_writes == [("task", "__interrupt__", "why")]


def test_a_log_that_was_written_in_shorter_stretches_is_read_and_added_to(store, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("handrail.tools.storage.checkpoint_log.STRETCH", 16)
        for n in range(20):
            put(store.saver, ROOT, checkpoint(n))
    for n in range(20, STRETCH + 2):
        put(store.saver, ROOT, checkpoint(n))
    values = [saved.checkpoint["channel_values"]["value"] for saved in store.saver.list(ROOT)]
    assert values == [*reversed(range(STRETCH + 2))]


async def test_a_batch_never_overwrites_what_another_run_has_stored(store):
    batch = await store.read(store.saver.new_batch, "t")
    theirs = put(store.saver, ROOT, checkpoint(1))
    with pytest.raises(LockLost):
        async with store.batched(batch):
            put(store.saver, ROOT, checkpoint(2))
    assert [saved.config for saved in store.saver.list(ROOT)] == [theirs]


@pytest.fixture
def talk(start):
    return start(depot.depot)


def committed_steps(talk):
    """As another process would see them."""
    saved = talk.chat.store.saver.list({"configurable": {"thread_id": talk.thread_id}})
    return [step for each in saved for step in steps_of(each.checkpoint["channel_values"])]


def steps_of(values):
    tasks = values.get("turn", {}).get("tasks", ())
    return [(s["tool"], s.get("state", {}).get("name")) for task in tasks for s in task.get("steps", ())]


def test_the_yes_is_committed_before_its_write_starts(each_database, talk, world):
    talk(KETTLE)
    seen = []
    world.faults["send_label"] = [lambda: seen.extend(committed_steps(talk))]
    talk("yes")
    assert ("send_label", "confirmed") in seen


def test_a_models_plan_is_committed_before_any_tool_runs(start, model, world):
    talk, seen = start(depot.depot, model=model), []
    model.add(plan({"tool": "list_parcels"}))
    world.faults["list_parcels"] = [lambda: seen.extend(committed_steps(talk))]
    talk(KETTLE)
    assert ("list_parcels", None) in seen


def test_a_turn_without_a_write_commits_twice_and_stores_only_what_changed(talk):
    talk(KETTLE)
    db, commits = talk.chat.store.db, []
    sa.event.listen(db.engine, "commit", commits.append)
    talk("no"), talk(KETTLE)
    with db.read() as connection:
        first, _, again = connection.scalars(sa.select(sa.func.length(checkpoint_log.c.body)))
    assert len(commits) == 4
    assert again < first * 0.75
