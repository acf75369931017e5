"""Handrail, LangChain and Pydantic AI, each behind the two things that a customer does."""

import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Protocol
from unittest.mock import patch

from handrail.app import Chat
from handrail.graphs import Assistant, Caller, Settings
from handrail.graphs.runtime.blocking import wait
from handrail.graphs.runtime.services import Services
from handrail.tools import Database
from langchain.agents import create_agent
from langchain.agents import middleware as built_in
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from openai import AsyncOpenAI
from pydantic import SecretStr
from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, Tool, UsageLimits
from pydantic_ai.conversation import Conversation
from pydantic_ai.conversation_store import InMemoryConversationStore
from pydantic_ai.messages import ModelMessagesTypeAdapter
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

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


class _OnTheDay(Services):
    def now(self) -> datetime:
        return NOW


class Handrail:
    """The whole product, through the facade that the terminal and the HTTP API use."""

    def __init__(self, assistant: Assistant, home: Path, url: str, model: str | None = MODEL) -> None:
        with patch.dict(os.environ, OPENAI_BASE_URL=url, OPENAI_API_KEY="none"):
            self.chat = Chat(_OnTheDay(assistant, Settings(home=home), model=model and f"openai:{model}"))
        self.chat.services.prepare()
        self.db, self.scopes = self.chat.store.db, assistant.scopes

    def send(self, text: str, thread: str, user: str = "demo", question_id: str | None = None) -> Said:
        reply = self.chat.send(text, Caller(user, self.scopes), thread_id=thread, question_id=question_id)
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


class LangChain:
    """`create_agent` with a SQLite checkpointer. Like Handrail, it saves each step before the next."""

    def __init__(
        self, tools: Toolbox, url: str, middleware: Sequence[Any] = (), model: str = MODEL, **options: Any
    ) -> None:
        self.tools, self.db = tools, tools.db
        self.saver = SqliteSaver(sqlite3.connect(tools.db.home / "peer.sqlite", check_same_thread=False))
        self.saver.setup()
        self.agent = create_agent(
            ChatOpenAI(
                model=model, base_url=url, api_key=SecretStr("none"), use_responses_api=False, **options
            ),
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
        return Said(last.text, [w.id for w in waits], _cards(self.tools), tokens=tokens)

    def stored_bytes(self) -> int:
        return file_bytes(self.db.home)

    def kept(self, thread: str) -> str:
        return repr(list(self.saver.list({"configurable": {"thread_id": thread}})))

    def close(self) -> None:
        self.saver.conn.close()
        self.db.close()


@dataclass
class PydanticAI:
    """An `Agent` with approvals and usage limits, and the only conversation store that it ships: in memory.

    It saves a run's messages when the run ends or pauses, and nothing between steps.
    """

    tools: Toolbox
    url: str
    capabilities: Sequence[Any] = ()
    store: InMemoryConversationStore = field(default_factory=InMemoryConversationStore)

    def __post_init__(self) -> None:
        tools = self.tools
        self.db = tools.db
        self._limits: dict[str, UsageLimits] = {}
        self.client = AsyncOpenAI(base_url=self.url, api_key="none")
        self.agent = Agent(
            OpenAIChatModel(MODEL, provider=OpenAIProvider(openai_client=self.client)),
            instructions=tools.system_prompt(),
            tools=[
                Tool(
                    each,
                    takes_ctx=False,
                    requires_approval=each.__name__ in tools.writes,
                )
                for each in tools.functions
            ],
            output_type=[str, DeferredToolRequests],
            capabilities=self.capabilities,
        )

    def send(self, text: str, thread: str, user: str = "demo") -> Said:
        return wait(self.run(text, None, thread, user))

    def decide(self, decisions: dict[str, bool], thread: str, user: str = "demo") -> Said:
        return wait(self.run(None, decisions, thread, user))

    async def run(self, text: str | None, decisions: dict[str, bool] | None, thread: str, user: str) -> Said:
        self.tools.user, self.tools.thread, self.tools.returned = user, thread, []
        conversation = await self.store.load(thread, scope=user) or Conversation(conversation_id=thread)
        # The limits count a conversation's whole usage, so a new message raises them by one turn's share.
        if decisions is None:
            used = conversation.usage
            self._limits[thread] = UsageLimits(
                request_limit=used.requests + MODEL_CALLS, tool_calls_limit=used.tool_calls + TOOL_CALLS
            )
        result = await self.agent.run(
            text,
            conversation=conversation,
            deferred_tool_results=DeferredToolResults(approvals={**decisions}) if decisions else None,
            usage_limits=self._limits.get(thread),
        )
        await self.store.save(result, scope=user)
        output, tokens = result.output, result.response.usage.input_tokens
        if isinstance(output, str):
            return Said(output, (), _cards(self.tools), tokens=tokens)
        return Said("", [call.tool_call_id for call in output.approvals], _cards(self.tools), tokens=tokens)

    def stored_bytes(self) -> int:
        records = wait(self.store.read_records())
        return sum(len(self.kept(record.conversation_id).encode()) for record in records)

    def kept(self, thread: str) -> str:
        conversation = wait(self.store.load(thread))
        return ModelMessagesTypeAdapter.dump_json(conversation.messages).decode() if conversation else ""

    def close(self) -> None:
        wait(self.client.close())
        self.db.close()


def _cards(tools: Toolbox) -> list[Json]:
    return [{"type": record.kind, **vars(record)} for record in tools.returned]
