"""Bytes that can no longer be unpacked cost only what they held."""

import asyncio
import json

import pytest
import sqlalchemy as sa
from handrail import Caller
from handrail.app.audit import Filters, export, find, report, verify
from handrail.app.chat import views
from handrail.app.erasure import apply_retention, erase_user
from handrail.app.replay.tape import ReplayError, read_tape
from handrail.tools.storage.audit_rows import HAS_TEXT
from handrail.tools.storage.packing import pack
from handrail.tools.storage.tables import audit, checkpoint_log, messages

from tests.support.talk import plan

from .test_chain import blocks, look

NOISE = b"not what was stored"


def damage(chat, column, where, stored=NOISE):
    with chat.store.db.write() as db:
        db.execute(column.table.update().where(where).values({column: sa.literal(stored, sa.LargeBinary)}))


def found(chat):
    return [each.thread_id for each in find(chat.store, Filters()).conversations]


@pytest.mark.parametrize("stored", [NOISE, pack([["route", "", "", None, ""]])], ids=["bytes", "shape"])
def test_a_damaged_block_is_named_and_the_rest_is_still_read(lite, model, handrail, stored):
    hurt, whole = look(lite, model), look(lite, model)
    block = [each for each in blocks(lite) if each.thread_id == hurt.thread_id][-1]
    others = [row for row in export(lite.store) if row["mac"] != block.mac]
    damage(lite, audit.c.events, audit.c.id == block.id, stored)

    rows = list(export(lite.store))
    assert [row for row in rows if row["kind"] != "damaged"] == others
    assert [row["id"] for row in rows if row["kind"] == "damaged"] == [block.id]
    assert whole.thread_id in found(lite)
    assert (report(lite.store).turns, report(lite.store).damaged_blocks) == (1, 1)
    assert "audit verify" in " ".join(handrail("audit", "report").output.split())
    exported = handrail("audit", "export")
    assert exported.exit_code == 1 and "audit verify" in exported.stderr
    assert [json.loads(line) for line in exported.stdout.splitlines()] == rows
    with pytest.raises(ReplayError, match="damaged"):
        read_tape(lite.store, hurt.thread_id, lite.assistant)


def test_damaged_text_keeps_no_other_conversation_from_being_found(lite, model):
    hurt, whole = look(lite, model), look(lite, model)
    damage(lite, audit.c.texts, audit.c.thread_id == hurt.thread_id)
    assert found(lite) == [whole.thread_id]
    assert {row["kind"] for row in export(lite.store, text=True)} >= {"damaged", "reply"}


def test_damage_stops_neither_erasure_nor_retention(chat, model):
    for user in ("demo", "other"):
        look(chat, model, user)
    with chat.store.db.write() as db:  # all that is left of a direct run that was cut off
        db.execute(checkpoint_log.insert().values(thread_id="stray", namespace="", number=0, body=NOISE))
    for column in (audit.c.events, checkpoint_log.c.body, messages.c.reply):
        damage(chat, column, sa.true())

    assert asyncio.run(erase_user(chat.store, "demo")).threads == 1
    assert asyncio.run(apply_retention(chat.store, 1e-9)).threads == 2
    with chat.store.db.read() as db:
        for left in (audit.select().where(HAS_TEXT), checkpoint_log.select(), messages.select()):
            assert db.scalar(sa.select(sa.func.count()).select_from(left.subquery())) == 0
    assert {problem.fault for problem in verify(chat.store).problems} == {"edited"}


@pytest.mark.parametrize(
    "stored", [NOISE, pack(["shape"]), pack({"status": "lost"})], ids=["bytes", "shape", "fields"]
)
def test_a_damaged_reply_keeps_its_text_and_the_rest_of_its_transcript(lite, model, stored):
    model.add(plan(), plan())
    talk = lite.conversation(Caller("demo", lite.assistant.scopes))
    first, second = (talk.send("hello", message_id=id) for id in "ab")
    damage(lite, messages.c.reply, (messages.c.id == "a") & (messages.c.role == "assistant"), stored)

    with lite.store.db.read() as db:
        shown = [asyncio.run(views.shown(lite, row)) for row in views.page(db, talk.thread_id)]
    assert [one.text for one in shown] == ["hello", first.text, "hello", second.text]
    assert [one.reply for one in shown] == [None, None, None, second]
    assert talk.send("hello", message_id="a").text == first.text
