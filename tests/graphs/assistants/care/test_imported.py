"""Conversations about records as hospitals export them."""

import shutil
from datetime import datetime, time, timedelta, timezone

import pytest
import sqlalchemy as sa
from handrail.tools.domains.care import chart, diary, standing, tables
from handrail.tools.domains.care.fhir.convert import SUBSETTED_TAG
from handrail.tools.domains.care.fhir.export import export
from handrail.tools.domains.care.fhir.load import load
from handrail.tools.storage.database import Database

from tests.graphs.assistants.care.test_assistant import day, sent
from tests.support import care
from tests.support.talk import labels
from tests.tools.domains.care.test_directions import dose, part

NEW_YORK = timezone(timedelta(hours=-5))


def category(*codes):
    return {"category": [{"coding": [{"code": code}]} for code in codes]}


def course(*parts, authored="2021-03-01"):
    return {"authoredOn": authored, "dosageInstruction": list(parts)}


ENDED = {"boundsPeriod": {"start": "2021-03-01", "end": "2021-03-05"}}
WEEK = {"boundsDuration": {"value": 7, "unit": "days"}}
NEVER = [
    category("inpatient"),
    {"category": [{"text": "In-patient"}]},
    category("IMP"),
    {"category": [{"text": "입원"}]},
    category("patientspecified"),
    {"reportedBoolean": True, **category("community")},
    {"reportedReference": {"reference": "Patient/p1"}},
    {"intent": "instance-order"},
    {"intent": "plan"},
    {"doNotPerform": True},
    course(part(1, **ENDED)),
    course(part(2, 1, **WEEK), part(1, 2, **WEEK)),
    course({"timing": {"event": ["2021-03-02"]}}),
]


@pytest.mark.parametrize("order", NEVER, ids=str)
def test_what_is_not_for_taking_at_home_now_is_neither_resent_nor_quoted(chat, imported, order):
    talk = imported(care.patient(), care.request(**order))
    for message in ("Resend my losartan prescription", "How do I take the losartan?"):
        assert talk(message).status == "refused"
    assert sent(chat) == []


@pytest.mark.parametrize(
    "order",
    [
        category("discharge"),
        {"reportedBoolean": False, **category("outpatient", "community")},
        course(part(2, 1, **ENDED), part(1, 2)),
        course(part(1, boundsPeriod={"start": "2021-03-01", "end": "2999"})),
        course({"asNeededBoolean": True, **part(1, count=10, frequency=1, period=1, periodUnit="d")}),
    ],
    ids=str,
)
def test_what_is_still_taken_at_home_is_resent(chat, imported, order):
    talk = imported(care.patient(), care.request(**order))
    talk("Resend my prescription")
    talk("yes")
    assert sent(chat) == [("m1", "push"), ("m1", "sms")]


@pytest.mark.parametrize(
    ("ago", "repeat", "order", "held"),
    [
        (3, WEEK, {}, False),
        (12, WEEK, {}, True),
        (3, WEEK, category("outpatient"), True),
        (3, WEEK, category("EMER"), True),
        (3, WEEK, category("community", "ward-stock"), True),
        (3, WEEK, {"category": [{"text": "병동"}]}, True),
        (3, WEEK, {"meta": {"tag": [SUBSETTED_TAG]}}, True),
        (3, {"count": 21, "frequency": 3, "period": 1, "periodUnit": "d"}, {}, False),
        (400, {"count": 21, "frequency": 3, "period": 1, "periodUnit": "d"}, {}, True),
    ],
)
def test_an_order_in_doubt_waits_for_an_operator(chat, imported, ago, repeat, order, held):
    dated = course(part(1, **repeat), authored=str(day(chat, -ago)))
    talk = imported(care.patient(), care.request(**dated, **order))
    talk("Resend my prescription")
    assert (talk("yes").actions[0].reason == "needs_approval", sent(chat) == []) == (held, held)


IN_E1 = {"encounter": {"reference": "Encounter/e1"}}


@pytest.mark.parametrize(
    ("encounter", "order", "held"),
    [
        *((care.encounter(code), IN_E1, True) for code in ("IMP", "ACUTE", "NONAC", "SS", "EMER", "OBSENC")),
        (care.encounter("ward-7"), IN_E1, True),
        (care.encounter("IMP") | {"class": "IMP"}, IN_E1, True),
        (
            care.encounter("AMB"),
            {"encounter": {"reference": "#e1"}, "contained": [care.encounter("SS")]},
            True,
        ),
        (care.encounter("AMB"), IN_E1, False),
        (care.encounter("AMB", "another"), IN_E1, True),
        (care.encounter("IMP", "another"), IN_E1 | category("community"), False),
        (care.encounter("IMP"), IN_E1 | category("discharge"), False),
        (care.encounter("EMER"), IN_E1 | category("community"), False),
    ],
)
def test_an_order_from_a_stay_needs_approval_unless_it_is_for_home(chat, imported, encounter, order, held):
    talk = imported(care.patient(), care.request(**order), encounter)
    talk("Resend my prescription")
    assert (talk("yes").actions[0].reason == "needs_approval", sent(chat) == []) == (held, held)


