"""What the desk's tools return and take. Amounts are whole dollars, and times are on the airline's clock."""

from datetime import date, datetime
from typing import Literal

from handrail import Private, Record
from pydantic import BaseModel, Field

Cabin = Literal["basic_economy", "economy", "business"]
Membership = Literal["regular", "silver", "gold"]
Status = Literal["available", "on time", "delayed", "flying", "landed", "cancelled"]
Reason = Literal["change_of_plan", "airline_cancelled", "health", "weather", "other"]
Ground = Literal[
    "already_cancelled",
    "already_flown",
    "booked_within_24_hours",
    "airline_cancelled_a_flight",
    "business_cabin",
    "only_for_health_or_weather",
    "not_allowed",
]
Complaint = Literal["cancelled_flight", "delayed_flight"]


class Passenger(BaseModel):
    first_name: str
    last_name: str
    date_of_birth: date


class PaymentMethod(Record):
    source: Literal["credit_card", "gift_card", "certificate"]
    brand: str | None = None
    last_four: str | None = None
    balance: int | None = None


class Profile(Record):
    first_name: str
    last_name: str
    date_of_birth: date
    membership: Membership
    saved_passengers: list[Passenger]
    gift_card_total: int
    certificate_total: int
    email: Private[str]
    payment_methods: list[PaymentMethod]


class ByCabin(BaseModel):
    basic_economy: int
    economy: int
    business: int

    def of(self, cabin: Cabin) -> int:
        return getattr(self, cabin)


class Flight(Record):
    """One flight on one day. Only one that is on sale has fares and seats."""

    id: Private[str]
    number: str
    origin: str
    destination: str
    departs: datetime
    arrives: datetime
    minutes: int
    status: Status
    fares: ByCabin | None = Field(None, description="today's, per passenger")
    seats: ByCabin | None = None

    @property
    def flown(self) -> bool:
        return self.status in ("flying", "landed")


class Connection(Record):
    """Two flights that together make a journey."""

    id: Private[str]
    numbers: list[str]
    via: str
    departs: datetime
    arrives: datetime
    minutes: int = Field(description="with the layover")
    layover_minutes: int
    fares: ByCabin = Field(description="both flights, per passenger")
    seats: ByCabin
    flights: list[Flight]


class Leg(BaseModel):
    """A flight as it was bought."""

    number: str
    day: date
    fare_paid: int


class Charge(BaseModel):
    """Money taken from one payment method, or given back to it."""

    method: str
    amount: int


class Reservation(Record):
    status: Literal["upcoming", "partly_flown", "flown", "cancelled"]
    origin: str
    destination: str
    trip: Literal["one_way", "round_trip"]
    cabin: Cabin
    legs: list[Leg] = Field(description="fare_paid is per passenger")
    passengers: list[Passenger]
    bags: int
    paid_bags: int
    free_bag_allowance: int = Field(description="for all its passengers together")
    insured: bool
    booked: datetime
    total_paid: int
    payments: list[Charge]
    cabin_change_costs: dict[Cabin, int] = Field(
        description="for all its passengers, to each cabin that it can move to; negative is a refund"
    )
    cancellation: Ground = Field(description="why it may be cancelled, or why not")
    flights: list[Flight]

    @property
    def current(self) -> bool:
        return self.status != "cancelled"


class Payment(BaseModel):
    method: PaymentMethod
    amount: int | None = Field(None, gt=0, description="null to take as much as is needed and it holds")


class Share(BaseModel):
    """One payment method's part of a price or of a refund."""

    method: str
    source: str
    brand: str | None
    last_four: str | None
    amount: int
    forfeited: int = 0


class BookingTerms(BaseModel):
    total: int
    fares: int
    insurance_fee: int
    paid_bags: int = Field(repr=False)
    bag_fee: int
    shares: list[Share]


class ChangeTerms(BaseModel):
    total: int = Field(description="to pay; negative for a refund")
    refund: int = Field(repr=False)
    fares: list[int] = Field(repr=False)


class BagTerms(BaseModel):
    total: int
    paid_bags: int = Field(repr=False)


class RefundTerms(BaseModel):
    refund: int = Field(repr=False)
    shares: list[Share]


class CertificateTerms(BaseModel):
    amount: int
