"""What the model is shown. Only visible fields and the gist of earlier replies ever get here."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.records import visible
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.masking import mask_numbers
from ..definition.assistant import ENDINGS, Declaration, Intent
from ..definition.edition import Edition
from ..llm import ModelRequest
from ..reading import mask
from ..state import Memory, Turn
from .check import source_of
from .history import compact, gist, heard, is_private, is_usable
from .schema import describe_tools, plan_schema

FIRST_ROUND_CHARACTERS = 2_500
LATER_ROUND_CHARACTERS = 10_000

_prefixes: dict[tuple[Any, ...], str] = {}


def plan_request(
    turn: Turn,
    memory: Memory,
    edition: Edition,
    catalogue: Sequence[Record],
    now: datetime,
    follow: Iterable[Any] = (),
) -> ModelRequest:
    """`follow` holds the messages of a repair."""
    task, assistant = turn.task, edition.assistant
    intent, tools = assistant.by_name[task.intent], tuple(edition.tools[name] for name in task.tools)
    listed = frozenset(kind for name in task.catalogue for kind in edition.tools[name].yields)
    key = (assistant, edition.prompts, intent.name, tools, *task.catalogue.values())
    if (system := _prefixes.get(key)) is None:
        if len(_prefixes) > 500:
            _prefixes.clear()
        system = _prefixes[key] = _system(intent, tools, listed, catalogue, edition)
    # A slow model must leave time for the write that it plans, or for the declared plan.
    reserve = 1 + max((tool.timeout for tool in tools), default=0)
    seconds_left = edition.budget.seconds - turn.spent.seconds
    room = LATER_ROUND_CHARACTERS if turn.steps else FIRST_ROUND_CHARACTERS
    records = _records(memory.seen, tools, catalogue, room, edition)
    return ModelRequest(
        system=system,
        messages=(("user", _input(turn, memory, records, now, edition)), *follow),
        schema=plan_schema(tools, endings(assistant, intent.name, bool(tools)), bool(intent.prose), listed),
        timeout=max(seconds_left - reserve, seconds_left / 2),
    )


@lru_cache(maxsize=512)
def endings(assistant: Declaration, intent: str, has_tools: bool) -> tuple[str, ...]:
    others = (other.name for other in assistant.intents if other.name != intent and not other.handover)
    return (*(ending for ending in ENDINGS if has_tools or ending != "replan"), *others)


def _system(
    intent: Intent,
    tools: tuple[Tool, ...],
    listed: frozenset[str],
    catalogue: Sequence[Record],
    edition: Edition,
) -> str:
    words = edition.words_in("en")
    lines, shapes = describe_tools(tools, listed)
    selected = {p.record.kind for t in tools for p in t.params.values() if p.record and p.mark != "latest"}
    sources = {
        source.name for kind in selected - listed if (source := source_of(kind, tools)) and not source.params
    }
    others = endings(edition.assistant, intent.name, bool(tools))
    values = {
        "assistant": words.say("description").removesuffix(".") + ".",
        "description": words.say(f"intents.{intent.name}.description"),
        "instructions": words.say(f"intents.{intent.name}.instructions", default=""),
        "tools": lines,
        "shapes": shapes,
        "writes": any(tool.writes for tool in tools),
        "selects": bool(selected - listed),
        "lists": bool(selected & listed),
        "sources": sorted(sources),
        "prose": bool(intent.prose),
        "others": [
            (name, words.say(f"intents.{name}.description")) for name in others if name not in ENDINGS
        ],
        "catalogue": _table(
            (f"c{n}", record.kind, visible(record))
            for n, record in enumerate(catalogue, 1)
            if is_usable(record.kind, edition)
        ),
    }
    return mask_numbers(words.fill("planner.system", values))


def _input(turn: Turn, memory: Memory, records: str, now: datetime, edition: Edition) -> str:
    pending = [s for s in (turn.set_aside.steps if turn.set_aside else ()) if not is_private(s, edition)]
    done = [step for step in turn.steps if step.purpose != "refresh"]
    values = {
        "now": f"{now:%a %Y-%m-%d %H:%M}",
        "history": [f"{who}: {compact(text) if who == 'Customer' else text}" for who, text in memory.history],
        "records": records,
        "pending": "; ".join(gist(step, memory.seen, edition) for step in pending),
        "done": "; ".join(gist(step, memory.seen, edition) for step in done),
        "screened": turn.warned,
        "last": 0 < turn.task.rounds >= edition.budget.rounds - 1,
        "message": compact(heard(turn, memory.seen, edition)),
    }
    return mask(edition.words_in("en").fill("planner.input", values)).text


def _records(
    seen: SeenRecords, tools: Sequence[Tool], catalogue: Sequence[Record], room: int, edition: Edition
) -> str:
    """The newest records that this intent's tools deal in, as many as fit."""
    kinds = {kind: record for tool in tools for kind, record in (tool.selects | tool.yields).items()}
    only_latest = {p.record.kind for t in tools for p in t.params.values() if p.record and p.mark == "latest"}
    listed = {(record.kind, record.id) for record in catalogue}
    loaded = seen.load({kind: record for kind, record in kinds.items() if is_usable(kind, edition)})
    loaded = [(entry, record) for entry, record in loaded if (record.kind, record.id) not in listed]
    newest = {entry.kind: entry.n for entry, _ in loaded}
    loaded = [(e, record) for e, record in loaded if e.kind not in only_latest or e.n == newest[e.kind]]
    rows = []
    for entry, record in sorted(loaded, key=lambda pair: -pair[0].batch):
        fields = visible(record)
        size = len(compact(list(fields.values())))
        if size > LATER_ROUND_CHARACTERS:
            fields, size = {}, 0
        if rows and size > room:
            break
        room -= size + 6
        rows.append((f"#{entry.n}", entry.kind, fields))
    omitted = f"\n({len(loaded) - len(rows)} more; a filter reaches them)" if len(rows) < len(loaded) else ""
    return _table(rows) + omitted


def _table(rows: Iterable[tuple[str, str, Mapping[str, Any]]]) -> str:
    groups: dict[str, list[str]] = {}
    for ref, kind, fields in rows:
        groups.setdefault(f"{kind} [{', '.join(fields)}]", []).append(
            f"{ref} {compact(list(fields.values()))}"
        )
    return "\n".join(line for heading, lines in groups.items() for line in (heading, *lines))
