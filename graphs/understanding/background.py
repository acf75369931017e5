"""The parts of a message that tell or describe something, and so ask for nothing themselves."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ...prompts.words import vocabulary
from ..reading.lexicon import GRAMMAR
from ..reading.tags import Tag
from ..reading.tense import is_cause, is_open, is_past
from ..reading.words import EVERYDAY, Cues, Span, Word, covered
from .following import clauses
from .items import RELATIVES
from .message import CUES, LOGIC, Message

_WORDS = vocabulary("background")
_CUES = {name: Cues(words) for name, words in _WORDS.items()}
_PREDICATE = 2
_REFUSING = Cues(
    word for side in ("before", "after", "dont", "dont_after") for word in GRAMMAR["negation"][side]
)


def clause_of(message: Message, spans: Collection[Span]) -> list[Span]:
    return [span for span in clauses(message) if covered(span, spans)]


def holds(message: Message, spans: Collection[Span], name: str) -> list[Span]:
    """The words of the list of this name that stand in these stretches."""
    return [span for span in message.find(_CUES[name]) if covered(span, spans)]


def stories(message: Message) -> list[Span]:
    """The clauses that tell what is over. "I was looking for" is not, nor the wish "여의사였으면"."""
    spans = clauses(message)
    lasting = [
        verb.span
        for lead, verb in pairwise(message.words)
        if (lead.lemma == "be" and verb.text.endswith("ing"))
        or (verb.text.startswith("있었") and lead.text[-1] == "고")
    ]
    wished = [word.span for word in message.words if word.text.endswith(tuple(_WORDS["wishing_endings"]))]
    return [s for s in spans if is_past(message.within(s)) and not covered(s, [*lasting, *wished])]


def is_only_told(message: Message, names: Sequence[Span]) -> bool:
    """Whether each of these stands in a story, and no other clause goes on about it."""
    story = stories(message)
    present = [span for span in clauses(message) if span not in story]
    is_told = bool(names) and all(covered(span, story) for span in names)
    return is_told and not holds(message, present, "same_thing")


def wants_others(message: Message, names: Sequence[Span]) -> list[Span]:
    """The words, after these names, that ask for "something else". "Another day" does not."""
    story, since = stories(message), max((end for _, end in names), default=0)
    later = [span for span in clauses(message) if span[0] >= since and span not in story]
    found = holds(message, later, "others")
    left = [word.span for word in message.leftover([*found, *holds(message, later, "stand_ins")])]
    return [span for span in found if not covered(clause_of(message, [span])[0], left)]


def narrowed(message: Message, names: Sequence[Tag], kept: Sequence[Tag]) -> list[Tag]:
    """The `kept` names, where one for several things does not stand for any that is ruled out by its own.

    A name that was not kept, being part of a story, rules its thing out if something else is then asked for.
    """
    widths, spans = Counter(tag.span for tag in names), {tag.span for tag in kept}
    told = [tag for tag in names if tag.span not in spans and any(tag.value == each.value for each in kept)]
    tried = [replace(tag, wanted=False) for tag in told if wants_others(message, [tag.span])]
    refused = {tag.value: widths[tag.span] for tag in (*kept, *tried) if not tag.wanted}
    wider = [tag for tag in kept if widths[tag.span] > refused.get(tag.value, len(names))]
    tags = [replace(tag, wanted=False) if tag in wider else tag for tag in kept]
    return sorted(
        [*tags, *(t for t in tried if any(t.value == w.value for w in wider))], key=lambda t: t.start
    )


def tellings(message: Message, names: Collection[Span]) -> Iterator[Span]:
    """The verb and any vague time of each story which says that one of these was had."""
    times = [tag.span for tag in message.values if tag.kind == "vague"]
    for story in (span for span in stories(message) if covered(span, names)):
        if verbs := holds(message, [story], "undergoing"):
            yield from (span for span in (*verbs, *times) if covered(span, [story]))


def dismissals(message: Message) -> Iterator[tuple[Span, Span]]:
    """What is named only to be put aside, and the words that do so: "my skin is fine, but", "기미 말고"."""
    spans = clauses(message)
    for span in spans if len(spans) > 1 else ():
        for cue in holds(message, [span], "dismissing"):
            denied = any(word.text in _WORDS["denying"] for word in message.before(cue)[:1])
            asked = any(word.text == "?" for word in message.after(cue)[:1])
            verb = message.within(cue)[-1]
            if verb.end == span[1] and not (denied or asked or is_open(verb)):
                yield span, (cue[0], span[1])
    for cue in holds(message, spans, "excepting"):
        yield from (((w.start, cue[1]), cue) for w in [w for w in message.words if w.start < cue[0]][-1:])


def refusals(message: Message, refused: Collection[Span]) -> list[Span]:
    """The words that turn these down, of which a clause may have several."""
    own = clause_of(message, refused)
    return [w.span for span in message.find(_REFUSING) if covered(span, own) for w in message.within(span)]


def reasons(message: Message, meant: Collection[Span], *, is_complete: bool) -> list[Span]:
    """The clauses that only say why: they tell, and hold no wish and nothing that is `meant`.

    One in the present with no word for "because" may be a need, unless the request `is_complete` as it is.
    """
    spans, stated = clauses(message), [*meant, *message.conditions]
    found = []
    for span in (span for span in spans if len(spans) > 1 and not covered(span, stated)):
        words = message.within(span)
        links = [w.text for w in (*message.before(span)[:1], words[0])], message.after(span)[:1]
        is_why = (
            is_cause(words[-1])
            or not set(links[0]).isdisjoint(_WORDS["causes"])
            or any(word.text == "so" for word in links[1])
            or words[-1].text.removesuffix("요").endswith(tuple(_WORDS["causes"]))
        )
        is_plain_fact = is_complete and words[0].text in GRAMMAR["state"]["speakers"]
        asks = holds(message, [span], "wanting") or any(word.text == "?" for word in links[1])
        if (is_why or is_past(words) or is_plain_fact) and not (asks or holds(message, [span], "bearing")):
            found.append(span)
    return found


def suppositions(message: Message, names: Collection[Span]) -> list[Span]:
    """The Korean conditions that only bring up one of these names: "보톡스로 하면 얼마예요"."""
    return [
        span
        for span in message.conditions
        if covered(span, names) and not any(covered(w.span, [span]) for w in _besides(message, names))
    ]


def _besides(message: Message, names: Collection[Span]) -> list[Word]:
    return message.leftover([*names, *message.find(CUES["condition_endings"])])


def is_own_promise(message: Message, verbs: Collection[str]) -> bool:
    """Whether the customer will do one of these to us: "I'll ring you back", "제가 전화드릴게요"."""
    for span in clauses(message):
        words = message.within(span)
        at = next((at for at, word in enumerate(words) if word.text in _WORDS["promisers"]), len(words))
        own = words[at + 1 :]
        if any(verb.lemma in verbs and to.text == "you" for verb, to in pairwise(own)):
            return True
        promises = own and own[-1].text.endswith(tuple(_WORDS["promising_endings"]))
        if promises and any(word.text.startswith(tuple(verbs)) for word in own):
            return True
    return False


def is_told_apart(message: Message, own: Sequence[Span], others: Sequence[Span]) -> bool:
    """Whether one of `own` is in a clause with none of the `others`, and is not what a thing is for."""
    for span in own:
        lead = [word.text for word in message.before(span)[:2] if word.text not in _WORDS["owning"]]
        if lead[:1] != ["for"] and not any(covered(each, clause_of(message, [span])) for each in others):
            return len(clauses(message)) > 1
    return False


def complaints(message: Message, subjects: Collection[Span], meant: Collection[Span]) -> list[Span]:
    """The clause that says how its subject is, as "my eyes look tired" and "기미가 심해서" do.

    There is none if `subjects` stand in several clauses, which may set one against another, or if the clause
    holds a wish, a denial, a past or anything else that is `meant`.
    """
    own = clause_of(message, subjects)
    words = message.within(own[0]) if len(own) == 1 else []
    if (
        not words
        or covered(own[0], meant)
        or is_past(words)
        or holds(message, own, "wanting")
        or holds(message, own, "bearing")
    ):
        return []
    first = next(at for at, word in enumerate(words) if covered(word.span, subjects))
    strange = [
        word for word in message.leftover([*subjects, *message.find(CUES["linking"])]) if word in words
    ]
    if words[first].text.isascii():
        is_subject = [word.text for word in words[:first]][:1] == ["my"]
    else:  # the verb comes last, and no noun after it is being described
        is_subject = is_cause(words[-1]) or words[-1].text.endswith(tuple(EVERYDAY["clause_endings"]))
    follows = all(word.start > words[first].start and word.text not in LOGIC for word in strange)
    return (
        own
        if is_subject and follows and len(strange) <= _PREDICATE and not message.in_question(own[0])
        else []
    )


def verdicts(message: Message, names: Collection[Span]) -> list[Span]:
    """The one word after a story of these names that says how it went: "필러는 해봤는데 별로였어요"."""
    story = stories(message)
    following = (
        after for told, after in pairwise(clauses(message)) if told in story and covered(told, names)
    )
    return [span for span in following if span in story and len(message.within(span)) == 1]


def of_others(message: Message, names: Collection[Span]) -> list[Span]:
    """The stories that only say that somebody else had or liked one of these: "my sister loved her lift"."""
    found = []
    for span in (span for span in stories(message) if covered(span, names)):
        owner, *rest = message.within(span)
        strange = [
            w for w in message.leftover(names) if w in rest[2:] and w.text not in GRAMMAR["past"]["owners"]
        ]
        if owner.text == "my" and len(rest) > 2 and rest[0].lemma in RELATIVES and not strange:
            found.append(span)
    return found


def is_own(message: Message, aliases: Sequence[Tag], people: str, *records: str) -> bool:
    """Whether one of the `records` is the speaker's, and the `people` are only in a story or a reason."""
    own = [tag.span for tag in aliases if tag.value in records]
    leads = [word for span in own for word in (*message.before(span)[:1], *message.within(span))]
    told = [*stories(message), *reasons(message, (), is_complete=False)]
    told = [span for span in told if not covered(span, own)]
    return (
        any(word.text in _WORDS["speakers_own"] for word in leads)
        and all(covered(tag.span, told) for tag in aliases if tag.value == people)
        and not any(word.text in _WORDS["third_persons"] for word in message.words)
    )
