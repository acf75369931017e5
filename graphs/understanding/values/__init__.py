"""Reading a message into a binding's slots, one kind of value after another."""

from ..binding import NEVER, Binding
from ..message import CUES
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
    unanswered = asked and not asked.param.required and binding.asked not in binding.values
    if unanswered and (spans := binding.message.find(CUES["indifferent"])):
        binding.values[binding.asked], binding.used = None, [*binding.used, *spans]
    return None
