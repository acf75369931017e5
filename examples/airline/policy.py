"""The airline's policy and prices, as pure functions. A refusal names its text in prompts/."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from typing import get_args

from handrail import HandOver, Refused

from .records import (
    BagTerms,
    BookingTerms,
    Cabin,
    CertificateTerms,
    ChangeTerms,
    Complaint,
    Flight,
    Ground,
    Membership,
    Payment,
    PaymentMethod,
    Reason,
    Reservation,
    Share,
)

MAX_PASSENGERS = 5
BAG_FEE = 50
INSURANCE_FEE = 30
GRACE = timedelta(hours=24)
INSURED_REASONS = ("health", "weather")
FREE_BAGS = {
    "regular": {"basic_economy": 0, "economy": 1, "business": 2},
    "silver": {"basic_economy": 1, "economy": 2, "business": 3},
    "gold": {"basic_economy": 2, "economy": 3, "business": 4},
}
COMPENSATION = {"cancelled_flight": 100, "delayed_flight": 50}
METHODS_PER_BOOKING = {"certificate": 1, "gift_card": 3, "credit_card": 1}
"""In the order in which they are drawn on."""


def free_bags(membership: Membership, cabin: Cabin, passengers: int) -> int:
    return FREE_BAGS[membership][cabin] * passengers


def fare(flight: Flight, cabin: Cabin, passengers: int) -> int:
    """Today's fare for one passenger, if the flight is on sale and has room for them all."""
    if flight.fares is None or flight.seats is None:
        raise Refused("not_on_sale", number=flight.number, status=flight.status)
    if (seats := flight.seats.of(cabin)) < passengers:
        raise Refused("no_seats", number=flight.number, seats=seats, wanted=cabin)
    return flight.fares.of(cabin)


def must_connect(flights: Sequence[Flight], kept: Collection[str] = ()) -> None:
    for first, second in pairwise(flights):
        too_early = second.departs < first.arrives and not (first.id in kept and second.id in kept)
        if first.destination != second.origin or too_early:
            raise Refused("no_connection", first=first.number, second=second.number)


def must_be_open(reservation: Reservation) -> None:
    if reservation.status == "cancelled":
        raise Refused("already_cancelled", code=reservation.id)


def share(method: PaymentMethod, amount: int, forfeited: int = 0) -> Share:
    named = method.model_dump(include={"source", "brand", "last_four"})
    return Share(method=method.id, amount=amount, forfeited=forfeited, **named)


def must_cover(method: PaymentMethod, amount: int) -> None:
    if method.balance is not None and method.balance < amount:
        raise Refused("low_balance", balance=method.balance, due=amount, source=method.source)


def split(total: int, payments: Sequence[Payment]) -> list[Share]:
    """Stated amounts stand. The rest comes from the certificate, then gift cards, then the credit card."""
    used = Counter(payment.method.source for payment in payments)
    repeated = len({payment.method.id for payment in payments}) < len(payments)
    if repeated or any(count > METHODS_PER_BOOKING[source] for source, count in used.items()):
        raise Refused("too_many_methods")
    left, shares = total - sum(payment.amount or 0 for payment in payments), []
    for payment in sorted(payments, key=lambda each: list(METHODS_PER_BOOKING).index(each.method.source)):
        method, amount = payment.method, payment.amount
        if amount is None:
            amount = max(left if method.balance is None else min(left, method.balance), 0)
            left -= amount
        must_cover(method, amount)
        forfeited = (method.balance or 0) - amount if method.source == "certificate" else 0
        shares += [share(method, amount, forfeited)] if amount else []
    if left:
        raise Refused("wrong_total", total=total, given=total - left)
    return shares


def booking_terms(
    membership: Membership,
    flights: Sequence[Flight],
    cabin: Cabin,
    passengers: int,
    bags: int,
    insurance: bool,
    payments: Sequence[Payment],
) -> BookingTerms:
    paid_bags = max(bags - free_bags(membership, cabin, passengers), 0)
    parts = {
        "fares": sum(fare(flight, cabin, passengers) for flight in flights) * passengers,
        "insurance_fee": INSURANCE_FEE * passengers * insurance,
        "bag_fee": BAG_FEE * paid_bags,
    }
    total = sum(parts.values())
    return BookingTerms(total=total, paid_bags=paid_bags, shares=split(total, payments), **parts)


