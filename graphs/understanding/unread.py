"""The values, conditions and exceptions that a reading leaves out, which the customer has to be told of."""

from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile

from ..reading.negation import is_unwanted
from ..reading.words import EVERYDAY, Span, Word, covered
from .message import CUES, LOGIC, Message, clause, may_be_verb, until

_PREPOSITIONS = frozenset(EVERYDAY["prepositions"])
_PHRASE_WORDS = 4
_NEAR = 16


def unread_in(message: Message, used: Collection[Span], known: Collection[str] = ()) -> list[str]:
    """The values, conditions and exceptions that a reading has not used, in the customer's words."""
    left = [
        word
        for word in message.leftover(used, known)
        if word.text not in LOGIC or word.text in ("his", "her")
    ]
    left = [word for word in left if not message.inside_value(word.span)]
    spans = [*message.conditions, *_unused_values(message, used), *_narrowing(message, left, known)]
    spans += _denials(message, used) if message.is_glossed else ()
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and len(message.text[merged[-1][1] : start].split()) <= 1:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return [message.quote(span) for span in merged]


def is_denial(message: Message) -> bool:
    """Whether a glossed message is nothing but denials, none of which rules out a value."""
    denials = (
        list(_denials(message, [tag.span for tag in message.values if tag.kind != "amount"]))
        if message.is_glossed
        else []
    )
    return bool(denials) and not message.leftover(denials)


def _denials(message: Message, used: Collection[Span]) -> Iterator[Span]:
    """A gloss cannot tell what a denial is about, so each that has ruled nothing out is unread."""
    refused = [(start - _NEAR, end + _NEAR) for start, end in used if is_unwanted(message.text, start, end)]
    settled = [*used, *refused, *message.find(CUES["plain_phrases"])]
    for span in (span for span in message.find(CUES["glossed_denials"]) if not covered(span, settled)):
        words = [*clause(message.before(span)), *message.within(span), *clause(message.after(span))]
        yield min(word.start for word in words), max(word.end for word in words)


def _unused_values(message: Message, used: Collection[Span]) -> Iterator[Span]:
    leads = {*EVERYDAY["prepositions"], *EVERYDAY["exceptions"], *EVERYDAY["determiners"], "but"}
    for tag in message.values:
        if (
            covered(tag.span, used)
            or tag.kind == "corrected"
            or tag.relation == "aside"
            or message.is_pronoun(tag.span)
        ):
            continue
        lead = list(takewhile(lambda word: word.text in leads, message.before(tag.span)[:3]))
        doubled = (at for at, pair in enumerate(pairwise(lead), 1) if {w.text for w in pair} <= _PREPOSITIONS)
        lead = lead[: next(doubled, None)]
        start, end = tag.marker or tag.span
        if tag.kind in ("number", "ordinal"):
            nouns = [word for word in message.after(tag.span)[:1] if not word.is_plain and len(word.text) > 1]
            if not (lead or nouns or tag.marker):
                continue
            end = nouns[0].end if nouns else end
        ruling = [span[1] for span in message.endings("exception_endings") if 0 <= span[0] - tag.end <= 2]
        yield min(start, tag.start, *(word.start for word in lead)), max(end, tag.end, *ruling)


def _narrowing(message: Message, left: list[Word], known: Collection[str]) -> Iterator[Span]:
    """Phrases such as "not by card" and "to my wife", where they hold a word that nothing has read."""
    asking = {word.sentence for word in message.words if word.lemma in known} or {
        word.sentence for word in message.words
    }
    exceptions = message.find(CUES["exceptions"])
    for span in (*exceptions, *message.find(CUES["narrowing"])):
        before, after = message.before(span)[:1], list(clause(message.after(span)))[:_PHRASE_WORDS]
        if span in exceptions:  # "I did not get it" only tells what happened
            narrows = not (
                before and before[0].lemma in ("be", "do", "have", "can", "could", "will", "'m", "'s")
            )
        else:
            verb = message.text[slice(*span)] == "to" and after and may_be_verb(after[0])
            narrows = message.sentence_of(span) in asking and not verb
            after = list(until(after, EVERYDAY["prepositions"]))
        if narrows and any(word in left for word in after):
            yield span[0], max(word.end for word in after if not word.is_plain)
    for span in (*message.endings("exception_endings"), *message.endings("narrowing_endings")):
        words = [*message.within(span), *message.before(span)[:1]]
        word = words[0] if words[0].start < span[0] else words[-1]
        if word in left:
            yield word.start, span[1]
