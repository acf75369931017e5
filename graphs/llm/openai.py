"""OpenAI, and servers that speak its chat completions protocol."""

import inspect
import os
import re
from typing import TYPE_CHECKING, Any

from pydantic import AnyHttpUrl, SecretStr

from ...tools import SetupError
from .cost import reported
from .messages import alternating, clean
from .model import Completion, ModelRequest, Provider
from .outage import Outage, http_outage
from .sdk import SdkClient, in_thread
from .wire import wire_schema

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage
    from langchain_openai import ChatOpenAI

FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")


class OpenAIModel(SdkClient):
    provider: Provider = "openai"

    def __init__(self, model: str) -> None:
        self.name = f"openai:{model}"
        self._model = model
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        url = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or None
        if not self._key:
            raise SetupError(
                f"{self.name} needs a key. Set OPENAI_API_KEY (to any word, if your server asks for none), "
                "or unset HANDRAIL_MODEL to run without a model."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise SetupError("OPENAI_API_KEY holds a character that no key has. Copy the key again.")
        try:
            self._url = url and str(AnyHttpUrl(url))
        except ValueError:
            raise SetupError("OPENAI_BASE_URL must be an address like http://localhost:8080/v1.") from None

    async def complete(self, request: ModelRequest) -> Completion:
        return await in_thread(_send, await self.connect(), request)

    def _build(self) -> "ChatOpenAI":
        from langchain_openai import ChatOpenAI

        chat = ChatOpenAI(
            model=self._model,
            api_key=SecretStr(self._key),
            base_url=self._url,
            max_retries=0,
            store=False,
            use_responses_api=False,
            disable_streaming=True,
            cache=False,
        )
        profile: dict[str, Any] = dict(chat.profile or {})
        if "low" in profile.get("reasoning_effort_levels", ()):
            # Reasoning is paid for out of the same output allowance, and the customer is waiting.
            chat.reasoning_effort = "low"
        elif profile.get("temperature") and not profile.get("reasoning_output"):
            chat.temperature = 0
        if day := _shutdown_dates().get(self._model):
            self.retirement = f"OpenAI's shutdown date for it is {day}"
        elif profile.get("status") == "deprecated":
            self.retirement = "langchain-openai marks it as deprecated"
        return chat


def _shutdown_dates() -> dict[str, str]:
    """The SDK lists these only in a docstring, as `- "name", "name": Announced shutdown date: DAY.`"""
    from openai.types.shared import chat_model

    text = " ".join(inspect.getsource(chat_model).split())
    notices = re.findall(r'- ((?:"[^"]+",? ?)+): Announced shutdown date: ([\d-]+)', text)
    return {name: day for names, day in notices for name in re.findall(r'"([^"]+)"', names)}


def _send(chat: "ChatOpenAI", request: ModelRequest) -> Completion:
    import openai

    schema = {"name": "answer", "strict": True, "schema": wire_schema(request.schema, "openai").schema}
    system = [("system", clean(request.system))] if request.system.strip() else []
    try:
        message = chat.invoke(
            [*system, *alternating(request.messages)],
            max_tokens=request.max_output_tokens,
            timeout=request.timeout,
            # As an argument it would select the SDK's own parser, which raises on a cut-off or filtered
            # answer and walks the whole schema on every call.
            extra_body={"response_format": {"type": "json_schema", "json_schema": schema}},
        )
        return _completion(message)
    except openai.APITimeoutError:
        raise Outage("timeout") from None
    except openai.APIConnectionError:
        raise Outage("connection") from None
    except openai.APIStatusError as error:
        if "insufficient_quota" in (error.type, error.code):
            raise Outage("credit") from None
        if error.code in FILTER_CODES:
            return Completion("", "refusal")
        raise http_outage(error.status_code, error.response.headers) from None
    except (openai.APIError, ValueError, TypeError, LookupError, AttributeError):
        # The adapter raises the built-in ones when a 200 holds something other than a completion.
        raise Outage("unreadable") from None


def _completion(message: "BaseMessage") -> Completion:
    usage = message.response_metadata.get("token_usage") or {}
    details = usage.get("prompt_tokens_details") or {}
    tokens = reported(
        usage.get("prompt_tokens"),
        usage.get("completion_tokens"),
        details.get("cached_tokens"),
        details.get("cache_write_tokens"),
    )
    reason = message.response_metadata.get("finish_reason")
    if message.additional_kwargs.get("refusal") or reason == "content_filter":
        return Completion(message.text, "refusal", tokens)
    if reason == "length":
        return Completion(message.text, "truncated", tokens)
    return Completion(message.text, "ok" if reason in ("stop", None) else "invalid", tokens)
