"""How each LangChain integration is asked for strict JSON, an effort, a temperature and an output cap.

`with_structured_output` is not used: it repairs cut-off JSON, and raises where an outcome is needed.
"""

import inspect
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml

from ...prompts import folder
from ...tools.digest import digest
from .cost import guess_tokens
from .messages import alternating, clean
from .model import ModelRequest, Provider
from .wire import Wire

ANSWER = "answer"
THINKING_FIELDS = (
    "reasoning_effort",
    "reasoning",
    "thinking",
    "thinking_budget",
    "thinking_config",
    "additional_model_request_fields",
)
CAP_FIELDS = ("max_tokens", "max_output_tokens", "num_predict")

Arguments = dict[str, Any]


@cache
def wording() -> dict[str, str]:
    return yaml.safe_load(folder("models.yaml").read_text("utf-8"))


@dataclass(frozen=True)
class Call:
    """One request, with the optional parts that it goes out with."""

    request: ModelRequest
    wire: Wire
    parts: Collection[str]
    """Any of the dialect's `extras`, and at most one of its `carriers`."""
    effort: str | None
    temperature: float | None


class Dialect:
    """Any chat model, through the interface that all of them share."""

    form: Provider = "bedrock-tool"
    carriers: tuple[str, ...] = ("tool",)
    """The ways to send a schema, best first. After the last, it goes in the system prompt."""
    extras: tuple[str, ...] = ()
    thinking_budget = 0
    compiles = False
    """Whether the provider can take minutes over a schema that it has not seen lately."""

    def __init__(self, chat: Any, model: str) -> None:
        self.chat, self.model = chat, model
        self.profile: dict[str, Any] = dict(chat.profile or {})
        self.levels: list[str] = self.profile.get("reasoning_effort_levels", [])
        self.takes_effort = bool(self.levels)
        given = {name: getattr(chat, name, None) for name in chat.model_fields_set}
        self.own_temperature: float | None = given.get("temperature")
        self.own_effort = any(given.get(name) is not None for name in THINKING_FIELDS)
        self.own_cap: int | None = next(filter(None, map(given.get, CAP_FIELDS)), None)
        self.adjust()

    def adjust(self) -> None:
        from langchain_core.language_models import BaseChatModel

        if type(self.chat).bind_tools is BaseChatModel.bind_tools or self.profile.get("tool_choice") is False:
            self.carriers = ()

    @property
    def retirement(self) -> str:
        deprecated = self.profile.get("status") == "deprecated"
        return "its LangChain package marks it as deprecated" if deprecated else ""

    def default_effort(self, temperature: float | None) -> str | None:
        """Reasoning is paid for out of the output cap, and the customer is waiting."""
        if temperature is not None and "none" in self.levels:
            return "none"  # the only effort that goes with a temperature
        return "low" if self.takes_effort else None

    def default_temperature(self, effort: str | None) -> float | None:
        return 0 if effort in (None, "none") and not self.own_effort else None

    def send(self, call: Call) -> Any:
        system = clean(call.request.system).strip()
        if not {"native", "tool"} & set(call.parts):
            system = f"{system}\n\n{wording()['schema'].format(schema=call.wire.text)}".strip()
        head = [("system", self.system(system, call))] if system else []
        arguments = {name: value for name, value in self.arguments(call).items() if value is not None}
        chat = self.with_tool(call) if "tool" in call.parts else self.chat
        return chat.invoke([*head, *alternating(call.request.messages)], **arguments)

    def system(self, text: str, call: Call) -> Any:
        return text

    def with_tool(self, call: Call) -> Any:
        tool = {"name": ANSWER, "description": wording()["tool"], "parameters": call.wire.schema}
        return self.chat.bind_tools([{"type": "function", "function": tool}], tool_choice="any")

    def arguments(self, call: Call) -> Arguments:
        offered = {"temperature": call.temperature, "reasoning_effort": call.effort}
        offered |= dict.fromkeys(CAP_FIELDS, call.request.max_output_tokens)
        return {name: value for name, value in offered.items() if name in type(self.chat).model_fields}

    def use_copy(self, **changes: Any) -> None:
        """The application's own object stays as it is. Its temperature goes with each call instead."""
        plain = {"cache": False, "disable_streaming": True, "temperature": None}
        self.chat = self.chat.model_copy(update=plain | changes)


