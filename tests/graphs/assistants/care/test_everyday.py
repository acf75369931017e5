"""Refusals and second thoughts, with no model."""

import re

import pytest

from tests.graphs.assistants.care.test_assistant import sent, visits
from tests.support.talk import labels


@pytest.mark.parametrize(
    ("text", "declined"),
    [
        ("please do not cancel my booking", True),
        ("no need to call me", True),
        ("don't book an appointment yet", True),
        ("예약은 취소하지 말아 주세요", True),
        ("처방전 안 보내도 됩니다", True),
        ("don't forget to send my prescription", False),
        ("why don't you send it again", False),
        ("don't send that one, send the other", False),
        ("처방전을 안 보내주셨어요", False),
        ("화요일 예약 말고 수요일로", False),
    ],
)
def test_a_declined_action_is_told_from_a_wanted_one(talk, text, declined):
    reply = talk(text)
    assert ("confirmed still stands" in reply.text or "확정하신 요청은 그대로" in reply.text) == declined
    assert not (declined and reply.question_id)


def test_what_is_declined_is_not_proposed(chat, talk):
    before = visits(chat)
    for text in ("don't cancel my appointment", "처방전 보내지 마세요", "don't call me"):
        assert talk(text).status != "needs_confirmation"
        talk("yes")
    assert visits(chat) == before and sent(chat) == [] and talk.tickets() == []
    assert len(talk("don't resend my prescriptions, just show them").cards) == 4


@pytest.mark.parametrize(
    ("text", "name"),
    [("book next week, not with Dr. Park", "Park"), ("박준호 선생님 말고 다음 주 예약해줘", "박준호")],
)
def test_a_doctor_who_is_ruled_out_is_not_offered(talk, text, name):
    offered = labels(talk(text))
    assert len(offered) > 2 and not any(name in label for label in offered)


def test_what_a_booking_cannot_honour_is_said(talk):
    text = talk("book an appointment for my daughter with a female doctor").text
    assert "in your own name" in text and "gender" in text


def test_a_list_of_times_survives_a_yes_and_gives_way_to_other_times(talk):
    first = labels(talk("book an appointment"))
    assert labels(talk("yes")) == first
    later = labels(talk("none of these work"))
    assert len(later) > 2 and not set(later) & set(first)


@pytest.mark.parametrize(
    "text",
    [
        "how much amoxicillin should I give my son?",
        "how should my wife take metformin",
        "남편은 메트포르민 어떻게 먹어요?",
    ],
)
def test_someone_elses_dose_is_for_a_pharmacist(talk, text):
    reply = talk(text)
    assert [ticket.queue for ticket in talk.tickets()] == ["pharmacist"] and not reply.cards


def test_what_never_came_is_not_ruled_out(talk):
    assert "Amlodipine" in talk("I never received my amlodipine prescription, please resend it").text


def test_alternative_days_offer_none_that_lies_between_them(talk):
    reply = talk("book family medicine Tuesday or Thursday afternoon")
    assert {label[:3] for label in labels(reply)} == {"Tue"} and "“Thursday”" in reply.text


def test_a_department_with_a_day_and_a_time_is_a_booking(talk):
    assert talk("family medicine on thursday at 11 please").status == "needs_confirmation"


def test_the_latest_time_of_a_day_is_on_offer(talk):
    talk("Book dermatology on Thursday")
    assert "6:30 PM" in talk("the latest one").text


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Book family medicine on Tuesday at 11, sorry I meant Wednesday", {"Wed"}),
        ("Book family medicine next week, I work Monday through Friday", {"Sat", "Sun"}),
        ("I cannot make Friday, please move my appointment to the Monday after", {"Mon"}),
    ],
)
def test_a_day_is_read_beside_the_other_days_in_its_message(talk, text, days):
    reply = talk(text)
    offered = labels(reply) if reply.status == "needs_input" else [reply.text.removeprefix("Book ")]
    assert {label[:3] for label in offered} == days and "into account" not in reply.text


def test_a_bare_hour_after_a_limit_is_a_time(talk):
    offered = labels(talk("Book family medicine on Tuesday after 3"))
    assert offered and all("PM" in label for label in offered)


def test_a_day_and_a_time_alone_move_nothing(talk):
    assert "변경" not in talk("박준호 선생님 목요일 10시요 아 아니다 11시로 해주세요").text


def test_a_number_is_kept_beside_a_time_to_call(talk):
    assert "call you on +821048217733" in talk("Ring me back on 010-4821-7733 after 5pm").text


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("박준호 선생님 다음 주 수요일 오전 11시 예약해 주세요", "book"),
        ("what time am I meant to come in on Thursday?", "appointments"),
    ],
)
def test_a_day_does_not_make_a_move_or_a_booking_of_another_request(talk, text, intent):
    assert talk(text).intent == intent


