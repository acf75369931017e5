"""The three sides around the assistant: the planner, the customer and a watched back end."""

import asyncio
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from handrail.graphs.llm import Completion, Model, ModelRequest, Outage
from handrail.graphs.llm.model import UnexpectedCall

from examples.airline import Store

from ..peers.tokens import compact, count
from .kept import Write, write_whole

STOP = "###STOP###"


class Diverged(UnexpectedCall):
    """The assistant no longer asks for the answers that were kept."""


class Planner:
    """Gives the kept answers for a message, and after them the live model's."""

    name = "openai:planner"
    provider = "openai"

    def __init__(self, live: Model | None, on_answer: Callable[[], None]) -> None:
        self._live, self._on_answer = live, on_answer
        self.kept: list[str | None] = []
        self.given: list[str | None] = []
        self.spent = Counter[str]()

    async def connect(self) -> None:
        return None

    async def complete(self, request: ModelRequest) -> Completion:
        answer = None
        if len(self.given) < len(self.kept):
            answer = self.kept[len(self.given)]
        elif self._live is None:
            raise Diverged(f"no answer was kept for this request: {request.messages[-1][1][-300:]!r}")
        else:
            try:
                answer = (await self._live.complete(request)).text
            except Outage as outage:
                print(f"The model is out of reach: {outage}", flush=True)
        self.given.append(answer)
        read = [request.system, *(text for _, text in request.messages), compact(request.schema)]
        self.spent.update(calls=1, tokens_in=sum(map(count, read)), tokens_out=count(answer or ""))
        self._on_answer()
        if answer is None:
            raise Outage("connection")
        return Completion(answer)


class Customer:
    """Reads FOLDER/N.prompt, the scenario and then each reply, and answers in FOLDER/N.answer."""

    def __init__(self, folder: Path, patience: float) -> None:
        self._folder, self._patience = folder, patience

    async def answer(self, number: int, prompt: str) -> str:
        write_whole(self._folder / f"{number}.prompt", prompt)
        file = self._folder / f"{number}.answer"
        async with asyncio.timeout(self._patience):
            while not (file.exists() and (text := file.read_text(encoding="utf-8").strip())):
                await asyncio.sleep(0.3)
        return text


def scenario(task: dict[str, Any]) -> str:
    """All that the customer may know of the task."""
    told = task["user_scenario"]
    parts = {"persona": told.get("persona"), **told["instructions"], "domain": None}
    order = ("persona", "reason_for_call", "known_info", "unknown_info", "task_instructions")
    return "\n".join(f"{name.replace('_', ' ').upper()}: {parts[name]}" for name in order if parts.get(name))


def watch(store: Store, note: Callable[[Write], None]) -> None:
    """Note each change at the back end itself, apart from anything that Handrail records."""

    def watched(kind: str, change: Callable[..., Any]) -> Callable[..., Any]:
        def run(ctx: Any, subject: Any, *rest: Any) -> Any:
            names = [subject] if isinstance(subject, str) else [flight.number for flight in subject]
            digest = sha256(repr((kind, subject, rest)).encode()).hexdigest()[:8]
            note(Write(kind=kind, names=names, digest=digest))
            return change(ctx, subject, *rest)

        return run

    for kind in ("book", "rebook", "set_bags", "set_passengers", "cancel", "issue_certificate"):
        setattr(store, kind, watched(kind, getattr(store, kind)))
