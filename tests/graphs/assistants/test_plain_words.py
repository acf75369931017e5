"""With no model, everyday words that change a request either shape the plan or are named."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from handrail import Chat
from handrail.graphs import Settings
from handrail.graphs.assistants import care, consult, grocery

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk, labels

MONDAY = datetime(2027, 1, 4, 11, tzinfo=ZoneInfo("Asia/Seoul"))
BOOKING = "book Dr. Han on Wednesday at 11"


def chat_with(module):
    @pytest.fixture(scope="module")
    def shared(tmp_path_factory):
        settings = Settings(home=tmp_path_factory.mktemp("home"))
        with Chat(module.assistant, settings=settings, clock=lambda: MONDAY) as chat:
            yield chat

    return shared


clinic, adviser, shop = map(chat_with, (care, consult, grocery))


def last(chat, *messages):
    talk = Talk(chat)
    return [talk(message) for message in messages][-1]


@pytest.mark.parametrize(
    "messages",
    [
        (BOOKING, "we have work at 11"),
        (BOOKING, "I need to go"),
        (BOOKING, "that is our work time"),
        ("cancel my appointment", "Saturday at 10 suits me"),
        ("cancel my appointment", "my appointment is good"),
        ("예약 취소해주세요", "토요일 10시 좋습니다"),
    ],
)
def test_words_of_assent_about_something_else_run_no_write(clinic, messages):
    assert not any(action.outcome == "ok" for action in last(clinic, *messages).actions)


@pytest.mark.parametrize(
    "text",
    ["my booking was cancelled?", "진료 예약이 취소됐어요?", "cancel my medication", "send a postcard"],
)
def test_a_verb_that_is_only_told_of_or_has_another_object_proposes_no_write(clinic, text):
    reply = last(clinic, text)
    assert reply.status != "needs_confirmation" and "shall I resend" not in reply.text


@pytest.mark.parametrize(
    "text", ["I use zolpidem, please resend the metformin", "졸피뎀은 있고 메트포르민 처방전 보내주세요"]
)
def test_what_the_customer_has_is_not_what_they_ask_for(clinic, text):
    assert [each["label"][:5] for each in last(clinic, text).cards] in (["Metfo"], ["메트포르민"])


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("cancel my appointment because the trains are on strike", False),
        ("제사가 겹쳐서 예약 취소해주세요", False),
        ("cancel my appointment, the other one stays", True),
        ("cancel my appointment because the later one is enough", True),
    ],
)
def test_a_reason_is_not_remarked_on_unless_it_may_bear_on_the_request(clinic, text, is_quoted):
    reply = last(clinic, text)
    assert ("“" in reply.text) == is_quoted


@pytest.mark.parametrize("addition", ["Thursday as well", "목요일도요"])
def test_an_addition_does_not_replace_the_open_question_unremarked(clinic, addition):
    assert "“" in last(clinic, BOOKING, addition).text


def test_a_number_is_an_hour_once_the_day_is_settled(clinic):
    assert "Wed 6 Jan 2027 3:00 PM" in last(clinic, BOOKING, "maybe 3 would suit").text
    reply = last(clinic, "any slots on Thursday morning?", "10 thanks, I must drop off a parcel")
    assert "cancel" not in reply.text and all("10:00" in label for label in labels(reply))


def test_one_end_of_a_range_leaves_the_other_open(clinic):
    assert "Tue 5 Jan" in labels(last(clinic, "book a dermatologist, any day until Friday"))[0]
    assert "1월 8일" not in labels(last(clinic, "금요일부터 예약 잡아주세요"))[-1]


def test_a_parameter_that_is_to_change_is_asked_for(clinic):
    assert last(clinic, "토요일 예약 의사 변경해주세요").choices == []


def test_the_doctor_who_referred_is_not_the_one_to_book(clinic):
    assert all("Choi" in each for each in labels(last(clinic, "Dr. Park sent me to book a dermatologist")))


def test_a_former_medicine_is_not_the_current_one(clinic):
    assert "Amoxicillin" not in last(clinic, "what was the dose of my former antibiotic").text


def test_an_area_is_added_to_the_search_or_ruled_out_of_it(adviser):
    search = "강남 제모 20만원 이하 병원"
    assert "강남, 잠실" in last(adviser, search, "잠실도요").text
    assert "강남" not in last(adviser, search, "강남은 좀 그래요").text


def test_where_the_customer_lives_gives_way_to_where_they_ask_for(adviser):
    assert "Jamsil, up" in last(adviser, "I live in Hongdae but want mole removal in Jamsil under 90k").text


def test_a_lowest_price_is_no_budget(adviser):
    assert "up to" not in last(adviser, "mole removal clinics in Gangnam starting from 30,000 won").text


@pytest.mark.parametrize("text", ["입술은 괜찮거든요 코가 낮아요", "입술은 괜찮구요 코가 낮아요"])
def test_a_part_that_is_fine_is_put_aside_whatever_the_ending(adviser, text):
    assert {each["id"] for each in last(adviser, text).cards} == {"P11", "P12"}


def test_an_adjective_describes_the_noun_after_it(adviser):
    assert "P12" not in {each["id"] for each in last(adviser, "wide pores around my nose").cards}


@pytest.mark.parametrize("text", ["and bulgogi for 2", "불고기 2인분도요"])
def test_a_dish_that_is_added_keeps_the_first(shop, text):
    assert {"소고기", "김치"} <= bought(last(shop, "kimchi stew for 2", text)).keys()


@pytest.mark.parametrize(
    "text", ["bibimbap or bulgogi for 2", "bulgogi for 3, and my brother as well", "잡채 2인분 언니도 와요"]
)
def test_a_choice_or_a_guest_that_the_basket_leaves_out_is_named(shop, text):
    assert "“" in last(shop, text).text


@pytest.mark.parametrize("text", ["raise the budget by 3000 won", "예산 3천원 내려줘", "3000 won cheaper"])
def test_a_difference_is_no_budget(shop, text):
    assert card(last(shop, "bulgogi for 2 under 40,000 won", text))["budget"] == 40000


def test_an_order_for_later_is_not_placed_now(shop):
    assert last(shop, "bulgogi for 2", "order it on Friday").status != "needs_confirmation"


def test_what_the_customer_will_buy_themselves_is_left_out(shop):
    assert "소고기" not in bought(last(shop, "bulgogi for 2", "we'll buy the beef ourselves"))
    assert "소고기" not in bought(last(shop, "불고기 2인분", "소고기는 직접 살게요"))


def test_a_food_is_known_without_the_word_for_its_form(shop):
    assert {"우동면", "라면사리"} <= bought(last(shop, "kimchi stew for 2", "add udon and ramen")).keys()


def test_a_dish_that_was_eaten_needs_no_remark(shop):
    reply = last(shop, "we ate curry on Sunday so let's make bulgogi for 2")
    assert "“" not in reply.text and "카레가루" not in bought(reply)


def test_the_last_word_on_a_food_stands(shop):
    assert "당근" in bought(last(shop, "bulgogi for 2", "skip the carrots. no wait, keep the carrots"))
    assert "우유" not in bought(last(shop, "bulgogi for 2", "add milk. actually remove the milk"))


def test_a_booking_that_stands_is_shown_and_not_made(clinic):
    assert last(clinic, "토요일에 예약 잡혀 있죠?").status == "answered"


def test_one_food_takes_the_place_of_another_with_no_verb(shop):
    lines = bought(last(shop, "불고기 2인분", "소고기는 삼겹살로요"))
    assert "삼겹살" in lines and "소고기" not in lines


def test_words_that_change_nothing_get_no_remark(adviser):
    reply = last(adviser, "mole removal clinics in Gangnam under 90k", "Hongdae, the same budget")
    assert "Hongdae, up to ₩90,000" in reply.text and "“" not in reply.text


def test_the_procedures_of_a_clinic_are_its_menus(adviser):
    assert last(adviser, "which procedures are there at Otter Clinic").text.startswith("Menus at Otter")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("My boss is killing me with these hours lol. Got anything Saturday with Dr. Han?", "Sat 9 Jan"),
        ("Traffic was awful today. Is Dr. Park in on Thursday afternoon?", "Thu 7 Jan"),
        ("토요일에 일이 생겨서요 다음주 수요일 오전에 내과 예약해 주세요", "1월 13일"),
        ("토요일 예약은 그대로 두고 다음주 화요일에 내과 하나 더 잡아주세요", "1월 12일"),
    ],
)
def test_a_story_hides_neither_the_request_nor_its_day(clinic, text, first):
    assert first in labels(last(clinic, text))[0]


def test_a_verb_is_known_before_a_helping_verb(clinic):
    assert "변경할까요" in last(clinic, "출장이 잡혀서 예약을 다음 주 금요일 오후로 미루고 싶어요", "2").text


def test_a_question_after_a_story_goes_to_the_documents_and_never_to_a_write(clinic):
    assert "garage" in last(clinic, "the nurse was lovely last time. is there parking at the clinic?").text
    assert last(clinic, "It's been a long week. Where do I leave the car?").status != "needs_confirmation"


def test_what_else_is_said_of_a_callback_goes_in_its_note(clinic):
    text = "Could someone call me back after 3? I'm at work until then"
    assert f'note "{text}"' in last(clinic, text).text


@pytest.mark.parametrize(
    ("text", "is_quoted"),
    [
        ("my eyes always look tired", False),
        ("다크서클이 너무 심해서 고민이에요", False),
        ("필러는 해봤는데 별로였어요. 팔자주름 다른 방법 없나요?", False),
        ("My sister loved her thread lift but I'd rather try ultrasound lifting", False),
        ("명동에서 점 빼는 데 있나요", False),
        ("aqua peel anywhere except Hongdae under 100k", False),
        ("my acne scars need something permanent", True),
        ("여드름 흉터가 한번에 없어지는 거 있나요", True),
    ],
)
def test_a_complaint_or_a_story_gets_no_remark_but_a_wish_does(adviser, text, is_quoted):
    assert ("“" in last(adviser, text).text) == is_quoted


def test_a_person_comes_before_the_allergy_that_they_are_wanted_for(shop):
    assert last(shop, "Tteokbokki for 3, I need to talk to my wife about the rest").ticket_id is None
    assert last(shop, "상담원 연결해 주세요 아이가 땅콩 알레르기가 있어서요").ticket_id
