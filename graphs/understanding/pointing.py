"""Which records a message points at: by name, date, place in a list, or what sets one apart."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from ...tools import Record
from ...tools.definition.records import leaves, visible, visible_fields
from ..reading import in_english
from ..reading.lexicon import CALENDAR
from ..reading.names import naming
from ..reading.tags import Tag
from ..reading.words import EVERYDAY, Span, covered, is_ordinary, stem
from .evidence import unit_of
from .message import CUES, LOGIC, PICKING, Message
from .vocabulary import Vocabulary, content

_NEAR = 5


@dataclass
class Pointed:
    groups: list[list[Record]] = field(default_factory=list)
    """For each thing that the message asks for, the records that it may be.

    One that is empty is not there.
    """
    every: bool = False
    unclear: bool = False
    """The message describes it in words that no record has, so even the only record may not be meant."""
    tags: list[Tag] = field(default_factory=list)
    used: list[Span] = field(default_factory=list)


@dataclass(frozen=True)
class Pointing:
    message: Message
    vocabulary: Vocabulary
    label: Callable[[Record], str]
    today: date
    known: Collection[str]
    taken: Collection[Span] = ()
    shown: Sequence[Record] = ()
    """The list that the customer is looking at."""
    previous: str | None = None
    """The id of the record that was last spoken of."""
    has_own_moment: bool = False
    """The call takes a date or time too, so one that fits no record is for that."""
    only_fields: Sequence[str] | None = None
    """The fields by which a record may be named, if not by all that it shows."""
    as_shown: Callable[[Record], Record] = lambda record: record

    def at(self, kind: type[Record], records: Sequence[Record]) -> Pointed:
        found = Pointed()
        places = self._places()
        found.tags += places
        if wanted := [tag.value for tag in places if tag.wanted]:
            found.groups = [list(self.shown[n - 1 : n]) for n in wanted]
            return found
        if places:
            records = [
                record for n, record in enumerate(self.shown, 1) if all(n != tag.value for tag in places)
            ]
        groups = self._by_name(found, records)
        groups = [part for group in groups for part in self._by_moment(found, group, named=bool(found.used))]
        groups = [self._by_rank(found, kind, group) for group in groups]
        # "My old inhaler" is not the one that is current.
        if spans := [s for s in self._cue("former") if any(0 <= u[0] - s[1] <= _NEAR for u in found.used)]:
            groups = [[record for record in group if not record.current] for group in groups]
            found.used += spans
        if spans := self._cue("other"):
            groups = (
                [[record for record in group if record.id != self.previous] for group in groups]
                if self.previous
                else groups
            )
            found.used += spans
        if spans := self._cue("all"):
            found.every, found.used = True, [*found.used, *spans]
        if found.used or found.tags:
            found.groups = groups
        elif self.previous and any(not self.message.tag("", None, span).wanted for span in self._cue("it")):
            found.groups = [[record for record in records if record.id != self.previous]]
        elif self.previous and self._says_it(kind):
            found.groups = [[record for record in records if record.id == self.previous] or list(records)]
        if self.only_fields is None:
            self._check_description(found, kind)
        return found

    def _says_it(self, kind: type[Record]) -> bool:
        """Whether it says "it", or "that" right before each noun for the record."""
        cues, nouns = self._cue("it"), self.message.find(self.vocabulary.nouns(kind))
        return bool(cues) and all(any(0 < noun[0] - cue[1] <= 1 for cue in cues) for noun in nouns)

    def _cue(self, name: str) -> list[Span]:
        spans = self.message.find(PICKING[name])
        return [
            span
            for span in spans
            if not (
                self.message.inside_value(span) or covered(span, [*self.taken, *self.message.pleasantries])
            )
        ]

    def _places(self) -> list[Tag]:
        message = self.message
        tags = [tag for tag in message.places if not covered(tag.span, self.taken)]
        tags += [message.tag("ordinal", len(self.shown), span) for span in message.find(CUES["last_of_list"])]
        for span in message.find(CUES["last"]) * (not tags):  # "the last active one"
            ones = [word for word in message.after(span)[:2] if message.quote(word.span).lower() == "one"]
            tags += [message.tag("ordinal", len(self.shown), (span[0], word.end)) for word in ones]
        tags += [message.tag("ordinal", 1, span) for span in message.find(CUES["first_of_list"])]
        return tags if self.shown else []

    def _by_name(self, found: Pointed, records: Sequence[Record]) -> list[list[Record]]:
        message, texts = self.message, [self._words_of(record) for record in records]
        hidden = [*self.taken, *(tag.span for tag in message.values if tag.kind not in ("number", "vague"))]
        # "Two tickets" counts what is asked for, whichever record has a 2 in its label.
        counts = (
            tag
            for tag in message.values
            if tag.kind == "number" and tag.value is not None and tag.value < 100
        )
        hidden += [
            tag.span for tag in counts if any(w.lemma in self.known for w in unit_of(message, tag)[:1])
        ]
        text = "".join(
            "§" if covered((at, at + 1), hidden) else letter for at, letter in enumerate(message.text)
        )
        # An alias stands for the word that a record has: "blood pressure" for "hypertension".
        aliased = [
            (tag.value, tag.span)
            for tag in message.named(self.vocabulary.keywords, "keyword")
            if not covered(tag.span, hidden)
        ]
        labels = [in_english(each, message.language) for each in texts]
        named = naming(text, labels, self._common(records), aliased)
        found.tags += [message.tag("name", None, span) for span in named.spans]
        found.used += named.spans
        allowed = [record for at, record in enumerate(records) if at not in named.refused]
        return [[records[at] for at in group] for group in named.groups] or [allowed]

    def _common(self, records: Sequence[Record]) -> Collection[str]:
        """The words that name nothing. An example's word is one, unless the example used it as a name.

        It did so if no other example has the word, or if the word is all that a record is called.
        """
        counts = self.vocabulary.instances
        said = {stem(word.text) for word in self.message.words} & counts.keys()
        called = (set(content([self.label(record)])) for record in (records if said else ()))
        names = {word for words in called for word in words & said if counts[word] == 1 or len(words) == 1}
        return set(self.known) - names if names else self.known

    def _words_of(self, record: Record) -> str:
        if self.only_fields is not None:
            return " ".join(str(getattr(record, name)) for name in self.only_fields)
        shown = (
            leaf
            for leaf in leaves(visible(record))
            if isinstance(leaf, str)
            and not re.match(r"\d{4}-\d\d-|\d\d:\d\d", leaf)
            and not (leaf == record.id and leaf.isdigit())
        )
        return " ".join(
            (
                self.label(record),
                *shown,
                record.id if len(record.id) > 3 and re.search(r"\d", record.id) else "",
            )
        )

    def _by_moment(self, found: Pointed, records: list[Record], *, named: bool) -> Iterator[list[Record]]:
        tags = [
            tag
            for tag in self.message.values
            if tag.kind in ("date", "period", "time", "part")
            and tag.value
            and not covered(tag.span, self.taken)
        ]
        if self.has_own_moment:  # what comes after "to" is where it should go
            target = min(
                (tag.start for tag in tags if tag.relation in ("to", "onto")), default=len(self.message.text)
            )
            tags = [tag for tag in tags if tag.start < target]
        tags = [
            tag
            for tag in tags
            if tag.relation not in ("to", "onto", "aside")
            and any(_moments(record, tag) for record in records)
        ]
        several = [tag for tag in tags if tag.kind == "date" and tag.wanted and not tag.relation]
        for own in several if len(several) > 1 and not self.has_own_moment else [None]:
            group = records
            for tag in (tag for tag in tags if own is None or tag is own or tag not in several):
                fitting = [record for record in group if _fits(self.as_shown(record), tag)]
                if not (tag.wanted or self.has_own_moment or self.message.find(CUES["unable"])):
                    fitting = [record for record in group if record not in fitting]
                elif (not fitting and (named or not self._must_fit(tag, records))) or (
                    self.has_own_moment and not self._is_about_record(tag, tags)
                ):
                    continue
                group = fitting
                found.tags.append(tag)
            yield group

    def _is_about_record(self, tag: Tag, tags: Sequence[Tag]) -> bool:
        """Where a call takes a date too, only the first can say which record, and a time only beside it."""
        first = tags[0]
        return tag is first or (
            tag.kind != first.kind and len(self.message.text[first.end : tag.start].split()) <= 1
        )

    def _must_fit(self, tag: Tag, records: Sequence[Record]) -> bool:
        """Whether a date that no record has is still about them.

        "Send it today" is not, of past prescriptions.
        """
        if self.has_own_moment or tag.kind in ("time", "part"):
            return not self.has_own_moment
        ahead = any(
            moment >= self.today for record in records for moment in _moments(self.as_shown(record), tag)
        )
        first, last = tag.value if tag.kind == "period" else (tag.past or tag.value, tag.value)
        return last >= self.today if ahead else first < self.today and last != self.today

    def _by_rank(self, found: Pointed, kind: type[Record], records: list[Record]) -> list[Record]:
        records_now = [record for record in records if record.current] or records
        for cue, types, best in (
            ("latest", date, max),
            ("earliest", date, min),
            ("cheapest", int | float | Decimal, min),
        ):
            names = [
                n
                for n in visible_fields(kind)
                if records_now and all(isinstance(getattr(r, n), types) for r in records_now)
            ]
            names = [
                name
                for name in names
                if cue != "cheapest" or "price" in self.vocabulary.field(kind, name).phrases
            ]
            if (spans := self._cue(cue)) and names:
                found.used += spans
                value = best(getattr(record, names[0]) for record in records_now)
                return [record for record in records_now if getattr(record, names[0]) == value]
        return records

    def _check_description(self, found: Pointed, kind: type[Record]) -> None:
        """A word that stands right before the record's noun, or is a name, must be a record's."""
        message = self.message
        used = [
            *self.taken,
            *found.used,
            *(tag.span for tag in (*found.tags, *message.values) if tag.kind != "number"),
        ]
        nouns = message.find(self.vocabulary.nouns(kind))
        for word in (
            w
            for w in message.leftover(used, self.known, correcting=True)
            if w.text not in LOGIC and w.text.isascii() and w.text[0] != "["
        ):
            lead = [w for w in message.before(word.span)[:2] if w.text not in EVERYDAY["determiners"]][:1]
            describes = any(covered(w.span, nouns) for w in message.after(word.span)[:1]) and not word.opens
            owned = any(w.text in EVERYDAY["determiners"] for w in message.before(word.span)[:1])
            describes = describes or (
                owned and any(w.lemma in self.known for w in message.after(word.span)[:1])
            )
            is_object = any(w.lemma in self.known or covered(w.span, nouns) for w in lead)
            is_name = (word.capital and not word.opens) or (not is_ordinary(word.text) and len(word.text) > 3)
            coded = re.search(r"[a-z]-?\d|\d[a-z]", word.text + message.text[word.end : word.end + 2])
            is_name = is_name or bool(coded)
            if (describes or (is_object and is_name)) and message.tag("name", None, word.span).wanted:
                if (
                    is_name
                    and not (found.used or (found.tags and not (is_object and word.capital)))
                    and (describes or word.capital or coded or not nouns)
                ):
                    found.groups, found.used = [[]], [word.span]
                elif not (found.used or found.tags):
                    found.unclear = True


def _moments(record: Record, tag: Tag) -> list[Any]:
    """The record's dates, or for a tag of a time its times of day."""
    values = [getattr(record, name) for name in visible_fields(type(record))]
    if tag.kind in ("date", "period"):
        return [
            value.date() if isinstance(value, datetime) else value
            for value in values
            if isinstance(value, date)
        ]
    return [
        value.time() if isinstance(value, datetime) else value
        for value in values
        if isinstance(value, datetime | time)
    ]


def _fits(record: Record, tag: Tag) -> bool:
    runs = (
        [tag.value]
        if tag.kind == "period"
        else [tuple(map(time.fromisoformat, CALENDAR["hours"][tag.value]))]
        if tag.kind == "part"
        else [(value, value) for value in (tag.value, tag.past) if value]
    )
    if tag.relation in ("after", "before", "by"):
        low, high = runs[0]
        return any(
            {"after": moment > high, "before": moment < low, "by": moment <= high}[tag.relation]
            for moment in _moments(record, tag)
        )
    return any(low <= moment <= high for low, high in runs for moment in _moments(record, tag))
