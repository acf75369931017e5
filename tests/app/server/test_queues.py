"""A thread with work for several teams."""

import asyncio
from types import SimpleNamespace

import pytest
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.audit import verify
from handrail.app.desk import Conflict, Desk
from handrail.app.erasure import erase_thread
from handrail.tools.storage import tickets
from handrail.tools.storage.audit import Stamp

from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy, trouble
from tests.support.server import Served
from tests.support.talk import Talk

run = asyncio.run
RASH, EMERGENCY = "I have an itchy rash on my wrist", "I have crushing chest pain and cannot breathe"


@pytest.fixture
def care(each_database):
    chat = Chat(load_assistant("care"))
    yield Talk(chat, "demo", chat.assistant.scopes), Desk([chat])
    chat.close()


def queues(desk):
    return {ticket.queue: ticket.id for ticket in run(desk.queue())}


def test_each_team_keeps_its_own_work_and_decides_only_that(care):
    talk, desk = care
    nurse = talk(RASH).ticket_id
    talk("Please resend my zolpidem")
    approval = talk("yes").ticket_id
    urgent = talk(EMERGENCY).ticket_id
    pharmacist = talk("약 먹고 나서 속이 좀 메스꺼워요").ticket_id
    assert talk(RASH).ticket_id == nurse
    assert queues(desk) == {"nurse": nurse, "approval": approval, "urgent": urgent, "pharmacist": pharmacist}

    run(desk.claim(nurse, "nurse"))
    [write] = run(desk.read(nurse, "nurse")).writes
    assert write.ticket_id == approval
    with pytest.raises(Conflict, match=f"decided on ticket {approval}"):
        run(desk.approve(nurse, "nurse", write.key))
    run(desk.close(nurse, "nurse"))
    run(desk.claim(approval, "doctor"))
    with pytest.raises(Conflict, match="these writes first"):
        run(desk.close(approval, "doctor"))
    run(desk.approve(approval, "doctor", write.key))
    run(desk.close(approval, "doctor"))
    assert queues(desk) == {"urgent": urgent, "pharmacist": pharmacist}
    assert verify(desk.store).ok


@pytest.mark.parametrize(
    ("asked", "kept"),
    [
        (["nurse", "support", "support"], {"nurse": 3}),
        (["support", "nurse", "support"], {"support": 2, "nurse": 1}),
        (["support", "urgent", "urgent", "support"], {"urgent": 4}),
        (["nurse", "urgent", "nurse"], {"nurse": 2, "urgent": 1}),
    ],
)
def test_general_work_and_emergencies_open_no_needless_ticket(start, asked, kept):
    talk = start()
    stamp = Stamp(talk.thread_id, "ana", "depot", {})
    notes = [
        tickets.Note(turn_id=str(turn), reason="person", queue=queue, urgent=queue == "urgent")
        for turn, queue in enumerate(asked)
    ]
    with talk.chat.store.db.write() as db:
        first, again = ([tickets.open_ticket(db, stamp, note) for note in notes] for _ in range(2))
    assert first == again
    assert {ticket.queue: len(ticket.notes) for ticket in talk.tickets()} == kept


@pytest.fixture
def two(each_database, user):
    """A customer with a nurse's ticket and, after it, one for an approval."""
    with Served([pharmacy]) as service:
        customer = Customer(service, user)
        customer.say("Show my prescriptions")
        store, note = service.worker.store, tickets.Note(turn_id="rash", reason="referred", queue="nurse")
        with store.db.write() as db:
            nurse = tickets.open_ticket(db, Stamp(customer.id, user, pharmacy.name, {}), note)
        doctor = Operator(service, customer.resend("oxycodone")["ticket_id"], "doctor")
        yield SimpleNamespace(
            customer=customer, nurse=Operator(service, nurse, "nurse"), doctor=doctor, store=store
        )


def test_the_customer_is_told_who_is_still_there_and_what_still_waits(two):
    write = two.doctor.claim()
    assert two.customer.thread()["ticket"]["id"] == two.doctor.read()["id"]
    two.nurse.claim()
    two.doctor.do(f"{write}/decline")
    two.nurse.do("release")
    assert "Another is still with you" in two.customer.texts("notice")[-1]
    assert two.customer.say("Show my prescriptions")["text"] == ""
    two.doctor.do("hand-back")
    assert f"Ticket {two.nurse.read()['id']} is still waiting" in two.customer.texts("notice")[-1]
    assert two.customer.say("Show my prescriptions")["cards"]


def test_an_emergency_reaches_the_urgent_queue_and_whoever_is_talking(two):
    two.nurse.claim()
    two.customer.say(EMERGENCY)
    listed = two.nurse.http.get("/v1/tickets").json()
    assert [(t["queue"], t["urgent"]) for t in listed] == [
        ("nurse", True),
        ("urgent", True),
        ("approval", False),
    ]


def test_a_lost_approval_stays_with_its_ticket_through_erasure(two, user):
    write = two.doctor.claim()
    trouble(user, "lost")
    two.doctor.do(f"{write}/approve")
    assert len(two.nurse.read()["notes"]) == 1
    erased = run(erase_thread(two.store, two.customer.id))
    assert erased.open_tickets == [two.nurse.read()["id"], two.doctor.read()["id"]]
    two.nurse.claim()
    assert two.nurse.post(f"{write}/settle", happened=True).status_code == 409
    two.nurse.do("close")
    assert two.doctor.post("close").status_code == 409
    two.doctor.do(f"{write}/settle", happened=True)
    assert two.doctor.do("close")["status"] == "closed"
