"""How much of a food a customer's number and counter come to."""

from decimal import Decimal
from typing import Any

from .menu import Unit
from .names import ITEMS, WORDS
from .quote import Quote
from .quoting import Shop
from .sheet_rows import UNIT_WORDS


def quantity(
    shop: Shop | None, quote: Quote | None, food: str, number: Decimal, word: str, counter: str
) -> dict[str, Any]:
    """ "두부 2개" is two packs, but "달걀 10개" is ten eggs. `counter` is the usual name of the `word`."""
    if not (shop and food):
        return {}
    counted = food in shop.counted
    unit, factor = UNIT_WORDS.get(counter or "ea", (None, int(counter not in ITEMS["measures"])))
    if counter == "times":
        factor = quote.holds(food) if quote else 0
    elif counted and word in WORDS["trays"]:
        unit, factor = Unit.EA, WORDS["trays"][word]
    total, unit = float(number) * float(factor), None if unit == Unit.EA and not counted else unit
    return {"quantity": int(total), "unit": unit} if total.is_integer() and factor else {}
