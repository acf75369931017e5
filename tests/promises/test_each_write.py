"""Each write is judged by its own record, terms, arguments and result."""

import asyncio
from datetime import date

import pytest
from handrail import Record, tool
from handrail.app.desk import Desk
from pydantic import BaseModel

from tests.support import depot
from tests.support.ferry import only_if
from tests.support.talk import outcomes, plan

ASK = "Send me the return label"
READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "receipt": "Done."}


class Trip(Record):
    city: str
    status: str = "open"
    note: str = ""


class Terms(BaseModel):
    fee: int
    arrives: date


@pytest.fixture
def trips():
    return {city: Trip(id=city, city=city, note="no nuts") for city in ("Rome", "Oslo")}


@pytest.fixture
def talk(start, model, world, trips):
    @tool(**READ)
    def list_trips() -> list[Trip]:
        """List the trips in brief."""
        return [trip.model_copy(update={"note": ""}) for trip in trips.values()]

    @tool(**READ)
    def get_trip(trip: Trip) -> Trip:
        """Get a trip in full."""
        return trips[trip.id]

    @tool(**WRITE, confirm="Upgrade {{ trip.city }} for {{ terms.fee }}?")
    def upgrade(trip: Trip) -> Trip:
        """Upgrade a trip."""
        world.effects.append((trip.city, trip.note))
        return trip.model_copy(update={"status": world.faults.get("status", trip.status)})

    @upgrade.preview
    def terms(trip: Trip) -> Terms:
        return Terms(fee=40, arrives=date(2027, 2, 1 if trip.city == "Rome" else 20))

    @tool(**WRITE, confirm="Ride {{ stops }}?")
    def ride(stops: list[str]) -> None:
        """Book a ride."""
        world.effects.append(stops)

    return start(depot.assistant(list_trips, get_trip, upgrade, ride), model=model)


ROME, OSLO = ({"tool": "upgrade", "trip": city} for city in ("Rome", "Oslo"))


@pytest.mark.parametrize(("is_gone", "effects"), [(False, [("Rome", "no nuts")]), (True, [])])
def test_a_record_that_was_read_in_full_is_listed_and_read_in_full_again(
    talk, model, world, trips, is_gone, effects
):
    model.add(plan({"tool": "get_trip", "trip": "Rome"}, ROME))
    talk(f"{ASK} for Rome")
    if is_gone:
        del trips["Rome"]
    assert outcomes(talk("yes")) == [("upgrade", "refused" if is_gone else "ok")]
    assert world.effects == effects


@pytest.mark.parametrize(
    ("steps", "upgraded"),
    [
        ([only_if("upgrade", "arrives", "lt", "2027-02-10"), ROME, OSLO], ["Rome"]),
        (
            [only_if("upgrade", "fee", "lt", "50", 1), ROME, only_if("upgrade", "fee", "lt", "60", 1), OSLO],
            ["Rome", "Oslo"],
        ),
    ],
    ids=["a date", "a limit each"],
)
def test_one_writes_terms_decide_no_condition_of_anothers(talk, model, world, steps, upgraded):
    model.add(plan(*steps))
    talk(f"{ASK} if it is under 50, or under 60, before 2027-02-10"), talk("yes")
    assert [city for city, _ in world.effects] == upgraded


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        ("open", "failed", "unknown"),
        ("failed", "failed", "ok"),
        ("upgrade_failed", "upgrade_failed", "unknown"),
    ],
)
def test_a_records_status_is_the_writes_if_that_set_it_or_is_named(
    talk, model, world, trips, before, after, outcome
):
    trips["Rome"], world.faults["status"] = Trip(id="Rome", city="Rome", status=before), after
    model.add(plan(ROME))
    talk(ASK)
    assert outcomes(talk("yes")) == [("upgrade", outcome)]


def test_the_same_texts_in_another_order_are_another_write(talk, model, world):
    routes = [["Rome", "Oslo"], ["Oslo", "Rome"]]
    model.add(plan(*({"tool": "ride", "stops": stops} for stops in routes)))
    talk(f"{ASK} for Rome to Oslo, and Oslo to Rome"), talk("yes")
    assert world.effects == routes


def test_a_record_that_a_read_added_to_is_listed_again_before_it_is_shown(start, model, trips):
    @tool(**READ)
    def list_trips() -> list[Trip]:
        """List the trips."""
        return list(trips.values())

    @tool(**READ)
    def annotate(trip: Trip) -> Trip:
        """Show a trip with its guide."""
        return trip.model_copy(update={"note": "guide"})

    talk = start(depot.assistant(list_trips, annotate), model=model)
    model.add(*[plan({"tool": "annotate", "trip": trip}) for trip in ("Rome", "#1")])
    talk(f"{ASK} for Rome")
    trips["Rome"] = Trip(id="Rome", city="Rome", status="cancelled")
    assert [card["status"] for card in talk(ASK).cards] == ["cancelled"]


@pytest.mark.parametrize("is_lost", [False, True], ids=["approved", "settled"])
def test_a_write_that_ends_at_the_desk_reaches_its_own_queue(start, model, is_lost):
    @tool(**WRITE, confirm="Ask a nurse?", queue="nurse")
    def request_call() -> None:
        """Have a nurse call."""
        if is_lost:
            raise TimeoutError

    request_call.approval(lambda: not is_lost)
    talk = start(depot.assistant(request_call), model=model)
    model.add(plan({"tool": "request_call"}))
    talk(ASK)
    ticket, desk = talk("yes").ticket_id, Desk([talk.chat])

    async def decide():
        await desk.claim(ticket, "kim")
        [write] = (await desk.read(ticket, "kim")).writes
        await (
            desk.settle(ticket, "kim", write.key, happened=True)
            if is_lost
            else desk.approve(ticket, "kim", write.key)
        )

    asyncio.run(decide())
    assert [len(each.notes[0]["to_do"]) for each in talk.tickets() if each.queue == "nurse"] == [1]
