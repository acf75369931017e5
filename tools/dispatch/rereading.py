"""Reading a write's records again once it has its yes, so that it never runs on what they used to hold."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..definition.outcomes import Result
from ..definition.params import with_value
from ..definition.records import Record, records_in
from ..definition.tool import Tool
from .seen_records import SeenRecords, Source


class Origin(NamedTuple):
    """A record, and the read that returned it."""

    kind: str
    id: str
    read: Tool
    source: Source
    may_have_moved: bool
    """An earlier write under the same yes, which read it again, may have taken it out of its search."""


def sources_of(records: Iterable[Record], seen: SeenRecords) -> list[list[Any]]:
    """The kind, id and source of each record that a read returned, as JSON."""
    keys = {(record.kind, record.id) for record in records}
    entries = (entry for entry in seen.entries if (entry.kind, entry.data["id"]) in keys)
    return [[entry.kind, entry.data["id"], entry.source.model_dump()] for entry in entries if entry.source]


def origins(
    sources: Iterable[Sequence[Any]], tools: Mapping[str, Tool], scopes: frozenset[str], *, follows: bool
) -> list[Origin]:
    """Those of `sources` that this caller may read now."""
    return [
        Origin(kind, id, read, Source.model_validate(source), follows)
        for kind, id, source in sources
        if (read := tools.get(source["tool"])) and not read.writes and read.scopes <= scopes
    ]


async def changes(
    tool: Tool,
    bound: dict[str, Any],
    known: Sequence[Origin],
    skip: Collection[str],
    call: Callable[[Tool, Source], Awaitable[Result]],
) -> dict[str, Any] | Result:
    """The arguments whose records are different by now, or why the write cannot go on."""
    by_key, current = {(origin.kind, origin.id): origin for origin in known}, bound
    results: dict[str, Result] = {}
    for path, param, held in tool.slots(bound):
        if not (param.record and held) or param.mark == "latest" or path.partition(".")[0] in skip:
            continue
        records = list(param.each(param.parse(held)))
        before = param.dump(records if param.many else records[0])
        for at, record in enumerate(records):
            if (origin := by_key.get((record.kind, record.id))) is None:
                continue
            if (key := origin.source.model_dump_json()) not in results:
                results[key] = await call(origin.read, origin.source)
            if isinstance(found := _as_it_is(record, origin, results[key]), Result):
                return found
            records[at] = found
        if (after := param.dump(records if param.many else records[0])) != before:
            current = with_value(current, path, after)
    return {name: value for name, value in current.items() if value != bound[name]}


def _as_it_is(record: Record, origin: Origin, result: Result) -> Record | Result:
    """What a full listing returns no more is gone, and what a search finds no more may have changed."""
    if result.outcome in ("failed", "unknown"):
        return Result(outcome="failed")
    returned = () if result.data is None else records_in(origin.read.result(result.data))
    if found := next((one for one in returned if (one.kind, one.id) == (record.kind, record.id)), None):
        return found
    if result.outcome == "partial" or (result.outcome == "ok" and origin.source.args):
        return record if origin.may_have_moved else Result(outcome="refused", reason="changed")
    return Result(outcome="refused", reason="not_found", values={"kind": record.kind})
