"""Turns that are cut off at one exact point, and what the next worker makes of them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import timedelta

import pytest
import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.chat import transcripts
from handrail.app.desk import Desk
from handrail.graphs.assistants.care import assistant as care
from handrail.graphs.runtime.blocking import wait
from handrail.graphs.runtime.intake import receive
from handrail.tools.dispatch.dispatcher import Dispatcher
from handrail.tools.domains.care import tables as clinic
from handrail.tools.storage.database import Database
from handrail.tools.storage.locks import LockLost
from handrail.tools.storage.tables import ledger

from tests.support import depot
from tests.support.talk import Talk, outcomes

KETTLE = "Send me the return label for the blue kettle"


class Cut(AssertionError):
    """Chat lets this through, which leaves a turn as a dead worker would."""


def cut(*_, **__):
    raise Cut


@pytest.fixture
def world():
    return depot.reset()


@pytest.fixture
def talk(world):
    with Chat(depot.depot) as chat:
        yield Talk(chat, "ana", depot.CUSTOMER)


def leave_unanswered(talk, text, **changes):
    """A message that a worker took up and then died on, before the graph saw it."""

    def leave(connection):
        thread = transcripts.ensure_thread(connection, talk.thread_id, "ana", "depot")
        message = receive({"content": text, "id": "m"}, keep_emails=False)
        transcripts.enqueue(connection, thread, message, asdict(talk.caller) | changes)
        transcripts.take_next(connection, talk.thread_id)

    wait(talk.chat.store.write(leave))


def test_a_recovered_message_does_not_talk_over_an_operator(talk, world):
    wait(Desk([talk.chat]).claim(talk("Let me talk to a person").ticket_id, "olga"))
    leave_unanswered(talk, KETTLE)
    assert wait(talk.chat.recover()) == 1
    assert (talk(KETTLE, message_id="m").text, world.calls) == ("", [])


def test_a_yes_that_a_crash_left_too_long_is_not_carried_out(talk, world, monkeypatch):
    talk(KETTLE)
    with monkeypatch.context() as patch, pytest.raises(Cut):
        patch.setattr(Dispatcher, "_write", cut)
        talk("yes", message_id="m")
    later = talk.chat.services.now() + timedelta(days=2)
    monkeypatch.setattr(talk.chat.services, "now", lambda: later)
    assert (talk("yes", message_id="m").status, world.effects, len(talk.tickets())) == ("escalated", [], 1)


@pytest.mark.parametrize(("fails_on", "outcome"), [("reply", "ok"), ("outcome", "unknown")])
def test_a_turn_that_is_given_up_still_tells_and_audits_its_write(
    talk, world, monkeypatch, fails_on, outcome
):
    talk(KETTLE), talk("yes")  # an earlier write, which is not this turn's to report
    talk("Send me the return label for the red lamp")
    append, failures = talk.chat.store.audit.append, [OSError()] * 3

    def failing(connection, stamp, trail):
        if failures and any(event.kind == fails_on for event in trail.events):
            raise failures.pop()
        append(connection, stamp, trail)

    monkeypatch.setattr(talk.chat.store.audit, "append", failing)
    reply = talk("yes")
    assert (outcomes(reply), len(world.effects)) == ([("send_label", outcome)], 2)
    [note] = talk.tickets()[0].notes
    assert reply.actions[0].text in reply.text
    assert note["done" if outcome == "ok" else "not_done"] == [reply.actions[0].text]
    assert [row.verdict for row in talk.audit("outcome") if row.name == "send_label"] == ["ok", outcome]


def test_while_the_audit_is_down_only_emergency_guidance_is_sent(talk, monkeypatch):
    def full(*_):
        raise OSError

    other = Talk(talk.chat, "ana", depot.CUSTOMER)
    with monkeypatch.context() as patch:
        patch.setattr(talk.chat.store.audit, "append", full)
        assert talk("My chest is crushing and I can't breathe").text.startswith("This could be an emergency.")
        with pytest.raises(OSError):
            other(KETTLE)
    assert [ticket.urgent for ticket in talk.tickets()] == [True]
    assert wait(talk.chat.recover()) == 1


def test_one_broken_thread_does_not_stop_the_recovery_of_others(talk):
    broken = Talk(talk.chat, "ana", depot.CUSTOMER)
    leave_unanswered(broken, KETTLE, no_such_field=1)
    leave_unanswered(talk, KETTLE)
    assert wait(talk.chat.recover()) == 1


def drop_locks(db):
    """End the session that holds the locks, as a restart or a failover does."""
    holders = "pg_locks JOIN pg_database d ON d.oid = database AND datname = current_database()"
    with db.write() as connection:
        connection.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid, 5000) FROM {holders} WHERE locktype = 'advisory'"
        )


async def test_a_worker_that_lost_its_lock_can_neither_checkpoint_nor_start_a_write(
    postgres_url, talk, world
):
    store, config = talk.chat.store, {"configurable": {"thread_id": talk.thread_id}}
    await talk.chat.asend(KETTLE, talk.caller, thread_id=talk.thread_id)
    async with store.locks.hold(talk.thread_id):
        drop_locks(store.db)
        with pytest.raises(LockLost):
            await talk.chat.graph.aupdate_state(config, {"turn": {}}, as_node="respond")

    world.faults["check"] = [lambda: drop_locks(store.db)]
    with pytest.raises(LockLost):
        await talk.chat.graph.ainvoke({"messages": ["yes"]}, config, context=talk.caller)
    assert world.effects == []
    assert await store.read(lambda db: db.scalar(sa.select(sa.func.count()).select_from(ledger))) == 0


def test_a_turn_that_loses_its_lock_takes_it_again_and_finishes(postgres_url, talk, world):
    talk(KETTLE)
    world.faults["check"] = [lambda: drop_locks(talk.chat.store.db)]
    assert (outcomes(talk("yes")), len(world.effects)) == ([("send_label", "ok")], 1)


@pytest.mark.usefixtures("from_scratch")
def test_databases_that_are_migrated_at_once_each_get_their_own_tables(tmp_path):
    databases = [Database(tmp_path / str(n)) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(clinic.migrate, databases))
    for db in databases:
        assert set(clinic.metadata.tables) <= set(sa.inspect(db.engine).get_table_names())
        db.close()


@pytest.mark.parametrize(
    ("messages", "statuses"),
    [
        (["I'd like to book an appointment", "1"], ["booked", "booked"]),
        (["Move my appointment", "1"], ["booked"]),
        (["Cancel my appointment"], ["cancelled"]),
    ],
)
def test_a_care_write_that_commits_just_before_a_crash_is_told_truly_and_not_repeated(
    monkeypatch, messages, statuses
):
    def diary():
        with chat.store.db.read() as connection:
            return connection.execute(clinic.appointments.select().filter_by(patient_id="demo")).all()

    with Chat(care) as chat:
        talk = Talk(chat)
        for message in messages:
            talk(message)
        before = diary()
        with monkeypatch.context() as patch, pytest.raises(Cut):
            patch.setattr(Dispatcher, "_finish", cut)
            talk("yes", message_id="m")
        after = diary()
        assert [outcome for _, outcome in outcomes(talk("yes", message_id="m"))] == ["ok"]
        assert before != after == diary() and [row.status for row in after] == statuses
        assert talk.tickets() == []