@pytest.mark.parametrize(
    ("imports", "held"),
    [
        ("IMP order", True),
        ("order IMP", True),
        ("AMB order", False),
        ("order AMB", False),
        ("order AMB order", False),
        ("AMB order IMP", True),
        ("AMB order unreadable", True),
        ("IMP order AMB", False),
    ],
)
def test_an_order_follows_an_encounter_from_another_import(chat, imported, tmp_path, imports, held):
    special = {"order": care.request(**IN_E1), "unreadable": care.encounter("AMB") | {"class": "AMB"}}
    talk = imported(care.patient())
    for name in imports.split():
        load(chat.store.db, care.ndjson(tmp_path / "next.ndjson", special.get(name) or care.encounter(name)))
    talk("Resend my prescription")
    assert (talk("yes").actions[0].reason == "needs_approval", sent(chat) == []) == (held, held)


def test_a_stay_is_remembered_by_an_export_and_by_an_import_that_leaves_it_out(chat, imported, tmp_path):
    imported(care.patient(), care.request(**IN_E1), care.encounter("IMP"))
    load(chat.store.db, care.ndjson(tmp_path / "changes.ndjson", care.request(**IN_E1)))
    export(chat.store.db, tmp_path / "out")
    other = Database(tmp_path / "other")
    load(other, tmp_path / "out")
    with other.read() as db:
        [order] = chart.prescribed(db, "p1")
    other.close()
    assert standing.is_in_doubt(order, chat.services.now())


def test_an_export_keeps_what_bars_a_resend(chat, imported, tmp_path):
    # An order not to give a drug puts every other order for it in doubt, so it is for another.
    another = {"medicationCodeableConcept": {"text": "Aspirin"}}
    orders = [order | another if "doNotPerform" in order else order for order in NEVER]
    imported(care.patient(), *(care.request(f"m{n}", **order) for n, order in enumerate(orders)))
    export(chat.store.db, tmp_path / "out")
    other = Database(tmp_path / "other")
    load(other, tmp_path / "out")
    with other.read() as db:
        statuses = {standing.status(row, chat.services.now()) for row in chart.prescribed(db, "p1")}
    other.close()
    assert statuses == {"inpatient", "reported", "completed"}


def test_doses_that_disagree_go_to_a_pharmacist_unquoted(imported):
    dosage = {"text": "Take 3", "doseAndRate": [dose(3, "tablet"), dose(4, "tablet")]}
    talk = imported(care.patient(), care.request(dosageInstruction=[dosage]))
    text = talk("How do I take the losartan?").text
    assert "do not agree" in text and "Take 3" not in text
    assert [ticket.queue for ticket in talk.tickets()] == ["pharmacist"]


def test_a_taper_is_worded_in_order_with_its_dates(imported):
    parts = [part(1, 2, boundsPeriod={"start": "2021-03-06"}), part(2, 1, **ENDED)]
    talk = imported(care.patient(), care.request(dosageInstruction=parts))
    assert (
        "Until: 2021-03-05\nPart 2, after part 1\nDose: 1 tablet\nFrom: 2021-03-06"
        in talk("How do I take the losartan?").text
    )


def at(chat, ahead, hour):
    return datetime.combine(day(chat, ahead), time(hour), NEW_YORK)


def visit(starts):
    times = {"start": starts.isoformat(), "end": (starts + timedelta(minutes=30)).isoformat()}
    actors = [{"actor": {"reference": who}} for who in ("Patient/p1", "Practitioner/d1")]
    return {"resourceType": "Appointment", "id": "v1", "status": "booked", "participant": actors, **times}


def test_a_visit_keeps_its_own_offset_through_a_search_a_move_and_an_export(chat, imported, tmp_path):
    times = [at(chat, ahead, hour) for ahead in (7, 8) for hour in (9, 14, 16)]
    slots = [care.slot(f"s{n}", starts, starts + timedelta(minutes=30)) for n, starts in enumerate(times)]
    talk = imported(care.patient(), *care.schedule(), *slots, visit(at(chat, 5, 14)))
    [card] = talk("When is my next appointment?").cards
    assert card["starts"] == at(chat, 5, 14).isoformat() and "2:00 PM" in card["label"]
    offered = labels(talk(f"Move my {day(chat, 5)} appointment to {day(chat, 8)} afternoon"))
    assert len(offered) == 2 and "2:00 PM" in offered[0] and "4:00 PM" in offered[1]
    talk("2")
    talk("yes")
    export(chat.store.db, tmp_path / "out")
    assert at(chat, 8, 16).isoformat() in (tmp_path / "out" / "Appointment.ndjson").read_text()


