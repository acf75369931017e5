"""Sums of money."""

import re
from decimal import Decimal

from .lexicon import WORD_END, either
from .negation import is_ruled_out
from .numerals import NUMBER, SIGN, WORDS, in_digits
from .text import folded

_FOREIGN_SIGN = either(WORDS["foreign_signs"])
_FOREIGN_UNIT = (
    f"(?:{either(WORDS['foreign'])}|{_FOREIGN_SIGN}|{either(WORDS['foreign_after_number'])}{WORD_END})"
)
_FOREIGN = re.compile(rf"{_FOREIGN_SIGN} ?\d|\d ?{_FOREIGN_UNIT}|\b(?:dollars?|euros?|usd)\b|달러")
_COUNTS = either(WORDS["counters"] + WORDS["weak_counters"] + WORDS["sino_counters"] + WORDS["units"])
_WON = rf"(?:{either(WORDS['won'])}(?!'t|장)|₩)"
# "3만" and "2만 5천" are money without the word for it, unless they count something.
_IMPLIED = re.compile(
    rf"\d ?만(?: ?\d천)?(?! ?(?:\d|[일이삼사오육칠팔구]?[천백]|{_WON}|{_FOREIGN_UNIT}"
    rf"|{_COUNTS}{WORD_END})){WORD_END}"
)
_BAND = re.compile(r"[만천] ?원? ?대(?!신|략|로는? ?안)")
_RANGE = re.compile(rf"({NUMBER}) ?(?:~|-|에서|to) ?({NUMBER})(?= ?([십백천]?만|천|k\b))")
_AMOUNT = re.compile(
    rf"(?P<budget>{either(WORDS['budget'])}:? ?)?(?P<minus>{SIGN})?(?P<sign>{either(WORDS['won_signs'])} ?"
    rf"(?P<inner>-)?)?"
    rf"(?<!\d,)(?P<number>{NUMBER})(?!,\d)(?P<won> ?{_WON})?(?P<other> ?(?:{_FOREIGN_UNIT}"
    rf"|{_COUNTS}{WORD_END}))?"
)


def amounts(text: str) -> list[int]:
    """Sums in won, in order, without those that the user takes back ("3만 원 말고 2만 원")."""
    text = _RANGE.sub(_scale_both, folded(text))
    text = in_digits(_IMPLIED.sub(r"\g<0>원", text))
    sums = []
    for found in _AMOUNT.finditer(text):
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
    return bool(_FOREIGN.search(in_digits(text)))


def price_band(text: str) -> bool:
    """Whether a sum stands for a band of prices, as "10만 원대" does for anything up to 199,999."""
    return bool(_BAND.search(text))


def _scale_both(found: re.Match[str]) -> str:
    """In "2~3만 원" the scale belongs to both ends."""
    low, high, scale = found.groups()
    # Unless the high end is money, "100-200k" would be read as its low end alone.
    is_money = amounts(found.string[found.start(2) : found.end(3) + 8])
    return f"{low}{scale} won ~ {high}" if is_money and Decimal(low) < Decimal(high) else found[0]
