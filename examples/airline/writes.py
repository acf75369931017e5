"""The tools that change things. A check reads the records afresh, and a preview prices the change."""

from typing import Annotated

from handrail import Context, Refused, tool
from handrail.tools import Missing, Tool
from pydantic import Field

from . import policy
from .records import (
    BookingTerms,
    Cabin,
    CertificateTerms,
    ChangeTerms,
    Complaint,
    Flight,
    Passenger,
    Payment,
    PaymentMethod,
    Reason,
    RefundTerms,
    Reservation,
)
from .store import Store

write = tool(scopes=["trips:write"], effect="write", sensitivity="personal")

Bags = Annotated[int, Field(ge=0, description="checked bags for all passengers together, free ones included")]


def writes(store: Store) -> list[Tool]:
    return [*_booking(store), *_changes(store), *_refunds(store)]


def _booking(store: Store) -> list[Tool]:
    @write
    def book_trip(
        ctx: Context,
        outbound: list[Flight],
        cabin: Cabin,
        passengers: Annotated[list[Passenger], Field(max_length=policy.MAX_PASSENGERS)],
        bags: Bags,
        insurance: bool,
        payments: list[Payment],
        inbound: list[Flight] | None = None,
    ) -> Reservation:
        """Make one reservation. Give flights in the order flown, and inbound only for a round trip."""
        return store.book(ctx, outbound, inbound or [], cabin, passengers, bags, ctx.terms)

    @book_trip.check
    def on_sale_now(
        ctx: Context, outbound: list[Flight], payments: list[Payment], inbound: list[Flight] | None
    ) -> dict[str, object]:
        policy.must_connect([*outbound, *(inbound or ())])
        if outbound[0].origin == outbound[-1].destination:
            raise Refused("give_inbound")
        if inbound and inbound[-1].destination != outbound[0].origin:
            raise Refused("not_round_trip")
        return {
            "outbound": _flights(store, outbound),
            "inbound": inbound and _flights(store, inbound),
            "payments": [Payment(method=_method(store, ctx, p.method), amount=p.amount) for p in payments],
        }

    @book_trip.preview
    def price(
        ctx: Context,
        outbound: list[Flight],
        cabin: Cabin,
        passengers: list[Passenger],
        bags: int,
        insurance: bool,
        payments: list[Payment],
        inbound: list[Flight] | None,
    ) -> BookingTerms:
        flights, membership = [*outbound, *(inbound or ())], store.profile(ctx).membership
        return policy.booking_terms(membership, flights, cabin, len(passengers), bags, insurance, payments)

    return [book_trip]


