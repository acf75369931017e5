"""A turn as a model may later read it: the user's words and the gist of each step, never the reply."""

import json
import re
from collections.abc import Mapping
from typing import Any

from ...tools.definition.records import leaves, visible, visible_fields, visible_result
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..replying.receipts import step_values
from ..replying.render import spoken
from ..state import Ask, Memory, Turn

HISTORY_LINES = 8
HISTORY_CHARACTERS = 600
RESULT_CHARACTERS = 2_000


def remember(turn: Turn, memory: Memory, edition: Edition) -> None:
    """Add the turn, as a model may read it, to the history."""
    ended = (
        step for step in turn.steps if step.purpose == "answer" and (step.result or is_private(step, edition))
    )
    parts = [gist(step, memory.seen, edition, fresh=False) for step in ended]
    speech = spoken(turn, turn.task)
    if speech.kind == "prose" and speech.text:
        parts.append(f"said {speech.text[:400]!r}")
        parts += [f"offered {[offer.label for offer in speech.offers]}"] if speech.offers else []
    elif turn.handover:
        parts.append("gave emergency guidance" if turn.danger else "handed over")
    elif isinstance(turn.task.ending, Ask):
        parts.append("asked for more")
    lines = [("Customer", heard(turn, memory.seen, edition)), ("System", "; ".join(parts))]
    kept = [(who, text[:HISTORY_CHARACTERS]) for who, text in lines if text]
    memory.history = [*memory.history, *kept][-HISTORY_LINES:]


def heard(turn: Turn, seen: SeenRecords, edition: Edition) -> str:
    """What the user has said in this turn. A tap is worded for the screen, so it may show private fields."""
    text = edition.words.say("planner.tapped") if turn.tapped and turn.tapped.steps else turn.text
    for entry, record in seen.load(edition.assistant.records) if turn.tapped else ():
        shown = () if entry.kind in edition.assistant.private_kinds else {*leaves(visible(record))}
        hidden = {str(value) for value in leaves(entry.data) if value not in shown and value != record.id}
        hidden |= {
            str(edition.words.show(value))
            for name, value in record
            if name not in (*visible_fields(type(record)), "id")
        }
        for value in sorted(hidden, key=len, reverse=True):
            text = (
                re.sub(rf"(?<![A-Za-z0-9]){re.escape(value)}(?![A-Za-z0-9])", "…", text)
                if len(value) > 2
                else text
            )
    return " / ".join((text, *turn.answers))


def is_private(step: Step, edition: Edition) -> bool:
    """Whether even the way that the step ended could tell a model what private records hold."""
    tool = edition.tools.get(step.tool)
    return tool is not None and (
        tool.sensitivity == "private" or not edition.assistant.private_kinds.isdisjoint(tool.selects)
    )


def gist(step: Step, seen: SeenRecords, edition: Edition, *, fresh: bool = True) -> str:
    """A step as the model may read it: handles for records, its outcome, and while `fresh`, what it read."""
    tool, args = edition.tools.get(step.tool), []
    if is_private(step, edition):
        return f"{step.tool} -> {edition.words_in('en').say('planner.private')}"
    for name, param in tool.params.items() if tool else ():
        if param.record is None:
            if step.args.get(name) is not None:
                args.append(f"{name}={compact(step.args[name])}")
            continue
        if not param.required and param.mark != "latest" and not step.args.get(name):
            continue
        chosen = [{"id": selector.record_id} for selector in selectors(param, step.args.get(name))]
        if bound := (step.bound or {}).get(name):
            chosen = param.each(bound)
        args.append(f"{name}={','.join(_ref(param.record.kind, data, seen, edition) for data in chosen)}")
    text = f"{step.tool}({', '.join(args)})"
    if step.result is None:
        return text
    if step.result.outcome == "ok" and tool and not tool.writes and tool.yields:
        entries = {entry.n: entry for entry in seen.entries}
        found = [entries[n] for n in step.found[:20] if n in entries]
        refs = [
            _ref(entry.kind, entry.data, seen, edition) for entry in found if is_usable(entry.kind, edition)
        ]
        if refs and text.endswith(f"={','.join(refs)})"):
            return text  # it showed just what it was given
        if len(refs) > 2 and refs == [f"#{found[0].n + at}" for at in range(len(refs))]:
            return f"{text} -> {refs[0]}-{found[-1].n}"
        return f"{text} -> {' '.join(refs) or f'{len(step.found)} found'}"
    # What a mounted tool returns is a third party's text, unless it is declared as records.
    if step.result.outcome == "ok" and fresh and tool and not tool.writes and not tool.origin:
        read = visible_result(step_values(tool, step)["result"], tool.returns)
        return f"{text} -> {'ok' if read is None else _cut(compact(read))}"
    reason = step.result.reason if step.result.reason in ("declined", "not_found", "out_of_range") else ""
    return f"{text} -> {reason or step.result.outcome}"


def is_usable(kind: str, edition: Edition) -> bool:
    """False for a kind that is private, or that the model can neither read nor pass to any tool."""
    selected = any(kind in tool.selects for tool in edition.tools.values())
    readable = selected or bool(visible_fields(edition.assistant.records[kind]))
    return readable and kind not in edition.assistant.private_kinds


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _cut(text: str) -> str:
    """Never inside an address or a number, which masking would then no longer know."""
    if len(text) <= RESULT_CHARACTERS:
        return text
    return re.sub(r"([A-Za-z0-9.+@_-]|(?<=\d) ){0,120}$", "…", text[:RESULT_CHARACTERS], count=1)


def _ref(kind: str, data: Mapping[str, Any], seen: SeenRecords, edition: Edition) -> str:
    """A record's handle. One from a catalogue goes by its name, since its row is already in the prompt."""
    if any(kind in tool.yields for intent in edition.assistant.intents for tool in intent.catalogue):
        names = (data.get(name) for name in (*visible_fields(edition.assistant.records[kind]), "id"))
        return next((compact(name) for name in names if isinstance(name, str)), "?")
    handle = seen.handle(kind, data["id"] or "")
    return f"#{handle}" if handle else "?"
