import json
import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
from handrail.tools.domains.care import chart, periods, standing, tables
from handrail.tools.domains.care.fhir import files
from handrail.tools.domains.care.fhir.export import export
from handrail.tools.domains.care.fhir.load import load
from handrail.tools.domains.care.sample import open_clinic
from handrail.tools.storage.database import Database

from tests.support.care import ndjson, patient, request

NOW = datetime(2027, 3, 3, 8, tzinfo=ZoneInfo("Asia/Seoul"))


def everything(db):
    with db.read() as connection:
        return {
            table.name: connection.execute(sa.select(table).order_by(*table.primary_key)).all()
            for table in tables.metadata.sorted_tables
        }


def prescribed(db, user="p1"):
    with db.read() as connection:
        return chart.prescribed(connection, user)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data.ndjson"


def test_importing_twice_changes_nothing(db, file):
    ndjson(file, request(), patient(), {"resourceType": "Encounter", "id": "e"})
    assert load(db, file) == {"patients": 1, "prescriptions": 1}
    before = everything(db)
    load(db, file)
    assert everything(db) == before


def test_a_bundle_resolves_urn_conditional_and_contained_references(db, tmp_path):
    npi = {"identifier": [{"system": "urn:npi", "value": "77"}], "name": [{"text": "Dr. Oh"}]}
    mine = {"subject": {"reference": "urn:uuid:u-1"}, "drug": None}
    entries = {
        "urn:uuid:u-1": patient(),
        "urn:uuid:u-2": {"resourceType": "Medication", "code": {"coding": [{"display": "Warfarin 2 MG"}]}},
        "urn:uuid:u-3": {"resourceType": "Practitioner", **npi},
        "urn:uuid:u-4": request(
            medicationReference={"reference": "urn:uuid:u-2"},
            requester={"reference": "Practitioner?identifier=urn:npi%7C77"},
            **mine,
        ),
        "urn:uuid:u-5": request(
            "m2",
            contained=[{"resourceType": "Medication", "id": "x", "code": {"text": "Digoxin"}}],
            medicationReference={"reference": "#x"},
            **mine,
        ),
    }
    bundle = {
        "resourceType": "Bundle",
        "entry": [{"fullUrl": url, "resource": r} for url, r in entries.items()],
    }
    (tmp_path / "b.json").write_text(json.dumps(bundle, indent=1))
    load(db, tmp_path / "b.json")
    assert [(r.medication, r.prescriber) for r in prescribed(db)] == [
        ("Warfarin 2 MG", "Dr. Oh"),
        ("Digoxin", None),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"resourceType": "Patient", "id": "p2"', "not valid JSON"),
        ('{"id": "p2"}', "no resourceType"),
        ('{"resourceType": "Patient", "id": "p2", "id": "p3"}', "given twice"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "nested too deeply"),
        (request("m 2"), "MedicationRequest.id"),
        (request("m2", subject={"reference": "urn:uuid:gone"}), "its patient is not known"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_line_is_named_and_nothing_is_imported(db, file, line, cause):
    ndjson(file, patient(), request())
    with file.open("a") as out:
        out.write(f"\n{line if isinstance(line, str) else json.dumps(line)}\n")
    with pytest.raises(ValueError, match=f"data.ndjson, line 4: .*{cause}"):
        load(db, file)
    assert not any(everything(db).values())


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (request("m2", status="current"), "MedicationRequest.status"),
        (request("m2", authoredOn="03/04/2026"), "should be a date"),
        (request("m2", authoredOn="2026-02-30"), "authoredOn"),
        (request("m2", owner="nobody"), "Patient that is not in the files"),
        (request("m2", drug=None), "does not name its medication"),
        (request("m2", modifierExtension=[{"url": "urn:x"}]), "modifierExtension"),
        (request("m2", implicitRules="urn:x"), "implicitRules"),
        (request(status="stopped"), "differs from the one at"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_record_is_named_and_set_aside_where_its_patient_sees_it(db, file, caplog, record, cause):
    counts = load(db, ndjson(file, patient(), request(), request("good"), record))
    assert counts["records set aside"] == 1
    assert re.search(f"data.ndjson, line 4: .*{cause}", caplog.text)
    owner = record["subject"]["reference"].removeprefix("Patient/")
    assert {row.id: row.status for row in prescribed(db, owner)}[record["id"]] == "unreadable"
    assert {row.id: row.status for row in prescribed(db)}["good"] == "active"


def test_a_stored_record_that_turns_unreadable_is_kept_out_of_use_until_it_is_mended(db, file):
    good = [patient(), request(dosageInstruction=[{"text": "One daily"}])]
    load(db, ndjson(file, *good))
    before = everything(db)
    load(db, ndjson(file, patient(DeceasedBoolean=True), request(status="current")))
    assert [(row.status, row.dosage) for row in prescribed(db)] == [("unreadable", [{"text": "One daily"}])]
    assert [(row.active, row.name) for row in everything(db)["care_patients"]] == [(False, "이하늘")]
    load(db, ndjson(file, *good))
    assert everything(db) == before


def test_files_with_nothing_usable_are_refused(db, file):
    with pytest.raises(ValueError, match=r"line 1: .*Import the folder that holds both"):
        load(db, ndjson(file, request()))
    assert not any(everything(db).values())


def test_a_bad_entry_of_a_bundle_is_named_by_its_own_line(db, tmp_path, caplog):
    entries = [{"resource": item} for item in (patient(), request(status="?"))]
    text = json.dumps({"resourceType": "Bundle", "entry": entries}, indent=2)
    (tmp_path / "b.json").write_text(text)
    line = next(n for n, content in enumerate(text.splitlines(), 1) if "MedicationRequest" in content)
    load(db, tmp_path / "b.json")
    assert f"b.json, line {line}:" in caplog.text


def test_cp949_needs_its_option_and_a_byte_order_mark_needs_none(db, file):
    ndjson(file, {"resourceType": "Patient", "id": "p1"}, request(drug="타이레놀정"), encoding="cp949")
    with pytest.raises(ValueError, match=r"line 2: .*--encoding cp949"):
        load(db, file)
    load(db, file, encoding="cp949")
    before = everything(db)
    file.write_text(file.read_text("cp949") + "\n", "utf-8-sig", newline="\r\n")
    load(db, file)
    assert everything(db) == before
    assert prescribed(db)[0].medication == "타이레놀정"


def test_control_codes_and_unbreakable_spaces_do_not_reach_a_name(db, file):
    load(db, ndjson(file, patient(), request(drug="\x1b[32mChloral\xa0hydrate\x1b[0m\x07")))
    assert (prescribed(db)[0].medication, chart.is_controlled(prescribed(db)[0])) == ("Chloral hydrate", True)


def test_newer_records_update_and_older_ones_do_not(db, file):
    for status, updated in [("active", "01"), ("stopped", "03"), ("active", "02")]:
        load(
            db,
            ndjson(
                file, patient(), request(status=status, meta={"lastUpdated": f"2027-{updated}-01T00:00:00Z"})
            ),
        )
    assert prescribed(db)[0].status == "stopped"


def test_only_real_orders_are_prescriptions(db, file):
    others = [request("a", intent="proposal"), request("b", doNotPerform=True), request("c", status="draft")]
    load(db, ndjson(file, patient(), request(), *others))
    assert [row.id for row in prescribed(db)] == ["m1"]


@pytest.mark.parametrize(
    ("end", "status"),
    [("2027-03-03", "active"), ("2027-03-02", "expired"), ("2027-03", "active"), ("2026", "expired")],
)
def test_a_prescription_is_good_until_the_end_of_its_validity_period(db, file, end, status):
    load(db, ndjson(file, patient(), request(dispenseRequest={"validityPeriod": {"end": end}})))
    assert standing.status(prescribed(db)[0], NOW) == status


def test_a_utc_time_is_dated_in_the_clinics_zone():
    assert periods.day("2027-03-02T23:30:00Z", NOW.tzinfo) == date(2027, 3, 3)
    assert periods.day("2027-03-02T23:30:00-05:00", NOW.tzinfo) == date(2027, 3, 2)


@pytest.mark.parametrize(
    ("concept", "controlled"),
    [
        ({"text": "Acetaminophen 325 MG / oxyCODONE 5 MG"}, True),
        ({"text": "스틸녹스정10밀리그램"}, True),
        ({"text": "Brand X", "coding": [{"system": "http://www.whocc.no/atc", "code": "N05BA12"}]}, True),
        ({"text": "Apomorphine 10 MG/ML"}, False),
        ({"text": "Tiotropium 0.018 MG"}, False),
    ],
)
def test_controlled_drugs_are_known_by_name_or_code(db, file, concept, controlled):
    load(db, ndjson(file, patient(), request(medicationCodeableConcept=concept)))
    assert chart.is_controlled(prescribed(db)[0]) is controlled


def test_a_real_patient_called_demo_gets_no_fictional_records(db, file):
    open_clinic(db, NOW)
    load(db, ndjson(file, patient("demo"), request(owner="demo")))
    assert [row.id for row in prescribed(db, "demo")] == ["m1"]


def test_an_export_reads_back_the_same(db, file, tmp_path):
    open_clinic(db, NOW)
    load(
        db, ndjson(file, patient(deceasedDateTime="2026"), request(dosageInstruction=[{"text": "One daily"}]))
    )
    export(db, tmp_path / "out")
    other = Database(tmp_path / "other")
    load(other, tmp_path / "out")
    assert {name: sorted(map(str, rows)) for name, rows in everything(other).items()} == {
        name: sorted(map(str, rows)) for name, rows in everything(db).items()
    }
    assert (tmp_path / "out" / "Patient.ndjson").stat().st_mode & 0o077 == 0
    other.close()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("orders.ndjson.1", '{"resourceType": "Patient"}'),
        ("orders.xml", '<Bundle xmlns="http://hl7.org/fhir">'),
    ],
)
def test_a_file_of_fhir_that_would_be_skipped_stops_the_import(tmp_path, name, text):
    (tmp_path / "Patient.ndjson").write_text('{"resourceType": "Patient", "id": "p1"}')
    (tmp_path / "README.md").write_text('Each line has a "resourceType".')
    assert len(list(files.read(tmp_path, "utf-8", None))) == 1
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match=f"{name} would be skipped"):
        list(files.read(tmp_path, "utf-8", None))


