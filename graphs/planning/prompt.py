"""What the model is shown. Only visible fields and the gist of earlier replies ever get here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from ...tools import Record, Tool
from ...tools.definition.annotations import is_figure
from ...tools.definition.records import visible
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.seen_records import Entry
from ...tools.dispatch.steps import Step
from ...tools.masking import mask_numbers
from ..definition.assistant import ENDINGS, Declaration, Intent
from ..definition.edition import Edition
from ..definition.plans import DROP, StepDict
from ..llm import ModelRequest
from ..reading import mask
from ..state import Memory, Task, Turn
from ..understanding.choosing import source_of
from .conditions import testable
from .entries import field_names
from .history import compact, gist, heard, is_private, is_usable
from .notation import KEEP, Notation, in_short
from .record_table import in_columns, table, without_translations
from .schema import describe_tools, plan_schema, proposed
from .worked_examples import Example, worked_examples

WORDING = 2
"""Goes up when requests are written differently, so that a replay knows which it cannot make again."""
MOST_TOOLS = 20
FIRST_ROUND_CHARACTERS = 2_500
LATER_ROUND_CHARACTERS = 10_000

_prefixes: dict[tuple[Any, ...], str] = {}


def offered(task: Task, edition: Edition, scopes: frozenset[str]) -> dict[str, tuple[Tool, ...]]:
    """By intent, the tools that the model is shown: the task's, and others while it is only a guess."""
    shown = {task.intent: tuple(edition.tools[name] for name in task.tools)}
    declared = [intent.name for intent in edition.assistant.intents]
    if task.route.sure or task.rounds or task.intent not in declared:
        return shown
    for name in (
        name
        for name in dict.fromkeys((*task.route.likely, *task.route.guesses, *declared))
        if name in declared
    ):
        tools = tuple(tool for tool in edition.subset(name).values() if tool.scopes <= scopes)
        if (
            tools
            and name not in task.tried
            and len({tool for each in (*shown.values(), tools) for tool in each}) <= MOST_TOOLS
        ):
            shown[name] = tools
    # In the order of their declaration, so that every guess shares one cached prefix.
    return {name: shown[name] for name in declared if name in shown}


def examples_for(shown: Mapping[str, tuple[Tool, ...]], edition: Edition) -> list[Example]:
    most = 3 if len(shown) == 1 else 1 + (len(shown) < 4)
    intents, vocabulary = edition.assistant.by_name, edition.vocabulary
    found = [
        each
        for name, tools in shown.items()
        if tools
        for each in worked_examples(vocabulary, intents[name], tools, most)
    ]
    # One is enough to show that a step may have no entries.
    bare = [each for each in found if not each.values]
    return [each for each in found if each.values or each is bare[0]]


def notation_for(task: Task, shown: Mapping[str, tuple[Tool, ...]], edition: Edition) -> Notation:
    assistant, tools = edition.assistant, _tools_in(shown)
    talks = bool(assistant.by_name[task.intent].prose)
    # Where the model picks among intents, naming the guess would only bias it.
    then = endings(assistant, task.intent if len(shown) == 1 else "", bool(tools))
    then = (name for name in then if not shown.get(name) or (assistant.by_name[name].prose and not talks))
    return Notation(tuple(tool.name for tool in tools), tuple(then), talks, _conditional(assistant, tools))


def _tools_in(shown: Mapping[str, tuple[Tool, ...]]) -> tuple[Tool, ...]:
    return tuple(dict.fromkeys(tool for tools in shown.values() for tool in tools))


def plan_request(
    turn: Turn,
    memory: Memory,
    edition: Edition,
    catalogue: Sequence[Record],
    now: datetime,
    shown: Mapping[str, tuple[Tool, ...]],
    follow: Iterable[Any] = (),
    guess: Sequence[StepDict] = (),
) -> ModelRequest:
    """`shown` is what `offered` gives. `follow` holds the messages of a repair."""
    task, assistant, tools = turn.task, edition.assistant, _tools_in(shown)
    intent, notation = assistant.by_name[task.intent], notation_for(task, shown, edition)
    listed = frozenset(kind for name in task.catalogue for kind in edition.tools[name].yields)
    key = (assistant, edition.prompts, *shown.items(), notation, *task.catalogue.values())
    if (system := _prefixes.get(key)) is None:
        if len(_prefixes) > 500:
            _prefixes.clear()
        system = _prefixes[key] = _system(intent, shown, notation, listed, catalogue, edition)
    # A slow model must leave time for the write that it plans, or for the declared plan.
    reserve = 1 + max((tool.timeout for tool in tools), default=0)
    seconds_left = edition.budget.seconds - turn.spent.seconds
    records = _records(turn, memory, tools, catalogue, edition)
    hints = {
        "guess": compact(in_short(guess)) if guess else "",
        "keep": notation.word(KEEP, KEEP),
        "conditions": notation.conditions and _may_hold_condition(turn, memory, guess, edition),
    }
    return ModelRequest(
        system=system,
        messages=(("user", _input(turn, memory, records, now, edition, hints)), *follow),
        schema=plan_schema(tools, notation.endings, notation.prose, notation.conditions),
        timeout=max(seconds_left - reserve, seconds_left / 2),
    )


