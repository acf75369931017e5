"""The tuned peer's middleware. It all wraps calls, since any other hook is a step with a checkpoint."""

import logging
import sqlite3
import threading
import uuid
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

from handrail.tools.definition.outcomes import ToolError
from langchain.agents import middleware as built_in
from langchain.agents.middleware import AgentMiddleware, ModelRequest, ToolCallRequest
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage, ToolCall, ToolMessage
from langchain_core.messages.utils import count_tokens_approximately
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command

from ..functions import BadArgument
from ..sides import MODEL_CALLS, TOOL_CALLS
from ..tokens import compact
from .tools import FOUND, MORE, OwnedTools
from .words import WORDS, holds, is_plain

CONFIRM = {
    "type": "function",
    "function": {
        "name": "confirm",
        "description": WORDS["confirm"],
        "parameters": {"type": "object", "properties": {}},
    },
}
AGREED = "agreed_"
"""Begins the id of a call to which the customer has said yes in their own words."""
HISTORY_TURNS = 10


def middleware(tools: OwnedTools, ledger: sqlite3.Connection) -> list[Any]:
    """Outermost first."""
    receipts, reads = Receipts(tools), [tool.name for tool in tools.tools if not tool.writes]
    asking = built_in.InterruptOnConfig(
        allowed_decisions=["approve", "reject"],
        description=lambda tool_call, state, runtime: receipts.questions[tool_call["id"]],
        when=lambda request: not str(request.tool_call["id"]).startswith(AGREED),
    )
    return [
        Turns(tools),
        built_in.ModelRefusalMiddleware(),
        receipts,
        Approval(dict.fromkeys(tools.writes, asking), interrupt_mode="per_call"),
        Once(tools, ledger),
        built_in.ToolRetryMiddleware(
            tools=[*reads], retry_on=(OSError,), on_failure="error", initial_delay=0.05
        ),
    ]


class Approval(built_in.HumanInTheLoopMiddleware[Any, Any, Any]):
    """In `per_call` mode these two hooks do nothing, and would still cost a step."""

    after_model = AgentMiddleware.after_model
    aafter_model = AgentMiddleware.aafter_model


class Turns(AgentMiddleware):
    """Calls the model only where it is needed and within the turn's limits, with a short history."""

    def __init__(self, tools: OwnedTools) -> None:
        self.box = tools

    def wrap_model_call(self, request: ModelRequest, handler: Callable[[ModelRequest], Any]) -> Any:
        start = _turn_starts(request.messages)[-1]
        message, before = request.messages[start], request.messages[start - 1]
        awaiting = before.tool_calls if isinstance(before, AIMessage) else []
        made = [each for each in request.messages[start:] if isinstance(each, AIMessage)]
        if len(made) >= MODEL_CALLS or sum(len(each.tool_calls) for each in made) >= TOOL_CALLS:
            return self._fixed("sorry")
        if holds(message.text, "danger"):
            return self._fixed("emergency")
        if not awaiting and is_plain(message.text, "thanks"):
            return self._fixed("welcome")
        held = made[-1].response_metadata.get("held") if made else None
        if held and (args := self.box.with_found(held["name"], held["args"])):
            return AIMessage("", tool_calls=[held | {"args": args}])
        return self._kept(self._ask(request, handler), awaiting)

    def _ask(self, request: ModelRequest, handler: Callable[[ModelRequest], Any]) -> AIMessage:
        messages = [SystemMessage(self.box.context()), *_history(request.messages)]
        request = request.override(messages=messages, tools=[*request.tools, CONFIRM])
        [reply] = handler(request).result
        if reply.response_metadata.get("finish_reason") == "length":
            [reply] = handler(request).result
        usage = reply.usage_metadata
        self.box.tokens += usage["input_tokens"] if usage else count_tokens_approximately(messages)
        return reply

    def _kept(self, reply: AIMessage, awaiting: list[ToolCall]) -> AIMessage:
        """What is acted on and stored. The provider's metadata need not be."""
        calls = reply.tool_calls[:TOOL_CALLS]
        if not calls and holds(reply.text, "claim"):
            return self._fixed("unchanged")
        if any(call["name"] == "confirm" for call in calls):
            return AIMessage(
                "", tool_calls=[call | {"id": AGREED + uuid.uuid4().hex[:8]} for call in awaiting]
            )
        if calls[1:] and calls[-1]["name"] in self.box.writes and FOUND in calls[-1]["args"].values():
            searches = [call | {"args": call["args"] | {MORE: True}} for call in calls[:-1]]
            return AIMessage("", tool_calls=searches, response_metadata={"held": calls[-1]})
        return AIMessage(reply.content, tool_calls=calls)

    def _fixed(self, name: str) -> AIMessage:
        return AIMessage(WORDS["replies"][name][self.box.language])


