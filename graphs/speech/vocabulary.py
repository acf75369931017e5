"""The words around figures in each language: Babel's, and those of prompts/words/figures.yaml."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from types import SimpleNamespace

from babel.dates import get_day_names, get_month_names
from babel.units import format_unit

from ...prompts.words import vocabulary
from ..reading import lowered
from ..reading.lexicon import patterns

WORDS = vocabulary("figures")
_LOCALES = [*WORDS["languages"], *WORDS["unspaced_languages"]]
_LATIN = "(?-i:[a-zA-Zà-ÿÀ-ÖØ-Þ])"
"""A range that ignores case is slow to compile, and this one is used hundreds of times."""


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, longest first. Latin ones, accented or not, match only whole."""
    by_initial = defaultdict(list)  # Grouped, a search tries a few words at each place and not hundreds.
    for word in sorted(words, key=len, reverse=True):
        end = f"(?!{_LATIN})" if re.match(_LATIN, word[-1], re.I) else ""
        by_initial[word[0]].append(re.escape(word[1:]) + end)
    groups = (
        re.escape(initial)
        + (f"(?<!{_LATIN}.)" if re.match(_LATIN, initial, re.I) else "")
        + f"(?:{'|'.join(rests)})"
        for initial, rests in by_initial.items()
    )
    return f"(?:{'|'.join(groups)})"


def patterns_in_any_case(reader: str, **words: Iterable[str]) -> SimpleNamespace:
    return patterns(reader, re.I, **{name: any_of(each) for name, each in words.items()})


def _months() -> dict[str, int]:
    months = {name: int(number) for name, number in WORDS["months"].items()}
    for locale in WORDS["languages"]:
        for width in ("wide", "abbreviated"):
            for number, name in get_month_names(width, locale=locale).items():
                # Without its full stop, a short name may be an English word: ago, set, out.
                is_plain = width == "wide" or locale == "en" or name.endswith(".")
                months[lowered(name) + ("" if is_plain else ".")] = number
    return months


def _weekdays() -> dict[str, int]:
    days = {name: int(number) for name, number in WORDS["weekdays"].items()}
    for locale, width in [*((locale, "wide") for locale in _LOCALES), ("en", "abbreviated")]:
        days |= {lowered(name): number for number, name in get_day_names(width, locale=locale).items()}
    for locale in WORDS["unspaced_languages"]:
        days |= {f"({name})": number for number, name in get_day_names("narrow", locale=locale).items()}
    return days | {name.removesuffix("-feira"): number for name, number in days.items()}


def _units() -> dict[str, set[tuple[str, Decimal]]]:
    """What each word may measure, and its size. "Pounds" is both money and weight."""
    units = defaultdict(set, {word: {("nights", Decimal(1))} for word in WORDS["nights"]})
    for currency, words in WORDS["currencies"].items():
        for word in words:
            units[word].add((currency, Decimal(1)))
        for word in WORDS["cents"]:
            units[word].add((currency, Decimal("0.01")))
    for unit, (measure, size, *others) in WORDS["units"].items():
        spelled = (format_unit(count, unit, "long", locale=each) for each in _LOCALES for count in (1, 2))
        for word in (*others, *(lowered(name).strip("12 ") for name in spelled)):
            units[word].add((measure, Decimal(size)))
    return dict(units)


MONTHS, WEEKDAYS, UNITS = _months(), _weekdays(), _units()
SHORT_WEEKDAYS = {
    name for name in WEEKDAYS if (name.isascii() and len(name) < 4) or f"{name}-feira" in WEEKDAYS
}
