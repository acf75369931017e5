"""An order that may be over, or that staff may have to give, is never resent unseen."""

import pytest
from handrail.tools.domains.care import chart, standing
from handrail.tools.domains.care.fhir.export import export
from handrail.tools.domains.care.fhir.load import load
from handrail.tools.storage.database import Database

from tests.graphs.assistants.care.test_assistant import day, sent
from tests.graphs.assistants.care.test_imported import ENDED, WEEK, category, course
from tests.support import care
from tests.tools.domains.care.test_directions import part

DAILY = {"frequency": 1, "period": 1, "periodUnit": "d"}
ACUTE = {"courseOfTherapyType": {"coding": [{"code": "acute"}]}}


def supply(days, **more):
    return {"dispenseRequest": {"expectedSupplyDuration": {"value": days, "code": "d"}, **more}}


def counted(tablets, repeats=0, **more):
    dispensed = {"quantity": {"value": tablets}, "numberOfRepeatsAllowed": repeats}
    return course(part(1, **DAILY | {"frequency": 3}) | more) | {"dispenseRequest": dispensed}


def effective(end, **more):
    url = "http://hl7.org/fhir/5.0/StructureDefinition/extension-MedicationRequest.effectiveDosePeriod"
    return course(part(1, **DAILY)) | {"extension": [{"url": url, "valuePeriod": {"end": end, **more}}]}


def route(code):
    return {"route": {"coding": [{"system": "http://snomed.info/sct", "code": code}]}}


def written(*texts):
    return [course({"text": text}) for text in texts]


HELD = [
    course(part(1, **ENDED), {"text": "Take with food"}),
    course(part(1, 1, **ENDED), {"sequence": 2, "timing": {"repeat": {"when": ["C"]}}}),
    course(part(1, **WEEK), {"text": "Take with food"}),
    course(part(2, 1, **ENDED), part(1, 2, **WEEK)),
    course(part(1, **WEEK), authored=None),
    course(part(1, boundsDuration={"value": 5, "unit": "sleeps"})),
    course({"timing": {"code": {"text": "ONCE"}}}),
    course(part(1, count=1)),
    course() | supply(5, numberOfRepeatsAllowed=0) | ACUTE,
    course() | supply(30, numberOfRepeatsAllowed=5),
    course() | {"dispenseRequest": {"quantity": {"value": 10}}},
    course() | ACUTE,
    *written("Take 1 tablet daily for 5 days", "1 bid x5d", "Twice a day for a week", "Take once"),
    *written(
        "1일 3회 5일간 복용", "1 comprimido durante 5 días", "Daily until the rash clears", "Single dose"
    ),
    course({"route": {"coding": [{"code": "47625008", "display": "Intravenous"}]}}),
    {"detectedIssue": [{"reference": "DetectedIssue/1"}]},
    {"extension": [{"url": "urn:x.effectiveDosePeriod", "valueString": "Until May"}]},
    {"dispenseRequest": {"expectedSupplyDuration": {"value": 5}}},
    course({"route": {"text": "Intramuscular"}}),
    course({"text": "5 mg IV push"}),
    {"performerType": {"text": "Nurse"}},
    {"performer": {"reference": "Practitioner/d1"}},
]
SENT = [
    *written("Take one tablet once a day", "1-2 tablets every 4 to 6 hours", "1회 1정, 1일 2회 식후 30분"),
    *written("Take 2 at 8 am, 30 minutes before food. No more than 4 tablets in 24 hours", "Once weekly"),
    course({"timing": {"code": {"coding": [{"code": "BID"}]}}}),
    course(part(2, 1, **WEEK), part(1, 2, **DAILY)),
    course(route("26643006")),
    course() | supply(30, validityPeriod={"end": "2999"}),
    {"performer": {"reference": "Patient/p1"}},
    {
        "extension": [{"url": "urn:billing-class", "valueString": "B"}]
    },  # only a modifier can change its meaning
    course({"route": {"text": "Subcutaneous"}}) | category("community"),
]


def is_held(talk):
    talk("Resend my prescription")
    held = talk("yes").actions[0].reason == "needs_approval"
    assert bool(sent(talk.chat)) is not held
    return held


