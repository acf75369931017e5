"""Puts another language's dates, numbers and everyday words into English, so that one reader serves all.

Every other word stays, in its dictionary form. An assistant's own words are glossed in the same way, so the
two still meet. While the work is under way, capitals mark what is English already.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from text_to_num import find_numbers

from ...prompts.words import vocabulary
from .han_numerals import han_in_digits
from .lexicon import CALENDAR, DICTIONARY, FOREIGN, patterns
from .phrasebook import Phrasebook, Phrases, any_of, locale_of, phrasebook, unaccented
from .rewriting import Rewriting, Span
from .text import lowered

_FIND = patterns("gloss")
_HAN = patterns("spelled", idioms="").han
_SHARED = vocabulary("gloss")
_MARKS, _ORDER = (
    [(re.compile(form.replace("{value}", _SHARED["value"])), new) for form, new in _SHARED[key].items()]
    for key in ("marks", "order")
)
_BORROWED = Phrases(_SHARED["borrowed"].items())
_ENGLISH_LOOKALIKES = {*CALENDAR["weekdays"], *CALENDAR["weak_weekdays"], *vocabulary("everyday")["logic"]}
_MONTHS = [name.upper() for name in ("", *locale_of("en").months["format"]["wide"].values())]
_SCALES = {10**3: "THOUSAND", 10**6: "MILLION"}


def in_english(text: str, language: str) -> str:
    """The text as the readers take it. English and Korean stay as they are."""
    return gloss.text if (gloss := glossed(text, language)) else text


@lru_cache(maxsize=4096)
def glossed(typed: str, language: str) -> Rewriting | None:
    if (book := phrasebook(language)) is None:
        return None
    text = Rewriting(lowered(typed))
    text.sub(_FIND.placeholder, lambda found: found[0].upper())
    for form, new in _MARKS:
        text.sub(form, new)
    text.sub(_FIND.figure, partial(_figure, book))
    text.replace(_han_numbers(text.text, book) if book.numerals == "han" else _numbers(text.text, book))
    text.sub(_FIND.numeric_date, partial(_numeric_date, book))
    text.sub(_FIND.spaces, " ")
    for form, new in book.forms:
        text.sub(form, new)
    text.sub(book.words.pattern, lambda found: f" {_english(book.words, found).upper()} ")
    text.sub(_FIND.word, partial(_other_word, book))
    for form, new in _ORDER:
        text.sub(_FIND.spaces, " ")
        text.sub(form, new)
    text.sub(_FIND.spaces, " ")
    text.sub(_FIND.loose_space, "")
    text.text = text.text.lower()
    return text


def answer_in_english(typed: str, language: str) -> str:
    """A yes, a no or thanks. It is empty unless the language's own answers account for every word."""
    if (book := phrasebook(language)) is None:
        return typed
    text = _FIND.opening_question.sub(r"\1?", lowered(typed))
    for form, new in _MARKS:
        text = form.sub(new, text)
    for phrases in (book.answers, _BORROWED):
        text = phrases.pattern.sub(lambda found, own=phrases: f" {_english(own, found).upper()} ", text)
    is_whole = not _FIND.unanswered.search(text)
    return _FIND.loose_space.sub("", " ".join(text.lower().split())) if is_whole else ""


def verbs_in_english(question: str, language: str) -> str:
    """Those verbs of a question that an answer may echo."""
    if (book := phrasebook(language)) is None:
        return question
    said = (_english(book.answers, found) for found in book.answers.pattern.finditer(lowered(question)))
    written = question.lower().replace(":", " ").split()  # a mounted tool's own title may be English
    return " ".join(word for word in (*said, *written) if word in vocabulary("answers")["verbs"])


def is_word(word: str, language: str) -> bool:
    """For a language that has a dictionary."""
    return DICTIONARY.get_lemma(word, language.partition("-")[0]) is not None


def _english(phrases: Phrases, found: re.Match[str]) -> str:
    return phrases.english[" ".join(found[0].split())]