def may_change_flights(reservation: Reservation, flights: Sequence[Flight]) -> None:
    before, after = [flight.id for flight in reservation.flights], [flight.id for flight in flights]
    if before == after:
        return
    if reservation.cabin == "basic_economy":
        raise Refused("basic_economy", code=reservation.id)
    if any(flight.flown and flight.id not in after for flight in reservation.flights):
        raise Refused("keep_flown")
    stops = [flight.destination for flight in flights]
    ends = (reservation.flights[0].origin, reservation.flights[-1].destination)
    # Some reservations name their origin as their destination. Their first stop is where they go.
    goal = (
        reservation.flights[0].destination if reservation.destination == ends[0] else reservation.destination
    )
    if (flights[0].origin, stops[-1]) != ends or goal not in stops:
        raise Refused("same_route", code=reservation.id)
    must_connect(flights, kept=before)


def change_terms(reservation: Reservation, flights: Sequence[Flight], cabin: Cabin) -> ChangeTerms:
    """A flight that is kept, in the same cabin, keeps the fare that was paid for it."""
    paid = {f.id: leg.fare_paid for f, leg in zip(reservation.flights, reservation.legs, strict=True)}
    if cabin == reservation.cabin and [flight.id for flight in flights] == list(paid):
        raise Refused("no_change", code=reservation.id)
    if cabin != reservation.cabin and any(flight.flown for flight in reservation.flights):
        raise Refused("cabin_flown", code=reservation.id)
    kept, passengers = paid if cabin == reservation.cabin else {}, len(reservation.passengers)
    fares = [kept[flight.id] if flight.id in kept else fare(flight, cabin, passengers) for flight in flights]
    total = (sum(fares) - sum(paid.values())) * passengers
    return ChangeTerms(total=total, refund=max(-total, 0), fares=fares)


def cabin_change_costs(reservation: Reservation) -> dict[Cabin, int]:
    costs = {}
    for cabin in get_args(Cabin) if reservation.current else ():
        with suppress(Refused):
            costs[cabin] = change_terms(reservation, reservation.flights, cabin).total
    return costs


def bag_terms(reservation: Reservation, total_bags: int) -> BagTerms:
    if total_bags <= reservation.bags:
        raise Refused("bags_only_added", code=reservation.id, bags=reservation.bags)
    paid_bags = max(total_bags - reservation.free_bag_allowance, reservation.paid_bags)
    return BagTerms(total=BAG_FEE * (paid_bags - reservation.paid_bags), paid_bags=paid_bags)


def cancellation(flights: Sequence[Flight], cabin: Cabin, insured: bool, age: timedelta) -> Ground:
    """The first thing that decides whether a reservation may be cancelled."""
    grounds: dict[Ground, bool] = {
        "already_flown": any(flight.flown for flight in flights),
        "booked_within_24_hours": age <= GRACE,
        "airline_cancelled_a_flight": any(flight.status == "cancelled" for flight in flights),
        "business_cabin": cabin == "business",
        "only_for_health_or_weather": insured,
    }
    return next((ground for ground, holds in grounds.items() if holds), "not_allowed")


def may_cancel(reservation: Reservation, reason: Reason) -> None:
    match reservation.cancellation:
        case "already_flown":
            raise HandOver("cancel_flown", code=reservation.id)
        case "not_allowed":
            raise Refused("not_cancellable", code=reservation.id)
        case "only_for_health_or_weather" if reason not in INSURED_REASONS:
            raise Refused("not_covered", code=reservation.id)


def certificate_terms(
    membership: Membership, reservation: Reservation, complaint: Complaint, changed_after_delay: bool
) -> CertificateTerms:
    statuses = {flight.status for flight in reservation.flights}
    if membership == "regular" and not reservation.insured and reservation.cabin != "business":
        raise Refused("not_compensated")
    if complaint == "cancelled_flight" and "cancelled" not in statuses:
        raise Refused("none_cancelled", code=reservation.id)
    if complaint == "delayed_flight" and not changed_after_delay:
        raise Refused("change_first" if "delayed" in statuses else "none_delayed", code=reservation.id)
    return CertificateTerms(amount=COMPENSATION[complaint] * len(reservation.passengers))
