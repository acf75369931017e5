"""Rows stored under the first revision, written here as that version's own engine wrote them."""

import asyncio
import shutil
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.app.audit import report, verify
from handrail.app.desk.writes import IS_UNTOLD
from handrail.app.erasure import erase_user
from handrail.tools import Database, storage
from handrail.tools.domains.care import tables as clinic
from handrail.tools.storage import personal, tables, tickets
from handrail.tools.storage.audit import Audit, Stamp, Trail
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import ledger

KEY = "a key that only signs these revision tests"


def test_old_rows_take_a_second_ticket_json_operators_and_erasure(each_database, home, tmp_path):
    (first := tmp_path / "first").mkdir()
    shutil.copy(Path(storage.__file__).with_name("migrations") / "0001_tables.py", first)
    stamp, now, trail = Stamp("t", "zelda", "care", {}), datetime.now(UTC), Trail(turn_id="1")
    trail.note("guard", "ids", "refused", tool="se\0nd")
    for action, ticket in (("claimed", 1), ("read", 1), ("said", 1), ("closed", 2)):
        trail.note("operator", action, operator="kim", ticket=ticket)
    request = {"args": {"name": "a\0b \\u0000"}, "untold": True}
    with closing(Database(home, each_database)) as old:
        old.migrate("core", first)
        clinic.migrate(old)
        audit = Audit(old, KEY.encode())
    url = each_database.replace(":", "+psycopg:", 1) if each_database else f"sqlite:///{home}/handrail.sqlite"
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as db:
        row = {"thread_id": "t", "user_id": "zelda", "assistant": "care", "status": "open", "urgent": False}
        row |= {"queue": "nurse", "reason": "referred", "announced": False, "created_at": now}
        row |= {"updated_at": now, "notes": [{"turn_id": "1", "reason": "referred", "queue": "nurse"}]}
        nurse = db.scalar(tables.tickets.insert().values(row).returning(tables.tickets.c.id))
        names = dict.fromkeys(("key", "thread_id", "turn_id", "user_id", "tool", "fingerprint"), "t")
        db.execute(ledger.insert().values(**names, state="ok", request=request, at=now))
        db.execute(clinic.callbacks.insert().values(("k", "zelda", "+821034567890", "my HIV test", now)))
        audit.append(db, stamp, trail)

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
