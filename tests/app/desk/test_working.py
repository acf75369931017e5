"""Passing tickets on, notes, reopening, who is waiting, and what erasure leaves of it all."""

import asyncio
import re
from dataclasses import replace

import pytest
import sqlalchemy as sa
from handrail import ScriptedModel
from handrail.app.audit import verify
from handrail.app.chat import transcripts, views
from handrail.app.desk import Conflict, NotOnDesk
from handrail.app.erasure import erase_thread, erase_user
from handrail.tools.storage import tickets
from handrail.tools.storage.audit import Stamp
from handrail.tools.storage.tables import metadata

from tests.app.desk.conftest import PEOPLE
from tests.support.pharmacy import reception, sent, trouble
from tests.support.talk import without_ids

run = asyncio.run
PERSON, EMERGENCY = "I want to talk to a person", "I have crushing chest pain and cannot breathe"


def shown(talk, role=None):
    """The thread as its customer reads it."""
    rows = run(talk.chat.store.read(transcripts.read, talk.thread_id))
    return [run(views.shown(talk.chat, row)).text for row in rows if role in (None, row.role)]


def stored(desk):
    with desk.store.db.read() as db:
        return repr([db.execute(sa.select(table)).all() for table in metadata.sorted_tables])


def pressing(desk, operator):
    return [ticket.id for ticket in desk.overview(operator).pressing]


def test_a_ticket_is_passed_on_closed_and_reopened_and_its_history_names_everyone(each_database, open_desk):
    desk = open_desk()
    ticket = (talk := desk.customer("p1"))(PERSON).ticket_id
    desk.check_in("kim", "Kim Hana"), desk.check_in("lee", "Lee Jiwon")
    desk.claim(ticket, "kim")
    desk.transfer(ticket, "kim", queue="nurse", to="lee", note="Sounds worried")
    [row] = desk.queue("lee", mine=True)
    assert (row.status, row.queue, row.operator_name) == ("open", "nurse", "Lee Jiwon")
    assert (desk.queue("kim", mine=True), pressing(desk, "kim"), pressing(desk, "lee")) == ([], [], [ticket])
    assert desk.overview("kim").waiting == {"urgent": 0, "support": 0, "nurse": 1}
    assert talk("Show my prescriptions").cards  # nobody is with them meanwhile
    desk.claim(ticket, "lee"), desk.say(ticket, "lee", "Hello"), desk.hand_back(ticket, "lee")
    desk.reopen(ticket, "kim")
    assert talk("Show my prescriptions").text == ""

    assert [
        (act.operator_name, act.action, act.to_name or act.text) for act in desk.read(ticket, "kim").history
    ] == [
        ("Kim Hana", "claimed", None),
        ("Kim Hana", "transferred", "Lee Jiwon"),
        ("Kim Hana", "noted", "Sounds worried"),
        ("Lee Jiwon", "claimed", None),
        ("Lee Jiwon", "said", None),
        ("Lee Jiwon", "handed_back", None),
        ("Kim Hana", "reopened", None),
    ]
    assert [f"ticket {ticket}" in text for text in shown(talk, "notice")] == [True] * 5
    assert verify(desk.store).ok


def test_a_move_that_would_lose_or_double_work_is_refused(desk):
    talk = desk.customer("p1")
    general = talk(PERSON).ticket_id
    talk("Resend my oxycodone")
    approval = talk("yes").ticket_id
    desk.check_in("p1", ""), desk.claim(general, "kim")
    for error, text, who, where in [
        (Conflict, "Another operator", "lee", {"queue": "nurse"}),
        (Conflict, f"ticket {approval}", "kim", {"queue": "approval"}),
        (Conflict, "change nothing", "kim", {}),
        (Conflict, "colleague's own", "kim", {"to": "p1"}),
        (NotOnDesk, "Choose from", "kim", {"queue": "nurze"}),
        (NotOnDesk, "Nobody", "kim", {"to": "ghost"}),
        (ValueError, "4,000", "kim", {"queue": "nurse", "note": "x" * 5000}),
    ]:
        with pytest.raises(error, match=text):
            desk.transfer(general, who, **where)
    desk.close(general, "kim")
    desk.transfer(approval, "lee", queue="support")  # nobody holds it
    with pytest.raises(Conflict, match=f"ticket {approval}"):
        desk.reopen(general, "kim")
    desk.claim(approval, "lee")
    desk.approve(approval, "lee", desk.read(approval, "lee").writes[0].key)
    [note] = desk.read(approval, "lee").notes
    assert (note.done, note.not_done, sent("p1")) == (["Oxycodone was sent."], [], ["Oxycodone"])
    assert "approved your request: resend (Oxycodone)" in shown(talk, "notice")[-1]


