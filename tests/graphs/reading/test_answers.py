import pytest
from handrail.graphs.reading import pick, yes_or_no

YES = (
    "yes please|ok go ahead|ㅇㅇ|ㅇㅇㅇ|넵|네네~|네 보내주세요|네보내주세요|👍|👍🏽|yes, send it|YESSS!"
    "|Sure, thanks :)|ｙｅｓ|넵 감사합니다^^|ok 좋아요|네 진행해주세요|yesplease|응 그렇게 해줘"
)
NO = (
    "no thanks|no wait|never mind|nevermind|아뇨|ㄴㄴ|ㄴㄴㄴ|됐어요|그만|don't send it|아니요 괜찮아요"
    "|보내지 마세요|nooo|👎|cancel|취소|취소해주세요|no, cancel that"
)
DOUBT = (
    "|yes but at 3|네?|no, the other one|ok?|yeah no|ok...|ok wait|not sure|maybe|네 근데 얼마예요|네 개"
    "|괜찮아요|네 괜찮아요|thanks|yes if it's free|yes 🤔|yes 2|네 안 보내주세요|no problem|예약|yesterday"
    "|ok don't|ㅇ|확인해주세요|확인할게요|네 확인해 볼게요|no, send it|👍👎|그래요?"
)


@pytest.mark.parametrize(("expected", "texts"), [(True, YES), (False, NO), (None, DOUBT)])
def test_only_a_whole_plain_answer_counts(expected, texts):
    texts = texts.split("|")
    assert {text: yes_or_no(text) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("action", "answers"),
    [
        (
            "Cancel this appointment?",
            {
                "yes, cancel it": True,
                "네 취소해주세요": True,
                "cancel": None,
                "취소": None,
                "don't cancel": False,
                "no, keep it": False,
                "no, cancel it": None,
                "yes book it": None,
                "yes send it": None,
            },
        ),
        (
            "1월 5일 예약을 취소할까요?",
            {"네 예약 취소해주세요": True, "네 예약해주세요": None, "취소하지 마세요": False, "취소": None},
        ),
        (
            "Your order 12 will be cancelled. Go ahead?",
            {"yes cancel": True, "yes order it": None, "cancel": None},
        ),
        (
            "Book this?",
            {
                "yes, cancel it": None,
                "네 취소해주세요": None,
                "cancel": False,
                "취소": False,
                "yes book it": True,
                "book it": True,
                "don't cancel": None,
            },
        ),
        ("Book this? You can cancel until Monday.", {"yes cancel it": None, "cancel": False}),
        ("Renew this loan?", {"yes, renew it": True, "yes, return it": None, "don't renew": False}),
        ("대출을 연장할까요?", {"네 연장해주세요": True, "네 반납해주세요": None}),
        ("Delete this address?", {"yes delete it": True, "keep it": False}),
        ("Dr. Kim, Tuesday 2 PM. Shall I book it?", {"yes book it": True}),
        ("Tuesday at 2 with Dr. Kim. Book it?", {"yes book it": True, "tuesday": None}),
    ],
)
def test_an_echoed_verb_agrees_only_to_its_own_question(action, answers):
    assert {text: yes_or_no(text, action) for text in answers} == answers


@pytest.mark.parametrize(
    ("labels", "answers"),
    [
        (
            ["강남점", "홍대점", "Seoul Station branch"],
            {
                "2": 1,
                "2번": 1,
                "#2": 1,
                "２번이요": 1,
                "2.": 1,
                "no. 2": 1,
                "option 3 please": 2,
                "the second one": 1,
                "두 번째": 1,
                "두번째 걸로 할게요": 1,
                "첫번째요": 0,
                "last": 2,
                "the last one": 2,
                "마지막 거": 2,
                "one": 0,
                "number one": 0,
                "two": 1,
                "홍대": 1,
                "강남점으로 해주세요": 0,
                "station": 2,
                "seoul staton": 2,
                "2시": None,
                "2 people": None,
                "4": None,
                "0": None,
                "-1": None,
                "1 or 2": None,
                "no, 2": None,
                "not the first": None,
                "강남 말고": None,
                "강남점 주차 돼요": None,
                "강낭점": None,
                "점": None,
                "2?": None,
                "": None,
                "that one": None,
                "yes": None,
            },
        ),
        (
            ["4", "2", "1"],
            {"2": 1, "1": 2, "1 please": 2, "one": 2, "four": 0, "the first one": 0, "#1": 0, "1번": 0},
        ),
        (
            ["Tue 5 Jan, 2:00 PM", "Tue 5 Jan, 2:30 PM", "Wed 6 Jan, 10:00 AM"],
            {
                "2:30": 1,
                "2시": 0,
                "at 2": 0,
                "the 2pm one": 0,
                "wednesday": 2,
                "tuesday": None,
                "tuesday at 2:30": 1,
                "3pm": None,
                "after 2pm": None,
            },
        ),
        (["1월 5일 (화) 14:00", "1월 6일 (수) 14:00"], {"수요일이요": 1, "6일": 1, "2시": None}),
        (["lisinopril 10 MG", "lisinopril 20 MG"], {"lisinopril": None, "the 20mg one": 1, "20": 1}),
        (["Same", "Same"], {"same": None, "2": 1}),
        (["Yes", "No"], {"yes": 0, "no": 1}),
        ([], {"1": None, "last": None}),
    ],
)
def test_a_choice_is_picked_only_when_one_is_meant(labels, answers):
    assert {text: pick(text, labels) for text in answers} == answers
