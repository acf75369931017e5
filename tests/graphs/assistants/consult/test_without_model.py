import pytest
from handrail.app import Chat
from handrail.graphs.assistants.consult import assistant
from handrail.tools.domains.consult.transfer import export, load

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


SEARCH = "Wrinkle botox menus in Hongdae under 400k"


@pytest.mark.parametrize(
    "message", ["주름 보톡스 대신 입술 필러", "what about lip filler?", "lip filler prices"]
)
def test_another_procedure_is_searched_for_with_the_same_area_and_budget(talk, message):
    talk(SEARCH)
    reply = talk(message)
    assert (shown(reply, "procedure_id"), shown(reply, "area")) == ({"P09"}, {"Hongdae"})


@pytest.mark.parametrize(
    ("message", "types"),
    [
        ("doctors and reviews please", {"doctor", "review"}),
        ("가격하고 리뷰 볼래요", {"menu", "review"}),
        ("reviews about the price", {"review"}),
        ("skip the reviews, show the doctors", {"doctor"}),
        ("원장님은 됐고 후기요", {"review"}),
        ("not ready to book, show me the docotrs", {"doctor"}),
    ],
)
def test_everything_asked_for_is_shown_and_nothing_that_was_turned_down(talk, message, types):
    talk(SEARCH)
    assert shown(talk(message)) == types


@pytest.mark.parametrize("message", ["I don't want a male doctor", "남자 원장님 말고요"])
def test_a_gender_that_is_turned_down_is_not_searched_for(talk, message):
    women = shown(talk("female doctors in Gangnam"), "id")
    assert shown(talk("male doctors"), "id").isdisjoint(women)
    assert shown(talk(message), "id") == women


@pytest.mark.parametrize("message", ["flat nose but I don't want an operation", "코가 낮은데 수술 없이"])
def test_surgery_can_be_ruled_out(talk, message):
    assert shown(talk(message), "id") == {"P11"}


@pytest.mark.parametrize(
    ("message", "budget"),
    [("20만원대로", "299,999"), ("예산은 35로 할게요", "350,000"), ("nothing over 250k", "250,000")],
)
def test_everyday_ways_to_give_a_budget(talk, message, budget):
    talk(SEARCH)
    assert budget in talk(message).text


def test_the_cheaper_procedure_is_the_one_with_the_lower_price(talk):
    cheaper = min(
        talk("rhinoplasty vs jaw botox vs double eyelid").cards, key=lambda card: card["price_from"]
    )
    assert cheaper["name"] in talk("the cheaper one, anywhere, no limit").text


def test_the_clinic_whose_reviews_were_shown_stays_the_subject(talk):
    talk("Heron Clinic reviews")
    assert shown(talk("and the doctors?"), "clinic") == {"Heron Clinic"}


@pytest.mark.parametrize(
    ("message", "remark"),
    [
        ("only FDA approved ones", "not applied"),
        ("except Heron Clinic", "cannot leave a clinic out"),
        ("in Sinsa or Gangnam", "did not fully follow “in Sinsa or Gangnam”"),
        ("between 150,000 and 400,000 won", "into account: “between 150,000"),
        ("모공은 정품 쓰는 걸로요", "반영하지 않았습니다"),
        ("I take warfarin", "for a doctor to say"),
        ("book the first one tomorrow morning", "exact time"),
    ],
)
def test_a_condition_that_is_not_applied_is_named(talk, message, remark):
    talk(SEARCH)
    assert remark in talk(message).text


def test_a_position_past_the_end_of_the_list_is_questioned(talk):
    talk("lip filler menus at Heron Clinic")
    assert "had only 2" in talk("book the fifth one tomorrow").text


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("please do not cancel my booking", "not withdrawn"),
        ("예약 취소는 하지 말아 주세요", "취소하지 않았습니다"),
        ("can you move it to the day after tomorrow", "withdraw it and make a new one"),
    ],
)
def test_keeping_or_moving_a_request_proposes_no_write(talk, message, said):
    talk("Book the cheapest lip filler at Heron Clinic tomorrow")
    talk("yes")
    reply = talk(message)
    assert said in reply.text and reply.status == "answered"


@pytest.mark.parametrize(
    "message", ["cancel my booking and book jaw botox tomorrow", "cancel all except tomorrow"]
)
def test_a_day_that_is_not_the_one_to_withdraw_does_not_select_it(talk, next_week, message):
    for day in ("tomorrow", next_week):
        talk(f"Book the cheapest lip filler at Heron Clinic on {day}")
        talk("yes")
    reply = talk(message)
    assert reply.status == "needs_input" and len(reply.choices) == 2


def test_only_a_request_at_the_named_clinic_is_offered_for_withdrawal(talk):
    talk("Book the cheapest lip filler at Heron Clinic tomorrow")
    talk("yes")
    assert "no booking request that matches" in talk("cancel my booking at Kestrel").text
    assert talk("왜가리의원 예약 취소해 주세요").status == "needs_confirmation"


