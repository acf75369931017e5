import unicodedata
from datetime import date

from handrail.graphs import reading
from hypothesis import given, settings
from hypothesis import strategies as st

TODAY = date(2027, 1, 6)
PIECES = [
    *[
        "0",
        "1",
        "2",
        "12",
        "31",
        "99",
        "2027",
        "4111",
        "900101",
        "1234567",
        "99999999999999999",
        "٣",
        ".",
        ",",
        ":",
        "/",
        "-",
        "~",
        "@",
        "#",
        "₩",
        "$",
        "§",
        "º",
        "(",
        ")",
        "a.com",
        "x@y.kr",
    ],
    *[
        "만",
        "천",
        "억",
        "십",
        "이",
        "오",
        "원",
        "월",
        "일",
        "시",
        "분",
        "반",
        "전",
        "후",
        "두",
        "네",
        "열",
        "명",
        "둘이",
        "말고",
        "다음주",
        "주말",
        "내일",
        "화요일",
        "오후",
        "밤",
        "어른",
        "번째",
    ],
    *[
        "one",
        "twenty",
        "first",
        "hundred",
        "thousand",
        "a",
        "k",
        "and",
        "to",
        "at",
        "the",
        "th",
        "of",
        "may",
        "next",
        "week",
        "monday",
        "pm",
        "quarter",
        "past",
        "not",
        "no",
        "yes",
        "for",
    ],
    *[" "] * 20,
]
chat = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
anything = chat | st.text(st.characters(exclude_categories=()), max_size=30)
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def read_all(text, today=TODAY):
    alone = (
        reading.language,
        reading.yes_or_no,
        reading.times,
        reading.day_part,
        reading.amounts,
        reading.foreign_money,
        reading.head_count,
        reading.numbers,
        reading.phones,
        reading.mask,
    )
    return [
        *(read(text) for read in alone),
        *(read(text, today) for read in (reading.dates, reading.date_range, reading.unread_time)),
        reading.dates(text, today, past=True),
        reading.yes_or_no("yes", text),
        reading.pick(text, ["2", "오후 2시", ""]),
        reading.named(text, ["may 10", text]),
        reading.mentions(text, {1: ["만", "monday"], 2: [text]}),
    ]


@quick
@given(anything, st.dates())
def test_any_text_reads_the_same_however_it_was_encoded(text, today):
    text = reading.clean(text)
    wide = "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)
    assert read_all("\x00" + unicodedata.normalize("NFD", wide) + "\ud800", today) == read_all(text, today)


@quick
@given(anything)
def test_cleaning_and_masking_twice_changes_nothing(text):
    cleaned, masked = reading.clean(text), reading.mask(text).text
    assert reading.clean(cleaned) == cleaned == cleaned.encode().decode()
    assert reading.mask(masked).text == masked


@quick
@given(st.dates(date(2000, 1, 1), date(2099, 12, 31)), st.times())
def test_a_written_date_and_time_read_back(day, time):
    time = time.replace(second=0, microsecond=0)
    hour, half = time.hour % 12 or 12, "오후" if time.hour >= 12 else "오전"
    texts = [f"{day} {time:%H:%M}", f"{day:%A, %B} {day.day}, {day.year} at {hour}:{time:%M %p}"]
    if time.hour:
        texts.append(f"{day.year}년{day.month}월{day.day}일{half}{hour}시{time.minute}분")
    for text in texts:
        assert (reading.dates(text, TODAY), reading.times(text)) == ([day], [time]), text


@quick
@given(st.integers(10, 99_999_999).map(lambda number: number * 10))
def test_a_written_amount_reads_back(won):
    def spoken(group):
        pairs = zip(f"{group:04}", ("천", "백", "십", ""), strict=True)
        return "".join(" 일이삼사오육칠팔구"[int(digit)] + scale for digit, scale in pairs if digit != "0")

    groups = [(won // 10**8, "억"), (won // 10**4 % 10**4, "만"), (won % 10**4, "")]
    for write in (str, spoken):
        text = " ".join(write(group) + scale for group, scale in groups if group) + "원"
        assert reading.amounts(text) == [won], text
    assert reading.amounts(f"₩{won:,}") == [won]


@quick
@given(st.sampled_from(["yes", "네", "ok", "👍"]), chat, st.sampled_from(["?", " but", " 근데", " 3", " no"]))
def test_a_yes_with_doubt_after_it_is_never_a_yes(yes, middle, doubt):
    assert reading.yes_or_no(f"{yes} {middle}{doubt}") is not True
