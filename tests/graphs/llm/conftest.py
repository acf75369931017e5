from contextlib import ExitStack

import pytest
from handrail.graphs.llm import gateway
from handrail.tools import telemetry

from tests.support import providers

SERVERS = {
    "openai": providers.OpenAIServer,
    "azure": providers.AzureServer,
    "bedrock": providers.BedrockServer,
    "anthropic": providers.AnthropicServer,
    "gemini": providers.GeminiServer,
    "ollama": providers.OllamaServer,
}


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(gateway, "BACKOFF", (0, 0))


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(telemetry, "_quiet_until", {})


@pytest.fixture
def serve(monkeypatch):
    """Starts a provider's stand-in, and points its client there."""
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(SERVERS[name]()).use(monkeypatch)


@pytest.fixture
def openai(serve):
    return serve("openai")


@pytest.fixture
def bedrock(serve):
    return serve("bedrock")


@pytest.fixture(params=SERVERS)
def any_server(request, serve):
    return serve(request.param)


@pytest.fixture(params=["openai", "bedrock"])
def server(request):
    return request.getfixturevalue(request.param)