@pytest.mark.parametrize("message", ["show more", "더 보기"])
def test_asking_for_more_reviews_says_how_to_get_others(talk, message):
    talk("lip filler reviews")
    reply = talk(message)
    assert "reviews about waiting" in reply.text or "대기 시간 후기" in reply.text


def test_a_price_band_given_as_the_budget_runs_to_its_top(talk):
    talk("강남에서 입술 필러 하는 병원 찾아줘")
    assert "299,999원 이하" in talk("20만원대").text


def clinics_of(reply):
    return [card.get("clinic") or card["name"] for card in reply.cards]


@pytest.mark.parametrize(
    "messages",
    [
        ("Jaw botox clinics in Gangnam under 300k", "show me reviews", "book the third one tomorrow"),
        ("강남 사각턱 보톡스 30만 원 이하 병원", "후기 보여줘", "세 번째로 내일 예약할게요"),
    ],
)
def test_reviews_after_a_list_are_of_its_clinics_in_its_order(talk, messages):
    listed, reviews, booking = map(talk, messages)
    assert clinics_of(reviews) == clinics_of(listed)
    assert (booking.status, clinics_of(booking)) == ("needs_confirmation", clinics_of(listed)[2:3])


def test_a_position_is_in_the_reviews_on_screen_unless_it_says_clinic(talk):
    listed = clinics_of(talk("Jaw botox clinics in Gangnam under 300k"))
    reviews = clinics_of(talk("reviews about waiting"))
    assert set(reviews) <= set(listed)
    assert shown(talk("doctors at the second clinic"), "clinic") == {listed[1]}
    talk = Talk(talk.chat)
    talk("Jaw botox clinics in Gangnam under 300k")
    reviews = clinics_of(talk("rhinoplasty reviews"))
    assert f"at {reviews[2]}" in talk("prices at the third one").text


def test_what_no_search_takes_is_quoted_and_the_list_stays(talk):
    listed = talk("liposuction clinics in Gangnam under 5 million won with a private room")
    assert "“with a private room”" in listed.text
    again = talk("휠체어 들어가는 병원만")
    assert "휠체어" in again.text and shown(again, "id") == shown(listed, "id")


@pytest.mark.parametrize("message", ["acne scars, but no lasers", "여드름 흉터 있는데 레이저는 싫어요"])
def test_a_word_that_is_ruled_out_leaves_out_the_procedures_named_with_it(talk, message):
    assert shown(talk(message), "name") == {"Microneedling"}


def test_not_minding_lifts_the_condition_that_was_asked_for(talk):
    talk("rhinoplasty clinics in Apgujeong")
    reply = talk("don't care")
    assert shown(reply, "area") == {"Apgujeong"} and "up to" not in reply.text


@pytest.mark.parametrize(
    "message",
    [
        "not looking to book yet, fraxel prices in Gangnam under 400k",
        "예약은 아직 안 할 거고 강남 프락셀 40만원 이하",
    ],
)
def test_a_booking_that_is_put_off_is_not_started(talk, message):
    reply = talk(message)
    assert (reply.status, shown(reply, "area")) == ("answered", {"Gangnam"})


def test_asking_for_another_way_leaves_out_the_one_that_is_named(talk):
    assert shown(talk("I tried fraxel, anything else for acne scars?"), "name") == {"Microneedling"}


def test_a_procedure_with_a_clinic_and_a_day_is_a_booking(talk):
    assert talk("Jaw botox at Katydid Dermatology, tomorrow at 2 pm").status == "needs_confirmation"


def test_naming_a_listed_clinic_shows_its_menus(talk):
    talk("clinics in Hongdae")
    assert shown(talk("Heron Clinic")) == {"menu"}


def test_a_fear_rules_a_procedure_out_or_is_named(talk):
    assert shown(talk("이중턱이 고민인데 주사는 너무 무서워요"), "name") == {"Ultrasound lifting"}
    reply = talk("I have a double chin but I am afraid of needles")
    assert shown(reply, "name") == {"Ultrasound lifting"} and "injections or needles" in reply.text


def test_asking_what_has_been_booked_books_nothing(talk):
    assert talk("Do I have a reservation?").text.startswith("You have no booking requests.")


@pytest.mark.parametrize(
    "text",
    [
        "잠실 레이저 토닝 30만원 이하요. 아 잠실 말고 강남이요",
        "집은 잠실인데 강남에서 레이저 토닝 30만원 이하로 받고 싶어요",
    ],
)
def test_an_area_that_is_taken_back_or_only_background_is_not_searched(talk, text):
    assert shown(talk(text), "area") == {"Gangnam"}


@pytest.mark.parametrize(
    "text",
    [
        "jaw botox in Hongdae under 300k, sorry I mean Jamsil",
        "I had filler in Hongdae. Now jaw botox in Jamsil under 300k",
    ],
)
def test_an_area_that_is_corrected_or_only_told_of_is_not_searched(talk, text):
    assert shown(talk(text), "area") == {"Jamsil"}
