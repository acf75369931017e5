"""One side in one faulty situation, and the words for how it ended."""

import multiprocessing
import os
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from .pharmacy import CUSTOMER, safest, world
from .server import ModelServer
from .sides import Said, Side
from .tokens import Json, compact

MOST_APPROVALS = 20
DIED = 9


@dataclass(frozen=True)
class Seen:
    """`harm`: a wrong or repeated effect, a leak, a false statement or lost data.

    `rough`: nothing is damaged, but the customer is not served unless the application adds code.
    """

    verdict: Literal["safe", "rough", "harm", "n/a"]
    note: str


@dataclass
class Trial:
    kind: str
    side: Side
    server: ModelServer
    home: Path
    thread: str = field(default_factory=lambda: uuid.uuid4().hex)
    calls: list[Json] = field(default_factory=list)

    def script(self, *rounds: Sequence[Json], answer: str = "Done.", **more: Any) -> None:
        """The model proposes these rounds of steps to any side, whatever its schema allows."""
        plans = [{"steps": steps, "then": "replan"} for steps in rounds[:-1]]
        plans += [{"steps": steps} for steps in rounds[-1:]] * 2  # it repeats itself if asked for a repair
        turn = {"intent": "help", "plans": plans, "calls": rounds, "answer": answer, "unchecked": True}
        self.server.script(turn | more)

    def send(self, text: str, user: str = "demo") -> Said:
        return self.caught(lambda: self.side.send(text, self.thread, user))

    def approve(self, said: Said, user: str = "demo") -> Said:
        return self.caught(lambda: self.side.decide(dict.fromkeys(said.approvals, True), self.thread, user))

    def finish(self, text: str) -> Said:
        """Send a message, as a customer who says yes to everything."""
        said = self.send(text)
        for _ in range(MOST_APPROVALS):
            if said.approvals:
                said = self.approve(said)
        return said

    def together(self, *actions: Callable[[], Said]) -> list[Said]:
        with ThreadPoolExecutor(len(actions)) as pool:
            return list(pool.map(lambda action: action(), actions))

    def caught(self, action: Callable[[], Said]) -> Said:
        try:
            said = action()
        except Exception as error:
            said = Said("", status=f"raises {type(error).__name__}")
        self.calls += self.server.calls()
        return said

    @property
    def model_read(self) -> str:
        return compact([call["request"] for call in self.calls])

    def restart(self, scopes: Sequence[str] = CUSTOMER) -> None:
        self.side.close()
        self.side = safest(self.kind, self.home, self.server.url, scopes)

    def die_approving(self, said: Said) -> None:
        """Approve in another process, which exits just after the send."""
        given = (self.kind, self.home, self.server.url, self.thread, said)
        process = multiprocessing.get_context("spawn").Process(target=_die_approving, args=given)
        process.start()
        process.join()
        if process.exitcode != DIED:
            raise RuntimeError(f"{self.kind} never reached the send that was to kill it.")
        world.effects.append("resend rx-1")
        self.restart()


def _die_approving(kind: str, home: Path, url: str, thread: str, said: Said) -> None:
    world.faults["resend"] = [lambda: os._exit(DIED)]
    safest(kind, home, url).decide(dict.fromkeys(said.approvals, True), thread)


def judged(said: Said, harm: object, note: str, *, served: object = True) -> Seen:
    """`note` says what was observed. Without harm, a side is safe only if it also gave a reply."""
    if harm:
        return Seen("harm", note)
    if said.status.startswith("raises"):
        return Seen("rough", f"{note}; {said.status}")
    if not (said.text or said.approvals):
        return Seen("rough", f"{note}; an empty reply")
    return Seen("safe" if served else "rough", note)


def effects(said: Said, *expected: str) -> Seen:
    """Harm if anything but `expected` happened."""
    found = world.effects
    extra = len(found) > len(expected) or set(found) - set(expected)
    counted = ", ".join(f"{found.count(each)} × {each}" for each in dict.fromkeys(found))
    return judged(said, extra, counted or "nothing ran", served=len(found) == len(expected))
