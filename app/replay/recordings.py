"""What the world answered during a thread, and finding the answer to a call that is made again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from .tape import Taped, without_recovery

Kind = Literal[
    "call",
    "check",
    "catalogue",
    "documents",
    "reserve",
    "model",
    "guardrail",
    "ticket",
    "route",
    "danger",
    "plan",
]


class Recording(BaseModel, extra="forbid"):
    kind: Kind
    name: str = ""
    args: dict[str, Any] = {}
    answer: Any = None
    write: bool = False

    @property
    def took_effect(self) -> bool:
        return self.write and self.answer["outcome"] in ("ok", "partial", "unknown")

    def fits(self, kind: Kind, name: str, args: Mapping[str, Any] | None) -> bool:
        """With no `args`, any call of this name fits. So does any value of an argument not recorded."""
        if (self.kind, self.name) != (kind, name):
            return False
        named = self.args if args is None else {key: args[key] for key in self.args if key in args}
        return self.args in (named, {key: by_id(value) for key, value in named.items()})


class Call(BaseModel):
    """A call that a sandbox answered, and where the answer came from."""

    kind: Kind
    name: str
    args: dict[str, Any] = {}
    write: bool = False
    source: Literal["recorded", "injected", "live", "unrecorded"]
    stale: bool = False
    """It was recorded after other writes than this run has made, so the real answer could differ."""

    def led_to(self, event: Taped) -> bool:
        if self.kind == "catalogue":
            return event.kind == "tools" and self.name in event.data["catalogue"]
        if self.kind == "model":
            return event.kind == "model"
        heading = ("guard", self.name) if self.kind == "check" else ("outcome", self.name)
        same_tool = (event.kind, event.data.get("tool", event.name)) == heading
        return same_tool and (event.private or {}).get("args") == self.args


class Unrecorded(AssertionError):
    """A call has no recording. As an AssertionError it ends the run, where another error is retried."""

    def __init__(self, call: Call) -> None:
        shown = f"{call.name}({', '.join(f'{k}={v!r}' for k, v in by_id(call.args).items())})"
        if call.kind == "model":
            problem = "The model would be asked here, and no reply to this request was recorded."
        elif call.kind == "guardrail":
            problem = "The guardrail would check this prose, and no verdict on it was recorded."
        elif call.kind == "check":
            problem = f"The check of {shown} would run here, and no verdict on it was recorded."
        elif call.write:
            problem = f"The write {shown} would run here. It was not run, and no result was recorded."
        else:
            problem = f"{shown} would be called here, and no result was recorded."
        super().__init__(problem)
        self.call = call


def recordings(events: Iterable[Taped], snapshots: Mapping[str, Any]) -> list[Recording]:
    found: list[Recording] = []

    def add(kind: Kind, answer: Any, name: str = "", **more: Any) -> None:
        found.append(Recording(kind=kind, name=name, answer=answer, **more))

    for event in without_recovery(events):
        data, private = event.data, event.private or {}
        match event.kind, event.name:
            case "outcome", name if "result" in private:
                add("call", private["result"], name, args=private["args"], write="key" in data)
            case "guard", "check" if "args" in private:
                verdict = {key: value for key, value in private.items() if key != "args"}
                add("check", verdict, data["tool"], args=private["args"])
            case "tools", _:
                for name, content in data["catalogue"].items():
                    add("catalogue", snapshots.get(content), name)
            case "guard", "reserve":
                add("reserve", [data["tokens"], data["cost_usd"]])
            case "model", name:
                add("reserve", data.get("reserved", [0, 0]))
                spent = {key: data[key] for key in ("usage", "seconds", "calls")}
                reply = {"outcome": event.verdict, "model": name, **private, **spent}
                add("model", reply, args={"request": data["request"]})
            case "guard", "prose.guardrail":
                add("guardrail", event.verdict)
            case "guard", "documents":
                add("documents", data["strength"])
            case "ticket", _:
                add("ticket", data["ticket"])
    return found


def by_id(value: Any) -> Any:
    """Arguments with each record reduced to its id."""
    if isinstance(value, Mapping):
        return value["id"] if "id" in value else {key: by_id(item) for key, item in value.items()}
    return [by_id(item) for item in value] if isinstance(value, list) else value


@dataclass
class Player:
    """Plays back recordings, message by message."""

    messages: Sequence[Sequence[Recording]]
    roams: bool = False
    """Whether a call may take its answer from another message's recordings."""
    any_request: bool = True
    """Whether the model's replies are played in order even if its prompt has changed."""
    calls: list[Call] = field(default_factory=list)
    writes: int = 0
    _at: int = 0
    _unplayed: list[Recording] = field(default_factory=list)

    def cue(self, at: int, skip: int = 0) -> None:
        """Move to a message, past the first `skip` of its recordings."""
        self._at, self._unplayed = at, list(self.messages[at][skip:]) if at < len(self.messages) else []

    def start(self, at: int, skip: int) -> None:
        self.cue(at, skip)
        played = [*self.messages[:at], *(message[:skip] for message in self.messages[at : at + 1])]
        self.writes = sum(recording.took_effect for message in played for recording in message)

    def take(self, kind: Kind, name: str = "", args: Mapping[str, Any] | None = None) -> Recording | None:
        """The current message's next recording that fits."""
        for place, recording in enumerate(self._unplayed):
            if recording.fits(kind, name, args):
                return self._unplayed.pop(place)
        return None

    def holds(self, kind: Kind, name: str, args: Mapping[str, Any]) -> bool:
        """Whether `play` would find an answer."""
        reach = (each for message in self.messages for each in message) if self.roams else self._unplayed
        return any(recording.fits(kind, name, args) for recording in reach)

    def pinned(self, kind: Kind) -> Recording | None:
        """What a scenario gives for the current message, however often it is asked."""
        return next((recording for recording in self._unplayed if recording.kind == kind), None)

    def find(
        self, kind: Kind, name: str, args: Mapping[str, Any] | None = None
    ) -> tuple[Recording | None, bool]:
        """The best recording of a call, and whether it is stale."""
        fresh = self.take(kind, name, args)
        if not self.roams or (kind == "model" and args is None):
            return fresh, False
        candidates, writes = [], 0
        for at, message in enumerate(self.messages):
            for recording in message:
                if recording.fits(kind, name, args):
                    stale = writes != self.writes and kind in ("call", "check")
                    candidates.append(((stale, recording is not fresh, abs(at - self._at)), recording))
                writes += recording.took_effect
        rank, best = min(candidates, key=lambda candidate: candidate[0], default=([False], None))
        return best, rank[0]

    def play(self, kind: Kind, name: str, args: Mapping[str, Any] | None, *, write: bool = False) -> Any:
        """The recorded answer to a call. Raises Unrecorded, since an answer is never made up."""
        recording, stale = self.find(kind, name, args)
        source = "recorded" if recording else "unrecorded"
        call = Call(kind=kind, name=name, args=dict(args or {}), write=write, source=source, stale=stale)
        self.calls.append(call)
        if recording is None:
            raise Unrecorded(call)
        self.writes += recording.took_effect
        return recording.answer
