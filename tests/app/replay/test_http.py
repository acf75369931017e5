import re

import pytest
import yaml
from handrail.app.audit import verify

from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy, sent
from tests.support.server import Served
from tests.support.talk import audit_rows


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Served([pharmacy], home=tmp_path_factory.mktemp("home")) as served:
        yield served


def test_a_handoff_from_a_lost_write_to_hand_back_replays_identically(service):
    customer = Customer(service, "handed-over")
    operator = Operator(service, customer.lose_a_resend())
    assert customer.say("Resend my lisinopril")["actions"][0]["reason"] == "unsettled"
    customer.say("Resend my oxycodone")
    write = operator.claim()
    customer.say("hello?")
    assert customer.say("I have crushing chest pain and cannot breathe")["urgent"]
    operator.do("messages", text="I am looking into it.")
    operator.do(f"{write}/settle", happened=False)
    operator.do("hand-back")
    assert customer.say("yes")["status"] == "refused"
    customer.say("no")
    operator = Operator(service, customer.resend("oxycodone")["ticket_id"])
    operator.do(f"{operator.claim()}/approve")
    operator.do("hand-back")
    customer.resend()
    before = sent("handed-over"), customer.thread()

    found = service.client("qa", "tester").get(f"/v1/replays/{customer.id}").raise_for_status().json()

    assert found["difference"] is None
    assert [entry["aside"] for entry in found["timeline"]].count("with_operator") == 2
    assert "handed_back" in [line["name"] for entry in found["timeline"] for line in entry["afterwards"]]
    lines = [line for entry in found["timeline"] for line in entry["afterwards"]]
    assert any(
        re.fullmatch(r"operator operator said.*: I am looking into it\.", line["text"]) for line in lines
    )
    assert (sent("handed-over"), customer.thread()) == before


def test_a_tester_forks_and_exports_and_their_reading_is_audited(service):
    customer, tester = Customer(service, "forked-user"), service.client("qa", "tester")
    customer.resend()
    path = f"/v1/replays/{customer.id}"

    made = tester.post(f"{path}/forks", json={"faults": [{"target": "resend", "kind": "timeout"}]})
    assert made.status_code == 201
    assert made.json()["forked"][-1]["reply"]["actions"][0]["outcome"] == "unknown"
    assert tester.get(f"/v1/forks/{made.json()['id']}").json() == made.json()
    assert tester.get(f"{path}/forks").json()["forks"] == [made.json()]
    assert tester.post(f"/v1/threads/{made.json()['id']}/messages", json={"text": "yes"}).status_code == 422
    exported = tester.post(f"{path}/scenario", json={}).json()["yaml"]
    assert [message["say"] for message in yaml.safe_load(exported)["messages"]][-1] == "yes"
    assert "forked-user" not in exported
    assert sent("forked-user") == ["Lisinopril"]

    reads = [row.data for row in audit_rows(service.worker.store) if row.kind == "tester"]
    assert {"tester": "qa", "thread": customer.id} in reads
    assert verify(service.worker.store, None).ok
    customer.http.delete(customer.path).raise_for_status()
    assert tester.get(f"/v1/forks/{made.json()['id']}").status_code == 404
    assert tester.get(path).status_code in (404, 409)


def test_a_tester_finds_anyones_conversation_and_that_is_audited(service):
    customer, tester = Customer(service, "sought"), service.client("finder", "tester")
    customer.lose_a_resend()
    wanted = {"user": "sought", "outcome": "unknown", "since": "2026-01-01"}
    [found] = tester.get("/v1/conversations", params=wanted).json()["conversations"]
    assert (found["thread_id"], found["said"]) == (customer.id, "Resend my lisinopril")
    assert "unknown" in tester.get("/v1/conversations/filters").json()["values"]["outcome"]
    looks = [row.data for row in audit_rows(service.worker.store) if row.name == "found"]
    assert looks == [{"tester": "finder", "threads": [customer.id]}]
    for bad in ({"since": "yesterday"}, {"limit": 201}, {"intnet": "resend"}, {"user": "x" * 301}):
        assert tester.get("/v1/conversations", params=bad).status_code == 422
    for route in ("conversations", "conversations/filters", "report"):
        assert customer.http.get(f"/v1/{route}").status_code == 403


def test_a_live_read_needs_the_testers_scopes_and_is_audited(service):
    customer = Customer(service, "read-live")
    customer.ask_for_a_person()

    def sources(tester):
        made = tester.post(f"/v1/replays/{customer.id}/forks", json={"say": ["Show my prescriptions"]})
        return [call["source"] for call in made.json()["calls"]]

    assert sources(service.client("outsider", "tester", scopes=[])) == ["unrecorded"]
    assert sources(service.client("qa", "tester")) == ["live"]
    reads = [row.data for row in audit_rows(service.worker.store) if row.name == "read_live"]
    assert reads == [{"tester": "qa", "thread": customer.id, "tools": ["list_prescriptions"]}]


@pytest.mark.parametrize(
    "changes",
    [
        {"at": 999},
        {"model": "openai:not-configured"},
        {"prompts": "v9"},
        {"say": [" "]},
        {"answer": "no", "at": 1},
        {"faults": [{"target": "nothing", "kind": "timeout"}]},
    ],
)
def test_a_fork_that_cannot_be_made_is_refused(service, changes):
    customer, tester = Customer(service, "refused"), service.client("qa", "tester")
    customer.say("Resend my lisinopril")
    assert tester.post(f"/v1/replays/{customer.id}/forks", json=changes).status_code == 422
    assert tester.get(f"/v1/replays/{customer.id}/forks").json()["forks"] == []
