"""A mistake in a developer's own code ends in a clear error, or in a reply and a ticket."""

import asyncio
import sys

import pytest
from handrail import Caller, HandOver, tool
from handrail.graphs import Assistant, Intent, Proposal
from handrail.graphs.runtime.blocking import wait
from langgraph.types import Command

from tests.support import depot
from tests.support.talk import outcomes, plan

ASK = "Send me the return label"
ANA, THREAD = Caller("ana", depot.CUSTOMER), {"configurable": {"thread_id": "t"}}
READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}


def raising(error):
    def raises(*_):
        raise error

    return raises


@pytest.mark.parametrize(
    "declared",
    [
        raising(AssertionError()),
        raising(KeyError()),
        lambda _: 5,
        lambda _: Proposal(then="nowhere"),
        lambda _: Proposal(say="no.such.text"),
    ],
)
def test_a_faulty_declared_plan_ends_in_a_reply_and_a_ticket(start, declared):
    assistant = depot.assistant(depot.list_parcels, plan=declared)
    talk = start(assistant)
    assert (talk(ASK).status, talk.tickets()[0].reason) == ("escalated", "fault")
    assert assistant.compile().invoke({"messages": [ASK]}, THREAD, context=ANA)["reply"]["ticket_id"]


@pytest.mark.parametrize(
    "check", [raising(AssertionError()), lambda _: False, lambda _: asyncio.sleep(0, "no")]
)
def test_prose_that_a_faulty_check_did_not_clearly_pass_is_withheld(start, model, check):
    model.add(*[plan(say="All is well.")] * 2)
    assert (
        "All is well" not in start(depot.assistant(depot.list_parcels, prose=[check]), model=model)(ASK).text
    )


def test_a_faulty_fill_does_not_cost_the_reply(start):
    talk = start(depot.build(fill={"parcel": lambda db, cards, language: 1 / 0}))
    assert talk(f"{ASK} for the kettle").cards[0]["item"] == "blue kettle"


@pytest.mark.parametrize("run", [wait, asyncio.run])
def test_an_async_tool_that_makes_a_blocking_call_gets_a_clear_error(start, plain, caplog, monkeypatch, run):
    @tool(**READ)
    async def nested() -> str:
        """Ask another assistant."""
        return plain("Hello").text

    monkeypatch.setenv("HANDRAIL_TRACEBACKS", "true")
    reply = run(start(depot.assistant(nested)).chat.asend(ASK, ANA))
    assert reply.text.startswith("Sorry, this did not go through: nested.")
    assert "Await `asend`" in caplog.text


@pytest.mark.parametrize("leave", [lambda: sys.exit(1), raising(asyncio.CancelledError())])
def test_a_tool_cannot_end_the_turn_by_ending_itself(plain, world, leave):
    world.faults["send_label"] = [leave]
    plain(f"{ASK} for the kettle")
    assert outcomes(plain("yes")) == [("send_label", "unknown")]


@pytest.mark.parametrize("answer", [None, 1.5, [], {"content": None}])
def test_an_answer_that_is_no_text_is_a_clear_error_and_leaves_the_question_open(world, answer):
    graph = depot.depot.compile()
    [question] = graph.invoke({"messages": [f"{ASK} for the kettle"]}, THREAD, context=ANA)["__interrupt__"]
    with pytest.raises(ValueError, match="must be text"):
        graph.invoke(Command(resume={question.id: answer}), THREAD, context=ANA)
    graph.invoke(Command(resume={question.id: "yes"}), THREAD, context=ANA)
    assert len(world.effects) == 1


@pytest.mark.parametrize("tracebacks", ["true", ""])
def test_a_traceback_reaches_the_log_on_request_and_nobody_else(
    talk, model, world, caplog, monkeypatch, tracebacks
):
    monkeypatch.setenv("HANDRAIL_TRACEBACKS", tracebacks)
    world.faults["list_parcels"] = [RuntimeError("the password is swordfish")] * 3
    model.add(*[plan({"tool": "list_parcels"})] * 2)
    elsewhere = repr([talk(ASK), talk(ASK), model.requests, talk.audit(), talk.checkpoints()])
    assert ("swordfish" in caplog.text, "swordfish" in elsewhere) == (bool(tracebacks), False)


def test_a_second_request_has_its_own_rounds(talk, model):
    model.add(
        plan({"tool": "opening_hours", "branch": "Mapo"}, then="contact"),
        plan({"tool": "list_parcels"}, then="replan"),
        plan({"tool": "call_back", "phone": "010-2345-6789"}),
    )
    reply = talk(f"{ASK} 010-2345-6789")
    assert (reply.text, talk.tickets()) == ("Mapo is open from 9 to 5.\nCall you on +821023456789?", [])


def test_the_first_answer_stands_when_the_second_request_runs_out_of_budget(talk, model):
    looping = [plan({"tool": "list_parcels"}, then="replan")] * 2
    model.add(plan({"tool": "opening_hours", "branch": "Mapo"}, then="contact"), *looping)
    reply = talk(ASK)
    assert reply.status == "escalated" and reply.text.startswith("Mapo is open from 9 to 5.")


def test_reads_that_run_together_each_reach_their_own_team(start, model):
    @tool(**READ)
    def refer(team: str) -> None:
        """Pass a question on."""
        raise HandOver(queue=team)

    talk = start(
        Assistant("depot", "a depot", [Intent("refer", "Refer.", [refer], [ASK, "Help"])]), model=model
    )
    model.add(plan({"tool": "refer", "team": "nurse"}, {"tool": "refer", "team": "pharmacist"}))
    talk(ASK)
    assert sorted(ticket.queue for ticket in talk.tickets()) == ["nurse", "pharmacist"]


def test_a_failed_assert_in_a_record_ends_in_a_ticket_and_frees_the_thread(plain, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(depot.Parcel, "current", property(raising(AssertionError())))
        assert plain(ASK).status == "escalated"
    assert plain(ASK).status == "needs_input"
