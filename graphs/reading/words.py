"""A message as words, each with its dictionary form and the way that it was typed."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from rapidfuzz.distance import Indel

from ...prompts.words import is_hangul, vocabulary
from .gloss import glossed
from .lexicon import DICTIONARY, FOREIGN, either, patterns
from .numerals import in_digits
from .phrasebook import phrasebook
from .rewriting import Span
from .text import clean, lowered
from .when import prepared

EVERYDAY = vocabulary("everyday")
PLAIN = frozenset(EVERYDAY["plain"])
FIND = patterns("tags")
_ENDINGS = frozenset(EVERYDAY["endings"])
_INTERJECTIONS, _BOUND, _PRONOUNS = (
    frozenset(EVERYDAY[name]) for name in ("interjections", "bound_nouns", "pronouns")
)
_POLITE = "".join(_INTERJECTIONS) + "요"
_LONGEST_PIECE = 8


@dataclass(frozen=True)
class Word:
    text: str
    """In lower case, with numbers as digits. `start` and `end` are its place in a text of such words."""
    start: int
    end: int
    typed: Span
    """Its place in the message as it was typed."""
    sentence: int
    opens: bool
    """It is the first word of its sentence, so a capital says nothing."""
    capital: bool

    def __hash__(self) -> int:
        """A message's words are hashed for each cue that is sought, so all the fields would be slow."""
        return hash(self.text)

    @cached_property
    def span(self) -> Span:
        return self.start, self.end

    @cached_property
    def lemma(self) -> str:
        return lemma(self.text)

    @property
    def is_mark(self) -> bool:
        return not self.text[-1].isalnum() and len(self.text) == 1

    @cached_property
    def is_plain(self) -> bool:
        if not self.text.strip(EVERYDAY["emoticons"]):
            return True
        if is_hangul(self.text[0]):
            return is_made_of(self.text, PLAIN)
        forms = self.text.lstrip("'"), self.lemma, self.text.removesuffix("ing") * (len(self.text) > 6)
        return self.is_mark or not PLAIN.isdisjoint(forms)


@lru_cache(maxsize=256)
def split(message: str, language: str = "en") -> tuple[str, tuple[Word, ...]]:
    """The text that the readers search, and its words."""
    gloss, book, typed = glossed(message, language), phrasebook(language), clean(message)
    text = prepared(gloss.text if gloss else message)
    starts, ends = _places(text, gloss.text if gloss else lowered(message))
    marks_names = _marks_names(typed)
    words: list[Word] = []
    sentence, opens, place = 0, True, (0, 0)
    for found in FIND.word.finditer(text):
        start = starts.get(found.start(), place[1])
        place = start, ends.get(found.end(), start + len(found[0]))
        own = gloss.origin(*place) if gloss else place
        capital = marks_names and typed[own[0] : own[0] + 1].isupper()
        if capital and book and book.capital_nouns:
            capital = _may_be_name(found[0], words[-1:])
        words.append(Word(found[0], found.start(), found.end(), own, sentence, opens, capital))
        before = words[-2].text if len(words) > 1 else ""
        initial = len(before) == 1 and before.isalpha() and words[-2].capital
        # After an initial, an everyday word shows that the full stop ended the sentence too.
        initial = initial and not _opens_sentence(text[found.end() :])
        if FIND.sentence_end.fullmatch(found[0]):
            if found[0] != "." or not (before in EVERYDAY["titles"] or initial):
                sentence, opens = sentence + 1, True
        elif not words[-1].is_mark:
            opens = False
    return text, tuple(words)


def _opens_sentence(rest: str) -> bool:
    first = FIND.word.search(rest)
    return bool(first and len(first[0]) > 1 and first[0] in (*PLAIN, *EVERYDAY["questions"]))


def _may_be_name(word: str, before: list[Word]) -> bool:
    """Where every noun has a capital, a common one is a name only if no article leads up to it."""
    is_led = any(each.text in EVERYDAY["prepositions"] or each.capital for each in before)
    return is_led if word.endswith(FOREIGN) else not is_ordinary(word)


def _marks_names(typed: str) -> bool:
    """Whoever types capitals throughout, or on everyday words as on all others, marks nothing with them."""
    words = re.findall(r"(?<![\w'])[^\W\d_]+", typed)
    everyday = any(word.lower() in PLAIN for word in words[1:] if len(word) > 1)
    return len(words) < 5 or not (all(word[0].isupper() for word in words) and (everyday or typed.isupper()))


@lru_cache(maxsize=8192)
def lemma(word: str) -> str:
    # "Later" and "latest" ask for different things.
    inflects = word.isascii() and word.isalpha() and len(word) > 1 and not word.endswith(("er", "est"))
    found = inflects and DICTIONARY.get_lemma(word, "en")
    return re.sub("(?<=el)l$", "", found.lower()) if found and len(found) > 4 else (found or word).lower()


