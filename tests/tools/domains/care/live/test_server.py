"""Reading from the server, signing in to it, and what doctor says of it."""

import json
import time

import jwt
import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from handrail.tools import Failed, Refused, SetupError
from handrail.tools.domains.care import records
from handrail.tools.domains.care.clinic import Shown
from handrail.tools.domains.care.live.checkup import checkup
from handrail.tools.domains.care.live.server import Server

from tests.support import care
from tests.support.fhir.proxy import Proxy, outcome, statement


def ids(rows):
    return sorted(row.id for row in rows)


def ignoring(request, forward):
    request.url = request.url.partition("?")[0]
    for entry in (request.body or {}).get("entry", []):
        entry["request"]["url"] = entry["request"]["url"].partition("?")[0]
    return forward()


def for_orders(request):
    return request.url.startswith("MedicationRequest")


@pytest.mark.parametrize("capabilities", [statement(), statement(["transaction"]), None])
def test_every_page_is_read(server, clinic, capabilities):
    server.statement = capabilities
    server.put(*(care.request(f"m{n}") for n in range(25)), pageSize=10)
    assert len(clinic().prescriptions()) == 25


def test_other_patients_records_are_left_out_when_the_server_ignores_the_search(server, clinic):
    elsewhere = {"subject": {"reference": "https://other.example/fhir/Patient/p1"}}
    here = {"subject": {"reference": f"{server.url}/Patient/p1"}}
    server.put(
        care.request("m2", owner="p2"),
        care.request("m3", owner="p11", status="bad"),
        care.request("m4", **elsewhere),
        care.request("m5", **here),
        care.appointment("v2", *care.hour(3, 11), "p2"),
        care.patient(link=[{"type": "replaces", "other": {"reference": "https://other.example/Patient/p2"}}]),
    )

    server.fault = ignoring
    assert (ids(clinic().prescriptions()), ids(clinic().upcoming())) == (["m1", "m5"], ["v1"])
    assert ids(clinic().free_slots({"d1"}, care.hour(3, 0)[0], care.hour(3, 11)[0])) == ["at-10"]


@pytest.mark.parametrize("user", ["p1,p2", "..", "p1/_history/1", "p1?x=", "nobody"])
def test_a_user_id_is_never_more_than_an_id(server, clinic, user):
    with pytest.raises(Refused, match="no_record"):
        clinic(user).prescriptions()
    assert user == "nobody" or [request.url for request in server.requests] == ["metadata"]


@pytest.mark.parametrize("link", ["to another host", "missing", "an error", "a warning"])
def test_a_part_of_a_chart_is_never_passed_off_as_the_whole(server, fhir_server, clinic, link):
    server.statement = statement([])
    server.put(*(care.request(f"m{n}") for n in range(3)), pageSize=2)
    with Proxy(fhir_server) as other:

        def tamper(_, forward):
            status, bundle, headers = forward()
            bundle["link"] = [{"relation": "next", "url": f"{other.url}/MedicationRequest"}] * (
                link == "to another host"
            )
            bundle["entry"] += [{"resource": outcome(500)[1]}] * (link == "an error")
            if link == "a warning":
                del bundle["total"]
                issue = {"severity": "warning", "code": "incomplete"}
                bundle["entry"] += [{"resource": {"resourceType": "OperationOutcome", "issue": [issue]}}]
            return status, bundle, headers

        server.on(for_orders, tamper, times=9)
        with pytest.raises(Failed, match="unavailable"):
            clinic().prescriptions()
        assert other.requests == []


def test_each_record_on_the_way_to_the_one_that_survives_is_read(server, clinic):
    def replaced(id, by):
        return care.patient(id, link=[{"type": "replaced-by", "other": {"reference": by}}])

    server.put(replaced("p1", "Patient/mid"), replaced("mid", f"{server.url}/Patient/p2"))
    assert (clinic().patient().id, ids(clinic().prescriptions())) == ("p2", ["m1"])


def test_a_refused_search_is_a_failure_and_not_an_empty_chart(server, clinic):
    server.statement = statement([])
    server.on(for_orders, lambda *_: outcome(403, "forbidden"))
    with pytest.raises(Failed):
        clinic().prescriptions()


