"""An assistant with no plan code, whose tools hold most of the types that a signature may."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from handrail import Assistant, Intent, Record, tool
from handrail.tools import Money, People, Phone
from pydantic import Field

from tests.support.korea import IN_KOREA

NOW = datetime(2027, 6, 2, 9)  # a Wednesday


class Salon(Record):
    name: str
    city: str
    phone_number: str


class Loan(Record):
    title: str
    due: date


SALONS = [
    Salon(id="s1", name="Great Trims", city="Leeds", phone_number="0113 496 0001"),
    Salon(id="s2", name="Fringe Benefits", city="Leeds", phone_number="0113 496 0002"),
]
TITLES = [
    "Dune",
    "Pachinko",
    "Emma",
    "Beloved",
    "Ulysses",
    "Middlemarch",
    "Walden",
    "Solaris",
    "Kindred",
    "Matilda",
]


def build(calls, titles=TITLES[:3], **options):
    """Each call that runs is added to `calls`, as its tool's name and the arguments that are not None."""
    loans = [Loan(id=f"l{n}", title=title, due=date(2027, 6, 3 + n)) for n, title in enumerate(titles)]

    def note(name, args):
        calls.append(
            (name, {key: value for key, value in args.items() if value is not None and key != "note"})
        )

    def read(function):
        return tool(scopes=[], effect="read", sensitivity="personal")(function)

    def write(confirm):
        return tool(scopes=[], effect="write", sensitivity="personal", confirm=confirm, receipt="Done.")

    @read
    def list_loans() -> list[Loan]:
        """List the books on loan."""
        return loans

    @write("Renew {{ loan.title }}?")
    def renew_loan(loan: Loan) -> None:
        """Keep a book longer."""
        note("renew", {"loan": loan.title})

    @read
    def find_salons(city: str, has_parking: bool | None = None) -> list[Salon]:
        """Find hair salons."""
        note("salons", {"city": city, "has_parking": has_parking})
        return SALONS

    @write("Book {{ salon.name }} on {{ day }} at {{ at }}?")
    def book_haircut(salon: Salon, day: date, at: time) -> None:
        """Book a haircut."""
        note("haircut", {"salon": salon.name, "day": day, "at": at})

    @write("Send {{ amount }} to {{ recipient_name }} by {{ method }}?")
    def send_money(
        recipient_name: str, amount: Money, method: Literal["card", "bank", "wallet"] = "card"
    ) -> None:
        """Send money."""
        note("send", {"to": recipient_name, "amount": amount, "method": method})

    @write("Stay in {{ city }} from {{ check_in }} to {{ check_out }}, {{ guests }} guests, {{ extras }}?")
    def book_stay(
        city: str,
        check_in: date,
        check_out: date,
        guests: People,
        extras: tuple[Literal["breakfast", "parking", "cot"], ...] = (),
    ) -> None:
        """Book a room."""
        note(
            "stay",
            {"city": city, "in": check_in, "out": check_out, "guests": guests, "extras": extras or None},
        )

    @write("Set the freezer to {{ degrees }} for {{ length }}?")
    def set_freezer(degrees: Decimal, length: timedelta = timedelta(hours=1)) -> None:
        """Set the freezer."""
        note("freezer", {"degrees": degrees, "length": length})

    @write("Enrol {{ name }} in {{ grade }}, phone {{ phone }}?")
    def enrol_child(
        name: Annotated[str, Field(description="The child's name")],
        grade: Literal["Grade 3", "Grade 4", "Grade 5", "Grade 6"],
        phone: Phone | None = None,
    ) -> None:
        """Enrol a child."""
        note("enrol", {"name": name, "grade": grade, "phone": phone})

    declared = {
        "loans": ([list_loans], "What do I have on loan?|When are my books due?|Show my loans"),
        "renew": (
            [list_loans, renew_loan],
            "Renew my book|Can I keep it longer?|Extend my loan|대출 연장해 주세요",
        ),
        "find_salon": (
            [find_salons],
            "Find a hair salon|Any salons near me?|I am looking for a salon in York",
        ),
        "book_haircut": ([book_haircut], "Book a haircut|Book me in|Can I get an appointment on Friday?"),
        "send_money": (
            [send_money],
            "Send money to Ann|Transfer 20 dollars|Pay my friend|민수에게 만 원 보내줘",
        ),
        "stay": (
            [book_stay],
            "I need a room|A room in Rome for two|I want to stay three nights|숙소 예약해 주세요",
        ),
        "freezer": ([set_freezer], "Set the freezer|Make the freezer colder|냉동고 온도 설정해줘"),
        "enrol": ([enrol_child], "Enrol my child|Sign my daughter up for school|I want to enrol my son"),
    }
    intents = [Intent(name, name, tools, examples.split("|")) for name, (tools, examples) in declared.items()]
    return Assistant(
        "bookings", "a concierge", intents, aliases={"bank": ["wire", "계좌"]}, **IN_KOREA | options
    )
