"""Who a ticket is from, and finding it."""

import asyncio
from dataclasses import replace

import pytest
import sqlalchemy as sa
from handrail import DefinitionError
from handrail.app.audit import verify
from handrail.app.desk import ContactUnavailable

from tests.support.pharmacy import pharmacy

PERSON, EMERGENCY = "I want to talk to a person", "I have crushing chest pain and cannot breathe"


def looks(talk):
    return [(row.name, row.data["operator"]) for row in talk.audit("operator")]


def test_a_row_says_who_what_and_since_when_and_each_look_is_audited(desk):
    (talk := desk.customer("p1"))(EMERGENCY)
    desk.customer("stranger")(PERSON)
    known, unknown = desk.queue("kim")
    assert (known.customer, known.said, known.waiting_since) == ("José Núñez", EMERGENCY, known.created_at)
    assert (unknown.customer, unknown.said) == (None, PERSON)
    desk.queue("kim")
    assert [desk.contact(known.id, who).phone for who in ("kim", "kim", "lee")] == ["+82 10-3456-7890"] * 3
    assert looks(talk) == [("listed", "kim"), *(("saw_contact", who) for who in ("kim", "kim", "lee"))]
    assert "Núñez" not in repr(talk.audit()) and verify(desk.store).ok


def test_tickets_are_found_by_number_customer_and_what_people_wrote(each_database, open_desk):
    desk = open_desk()
    jose, minji = desk.customer("p1"), desk.customer("p2")
    first = jose(PERSON).ticket_id
    minji("Resend my oxycodone")
    second = minji("yes").ticket_id
    desk.claim(first, "kim")
    jose("My 100% wool scarf, write to Pepe@example.org")
    desk.note(first, "lee", "Prefers mornings")
    desk.close(first, "kim")
    jose("Show my prescriptions")
    key = desk.read(second, "kim").writes[0].key

    def found(text, **filters):
        return [ticket.id for ticket in desk.queue("kim", search=text, **filters)]

    his = ["jose nunez", "NÚÑEZ", "010 3456 7890", "7890", "jose@example", "a-77", "p1", f"#{first}", "0%"]
    his += ["scarf JOSÉ", "pepe@example.org", "mornings", jose.thread_id]
    assert {text: found(text) for text in his} == {text: [first] for text in his}
    hers = ["민지", "+82 10 2222 0101", "Oxycodone", f"{key}-sms", f"#{second}"]
    assert {text: found(text) for text in hers} == {text: [second] for text in hers}
    nobodys = ["scarf 민지", "prescriptions", "_", "\\", "'; --", "\0", "#999", "9" * 40, "ticket", "\u0301"]
    assert {text: found(text) for text in nobodys} == {text: [] for text in nobodys}
    assert (found("p"), found("p", closed=True), found("p", closed=False)) == (
        [second, first],
        [first],
        [second],
    )
    assert [ticket.id for ticket in desk.queue("kim", user="p1")] == [first]
    with pytest.raises(ValueError, match="200 characters"):
        found("a" * 201)


def test_a_name_is_found_with_any_apostrophe_or_none(each_database, open_desk):
    desk = open_desk(contact=lambda user_id: {"name": "Siobhán O'Neill"})
    ticket = desk.customer("p1")(PERSON).ticket_id
    for text in ("siobhan oneill", "o\u2019neill", "O'Neill"):
        assert [row.id for row in desk.queue("kim", search=text)] == [ticket]


@pytest.mark.parametrize("trouble", ["hangs", "raises", "nonsense"])
def test_the_queue_does_not_depend_on_the_system_that_knows_the_customers(open_desk, monkeypatch, trouble):
    async def contact(user_id):
        if trouble == "hangs":
            await asyncio.Event().wait()
        if trouble == "raises":
            raise ConnectionError("secret")
        return {"name": "Ana"} if trouble == "over" else "Ana"

    monkeypatch.setattr("handrail.app.desk.contacts.LOOKUP_SECONDS", 0.05)
    desk = open_desk(contact=contact)
    ticket = desk.customer("ana")(EMERGENCY).ticket_id
    assert [(row.customer, row.said) for row in desk.overview("kim").pressing] == [(None, EMERGENCY)]
    with pytest.raises(ContactUnavailable, match="could not say who"):
        desk.contact(ticket, "kim")
    trouble = "over"
    asyncio.run(desk.desk.contacts.name_all())
    assert desk.queue("kim")[0].customer == "Ana"


def test_an_emergency_is_listed_without_its_customer_while_looks_cannot_be_audited(desk):
    ticket = desk.customer("p1")(EMERGENCY).ticket_id
    with desk.store.db.write() as db:
        db.exec_driver_sql("DELETE FROM audit_head")
    assert [(row.id, row.customer, row.said) for row in desk.overview("kim").pressing] == [(ticket, None, "")]
    with pytest.raises(sa.exc.NoResultFound):
        desk.contact(ticket, "kim")


@pytest.mark.parametrize("contact", ["name", lambda: None, lambda patient: None, lambda ctx, user_id: None])
def test_a_contact_function_that_could_not_be_called_is_refused(contact):
    with pytest.raises(DefinitionError, match="user_id"):
        replace(pharmacy, contact=contact)
