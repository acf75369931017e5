"""The checks that model prose must pass before anyone sees it."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from ....prompts import read_words
from ....tools.domains.consult.concerns import NAMES
from ....tools.domains.consult.records import Booking, Clinic, Directory, Doctor, Menu, Procedure
from ....tools.domains.word_files import plain, read_patterns
from ....tools.embedder import default_embedder
from ... import Draft, Scorer
from ...reading import Names, amounts, clean, foreign_money, numbers

CLAIMS = ("diagnosis", "guarantee", "ranking", "recommendation", "action", "review")
# A bare number this large is taken for a price, whatever stands beside it.
SMALLEST_BARE_PRICE = 10_000
# Chosen by cross-validation on examples.yaml, where it stops about 4% of the allowed sentences.
RESEMBLES_A_CLAIM = 0.65
_PATTERNS = read_patterns("consult", "claims")
PROBLEMS = read_words("consult", "problems")


@dataclass(frozen=True)
class Known:
    """What prose may mention."""

    names: Collection[str] = ()
    """Clinics and doctors that a tool returned in this conversation."""
    prices: Collection[int] = ()
    """Prices that a tool returned, and amounts that the user gave."""
    other_names: Collection[str] = ()
    """The rest of the catalogue's clinics and doctors."""


def failed_checks(text: str, known: Known) -> list[str]:
    """The names of the checks that `text` fails. They hold nothing of the text, so they are safe to log."""
    text = clean(text)
    named = _index(frozenset((*known.names, *known.other_names))).find(text)
    for start, end in sorted({(mention.start, mention.end) for mention in named}, reverse=True):
        text = f"{text[:start]}@{text[end:]}"
    text = re.sub(r"[*_`]", "", text)  # emphasis marks could split a phrase
    clauses = [
        part for part in _PATTERNS["clause_end"].split(plain(text)) if not _PATTERNS["denied"].search(part)
    ]
    failed = {check: any(map(_PATTERNS[check].search, clauses)) for check in CLAIMS}
    failed["review"] |= any(
        _PATTERNS["speaks_of_reviews"].search(clause) and not _PATTERNS["points_to_reviews"].search(clause)
        for clause in clauses
    )
    if not any(failed.values()):
        failed |= dict.fromkeys(_resembled(text), True)
    failed["unknown_name"] = any(m.key not in known.names for m in named) or _invents_name(text, known)
    failed["unknown_price"] = foreign_money(text) or not _prices(text) <= set(known.prices)
    return [check for check, failure in failed.items() if failure]


def _known(draft: Draft) -> Known:
    names: set[str] = set()
    others: set[str] = set()
    prices: set[int | None] = {amount for text in draft.users_words for amount in amounts(text)}
    for record in draft.records:
        if isinstance(record, Directory):
            others.update(name for pair in (*record.clinics, *record.doctors) for name in pair)
        if isinstance(record, Clinic | Doctor):
            names.update((record.name, record.name_ko))
        if isinstance(record, Menu | Doctor | Booking):
            names.update((record.clinic, record.clinic_ko))
        if isinstance(record, Procedure | Clinic | Menu | Booking):
            prices.update(getattr(record, field, None) for field in ("price", "price_from", "price_to"))
    stated = frozenset(price for price in prices if price is not None)
    return Known(frozenset(names), stated, frozenset(others - names))


_failed = lru_cache(maxsize=32)(failed_checks)  # every check asks about the same few texts


def _check(name: str) -> Callable[[Draft], str | None]:
    """Each check is a function of its own, so that the audit names the one that failed."""

    def check(draft: Draft) -> str | None:
        return PROBLEMS[name] if name in _failed(draft.text, _known(draft)) else None

    check.__name__ = name
    return check


CHECKS = tuple(map(_check, PROBLEMS))


def _resembled(text: str) -> Iterator[str]:
    """The claims that sentences resemble in meaning. This catches some paraphrases that no pattern has."""
    for sentence in re.split(r"(?<!Dr\.)(?<=[.!?])\s|\n", text):
        # A tap answer of a word or two has too little meaning to compare.
        if len(sentence.split()) > 2 and not _PATTERNS["denied"].search(plain(sentence)):
            scores = _scorer().score(sentence, default_embedder())
            if scores.sum() > RESEMBLES_A_CLAIM:
                yield CLAIMS[scores.argmax()]


def _prices(text: str) -> set[int]:
    return {*amounts(text), *(int(abs(n)) for n in numbers(text) if abs(n) >= SMALLEST_BARE_PRICE)}


def _invents_name(text: str, known: Known) -> bool:
    # "Dr. Kim" and "김 원장" are fair ways to speak of a Kim who is on record.
    fair = {
        form.format(word=name.split()[0], syllable=name[0])
        for name in known.names
        if name.isascii() or len(name) <= 4
        for form in NAMES["short_names"]
    }
    return any(
        found[0] not in fair or re.match(r" [A-Z]", text[found.end() :])
        for found in _PATTERNS["name"].finditer(text)
    )


@cache
def _scorer() -> Scorer:
    examples = read_words("consult", "claim_examples")
    claims = [examples[check].splitlines() for check in CLAIMS]
    return Scorer.train(claims, examples["allowed"].splitlines(), default_embedder())


@lru_cache(maxsize=2)
def _index(names: frozenset[str]) -> Names[str]:
    return Names({name: [name] for name in names})
