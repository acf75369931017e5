"""One row of each of the catalogue's five sheets."""

from datetime import date, time
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from ...sheets import Count, Fractional, Several, Won

# An id is shown to the model, so it must not be able to carry a sentence.
Key = Annotated[str, Field(pattern=r"^[\w.:-]{1,64}$")]
Name = Annotated[str, Field(max_length=120)]
Paragraph = Annotated[str, Field(max_length=1000)]
Phrases = Annotated[tuple[Name, ...], Several]
Gender = Literal["female", "male"]


class Row(BaseModel):
    id: Key


class NamedRow(Row):
    name: Name
    name_ko: Name = ""

    @model_validator(mode="after")
    def _korean_falls_back(self) -> Self:
        for field in type(self).model_fields:
            if field.endswith("_ko") and not getattr(self, field):
                setattr(self, field, getattr(self, field.removesuffix("_ko")))
        return self


class ProcedureRow(NamedRow):
    aliases: Phrases = ()
    part: Name = ""
    part_ko: Name = ""
    concerns: Phrases = ()
    description: Paragraph
    description_ko: Paragraph = ""
    downtime_days: Count | None = None
    # No default: a dropped column must not quietly remove a legal notice.
    unapproved: bool


class ClinicRow(NamedRow):
    area: Name
    area_ko: Name = ""
    address: Name = ""
    address_ko: Name = ""
    fictional: bool = False


class MenuRow(NamedRow):
    clinic_id: Key
    procedure_id: Key
    price: Won
    unapproved: bool


class DoctorRow(NamedRow):
    clinic_id: Key
    specialty: Name = ""
    specialty_ko: Name = ""
    gender: Annotated[Gender | None, BeforeValidator(lambda value: value and value.lower())] = None
    years: Count | None = None


class ReviewRow(Row):
    clinic_id: Key
    procedure_id: Key | None = None
    rating: Annotated[Decimal, Field(ge=0, le=10), Fractional] | None = None
    year: Annotated[Count, Field(ge=1900, le=2200)] | None = None
    text: Annotated[str, Field(max_length=20_000)]


class BookingRow(Row):
    """A booking request, as it is exported for staff to pass on."""

    user_id: str
    clinic_id: str
    clinic: str
    menu_id: str
    menu: str
    price: int
    day: date
    at: time | None


SHEETS: dict[str, type[Row]] = {
    "procedures": ProcedureRow,
    "clinics": ClinicRow,
    "menus": MenuRow,
    "doctors": DoctorRow,
    "reviews": ReviewRow,
}
