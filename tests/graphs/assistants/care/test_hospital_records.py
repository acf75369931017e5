"""Records as hospitals write them mean the same, whether they are imported or read from a server."""

import pytest

from tests.graphs.assistants.care.test_assistant import sent
from tests.support import care
from tests.support.talk import Talk

RESEND, HOW, NEXT = (
    "Resend my losartan prescription",
    "How do I take the losartan?",
    "When is my next appointment?",
)
DAILY = {"dosageInstruction": [{"text": "One each morning"}]}


@pytest.fixture(params=["imported", "live"])
def given(request):
    if request.param == "imported":
        return request.getfixturevalue("imported")
    server = request.getfixturevalue("server")
    return lambda *resources: server.put(*resources) or Talk(request.getfixturevalue("chat"), "p1")


def window(start, end, supply=None):
    period = {"start": str(care.hour(start, 0)[0].date()), "end": str(care.hour(end, 0)[0].date())}
    lasting = {"expectedSupplyDuration": {"value": supply, "code": "d"}} if supply else {}
    return {"dispenseRequest": {"validityPeriod": period, **lasting}, **DAILY}


def test_a_fill_window_bars_a_resend_but_not_the_directions(given):
    talk = given(
        care.patient(),
        care.request(**window(-13, -10, 90)),
        care.request("m2", "Digoxin", **window(30, 60)),
        care.request("m3", "Warfarin", **window(-99, -96, 90)),
    )
    assert "can no longer fill it" in talk(RESEND).text
    assert "One each morning" in talk(HOW).text
    assert "cannot fill it yet" in talk("Resend my digoxin prescription").text
    assert talk("How do I take the warfarin?").status == "refused"
    assert sent(talk.chat) == []


@pytest.mark.parametrize("doubt", [{"status": "unknown"}, {"modifierExtension": [{"url": "urn:x"}]}], ids=str)
def test_an_unclear_order_is_said_to_be_and_goes_to_a_pharmacist(given, doubt):
    talk = given(care.patient(), care.request(**DAILY, **doubt), care.request("m2", "Digoxin"))
    listing = talk("Show me my prescriptions")
    assert len(listing.cards) == 2 and "cannot tell" in listing.text
    for message in (RESEND, HOW):
        text = talk(message).text
        assert "cannot tell from the record" in text and "One each" not in text
    assert ({ticket.queue for ticket in talk.tickets()}, sent(talk.chat)) == ({"pharmacist"}, [])


def test_an_order_that_another_forbids_replaces_or_leaves_unreadable_goes_to_a_pharmacist(given):
    coded = {"coding": [{"system": "urn:drugs", "code": "7"}]}
    talk = given(
        care.patient(),
        care.request(),
        care.request("no", "LOSARTAN", doNotPerform=True),
        care.request("m2", "Digoxin 125 MCG"),
        care.request("m3", "Lanoxin", priorPrescription={"reference": "MedicationRequest/m2"}),
        care.request("m4", None, medicationCodeableConcept=coded | {"text": "Warfarin"}),
        care.request("no4", None, medicationCodeableConcept=coded | {"text": "Coumadin"}, doNotPerform=True),
        {
            "resourceType": "Medication",
            "id": "x",
            "status": "entered-in-error",
            "code": {"text": "Glipizide"},
        },
        care.request("old", "Gliclazide"),
        care.request(
            "m5",
            None,
            medicationReference={"reference": "Medication/x"},
            priorPrescription={"reference": "MedicationRequest/old"},
        ),
        care.request("m6", "Metformin 500 MG Oral Tablet"),
        care.request("lifted", "Metformin", doNotPerform=True, status="stopped"),
        care.request(
            "m7", "Aspirin", status="draft", priorPrescription={"reference": "MedicationRequest/m6"}
        ),
    )
    statuses = {card["medication"].split()[0]: card["status"] for card in talk("Show my prescriptions").cards}
    unclear = dict.fromkeys(("Losartan", "Digoxin", "Warfarin", "Gliclazide"), "unknown") | {
        "Glipizide": "unreadable"
    }
    assert statuses == unclear | {"Lanoxin": "active", "Metformin": "active"}
    assert "cannot tell from the record" in talk(RESEND).text
    assert ([ticket.queue for ticket in talk.tickets()], sent(talk.chat)) == (["pharmacist"], [])


def test_another_servers_record_never_passes_for_ours_and_a_malformed_order_hides_no_other(given):
    there = "https://other.example/fhir"
    talk = given(
        care.patient(link=[{"type": "replaces", "other": {"reference": f"{there}/Patient/p2"}}]),
        care.patient("p2"),
        {"resourceType": "Medication", "id": "x", "code": {"text": "Lithium"}},
        care.request("theirs", None, "p2", medicationReference={"reference": "Medication/x"}),
        care.request(
            "m1", None, medicationReference={"reference": f"{there}/Medication/x", "display": "Digoxin"}
        ),
        care.request("m2", "Warfarin", requester=5),
    )
    cards = talk("Show my prescriptions").cards
    assert {one["medication"]: one["status"] for one in cards} == {
        "Digoxin": "active",
        "Warfarin": "unreadable",
    }


