"""With no model: what is only told, numbers with no unit, and limits on downtime and method."""

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.consult import assistant

from tests.support.talk import Talk

SEARCH = "lip filler clinics in Gangnam under 300,000 won"
SEARCH_KO = "강남 입술 필러 병원 30만원 이하"
BOOKING = "Book the cheapest lip filler at Heron Clinic tomorrow at 3pm"


@pytest.fixture(scope="module")
def chat():
    with Chat(assistant) as chat:
        yield chat


@pytest.fixture
def talk(chat):
    return Talk(chat)


def ids(reply):
    return {card["id"] for card in reply.cards}


def quotes(reply):
    return "“" in reply.text


def test_a_procedure_in_a_story_gives_way_to_the_one_asked_for(talk):
    reply = talk(f"I had botox last year. Show me {SEARCH}")
    assert "Clinics for Lip filler in Gangnam" in reply.text and not quotes(reply)


@pytest.mark.parametrize(
    "message", ["I had botox last year, now my lips look thin", "작년에 보톡스 맞았는데 입술이 얇아요"]
)
def test_a_procedure_in_a_story_gives_way_to_a_concern(talk, message):
    assert ids(talk(message)) == {"P09"}


@pytest.mark.parametrize(
    "message", ["I tried thermage. What else is there?", "써마지 받아봤는데 다른 거 없나요"]
)
def test_others_are_found_for_the_concerns_of_what_was_tried(talk, message):
    assert ids(talk(message)) == {"P13", "P15", "P24"}


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("I had thermage and had no problems. I'd like more", "P14"),
        ("I tried thermage. Is another session safe?", "P14"),
        ("코 수술 하기로 했는데 아는 게 없어요", "P12"),
    ],
)
def test_a_story_alone_rules_nothing_out(talk, message, kept):
    assert ids(talk(message)) == {kept}


def test_the_rest_of_a_story_is_quoted_back(talk):
    assert "Mokpo" in talk(f"I moved to Mokpo, {SEARCH}").text


@pytest.mark.parametrize(
    "message",
    ["I saw a male doctor and hated it. Doctors in Gangnam", "I chose a female doctor, in Gangnam please"],
)
def test_a_gender_in_a_story_is_not_applied_and_the_reply_says_so(talk, message):
    text = talk(message).text
    assert "Doctors in Gangnam." in text and "not as a wish" in text


def test_a_korean_wish_in_the_past_tense_is_still_a_wish(talk):
    assert "강남 · 여성" in talk("강남 의사 보여줘, 여의사였으면 좋겠어요").text


@pytest.mark.parametrize("message", ["a male doctor is fine too", "male or female doesn't matter"])
def test_a_gender_can_be_waived(talk, message):
    assert "(female)" in talk("female doctors in Gangnam").text
    assert "Doctors in Gangnam." in talk(message).text


@pytest.mark.parametrize(
    "message", ["my wrinkles are fine, but I have large pores", "기미 말고 모공이 고민이에요"]
)
def test_a_concern_that_is_put_aside_finds_nothing(talk, message):
    assert ids(talk(message)) == {"P20", "P21"}


def test_an_exception_to_what_is_fine_is_still_a_concern(talk):
    assert "P17" in ids(talk("my skin is fine except for melasma, and my pores are big"))


@pytest.mark.parametrize(
    ("search", "message", "budget"),
    [
        (SEARCH, "make it 500", "₩500,000"),
        (SEARCH, "actually 400 please", "₩400,000"),
        (SEARCH, "up to 2", "₩2,000,000"),
        (SEARCH_KO, "50까지", "500,000원"),
        (SEARCH_KO, "그럼 50", "500,000원"),
    ],
)
def test_a_bare_number_corrects_the_budget(talk, search, message, budget):
    talk(search)
    reply = talk(message)
    assert budget in reply.text and not quotes(reply)


@pytest.mark.parametrize("message", ["500 is too much", "I weigh 70", "나이는 45예요", "저 35인데요"])
def test_a_number_of_which_something_is_said_leaves_the_budget(talk, message):
    talk(SEARCH)
    reply = talk(message)
    assert "300,000" in reply.text and quotes(reply)


@pytest.mark.parametrize(
    ("message", "hour"),
    [
        ("make it 5", "5:00 PM"),
        ("sorry, 11", "11:00 AM"),
        ("5로 바꿔줘", "5:00"),
        ("for 2", "3:00 PM"),
        ("before 5", "3:00 PM"),
        ("make it 2 later", "3:00 PM"),
    ],
)
def test_only_a_bare_number_corrects_the_hour(talk, message, hour):
    talk(BOOKING)
    reply = talk(message)
    assert reply.status == "needs_confirmation" and hour in reply.text


@pytest.mark.parametrize("message", ["menu 2", "day 5"])
def test_a_number_after_a_noun_is_no_hour(talk, message):
    talk(BOOKING)
    assert f"“{message}”" in talk(message).text


