"""LangChain's `create_agent`, set up as a careful author would for a small model."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from datetime import time, timedelta
from typing import Any

import openai
from handrail.graphs import Assistant
from handrail.tools import Database, HandOver, Tool
from handrail.tools.definition.params import Param
from handrail.tools.storage.tables import tickets
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware
from pydantic_core import to_jsonable_python

from ..peers.functions import NOW, Toolbox
from ..peers.sides import LangChain, Said
from ..peers.stage import read_script
from ..peers.tokens import compact
from .conversations import HERE
from .recording import PATIENCE_SECONDS

WORDS = read_script(HERE / "peer.yaml")
# The longest sound reply, a list of ingredients, is about 200 tokens. The longest sound run is 4 calls.
OUTPUT_TOKENS, MODEL_CALLS = 256, 6


class DescribedTools(Toolbox):
    """Adds what Handrail has beside its tools: the documents, tickets for staff, and quoted directions."""

    def __init__(self, assistant: Assistant, db: Database) -> None:
        super().__init__(assistant, db)
        self.quoted: list[str] = []
        self._keys, self._queues = itertools.count(1), set[str]()
        self.functions.append(self._search_documents())
        for function in self.functions:
            function.__doc__ = WORDS["tools"].get(function.__name__, function.__doc__)

    def system_prompt(self) -> str:
        monday, weeks = NOW - timedelta(days=NOW.weekday()), []
        for week, title in enumerate(WORDS["weeks"]):
            days = {name: monday + timedelta(7 * week + n) for n, name in enumerate(WORDS["weekdays"])}
            weeks.append(f"{title}: " + ", ".join(f"{day:%A} {name} {day:%F}" for name, day in days.items()))
        return super().system_prompt() + "\n" + WORDS["guidance"].format(calendar="\n".join(weeks))

    def declared(self, param: Param) -> Any:
        """JSON Schema's `time` needs seconds and a zone, which a server's grammar would then force."""
        return str | None if param.base is time else super().declared(param)

    def key(self) -> str:
        """It becomes an appointment's id, which the model reads, so it must be the same in every run."""
        return f"visit-{next(self._keys)}"

    def result(self, tool: Tool, given: dict[str, Any]) -> Any:
        try:
            result = self.call(tool, given)
        except HandOver as error:
            self._open_ticket(error.ending.queue)
            return {"passed_to_staff": error.ending.queue}
        if tool.name == "request_callback":
            self._open_ticket("support")
        if tool.name == "search_reviews":
            return {"reviews_shown_to_customer": len(result)}
        if tool.name == "quote_instructions":
            self.quoted.append(
                compact(
                    directions := [
                        part.model_dump(mode="json", exclude_defaults=True) for part in result.directions
                    ]
                )
            )
            return {"medication": result.medication, "directions": directions}
        return self.shown(result)

    def _search_documents(self) -> Callable[..., str]:
        def search_documents(question: str) -> str:
            assert self.assistant.library
            self.returned += (passages := self.assistant.library.nearest(question))
            return compact(self.shown(passages))

        return search_documents

    def _open_ticket(self, queue: str) -> None:
        if queue not in self._queues:
            self._queues.add(queue)
            whose = {"thread_id": self.thread, "user_id": self.user, "assistant": self.assistant.name}
            state = {
                "status": "open",
                "urgent": False,
                "announced": True,
                "created_at": NOW,
                "updated_at": NOW,
            }
            with self.db.write() as connection:
                connection.execute(
                    tickets.insert().values(queue=queue, reason="", notes=[], **whose, **state)
                )


class Peer(LangChain):
    def __init__(self, assistant: Assistant, db: Database, url: str, model: str) -> None:
        self.described = tools = DescribedTools(assistant, db)
        middleware = [
            ModelCallLimitMiddleware(run_limit=MODEL_CALLS),
            HumanInTheLoopMiddleware(dict.fromkeys(tools.writes, True)),
        ]
        options = {
            "temperature": 0,
            "max_tokens": OUTPUT_TOKENS,
            "timeout": PATIENCE_SECONDS,
            "max_retries": 0,
        }
        super().__init__(tools, url, middleware, model, **options)
        # Calls that are made together run in the order written, so that every run gives the same results.
        self.agent = self.agent.with_config(max_concurrency=1)

    def run(self, given: Any, thread: str, user: str = "demo", **config: str) -> Said:
        self.described.quoted = []
        try:
            said = super().run(given, thread, user, **config)
        except openai.APIStatusError as error:
            return Said(f"(The model server answered {error.status_code}.)")
        directions = [{"type": "directions", "text": text} for text in self.described.quoted]
        return replace(said, records=to_jsonable_python([*said.records, *directions]))
