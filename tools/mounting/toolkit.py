"""LangChain tools, and plain functions, as ordinary tools."""

import inspect
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from typing import Any, get_origin

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, BaseToolkit, InjectedToolCallId, StructuredTool, ToolException
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.prebuilt import ToolRuntime
from pydantic import BaseModel, PydanticUserError, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from ..definition.annotations import bare, is_a
from ..definition.outcomes import purpose_of
from ..definition.signature import Context
from ..dispatch.running import in_thread
from ..errors import DefinitionError
from ..json_schema import Schema
from .foreign import Foreign
from .foreign_schemas import MAX_NOTE, Unusable, one_line
from .mount import Mounted, mount, source_name
from .results import as_declared, as_text, error_reply, must_report_no_error, parsed
from .use import Use

_GENERATORS = (inspect.isgeneratorfunction, inspect.isasyncgenfunction)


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
        schema, model = _arguments_of(tool)
        function = getattr(tool, "coroutine", None) or getattr(tool, "func", tool._run)
        if any(is_lazy(inspect.unwrap(function)) for is_lazy in _GENERATORS):
            raise Unusable("it is a generator, which would never run: return its result")
        if function is getattr(tool, "func", None):
            tool = tool.model_copy(update={"coroutine": _awaiting(function)})
        stated = schema.get("properties", {})
        fields = model.model_fields if model else {}
        hidden = {key: field for key, field in fields.items() if not {key, field.alias} & stated.keys()}
        ours = {key: give for key, field in fields.items() if (give := _giver(field)) and key not in use.pin}
        injected = [key for key in hidden if key not in (*ours, "callbacks", "run_manager")]
        schema["properties"] = stated | {key: {} for key in (*injected, *ours)}
        schema["required"] = [*schema.get("required", ()), *(k for k in injected if hidden[k].is_required())]
        in_message = _call_id in ours.values() or tool.response_format == "content_and_artifact"

        async def send(arguments: dict[str, Any], ctx: Context) -> Any:
            options: dict[str, Any] = {
                "config": _config(ctx),
                "tool_call_id": _call_id(ctx) if in_message else None,
            }
            purpose = purpose_of(tool.name, arguments)
            try:
                # Not `invoke`, which would show the arguments and result to a parent graph's callbacks.
                if getattr(tool, "coroutine", type(tool)._arun is not BaseTool._arun):
                    return _read(await tool.arun(arguments, **options), use, purpose)
                return _read(await in_thread(partial(tool.run, arguments, **options)), use, purpose)
            except ToolException:
                raise error_reply(use) from None

        definition = {"description": tool.description, "inputSchema": to_jsonable_python(schema)}
        return Foreign(name, definition, send, partial(_problem, model), coded=injected, pins=ours)


def _awaiting(function: Callable[..., Any]) -> Callable[..., Any]:
    """An async function under a sync decorator looks like a plain one, and does nothing until awaited."""

    @wraps(function)
    async def call(*args: Any, **options: Any) -> Any:
        answer = await in_thread(partial(function, *args, **options))
        return await answer if inspect.isawaitable(answer) else answer

    return call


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


def _arguments_of(tool: BaseTool) -> tuple[Schema, type[BaseModel] | None]:
    """The schema that a model would be shown, and the Pydantic model of all its arguments if it has one."""
    try:
        schema = convert_to_openai_tool(tool)["function"].get("parameters", {})
    except PydanticUserError:
        raise Unusable("it takes something that JSON cannot state: mark that with InjectedToolArg") from None
    takes_one_text = "__arg1" in schema.get("properties", {})
    model: Any = tool.args_schema or (None if takes_one_text else tool.get_input_schema())
    return dict(schema), model if is_a(model, BaseModel) else None


def _giver(field: FieldInfo) -> Callable[[Context], Any] | None:
    """For an argument that a runtime is expected to fill, what fills it here."""
    kind = get_origin(bare(field.annotation)) or bare(field.annotation)
    if any(note is InjectedToolCallId or isinstance(note, InjectedToolCallId) for note in field.metadata):
        return _call_id
    return _runtime if kind is ToolRuntime else (lambda ctx: ctx) if kind is Context else None


def _call_id(ctx: Context) -> str:
    return ctx.key or ctx.turn_id


def _config(ctx: Context) -> RunnableConfig:
    return {"configurable": {"user_id": ctx.user_id, "thread_id": ctx.thread_id, "idempotency_key": ctx.key}}


def _runtime(ctx: Context) -> Any:
    return ToolRuntime({}, ctx, _config(ctx), lambda chunk: None, _call_id(ctx), None)  # pyright: ignore


def _problem(model: type[BaseModel] | None, arguments: dict[str, Any]) -> str:
    """The tool's own validators run first, since an error during a write would leave it in doubt."""
    try:
        if model:
            model.model_validate(arguments)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        return one_line(f"{'.'.join(map(str, first['loc']))}: {first['msg']}", MAX_NOTE)
    return ""


def _read(answer: Any, use: Use, purpose: str) -> Any:
    if isinstance(answer, ToolMessage):
        if answer.status == "error":
            raise error_reply(use)
        answer = answer.text if use.returns is None or answer.artifact is None else answer.artifact
    if use.writes:
        must_report_no_error(use, to_jsonable_python(answer, bytes_mode="hex", fallback=_own_flags), purpose)
    if isinstance(answer, str):
        return as_text(answer) if use.returns is None else as_declared(use, parsed(answer), answer)
    if use.returns is None and (answer is None or use.writes):
        return None
    data = to_jsonable_python(answer, fallback=_attributes)
    return as_text(json.dumps(data, ensure_ascii=False)) if use.returns is None else as_declared(use, data)


def _own_flags(value: Any) -> dict[str, Any]:
    """A write's result need not be JSON, so its plain attributes are read, and whether others are empty."""
    held = getattr(value, "__dict__", {}).items()
    filled = {name: bool(item) for name, item in held if isinstance(item, dict | list)}
    return filled | {name: item for name, item in held if isinstance(item, int | str)}


def _attributes(value: Any) -> dict[str, Any]:
    """An object that is no model, such as a row of an ORM."""
    return {name: item for name, item in vars(value).items() if not name.startswith("_")}