class OpenAI(Dialect):
    """OpenAI, and servers that speak its protocol."""

    form = "openai"
    carriers = ("native", "tool")
    NAMES = re.compile(r"(ft:)?(gpt-\d|o\d|chatgpt)")
    REASONING = re.compile(r"(ft:)?(o\d|gpt-([5-9]|[12]\d)(?!.*chat))|.*(gpt-oss|gemini-([3-9]|2\.5))")

    def adjust(self) -> None:
        from langchain_openai import ChatOpenAI
        from openai.types.chat import ChatCompletion

        # The SDK would leave this to the first answer, and every call then in flight would do it again.
        ChatCompletion.model_rebuild()
        # The gateway does the retrying. Calls choose the same API whatever they carry.
        client = self.chat.root_client.with_options(max_retries=0)
        responses = self.chat._use_responses_api({})
        self.use_copy(
            root_client=client, client=client.chat.completions, max_tokens=None, use_responses_api=responses
        )
        undated = re.sub(r"-\d{4}-\d\d-\d\d$", "", self.model)
        if not self.profile and undated != self.model:
            self.profile = dict(ChatOpenAI(model=undated, api_key=lambda: "").profile or {})
            self.levels = self.profile.get("reasoning_effort_levels", [])
        self.takes_effort = bool(self.levels or self.REASONING.match(self.model))
        self.extras = self.choose_extras(hosted=client.base_url.host.endswith("api.openai.com"))

    def choose_extras(self, hosted: bool) -> tuple[str, ...]:
        if self.chat.use_responses_api:
            return ("store", "max_completion_tokens")
        if hosted or self.NAMES.match(self.model):
            marks = ("cache",) if (self.profile.get("cache") or {}).get("explicit") else ()
            return ("store", "max_completion_tokens", "cache_key", *marks)
        if "gemini" in self.model:
            return ("max_completion_tokens",)
        # Ollama reads only the older name for the cap. A small model that indents its JSON is slow.
        return ("store", "max_tokens", "max_completion_tokens", "compact")

    @property
    def retirement(self) -> str:
        """The SDK lists dates only in a docstring, as `- "name", "name": Announced shutdown date: DAY.`"""
        from openai.types.shared import chat_model

        text = " ".join(inspect.getsource(chat_model).split())
        for names, day in re.findall(r'- ((?:"[^"]+",? ?)+): Announced shutdown date: ([\d-]+)', text):
            if f'"{self.model}"' in names:
                return f"OpenAI's shutdown date for it is {day}"
        return super().retirement

    def system(self, text: str, call: Call) -> Any:
        if "cache" in call.parts:
            return [{"type": "text", "text": text, "prompt_cache_breakpoint": {"mode": "explicit"}}]
        return f"{text}\n\n{wording()['compact']}" if "compact" in call.parts else text

    def arguments(self, call: Call) -> Arguments:
        request, cap = call.request, call.request.max_output_tokens
        optional = {
            "store": {"store": False},
            "max_tokens": {"max_tokens": cap},
            "cache_key": {"prompt_cache_key": digest(request.system, call.wire.text)},
            # Left implicit, each customer's own messages would be written to the cache too, at a charge.
            "cache": {"prompt_cache_options": {"mode": "explicit"}},
        }
        schema = {"name": ANSWER, "strict": True, "schema": call.wire.schema}
        # As an argument, a format would select the SDK's own parser, which raises on a cut-off answer.
        optional["native"] = (
            {"text": {"format": {"type": "json_schema", **schema}}}
            if self.chat.use_responses_api
            else {"response_format": {"type": "json_schema", "json_schema": schema}}
        )
        body = {name: value for part in call.parts for name, value in optional.get(part, {}).items()}
        return {
            "max_completion_tokens": cap if "max_completion_tokens" in call.parts else None,
            "temperature": call.temperature,
            "reasoning_effort": call.effort,
            "timeout": request.timeout,
            "extra_body": {**(self.chat.extra_body or {}), **body},
        }