@pytest.mark.parametrize(
    "said",
    [
        "how do I take the one that isn't amoxicillin",
        "resend the prescription that isn't amoxicillin",
        "how do I take my amoxicillin|no, not that one",
        "how do I take my amoxicillin|I didn't mean amoxicillin",
    ],
)
def test_a_medicine_that_is_ruled_out_is_not_used(talk, said):
    assert "Amoxicillin" not in [talk(text) for text in said.split("|")][-1].text


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("Book family medicine on the 20th|and the day after?", "Thu 21 Jan"),
        ("Book family medicine on the 20th|the previous day, please", "Tue 19 Jan"),
        ("Book family medicine three days before the 22nd", "Tue 19 Jan"),
        ("I am abroad until the 24th, book family medicine for me", "Mon 25 Jan"),
        ("가정의학과 20일 예약이요|그 이튿날은 어때요", "2027년 1월 21일"),
        ("22일 전날로 가정의학과 예약해 주세요", "2027년 1월 21일"),
    ],
)
def test_a_day_is_counted_from_the_one_under_discussion(talk, said, day):
    reply = [talk(text) for text in said.split("|")][-1]
    assert labels(reply)[0].startswith(day)


def test_a_day_with_nothing_to_count_from_is_asked_for(talk):
    assert "Which day?" in talk("Book family medicine the following day").text


@pytest.mark.parametrize(
    "said",
    [
        "Book family medicine next week, not in the morning",
        "Book family medicine next week after lunch",
        "Book family medicine next week|anything later in the day?",
        "다음 주 가정의학과 예약이요|아침은 수업이 있어서 안 돼요",
    ],
)
def test_the_hours_that_are_left_are_offered(talk, said):
    offered = labels([talk(text) for text in said.split("|")][-1])
    assert offered and all("PM" in label or "오후" in label for label in offered)


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Book the soonest one with Dr. Park on the 20th", "Book Wed 20 Jan 2027 9:00 AM"),
        ("Move my appointment to the 20th and keep the time", "to Wed 20 Jan 2027 10:00 AM"),
    ],
)
def test_a_time_that_the_message_settles_goes_straight_to_its_confirmation(talk, said, shown):
    reply = talk(said)
    assert reply.status == "needs_confirmation" and shown in reply.text and "“" not in reply.text


def test_an_appointment_that_is_brought_forward_is_earlier(talk):
    reply = talk("Bring my appointment forward by 30 minutes")
    assert reply.status == "needs_confirmation" and re.search(r"from (.+) 10:00 AM to \1 9:30 AM", reply.text)


def test_two_bare_hours_make_a_range(talk):
    offered = labels(talk("Book family medicine on the 20th between 2 and 4"))
    assert offered and all(re.search(r" [234]:\d\d PM", label) for label in offered)


def test_a_word_that_only_points_is_no_doctors_name(talk):
    assert labels(talk("아무 선생님으로 20일에 예약해 주세요"))


def test_a_question_about_what_is_booked_books_nothing(talk):
    assert talk("Is anything booked for me next week?").intent == "appointments"
    assert talk("Could I be booked in for Thursday?").intent == "book"


def test_medicines_are_known_by_what_they_are_for(talk):
    reply = talk("혈압약이랑 당뇨약 처방전 다시 보내 주세요")
    assert len(reply.cards) == 2 and "메트포르민" in reply.text and "암로디핀" in reply.text


def test_an_intent_that_is_only_a_guess_is_named(talk):
    assert "I have taken this to mean “Book an appointment”." in talk("when do I see the doctor next").text
    assert "taken this" not in talk("please cancel my appointment").text


def test_words_that_go_to_staff_are_not_reported_as_missed(talk):
    reply = talk("Is a pint of beer safe with my amlodipine at the wedding?")
    assert reply.ticket_id and "“" not in reply.text


def test_an_aside_that_resembles_a_request_does_not_beat_asking_for_later_times(talk):
    talk("Book an appointment tomorrow morning")
    reply = talk("hmm anything later? I have to drop the kids off first")
    assert "Which time suits you?" in reply.text and "set this aside" not in reply.text
    assert all(" PM " in label for label in labels(reply))


@pytest.mark.parametrize(
    ("more", "said"), [("and cancel my appointment", "Cancel your"), ("I have a rash", "our nurse")]
)
def test_a_request_beside_asking_for_later_times_is_still_heard(talk, more, said):
    talk("Book an appointment tomorrow morning")
    assert said in talk(f"anything later? {more}").text


def test_a_relatives_story_gives_neither_the_day_nor_the_patient(talk):
    reply = talk("My son's game got moved to Friday so I need to move my appointment to Saturday")
    assert {label[:3] for label in labels(reply)} == {"Sat"} and "your own name" not in reply.text


def test_any_day_but_one_searches_the_others(talk):
    reply = talk("I need an appointment, any day but Thursday")
    days = {label[:3] for label in labels(reply)}
    assert len(days) > 1 and "Thu" not in days and "“" not in reply.text
