"""The parts of FHIR R4 that the clinic reads. Names are FHIR's own, so that errors point into the file."""

import re
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from .tables import Order
from .translations import korean
from .words import vocabulary

_DATE_TIME = re.compile(r"\d{4}(-\d\d(-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?)?)?", re.ASCII)


def _date_time(text: str) -> str:
    if not _DATE_TIME.fullmatch(text):
        raise ValueError(f"{text!r} should be a date such as 2027-03-09, or 2027-03-09T14:30:00+09:00")
    datetime.fromisoformat(text if "T" in text else f"{text}-01-01"[:10])
    return text


def _instant(text: Any) -> datetime:
    if not isinstance(text, str) or "T" not in _date_time(text):
        raise ValueError(f"{text!r} should be a time with its offset, such as 2027-03-09T14:30:00+09:00")
    return datetime.fromisoformat(text)


DateTime = Annotated[str, AfterValidator(_date_time)]
Instant = Annotated[datetime, BeforeValidator(_instant)]
ID = r"[A-Za-z0-9._-]{1,128}"
DAYS = {"s": 1 / 86400, "min": 1 / 1440, "h": 1 / 24, "d": 1, "wk": 7, "mo": 31, "a": 366}


class Element(BaseModel):
    # Extra members are kept: translations live in them, and a dosage is stored whole.
    model_config = ConfigDict(extra="allow", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="after")
    def _understood(self) -> "Element":
        extra = self.model_extra or {}
        if extra.get("modifierExtension"):
            raise ValueError("a modifierExtension changes its meaning in a way that Handrail does not know")
        if extra.get("implicitRules"):
            raise ValueError("its implicitRules change its meaning in a way that Handrail does not know")
        known = {name.lower(): name for name in type(self).model_fields} if extra else {}
        for name in extra:
            if meant := known.get(name.strip().lower()):
                raise ValueError(f"{name!r} should be spelled {meant!r}")
            if name.startswith("_"):
                try:
                    if not isinstance(korean(extra, name[1:]), str | None):
                        raise TypeError
                except (AttributeError, TypeError):
                    raise ValueError(f"{name} does not hold well-formed extensions") from None
        return self

    def korean(self, field: str) -> str | None:
        return korean(self.model_extra or {}, field)


class Coding(Element):
    system: str = ""
    code: str = ""
    display: str = ""

    @property
    def bare(self) -> str:
        """The code with its system's short name, for when nothing gives it in words."""
        return f"{self.system.rstrip('/').rpartition('/')[2].upper()} {self.code}".strip()


class Concept(Element):
    text: str = ""
    coding: list[Coding] = []

    @property
    def label(self) -> str | None:
        return self.text or next((coding.display for coding in self.coding if coding.display), None)

    @property
    def keys(self) -> set[str]:
        """Its codes and names, in lower-case letters only, since systems spell them differently."""
        names = (self.text, *(name for coding in self.coding for name in (coding.code, coding.display)))
        return {re.sub(r"[\W\d_]", "", name.lower()) for name in names}


class Identifier(Element):
    system: str = ""
    value: str = ""
    type: Concept | None = None

    @property
    def token(self) -> str:
        return f"{self.system}|{self.value}"


class Reference(Element):
    reference: str = ""
    type: str = ""
    identifier: Identifier | None = None
    display: str | None = None


class Period(Element):
    start: DateTime | None = None
    end: DateTime | None = None


class Name(Element):
    use: str = ""
    text: str = ""
    family: str = ""
    given: list[str] = []
    prefix: list[str] = []

    @property
    def label(self) -> str:
        if re.match("[가-힣]", self.family):
            return self.text or self.family + "".join(self.given)
        return self.text or " ".join([*self.prefix, *self.given, self.family]).strip()


class ContactPoint(Element):
    system: Literal["phone", "fax", "email", "pager", "url", "sms", "other"] | None = None
    use: Literal["home", "work", "temp", "old", "mobile"] | None = None
    value: str = ""
    rank: int | None = None
    period: Period | None = None


class Meta(Element):
    lastUpdated: Instant | None = None
    tag: list[Coding] = []
    security: list[Coding] = []


class Resource(Element):
    id: str = Field(pattern=f"^{ID}$", coerce_numbers_to_str=True)
    meta: Meta | None = None
    identifier: list[Identifier] = []


class Practitioner(Resource):
    active: bool = True
    name: list[Name] = []


class Link(Element):
    other: Reference
    type: Literal["replaced-by", "replaces", "refer", "seealso"]


class Patient(Resource):
    link: list[Link] = []
    name: list[Name] = []
    telecom: list[ContactPoint] = []
    active: bool = True
    deceasedBoolean: bool = False
    deceasedDateTime: DateTime | None = None


class PractitionerRole(Resource):
    active: bool = True
    practitioner: Reference | None = None
    specialty: list[Concept] = []


class Ingredient(Element):
    itemCodeableConcept: Concept | None = None
    itemReference: Reference | None = None


