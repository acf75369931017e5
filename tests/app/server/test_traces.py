"""What a tester is shown of a turn that did not go the ordinary way."""

from unittest.mock import Mock

from handrail.tools.storage.audit import Stamp, Trail

from tests.support.people import Customer
from tests.support.server import until


def test_a_trace_leaves_out_what_a_rerun_made_void(service, user):
    customer, store = Customer(service, user, "tester"), service.worker.store
    for then, calls in (("ask", 1), ("answer", 2)):
        trail = Trail(turn_id="again")
        trail.note("plan", "look", "declared", {"then": then})
        trail.note("reply", "look", "answered", usage={"tool_calls": calls})
        with store.db.write() as db:
            store.audit.append(db, Stamp(customer.id, user, "pharmacy", {}), trail)

    trace = customer.http.get(f"{customer.path}/turns/again").json()

    assert [event["kind"] for event in trace["events"]] == ["plan", "reply"]
    assert (trace["plans"][0]["plan"], trace["spent"]["tool_calls"]) == ({"then": "answer"}, 2)


def test_guidance_that_went_out_ahead_of_its_record_has_a_trace_without_its_words(service, user, monkeypatch):
    customer = Customer(service, user, "tester")
    with monkeypatch.context() as patch:
        patch.setattr("handrail.app.chat.transcripts.find_thread", Mock(side_effect=OSError))
        reply = customer.say("I have crushing chest pain and I can't breathe")
    path = f"{customer.path}/turns/{reply['turn_id']}"
    until(lambda: customer.http.get(path).is_success)

    trace = customer.http.get(path).json()

    assert [event["kind"] for event in trace["events"]] == ["emergency", "ticket"]
    assert (trace["path"], trace["plans"], "chest" in str(trace)) == ([], [], False)
