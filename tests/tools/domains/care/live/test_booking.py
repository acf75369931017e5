"""Whatever goes wrong with a write, its outcome is what the server holds."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from handrail.tools import Failed, Refused, Unknown
from handrail.tools.domains.care import records, tables
from handrail.tools.domains.care.clinic import Shown
from handrail.tools.domains.care.live import freeing, journal
from handrail.tools.domains.care.live.server import Server

from tests.support import care
from tests.support.fhir.proxy import outcome, statement
from tests.support.server import until

TEN, V1 = Shown("at-10", care.hour(3, 10)[0]), Shown("v1", care.hour(3, 9)[0])
WRITES = {
    "book": lambda clinic: clinic.book(TEN),
    "move": lambda clinic: clinic.move(V1, TEN),
    "cancel": lambda clinic: clinic.cancel(V1),
}
BEFORE = ["at-9"]
AFTER = {"book": ["at-10", "at-9"], "move": ["at-10"], "cancel": []}


class Killed(BaseException):
    pass


@pytest.fixture(params=["transaction", "safe order"])
def either(request, server):
    server.statement = statement(["batch", *["transaction"] * (request.param == "transaction")])
    return server


def held(server):
    """The slots of booked appointments, which must be just those that are busy."""
    named = sorted(one["slot"][0]["reference"][5:] for one in server.all("Appointment", status="booked"))
    assert named == sorted(slot["id"] for slot in server.all("Slot", status="busy"))
    return named


def unanswered(_, forward):
    forward()


def ending(write, *args):
    try:
        write(*args)
    except (Refused, Failed, Unknown) as error:
        return error.ending.reason or error.outcome
    return "ok"


@pytest.mark.parametrize("write", WRITES)
def test_a_write_reaches_the_server_once_however_often_it_is_repeated(either, clinic, write):
    WRITES[write](clinic())
    sent = sum(request.writes() for request in either.requests)
    assert sent == 1 or "transaction" not in str(either.statement)
    WRITES[write](clinic())
    assert sum(request.writes() for request in either.requests) == sent
    assert held(either) == AFTER[write]
    assert either.get("Appointment", "v1")["comment"] == "Bring the scan"


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize(
    "fault",
    [
        unanswered,
        lambda *_: None,
        lambda _, forward: forward() and outcome(504),
        lambda *_: outcome(409, "conflict"),
        lambda *_: outcome(200),
    ],
    ids=["answer lost", "request lost", "504 after", "409", "error with 200"],
)
def test_a_fault_at_each_request_of_a_write_ends_in_one_effect(either, clinic, write, fault):
    seen = set()

    def first_of_each(request, forward):
        if not request.writes() or request.url in seen:
            return forward()
        seen.add(request.url)
        return fault(request, forward)

    either.fault = first_of_each
    WRITES[write](clinic())
    assert held(either) == AFTER[write]


@pytest.mark.parametrize(("write", "after"), [("book", 1), ("move", 1), ("move", 2), ("cancel", 1)])
def test_a_write_that_was_cut_off_between_its_requests_is_finished(server, clinic, monkeypatch, write, after):
    server.statement = statement(["batch"])
    first = clinic()
    sender, sent = first._reading.server, []

    def dying(*args, send=sender.write):
        sent.append(send(*args))
        if len(sent) == after:
            raise Killed
        return sent[-1]

    monkeypatch.setattr(sender, "write", dying)
    with pytest.raises(Killed):
        WRITES[write](first)
    WRITES[write](clinic())
    assert held(server) == AFTER[write]


def test_a_timeout_after_the_write_is_looked_up(either, clinic, monkeypatch):
    monkeypatch.setenv("HANDRAIL_FHIR_TIMEOUT", "1")
    either.on(lambda request: request.writes("Appointment"), lambda _, forward: forward() and time.sleep(1.2))
    assert clinic().book(TEN).starts == TEN.starts
    assert held(either) == AFTER["book"]
    assert sum(request.writes("Appointment") for request in either.requests) == 1


def test_a_result_that_cannot_be_looked_up_is_unknown_and_its_slot_is_kept(either, clinic):
    def go_down(_, forward):
        forward()
        either.fault = lambda *_: outcome(503)

    either.on(lambda request: request.writes("Appointment"), go_down)
    assert ending(clinic().book, TEN) == "unknown"
    assert held(either) == AFTER["book"]


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize(
    ("status", "reason"), [(422, "clinic_refused"), (500, "unavailable"), (412, "unavailable")]
)
def test_a_write_that_the_server_will_not_take_leaves_all_as_it_was(
    either, clinic, caplog, write, status, reason
):
    either.on(lambda request: request.writes("Appointment"), lambda *_: outcome(status), times=9)
    assert ending(WRITES[write], clinic()) == reason
    assert held(either) == BEFORE
    assert str(status) in caplog.text and "SECRET" not in caplog.text


@pytest.mark.parametrize("write", ["book", "move"])
def test_a_slot_that_goes_between_the_check_and_the_write_is_not_taken(either, clinic, write):
    rival = (
        care.slot("at-10", *care.hour(3, 10), "busy"),
        care.appointment("v2", *care.hour(3, 10), "p2", "at-10"),
    )
    either.on(lambda request: request.writes(), lambda _, forward: either.put(*rival) or forward())
    assert ending(WRITES[write], clinic()) == "slot_taken"
    assert [row.starts for row in clinic().upcoming()] == [V1.starts]
    assert held(either) == ["at-10", "at-9"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"comment": "Fasting"}, "ok"),
        ({"status": "cancelled"}, "appointment_gone"),
        (dict(zip(("start", "end"), (at.isoformat() for at in care.hour(4, 9)), strict=True)), "changed"),
    ],
)
def test_the_clinics_own_change_is_never_overwritten(either, clinic, change, reason):
    either.on(
        lambda r: r.writes(), lambda _, forward: either.change("Appointment", "v1", **change) or forward()
    )
    assert ending(clinic().move, V1, TEN) == reason
    assert change.items() <= either.get("Appointment", "v1").items()
    assert either.get("Slot", "at-10")["status"] == ("busy" if reason == "ok" else "free")


@pytest.mark.parametrize("how", ["transaction", "safe order", "transaction that keeps parts"])
def test_of_twenty_patients_one_gets_the_slot(server, clinic, how):
    server.statement = statement(["batch", *["transaction"] * (how != "safe order")])
    server.put(*(care.patient(f"r{n}") for n in range(20)), keepsParts="parts" in how)
    rivals = [clinic(f"r{n}", f"key-{n}") for n in range(20)]
    for rival in rivals:  # Each has seen the slot free.
        rival.check(TEN.id, None)
    with ThreadPoolExecutor(20) as pool:
        endings = sorted(pool.map(lambda rival: ending(rival.book, TEN), rivals))
    assert endings == ["ok", *["slot_taken"] * 19]
    assert held(server) == AFTER["book"]


@pytest.mark.parametrize("second", ["book", "move"])
def test_two_conversations_of_one_patient_cannot_take_overlapping_times_at_once(either, clinic, second):
    start, end = (at + timedelta(minutes=15) for at in care.hour(3, 10))
    either.put(*care.schedule("s2", "d2", "Dr. Oh"), care.slot("other", start, end, of="s2"))
    one, other = clinic(), clinic(key="key-2")
    one.check("other", None)
    other.check(TEN.id, "v1" if second == "move" else None)
    either.on(lambda request: request.writes(), lambda _, forward: time.sleep(0.1) or forward())
    with ThreadPoolExecutor(2) as pool:
        endings = [
            pool.submit(ending, one.book, Shown("other", start)),
            pool.submit(ending, WRITES[second], other),
        ]
    assert sorted(one.result() for one in endings) == ["ok", "patient_busy"]
    assert len({"other", TEN.id} & set(held(either))) == 1


@pytest.fixture
def later(db, monkeypatch):
    """Sweep as if the writes so far had ended long ago."""

    def later():
        with monkeypatch.context() as patch:
            patch.setattr(journal, "GRACE", -timedelta(minutes=1))
            return freeing.sweep(Server.configured(), db)

    return later


def go_down_after(server, writes):
    """The last of these writes takes effect, and then nothing is answered."""
    done = []

    def fault(request, forward):
        answer = forward() if len(done) < writes else None
        done.extend([request] * request.writes())
        return answer if len(done) < writes else outcome(503)

    server.statement, server.fault = statement(["batch"]), fault


@pytest.mark.parametrize(
    ("write", "after", "is_made"),
    [("book", 1, False), ("book", 2, True), ("move", 1, False), ("move", 2, True), ("cancel", 1, True)],
)
def test_a_slot_that_an_outage_leaves_busy_is_freed_once_the_server_is_back(
    server, clinic, db, later, write, after, is_made
):
    go_down_after(server, after)
    assert ending(WRITES[write], clinic()) == ("unknown" if is_made else "unavailable")
    assert not later()
    server.fault = None
    server.requests.clear()
    assert not freeing.sweep(Server.configured(), db) and server.requests == []  # It might still land.
    assert later()
    assert held(server) == (AFTER[write] if is_made else BEFORE)


@pytest.mark.parametrize(("write", "slot"), [("book", "at-10"), ("cancel", "at-9")])
def test_a_slot_that_the_clinic_has_since_filled_is_not_freed(server, clinic, later, write, slot):
    go_down_after(server, 1)
    ending(WRITES[write], clinic())
    server.fault = None
    server.put(care.appointment("v2", *care.hour(3, 10), "p2", slot))
    assert later() and slot in held(server)


def test_a_new_worker_sweeps_by_itself(server, clinic, db, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("handrail.tools.domains.care.live.booking.sweep_later", lambda *_: None)
        go_down_after(server, 1)
        ending(clinic().book, TEN)
    server.fault = None
    monkeypatch.setattr(journal, "GRACE", timedelta())
    monkeypatch.setattr(freeing, "SWEEP_SECONDS", 0.01)
    records.start(db, TEN.starts)
    until(lambda: not journal.incomplete(db))
    assert held(server) == BEFORE


@pytest.mark.parametrize("kind", ["Appointment", "CommunicationRequest"])
def test_a_slow_create_is_not_repeated_on_a_server_without_conditional_create(server, clinic, kind):
    server.statement, late = statement(["batch"]), []
    for support in server.statement["rest"][0]["resource"]:
        support["conditionalCreate"] = False
    server.on(lambda request: request.writes(kind), lambda _, forward: late.append(forward))
    write = WRITES["book"] if kind == "Appointment" else lambda at: at.call_back("+821012345678", None)
    assert [ending(write, clinic()) for _ in range(2)] == ["unknown"] * 2
    late.pop()()
    assert ending(write, clinic()) == "ok"
    assert sum(request.writes(kind) for request in server.requests) == 1


@pytest.mark.parametrize(("bundle", "told"), [("transaction", "slot_taken"), ("batch", "unknown")])
def test_a_booking_is_refused_only_when_its_lost_request_can_no_longer_land(server, clinic, bundle, told):
    server.statement = statement([bundle])
    server.on(
        lambda request: request.writes("Appointment"),
        lambda *_: server.change("Slot", TEN.id, status="busy-unavailable"),
    )
    assert ending(clinic().book, TEN) == told


def test_a_slot_is_kept_while_an_earlier_attempt_may_still_land(server, clinic):
    server.statement, late = statement(["batch"]), []
    server.on(lambda r: r.writes("Appointment"), lambda _, forward: late.append(forward) or outcome(504), 3)
    assert ending(clinic().book, TEN) == "unknown"
    server.on(lambda request: request.writes("Appointment"), lambda *_: outcome(422))
    assert ending(clinic().book, TEN) == "unknown"
    late[0]()
    assert held(server) == AFTER["book"]


def offered(clinic, moving=None):
    return [
        row.id
        for row in clinic.free_slots({"d1"}, TEN.starts - timedelta(hours=1), care.hour(4, 0)[0], moving)
    ]


def test_a_schedule_that_is_kept_for_one_patient_is_not_booked(server, clinic):
    server.change("Schedule", "s1", actor=[{"reference": "Practitioner/d1"}, {"reference": "Patient/p2"}])
    assert (offered(clinic()), ending(clinic().book, TEN)) == ([], "slot_taken")


@pytest.mark.parametrize(
    "visit",
    [
        {"end": care.hour(3, 10)[0].isoformat()},
        {"serviceType": [{"text": "Echo"}]},
        {
            "participant": [
                {"actor": {"reference": who}, "status": "accepted"}
                for who in ("Patient/p1", "Practitioner/d1", "Location/east")
            ]
        },
    ],
    ids=["longer", "another service", "another site"],
)
def test_a_move_changes_nothing_that_the_patient_is_not_shown(server, clinic, visit):
    server.change("Schedule", "s1", actor=[{"reference": "Practitioner/d1"}, {"reference": "Location/west"}])
    server.change("Slot", TEN.id, serviceType=[{"text": "Vaccination"}])
    assert TEN.id in offered(clinic(), clinic().changeable("v1"))
    server.change("Appointment", "v1", **visit)
    assert TEN.id not in offered(clinic(), clinic().changeable("v1"))
    assert (ending(clinic().move, V1, TEN), held(server)) == ("not_from_here", BEFORE)


def test_a_move_does_not_confirm_what_the_clinic_has_not(server, clinic):
    server.change("Appointment", "v1", status="pending")
    assert clinic().move(V1, TEN).status == server.get("Appointment", "v1")["status"] == "pending"


def test_a_doctor_with_two_schedules_is_not_booked_twice_at_once(server, clinic):
    server.put(*care.schedule("s2"), care.slot("twin", *care.hour(3, 10), of="s2"))
    rivals = {TEN: clinic(), Shown("twin", TEN.starts): clinic("p2", "key-2")}
    for slot, rival in rivals.items():
        rival.check(slot.id, None)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda slot: ending(rivals[slot].book, slot), rivals)) == ["ok", "slot_taken"]
    assert len(held(server)) == 2


def test_a_slot_that_is_marked_free_under_an_appointment_is_refused(server, clinic):
    server.put(care.appointment("v2", *care.hour(3, 10), "p2", "at-10"))
    assert ending(clinic().book, TEN) == "slot_taken"


def test_a_patient_is_not_booked_twice_at_one_time_nor_touches_anothers_visit(server, clinic):
    server.put(care.appointment("v2", *care.hour(3, 10)))
    assert ending(clinic().book, TEN) == "patient_busy"
    assert ending(clinic("p2").cancel, V1) == "appointment_gone"
    assert not any(request.writes() for request in server.requests)


def test_a_move_to_another_doctor_changes_the_participant(server, clinic):
    server.put(*care.schedule("s2", "d2", "Dr. Oh"), care.slot("at-10", *care.hour(3, 10), of="s2"))
    assert clinic().move(V1, TEN).name == "Dr. Oh"
    actors = [one["actor"]["reference"] for one in server.get("Appointment", "v1")["participant"]]
    assert actors == ["Patient/p1", "Practitioner/d2"]


def test_one_patient_leaves_a_group_visit_without_cancelling_it(server, clinic):
    other = {"actor": {"reference": "Patient/p2"}, "status": "accepted"}
    server.change("Appointment", "v1", participant=[*server.get("Appointment", "v1")["participant"], other])
    [own] = clinic().upcoming()
    assert ending(clinic().move, Shown(own.id, own.starts), TEN) == "not_from_here"
    clinic().cancel(Shown(own.id, own.starts))
    assert (len(clinic().upcoming()), len(clinic("p2").upcoming()), held(server)) == (0, 1, BEFORE)


def test_a_server_that_cannot_guard_a_slot_is_not_written_to(server, clinic):
    for support in server.statement["rest"][0]["resource"]:
        support["versioning"] = "no-version"
    assert {ending(write, clinic()) for write in WRITES.values()} == {"not_from_here"}
    assert held(server) == BEFORE


@pytest.mark.parametrize("kind", ["CommunicationRequest", "Task"])
def test_a_callback_is_created_once_even_if_its_answer_is_lost(server, clinic, kind):
    server.statement = statement(without=["CommunicationRequest"] * (kind == "Task"))
    server.on(lambda request: request.writes(), unanswered)
    for _ in range(2):
        clinic().call_back("+821012345678", "after six")
    [request] = server.all(kind)
    assert all(text in str(request) for text in ("+821012345678", "after six", "Patient/p1"))


def test_a_callback_for_someone_with_no_record_is_kept_here(server, clinic, db):
    clinic("stranger").call_back("+821012345678", None)
    with db.read() as connection:
        assert [row.patient_id for row in connection.execute(tables.callbacks.select())] == ["stranger"]
    assert server.all("CommunicationRequest") == []


def test_a_write_is_sent_three_times_in_all_however_often_its_tool_is_tried(server, clinic):
    server.on(lambda request: request.writes(), lambda *_: outcome(503), times=20)
    assert [ending(WRITES["book"], clinic()) for _ in range(3)] == ["unavailable"] * 3
    assert (sum(request.writes() for request in server.requests), held(server)) == (3, BEFORE)
