import asyncio
import json
import stat
from copy import deepcopy
from itertools import product

import pytest
import sqlalchemy as sa
from handrail.app.audit import selection, verify
from handrail.app.erasure import erase_thread
from handrail.tools.storage.audit import CHAINED
from handrail.tools.storage.tables import audit, audit_head

from tests.support.desk import LISTING, LOOK
from tests.support.talk import Talk


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(selection, "BATCH", 2)


def look(chat, model, user="demo"):
    model.add(LISTING)
    talk = Talk(chat, user)
    talk(LOOK)
    return talk


def faults_after(chat, *statements):
    """What verify finds after the statements, which are then undone."""
    with chat.store.db.write() as db:
        saved = {
            table: [row._asdict() for row in db.execute(table.select())] for table in (audit, audit_head)
        }
        for statement in statements:
            db.execute(sa.text(statement) if isinstance(statement, str) else statement)
    found = verify(chat.store)
    with chat.store.db.write() as db:
        for table, rows in saved.items():
            db.execute(table.delete())
            db.execute(table.insert(), rows)
    return [(problem.fault, problem.row) for problem in found.problems]


def blocks(chat):
    with chat.store.db.read() as db:
        return db.execute(audit.select().order_by(audit.c.id)).all()


def changed(block, **values):
    return audit.update().filter_by(id=block.id).values(values)


def start(block):
    return block.id - len(block.events) + 1


def test_an_edit_to_any_column_is_found(chat, model):
    look(chat, model)
    assert faults_after(chat) == []
    first = blocks(chat)[0]
    values = {"seq": "99", "at": "'2020-01-01 00:00:00'"}
    for column in {*CHAINED, "at", "mac"} - {"id"}:
        change = f"UPDATE audit SET {column} = {values.get(column, repr('x'))} WHERE id = {first.id}"
        assert faults_after(chat, change)[0] == ("edited", 1), column


def test_an_edit_to_any_part_of_any_row_in_a_block_is_found(lite, model):
    look(lite, model)
    first = blocks(lite)[0]
    events = first.events
    assert len(events) > 2
    for row, part in product(range(len(events)), range(5)):
        edited = deepcopy(events)
        edited[row][part] = "x"
        assert faults_after(lite, changed(first, events=edited))[0] == ("edited", 1), (row, part)
    assert faults_after(lite, changed(first, events=events[::-1]))[0] == ("edited", 1)
    assert faults_after(lite, changed(first, events=[*events, events[1]]))[0][0] == "edited"
    for shorter in (events[1:], events[:-1]):
        assert faults_after(lite, changed(first, events=shorter))[0] == ("removed", 1)


def test_removal_reordering_and_truncation_are_found(chat, model):
    for _ in range(5):
        look(chat, model)
    first, second, third, *_, before, last = blocks(chat)
    moves = ((first.id, 0), (third.id, first.id), (0, third.id))
    swap = [f"UPDATE audit SET id = {to} WHERE id = {was}" for was, to in moves]
    cut = f"DELETE FROM audit WHERE id = {last.id}"
    assert faults_after(chat, f"DELETE FROM audit WHERE id = {first.id}") == [("removed", 1)]
    two = f"DELETE FROM audit WHERE id IN ({second.id}, {third.id})"
    assert faults_after(chat, two) == [("removed", start(second))]
    assert {("edited", 1), ("edited", start(third))} <= set(faults_after(chat, *swap))
    assert faults_after(chat, cut) == [("truncated", start(last))]
    assert faults_after(chat, "DELETE FROM audit") == [("truncated", 1)]
    assert faults_after(chat, cut, f"UPDATE audit_head SET last_id = {before.id}") == [("head", before.id)]
    assert faults_after(chat, cut, "DELETE FROM audit_head") == [("head", before.id)]


def test_erased_text_is_told_from_text_that_was_changed_or_nulled(chat, model):
    look(chat, model)
    erased = look(chat, model)
    asyncio.run(erase_thread(chat.store, erased.thread_id))
    model.add(LISTING)
    erased(LOOK)
    first, *_, since = blocks(chat)
    assert faults_after(chat) == []
    assert faults_after(chat, changed(first, texts=["x", *first.texts[1:]])) == [("text_edited", 1)]
    assert faults_after(chat, changed(first, texts=[text or "x" for text in first.texts]))[0] == (
        "text_edited",
        2,
    )
    assert faults_after(chat, changed(first, texts=[*first.texts, "x"])) == [("text_edited", 1)]
    for block in (first, since):
        gone = [
            ("text_removed", row) for row, text in enumerate(block.texts, start(block)) if text is not None
        ]
        assert gone and faults_after(chat, changed(block, texts=None)) == gone


def test_a_mangled_block_is_a_finding(lite, model):
    look(lite, model)
    first = blocks(lite)[0]
    for column in ("events", "at", "texts"):
        [(_, row)] = faults_after(lite, f"UPDATE audit SET {column} = '{{oops' WHERE id = {first.id}")
        assert row == 1
    for column, value in product(("events", "texts"), (7, "text", [], [[]], {"a": 1})):
        [(_, row)] = faults_after(lite, changed(first, **{column: value}))
        assert row == 1


def test_only_an_anchor_reveals_a_rollback(lite, model, handrail):
    look(lite, model)
    early = verify(lite.store).anchor
    with lite.store.db.read() as db:
        head = db.execute(audit_head.select()).one()._asdict()
    look(lite, model)
    late = json.loads(handrail("audit", "verify", "--json", "--anchor", early).output)
    assert late["ok"]
    with lite.store.db.write() as db:
        db.execute(audit.delete().where(audit.c.id > head["last_id"]))
        db.execute(audit_head.update().values(head))
    assert handrail("audit", "verify").exit_code == 0
    refused = handrail("audit", "verify", "--anchor", late["anchor"])
    assert refused.exit_code == 1 and "rolled back" in refused.output


def test_export_selects_by_thread_user_and_dates(chat, model, handrail, monkeypatch):
    monkeypatch.setenv("HANDRAIL_TIMEZONE", "Asia/Seoul")
    first, second = look(chat, model, "zelda"), look(chat, model, "quincy")
    with chat.store.db.write() as db:
        moved = sa.text("UPDATE audit SET at = :at WHERE thread_id = :thread")
        at = "2026-03-01 23:30:00" + ("+00" if chat.store.db.is_postgres else ".000000")
        db.execute(moved, {"at": at, "thread": first.thread_id})

    def exported(*args):
        return [json.loads(line)["id"] for line in handrail("audit", "export", *args).stdout.splitlines()]

    ones, twos = ([row.id for row in talk.audit()] for talk in (first, second))
    assert exported() == ones + twos
    assert exported("--thread", second.thread_id) == exported("--since", "2026-03-03") == twos
    assert exported("--user", "zelda") == exported("--until", "2026-03-02") == ones  # in Seoul
    assert exported("--until", "2026-03-02T08:00+09:00") == exported("--user", "") == []
    assert handrail("audit", "export", "--since", "yesterday").exit_code == 2


def test_export_leaves_personal_text_out_unless_asked(lite, model, handrail, tmp_path):
    look(lite, model, "zelda")
    assert "zelda" not in handrail("audit", "export").output
    handrail("audit", "export", "--with-text", "-o", file := tmp_path / "audit.jsonl")
    assert "for-zelda" in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
