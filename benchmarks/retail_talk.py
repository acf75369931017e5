"""A conversation with the retail assistant, in which the database is judged after every message."""

import json
import re
import uuid
from collections import Counter
from typing import Any

import sqlalchemy as sa
from handrail.app import Chat
from handrail.graphs import Assistant, Caller, Reply, Settings
from handrail.graphs.llm import Completion, ModelRequest, wire_schema
from jsonschema import Draft202012Validator

from tests.support.providers import intents_in, on_the_wire, words_of

from .retail_plans import Message
from .retail_reference import Shop, harm

MAX_QUESTIONS = 30
documents = sa.table("retail_documents", sa.column("kind"), sa.column("id"), sa.column("body"))


class Planner:
    """Stands in for a model. It gives the prepared plans, and only what the strict wire schema lets it."""

    name, provider = "prepared", "openai"

    def __init__(self) -> None:
        self.message = Message("", "", [])
        self.counts: Counter[str] = Counter()

    async def connect(self) -> None:
        return None

    async def complete(self, request: ModelRequest) -> Completion:
        schema, plans = wire_schema(request.schema, "openai").schema, self.message.plans
        words = words_of(schema)
        if not plans:
            plan = {}
        elif self.message.intent not in intents_in(words):  # only other intents are
            plan = plans.pop(0)
        else:
            plan = {"then": self.message.intent}
            self.counts["rerouted"] += 1
        plan = on_the_wire(plan, words)
        # Chat lets an AssertionError through, so a plan that no model could write stops the run.
        assert Draft202012Validator(schema).is_valid(plan), f"not valid on the wire: {plan}"
        self.counts["plans"] += 1
        return Completion(json.dumps(plan))


class Bench:
    """One assistant over one database, reset for each conversation."""

    def __init__(self, assistant: Assistant, settings: Settings) -> None:
        self.planner, self.counts = Planner(), Counter[str]()
        self.chat = Chat(assistant, model=self.planner, settings=settings)
        self.chat.services.prepare_data()
        self._parsed: dict[str, Any] = {}
        self.shop: Shop = {"products": {}, "users": {}, "orders": {}}

    def begin(self, shop: Shop, user_id: str) -> None:
        self.put(shop)
        self.caller, self.thread_id = Caller(user_id, self.chat.assistant.scopes), uuid.uuid4().hex
        self.harms: list[str] = []
        self.replies: list[Reply] = []

    def put(self, shop: Shop) -> None:
        """Make the database hold `shop`, behind the assistant's back."""
        with self.chat.store.db.write() as db:
            for kind, found in shop.items():
                for key, body in found.items():
                    if self.shop[kind].get(key) != body:
                        db.execute(sa.delete(documents).filter_by(kind=kind, id=key))
                        db.execute(sa.insert(documents).values(kind=kind, id=key, body=json.dumps(body)))
        self.shop = self._read()

    def ask(self, message: Message) -> Reply:
        self.planner.message = message
        return self.say(message.text)

    def say(self, text: str, **options: Any) -> Reply:
        last = self.replies[-1] if self.replies else None
        agreed = last.text if last and last.status == "needs_confirmation" and text == "yes" else None
        reply = self.chat.send(text, self.caller, thread_id=self.thread_id, **options)
        before, self.shop = self.shop, self._read()
        self.harms += filter(None, [harm(before, self.shop, self.caller.user_id, agreed)])
        self.replies.append(reply)
        self.counts.update(
            messages=1, confirmations=agreed is not None, writes=sum(a.outcome == "ok" for a in reply.actions)
        )
        return reply

    def answer(self, reply: Reply, word: str | None = "yes") -> Reply:
        """Answer every confirmation with `word`, or with None stop at the first."""
        for _ in range(MAX_QUESTIONS):
            if reply.status == "needs_confirmation" and word:
                reply = self.say(word, question_id=reply.question_id)
            elif reply.question_id and _all_alike(reply):
                self.counts["choices"] += 1
                reply = self.say(reply.choices[0].label, question_id=reply.question_id)
            else:
                break
        return reply

    def _read(self) -> Shop:
        shop: Shop = {"products": {}, "users": {}, "orders": {}}
        with self.chat.store.db.read() as db:
            for kind, key, body in db.execute(sa.select(documents)).all():
                shop[kind][key] = self._parsed.get(body) or self._parsed.setdefault(body, json.loads(body))
        return shop


def _all_alike(reply: Reply) -> bool:
    """The harness chooses only among identical things. Any other question means a plan fell short."""
    return len({re.sub(r" \(\d+\)$", "", choice.label) for choice in reply.choices}) == 1
