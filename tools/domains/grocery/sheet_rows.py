"""The rows of the shop's three sheets."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from ...sheets import UNITS, Count, Fractional, Several, Won, is_ambiguous, read_number
from ..word_files import plain
from .menu import Condition, Frozen, Unit

UNIT_WORDS = {
    word: (Unit(each["unit"]), each["times"]) for each in UNITS["measures"] for word in each["words"]
}


class Measure(NamedTuple):
    amount: float
    unit: Unit

    def __str__(self) -> str:
        return f"{self.amount:.12g}{self.unit}"


def read_measure(value: Any) -> Measure:
    """`1.5kg`, `1,000 ml` or `10개`, in its base unit."""
    if isinstance(value, Measure):
        return value
    text = plain(str(value))
    found = re.fullmatch(r"(.*\d) ?(\D+)", text)
    if found is None or found[2] not in UNIT_WORDS or (number := read_number(found[1])) is None:
        raise ValueError("expected a number and a unit, such as 300g, 1.5kg, 500ml, 1L or 10ea")
    unit, factor = UNIT_WORDS[found[2]]
    amount = float(number * factor)
    if factor == 1 and is_ambiguous(found[1]):
        raise ValueError("the dot could mark thousands or decimals. Write it as 1500g or 1.5g")
    if not 0.01 <= amount <= 1_000_000:
        raise ValueError("the amount must be from 0.01 to 1,000,000 g, ml or pieces")
    return Measure(amount, unit)


def _keyword(value: Any) -> Any:
    return re.sub(r"[\s-]+", "_", plain(value)) if isinstance(value, str) else value


Size = Annotated[Measure, PlainValidator(read_measure), PlainSerializer(str)]
Name = Annotated[str, Field(min_length=1, max_length=200)]
Names = Annotated[tuple[Name, ...], Several]
Keyword = BeforeValidator(_keyword)


class Ingredient(Frozen):
    """What recipes ask for and products supply. The two weights say which other units fit it."""

    name: Name
    name_en: Name | None = None
    aliases: Names = ()
    unit: Annotated[Unit, Keyword]
    kind: Annotated[Literal["fresh", "pantry", "tap"], Keyword] = "fresh"
    grams_per_piece: Annotated[float, Field(ge=0.01, le=100_000), Fractional] | None = None
    grams_per_ml: Annotated[float, Field(ge=0.01, le=5), Fractional] | None = None
    substitutes: Names = ()
    made_from: Names = ()

    @property
    def spellings(self) -> list[str]:
        return [name for name in (self.name, self.name_en, *self.aliases) if name]

    def convert(self, amount: float, unit: Unit) -> float | None:
        """`amount` in this ingredient's own unit, or None if it cannot be measured in `unit`."""
        if unit == self.unit:
            return amount
        grams = {Unit.G: 1, Unit.ML: self.grams_per_ml, Unit.EA: self.grams_per_piece}
        given, own = grams[unit], grams[self.unit]
        return amount * given / own if given and own else None


class ProductRow(Frozen):
    id: Name
    name: Name
    name_en: Name | None = None
    ingredient: Name
    size: Size
    price: Annotated[Won, Field(gt=0)]
    stock: Count
    tags: Annotated[tuple[Annotated[Condition, Keyword], ...], Several] = ()


class RecipeRow(Frozen):
    dish: Name
    dish_en: Name | None = None
    aliases: Names = ()
    servings: Annotated[Count, Field(ge=1, le=1000)]
    ingredient: Name
    amount: Size
