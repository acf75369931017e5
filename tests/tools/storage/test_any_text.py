"""Whatever characters a record holds, they are stored and come back unchanged."""

import asyncio
import random
from contextlib import closing

import sqlalchemy as sa
from handrail.app import Chat
from handrail.app.audit import report, verify
from handrail.app.desk import Desk
from handrail.graphs import Assistant, Intent
from handrail.tools import Database, Record, tool
from handrail.tools.storage.audit import Stamp, Trail
from handrail.tools.storage.escaping import MARK

from tests.support.talk import Talk, plan

run = asyncio.run


def test_any_string_comes_back_from_text_and_json_and_can_be_searched_for(each_database, home):
    chance = random.Random(0)
    pieces = ["\0", "\ud800", "\udfff", MARK, "0000", "fdd0", "d800", "\\", "u0000", '"', "한", "😀", "%s"]
    texts = sorted({"".join(chance.choices(pieces, k=chance.randrange(6))) for _ in range(1500)})
    columns = (
        sa.Column("text", sa.Text, primary_key=True),
        sa.Column("name", sa.String),
        sa.Column("body", sa.JSON),
    )
    table = sa.Table("own", sa.MetaData(), *columns)
    written = [(text, text, {"in": text, f"key {text}": [text]}) for text in texts]
    with closing(Database(home, each_database)) as database, database.write() as db:
        table.create(db)
        db.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in written])
        assert sorted(map(tuple, db.execute(table.select()))) == written
        for text in texts[::20]:
            assert db.scalar(sa.select(table.c.body["in"].as_string()).where(table.c.text == text)) == text


def test_a_record_with_nul_is_listed_confirmed_approved_and_audited(each_database, model):
    class Parcel(Record):
        title: str

    stored, received = Parcel(id="p\0", title="Ket\0tle"), []

    @tool(scopes=[], effect="read", sensitivity="personal")
    def parcels() -> list[Parcel]:
        """List parcels."""
        return [stored]

    @tool(
        scopes=[],
        effect="write",
        sensitivity="personal",
        confirm="Send {{ parcel.title }}?",
        receipt="Sent {{ parcel.title }}.",
    )
    def send(parcel: Parcel) -> None:
        """Send a parcel."""
        received.append(parcel)

    send.approval(lambda: True)
    intent = Intent("send", "Send a parcel.", [parcels, send], examples=["Send my parcel"])
    model.add(plan({"tool": "parcels"}), plan({"tool": "send", "parcel": {}}))
    with Chat(Assistant(name="post", description="a post office", intents=[intent]), model=model) as chat:
        talk, desk = Talk(chat), Desk([chat])
        assert talk("Show my parcel").cards
        question = talk("Send my parcel", message_id="asked")
        assert question.status == "needs_confirmation", question.text
        assert talk("Send my parcel", message_id="asked").text == question.text
        ticket = talk("yes").ticket_id
        run(desk.recover())
        run(desk.claim(ticket, "clerk"))
        run(desk.approve(ticket, "clerk", run(desk.read(ticket, "clerk")).writes[0].key))
        run(desk.close(ticket, "clerk"))
        assert received == [stored]

        trail = Trail(turn_id="odd")
        trail.note("guard", "ids", "refused\0", "half \ud800", tool="se\0nd")
        run(chat.store.record(Stamp(talk.thread_id, "demo", "post", {}), trail))
        found = [each.tool for version in report(chat.store).versions for each in version.invented_arguments]
        assert found == ["se\0nd"] and verify(chat.store).ok
