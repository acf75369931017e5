"""A message that lists things, in parts: the names, amounts and cues that it holds, and the rest."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from ..reading import Names, Span, Tag, covered, either
from ..reading.numerals import WORDS as NUMBERS
from ..reading.words import PLAIN
from .message import RULING_OUT, Message
from .vocabulary import ITEMS

SORTS = ("listed", "trait", "single", "person", "unknown")
"""A cue reaches along a list of things, and past a trait such as "spicy". Any other must be beside it."""
RELATIVES = frozenset({*NUMBERS["people"]["partners"], *NUMBERS["people"]["relatives"]})
_UNITS = {word: unit for unit, words in (ITEMS["measures"] | ITEMS["counters"]).items() for word in words}
_COUNTER = re.compile(f" ?({either(_UNITS)})")
_PARTITIVE = re.compile(r" ([a-z]+)(?= of )")
_JOINERS = tuple(ITEMS["joiners"])


@dataclass(eq=False)
class Part:
    span: Span
    text: str
    """Its words, or of a number the counter after it."""
    names: dict[str, Any]
    """What it is: each alias that it spells, or a kind of thing with its key in the catalogue."""
    sort: str = ""
    """Of a thing, one of `SORTS`."""
    role: str = ""
    """What a cue says, or what is said of a thing."""
    cue: "Part | None" = None
    amount: "Part | None" = None
    denied: bool = False
    """Of a cue, its role is the opposite of its word's."""

    @property
    def unit(self) -> str:
        return _UNITS.get(self.text, "")

    @property
    def number(self) -> Decimal:
        return self.names["number"].value

    def is_a(self, *names: str) -> bool:
        return not self.names.keys().isdisjoint(names)


def parts_of(
    message: Message,
    names: Names[Any],
    cues: Names[str],
    sorts: Mapping[str, str],
    known: Collection[str],
    shown: Mapping[Any, Collection[str]] | None = None,
) -> list[Part]:
    """The things that are `shown`, each with its names, may also be called by the end of a name."""
    known = {*known, *RELATIVES}
    found, sorts = defaultdict[Span, dict[str, Any]](dict), {**sorts, "children": "person"}
    for tag in replace(message, values=()).named(names, "name"):
        found[tag.span].update([tag.value])
    for tag in message.named(cues, "keyword"):
        found[tag.span][tag.value] = tag.wanted
    for tag in message.named(_short_names(shown), "name") if shown else ():
        is_everyday = any(w.text in known or w.text in ITEMS["qualifiers"] for w in message.within(tag.span))
        if not (is_everyday or covered(tag.span, found)):
            found[tag.span].update([tag.value], short=True)
    parts: list[Part] = []
    for span in sorted(found, key=lambda span: span[0] - span[1]):
        kinds = {sorts.get(name, name) for name in found[span]}
        if not covered(span, (part.span for part in parts)):
            sort = next((sort for sort in SORTS if sort in kinds), "")
            parts.append(Part(span, message.text[slice(*span)], found[span], sort))
    numbers = list(_numbers(message, parts))
    counted = [number.span for number in numbers]
    parts = [p for p in parts if not (p.is_a("factor") or (p.sort and covered(p.span, counted)))] + numbers
    return sorted([*parts, *_unknown(message, parts, known)], key=lambda part: part.span)


def gap(message: Message, one: Part, other: Part) -> list[str]:
    (_, start), (end, _) = sorted((one.span, other.span))
    return message.text[start:end].replace(",", " , ").split()


def is_marked(message: Message, thing: Part, particle: str) -> bool:
    return message.text.startswith(ITEMS[particle], thing.span[1])


def is_noun(word: str) -> bool:
    return not word.endswith(tuple(ITEMS["not_nouns"])) or word.endswith(_JOINERS)


