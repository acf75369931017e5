from itertools import product

import pytest
from handrail.tools.domains.care.directions import directions


def dose(value, unit, kind=None):
    typed = {"type": {"coding": [{"code": kind}]}} if kind else {}
    if isinstance(value, tuple):
        ends = {end: {"value": v, "unit": unit} for end, v in zip(("low", "high"), value, strict=True) if v}
        return {**typed, "doseRange": ends}
    return {**typed, "doseQuantity": {"value": value, "unit": unit}}


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ([dose(1, "tablet", kind) for kind in ("calculated", "admin-amount", "ordered")], "1 tablet"),
        (
            [dose(1000, "mg", "calculated"), dose(2, "tablet", "admin-amount"), dose(1, "g", "ordered")],
            "2 tablet (1 g)",
        ),
        ([dose(2, "puff(s)"), dose(2, "Puffs")], "2 puff(s)"),
        ([dose(487.5, "mg", "calculated"), dose(500, "mg", "ordered")], "500 mg"),
        ([dose(15, "mg/kg", "ordered"), dose(300, "mg", "calculated")], "300 mg"),
        ([dose(10, "unit", "ordered"), dose(0.1, "mL", "admin-amount")], "10 unit (0.1 mL)"),
        ([dose((1, 2), "tablet", "ordered"), dose((1, 2), "tablet", "calculated")], "1–2 tablet"),
        ([dose((1, None), "tablet")], "≥ 1 tablet"),
        ([dose((None, 2), "tablet")], "≤ 2 tablet"),
        ([dose(1, "tablet"), dose(2, "tablet")], None),
        ([dose(5, "mg", "ordered"), dose(10, "mg", "calculated")], None),
        ([dose(5, "mg", "ordered"), dose(5, "mcg", "calculated")], None),
        ([dose((1, 2), "tablet"), dose(1, "tablet")], None),
        ([dose(2, "tablet"), dose(5, "mL")], None),
    ],
)
def test_a_dose_is_shown_once_or_not_at_all(entries, shown):
    assert [part.dose for part in directions([{"doseAndRate": entries}])] == [shown]


def part(tablets, sequence=None, **repeat):
    ordered = {} if sequence is None else {"sequence": sequence}
    return {**ordered, "timing": {"repeat": repeat}, "doseAndRate": [dose(tablets, "tablet")]}


def test_a_taper_is_in_order_and_says_which_parts_run_together():
    week = {"boundsDuration": {"value": 7, "code": "d"}}
    found = directions(
        [part(1, 2, when=["MORN"]), part(3, 1, when=["MORN"], **week), part(2, 1, when=["EVE"])]
    )
    assert [(p.dose, p.order) for p in found] == [
        ("3 tablet", None),
        ("2 tablet", "alongside"),
        ("1 tablet", "after"),
    ]


@pytest.mark.parametrize(("second", "shown"), [(1, "1 tablet"), (2, None)])
def test_instructions_for_the_same_times_are_one_dose(second, shown):
    assert [p.dose for p in directions([part(1, when=["HS"]), part(second, when=["HS"])])] == [shown]


def test_two_times_of_day_are_not_called_once_a_day():
    [found] = directions([part(1, when=["MORN", "EVE"], period=1, periodUnit="d")])
    assert (found.times, found.when) == ("", ["MORN", "EVE"])


def every(frequency, period, unit, **more):
    return {"repeat": {"frequency": frequency, "period": period, "periodUnit": unit, **more}}


