"""What a customer typed also leaves an assistant's own tables."""

import asyncio
import time
from dataclasses import replace

import pytest
import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.desk import Desk
from handrail.app.erasure import apply_retention, erase_thread, erase_user
from handrail.graphs import Assistant, Data, Intent, ScriptedModel
from handrail.tools import Context, DefinitionError, Personal, SetupError, tool
from handrail.tools.domains.care.tables import callbacks
from handrail.tools.mcp import issued
from handrail.tools.storage.audit import Stamp, Trail
from handrail.tools.storage.tables import metadata, tickets

from tests.app.erasure.test_erasure import age, on_disk, rows
from tests.support.desk import Parcel
from tests.support.talk import Talk, outcomes, plan

run = asyncio.run

REVISION = """
import sqlalchemy as sa
from handrail.tools.storage.tables import metadata
from alembic import op

revision, down_revision = "0001", None

def upgrade():
    texts = (sa.Column(name, sa.Text, nullable=False) for name in ("thread", "comment"))
    numbers = (sa.Column(name, sa.Integer, nullable=False) for name in ("member", "stars"))
    op.create_table("reviews", sa.Column("id", sa.Text, primary_key=True), *texts, *numbers)
"""
reviews = sa.table("reviews", *map(sa.column, ("id", "thread", "comment", "member", "stars")))


@tool(scopes=[], effect="write", sensitivity="personal", confirm="Post {{ comment }}?", receipt="Posted.")
def review(ctx: Context, db: sa.Connection, comment: str) -> None:
    """Post a review."""
    db.execute(reviews.insert().values((ctx.key, ctx.thread_id, comment, int(ctx.user_id), 5)))


def reviewer(folder, personal):
    (folder / "0001_reviews.py").write_text(REVISION)
    intents = [Intent("review", "Post a review.", [review], examples=["Post my review"])]
    return Assistant(
        name="shop", description="a shop", intents=intents, data=Data(folder, personal=[personal])
    )


def everywhere(chat):
    with chat.store.db.read() as db:
        (stored := sa.MetaData()).reflect(db)
        tables = {
            **stored.tables,
            **metadata.tables,
        }.values()  # their own types unpack their columns
        return repr([db.execute(table.select()).all() for table in tables])


def test_a_callbacks_words_go_and_staff_still_see_that_they_owe_a_call(
    each_database, handrail, home, tmp_path
):
    asked = plan({"tool": "request_callback", "phone": "010-3456-7890", "note": "about my HIV test"})
    with Chat(load_assistant("care"), model=ScriptedModel(asked)) as chat:
        talk = Talk(chat)
        talk("Please call me back on 010-3456-7890 about my HIV test")
        ticket = talk("yes").ticket_id
        assert "HIV test" in rows(chat, callbacks)[0].note

        assert f"Ticket {ticket} stays open" in handrail("erase", "--user", "demo").output

        handrail("export", "care", tmp_path / "out")
        exported = (tmp_path / "out" / "CommunicationRequest.ndjson").read_text()
        assert "Patient/demo" in exported
        for place in (exported, everywhere(chat), repr(on_disk(home))):
            assert "HIV test" not in place and "34567890" not in place
        assert run(erase_user(chat.store, "demo")).records == 0
        assert [note.to_do for note in run(Desk([chat]).read(ticket, "nurse")).notes] == [
            ["request_callback"]
        ]


def test_an_order_stays_without_the_name_that_the_customer_gave_the_dish(each_database):
    onion = [{"name": "양파", "amount": 100, "unit": "g"}]
    quote = plan({"tool": "make_quote", "dish": "젤다덮밥", "servings": 2, "ingredients": onion})
    model = ScriptedModel(quote, plan({"tool": "checkout"}), plan({"tool": "list_orders"}))
    with Chat(load_assistant("grocery"), model=model) as chat:
        talk = Talk(chat)
        talk("젤다덮밥 2인분 장 봐줘")
        talk("주문해줘")
        assert outcomes(talk("네")) == [("checkout", "ok")]
        assert run(erase_thread(chat.store, talk.thread_id)).records == 1
        assert "젤다" not in everywhere(chat)
        [order] = Talk(chat)("내 주문 내역 보여줘").cards
        assert "식료품" in order["label"]


