"""What is known of a language beyond English and Korean: its words.yaml, and the Unicode CLDR's data."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import yaml
from babel import Locale, UnknownLocaleError
from babel.units import format_unit

from ...prompts import LANGUAGES, languages
from ...prompts.loader import PromptError
from .lexicon import UNSPACED

_LETTER = f"[^\\W\\d_{UNSPACED}]"
_REPLIES = ("yes", "perfect", "ok", "wait", "thanks", "bye", "that's all")
_UNITS = ("minute", "hour", "day", "week", "month", "year")


class Phrases:
    """Phrases with the English for each, found with or without their accents."""

    def __init__(self, by_english: Iterable[tuple[str, Iterable[str]]]) -> None:
        exact = {phrase.lower(): english for english, phrases in by_english for phrase in phrases}
        self.english = {unaccented(phrase): english for phrase, english in exact.items()} | exact
        self.pattern = any_of(self.english)


class Phrasebook:
    def __init__(self, tag: str, words: Mapping[str, Any]) -> None:
        locale = locale_of(tag)
        self.code = tag.partition("-")[0]
        self.numerals, self.has_dictionary = words.get("numerals", ""), words.get("dictionary") == "simplemma"
        self.capital_nouns = words.get("capital_nouns") == "true"
        self.counters = any_of(words.get("counters", ()))
        self.decimal_comma = locale.number_symbols["latn"]["decimal"] == ","
        order = locale.date_formats["short"].pattern
        self.day_first = order.find("d") < order.find("M")
        self.forms = [
            (re.compile(form.replace("{place}", _places(locale)) if "{place}" in form else form), f" {new} ")
            for form, new in words.get("forms", {}).items()
        ]
        replies = (phrases for english, phrases in words.get("answers", {}).items() if english in _REPLIES)
        self.small_talk = [
            *words.get("small_talk", ()),
            *(phrase for phrases in replies for phrase in phrases),
        ]
        """Messages that ask for nothing."""
        self.words = Phrases([*_from_cldr(locale), *words.get("words", {}).items()])
        self.answers = Phrases(words.get("answers", {}).items())


@lru_cache(maxsize=256)
def phrasebook(tag: str) -> Phrasebook | None:
    """None for a language that is read as it is. One with no data gets a book of what the CLDR knows."""
    if tag.partition("-")[0] in LANGUAGES:
        return None
    file = next(iter(languages.files(tag, "words")), None)
    try:
        return Phrasebook(tag, _load(file) if file else {})
    except (yaml.YAMLError, re.error, AttributeError, UnicodeError) as error:
        raise PromptError(f"{file} cannot be read: {' '.join(str(error).split())}") from None


@lru_cache(maxsize=256)
def locale_of(tag: str) -> Locale:
    """The closest locale that the CLDR has, or else English."""
    for each in languages.fallbacks(tag):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(each, sep="-")
    return Locale("en")


def unaccented(text: str) -> str:
    return unicodedata.normalize(
        "NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    )


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Longest first. Where a script has spaces, only whole words are found."""
    spaced, others = [], []
    for phrase in sorted(phrases, key=len, reverse=True):
        pattern = " +".join(map(re.escape, phrase.split()))
        if re.match(_LETTER, phrase[-1]):  # A short word beside a digit is part of a code: A-123.
            pattern += f"(?!{_LETTER})" + (rf"(?!-?\d)(?<!\d{pattern})" if len(phrase) < 3 else "")
        (spaced if re.match(_LETTER, phrase) else others).append(pattern)
    return re.compile("|".join([f"(?<!{_LETTER})(?<!{_LETTER}-)(?:{'|'.join(spaced) or '(?!)'})", *others]))


@cache
def _load(file: Path) -> dict[str, Any]:
    return yaml.load(file.read_text("utf-8"), yaml.CBaseLoader)


def _places(locale: Locale) -> str:
    cities = (zone["city"] for zone in locale.time_zones.values() if "city" in zone)
    return "|".join(re.escape(name.lower()) for name in (*locale.territories.values(), *cities))


def _from_cldr(locale: Locale) -> Iterable[tuple[str, list[str]]]:
    for unit in _UNITS:
        spelled = (format_unit(count, f"duration-{unit}", "long", locale=locale) for count in (1, 2, 5))
        names = [name for each in spelled if (name := re.sub(r"\d", "", each).strip())]
        yield f"{unit}s", names[1:]
        yield unit, names[:1]
    for field in ("days", "months"):
        english = getattr(Locale("en"), field)["format"]["wide"]
        for context in ("format", "stand-alone"):
            for number, name in getattr(locale, field)[context]["wide"].items():
                yield english[number].lower(), [name]