@pytest.mark.parametrize(
    ("timing", "unclear"),
    [
        (every(1, 1, "d", when=["MORN", "EVE"]), True),
        (every(3, 1, "d", timeOfDay=["08:00:00", "20:00:00"]), True),
        (every(1, 8, "h", when=["HS"]), True),
        (every(1, 1, "wk", dayOfWeek=["mon", "thu"]), True),
        (every(3, 1, "wk", dayOfWeek=["mon"]), True),
        (every(1, 2, "d", dayOfWeek=["mon"]), True),
        (every(0, 1, "d"), True),
        (every(3, 1, "d", frequencyMax=2), True),
        (every(1, 1, "d", boundsPeriod={"start": "2027-03-05", "end": "2027-03-01"}), True),
        (every(3, 1, "d") | {"code": {"coding": [{"code": "BID"}]}}, True),
        (every(1, 12, "h") | {"code": {"coding": [{"code": "BID"}]}}, False),
        (every(1, 1, "d", when=["MORN", "ACM"]), False),
        (every(3, 1, "d", when=["PC"]), False),
        (every(1, 12, "h", timeOfDay=["08:00:00", "20:00:00"]), False),
        (every(3, 1, "wk", dayOfWeek=["mon", "wed", "fri"], when=["MORN"]), False),
        (every(1, 2, "wk", dayOfWeek=["mon"]), False),
    ],
    ids=str,
)
def test_a_schedule_that_contradicts_itself_is_not_given(timing, unclear):
    [found] = directions([{"timing": timing}])
    assert (found.dose is None, not found.times) == (unclear, unclear)


@pytest.mark.parametrize(
    ("medication", "tablets", "shown"),
    [
        ("Prednisone 5 mg tablet", 1, None),
        ("Prednisone 5 mg tablet", 2, "2 tablet (10 mg)"),
        ("Amlodipine 5 mg / Benazepril 10 mg tablet", 1, "1 tablet (10 mg)"),
        ("Prednisone", 1, "1 tablet (10 mg)"),
    ],
)
def test_a_count_and_a_mass_must_agree_with_the_strength(medication, tablets, shown):
    entries = [dose(tablets, "tablet", "admin-amount"), dose(10, "mg", "ordered")]
    assert [found.dose for found in directions([{"doseAndRate": entries}], medication)] == [shown]


DAILY, TWICE, WEEKLY = every(1, 1, "d"), every(2, 1, "d"), every(1, 1, "wk")
MONDAYS = every(1, 1, "d", dayOfWeek=["mon"])
FIVE_DAYS = every(1, 1, "d", boundsDuration={"value": 5, "code": "d"})


def is_quoted(text, timing, amount, unit="tablet", field="text"):
    dosage = {field: text, "timing": timing, "doseAndRate": [dose(amount, unit)]}
    return directions([dosage], "Warfarin 5 mg tablet")[0].dose is not None


@pytest.mark.parametrize("field", ["text", "patientInstruction"])
@pytest.mark.parametrize(
    "case",
    [
        ("Take 6 tablets once a week", DAILY, 6),
        ("Take weekly, not daily", DAILY, 6),
        ("Take 6 tablets every Monday", DAILY, 6),
        ("Take 1 tablet daily", DAILY, 2),
        ("Take 1 tablet daily", TWICE, 1),
        ("Take 1 tablet daily", WEEKLY, 1),
        ("Take 1 tablet daily", MONDAYS, 1),
        ("Take 1 tablet daily", DAILY, 10, "mg"),
        ("Take 1 tablet daily. No more than 2 tablets.", DAILY, 2),
        ("One daily", DAILY, 2, ""),
        ("Half a tablet each morning", DAILY, 1),
        ("Take 10 mg", DAILY, 1),
        ("Take 50 mcg", DAILY, 50, "mg"),
        ("Take 2 tablets twice daily", TWICE, 1),
        ("Take 5 mL", DAILY, 15, "mL"),
        ("1 tab po tid", TWICE, 1),
        ("Every other day", DAILY, 1),
        *(
            (f"4 tabs po {often}", DAILY, 4)
            for often in ("qweek", "q wk", "q7d", "qmo", "every Mon", "1x/wk")
        ),
        ("Take 1 tablet on Monday, Wednesday and Friday", DAILY, 1),
        ("1 tablet Tue/Thu/Sat", DAILY, 1),
        ("월, 수, 금 1정", DAILY, 1),
        ("q8h", {"code": {"coding": [{"code": "BID"}]}}, 1),
        ("Once a day", {"repeat": {"when": ["MORN", "EVE"]}}, 1),
        ("At bedtime", every(1, 1, "d", when=["MORN"]), 1),
        ("Daily for ten days", FIVE_DAYS, 1),
        ("주 1회 6정 복용", DAILY, 6),
        ("1회 1정, 1일 3회", TWICE, 1),
        ("하루 한 번 반 알", DAILY, 1),
    ],
    ids=lambda case: case[0],
)
def test_words_that_contradict_the_fields_leave_no_dose(case, field):
    assert not is_quoted(*case, field=field)


