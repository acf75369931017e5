"""Events, steps and state changes as short lines for a person to read."""

import json
from collections.abc import Mapping
from typing import Any

from .recordings import by_id
from .tape import Taped

LONGEST = 160
# Each is shown in a place of its own, or only repeats the message or the events.
_NOT_A_CHANGE = {"trail", "path", "spent", "reported", "steps", "message_id", "now", "text", "history"}


def short(value: Any, limit: int = LONGEST) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def call_text(name: str, args: Mapping[str, Any]) -> str:
    given = {key: by_id(value) for key, value in args.items() if value not in (None, [])}
    return f"{name}({', '.join(f'{key}={short(value)}' for key, value in given.items())})"


def step_text(step: Mapping[str, Any]) -> str:
    text = call_text(step["tool"], step.get("bound") or step.get("args", {}))
    if result := step.get("result"):
        return f"{text} → {_ending(result)}"
    return f"{text}, confirmed" if step.get("confirmed") else text


def event_text(event: Taped) -> str:
    data, name, verdict = event.data, event.name, event.verdict
    private = event.private if isinstance(event.private, dict) else {}
    match event.kind:
        case "message":
            return f"heard with scopes {', '.join(data['scopes']) or 'none'}"
        case "route":
            confidence = f", confidence {data['confidence']}" if "confidence" in data else ""
            return f"route {name or 'nowhere'}: {verdict}{confidence}"
        case "tools":
            return f"tools {', '.join(data['shown']) or 'none'}"
        case "model":
            said = private.get("data") or private.get("problem")
            return f"model {name}: {verdict} {short(said, 4 * LONGEST)}"
        case "plan":
            return f"{verdict} plan, then {private.get('then')}"
        case "guard":
            about = data.get("tool") or data.get("limit") or private.get("tool")
            why = private.get("problem") or (private.get("stop") or {}).get("reason")
            revised = [n for n, value in private.get("revised", {}).items() if value != private["args"][n]]
            also = "".join(f", {name} has changed" for name in revised)
            also += ", needs approval" if private.get("needs_approval") else ""
            return (
                f"guard {name}{f' ({about})' if about else ''}: {verdict}{f' ({why})' if why else ''}{also}"
            )
        case "outcome":
            ending = _ending(private.get("result", {"outcome": verdict}))
            return f"{call_text(name, private.get('args', {}))} → {ending}"
        case "ticket":
            return f"ticket {data.get('ticket')} in {verdict}: {name}"
        case "reply":
            return f"reply: {verdict}"
    return f"{event.kind} {name}{f': {verdict}' if verdict else ''}"


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str]:
    """The parts of the state that a node set, each with its new value in brief."""
    found = {}
    for part in ("turn", "memory"):
        old, new = before.get(part, {}), after.get(part, {})
        for name, value in new.items():
            if name not in _NOT_A_CHANGE and old.get(name) != value:
                found[f"{part}.{name}"] = _brief(name, value)
    return found


def _brief(name: str, value: Any) -> str:
    if name == "known":
        return f"{len(value.get('entries', ()))} records"
    if name == "question":
        return f"{value['kind']} {value.get('param', '')}".strip()
    if name == "carried":
        return "; ".join(step["tool"] for step in value)
    if name in ("taps", "last"):
        return short([tap["label"] for tap in value] if name == "taps" else list(value))
    return short(value)


def _ending(result: Mapping[str, Any]) -> str:
    data, reason = result.get("data"), result.get("reason")
    detail = reason or (f"{len(data)} found" if isinstance(data, list) else "")
    return f"{result['outcome']} ({detail})" if detail else result["outcome"]
