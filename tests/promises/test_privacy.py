"""Ways in which something private could reach the model or the disk without being asked for."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest
from handrail.graphs import Assistant, Intent
from handrail.tools import DefinitionError, Failed, Offer, Private, Record, Refused, Selector, tool
from handrail.tools.definition.records import records_in, visible
from langsmith import tracing_context
from langsmith.utils import tracing_is_enabled
from pydantic import BaseModel, JsonValue, create_model
from typing_extensions import TypeAliasType, TypedDict

from tests.support import depot
from tests.support.depot import SECRET, Parcel
from tests.support.talk import labels, plan

ASK = "Send me the return label"
CARD = "4111 1111 1111 1111"


def seen(model):
    return repr([(request.system, request.messages) for request in model.requests])


def reading(sensitivity="personal"):
    @tool(scopes=["read"], effect="read", sensitivity=sensitivity)
    def list_parcels() -> list[Parcel]:
        """List the customer's parcels."""
        return depot.PARCELS["ana"][:1]

    return list_parcels


def assistant(*tools):
    return Assistant("depot", "a depot", [Intent("labels", "Labels.", tools, [ASK, "I need a label"])])


def test_a_tapped_label_that_shows_a_private_field_stays_from_the_model(start, model):
    listing = reading()

    @listing.offers
    def again(result):
        return [Offer(f"Label for {result[0].address}", [depot.send_label.step(parcel=result[0])])]

    talk = start(assistant(listing, depot.send_label), model=model)
    model.add(plan({"tool": "list_parcels"}), plan({"tool": "list_parcels"}))
    assert SECRET in labels(talk("Which parcels do I have?"))[0]
    assert talk("1").status == "needs_confirmation"
    talk("yes")
    talk(ASK)
    assert "send_label(parcel=#1) -> ok" in seen(model)
    assert SECRET not in seen(model)


def test_a_label_that_becomes_the_message_loses_its_private_fields(start, model):
    listing = reading()
    listing.offers(lambda result: [Offer(f"Label for the {result[0].item} at {result[0].address}")])
    talk = start(assistant(listing, depot.send_label), model=model)
    model.add(*[plan({"tool": "list_parcels"})] * 3)
    talk("Which parcels do I have?"), talk("1"), talk("Which parcels do I have?")
    assert "Label for the blue kettle at …" in seen(model) and SECRET not in seen(model)


def test_a_graph_is_not_traced_because_of_another_programs_setting(world):
    found = []
    world.faults["list_parcels"] = [lambda: found.append(tracing_is_enabled())]
    graph, thread = depot.depot.compile(), {"configurable": {"thread_id": "t"}}
    with tracing_context(enabled="local"):
        graph.invoke({"messages": [ASK]}, thread, context={"user_id": "ana", "scopes": depot.CUSTOMER})
    assert found == [False]


def test_a_model_cannot_probe_private_fields_through_labels(start, model):
    talk = start(depot.build(texts={"records.parcel.label": "{{ item }} to {{ address }}"}), model=model)
    model.add(*[plan({"tool": "send_label", "parcel": {"named": "Street"}})] * 2)
    assert (talk(ASK).status, talk.guards()) == ("escalated", ["schema", "schema"])


def test_a_private_id_can_be_named_but_not_searched():
    class Account(Record):
        id: Private[str]

    def problem(op):
        return Selector.model_validate({"where": [{"field": "id", "op": op, "value": "4"}]}).problem(Account)

    assert [op for op in ("eq", "ne", "contains", "lt", "gte", "min") if not problem(op)] == ["eq", "ne"]


def test_a_check_that_refreshes_a_private_record_does_not_reveal_it(start, model):
    @tool(scopes=["send"], effect="write", sensitivity="personal", confirm="{{ parcel }}?", receipt="Held.")
    def hold(parcel: Parcel) -> None:
        """Hold a parcel."""

    @hold.check
    def refresh(parcel):
        return {"parcel": parcel.model_copy(update={"courier_note": "late"})}

    talk = start(assistant(reading("private"), hold), model=model)
    model.add(plan({"tool": "hold", "parcel": None}), plan({"tool": "list_parcels"}))
    talk(ASK)
    assert talk("yes").text == "Held."
    talk(ASK)
    assert "kettle" not in seen(model)


@dataclass
class Plain:
    street: Private[str]


class Typed(TypedDict):
    street: Private[str]


class Named(NamedTuple):
    street: Private[str]


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Plain, Plain(SECRET)),
        (list[Typed], [{"street": SECRET}]),
        (Named | None, Named(SECRET)),
        (TypeAliasType("Street", Private[str]), SECRET),
    ],
)
def test_a_field_is_private_inside_any_kind_of_type(annotation, value):
    home = create_model("Home", __base__=Record, place=annotation, extra=JsonValue)
    assert visible(home(id="h", place=value, extra=[1])) == {"id": "h", "extra": [1]}


def test_a_model_inside_a_dataclass_keeps_its_private_fields():
    class Door(BaseModel):
        floor: int
        code: Private[str]

    @dataclass
    class Way:
        door: Door

    assert visible(Way(Door(floor=2, code=SECRET))) == {"door": {"floor": 2}}


@dataclass
class Line:
    parcel: Parcel


def test_a_record_inside_a_dataclass_can_be_returned_but_never_invented():
    assert list(records_in([Line(depot.PARCELS["ana"][0])])) == depot.PARCELS["ana"][:1]
    with pytest.raises(DefinitionError, match="could be invented"):

        @tool(scopes=["read"], effect="read", sensitivity="personal")
        def track(line: Line) -> str:
            """Track a parcel."""


@pytest.mark.parametrize(
    ("where", "error"), [("send_label", Failed("declined", card=CARD)), ("check", Refused(f"Not {CARD}."))]
)
def test_a_card_number_in_a_tools_refusal_is_masked(talk, model, world, where, error):
    world.faults[where] = [error]
    model.add(plan({"tool": "send_label", "parcel": "kettle"}))
    talk(ASK), talk("yes")
    assert where in world.calls
    assert CARD not in talk.checkpoints() + repr(talk.audit())
