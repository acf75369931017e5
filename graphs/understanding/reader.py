"""Reading a message as steps for some tools, in the light of the conversation so far."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Record, Selector, Tool
from ...tools.definition.params import with_value
from ...tools.definition.records import visible_fields
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import UNCLEAR, Step
from ..reading.words import Span
from .binding import Binding
from .message import CUES, PICKING, Message
from .pointing import Pointed, Pointing
from .vocabulary import Slot, Vocabulary


@dataclass
class Reading:
    """What a message says to some tools, and what it says besides."""

    stated: dict[str, Any]
    """By path, the values that the message itself gives, as JSON. None takes one back."""
    further: list[dict[str, Any]]
    """If it names several records for a parameter that takes one, what differs for each further call."""
    unclear: list[str]
    used: list[Span]
    unread: list[str]
    """The values, conditions and exceptions that it has not used, in the customer's words."""
    whole: bool
    """It is sure of every value, and no word is left that could mean something else."""
    carried: dict[str, Any] = field(default_factory=dict)
    """Values that the search under discussion, or the records that it found, have under the same name."""
    places: dict[str, Span] = field(default_factory=dict)
    doubtful: bool = False

    def steps(self, tool: Tool, held: Mapping[str, Any]) -> list[dict[str, Any]]:
        """The calls of a tool: what is stated, over what was `held`, over what is carried."""
        args: dict[str, Any] = {
            name: value for name, value in self.carried.items() if name in tool.params
        } | dict(held)
        own = [path for path in (*self.stated, *self.unclear) if tool.param_at(path)]
        for path in own:
            args = with_value(args, path, self.stated.get(path))
        unclear = {UNCLEAR: paths} if (paths := [path for path in self.unclear if path in own]) else {}
        step = {
            "tool": tool.name,
            **{name: value for name, value in args.items() if value is not None},
            **unclear,
        }
        return [step, *(step | more for more in self.further if more.keys() <= tool.params.keys())]


