"""Playing one task on a fresh copy of the data: first whatever was kept of it, and then live."""

import asyncio
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from handrail import Caller, Chat, Settings
from handrail.graphs.llm import Model

from examples.airline import BUDGET, NOW, ZONE, Store, airline

from .grading import grade
from .kept import Conversation, Shown, Turn
from .sides import STOP, Customer, Planner, scenario, watch

MAX_MESSAGES = 25
SECONDS = 4 * 3600
"""For one message. The model's answers may come slowly, through a relay."""
KEY = "a fixed key, so that masked values read the same in a replay"


@dataclass(frozen=True)
class Live:
    model: Model
    customer: Customer
    folder: Path
    """Where the conversation is kept as it goes."""


def user_of(task: dict[str, Any]) -> str:
    """The customer is signed in under the id that their scenario gives them."""
    told = task["user_scenario"]["instructions"]
    found = re.search(r"[a-z]+_[a-z]+_\d{4}", json.dumps([told.get("known_info"), told]))
    if found is None:
        raise ValueError(f"The scenario of task {task['id']} names no user id.")
    return found[0]


async def play(
    task: dict[str, Any], data: Path, earlier: Conversation | None, live: Live | None
) -> Conversation:
    kept = Conversation(task=task["id"], user=user_of(task))
    script = earlier.turns if earlier else []

    def save() -> None:
        if live and len(kept.turns) >= len(script):  # until then, the file holds more than has been replayed
            kept.save(live.folder)

    store, planner = await asyncio.to_thread(Store, data), Planner(live and live.model, save)
    watch(store, lambda write: kept.turns[-1].writes.append(write))
    desk = await asyncio.to_thread(airline, store, replace(BUDGET, seconds=SECONDS, cost_usd=100))
    with TemporaryDirectory() as home:
        settings = Settings(home=home, timezone=ZONE, secret_key=KEY, database_url=None, fallback_model=None)
        with Chat(desk, model=planner, settings=settings, clock=lambda: NOW) as chat:
            talk = chat.conversation(Caller(kept.user, desk.scopes), f"task-{kept.task}")
            while not kept.ended:
                number = len(kept.turns)
                if number < len(script):
                    text, planner.kept = script[number].customer, script[number].plans
                elif live is None or number >= MAX_MESSAGES:
                    kept.ended = (earlier and earlier.ended) or "cap"
                    break
                else:
                    prompt = str(kept.turns[-1].reply) if number else scenario(task)
                    text, planner.kept = await live.customer.answer(number, prompt), []
                if STOP in text:
                    kept.ended = "stop"
                    break
                kept.turns.append(turn := Turn(customer=text))
                planner.given = turn.plans
                turn.reply = Shown.of(await talk.asend(text))
                save()
    kept.spent = planner.spent
    kept.grade = await asyncio.to_thread(grade, kept, task, data, store.data)
    save()
    return kept
