from datetime import date

import pytest
from handrail.graphs.reading import date_range, dates, day_part, times, unread_time

TODAY = date(2027, 1, 6)  # A Wednesday


def days(text, **options):
    return " ".join(f"{day:%m-%d}" if day.year == 2027 else str(day) for day in dates(text, TODAY, **options))


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "01-07",
            "tomorrow|tomorow|내일|낼 3시|Thursday|thrusday|이번 주 목요일|내일(목)"
            "|tomorrow, Thursday|내일 3시 말고 4시|no tomorrow|내일은 안 되나요?",
        ),
        (
            "01-08",
            "모레|내일모레|day after tomorrow|in two days|이틀 뒤에|2일 후|this Friday|금욜|the 8th"
            "|on the eighth|8일에",
        ),
        (
            "01-12",
            "다음 주 화요일 2시 반|다음주화요일2시반|담주 화욜|다음 주 화 2시|nextTuesday|next Tuesday"
            "|Tuesday next week|2027-01-12|2027-01-12T14:30|2027. 1. 12.|1월 12일(화)"
            "|일월 십이일|Tue, Jan 12|12 January 2027|1/12에|Tuesday the 12th|Tue 12 Jan",
        ),
        (
            "01-12",
            "not Monday, Tuesday|월요일 말고 화요일|Monday, no wait, Tuesday|월요일 아니 화요일"
            "|Monday doesn't work, Tuesday?|월요일 3시 말고 화요일 4시|move it from Monday to Tuesday"
            "|월요일에서 화요일로 변경|Tuesday instead of Monday|not Monday or Friday but Tuesday",
        ),
        ("02-05", "the 5th|다음 달 5일|5th of next month|Feb 5|february fifth|2월5일"),
        ("01-25", "1/25|25/01/2027|25/1|January twenty-fifth"),
        ("01-15 01-16", "다음 주 금요일이나 토요일|Friday or Saturday next week|15th or 16th"),
        ("02-10 02-11", "2월 10일이나 11일|Feb 10th or 11th|the 10th or 11th of February|2월에 10일, 11일"),
        ("01-11 01-12", "Monday or Tuesday|월요일이나 화요일"),
        (
            "",
            "01/02|Feb 30|2월 30일|Monday, January 12|3일치|2박 3일로|다친 지 3일|3일 동안|may I come"
            "|the second one|the 2nd floor|I sat in the sun|보낼게요|1/2 cup|after Friday|every Tuesday"
            "|1일 3회|0101-23-45|다음 달 화요일|Tuesday next month|two weeks from tomorrow"
            "|thanks for your help today|it has hurt since yesterday|어제부터 배가 아파요",
        ),
    ],
)
def test_dates_are_read_only_when_certain(expected, texts):
    texts = texts.split("|")
    assert {text: days(text) for text in texts} == dict.fromkeys(texts, expected)


def test_past_resolves_backwards():
    expected = {
        "Monday": "01-04",
        "the 20th": "2026-12-20",
        "12월 30일": "2026-12-30",
        "어제": "01-05",
        "3 days ago": "01-03",
        "last Friday": "01-01",
        "지난주 화요일": "2026-12-29",
        "next Monday": "01-11",
    }
    assert {text: days(text, past=True) for text in expected} == expected


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            "14:00",
            "2시|at 2|두시에|2시 반드시|내일두시|2pm|2 P.M.|14시|two o'clock|오후 2시 2명|3시 말고 2시"
            "|not 3pm, 2pm|at 3, sorry, at 2|March 5 at 2|at 2 tomorrow|2시 예약 가능한 시간"
            "|좋은 아침, 2시요",
        ),
        (
            "14:30",
            "다음 주 화요일 2시 반|두시반|2시 30분|두 시 삼십 분|2:30|2.30pm|230pm|at two thirty"
            "|half past two|2027-01-12T14:30:00|2시반에|2시반될까요|2시30",
        ),
        ("16:15", "quarter past 4 in the afternoon|4:15|a quarter after four"),
        ("12:45", "quarter to 1|1시 15분 전|quarter to one pm"),
        ("11:45", "quarter to 12|quarter to noon|quarter to 12 in the morning"),
        ("20:00", "저녁 8시|tonight at 8|8 in the evening|저녁에 여덟 시|저녁 먹고 8시"),
        ("07:00", "07:00|7am|아침 7시|tomorrow morning at 7"),
        ("12:00", "noon|12pm|낮 12시|정오|12시"),
        (
            "",
            "2시간|25:00|13am|at 2 clinics|2 people|after 3pm|3시 이후|between 2 and 4pm|2-4pm|밤 12시"
            "|2 amoxicillin|가능한 시간|두세 시|at 20,000 won|2시 70분",
        ),
    ],
)
def test_times_are_read_only_when_certain(expected, texts):
    texts = texts.split("|")
    read = {text: " ".join(f"{time:%H:%M}" for time in times(text)) for text in texts}
    assert read == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("next week", "01-11 01-17"),
        ("this week", "01-06 01-10"),
        ("이번 주말", "01-09 01-10"),
        ("다음 주 주말", "01-16 01-17"),
        ("다음주말", "01-16 01-17"),
        ("이번 주 말고 다음 주", "01-11 01-17"),
        ("2월 중에", "02-01 02-28"),
        ("Monday to Thursday", "01-11 01-14"),
        ("11일부터 13일까지", "01-11 01-13"),
        ("다음 주 화요일", ""),
        ("다음 주문", ""),
        ("this week or next month", ""),
    ],
)
def test_a_run_of_days_has_a_first_and_a_last(text, expected):
    assert " ".join(f"{day:%m-%d}" for day in date_range(text, TODAY) or ()) == expected


def test_one_part_of_the_day_is_read():
    expected = {
        "내일 오전": "morning",
        "Good morning! The afternoon please": "afternoon",
        "오전 말고 저녁": "evening",
        "morning or evening": None,
        "가격 낮은 곳": None,
    }
    assert {text: day_part(text) for text in expected} == expected


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        (
            True,
            "01/02|Feb 30|25:00|after 3|3시 이후|추석 지나고|end of the year|any day but not Monday"
            "|Monday, January 12|in 2 hours|평일|2-4pm|sometime in march or at 1430|Jan 12-14|두세 시"
            "|first Monday of May|Tuesday next month|tomorrow 3|내일 오후 3",
        ),
        (
            False,
            "hello|다음 주 화요일 2시 반|next week|tomorrow morning|not Monday, Tuesday|the 2nd one"
            "|010-1234-5678|2만 원 4인분|may I book|lisinopril 10 MG|tonight at 8",
        ),
    ],
)
def test_what_cannot_be_read_is_noticed(expected, texts):
    texts = texts.split("|")
    assert {text: unread_time(text, TODAY) for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("towards the end of next month", "04-24 04-30"),
        ("early in May", "05-01 05-10"),
        ("mid-June", "06-11 06-20"),
        ("at the end of the month", "03-25 03-31"),
        ("4월 중순에", "04-11 04-20"),
        ("다음 주 초에", "03-15 03-16"),
        ("이번 달 말고 다음 달", "04-01 04-30"),
    ],
)
def test_a_part_of_a_week_or_month_is_a_range(text, expected):
    assert " ".join(f"{day:%m-%d}" for day in date_range(text, date(2027, 3, 8))) == expected


def test_a_pair_of_decimals_is_no_date():
    assert dates("the 0.12/0.15 mg ring, or the 2.5/5.5 one", date(2027, 1, 3)) == []
