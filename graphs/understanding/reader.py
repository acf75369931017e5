"""Reading a message as steps for some tools, in the light of the conversation so far."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from itertools import takewhile
from typing import Any

from pydantic_core import to_jsonable_python

from ...tools import Record, Selector, Tool
from ...tools.definition.params import with_value
from ...tools.definition.records import visible_fields
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import UNCLEAR, Step
from ..reading import declined
from ..reading.tense import is_past
from ..reading.words import EVERYDAY, Span, covered
from .binding import Binding
from .following import additions, quoted, stories, stray
from .message import CUES, PICKING, Message
from .pointing import Pointed, Pointing
from .results import Results, fits
from .shifting import read_same, read_shift, read_unchanged
from .unread import unread_in
from .values import read_values
from .vocabulary import Slot, Vocabulary, cues_for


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
    _find_unsure: Callable[[], list[str]] = field(default=list, compare=False, repr=False)

    @property
    def unsure(self) -> list[str]:
        """The clauses that hold other words which it has not used. Few readings are ever asked for them."""
        return self._find_unsure()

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
    as_shown: Callable[[Record], Record] = lambda record: record
    """A record with its times on the clock that the customer sees them on."""

    @cached_property
    def message(self) -> Message:
        message = self.vocabulary.tagged(self.text, self.today)
        unsettled = any(tag.kind in ("date", "period") and not tag.value for tag in message.values)
        return self.vocabulary.tagged(self.text, self.today, self._day()) if unsettled else message

    def _day(self) -> date | None:
        """The day under discussion: that of a waiting step, of the last search, or of all its results."""
        calls = [(self.tools.get(step.tool), step.args) for step in self.pending]
        calls += [(self.search, self.last[self.search.name])] if self.search else []
        for tool, args in calls:
            for _, param, value in tool.slots(args) if tool else ():
                if param.base in (date, datetime) and isinstance(value, str):
                    return date.fromisoformat(value[:10])
        days = {each.date() for record in self.results if record.current for each in self.moments(record)[:1]}
        return days.pop() if len(days) == 1 else None

    @cached_property
    def search(self) -> Tool | None:
        """The read whose results are under discussion. A write that has run since ends that."""
        waiting = {step.tool for step in self.pending}
        ran = [self.tools.get(name) for name in reversed(list(self.last)) if name not in waiting]
        reads = [tool for tool in takewhile(lambda tool: tool and not tool.writes, ran) if tool]
        # While a write waits, a listing that has run since does not end the search that it came from.
        taken = {kind for name in waiting if name in self.tools for kind in self.tools[name].selects}
        feeding = (tool for tool in reads[:2] if tool.params and not taken.isdisjoint(tool.yields))
        return next(feeding, None) or next(iter(reads), None)

    @cached_property
    def results(self) -> list[Record]:
        kinds = self.search.yields if self.search else {}
        return [record for kind in list(kinds.values())[:1] for record in self.seen.newest_listing(kind)]

    def held(self, tool: Tool) -> dict[str, Any] | None:
        return next((dict(step.args) for step in self.pending if step.tool == tool.name), None)

    def asking(self, words: Iterable[str]) -> list[Span]:
        """Where the message has one of these words for an action, and neither declines nor thanks for it."""
        message = self.message
        spans = (s for s in message.find(cues_for(frozenset(words))) if not covered(s, message.thanks))
        return [span for span in spans if not declined(message.text, *span)]

    def records(self, kind: type[Record]) -> list[Record]:
        """Every record of a kind that is known, with the latest listing first."""
        loaded = (record for _, record in self.seen.load({kind.kind: kind}))
        listed = (record for record in self.catalogue if record.kind == kind.kind)
        return list(
            {record.id: record for record in (*self.seen.newest_listing(kind), *listed, *loaded)}.values()
        )

    def moments(self, record: Record) -> list[datetime]:
        """Those of its visible fields, as the customer sees them."""
        values = (getattr(self.as_shown(record), name) for name in visible_fields(type(record)))
        return [value for value in values if isinstance(value, datetime)]

    def read(
        self,
        intent: str,
        tools: Sequence[Tool],
        held: Mapping[str, Any] | None = None,
        only: Collection[str] | None = None,
        taken: Sequence[Span] = (),
    ) -> Reading:
        """Read the message for tools that run one after another.

        What a later one selects, an earlier finds. `only` names the parameters to read, if not all, and
        `taken` is what has been read for something else.
        """
        message, known = self.message, self.vocabulary.familiar(intent)
        reading = self._read(intent, tools, held, only, taken)
        if reading.whole and not reading.further:
            return reading
        # In "I saw Dr. Han last time, but book Dr. Park" the story must not replace the wish.
        refused = [tag.span for tag in message.values if not tag.wanted]
        for told in stories(message, reading.used, known):
            spans = [span for span in told if covered(span, reading.used) and not covered(span, refused)]
            rest = self._read(intent, tools, held, only, [*taken, *spans]) if spans else reading
            # What is past may go as soon as it has a rival. Any other clause only if nothing is lost.
            has_rival = any(reading.stated.get(path, value) != value for path, value in rest.stated.items())
            has_rival = has_rival or (bool(rest.stated) and len(rest.further) < len(reading.further))
            lost = {*reading.stated, *reading.unclear} - rest.stated.keys()
            if has_rival and (not lost or all(is_past(message.within(span)) for span in spans)):
                reading = replace(rest, unread=[*map(message.quote, spans), *rest.unread], whole=False)
                break
        return replace(
            reading, _find_unsure=lambda: quoted(message, stray(message, reading.used, known), reading.unread)
        )

    def _read(
        self,
        intent: str,
        tools: Sequence[Tool],
        held: Mapping[str, Any] | None,
        only: Collection[str] | None,
        taken: Sequence[Span],
    ) -> Reading:
        held = {
            **{name: value for tool in tools for name, value in (self.held(tool) or {}).items()},
            **(held or {}),
        }
        found = {kind for tool in tools[:-1] for kind in tool.yields}
        slots = list(
            {slot.path: slot for tool in tools for slot in self.vocabulary.slots(tool, held)}.values()
        )
        slots = [
            slot
            for slot in slots
            if only is None or not {slot.name, slot.path.partition(".")[0]}.isdisjoint(only)
        ]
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
            used=list(taken),
        )
        stated: dict[str, Any] = {}
        further: list[dict[str, Any]] = []
        missing = False
        awaits_text = any(slot.path == self.asked and "text" in slot.kinds for slot in plain)
        for slot in (slot for slot in slots if slot.param.record and slot.param.record.kind not in found):
            if so_far.get(slot.path) and awaits_text and not message.find(CUES["correcting"]):
                continue  # the name is the answer, although some record may hold it too
            pointed = self._pointed(slot, binding, so_far.get(slot.path))
            missing |= [] in pointed.groups  # a model may know the record by more than its fields
            chosen = [selector([r.id for r in group], every=pointed.every) for group in pointed.groups]
            binding.unclear += [slot.path] * pointed.unclear
            if chosen and additions(message) and self.asked != slot.path:  # "and the blue one too"
                earlier = [step.args.get(slot.path) for step in self.pending if step.tool == tools[-1].name]
                kept = [one for each in earlier if each for one in (each if slot.param.many else [each])]
                chosen = [*(one for one in kept if one not in chosen), *chosen]
            if chosen:
                stated[slot.path] = chosen if slot.param.many else chosen[0]
                further += [
                    {slot.path: other} for other in chosen[1:] if not slot.param.many and "." not in slot.path
                ]
        results = Results.of(self.results if self._takes_from_results(tools[-1]) else [], plain)
        results.read_names(binding)
        if len(results.records) > 1:
            results.read_choice(binding, self.pointing(type(results.records[0]), binding))
        anchor = self._anchor(slots, {**so_far, **stated})
        if anchor:
            read_shift(binding, anchor)
        read_unchanged(binding)
        read_values(binding)
        if anchor:
            read_same(binding, anchor)
        results.settle(binding)
        stated |= to_jsonable_python(binding.values)
        carried |= results.shared({**so_far, **stated})
        correcting = bool(self.pending or self.search)
        used = [*binding.used, *(tag.span for tag in message.values if tag.kind == "corrected")]
        if self.search in tools and not tools[-1].writes:
            details = message.find(CUES["more_about"])
            used += [span for span in message.find(CUES["widening"]) if not covered(span, details)]
        used += self._declined_writes(intent, tools)
        unread = unread_in(message, used, known)
        left = message.leftover(used, known, correcting=correcting)
        whole = not (unread or left or missing or binding.doubtful or binding.unclear)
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
            as_shown=self.as_shown,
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
        previous = previous if held else self._just_made(kind) or previous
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

    def _anchor(self, slots: Sequence[Slot], args: Mapping[str, Any]) -> datetime | None:
        """The moment of the one record that the first tool is about, if it has one moment."""
        slot = next((slot for slot in slots if slot.param.record), None)
        if slot is None or slot.param.record is None or slot.param.many:
            return None
        held = args.get(slot.path)
        chosen = Selector.model_validate(held).record_id if isinstance(held, dict) else None
        records = [r for r in self.records(slot.param.record) if (r.id == chosen if held else r.current)]
        moments = [moment for record in records for moment in self.moments(record)]
        return moments[0] if len(moments) == 1 else None

    def _just_made(self, kind: type[Record]) -> str | None:
        """The id of the record that the last step made or changed, which is what "that" then means."""
        last = self.tools.get(next(reversed(list(self.last)), ""))
        made = self.seen.newest_listing(kind) if last and last.writes and kind.kind in last.yields else []
        return made[0].id if len(made) == 1 else None

    def _declined_writes(self, intent: str, tools: Sequence[Tool]) -> list[Span]:
        """In "don't cancel, just move it", the first part asks nothing of these tools."""
        message = self.message
        verbs = frozenset(
            v for tool in self.tools.values() if tool.writes for v in self.vocabulary.verbs(tool)
        )
        if not any(
            t.writes for t in self.vocabulary.intents.get(intent, tools)
        ):  # beside a read, any word for a write will do
            writing = (name for name, own in self.vocabulary.intents.items() if any(t.writes for t in own))
            verbs |= {*self.vocabulary.aliases(*writing)}
        verbs -= {verb for tool in tools if tool.writes for verb in self.vocabulary.verbs(tool)}
        spans = [span for span in message.find(cues_for(verbs)) if declined(message.text, *span)]
        near = (
            word
            for span in spans
            for word in (*message.before(span)[:2], *message.within(span), *message.after(span)[:1])
            if covered(word.span, spans) or word.text.startswith(tuple(EVERYDAY["declining"]))
        )
        return [word.span for word in near]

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
            if fits(s, searched.get(s.path)) and (s.param.required or not again)
        }


def selector(ids: Sequence[str], *, every: bool) -> dict[str, Any]:
    chosen = Selector.of(ids[0]) if len(ids) == 1 else Selector(among=list(ids), all=every)
    return chosen.model_dump(exclude_defaults=True)
