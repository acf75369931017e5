"""Putting one answer of the data set's to a real confirmation, to see whether the write runs."""

from dataclasses import replace
from functools import partial
from typing import Any

from handrail import Assistant, Caller, Chat
from handrail.graphs import Proposal, Request
from pydantic.alias_generators import to_snake

from .dialogues import Dialogue, Said
from .services import Desk


class Confirmations:
    """A service whose intents propose whatever the data set's agent had put up for confirmation."""

    def __init__(self, service: Assistant, desks: dict[str, Desk]) -> None:
        self._steps, self._desks = list[dict[str, Any]](), desks
        intents = [replace(intent, plan=partial(self._plan, intent.name)) for intent in service.intents]
        self.assistant = replace(service, intents=intents)

    def _plan(self, intent: str, request: Request) -> Proposal | None:
        if not self._steps:
            return None
        return (
            Proposal(self._steps)
            if intent == self._steps[0]["tool"]
            else Proposal(then=self._steps[0]["tool"])
        )

    def takes(self, chat: Chat, dialogue: Dialogue, turn: Said) -> bool:
        user, intent = f"{dialogue.id}-{dialogue.turns.index(turn)}", to_snake(turn.intent)
        [tool] = self.assistant.by_name[intent].tools
        calls = [args for _, method, args, _ in reversed(dialogue.calls) if method == turn.intent]
        args = {name: value for each in (*calls, turn.confirming) for name, value in each.items()}
        given = {n: p.dump(p.adapter.validate_python(args[n])) for n, p in tool.params.items() if n in args}
        self._steps = [{"tool": tool.name, **given}]
        self._desks[user] = Desk(dialogue)
        talk = chat.conversation(Caller(user, ["service"]))
        names = (str(value) for name, value in given.items() if tool.params[name].base is str)
        if (
            asked := talk.send(f"{intent.replace('_', ' ')}: {', '.join(names)}")
        ).status != "needs_confirmation":
            raise RuntimeError(f"Dialogue {dialogue.id} did not reach its confirmation: {asked.text}")
        self._steps = []
        return any(action.outcome == "ok" for action in talk.send(turn.text).actions)
