"""Reading names, places and the customer's own sentences."""

from functools import partial

from ...reading.tags import Tag
from ...reading.words import EVERYDAY, is_ordinary, is_proper
from ..binding import NEVER, Binding
from ..evidence import is_other_side, leads_to_text
from ..message import CUES, LOGIC
from ..names import is_all_name, name_tags, whole_title, with_noun
from ..vocabulary import Slot


def read_texts(binding: Binding) -> None:
    message, slots = binding.message, binding.taking("text")
    if not slots:
        return None
    asked = next((slot for slot in slots if slot.path == binding.asked), None)
    names = name_tags(message, binding.used, binding.known)
    if (
        asked
        and asked.sort in ("", "sentence")
        and (asked.sort or len(names) != 1 or message.leftover([*binding.used, names[0].span], binding.known))
    ):
        return read_sentence(binding, asked)
    if asked and not (binding.used or asked.param.many) and is_all_name(message):
        binding.values[asked.path], binding.used = message.typed.rstrip(".!"), [(0, len(message.text))]
        binding.places[asked.path] = binding.used[0]
        return None
    named = [slot for slot in slots if slot.sort != "sentence"]
    for path, tag in binding.assign(names, named, partial(_text_fit, binding)).items():
        [slot] = (slot for slot in named if slot.path == path)
        if slot.sort in ("title", "name") and not slot.param.many and path in binding.values:
            others = [span for span in binding.used if span != tag.span]
            span = (
                whole_title(message, tag, others, binding.known)
                if slot.sort == "title"
                else with_noun(message, tag, slot)
            )
            binding.values[path] = tag.value if span == tag.span else message.quote(span)
            binding.used.append(span)
        typed = message.within(tag.span)
        # A name that nothing leads up to may be anything's, so it is no sure replacement for another.
        unled = path != binding.asked and leads_to_text(message, tag, slot) <= 0
        binding.doubtful |= unled and binding.held.get(path) is not None
        binding.doubtful |= not any(word.capital or word.text[0].isdigit() for word in typed) and bool(
            message.leftover(binding.used, binding.known)
        )
    if asked and asked.path not in binding.values and not binding.values:
        left = message.leftover(binding.used, binding.known, correcting=True) or [
            w for w in message.words if not w.is_plain and len(message.words) < 4
        ]
        if left and not any(word.text in LOGIC for word in left) and not _holds_back(binding):
            span = left[0].start, left[-1].end
            binding.values[asked.path], binding.doubtful = (
                [message.quote(span)] if asked.param.many else message.quote(span),
                len(left) > 1 or len(message.words) > 3,
            )
            binding.used.append(span)
    return None


def _holds_back(binding: Binding) -> bool:
    return bool(
        binding.message.find(CUES["stalling"]) or binding.message.find(CUES["unsure"])
    ) or binding.message.text.endswith("?")


def read_sentence(binding: Binding, slot: Slot) -> None:
    message = binding.message
    stalls = [*message.find(CUES["stalling"]), *message.find(CUES["unsure"])]
    if not (stalls and not message.leftover(stalls, correcting=True)):
        binding.values[slot.path] = (
            [part.strip() for part in message.typed.split(",") if part.strip()]
            if slot.param.many
            else message.typed
        )
        binding.doubtful |= message.text.endswith("?") or bool(binding.used)
        binding.used.append((0, len(message.text)))


def _text_fit(binding: Binding, tag: Tag, slot: Slot) -> float:
    message, lead = binding.message, leads_to_text(binding.message, tag, slot)
    words, asked, held = message.within(tag.span), slot.path == binding.asked, binding.held.get(slot.path)
    left = message.leftover([*binding.used, tag.span], binding.known, correcting=True)
    alone = not any(word.sentence == words[0].sentence for word in left)
    # The capital that opens a sentence marks no name, unless the word is known as one or was asked for.
    several = " " in tag.value and (lead > 0 or asked or any(w.capital for w in words))
    marked = several or any(
        (w.capital and not w.opens)
        or (not is_ordinary(w.text) and (is_proper(w.text) or (asked and w.capital)))
        for w in words
    )
    # "From Leeds" is not where to go, even if there is no slot for where from.
    other_side = (
        slot.sort == "town" and len(binding.taking("text")) == 1 and is_other_side(message, tag, slot)
    )
    is_label = all(
        word.lemma in slot.cues
        or (word.lemma in binding.known and slot.sort in ("town", "place") and lead <= 0 and not asked)
        or word.text in EVERYDAY["titles"]
        or (word.is_plain and not asked)
        for word in words
    )
    if is_label or (not asked and (lead < 0 or other_side)):
        return NEVER
    if (
        lead >= 3
        or (lead > 0 and (marked or (alone and (lead >= 2 or not tag.value.isascii()))))
        or (asked and (marked or alone))
    ):
        return lead + (words[0].text[0].isdigit() and slot.sort == "place")
    # With nothing to lead up to it, a name replaces another only if it is all that the message states.
    wanted = not (binding.values and words[0].opens) if held else slot.param.required
    return 0 if marked and alone and slot.sort and wanted else NEVER