class Receipts(AgentMiddleware):
    """Checks a write before it is put to the customer, and returns to the model only where it has work."""

    def __init__(self, tools: OwnedTools) -> None:
        self.box = tools
        self.questions: dict[str | None, str] = {}

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        call, box = request.tool_call, self.box
        if (tool := box.by_name.get(call["name"])) is None:
            return handler(request)
        try:
            if tool.writes and call["id"] not in self.questions:
                said = [each.text for each in request.state["messages"] if isinstance(each, HumanMessage)]
                self.questions[call["id"]] = box.question(tool, call["args"], said)
            result = handler(request)
        except GraphBubbleUp:
            raise
        except (BadArgument, ToolError) as error:
            return Command(
                update={"messages": [_answer(request, compact(box.complaint(error)))]}, goto="model"
            )
        except Exception:  # its text may hold a secret, so only the log has it
            logging.getLogger(__name__).warning("%s raised", tool.name, exc_info=True)
            outcome = "unknown" if call["id"] in self.questions else "failed"
            return _answer(request, outcome, box.say(tool, f"outcomes.{outcome}"))
        if result.status == "error":
            return _answer(request, "declined", box.say(tool, "reasons.declined"))
        return Command(update={"messages": [result]}, goto="model") if call["args"].get(MORE) else result


class Once(AgentMiddleware):
    """A write is claimed before it starts, so no repeat, crash or replay runs it twice for one message."""

    def __init__(self, tools: OwnedTools, ledger: sqlite3.Connection) -> None:
        self.box, self.ledger, self.lock = tools, ledger, threading.Lock()
        ledger.execute("CREATE TABLE IF NOT EXISTS claims (key BLOB PRIMARY KEY) WITHOUT ROWID")

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Any]) -> Any:
        call, messages = request.tool_call, request.state["messages"]
        if call["name"] in self.box.writes:
            write = [messages[_turn_starts(messages)[-1]].id, call["name"], sorted(call["args"].items())]
            with self.lock, self.ledger:
                key = sha256(compact(write).encode()).digest()[:16]
                is_new = self.ledger.execute("INSERT OR IGNORE INTO claims VALUES (?)", [key]).rowcount
            if not is_new:
                return _answer(request, "repeated", WORDS["replies"]["repeated"][self.box.language])
        return handler(request)


def _answer(request: ToolCallRequest, content: str, receipt: str | None = None) -> ToolMessage:
    call = request.tool_call
    return ToolMessage(content, tool_call_id=call["id"], name=call["name"], artifact=receipt)


def _turn_starts(messages: Sequence[AnyMessage]) -> list[int]:
    return [at for at, message in enumerate(messages) if isinstance(message, HumanMessage)]


def _history(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """The last turns, less any table that a later one replaces and any call that was never approved."""
    starts = _turn_starts(messages)
    answered = {message.tool_call_id for message in messages if isinstance(message, ToolMessage)}
    kept, headings = list[AnyMessage](), set[str]()
    for at in reversed(range(starts[-HISTORY_TURNS:][0], len(messages))):
        message = messages[at]
        if isinstance(message, ToolMessage):
            heading, _, rows = message.text.partition("\n")
            if rows and heading in headings and at < starts[-1]:
                message = message.model_copy(update={"content": WORDS["superseded"]})
            headings.add(heading)
        elif isinstance(message, AIMessage):
            waiting = [call["id"] for call in message.tool_calls if call["id"] not in answered]
            if waiting and at != starts[-1] - 1 and len(waiting) == len(message.tool_calls):
                continue
            kept += [ToolMessage(WORDS["awaiting"], tool_call_id=id) for id in waiting]
        kept.append(message)
    return kept[::-1]
