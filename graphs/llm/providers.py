"""From what the application gives, a name or a LangChain chat model, to a `Model`."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Union, cast

from pydantic import AnyHttpUrl, ValidationError

from ...tools import SetupError
from . import aws
from .chat_model import ChatModel
from .model import Model, Tuning

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

AnyModel = Union[str, Model, "BaseChatModel"]

# These clients have no timeout for one call. The gateway stops waiting on time; this frees the thread.
READ_TIMEOUT = 600
PREFIXES = {"azure": "azure_openai", "amazon_bedrock": "bedrock"}
EXTRAS = {"anthropic": "anthropic", "google_genai": "gemini", "ollama": "ollama"}
VARIABLES = {
    "anthropic": "ANTHROPIC_API_KEY",
    "azure_openai": "AZURE_OPENAI_ENDPOINT, AZURE_OPENAI_API_KEY and OPENAI_API_VERSION",
    "google_genai": "GOOGLE_API_KEY",
}


def as_model(given: AnyModel, tuning: Tuning) -> Model:
    if isinstance(given, str):
        return ChatModel(given.strip(), _builder(given.strip()), tuning)
    if hasattr(given, "complete"):
        return cast(Model, given)
    return ChatModel(name_of(given), lambda: given, tuning)


def name_of(given: AnyModel) -> str:
    """The name under which a model is audited and priced."""
    if isinstance(given, str):
        return given
    if hasattr(given, "complete"):
        return cast(Model, given).name
    from langchain_core.language_models import BaseChatModel

    if not isinstance(given, BaseChatModel):
        raise SetupError(
            f"A {type(given).__name__} is not a chat model. Pass a name such as openai:gpt-6-luna, or the "
            "LangChain chat model itself, with no tools, retries or other settings bound around it."
        )
    labels = given._get_ls_params()
    provider, model = labels.get("ls_provider", ""), labels.get("ls_model_name")
    return f"{PREFIXES.get(provider, provider)}:{model}" if model else provider


def _builder(name: str) -> Callable[[], Any]:
    """Raises SetupError now. The two SDKs that are always installed load later, on first use."""
    provider, _, model = name.partition(":")
    if not provider or model.split() != [model]:
        raise SetupError(
            f"{name!r} is not a model's name. Write PROVIDER:NAME, as in openai:NAME, anthropic:NAME or "
            "bedrock:ID, or unset HANDRAIL_MODEL to run without a model."
        )
    if provider == "openai":
        return _openai(name, model)
    if provider in ("bedrock", "bedrock_converse"):
        aws.check_setup(name)
        return lambda: _bedrock(model)
    chat = _other(provider, model)
    return lambda: chat


def _init(provider: str, model: str, **options: Any) -> Any:
    from langchain.chat_models import init_chat_model

    return init_chat_model(model, model_provider=provider, **options)


def _openai(name: str, model: str) -> Callable[[], Any]:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    url = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE") or None
    if not key:
        raise SetupError(
            f"{name} needs a key. Set OPENAI_API_KEY (to any word, if your server asks for none), "
            "or unset HANDRAIL_MODEL to run without a model."
        )
    if not (key.isascii() and key.isprintable()):
        raise SetupError("OPENAI_API_KEY holds a character that no key has. Copy the key again.")
    try:
        url = url and str(AnyHttpUrl(url))
    except ValueError:
        raise SetupError("OPENAI_BASE_URL must be an address like http://localhost:8080/v1.") from None
    return lambda: _init("openai", model, api_key=key, base_url=url, use_responses_api=False)


def _bedrock(model: str) -> Any:
    from langchain_aws import ChatBedrockConverse

    client = aws.client("bedrock-runtime", READ_TIMEOUT)
    # The integration raises on an answer that has no usage.
    client.meta.events.register("after-call", lambda parsed, **_: parsed.setdefault("usage", {}))
    options: dict[str, Any] = {"client": client, "bedrock_client": aws.client("bedrock", 5)}
    if model.startswith("arn:"):
        options["provider"] = "unknown"
        # An ARN ends in the model's id, except an application profile's, which the integration looks up.
        if "application-inference-profile" not in model:
            options["base_model"] = model.rpartition("/")[2]
    return ChatBedrockConverse(model=model, disable_streaming=True, **options)


def _other(provider: str, model: str) -> Any:
    name = f"{provider}:{model}"
    advice = f" Set {VARIABLES[provider]}." if provider in VARIABLES else ""
    options = {"client_kwargs": {"timeout": READ_TIMEOUT}} if provider == "ollama" else {}
    try:
        chat = _init(provider, model, **options)
    except ImportError as error:
        extra = f", or install Handrail with its [{EXTRAS[provider]}] extra" if provider in EXTRAS else ""
        raise SetupError(f"{name} needs a package. {error}{extra}.") from None
    except Exception as error:  # each integration has errors of its own
        # Pydantic's whole message would quote the key.
        problem = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error)
        problem = " ".join(problem.removeprefix("Value error, ").split()).rstrip(".")
        raise SetupError(f"{name} cannot be used: {problem}.{advice}") from None
    if provider == "anthropic":  # it would say so only at the first call
        client = chat._client
        if not (client.api_key or client.auth_token or client.credentials):
            raise SetupError(f"{name} needs a key.{advice}")
    return chat
