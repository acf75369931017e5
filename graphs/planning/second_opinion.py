"""What the reader makes of the message, beside what the model has planned for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Tool
from ...tools.dispatch.steps import UNCLEAR
from ..definition.assistant import Intent
from ..definition.edition import Edition
from ..understanding.choosing import chain
from ..understanding.message import CUES
from ..understanding.reader import Reader, Reading
from ..understanding.vocabulary import Slot, cues_for
from .entries import is_placeholder


def reconciled(
    steps: Sequence[Mapping[str, Any]], reader: Reader, intent: str, tools: Mapping[str, Tool]
) -> list[dict[str, Any]]:
    """The steps, with each date and time as the customer stated it, and no value that stands for none."""
    calls, found = Counter(str(step.get("tool")) for step in steps), []
    for step in map(dict, steps):
        if tool := tools.get(str(step.get("tool"))):
            slots = [slot for slot in reader.vocabulary.slots(tool, {}) if slot.path in tool.params]
            for slot in slots:
                if _is_empty(slot, step.get(slot.path), reader):
                    del step[slot.path]
            moments = [slot for slot in slots if slot.kinds in ({"date"}, {"time"}) and not slot.param.many]
            if moments and calls[tool.name] == 1 and reader.message.values:
                _settle(step, moments, reader.read(intent, [tool]), reader, steps)
        found.append(step)
    return found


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
        tool and not tool.writes and not write.selects.keys().isdisjoint(tool.yields) for tool in planned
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


def _settle(
    step: dict[str, Any],
    slots: Sequence[Slot],
    reading: Reading,
    reader: Reader,
    steps: Sequence[Mapping[str, Any]],
) -> None:
    message = reader.message
    for slot in slots:
        [kind], given = slot.kinds, str(step.get(slot.path) or "")
        tags = [tag for tag in message.values if tag.kind in (kind, {"date": "period", "time": "part"}[kind])]
        stated = {
            str(to_jsonable_python(value)): tag for tag in tags for value in (tag.value, tag.past) if value
        }
        own = next((tag for value, tag in stated.items() if given and value.startswith(given)), None)
        read = reading.stated.get(slot.path)
        # The model may have worked it out from more than the reader has read: "the day before my flight on
        # Friday".
        plain = (
            not reading.unread
            and all(tag.wanted and tag.relation in ("", "onto", "from", "to") for tag in tags)
            and not message.find(CUES["offsets"])
        )
        refused = (own and not own.wanted) or (
            slot.path in reading.unclear and any(tag.value is None and tag.kind == kind for tag in tags)
        )
        if given and refused:
            del step[slot.path]
            step[UNCLEAR] = [*step.get(UNCLEAR, ()), slot.path]
        elif read and given and not own and plain and all(tag.kind == kind for tag in tags):
            step[slot.path] = read
        elif read and not (given or reading.unread or slot.path in step.get(UNCLEAR, ())):
            # A date in a longer story may have been left out on purpose.
            is_asked_for = slot.param.required or not message.words[-1].sentence
            step |= {slot.path: read} if is_asked_for and read.removesuffix(":00") not in str(steps) else {}