@pytest.mark.parametrize(
    "case",
    [
        ("Take as directed, with 250 mL of water", DAILY, 5, "mL"),
        ("Take 6 tablets once a week", WEEKLY, 6),
        ("Take 6 tablets once a week", MONDAYS, 6),
        ("Once daily on Mondays", every(1, 1, "wk", dayOfWeek=["mon"]), 1),
        ("Every four to six hours (qualifier value)", every(4, 1, "d"), 1, ""),
        ("Every 12 hours", TWICE, 1),
        ("Monthly", every(1, 4, "wk"), 1),
        ("Take two 5 mg tablets daily", DAILY, 10, "mg"),
        ("Warfarin 5 mg: take 2 tablets daily", DAILY, 2),
        ("Take 1½ tablets", DAILY, 7.5, "mg"),
        ("Take one and a half tablets", DAILY, 1.5),
        ("Take one-half tablet", DAILY, 0.5),
        ("Take 1-2 tablets once or twice a day", TWICE, 2),
        ("Take 10,000 mcg", DAILY, 0.01, "g"),
        ("Two tablets daily", TWICE, 1),
        ("One tablet every morning and one every evening", TWICE, 1),
        ("One tablet daily with meals", every(3, 1, "d"), 1),
        ("One tablet half an hour before food for a week", TWICE, 1),
        ("As needed. Do not exceed 8 tablets a day.", every(1, 6, "h"), 2),
        ("2 tablets twice a day for 3 days, then 1 tablet daily for 5 days", FIVE_DAYS, 1),
        ("1일 1회 2정", DAILY, 2),
        ("1회 1캡슐, 1일 3회 식후에 7일간 복용하세요.", every(3, 1, "d"), 1, "capsule"),
        ("1일 2정을 2회 나누어 복용", TWICE, 1),
        ("하루 4정을 넘기지 마세요.", TWICE, 1),
    ],
    ids=lambda case: case[0],
)
def test_words_that_agree_or_say_nothing_comparable_are_quoted(case):
    assert is_quoted(*case)


LIQUID, INHALER = "Amoxicillin 250 mg/5 mL suspension", "Albuterol 0.09 MG/ACTUAT inhaler"


@pytest.mark.parametrize(
    ("medication", "ordered", "unit", "right", "wrong"),
    [
        ("Digoxin 0.05 mg/mL", (50, "mcg"), "mL", 1, 10),
        ("Insulin glargine 100 units/mL", (10, "units"), "mL", 0.1, 1),
        ("Heparin 5,000 UNT/ML", (5000, "IU"), "mL", 1, 5),
        (LIQUID, (250, "mg"), "mL", 5, 25),
        (LIQUID, (0.5, "g"), "teaspoons", 2, 1),
        ("Lactulose 10 g per 15 mL", (20, "g"), "mL", 30, 15),
        ("Lidocaine 2% solution", (100, "mg"), "mL", 5, 15),
        (INHALER, (180, "mcg"), "puffs", 2, 4),
        ("Vitamin D 400 IU/drop", (800, "unit"), "drops", 2, 1),
        ("Nicotine 7 mg/24 hr patch", (14, "mg"), "patches", 2, 3),
    ],
)
def test_amounts_must_agree_with_any_strength(medication, ordered, unit, right, wrong):
    def shown(value):
        entries = [dose(*ordered, "ordered"), dose(value, unit, "admin-amount")]
        return directions([{"doseAndRate": entries}], medication)[0].dose

    assert f"{right} {unit}" in shown(right)
    assert shown(wrong) is None


