import asyncio
import json
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from handrail.app.audit import verify
from handrail.app.chat import transcripts
from handrail.app.desk import Desk
from handrail.app.erasure import apply_retention, erase_thread, erase_user, raw_storage
from handrail.app.replay import fork
from handrail.graphs import Caller
from handrail.tools.digest import digest
from handrail.tools.storage.audit import Stamp, Trail
from handrail.tools.storage.tables import audit, ledger, messages, metadata, threads, tickets

from tests.support.desk import LISTING, LOOK, SEND, SENT, sending
from tests.support.talk import Talk, outcomes, plan

run = asyncio.run


def rows(chat, table):
    with chat.store.db.read() as db:
        return db.execute(sa.select(table)).all()


def everything(chat):
    return repr([rows(chat, table) for table in metadata.sorted_tables] + list(chat.store.saver.list(None)))


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.glob("*.sqlite*"))


def send(talk, model, parcel):
    model.add(sending(parcel))
    assert talk(SEND, message_id=f"ask-{parcel}").status == "needs_confirmation"
    return talk("yes", message_id=f"yes-{parcel}")


def age(chat, talk, days):
    then = datetime.now(UTC) - timedelta(days=days)
    with chat.store.db.write() as db:
        db.execute(threads.update().where(threads.c.id == talk.thread_id).values(updated_at=then))
        db.execute(tickets.update().where(tickets.c.thread_id == talk.thread_id).values(updated_at=then))
        db.execute(audit.update().where(audit.c.thread_id == talk.thread_id).values(at=then))


def test_a_users_text_and_id_go_and_other_users_keep_theirs(chat, model, home):
    gone, kept = Talk(chat, "zelda"), Talk(chat, "quincy")
    send(gone, model, "kettle")
    send(kept, model, "kettle")
    assert "zelda" in fork(gone.thread_id, chat.assistant, store=chat.store, answer="no").model_dump_json()
    model.add(LISTING, plan(then="handover"))
    direct = {"configurable": {"thread_id": "direct"}}
    chat.graph.invoke({"messages": [LOOK]}, direct, context=gone.caller)
    gone(SEND)
    with chat.store.db.write() as db:
        db.execute(tickets.update().values(status="closed"))
    before = kept.checkpoints(), kept.audit()

    erased = run(erase_user(chat.store, "zelda"))

    assert (erased.threads, erased.messages, erased.open_tickets, erased.wiped) == (2, 6, [], True)
    assert "zelda" not in everything(chat)
    assert (kept.checkpoints(), kept.audit()) == before
    if not chat.store.db.is_postgres:
        assert b"zelda" not in on_disk(home) and b"quincy" in on_disk(home)
        assert [file.name for file in (home / "locks").iterdir()] == [digest(kept.thread_id)]
    checked = verify(chat.store)
    assert checked.ok and checked.erased == erased.audit_texts > 0
    assert run(erase_user(chat.store, "zelda")).threads == 0


