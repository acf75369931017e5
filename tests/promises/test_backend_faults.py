"""Whatever a back end does, the user is told the truth and nothing happens twice."""

import asyncio
import logging

import pytest
import stamina
from handrail.graphs import Budget
from handrail.tools import Failed, Refused
from handrail.tools.definition.tool import Hook

from tests.support import depot
from tests.support.talk import Talk, labels, outcomes, plan

ASK = "Send me the return label for the kettle"
REFUND = plan({"tool": "refund", "parcel": "kettle"})


@pytest.fixture(autouse=True)
def no_backoff():
    with stamina.set_testing(True, attempts=10, cap=True):
        yield


def test_a_write_that_times_out_is_unknown_goes_to_a_person_and_stays_blocked(plain, world):
    world.faults["send_label"] = [depot.stall]
    plain(ASK)
    reply = plain("yes")
    assert (reply.status, outcomes(reply), labels(reply)) == (
        "escalated",
        [("send_label", "unknown")],
        ["Contact"],
    )
    [ticket] = plain.tickets()
    assert ticket.reason == "unknown" and "could not tell" in ticket.notes[0]["not_done"][0]
    again = Talk(plain.chat, "ana")(ASK)
    assert (again.actions[0].reason, len(world.effects)) == ("unsettled", 1)


def test_an_idempotent_write_is_retried_under_one_key(talk, model, world):
    world.faults["refund"] = [TimeoutError(), ConnectionError()]
    model.add(REFUND)
    talk(ASK)
    assert outcomes(talk("yes")) == [("refund", "ok")]
    assert (world.calls.count("refund"), len(world.keys), len(world.effects)) == (3, 1, 1)


@pytest.mark.parametrize("later", [Refused("Already refunded."), Failed()])
def test_a_refusal_after_a_lost_attempt_is_still_unknown(talk, model, world, later):
    world.faults["refund"] = [TimeoutError(), later, later]
    model.add(REFUND)
    talk(ASK)
    assert outcomes(talk("yes")) == [("refund", "unknown")]


def test_an_exceptions_text_goes_nowhere(talk, model, world, caplog):
    caplog.set_level(logging.DEBUG)
    world.faults["list_parcels"] = [RuntimeError("password=swordfish")] * 3
    model.add(plan({"tool": "list_parcels"}, then="replan"), plan({"tool": "list_parcels"}))
    replies = [talk(ASK), talk(ASK)]
    assert "RuntimeError" in caplog.text
    assert "swordfish" not in repr([replies, model.requests, talk.audit(), talk.checkpoints(), caplog.text])


def test_a_read_that_fails_twice_and_then_works_is_one_observation(plain, world):
    world.faults["list_parcels"] = [ConnectionError(), Failed()]
    reply = plain(ASK)
    assert (reply.status, reply.usage.tool_calls) == ("needs_confirmation", 1)
    assert [(row.verdict, row.private["result"]["attempts"]) for row in plain.audit("outcome")] == [("ok", 3)]


def test_a_result_of_the_wrong_shape_fails_and_stops_what_depends_on_it(plain, world):
    plain(ASK), plain("no")
    world.faults["list_parcels"] = [lambda: [{"id": "p1"}]] * 3
    reply = plain(ASK)
    assert reply.text.splitlines() == [
        "Sorry, this did not go through: list parcels.",
        "Not done: send label.",
    ]


def test_a_write_with_a_result_of_the_wrong_shape_is_unknown(plain, world, monkeypatch):
    hooks = [*depot.send_label.hooks, Hook("ensure", lambda result: not result.sms)]
    monkeypatch.setitem(vars(depot.send_label), "hooks", hooks)
    plain(ASK)
    assert outcomes(plain("yes")) == [("send_label", "unknown")]


def test_a_dependency_that_keeps_failing_is_left_alone(plain, world):
    world.faults["list_parcels"] = [ConnectionError()] * 100
    replies = [plain(ASK) for _ in range(7)]
    assert len(world.calls) == 15
    assert "unavailable right now" in replies[-1].text


def test_independent_reads_run_together(talk, model, world):
    both = asyncio.Barrier(2)
    world.faults["opening_hours"] = [both.wait, both.wait]
    model.add(plan(*({"tool": "opening_hours", "branch": name} for name in ("North", "South"))))
    assert talk(ASK).text == "North is open from 9 to 5.\nSouth is open from 9 to 5."
    assert len(world.calls) == 2


def test_slow_reads_end_the_turn_when_its_time_is_spent(start, world):
    world.faults["list_parcels"] = [depot.stall] * 3
    reply = start(depot.build(budget=Budget(seconds=0.3)))(ASK)
    assert (len(world.calls), reply.question_id) == (1, None)


def test_the_tools_own_check_runs_again_after_the_confirmation(plain, world):
    world.faults["check"] = [None, lambda: "refuse"]
    plain(ASK)
    assert (plain("yes").text, world.effects) == ("That parcel is on hold.", [])


def test_a_write_does_not_run_if_its_first_audit_record_fails(plain, world, monkeypatch):
    plain(ASK)
    audit = plain.chat.store.audit
    append = audit.append

    def refuse_writes(connection, stamp, trail):
        if any(event.kind == "write" for event in trail.events):
            raise OSError("disk full")
        append(connection, stamp, trail)

    monkeypatch.setattr(audit, "append", refuse_writes)
    reply = plain("yes")
    assert (reply.status, world.effects, plain.tickets()[0].reason) == ("escalated", [], "fault")
    monkeypatch.undo()
    assert (plain("yes").actions, world.effects) == ([], [])
    plain(ASK)
    assert outcomes(plain("yes")) == [("send_label", "ok")]


def test_a_turn_is_audited_under_one_id_before_and_after_its_write(talk, model, world):
    before = []
    world.faults["send_label"] = [lambda: before.extend(row.kind for row in talk.audit())]
    model.add(plan({"tool": "send_label", "parcel": "kettle"}))
    reply = (talk(ASK), talk("yes"))[1]
    rows = talk.audit()
    assert before[-1] == "write"
    assert [row.kind for row in rows if row.kind != "guard"] == [
        *("message", "route", "tools", "model", "outcome", "reply"),
        *("message", "answer", "write", "outcome", "reply"),
    ]
    assert {(row.turn_id, row.model, row.prompts) for row in rows} == {
        (reply.turn_id, "scripted", reply.versions.prompts)
    }
    assert talk.audit("tools")[0].data["shown"] == ["list_parcels", "opening_hours", "send_label", "refund"]


def test_a_write_that_needs_approval_waits_while_the_other_steps_go_on(talk, model, world):
    world.held = True
    model.add(plan({"tool": "send_label", "parcel": "kettle"}, {"tool": "refund", "parcel": "lamp"}))
    talk(ASK)
    reply = talk("yes")
    assert [(action.outcome, action.reason) for action in reply.actions] == [
        ("refused", "needs_approval"),
        ("ok", ""),
    ]
    assert talk.tickets()[0].queue == "approval"
    assert world.effects == [("refund", "ana", "p2")]
