"""How strongly the words around a value say which parameter it is for."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from ...prompts.words import is_hangul
from ..reading.tags import Tag
from ..reading.words import EVERYDAY, Cues, Span, Word, covered, is_made_of
from .message import CUES, Message, may_be_verb
from .vocabulary import ROLES, Slot, cues_for

OWN_WORD, SIDE, HINT = 3.0, 2.5, 1.0
_LEADS = {
    kind: {side: Cues(words) for side, words in sides.items()} for kind, sides in ROLES["leads"].items()
}
_BEFORE, _AFTER = 9, 4
_FADING = 0.12


def side_of(slot: Slot, rivals: Sequence[Slot]) -> str:
    """Beside a `last_day`, a plain `day` is the start."""
    sides = {rival.side for rival in rivals if not rival.negative}
    return slot.side or {frozenset({"end"}): "start", frozenset({"start"}): "end"}.get(frozenset(sides), "")


def for_slot(
    message: Message, tag: Tag, slot: Slot, rivals: Sequence[Slot], peers: Collection[Span]
) -> float:
    """What tells this slot from its rivals, which take the same kind. `peers` are the other such values."""
    if tag.kind == "text":  # between a town and a name, the word that leads up to it has decided
        rivals = [
            rival
            for rival in rivals
            if {rival.sort, slot.sort} <= {"town", "place"} or rival.sort == slot.sort
        ]
        if not rivals:
            return 0
    near = _near(message, tag, peers)
    theirs = frozenset(cue for rival in rivals for cue in rival.cues)
    hints = slot.hints - slot.cues - theirs - frozenset(word for rival in rivals for word in rival.hints)
    own, others = (
        _closeness(message, cues_for(cues), near) for cues in (slot.cues - theirs, theirs - slot.cues)
    )
    score = OWN_WORD * own + HINT * _closeness(message, cues_for(hints), near)
    if side := side_of(slot, rivals):
        said, strength = _side_said(message, tag, near)
        # A slot's own word says more than a verb that only leans one way.
        strength *= strength == 1 or tag.kind not in ("date", "time") or not (own or others)
        score += SIDE * strength * (1 if said == side else -1 if said else 0)
    return score


def is_other_side(message: Message, tag: Tag, slot: Slot) -> bool:
    said, strength = _side_said(message, tag, _near(message, tag, ())[:1])
    return bool(slot.side and strength and said != slot.side)


def unit_of(message: Message, tag: Tag) -> list[Word]:
    """What a number counts: "rooms" in "two double rooms"."""
    words = [word for word in message.after(tag.span)[:4] if word.text != "-"]
    if words and is_hangul(words[0].text[0]):
        bare = is_made_of(words[0].text, (), after_stem=words[0].start == tag.end)
        return words[:1] * (words[0].start <= tag.end + 1 and not bare)
    if [word.text for word in words[:2]] == ["of", "us"]:
        return words[:2]
    stated = [other.span for other in message.values]
    return list(
        takewhile(
            lambda word: (
                not (
                    word.is_plain
                    or word.text in EVERYDAY["correcting"]
                    or word.text in EVERYDAY["logic"]
                    or covered(word.span, stated)
                )
            ),
            words,
        )
    )[:3]


def leads_to_text(message: Message, tag: Tag, slot: Slot) -> float:
    """How plainly the words beside a name make it a value for this slot, and not part of a story."""
    before = [word for word in message.before(tag.span)[:4] if word.text not in ("the", ",", ":", '"', "'")][
        :2
    ]
    after = message.after(tag.span)[:1]
    ending = message.text[tag.end : message.within(tag.span)[-1].end]
    own = message.find(cues_for(slot.cues))
    if before and covered(before[0].span, message.find(CUES["name_leads"])):
        return 3 if slot.sort not in ("town", "place") else 1
    if covered(tag.span, own) or any(
        covered(word.span, own) for word in (*before[: _is_latin(message, tag)], *after)
    ):
        return 3
    if len(before) == 2 and before[0].lemma in ("be", "'s") and covered(before[1].span, own):
        return 3
    if before and before[0].text in EVERYDAY["determiners"] and slot.sort == "town":
        return -1
    if before and (lead := ROLES["sort_leads"].get(slot.sort, {}).get(before[0].lemma)):
        return float(lead)
    if before and slot.sort in ("name", "title", "kind") and before[0].text in ROLES["only_places"]:
        return -1
    return 1.5 if ending and ending.startswith(tuple(ROLES["sort_endings"].get(slot.sort, ()))) else 0


def _near(message: Message, tag: Tag, peers: Collection[Span]) -> list[tuple[Span, int]]:
    """The words that speak of this value and of no other of its kind, each with its distance."""
    joints = [",", *EVERYDAY["joints"]]
    before = message.before(tag.span)
    follows_peer = any(covered(word.span, peers) for word in before)
    before = list(
        takewhile(lambda w: not covered(w.span, peers) and not (follows_peer and w.text in joints), before)
    )
    after = message.after(tag.span)
    clause = list(takewhile(lambda word: word.text not in joints, after))
    # Before the next value, with nothing to part them, words lead up to that one.
    after = [] if any(covered(word.span, peers) for word in clause) and _is_latin(message, tag) else clause
    if not _is_latin(message, tag):
        after = list(takewhile(lambda word: not covered(word.span, peers), after))
    own = [((tag.end, word.end), 0) for word in message.within(tag.span)[-1:] if word.end > tag.end]
    return [
        *own,
        *((w.span, n) for n, w in enumerate(before[:_BEFORE])),
        *((w.span, n + 2) for n, w in enumerate(after[:_AFTER])),
    ]


def _is_latin(message: Message, tag: Tag) -> bool:
    return not any(map(is_hangul, message.text[tag.start : tag.end + 1]))


def _closeness(message: Message, cues: Cues, near: Sequence[tuple[Span, int]]) -> float:
    found = message.find(cues) if cues else []
    return max((1 / (1 + _FADING * distance) for span, distance in near if covered(span, found)), default=0)


def _side_said(message: Message, tag: Tag, near: Sequence[tuple[Span, int]]) -> tuple[str, float]:
    if side := {
        "from": "start",
        "after": "start",
        "least": "start",
        "to": "end",
        "before": "end",
        "most": "end",
    }.get(tag.relation):
        return side, 1
    leads = _LEADS["date" if tag.kind in ("date", "time") else "text"]
    ending = message.text[tag.end : message.within(tag.span)[-1].end]
    if side := next(
        (side for side, endings in ROLES["side_endings"].items() if ending.startswith(tuple(endings))), ""
    ):
        return side, 1
    earlier = [
        (span, distance)
        for span, distance in near
        if span[1] <= tag.start and not _is_infinitive(message, span, tag)
    ]
    closeness = {side: _closeness(message, cues, earlier) for side, cues in leads.items()}
    side = max(closeness, key=lambda side: closeness[side])
    return (side, 0.8 * closeness[side]) if closeness[side] else ("", 0)


def _is_infinitive(message: Message, span: Span, tag: Tag) -> bool:
    following = message.after(span)[:1]
    return message.text[slice(*span)] == "to" and any(
        w.start < tag.start and may_be_verb(w) for w in following
    )