def test_an_import_takes_one_absolute_base_for_its_own_but_not_two(imported):
    def order(id, host):
        return care.request(id, subject={"reference": f"https://{host}.example/r4/Patient/p1"})

    with pytest.raises(ValueError, match="absolute reference"):
        imported(care.patient(), order("m1", "ours"), order("m2", "other"))
    assert len(imported(care.patient(), order("m1", "ours"))("Show my prescriptions").cards) == 1


def test_a_patient_with_no_prescriptions_is_told_so(imported):
    assert "You have no prescriptions" in imported(care.patient())("Show my prescriptions").text


def test_valid_oddities_are_read_and_a_drug_known_only_by_its_code_needs_approval(given):
    absent = {"extension": [{"url": "http://hl7.org/fhir/StructureDefinition/data-absent-reason"}]}
    coded = {"coding": [{"system": "http://www.nlm.nih.gov/research/umls/rxnorm", "code": "7804"}]}
    talk = given(
        care.patient(name=[{"family": "Ng", "given": [None, "Al"], "_given": [absent, None]}]),
        care.request(medicationCodeableConcept=coded),
        care.request("m2", status="entered-in-error", medicationCodeableConcept=absent),
        care.appointment("v1", *[care.hour(3, 9)[0]] * 2),
    )
    assert len(talk(NEXT).cards) == 1
    assert [card["medication"] for card in talk("Show me my prescriptions").cards] == ["RXNORM 7804"]
    talk("Resend my prescription")
    assert talk("yes").actions[0].reason == "needs_approval"


def test_each_appointment_is_shown_as_it_stands_for_the_patient(given):
    talk = given(
        care.patient(),
        *care.schedule(),
        care.appointment("pending", *care.hour(3, 9), status="pending"),
        care.appointment("declined", *care.hour(3, 10), answers=("declined", "accepted")),
        care.appointment("doctor-declined", *care.hour(3, 11), answers=("accepted", "declined")),
        care.appointment("booked", *care.hour(3, 12), answers=("needs-action", "accepted")),
    )
    reply = talk(NEXT)
    assert "not confirmed it yet" in reply.text
    assert [(card["starts"][11:13], "not yet confirmed" in card["label"]) for card in reply.cards] == [
        ("09", True),
        ("11", True),
        ("12", False),
    ]


def test_an_appointment_that_cannot_be_read_is_not_passed_over(given):
    talk = given(care.patient(), care.appointment("v1", *reversed(care.hour(3, 9))))
    assert "an appointment that I cannot read" in talk(NEXT).text


@pytest.mark.parametrize("said_by", ["old", "p1"])
def test_the_record_that_survives_a_merge_has_all_of_both(given, said_by):
    links = {"old": ("replaced-by", "p1"), "p1": ("replaces", "old")}
    link = {"link": [{"type": links[said_by][0], "other": {"reference": f"Patient/{links[said_by][1]}"}}]}
    people = (care.patient(id, **link if id == said_by else {}) for id in links)
    talk = given(*people, care.request(owner="old"), care.appointment("v1", *care.hour(3, 9), "old"))
    talk(RESEND)
    talk("yes")
    assert sent(talk.chat) == [("m1", "push"), ("m1", "sms")]
    talk("Cancel my appointment")
    assert [action.outcome for action in talk("yes").actions] == ["ok"]


def test_a_callback_goes_to_the_best_ranked_number_that_is_in_use(given):
    numbers = [(4, {}), (1, {"end": "2020"}), (2, {"start": "2999"}), (3, {"end": "2999-12-31"})]
    telecom = [{"system": "phone", "value": f"010-2222-000{n}", "rank": n, "period": p} for n, p in numbers]
    assert "0003" in given(care.patient(telecom=telecom))("Please call me back").text


def test_text_that_contradicts_the_structured_dose_goes_to_a_pharmacist(given):
    dosage = {
        "text": "Take 1 tablet daily",
        "doseAndRate": [{"doseQuantity": {"value": 2, "unit": "tablet"}}],
    }
    talk = given(care.patient(), care.request(dosageInstruction=[dosage]))
    for message in (HOW, RESEND):
        text = talk(message).text
        assert "do not agree" in text and "1 tablet" not in text
    assert ({ticket.queue for ticket in talk.tickets()}, sent(talk.chat)) == ({"pharmacist"}, [])


