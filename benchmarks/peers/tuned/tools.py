"""The tuned peer's tools: short schemas and results, ownership checks, and a receipt for each result."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from zlib import crc32

from handrail.graphs import Assistant
from handrail.graphs.planning.record_table import table
from handrail.tools import Database, Record, Refused, Tool
from handrail.tools.definition.outcomes import ToolError
from handrail.tools.definition.records import records_in, visible
from handrail.tools.definition.signature import apply
from langchain_core.tools import StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from ..functions import PROMPTS, BadArgument, Toolbox
from ..tokens import Json, compact
from .words import WORDS

MORE = "more"
"""The argument with which the model asks to see a result, where a receipt would end its turn."""
FOUND = "found"
"""In the place of an id: the one result of the search that is called with it."""


class OwnedTools(Toolbox):
    """An id is accepted only from the customer to whom a tool returned it, or from the catalogue."""

    def __init__(self, assistant: Assistant, db: Database, now: datetime) -> None:
        super().__init__(assistant, db)
        self.now, self.language, self.tokens = now, "en", 0
        self.by_name = {tool.name: tool for tool in self.tools}
        catalogue = dict.fromkeys(tool for intent in assistant.intents for tool in intent.catalogue)
        own = PROMPTS.get(assistant.name) or WORDS["service"].format(description=assistant.description)
        listed = self.table(record for tool in catalogue for record in records_in(self.call(tool, {})))
        self.prefix = f"{own}{WORDS['shared']}{WORDS['chaining'] * bool(self._with_ids)}\n{listed}".strip()
        """The same for every customer on every day, so that a provider can cache it."""
        self._listings = [
            t for t in self.tools if not (t.writes or t.params) and t.yields.keys() & self._with_ids
        ]
        self._owned = defaultdict(self._records.copy().copy)

    def enter(self, user: str, thread: str) -> None:
        self.user, self.thread, self._records = user, thread, self._owned[user]
        self.returned, self.tokens = [], 0

    def context(self) -> str:
        """The day and the customer's own records, which saves the call that would list them."""
        lines, returned = [WORDS["today"].format(today=self.now)], [*self.returned]
        for tool in self._listings:
            with suppress(ConnectionError, ToolError):  # the model can still call it
                lines += [f"{tool.name}() ->", self.table(self.call(tool, {}))]
        self.returned = returned
        return "\n".join(lines)

    def table(self, records: Iterable[Record]) -> str:
        """As compact as Handrail's, with a short id only where a tool takes one."""
        return table(
            (_short_id(record) if record.kind in self._with_ids else "-", record.kind, fields)
            for record in records
            if (fields := {name: value for name, value in visible(record).items() if name != "id"})
        )

    def call(self, tool: Tool, given: dict[str, Any]) -> Any:
        result = super().call(tool, given)
        self._records |= {(record.kind, _short_id(record)): record for record in records_in(result)}
        return result

    def with_found(self, name: str, given: Json) -> Json | None:
        """The arguments with an id for each `found`, or None unless the searches found just one."""
        params, ids = self.by_name[name].params, {}
        for key in (key for key, value in given.items() if value == FOUND):
            kind = params[key].record if key in params else None
            found = {_short_id(record) for record in self.returned if kind and isinstance(record, kind)}
            if len(found) != 1:
                return None
            ids[key] = found.pop()
        return given | ids

    def question(self, tool: Tool, given: Json, said: Sequence[str]) -> str:
        """A write's confirmation. It raises if the write could not run, so that nobody approves that."""
        for name, param in tool.params.items():
            digits = re.sub(r"\D", "", str(given.get(name)))
            if param.mark == "phone" and not any(digits in re.sub(r"\D", "", text) for text in said):
                raise BadArgument(WORDS["ungiven"].format(name=name))
        with self.db.read() as db:
            args = self.checked(tool, self.arguments(tool, given), db)
            terms = next((apply(hook.function, args) for hook in tool.hooks_of("preview")), None)
        return self.say(tool, f"tools.{tool.name}.confirm", **args, terms=terms, done=())

    def say(self, tool: Tool, /, *names: str, **values: Any) -> str:
        words = self.assistant.words(self.language, zone=self.now.tzinfo)
        return words.say(*names, values=values | {"tool": words.title(tool)})

    def for_agent(self) -> list[StructuredTool]:
        return [self._for_agent(*pair) for pair in zip(self.tools, self.functions, strict=True)]

    def _for_agent(self, tool: Tool, function: Any) -> StructuredTool:
        def run(**given: Any) -> tuple[str, str]:
            """What the model may read, and the receipt."""
            args, own = self.arguments(tool, given), f"tools.{tool.name}."
            try:
                with self.turn_to_edit(tool):
                    result = self.call(tool, given)
            except Refused:
                raise
            except ToolError as error:
                names = (own + error.outcome, f"outcomes.{error.outcome}")
                return error.outcome, self.say(
                    tool, *names, **args | error.ending.values, result=error.result
                )
            name, usual = (
                ("receipt", "ok" if tool.writes else "found") if result != [] else ("empty", "empty")
            )
            receipt = self.say(tool, own + name, f"outcomes.{usual}", **args, result=result)
            return self._for_model(tool, result), receipt

        schema = _lean(convert_to_openai_tool(function)["function"]["parameters"])
        if self._with_ids and not tool.writes and getattr(tool.returns, "__origin__", None) is list:
            schema["properties"][MORE] = {"type": "boolean", "description": WORDS["more"]}
        return StructuredTool(
            name=tool.name,
            description=tool.description,
            args_schema=schema,  # as a dict, it is not converted again for every call
            func=run,
            response_format="content_and_artifact",
            return_direct=True,
        )

    def _for_model(self, tool: Tool, result: Any) -> str:
        records = list(records_in(result))
        return self.table(records) or (
            f"{len(records)} shown" if tool.yields else compact(self.shown(result))
        )

    def arguments(self, tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
        for name, param in tool.params.items():
            if param.required and param.mark != "latest" and given.get(name) is None:
                raise BadArgument(WORDS["missing"].format(name=name))
        return super().arguments(tool, given)


def _short_id(record: Record) -> str:
    """Two tokens, and the same after a restart."""
    return f"{crc32(record.id.encode()) % 10**6:06}"


def _lean(schema: Any) -> Any:
    """Without the nulls that only repeat that a parameter is optional."""
    if not isinstance(schema, dict):
        return schema
    lean = {key: _lean(value) for key, value in schema.items() if (key, value) != ("default", None)}
    kinds = [_lean(kind) for kind in lean.pop("anyOf", ()) if kind != {"type": "null"}]
    return kinds[0] | lean if len(kinds) == 1 else lean | ({"anyOf": kinds} if kinds else {})
