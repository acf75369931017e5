"""Sums of money."""

import re
from decimal import Decimal

from .lexicon import patterns
from .negation import is_ruled_out
from .numerals import in_digits
from .text import folded

_FIND = patterns("money")


def amounts(text: str) -> list[int]:
    """Sums in won, in order, without those that the user takes back ("3만 원 말고 2만 원")."""
    text = _FIND.range.sub(_scale_both, folded(text))
    text = in_digits(_FIND.implied.sub(r"\g<0>원", text))
    sums = []
    for found in _FIND.amount.finditer(text):
        value = Decimal(found["number"])
        is_budget = found["budget"] and value >= 1000 and not found["other"]
        if (
            (found["won"] or found["sign"] or is_budget)
            and value % 1 == 0
            and not is_ruled_out(text, *found.span())
        ):
            sums.append(-int(value) if found["minus"] or found["inner"] else int(value))
    return sums


def foreign_money(text: str) -> bool:
    """Whether the text speaks of a sum in a currency other than won."""
    return bool(_FIND.foreign.search(in_digits(text)))


def price_band(text: str) -> bool:
    """Whether a sum stands for a band of prices, as "10만 원대" does for anything up to 199,999."""
    return bool(_FIND.band.search(text))


def _scale_both(found: re.Match[str]) -> str:
    """In "2~3만 원" the scale belongs to both ends."""
    low, high, scale = found.groups()
    # Unless the high end is money, "100-200k" would be read as its low end alone.
    is_money = amounts(found.string[found.start(2) : found.end(3) + 8])
    return f"{low}{scale} won ~ {high}" if is_money and Decimal(low) < Decimal(high) else found[0]
