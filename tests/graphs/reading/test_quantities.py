from decimal import Decimal

import pytest
from handrail.graphs.reading import amounts, foreign_money, head_count, numbers


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            [20000],
            "2만 원|2만원으로|이만원|20,000 won|２０，０００원|예산 2만이요|budget is 20000"
            "|twenty thousand won|KRW 20,000|20 000 won|20.000 won|under 20000|3만원 말고 2만원"
            "|4인분 2만원 이하|예산은이만 원 말고 2만원",
        ),
        ([15000], "만오천원|1.5만|만 오천 원|1만5천원|1만 5000원|1만5천|만5천원|예산이 만오천원|15k won"),
        ([30000], "₩30000|30k won|￦30,000|예산은삼만원|3만 안으로|for 4 30000 won"),
        ([300000], "삼십만원|30만|3십만 원"),
        ([125000000], "1억 2천5백만 원|1억 2500만원"),
        ([500010000], "오억 일만원"),
        ([-5000], "-5000원|예산 -5천원|마이너스 오천원|₩-5000|-₩5,000"),
        ([20000, 30000], "2~3만원|2~3만|20-30k won|2만원-3만원|2만원에서 3만원"),
        (
            [],
            "$30|30 dollars|2만 달러|5만 명|병원 사원 공원|삼사만원|예산이만원|3 won't do|1,23원|2개만"
            "|010-1234-5678|budget 5000 dollars|1.5원|under 2000 calories|30k|100-200k|2~3만 명",
        ),
    ],
)
def test_amounts_are_read_in_won(expected, texts):
    texts = texts.split("|")
    assert {text: amounts(text) for text in texts} == dict.fromkeys(texts, expected)


def test_other_currencies_are_noticed():
    assert all(map(foreign_money, ["$30", "thirty bucks", "20달러", "3000엔으로", "€5", "20 USD", "50불"]))
    assert not any(map(foreign_money, ["3만원", "2 불고기", "european food"]))


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (1, "혼자|just me|dinner for one|한 명이요"),
        (
            3,
            "셋이|셋이서 먹을 거|어른 둘 아이 하나|어른둘아이하나|성인 2명, 아이 1명|two adults and a child"
            "|세식구|3 of us",
        ),
        (
            4,
            "4인분|네 명|네명이요|family of 4|2 adults and 2 kids|초등학생 둘이랑 넷이|4인 가족 2만원"
            "|사인분|3명 말고 4명|for 4 under 30,000 won|네, 4명|김치찌개4인분|4 people, 2 kids",
        ),
        (6, "for six|for 6 please|여섯 명"),
        (12, "열두 명|twelve people"),
        (50, "50명|오십 명|쉰 명"),
        (
            None,
            "네|for 3 days|for 20,000 won|for 2 pm|for 2:30|두세 명|3-4 people|2명 아니면 3명|me and 2 kids"
            "|친구 2명이랑|아이 5살|2 adults and kids|1인당 만원|not alone|둘이랑|2인치|2명 더"
            "|3인분 같은 2인분|친구 둘이 와요",
        ),
    ],
)
def test_people_are_counted_only_when_the_total_is_certain(expected, texts):
    texts = texts.split("|")
    assert {text: head_count(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("make it six", "6"),
        ("사과두개랑 배 열다섯 개, 하나 더", "2 15 1"),
        ("twenty-one, a dozen, two hundred and five", "21 12 205"),
        ("1.5kg for 12,000 won, -3", "1.5 12000 -3"),
        ("one and a half", "1.5"),
        ("two million three hundred thousand", "2300000"),
        ("the other one, the second one, someone", ""),
        ("네 가능한 시간에 만두 되나요 열이 나요 가능하나요", ""),
        ("오일 사이 이분 천천히 만들어", ""),
    ],
)
def test_numbers_are_read_from_digits_and_words(text, expected):
    assert numbers(text) == [Decimal(number) for number in expected.split()]
