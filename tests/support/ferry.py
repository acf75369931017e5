"""A ferry desk: an assistant that talks beside its writes, with previews and nested parameters."""

from datetime import date
from decimal import Decimal
from typing import Annotated

from handrail import Assistant, Context, Intent, Money, Private, Record, Refused, tool
from pydantic import BaseModel, Field

from tests.support.depot import SECRET, world
from tests.support.korea import IN_KOREA

FARES = {}
"""What a test has changed a crossing's fare to, by its port."""
PIN = SECRET


class Crossing(Record):
    port: str
    day: date
    fare: Decimal
    pin: Private[str] = SECRET


class Card(Record):
    brand: str


class Traveller(BaseModel):
    name: str
    born: date


class Payment(BaseModel):
    card: Card
    amount: Money


class Price(BaseModel):
    total: Decimal


def _write(confirm, receipt):
    return tool(scopes=["send"], effect="write", sensitivity="personal", confirm=confirm, receipt=receipt)


@tool(scopes=["read"], effect="read", sensitivity="personal")
def list_crossings() -> list[Crossing]:
    """List the customer's crossings."""
    world.enter("list_crossings")
    fares = {"Jeju": "120", "Mokpo": "45.50", "Busan": "80", "Wando": "30", "Yeosu": "60"} | FARES
    return [
        Crossing(id=port.lower(), port=port, day=date(2031, 3, 4 + at), fare=Decimal(fare), pin=PIN)
        for at, (port, fare) in enumerate(fares.items())
    ]


@tool(scopes=["read"], effect="read", sensitivity="personal")
def list_cards() -> list[Card]:
    """List the customer's cards."""
    return [Card(id="visa", brand="Visa"), Card(id="amex", brand="Amex")]


@_write("Upgrade {{ crossing.port }} for ${{ terms.total }}?", "Upgraded {{ crossing.port }}.")
def upgrade(ctx: Context, crossing: Crossing) -> None:
    """Upgrade a crossing to a cabin."""
    world.enter("upgrade")
    world.effects.append(("upgrade", crossing.id, ctx.terms.total))


@upgrade.preview
def half_the_fare(crossing: Crossing) -> Price:
    world.enter("preview")
    return Price(total=Decimal(FARES.get(crossing.port, crossing.fare)) / 2)


@_write("Cancel {{ crossing.port }}?", "Cancelled {{ crossing.port }}.")
def cancel(crossing: Crossing) -> None:
    """Cancel a crossing."""
    world.enter("cancel")
    world.effects.append(("cancel", crossing.id))


@cancel.check
def refundable(crossing: Crossing) -> None:
    if crossing.port == "Yeosu":
        raise Refused("Saver fares cannot be cancelled.")


@cancel.approval
def while_held() -> bool:
    return world.held


@_write("Add {{ travellers }}, paid by {{ payments }}?", "Added.")
def add_travellers(
    travellers: Annotated[list[Traveller], Field(max_length=3)], payments: list[Payment]
) -> None:
    """Add travellers."""
    world.effects.append(("add", travellers, [(each.card.id, each.amount) for each in payments]))


def build(**options):
    asks = ["Cancel my crossing", "Upgrade my crossing", "How much is my fare?", "Add a traveller"]
    tools = [list_crossings, list_cards, upgrade, cancel, add_travellers]
    return Assistant(
        "ferry", "a ferry desk", [Intent("desk", "Crossings.", tools, asks, prose=True)], **IN_KOREA | options
    )


ferry = build()


def step(name, port):
    return {"tool": name, "crossing": port}


def only_if(of, field, op, value, steps=None):
    return {"tool": "only-if", "of": of, "field": field, "op": op, "value": value, "steps": steps}
