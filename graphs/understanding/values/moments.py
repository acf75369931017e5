"""Reading dates and times, alone, in pairs and as ranges."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from ....prompts.words import is_hangul
from ...reading import dates, times
from ...reading.lexicon import CALENDAR
from ...reading.tags import Tag
from ...reading.words import EVERYDAY, Span, covered
from ..background import refusals
from ..binding import Binding
from ..correcting import held_time, in_held_week, near_held
from ..evidence import for_slot, side_of, unit_of
from ..message import CORRECTING, CUES, LOGIC, PICKING, Message, clause
from ..vocabulary import ROLES, Slot, cues_for

OPEN_ENDED = timedelta(days=30)
_TOPIC_REACH = 7


def read_moments(binding: Binding) -> None:
    message = binding.message
    for kind, run in (("date", "period"), ("time", "part")):
        slots = binding.taking(kind, "moment")
        tags, runs = (
            [replace(tag, wanted=False) if _is_unable(message, tag.span) else tag for tag in found]
            for found in ([*binding.tags(kind), *_bare(binding, kind, slots)], binding.tags(run))
        )
        pair = range_of(slots)
        if kind == "date" and (pair or len(slots) == 1):
            tags = in_held_week(binding, (pair or slots)[0], tags)
        if pair and _read_range(binding, kind, pair, [*tags, *runs]):
            continue
        halves = [
            replace(slot, path=f"{slot.path}/{kind}") if "moment" in slot.kinds else slot for slot in slots
        ]
        if binding.asked in {slot.path for slot in slots if "moment" in slot.kinds}:
            binding.asked, asked = f"{binding.asked}/{kind}", binding.asked
        else:
            asked = binding.asked
        paired = binding.assign(
            tags,
            halves,
            partial(_in_request, binding),
            value=lambda tag, _: None if tag.relation in ("after", "before") else tag.value,
        )
        binding.asked = asked
        _in_order(binding, kind, slots, paired)
        refused = [tag for tag in tags if not tag.wanted and not covered(tag.span, binding.used)]
        for tag in refused if paired else ():
            binding.use(tag)
        vague = binding.tags(run) if kind == "date" or not binding.tags("time") else []
        if slots and not paired and (refused or vague or (kind == "date" and _is_vague_day(binding))):
            binding.unclear.append(slots[0].path)
            binding.values[slots[0].path] = None
    _join_halves(binding)
    if any(covered(tag.span, binding.used) and _is_unable(message, tag.span) for tag in message.values):
        binding.used += message.find(CUES["unable"])


def _is_vague_day(binding: Binding) -> bool:
    """In "after work, so from 5" the vague words are about the time, which is then given."""
    vague, message = binding.tags("vague"), binding.message
    hours = message.find(CUES["vague_hours"]) if any(tag.kind == "time" for tag in message.values) else []
    binding.used += hours
    return any(not covered(tag.span, hours) for tag in vague)


def _in_request(binding: Binding, tag: Tag, slot: Slot) -> float:
    """Of two dates for one slot, the one in a question counts before "today" in the story that leads to
    it.
    """
    return 0.2 * binding.message.in_question(tag.span) - 0.2 * (
        tag.value == binding.today and len(binding.tags("date")) > len(binding.taking("date"))
    )


def _bare(binding: Binding, kind: str, slots: Sequence[Slot]) -> list[Tag]:
    """Only a question makes a bare "7" an hour, and only a slot for a day makes "the 7th" one."""
    asked = binding.asked in {slot.path for slot in slots}
    if kind == "date":
        tags = [
            t
            for t in binding.tags("ordinal")
            if slots
            and not unit_of(binding.message, t)
            and (asked or binding.message.text[t.end - 1] in "tdh")
        ]
        tags = [
            tag
            for tag in tags
            if not any(word.text in ("one", "1") for word in binding.message.after(tag.span)[:1])
        ]
        return [
            replace(tag, kind=kind, value=next(iter(dates(f"on the {tag.value}th", binding.today)), None))
            for tag in tags
        ]
    held = held_time(binding, slots) if len(slots) == 1 or range_of(slots) else None
    tests = (_limit, _is_between, _is_hour) if range_of(slots) else (_is_hour,) if held else ()
    tags = [
        tag
        for tag in binding.tags("number")
        if asked or any(test(binding, tag) for test in tests)
        if not unit_of(binding.message, tag)
        if not binding.tags("time")
    ]
    tags = [replace(tag, **_limit(binding, tag)) for tag in tags]
    parts = " ".join(binding.message.text[slice(*part.span)] for part in binding.tags("part")) if tags else ""
    binding.used += [part.span for part in binding.tags("part") if parts]
    hours = [next(iter(times(f"{parts} at {tag.value}")), None) for tag in tags]
    hours = hours if parts or len(tags) > 1 else [near_held(hour, held) for hour in hours]
    return [replace(tag, kind=kind, value=hour) for tag, hour in zip(tags, hours, strict=True)]


def _is_hour(binding: Binding, tag: Tag) -> bool:
    """Once a day is settled, a small number can only be an hour if nothing else takes one."""
    kinds = {kind for slot in binding.slots for kind in slot.kinds}
    has_day = any(binding.held.get(slot.path) for slot in binding.slots if slot.kinds & {"date", "moment"})
    is_small = tag.value in range(1, 13) and binding.message.quote(tag.span).isdigit() and tag.wanted
    is_free = tag.relation in ("", "to", "onto") and sum(t.wanted for t in binding.tags("number")) == 1
    lead = [word for word in binding.message.before(tag.span)[:1] if word.text not in CORRECTING]
    is_led = any(word.text == "for" or not word.is_plain for word in lead)
    return has_day and is_small and is_free and not (is_led or "number" in kinds)


def _is_between(binding: Binding, tag: Tag) -> bool:
    """Whether it is one end of "between 1 and 3"."""
    ends = [each for each in binding.tags("number") if each.relation in ("from", "to") and each.value <= 12]
    return tag in ends and [each.relation for each in ends] == ["from", "to"]


def _limit(binding: Binding, tag: Tag) -> dict[str, Any]:
    """What makes a bare number a limit in time, as in "after 3"."""
    words = [word for word in binding.message.before(tag.span)[:1] if word.text in ("after", "before")]
    return {"relation": words[0].text, "marker": words[0].span} if words else {}


def _read_range(binding: Binding, kind: str, pair: tuple[Slot, Slot], stated: Sequence[Tag]) -> bool:
    """Two optional ends take a run of days, a part of the day, a limit, or any one or two values."""
    tags = [tag for tag in stated if tag.wanted]
    if not tags and len(stated) == 1 and (rest := _rest(binding, stated[0])):
        binding.values |= {pair[0].path: rest[0], pair[1].path: rest[1]}
        binding.use(stated[0])
        binding.used += binding.message.find(CUES["thereafter"]) * (stated[0].relation == "to")
        return True
    if not tags or any(tag.value is None for tag in tags):
        return False
    step: Callable[[Any, int], Any] = (
        (lambda day, n: day + timedelta(n))
        if kind == "date"
        else (lambda at, n: (datetime.combine(binding.today, at) + timedelta(minutes=min(n, 0))).time())
    )
    exact = [tag for tag in tags if tag.kind == kind] or tags
    if not _are_adjacent(exact, kind):  # a range would offer what lies between them
        tags, exact = [tag for tag in tags if tag not in exact[1:]], exact[:1]
    ends: list[Any] = [(tag.value, tag.value) if tag.kind == kind else _run(tag) for tag in exact]
    low: Any
    high: Any
    low, high = min(end[0] for end in ends), max(end[1] for end in ends)
    if len(exact) == 1 and exact[0].relation == "after":
        low = step(high, 1)
        high = low + OPEN_ENDED if kind == "date" else time(23, 59)
    elif len(exact) == 1 and _is_open(binding, exact[0], "from"):
        high = low + OPEN_ENDED if kind == "date" else time(23, 59)
    elif len(exact) == 1 and (exact[0].relation in ("before", "by") or _is_open(binding, exact[0], "to")):
        low, high = (
            binding.today if kind == "date" else time(0),
            step(low, -1) if exact[0].relation == "before" else high,
        )
    if kind == "date" and low < binding.today <= high:
        low = binding.today
    refused = _refused_days(stated)
    while low in refused and low < high:
        low += timedelta(1)
    while high in refused and low < high:
        high -= timedelta(1)
    binding.values |= {pair[0].path: low, pair[1].path: None if high == low else high}
    spans = [
        span
        for tag in exact
        for span in (tag.span, tag.marker)
        if span and (span == tag.span or tag.relation not in ("to", "onto"))
    ]
    binding.places[pair[0].path] = min(span[0] for span in spans), max(span[1] for span in spans)
    between = (exact[0].end, exact[-1].start)
    joined = exact[-1].relation in ("to", "before") or covered(between, binding.message.find(CUES["linking"]))
    # "Monday morning or Tuesday afternoon" is narrower than any one range.
    is_paired = kind == "time" and any(
        covered(t.span, [between]) for t in binding.message.values if t.kind == "date"
    )
    binding.doubtful |= len(exact) > 2 or (len(exact) == 2 and (is_paired or not joined))
    for tag in tags:
        binding.use(tag)
    for tag in stated:  # what is ruled out is met if it lies outside the range
        is_met = (
            tag.value in refused and not any(low <= day <= high for day in refused) and tag.relation == "to"
        )
        if not tag.wanted and tag.value and (is_met or not _overlaps(binding, tag, low, high)):
            binding.use(tag)
    return True


def _is_open(binding: Binding, tag: Tag, side: str) -> bool:
    """ "From Monday" and "until Friday" give one end of a range, but "move it to Friday" gives a day."""
    is_only = tag.kind in ("date", "time") and tag.relation == side and tag.marker is not None
    return is_only and covered(tag.marker or tag.span, binding.message.find(CUES["open_ends"]))


def _rest(binding: Binding, refused: Tag) -> tuple[Any, Any] | None:
    """What is left in one piece beside "not in the morning", "not next week" or "away until the 18th"."""
    if refused.value is None:
        return None
    low, high = _run(refused) if refused.kind in ("period", "part") else (refused.value, refused.value)
    if refused.kind == "part" and not refused.relation:
        return (time(12), time(23, 59)) if low == time(0) else (time(0), time(low.hour - 1, 59))
    if refused.kind == "time":
        return (high, time(23, 59)) if refused.relation == "to" else None
    if refused.kind == "date" and not refused.relation:
        return _other_days(binding, refused)
    under_way = refused.kind == "period" and not refused.relation and low <= binding.today + timedelta(1)
    return (high + timedelta(1), high + OPEN_ENDED) if refused.relation == "to" or under_way else None


def _other_days(binding: Binding, refused: Tag) -> tuple[Any, Any] | None:
    """For "any day but Thursday", the six days after it. Whoever wants the earliest is asked instead."""
    message, day = binding.message, refused.value
    anys = [
        span
        for span in message.find(CUES["any_value"])
        if message.sentence_of(span) == message.sentence_of(refused.span)
    ]
    if not anys or message.find(PICKING["earliest"]) or day - binding.today > timedelta(7):
        return None
    binding.used += [*anys, *(word.span for word in message.before(refused.span)[:1] if word.text in LOGIC)]
    binding.used += refusals(message, [refused.span])
    return day + timedelta(1), day + timedelta(6)


def _refused_days(tags: Sequence[Tag]) -> set[Any]:
    """Each day that is ruled out, by itself or in a run such as "Monday through Wednesday"."""
    named = [tag for tag in tags if tag.kind == "date" and tag.value and not tag.wanted]
    runs = ((first.value, last.value) for first, last in pairwise(named) if last.relation == "to")
    between = (first + timedelta(n) for first, last in runs for n in range((last - first).days))
    return {*(tag.value for tag in named), *between}


def _are_adjacent(tags: Sequence[Tag], kind: str) -> bool:
    """False for alternatives with a day between them, as in "Tuesday or Thursday"."""
    if kind != "date" or any(tag.kind != kind or tag.relation for tag in tags):
        return True
    days = {tag.value for tag in tags}
    return (max(days) - min(days)).days < len(days)


def _overlaps(binding: Binding, tag: Tag, low: Any, high: Any) -> bool:
    first, last = _run(tag) if tag.kind in ("period", "part") else (tag.value, tag.value)
    if tag.kind == "date" and not any(map(str.isdigit, binding.message.text[slice(*tag.span)])):
        first = last = low + timedelta((first - low).days % 7)  # "not Tuesday" holds for every week
    return tag.relation in ("from", "to", "after", "before") or (first <= high and low <= last)


def _in_order(binding: Binding, kind: str, slots: Sequence[Slot], paired: Mapping[str, Tag]) -> None:
    """An end comes after its start, and "for three nights" gives one."""
    pair = _pair(slots)
    if kind != "date" or not pair:
        return
    start, end = (binding.date_of(slot) for slot in pair)
    if start and end and end < start and pair[1].path in paired:
        tag = paired[pair[1].path]
        later = dates(binding.message.text[slice(*tag.span)], start)
        if (
            pair[0].path in paired
            and not tag.relation
            and not for_slot(binding.message, tag, pair[1], pair[:1], [paired[pair[0].path].span])
        ):
            binding.values |= {pair[0].path: end, pair[1].path: start}
        elif (
            later
            and later[0] > start
            and len(binding.message.within(tag.span)) <= 2
            and not binding.message.text[tag.start :].startswith((*CALENDAR["which"], *CALENDAR["months"]))
        ):
            binding.values[pair[1].path] = later[0]
            binding.doubtful = True
    lengths = [
        tag for tag in binding.tags("length") if tag.value and tag.value.days and tag.relation != "shift"
    ]
    if start and len(lengths) == 1 and pair[1].path not in binding.values:
        binding.values[pair[1].path] = start + lengths[0].value
        binding.use(lengths[0])
    start, end = (binding.date_of(slot) for slot in pair)
    kept = [slot.path for slot in pair if slot.path not in binding.values]
    if start and end and end < start and len(kept) < 2:
        # The one that was held no longer fits. If both are new, either may be the slip.
        wrong = kept or [slot.path for slot in pair]
        binding.unclear += wrong
        binding.values |= dict.fromkeys(wrong)


def _join_halves(binding: Binding) -> None:
    """A date and a time make one moment. Either half alone corrects the moment that is held."""
    binding.unclear = [path.partition("/")[0] for path in binding.unclear]
    for slot in (slot for slot in binding.slots if "moment" in slot.kinds):
        day, clock = (binding.values.pop(f"{slot.path}/{half}", None) for half in ("date", "time"))
        held = datetime.fromisoformat(text) if isinstance(text := binding.held.get(slot.path), str) else None
        if (day or clock) and (held or (day and clock)):
            binding.values[slot.path] = datetime.combine(day or held.date(), clock or held.time())  # pyright: ignore
        elif day or clock:
            binding.unclear.append(slot.path)


def _pair(slots: Sequence[Slot]) -> tuple[Slot, Slot] | None:
    sides = {
        side_of(slot, [other for other in slots if other is not slot]): slot
        for slot in slots
        if not slot.negative
    }
    return (sides["start"], sides["end"]) if len(slots) == 2 and sides.keys() == {"start", "end"} else None


def range_of(slots: Sequence[Slot]) -> tuple[Slot, Slot] | None:
    """A pair that bounds one thing, as `day` and `last_day` do. Check-in and check-out are two things."""
    pair = _pair(slots)
    if pair is None or any(slot.param.required or "moment" in slot.kinds for slot in pair):
        return None
    return pair if cues_for(frozenset(ROLES["bounds"])).held_by(pair[1].name) else None


def _run(tag: Tag) -> tuple[Any, Any]:
    return tag.value if tag.kind == "period" else tuple(map(time.fromisoformat, CALENDAR["hours"][tag.value]))


def _is_unable(message: Message, span: Span) -> bool:
    """Whether its clause says that the customer cannot come then, as "I am away until the 9th" does."""
    before = list(takewhile(lambda word: word.text not in EVERYDAY["turning"], clause(message.before(span))))
    after = list(takewhile(lambda word: word.text not in EVERYDAY["turning"], clause(message.after(span))))
    others = [tag.span for tag in message.values if tag.start >= span[1] and tag.relation != "to"]
    after = list(takewhile(lambda word: not covered(word.span, others), after))
    if is_hangul(message.text[span[1] - 1]):
        # Korean says it afterwards, perhaps with a reason first. But "토요일밖에 안 돼요" wants that day.
        near = after[: _TOPIC_REACH if message.text.startswith(("은 ", "는 ", "에는 "), span[1]) else 3]
        near *= not message.text.startswith(("밖에", " 밖에"), span[1])
    else:
        near = [*before, *after[:3]]
    return any(covered(word.span, message.find(CUES["unable"])) for word in near)
