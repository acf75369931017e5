"""The airline's back end: db.json, held in memory. It reads records and makes changes, and judges nothing."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from handrail import Context

from . import policy
from .records import (
    BagTerms,
    BookingTerms,
    Cabin,
    ChangeTerms,
    Charge,
    Flight,
    Leg,
    Passenger,
    PaymentMethod,
    Profile,
    Reservation,
)

ZONE = ZoneInfo("EST")
NOW = datetime(2024, 5, 15, 15, tzinfo=ZONE)
"""The moment that the data describes."""

Row = dict[str, Any]


class Store:
    def __init__(self, folder: str | Path) -> None:
        self.data: dict[str, dict[str, Row]] = json.loads(Path(folder, "db.json").read_text(encoding="utf-8"))
        self.changed_after_delay: set[str] = set()
        self.compensated: set[str] = set()

    def profile(self, ctx: Context) -> Profile:
        user = self.data["users"][ctx.user_id]
        methods = [
            PaymentMethod(**row, balance=row.get("amount")) for row in user["payment_methods"].values()
        ]
        return Profile(
            id=ctx.user_id,
            **user["name"],
            date_of_birth=user["dob"],
            membership=user["membership"],
            saved_passengers=[_passenger(row) for row in user["saved_passengers"]],
            gift_card_total=sum(each.balance or 0 for each in methods if each.source == "gift_card"),
            certificate_total=sum(each.balance or 0 for each in methods if each.source == "certificate"),
            email=user["email"],
            payment_methods=methods,
        )

    def reservations(self, ctx: Context) -> list[Reservation]:
        return [self.reservation(ctx, code) for code in self.data["users"][ctx.user_id]["reservations"]]

    def reservation(self, ctx: Context, code: str) -> Reservation:
        row, membership = self.data["reservations"][code], self.data["users"][ctx.user_id]["membership"]
        legs = [Leg(number=f["flight_number"], day=f["date"], fare_paid=f["price"]) for f in row["flights"]]
        flights = [self.flight(leg.number, leg.day) for leg in legs]
        flown, paid = [flight.flown for flight in flights], Counter[str]()
        for payment in row["payment_history"]:
            paid[payment["payment_id"]] += payment["amount"]
        booked, insured = datetime.fromisoformat(row["created_at"]), row["insurance"] == "yes"
        ground = policy.cancellation(flights, row["cabin"], insured, _clock(ctx) - booked)
        reservation = Reservation(
            id=code,
            status=row.get("status")
            or ("flown" if all(flown) else "partly_flown" if any(flown) else "upcoming"),
            origin=row["origin"],
            destination=row["destination"],
            trip=row["flight_type"],
            cabin=row["cabin"],
            legs=legs,
            passengers=[_passenger(each) for each in row["passengers"]],
            bags=row["total_baggages"],
            paid_bags=row["nonfree_baggages"],
            free_bag_allowance=policy.free_bags(membership, row["cabin"], len(row["passengers"])),
            insured=insured,
            booked=booked,
            total_paid=paid.total(),
            payments=[Charge(method=method, amount=amount) for method, amount in paid.items() if amount],
            cancellation="already_cancelled" if row.get("status") else ground,
            cabin_change_costs={},
            flights=flights,
        )
        return reservation.model_copy(update={"cabin_change_costs": policy.cabin_change_costs(reservation)})

    def airports(self) -> list[str]:
        return sorted(
            {row[end] for row in self.data["flights"].values() for end in ("origin", "destination")}
        )

    def flight(self, number: str, day: date) -> Flight:
        """Raises KeyError if it does not fly on that day."""
        row = self.data["flights"][number]
        state = row["dates"][day.isoformat()]
        departs, arrives = (
            _moment(day, row[f"scheduled_{end}_time_est"]) for end in ("departure", "arrival")
        )
        return Flight(
            id=f"{number}/{day}",
            number=number,
            origin=row["origin"],
            destination=row["destination"],
            departs=departs,
            arrives=arrives,
            minutes=(arrives - departs) // timedelta(minutes=1),
            status=state["status"],
            fares=state.get("prices"),
            seats=state.get("available_seats"),
        )

    def on_sale(self, origin: str, day: date) -> Iterator[Flight]:
        for number, row in self.data["flights"].items():
            if row["origin"] == origin and row["dates"].get(day.isoformat(), {}).get("status") == "available":
                yield self.flight(number, day)

    def book(
        self,
        ctx: Context,
        outbound: Sequence[Flight],
        inbound: Sequence[Flight],
        cabin: Cabin,
        passengers: Sequence[Passenger],
        bags: int,
        terms: BookingTerms,
    ) -> Reservation:
        code = next(code for n in count(1) if (code := f"HR{n:04}") not in self.data["reservations"])
        flights = [*outbound, *inbound]
        self.data["reservations"][code] = {
            "reservation_id": code,
            "user_id": ctx.user_id,
            "origin": outbound[0].origin,
            "destination": outbound[-1].destination,
            "flight_type": "round_trip" if inbound else "one_way",
            "cabin": cabin,
            "flights": [_leg_row(each, policy.fare(each, cabin, len(passengers))) for each in flights],
            "passengers": [_passenger_row(each) for each in passengers],
            "payment_history": [],
            "created_at": _clock(ctx).isoformat(timespec="seconds"),
            "total_baggages": bags,
            "nonfree_baggages": terms.paid_bags,
            "insurance": "yes" if terms.insurance_fee else "no",
        }
        self.data["users"][ctx.user_id]["reservations"].append(code)
        for share in terms.shares:
            self._charge(ctx, code, share.method, share.amount)
        for flight in flights:
            state = self.data["flights"][flight.number]["dates"][flight.departs.date().isoformat()]
            state["available_seats"][cabin] -= len(passengers)
        return self.reservation(ctx, code)

    def rebook(
        self,
        ctx: Context,
        code: str,
        flights: Sequence[Flight],
        cabin: Cabin,
        method: str,
        terms: ChangeTerms,
    ) -> Reservation:
        self._note_delay(ctx, code)
        self._charge(ctx, code, method, terms.total)
        return self._update(ctx, code, cabin=cabin, flights=list(map(_leg_row, flights, terms.fares)))

    def set_bags(self, ctx: Context, code: str, bags: int, method: str, terms: BagTerms) -> Reservation:
        self._charge(ctx, code, method, terms.total)
        return self._update(ctx, code, total_baggages=bags, nonfree_baggages=terms.paid_bags)

    def set_passengers(self, ctx: Context, code: str, passengers: Sequence[Passenger]) -> Reservation:
        return self._update(ctx, code, passengers=[_passenger_row(each) for each in passengers])

    def cancel(self, ctx: Context, code: str) -> Reservation:
        """The refund is recorded now and paid out days later, so no balance changes yet."""
        self._note_delay(ctx, code)
        history = self.data["reservations"][code]["payment_history"]
        refunds = [{**payment, "amount": -payment["amount"]} for payment in history]
        return self._update(ctx, code, status="cancelled", payment_history=history + refunds)

    def issue_certificate(self, ctx: Context, code: str, amount: int) -> PaymentMethod:
        methods = self.data["users"][ctx.user_id]["payment_methods"]
        key = f"certificate_{code}"
        methods[key] = {"source": "certificate", "id": key, "amount": amount}
        self.compensated.add(code)
        return PaymentMethod(id=key, source="certificate", balance=amount)

    def _update(self, ctx: Context, code: str, **fields: Any) -> Reservation:
        self.data["reservations"][code].update(fields)
        return self.reservation(ctx, code)

    def _charge(self, ctx: Context, code: str, method: str, amount: int) -> None:
        if not amount:
            return
        methods = self.data["users"][ctx.user_id]["payment_methods"]
        if methods[method]["source"] == "certificate":
            del methods[method]
        elif methods[method]["source"] == "gift_card":
            methods[method]["amount"] -= amount
        self.data["reservations"][code]["payment_history"].append({"payment_id": method, "amount": amount})

    def _note_delay(self, ctx: Context, code: str) -> None:
        """A change may remove the delayed flight, for which a certificate can still be asked."""
        if any(flight.status == "delayed" for flight in self.reservation(ctx, code).flights):
            self.changed_after_delay.add(code)


def _clock(ctx: Context) -> datetime:
    return ctx.now.astimezone(ZONE).replace(tzinfo=None)


def _moment(day: date, scheduled: str) -> datetime:
    """The timetable writes half past midnight on the next day as 00:30:00+1."""
    clock, _, days_later = scheduled.partition("+")
    return datetime.fromisoformat(f"{day}T{clock}") + timedelta(days=int(days_later or 0))


def _passenger(row: Row) -> Passenger:
    return Passenger(first_name=row["first_name"], last_name=row["last_name"], date_of_birth=row["dob"])


def _passenger_row(passenger: Passenger) -> Row:
    return {**passenger.model_dump(exclude={"date_of_birth"}), "dob": passenger.date_of_birth.isoformat()}


def _leg_row(flight: Flight, fare: int) -> Row:
    route = {"origin": flight.origin, "destination": flight.destination}
    return {**route, "flight_number": flight.number, "date": flight.departs.date().isoformat(), "price": fare}
