"""What the consultation's tools return. Fields that only the screen needs are private, which saves tokens."""

import re
from datetime import date, time

from pydantic import BaseModel

from ....prompts import read_words
from ... import Private, Record

ANYWHERE = "*"


class Procedure(Record):
    id: Private[str]
    name: str
    name_ko: str
    downtime_days: int | None
    price_from: int | None
    unapproved: bool
    price_to: Private[int | None]
    description: Private[str]
    description_ko: Private[str]
    aliases: Private[tuple[str, ...]]
    concerns: Private[tuple[str, ...]]
    part: Private[str]
    part_ko: Private[str]

    def is_done_by(self, method: str) -> bool:
        """Whether its name, or the first sentence about it, says so."""
        described = (text.partition(".")[0] for text in (self.description, self.description_ko))
        pattern = read_words("consult", "names")["methods"][method]
        return bool(re.search(pattern, " ".join((self.name, *described)), re.IGNORECASE))


class Area(Record):
    card = False

    id: Private[str]
    name: str
    name_ko: str


class Directory(Record):
    """Every clinic's and doctor's names, for the prose checks and the declared plans. No model sees them."""

    card = False

    id: Private[str]
    clinics: Private[list[tuple[str, str]]]
    doctors: Private[list[tuple[str, str]]]


class Contents(BaseModel):
    procedures: list[Procedure]
    areas: list[Area]
    directory: Directory


class Candidate(Record):
    """A search result, which is number `place` of `matches`."""

    id: Private[str]
    name: str
    area: str
    area_ko: Private[str]
    fictional: Private[bool]
    place: Private[int]
    matches: Private[int]


class Clinic(Candidate):
    name_ko: str
    price_from: int | None
    menu: Private[str | None]
    menu_ko: Private[str | None]
    unapproved: Private[bool]
    address: Private[str]
    address_ko: Private[str]


class Menu(Candidate):
    clinic: str
    clinic_ko: str
    price: int
    unapproved: bool
    name_ko: Private[str]
    clinic_id: Private[str]
    procedure_id: Private[str]


class Doctor(Candidate):
    name_ko: str
    clinic: str
    clinic_ko: Private[str]
    specialty: str
    specialty_ko: Private[str]
    years: int | None


class Review(Record):
    """An id and the clinic that it is about. The text joins the card as it is shown."""

    id: Private[str]
    clinic: Private[str] = ""
    clinic_ko: Private[str] = ""


class Booking(Record):
    clinic: str
    clinic_ko: str
    menu: str
    menu_ko: Private[str]
    price: int
    day: date
    at: time | None