@pytest.mark.parametrize(
    ("medication", "text", "unit", "right", "wrong"),
    [
        (LIQUID, "Take 250 mg", "mL", 5, 25),
        (LIQUID, "Take 1 teaspoon", "mL", 5, 15),
        (LIQUID, "Take 10 mL of the 250 mg per 5 mL liquid", "mg", 500, 250),
        (LIQUID, "Take 250 mg in 100 mL of juice", "mg", 250, 500),
        (INHALER, "Inhale 2 puffs of 90 mcg", "mcg", 180, 360),
        ("Fluticasone 50 mcg/spray", "1 spray in each nostril", "mcg", 100, 400),
    ],
)
def test_words_must_agree_with_any_strength(medication, text, unit, right, wrong):
    found = (directions([{"text": text, "doseAndRate": [dose(n, unit)]}], medication) for n in (right, wrong))
    assert [each.dose for [each] in found] == [f"{right} {unit}", None]


@pytest.mark.parametrize(
    ("dosage", "most", "shown"),
    [
        (part(2, **every(6, 1, "d")["repeat"]), (8, "tablets"), None),
        (part(2, **every(1, 4, "h")["repeat"]), (4, "g"), None),
        (part(2, **every(6, 1, "d")["repeat"]), (4, "doses"), None),
        (part(9, **every(1, 1, "wk")["repeat"]), (8, "tablets"), None),
        (part(2, **every(4, 1, "d")["repeat"]), (4, "g"), "2 tablet"),
        (part(2, **every(1, 4, "h")["repeat"], periodMax=6), (8, "tablets"), "2 tablet"),
        (part((1, 2), **every(6, 1, "d")["repeat"]), (8, "tablets"), "1–2 tablet"),
        (part(2, **every(6, 1, "d")["repeat"]) | {"asNeededBoolean": True}, (8, "tablets"), "2 tablet"),
    ],
)
def test_a_schedule_must_keep_to_its_own_maximum(dosage, most, shown):
    limit = {"numerator": dose(*most)["doseQuantity"], "denominator": {"value": 24, "unit": "h"}}
    assert directions([dosage | {"maxDosePerPeriod": limit}], "Paracetamol 500 mg tablet")[0].dose == shown


@pytest.mark.parametrize(("code", "agrees"), [("weekly", False), ("once a day", True), ("with food", True)])
def test_a_timing_code_in_words_is_compared_with_the_text(code, agrees):
    assert is_quoted("Take 1 tablet daily", {"code": {"text": code}}, 1) is agrees


def daily(amount, unit, **more):
    return {"timing": DAILY, "doseAndRate": [dose(amount, unit)], **more}


@pytest.mark.parametrize(
    ("parts", "quoted"),
    [
        ([daily(1, "tablet", text="One daily"), daily(5, "mg", route={"text": "oral"})], False),
        ([daily(1, "tablet", text="In the morning"), daily(1, "tablet", text="At night")], True),
        ([daily(1, "tablet", sequence=1), daily(1, "tablet", sequence=2, text="Go on")], False),
        ([{"text": "4 tablets once a week", "patientInstruction": "4 tablets daily"}], False),
        ([{"text": "1 tab bid", "patientInstruction": "Take 2 tablets twice a day"}], False),
        ([{"text": "1 tab bid", "patientInstruction": "Take two tablets a day"}], True),
        ([daily(1, "tablet"), daily(5, "mg", timing=every(1, 24, "h"))], False),
        ([daily(1, "tablet"), daily(5, "mg", timing=None, text="5 mg daily")], False),
        ([daily(5, "g")], False),
        ([daily(5, "mcg")], False),
    ],
    ids=str,
)
def test_a_dose_that_is_doubled_disputed_or_in_the_wrong_unit_is_not_quoted(parts, quoted):
    assert all(each.dose is not None for each in directions(parts, "Warfarin 5 mg tablet")) == quoted


def is_shown(*parts, medication="Warfarin 5 mg tablet"):
    return all(each.dose is not None for each in directions(parts, medication))


def between(start, end):
    return every(1, 1, "d", boundsPeriod={"start": f"2027-03-{start}", "end": f"2027-03-{end}"})


