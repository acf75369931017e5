"""What the reader makes of the message, beside what the model has planned for it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Tool
from ...tools.definition.params import Param, options_of
from ...tools.dispatch.steps import UNCLEAR
from ..definition.assistant import Intent
from ..definition.edition import Edition
from ..definition.plans import StepDict
from ..reading.words import EVERYDAY, covered
from ..understanding.actions import PLAIN, pull, wonders
from ..understanding.choosing import chain
from ..understanding.message import CUES
from ..understanding.reader import Reader, Reading
from ..understanding.vocabulary import Slot, cues_for
from .conditions import ONLY_IF
from .entries import is_placeholder
from .notation import WITH, has_entries, name_of

_IN_UTC = re.compile(r"\d:\d\d\s?z(?![a-z])", re.I)


def reconciled(
    steps: Sequence[Mapping[str, Any]], reader: Reader, intent: str, tools: Mapping[str, Tool]
) -> list[dict[str, Any]]:
    """The steps, with each value as the customer stated it, and none that only stands for no value."""
    calls, found = Counter(str(step.get("tool")) for step in steps), list[dict[str, Any]]()
    for step in map(dict, steps):
        if tool := tools.get(str(step.get("tool"))):
            slots = [slot for slot in reader.vocabulary.slots(tool, {}) if slot.path in tool.params]
            for slot in slots:
                if _is_empty(slot, step.get(slot.path), reader):
                    del step[slot.path]
            reading = reader.read(intent, [tool])
            _point(step, [slot for slot in slots if slot.param.record], reading, reader)
            if calls[tool.name] == 1:
                single = [slot for slot in slots if not (slot.param.many or slot.param.record)]
                _correct(
                    step, [slot for slot in single if slot.kinds in ({"date"}, {"time"})], reading, reader
                )
                _correct_sums(step, [slot for slot in single if "amount" in slot.kinds], reading, reader)
                _complete(step, single, reading, reader, str(steps))
        # A condition counts the steps after it, so none may be left out.
        found += [step] * (step not in found or ONLY_IF in calls or not _has_place(reader))
    return found


def without_made_up_sums(
    steps: Sequence[Mapping[str, Any]], reader: Reader, tools: Mapping[str, Tool], said: Sequence[str]
) -> list[dict[str, Any]]:
    """Until a sum has been spoken of or a record shown, an optional one is made up. Nines mean no limit.

    A zero that nobody spoke of only stands for no value.
    """
    tags = [tag for text in said for tag in reader.vocabulary.tagged(text, reader.today).values]
    figures = [tag.value for tag in tags if tag.kind in ("amount", "number")]

    def is_made_up(param: Param, value: Any) -> bool:
        if not value:
            return value == 0 and 0 not in figures and param.default is None
        return not (figures or reader.seen.entries or set(str(value)) == {"9"})

    found = []
    for step in steps:
        tool = tools.get(str(step.get("tool")))
        slots = reader.vocabulary.slots(tool, {}) if tool else ()
        sums = {s.path: s.param for s in slots if "amount" in s.kinds and not s.param.required}
        found.append({n: v for n, v in step.items() if n not in sums or not is_made_up(sums[n], v)})
    return found


def without_the_present(
    steps: Sequence[StepDict], reader: Reader, tools: Mapping[str, Tool], said: Sequence[str], now: datetime
) -> list[dict[str, Any]]:
    """A weak model narrows a search to the day or time of its prompt, although nobody has spoken of one."""
    kinds = {tag.kind for text in said for tag in reader.vocabulary.tagged(text, reader.today).values}
    present = {
        *[f"{now:%Y-%m-%d}"] * kinds.isdisjoint({"date", "period", "vague"}),
        *[f"{now:%H:%M}", f"{now:%H:%M}:00"] * kinds.isdisjoint({"time", "part", "vague"}),
    }
    found = []
    for step in steps:
        tool = tools.get(str(step.get("tool")))
        optional = (
            {p.name for p in tool.params.values() if not p.required} if tool and not tool.writes else ()
        )
        found.append({n: v for n, v in step.items() if n not in optional or str(v) not in present})
    return found


def with_required(
    steps: Sequence[Mapping[str, Any]], own: Sequence[Mapping[str, Any]], tools: Mapping[str, Tool]
) -> list[dict[str, Any]]:
    """The steps, where a read takes from the reader's `own` plan what it needs and the model left out."""
    known = {name: value for step in to_jsonable_python(own) for name, value in step.items() if value}
    found = []
    for step in steps:
        tool = tools.get(str(step.get("tool")))
        params = tool.params.values() if tool and not tool.writes else ()
        needed = (p.name for p in params if p.required and p.name not in step.get(UNCLEAR, ()))
        found.append({name: known[name] for name in needed if name in known} | dict(step))
    return found


