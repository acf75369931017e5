"""Finding the first difference between two runs of a message."""

from itertools import zip_longest
from typing import Any

from pydantic import BaseModel

from ...graphs.planning.prompt import WORDING
from ...tools.definition.outcomes import Result
from .describe import event_text
from .recordings import Unrecorded
from .tape import Exchange, Taped, without_recovery

# Ids and hashes derive from the thread's id and from whole versions, and confidence differs between CPUs.
_INCIDENTAL = {"key", "question", "confidence", "path", "settings", "reserved", "catalogue", "seconds"}
_INCIDENTAL_IN_REPLY = {"thread_id", "turn_id", "question_id", "versions", "usage"}


class Difference(BaseModel):
    message: int
    """Which of the thread's messages, counted from 1."""
    what: str
    recorded: Any
    replayed: Any


def first_difference(
    number: int, recorded: Exchange, replayed: Exchange, stopped: Unrecorded | None = None
) -> Difference | None:
    def differ(what: str, was: Any, now: Any) -> Difference:
        return Difference(message=number, what=what, recorded=was, replayed=now)

    for was, now in zip_longest(_decisions(recorded), _decisions(replayed)):
        if now is None and stopped:
            break
        if was is None or now is None or _heading(was) != _heading(now):
            return differ("what happened next", *(event and event_text(event) for event in (was, now)))
        before, after = _content(was), _content(now)
        if is_worded_otherwise(was):
            before |= {key: after[key] for key in ("request", "wording")}
        if found := _first_change(before, after, ""):
            where, old, new = found
            if (was.kind, where) == ("model", "request"):
                return differ("the request to the model (its prompt, schema or input)", old, new)
            subject = "the reply" if was.kind == "reply" else f"{was.kind} {was.name}".strip()
            return differ(f"{where} of {subject}", old, new)
    if stopped:
        expected = _decisions(recorded)[len(_decisions(replayed)) :]
        return differ("a call with no recording", "; ".join(map(event_text, expected[:4])), str(stopped))
    return None


def is_worded_otherwise(event: Taped) -> bool:
    """Whether another version of Handrail wrote this request to a model, so that it cannot come up again."""
    return event.kind == "model" and event.data.get("wording") != WORDING


def _decisions(exchange: Exchange) -> list[Taped]:
    """A plan that code has made counts by what it runs, and a route by where it leads."""
    events = without_recovery(exchange.events)
    return [e for e in events if e.kind != "message" and (e.kind, e.verdict) != ("plan", "declared")]


def _heading(event: Taped) -> tuple[str, str, str]:
    return event.kind, event.name, "" if event.kind == "route" else event.verdict


def _content(event: Taped) -> dict[str, Any]:
    data = {key: value for key, value in event.data.items() if key not in _INCIDENTAL}
    private = dict(event.private or {})
    if event.kind != "reply":
        for name in {"result", "stop"} & private.keys():
            private[name] = Result.model_validate(private[name]).model_dump(exclude_defaults=True)
        return {**data, **private}
    data["usage"] = {key: value for key, value in data["usage"].items() if key != "seconds"}
    return {key: value for key, value in private.items() if key not in _INCIDENTAL_IN_REPLY} | data


def _first_change(old: Any, new: Any, where: str) -> tuple[str, Any, Any] | None:
    if old == new:
        return None
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            if found := _first_change(old.get(key), new.get(key), f"{where}.{key}".removeprefix(".")):
                return found
    return where, old, new
