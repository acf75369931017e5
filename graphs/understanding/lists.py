"""Steps for the tools that take the things of a list: "add two apples and a loaf, and remove the milk"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ...tools import Selector, Tool
from ...tools.definition.params import Param
from ...tools.dispatch.steps import UNCLEAR
from ..reading.words import PLAIN, Cues, Span
from .governing import LEFT_OUT, UNSAFE, Items
from .items import Part, parts_of
from .message import CORRECTING, PICKING
from .names import indexed
from .reader import Reader, selector
from .unread import unread_in
from .vocabulary import ITEMS, ROLES, Slot, content

_FAMILIES = [(Cues(each["words"]), each["roles"]) for each in ITEMS["tools"]]


class Listed(NamedTuple):
    steps: list[dict[str, Any]]
    used: list[Span]
    unread: list[str]
    whole: bool
    strikes: bool
    """With no steps, it has struck every thing off the open question."""


def list_takers(tools: Sequence[Tool]) -> list[Tool]:
    """Those that take records of one kind, if any of them adds, removes, counts or rules out such things."""
    takers = [tool for tool in tools if _fits(tool)]
    lists = any(_roles(t) or _params(t, refused=True) or _params(t)[0].fields for t in takers)
    return takers * lists


def _fits(tool: Tool) -> bool:
    wanted, refused = _params(tool), _params(tool, refused=True)
    kinds = [field.record for param in (*wanted, *refused) for field in param.leaves if field.record]
    return len(set(kinds)) == 1 and len(kinds) - len(refused) == len(wanted) <= 1 + ("swap" in _roles(tool))


def _params(tool: Tool, *, refused: bool = False) -> list[Param]:
    params = (p for p in tool.params.values() if p.mark != "latest" and any(f.record for f in p.leaves))
    return [p for p in params if (p.many and p.name.partition("_")[0] in ROLES["negative"]) == refused]


def _roles(tool: Tool) -> list[str]:
    return next((roles for words, roles in _FAMILIES if words.held_by(tool.name)), [])


class Listing:
    """One message as it is shared out among `list_takers`."""

    def __init__(self, reader: Reader, intent: str, tools: Sequence[Tool]) -> None:
        self.reader, self.intent, self.tools, self.message = reader, intent, tools, reader.message
        vocabulary = reader.vocabulary
        options = (slot.options.values() for tool in tools for slot in vocabulary.slots(tool, {}))
        self.known = vocabulary.known(intent)
        known = self.known.union(*(content(names) for each in options for names in each))
        cues = vocabulary.cues(*(tool for tool in tools if not _roles(tool)))
        parts = parts_of(self.message, indexed(self._spellings()), cues, {"ids": "listed"}, known)
        self.items = Items(self.message, parts, [tool.name for tool in tools])
        self.things = [thing for thing in self.items.things if thing.sort == "listed"]
        for number, thing in pairwise(parts):  # as in "two large colas"
            beside = self.message.request_of(number.span) == self.message.request_of(thing.span)
            is_free = number.is_a("number") and not (number.role or number.unit == "people" or thing.amount)
            if is_free and beside and thing in self.things:
                thing.amount = number
        self.used = [part.span for thing in self.things for part in (thing, thing.amount) if part]

    def read(self, usual: Tool | None) -> Listed | None:
        """The steps for each tool that is given things. None if it is to be read in the usual way."""
        message, reader, items = self.message, self.reader, self.items
        answers = reader.asked and not any(thing.role for thing in self.things)
        if not self.things or answers or message.places or message.find(PICKING["all"]):
            return None
        shares, steps, doubtful = self._shares(usual), [], False
        if not shares and message.in_question(self.things[0].span):
            return None
        calls = [(tool, call) for tool in shares for call in self._calls(tool, shares[tool])]
        for tool, call in calls:
            rest = tool.params.keys() - call.keys() - {param.name for param in _params(tool)}
            reading = reader.read(self.intent, [tool], only=rest, taken=self.used)
            held = {name: value for name, value in (reader.held(tool) or {}).items() if name in rest}
            steps.append(reading.steps(tool, held)[0] | call)
            self.used += [span for span in reading.used if span not in self.used and reading.stated]
            doubtful |= reading.doubtful or UNCLEAR in steps[-1]
        settled = [thing for share in shares.values() for thing in share]
        settled += [
            t for t in self.things if t.role in ("keep", "essential", "not") or (t.cue and t.cue.denied)
        ]
        self.used += [thing.cue.span for thing in settled if thing.cue]
        left = [
            part.span
            for part in (*items.things, *items.unread)
            if part not in settled and part.sort != "person"
        ]
        unread = [*map(message.quote, sorted(left)), *unread_in(message, [*self.used, *left], self.known)]
        whole = not (
            unread or doubtful or message.leftover(self.used, self.known, correcting=bool(reader.pending))
        )
        return Listed(steps, self.used, unread, whole, strikes=bool(shares))

    def _spellings(self) -> dict[Any, list[str]]:
        """Each record by its names, and by the last word of each, which several may share."""
        whole, partly, found = defaultdict(set), defaultdict(set), defaultdict(list)
        for kind in {kind for tool in self.tools for kind in tool.selects.values()}:
            for record in self.reader.records(kind):
                for name in self.reader.vocabulary.spellings(record):
                    whole[name.casefold()].add(record.id)
                    if (word := name.casefold().rpartition(" ")[2]).isalpha() and word not in PLAIN:
                        partly[word].add(record.id)
        for name, ids in (partly | whole).items():
            found["ids", tuple(sorted(ids))].append(name)
        return found

    def _shares(self, usual: Tool | None) -> dict[Tool, list[Part]]:
        """Each tool's things. One with no verb is for the tool that waits, or else for the one that adds."""
        items, swap, shares = self.items, self.items.swap(), defaultdict(list)
        waiting = next((tool for tool in self.tools if self.reader.held(tool) is not None), None)
        by_role = {role: tool for tool in reversed(self.tools) for role in (*_roles(tool), tool.name)}
        default = waiting or usual or by_role.get("") or (self.tools[0] if len(self.tools) == 1 else None)
        for thing in self.things:
            excepted = thing.cue and thing.cue.is_a("except")
            if not thing.role and (excepted or not self.message.tag("", None, thing.span).wanted):
                thing.role = "not"
            role = thing.role = ("instead", "add")[swap.index(thing)] if thing in swap else thing.role
            tool = by_role.get(role) if role and not (thing.cue and thing.cue.denied) else None
            if waiting and role in LEFT_OUT and any(_is_for(thing, line) for line in self._held(waiting)):
                shares[waiting].append(thing)  # it corrects the open question
                tool = tool if role in UNSAFE and tool is not waiting else None
            elif thing in swap and "swap" in by_role and not waiting:
                tool = by_role["swap"]
            elif items.beside(thing) and role not in LEFT_OUT and not items.is_ordered(thing):
                tool = None  # unread words may turn it round
            elif (
                default
                and not tool
                and (_params(default, refused=True) if role in LEFT_OUT else role in ("", "want"))
            ):
                tool = None if role == "want" and _roles(default) else default
            if tool:
                shares[tool].append(thing)
        return shares

    def _held(self, tool: Tool) -> list[Any]:
        """The things that the tool's open question lists."""
        held = self.reader.held(tool) or {}
        return next((held.get(param.name) for param in _params(tool) if param.many), None) or []

    def _calls(self, tool: Tool, things: list[Part]) -> Iterator[dict[str, Any]]:
        """The tool's arguments: once if it takes a list, and otherwise for each thing."""
        out = [thing for thing in things if thing.role in LEFT_OUT and thing.role not in _roles(tool)]
        wanted, earlier = _params(tool), self.reader.held(tool) or self.reader.last.get(tool.name, {})
        refused = {
            param.name: [
                *(earlier.get(param.name) or ()),
                *(selector(t.names["ids"], every=True) for t in out),
            ]
            for param in _params(tool, refused=True)
        }
        if len(wanted) != 1:
            pair = zip(wanted, sorted(things, key=lambda thing: thing.role != "instead"), strict=False)
            yield refused | {param.name: selector(thing.names["ids"], every=False) for param, thing in pair}
            return
        [param], held = wanted, self._held(tool)
        if tool is self.reader.search and param.many and out == things:  # it only narrows the last search
            held = earlier.get(param.name) or []
        lines = [self._line(tool, param, thing) for thing in things if thing not in out]
        if not param.many:
            for line, unclear in lines:
                prefix = f"{param.name}." * bool(param.fields)
                yield (
                    refused
                    | ({param.name: line} if param.fields else line)
                    | _asking(prefix + n for n in unclear)
                )
            return
        replaces = len(held) == 1 and self.message.words[0].text in CORRECTING and not things[0].role
        kept = [line for line in held if not (replaces or any(_is_for(thing, line) for thing in things))]
        chosen = [*kept, *(line if param.fields else line[param.name] for line, _ in lines)]
        paths = (f"{param.name}.{at}.{n}" for at, (_, names) in enumerate(lines, len(kept)) for n in names)
        if chosen or refused:
            yield refused | ({param.name: chosen} if chosen else {}) | _asking(paths)

    def _line(self, tool: Tool, param: Param, thing: Part) -> tuple[dict[str, Any], list[str]]:
        """A thing with what its own stretch of the message says of it, and the fields to ask for."""
        message = self.message
        fields = param.fields or ({param.name: param} if param.many else tool.params)
        slots = [s for s in self.reader.vocabulary.slots(tool, {}) if s.name in fields and not s.param.record]
        slots = [slot for slot in slots if param.fields or not slot.kinds.isdisjoint({"number", "option"})]
        others = [
            w.span for w in message.words if message.request_of(w.span) != message.request_of(thing.span)
        ]
        taken = [*others, *self.used]
        reading = self.reader.read(
            self.intent, [tool], only={slot.name for slot in slots}, taken=taken, held={param.name: None}
        )
        self.used += [span for span in reading.used if span not in taken]
        line = {path.rpartition(".")[2]: value for path, value in reading.stated.items() if value is not None}
        line |= {
            n: selector(thing.names["ids"], every=thing.role in UNSAFE)
            for n in fields
            if fields[n].record and fields[n] in param.leaves
        }
        unclear = [path.rpartition(".")[2] for path in reading.unclear]
        amount = _amount(thing.amount, slots) if thing.amount else {}
        if thing.amount and not amount:
            self.items.unread.append(thing.amount)
            return line, [*unclear, *(slot.name for slot in slots if "number" in slot.kinds)]
        return line | amount, unclear


def _amount(amount: Part, slots: Sequence[Slot]) -> dict[str, Any]:
    """The quantity and its unit, or nothing if these slots cannot hold them."""
    count, said = next((slot for slot in slots if "number" in slot.kinds), None), {amount.unit, amount.text}
    units = {slot.name: each for slot in slots for each, names in slot.options.items() if said & {*names}}
    number = float(amount.number) if amount.number % 1 else int(amount.number)
    if not count or (not units and amount.unit in (*ITEMS["measures"], "times")):
        return {}
    return {} if number % 1 and count.param.base is int else units | {count.name: number}


def _asking(paths: Iterable[str]) -> dict[str, list[str]]:
    return {UNCLEAR: listed} if (listed := list(paths)) else {}


def _is_for(thing: Part, line: Any) -> bool:
    chosen = [each for each in (line, *line.values()) if isinstance(each, dict) and "where" in each]
    return any(Selector.model_validate(each).record_id in thing.names["ids"] for each in chosen)