@pytest.mark.parametrize(
    ("message", "found", "remark"),
    [
        ("acne scars, I can only take 3 days of recovery", {"P21"}, "at most 3 days"),
        ("모공은 회복기간 없는 걸로요", {"P23"}, "거의 없는 시술만"),
        ("모공 회복 기간 3일 이내", {"P21"}, "3일 이내"),
        ("thread lift with no downtime", {"P15"}, "The shortest is about 5 days"),
        ("acne scars, long downtime is no problem", {"P20", "P21"}, "not left anything out"),
        ("acne scars, I don't need a quick recovery", {"P20", "P21"}, "not left anything out"),
        ("acne scars, downtime is out", {"P20", "P21"}, "not left anything out"),
    ],
)
def test_the_reply_states_what_was_done_about_downtime(talk, message, found, remark):
    reply = talk(message)
    assert ids(reply) == found and remark in reply.text


@pytest.mark.parametrize("message", ["which has the least downtime?", "다운타임 없는 거"])
def test_downtime_narrows_the_procedures_on_screen(talk, message):
    assert ids(talk("I have jowls")) == {"P13", "P14", "P15"}
    assert ids(talk(message)) == {"P13", "P14"}


def test_a_named_procedure_is_kept_against_a_method_with_a_remark(talk):
    reply = talk("rhinoplasty clinics in Gangnam, no surgery, any price")
    assert reply.cards and "a way that you ruled out" in reply.text


def test_a_word_that_rules_a_procedure_out_is_not_a_concern(talk):
    assert ids(talk("What is botox?")) == {"P06", "P07"}
    assert ids(talk("not the wrinkle one")) == {"P07"}


@pytest.mark.parametrize(
    "message", ["입술이 얇아요. 주름은 괜찮습니다", "My lips are thin. My pores are okay"]
)
def test_a_concern_that_is_said_last_to_be_fine_is_not_searched_for(talk, message):
    assert ids(talk(message)) == {"P09"}


@pytest.mark.parametrize(
    "message", ["입술이 얇아요. 주름도 안 괜찮아요", "입술이 얇아요. 주름에도 괜찮아요?"]
)
def test_a_concern_stays_if_it_is_not_fine_or_is_asked_about(talk, message):
    assert ids(talk(message)) == {"P06", "P09"}


def test_a_corrected_concern_repeats_the_search_for_the_procedure_of_the_same_name(talk):
    talk("wrinkle botox clinics in Hongdae under 200,000 won")
    assert "Clinics for Jaw botox in Hongdae" in talk("oh, not for wrinkles, for my jaw").text


def test_a_place_in_a_list_that_was_never_shown_is_remarked_on(talk):
    talk("lip filler clinics in Hongdae")
    text = talk("reviews of the third clinic").text
    assert "no list to pick from" in text and "not by area" in text


def test_an_area_in_a_plain_statement_gives_way_to_a_new_topic(talk):
    talk(SEARCH_KO)
    assert "입술 필러 · 홍대 ·" in talk("강남은 좀 복잡하네 홍대는?").text


@pytest.mark.parametrize(
    ("search", "answer", "budget"),
    [
        ("홍대 입술 필러 병원", "한 40쯤", "400,000원 이하"),
        ("홍대 입술 필러 가격", "50이요", "500,000원 이하"),
        ("lip filler clinics in Hongdae", "about 400", "₩400,000"),
    ],
)
def test_an_answer_about_the_budget_needs_no_unit(talk, search, answer, budget):
    talk(search)
    assert budget in talk(answer).text


@pytest.mark.parametrize(
    "message",
    ["울쎄라 말고 리프팅 받고 싶어요", "I'd like lifting, but I had ulthera in May. What else is there?"],
)
def test_a_name_for_several_procedures_leaves_out_the_one_that_is_ruled_out(talk, message):
    assert ids(talk(message)) == {"P14", "P15"}


def test_a_word_for_only_some_doctors_is_not_taken_for_all_in_silence(talk):
    assert "one speciality" in talk("Which surgeons in Gangnam do lip filler?").text


def test_a_part_that_is_fine_is_left_out_or_else_quoted(chat):
    assert ids(Talk(chat)("눈은 괜찮은데 눈 밑이 불룩해서 피곤해 보인대요")) == {"P03"}
    assert "“My eyelids are fine”" in Talk(chat)("My eyelids are fine but I look tired").text


def test_having_no_budget_sets_no_limit_but_having_little_is_asked_about(chat):
    assert Talk(chat)("Lip filler clinics in Gangnam, I don't really have a budget").cards
    assert not Talk(chat)("Lip filler clinics in Gangnam, I don't have a big budget").cards


def test_a_verb_that_starts_like_a_part_of_the_day_still_sets_the_sum(talk):
    talk(SEARCH_KO)
    reply = talk("25로 낮출게요")
    assert "250,000원 이하" in reply.text and not quotes(reply)