@lru_cache(maxsize=2048)
def lemmas(phrase: str) -> str:
    """A phrase, or a name in snake or camel case, in dictionary forms."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", phrase).lower()
    return " ".join(lemma(word) for word in FIND.word.findall(spaced))


def is_ordinary(word: str) -> bool:
    """Whether the dictionary has it as a common word, and not only as a name."""
    return word.endswith(FOREIGN) or DICTIONARY.is_dictionary_member(word, "en")


def is_proper(word: str) -> bool:
    """Whether the dictionary has it as a name, as it has "York", whatever else it may be."""
    return DICTIONARY.is_dictionary_member(word.capitalize(), "en")


def is_made_of(word: str, stems: Collection[str], *, after_stem: bool = False) -> bool:
    """Whether a Korean word is nothing but these stems and their endings."""
    reached = {0}
    for start in range(len(word)):
        for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1) if start in reached else ():
            piece = word[start:end]
            is_plain = piece in PLAIN and not (
                (piece in _INTERJECTIONS and word[end:].strip(_POLITE))
                or (piece in _BOUND and word[:start] in _PRONOUNS and not after_stem)
            )
            if piece in stems or is_plain or ((start or after_stem) and piece in _ENDINGS):
                reached.add(end)
    return len(word) in reached


def stem(word: str) -> str:
    """A Korean word without its endings, and any other in its dictionary form."""
    if not is_hangul(word[0]):
        return lemma(word)
    return next(
        word[:n] for n in range(min(2, len(word)), len(word) + 1) if is_made_of(word[n:], (), after_stem=True)
    )


class Cues:
    """Words and phrases, found in any inflection."""

    def __init__(self, phrases: Iterable[str]) -> None:
        # A message has its numbers as digits.
        forms = (form for each in phrases for form in (each, in_digits(each) * (" " in each)))
        self.phrases = frozenset(filter(None, map(lemmas, forms)))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(either(self.phrases) if self.phrases else "(?!)")

    def __bool__(self) -> bool:
        return bool(self.phrases)

    def held_by(self, name: str) -> bool:
        return self._pattern.search(lemmas(name)) is not None

    def find(self, words: tuple[Word, ...]) -> list[Span]:
        text, places = _in_lemmas(words)
        return [
            (places[found.start()][0], places[found.end() - 1][1]) for found in self._pattern.finditer(text)
        ]


@lru_cache(maxsize=64)
def _in_lemmas(words: tuple[Word, ...]) -> tuple[str, list[Span]]:
    """The words' dictionary forms as one text, and the place that each of its characters stands for."""
    places: list[Span] = []
    for word in words:
        each = [(at, at + 1) for at in range(word.start, word.end)]
        places += [
            *(
                each
                if word.lemma == word.text and len(each) == len(word.text)
                else [word.span] * len(word.lemma)
            ),
            word.span,
        ]
    return " ".join(word.lemma for word in words), places


def covered(span: Span, spans: Iterable[Span]) -> bool:
    first, last = span
    for start, end in spans:  # noqa: SIM110 - every reading asks this hundreds of times, and `any` takes twice as long
        if start < last and first < end:
            return True
    return False


def _places(text: str, typed: str) -> tuple[dict[int, int], dict[int, int]]:
    """Where each piece of `text` starts and ends in the text that it was made from."""
    ours, theirs = list(FIND.unit.finditer(text)), list(FIND.unit.finditer(typed))
    starts, ends, at, their_at = {}, {}, 0, 0
    for block in Indel.opcodes([u[0] for u in ours], [u[0] for u in theirs]).as_matching_blocks():
        changed = theirs[their_at : block.b]
        for unit in ours[at : block.a] if changed else ():
            starts[unit.start()], ends[unit.end()] = changed[0].start(), changed[-1].end()
        at, their_at = block.a + block.size, block.b + block.size
        for unit, same in zip(ours[block.a : at], theirs[block.b : their_at], strict=True):
            starts[unit.start()], ends[unit.end()] = same.span()
    return starts, ends


def opens_another_word(text: str, span: Span, nouns: Collection[str]) -> bool:
    """Whether one Korean syllable only starts a longer word, as 낮 does 낮출게요.

    It keeps its meaning before an ending or one of the `nouns`.
    """
    rest = "".join(takewhile(is_hangul, text[span[1] :]))
    is_syllable = span[1] - span[0] == 1 and is_hangul(text[span[0]])
    return is_syllable and not is_made_of(rest, nouns, after_stem=True)