@dataclass(frozen=True)
class Reader:
    text: str
    today: date
    vocabulary: Vocabulary
    tools: Mapping[str, Tool]
    label: Callable[[Record], str]
    seen: SeenRecords
    catalogue: Sequence[Record]
    last: Mapping[str, Mapping[str, Any]]
    """Each tool's last arguments, oldest first."""
    pending: Sequence[Step]
    asked: str = ""
    """The path of the parameter that the customer has just been asked for."""

    @cached_property
    def message(self) -> Message:
        return self.vocabulary.tagged(self.text, self.today)

    @cached_property
    def search(self) -> Tool | None:
        """The read whose results are under discussion. A write that has run since ends that."""
        waiting = {step.tool for step in self.pending}
        tool = next((self.tools.get(name) for name in reversed(list(self.last)) if name not in waiting), None)
        return tool if tool and not tool.writes else None

    @cached_property
    def results(self) -> list[Record]:
        kinds = self.search.yields if self.search else {}
        return [record for kind in list(kinds.values())[:1] for record in self.seen.newest_listing(kind)]

    def held(self, tool: Tool) -> dict[str, Any] | None:
        return next((dict(step.args) for step in self.pending if step.tool == tool.name), None)

    def records(self, kind: type[Record]) -> list[Record]:
        """Every record of a kind that is known, with the latest listing first."""
        loaded = (record for _, record in self.seen.load({kind.kind: kind}))
        listed = (record for record in self.catalogue if record.kind == kind.kind)
        return list(
            {record.id: record for record in (*self.seen.newest_listing(kind), *listed, *loaded)}.values()
        )

    def read(self, intent: str, tools: Sequence[Tool], held: Mapping[str, Any] | None = None) -> Reading:
        """Read the message for tools that run one after another.

        What a later one selects, an earlier finds.
        """
        held = {
            **{name: value for tool in tools for name, value in (self.held(tool) or {}).items()},
            **(held or {}),
        }
        found = {kind for tool in tools[:-1] for kind in tool.yields}
        slots = list(
            {slot.path: slot for tool in tools for slot in self.vocabulary.slots(tool, held)}.values()
        )
        plain = [slot for slot in slots if not slot.param.record]
        known, message = self.vocabulary.known(intent), self.message
        so_far = {path: value for tool in tools for path, _, value in tool.slots(held)}
        carried = self._carried(tools, plain)
        binding = Binding(
            message,
            plain,
            self.today,
            carried | {p: v for p, v in so_far.items() if v is not None},
            self.asked,
            known,
            self.vocabulary.currency,
        )
        stated: dict[str, Any] = {}
        further: list[dict[str, Any]] = []
        for slot in (slot for slot in slots if slot.param.record and slot.param.record.kind not in found):
            pointed = self._pointed(slot, binding, so_far.get(slot.path))
            chosen = [_selector(group, every=pointed.every) for group in pointed.groups]
            binding.unclear += [slot.path] * pointed.unclear
            if chosen:
                stated[slot.path] = chosen if slot.param.many else chosen[0]
                further += [
                    {slot.path: other} for other in chosen[1:] if not slot.param.many and "." not in slot.path
                ]
        if self._takes_from_results(tools[-1]):
            binding.values |= self._from_results(binding, plain)
        binding.read()
        stated |= to_jsonable_python(binding.values)
        if self._takes_from_results(tools[-1]):
            carried |= self._agreed(plain, {**so_far, **stated})
        correcting = bool(self.pending or self.search)
        used = [*binding.used, *(tag.span for tag in message.values if tag.kind == "corrected")]
        if self.search in tools and not tools[-1].writes:
            used += message.find(CUES["widening"])
        unread = message.unread(used, known)
        left = message.leftover(used, known, correcting=correcting)
        whole = not (unread or left or binding.doubtful or binding.unclear)
        return Reading(
            stated, further, binding.unclear, used, unread, whole, carried, binding.places, binding.doubtful
        )

    def pointing(self, kind: type[Record], binding: Binding, previous: str | None = None) -> Pointing:
        on_screen = self.asked or (self.search and kind.kind in self.search.yields) or self.pending
        shown = [record for record in self.seen.newest_listing(kind) if record.current] if on_screen else []
        own_moment = any(not slot.kinds.isdisjoint({"date", "time", "moment"}) for slot in binding.slots)
        return Pointing(
            self.message,
            self.vocabulary,
            self.label,
            self.today,
            binding.known,
            list(binding.used),
            shown,
            previous,
            own_moment,
        )

    def _pointed(self, slot: Slot, binding: Binding, held: Any) -> Pointed:
        kind = slot.param.record
        assert kind
        earlier = [
            held,
            *(
                value
                for args in [args for args in self.last.values() if args][-1:]
                for value in args.values()
            ),
        ]
        ids = (
            Selector.model_validate(value).record_id
            for value in earlier
            if isinstance(value, dict) and "where" in value
        )
        previous = next((each for each in ids if each and self.seen.handle(kind.kind, each)), None)
        records, pointing = self.records(kind), self.pointing(kind, binding, previous)
        if held and not self.message.find(PICKING["other"]):
            pointing = replace(pointing, previous=None)
        if held and previous and self.asked != slot.path:  # it is settled, so a date is for something else
            pointing = replace(
                pointing,
                taken=[*pointing.taken, *(t.span for t in self.message.values if pointing.has_own_moment)],
            )
        elif self.asked == slot.path:
            pointing = replace(pointing, has_own_moment=False, previous=None)
        pointed = pointing.at(kind, records) if records else Pointed()
        # A record that is only held while its question is open has not been chosen.
        pointed.unclear |= bool(previous and held and self.asked == slot.path and not pointed.groups)
        binding.used += pointed.used
        for tag in pointed.tags:
            binding.use(tag)
        return pointed

    def _takes_from_results(self, tool: Tool) -> bool:
        """A search's results give values to another tool, unless that tool changes such records."""
        search = self.search
        return bool(
            search
            and search is not tool
            and search.params
            and tool.writes
            and tool.selects.keys().isdisjoint(search.yields)
        )

    def _carried(self, tools: Sequence[Tool], slots: Sequence[Slot]) -> dict[str, Any]:
        searched = self.last[self.search.name] if self.search else {}
        again = self.search in tools  # a new search keeps only what it cannot do without
        return {
            s.path: searched[s.path]
            for s in slots
            if _fits(s, searched.get(s.path)) and (s.param.required or not again)
        }

    def _from_results(self, binding: Binding, slots: Sequence[Slot]) -> dict[str, Any]:
        """Where the message picks one of the results, what it has for the slots that share a field's name."""
        if len(self.results) < 2:
            return {}
        kind = type(self.results[0])
        names = [
            s
            for s in slots
            if s.path in visible_fields(kind) and len({str(getattr(r, s.path)) for r in self.results}) > 1
        ]
        texts = [slot.path for slot in names if "text" in slot.kinds]
        moments = [tag.span for tag in self.message.values if tag.kind not in ("ordinal", "number")]
        pointing = replace(
            self.pointing(kind, binding),
            known={*binding.known, *self.vocabulary.field_words(kind)},
            taken=moments,
            only_fields=texts,
        )
        pointed = pointing.at(kind, self.results) if names else Pointed()
        if len(pointed.groups) != 1 or not pointed.groups[0] or pointed.every:
            return {}
        values = {s.path: value for s in names if _fits(s, value := _shared(pointed.groups[0], s.path))}
        if not (
            picked := {
                path: value
                for path, value in values.items()
                if path in texts or not pointed.used or not texts
            }
        ):
            return {}
        binding.used += pointed.used
        for tag in pointed.tags:
            binding.use(tag)
        return picked

    def _agreed(self, slots: Sequence[Slot], given: Mapping[str, Any]) -> dict[str, Any]:
        """The values that all the results share, of those that fit what has been given."""
        records = self.results
        fields = visible_fields(type(records[0])) if records else ()
        # A count on a result says how many there are, and not how many are wanted.
        slots = [slot for slot in slots if "number" not in slot.kinds or "amount" in slot.kinds]
        for path, value in given.items():
            if path in fields and value is not None:
                records = [record for record in records if _shared([record], path) == value] or records * (
                    path != self._subject(slots)
                )
        return {
            s.path: value for s in slots if s.path in fields and _fits(s, value := _shared(records, s.path))
        }

    def _subject(self, slots: Sequence[Slot]) -> str:
        return next(
            (slot.path for slot in slots if "text" in slot.kinds and slot.sort in ("name", "title")), ""
        )


def _shared(records: Sequence[Record], name: str) -> Any:
    values = [to_jsonable_python(getattr(record, name)) for record in records]
    return values[0] if values and all(value == values[0] for value in values) else None


def _fits(slot: Slot, value: Any) -> bool:
    with suppress(ValueError):
        return value is not None and slot.param.parse(value) is not None
    return False


def _selector(records: Sequence[Record], *, every: bool) -> dict[str, Any]:
    selector = (
        Selector.of(records[0].id)
        if len(records) == 1
        else Selector(among=[r.id for r in records], all=every)
    )
    return selector.model_dump(exclude_defaults=True)
