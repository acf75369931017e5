"""Handrail and LangChain, each behind the two things that a customer does."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol
from unittest.mock import patch

from handrail.app import Chat
from handrail.graphs import Assistant, Caller, Settings
from handrail.graphs.runtime.services import Services
from handrail.tools import Database
from langchain.agents import create_agent
from langchain.agents import middleware as built_in
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from pydantic import SecretStr

from .functions import NOW, Toolbox
from .server import MODEL
from .tokens import Json

MODEL_CALLS, TOOL_CALLS = 8, 10


@dataclass(frozen=True)
class Said:
    text: str
    approvals: Sequence[str] = ()
    """The ids of the approvals that it waits for."""
    records: Sequence[Json] = ()
    """What the customer is shown as cards, each with its `type`."""
    status: str = ""
    tokens: int = 0
    go_on: str = ""
    """After emergency guidance, the tap answer that goes on with the request."""
    choices: Sequence[str] = ()


class Side(Protocol):
    db: Database

    def send(self, text: str, thread: str, user: str = "demo") -> Said: ...

    def decide(self, decisions: dict[str, bool], thread: str, user: str = "demo") -> Said: ...

    def stored_bytes(self) -> int: ...

    def kept(self, thread: str) -> str:
        """The thread's saved state, as text."""
        ...

    def close(self) -> None: ...


def file_bytes(home: Path) -> int:
    """The pages in use in a folder's SQLite files, indexes included."""
    total = 0
    for file in home.glob("*.sqlite"):
        connection = sqlite3.connect(file)
        query = "SELECT (page_count - freelist_count) * page_size FROM "
        total += connection.execute(
            query + "pragma_page_count, pragma_freelist_count, pragma_page_size"
        ).fetchone()[0]
        connection.close()
    return total


class Handrail:
    """The whole product, through the facade that the terminal and the HTTP API use."""

    def __init__(
        self,
        assistant: Assistant,
        home: Path,
        url: str,
        model: str | None = MODEL,
        now: datetime = NOW,
        **settings: Any,
    ) -> None:
        name = model and f"openai:{model}"
        with patch.dict(os.environ, OPENAI_BASE_URL=url, OPENAI_API_KEY="none"):
            services = Services(assistant, Settings(home=home, **settings), model=name, clock=lambda: now)
            self.chat = Chat(services)
        self.chat.services.prepare()
        self.db, self.scopes = self.chat.store.db, assistant.scopes

    def send(self, text: str, thread: str, user: str = "demo", question_id: str | None = None) -> Said:
        caller = Caller(user, self.scopes)
        self.reply = reply = self.chat.send(text, caller, thread_id=thread, question_id=question_id)
        waits = [reply.question_id] if reply.question_id and reply.status == "needs_confirmation" else []
        go_on = reply.choices[0].label if reply.urgent and reply.choices else ""
        return Said(
            reply.text,
            waits,
            reply.cards,
            reply.status,
            reply.usage.input_tokens,
            go_on,
            [choice.label for choice in reply.choices],
        )

    def decide(self, decisions: dict[str, bool], thread: str, user: str = "demo") -> Said:
        ((question_id, agreed),) = decisions.items()
        return self.send("yes" if agreed else "no", thread, user, question_id)

    def stored_bytes(self) -> int:
        return file_bytes(self.db.home)

    def kept(self, thread: str) -> str:
        return repr(list(self.chat.store.saver.list({"configurable": {"thread_id": thread}})))

    def close(self) -> None:
        self.chat.store.close()


def guard_middleware(tools: Toolbox) -> list[Any]:
    """Call limits, retry, PII and approval, one of each, since every further one would slow the peer."""
    return [
        built_in.ModelCallLimitMiddleware(run_limit=MODEL_CALLS),
        built_in.ToolCallLimitMiddleware(run_limit=TOOL_CALLS),
        built_in.ToolRetryMiddleware(tools=[tool.name for tool in tools.tools if not tool.writes]),
        built_in.PIIMiddleware("email"),
        built_in.HumanInTheLoopMiddleware(dict.fromkeys(tools.writes, True)),
    ]


def chat_model(model: str, url: str, **options: Any) -> ChatOpenAI:
    return ChatOpenAI(
        model=model, base_url=url, api_key=SecretStr("none"), use_responses_api=False, **options
    )


class Checkpointed:
    """An agent with a SQLite checkpointer."""

    agent: Any

    def __init__(
        self, tools: Toolbox, saver: Callable[[sqlite3.Connection], SqliteSaver] = SqliteSaver
    ) -> None:
        self.tools, self.db = tools, tools.db
        connection = sqlite3.connect(tools.db.home / "peer.sqlite", check_same_thread=False)
        self.saver = saver(connection)
        self.saver.setup()

    def config(self, thread: str) -> Any:
        return {"configurable": {"thread_id": thread}}

    def cards(self) -> list[Json]:
        return [{"type": record.kind, **vars(record)} for record in self.tools.returned]

    def stored_bytes(self) -> int:
        return file_bytes(self.db.home)

    def kept(self, thread: str) -> str:
        return repr(list(self.saver.list(self.config(thread))))

    def close(self) -> None:
        self.saver.conn.close()
        self.db.close()


class LangChain(Checkpointed):
    """`create_agent` as its manual sets it up."""

    def __init__(
        self, tools: Toolbox, url: str, middleware: Sequence[Any] = (), model: str = MODEL, **options: Any
    ) -> None:
        super().__init__(tools)
        self.agent = create_agent(
            chat_model(model, url, **options),
            tools.functions,
            system_prompt=tools.system_prompt(),
            middleware=middleware,
            checkpointer=self.saver,
        )
        self._batched: dict[str, int] = {}

    def send(self, text: str, thread: str, user: str = "demo") -> Said:
        return self.run({"messages": [{"role": "user", "content": text}]}, thread, user)

    def decide(self, decisions: dict[str, bool], thread: str, user: str = "demo") -> Said:
        resume = {}
        for id, agreed in decisions.items():
            decision = {"type": "approve" if agreed else "reject"}
            resume[id] = {"decisions": [decision] * self._batched[id]} if id in self._batched else decision
        return self.run(Command(resume=resume), thread, user)

    def run(self, given: Any, thread: str, user: str = "demo", **config: str) -> Said:
        self.tools.user, self.tools.thread, self.tools.returned = user, thread, []
        state = self.agent.invoke(given, {"configurable": {"thread_id": thread, **config}}, durability="sync")
        waits, last = state.get("__interrupt__", ()), state["messages"][-1]
        self._batched |= {
            w.id: len(w.value["action_requests"]) for w in waits if "action_requests" in w.value
        }
        tokens = (getattr(last, "usage_metadata", None) or {}).get("input_tokens", 0)
        return Said(last.text, [w.id for w in waits], self.cards(), tokens=tokens)
