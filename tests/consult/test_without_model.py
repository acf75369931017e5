import pytest
from handrail.app import Chat
from handrail.graphs.assistants.consult import assistant
from handrail.tools.consult.transfer import export, load

from tests.support.talk import Talk, labels, outcomes


@pytest.fixture
def talk():
    with Chat(assistant) as chat:
        yield Talk(chat)


def shown(reply, field="type"):
    return {card[field] for card in reply.cards}


def test_taps_lead_from_a_vague_concern_to_a_booking_request(talk, tmp_path):
    assert "Eyes" in labels(talk("I'd like to look better"))
    assert shown(talk("Eyes")) == {"procedure"}
    assert talk("Find clinics: Under-eye filler").cards == []
    assert talk("Gangnam").cards == []
    clinics = talk("₩300,000")
    prices = [card["price_from"] for card in clinics.cards]
    assert prices == sorted(prices) and prices[-1] <= 300_000 and shown(clinics, "area") == {"Gangnam"}
    assert all("Fictional sample data" in card["details"] for card in clinics.cards)
    assert shown(talk("1"), "clinic") == {clinics.cards[0]["name"]}
    talk("1")
    assert talk("Tomorrow").status == "needs_confirmation"
    assert "booking_requests" not in export(talk.chat.store.db, tmp_path / "out")
    assert outcomes(talk("yes")) == [("request_booking", "ok")]
    assert export(talk.chat.store.db, tmp_path / "out")["booking_requests"] == 1
    assert load(talk.chat.store.db, tmp_path / "out" / "menus.csv")


def test_a_korean_consultation_keeps_its_area_and_budget_and_can_go_back(talk):
    assert shown(talk("잠실 살고 예산은 30만 원인데 모공이 넓어요"), "id") == {"P20", "P21"}
    clinics = talk("프락셀 하는 병원 알려줘")
    assert "잠실 · 300,000원 이하" in clinics.text and len(clinics.cards) > 1
    second = clinics.cards[1]["name_ko"]
    assert all(second in card["label"] for card in talk("두 번째 병원 후기는요?").cards)
    assert shown(talk("거기 의사 알려줘"), "clinic_ko") == {second}
    assert talk("이전으로 돌아가 줘").cards == clinics.cards
    assert shown(talk("분당은 어때요?"), "area") == {"Bundang"}


def test_a_named_clinic_needs_no_area_and_its_menus_come_in_pages(talk):
    first = talk("Prices at Heron Clinic")
    second = talk("Show more")
    assert shown(first, "clinic") == shown(second, "clinic") == {"Heron Clinic"}
    assert first.cards[-1]["price"] <= second.cards[0]["price"]
    assert shown(first, "id").isdisjoint(shown(second, "id")) and "Showing 7–12" in second.text


def test_an_empty_search_offers_to_lift_a_condition(talk):
    assert labels(talk("rhinoplasty clinics in Jamsil under 50k")) == ["Any price", "Any area"]
    assert shown(talk("Any price"), "area") == {"Jamsil"}


def test_an_area_that_is_ruled_out_is_left_out(talk):
    areas = shown(talk("clinics for lip filler anywhere but Gangnam, no limit"), "area")
    assert len(areas) > 1 and "Gangnam" not in areas


@pytest.mark.parametrize(
    ("message", "remark"),
    [
        ("What is the best clinic for thread lifts?", "I don't rank"),
        ("Do I have melasma on my cheeks?", "examination by a doctor"),
        ("Liposuction clinics open on weekends", "cannot search by hours"),
        ("Liposuction clinics under $2000", "Prices are in won"),
        ("대구에 있는 제모 병원", "해당 지역은 목록에 없습니다"),
        ("새봄성형외과 후기 보여줘", "목록에 없습니다"),
    ],
)
def test_what_cannot_be_done_is_said(talk, message, remark):
    reply = talk(message)
    assert remark in reply.text
    assert shown(reply) <= {"procedure"}


def test_an_off_topic_message_leaves_the_question_and_its_choices_standing(talk):
    asked = talk("Find clinics for lip filler")
    assert labels(talk("what is the capital of France")) == labels(asked)


def test_declining_the_search_drops_the_booking_too(talk):
    talk("Book rhinoplasty for tomorrow")
    assert "No listed menu" not in talk("no").text


def test_a_request_is_made_once_seen_only_by_its_owner_and_can_be_withdrawn(talk):
    message = "Book the cheapest lip filler at Heron Clinic for "
    assert "has passed" in talk(message + "yesterday").text
    talk("tomorrow then")
    assert outcomes(talk("yes")) == [("request_booking", "ok")]
    assert "already have request" in talk(message + "tomorrow").text
    assert Talk(talk.chat, "someone-else")("Show my bookings").cards == []
    talk("Cancel my booking")
    assert outcomes(talk("yes")) == [("withdraw_request", "ok")]
    assert talk("Show my bookings").cards == []