def _changes(store: Store) -> list[Tool]:
    @write
    def change_flights(
        ctx: Context,
        reservation: Reservation,
        flights: list[Flight],
        payment: PaymentMethod,
        cabin: Cabin | None = None,
    ) -> Reservation:
        """Move to other flights. Give the whole itinerary in order, kept ones too; cabin if it changes."""
        return store.rebook(ctx, reservation.id, flights, cabin or reservation.cabin, payment.id, ctx.terms)

    @write
    def change_cabin(
        ctx: Context, reservation: Reservation, cabin: Cabin, payment: PaymentMethod
    ) -> Reservation:
        """Move every passenger to another cabin, on all the same flights."""
        return store.rebook(ctx, reservation.id, reservation.flights, cabin, payment.id, ctx.terms)

    @write
    def add_bags(
        ctx: Context, reservation: Reservation, total_bags: Bags, payment: PaymentMethod | None = None
    ) -> Reservation:
        """Raise the number of checked bags to total_bags. Free bags need no payment."""
        return store.set_bags(ctx, reservation.id, total_bags, payment.id if payment else "", ctx.terms)

    @write
    def change_passengers(ctx: Context, reservation: Reservation, passengers: list[Passenger]) -> Reservation:
        """Replace or correct passengers. Give the whole list in order, unchanged ones too."""
        return store.set_passengers(ctx, reservation.id, passengers)

    def still_open(ctx: Context, reservation: Reservation) -> dict[str, object]:
        policy.must_be_open(reservation := store.reservation(ctx, reservation.id))
        return {"reservation": reservation}

    def balance_now(ctx: Context, payment: PaymentMethod | None) -> dict[str, object]:
        return {"payment": payment and _method(store, ctx, payment)}

    def no_certificate(record: PaymentMethod) -> None:
        if record.source == "certificate":
            raise Refused("no_certificate")

    change_passengers.check(still_open)
    for paid_change in (change_flights, change_cabin, add_bags):
        paid_change.check(still_open)
        paid_change.check(balance_now)
        paid_change.rule("payment")(no_certificate)

    @change_flights.check
    def same_trip(reservation: Reservation, flights: list[Flight]) -> dict[str, object]:
        policy.may_change_flights(reservation, flights := _flights(store, flights))
        return {"flights": flights}

    @change_flights.preview
    def new_fares(
        reservation: Reservation, flights: list[Flight], payment: PaymentMethod, cabin: Cabin | None
    ) -> ChangeTerms:
        terms = policy.change_terms(reservation, flights, cabin or reservation.cabin)
        policy.must_cover(payment, terms.total)
        return terms

    @change_cabin.preview
    def cabin_fares(reservation: Reservation, cabin: Cabin, payment: PaymentMethod) -> ChangeTerms:
        return new_fares(reservation, reservation.flights, payment, cabin)

    @add_bags.check
    def paid_for(reservation: Reservation, total_bags: int, payment: PaymentMethod | None) -> None:
        fee = policy.bag_terms(reservation, total_bags).total
        if payment:
            policy.must_cover(payment, fee)
        elif fee:
            raise Missing("payment")

    add_bags.preview(policy.bag_terms)

    @change_passengers.check
    def same_number(reservation: Reservation, passengers: list[Passenger]) -> None:
        if len(passengers) != len(reservation.passengers):
            raise Refused("same_number", code=reservation.id, count=len(reservation.passengers))
        if passengers == reservation.passengers:
            raise Refused("no_change", code=reservation.id)

    return [change_flights, change_cabin, add_bags, change_passengers]


def _refunds(store: Store) -> list[Tool]:
    @write
    def cancel_reservation(ctx: Context, reservation: Reservation, reason: Reason) -> Reservation:
        """Cancel a whole reservation and refund it. The reason is the one that the customer gave."""
        return store.cancel(ctx, reservation.id)

    @cancel_reservation.check
    def cancellable(ctx: Context, reservation: Reservation, reason: Reason) -> dict[str, object]:
        policy.must_be_open(reservation := store.reservation(ctx, reservation.id))
        policy.may_cancel(reservation, reason)
        return {"reservation": reservation}

    @cancel_reservation.preview
    def refund(ctx: Context, reservation: Reservation) -> RefundTerms:
        methods = {method.id: method for method in store.profile(ctx).payment_methods}
        # Only a certificate leaves the profile, once it is spent.
        shares = [
            policy.share(methods.get(p.method) or PaymentMethod(id=p.method, source="certificate"), p.amount)
            for p in reservation.payments
        ]
        return RefundTerms(refund=reservation.total_paid, shares=shares)

    @write
    def send_certificate(ctx: Context, reservation: Reservation, complaint: Complaint) -> PaymentMethod:
        """Compensate for a cancelled or delayed flight, only if the customer has asked for compensation."""
        return store.issue_certificate(ctx, reservation.id, ctx.terms.amount)

    @send_certificate.check
    def only_once(ctx: Context, reservation: Reservation) -> dict[str, object]:
        if reservation.id in store.compensated:
            raise Refused("already_compensated", code=reservation.id)
        return {"reservation": store.reservation(ctx, reservation.id)}

    @send_certificate.preview
    def gesture(ctx: Context, reservation: Reservation, complaint: Complaint) -> CertificateTerms:
        changed = reservation.id in store.changed_after_delay
        return policy.certificate_terms(store.profile(ctx).membership, reservation, complaint, changed)

    return [cancel_reservation, send_certificate]


def _flights(store: Store, flights: list[Flight]) -> list[Flight]:
    return [store.flight(flight.number, flight.departs.date()) for flight in flights]


def _method(store: Store, ctx: Context, method: PaymentMethod) -> PaymentMethod:
    for current in store.profile(ctx).payment_methods:
        if current.id == method.id:
            return current
    raise Refused("method_gone")
