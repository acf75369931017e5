"""A message, tagged once, and what is left of it after a reading."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, takewhile
from operator import attrgetter
from typing import Any

from ...prompts.words import is_hangul
from ..reading import Names, clean, courtesy
from ..reading.answers import mended
from ..reading.lexicon import GRAMMAR
from ..reading.negation import is_unwanted
from ..reading.phrasebook import phrasebook
from ..reading.tags import Tag, value_tags, without_fragments
from ..reading.tense import stated_of_speaker
from ..reading.words import EVERYDAY, Cues, Span, Word, covered, is_made_of, is_ordinary, split

LOGIC, CORRECTING = frozenset(EVERYDAY["logic"]), frozenset(EVERYDAY["correcting"])
CUES = {name: Cues(words) for name, words in EVERYDAY.items() if isinstance(words, list)}
PICKING = {name: Cues(words) for name, words in EVERYDAY["picking"].items()}
RULING_OUT = Cues([*GRAMMAR["negation"]["before"], *GRAMMAR["negation"]["after"]])
_GRAMMATICAL = frozenset({*EVERYDAY["determiners"], *EVERYDAY["prepositions"], "time"})
_MOMENTS = ("date", "period", "time", "part")
_START, _END = attrgetter("start"), attrgetter("end")


@dataclass(frozen=True)
class Message:
    typed: str
    text: str
    """In lower case, with numbers as digits. Every span is a place in this."""
    words: tuple[Word, ...]
    values: tuple[Tag, ...]
    language: str = "en"

    @property
    def is_glossed(self) -> bool:
        return phrasebook(self.language) is not None

    def quote(self, span: Span) -> str:
        """A stretch in the customer's own spelling."""
        words = self.within(span)
        if not words:
            return ""
        if self.is_glossed:  # its words may have changed places
            return self.typed[min(word.typed[0] for word in words) : max(word.typed[1] for word in words)]
        first, last = words[0], words[-1]
        # A Korean word may be cut short of its ending.
        start = first.typed[0] + (span[0] - first.start if span[0] > first.start else 0)
        return self.typed[start : last.typed[1] - max(last.end - span[1], 0)]

    def within(self, span: Span) -> list[Word]:
        return list(self.words[self._first_past(span[0]) : bisect_left(self.words, span[1], key=_START)])

    def _first_past(self, place: int) -> int:
        return bisect_right(self.words, place, key=_END)

    def before(self, span: Span) -> list[Word]:
        """The earlier words of its sentence, nearest first."""
        sentence = self.sentence_of(span)
        earlier = reversed(self.words[: self._first_past(span[0])])
        return list(takewhile(lambda word: word.sentence == sentence, earlier))

    def after(self, span: Span) -> list[Word]:
        sentence = self.sentence_of(span)
        later = self.words[bisect_left(self.words, span[1], key=_START) :]
        return list(takewhile(lambda word: word.sentence == sentence, later))

    def sentence_of(self, span: Span) -> int:
        return next((word.sentence for word in self.words[self._first_past(span[0]) :]), 0)

    def find(self, cues: Cues) -> list[Span]:
        if cues not in self._found:
            self._found[cues] = cues.find(self.words)
        return [*self._found[cues]]

    @cached_property
    def _found(self) -> dict[Cues, list[Span]]:
        return {}

    def named(self, names: Names[Any], kind: str) -> list[Tag]:
        """A tag for each mention of these names, unless it is part of a date or another value."""
        if (names, kind) not in self._named:
            self._named[names, kind] = self._mentions(names, kind)
        return [*self._named[names, kind]]

    @cached_property
    def _named(self) -> dict[tuple[Names[Any], str], list[Tag]]:
        return {}

    def _mentions(self, names: Names[Any], kind: str) -> list[Tag]:
        tags = [self.tag(kind, m.key, (m.start, m.end)) for m in names.find(self.text)]
        last = {tag.value: tag.wanted for tag in tags}  # what is ruled out later was not wanted earlier
        return [
            replace(tag, wanted=tag.wanted and last[tag.value])
            for tag in tags
            if not self.inside_value(tag.span)
        ]

    def tag(self, kind: str, value: Any, span: Span) -> Tag:
        return Tag(kind, value, *span, wanted=not is_unwanted(self.text, *span))

    def inside_value(self, span: Span) -> bool:
        stated = (tag for tag in self.values if tag.kind not in ("number", "ordinal", "vague"))
        return any(tag.start <= span[0] and span[1] <= tag.end for tag in stated)

    def is_pronoun(self, span: Span) -> bool:
        """Whether this is a "one" that has no noun to count, as in "find me one in Paris"."""
        is_one = self.text[slice(*span)] == "1" and self.quote(span).lower() == "one"
        return is_one and all(word.is_plain for word in self.after(span)[:1])

    def in_question(self, span: Span) -> bool:
        sentence = [word for word in self.words if word.sentence == self.sentence_of(span)]
        return sentence[-1].text == "?" or covered(sentence[0].span, self.find(CUES["questions"]))

    @cached_property
    def places(self) -> list[Tag]:
        """The ordinals that are places in a list, unlike that of "on second thought"."""
        numbered = [tag for tag in self.values if tag.kind == "number" and self._is_numbered(tag)]
        ordinals = [tag for tag in self.values if tag.kind == "ordinal" and self._is_place(tag)]
        return [*ordinals, *(replace(tag, value=int(tag.value), end=tag.end + 1) for tag in numbered)]

    def _is_numbered(self, tag: Tag) -> bool:
        """ "2번" and "둘째" are places, but "두 번" is twice."""
        word = self.text[tag.end : tag.end + 1]
        return tag.value in range(1, 10) and (
            word == "째" or (word == "번" and self.quote(tag.span).isdigit())
        )

    def request_of(self, span: Span) -> int:
        """Which of the things that the message joins with "and" this belongs to."""
        return sum(end <= span[0] for _, end in self.find(CUES["between_requests"]))

    def _is_place(self, tag: Tag) -> bool:
        before, after = self.before(tag.span)[:1], self.after(tag.span)[:1]
        is_word = self.text[tag.start].isdigit() and not is_hangul(self.text[tag.end - 1])
        pointed = not is_word or not before or before[0].text in EVERYDAY["before_places"]
        return pointed and not any(word.text in EVERYDAY["not_places"] for word in after)

    @cached_property
    def conditions(self) -> list[Span]:
        """Each clause that makes something depend on another thing."""
        whole, spans = self.endings("plain_phrases"), []
        # One syllable may only start another word: "면 돼지고기" does not hold "면 돼".
        plain = [s for s in self.find(CUES["plain_phrases"]) if s in whole or self.text[s[1] - 2] != " "]
        plain += self._courteous_conditions
        for span in (span for span in self.find(CUES["conditions"]) if not covered(span, plain)):
            start = next((w.start for w in self.before(span)[:1] if w.text == "only"), span[0])
            spans.append((start, max([span[1], *(word.end for word in clause(self.after(span)))])))
        for span in (span for span in self.endings("condition_endings") if not covered(span, plain)):
            spans.append((min([span[0], *(word.start for word in clause(self.before(span)))]), span[1]))
        return spans

    @cached_property
    def _courteous_conditions(self) -> list[Span]:
        """ "If you have any" makes nothing depend on anything, since it is about us and names nothing."""
        found = []
        for word in (word for word in self.words if word.text == "if"):
            rest, lead = list(clause(self.after(word.span))), self.before(word.span)[:1]
            is_ours = rest and rest[0].text in ("you", "there") and all(each.text != "only" for each in lead)
            if is_ours and all(each.is_plain or self.is_pronoun(each.span) for each in rest):
                found.append((word.start, rest[-1].end))
        return found

    @cached_property
    def pleasantries(self) -> list[Span]:
        """What asks for nothing although its words could: "if possible", or a closing "that is all"."""
        sentences = (list(words) for _, words in groupby(self.words, lambda word: word.sentence))
        spans = [(words[0].start, words[-1].end) for words in sentences]
        closing = (span for span in spans[1:] if courtesy(self.text[slice(*span)]))
        # After a day or a time, "is best" ranks nothing.
        first = min((tag.end for tag in self.values if tag.kind in _MOMENTS), default=len(self.text))
        liking = (span for span in self.find(CUES["preferring"]) if span[0] >= first)
        return [
            *self.find(CUES["plain_phrases"]),
            *self._courteous_conditions,
            *liking,
            *self.thanks,
            *closing,
        ]

    @cached_property
    def thanks(self) -> list[Span]:
        """Thanks, with the rest of their clause, which only says what they are for."""
        found = []
        for start, end in self.find(CUES["thanking"]):
            lead = (word.text for word in clause(self.before((start, end))))
            if {"would", "'d", "will", "'ll"}.isdisjoint(lead):  # "I would appreciate a table" is a request
                words = until(clause(self.after((start, end))), ["please", "now", "i", "can", "could", "if"])
                found.append((start, max([end, *(word.end for word in words)])))
        return found

    @cached_property
    def weighty(self) -> frozenset[Span]:
        """The plain words that count where they stand: "too much", "I have plans at 9", "do I have to?"."""
        found = {
            word.span for word, after in pairwise(self.words) if word.text == "too" and _is_graded(after)
        }
        for at, word in enumerate(self.words):
            rest = [each.text for each in self.words[at + 1 : at + 4]]
            if word.text == "do" and rest[2:] == ["to"] and rest[0] in GRAMMAR["state"]["speakers"]:
                found.add(word.span)
        for tag in (tag for tag in self.values if tag.kind in _MOMENTS):
            had = stated_of_speaker([*reversed(list(clause(self.before(tag.span))))])
            # With nothing beside it, "I have a booking at 9" does not ask for one.
            is_all = not any(w.text in (*",.", *EVERYDAY["joints"], "so") for w in self.words[:-1])
            found |= {w.span for w in had if w.text not in _GRAMMATICAL and (w.is_plain or is_all)}
        for subject, verb, to in zip(self.words, self.words[1:], self.words[2:], strict=False):
            if subject.text in ("i", "'ll") and to.text == "you" and not verb.is_plain:  # "I'll call you"
                found.add(to.span)
        return frozenset(span for span in found if not self.inside_value(span))

    def leftover(
        self, used: Iterable[Span], known: Collection[str] = (), *, correcting: bool = False
    ) -> list[Word]:
        """The words that are not plain, not `known` and not in a stretch that was used."""
        taken = {at for span in (*used, *self.pleasantries) for at in range(*span)}
        left = []
        for word in self._meaningful:
            is_used = not taken.isdisjoint(range(word.start, word.end))
            if word.span in self.weighty:
                done = is_used
            elif is_hangul(word.text[0]):
                done = self._is_known(
                    word, taken, _with_correcting(frozenset(known)) if correcting else known
                )
            elif word.text in LOGIC:
                done = is_used or (correcting and word.text in CORRECTING)
            else:
                done = is_used or word.lemma in known or (correcting and word.lemma in CORRECTING)
            if not done:
                left.append(word)
        return left

    @cached_property
    def _meaningful(self) -> list[Word]:
        """The words that some reading could leave over."""
        return [
            word
            for word in self.words
            if is_hangul(word.text[0])
            or word.text in LOGIC
            or word.span in self.weighty
            or not (word.is_plain or self.is_pronoun(word.span))
        ]

    def _is_known(self, word: Word, taken: set[int], known: Collection[str]) -> bool:
        """Whether the letters of a Korean word that are not `taken` are known stems and their endings."""
        if taken.isdisjoint(range(word.start, word.end)):
            parts = self.text[word.start : word.end].split()
        else:
            parts = "".join(" " if at in taken else self.text[at] for at in range(*word.span)).split()
        follows = word.start in taken or self.text[word.start - 1 : word.start].strip() != ""
        return all(is_made_of(part, known, after_stem=follows or at > 0) for at, part in enumerate(parts))

    def phrases(self, used: Iterable[Span]) -> list[str]:
        """Each run of leftover words as it was typed, without those that only rule out or correct."""
        left = self.leftover([*used, *self.find(RULING_OUT)], correcting=True)
        runs = groupby(self.words, lambda word: word in left and word.text not in LOGIC)
        kept = [list(run) for is_left, run in runs if is_left]
        return [self.quote((run[0].start, run[-1].end)) for run in kept]

    def endings(self, name: str) -> list[Span]:
        """The cues of this name that end a Korean word."""
        return [
            span
            for span in self.find(CUES[name])
            if is_made_of(self.text[span[1] : self.within(span)[-1].end], (), after_stem=True)
        ]


