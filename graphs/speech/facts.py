"""Checks each figure in a model's prose against the texts that the model was shown, by value."""

import json
import re
from collections.abc import Sequence
from datetime import date, timedelta
from difflib import SequenceMatcher
from functools import lru_cache

from ..reading import Table
from ..reading.lexicon import CALENDAR
from .figures import CURRENCIES, FIND, Fact, figures, on_day
from .spelled import sentences, with_digits

_NEAR_DAYS = Table(CALENDAR["days"])
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\[nrt"\\/])+')


def unsupported(text: str, sources: Sequence[str], today: date) -> list[str]:
    """Each figure, date, time and code of the text that no source holds, once, as the text words it."""
    known = [_day(today) | {("number", today.year)}, *(_facts(source, today) for source in sources)]
    missing = []
    for sentence in sentences(text):
        plain, decimal_comma = with_digits(sentence)
        for stated in figures(plain, today, decimal_comma):
            needs = stated.value.needs if stated.value else [set()]
            if any(all(need.isdisjoint(facts) for facts in known) for need in needs):
                missing.append(_as_worded(sentence, plain, stated.start, stated.end))
    return list(dict.fromkeys(missing))


@lru_cache(maxsize=1024)
def _facts(source: str, today: date) -> frozenset[Fact]:
    source = _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), source)
    facts: set[Fact] = set()
    for sentence in sentences(FIND.unit_field.sub(r" \2 \1", FIND.counting_field.sub(r"\1#", source))):
        plain, decimal_comma = with_digits(sentence)
        for stated in figures(FIND.one_unit.sub("1 ", plain), today, decimal_comma):
            facts |= stated.value.gives if stated.value else set()
    for word in set(re.findall(_NEAR_DAYS.pattern, source.lower())):
        facts |= _day(today + timedelta(_NEAR_DAYS.number(word)))
    # A record that names its currency has no prices in another.
    if named := {CURRENCIES.get(code.lower()) for code in FIND.currency_field.findall(source)} - {None}:
        prices = {fact for fact in facts if fact[0] == "price"}
        facts = facts - prices | {(currency, fact[1]) for fact in prices for currency in named}
    return frozenset(facts)


def _day(day: date) -> set[Fact]:
    """A day that is known only from the calendar supports no bare "the 2nd" or "2일"."""
    return {fact for fact in on_day(day.year, day.month, day.day, day.weekday()) if fact[2]}


def _as_worded(sentence: str, plain: str, start: int, end: int) -> str:
    """The words of the sentence that became `plain[start:end]`."""
    if (figure := plain[start:end].strip()) in sentence:
        return figure
    edits = SequenceMatcher(None, plain, sentence, autojunk=False).get_opcodes()
    spans = [
        (max(start, left) - left + first, min(end, right) - left + first)
        if edit == "equal"
        else (first, last)
        for edit, left, right, first, last in edits
        if left < end and right > start
    ]
    return sentence[spans[0][0] : spans[-1][1]].strip()
