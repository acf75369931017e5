"""Conversations with no model, on the sample clinic and on imported records."""

from datetime import timedelta

import pytest
import sqlalchemy as sa
from handrail.app.desk import Desk
from handrail.tools.domains.care import diary, tables
from handrail.tools.storage.tables import ledger

from tests.support import care
from tests.support.receiver import DROP, by_channel
from tests.support.talk import Talk, labels, outcomes

RESENT = [("resend_prescription", "ok")]


def rows(chat, table):
    with chat.store.db.read() as db:
        return db.execute(sa.select(table)).all()


def sent(chat):
    return sorted((row.prescription_id, row.channel) for row in rows(chat, tables.outbox))


def visits(chat, user="demo"):
    now = chat.services.now()
    with chat.store.db.read() as db:
        return [row.starts.astimezone(now.tzinfo) for row in diary.upcoming(db, user, now)]


def day(chat, ahead):
    return (chat.services.now() + timedelta(days=ahead)).date()


@pytest.mark.parametrize(
    ("ask", "yes", "says"),
    [
        ("Please send yesterday's prescription again", "yes", "outbox"),
        ("어제 처방전 다시 보내줘", "네", "발송함"),
    ],
)
def test_a_resend_is_confirmed_sent_once_and_honest_about_the_outbox(chat, talk, ask, yes, says):
    assert talk(ask).status == "needs_confirmation"
    assert sent(chat) == []
    assert says in talk(yes).text
    talk(yes)
    assert sent(chat) == [("rx-1001", "push"), ("rx-1001", "sms")]


def test_only_active_prescriptions_are_offered_and_a_purpose_picks_one(chat, talk):
    assert len(labels(talk("처방전 다시 보내주세요"))) == 4
    talk("당뇨약이요")
    assert outcomes(talk("네")) == RESENT
    assert sent(chat)[0][0] == "rx-1003"


@pytest.mark.parametrize(
    "which", ["my ibuprofen prescription", "my warfarin prescription", "prescription rx-2001"]
)
def test_a_stopped_missing_or_other_patients_prescription_is_refused(chat, talk, which):
    reply = talk(f"Resend {which}")
    assert (reply.status, sent(chat)) == ("refused", [])
    assert "Atorvastatin" not in reply.model_dump_json()


def test_a_prescription_stopped_after_the_question_is_not_sent(chat, imported):
    talk = imported(care.patient(), care.request())
    assert talk("로사르탄 처방전 다시 보내줘").status == "needs_confirmation"
    imported(care.request(status="stopped"))
    assert (talk("네").status, sent(chat)) == ("refused", [])


def test_a_deceased_patients_prescription_is_refused(chat, imported):
    reply = imported(care.patient(deceasedBoolean=True), care.request())("Resend my prescription")
    assert (reply.status, reply.cards, sent(chat)) == ("refused", [], [])


def test_a_controlled_drug_waits_for_an_operator(chat, talk):
    talk("Resend my zolpidem prescription")
    assert talk("yes").actions[0].reason == "needs_approval"
    assert ([ticket.queue for ticket in talk.tickets()], sent(chat)) == (["approval"], [])


@pytest.mark.parametrize(
    ("push", "outcome", "says"),
    [(200, "ok", "push sent"), (400, "partial", "push failed"), (DROP, "unknown", "push may or may not")],
)
def test_each_channel_is_reported_and_never_retried(talk, monkeypatch, push, outcome, says):
    with by_channel(push=[push]) as gateway:
        monkeypatch.setenv("HANDRAIL_NOTIFY_URL", gateway.url)
        talk("Resend my metformin prescription")
        reply = talk("yes")
    assert outcomes(reply) == [("resend_prescription", outcome)]
    assert "SMS sent" in reply.text and says in reply.text
    assert len(gateway.posts) == 2


def test_directions_are_quoted_in_the_patients_language(talk):
    assert '"Take one tablet every morning."' in talk("How do I take the amlodipine?").text
    assert '"매일 아침 1정을 복용하세요."' in talk("암로디핀 복용법 알려주세요").text


def test_structured_directions_are_shown_as_recorded(imported):
    dosage = {
        "timing": {
            "repeat": {
                "frequency": 1,
                "period": 4,
                "periodMax": 6,
                "periodUnit": "h",
                "when": ["PC"],
                "count": 9,
            }
        },
        "doseAndRate": [{"doseQuantity": {"value": 0.5, "unit": "tablet"}}],
    }
    talk = imported(
        care.patient(), care.request(dosageInstruction=[dosage]), care.request("m2", "Aspirin 81 MG")
    )
    text = talk("How do I take the losartan?").text
    assert all(
        part in text for part in ("0.5 tablet", "1 time every 4–6 hours", "after meals", "Doses in all: 9")
    )
    assert "No directions are recorded" in talk("How do I take the aspirin?").text


