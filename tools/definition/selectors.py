"""Selectors: how a plan refers to records without ever stating an id of its own."""

import operator
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal, InvalidOperation
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_jsonable_python

from ..masking import is_sealed
from .annotations import all_parts, field_types, is_figure, parts
from .records import Record, leaves, visible, visible_fields

Op = Literal["eq", "ne", "like", "contains", "lt", "lte", "gt", "gte", "min", "max"]

COMPARISONS = {
    "eq": operator.eq,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
}
DAY = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d)?)?)?)?")
CLOCK = re.compile(r"\d\d:\d\d(:\d\d)?")
_CURRENCY = "(?:[A-Z]{0,3}[$€£¥₩₹]|[A-Z]{3}|원)"
_PRICE = re.compile(rf"(?:{_CURRENCY} ?)?((?:\d{{1,3}}(?:,\d{{3}})+|\d+)(?:\.\d\d?)?)(?: ?{_CURRENCY})?")


class Condition(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    field: str
    op: Op
    value: str = ""  # it may be any record's id, so only the size of the model's answer bounds it


class Selector(BaseModel):
    model_config = ConfigDict(extra="forbid")

    where: list[Condition] = Field(default=[], max_length=12)
    all: bool = False
    words: str = Field(default="", max_length=200)
    """Keep the records whose visible fields hold every one of these words."""
    named: str = ""
    """Keep the records that this sentence singles out by name, or all of them if it names none."""
    among: list[str] | None = None
    """Keep the records with these ids."""

    @classmethod
    def of(cls, record_id: str) -> Self:
        return cls(where=[Condition(field="id", op="eq", value=record_id)])

    @property
    def record_id(self) -> str | None:
        return next((c.value for c in self.where if (c.field, c.op) == ("id", "eq")), None)

    def problem(self, record: type[Record]) -> str | None:
        """Why this selector cannot apply to this type of record, if it cannot."""
        fields = dict.fromkeys(("id", *visible_fields(record)))
        for condition in self.where:
            if condition.field not in fields:
                return f"a {record.kind} can only be filtered on {', '.join(fields)}"
            if condition.field not in visible_fields(record) and condition.op not in ("eq", "ne"):
                return f"the id of a {record.kind} can only be compared with eq or ne"
            types = set(filter(callable, parts(record.model_fields[condition.field].annotation)))
            if condition.op in ("min", "max", "contains"):
                continue
            if _number(condition.value) is not None and not has_one_order(
                record.model_fields[condition.field].annotation
            ):
                return f"{condition.field} holds several figures, so it cannot be compared"
            if types & {int, float, Decimal} and _number(condition.value) is None:
                return f"{condition.field} is compared with a plain number"
            forms = [DAY] * bool(types & {date, datetime}) + [CLOCK] * bool(types & {time, datetime})
            if forms and not any(form.fullmatch(condition.value) for form in forms):
                return f"{condition.field} is compared with YYYY-MM-DD, YYYY-MM-DDTHH:MM or HH:MM"
        return None

    def filter(self, records: Sequence[Record]) -> list[Record]:
        # An id that differs only in case, or in what follows a date, is another record's.
        wanted = self.record_id
        found = [record for record in records if record.id == wanted] or list(records)
        found = [record for record in found if self.among is None or record.id in self.among]
        for word in _fold(self.words).split():
            found = [r for r in found if any(word in _fold(leaf) for leaf in leaves(visible(r)))]
        for condition in self.where:
            if condition.op == "like":
                found = _alike(found, condition)
            elif condition.op not in ("min", "max"):
                found = [record for record in found if _holds(record, condition)]
        for condition in self.where:
            if condition.op in ("min", "max"):
                found = _extreme(found, condition)
        return found


def where(*conditions: tuple[str, Op, Any], all: bool = False) -> Selector:
    """A selector for a declared plan: `where(("issued", "eq", day))`."""
    return Selector(
        where=[Condition(field=f, op=op, value=str(to_jsonable_python(v))) for f, op, v in conditions],
        all=all,
    )


def _alike(records: list[Record], condition: Condition) -> list[Record]:
    """Those whose field equals the value, or else starts with its words."""
    texts = [(record, f"{_fold(getattr(record, condition.field))} ") for record in records]
    wanted = f"{_fold(condition.value)} "
    return [r for r, text in texts if text == wanted] or [r for r, text in texts if text.startswith(wanted)]


def _holds(record: Record, condition: Condition) -> bool:
    return meets(leaves(visible(getattr(record, condition.field))), condition)


def meets(values: Iterable[Any], condition: Condition) -> bool:
    if condition.op == "ne":
        return not any(compare(value, "eq", condition.value) for value in values)
    return any(compare(value, condition.op, condition.value) for value in values)


def compare(value: Any, op: str, wanted: str) -> bool:
    if op == "contains":
        return _fold(wanted) in _fold(value)
    holds = COMPARISONS[op]
    if isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d($|T)|\d\d:\d\d:", value):
        # A day matches every moment in it, and a time of day matches it on any day.
        moment = value.partition("T")[2] if CLOCK.fullmatch(wanted) and "T" in value else value
        return bool(wanted) and holds(moment[: len(wanted)], wanted.replace(" ", "T"))
    left, right = _amount(value), _number(wanted)
    is_code = (
        op == "eq" and isinstance(value, str) and _number(value) is not None and not value.endswith(".00")
    )
    if left is not None and right is not None and not is_code:
        return holds(left, right)
    # The alphabet is no order for prices, sizes or dates as people write them.
    is_ordered = any(form.fullmatch(str(value)) and form.fullmatch(wanted) for form in (DAY, CLOCK))
    return (op == "eq" or is_ordered) and holds(_fold(value), _fold(wanted))


def _extreme(records: list[Record], condition: Condition) -> list[Record]:
    """All that have a value, for the customer to choose from, if the values have no order."""
    held = [(v, r) for r in records if (v := getattr(r, condition.field)) is not None and not is_sealed(v)]
    ranks = [_rank(value) for value, _ in held]
    if None in ranks or len({*map(type, ranks)}) > 1:
        return [record for _, record in held]
    best = (min if condition.op == "min" else max)(ranks, default=None)
    return [record for rank, (_, record) in zip(ranks, held, strict=True) if rank == best]


def _rank(value: Any) -> Any:
    if isinstance(value, date | time | timedelta):
        return value
    amount = _amount(int(value) if isinstance(value, bool) else value)
    is_moment = isinstance(value, str) and re.match(r"\d{4}-\d\d|\d\d:\d\d(:|$)", value)
    return amount if amount is not None else value if is_moment else None


def has_one_order(annotation: Any) -> bool:
    """An object with several figures, such as an amount and its tax, is neither more nor less than one."""
    fields = (hint for part in all_parts(annotation) for hint in field_types(part).values())
    return sum(map(is_figure, fields)) < 2


def _amount(value: Any) -> Decimal | None:
    """A number, also as a service writes a price: "$1,200.00" or "1200 USD"."""
    found = _PRICE.fullmatch(value.strip()) if isinstance(value, str) else None
    return _number(found[1].replace(",", "") if found else str(value))


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _fold(value: Any) -> str:
    return str(value).casefold().strip()