@pytest.mark.parametrize(
    ("ingredient", "status"),
    [
        ({"itemCodeableConcept": {"text": "Warfarin sodium"}}, "unknown"),
        ({"itemReference": {"reference": "#s"}}, "unknown"),
        ({"itemReference": {"reference": "Medication/generic"}}, "unknown"),
        ({"itemReference": {"reference": "Substance/9", "display": "Warfarin"}}, "unknown"),
        ({"itemReference": {"reference": "Substance/9"}}, "active"),
    ],
)
def test_a_ban_on_an_ingredient_reaches_its_brand(db, file, ingredient, status):
    warfarin = {"text": "Warfarin"}
    contained = [
        {"resourceType": "Medication", "id": "x", "code": {"text": "Coumadin"}, "ingredient": [ingredient]},
        {"resourceType": "Substance", "id": "s", "code": warfarin},
    ]
    brand = request(
        contained=contained, medicationCodeableConcept=None, medicationReference={"reference": "#x"}
    )
    ban = request("m2", medicationCodeableConcept=warfarin, doNotPerform=True)
    ndjson(file, patient(), brand, ban, {"resourceType": "Medication", "id": "generic", "code": warfarin})
    load(db, file)
    assert [(row.medication, row.status) for row in prescribed(db)] == [("Coumadin", status)]
