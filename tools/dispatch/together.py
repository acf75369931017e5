"""What the earlier writes under one yes mean for the next."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..definition.params import with_value
from ..definition.records import as_stored, records_in
from ..definition.tool import Tool
from .binding import Pool
from .steps import Step


def as_left_by(
    earlier: Sequence[Step], tool: Tool, bound: dict[str, Any], pool: Pool, tools: Mapping[str, Tool]
) -> dict[str, Any]:
    """The arguments with each record as an earlier write of this turn has returned it."""
    written = {n for step in earlier if step.tool in tools and tools[step.tool].writes for n in step.found}
    newer = {(entry.kind, entry.data["id"]): entry.data for entry in pool.seen.entries if entry.n in written}
    for path, param, held in tool.slots(bound) if newer else ():
        if param.record and held:
            items = [newer.get((param.record.kind, item["id"]), item) for item in param.each(held)]
            bound = with_value(bound, path, items if param.many else items[0])
    return bound


def just_returned(earlier: Sequence[Step], pool: Pool, tools: Mapping[str, Tool]) -> set[tuple[str, str]]:
    """The records that the last write to touch them has just returned, and not merely passed back."""
    current = set[tuple[str, str]]()
    for step in earlier:
        if not ((by := tools.get(step.tool)) and by.writes and step.result and step.result.attempts):
            continue
        given = {(r.kind, r.id): as_stored(r) for r in records_in(by.parse(step.bound or {}))}
        returned = {
            (e.kind, e.data["id"]): e.data for e in pool.seen.entries if e.fresh and e.n in step.found
        }
        current = (current - given.keys()) | {key for key, data in returned.items() if data != given.get(key)}
    return current


def shares_a_record(
    earlier: Sequence[Step], tool: Tool, bound: dict[str, Any], tools: Mapping[str, Tool]
) -> bool:
    """Whether an earlier write of this turn took one of the same records."""

    def taken(by: Tool, args: dict[str, Any]) -> set[tuple[str, str]]:
        return {(record.kind, record.id) for record in records_in(by.parse(args))}

    writes = ((by, s.bound) for s in earlier if s.bound and (by := tools.get(s.tool)) and by.writes)
    return any(taken(by, args) & taken(tool, bound) for by, args in writes)
