"""Reading a message into a binding's slots, one kind of value after another."""

from ...reading.words import covered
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
            if is_set and any(covered(word.span, named) for word in nouns) and not message.in_question(span):
                binding.values[slot.path] = None
                binding.used += [span, *named]
