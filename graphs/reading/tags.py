"""Every value that a message states, with its place, whether it is wanted and how it is meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from math import nan
from typing import Any, Literal

from .clock import read_parts, read_times
from .contacts import phones
from .days import read_dates, read_periods
from .lexicon import CALENDAR, Table
from .negation import is_ruled_out
from .numerals import WORDS
from .scanning import Stated, blanked
from .when import corrects, corrects_later, is_aside, unread_signs, wanted
from .words import FIND, Span, covered, opens_another_word

Relation = Literal[
    "", "from", "to", "onto", "after", "before", "by", "most", "least", "more", "shift", "aside"
]

_CURRENCIES, _LENGTHS, _COUNTS = (Table(WORDS[key]) for key in ("currencies", "lengths", "counts"))
_RELATIONS: list[tuple[Any, str, re.Pattern[str]]] = [
    (name.partition("/")[2], name.partition("/")[0], form) for name, form in vars(FIND).items() if "/" in name
]
_MOMENTS = ("date", "period", "time", "part")
_OPPOSITES: dict[str, Relation] = {"after": "before", "before": "after", "most": "least", "least": "most"}
_REACH = 60
_HOUR, _DAY, _WEEK = 60, 24 * 60, 7 * 24 * 60


@dataclass(frozen=True)
class Tag:
    """A stretch of a message that states something. Its value is None if it cannot be read for certain."""

    kind: str
    value: Any
    start: int
    end: int
    wanted: bool = True
    """False if the customer rules it out: "not Monday", "3시 말고"."""
    relation: Relation = ""
    unit: str = ""
    """Of an amount, its currency."""
    past: Any = None
    """Of a date, its value if it is meant to lie in the past."""
    marker: Span | None = None
    """The words that give it its relation."""

    @property
    def span(self) -> Span:
        return self.start, self.end


def value_tags(
    text: str, today: date, region: str = "", currency: str = "", anchor: date | None = None
) -> list[Tag]:
    """The dates, times, amounts, lengths of time, numbers and contacts in a text from `split`, in order.

    A value that the message itself goes on to correct has the kind "corrected".
    `anchor` is the day under discussion.
    """
    tags = [Tag("email", found[0], *found.span()) for found in FIND.email.finditer(text)]
    tags += _moments(_without(text, tags), today, anchor)
    for found in FIND.phone.finditer(_without(text, tags)):
        numbers = phones(found[0], region)
        is_sum = found[0].isdigit() or found[0].endswith("000")  # "100-200k" is a range of prices
        if numbers or (sum(map(str.isdigit, found[0])) > 8 and not is_sum):
            tags.append(Tag("phone", next(iter(numbers), None), *found.span()))
    for read in (partial(_amounts, own=currency), _lengths, _parties, _ordinals, _numbers):
        tags += read(_without(text, tags))
    taken = [tag.span for tag in tags if tag.kind not in ("number", "ordinal")]
    vague = [Tag("vague", None, *span) for span in unread_signs(_without(text, tags, *_MOMENTS))]
    tags += [
        tag for tag in vague if not covered(tag.span, taken) and not re.search(r"\d", text[slice(*tag.span)])
    ]
    tags = sorted((_placed(text, tag) for tag in tags), key=lambda tag: tag.start)
    rest = _without(text, tags)
    tags = [_as_corrected(rest, last, tag) for last, tag in zip([None, *tags], tags, strict=False)]
    return [_in_sequence(text, rest, tag, tags, anchor) for tag in tags]


def _as_corrected(rest: str, last: Tag | None, tag: Tag) -> Tag:
    """In "at 10, sorry I meant 11" the bare number is a time too."""
    if last and (last.kind, tag.kind) == ("time", "number") and corrects(rest[last.end : tag.start]):
        counts = re.match(r" ?[^\W\d]", rest[tag.end :]) and not rest[tag.end :].startswith(" please")
        read = [] if counts else read_times(f"at {tag.value}")
        return replace(tag, kind="time", value=read[0].value) if read else tag
    return tag


def _in_sequence(text: str, rest: str, tag: Tag, tags: list[Tag], anchor: date | None) -> Tag:
    """The tag beside the others: a later one may correct it, and it may count from an earlier one."""
    later = next((other for other in tags if other.start >= tag.end and other.kind == tag.kind), None)
    between = rest[tag.end : later.start] if later and tag.wanted and later.wanted else ""
    # Numbers in different places may count different things, but a message has few days or times.
    if corrects(between) or (tag.kind in ("date", "time") and corrects_later(between)):
        return replace(tag, kind="corrected", wanted=False)
    if tag.kind not in ("date", "period"):
        return tag
    follows = FIND.following.search(text, 0, tag.start) or FIND.followed.match(text, tag.end)
    if not follows:
        return tag
    days = [other.value for other in tags if other.kind == "date" and other.end <= tag.start and other.value]
    anchor, words = days[-1] if days else anchor, text[slice(*tag.span)]
    read = anchor and (
        read_dates(words, anchor + timedelta(1), False) if tag.kind == "date" else read_periods(words, anchor)
    )
    start, end = min(tag.start, follows.start()), max(tag.end, follows.end())
    return replace(tag, value=read[0].value if read else None, past=None, start=start, end=end)


def without_fragments(text: str, tags: list[Tag]) -> list[Tag]:
    """The tags of a glossed text, where a date, time or sum that touches a stray number has no value.

    A gloss knows only some of a language's ways to put these, so the two may be parts of one that it lacks.
    """
    rest = _without(text, [tag for tag in tags if tag.kind not in ("number", "vague")])

    def is_fragment(tag: Tag) -> bool:
        before = tag.kind != "date" and FIND.stray_before.search(rest, max(0, tag.start - _REACH), tag.start)
        return bool(before or FIND.stray_after.match(rest, tag.end))

    return [
        replace(tag, value=None, past=None)
        if tag.kind in ("date", "time", "amount") and is_fragment(tag)
        else tag
        for tag in tags
    ]


def _without(text: str, tags: list[Tag], *kinds: str) -> str:
    for tag in tags:
        if not kinds or tag.kind in kinds:
            text = blanked(text, [Stated(None, *tag.span)])
    return text


def _moments(text: str, today: date, anchor: date | None) -> Iterator[Tag]:
    days, earlier = (
        read_dates(text, today, False, anchor),
        {day.start: day.value for day in read_dates(text, today, True, anchor)},
    )
    # "Tonight" is both a date and a part of the day, so only dates with digits are struck out.
    dateless = blanked(text, (day for day in days if re.search(r"\d", text[day.start : day.end])))
    clock = read_times(dateless)
    for later in list(clock):
        if later.value and (
            first := FIND.shared_clock.search(blanked(dateless, clock), max(0, later.start - 14), later.start)
        ):
            clock.insert(clock.index(later), Stated(_hour_before(first[0], later.value), *first.span()))
    periods = read_periods(blanked(text, days), today)
    parts = read_parts(blanked(text, clock)) if not clock else []
    parts = [p for p in parts if not opens_another_word(text, (p.start, p.end), CALENDAR["after_parts"])]
    for kind, found, others in (
        ("date", days, clock),
        ("time", clock, days),
        ("period", periods, []),
        ("part", parts, []),
    ):
        kept = wanted(text, found, others, moves=False)  # pyright: ignore[reportArgumentType]
        for stated in found:
            tag = Tag(kind, stated.value, stated.start, stated.end, stated in kept)
            if not tag.wanted and kept and not is_ruled_out(text, *tag.span) and not others:
                tag = replace(tag, kind="corrected")
            if kind == "date":
                tag = replace(
                    tag,
                    past=earlier.get(tag.start),
                    relation="aside" if is_aside(text, stated, today) else "",  # pyright: ignore[reportArgumentType]
                )
                if other := FIND.other_calendar.search(text, max(0, tag.start - 8), tag.start):
                    tag = replace(tag, value=None, past=None, start=other.start())
            if kind == "time" and (other := FIND.other_zone.match(text, tag.end)):
                tag = replace(tag, value=None, end=other.end())
            yield tag


def _hour_before(digits: str, later: time) -> time | None:
    hour, _, minute = digits.partition(":")
    hours = [h for h in (int(hour), int(hour) + 12) if h <= later.hour and int(minute or 0) < 60]
    return time(max(hours), int(minute or 0)) if hours else None


def _amounts(text: str, own: str) -> Iterator[Tag]:
    for found in FIND.amount.finditer(text):
        value = Decimal(found["number"] or found["figure"]) + Decimal(found["cents"] or 0) / 100
        word = found["sign"] or found["word"]
        currency = own if own in WORDS["shared_currencies"].get(word, ()) else _CURRENCIES[word]
        yield Tag(
            "amount",
            None if found["band"] else -value if found["minus"] else value,
            *found.span(),
            unit=currency,
        )


def _lengths(text: str) -> Iterator[Tag]:
    """A length may be in several parts, as "1 hour and 20 minutes" is. If one is unread, it has no value."""
    pieces, end = list(FIND.length.finditer(text)), 0
    for at, found in enumerate(pieces):
        if found.start() < end:
            continue
        (minutes, unit), start = _minutes(found), found.start()
        if share := FIND.length_share.search(text, max(end, start - _REACH), start):
            is_read = share["quarter"] and minutes == unit
            minutes, start = minutes * int(share["quarters"] or 1) / 4 if is_read else nan, share.start()
        end = found.end()
        for later in pieces[at + 1 :]:
            more, smaller = _minutes(later)
            if not (FIND.length_joint.fullmatch(text, end, later.start()) and (smaller < unit or not unit)):
                break
            minutes, unit, end = minutes + more, smaller, later.end()
        if rest := FIND.length_fraction.match(text, end):
            unit = _LENGTHS.number(rest["own"].strip()) if rest["own"] else unit
            minutes, end = minutes + unit / (4 if rest["quarter"] else 2), rest.end()
        elif unit == _HOUR and (rest := FIND.length_minutes.match(text, end)):
            minutes, end = minutes + int(rest["marked"] or rest["bare"]), rest.end()
        if rest := FIND.length_remnant.match(text, end):
            minutes, end = nan, rest.end()
        yield Tag("length", timedelta(minutes=minutes) if 0 < minutes < 10**9 else None, start, end)


def _minutes(found: re.Match[str]) -> tuple[float, int]:
    """Those of one part of a length, and those of its unit. A month has no one length."""
    if found["short"]:
        return float(found["short"]), 1
    if found["span"]:
        minutes = int(CALENDAR["spans"][found["span"]]) * _DAY
        return minutes, _WEEK if minutes == _WEEK else _DAY
    unit = _LENGTHS.number(found["unit"])
    return float(found["number"] or (0.5 if found["half"] else 1)) * (unit or nan), unit


def _parties(text: str) -> Iterator[Tag]:
    for found in FIND.party.finditer(text):
        others = re.search(r"\d+", found["after"] or found["before"])
        yield Tag("people", 1 + (int(others[0]) if others else 1), *found.span())
    yield from (Tag("people", 1, *found.span()) for found in FIND.alone.finditer(text))


def _ordinals(text: str) -> Iterator[Tag]:
    for found in FIND.position.finditer(text):
        yield Tag("ordinal", int(found["number"] or found["numbered"] or 1), *found.span())


def _numbers(text: str) -> Iterator[Tag]:
    for found in FIND.count.finditer(text):
        value = Decimal(found["number"] or _COUNTS[found["word"]])
        yield Tag("number", -value if found["minus"] else value, *found.span())


def _placed(text: str, tag: Tag) -> Tag:
    """The tag with what the words around it say of it."""
    for relation, side, form in () if tag.relation or tag.kind in ("phone", "email") else _RELATIONS:
        if relation in (
            ("most", "least", "more", "shift") if tag.kind in _MOMENTS else ("after", "before", "by")
        ):
            continue
        if (relation, side) == ("shift", "before") and tag.kind != "length":
            continue
        found = (
            form.search(text, max(0, tag.start - _REACH), tag.start)
            if side == "before"
            else form.match(text, tag.end)
        )
        if found:
            tag = replace(tag, relation=relation, marker=found.span(1) if found[1] else None)
            break
    start, end = tag.marker or tag.span
    if tag.relation in _OPPOSITES:  # "not after three" is "before three"
        flips = is_ruled_out(text, min(start, tag.start), max(end, tag.end))
        return replace(tag, relation=_OPPOSITES[tag.relation]) if flips else tag
    return tag if tag.kind in _MOMENTS else replace(tag, wanted=not is_ruled_out(text, *tag.span))
