"""Reading a message into a binding's slots, one kind of value after another."""

from ...reading import covered, declined
from ..binding import NEVER, Binding
from ..message import CUES
from ..vocabulary import cues_for
from .keywords import read_flags, read_keywords
from .moments import read_moments
from .numbers import read_numbers
from .texts import read_sentence, read_texts


def read_values(binding: Binding) -> None:
    asked = next((slot for slot in binding.slots if slot.path == binding.asked), None)
    if asked and "text" in asked.kinds and len(asked.kinds) > 1:  # the words as they are lose nothing
        return read_sentence(binding, asked)
    read_keywords(binding)
    read_flags(binding)
    read_moments(binding)
    for kind in ("phone", "email", "length"):
        binding.assign(
            binding.tags(kind),
            binding.taking(kind),
            lambda tag, slot: 0 if tag.relation != "shift" else NEVER,
        )
    read_numbers(binding)
    read_texts(binding)
    _read_indifference(binding)
    _read_open_change(binding)
    unanswered = asked and not asked.param.required and binding.asked not in binding.values
    if unanswered and (spans := binding.message.find(CUES["indifferent"])):
        binding.values[binding.asked], binding.used = None, [*binding.used, *spans]
    return None


def _read_indifference(binding: Binding) -> None:
    """ "Any type" and "아무 시간이나" take back what an optional parameter holds."""
    message = binding.message
    for span in message.find(CUES["any_value"]):
        nouns = message.after(span)[:1]
        for slot in binding.taking("option", "text", "date", "time"):
            named = message.find(cues_for(frozenset({slot.name.rpartition("_")[2]})))
            is_set = not slot.param.required and binding.held.get(slot.path) is not None
            if any(covered(word.span, named) for word in nouns) and not message.in_question(span):
                # An earlier search may have set it, and a default would go on narrowing this one.
                binding.doubtful |= "option" in slot.kinds and bool(slot.param.default or not is_set)
                binding.values |= {slot.path: None} if is_set else {}
                binding.used += [span, *named] * is_set


def _read_open_change(binding: Binding) -> None:
    """ "Change the doctor" does not say to whom, so that is asked."""
    message = binding.message
    for verb in message.find(CUES["changing"]):
        is_english = message.text[verb[0]].isascii()
        beside = message.after(verb) if is_english else message.before(verb)
        nouns = [word for word in beside[:3] if not word.is_plain][:1]
        # In "my doctor's appointment" it only describes another noun.
        rest = [w for noun in nouns for w in message.after(noun.span)[:1] if is_english]
        if any(word.text == "'s" or not word.is_plain for word in rest) or declined(message.text, *verb):
            continue
        for slot in (slot for slot in binding.taking("option", "text") if not slot.negative):
            if any(covered(noun.span, message.find(cues_for(slot.cues))) for noun in nouns):
                binding.unclear.append(slot.path)
                binding.values[slot.path] = None
                binding.used.append(verb)