@lru_cache(maxsize=512)
def endings(assistant: Declaration, intent: str, has_tools: bool) -> tuple[str, ...]:
    others = (
        other.name for other in assistant.by_name.values() if other.name != intent and not other.handover
    )
    return (*(ending for ending in ENDINGS if has_tools or ending != "replan"), DROP, *others)


@lru_cache(maxsize=512)
def _conditional(assistant: Declaration, tools: tuple[Tool, ...]) -> bool:
    """Whether a plan with these tools has a figure to test, and anything to make depend on it."""
    writes = any(tool.writes for intent in assistant.intents for tool in intent.tools)
    return writes and any(is_figure(kind) for tool in tools for kind in testable(tool).values())


def _may_hold_condition(turn: Turn, memory: Memory, guess: Sequence[StepDict], edition: Edition) -> bool:
    """Whether they have used a word such as "if", or a figure that the guess has no place for.

    The figure is all there is to go by in a language that the reader lacks.
    """
    earlier = [text for who, text in memory.history if who == "Customer"]
    texts, guessed = (*earlier, turn.text, *turn.answers), compact(in_short(guess))
    messages = [edition.vocabulary.tagged(text, turn.today) for text in texts]
    figures = (tag.value for each in messages for tag in each.values if tag.kind in ("amount", "number"))
    placed = f"{guessed} {compact(memory.last)}"
    return any(each.conditions for each in messages) or not {*map(str, figures)} <= {
        *re.findall(r"[\d.]+", placed)
    }


def _system(
    intent: Intent,
    shown: Mapping[str, tuple[Tool, ...]],
    notation: Notation,
    listed: frozenset[str],
    catalogue: Sequence[Record],
    edition: Edition,
) -> str:
    words, tools = edition.words_in("en"), _tools_in(shown)
    lines, shapes = describe_tools(tools, listed, edition.assistant.spoken)
    selected = {p.record.kind for t in tools for p in t.leaves if p.record and p.mark != "latest"}
    sources = {
        source.name for kind in selected - listed if (source := source_of(kind, tools)) and not source.params
    }
    # A catalogue that is there for other intents' tools to take is of use here only to talk about.
    taken = {kind for tool in edition.tools.values() for kind in tool.selects}
    idle = () if notation.prose else taken - {kind for tool in tools for kind in tool.selects}
    about = (
        (words.say(f"intents.{name}.description"), words.say(f"intents.{name}.instructions", default=""))
        for name, own in shown.items()
        if own or len(shown) == 1 or intent.prose
    )
    values = {
        "assistant": words.say("description").removesuffix(".") + ".",
        "intents": [
            (description, instructions)
            for description, instructions in about
            if instructions or not any(tool.description == description for tool in tools)
        ],
        "examples": [each.line for each in examples_for(shown, edition)],
        "takes": any(map(proposed, tools)),
        "repeats": any(param.many for tool in tools for param in tool.leaves),
        "nests": any(field_names(param) for tool in tools for param in tool.params.values()),
        "has_parts": any(param.fields for tool in tools for param in tool.params.values()),
        "tools": lines,
        "shapes": shapes,
        "writes": any(tool.writes for tool in tools),
        "selects": bool(selected - listed),
        "lists": bool(selected & listed),
        "sources": sorted(sources),
        "prose": notation.prose,
        "word": {name: notation.word(name) for name in ENDINGS},
        "others": [
            (notation.word(name), words.say(f"intents.{name}.description"))
            for name in notation.endings
            if name in edition.assistant.by_name
        ],
        "catalogue": table(
            (f"c{n}", record.kind, visible(record))
            for n, record in enumerate(catalogue, 1)
            if is_usable(record.kind, edition) and record.kind not in idle
        ),
    }
    return mask_numbers(words.fill("planner.system", values))


def now_in_prompt(now: datetime) -> str:
    return f"{now:%a %Y-%m-%d %H:%M}"


