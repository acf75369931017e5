"""Events, steps and state changes as short lines for a person to read."""

import json
from collections.abc import Mapping
from typing import Any

from .recordings import by_id
from .tape import Taped

LONGEST = 160
_SHOWN_APART = {"trail", "path", "spent", "reported", "steps", "tasks"}
_NO_NEWS = {"message_id", "now", "text", "history", "format"}
_GUARDS = {
    "subset": "the tool is not among this intent's",
    "scopes": "the user lacks a scope that it needs",
    "schema": "it does not fit the schema",
    "range": "a value is outside its limits",
    "duplicate": "the same write is already planned or done",
    "rehearsal": "a run from a past checkpoint starts no write",
    "budget": "the turn has spent it",
    "reserve": "the budget cannot cover another model call",
    "fallback": "the model was out of reach or gave no usable plan",
    "ledger": "an earlier run had begun this write",
    "check": "the tool's own check gave no reason",
    "prose.not_allowed": "this intent takes no prose",
}


def short(value: Any, limit: int = LONGEST) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def call_text(name: str, args: Mapping[str, Any]) -> str:
    given = {key: by_id(value) for key, value in args.items() if value not in (None, [])}
    return f"{name}({', '.join(f'{key}={short(value)}' for key, value in given.items())})"


def step_text(step: Mapping[str, Any]) -> str:
    state = step.get("state", {})
    text = call_text(step["tool"], state.get("args") or step.get("args", {}))
    if result := state.get("result"):
        return f"{text} → {_ending(result)}"
    return f"{text}, confirmed" if state.get("name") == "confirmed" else text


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
            revised = [n for n, value in private.get("revised", {}).items() if value != private["args"][n]]
            also = "".join(f", {name} has changed" for name in revised)
            also += ", needs approval" if private.get("needs_approval") else ""
            return f"{_with(f'guard {name}', about)}: {_with(verdict, reason(event))}{also}"
        case "outcome":
            ending = _ending(private.get("result", {"outcome": verdict}))
            return f"{call_text(name, private.get('args', {}))} → {ending}"
        case "ticket":
            return f"ticket {data.get('ticket')} in {verdict}: {name}"
        case "reply":
            return _with(f"reply: {verdict}", reason(event))
        case "operator":
            given = {key: value for key, value in data.items() if value and key not in ("operator", "key")}
            about = (key if value is True else f"{key} {value}" for key, value in given.items())
            said = "".join(f": {text}" for text in private.values() if text and isinstance(text, str))
            return _with(f"operator {data.get('operator')} {name.replace('_', ' ')}", ", ".join(about)) + said
    return f"{event.kind} {name}{f': {verdict}' if verdict else ''}"


def reason(event: Taped) -> str:
    """Why a guard stopped a step, a call did not succeed or a reply turned something down."""
    private = event.private if isinstance(event.private, dict) else {}
    if event.verdict in ("pass", "ok"):
        return ""
    if event.kind == "reply":
        stopped = (action for action in private.get("actions", ()) if action["outcome"] != "ok")
        return "; ".join(_with(f"{a['tool']} {a['outcome']}", a["reason"]) for a in stopped)
    if event.kind == "guard" and event.name == "ids" and "problem" not in private:
        return f"no usable record fits {short(private)}"
    stated = private.get("problem") or _why(private.get("stop") or private.get("result") or {})
    return stated or (_GUARDS.get(event.name, "") if event.kind == "guard" else "")


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str]:
    """The parts of the state that a node set, each with its new value in brief."""
    old, new = _parts(before), _parts(after)
    return {name: _brief(name, value) for name, value in new.items() if old.get(name) != value}


def _parts(values: Mapping[str, Any]) -> dict[str, Any]:
    task, hidden = [{}, *values["turn"].get("tasks", ())][-1], _SHOWN_APART | _NO_NEWS
    held = {"turn": values["turn"], "task": task, "memory": values["memory"]}
    parts = {f"{part}.{k}": v for part, fields in held.items() for k, v in fields.items() if k not in hidden}
    if intent := parts.pop("task.route", {}).get("intent"):
        parts["turn.intent"] = intent
    return parts


def _brief(name: str, value: Any) -> str:
    match name.partition(".")[2]:
        case "seen":
            return f"{len(value.get('entries', ()))} records"
        case "question":
            return f"{value['kind']} {value.get('param', '')}".strip()
        case "set_aside" if value:
            return "; ".join(step["tool"] for step in value.get("steps", ()))
        case "waiting":
            return short([task["route"]["intent"] for task in value])
        case "offers":
            return short([offer["label"] for offer in value])
        case "last":
            return short(list(value))
    return short(value)


def _ending(result: Mapping[str, Any]) -> str:
    data = result.get("data")
    return _with(result["outcome"], _why(result) or (isinstance(data, list) and f"{len(data)} found"))


def _with(text: str, detail: Any) -> str:
    return f"{text} ({detail})" if detail else text


def _why(result: Mapping[str, Any]) -> Any:
    return result.get("reason") or next(iter(result.get("words", {}).values()), None)