WORDINGS = [
    daily(1, "tablet", text="Take 1 tablet daily"),
    daily(5, "mg", route={"text": "oral"}),
    daily(1, "tablet", asNeededBoolean=True),
    part(1, when=["MORN"]),
    {"text": "Take 5 mg daily"},
    {"text": "Take 1 tablet (5 mg total) by mouth daily"},
    {"patientInstruction": "매일 한 알"},
    {"timing": {"code": {"coding": [{"code": "QD"}]}}},
]


@pytest.mark.parametrize("sequences", [(None, None), (None, 1), (1, 1), (1, 2)], ids=str)
def test_one_dose_in_any_two_wordings_is_never_quoted_as_two(sequences):
    assert all(map(is_shown, WORDINGS))
    for pair in product(WORDINGS, repeat=2):
        parts = [each | {"sequence": n} for each, n in zip(pair, sequences, strict=True)]
        assert is_shown(*parts) == (parts[0] == parts[1]), parts


@pytest.mark.parametrize(
    ("one", "other", "apart"),
    [
        (part(1, dayOfWeek=["mon"]), part(2, dayOfWeek=["tue"]), True),
        (part(1, dayOfWeek=["mon"]), part(2, dayOfWeek=["mon", "tue"]), False),
        (part(1, timeOfDay=["08:00:00"]), part(1, when=["HS"]), True),
        (part(1, timeOfDay=["08:00:00"]), part(1, when=["ACM"]), False),
        (daily(2, "tablet", timing=between(10, 14)), daily(1, "tablet", timing=between(15, 20)), True),
        (
            daily(2, "tablet", timing=between(10, 16), sequence=1),
            daily(1, "tablet", timing=between(15, 20), sequence=2),
            False,
        ),
        (daily(2, "tablet", timing=FIVE_DAYS, sequence=1), daily(1, "tablet", sequence=2), True),
        (daily(2, "tablet", timing=FIVE_DAYS), daily(1, "tablet"), False),
        ({"text": "2 daily for 3 days", "sequence": 1}, {"text": "1 daily", "sequence": 2}, True),
        ({"text": "1 tablet twice a day, from the morning"}, {"text": "1 tablet at night"}, False),
        ({"text": "1 tablet daily, not in the morning"}, {"text": "1 tablet at night"}, False),
        ({"text": "1 tablet daily, INR 2-3", "sequence": 1}, {"text": "5 mg daily", "sequence": 2}, False),
        ({"text": "Tome una tableta"}, {"text": "Tome cinco miligramos"}, False),
    ],
)
def test_parts_are_quoted_only_if_they_cannot_fall_due_together(one, other, apart):
    assert is_shown(one, other) == apart


def test_a_remark_is_not_a_second_part():
    found = directions([daily(1, "tablet", sequence=1), {"sequence": 1, "text": "Take with food"}])
    assert [(each.dose, each.numbered, each.order) for each in found] == [
        ("1 tablet", False, None),
        ("", False, None),
    ]


@pytest.mark.parametrize(
    ("unit", "code", "agrees"),
    [
        *(("mg", code, False) for code in ("ug", "g", "mL", "mg/kg", "{tbl}", "258685003")),
        *(("mcg", "ug", True), ("㎎", "mg", True), ("mg", "258684004", True), ("units", "[iU]", True)),
        *(
            ("tablet", "mg", False),
            ("tablet", "{puff}", False),
            ("tsp", "mL", False),
            ("", "428673006", False),
        ),
        *(
            ("tablet", "TAB", True),
            ("caplet", "{tbl}", True),
            ("tablet", "428673006", True),
            ("puff", "1", True),
        ),
    ],
)
def test_the_unit_that_is_shown_is_the_one_that_is_coded(unit, code, agrees):
    quantity = {"value": 2, "unit": unit, "code": code}
    assert is_shown({"doseAndRate": [{"doseQuantity": quantity}]}, medication="Levothyroxine") == agrees


@pytest.mark.parametrize(
    "name",
    [
        "50 mcg",
        "50 micrograms",
        "50㎍",
        "0.05 MG Oral Tablet",
        "50 mcg (0.05 mg)",
        "25 mcg/mL",
        "50 mcg / liothyronine 10 mcg",
    ],
)
def test_a_dose_in_the_wrong_unit_is_caught_whatever_the_form(name):
    for unit in ("mcg", "mg"):
        for dosage in (daily(50, unit), {"text": f"Take 50 {unit} daily"}):
            assert is_shown(dosage, medication=f"Levothyroxine {name}") == (unit == "mcg")


