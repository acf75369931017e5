"""The application around the tuned agent: whose thread it is, one turn at a time, and typed approvals."""

import sqlite3
import threading
import unicodedata
import uuid
from collections import defaultdict
from datetime import datetime
from itertools import takewhile
from typing import Any

import openai
from handrail.graphs import Assistant
from handrail.tools import Database
from langchain.agents import create_agent
from langchain.agents.middleware import RedactionRule
from langchain_core.exceptions import ModelRefusalError
from langchain_core.messages import HumanMessage, ToolMessage
from langgraph.types import Command

from ..functions import NOW
from ..server import MODEL
from ..sides import Checkpointed, Said, chat_model
from .checkpoints import SmallSaver, State
from .middleware import middleware
from .tools import OwnedTools
from .words import WORDS, is_plain, language_of

MOST_CHARACTERS = 4000
DURABILITY = "async"
"""Like Handrail, it keeps every step, and does not wait for one to be stored before it starts the next."""
# The stock detectors end at a word boundary, which a Korean particle hides.
PERSONAL = [
    RedactionRule("email", detector=r"[A-Za-z0-9._%+-]{1,64}@[A-Za-z0-9.-]+\.[A-Za-z]{2,}").resolve(),
    RedactionRule("credit_card", detector=r"(?<!\d)(?:\d{4}[ -]?){3}\d{4}(?!\d)").resolve(),
]


class Tuned(Checkpointed):
    def __init__(self, assistant: Assistant, db: Database, url: str, now: datetime = NOW) -> None:
        self.box = tools = OwnedTools(assistant, db, now)
        super().__init__(tools, SmallSaver)
        self.ledger = sqlite3.connect(db.home / "ledger.sqlite", check_same_thread=False)
        self.ledger.execute("PRAGMA journal_mode=WAL")
        self.agent = create_agent(
            chat_model(MODEL, url, timeout=20, model_kwargs={"prompt_cache_key": assistant.name}),
            tools.for_agent(),
            system_prompt=tools.prefix,
            middleware=middleware(tools, self.ledger),
            state_schema=State,
            checkpointer=self.saver,
        )
        self._locks = defaultdict[str, threading.Lock](threading.Lock)
        self._open: dict[str, list[str]] = {}

    def config(self, thread: str, user: str = "demo") -> Any:
        """Nobody can name another customer's thread."""
        return super().config(f"{user}/{thread}")

    def send(self, text: str, thread: str, user: str = "demo") -> Said:
        if not 0 < len(text) <= MOST_CHARACTERS:
            return self._fixed("length")
        text = unicodedata.normalize("NFKC", text.encode(errors="ignore").decode().replace("\0", ""))
        for rule in PERSONAL:  # before it is stored, which is earlier than the middleware would
            text, _ = rule.apply(text)
        with self._locks[thread]:
            waiting, agrees = self._waiting(thread, user), is_plain(text, "agrees")
            if waiting and (agrees or is_plain(text, "declines")):
                return self._run(_resume(dict.fromkeys(waiting, agrees)), thread, user)
            self.box.language = language_of(text) or self.box.language
            return self._run({"messages": [HumanMessage(text, id=uuid.uuid4().hex[:16])]}, thread, user)

    def decide(self, decisions: dict[str, bool], thread: str, user: str = "demo") -> Said:
        with self._locks[thread]:
            if not decisions.keys() <= set(self._waiting(thread, user)):
                return self._fixed("stale")
            return self._run(_resume(decisions), thread, user)

    def close(self) -> None:
        self.ledger.close()
        super().close()

    def _waiting(self, thread: str, user: str) -> list[str]:
        """The open approvals. They are read from the checkpoint only when this process does not know them."""
        if (known := self._open.get(f"{user}/{thread}")) is not None:
            return known
        return [each.id for each in self.agent.get_state(self.config(thread, user)).interrupts]

    def _run(self, given: Any, thread: str, user: str) -> Said:
        self.box.enter(user, thread)
        self._open.pop(f"{user}/{thread}", None)
        try:
            state = self.agent.invoke(given, self.config(thread, user), durability=DURABILITY)
        except (openai.APIError, ModelRefusalError):
            return self._fixed("sorry")
        waits, messages = state.get("__interrupt__", ()), state["messages"]
        self._open[f"{user}/{thread}"] = approvals = [each.id for each in waits]
        results = [*takewhile(lambda message: isinstance(message, ToolMessage), reversed(messages))]
        lines = [result.artifact for result in reversed(results)] + [w.value["description"] for w in waits]
        text = "\n".join(filter(None, lines)) or ("" if results else messages[-1].text)
        if not text:
            return self._fixed("sorry")
        status = "needs_confirmation" if waits else "answered"
        return Said(text, approvals, self.cards(), status, self.box.tokens)

    def _fixed(self, name: str) -> Said:
        return Said(WORDS["replies"][name][self.box.language], status="refused")


def _resume(decisions: dict[str, bool]) -> Command[Any]:
    return Command(resume={id: {"type": "approve" if yes else "reject"} for id, yes in decisions.items()})
