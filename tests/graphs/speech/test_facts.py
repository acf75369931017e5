import json
from datetime import date

import pytest
from handrail.graphs.speech.facts import unsupported
from hypothesis import given, settings
from hypothesis import strategies as st

TODAY = date(2024, 5, 15)
RECORD = json.dumps(
    {
        "reservation_id": "ZFA04Y",
        "flight_number": "HAT039",
        "date": "2024-05-20",
        "departs": "15:00:00",
        "arrives": "2024-05-20T18:45:00-05:00",
        "price": 1250,
        "fee": 350.5,
        "seat": "21C",
        "payment_id": "credit_card_4421486",
        "total_baggages": 3,
        "zip": "80279",
        "note": "요금 30,000원",
    }
)
POLICY = (
    "Refunds take 5 to 7 business days. A bag costs $50 and may weigh 23 kg. "
    "Cancel within 24 hours for 80% back."
)


def check(text, *sources):
    return unsupported(text, sources or [RECORD, POLICY], TODAY)


@pytest.mark.parametrize(
    "text",
    [
        "The fare is $1,250.00, and the fee is USD 350.50.",
        "Der Preis beträgt 1.250,00 € und die Gebühr 350,50 Euro.",
        "Le tarif est de 1 250 €.",
        "Son mil doscientos cincuenta dólares.",
        "It comes to one thousand two hundred and fifty dollars, or $1.25k.",
        "That is three hundred fifty dollars and fifty cents.",
        "料金は１，２５０ドル、手荷物は五十ドルです。",
        "票价是一千二百五十美元，可退百分之八十。",
        "요금은 3만 원이고, 삼만 원이에요.",
        "You fly on May 20th, that is 20 May 2024, or Monday, May 20, 2024.",
        "It is on 05/20/2024, 20.05.2024, 5/20 or the twentieth of May.",
        "You leave on the 20th, in May 2024.",
        "5월 20일(월) 오후 3시에 출발해서 오후 6시 45분에 도착해요.",
        "2024年5月20日（月）の午後3時に出発します。",
        "航班在五月二十日星期一下午三点起飞。",
        "Sale el lunes 20 de mayo a las tres de la tarde.",
        "Votre vol part le lundi 20 mai à 15h et arrive à 18h45.",
        "Ihr Flug geht um 15 Uhr am Montag, den 20. Mai.",
        "O voo sai na segunda-feira, 20 de maio de 2024, às 15h.",
        "It leaves at 3 PM, 3:00 p.m. or 15:00, and lands at 6:45.",
        "It leaves May 20 at 3pm.",
        "Flight HAT039 is in reservation zfa04y, seat 21C, on the card ending in 1486.",
        "HAT039편은 ZFA04Y 예약에 있어요.",
        "Refunds take five to seven business days (5-7 days, a week at most).",
        "El reembolso tarda de 5 a 7 días hábiles, con un 80 por ciento.",
        "환불은 영업일 기준 5~7일 걸려요.",
        "返金には5〜7営業日かかります。",
        "There is a 24-hour window, and a 23kg limit.",
        "Today is Wednesday, 15 May 2024.",
    ],
)
def test_a_figure_passes_in_any_spelling_of_its_value(text):
    assert check(text) == []


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The fare is $1,205.", "$1,205"),
        ("The fee is $35.", "$35"),
        ("The fare is $12.50.", "$12.50"),
        ("A bag costs €50.", "€50"),
        ("It costs $20.", "$20"),
        ("It costs $2024.", "$2024"),
        ("It costs $45.", "$45"),
        ("It costs $39.", "$39"),
        ("It costs $7.", "$7"),
        ("It costs $3.", "$3"),
        ("It costs $80279.", "$80279"),
        ("You get 50% back.", "50%"),
        ("You have 24 days.", "24 days"),
        ("Refunds take 4 to 7 days.", "4 to 7 days"),
        ("Refunds take two weeks.", "two weeks"),
        ("There are 45 seats left.", "45"),
        ("You fly on May 21.", "May 21"),
        ("You fly on 20 June.", "20 June"),
        ("You fly on May 20, 2025.", "May 20, 2025"),
        ("You fly on Tuesday, May 20.", "May 20"),
        ("You stay May 20-22.", "May 20-22"),
        ("You fly on the 3rd.", "3rd"),
        ("5월 20일(화)에 출발해요.", "5월 20일"),
        ("Sale el martes 20 de mayo.", "20 de mayo"),
        ("O voo sai na quinta-feira, 20 de maio.", "20 de maio"),
        ("航班在5月20日星期三起飞。", "5月20日"),
        ("It leaves at 3 AM.", "3 AM"),
        ("It leaves at 03:00.", "03:00"),
        ("It leaves at 5:00.", "5:00"),
        ("It leaves at noon.", "noon"),
        ("오후 3시 반에 출발해요.", "오후 3시 반"),
        ("Il part à 15h30.", "15h30"),
        ("Your flight is HAT093.", "HAT093"),
        ("Your code is ZFA04.", "ZFA04"),
        ("Your code is SDZQKO.", "SDZQKO"),
        ("수수료는 5만 원이에요.", "5만 원"),
        ("The fee is sixty dollars.", "sixty dollars"),
        ("La tarifa es de cuarenta euros.", "cuarenta euros"),
        ("Die Gebühr beträgt neunzig Euro.", "neunzig Euro"),
        ("手数料は六十ドルです。", "六十ドル"),
        ("手数料は６０ドルです。", "60ドル"),
    ],
)
def test_a_figure_that_no_source_holds_is_returned_as_it_was_worded(text, wrong):
    assert check(text) == [wrong]


