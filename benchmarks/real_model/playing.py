"""Playing one conversation on one side, on a back end of its own."""

import random
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from handrail.app.assistants import load_assistant
from handrail.graphs import Assistant, Settings
from handrail.graphs.runtime.services import Services
from handrail.tools import Database
from handrail.tools.domains.consult import bookings
from handrail.tools.domains.consult.reviews import find_reviews
from handrail.tools.domains.grocery import orders

from ..peers.functions import NOW
from ..peers.sides import Handrail, Said, Side
from .conversations import Conversation
from .customer import Visit
from .peer import Peer
from .recording import PATIENCE_SECONDS, Proxy, Recording

SIDES = ("handrail", "no_model", "langchain")


@dataclass(frozen=True)
class Played:
    conversation: Conversation
    faults: list[str]
    transcript: list[tuple[str, Said, list[str]]]
    answers: int
    recording: Recording
    seconds: float
    """The side's own time in this run, and the model's when it was recorded."""


@dataclass
class Player:
    proxy: Proxy
    scratch: Path
    model: str
    _assistants: dict[str, Assistant] = field(default_factory=dict)

    def play(self, side: str, conversation: Conversation, recording: Recording) -> Played:
        self.proxy.recording = recording
        with _repeatable_ids(), closing(self._open(side, conversation.assistant)) as opened:
            visit, started = Visit(conversation, opened), time.perf_counter()
            faults = visit.play()
            own = time.perf_counter() - started - recording.waited
        # Handrail serves without its model when a call fails, which must not count as the model's success.
        faults = recording.unrecorded or faults
        seconds = own + sum(call.seconds for call in recording.calls)
        return Played(conversation, faults, visit.transcript, visit.answers, recording, seconds)

    def _open(self, side: str, name: str) -> Side:
        assistant, home = self._seeded(name), self.scratch / "home"
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(self.scratch / name, home)
        if side == "langchain":
            return Peer(assistant, Database(home), self.proxy.url, self.model)
        return Handrail(assistant, home, self.proxy.url, self.model if side == "handrail" else None)

    def _seeded(self, name: str) -> Assistant:
        """The assistant, with time for a slow model. Its sample data is made once, to be copied."""
        if name not in self._assistants:
            assistant = load_assistant(name)
            assistant = replace(assistant, budget=replace(assistant.budget, seconds=PATIENCE_SECONDS))
            services = Services(assistant, Settings(home=self.scratch / name), clock=lambda: NOW)
            with closing(services.store) as store:
                services.prepare_data()
                if name == "consult":  # The first search builds the index.
                    find_reviews(store.db, "staff", limit=1)
            self._assistants[name] = assistant
        return self._assistants[name]


@contextmanager
def _repeatable_ids() -> Iterator[None]:
    """A model reads the ids of requests and orders, so they must be the same in every run."""
    dice = random.Random(0)
    secrets = SimpleNamespace(token_hex=lambda size: dice.randbytes(size).hex(), randbelow=dice.randrange)
    with patch.object(bookings, "secrets", secrets), patch.object(orders, "secrets", secrets):
        yield