def is_borne_out(own: Sequence[StepDict], steps: Sequence[StepDict], tools: Mapping[str, Tool]) -> bool:
    """Whether the model has called the tool that the reader's `own` plan ends in, and no other write."""
    named, ours = ([str(step.get("tool")) for step in plan] for plan in (steps, own))
    more = (tools.get(name) for name in named if name not in ours)
    return (
        bool(ours) and ours[-1] in named and {*ours} <= tools.keys() and all(t and not t.writes for t in more)
    )


def with_keywords(
    steps: Sequence[StepDict], guess: Sequence[StepDict], tools: Mapping[str, Tool]
) -> list[StepDict]:
    """A list of keywords, such as allergies, stays as the reader found it unless the model gives its name."""
    guessed, found = {step["tool"]: step[WITH] for step in guess}, list[StepDict]()
    given = {name_of(entry) for step in steps if has_entries(step) for entry in step[WITH]}
    for step in steps:
        if has_entries(step) and (tool := tools.get(str(step["tool"]))):
            lists = {p.name for p in tool.params.values() if p.many and options_of(p.item)} - given
            lost = [entry for entry in guessed.get(tool.name, ()) if name_of(entry) in lists]
            step = {"tool": tool.name, WITH: [*step[WITH], *lost]}
        found.append(step)
    return found


def falls_short(steps: Sequence[Mapping[str, Any]], tools: Mapping[str, Tool]) -> bool:
    """Whether a step lacks a plain value that it needs, so that the customer would be asked for it."""
    return any(
        param.required and not param.record and step.get(name) is None
        for step in steps
        if (tool := tools.get(str(step.get("tool"))))
        for name, param in tool.params.items()
    )


def is_empty_beside(
    steps: Sequence[Mapping[str, Any]], own: Sequence[Mapping[str, Any]], tools: Mapping[str, Tool]
) -> bool:
    """Whether the steps use nothing that the customer said, although the reader's `own` reads do."""

    def states(plan: Sequence[Mapping[str, Any]]) -> bool:
        return any(value for step in plan for name, value in step.items() if name != "tool")

    called = [tools.get(str(step.get("tool"))) for step in (*steps, *own)]
    only_reads = all(tool and not tool.writes for tool in called)
    return bool(steps) and only_reads and states(own) and not states(steps)


def has_second_request(reader: Reader, intent: str, second: str) -> bool:
    """Whether the message could hold one: it has another clause, or words for that intent."""
    joined = any(word.text in (*EVERYDAY["joints"], *",.?!;") for word in reader.message.words[:-1])
    return (
        joined
        or bool(reader.message.find(CUES["joining_endings"]))
        or pull(reader, second, [intent]) >= PLAIN
    )


def _has_place(reader: Reader) -> bool:
    return sum(tag.kind == "ordinal" and tag.wanted for tag in reader.message.values) == 1


def _point(step: dict[str, Any], slots: Sequence[Slot], reading: Reading, reader: Reader) -> None:
    """ "The second one" is the second on the customer's screen, which the reader knows best."""
    if len(slots) == 1 and _has_place(reader):
        place = next(tag for tag in reader.message.values if tag.kind == "ordinal")
        if covered(place.span, reading.used) and not reading.further and reading.stated.get(slots[0].path):
            picked = reading.stated[slots[0].path]
            step |= {slots[0].path: picked} if "among" not in str(picked) else {}


def is_for_a_write(
    reader: Reader, intent: Intent, edition: Edition, steps: Sequence[Mapping[str, Any]]
) -> bool:
    """Whether reads alone fall short: the message names the write, or another intent is there for looking."""
    vocabulary, read = reader.vocabulary, {str(step.get("tool")) for step in steps}
    writes = [tool for tool in edition.subset(intent.name).values() if tool.writes]
    verbs = {*vocabulary.aliases(intent.name), *(verb for tool in writes for verb in vocabulary.verbs(tool))}
    looking = (
        edition.subset(each.name) for each in edition.assistant.intents if not edition.can_write(each.name)
    )
    searches = all(name in edition.tools and edition.tools[name].params for name in read)
    named = bool(reader.message.find(cues_for(frozenset(verbs))))
    if wonders(reader.message, list(edition.subset(intent.name).values())):
        return False
    return bool(writes) and (searches or named or any(read <= tools.keys() for tools in looking))


