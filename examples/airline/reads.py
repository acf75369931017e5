"""The tools that look things up."""

from datetime import date, timedelta

from handrail import Context, Refused, tool
from handrail.tools import Tool

from .records import ByCabin, Connection, Flight, Profile, Reservation
from .store import Store

personal = tool(scopes=["trips:read"], effect="read", sensitivity="personal")
public = tool(scopes=["flights:read"], effect="read", sensitivity="public")


def reads(store: Store) -> list[Tool]:
    def airport(code: str) -> str:
        if code.upper() not in store.airports():
            raise Refused("no_airport", served=store.airports())
        return code.upper()

    @personal
    def get_profile(ctx: Context) -> Profile:
        """The customer's membership, saved passengers and payment methods."""
        return store.profile(ctx)

    @personal
    def list_reservations(ctx: Context) -> list[Reservation]:
        """All the customer's reservations, with their flights."""
        return store.reservations(ctx)

    @public
    def search_direct_flights(origin: str, destination: str, day: date) -> list[Flight]:
        """Nonstop flights on sale between two airports, given by their three-letter codes."""
        destination = airport(destination)
        found = (
            flight for flight in store.on_sale(airport(origin), day) if flight.destination == destination
        )
        return sorted(found, key=lambda flight: flight.departs)

    @public
    def search_one_stop_flights(origin: str, destination: str, day: date) -> list[Connection]:
        """Journeys with one change of plane. Fares cover both flights; to book one, give the two."""
        destination = airport(destination)
        found = (
            _connection(first, second)
            for first in store.on_sale(airport(origin), day)
            for second in store.on_sale(first.destination, first.arrives.date())
            if second.destination == destination and second.departs >= first.arrives
        )
        return sorted(found, key=lambda connection: connection.departs)

    @public
    def get_flight_status(number: str, day: date) -> Flight:
        """Any one flight, by its number."""
        try:
            return store.flight(number.upper(), day)
        except KeyError:
            raise Refused("no_flight") from None

    return [get_profile, list_reservations, search_direct_flights, search_one_stop_flights, get_flight_status]


def _connection(first: Flight, second: Flight) -> Connection:
    assert first.fares and first.seats and second.fares and second.seats
    layover = (second.departs - first.arrives) // timedelta(minutes=1)
    return Connection(
        id=f"{first.id}+{second.id}",
        numbers=[first.number, second.number],
        via=first.destination,
        departs=first.departs,
        arrives=second.arrives,
        minutes=first.minutes + layover + second.minutes,
        layover_minutes=layover,
        fares=ByCabin(**{cabin: fare + getattr(second.fares, cabin) for cabin, fare in first.fares}),
        seats=ByCabin(**{cabin: min(seats, getattr(second.seats, cabin)) for cabin, seats in first.seats}),
        flights=[first, second],
    )