class Azure(OpenAI):
    """A deployment's name need not say which model it is. Most that are on offer reason."""

    form = "plain"

    def adjust(self) -> None:
        super().adjust()
        self.takes_effort |= not self.NAMES.match(self.model)

    def choose_extras(self, hosted: bool) -> tuple[str, ...]:
        return super().choose_extras(hosted) if self.chat.use_responses_api else ("max_completion_tokens",)


class Anthropic(Dialect):
    # Every current model has native output, though some of their profiles do not say so.
    form = "bedrock"
    carriers = ("native", "tool")
    extras = ("cache",)
    compiles = True
    COMPILE_SECONDS = 180

    def adjust(self) -> None:
        self.use_copy(max_retries=0)
        for cached in ("_client", "_client_params"):
            vars(self.chat).pop(cached, None)
        self.takes_effort |= not self.profile  # a name that is newer than the package
        self.own_effort |= "effort" in (self.chat.output_config or {})
        if self.own_cap == self.profile.get("max_output_tokens"):  # filled in by the package
            self.own_cap = None
        self.thinking_budget = (self.chat.thinking or {}).get("budget_tokens", 0)

    @property
    def retirement(self) -> str:
        from anthropic._data import DEPRECATED_MODELS

        day = DEPRECATED_MODELS.get(self.model)
        return f"Anthropic's end-of-life date for it is {day}" if day else super().retirement

    def default_temperature(self, effort: str | None) -> float | None:
        """An effort alone does not make Claude think, so the models that take a temperature take both."""
        return super().default_temperature(None if self.profile else effort)

    def system(self, text: str, call: Call) -> Any:
        mark = {"cache_control": {"type": "ephemeral"}} if "cache" in call.parts else {}
        return [{"type": "text", "text": text, **mark}]

    def with_tool(self, call: Call) -> Any:
        tool = {"name": ANSWER, "description": wording()["tool"], "input_schema": call.wire.schema}
        return self.chat.bind(tools=[tool], tool_choice={"type": "tool", "name": ANSWER})

    def arguments(self, call: Call) -> Arguments:
        output: Arguments = {"effort": call.effort} if call.effort else {}
        if "native" in call.parts:
            output["format"] = {"type": "json_schema", "schema": call.wire.schema}
        return {
            "max_tokens": call.request.max_output_tokens,
            "temperature": call.temperature,
            "output_config": output or None,
            # The gateway stops waiting on time. Hanging up too could stop a schema from being compiled.
            "timeout": max(call.request.timeout, self.COMPILE_SECONDS),
        }


