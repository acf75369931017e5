"""Reading a write's records again once it has its yes, so that it never runs on what they used to hold."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..definition.outcomes import Result
from ..definition.params import with_value
from ..definition.records import Record, as_stored, field_values, records_in
from ..definition.round_trip import argument
from ..definition.tool import Tool
from .premises import OnClock, Premise, data_of, items_of
from .seen_records import SeenRecords, Source

Key = tuple[str, str]
"""A record's kind and id."""
Read = Callable[[Tool, Source], Awaitable[Result]]
Catalogues = Callable[[], Awaitable[Mapping[str, Sequence[Record]]]]
"""Gives the records of the task's catalogues, by the tool that lists them."""
CHANGED = Result(outcome="refused", reason="changed")


@dataclass(frozen=True)
class Grounds:
    """What a write rests on besides its arguments, and the means to look at that again."""

    sources: Sequence[Sequence[Any]]
    """As `sources_of` gives them."""
    premises: Sequence[Premise]
    reads: Mapping[str, Tool]
    """Those that this caller may run now."""
    on_clock: OnClock
    just_returned: Collection[Key] = field(default_factory=set)
    """What an earlier write under the same yes has returned, and may have taken out of its search."""


def listings_of(kind: str, reads: Mapping[str, Tool]) -> list[Source]:
    return [Source(tool=read.name) for read in reads.values() if kind in read.yields and not read.params]


async def sources_of(
    tool: Tool, bound: dict[str, Any], seen: SeenRecords, catalogues: Catalogues, tools: Mapping[str, Tool]
) -> list[list[Any]]:
    """The kind, id and source of a write's records, and of those that their reads took, as JSON.

    The source is None for one that no read has returned, and that may stand as a write left it.
    """
    if not (keys := {(record.kind, record.id) for record in records_in(tool.parse(bound))}):
        return []
    found: dict[Key, Source | None] = {(e.kind, e.data["id"]): None for e in seen.entries if e.written}
    if not (tool.hooks_of("rule") or tool.hooks_of("check")):  # nothing judges them
        readable = {kind for read in tools.values() if not read.writes for kind in read.yields}
        found |= {key: None for key in keys if key[0] not in readable}
    for name, held in (await catalogues()).items():
        found |= dict.fromkeys(((record.kind, record.id) for record in held), Source(tool=name))
    found |= {(e.kind, e.data["id"]): e.source for e in seen.entries if e.source}
    wanted = sorted(keys & found.keys())
    for key in wanted:
        source = found[key]
        taken = set(field_values([source.args, source.after and source.after.args], "id")) if source else ()
        wanted += [other for other in found if other[1] in taken and other not in wanted]
    return [[*key, source.model_dump() if (source := found[key]) else None] for key in wanted]


def is_displaced(records: Iterable[Record], seen: SeenRecords) -> bool:
    """Whether another read has put something else under the id of one, so that it is no use repeating."""
    held = {(e.kind, e.data["id"]): e.data for e in seen.entries if e.displaced}
    return any(held[key] != as_stored(r) for r in records if (key := (r.kind, r.id)) in held)


def is_unreadable(
    records: Iterable[Record], sources: Sequence[Sequence[Any]], reads: Mapping[str, Tool]
) -> bool:
    origins = _origins(sources, reads)
    return any((r.kind, r.id) not in origins and not listings_of(r.kind, reads) for r in records)


async def changes(
    tool: Tool, bound: dict[str, Any], grounds: Grounds, skip: Collection[str], call: Read
) -> dict[str, Any] | Result:
    """The arguments whose records are different by now, or why the write cannot go on."""
    origins = _origins(grounds.sources, grounds.reads)
    current = await _current(tool, bound, skip, partial(_as_it_is, origins, grounds, call))
    if isinstance(current, Result):
        return current
    return {name: value for name, value in current.items() if value != bound[name]}


async def still_hold(
    grounds: Grounds, before: Mapping[str, Any], after: Mapping[str, Any], call: Read
) -> bool:
    for premise in grounds.premises:
        about, holds = premise.about, partial(premise.holds_of, on_clock=grounds.on_clock)
        if isinstance(about, Source):
            read = grounds.reads.get(about.tool)
            if not (read and holds(data_of(await call(read, about)))):
                return False
            continue
        old, new = items_of(before[about]), items_of(after[about])
        if any(holds(a) and not holds(b) for a, b in zip(old, new, strict=False)):
            return False
    return True


def _origins(sources: Sequence[Sequence[Any]], reads: Mapping[str, Tool]) -> dict[Key, Any]:
    return {(kind, id): source for kind, id, source in sources if source is None or source["tool"] in reads}


async def _current(
    tool: Tool,
    bound: dict[str, Any],
    skip: Collection[str],
    as_it_is: Callable[[Record], Awaitable[Record | Result]],
) -> dict[str, Any] | Result:
    current = bound
    for path, param, held in tool.slots(bound):
        if not (param.record and held) or param.mark == "latest" or path.partition(".")[0] in skip:
            continue
        records = list(param.each(param.parse(held)))
        before = argument(param, records if param.many else records[0])
        for at, record in enumerate(records):
            if isinstance(found := await as_it_is(record), Result):
                return found
            records[at] = found
        if (after := argument(param, records if param.many else records[0])) != before:
            current = with_value(current, path, after)
    return current


async def _as_it_is(
    origins: Mapping[Key, Any], grounds: Grounds, call: Read, record: Record
) -> Record | Result:
    """What a full listing returns no more is gone, and what a search finds no more may have changed."""
    key = record.kind, record.id
    origin = origins.get(key)
    sources = [Source.model_validate(origin)] if origin else listings_of(record.kind, grounds.reads)
    if not sources and key in origins:
        return record
    others = {each: source for each, source in origins.items() if each != key}
    if origin and (first := origin.get("after")):
        others |= _origins([[*key, first]], grounds.reads)

    async def taken(one: Record) -> Record | Result:
        """A read may only pick from a record that it was given, as the items of an order."""
        return await _as_it_is(others, grounds, call, one) if others.get((one.kind, one.id)) else one

    stop = CHANGED
    for source in sources:
        read = grounds.reads[source.tool]
        if isinstance(args := await _current(read, source.args, (), taken), Result):
            return args
        result = await call(read, source.model_copy(update={"args": args}))
        if result.outcome in ("failed", "unknown"):
            return Result(outcome="failed")
        returned = () if result.data is None else records_in(read.result(result.data))
        if found := next((one for one in returned if (one.kind, one.id) == key), None):
            return found
        if not (result.outcome == "partial" or (result.outcome == "ok" and source.args)):
            stop = Result(outcome="refused", reason="not_found", values={"kind": record.kind})
    return record if stop is CHANGED and key in grounds.just_returned else stop.model_copy()
