import unicodedata

import pytest
from handrail.graphs.reading import clean, language, mask, phones


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (unicodedata.normalize("NFD", "강남점 예약"), "강남점 예약"),
        ("　２０，０００원　ＯＫ ", "20,000원 OK"),
        ("re\x00se\u200bnd\ud83d\ufeff", "resend"),
        ("ㅇㅇ ㄴㄴ ㅇㅏ", "ㅇㅇ ㄴㄴ ㅇㅏ"),
        ("one\r\ntwo\u00a0three", "one\ntwo three"),
        ("½ cup, 10² 👍", "½ cup, 10² 👍"),
    ],
)
def test_clean_gives_one_form_and_keeps_the_meaning(typed, expected):
    assert clean(typed) == expected


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "ko",
            [
                "ㅇㅇ",
                "hydrochlorothiazide 25 MG Oral Tablet 다시 보내주세요",
                "lisinopril 재발송",
                "Vitamin A 주문",
                "Dr. Kim으로 book 해줘",
            ],
        ),
        (
            "en",
            [
                "I want 김치찌개 for four",
                "order 된장찌개",
                "resend lisinopril",
                "hello",
                "book 강남점 please",
                "chest hurts badly",
            ],
        ),
        (
            None,
            [
                "",
                "2",
                "ok",
                "010-1234-5678",
                "lisinopril",
                "lisinopril 10 MG Oral Tablet",
                "👍",
                "me@example.com",
                "[email-ab12]",
            ],
        ),
    ],
)
def test_language_is_that_of_the_sentence_not_its_names(expected, texts):
    assert {text: language(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("placeholder", "secrets"),
    [
        (
            "[resident-number]",
            [
                "900101-1234567",
                "9001011234567",
                "900101 - 2234567",
                "２１０３０４－３１２３４５６",
                "900101 5234567",
            ],
        ),
        (
            "[card-number]",
            [
                "4111111111111111",
                "4111 1111 1111 1111",
                "1234-5678-9012-3456",
                "3782 822463 10005",
                "4111.1111.1111.1111",
                "4111\u200b111111111111",
            ],
        ),
    ],
)
def test_private_numbers_are_masked_whatever_surrounds_them(placeholder, secrets):
    for secret in secrets:
        for around in ("번호는{}입니다", "it is {}.", "{} 12/28 12345", "010-1234-5678 {}", "2027-01-05 {}"):
            assert mask(around.format(secret)).text == around.format(placeholder)


@pytest.mark.parametrize(
    "text",
    [
        "010-1234-5678 010-8765-4321",
        "+821012345678",
        "2027-01-05 14:30",
        "1,250,000원",
        "order 2378156043",
        "12345678-1234-4234-8234-123456789012",
        "5000 6000 7000원",
    ],
)
def test_ordinary_numbers_are_left_alone(text):
    assert mask(text).text == text


def test_a_number_before_a_card_leaves_none_of_the_card_showing():
    assert mask("pin 1234 4111 1111 1111 1111").text == "pin [card-number]"


def test_an_email_keeps_one_placeholder_that_leads_back_to_it():
    masked = mask("메일은a.b+c@example.co.kr으로, not x@example.com.")
    first, second = masked.emails
    assert masked.text == f"메일은{first}으로, not {second}."
    assert list(masked.emails.values()) == ["a.b+c@example.co.kr", "x@example.com"]
    assert mask("X@Example.com").text == second


def test_many_addresses_never_share_a_placeholder():
    addresses = [f"u{number}@example.com" for number in range(1000)]
    assert list(mask(" ".join(addresses)).emails.values()) == addresses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("번호는010-2345-6789로요", ["+821023456789"]),
        ("０１０ ２３４５ ６７８９", ["+821023456789"]),
        ("01023456789 3시에", ["+821023456789"]),
        ("call +1 (415) 555-2671 or 02-345-6789", ["+14155552671", "+8223456789"]),
        ("2027-01-05 15000000원", []),
        ("예산 15,881,234원, 20270105", []),
        ("010-234", []),
    ],
)
def test_phones_come_back_in_e164(text, expected):
    assert phones(text) == expected


def test_a_card_with_commas_is_masked_and_a_list_of_round_prices_is_not():
    assert mask("charge 4111, 1111, 1111, 1111 for it").text == "charge [card-number] for it"
    assert mask(prices := "they were 4000, 5000, 6000, 3000").text == prices
