"""OpenAI, and servers that speak its chat completions protocol."""

import os
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ...tools.storage.database import SetupError
from .cost import reported
from .live import LazyClient, http_outage, in_thread, timed_out, unreachable, unreadable
from .text import alternating, clean
from .types import Completion, ModelRequest, Outage, Provider
from .wire import wire_schema

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage
    from langchain_openai import ChatOpenAI

FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")


class OpenAIModel:
    provider: Provider = "openai"

    def __init__(self, model: str) -> None:
        self.name = f"openai:{model}"
        self._model = model
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        self._url = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or None
        if not self._key:
            raise SetupError(
                f"{self.name} needs a key. Set OPENAI_API_KEY (to any word, if your server asks for none), "
                "or unset HANDRAIL_MODEL to run without a model."
            )
        if not (self._key.isascii() and self._key.isprintable()):
            raise SetupError("OPENAI_API_KEY holds a character that no key has. Copy the key again.")
        if self._url and not _is_http(self._url):
            raise SetupError(
                "OPENAI_BASE_URL is not an HTTP address. Write it like http://localhost:8080/v1."
            )
        self._chat = LazyClient(self.name, self._build)

    async def connect(self) -> None:
        await self._chat.get()

    async def complete(self, request: ModelRequest) -> Completion:
        chat = await self._chat.get()
        return await in_thread(lambda: _send(chat, request))

    def _build(self) -> "ChatOpenAI":
        from langchain_openai import ChatOpenAI
        from pydantic import SecretStr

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
        return chat


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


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
        raise timed_out() from None
    except openai.APIConnectionError:
        raise unreachable() from None
    except openai.APIStatusError as error:
        if "insufficient_quota" in (error.type, error.code):
            raise Outage("the account is out of credit") from None
        if error.code in FILTER_CODES:
            return Completion("", "refusal")
        raise http_outage(error.status_code, error.response.headers) from None
    except (openai.APIError, ValueError, TypeError, LookupError, AttributeError):
        # The adapter raises the built-in ones when a 200 holds something other than a completion.
        raise unreadable() from None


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