@pytest.mark.parametrize("how", ["user", "thread", "retention"])
@pytest.mark.parametrize(
    ("personal", "left"),
    [
        (Personal("reviews", ["comment"], user="member", key="id"), [("", 7), ("lovely", 8)]),
        (Personal("reviews", user="member", thread="thread"), [("lovely", 8)]),
    ],
    ids=["emptied", "deleted"],
)
def test_your_own_table_takes_part_in_every_erasure(each_database, tmp_path, how, personal, left):
    model = ScriptedModel(*[plan({"tool": "review", "comment": "lovely"})] * 2)
    with Chat(reviewer(tmp_path, personal), model=model) as chat:
        gone, kept = Talk(chat, "7"), Talk(chat, "8")
        for talk in (gone, kept):
            talk("Post my review: lovely")
            talk("yes")
        age(chat, gone, 31)
        erase, what = {
            "user": (erase_user, "7"),
            "thread": (erase_thread, gone.thread_id),
            "retention": (apply_retention, 30),
        }[how]
        assert run(erase(chat.store, what)).records == 1
        assert run(erase_user(chat.store, "no number")).records == 0
        assert sorted((row.comment, row.member) for row in rows(chat, reviews)) == left


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"table": "review"}, "no migration creates"),
        ({"columns": ["remark"]}, "'remark', which reviews does not have"),
        ({"columns": ["stars"]}, "Let it be NULL"),
        ({"columns": ["comment.first"]}, "JSON column"),
        ({"columns": "comment"}, "a list of columns"),
        ({"key": None}, "needs key= or thread="),
    ],
)
def test_a_declaration_that_could_not_erase_is_refused_at_the_start(tmp_path, wrong, advice):
    right = Personal("reviews", ["comment"], user="member", key="id")
    with pytest.raises((SetupError, DefinitionError), match=advice):
        Talk(Chat(reviewer(tmp_path, replace(right, **wrong))))("Hello")


def test_the_mcp_server_forgets_an_erased_user_and_what_is_past_retention(chat):
    store = chat.store
    store.db.migrate("mcp", issued.MIGRATIONS)
    for user in ("zelda", "quincy"):
        trail = Trail(turn_id=user)
        trail.note("outcome")
        with store.db.write() as db:
            issued.remember(db, issued.owner(store.audit, "desk", user), [Parcel(id="p", title=user)])
            store.audit.append(db, Stamp("mcp desk", user, "desk", {}), trail)
    assert (run(erase_user(store, "zelda")).records, run(apply_retention(store, 1)).records) == (1, 0)
    assert [row.data["title"] for row in rows(chat, issued.issued)] == ["quincy"]
    with store.db.write() as db:
        db.execute(issued.issued.update().values(at=time.time() - 2 * 86_400))
    assert run(apply_retention(store, 1)).records == 1


def test_erasing_one_thread_by_age_reads_no_whole_table(each_database):
    with Chat(load_assistant("grocery")) as chat:
        talk, engine, ran = Talk(chat), chat.store.db.engine, []
        for message in ("된장찌개 3인분 장 봐줘", "주문해줘", "네"):
            talk(message)
        age(chat, talk, 31)
        with chat.store.db.write() as db:
            closed = {"user_id": "u", "assistant": "grocery", "status": "closed", "urgent": False}
            closed |= {"queue": "support", "reason": "", "notes": [], "announced": True}
            now = tickets.insert().values(created_at=sa.func.now(), updated_at=sa.func.now())
            db.execute(now, [{**closed, "thread_id": str(n)} for n in range(20_000)])
            if each_database:
                db.exec_driver_sql("ANALYZE tickets")
        sa.event.listen(engine, "after_cursor_execute", lambda *call: ran.append(call[2:4]))
        assert run(apply_retention(chat.store, 30)).records == 1
        own = [(sql, values) for sql, values in ran if " WHERE " in sql.replace("\n", " ")]
        own = [
            (sql, values) for sql, values in own if talk.thread_id in repr(values) or "'demo'" in repr(values)
        ]
        with chat.store.db.read() as db:
            if each_database:
                db.exec_driver_sql("SET enable_seqscan = off")  # the other tables are small enough to scan
            explain = "EXPLAIN " if each_database else "EXPLAIN QUERY PLAN "
            steps = [row[-1] for sql, values in own for row in db.exec_driver_sql(explain + sql, values)]
    assert any("ix_tickets_thread" in step for step in steps) and any(
        "grocery_orders" in step for step in steps
    )
    scans = [step for step in steps if "SCAN " in step or "Seq Scan" in step or "ix_tickets_status" in step]
    assert [step for step in scans if "anon" not in step and "audit_head" not in step] == []  # it has one row
