"""Playing one dialogue against Handrail, and judging each turn by its effect."""

import json
from dataclasses import dataclass, field
from typing import Any

from handrail import Caller, Chat, Reply
from handrail.graphs.llm import Completion, ModelRequest
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

from .customer import Customer, Heard
from .dialogues import Dialogue, Said
from .services import Desk


class Annotations:
    """Stands in for a model that is always right: it plans from the data set's own annotations."""

    name, provider = "annotations", None
    customer: Customer
    turn: Said | None
    chat: Chat

    async def connect(self) -> None:
        return None

    async def complete(self, request: ModelRequest) -> Completion:
        customer, turn = self.customer, self.turn
        intent = self.chat.assistant.by_name.get(to_snake(customer.intent))
        acts = (
            turn is None
            or turn.informs
            or not turn.acts.isdisjoint({"INFORM_INTENT", "AFFIRM_INTENT", "AFFIRM"})
        )
        if intent is None or not acts:
            return Completion(json.dumps({"steps": [], "then": "answer"}))
        [tool] = intent.tools
        if f"{tool.name}(" not in request.system:
            return Completion(json.dumps({"steps": [], "then": intent.name}))
        known = {
            name: value
            for name, value in customer.said.items()
            if name in tool.params and value != "dontcare"
        }
        spelt = {
            n: customer.dialogue.spellings[v][0] if tool.params[n].base is str else v
            for n, v in known.items()
        }
        step = {"tool": tool.name, "with": [f"{name}={value}" for name, value in spelt.items()]}
        return Completion(json.dumps({"steps": [step], "then": "answer"}, separators=(",", ":")))


@dataclass
class Played:
    has_write: bool
    wrote_right: bool = False
    faults: list[str] = field(default_factory=list)
    turns: list[tuple[Said, bool, bool]] = field(default_factory=list)
    """For each of the data set's own sentences: whether it cost no model call, and had the right effect."""
    transcript: list[str] = field(default_factory=list)


def play(
    chat: Chat, dialogue: Dialogue, desks: dict[str, Desk], writes: frozenset[str], model: Annotations | None
) -> Played:
    desk = desks[dialogue.id] = Desk(dialogue)
    customer, talk = Customer(dialogue, writes), chat.conversation(Caller(dialogue.id, ["service"]))
    played = Played(bool(customer.method), faults=customer.faults)
    for text, turn in customer.messages():
        if model:
            model.customer, model.turn, model.chat = customer, turn, chat
        before, was_open = len(desk.calls), customer.heard
        reply = talk.send(text)
        customer.heard, steps, route = hear(chat, reply, desk, before)
        played.transcript += [
            f"> {text}",
            f"    {reply.text[:200]!r} {[s.get('args') for s in steps]} {route}",
        ]
        if turn:
            right = _is_right(customer, turn, was_open, steps, reply.text)
            played.turns.append((turn, not reply.usage.model_calls, right))
            played.transcript[-2] += (
                ""
                if right
                else f"   <<< {'model' if reply.usage.model_calls else 'local'} {turn.acts} {turn.informs}"
            )
    done = [args for method, args in desk.calls if method in writes]
    played.wrote_right = len(done) == 1 and all(
        dialogue.is_same(to_jsonable_python(done[0][name]), value) for name, value in customer.goal.items()
    )
    return played


def hear(chat: Chat, reply: Reply, desk: Desk, before: int) -> tuple[Heard, list[dict[str, Any]], Any]:
    """What a reply asks, the steps behind it and their route. `before` counts the desk's earlier calls."""
    saved: Any = chat.store.saver.get_tuple({"configurable": {"thread_id": reply.thread_id}})
    state = saved.checkpoint["channel_values"]
    question, task = state["turn"].get("question") or {}, state["turn"].get("tasks", [{}])[-1]
    ran = [
        {"tool": to_snake(method), "args": to_jsonable_python(args)} for method, args in desk.calls[before:]
    ]
    planned = [step for step in task.get("steps", ()) if step.get("purpose", "answer") == "answer"]
    steps = planned if question else ran
    heard = Heard(
        asks_for=question.get("param", ""),
        confirms=to_jsonable_python(desk.shown) if reply.status == "needs_confirmation" else None,
        offers=state["memory"].get("last_reply") == "offer",
        lost=not (question or steps) and reply.status != "answered",
        wrote=bool(reply.actions) and reply.actions[0].outcome == "ok",
    )
    return heard, steps, task.get("route")


def _is_right(
    customer: Customer, turn: Said, was_open: Heard, steps: list[dict[str, Any]], reply: str
) -> bool:
    heard, same = customer.heard, customer.dialogue.is_same
    if "AFFIRM" in turn.acts and was_open.confirms is not None:
        return heard.wrote
    if heard.wrote:
        return False
    if turn.informs or not turn.acts.isdisjoint({"INFORM_INTENT", "AFFIRM_INTENT"}):
        if not steps:  # "that sounds good" may mean "book it", so offering to is right
            return heard.offers and not turn.informs
        args = steps[-1].get("args", {})
        taken = all(same(args.get(name), value) for name, value in turn.informs.items())
        return steps[-1]["tool"] == to_snake(turn.intent) and taken
    if turn.requests:
        return all(name.replace("_", " ") in reply.lower() for name in turn.requests)
    if "REQUEST_ALTS" in turn.acts:  # all the results have been shown already
        return all(step["tool"] == to_snake(turn.intent) for step in steps)
    return not (steps or heard.lost) or bool(was_open.asks_for or was_open.confirms)
