"""Under which figures of the report an audit event is counted. The report and the search both ask here."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from ...tools.storage.audit_rows import AuditRow

INVENTION_GUARDS = ("ids", "schema", "destination")
ROUTED = ("sure", "unsure", "follow_up", "guess", "next_request", "tap", "rerouted")

_ABOUT = {"route": "was", "guard": "tool"}


class Gist(NamedTuple):
    """All of a row that decides how it is counted and found. A trail has few that differ."""

    assistant: str
    model: str
    prompts: str
    tools: str
    kind: str
    name: str
    verdict: str
    about: str
    """The intent that a request had before, or the tool that a guard looked at."""

    @classmethod
    def of(cls, row: AuditRow) -> Self:
        about = row.data.get(_ABOUT[row.kind]) if row.kind in _ABOUT else ""
        return cls(
            row.assistant, row.model, row.prompts, row.tools, row.kind, row.name, row.verdict, about or ""
        )


def figure(topic: str, *labels: str) -> str:
    """The name by which a figure's conversations are found, such as `guards/ids/refused`."""
    return "/".join((topic, *labels))


def topics(event: Gist) -> Iterator[tuple[str, str, str]]:
    """Each table that counts the event, with its two labels there."""
    name, verdict, about = event.name, event.verdict, event.about
    match event.kind:
        case "route":
            if verdict in ROUTED:
                yield "routed", name, ""
            if verdict == "rerouted":
                yield "misroutes", about, name
            elif verdict == "guess":
                yield "fallbacks", "next_guess", about
        case "guard" if name == "fallback":
            yield "fallbacks", "declared_plan", "outage"
        case "guard":
            yield "guards", name, verdict
            if name in INVENTION_GUARDS and about:
                yield "invented", about, name
        case "plan":
            yield "plans", verdict, name
        case "model":
            if verdict == "ok":
                yield "plans", "model", name
            if verdict != "ok":
                yield "fallbacks", f"model_{verdict}", name
            if name != event.model and verdict != "outage":
                yield "fallbacks", "fallback_model", name
        case "emergency":
            yield "fallbacks", "guidance_first", "emergency"
        case "outcome":
            yield "outcomes", name, verdict
        case "ticket":
            yield "escalations", name, verdict
        case "aside" if name == "fault":
            yield "escalations", name, verdict or "support"
