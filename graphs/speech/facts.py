"""Checks each figure in a model's prose against the texts that the model was shown, by value."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from difflib import SequenceMatcher
from functools import lru_cache

from ..reading import Table
from ..reading.lexicon import CALENDAR
from .figures import CURRENCIES, FIND, Fact, figures, on_day
from .spelled import sentences, with_digits
from .vocabulary import SHORT_WEEKDAYS, WEEKDAYS, WORDS, any_of

_NEAR_DAYS = Table(CALENDAR["days"])
# In prose only a full name is surely a weekday: "sun" and "sat" are words, and "segunda" means second.
_WEEKDAY = re.compile(any_of(name for name in WEEKDAYS if name not in SHORT_WEEKDAYS))
_WEEKDAY_SPAN = re.compile(
    f"({any_of(WEEKDAYS)})(?: ?(?:–|{any_of(WORDS['through'])}) ?({any_of(WEEKDAYS)}))?"
)
_DAY_GROUP = re.compile(any_of(WORDS["day_groups"]))
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\[nrt"\\/])+')


def unsupported(text: str, sources: Sequence[str], today: date) -> list[str]:
    """Each figure, date, time and code of the text that no source holds, once, as the text words it."""
    known = [
        _day(today) | {("number", today.year), _weekday(today.weekday())},
        *(_facts(source, today) for source in sources),
    ]
    missing = []
    for sentence in sentences(text):
        plain, decimal_comma = with_digits(sentence)
        for stated in figures(plain, today, decimal_comma):
            needs = stated.value.needs if stated.value else [set()]
            if any(all(need.isdisjoint(facts) for facts in known) for need in needs):
                missing.append(_as_worded(sentence, plain, stated.start, stated.end))
    days = (word for word, need in _named_days(text, today) if all(need not in facts for facts in known))
    return list(dict.fromkeys(missing or days))


@lru_cache(maxsize=1024)
def _facts(source: str, today: date) -> frozenset[Fact]:
    source = _JSON_ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), source)
    facts: set[Fact] = set()
    for sentence in sentences(FIND.unit_field.sub(r" \2 \1", FIND.counting_field.sub(r"\1#", source))):
        plain, decimal_comma = with_digits(sentence)
        for stated in figures(FIND.one_unit.sub("1 ", plain), today, decimal_comma):
            facts |= stated.value.gives if stated.value else set()
    for word in set(re.findall(_NEAR_DAYS.pattern, source.lower())):
        day = today + timedelta(_NEAR_DAYS.number(word))
        facts |= _day(day) | {_weekday(day.weekday())}
    facts |= {
        _weekday(int(day)) for word in _DAY_GROUP.findall(source.lower()) for day in WORDS["day_groups"][word]
    }
    for first, last in _WEEKDAY_SPAN.findall(source.lower().replace("days", "day")):
        start = WEEKDAYS[first]
        facts |= {_weekday((start + ahead) % 7) for ahead in range((WEEKDAYS[last or first] - start) % 7 + 1)}
    # A record that names its currency has no prices in another.
    if named := {CURRENCIES.get(code.lower()) for code in FIND.currency_field.findall(source)} - {None}:
        prices = {fact for fact in facts if fact[0] == "price"}
        facts = facts - prices | {(currency, fact[1]) for fact in prices for currency in named}
    return frozenset(facts)


def _named_days(text: str, today: date) -> Iterator[tuple[str, Fact]]:
    """Each weekday, and each word such as "tomorrow", with the fact that a source must give."""
    for word in _WEEKDAY.findall(text.lower().replace("days", "day")):
        yield word, _weekday(WEEKDAYS[word])
    for word in re.findall(_NEAR_DAYS.pattern, text.lower()):
        day = today + timedelta(_NEAR_DAYS.number(word))
        yield word, ("date", None, day.month, day.day, None)


def _weekday(number: int) -> Fact:
    return ("date", None, None, None, number)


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
