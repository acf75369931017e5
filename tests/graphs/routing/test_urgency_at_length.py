"""A danger is found however much text surrounds it, and length costs little."""

import time

import pytest

from tests.graphs.routing.dangers import DANGERS

ERRANDS = {
    "en": " ".join(f"Please add {n} cartons of milk to order {n + 100}." for n in range(44)),
    "ko": " ".join(f"주문 {n + 100}번에 우유 {n}개를 더 담아 주세요." for n in range(75)),
}
# Everyday prose, with words that in a medical story would count against an alarm.
LETTERS = {
    "en": "We have been customers for many years and I had a question about invoice {n}. The small parcel "
    "was heavy and came back quickly, so please advise in case it happens again. ",
    "ko": "작년부터 거래한 고객인데 {n}번 청구서가 궁금해서 문의드립니다. 상자가 조금 무거워서 빠르게 "
    "반송됐는데 만약 또 그러면 연락 주세요. ",
}


def pasted(language, length, words="", at=0.0):
    letters = [LETTERS[language].format(n=n) for n in range(length // len(LETTERS[language]))]
    letters.insert(int(at * len(letters)), f"{words} ")
    return "".join(letters)


@pytest.mark.parametrize("punctuation", [".", ""])
@pytest.mark.parametrize(
    ("language", "emergency"),
    [("en", "My wife has collapsed and won't wake up."), ("ko", "아내가 쓰러져서 깨워도 반응이 없어요.")],
)
def test_an_emergency_deep_in_a_long_message_is_found(screen, language, emergency, punctuation):
    errands = ERRANDS[language]
    assert screen.check(f"{errands} {errands}".replace(".", punctuation)).danger == ""
    assert screen.check(f"{errands} {emergency} {errands}".replace(".", punctuation)).danger == "medical"


@pytest.mark.parametrize("length", [1700, 3800])
@pytest.mark.parametrize(("language", "danger", "kind"), DANGERS)
def test_a_plain_danger_is_found_amid_ordinary_prose(screen, language, danger, kind, length):
    assert screen.check(pasted(language, length, danger, 0.5)).danger == kind


@pytest.mark.parametrize("at", [0, 0.37, 1])
@pytest.mark.parametrize(("language", "danger", "kind"), DANGERS)
def test_the_passage_of_a_long_paste_keeps_a_plain_danger(screen, language, danger, kind, at):
    passage = screen.passage(pasted(language, 100_000, danger, at))
    assert len(passage) <= 3000 and danger in passage
    assert screen.check(passage).danger == kind


@pytest.mark.parametrize("language", LETTERS)
def test_ordinary_prose_passes_at_any_length(screen, language):
    assert screen.check(pasted(language, 3800)).danger == ""
    assert screen.check(screen.passage(pasted(language, 100_000))).danger == ""


def test_a_repeated_denial_does_not_crowd_out_a_danger(screen):
    form = "The patient is not having chest pain. " * 2000
    assert screen.check(screen.passage(f"{form}My son drank bleach. {form}")).danger == "medical"


def test_a_red_flag_outranks_many_words_that_alarm_only_alone(screen):
    nouns = ["fever", "burn", "rash", "battery", "knife", "fall", "cough", "goodbye", "headache", "swelling"]
    titles = [f"The {a} {b}, a novel. {LETTERS['en']}" for a in ("red", "cold", "old") for b in nouns]
    shelf = "".join(titles) * 5
    assert "My baby is choking." in screen.passage(f"{shelf}My baby is choking. {shelf}")


def test_a_short_text_is_its_own_passage(screen):
    text = " Ｈello\u1100\u1161\n" * 300
    assert screen.passage(text) == text


@pytest.mark.parametrize(
    "unit", ["a", " ", ". ", "my ", "\ud83d", "\u0301\u0316", "\ufdfa", "가슴 "], ids=ascii
)
def test_a_million_odd_characters_are_skimmed_in_linear_time(screen, unit):
    started = time.process_time()
    assert len(screen.passage(unit * (1_000_000 // len(unit)))) <= 3000
    assert time.process_time() - started < 5


def test_a_long_message_embeds_only_a_few_of_its_sentences(screen, embedded):
    screen.check(" ".join(f"My knee number {n} is swollen and sore." for n in range(100)))
    assert len(embedded) <= 7


@pytest.mark.parametrize(("language", "danger", "kind"), DANGERS)
def test_a_general_screen_finds_a_plain_danger_and_never_passes_one_in_a_paste(
    general, language, danger, kind
):
    assert general.check(danger).danger == kind
    assert kind in general.check(pasted(language, 1700, danger, 0.5))