@pytest.mark.parametrize(
    "text",
    [
        "1. Pick one of the two flights.\n2. Tell me which one.\n11) That one may be full.",
        "You have 4 bags, and up to 5 may travel on your first booking.",
        "Once you decide, we are here 24/7. One moment, PLEASE.",
        "Que tenga un buen día. Tenha um ótimo dia. Einen schönen Tag!",
        "Sua aula é às segundas.",
        "네, 두 분 모두 가능해요. 좋은 하루 보내세요.",
        "万一の場合も十分な時間があります。一緒に確認しましょう。良い一日を。",
        "请稍等一下，我们一起看看。",
    ],
)
def test_numbering_pronouns_and_small_counts_are_not_figures(text):
    assert check(text, "") == []


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ('{"amount": 120, "currency": "EUR"}', "120 €", "$120"),
        ('{"price_cents": 1999}', "$19.99", "$1999"),
        ('{"return_days": 30}', "30 days", "$30"),
        ('{"rate": 0.15}', "15%", "$15"),
        ('{"at": "09:15"}', "9:15 AM", "9:15 PM"),
        ("The plane has 180 seats.", "180 seats", "$180"),
        ("Open from 9 to 5 pm.", "9 AM", "10 AM"),
        ("Call (415) 555-0134.", "415-555-0134", "415-555-0143"),
        ("Can I come tomorrow?", "Thursday, May 16", "May 17"),
        ("We close on 25 December.", "Wednesday, December 25", "Friday, December 25"),
        ("The limit is $1.2 million.", "$1,200,000", "$1.20"),
        ("限度は1万2000円です。", "¥12,000", "¥2,000"),
        ("Order ORD-4471.", "ORD-4471", "ORD-4417"),
    ],
)
def test_a_source_supports_only_what_its_figure_means(source, right, wrong):
    assert check(f"{right} and {wrong}", source) == [wrong.split(", ")[-1]]


PIECES = [
    *"0123456789.,:/-$ \n만천원월일시十万月日年時İſ",
    "May ",
    "pm",
    "million",
    "mil ",
    "\\u",
    "\\ud800",
    "h",
    "99999999999",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join))
def test_any_text_can_be_checked_and_be_a_source(text):
    assert set(unsupported(text, [text], TODAY)) <= set(unsupported(text, [], TODAY))