def test_what_was_stored_compressed_leaves_the_file_too(lite, model, home):
    send(Talk(lite, "zelda"), model, "kettle")
    with lite.store.db.read() as db:
        query = "SELECT texts FROM audit UNION SELECT reply FROM messages"
        middles = [packed[len(packed) // 2 :][:16] for (packed,) in db.exec_driver_sql(query) if packed]
    assert sum(each in on_disk(home) for each in middles) > 3
    run(erase_user(lite.store, "zelda"))
    assert not any(each in on_disk(home) for each in middles)


def test_no_copy_is_left_in_pages_that_sqlite_rearranged(lite, home):
    chance = random.Random(0)
    with lite.store.db.write() as db:
        for n in range(40):
            transcripts.ensure_thread(db, f"t{n}", "zelda" if n % 2 else "quincy", "desk")
        for n in range(3000):
            thread = chance.randrange(40)
            text = ("zelda " if thread % 2 else "quincy ") * chance.randrange(1, 40)
            transcripts.add(db, f"t{thread}", f"m{n}", "notice", text)
            grown = messages.update().where(messages.c.seq == chance.randrange(n + 1))
            db.execute(grown.values(reply=["x" * chance.randrange(400)]))
    run(erase_user(lite.store, "zelda"))
    assert b"zelda" not in on_disk(home)


def test_a_reader_that_pins_the_log_is_reported(lite, model, home, monkeypatch):
    monkeypatch.setattr(raw_storage, "WAIT_SECONDS", 0.01)
    talk = Talk(lite, "zelda")
    send(talk, model, "kettle")
    with closing(sqlite3.connect(home / "handrail.sqlite", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM audit").fetchall()
        assert not run(erase_thread(lite.store, talk.thread_id)).wiped
    assert raw_storage.wipe(lite.store.db)
    assert b"zelda" not in on_disk(home)


def test_messages_delivered_again_after_erasure_do_not_repeat_the_write(chat, model):
    talk = Talk(chat)
    send(talk, model, "kettle")
    run(erase_thread(chat.store, talk.thread_id))

    again = send(talk, model, "kettle")

    assert SENT == ["kettle"]
    assert outcomes(again) == [("send_parcel", "refused")] and "not done it again" in again.text
    assert len(talk.audit("message")) == 4
    assert run(erase_thread(chat.store, talk.thread_id)).audit_texts
    assert verify(chat.store).ok


def test_an_unknown_write_keeps_its_ticket_and_still_blocks_a_repeat(chat, model):
    talk = Talk(chat, "zelda")
    ticket = send(talk, model, "lost").ticket_id

    erased = run(erase_user(chat.store, "zelda"))

    assert erased.open_tickets == [ticket]
    assert [write["tool"] for write in erased.unknown_writes] == ["send_parcel"]
    assert "for-zelda" not in everything(chat)
    [left], [write] = rows(chat, tickets), rows(chat, ledger)
    assert (left.status, left.user_id, left.thread_id) == ("open", "zelda", write.thread_id)
    assert talk.tickets() == []  # whoever takes the thread's id next does not inherit it
    assert run(erase_user(chat.store, "zelda")).open_tickets == [ticket]
    model.add(sending("lost"))
    assert Talk(chat, "zelda")(SEND).actions[0].reason == "unsettled"
    assert SENT == ["lost"]

    staff = Desk([chat])
    run(staff.claim(ticket, "operator"))
    case = run(staff.read(ticket, "operator"))
    run(staff.settle(ticket, "operator", case.writes[0].key, happened=True))
    run(staff.close(ticket, "operator"))
    run(erase_user(chat.store, "zelda"))
    assert "zelda" not in everything(chat)
    assert verify(chat.store).ok


def test_a_write_that_a_crash_left_running_gets_a_ticket(lite, model):
    talk = Talk(lite)
    send(talk, model, "kettle")
    with lite.store.db.write() as db:
        db.execute(ledger.update().values(state="running", result=None))
    erased = run(erase_thread(lite.store, talk.thread_id))
    assert [(row.id, row.reason) for row in rows(lite, tickets)] == [(erased.open_tickets[0], "unknown")]
    assert rows(lite, ledger)[0].state == "unknown"


def test_a_write_awaiting_approval_is_cancelled_and_named(lite, model, handrail):
    send(Talk(lite, "zelda"), model, "piano")
    said = handrail("erase", "--user", "zelda").output
    assert "is cancelled" in said and "were not touched" in said
    assert rows(lite, tickets) == [] and "stays open" not in said  # nothing is left to decide
    assert (rows(lite, ledger)[0].state, SENT) == ("refused", [])


async def test_erasure_waits_for_the_turn_in_progress(lite, model):
    model.add(LISTING)
    await lite.asend(LOOK, Caller("zelda", ["parcels"]), thread_id="t")
    async with lite.store.locks.hold("t"):
        erasing = asyncio.create_task(erase_thread(lite.store, "t"))
        await asyncio.sleep(0.1)
        assert "zelda" in everything(lite)
    await erasing
    assert "zelda" not in everything(lite)


def test_a_direct_run_cut_off_before_any_audit_is_found(chat):
    config = {"configurable": {"thread_id": "cut"}}
    caller = Caller("zelda", ["parcels"])
    chat.graph.invoke({"messages": [LOOK]}, config, context=caller, interrupt_before=["plan"])
    assert rows(chat, audit) == [] and "zelda" in everything(chat)
    assert run(apply_retention(chat.store, 1)).threads == 0
    assert run(erase_user(chat.store, "zelda")).threads == 1
    assert "zelda" not in everything(chat)


def test_erasing_someone_who_spoke_in_anothers_thread_takes_only_their_words(lite, model):
    talk, trail = Talk(lite, "quincy"), Trail(turn_id="staff")
    send(talk, model, "kettle")
    trail.note("operator", private="zelda was here")
    run(lite.store.record(Stamp(talk.thread_id, "zelda", "desk", {}), trail))
    erased = run(erase_user(lite.store, "zelda"))
    assert (erased.threads, erased.audit_texts) == (0, 1)
    assert len(rows(lite, messages)) == 4 and verify(lite.store).ok
    with lite.store.db.write() as db:
        first = db.execute(sa.select(audit).order_by(audit.c.id)).first()
        db.execute(audit.update().filter_by(id=first.id).values(texts=[None, *first.texts[1:]]))
    assert [problem.fault for problem in verify(lite.store).problems] == ["text_removed"]


def test_retention_erases_idle_threads_and_holds_unfinished_ones(chat, model, handrail, monkeypatch):
    old, recent, unfinished = Talk(chat, "zelda"), Talk(chat, "quincy"), Talk(chat, "ursula")
    for talk, parcel, days in ((old, "kettle", 31), (recent, "kettle", 29), (unfinished, "lost", 31)):
        send(talk, model, parcel)
        age(chat, talk, days)
    assert run(apply_retention(chat.store, None)).threads == 0
    monkeypatch.setenv("HANDRAIL_RETENTION_DAYS", "30")

    erased = json.loads(handrail("erase", "--expired", "--json").output)

    assert (erased["threads"], erased["held_threads"]) == (1, [unfinished.thread_id])
    stored = everything(chat)
    assert "zelda" not in stored and "for-quincy" in stored and "for-ursula" in stored


@pytest.mark.parametrize("args", [[], ["--user", ""], ["--user", "a", "--thread", "b"], ["--expired"]])
def test_erase_refuses_an_unclear_target(handrail, args):
    assert handrail("erase", *args).exit_code == 2
