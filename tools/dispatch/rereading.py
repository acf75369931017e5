"""Reading a write's records again once it has its yes, so that it never runs on what they used to hold."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..definition.outcomes import Result
from ..definition.params import with_value
from ..definition.records import Record, records_in
from ..definition.tool import Tool
from .premises import OnClock, Premise, data_of, items_of
from .seen_records import SeenRecords, Source

Read = Callable[[Tool, Source], Awaitable[Result]]
Catalogues = Callable[[], Awaitable[Mapping[str, Sequence[Record]]]]
"""Gives the records of the task's catalogues, by the tool that lists them."""


@dataclass(frozen=True)
class Grounds:
    """What a write rests on besides its arguments, and the means to look at that again."""

    sources: Sequence[Sequence[Any]]
    """As `sources_of` gives them."""
    premises: Sequence[Premise]
    reads: Mapping[str, Tool]
    """Those that this caller may run now."""
    on_clock: OnClock
    may_have_moved: bool = False
    """An earlier write under the same yes, which read a record again, may have taken it out of its search."""


async def sources_of(records: Iterable[Record], seen: SeenRecords, catalogues: Catalogues) -> list[list[Any]]:
    """The kind, id and source of each record that a catalogue holds or a read returned, as JSON."""
    if not (keys := {(record.kind, record.id) for record in records}):
        return []
    listed = ((tool, record) for tool, held in (await catalogues()).items() for record in held)
    found = [(r.kind, r.id, Source(tool=tool)) for tool, r in listed if (r.kind, r.id) in keys]
    found += [(e.kind, e.data["id"], e.source) for e in seen.entries if e.source]
    return [[kind, id, source.model_dump()] for kind, id, source in found if (kind, id) in keys]


async def changes(
    tool: Tool, bound: dict[str, Any], grounds: Grounds, skip: Collection[str], call: Read
) -> dict[str, Any] | Result:
    """The arguments whose records are different by now, or why the write cannot go on."""
    origins = {(kind, id): source for kind, id, source in grounds.sources if source["tool"] in grounds.reads}
    current = bound
    for path, param, held in tool.slots(bound):
        if not (param.record and held) or param.mark == "latest" or path.partition(".")[0] in skip:
            continue
        records = list(param.each(param.parse(held)))
        before = param.dump(records if param.many else records[0])
        for at, record in enumerate(records):
            if (origin := origins.get((record.kind, record.id))) is None:
                continue
            found = await _as_it_is(record, Source.model_validate(origin), grounds, call)
            if isinstance(found, Result):
                return found
            records[at] = found
        if (after := param.dump(records if param.many else records[0])) != before:
            current = with_value(current, path, after)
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


async def _as_it_is(record: Record, source: Source, grounds: Grounds, call: Read) -> Record | Result:
    """What a full listing returns no more is gone, and what a search finds no more may have changed."""
    result = await call(read := grounds.reads[source.tool], source)
    if result.outcome in ("failed", "unknown"):
        return Result(outcome="failed")
    returned = () if result.data is None else records_in(read.result(result.data))
    if found := next((one for one in returned if (one.kind, one.id) == (record.kind, record.id)), None):
        return found
    if result.outcome == "partial" or (result.outcome == "ok" and source.args):
        return record if grounds.may_have_moved else Result(outcome="refused", reason="changed")
    return Result(outcome="refused", reason="not_found", values={"kind": record.kind})
