"""Readers of chat text that need no model. They take Korean and English, and the rest through `in_english`.

Each returns only what the text states for certain, and an empty result otherwise. None raises on any text.
"""

from .answers import courtesy, opens_firmly, opens_with_yes, yes_or_no
from .choices import pick
from .contacts import Masked, mask, phones, unmask
from .gloss import in_english
from .lexicon import Table, either, respelled
from .money import amounts, foreign_money, price_band
from .names import Mention, Names, mentions, named, naming, negated, resembling
from .negation import declined
from .numerals import in_digits, numbers
from .people import head_change, head_count
from .tags import Tag
from .text import clean, language, lowered
from .when import date_range, dates, day_part, times, unread_time
from .words import Cues, Span, covered, lemma

__all__ = [
    "Cues",
    "Masked",
    "Mention",
    "Names",
    "Span",
    "Table",
    "Tag",
    "amounts",
    "clean",
    "courtesy",
    "covered",
    "date_range",
    "dates",
    "day_part",
    "declined",
    "either",
    "foreign_money",
    "head_change",
    "head_count",
    "in_digits",
    "in_english",
    "language",
    "lemma",
    "lowered",
    "mask",
    "mentions",
    "named",
    "naming",
    "negated",
    "numbers",
    "opens_firmly",
    "opens_with_yes",
    "phones",
    "pick",
    "price_band",
    "resembling",
    "respelled",
    "times",
    "unmask",
    "unread_time",
    "yes_or_no",
]