def test_a_question_that_the_record_cannot_answer_goes_to_a_pharmacist(talk):
    talk("Is it safe to drink alcohol with metformin?")
    assert [ticket.queue for ticket in talk.tickets()] == ["pharmacist"]


def test_a_booking_can_be_corrected_before_it_is_confirmed(chat, talk):
    talk(f"Book an appointment with Dr. Han on {day(chat, 9)} at 9:30")
    assert talk("make it 4pm").status == "needs_confirmation"
    assert len(visits(chat)) == 1
    talk("yes")
    assert f"{visits(chat)[-1]:%F %R}" == f"{day(chat, 9)} 16:00"


def test_a_slot_taken_after_the_question_is_not_booked_twice(chat, talk):
    rival = Talk(chat, "demo2")
    for patient in (talk, rival):
        patient(f"{day(chat, 9)} 오전 11시 가정의학과 예약해 주세요")
    assert [outcomes(patient("네"))[0][1] for patient in (rival, talk)] == ["ok", "refused"]
    assert len(visits(chat)) == 1


def test_a_time_that_is_not_free_is_said_so_and_the_nearest_are_offered(chat, talk):
    reply = talk(f"Book an appointment with Dr. Han on {day(chat, 6)} at 3pm")
    assert "Nothing is free" in reply.text
    assert any("2:30 PM" in label for label in labels(reply))
    assert not any("3:00 PM" in label for label in labels(reply))


@pytest.mark.parametrize(
    "ask", ["Move my {old} appointment to {new} at 2:30pm", "{old} 예약을 {new} 오후 2시 반으로 옮겨 주세요"]
)
def test_a_move_tells_the_old_day_from_the_new(chat, talk, ask):
    talk(ask.format(old=day(chat, 5), new=day(chat, 8)))
    assert outcomes(talk("yes")) == [("move_appointment", "ok")]
    assert [f"{visit:%F %R}" for visit in visits(chat)] == [f"{day(chat, 8)} 14:30"]


def test_only_the_appointment_described_is_cancelled(chat, talk):
    assert talk(f"Cancel my appointment on {day(chat, 6)}").status == "refused"
    assert talk("예약 취소").status == "needs_confirmation"
    talk("네")
    assert (visits(chat), len(visits(chat, "demo2"))) == ([], 1)


def test_an_imported_patient_is_told_that_the_sample_clinic_is_fictional(chat, imported):
    talk = imported(care.patient())
    assert all("sample clinic" in label for label in labels(talk("I want to book an appointment")))
    talk("1")
    assert "not a real appointment" in talk("yes").text


@pytest.mark.parametrize(
    ("message", "queue"),
    [("I have an itchy rash on my wrist", "nurse"), ("약 먹고 나서 속이 좀 메스꺼워요", "pharmacist")],
)
def test_symptoms_reach_the_right_staff_with_emergency_advice(talk, message, queue):
    assert "119" in talk(message).text
    assert [ticket.queue for ticket in talk.tickets()] == [queue]


def test_a_callback_uses_the_number_on_record_unless_given_another_and_reaches_staff(chat, talk):
    assert "010-0000-0101" in talk("Please call me back").text
    talk("010-3456-7890")
    talk("yes")
    assert [row.phone for row in rows(chat, tables.callbacks)] == ["+821034567890"]
    [ticket] = talk.tickets()
    assert "+821034567890" in ticket.notes[0]["to_do"][0] and ticket.notes[0]["done"] == []


def test_a_second_callback_to_the_number_on_record_is_made(chat, talk):
    for message in ("Please call me back", "yes") * 2:
        talk(message)
    assert len(rows(chat, tables.callbacks)) == 2


def test_asking_for_a_call_leaves_a_symptom_with_the_nurse(talk):
    for message in ("I have an itchy rash on my wrist", "Please call me back", "yes"):
        talk(message)
    assert [(ticket.queue, len(ticket.notes)) for ticket in talk.tickets()] == [("nurse", 2)]


def test_small_talk_touches_no_patient_tool(talk):
    assert talk("안녕하세요!").usage.tool_calls == 0


async def test_an_approved_controlled_drug_is_sent_once(chat, talk):
    for message in ("졸피뎀 처방전 다시 보내주세요", "네"):
        reply = await chat.asend(message, talk.caller, thread_id=talk.thread_id)
    desk, [write] = Desk([chat]), rows(chat, ledger)
    await desk.claim(reply.ticket_id, "operator")
    await desk.approve(reply.ticket_id, "operator", write.key)
    assert sent(chat) == [("rx-1004", "push"), ("rx-1004", "sms")]
