"""Which clauses of a message have been followed, and which hold a word that made no difference.

No list can hold every way to rule a thing out or to tell of it in passing. A clause with such a word may
mean either, so its values count for less than those of other clauses, and the customer is told of it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, zip_longest

from ...prompts.words import is_hangul
from ..reading.tags import Tag
from ..reading.tense import is_cause, is_past, is_state
from ..reading.when import corrects_later
from ..reading.words import EVERYDAY, Span, Word, covered, is_made_of, is_ordinary
from .message import CUES, LOGIC, PICKING, Message, clause

_JOINTS = frozenset({*EVERYDAY["joints"], *EVERYDAY["clause_joints"]})
_ENDINGS, _NOT_ENDINGS = tuple(EVERYDAY["clause_endings"]), tuple(EVERYDAY["not_clause_endings"])
_TELLING = frozenset(EVERYDAY["telling"])
_MAX_PROBES = 12
_SHORT_CLAUSE = 6


def clauses(message: Message) -> list[Span]:
    return [*_clauses(message.words, tuple(tag.span for tag in message.values))]


@lru_cache(maxsize=64)
def _clauses(words: tuple[Word, ...], values: tuple[Span, ...]) -> list[Span]:
    found: list[list[Word]] = [[]]
    for word, following in zip_longest(words, words[1:]):
        if not _parts(word, following) or any(start < word.start and word.end < end for start, end in values):
            found[-1].append(word)
            found += [[]] * _ends(word, following)
        else:
            found.append([])
    return [(words[0].start, words[-1].end) for words in found if words]


def _ends(word: Word, following: Word | None) -> bool:
    helped = following and following.text.startswith(tuple(EVERYDAY["helping_verbs"]))
    turns = following and following.text.endswith(tuple(EVERYDAY["topic_endings"]))
    closes = turns and word.text[1:].endswith(tuple(EVERYDAY["plain_endings"]))
    closes = closes or word.text.endswith(_ENDINGS) or is_cause(word)
    return closes and not (helped or word.text.endswith(_NOT_ENDINGS))


def _parts(word: Word, following: Word | None) -> bool:
    if following is None or following.sentence != word.sentence:
        return word.is_mark
    if word.text == "and":  # it may only join the things of a list
        return following.is_plain and following.text not in EVERYDAY["determiners"]
    return word.text in _JOINTS or word.text == ","


def stray(message: Message, read: Collection[Span], familiar: Collection[str]) -> list[Word]:
    """The words that may add a wish, or turn round something that has been read."""
    corrected = (tag.span for tag in message.values if tag.kind == "corrected")
    asking = (span for span in message.find(CUES["questions"]) if message.text[slice(*span)] not in _TELLING)
    grammar = [*read, *corrected, *message.find(CUES["linking"]), *asking, *_setting_verbs(message, read)]
    left = [w for w in message.leftover(grammar, familiar, correcting=True) if w.text not in _JOINTS]
    # "It did not come" is only a story, whereas "Friday did not suit" is about the Friday.
    telling = [*grammar, *message.find(CUES["telling"])]
    wishes = message.leftover(telling, {*familiar, *_TELLING}, correcting=True) if left else []
    stating = [span for span in clauses(message) if covered(span, read)] if left else []
    # A parameter's name makes "last" familiar, but in a message it picks among the results.
    ranks = [span for name in ("latest", "cheapest") for span in message.find(PICKING[name])]
    unused = message.leftover([*read, *(tag.span for tag in message.values)]) if ranks else []
    wished = {w.span for w in wishes}
    strays = {w.span for w in unused if covered(w.span, ranks)}
    strays |= {w.span for w in left if w.span in wished or covered(w.span, stating)}
    return [w for w in message.words if w.span in strays]


def _setting_verbs(message: Message, read: Collection[Span]) -> Iterator[Span]:
    """Whatever its verb, "bump it to 5" or "5시로 당길게요" sets the value that was read."""
    for tag in (t for t in message.values if t.relation in ("to", "onto") and covered(t.span, read)):
        lead, after = message.before(tag.marker or tag.span)[:2], message.after(tag.marker or tag.span)[:2]
        if len(lead) == 2 and lead[0].text in ("it", "that"):
            yield lead[1].span
        elif tag.relation == "onto" or tag.kind in ("number", "amount"):
            willing = tuple(EVERYDAY["willing_endings"])
            if after and (after[0].text.endswith(willing) or after[-1].text in willing):
                yield after[0].span
    for tag in (t for t in message.values if t.relation == "most" and t.marker and covered(t.span, read)):
        lead = message.before(tag.marker or tag.span)[:3]  # "I'd like to stay under $50"
        if len(lead) == 3 and lead[1].text == "to" and lead[2].lemma in ("like", "want", "need", "have"):
            yield lead[0].span


def additions(message: Message) -> list[Span]:
    """Each "too", "also" and 도 that adds a thing. In "11 works too" it only offers another."""
    opening = [word for word in message.words[:3] if word.text not in EVERYDAY["determiners"]]
    goes_on = len(opening) > 1 and opening[0].text in ("and", "그리고") and not opening[1].is_plain
    found = [opening[0].span] if goes_on and "?" not in message.text else []
    for span in message.find(CUES["adding"]):
        word, after = message.within(span)[-1], list(clause(message.after(span)))
        if is_hangul(word.text[0]):
            is_particle = message.text[span[1] : word.end] in ("", "요") and not is_made_of(word.text, ())
        else:
            is_particle = word.text != "too" or all(each.text == "please" for each in after)
        own = (*clause(message.before(span)), *after)
        if is_particle and not any(covered(each.span, message.find(CUES["suiting"])) for each in own):
            found.append(span)
    return found


def changing_nothing(message: Message, *, goes_on: bool) -> list[Span]:
    """ "The same" asks for nothing in a conversation that `goes_on`, nor "any will do" in a new one."""
    spans = message.find(CUES["unchanged" if goes_on else "unconcerned"])
    return [*spans, *message.find(CUES["any_value"]) * (not goes_on), *message.find(CUES["stalling"])]


def telling(message: Message) -> list[Span]:
    """The clauses that tell what was, or what the customer has. "Friday is fine" gives a day instead."""
    values = [tag.span for tag in message.values]
    return [
        span
        for span in clauses(message)
        if is_past(words := message.within(span)) or (is_state(words) and not covered(span, values))
    ]


def stories(message: Message, read: Collection[Span], familiar: Collection[str]) -> list[tuple[Span, ...]]:
    """The clauses to set aside if others say as much: those that tell, or else the doubtful ones too.

    So are those that leave a day as it is, or give it as the reason, since another day is then asked for.
    """
    spans = clauses(message)
    if len(spans) < 2:
        return []
    past = telling(message)
    doubted = sorted({*past, *unfollowed(message, stray(message, read, familiar))})
    days = [tag.span for tag in message.values if tag.kind == "date"]
    staying = [s for s in message.find(CUES["unchanged"]) if not covered(s, message.find(CUES["same_time"]))]
    kept = [s for s in spans if covered(s, days) and (covered(s, staying) or is_cause(message.within(s)[-1]))]
    return [each for each in dict.fromkeys(map(tuple, (past, kept, doubted))) if 0 < len(each) < len(spans)]


def outweighed(rivals: Collection[Span], told: Sequence[Sequence[Span]]) -> list[Span]:
    """The `told` stories that hold some of these mentions of one kind of thing, but not all of them."""
    fitting = ([span for span in spans if covered(span, rivals)] for spans in told)
    return next((spans for spans in fitting if spans and not all(covered(r, spans) for r in rivals)), [])


def weighed(message: Message, names: Sequence[Tag], told: Sequence[Sequence[Span]]) -> list[Tag]:
    """Of the names of each kind, one that the next corrects is ruled out, and one in a story is left out."""
    corrected, dropped = list[Tag](), list[Tag]()
    for kind in {tag.value[0] for tag in names}:
        own = [tag for tag in names if tag.value[0] == kind and tag.wanted]
        slips = [one for one, other in pairwise(own) if corrects_later(message.text[one.end : other.start])]
        aside = [] if slips else outweighed([tag.span for tag in own], told)
        corrected += slips
        dropped += [tag for tag in own if covered(tag.span, aside)]
    return [replace(tag, wanted=False) if tag in corrected else tag for tag in names if tag not in dropped]


def unfollowed(message: Message, words: Collection[Word]) -> list[Span]:
    """The clauses that hold any of these words."""
    spans = [word.span for word in words]
    return [span for span in clauses(message) if covered(span, spans)] if spans else []


def quoted(message: Message, words: Collection[Word], unread: Sequence[str]) -> list[str]:
    """The same in the customer's spelling, but of a long clause with one misspelt word, only that.

    Words that are named as `unread` are not named again.
    """
    rest = [word for word in words if not any(message.quote(word.span) in phrase for phrase in unread)]
    spans = []
    for span in unfollowed(message, rest):
        own = [word for word in rest if covered(word.span, [span])]
        # Several such words may well say what a value in the clause is for.
        is_whole = len(own) > 1 or len(message.quote(span).split()) <= _SHORT_CLAUSE
        is_whole = is_whole or not own[0].text.isascii() or is_ordinary(own[0].text)
        if any(phrase in message.quote(span) for phrase in unread):
            own = [word for word in own if word.text not in LOGIC]
            spans += [(own[0].start, own[-1].end)] if own else []
        else:
            spans.append(span if is_whole else own[0].span)
    return [message.quote(span) for span in spans]


def idle(
    message: Message,
    read: Collection[Span],
    familiar: Collection[str],
    cues: Sequence[Tag],
    matters: Callable[[str], bool],
) -> list[Word]:
    """The stray words, less the values and `cues` that the plan has acted on.

    `matters` is given the message without one of those, and says whether the plan is then another.
    """
    units = [[tag.span] for tag in message.values]
    # Two words for the same cue each look idle while the other stands.
    units += [
        [tag.span for tag in cues if tag.value == name] for name in dict.fromkeys(t.value for t in cues)
    ]
    left = [word.span for word in stray(message, read, familiar)]
    units = [[span for span in spans if not covered(span, read)] for spans in units]
    tried = [spans for spans in units if any(covered(span, left) for span in spans)][:_MAX_PROBES]
    acted = [span for spans in tried if matters(_without(message, spans)) for span in spans]
    markers = [tag.marker for tag in message.values if tag.marker and tag.span in acted]
    return stray(message, [*read, *acted, *markers], familiar)


def _without(message: Message, spans: Iterable[Span]) -> str:
    """The message as it was typed, with spaces for these stretches."""
    typed = list(message.typed)
    for span in spans:
        for word in message.within(span):
            # A Korean word may start with something else, which stays.
            kept = max(span[0] - word.start, 0) * is_hangul(word.text[0])
            start, end = word.typed[0] + kept, word.typed[1]
            typed[start:end] = " " * len(typed[start:end])
    return "".join(typed)
