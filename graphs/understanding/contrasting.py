"""The allergy that takes the place of one which is denied: "not allergic to milk, it's eggs"."""

from collections.abc import Sequence

from .background import holds
from .bearing import sides
from .items import Part, is_marked
from .message import Message
from .vocabulary import ITEMS

_LISTING = {*ITEMS["joiners"], ",", "to", "the"}


def correct_allergies(message: Message, parts: Sequence[Part], cues: Sequence[Part]) -> None:
    """A thing that is set against the denial, with no verb of its own, is the allergen. So is its list."""
    for denial in (cue for cue in cues if cue.is_a("allergy") and cue.role == "fine"):
        things = [part for part in parts if part.sort == "listed"]
        last, goes_on = denial, False
        for thing in (each for each in things if each.span > denial.span):
            lead = {word.text for word in message.words if last.span[1] <= word.start < thing.span[0]}
            is_new = not any(each.names == thing.names and each.span < thing.span for each in things)
            is_free = is_new and not thing.amount and (thing.cue is denial or not thing.role)
            listed = goes_on and lead <= _LISTING
            if is_free and (listed or _is_set_against(message, last, thing, things)):
                thing.role = "allergy"
            last, goes_on = thing, thing.role == "allergy"


def _is_set_against(message: Message, last: Part, thing: Part, things: Sequence[Part]) -> bool:
    before, after = sides(message, thing)
    named = {word.span for each in things for word in message.within(each.span)}
    marks = holds(message, [(last.span[0], thing.span[0])], "contrasting")
    grammar = named | {word.span for span in marks for word in message.within(span)}
    rest = [word for word in (*before, *after) if word.start >= last.span[1] and word.span not in grammar]
    is_bare = all(word.is_plain or word.text in _LISTING for word in rest)
    return is_bare and (bool(marks) or is_marked(message, thing, "only"))
