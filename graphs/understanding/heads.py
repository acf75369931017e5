"""How many people a list of things is for: in all, beside those already counted, or for each thing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..reading import Cues, Tag, amounts, covered, foreign_money, head_change, head_count
from .bearing import ORDERED, clause_of, sides
from .correcting import is_near, lone_number
from .following import clauses
from .governing import Items
from .items import RELATIVES, Part, gap, is_noun
from .message import CUES, Message, clause
from .values.numbers import is_ceiling
from .vocabulary import ITEMS

_MOST = 1000
_RELATIVES = Cues(RELATIVES)
_RESTRICTED = re.compile(rf"\bfor (?:{'|'.join(ITEMS['restricting'])}) (?!me\b|my)")


@dataclass
class Heads:
    total: int | None
    joining: int
    each: dict[Part, int | None] = field(default_factory=dict)
    spare: list[str] = field(default_factory=list)
    """The numbers that count neither people nor a thing, in the customer's words."""
    of_unknown: bool = False
    """They are to eat something that the catalogue lacks."""
    is_unclear: bool = False
    """Some of them do something that was not read."""


def budget_in(items: Items, held: int | None = None) -> tuple[int | None, bool]:
    """The one sum that is meant for the whole list, and whether money is spoken of in some other way.

    A bare number of about its size corrects the sum that is `held`.
    """
    bare = lone_number(items)
    if bare and not (bare.text or bare.role or bare.names["number"].relation) and is_near(bare.number, held):
        bare.role = "heads"
        return int(bare.number), False
    sums = set(amounts(items.message.typed))
    stated = [tag for tag in items.message.values if tag.kind in ("amount", "number") and tag.value in sums]
    is_limit = all(is_ceiling(items.message, tag) or _is_capped(items.message, tag) for tag in stated)
    if len(sums) == 1 and is_limit and not items.signals & {"each", "doubt"}:
        return min(sums), False
    return None, bool(sums or foreign_money(items.message.typed))


def _is_capped(message: Message, tag: Tag) -> bool:
    """As in "don't go over $20", where the denial is some words away."""
    own = (*clause(message.before(tag.span)), *clause(message.after(tag.span)))
    return tag.relation == "least" and any(covered(word.span, message.find(CUES["denials"])) for word in own)


def heads_in(items: Items, shared: Sequence[Part], *, is_bare: bool, is_counted: bool) -> Heads:
    """`shared` things are made for some people. In a message that `is_bare`, a number counts them.

    Once they are counted, people who do something unknown may be coming or going, and are no new total.
    """
    message, text = items.message, _without_asides(items)
    heads, sums = Heads(head_count(text), head_change(text)[0]), amounts(message.typed)
    numbers = [p for p in items.parts if p.is_a("number") and not p.role and p.names["number"].wanted]
    doers = [part for part in numbers if is_counted and not shared and _does_unknown(items, part)]
    if doers and not heads.joining:
        heads.total, heads.is_unclear = None, True
    elif heads.total is None:
        made = [p for p in numbers if [w.text for w in message.before(p.span)[:2]] == ["it", "make"]]
        _infer(heads, items, shared, () if sums else numbers if is_bare else made * (not items.of(*ORDERED)))
    most = max(heads.total or 0, abs(heads.joining), *(count or 0 for count in heads.each.values()))
    spare = (part for part in numbers if part.unit == "times" or (part.number > most and not sums))
    heads.spare = [message.quote(part.span) for part in spare]
    heads.spare += _uncounted(items, heads) + _further_meals(message, shared)
    unknown = (part for part in items.unread if part.is_a("unknown") and not part.role)
    heads.of_unknown = any(is_for_some(items, part) for part in unknown)
    are_summed = sum(part.number for part in numbers if part.number not in sums) == heads.total
    for part in numbers:  # one that is said twice, or is among the others, has been read too
        among = (part.unit == "people" and _portions(items)) or (are_summed and part.number not in sums)
        part.role = "heads" if among or part.number in (heads.total, *heads.each.values()) else ""
    if heads.joining:
        rest = head_change(message.typed)[1].casefold()
        spent = (p for p in (*items.unread, *items.idle) if p.is_a("unknown", "remove"))
        items.take([part for part in spent if part.text not in rest])
    return heads