def carried_on(
    steps: Sequence[Mapping[str, Any]], own: Sequence[Mapping[str, Any]], tools: Mapping[str, Tool]
) -> list[Mapping[str, Any]]:
    """The write of the reader's `own` plan, if the model's steps only find what that write takes."""
    planned = [tools.get(str(step.get("tool"))) for step in steps]
    writes = [step for step in own if (tool := tools.get(str(step.get("tool")))) and tool.writes]
    if len({step["tool"] for step in writes}) != 1 or not planned:
        return []
    write = tools[writes[0]["tool"]]
    feeds = all(
        tool and not tool.writes and write.selects.keys() & (tool.yields.keys() - tool.selects.keys())
        for tool in planned
    )
    if not feeds:
        return []
    searched = {kind for search in chain(write, list(tools.values()))[:-1] for kind in search.yields}
    fed = [name for name, param in write.params.items() if param.record and param.record.kind in searched]
    return [{name: value for name, value in step.items() if name not in fed} for step in writes]


def _is_empty(slot: Slot, value: Any, reader: Reader) -> bool:
    said = isinstance(value, str) and value.casefold() in reader.text.casefold()
    return (
        isinstance(value, str)
        and value not in slot.options
        and not (slot.param.required and said)
        and is_placeholder(value, said=said)
    )


def _correct(step: dict[str, Any], slots: Sequence[Slot], reading: Reading, reader: Reader) -> None:
    """A date or time that the customer ruled out is asked for.

    One that they never said gives way to theirs.
    """
    message = reader.message
    for slot in (slot for slot in slots if step.get(slot.path)):
        [kind], given = slot.kinds, str(step[slot.path])
        tags = [tag for tag in message.values if tag.kind in (kind, "period" if kind == "date" else "part")]
        own = next((t for t in tags for value in (t.value, t.past) if str(value).startswith(given)), None)
        unreadable = any(
            tag.value is None and tag.kind == kind and not _is_quoted(given, message.text[slice(*tag.span)])
            for tag in tags
        )
        # The model may have worked it out from more: "the day before my flight on Friday".
        plain = not (reading.unread or message.find(CUES["offsets"])) and all(
            tag.kind == kind and tag.wanted and tag.relation in ("", "onto", "from", "to") for tag in tags
        )
        if (own and not own.wanted) or (unreadable and slot.path in reading.unclear):
            del step[slot.path]
            step[UNCLEAR] = [*step.get(UNCLEAR, ()), slot.path]
        # The reader's times have no zone, so one of them cannot stand for a time that was given in UTC.
        elif (
            slot.path in reading.stated
            and plain
            and not (own or (kind == "time" and _IN_UTC.search(reader.text)))
        ):
            step[slot.path] = reading.stated[slot.path]


def _is_quoted(given: str, said: str) -> bool:
    """Whether the model's time is the one that the customer wrote with an offset, as in "15:00Z"."""
    try:
        return time.fromisoformat(given) == time.fromisoformat(said.upper())
    except ValueError:
        return False


def _correct_sums(step: dict[str, Any], slots: Sequence[Slot], reading: Reading, reader: Reader) -> None:
    """A sum with the customer's digits and another number of noughts is a slip: 10000 for 10만 원."""
    tags = [tag for tag in reader.message.values if tag.kind in ("amount", "number") and tag.value]
    if reader.seen.entries and reading.unread:
        return  # it may be worked out from a record
    if reading.unread and any(tag.kind == "number" and tag.value in (10, 100) for tag in tags):
        return  # it may be that many of them
    for slot in (slot for slot in slots if step.get(slot.path)):
        alike = {tag.value for tag in tags if _digits(tag.value) == _digits(step[slot.path])}
        meant = [tag.value for tag in tags if tag.value in alike and tag.kind == "amount" and tag.wanted]
        stated = reading.stated.get(slot.path)
        meant = [stated] if _digits(stated) == _digits(step[slot.path]) else meant
        if len(meant) == 1 and str(step[slot.path]) not in map(str, alike):
            step[slot.path] = to_jsonable_python(meant[0])


def _digits(number: Any) -> str:
    return str(number).rstrip("0")


def _complete(
    step: dict[str, Any], slots: Sequence[Slot], reading: Reading, reader: Reader, plan: str
) -> None:
    """Add what the customer plainly stated and the model left out.

    In a longer story, that may be on purpose.
    """
    if reading.unread or reading.doubtful:
        return
    for slot in slots:
        value, free = reading.stated.get(slot.path), "text" in slot.kinds and not (slot.options or slot.sort)
        if value is None or free or step.get(slot.path) is not None or slot.path in step.get(UNCLEAR, ()):
            continue
        if str(value).removesuffix(":00") not in plan and (
            slot.param.required or not reader.message.words[-1].sentence
        ):
            step[slot.path] = value