class Bedrock(Dialect):
    """Converse, for any maker's model."""

    compiles = True

    def adjust(self) -> None:
        self.use_copy()
        self.claude = "claude" in (self.chat.base_model_id or self.model)
        forced = "tool" in (self.chat.supports_tool_choice_values or ())
        native = self.profile.get("structured_output") or (self.claude and not (forced and self.profile))
        self.form = "bedrock" if native else "bedrock-tool"
        self.carriers = ("native",) * bool(native) + ("tool",) * forced
        # Every Claude with native output can cache, though some of their profiles do not say so.
        explicit = (self.profile.get("cache") or {}).get("explicit")
        targets = explicit.get("targets", ()) if isinstance(explicit, dict) else ()
        self.extras = ("cache",) if "system" in targets or (self.claude and native) else ()
        self.takes_effort |= self.claude and not self.profile

    def default_effort(self, temperature: float | None) -> str | None:
        """Nova reasons only if it is given an effort."""
        return None if "nova" in self.model else super().default_effort(temperature)

    def default_temperature(self, effort: str | None) -> float | None:
        return super().default_temperature(None if self.claude and self.profile else effort)

    def system(self, text: str, call: Call) -> Any:
        return [text, self.chat.create_cache_point()] if "cache" in call.parts else text

    def with_tool(self, call: Call) -> Any:
        tool = {"name": ANSWER, "description": wording()["tool"], "inputSchema": {"json": call.wire.schema}}
        config = {"tools": [{"toolSpec": tool}], "toolChoice": {"tool": {"name": ANSWER}}}
        return self.chat.bind(toolConfig=config)

    def arguments(self, call: Call) -> Arguments:
        output: Arguments = {"effort": call.effort} if call.effort and self.claude else {}
        if "native" in call.parts:
            structure = {"jsonSchema": {"name": ANSWER, "schema": call.wire.text}}
            output["textFormat"] = {"type": "json_schema", "structure": structure}
        return {
            "max_tokens": call.request.max_output_tokens,
            "temperature": call.temperature,
            "reasoning_effort": None if self.claude else call.effort,
            "output_config": (self.chat.output_config or {}) | output or None,
        }


class Gemini(Dialect):
    form = "plain"
    carriers = ("native",)
    SHORTEST_DEADLINE = 10
    """The SDK sends a timeout as the server's deadline, and Gemini rejects a shorter one."""

    def adjust(self) -> None:
        self.use_copy()
        self.takes_effort |= not re.search(r"gemini-[12]\.|gemma", self.model)

    def arguments(self, call: Call) -> Arguments:
        native = {"response_mime_type": "application/json", "response_json_schema": call.wire.schema}
        return {
            **(native if "native" in call.parts else {}),
            "max_output_tokens": call.request.max_output_tokens,
            "temperature": call.temperature,
            "reasoning_effort": call.effort,
            "timeout": max(call.request.timeout, self.SHORTEST_DEADLINE),
            "max_retries": 1,  # it counts attempts
            "automatic_function_calling": {"disable": True},
        }


class Ollama(Dialect):
    form = "openai"
    carriers = ("native",)
    context = 16_384
    """Ollama's own window can be 4,096 tokens, and it cuts a longer prompt in silence."""

    def adjust(self) -> None:
        self.use_copy()

    def default_effort(self, temperature: float | None) -> str | None:
        return "low" if "gpt-oss" in self.model else "none"  # gpt-oss cannot stop thinking

    def default_temperature(self, effort: str | None) -> float | None:
        return 0

    def system(self, text: str, call: Call) -> Any:
        return f"{text}\n\n{wording()['compact']}"

    def arguments(self, call: Call) -> Arguments:
        from ollama import Options

        request = call.request
        texts = (request.system, *(text for _, text in request.messages))
        # Another size reloads the model, so the window only grows.
        while self.context < sum(map(guess_tokens, texts)) + request.max_output_tokens:
            self.context *= 2
        own = {name: getattr(self.chat, name, None) for name in Options.model_fields}
        ours = {"num_predict": request.max_output_tokens, "temperature": call.temperature}
        options = own | ours | {"num_ctx": own["num_ctx"] or self.context}
        return {
            "format": call.wire.schema if "native" in call.parts else None,
            "reasoning": False if call.effort == "none" else call.effort,
            "options": {name: value for name, value in options.items() if value is not None},
            "stream": False,
        }


DIALECTS: dict[str, type[Dialect]] = {
    "AzureChatOpenAI": Azure,
    "BaseChatOpenAI": OpenAI,
    "ChatAnthropic": Anthropic,
    "ChatBedrockConverse": Bedrock,
    "ChatGoogleGenerativeAI": Gemini,
    "ChatOllama": Ollama,
}


def dialect_of(chat: Any, model: str) -> Dialect:
    """By the names of its classes, so that no optional package is imported."""
    known = (DIALECTS[kind.__name__] for kind in type(chat).__mro__ if kind.__name__ in DIALECTS)
    return next(known, Dialect)(chat, model)