def _does_unknown(items: Items, count: Part) -> bool:
    """Whether the people of a count are the subject of a word that was not read: "two people bailed"."""
    before, _ = sides(items.message, count)
    is_total = (
        count.is_a("total") or count.text in ITEMS["portions"] or any(w.text == "for" for w in before[-1:])
    )
    own = [clause_of(items.message, count)]
    follows = any(part.span > count.span and covered(part.span, own) for part in items.unread)
    return count.unit == "people" and follows and not is_total


def _further_meals(message: Message, shared: Sequence[Part]) -> list[str]:
    """More days than things, as in "for Monday and Tuesday", may ask for each more than once."""
    own = {message.sentence_of(part.span) for part in shared}
    days = [t for t in message.values if t.kind == "date" and t.wanted and message.sentence_of(t.span) in own]
    return [message.quote((days[0].start, days[-1].end))] if len(days) > len(shared) else []


def _uncounted(items: Items, heads: Heads) -> list[str]:
    """Those who eat as well, after a count that may or may not include them: "for 2, and my sister too"."""
    message = items.message
    counts = [part for part in items.parts if part.is_a("number") and part.number == heads.total]
    things = [part.span for part in items.parts if part.sort in ("listed", "single", "trait")]
    found = []
    for span in message.find(_RELATIVES) if counts else ():
        lead = [word.text for word in message.before(span)[:2]]
        own = next(each for each in clauses(message) if covered(span, [each]))
        joins = lead[1:] in (["and"], ["plus"]) or covered((span[0], own[1]), message.find(CUES["adding"]))
        if joins and span > counts[0].span and not covered((span[0], own[1]), things):
            found.append(message.quote((span[0], own[1])))
    return found


def _infer(heads: Heads, items: Items, shared: Sequence[Part], bare: Sequence[Part]) -> None:
    """Where no one count is stated for them all."""
    message = items.message
    if len(shared) > 1:
        ends = [*(part.span[0] for part in shared[1:]), None]
        heads.each = {
            p: head_count(message.text[p.span[1] : end]) for p, end in zip(shared, ends, strict=True)
        }
        heads.total = heads.each[shared[0]] if all(heads.each.values()) else None
    elif shared and heads.joining > 0:  # "불고기 2인분 추가" is a dish for two
        heads.total, heads.joining = heads.joining, 0
    elif portions := _portions(items):
        heads.total = portions
    elif len(bare) == 1:
        is_age = any(word.lemma in RELATIVES for word in message.before(bare[0].span)[1:2])  # "my son is 5"
        if not (bare[0].text or is_age) and (value := bare[0].number) in range(_MOST):  # "make it 6"
            heads.joining, heads.total = (int(value), None) if "add" in items.signals else (0, int(value))
    else:
        heads.total = next((tag.value for tag in message.values if tag.kind == "people"), None)


def _portions(items: Items) -> int | None:
    """In "3인분, 한 명은 채식" the one is among the three."""
    counts = [part for part in items.parts if part.is_a("number") and part.unit == "people"]
    counts.sort(key=lambda part: -part.number)
    among = [items.message.text.startswith(tuple(ITEMS["subjects"]), part.span[1]) for part in counts[1:]]
    is_most = among and all(among) and counts[0].text in ITEMS["portions"]
    return int(counts[0].number) if is_most and not head_change(items.message.typed)[0] else None


def is_for_some(items: Items, part: Part) -> bool:
    """ "라자냐 4인분" and "fried rice for 2" end a thing's name, but "생각해보니 6명이네요" does not."""
    count = next((after for before, after in pairwise(items.parts) if before is part), None)
    if not (count and count.is_a("number") and count.names["number"].wanted and not count.role):
        return False
    counts_people = part.text.isascii() or count.unit == "people"  # "식빵 하나" is one loaf
    return (
        counts_people
        and is_noun(part.text)
        and gap(items.message, part, count) == ["for"] * part.text.isascii()
    )


def _without_asides(items: Items) -> str:
    """The text without "I have 3 kids", which is no head count, and with each corrected value put right."""
    message = items.message
    text = _RESTRICTED.sub("for ", message.typed.replace(": ", ", "))
    for part in items.parts:
        if part.is_a("children") and part.cue and part.role == "have":
            ends = *part.cue.span, *part.span
            text = text.replace(message.quote((min(ends), max(ends))), ";")
    for old, new in pairwise(message.values):
        if old.kind == "corrected":
            text = text.replace(message.quote(old.span), message.quote(new.span), 1)
    return text