def test_a_visit_written_in_utc_is_shown_in_the_configured_zone(chat, imported):
    starts = at(chat, 5, 14).astimezone(timezone(timedelta()))
    [card] = imported(care.patient(), *care.schedule(), visit(starts))("When is my next appointment?").cards
    assert card["starts"] == starts.astimezone(chat.services.now().tzinfo).isoformat()


def test_records_of_the_first_format_open_and_an_import_completes_them(each_database, home, tmp_path):
    (first := tmp_path / "first").mkdir()
    shutil.copy(tables.MIGRATIONS / "0001_tables.py", first)
    db, now = Database(home, each_database), datetime(2027, 1, 4, tzinfo=timezone(timedelta(hours=9)))
    db.migrate("care", first)
    starts = datetime(2027, 2, 2, 14, tzinfo=NEW_YORK)
    with db.write() as connection:
        old = sa.MetaData()
        old.reflect(connection)
        utc = starts.astimezone(timezone(timedelta()))
        order = {
            "medication": "Heparin injection",
            "status": "active",
            "intent": "order",
            "do_not_perform": False,
        }
        for name, row in {
            "patients": {"id": "p1", "active": True, "deceased": False, "record_numbers": []},
            "prescriptions": {"id": "m1", "patient_id": "p1", "codings": [], "dosage": [], **order},
            "appointments": {
                "id": "v1",
                "patient_id": "p1",
                "starts": utc,
                "ends": utc,
                "status": "booked",
                "changed_here": False,
            },
        }.items():
            connection.execute(old.tables[f"care_{name}"].insert(), {**row, "sample": False})
    tables.migrate(db)

    def seen():
        with db.read() as connection:
            [row], [booked] = chart.prescribed(connection, "p1"), diary.upcoming(connection, "p1", now)
        return (
            standing.status(row, now),
            standing.is_in_doubt(row, now),
            diary.local(booked, now.tzinfo).isoformat(),
        )

    assert seen() == ("active", True, "2027-02-03T04:00:00+09:00")
    load(db, care.ndjson(tmp_path / "again.ndjson", care.request(**category("inpatient")), visit(starts)))
    assert seen() == ("inpatient", True, "2027-02-02T14:00:00-05:00")
    db.close()


def test_an_order_from_before_categories_were_kept_waits_for_approval_even_after_an_export(
    chat, imported, tmp_path
):
    talk = imported(care.patient(), care.request(), care.request("m2", "Digoxin", status="?"))
    with chat.store.db.write() as db:
        db.execute(tables.prescriptions.update().filter_by(id="m1").values(reported=None))
    export(chat.store.db, tmp_path / "out")
    assert load(chat.store.db, tmp_path / "out")["records set aside"] == 1
    talk("Resend my losartan prescription")
    assert (talk("yes").actions[0].reason, sent(chat)) == ("needs_approval", [])


def test_an_infusion_with_no_category_waits_for_an_operator(chat, imported):
    talk = imported(care.patient(), care.request(dosageInstruction=[{"route": {"text": "Intravenous"}}]))
    talk("Resend my prescription")
    assert talk("yes").ticket_id and sent(chat) == []


@pytest.mark.parametrize(
    ("drug", "more"),
    [("Esomeprazole 20 mg", {}), ("Famotidine", {"reasonCode": [{"text": "Omeprazole allergy"}]})],
)
def test_a_name_inside_another_or_in_the_reason_is_not_the_medicine(imported, drug, more):
    talk = imported(care.patient(), care.request("m1", drug, dosageInstruction=[{"text": "Take 3"}], **more))
    assert "Take 3" not in talk("How do I take my omeprazole?").text


def test_the_finished_part_of_a_taper_is_marked_and_one_dose_may_be_spelled_two_ways(imported):
    last = {"sequence": 2, "doseAndRate": [dose(1, "tab"), dose(1, "tablet"), dose(50, "mg")]}
    talk = imported(care.patient(), care.request(**course(part(2, 1, **ENDED), last)))
    text = talk("How do I take the losartan?").text
    assert "Part 1 (this part is over)" in text and text.count("is over") == 1 and "1 tab (50 mg)" in text