def test_whoever_waits_is_pressing_until_they_are_answered(each_database, open_desk):
    desk = open_desk()
    ticket = (talk := desk.customer("p1"))(PERSON).ticket_id
    desk.claim(ticket, "kim")
    assert (pressing(desk, "kim"), pressing(desk, "lee")) == ([ticket], [])
    desk.say(ticket, "kim", "How can I help?")
    assert (pressing(desk, "kim"), desk.read(ticket, "kim").waiting_since) == ([], None)
    talk("It is about my bill"), talk("Hello?"), desk.note(ticket, "kim", "A note answers nobody")
    [row], case = desk.overview("kim").pressing, desk.read(ticket, "kim")
    assert (row.unanswered, row.said, row.waiting_since) == (2, "Hello?", case.messages[-4].at)
    talk(EMERGENCY)
    assert pressing(desk, "lee") == [ticket]
    assert desk.read(ticket, "lee").notes[-1].said == EMERGENCY


def test_an_alarm_that_is_waved_off_is_noted_and_waits_for_staff_without_being_urgent(open_desk):
    desk = open_desk(reception)
    desk.customer("p2")(PERSON)
    reply = (talk := desk.customer("p1"))(EMERGENCY)
    talk(reply.choices[-1].label)
    first = desk.queue("kim")[0]
    assert (first.id, first.urgent, first.reason, first.said) == (
        reply.ticket_id,
        False,
        "waved_off",
        EMERGENCY,
    )
    assert [note.reason for note in desk.read(first.id, "kim").notes][:2] == ["urgent", "waved_off"]
    assert pressing(desk, "kim") == []

    talk("My father has collapsed and is not breathing")
    talk(talk(EMERGENCY).choices[-1].label)
    assert pressing(desk, "kim") == [first.id]  # one alarm still stands


def test_going_on_with_a_request_after_an_alarm_is_noted_and_leaves_it_urgent(desk):
    (talk := desk.customer("p1"))("Resend my lisinopril")
    reply = talk(EMERGENCY)
    assert talk(reply.choices[0].label).status == "needs_confirmation"
    case = desk.read(reply.ticket_id, "kim")
    assert (case.urgent, [note.reason for note in case.notes]) == (True, ["urgent", "carried_on"])


def test_asking_again_anywhere_adds_to_the_one_ticket_and_is_answered_there(each_database, open_desk):
    desk = open_desk()
    first, second, third = (desk.customer("p1") for _ in range(3))
    trouble("p1", "lost")
    first("Resend my lisinopril")
    ticket = first("yes").ticket_id
    assert [talk("Resend my lisinopril now").ticket_id for talk in (first, second)] == [ticket] * 2
    run(erase_thread(desk.store, first.thread_id))
    assert third("Resend my lisinopril now").ticket_id == ticket
    assert [row.id for row in desk.queue("kim")] == [ticket]
    assert "lisinopril" not in desk.read(ticket, "kim").model_dump_json().lower()

    desk.claim(ticket, "kim")
    desk.settle(ticket, "kim", desk.read(ticket, "kim").writes[0].key, happened=True)
    assert "did go through" in shown(third, "notice")[0]
    assert not any(note.not_done for note in desk.read(ticket, "kim").notes)
    assert sent("p1") == ["Lisinopril"]


def test_a_repeat_of_what_staff_found_done_is_warned_of_once(desk):
    talk = desk.customer("p1")
    trouble("p1", "lost")
    talk("Resend my lisinopril")
    ticket = talk("yes").ticket_id
    trouble("p1", ""), desk.claim(ticket, "kim")
    desk.settle(ticket, "kim", desk.read(ticket, "kim").writes[0].key, happened=True)
    desk.close(ticket, "kim")
    assert "did go through: resend (Lisinopril). If you say yes" in talk("Resend my lisinopril").text
    assert talk("yes").actions[0].outcome == "ok"
    assert "second time" not in talk("Resend my lisinopril").text


def test_staff_read_an_address_and_their_own_details_reach_no_model_or_customer(open_desk):
    model = ScriptedModel(*[{"steps": [], "then": "answer", "say": "Hello."}] * 2)
    desk = open_desk(replace(reception, contact=lambda user_id: PEOPLE[user_id]), model=model)
    talk = desk.customer("p1")
    talk("Say something to early@example.org")
    ticket = talk(f"{PERSON}, first@example.org").ticket_id
    assert desk.queue("kim")[0].said == f"{PERSON}, first@example.org"
    desk.contact(ticket, "kim"), desk.claim(ticket, "kim"), desk.note(ticket, "kim", "Difficult caller")
    talk("Use second@example.org, not card 4111 1111 1111 1111")
    assert desk.read(ticket, "kim").messages[-2].text == "Use second@example.org, not card [card-number]"
    desk.hand_back(ticket, "kim")
    talk("Say something")

    assert "second@example.org" in repr(shown(talk)) and "early@example.org" not in stored(desk)
    elsewhere = repr([model.requests, talk.audit()])  # exports and replays are made from the audit
    assert not re.search(r"Núñez|3456|7890|Difficult|@example\.org", without_ids(elsewhere))
    assert "Difficult" not in repr([shown(talk), desk.read(ticket, "p1")])
    assert desk.queue("p1", search="Difficult") == []


