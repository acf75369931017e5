"""A faulty caller keeps no emergency from its guidance, and faulty values do no harm."""

import pytest
from handrail import Caller, Money, Record, Refused, tool
from pydantic import BaseModel

from tests.support import depot
from tests.support.talk import outcomes, plan

EMERGENCY = "I have crushing chest pain and can't breathe"
FAULTY = [Caller(), Caller("ana", "read"), {"user_id": "ana", "timezone": "Mars/Base"}, None]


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
        with pytest.raises(ValueError, match=r"who is speaking|timezone"):
            send("Show my parcels")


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