class Medication(Resource):
    status: Literal["active", "inactive", "entered-in-error"] = "active"
    code: Concept | None = None
    ingredient: list[Ingredient] = []


class Quantity(Element):
    value: float | None = None
    comparator: str = ""
    unit: str = ""
    code: str = ""

    @property
    def days(self) -> float | None:
        spelled = vocabulary()["time_units"].get(self.unit.lower().removesuffix("s"), self.unit)
        return (self.value or 0) * DAYS.get(self.code, DAYS.get(spelled, 0)) or None


class Range(Element):
    low: Quantity | None = None
    high: Quantity | None = None


class Ratio(Element):
    numerator: Quantity | None = None
    denominator: Quantity | None = None


class Dose(Element):
    type: Concept | None = None
    doseQuantity: Quantity | None = None
    doseRange: Range | None = None


class Repeat(Element):
    frequency: int | None = None
    frequencyMax: int | None = None
    period: float | None = None
    periodMax: float | None = None
    periodUnit: Literal["s", "min", "h", "d", "wk", "mo", "a"] | None = None
    count: int | None = None
    boundsDuration: Quantity | None = None
    boundsRange: Range | None = None
    boundsPeriod: Period | None = None
    when: list[str] = []
    dayOfWeek: list[str] = []
    timeOfDay: list[str] = []


class Timing(Element):
    event: list[DateTime] = []
    repeat: Repeat | None = None
    code: Concept | None = None


class Dosage(Element):
    sequence: int | None = None
    text: str = ""
    patientInstruction: str = ""
    additionalInstruction: list[Concept] = []
    timing: Timing | None = None
    asNeededBoolean: bool = False
    asNeededCodeableConcept: Concept | None = None
    route: Concept | None = None
    site: Concept | None = None
    method: Concept | None = None
    doseAndRate: list[Dose] = []
    maxDosePerPeriod: Ratio | None = None

    @property
    def as_needed(self) -> bool:
        return self.asNeededBoolean or self.asNeededCodeableConcept is not None


class Extension(Element):
    url: str = ""
    valuePeriod: Period | None = None


class Dispensing(Element):
    validityPeriod: Period | None = None
    expectedSupplyDuration: Quantity | None = None
    numberOfRepeatsAllowed: int | None = Field(default=None, ge=0, lt=2**31)
    quantity: Quantity | None = None


class Encounter(Resource):
    class_: Coding = Field(default_factory=Coding, alias="class")


class MedicationRequest(Resource):
    status: Literal[
        "active", "on-hold", "cancelled", "completed", "entered-in-error", "stopped", "draft", "unknown"
    ]
    intent: Literal["proposal", "plan", Order, "option"] = "order"
    subject: Reference
    encounter: Reference | None = None
    doNotPerform: bool = False
    category: list[Concept] = []
    reportedBoolean: bool = False
    reportedReference: Reference | None = None
    medicationCodeableConcept: Concept | None = None
    medicationReference: Reference | None = None
    contained: list[dict[str, Any]] = []
    authoredOn: DateTime | None = None
    requester: Reference | None = None
    performer: Reference | None = None
    performerType: Concept | None = None
    courseOfTherapyType: Concept | None = None
    reasonCode: list[Concept] = []
    reasonReference: list[Reference] = []
    dosageInstruction: list[Dosage] = []
    dispenseRequest: Dispensing | None = None
    priorPrescription: Reference | None = None
    extension: list[Extension] = []
    statusReason: Any = None
    note: Any = None


class Schedule(Resource):
    active: bool = True
    actor: list[Reference] = Field(min_length=1)
    specialty: list[Concept] = []
    serviceType: list[Concept] = []


class Timed(Resource):
    start: Instant | None = None
    end: Instant | None = None

    @model_validator(mode="after")
    def _ordered(self) -> "Timed":
        if (self.start is None) != (self.end is None):
            raise ValueError("start and end should both be given")
        if self.start and self.end and self.end < self.start:
            raise ValueError("end should not be before start")
        return self


class Slot(Timed):
    schedule: Reference
    status: Literal["busy", "free", "busy-unavailable", "busy-tentative", "entered-in-error"]


class Participant(Element):
    actor: Reference | None = None
    required: Literal["required", "optional", "information-only"] = "required"
    status: Literal["accepted", "declined", "tentative", "needs-action"] = "accepted"


class Appointment(Timed):
    status: Literal[
        "proposed", "pending", "booked", "arrived", "fulfilled", "cancelled", "noshow", "entered-in-error",
        "checked-in", "waitlist",
    ]  # fmt: skip
    slot: list[Reference] = []
    participant: list[Participant] = Field(min_length=1)


_READ = (Patient, Practitioner, PractitionerRole, Medication, MedicationRequest, Schedule, Slot, Appointment)
KINDS: dict[str, type[Resource]] = {kind.__name__: kind for kind in (*_READ, Encounter)}