def _short_names(shown: Mapping[Any, Collection[str]]) -> Names[Any]:
    """Each ending that one thing alone has, such as "stew" or "찌개". A name's last word says what it is."""
    owners, short = defaultdict[str, set[Any]](set), defaultdict[Any, list[str]](list)
    for thing, names in shown.items():
        for name in names:
            pieces, joint = (name.split(), " ") if name.isascii() else (list(name), "")
            for start in range(1, len(pieces)):
                owners[joint.join(pieces[start:])].add(thing)
    for ending, things in owners.items():
        if len(things) == 1 and ending not in PLAIN:
            short[things.pop()].append(ending)
    return Names(short)


def _numbers(message: Message, parts: list[Part]) -> Iterator[Part]:
    """Each number with its counter. Neither is taken out of a longer name, such as "7 Up" or "배추"."""
    names = [part.span for part in parts if part.sort == "listed"]
    for tag in (tag for tag in message.values if tag.kind == "number" and not covered(tag.span, names)):
        counter = _COUNTER.match(message.text, tag.end)
        if counter and any(start < counter.end() < end for start, end in names):
            counter = None
        if message.is_pronoun(tag.span) and any(w.text == "the" for w in message.before(tag.span)[:3]):
            continue  # "the big one"
        end = counter.end() if counter else tag.end
        is_total = tag.relation in ("to", "onto") or message.text.startswith(tuple(ITEMS["total"]), end)
        total = {"total": True} if is_total or (counter and _UNITS.get(counter[1]) == "times") else {}
        yield Part((tag.start, end), counter[1] if counter else "", {"number": tag} | total)
    for word in (word for word in message.words if word.text in ITEMS["ones"]):
        counter = _COUNTER.match(message.text, word.end) or _partitive(message, word.span, parts)
        if counter and (word.text == "한" or message.text.startswith(" of ", counter.end())):  # "a bottle of"
            yield Part(
                (word.start, counter.end()), counter[1], {"number": Tag("number", Decimal(1), *word.span)}
            )
    for part in parts:
        if factor := ITEMS["factors"].get(part.text.replace(" ", "")):
            yield Part(
                part.span, "times", {"number": Tag("number", Decimal(factor), *part.span), "total": True}
            )


def _partitive(message: Message, article: Span, parts: list[Part]) -> re.Match[str] | None:
    """The noun of "a sprig of" where a list or an order has it, and not that of "he has a fear of"."""
    lead, found = message.before(article)[:1], _PARTITIVE.match(message.text, article[1])
    orders = [part.span for part in parts if part.is_a("add", "want", "also")]
    listed = all(word.text in (*_JOINERS, *ITEMS["fetching"]) or covered(word.span, orders) for word in lead)
    taken = (each.span for each in (*parts, *message.values))
    return found if found and listed and not covered(found.span(1), taken) else None


def _unknown(message: Message, parts: list[Part], known: Collection[str]) -> list[Part]:
    """Each run of words that nothing accounts for."""
    spans, runs = [part.span for part in parts], list[Part]()
    values = [
        span for tag in message.values if tag.kind != "length" for span in (tag.span, tag.marker) if span
    ]
    # A phrase that rules out is read whole if it holds a cue, as "not a fan of" does.
    cues = [part.span for part in parts if part.is_a("not")]
    things = {part.span[0] - 1 for part in parts if part.sort == "listed"}
    values += [span for span in message.find(RULING_OUT) if covered(span, cues) and span[1] in things]
    for word in message.leftover([*spans, *values], known, correcting=True):
        start = next((at for at in range(*word.span) if not covered((at, at + 1), spans)), word.end)
        end = min([word.end, *(span[0] for span in spans if span[0] > start)])
        # What follows an alias within its word is an ending, unless it is long enough to be more.
        is_ending = start > word.start and end == word.end and end - start <= 4
        is_ending = is_ending or (word.text in _UNITS and message.text.startswith(" of ", word.end))
        if not (is_ending or word.text in known or word.text in (*ITEMS["qualifiers"], *_JOINERS)):
            last = runs[-1] if runs and runs[-1].span[1] == start - 1 else None
            if last and is_noun(last.text) and not last.text.endswith(_JOINERS):
                start = runs.pop().span[0]
            runs.append(Part((start, end), message.text[start:end], {"unknown": True}, "unknown"))
    return runs