def _input(
    turn: Turn, memory: Memory, records: str, now: datetime, edition: Edition, hints: Mapping[str, Any]
) -> str:
    pending = [s for s in (turn.set_aside.steps if turn.set_aside else ()) if not is_private(s, edition)]
    done = [step for step in turn.steps if step.purpose != "refresh"]
    values = {
        "now": now_in_prompt(now),
        "history": [f"{who}: {compact(text) if who == 'Customer' else text}" for who, text in memory.history],
        "records": records,
        "pending": "; ".join(gist(step, memory.seen, edition) for step in pending),
        "asked": turn.left_open.asked if pending else "",
        "done": "; ".join(gist(step, memory.seen, edition) for step in done),
        **hints,
        "screened": turn.warned,
        "last": 0 < turn.task.rounds >= edition.budget.rounds - 1,
        "message": compact(heard(turn, memory.seen, edition)),
    }
    return mask(edition.words_in("en").fill("planner.input", values)).text


def _records(
    turn: Turn, memory: Memory, tools: Sequence[Tool], catalogue: Sequence[Record], edition: Edition
) -> str:
    """The records under discussion, and then the newest that this intent's tools deal in, as many as fit."""
    seen, scale = memory.seen, edition.budget.scale
    room = scale * (LATER_ROUND_CHARACTERS if turn.steps else FIRST_ROUND_CHARACTERS)
    steps = [
        *(turn.set_aside.steps if turn.set_aside else ()),
        *(Step(tool=t, args=a) for t, a in [*memory.last.items()][-1:]),
    ]
    discussed = {
        (param.record.kind, selector.record_id)
        for step in steps
        for _, param, given in (
            edition.tools[step.tool].slots(step.args) if step.tool in edition.tools else ()
        )
        if param.record and given
        for selector in selectors(param, given)
    }
    kinds = {kind: record for tool in tools for kind, record in (tool.selects | tool.yields).items()}
    others = {kind: edition.assistant.records[kind] for kind, _ in discussed if kind not in kinds}
    only_latest = {p.record.kind for t in tools for p in t.params.values() if p.record and p.mark == "latest"}
    listed = {(record.kind, record.id) for record in catalogue}
    loaded = seen.load(
        {kind: record for kind, record in (kinds | others).items() if is_usable(kind, edition)}
    )
    loaded = [(e, record) for e, record in loaded if e.kind in kinds or (e.kind, record.id) in discussed]
    loaded = [(entry, record) for entry, record in loaded if (record.kind, record.id) not in listed]
    talks = edition.assistant.by_name[turn.task.intent].prose
    newest = {entry.kind: entry.n for entry, _ in loaded}
    loaded = [(e, record) for e, record in loaded if e.kind not in only_latest or e.n == newest[e.kind]]
    if not (talks or turn.steps):
        useful = _within_reach([entry for entry, _ in loaded], tools)
        loaded = [(e, record) for e, record in loaded if e.n in useful or (e.kind, record.id) in discussed]
    # A plan gives a record by its ref, so an id matters only where someone may speak of it.
    said, samples = f"{memory.history} {turn.text}", {record.kind: record for _, record in loaded}
    with_ids = {record.kind for _, record in loaded if talks or record.id in said}
    with_ids |= {k for k, r in samples.items() if k not in with_ids and r.id in edition.words.label(r)}
    rows, unused = [], {*edition.assistant.spoken} - {edition.language, "en"}
    for entry, record in sorted(
        loaded, key=lambda pair: ((pair[0].kind, pair[1].id) not in discussed, -pair[0].batch)
    ):
        fields = visible(edition.words.as_shown(record))
        names = (
            name for name in without_translations(fields, unused) if name != "id" or entry.kind in with_ids
        )
        fields = {name: fields[name] if talks else in_columns(fields[name]) for name in names}
        size = len(compact(list(fields.values())))
        if size > LATER_ROUND_CHARACTERS:
            fields, size = {}, 0
        if rows and size > room:
            break
        room -= size + 6
        rows.append((f"#{entry.n}", entry.kind, fields))
    omitted = f"\n({len(loaded) - len(rows)} more; a filter reaches them)" if len(rows) < len(loaded) else ""
    return table(rows) + omitted


def _within_reach(entries: Sequence[Entry], tools: Sequence[Tool]) -> set[int]:
    """Those that a step could take, and the latest results if another tool could take a value of theirs."""
    taken = {kind for tool in tools for kind in tool.selects}
    copied = {entry.kind for entry in entries for t in tools if t.params and entry.kind not in t.yields}
    latest = {entry.kind: entry.batch for entry in sorted(entries, key=lambda entry: entry.batch)}
    return {e.n for e in entries if e.kind in taken or (e.kind in copied and e.batch == latest[e.kind])}
