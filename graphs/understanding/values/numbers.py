"""Reading amounts, counts and lengths of time."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from functools import partial
from itertools import zip_longest
from typing import Any

from babel.numbers import get_currency_precision

from ....tools.definition.annotations import members
from ...reading import amounts, head_count, in_english
from ...reading.tags import Tag
from ...reading.words import EVERYDAY, covered, is_ordinary
from ..binding import NEVER, Binding
from ..evidence import OWN_WORD, unit_of
from ..message import CUES, Message
from ..vocabulary import PEOPLE, ROLES, Slot, cues_for

_ONLY_MONEY = 10_000
_LENGTHS = {
    "day": timedelta(1),
    "week": timedelta(7),
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
}


def read_numbers(binding: Binding) -> None:
    slots = binding.taking("number")
    stated = [
        t
        for t in binding.tags("amount", "number", "people", "length")
        if not covered(t.span, binding.message.conditions)
    ]
    if [slot.side for slot in slots if "amount" in slot.kinds] == ["end"]:
        stated = list(_ceilings(binding, stated))
    people = [slot for slot in slots if "people" in slot.kinds]
    counted = [tag for tag in stated if people and tag.kind == "number" and _counts(binding, tag, people[0])]
    if len(counted) > 1 and (
        total := head_count(in_english(binding.message.typed, binding.message.language))
    ):  # two adults and a child
        stated = [replace(counted[0], value=total), *(tag for tag in stated if tag not in counted)]
        binding.used += [word.span for tag in counted for word in unit_of(binding.message, tag)] + [
            tag.span for tag in counted
        ]
    for path, tag in binding.assign(
        stated, slots, partial(_number_fit, binding), partial(_number, binding)
    ).items():
        binding.used += [
            word.span
            for word in unit_of(binding.message, tag)[-1:]
            if tag.kind == "number" and path in binding.values
        ]
    for tag in binding.tags("amount", "number") if slots and not binding.taking("number") else ():
        if not tag.wanted:
            binding.use(tag)
    _nights(binding)


def _ceilings(binding: Binding, tags: list[Tag]) -> Iterator[Tag]:
    """Where the only amount is a budget, a band such as "20만 원대" is its top. A floor is left unread."""
    message = binding.message
    for tag, after in zip_longest(tags, tags[1:]):
        opens = after and after.relation == "to" and len(message.text[tag.end : after.start].split()) <= 1
        if tag.kind == "amount" and tag.value is None and (sums := amounts(message.quote(tag.span))):
            yield replace(tag, value=Decimal(str(sums[0]).rstrip("0").ljust(len(str(sums[0])), "9")))
        elif not (opens or (tag.kind == "amount" and not is_ceiling(message, tag))):
            yield tag


def is_ceiling(message: Message, tag: Tag) -> bool:
    """Whether a sum can be the most to spend. Neither a floor nor "raise it by 5,000" can."""
    is_floor = tag.relation in ("least", "more") or covered(
        tag.marker or (0, 0), message.find(CUES["floors"])
    )
    beside = [*message.before(tag.span)[:1], *message.after(tag.span)[:1] * (not tag.relation)]
    return not (is_floor or any(covered(word.span, message.find(CUES["by_so_much"])) for word in beside))


def _nights(binding: Binding) -> None:
    """ "From the 2nd to the 5th" gives a number of nights, where there is no slot for the last day."""
    first = next((binding.date_of(slot) for slot in binding.slots if "date" in slot.kinds), None)
    last = next((tag for tag in binding.tags("date") if tag.value and tag.relation == "to"), None)
    slot = next((slot for slot in binding.taking("number") if "day" in slot.cues), None)
    if first and last and slot and last.value > first:
        binding.values[slot.path] = (last.value - first).days
        binding.use(last)


def _counts(binding: Binding, tag: Tag, slot: Slot) -> bool:
    own = binding.message.find(cues_for(slot.cues))
    return any(covered(word.span, own) for word in unit_of(binding.message, tag))


def _number_fit(binding: Binding, tag: Tag, slot: Slot) -> float:
    if tag.kind != "number":
        unit = (
            tag.kind == "length" and any(word in slot.cues for word in _LENGTHS) and tag.relation != "shift"
        )
        plain = tag.kind == "amount" and slot.path == binding.asked and "people" not in slot.kinds
        return OWN_WORD if tag.kind in slot.kinds or unit or plain else NEVER
    if _counts(binding, tag, slot):
        return 2 * OWN_WORD - len(unit_of(binding.message, tag)) / 10
    lead, own = binding.message.before(tag.span)[:3], binding.message.find(cues_for(slot.cues))
    if "amount" in slot.kinds and slot.side == "end" and not slot.param.required:  # a budget
        led = slot.path == binding.asked or tag.relation == "most" or any(covered(w.span, own) for w in lead)
        is_sum = tag.value >= _ONLY_MONEY or (led and not unit_of(binding.message, tag))
        return OWN_WORD if is_sum and tag.relation != "least" else NEVER
    if unit := unit_of(binding.message, tag):
        anothers = any(_counts(binding, tag, other) for other in binding.slots if other is not slot)
        anything = "amount" not in slot.kinds and (
            slot.path == binding.asked or slot.cues <= {*ROLES["quantity"]}
        )
        people = covered(unit[0].span, binding.message.find(PEOPLE)) and "people" not in slot.kinds
        # In a glossed language, a word that is not known may be a currency.
        payee = "amount" in slot.kinds and not (is_ordinary(unit[0].text) or binding.message.is_glossed)
        return 0 if (anything or payee) and not (anothers or people or unit[0].capital) else NEVER
    # In "one in Paris" and "one that is open" the phrase goes on to describe a thing.
    describing = (*EVERYDAY["prepositions"], *EVERYDAY["subjects"], "of", "which")
    ends = all(word.text not in describing for word in binding.message.after(tag.span)[:1])
    if binding.message.is_pronoun(tag.span) and not (
        slot.path == binding.asked
        or (ends and (binding.held.get(slot.path) or (lead and lead[0].text == "for")))
    ):
        return NEVER
    if any(covered(word.span, own) for word in lead):
        return OWN_WORD
    if lead and lead[0].text == "for" and "people" in slot.kinds:
        return OWN_WORD / 2
    if lead and (
        lead[0].capital and not lead[0].opens and not lead[0].is_plain and "amount" not in slot.kinds
    ):
        return NEVER  # part of a name
    return (
        0
        if slot.path == binding.asked
        or slot.param.required
        or len(binding.taking("number")) == 1
        or binding.held.get(slot.path)
        else NEVER
    )


def _number(binding: Binding, tag: Tag, slot: Slot) -> Any:
    value, held = tag.value, binding.held.get(slot.path)
    if isinstance(value, timedelta):
        value = Decimal(str(value / next(length for word, length in _LENGTHS.items() if word in slot.cues)))
    if value is None or abs(value) >= 10**15 or (tag.unit and binding.currency not in ("", tag.unit)):
        return None
    if (
        binding.currency
        and slot.param.mark == "money"
        and value != round(value, get_currency_precision(binding.currency))
    ):
        return None
    if tag.relation == "more":
        value = value + Decimal(str(held)) if held is not None else None
    binding.doubtful |= (
        tag.relation in ("most", "least") and slot.side != {"most": "end", "least": "start"}[tag.relation]
    )
    value = None if value is None else Decimal(value).normalize() + 0
    if value is None or (slot.options and "option" not in slot.kinds):
        return next(
            (option for option in slot.options if value is not None and str(option) == f"{value:f}"), None
        )
    kinds = members(slot.param.item)
    return (
        int(value)
        if value == int(value)
        else float(value)
        if float in kinds
        else value
        if Decimal in kinds
        else None
    )
