"""Readers of Korean and English chat text that need no model.

Each returns only what the text states for certain, and an empty result otherwise. None raises on any text.
"""

from .answers import courtesy, opens_firmly, opens_with_yes, yes_or_no
from .choices import pick
from .contacts import Masked, mask, phones, unmask
from .lexicon import Table, either, respelled
from .money import amounts, foreign_money, price_band
from .names import Mention, Names, mentions, named, negated
from .negation import declined
from .numerals import in_digits, numbers
from .people import head_change, head_count
from .tags import Tag
from .text import clean, language, lowered
from .when import date_range, dates, day_part, times, unread_time

__all__ = [
    "Masked",
    "Mention",
    "Names",
    "Table",
    "Tag",
    "amounts",
    "clean",
    "courtesy",
    "date_range",
    "dates",
    "day_part",
    "declined",
    "either",
    "foreign_money",
    "head_change",
    "head_count",
    "in_digits",
    "language",
    "lowered",
    "mask",
    "mentions",
    "named",
    "negated",
    "numbers",
    "opens_firmly",
    "opens_with_yes",
    "phones",
    "pick",
    "price_band",
    "respelled",
    "times",
    "unmask",
    "unread_time",
    "yes_or_no",
]