@pytest.mark.parametrize(
    ("medication", "dosage", "shown"),
    [
        ("Diclofenac 1% gel", daily(4, "g"), True),
        ("Oxycodone/acetaminophen 5/325 mg tablet", daily(5, "mg"), True),
        ("Warfarin 5 mg tablet", daily(1, ""), True),
        ("Warfarin 5 mg tablet", daily(5, ""), False),
        ("Warfarin 5 mg tablet", daily(2, "", text="Take 2 tablets"), True),
        ("Morphine 10 mg/5 mL", daily(1, ""), False),
        ("Morphine 10 mg/5 mL", {"text": "Take 5 mL (5 mg)"}, False),
        ("Morphine 10 mg/5 mL", {"text": "Take 5 mL (10 mg)"}, True),
    ],
)
def test_a_dose_is_quoted_if_it_can_mean_only_one_amount(medication, dosage, shown):
    assert is_shown(dosage, medication=medication) == shown


CODED, MG = {"coding": [{"code": "12345"}]}, {"value": 5, "unit": "mg"}
UNREAD = {"extension": [{"url": "urn:x", "valueInteger": 21}]}


@pytest.mark.parametrize(
    "member",
    [
        UNREAD,
        *({name: MG} for name in ("maxDosePerAdministration", "maxDosePerLifetime", "doseQuantity")),
        *({name: CODED} for name in ("route", "site", "method", "asNeededCodeableConcept")),
        {"additionalInstruction": [CODED]},
        {"maxDosePerPeriod": {"numerator": MG}},
        *({"timing": DAILY | more} for more in (UNREAD, {"code": CODED})),
        *(
            {"timing": every(1, 1, "d", **more)}
            for more in (
                *(UNREAD, {"_frequency": UNREAD}, {"offset": 30}, {"duration": 12}, {"countMax": 3}),
                *({"when": ["LUNCH"]}, {"dayOfWeek": ["Lundi"]}, {"timeOfDay": ["8"]}),
                {"when": ["HS"], "timeOfDay": ["08:00:00"]},
                {"boundsPeriod": {"end": "03/05/21"}},
                {"boundsDuration": {"value": 7}},
                {"boundsDuration": {"value": 7, "unit": "weeks", "code": "d"}},
            )
        ),
        {"timing": {"repeat": {"frequency": 3}}},
        {"timing": {"repeat": {"period": 2, "periodUnit": "d", "when": ["MORN", "EVE"]}}},
        *(
            {"doseAndRate": [entry]}
            for entry in (
                *(dose(0, "mg"), dose(-1, "tablet"), dose(None, "tablet"), dose((2, 1), "tablet")),
                *(dose(10, "mg", "daily-total"), dose(10, "mg/day"), dose(1, "mg/kg"), {"rateQuantity": MG}),
                {"doseRange": {"low": {"value": 1, "unit": "tablet"}, "high": MG}},
            )
        ),
        {"text": "On Tuesdays", "timing": MONDAYS},
    ],
    ids=str,
)
def test_a_member_that_cannot_be_shown_as_it_is_meant_leaves_no_dose(member):
    assert not is_shown(daily(1, "tablet") | member)


@pytest.mark.parametrize(
    ("other", "agrees"),
    [
        *((text, False) for text in ("2 tablets daily", "10 mg daily", "1 tablet twice a day", "At night")),
        *((text, True) for text in ("5 mg daily", "매일 아침 1정", "With food")),
    ],
)
def test_every_wording_of_a_dosage_must_agree_with_the_others(other, agrees):
    for more in ({"patientInstruction": other}, {"additionalInstruction": [{"text": other}]}):
        assert is_shown({"text": "1 tablet every morning", **more}) == agrees


def test_a_count_and_a_mass_in_words_must_fit_the_strength():
    assert [is_shown({"text": f"Take 2 tablets ({mg} mg)"}) for mg in (10, 20)] == [True, False]