@lru_cache(maxsize=256)
def tagged(
    text: str,
    today: date,
    region: str,
    language: str = "en",
    currency: str = "",
    own: tuple[str, ...] = (),
    anchor: date | None = None,
) -> Message:
    """A word that no dictionary has, and that is one slip from one of `own`, counts as that one."""
    prepared, words = split(text, language)
    words = tuple(
        replace(word, text=mended(word.text, own)) if word.opens or not word.capital else word
        for word in words
    )
    tags = value_tags(prepared, today, region, currency, anchor)
    tags = without_fragments(prepared, tags) if phrasebook(language) else tags
    return Message(clean(text), prepared, words, tuple(tags), language)


@lru_cache(maxsize=256)
def _with_correcting(known: frozenset[str]) -> frozenset[str]:
    return known | CORRECTING


def _is_graded(word: Word) -> bool:
    """Whether a "too" before this plain word says "more than I want". Any other word is left over anyway."""
    ties = (*_GRAMMATICAL, *EVERYDAY["joints"], *EVERYDAY["subjects"], "please")
    return word.is_plain and not (word.is_mark or word.text in ties or courtesy(word.text))


def may_be_verb(word: Word) -> bool:
    return is_ordinary(word.text) and not word.capital and word.text not in EVERYDAY["determiners"]


def clause(words: Iterable[Word]) -> Iterator[Word]:
    return until(words, [*",.!?;", *EVERYDAY["joints"]])


def until(words: Iterable[Word], stops: Collection[str]) -> Iterator[Word]:
    return takewhile(lambda word: word.text not in stops, words)
