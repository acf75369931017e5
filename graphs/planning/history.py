"""A turn as a model may later read it: the user's words and the gist of each step, never the reply."""

import json
from collections.abc import Mapping
from typing import Any

from ...tools.definition.records import visible_fields
from ...tools.dispatch.binding import Step, selectors
from ..runtime.run import Run

HISTORY_LINES = 8
HISTORY_CHARACTERS = 600


def remember(run: Run) -> None:
    """Add the turn, as a model may read it, to the history."""
    turn = run.turn
    parts = [gist(step, run) for step in turn.steps if step.result and not step.quiet]
    if turn.prose and turn.say:
        parts.append(f"said {turn.say[:400]!r}")
        parts += [f"offered {[tap.label for tap in turn.taps]}"] if turn.taps else []
    elif turn.urgent or turn.handover:
        parts.append("gave emergency guidance" if turn.urgent else "handed over")
    elif turn.then == "ask":
        parts.append("asked for more")
    lines = [("Customer", heard(run)), ("System", "; ".join(parts))]
    kept = [(who, text[:HISTORY_CHARACTERS]) for who, text in lines if text]
    run.memory.history = [*run.memory.history, *kept][-HISTORY_LINES:]


def heard(run: Run) -> str:
    """What the user has said in this turn, as the model may read it."""
    turn = run.turn
    return " / ".join((run.words.say("planner.tapped") if turn.tapped else turn.text, *turn.answers))


def gist(step: Step, run: Run) -> str:
    """A step as the model may read it: handles for records, and its outcome but never its result."""
    tool, args = run.registry.get(step.tool), []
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
        args.append(f"{name}={','.join(_ref(run, param.record.kind, data) for data in chosen)}")
    text = f"{step.tool}({', '.join(args)})"
    if step.result is None:
        return text
    if step.result.outcome == "ok" and tool and not tool.writes and tool.yields:
        entries = {entry.n: entry for entry in run.memory.known.entries}
        found = [entries[n] for n in step.found[:20] if n in entries]
        refs = [_ref(run, entry.kind, entry.data) for entry in found if is_usable(run, entry.kind)]
        if refs and text.endswith(f"={','.join(refs)})"):
            return text  # it showed just what it was given
        if len(refs) > 2 and refs == [f"#{found[0].n + at}" for at in range(len(refs))]:
            return f"{text} -> {refs[0]}-{found[-1].n}"
        return f"{text} -> {' '.join(refs) or f'{len(step.found)} found'}"
    reason = step.result.reason if step.result.reason in ("declined", "not_found", "out_of_range") else ""
    return f"{text} -> {reason or step.result.outcome}"


def _ref(run: Run, kind: str, data: Mapping[str, Any]) -> str:
    """A record's handle. One from a catalogue goes by its name, since its row is already in the prompt."""
    if any(kind in tool.yields for intent in run.assistant.intents for tool in intent.catalogue):
        names = (data.get(name) for name in (*visible_fields(run.assistant.records[kind]), "id"))
        return next((compact(name) for name in names if isinstance(name, str)), "?")
    handle = run.memory.known.handle(kind, data["id"] or "")
    return f"#{handle}" if handle else "?"


def is_usable(run: Run, kind: str) -> bool:
    """False for a kind that the model can neither read nor pass to any tool."""
    record = run.assistant.records[kind]
    return bool(visible_fields(record)) or any(kind in tool.selects for tool in run.registry.values())


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