def test_a_short_pause_is_waited_out_and_a_long_one_is_kept_to(server, clinic):
    server.on(lambda request: request.writes(), lambda *_: outcome(429, Retry_After="1"))
    started = time.monotonic()
    assert clinic().book(Shown("at-10", care.hour(3, 10)[0])).status == "booked"
    assert time.monotonic() - started >= 1
    server.on(lambda _: True, lambda *_: outcome(429, Retry_After="120"))
    server.requests.clear()
    for _ in range(2):
        with pytest.raises(Failed, match="unavailable"):
            clinic().prescriptions()
    assert len(server.requests) == 1


def test_a_referenced_medication_and_prescriber_are_fetched(server, clinic):
    links = {
        "medicationReference": {"reference": "Medication/x"},
        "requester": {"reference": "Practitioner/d1"},
    }
    server.put(
        {"resourceType": "Medication", "id": "x", "code": {"text": "Digoxin"}},
        care.request(drug=None, **links),
    )
    assert [(row.medication, row.prescriber) for row in clinic().prescriptions()] == [
        ("Digoxin", "Dr. Ada Lim")
    ]


@pytest.fixture
def sign_in(server, tmp_path, monkeypatch):
    def sign_in(key, text=None):
        text = (
            text or key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()).decode()
        )
        (tmp_path / "key").write_text(text)
        monkeypatch.setenv("HANDRAIL_FHIR_CLIENT_ID", "chat")
        monkeypatch.setenv("HANDRAIL_FHIR_KEY_FILE", str(tmp_path / "key"))
        server.public_key = key.public_key()

    return sign_in


def test_one_token_serves_until_the_server_refuses_it(server, clinic, sign_in):
    sign_in(ec.generate_private_key(ec.SECP384R1()))
    assert ids(clinic().prescriptions()) == ids(clinic().prescriptions()) == ["m1"]
    [claims] = server.sign_ins
    assert (claims["iss"], claims["alg"]) == ("chat", "ES384")
    assert {"system/Patient.rs", "system/Slot.rus"} < set(claims["scope"].split())
    booking, slot = clinic(), Shown("at-10", care.hour(3, 10)[0])
    booking.check(slot.id, None)
    server.tokens.clear()
    booking.book(slot)
    assert (len(server.sign_ins), len(server.all("Appointment"))) == (2, 2)


def test_an_rsa_key_is_read_as_jwk_with_its_own_name(server, clinic, sign_in):
    key = rsa.generate_private_key(65537, 2048)
    sign_in(key, json.dumps(jwt.algorithms.RSAAlgorithm.to_jwk(key, as_dict=True) | {"kid": "2027"}))
    assert clinic().patient().id == "p1"
    assert [(claims["alg"], claims["kid"]) for claims in server.sign_ins] == [("RS384", "2027")]


def complaints():
    return [(verdict, detail) for verdict, detail in checkup() if verdict != "ok"]


def test_a_key_that_the_server_does_not_know_fails_by_name(server, clinic, sign_in):
    sign_in(ec.generate_private_key(ec.SECP384R1()))
    server.public_key = ec.generate_private_key(ec.SECP384R1()).public_key()
    with pytest.raises(Failed, match="unavailable"):
        clinic().patient()
    [(verdict, detail)] = complaints()
    assert verdict == "FAIL" and "invalid_client" in detail


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"URL": "fhir.example"}, "HANDRAIL_FHIR_URL is wrong"),
        ({"CLIENT_ID": "chat"}, "both"),
        ({"CLIENT_ID": "chat", "KEY_FILE": __file__}, "private RSA or P-384 key"),
        ({"URL": "http://fhir.example", "CLIENT_ID": "chat", "KEY_FILE": __file__}, "https://"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, settings, cause):
    for name, value in ({"URL": "http://127.0.0.1:9"} | settings).items():
        monkeypatch.setenv(f"HANDRAIL_FHIR_{name}", value)
    with pytest.raises(SetupError, match=cause):
        Server.configured()


