from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from handrail.tools import Context, Refused
from handrail.tools.domains.care import chart, diary, tables
from handrail.tools.domains.care.clinic import Shown
from handrail.tools.domains.care.embedded import Embedded
from handrail.tools.domains.care.fhir.load import load
from handrail.tools.domains.care.sample import open_clinic

from tests.support import care
from tests.support.server import until

NOW = datetime(2031, 3, 3, 8, tzinfo=ZoneInfo("Asia/Seoul"))


def at(minutes):
    return NOW + timedelta(hours=2, minutes=minutes)


@pytest.fixture
def files(db, tmp_path):
    file = care.ndjson(
        tmp_path / "clinic.ndjson",
        *(care.patient(f"p{n}") for n in range(8)),
        *care.schedule(),
        *care.schedule("s2", "d2"),
        care.slot("ten", at(0), at(30)),
        care.slot("eleven", at(60), at(90)),
        care.slot("quarter-past", at(15), at(45), of="s2"),
    )
    load(db, file)
    return file


def attempt(db, change, user, *args):
    try:
        with db.write() as connection:
            change(connection, chart.patient(connection, user), *args)
    except Refused as refusal:
        return refusal.ending.reason
    return "done"


def booked(db, user):
    with db.read() as connection:
        return [row.slot_id for row in diary.upcoming(connection, user, NOW)]


def free(db, user, now=NOW):
    with db.read() as connection:
        return diary.free_slots(connection, chart.patient(connection, user), now, now + timedelta(days=7))


def test_migrations_build_the_declared_tables(db):
    with db.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "alembic_care"})
        assert compare_metadata(context, tables.metadata) == []


def test_one_of_many_simultaneous_patients_gets_the_slot(db, files):
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: attempt(db, diary.book, f"p{n}", "ten", NOW, f"a{n}"), range(8)))
    assert sorted(results) == ["done"] + ["slot_taken"] * 7


def test_a_patient_cannot_take_two_overlapping_times_at_once(db, files):
    with ThreadPoolExecutor(2) as pool:
        results = list(
            pool.map(lambda id: attempt(db, diary.book, "p1", id, NOW, id), ["ten", "quarter-past"])
        )
    assert sorted(results) == ["done", "patient_busy"]


def test_the_database_itself_refuses_a_second_booking_of_a_slot(db, files):
    attempt(db, diary.book, "p1", "ten", NOW, "a")
    with pytest.raises(sa.exc.IntegrityError), db.write() as connection:
        row = connection.execute(sa.select(tables.appointments)).mappings().one()
        connection.execute(tables.appointments.insert().values({**row, "id": "b", "patient_id": "p2"}))


def test_a_failed_move_keeps_the_old_time_and_a_good_one_frees_it(db, files):
    attempt(db, diary.book, "p1", "ten", NOW, "a")
    attempt(db, diary.book, "p2", "eleven", NOW, "b")
    assert attempt(db, diary.move, "p1", "a", "eleven", NOW) == "slot_taken"
    assert booked(db, "p1") == ["ten"]
    assert attempt(db, diary.move, "p1", "a", "quarter-past", NOW) == "done"
    assert [slot.id for slot in free(db, "p3")] == ["ten"]


def test_past_slots_and_other_peoples_appointments_are_refused(db, files):
    assert attempt(db, diary.book, "p1", "ten", at(1), "a") == "slot_passed"
    attempt(db, diary.book, "p1", "ten", NOW, "a")
    assert attempt(db, diary.cancel, "p2", "a", NOW) == "appointment_gone"
    assert booked(db, "p1") == ["ten"]


def visit(user, slot, minutes):
    actors = [{"actor": {"reference": reference}} for reference in (f"Patient/{user}", "Practitioner/d1")]
    return {
        **{
            key: value
            for key, value in care.slot("v", at(minutes), at(minutes + 30)).items()
            if key != "schedule"
        },
        "resourceType": "Appointment",
        "status": "booked",
        "slot": [{"reference": f"Slot/{slot}"}],
        "participant": actors,
    }


def test_importing_again_undoes_neither_a_booking_nor_a_cancellation(db, files, tmp_path):
    theirs = care.ndjson(tmp_path / "visits.ndjson", visit("p2", "eleven", 60))
    load(db, theirs)
    attempt(db, diary.book, "p1", "ten", NOW, "a")
    assert attempt(db, diary.cancel, "p2", "v", NOW) == "done"
    load(db, files)
    load(db, theirs)
    assert (booked(db, "p1"), booked(db, "p2")) == (["ten"], [])
    assert [slot.id for slot in free(db, "p3")] == ["quarter-past", "eleven"]


def test_an_import_that_clashes_with_a_booking_says_so(db, files, tmp_path):
    attempt(db, diary.book, "p1", "ten", NOW, "a")
    assert load(db, care.ndjson(tmp_path / "v.ndjson", visit("p2", "ten", 0)))["clashing appointments"] == 1


def test_real_and_fictional_slots_are_never_mixed(db, files):
    open_clinic(db, NOW)
    assert {slot.sample for slot in free(db, "p1")} == {False}
    assert {slot.sample for slot in free(db, "demo")} == {True}
    assert attempt(db, diary.book, "demo", "ten", NOW, "a") == "slot_taken"


def test_the_sample_clinic_never_runs_out_of_slots(db):
    open_clinic(db, NOW)
    later = NOW + timedelta(days=400)
    open_clinic(db, later)
    assert len({slot.starts.astimezone(NOW.tzinfo).date() for slot in free(db, "demo", later)}) == 7
    with db.read() as connection:
        assert chart.prescribed(connection, "demo")[0].authored == "2031-03-02"


def test_the_clinics_cancellation_overrules_a_move_and_either_conflict_is_named(db, files, tmp_path, caplog):
    theirs = care.ndjson(tmp_path / "v.ndjson", visit("p2", "eleven", 60))
    load(db, theirs)
    attempt(db, diary.move, "p2", "v", "ten", NOW)
    assert (load(db, theirs)["conflicts"], booked(db, "p2")) == (1, ["ten"])
    care.ndjson(theirs, visit("p2", "eleven", 60) | {"status": "cancelled"})
    assert (load(db, theirs)["conflicts"], booked(db, "p2")) == (1, [])
    assert "Appointment/v is booked" in caplog.text and "Appointment/v is cancelled" in caplog.text
    assert "conflicts" not in load(db, theirs)


def test_a_repeated_write_does_not_undo_a_later_one(db, files):
    def clinic(key):
        return Embedded(db, Context("p1", frozenset(), "thread", "turn", NOW, "en", key))

    ten, eleven = Shown("ten", at(0)), Shown("eleven", at(60))
    clinic("a").book(ten)
    clinic("there").move(Shown("a", at(0)), eleven)
    clinic("back").move(Shown("a", at(60)), ten)
    clinic("there").move(Shown("a", at(0)), eleven)
    assert booked(db, "p1") == ["ten"]


def test_a_patient_can_book_while_an_import_is_being_stored(db, files, tmp_path):
    many = care.ndjson(tmp_path / "many.ndjson", *(care.request(f"m{n}") for n in range(2000)))

    def stored():
        with db.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(tables.prescriptions))

    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(load, db, many)
        until(stored)
        assert attempt(db, diary.book, "p1", "ten", NOW, "a") == "done"
        assert stored() < 2000
    assert importing.result()["prescriptions"] == stored() == 2000
