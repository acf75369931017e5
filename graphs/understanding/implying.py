"""What a list says of things that have no cue of their own, and of cues that have no thing."""

from collections.abc import Iterator
from itertools import pairwise

from ..reading import covered, lemma
from .bearing import ORDERED, TOPICS, clause_of, fetching_verb, is_purpose, sides
from .items import Part, gap, is_marked, is_noun
from .message import Message
from .vocabulary import ITEMS

_AGREEING = (("have", "remove", "avoid", "never"), ORDERED)
_NAMED = ("listed", "trait", "single")
_JOINERS = set(ITEMS["joiners"])


def doubt_having(message: Message, parts: list[Part]) -> None:
    """ "I thought I had rice, but" and "쌀 있는 줄 알았는데" say that it is not at home after all."""
    for one, other in pairwise([*parts]):
        if one.text.isascii():
            lead = [word.text for word in message.before(one.span)[:2]]
            turns = [word.text for word in message.after(other.span) if not word.is_mark][:1] == ["but"]
            believed = lead[1:] and lead[1] in ITEMS["believing"] and turns
            if believed and lemma(one.text) == "have" and other.sort == "listed":
                one.sort, one.names = "", {"keep": True}
        elif one.is_a("have") and message.text[one.span[1] :].lstrip().startswith(tuple(ITEMS["believing"])):
            one.span, one.names = (one.span[0], clause_of(message, one)[1]), {"keep": True}
            parts[:] = [part for part in parts if part is one or not covered(part.span, [one.span])]


def take_the_rest(message: Message, parts: list[Part], cues: list[Part]) -> None:
    """ "The rest" is everything that is not named, if the customer has it or does not want it."""
    for first, second in pairwise(cues):
        rest, cue = (first, second) if first.is_a("rest") else (second, first)
        near = clause_of(message, rest) == clause_of(message, cue)
        if rest.is_a("rest") and near and cue.role in ("have", "remove") and _is_idle(parts, cue):
            cue.role = "have_rest"


def refer_back(message: Message, parts: list[Part], cues: list[Part]) -> Iterator[Part]:
    """The cues that say again what the last thing's own has said, as in "I have rice, so skip it"."""
    for cue in (each for each in cues if _is_idle(parts, each)):
        earlier = [p for p in parts if p.span < cue.span and (p.sort in _NAMED or p in cues)]
        last = next((part for part in reversed(earlier) if part.sort), None)
        if not last or last.sort != "listed" or cue.denied:
            continue
        if any(last.role in roles and cue.role in roles for roles in _AGREEING):
            yield cue
        elif not last.role and _is_topic(message, last, cue, earlier[-1]):
            last.cue, last.role = cue, cue.role
            for count in (p for p in parts if last.span < p.span < cue.span and p.is_a("number")):
                is_free = not (count.role or last.amount) and count.unit != "people"
                if is_free and clause_of(message, count) == clause_of(message, cue):
                    last.amount, count.role = count, "amount"


def keep_topics(message: Message, parts: list[Part]) -> None:
    """In "두부는 부침용 말고 작은 걸로" one kind of the thing is turned down, and the thing itself stays."""
    for thing, kind, cue in zip(parts, parts[1:], parts[2:], strict=False):
        is_kind = kind.sort == "unknown" and is_noun(kind.text) and gap(message, thing, kind) in TOPICS
        replaced = any(p.sort == "listed" and p.span > cue.span and p.role in ("", "swap") for p in parts)
        if thing.cue is cue and thing.role == "instead" and is_kind and not replaced:
            thing.role = "keep"


def imply_swaps(message: Message, parts: list[Part]) -> None:
    """ "우유는 두유로" needs no verb to say that the one takes the other's place."""
    for old, new in pairwise(parts):
        are_bare = all(each.sort == "listed" and each.role in ("", "want") for each in (old, new))
        is_target = message.text.startswith(tuple(ITEMS["total"]), new.span[1])
        if are_bare and is_target and gap(message, old, new) in (*TOPICS, ["을"], ["를"]):
            old.role, new.role = "instead", "want"


def imply_orders(message: Message, parts: list[Part]) -> None:
    """A thing with no verb is wanted after a verb that fetches, or in a list with one that is counted."""
    things = [part for part in parts if part.sort == "listed"]
    for thing in (each for each in things if not each.role):
        before, after = sides(message, thing)
        earlier = [each for each in things if each.span < thing.span][-1:]
        if fetching_verb(message, thing, parts):
            thing.role = "add"
        elif is_marked(message, thing, "too") and not (after or thing.amount):
            if before and is_purpose(before[-1]):
                thing.role = "also"
            elif earlier:  # "양파는 빼고 마늘도요"
                thing.role = earlier[0].role
    for left, right in [*pairwise(things), *reversed(list(pairwise(things)))]:
        start = max(left.span[1], left.amount.span[1] if left.amount else 0)
        end = min(right.span[0], right.amount.span[0] if right.amount else right.span[0])
        between = set(message.text[start:end].replace(",", " , ").split())
        for bare, other in ((left, right), (right, left)):
            wanted = other.role in ORDERED or (other.amount and not other.role)
            is_bare = not (bare.role or bare.amount or bare.cue) and between <= {*_JOINERS, "some"}
            if is_bare and wanted and (between or other.amount) and not _is_spoken_of(message, parts, bare):
                bare.role = "want"


def _is_topic(message: Message, thing: Part, cue: Part, before: Part) -> bool:
    """Whether a thing is named ahead of its verb: "rice I have", "감자 좋아하니까 많이 넣어줘"."""
    if cue.text.isascii():
        return cue.role in ("have", "want") and " ".join(gap(message, thing, cue)) in ITEMS["speakers"]
    lessens = not set(gap(message, thing, cue)).isdisjoint(ITEMS["not_more"])
    return cue.role in ("add", "remove") and thing.cue is before and not lessens


def _is_idle(parts: list[Part], cue: Part) -> bool:
    return not any(part.cue is cue and part.sort != "person" for part in parts)


def _is_spoken_of(message: Message, parts: list[Part], thing: Part) -> bool:
    unknown = [part.span for part in parts if part.sort == "unknown"]
    return covered(clause_of(message, thing), unknown)
