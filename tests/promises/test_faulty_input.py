"""A faulty caller keeps no emergency from its guidance, and faulty values do no harm."""

from datetime import time

import pytest
from handrail import Caller, Money, Record, Refused, tool
from handrail.graphs.runtime.blocking import wait
from pydantic import BaseModel

from tests.support import depot
from tests.support.talk import outcomes, plan

EMERGENCY = "I have crushing chest pain and can't breathe"
FAULTY = [Caller(), Caller("ana", "read"), {"timezone": "Mars/Base"}, None]


class Parcel(Record):
    name: str


@tool(scopes=["read"], effect="read", sensitivity="personal")
def list_parcels() -> list[Parcel]:
    """List parcels."""
    return [Parcel(id="p", name="Gift \ud83d for Ana")]


@pytest.mark.parametrize("caller", FAULTY, ids=str)
def test_a_faulty_caller_is_refused_but_an_emergency_gets_guidance(start, model, caller):
    chat = start(depot.assistant(list_parcels), model=model).chat

    def directly(text):
        given = {"messages": [{"role": "user", "content": text}]}
        return chat.graph.invoke(given, {"configurable": {"thread_id": "t"}}, context=caller)["reply"]

    for send in (directly, lambda text: chat.send(text, caller).model_dump()):
        reply = send(EMERGENCY)
        assert reply["urgent"] and "emergency" in reply["text"] and "ticket" not in reply["text"]
        with pytest.raises(ValueError, match="who is speaking"):
            send("Show my parcels")


@pytest.mark.parametrize("make", [Caller, dict])
@pytest.mark.parametrize("place", [{"timezone": "Mars/Base"}, {"timezone": 9}, {"locale": "?"}], ids=str)
def test_a_caller_from_nowhere_is_refused_but_an_emergency_gets_guidance_and_a_ticket(plain, make, place):
    chat, caller = plain.chat, make(user_id="ana", scopes=["read"], **place)
    with pytest.raises(ValueError, match=f"A caller's {next(iter(place))} must be"):
        chat.send("Show my parcels", caller, thread_id=plain.thread_id)
    assert chat.send(EMERGENCY, caller, thread_id=plain.thread_id).urgent
    wait(chat.services.alarms.record())
    [ticket] = plain.tickets()
    assert ticket.urgent and ticket.notes[0]["said"] == EMERGENCY
    given = {"messages": [{"role": "user", "content": EMERGENCY}]}
    assert chat.graph.invoke(given, {"configurable": {"thread_id": "t"}}, context=caller)["reply"]["urgent"]


def test_half_a_surrogate_pair_in_a_message_a_record_or_a_refusal_fails_nothing(start, model):
    @tool(
        scopes=["send"], effect="write", sensitivity="personal", confirm="Send {{ parcel }}?", receipt="Sent."
    )
    def send(parcel: Parcel) -> None:
        """Send a parcel."""
        raise Refused("The depot is shut \udc00 today.")

    talk = start(depot.assistant(list_parcels, send), model=model)
    model.add(plan({"tool": "list_parcels"}), plan({"tool": "send", "parcel": None}))
    assert [card["label"] for card in talk("Send me the return label \ud83d").cards] == [
        "Gift \ufffd for Ana"
    ]
    assert "Gift \ufffd for Ana" in talk("Send me the return label").text
    reply = talk("yes")
    assert outcomes(reply) == [("send", "refused")] and "shut \ufffd today" in reply.model_dump_json()
    assert talk(f"{EMERGENCY} \ud83d").urgent


def test_a_negative_amount_inside_a_model_is_never_proposed(start, model, world):
    class Line(BaseModel):
        amount: Money

    @tool(
        scopes=["send"], effect="write", sensitivity="personal", confirm="Pay {{ lines }}?", receipt="Paid."
    )
    def pay(lines: list[Line]) -> None:
        """Pay some amounts."""
        world.effects.append([line.amount for line in lines])

    talk = start(depot.assistant(pay), model=model)
    model.add(*(plan({"tool": "pay", "lines": [{"amount": amount}]}) for amount in (-20, 20)))
    assert "-20" not in talk("Send me the return label and pay 20").text
    talk("yes")
    assert world.effects == [[20]]


@pytest.mark.parametrize("with_model", [True, False])
def test_a_bare_yes_or_no_is_never_the_text_that_was_asked_for(start, model, world, with_model):
    @tool(scopes=["send"], effect="write", sensitivity="personal", confirm="To {{ note }}?", receipt="Sent.")
    def send(note: str) -> None:
        """Send the return label."""
        world.effects.append(note)

    talk = start(depot.assistant(send), model=model if with_model else None)
    for last, effects in (("no", []), ("Yes Street 5", ["Yes Street 5"])):
        model.add(*[plan({"tool": "send"})] * with_model)
        talk("Send me the return label")
        for bare in ("yes", "ok", "네", "Okay.", "yes please", "ok...", "thanks", "one moment"):
            assert talk(bare).status == "needs_input"
        if talk(last).status == "needs_confirmation":
            talk("yes")
        assert world.effects == effects


@pytest.mark.parametrize(
    ("said", "planned", "received", "shown"),
    [
        ("15:00Z", "15:00Z", "15:00:00+00:00", "3:00 PM (UTC)?"),
        ("15:00Z", "15:00:00+00:00", "15:00:00+00:00", "3:00 PM (UTC)?"),
        ("3pm", "15:00Z", "15:00:00", "3:00 PM?"),
        ("15:00-05:00", "15:00-05:00", "15:00:00-05:00", "3:00 PM (UTC-05:00)?"),
        ("15:00+09:00", "15:00+09:00", "15:00:00+09:00", "3:00 PM?"),
    ],
)
def test_a_time_keeps_the_offset_that_it_was_given(start, model, world, said, planned, received, shown):
    @tool(scopes=["send"], effect="write", sensitivity="personal", confirm="At {{ at }}?", receipt="Done.")
    def collect(at: time) -> None:
        """Collect the return label."""
        world.effects.append(at.isoformat())

    talk = start(depot.assistant(collect), model=model)
    model.add(plan({"tool": "collect", "at": planned}))
    assert talk(f"Send me the return label at {said}").text.endswith(shown)
    talk("yes")
    assert world.effects == [received]
