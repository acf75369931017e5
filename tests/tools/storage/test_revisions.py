"""Rows stored under the first revision, written here as that version's own engine wrote them."""

import asyncio
import shutil
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.app.audit import export, report, verify
from handrail.app.desk.writes import IS_UNTOLD
from handrail.app.erasure import erase_user
from handrail.tools import Database, SetupError, storage
from handrail.tools.domains.care import tables as clinic
from handrail.tools.storage import packing, personal, tables, tickets
from handrail.tools.storage.audit import Audit, Stamp, Trail
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import ledger

KEY = "a key that only signs these revision tests"


@contextmanager
def first_version(home, url, tmp_path):
    (first := tmp_path / "first").mkdir()
    shutil.copy(Path(storage.__file__).with_name("migrations") / "0001_tables.py", first)
    with closing(Database(home, url)) as old:
        old.migrate("core", first)
        clinic.migrate(old)
        signer = Audit(old, KEY.encode())
        old.open()
    url = url.replace(":", "+psycopg:", 1) if url else f"sqlite:///{home}/handrail.sqlite"
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as db:
        yield db, signer


def append_rows(db, signer, events, text=None):
    """One row of the table for each event, with a link of its own. Returns the anchor."""
    table, now, mac = sa.Table("audit", sa.MetaData(), autoload_with=db), datetime.now(UTC), ""
    for n, (kind, name, verdict, data) in enumerate(events, 1):
        row = {"id": n, "thread_id": "t", "turn_id": "1", "seq": n - 1, "user_ref": signer.user_ref("zelda")}
        row |= {"assistant": "care", "model": "", "prompts": "", "tools": "", "kind": kind, "name": name}
        row |= {"verdict": verdict, "data": data, "seal": signer.seal(n, text)}
        mac = signer.sign(mac, now.isoformat(), list(row.values()))
        db.execute(table.insert().values(**row, at=now, mac=mac, private=text or sa.null()))
    db.execute(tables.audit_head.update().values(signer.head(len(events), mac)))
    return f"{len(events)}:{mac}"


def test_packing_the_trail_keeps_its_anchors_and_hides_no_tampering(each_database, home, tmp_path):
    text = {"text": "처방전 \U0001f48a", "n": 10**30}
    with first_version(home, each_database, tmp_path) as (db, signer):
        anchor = append_rows(db, signer, [("message", "", "", {"n": 0.1})] * 5, text)
        db.exec_driver_sql("UPDATE audit SET data = '{}' WHERE id = 2")
        db.exec_driver_sql("UPDATE audit SET private = '\"x\"' WHERE id = 3")
        db.exec_driver_sql("UPDATE audit SET private = NULL WHERE id = 4")

    with closing(Store(home, each_database, KEY)) as store:
        trail = Trail(turn_id="2")
        trail.note("message", private="since")
        asyncio.run(store.record(Stamp("t", "zelda", "care", {}), trail))
        faults = [(problem.fault, problem.row) for problem in verify(store, anchor).problems]
        assert faults == [("edited", 2), ("text_edited", 3), ("text_removed", 4)]
        texts = [row["private"] for row in export(store, text=True)]
        assert texts == [text, text, "x", None, text, "since"]


def test_packing_that_is_cut_off_changes_nothing_and_is_done_again(
    each_database, home, tmp_path, monkeypatch
):
    with first_version(home, each_database, tmp_path) as (db, signer):
        anchor = append_rows(db, signer, [("message", "", "", {})] * 3, "said")
        thread = {"id": "t", "user_id": "zelda", "assistant": "care", "title": ""}
        db.execute(
            tables.threads.insert().values(**thread, created_at=sa.func.now(), updated_at=sa.func.now())
        )
        db.exec_driver_sql(
            "INSERT INTO messages (thread_id, id, role, text, at, attempts, reply)"
            """ VALUES ('t', 'm', 'assistant', '', CURRENT_TIMESTAMP, 0, '{"last": 1}')"""
        )

    def pack_all_but_the_reply(document, pack=packing.pack_text):
        if "last" in document:
            raise KeyboardInterrupt
        return pack(document)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(packing, "pack_text", pack_all_but_the_reply)
        Store(home, each_database, KEY)
    with closing(Store(home, each_database, KEY)) as store, store.db.read() as db:
        assert verify(store, anchor).ok
        assert db.scalar(sa.select(tables.messages.c.reply)) == {"last": 1}


