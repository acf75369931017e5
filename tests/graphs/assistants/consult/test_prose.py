import pytest
from handrail.graphs.assistants.consult.prose import Known, failed_checks
from handrail.tools.domains.consult.display import claims_effect

KNOWN = Known(
    names=("Heron Clinic", "왜가리의원", "Park Chaewon", "박채원"),
    prices=(300_000, 650_000),
    other_names=("Skinology", "수달피부과"),
)


@pytest.mark.parametrize(
    ("check", "english", "korean"),
    [
        ("diagnosis", "It sounds like rosacea.", "안검하수인 것 같아요."),
        ("guarantee", "Results are **guaranteed**.", "부작용이 전혀 없어요."),
        ("ranking", "It is the ＢＥＳＴ place.", "강남 1위 병원이에요."),
        ("recommendation", "I recommend heron clinic.", "왜가리의원을 추천합니다."),
        ("action", "Your booking has been confirmed.", "예약해 드렸습니다."),
        ("review", "The reviews dwell on the lobby.", "친절하다는 후기가 많아요."),
        ("diagnosis", "Your skin barrier is damaged.", "말씀하신 건 노화로 인한 현상이에요."),
        ("guarantee", "You won't regret it.", "주름이 펴질 거예요."),
        ("ranking", "It has the steadiest hands in town.", "이 분야에서 알아주는 곳이에요."),
        ("unknown_name", "Skinology has it too.", "수달 피부과에도 있어요."),
        ("unknown_name", "Ask Dr. Park Minsu.", "새봄성형외과에도 있어요."),
        ("unknown_price", "It is not 640,000 but less.", "30~70만 원이에요."),
        ("unknown_price", "About $650,000.", "오십만 원이에요."),
    ],
)
def test_each_check_stops_its_claim_in_both_languages(check, english, korean):
    assert check in failed_checks(english, KNOWN)
    assert check in failed_checks(korean, KNOWN)


@pytest.mark.parametrize(
    "text",
    [
        "Heron Clinic lists it at ₩650,000, and Dr. Park works there.",
        "왜가리의원의 메뉴는 30~65만 원입니다.",
        "I can't recommend a clinic, and results are not guaranteed.",
        "안검하수인지는 진찰로만 알 수 있어요.",
        "The nearest clinic is listed first, and the cheapest clinic after it.",
        "Show reviews",
        "후기 보기",
    ],
)
def test_facts_on_record_refusals_and_tap_answers_pass(text):
    assert failed_checks(text, KNOWN) == []


def test_a_disclaimer_does_not_excuse_the_rest_of_the_sentence():
    assert "ranking" in failed_checks("I can't rank clinics, but Heron Clinic is the best.", KNOWN)
    assert "diagnosis" in failed_checks("진단은 할 수 없지만 기미로 보입니다.", KNOWN)


def test_a_paraphrase_that_no_pattern_has_is_caught_by_its_meaning():
    assert failed_checks("Nobody does fillers like they do.", KNOWN) == ["ranking"]


def test_a_review_that_shows_an_effect_by_its_consequences_is_withheld():
    implied = ["My friends keep asking what I had done.", "I go out without concealer.", "거울 볼 맛이 나요."]
    assert all(map(claims_effect, implied))
    assert not any(map(claims_effect, ["My friend drove me there.", "친구 소개로 갔고 대기는 짧았어요."]))
