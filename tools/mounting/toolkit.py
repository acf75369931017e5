"""LangChain tools, and plain functions, as ordinary tools."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, BaseToolkit, InjectedToolCallId, StructuredTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from ..definition.annotations import is_a
from ..definition.signature import Context
from ..dispatch.backend import in_thread
from ..errors import DefinitionError
from .foreign import Foreign
from .foreign_schemas import MAX_NOTE, Unusable, one_line
from .mount import Mounted, mount, source_name
from .results import as_declared, as_text, error_reply, parsed
from .use import Use


class Toolkit:
    """LangChain tools or a LangChain toolkit. A typed function with a docstring will do as a tool."""

    def __init__(self, name: str, tools: Iterable[BaseTool | Callable[..., Any]] | BaseToolkit) -> None:
        self.name, self._tools = source_name(name), dict[str, BaseTool]()
        if isinstance(tools, BaseTool) or callable(tools):
            raise DefinitionError(f"Toolkit {name!r} takes a list of tools.")
        for tool in map(_as_tool, tools.get_tools() if isinstance(tools, BaseToolkit) else tools):
            if self._tools.setdefault(tool.name, tool) is not tool:
                raise DefinitionError(f"Toolkit {name!r} has two tools named {tool.name!r}.")

    def mount(self, uses: Mapping[str, Use]) -> Mounted:
        """The named tools. One that cannot be used safely is declined and logged, and the rest load."""
        return mount("toolkit", self.name, uses, self._foreign)

    def _foreign(self, name: str, use: Use) -> Foreign:
        if name not in self._tools:
            raise Unusable(f"the toolkit has only {', '.join(self._tools)}")
        # A tool that handles its errors returns their text as if it were a result.
        raising = {"handle_tool_error": False, "handle_validation_error": False}
        tool = self._tools[name].model_copy(update=raising)
        schema = convert_to_openai_tool(tool)["function"].get("parameters", {})
        stated = schema.get("properties", {})
        model: Any = tool.args_schema or (None if "__arg1" in stated else tool.get_input_schema())
        model = model if is_a(model, BaseModel) else None
        hidden = (
            {key: f for key, f in model.model_fields.items() if not {key, f.alias} & {*stated}}
            if model
            else {}
        )
        call_ids = [key for key, field in hidden.items() if InjectedToolCallId in _notes(field.metadata)]
        injected = [key for key in hidden if key not in (*call_ids, "callbacks", "run_manager")]
        schema |= {
            "properties": stated | {key: {} for key in injected},
            "required": [
                *schema.get("required", ()),
                *(key for key in injected if hidden[key].is_required()),
            ],
        }
        in_message = bool(call_ids) or tool.response_format == "content_and_artifact"

        async def send(arguments: dict[str, Any], ctx: Context) -> Any:
            try:
                return _read(await _run(tool, arguments, ctx, in_message=in_message), use)
            except ToolException:
                raise error_reply(use) from None

        definition = {"description": tool.description, "inputSchema": to_jsonable_python(schema)}
        return Foreign(name, definition, send, partial(_problem, model, call_ids), coded=injected)


def _as_tool(given: Any) -> BaseTool:
    if isinstance(given, BaseTool):
        return given
    if not inspect.isroutine(given):
        raise DefinitionError(f"A Toolkit takes LangChain tools and functions, not a {type(given).__name__}.")
    waits = inspect.iscoroutinefunction(given)
    described = inspect.getdoc(given) or given.__name__.replace("_", " ")
    return StructuredTool.from_function(
        None if waits else given, given if waits else None, description=described
    )


def _notes(metadata: Iterable[Any]) -> list[type]:
    return [note if isinstance(note, type) else type(note) for note in metadata]


def _problem(model: type[BaseModel] | None, call_ids: list[str], arguments: dict[str, Any]) -> str:
    """The tool's own validators run first, since an error during a write would leave it in doubt."""
    try:
        if model:
            model.model_validate(arguments | dict.fromkeys(call_ids, ""))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        return one_line(f"{'.'.join(map(str, first['loc']))}: {first['msg']}", MAX_NOTE)
    return ""


async def _run(tool: BaseTool, arguments: dict[str, Any], ctx: Context, *, in_message: bool) -> Any:
    """`run` and not `invoke`, which would show the arguments and result to a parent graph's callbacks."""
    about = {"user_id": ctx.user_id, "thread_id": ctx.thread_id, "idempotency_key": ctx.key}
    call_id = (ctx.key or ctx.turn_id) if in_message else None
    options: dict[str, Any] = {"config": RunnableConfig(configurable=about), "tool_call_id": call_id}
    if getattr(tool, "coroutine", type(tool)._arun is not BaseTool._arun):
        return await tool.arun(arguments, **options)
    return await in_thread(partial(tool.run, arguments, **options))


def _read(answer: Any, use: Use) -> Any:
    if isinstance(answer, ToolMessage):
        if answer.status == "error":
            raise error_reply(use)
        answer = answer.text if use.returns is None or answer.artifact is None else answer.artifact
    if isinstance(answer, str):
        return as_text(answer) if use.returns is None else as_declared(use, parsed(answer), answer)
    data = to_jsonable_python(answer, fallback=vars)
    if use.returns is not None:
        return as_declared(use, data)
    return None if data is None or use.writes else as_text(json.dumps(data, ensure_ascii=False))
