"""Reading keywords and flags."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...reading import yes_or_no
from ...reading.tags import Tag
from ...reading.tense import is_past_form
from ...reading.words import EVERYDAY, Span, covered
from ..binding import Binding
from ..evidence import OWN_WORD, leads_to_text
from ..message import CUES, PICKING, Message, clause
from ..names import keyword_tags, name_tags
from ..vocabulary import ROLES, Slot, cues_for


def read_keywords(binding: Binding) -> None:
    groups: dict[tuple[Any, ...], list[Slot]] = {}
    names = (
        name_tags(binding.message, (), binding.known)
        if any(slot.options for slot in binding.taking("text"))
        else []
    )
    for slot in binding.taking("option", "text"):
        listed = (
            [tag.span for tag in keyword_tags(binding.message, slot.options)]
            if names and "text" in slot.kinds
            else []
        )
        # A name with the slot's own word beside it says more than a text that it is known to take.
        led = [
            t
            for t in names
            if listed and not covered(t.span, listed) and t.wanted != slot.negative
            if leads_to_text(binding.message, t, slot) >= OWN_WORD and not _is_subject(binding.message, t)
        ]
        if led:
            binding.used += [span for span in listed if any(_are_near(binding.message, t, span) for t in led)]
            continue
        groups.setdefault(tuple(slot.options), []).append(slot)
    for slots in (slots for options, slots in groups.items() if options):
        tags = [
            tag
            for tag in keyword_tags(binding.message, slots[0].options)
            if not covered(tag.span, binding.used)
        ]
        binding.assign(tags, slots)
        refused = [tag for tag in tags if not tag.wanted and not covered(tag.span, binding.used)]
        for slot in slots[:1] if refused else ():
            _rule_out(binding, slot, refused)


def _is_subject(message: Message, name: Tag) -> bool:
    """Whether a name is that of someone who did something, as in "Dr. Lee sent me"."""
    ending = message.within(name.span)[-1].text
    return ending.endswith(tuple(ROLES["subject_endings"])) or any(
        word.text.isascii() and is_past_form(word) for word in message.after(name.span)[:1]
    )


def _are_near(message: Message, name: Tag, other: Span) -> bool:
    return len(message.text[min(name.end, other[1]) : max(name.start, other[0])].split()) <= 2


def _rule_out(binding: Binding, slot: Slot, refused: Sequence[Tag]) -> None:
    """ "All but the onions" names the rest.

    Otherwise a value that is refused must not stay as the default.
    """
    rest = [option for option in slot.options if option not in {tag.value for tag in refused}]
    if slot.path not in binding.values:
        held = binding.held.get(slot.path)
        if slot.param.many and (held or binding.message.find(PICKING["all"])):
            binding.values[slot.path] = [option for option in held or rest if option in rest]
            binding.used += binding.message.find(PICKING["all"])
        elif not slot.param.many and (held or slot.param.default) not in rest:
            binding.unclear.append(slot.path)
            binding.values[slot.path] = None
    for tag in refused:
        binding.use(tag)


def read_flags(binding: Binding) -> None:
    for slot in binding.taking("flag"):
        spans = binding.message.find(cues_for(slot.cues))
        opposite = binding.message.find(
            cues_for(
                frozenset(f"{prefix}{cue}" for cue in (*slot.cues, slot.name) for prefix in ROLES["opposite"])
            )
        )
        tags = [binding.message.tag("flag", span not in opposite, span) for span in (opposite or spans)]
        if (
            slot.path == binding.asked
            and (answer := yes_or_no(binding.message.typed, language=binding.message.language)) is not None
        ):
            binding.values[slot.path], binding.used = answer, [(0, len(binding.message.text))]
        elif tags and not (binding.message.in_question(tags[0].span) and _is_about_them(binding, tags[0])):
            refused = not tags[0].wanted or _is_denied(binding, tags[0])
            binding.values[slot.path] = (
                None if binding.message.find(CUES["unconcerned"]) else tags[0].value != refused
            )
            binding.doubtful |= refused
            for tag in tags:
                binding.use(tag)


def _is_about_them(binding: Binding, tag: Tag) -> bool:
    """A question such as "does it have wifi?" sets no filter."""
    words = [word.text for word in reversed(binding.message.before(tag.span))]
    return any(
        verb in EVERYDAY["questions"] and subject in EVERYDAY["about_it"] for verb, subject in pairwise(words)
    )


def _is_denied(binding: Binding, tag: Tag) -> bool:
    near = (
        *list(clause(binding.message.before(tag.span)))[:5],
        *list(clause(binding.message.after(tag.span)))[:3],
    )
    return any(word.text in EVERYDAY["denials"] for word in near)