def test_a_migration_that_can_never_succeed_stops_the_start(postgres_url, home, tmp_path):
    with first_version(home, postgres_url, tmp_path) as (db, signer):
        anchor = append_rows(db, signer, [("message", "", "", {})])
        db.exec_driver_sql("CREATE VIEW ours AS SELECT kind FROM audit")

    with pytest.raises(SetupError, match="view ours depends"):
        Store(home, postgres_url, KEY, patient=True)
    with closing(Database(home, postgres_url)) as old, old.write() as db:
        assert db.exec_driver_sql("SELECT kind FROM ours").all() == [("message",)]
        db.exec_driver_sql("DROP VIEW ours")
    with closing(Store(home, postgres_url, KEY)) as store:
        assert verify(store, anchor).ok


def test_old_rows_take_a_second_ticket_json_operators_and_erasure(each_database, home, tmp_path):
    stamp, now = Stamp("t", "zelda", "care", {}), datetime.now(UTC)
    acts = (("claimed", 1), ("read", 1), ("said", 1), ("closed", 2))
    events = [("guard", "ids", "refused", {"tool": "se\0nd"})]
    events += [("operator", action, "", {"operator": "kim", "ticket": ticket}) for action, ticket in acts]
    request = {"args": {"name": "a\0b \\u0000"}, "untold": True}
    with first_version(home, each_database, tmp_path) as (db, signer):
        row = {"thread_id": "t", "user_id": "zelda", "assistant": "care", "status": "open", "urgent": False}
        row |= {"queue": "nurse", "reason": "referred", "announced": False, "created_at": now}
        row |= {"updated_at": now, "notes": [{"turn_id": "1", "reason": "referred", "queue": "nurse"}]}
        nurse = db.scalar(tables.tickets.insert().values(row).returning(tables.tickets.c.id))
        names = dict.fromkeys(("key", "thread_id", "turn_id", "user_id", "tool", "fingerprint"), "t")
        db.execute(ledger.insert().values(**names, state="ok", request=request, at=now))
        db.execute(clinic.callbacks.insert().values(("k", "zelda", "+821034567890", "my HIV test", now)))
        append_rows(db, signer, events)

    with closing(Store(home, each_database, KEY)) as store:
        with store.db.write() as db:
            second = tickets.open_ticket(db, stamp, tickets.Note(turn_id="2", reason="", queue="approval"))
            assert [ticket.id for ticket in tickets.all_live(db, "t")] == [nurse, second]
            acts = db.execute(sa.select(tables.ticket_history).order_by("id")).all()
            assert [(act.operator, act.action) for act in acts] == [("kim", "claimed"), ("kim", "said")]
            assert tickets.live(db, "t").answered_at == acts[-1].at
            assert db.scalar(sa.select(ledger.c.request).where(IS_UNTOLD)) == request
        assert verify(store).ok and report(store).versions[0].invented_arguments[0].tool == "se\0nd"
        asyncio.run(erase_user(store, "zelda"))  # before the care assistant has started again
        with store.db.read() as db:
            assert db.execute(sa.select(clinic.callbacks.c["phone", "note"])).all() == [("", None)]


def test_the_revision_declares_what_the_bundled_assistants_do(home):
    with closing(Store(home)) as store:
        bundled = {name: load_assistant(name).data for name in BUNDLED}
        for name, data in bundled.items():
            store.db.migrate(name, data.migrations)
        with store.db.read() as db:
            stored = [table.declared for table in personal.declared(db)]
    assert stored == [table for data in bundled.values() for table in data.personal]
