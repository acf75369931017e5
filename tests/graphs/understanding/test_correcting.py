"""A short correction takes the rest of its meaning from what is under discussion."""

from datetime import datetime

import pytest
from handrail import Chat
from handrail.graphs.assistants import care, consult, grocery

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk

MONDAY = datetime(2027, 1, 4, 9)


@pytest.fixture
def clinic():
    with Chat(care.assistant) as chat:
        yield Talk(chat)


@pytest.fixture
def booking():
    with Chat(consult.assistant, clock=lambda: MONDAY) as chat:
        talk = Talk(chat)
        talk("Wrinkle botox in Myeongdong under 300k")
        assert "Tue 12 Jan 2027 at 11:00 AM" in talk("Book the second one next Tuesday at 11").text
        yield talk


@pytest.fixture
def shop():
    with Chat(grocery.assistant) as chat:
        yield Talk(chat)


def test_a_bare_number_corrects_the_hour(booking):
    assert "12 Jan 2027 at 2:00 PM" in booking("sorry, I meant 2").text
    assert "12일(화) 오후 4:00" in booking("아니 4로요").text


def test_a_bare_weekday_stays_in_the_week_under_discussion(booking):
    assert "Wed 13 Jan 2027 at 11:00 AM" in booking("make it Wednesday, same time").text
    assert "14일(목)" in booking("목요일로 바꿔주세요").text
    assert "Fri 8 Jan" in booking("this Friday").text
    assert "Mon 11 Jan" in booking("make it Monday").text


def test_a_bare_number_corrects_the_last_thing_that_was_given_one(shop):
    shop("Soybean paste stew for 3")
    shop("make the tofu 2 packs")
    reply = shop("actually just 1 is fine")
    assert (card(reply)["servings"], bought(reply)["두부"]) == (3, 1)
    assert bought(shop("아니 3개로"))["두부"] == 3
    assert card(shop("for 4"))["servings"] == 4
    assert card(shop("make it 5"))["servings"] == 5
    assert bought(shop("add 2 onions"))["양파"] == 3
    assert bought(shop("sorry, I meant 1"))["양파"] == 2
    shop("add 300g of pork")
    assert "unchanged" in shop("actually 30000").text
    shop("keep it under 20,000 won")
    shop("add 200g of pork")
    assert card(shop("actually 30000"))["budget"] == 30000


@pytest.mark.parametrize(
    ("dish", "text", "gone"),
    [
        ("삼겹살구이 4명", "상추는 빼고 깻잎만 주세요", "상추"),
        ("Japchae for 4", "no spinach, I only want carrots", "시금치"),
    ],
)
def test_only_one_thing_set_against_another_replaces_that_alone(shop, dish, text, gone):
    before = bought(shop(dish))
    assert bought(shop(text)).keys() == before.keys() - {gone}


def test_what_people_did_is_no_food_to_leave_out(shop):
    shop("Japchae for 6")
    reply = shop("oh two people dropped out")
    assert card(reply)["servings"] == 4 and "dropped" not in reply.text
    assert card(shop("one person backed out"))["servings"] == 3
    for unclear in ("two people bailed", "한 명이 펑크냈어요"):
        assert not shop(unclear).cards
    assert card(shop("add milk"))["servings"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "Don't cancel my visit, I just want to know which doctor it's with",
        "don't move my appointment, just tell me when it is",
        "예약 취소하지 마세요, 어느 선생님인지만 알려주세요",
    ],
)
def test_a_question_about_a_record_that_is_to_stay_shows_that_record(clinic, text):
    reply = clinic(text)
    assert reply.cards and all(each["type"] != "passage" for each in reply.cards)
    assert reply.question_id is None


@pytest.mark.parametrize(
    "text", ["엄마 대신 예약하려고요 내일 내과 되나요?", "남편 대신 다음 주 진료 예약해 주세요"]
)
def test_booking_in_the_place_of_another_is_said_to_be_impossible(clinic, text):
    assert "본인" in clinic(text).text