def test_an_import_that_would_go_unseen_is_refused(server, db, tmp_path):
    with pytest.raises(SetupError, match="HANDRAIL_FHIR_URL is set"):
        records.load(db, care.ndjson(tmp_path / "p.ndjson", care.patient()))


def test_doctor_says_what_the_server_lacks(server):
    assert complaints() == []
    server.statement = statement(["batch"], without=["Slot", "Task", "CommunicationRequest"])
    assert [(verdict, " ".join(detail.split()[:4])) for verdict, detail in complaints()] == [
        ("FAIL", "No times can be"),
        ("FAIL", "Booking goes to reception:"),
        ("warn", "The server takes no"),
        ("warn", "Callbacks stay in Handrail:"),
    ]
    server.statement = statement() | {"fhirVersion": "5.0.0"}
    assert "only R4" in complaints()[0][1]


def test_doctor_fails_if_a_search_that_conversations_make_is_refused(server):
    server.statement = None
    server.on(lambda request: "date=" in request.url, lambda *_: outcome(400))
    [failure] = (detail for verdict, detail in complaints() if verdict == "FAIL")
    assert failure.startswith("Appointments cannot be shown") and "400" in failure


@pytest.mark.parametrize(
    ("scopes", "barred"),
    [
        ("system/*.read system/Slot.write", ["Appointment", "CommunicationRequest"]),
        ("system/*.crs", ["Appointment", "Slot"]),
        ("system/*.*", []),
        ("", []),
    ],
)
def test_doctor_names_what_the_granted_scopes_cannot_write(server, sign_in, monkeypatch, scopes, barred):
    sign_in(ec.generate_private_key(ec.SECP384R1()))
    monkeypatch.setenv("HANDRAIL_FHIR_SCOPES", scopes)
    assert [detail.split()[0] for _, detail in complaints()] == barred


def test_a_record_that_names_its_patient_by_identifier_is_theirs_only_if_it_is_their_own(
    server, clinic, caplog
):
    def by(system, value):
        return {"type": "Patient", "identifier": {"system": system, "value": value}}

    visit = care.appointment("v2", *care.hour(3, 11))
    visit["participant"][0]["actor"] = by("urn:mrn", "77")
    server.put(
        care.patient(identifier=[{"system": "urn:mrn", "value": "77", "type": {"coding": [{"code": "MR"}]}}]),
        care.request("m2", subject=by("urn:mrn", "77")),
        care.request("m3", subject=by("urn:mrn", "78")),
        care.request("m4", subject=by("urn:other", "77")),
        care.request("m5", subject=by("urn:mrn", "77") | {"reference": "Patient/p2"}),
        visit,
    )
    server.fault = ignoring
    assert (ids(clinic().prescriptions()), ids(clinic().upcoming())) == (["m1", "m2"], ["v1", "v2"])
    assert "MedicationRequest/m4" in caplog.text and "m5" not in caplog.text


def test_a_server_that_keeps_only_identifiers_is_searched_by_them(server, clinic):
    def by(value, system="urn:mrn"):
        return {"identifier": {"system": system, "value": value}}

    def by_identifier(request, forward):
        """The router has no such modifier, so it is given the ids that a server with one would find."""
        for part in (vars(request), *(entry["request"] for entry in (request.body or {}).get("entry", []))):
            part["url"] = part["url"].replace("patient:identifier=urn:mrn%7C79", "_id=m2,m3")
        return forward()

    numbers = [
        by("79")["identifier"] | {"type": {"coding": [{"code": "PI"}]}},
        by("5", "urn:old")["identifier"],
    ]
    drug = {"id": "d", "identifier": [by("z", "urn:drug")["identifier"]], "code": {"text": "Zolpidem"}}
    server.put(
        care.patient("p9", identifier=numbers),
        {"resourceType": "Medication", **drug},
        care.request("m2", None, subject=by("79"), medicationReference=by("z", "urn:drug")),
        care.request("m3", subject=by("5", "urn:old")),
    )
    server.fault = by_identifier
    found = {row.id: (row.medication[:8], row.status) for row in clinic("p9").prescriptions()}
    assert found == {"m2": ("Zolpidem", "active"), "m3": ("Losartan", "active")}