def test_a_note_is_kept_once_and_widens_no_closed_tickets_view(desk):
    ticket = (talk := desk.customer("p1"))(PERSON).ticket_id
    desk.claim(ticket, "kim"), desk.close(ticket, "kim")
    talk("Show my prescriptions")
    before = desk.read(ticket, "lee").messages
    for _ in range(2):
        desk.note(ticket, "lee", "Rang back", message_id="n")
    case = desk.read(ticket, "lee")
    assert ([act.text for act in case.history if act.text], case.messages) == (["Rang back"], before)


def test_erasure_reaches_notes_history_names_and_addresses(each_database, open_desk):
    desk = open_desk()
    live, closed = desk.customer("p1"), desk.customer("p1")
    desk.check_in("kim", "Kim Hana")
    for talk in (closed, live):
        talk("Resend my oxycodone")
        ticket = talk("yes").ticket_id
        desk.claim(ticket, "kim"), desk.contact(ticket, "kim"), desk.note(ticket, "kim", "Difficult caller")
        talk("Write to pepe@example.org")
        desk.decline(ticket, "kim", desk.read(ticket, "kim").writes[0].key)
        if talk is closed:
            desk.close(ticket, "kim")
    private = ("Núñez", "nunez", "34567890", "Difficult", "pepe@", "Oxycodone", "oxycodone", "Hana")
    assert all(text in stored(desk) for text in private)

    run(erase_user(desk.store, "p1")), run(erase_user(desk.store, "kim"))
    assert desk.contact(ticket, "lee").name == "José Núñez"  # staff can still reach them, and nothing is kept
    run(desk.desk.contacts.name_all())
    assert [act.action for act in desk.read(ticket, "lee").history] == ["claimed", "noted", "declined"]
    assert [text for text in private if text in stored(desk)] == []
    assert verify(desk.store).ok


def test_a_ticket_stored_without_its_words_quotes_the_transcript(desk):
    (talk := desk.customer("p1"))("Show my prescriptions")
    with desk.store.db.write() as db:
        note = tickets.Note(turn_id="old", reason="person")
        ticket = tickets.open_ticket(db, Stamp(talk.thread_id, "p1", "pharmacy", {}), note)
        tickets.update(db, ticket, notes=[{"turn_id": "old", "reason": "person"}])
    talk("What medicines am I on?")
    assert desk.queue("kim")[0].said == "Show my prescriptions"


@pytest.mark.parametrize(
    ("ending", "said", "back"),
    [
        ("close", ["Thanks", "Oh, and it was number 14, not 41", "no"], True),
        ("close", ["Resend my prescription"], False),
        ("close", ["Resend my prescription", "yes"], False),
        ("close", ["ok", "Thank you, bye"], False),
        ("close", [PERSON], False),
        ("hand_back", ["Oh, and it was number 14, not 41", "no"], False),
    ],
)
def test_a_message_just_after_closing_that_nobody_took_up_puts_the_ticket_back(open_desk, ending, said, back):
    desk = open_desk()
    talk = desk.customer("p1")
    ticket = talk(PERSON).ticket_id
    desk.claim(ticket, "ann")
    getattr(desk, ending)(ticket, "ann")
    for text in said:
        talk(text)
    desk.requeue_unheard(), desk.requeue_unheard()
    assert (ticket in pressing(desk, "ann"), desk.read(ticket, "ann").status == "open") == (back, back)
    assert sum("back in the queue" in text for text in shown(talk, "notice")) == back


@pytest.mark.parametrize("ending", ["close", "hand_back"])
def test_a_ticket_cannot_end_on_a_message_that_its_holder_has_not_seen(desk, ending):
    talk = desk.customer("p1")
    ticket = talk(PERSON).ticket_id
    desk.claim(ticket, "ann")
    seen = desk.read(ticket, "ann").messages[-1].seq
    talk("Oh, and it was number 14, not 41")
    with pytest.raises(Conflict, match="has just written"):
        getattr(desk, ending)(ticket, "ann", seen=seen)
    getattr(desk, ending)(ticket, "ann", seen=desk.read(ticket, "ann").messages[-1].seq)
    desk.requeue_unheard()
    assert desk.read(ticket, "ann").status == "closed"


@pytest.mark.parametrize("ending", ["close", "hand_back"])
@pytest.mark.parametrize(
    ("said", "then", "status"),
    [
        ("It was number 14", (), "open"),
        ("It was number 14", ("say", "Noted."), "closed"),
        ("It was number 14", ("read",), "closed"),
        ("Thanks", (), "closed"),
    ],
)
def test_a_message_just_before_the_end_that_nobody_read_puts_the_ticket_back(
    desk, ending, said, then, status
):
    talk = desk.customer("p1")
    ticket = talk(PERSON).ticket_id
    desk.claim(ticket, "ann"), desk.read(ticket, "ann")
    talk(said)
    if then:
        getattr(desk, then[0])(ticket, "ann", *then[1:])
    getattr(desk, ending)(ticket, "ann")
    desk.requeue_unheard()
    assert desk.read(ticket, "ann").status == status