@pytest.mark.parametrize("order", HELD + SENT, ids=str)
def test_any_sign_of_an_end_or_of_staff_needs_approval(imported, order):
    assert is_held(imported(care.patient(), care.request(**order))) is (order in HELD)


@pytest.mark.parametrize(
    ("ago", "order"),
    [
        (3, course({"text": "Take one capsule three times a day for 7 days. Finish the course."})),
        (3, course({"text": "Twice a day for a week"})),
        (3, supply(5) | ACUTE),
        (3, counted(21)),
        (60, counted(90, repeats=2)),
        (60, counted(21, asNeededBoolean=True)),
        (60, effective("2999-01-01")),
        (100, supply(30, numberOfRepeatsAllowed=5)),
    ],
    ids=str,
)
def test_a_course_that_is_still_running_is_resent(chat, imported, ago, order):
    dated = order | {"authoredOn": str(day(chat, -ago))}
    assert not is_held(imported(care.patient(), care.request(**dated)))


def test_a_quantity_that_has_run_out_needs_approval(chat, imported):
    order = counted(21) | {"authoredOn": str(day(chat, -60))}
    assert is_held(imported(care.patient(), care.request(**order)))


def test_an_order_whose_effective_period_has_ended_is_completed(chat, imported):
    imported(care.patient(), care.request(**effective(str(day(chat, -50)))))
    with chat.store.db.read() as db:
        [order] = chart.prescribed(db, "p1")
    assert standing.status(order, chat.services.now()) == "completed"


def test_an_export_keeps_each_doubt(chat, imported, tmp_path):
    imported(care.patient(), *(care.request(f"m{n}", **order) for n, order in enumerate(HELD)))
    export(chat.store.db, tmp_path / "out")
    other = Database(tmp_path / "other")
    load(other, tmp_path / "out")
    with other.read() as db:
        doubts = [standing.is_in_doubt(row, chat.services.now()) for row in chart.prescribed(db, "p1")]
    other.close()
    assert doubts == [True] * len(HELD)


@pytest.mark.parametrize(
    ("repeat", "shown"),
    [
        (DAILY | {"dayOfWeek": ["mon"]}, "Frequency: once, on Mondays only\n"),
        (
            DAILY | {"frequency": 2, "dayOfWeek": ["mon", "thu"]},
            "2 times a day, on Mondays, Thursdays only\n",
        ),
        (DAILY | {"periodUnit": "wk", "dayOfWeek": ["mon"]}, "1 time every week, on Mondays only\n"),
        (DAILY | {"when": ["MORN.early"]}, "When: early morning\n"),
    ],
)
def test_a_schedule_is_worded_as_one_whole(imported, repeat, shown):
    talk = imported(care.patient(), care.request(dosageInstruction=[part(1, **repeat)]))
    assert shown in talk("How do I take the losartan?").text


def test_what_is_only_coded_and_the_start_of_the_order_are_shown(imported):
    dosage = {"timing": {"code": {"coding": [{"code": "Q8H"}]}}, **route("37161004")}
    order = effective("2999-01-01", start="2998-01-01") | course(dosage)
    text = imported(care.patient(), care.request(**order))("How do I take the losartan?").text
    assert all(shown in text for shown in ("When: every 8 hours", "From: 2998-01-01", "Route: rectal"))


def test_an_order_that_is_not_understood_or_has_been_changed_is_unclear(chat, imported):
    miscoded = {"text": "Warfarin 5 mg", "coding": [{"display": "Warfarin Sodium 1 MG Oral Tablet"}]}
    unclear = [
        care.request("m1", "Digoxin", renderedDosageInstruction="Every other day"),
        care.request("m2", "Aspirin", _doNotPerform={"extension": [{"url": "urn:absent"}]}),
        care.request("m3", "Lithium", medicationReference={"display": "Lisinopril"}),
        care.request("m4", medicationCodeableConcept=miscoded),
        care.request("m5", **course(part(2, **DAILY))),
    ]
    newer = care.request("m6", dosageInstruction=[part(1, **DAILY)], substitution={"allowedBoolean": True})
    imported(care.patient(), *unclear, newer)
    with chat.store.db.read() as db:
        found = {row.id: standing.status(row, chat.services.now()) for row in chart.prescribed(db, "p1")}
    assert found == {order["id"]: "unknown" for order in unclear} | {"m6": "active"}