def _figure(book: Phrasebook, found: re.Match[str]) -> str:
    """With a decimal point and no grouping. Money has no third decimal, so there three digits are a group."""
    *groups, last = re.split(r"[., ']", found["digits"])
    mark = found["digits"][-len(last) - 1]
    is_decimal = len(last) != 3 or groups == ["0"] or len(set(re.findall(r"\D", found["digits"]))) > 1
    if not is_decimal and len(groups) == 1 and mark == ".,"[book.decimal_comma]:
        word = book.words.pattern.match(found.string, found.end() + 1)
        near = f"{found.string[: found.start()][-2:]} {_english(book.words, word) if word else ''}"
        is_decimal = not _FIND.money.search(f"{near} {found.string[found.end() :][:2]}")
    return "".join(groups) + "." * is_decimal + last


@dataclass
class _Token:
    found: re.Match[str]

    def text(self) -> str:
        return self.found[0]

    def nt_separated(self, previous: object) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


def _numbers(text: str, book: Phrasebook) -> Iterator[tuple[Span, list[str | Span]]]:
    """Number words, but for those in a phrase of the book, such as an article or Thursday's "quinta"."""
    if book.numerals != "text2num":
        return
    tokens = [_Token(found) for found in _FIND.token.finditer(text)]
    phrases = [found.span() for found in book.words.pattern.finditer(text)]
    for number in find_numbers(tokens, book.code, 0):
        start, end = tokens[number.start].found.start(), tokens[number.end - 1].found.end()
        if any(first <= start and end <= last for first, last in phrases):
            continue
        scales = number.value in _SCALES and re.search(r"\d $", text[:start])
        digits = f"{number.value:f}".rstrip("0").rstrip(".") + "º" * number.is_ordinal
        yield (start, end), [_SCALES[int(number.value)] if scales else digits]


def _han_numbers(text: str, book: Phrasebook) -> Iterator[tuple[Span, list[str | Span]]]:
    """Numerals are in many words, so they count only before a counter, after a digit or alone."""
    phrases = _with_numerals(book)
    idioms = phrases.sub(lambda found: "§" * len(found[0]) if _is_idiom(found) else found[0], text)
    for found in _HAN.finditer(idioms):
        alone = not re.match(r"\w", text[found.end() :]) and (
            len(found[0]) > 1 or not re.search(r"\w$", text[: found.start()])
        )
        if book.counters.match(text, found.end()) or found[0][0].isdigit() or alone:
            yield found.span(), [han_in_digits(found[0], text)]


@cache
def _with_numerals(book: Phrasebook) -> re.Pattern[str]:
    return any_of(phrase for phrase in book.words.english if _HAN.search(phrase))


def _is_idiom(found: re.Match[str]) -> bool:
    """A phrase that only starts with the end of a longer number is none."""
    before = found.string[max(0, found.start() - 1) : found.start()]
    return not (_HAN.match(found[0]) and _HAN.match(before))


def _numeric_date(book: Phrasebook, found: re.Match[str]) -> str:
    day, month = (int(part) for part in found.group("one", "other")[:: 1 if book.day_first else -1])
    year = found["year"] or ""
    if not 1 <= month <= 12 or (len(year) == 2 and not book.day_first):
        return found[0]
    return f" {day}TH OF {_MONTHS[month]} {'20' * (len(year) == 2)}{year} "


def _other_word(book: Phrasebook, found: re.Match[str]) -> str:
    """A common word gets a mark, so that it is neither taken for a name nor for an English word."""
    word = found[0]
    lemma = DICTIONARY.get_lemma(word, book.code) if book.has_dictionary else None
    if lemma and lemma[0].isupper() and not book.capital_nouns:
        lemma = None
    is_common = lemma or word in _ENGLISH_LOOKALIKES
    spaced = f" {word} " if _FIND.unspaced.match(word) else unaccented(word)
    return unaccented((lemma or word).lower()) + FOREIGN if is_common else spaced
