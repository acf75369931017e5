"""What the model is shown. Only visible fields and the gist of earlier replies ever get here."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.records import visible
from ..definition.assistant import ENDINGS, Assistant
from ..llm import ModelRequest
from ..reading import mask
from ..runtime.run import Run
from .history import compact, gist, heard, is_usable
from .schema import describe_tools, plan_schema

FIRST_ROUND_CHARACTERS = 2_500
LATER_ROUND_CHARACTERS = 10_000

_prefixes: dict[tuple[Any, ...], str] = {}


def plan_request(run: Run, catalogue: Sequence[Record], *, follow: Iterable[Any] = ()) -> ModelRequest:
    tools = tuple(run.registry[name] for name in run.turn.tools)
    key = (run.assistant, run.turn.versions["prompts"], run.turn.intent, tools, *run.turn.catalogue.values())
    if (system := _prefixes.get(key)) is None:
        if len(_prefixes) > 500:
            _prefixes.clear()
        system = _prefixes[key] = _system(run, tools, catalogue)
    # A slow model must leave time for the write that it plans, or for the declared plan.
    reserve = 1 + max((tool.timeout for tool in tools), default=0)
    return ModelRequest(
        system=system,
        messages=(("user", _input(run, tools, catalogue)), *follow),
        schema=plan_schema(
            tools, endings(run.assistant, run.turn.intent, bool(tools)), bool(run.intent.prose), _listed(run)
        ),
        timeout=max(run.seconds_left - reserve, run.seconds_left / 2),
    )


@lru_cache(maxsize=512)
def endings(assistant: Assistant, intent: str, has_tools: bool) -> tuple[str, ...]:
    others = (other.name for other in assistant.intents if other.name != intent and not other.handover)
    return (*(ending for ending in ENDINGS if has_tools or ending != "replan"), *others)


def source_of(kind: str, tools: Iterable[Tool]) -> Tool | None:
    """The read that lists this kind of record without being told anything."""
    reads = [
        t
        for t in tools
        if not t.writes and kind in t.yields and not any(p.required for p in t.params.values())
    ]
    return min(reads, key=lambda tool: len(tool.params), default=None)


def _listed(run: Run) -> frozenset[str]:
    return frozenset(kind for name in run.turn.catalogue for kind in run.registry[name].yields)


def _system(run: Run, tools: tuple[Tool, ...], catalogue: Sequence[Record]) -> str:
    intent, words = run.intent, run.assistant.wordings[run.turn.versions["prompts"], "en"]
    lines, shapes = describe_tools(tools, _listed(run))
    selected = {p.record.kind for t in tools for p in t.params.values() if p.record and p.mark != "latest"}
    sources = {
        source.name
        for kind in selected - _listed(run)
        if (source := source_of(kind, tools)) and not source.params
    }
    others = endings(run.assistant, intent.name, bool(tools))
    values = {
        "assistant": words.say("description").removesuffix(".") + ".",
        "description": words.say(f"intents.{intent.name}.description"),
        "instructions": words.say(f"intents.{intent.name}.instructions", default=""),
        "tools": lines,
        "shapes": shapes,
        "writes": any(tool.writes for tool in tools),
        "selects": bool(selected - _listed(run)),
        "lists": bool(selected & _listed(run)),
        "sources": sorted(sources),
        "prose": bool(intent.prose),
        "others": [
            (name, words.say(f"intents.{name}.description")) for name in others if name not in ENDINGS
        ],
        "catalogue": _table(
            (f"c{n}", record.kind, visible(record))
            for n, record in enumerate(catalogue, 1)
            if is_usable(run, record.kind)
        ),
    }
    return words.say("planner.system", values=values)


def _input(run: Run, tools: Sequence[Tool], catalogue: Sequence[Record]) -> str:
    turn = run.turn
    values = {
        "now": f"{run.now:%a %Y-%m-%d %H:%M}",
        "history": [
            f"{who}: {compact(text) if who == 'Customer' else text}" for who, text in run.memory.history
        ],
        "records": _records(run, tools, catalogue),
        "pending": "; ".join(gist(step, run) for step in turn.carried),
        "done": "; ".join(gist(step, run) for step in turn.steps),
        "screened": turn.screened,
        "last": turn.rounds > 0 and turn.rounds + 1 >= run.assistant.budget.rounds,
        "message": compact(heard(run)),
    }
    return mask(
        run.assistant.wordings[turn.versions["prompts"], "en"].say("planner.input", values=values)
    ).text


def _records(run: Run, tools: Sequence[Tool], catalogue: Sequence[Record]) -> str:
    """The newest records that this intent's tools deal in, as many as fit."""
    kinds = {kind: record for tool in tools for kind, record in (tool.selects | tool.yields).items()}
    only_latest = {p.record.kind for t in tools for p in t.params.values() if p.record and p.mark == "latest"}
    listed = {(record.kind, record.id) for record in catalogue}
    loaded = run.memory.known.load({kind: record for kind, record in kinds.items() if is_usable(run, kind)})
    loaded = [(entry, record) for entry, record in loaded if (record.kind, record.id) not in listed]
    newest = {entry.kind: entry.n for entry, _ in loaded}
    loaded = [(e, record) for e, record in loaded if e.kind not in only_latest or e.n == newest[e.kind]]
    room, rows = LATER_ROUND_CHARACTERS if run.turn.steps else FIRST_ROUND_CHARACTERS, []
    for entry, record in sorted(loaded, key=lambda pair: -pair[0].batch):
        fields = {} if entry.hidden else visible(record)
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
