import asyncio
import json
import re
import shlex
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa
from handrail.app.audit import Filters, find, known_values, report, turn_index
from handrail.app.audit.display import tables
from handrail.app.desk import Desk
from handrail.app.erasure import erase_user
from handrail.graphs.llm import ScriptedModel
from handrail.tools.storage.audit import Stamp, Trail
from handrail.tools.storage.tables import audit, turns

from tests.support.desk import LISTING, LOOK, SEND, sending
from tests.support.talk import Talk


def found(chat, **filters):
    return [each.thread_id for each in find(chat.store, Filters(**filters)).conversations]


def write(store, thread, *events):
    trail = Trail(turn_id="1")
    trail.note("message", private={"message": {"content": "hi"}, "user_id": "demo"})
    for event in events:
        trail.note(*event)
    with store.db.write() as db:
        store.audit.append(db, Stamp(thread, "demo", "desk", {"model": "m"}), trail)


@pytest.fixture
def day(chat, model):
    """Ana's write is lost after an invented id, Ben only looks, and Cy does so during an outage."""
    ana, ben, cy = (Talk(chat, user) for user in ("ana", "ben", "cy"))
    model.add(LISTING, sending("#99"), sending("lost"), LISTING, ScriptedModel.OUTAGE)
    ana(LOOK), ana(SEND), ana("yes"), ben(LOOK), cy(LOOK)
    return ana.thread_id, ben.thread_id, cy.thread_id


def test_each_filter_finds_its_threads_and_erasure_takes_them_out(chat, day):
    ana, ben, cy = day
    assert found(chat) == found(chat, assistant="desk") == found(chat, intent="look") == [cy, ben, ana]
    assert found(chat, version="v1") == found(chat, model="scripted") == [cy, ben, ana]
    assert found(chat, user="ben") == [ben]
    assert found(chat, guard="ids") == found(chat, outcome="unknown", intent="send") == [ana]
    assert (found(chat, source="declared"), found(chat, source="model")) == ([cy], [ben, ana])
    assert (
        found(chat, outcome="unknown", intent="look") == found(chat, user="") == found(chat, tool="%") == []
    )
    [lost] = find(chat.store, Filters(outcome="escalated")).conversations
    assert (lost.user_id, lost.said, lost.facets["guard"]) == ("ana", SEND, ["ids"])

    first = find(chat.store, Filters(), limit=2)
    rest = find(chat.store, Filters(), limit=2, before=first.before)
    assert ([each.thread_id for each in rest.conversations], rest.before) == ([ana], None)

    asyncio.run(erase_user(chat.store, "ana"))
    with chat.store.db.read() as db:
        assert set(db.scalars(sa.select(turns.c.thread_id))) == {ben, cy}
    assert found(chat) == [cy, ben]


def test_every_figure_of_the_report_leads_to_its_threads(chat, day, handrail, tmp_path):
    [version] = report(chat.store).versions
    figures = [item.figure for rows in tables(version).values() for *_, item in rows]
    led = {figure: found(chat, **version.filters, figure=figure) for figure in figures}
    assert all(led.values())
    assert (led["guards/ids/refused"], led["fallbacks/declared_plan/outage"]) == ([day[0]], [day[2]])

    shown = handrail("audit", "report", "--user", "ben").output
    command = shlex.split(re.search(r"handrail (find .*) \[", shown)[1])
    assert "User: ben." in shown
    assert re.findall("[0-9a-f]{32}", handrail(*command).output) == [day[1]]
    handrail("audit", "report", "--html", file := tmp_path / "report.html")
    assert all(thread in file.read_text() for thread in day)


def test_a_tools_outcome_is_its_own_and_an_approved_write_counts_with_its_turn(chat, model):
    model.add(sending("piano"))
    (talk := Talk(chat, "ana"))(SEND)
    ticket, desk = talk("yes").ticket_id, Desk([chat])
    assert found(chat, tool="list_parcels", outcome="ok") == found(chat, ticket=ticket) == [talk.thread_id]
    assert found(chat, tool="send_parcel", outcome="ok") == found(chat, ticket=ticket + 1) == []

    async def approve():
        await desk.claim(ticket, "kim")
        await desk.approve(ticket, "kim", (await desk.read(ticket, "kim")).writes[0].key)

    asyncio.run(approve())
    [version] = (each for each in report(chat.store).versions if each.turns)
    assert found(chat, **version.filters, figure="outcomes/send_parcel/ok") == [talk.thread_id]
    [sent] = find(chat.store, Filters(tool="send_parcel", outcome="ok")).conversations
    assert sent.facets["call"] == ["list_parcels/ok", "send_parcel/ok"]


def test_days_are_those_of_the_configured_zone(chat, handrail, monkeypatch):
    write(chat.store, "late", ("reply", "look", "answered"))
    with chat.store.db.write() as db:
        db.execute(audit.update().values(at=datetime(2026, 3, 1, 18, 20, tzinfo=UTC)))
    for zone, day, other in (("Asia/Kathmandu", "02", "01"), ("Asia/Kolkata", "01", "02")):
        monkeypatch.setenv("HANDRAIL_TIMEZONE", zone)
        assert [each.day for each in report(chat.store).days] == [f"2026-03-{day}"]
        on = {
            d: handrail("find", "--since", f"2026-03-{d}", "--until", f"2026-03-{d}").output
            for d in (day, other)
        }
        assert (f"late  2026-03-{day}" in on[day], "No conversation matches" in on[other]) == (True, True)


def test_any_source_that_a_plan_names_is_found_and_a_void_row_is_not(lite, handrail):
    write(lite.store, "t", ("plan", "look", "oracle"), ("guard", "ids", "refused"))
    assert found(lite, source="oracle", guard="ids") == ["t"]
    write(lite.store, "t", ("plan", "look", "oracle"), ("reply", "look", "answered"))
    assert (found(lite, guard="ids"), known_values(lite.store)["source"]) == ([], ["oracle"])
    assert "There are: oracle." in handrail("find", "--source", "orcale").output


def test_a_backlog_is_indexed_in_batches_without_its_erased_turns(lite, handrail, monkeypatch):
    monkeypatch.setattr(turn_index, "BATCH", 3)
    write(lite.store, "reused", ("reply", "before", "answered"))
    asyncio.run(erase_user(lite.store, "demo"))
    for thread in ("reused", "a", "b"):
        write(lite.store, thread, ("reply", "look", "answered"))
    listed = json.loads(handrail("find", "--json").stdout)["conversations"]
    assert [(each["thread_id"], each["facets"]["intent"]) for each in listed] == [
        (thread, ["look"]) for thread in ("b", "a", "reused")
    ]
