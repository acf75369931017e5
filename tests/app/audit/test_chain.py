import asyncio
import json
import stat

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
    monkeypatch.setattr(selection, "BATCH", 4)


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
            db.exec_driver_sql(statement)
    found = verify(chat.store)
    with chat.store.db.write() as db:
        for table, rows in saved.items():
            db.execute(table.delete())
            db.execute(table.insert(), rows)
    return [(problem.fault, problem.row) for problem in found.problems]


def test_an_edit_to_any_column_is_found(chat, model):
    look(chat, model)
    assert faults_after(chat) == []
    values = {"seq": "99", "data": "'{\"a\": 1}'", "at": "'2020-01-01 00:00:00'"}
    for column in {*CHAINED, "at", "mac"} - {"id"}:
        change = f"UPDATE audit SET {column} = {values.get(column, repr('x'))} WHERE id = 2"
        assert faults_after(chat, change)[0] == ("edited", 2), column


def test_removal_reordering_and_truncation_are_found(chat, model):
    last = look(chat, model).audit()[-1].id
    swap = [f"UPDATE audit SET id = {to} WHERE id = {was}" for was, to in ((2, 0), (3, 2), (0, 3))]
    cut = f"DELETE FROM audit WHERE id = {last}"
    assert faults_after(chat, "DELETE FROM audit WHERE id = 1") == [("removed", 1)]
    assert faults_after(chat, "DELETE FROM audit WHERE id IN (3, 4)") == [("removed", 3)]
    assert faults_after(chat, *swap)[:2] == [("edited", 2), ("edited", 3)]
    assert faults_after(chat, cut) == [("truncated", last)]
    assert faults_after(chat, "DELETE FROM audit") == [("truncated", 1)]
    assert faults_after(chat, cut, f"UPDATE audit_head SET last_id = {last - 1}") == [("head", last - 1)]
    assert faults_after(chat, cut, "DELETE FROM audit_head") == [("head", last - 1)]


def test_erased_text_is_told_from_text_that_was_changed_or_nulled(chat, model):
    look(chat, model)
    erased = look(chat, model)
    asyncio.run(erase_thread(chat.store, erased.thread_id))
    model.add(LISTING)
    erased(LOOK)
    since = erased.audit()[-1].id
    assert faults_after(chat) == []
    assert faults_after(chat, "UPDATE audit SET private = '\"x\"' WHERE id = 1") == [("text_edited", 1)]
    for row in (1, since):
        assert faults_after(chat, f"UPDATE audit SET private = NULL WHERE id = {row}") == [
            ("text_removed", row)
        ]


def test_a_mangled_row_is_a_finding(lite, model):
    look(lite, model)
    for column in ("data", "at", "private"):
        [(_, row)] = faults_after(lite, f"UPDATE audit SET {column} = '{{oops' WHERE id = 1")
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
