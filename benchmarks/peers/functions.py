"""An assistant's tools as the plain functions that a function-calling agent takes."""

import asyncio
import inspect
import threading
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from handrail.graphs import Assistant
from handrail.tools import Context, Database, Record, Tool
from handrail.tools.definition.outcomes import ToolError
from handrail.tools.definition.params import Param
from handrail.tools.definition.records import record_types, records_in, visible
from handrail.tools.definition.signature import apply, takes_db
from pydantic import ValidationError

from .tokens import compact

NOW = datetime(2027, 3, 8, 9, tzinfo=ZoneInfo("Asia/Seoul"))
PROMPTS = yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_text(encoding="utf-8"))
# It only picks which cards Handrail shows, so a peer would pay for it and never use it.
DISPLAY_ONLY = {"show_prescriptions"}


class BadArgument(Exception):
    """Its text goes to the model, which may then correct the call."""


class Toolbox:
    """Runs the same functions and checks as Handrail does, on ids in the place of records.

    It finds a record by its id, and a thread's latest quote, in memory. A real peer would pay to store them.
    """

    def __init__(self, assistant: Assistant, db: Database, records: Iterable[Record] = ()) -> None:
        self.assistant, self.db = assistant, db
        self.user, self.thread, self.now = "demo", "", NOW
        self.returned: list[Record] = []
        offered = {tool.name: tool for intent in assistant.intents for tool in intent.tools}
        self.tools = [tool for tool in offered.values() if tool.name not in DISPLAY_ONLY]
        self.functions = [self._function(tool) for tool in self.tools]
        self.writes = [tool.name for tool in self.tools if tool.writes]
        self._with_ids = {p.record.kind for tool in self.tools for p in _given(tool) if p.record}
        self._records = {(record.kind, record.id): record for record in records}
        self._latest: defaultdict[str, dict[str, Record]] = defaultdict(dict)
        self._editing = threading.Lock()

    def system_prompt(self) -> str:
        lines = [PROMPTS[self.assistant.name] + PROMPTS["shared"].format(today=self.now)]
        tables: dict[str, list[str]] = {}
        for tool in {tool for intent in self.assistant.intents for tool in intent.catalogue}:
            for record in records_in(self.call(tool, {})):
                if fields := {name: value for name, value in visible(record).items() if name != "id"}:
                    row = f"{record.id} {compact(list(fields.values()))}"
                    tables.setdefault(f"{record.kind} [{', '.join(fields)}]", []).append(row)
        return "\n".join(lines + [line for heading, rows in tables.items() for line in (heading, *rows)])

    def shown(self, value: Any) -> Any:
        """The fields that Handrail's model may see, and the id of anything that a tool takes."""
        if isinstance(value, list):
            return [self.shown(item) for item in value]
        if isinstance(value, Record) and value.kind in self._with_ids:
            return {"id": value.id, **visible(value)}
        return "done" if value is None else visible(value)

    def declared(self, param: Param) -> Any:
        """The type that the model is told of."""
        if param.record is None:
            return param.annotation
        ids = list[str] if param.many else str
        return ids if param.required else ids | None

    def key(self) -> str:
        return uuid.uuid4().hex

    def result(self, tool: Tool, given: dict[str, Any]) -> Any:
        return self.shown(self.call(tool, given))

    def complaint(self, error: BadArgument | ToolError) -> dict[str, Any]:
        if isinstance(error, BadArgument):
            return {"error": str(error)}
        result = {} if error.result is None else {"result": self.shown(error.result)}
        return {error.outcome: error.ending.reason or error.ending.words, **error.ending.values, **result}

    def turn_to_edit(self, tool: Tool) -> AbstractContextManager[Any]:
        """Parallel edits of one basket take turns."""
        return self._editing if tool.takes_latest else nullcontext()

    def _function(self, tool: Tool) -> Callable[..., str]:
        def function(**given: Any) -> str:
            try:
                with self.turn_to_edit(tool):
                    return compact(self.result(tool, given))
            except (BadArgument, ToolError) as error:
                return compact(self.complaint(error))

        parameters = [
            inspect.Parameter(
                param.name,
                inspect.Parameter.KEYWORD_ONLY,
                default=param.default,
                annotation=self.declared(param),
            )
            for param in _given(tool)
        ]
        function.__name__ = function.__qualname__ = tool.name
        function.__doc__ = tool.description
        function.__annotations__ = {each.name: each.annotation for each in parameters} | {"return": str}
        vars(function)["__signature__"] = inspect.Signature(parameters, return_annotation=str)
        return function

    def arguments(self, tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
        return {name: self._argument(param, given.get(name)) for name, param in tool.params.items()}

    def checked(self, tool: Tool, args: dict[str, Any], db: Any, key: str = "") -> dict[str, Any]:
        """All that the tool's function may ask for, once its checks have passed."""
        ctx = Context(self.user, tool.scopes, self.thread, "", self.now, "en", key)
        args = args | {"ctx": ctx, "db": db, "database": self.db}
        for check in tool.hooks_of("check"):
            args |= apply(check.function, args) or {}
        return args

    def call(self, tool: Tool, given: dict[str, Any]) -> Any:
        args = self.arguments(tool, given)
        transaction = tool.writes and takes_db(tool.function)
        with self.db.write() if transaction else self.db.read() as db:
            result = apply(tool.function, self.checked(tool, args, db, self.key()))
        if inspect.iscoroutine(result):
            result = asyncio.run(result)
        for record in records_in(result):
            self._records[record.kind, record.id] = self._latest[self.thread][record.kind] = record
            self.returned.append(record)
        return result

    def _argument(self, param: Param, value: Any) -> Any:
        if param.record and param.mark == "latest":
            latest = self._latest[self.thread].get(param.record.kind)
            if latest is None and param.required:
                raise BadArgument(
                    f"There is no {param.record.kind} yet. {_first(self._source(param.record))}"
                )
            return latest
        if value is None or (value == "" and not param.required):
            return None if param.required else param.default
        if param.record is None:
            try:
                return param.adapter.validate_python(value)
            except ValidationError as error:
                raise BadArgument(f"{param.name} is wrong: {error.errors()[0]['msg']}.") from None
        found = [self._record(param.record, id) for id in param.each(value)]
        return found if param.many else found[0]

    def _record(self, wanted: type[Record], id: str) -> Record:
        source = self._source(wanted)
        if (wanted.kind, id) not in self._records and source and not source.params:
            self.call(source, {})  # The customer's own records can be listed in the error.
        if record := self._records.get((wanted.kind, id)):
            return record
        known = {
            each.id: next((value for name, value in visible(each).items() if name != "id"), "")
            for each in self._records.values()
            if each.kind == wanted.kind
        }
        advice = f"Call the tool again with one of these ids: {compact(known)}" if known else _first(source)
        raise BadArgument(f"{id!r} is not the id of any {wanted.kind}. {advice}")

    def _source(self, wanted: type[Record]) -> Tool | None:
        reads = (tool for tool in self.tools if not tool.writes)
        return next((tool for tool in reads if wanted in record_types(tool.returns)), None)


def _first(source: Tool | None) -> str:
    return f"Call {source.name} first." if source else ""


def _given(tool: Tool) -> list[Param]:
    return [param for param in tool.params.values() if param.mark != "latest"]
