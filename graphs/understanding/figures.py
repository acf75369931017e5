"""Numbers that only a conversation gives a meaning to: "make it 5", "50까지", "no downtime"."""

from collections.abc import Sequence
from datetime import date, time, timedelta
from itertools import product

from ..reading import Span, Tag, covered
from ..reading.words import EVERYDAY, Word
from .background import clause_of, holds, refusals
from .correcting import is_near
from .keywords import Keywords
from .message import CUES, Message
from .reader import Reading

SHORTEST = timedelta.min
_NOON, _TEN, _SMALL = 12, 10, 1000
_LIMITS = ("most", "to", "onto")
_CORRECTING = ("instead", "move", "budget")


def take_sum(said: Keywords, reading: Reading, held: int | None, units: Sequence[str]) -> int | None:
    """The sum that is the `reading`'s one value, or a bare number that corrects the one that is `held`.

    With no currency, a number below ten counts in the first of the `units`, and any small one in the second.
    A sum in another currency is the cue `foreign_money`, and a difference is left unread.
    """
    stated, used = next(iter(reading.stated.values()), None), reading.used
    tag = next((tag for tag in said.values("amount", "number") if covered(_whole(tag), used)), None)
    tag = tag or (_bare_number(said) if held and not stated else None)
    if tag and (_is_difference(said, tag) or _is_spent(said, tag)):
        return None
    if tag is None or reading.unclear or (not stated and tag.kind == "amount"):
        said.cues |= {"foreign_money"} if reading.unclear else set()
        said.used += used
        return stated
    number = stated or tag.value
    unit = int(units[1] if number >= _TEN else units[0])
    total = int(number * (unit if tag.kind == "number" and number < _SMALL else 1))
    # With nothing to mark it as a limit, a number below ten is more likely a place or a count.
    is_likely = is_near(total, held) and (number >= _TEN or tag.relation in _LIMITS)
    if not (stated or is_likely):
        return None
    said.used += used
    _take(said, tag)
    return total


def take_hour(said: Keywords, held: time | str | None) -> time | None:
    """A bare number as the hour that corrects the one `held`. It is taken to be in the daytime."""
    tag = _bare_number(said) if held else None
    if tag is None or tag.value not in range(1, 2 * _NOON) or _is_difference(said, tag):
        return None
    _take(said, tag)
    near, hour = max(time.fromisoformat(str(held)).hour, _NOON + 1), int(tag.value)
    return time(min([hour, hour % _NOON + _NOON], key=lambda each: abs(each - near)))


def take_longest(said: Keywords, cue: str, today: date) -> timedelta | None:
    """The most that the `cue` may last: a length in its clause, no time if it is denied, or `SHORTEST`.

    None if the clause only asks how long it is, or says that it does not matter.
    """
    message, spans = said.message, said.spans(cue)
    own = clause_of(message, spans)
    if waiving := [span for span in message.find(CUES["unconcerned"]) if covered(span, own)]:
        said.used += waiving
        return None
    for side, limit in product(("before", "after"), ("zero", "short")):
        beside = [w.span for span in spans for w in _beside(message, span, side)]
        found = [span for span in holds(message, own, f"{limit}_{side}") if covered(span, beside)]
        words = [word.span for span in found for word in message.within(span)]
        if found and all(covered(span, words) for span in refusals(message, spans)):
            said.used += words
            return timedelta() if limit == "zero" else SHORTEST
    for tag in said.values("length", "date"):
        is_length = tag.kind == "length" or message.within(tag.span)[0].text in EVERYDAY["prepositions"]
        if tag.value and is_length and tag.relation in ("", *_LIMITS) and covered(tag.span, own):
            _take(said, tag)
            return tag.value if tag.kind == "length" else tag.value - today
    return None


def take_absence(said: Keywords, cue: str) -> bool:
    """Whether a clause only says that there is no such limit. "I don't have much of one" says more."""
    message, spans = said.message, said.spans(cue)
    for own in clause_of(message, spans):
        denials, words = holds(message, [own], "absent"), message.within(own)
        grammar = [*spans, *denials, *holds(message, [own], "beside_absent")]
        # "예산이 없어요" is to have no money.
        is_topic = words[0].text.isascii() or any(message.text.startswith(("은", "는"), s[1]) for s in spans)
        if (
            denials
            and is_topic
            and not message.in_question(own)
            and all(covered(w.span, grammar) for w in words)
        ):
            said.used += [word.span for word in words]
            return True
    return False


def _beside(message: Message, span: Span, side: str) -> list[Word]:
    """Korean may join the next word on with no space."""
    return (
        message.before(span)[:1] if side == "before" else message.within(span)[-1:] + message.after(span)[:1]
    )


def _bare_number(said: Keywords) -> Tag | None:
    """The message's only value, if it is a number that is marked as a limit, or of which nothing is said."""
    message = said.message
    tags = [tag for tag in message.values if tag.kind != "corrected" and tag.wanted]
    if len(tags) != 1 or tags[0] not in said.values("number") or message.is_pronoun(tags[0].span):
        return None
    [tag] = tags
    asides = holds(message, [(0, len(message.text))], "asides")
    known = [*said.used, *said.spans(*_CORRECTING), tag.span, *asides]
    own = [word for span in clause_of(message, [tag.span]) for word in message.within(span)]
    is_alone = not tag.relation and all(word.is_mark or covered(word.span, known) for word in own)
    return tag if tag.value is not None and (is_alone or tag.relation in _LIMITS) else None


def _is_difference(said: Keywords, tag: Tag) -> bool:
    following = [word.span for word in said.message.after(tag.span)[:1]]
    is_compared = holds(said.message, following, "differences") and not tag.relation
    return tag.relation in ("more", "by", "shift") or bool(is_compared)


def _is_spent(said: Keywords, tag: Tag) -> bool:
    """Whether a sum only stands in a story, as what was once paid or quoted does."""
    story = [span for span in said.story if covered(tag.span, [span])]
    return bool(story) and tag.relation != "most" and not holds(said.message, story, "intending")


def _whole(tag: Tag) -> Span:
    start, end = tag.marker or tag.span
    return min(start, tag.start), max(end, tag.end)


def _take(said: Keywords, tag: Tag) -> None:
    said.used += [word.span for word in said.message.within(tag.marker or (0, 0))] + [tag.span]