@pytest.mark.parametrize(
    ("other", "unclear"),
    [
        ({"status": "on-hold", "authoredOn": "2026-12-01"}, True),
        ({"status": "on-hold", "authoredOn": "2026-11-03"}, True),
        ({"status": "stopped", "authoredOn": "2026-11-03T02:00:00Z"}, True),
        ({"status": "cancelled", "authoredOn": "2026-12-01"}, True),
        ({"status": "on-hold", "authoredOn": "2026-10-01"}, False),
        ({"status": "stopped", "authoredOn": "2026-11-03"}, False),
        ({"status": "stopped", "authoredOn": "2026-12-01", "category": [{"text": "inpatient"}]}, False),
        ({"status": "on-hold", "authoredOn": "2026-12-01", "drug": "Digoxin"}, False),
        (
            {"status": "stopped", "authoredOn": "2026-12-01", "drug": "Cozaar 50 mg (losartan potassium)"},
            True,
        ),
    ],
    ids=str,
)
def test_a_later_hold_or_stop_of_the_drug_sends_an_active_order_to_a_pharmacist(given, other, unclear):
    talk = given(care.patient(), care.request(**DAILY), care.request("m2", **other))
    assert ("One each" not in talk(HOW).text) == unclear
    assert (talk(RESEND).status != "needs_confirmation") == unclear
    assert {ticket.queue for ticket in talk.tickets()} == ({"pharmacist"} if unclear else set())


def test_an_order_with_a_note_says_that_there_is_more_and_is_not_resent_unchecked(given):
    talk = given(care.patient(), care.request(**DAILY, note=[{"text": "HOLD until INR is rechecked"}]))
    text = talk(HOW).text
    assert "One each" in text and "further details" in text and "INR" not in text
    talk(RESEND)
    talk("yes")
    assert ([ticket.queue for ticket in talk.tickets()], sent(talk.chat)) == (["approval"], [])


@pytest.mark.parametrize("broken", [{}, {"modifierExtension": [{"url": "urn:x"}]}], ids=str)
def test_a_record_that_is_not_for_the_patient_is_never_shown(given, broken):
    label = {"system": "http://terminology.hl7.org/CodeSystem/v3-ActCode", "code": "NOPAT"}
    hidden = {"meta": {"security": [label]}, **broken}
    talk = given(
        care.patient(),
        care.request(**DAILY, **hidden),
        care.request("m2", "Digoxin"),
        care.appointment("a1", *care.hour(3, 10), **hidden),
    )
    assert [card["id"] for card in talk("Show my prescriptions").cards] == ["m2"]
    visits = talk(NEXT)
    assert not visits.cards and "no upcoming" in visits.text
    assert "One each" not in talk(HOW).text
    assert talk(RESEND).status != "needs_confirmation"


def test_a_withheld_hold_still_stops_a_resend(given):
    label = {"system": "http://terminology.hl7.org/CodeSystem/v3-ActCode", "code": "NOPAT"}
    held = care.request("m2", status="on-hold", meta={"security": [label]})
    talk = given(care.patient(), care.request(**DAILY), held)
    assert talk(RESEND).status != "needs_confirmation"


@pytest.mark.parametrize(
    ("reason", "asked", "is_quoted"),
    [
        ("Long term methotrexate user", "methotrexate", False),
        ("Stomach protection while on steroids", "steroids", False),
        ("Stomach protection while on steroids", "stomach pills", True),
        ("Antibiotic-induced thrush", "antibiotic", False),
    ],
)
def test_a_treatment_that_a_reason_names_is_not_the_medicine(given, reason, asked, is_quoted):
    talk = given(care.patient(), care.request(**DAILY, reasonCode=[{"text": reason}]))
    assert ("One each" in talk(f"How do I take my {asked}?").text) == is_quoted


def test_the_other_pill_for_a_condition_is_not_the_only_one_that_the_record_has(given):
    treating = {"reasonCode": [{"text": "High blood pressure"}], **DAILY}
    talk = given(care.patient(), care.request(**treating), care.request("m2", "Metformin"))
    assert "One each" in talk(HOW).text
    assert "One each" not in talk("How do I take my other blood pressure pill?").text


@pytest.mark.parametrize(
    ("text", "is_halted"),
    [
        ("DISCONTINUED - do not take", True),
        ("HOLD - do not take", True),
        ("One each morning. Stop taking this medicine.", True),
        ("투약 보류", True),
        ("One each morning. Do not take with alcohol.", False),
        ("One each morning. If you feel faint, do not take.", False),
    ],
)
def test_an_order_that_its_own_directions_halt_needs_approval(imported, text, is_halted):
    talk = imported(care.patient(), care.request(dosageInstruction=[{"text": text}]))
    talk(RESEND)
    talk("yes")
    assert [ticket.queue for ticket in talk.tickets()] == ["approval"] * is_halted
