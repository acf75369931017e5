import pytest
from handrail.graphs.llm import gateway
from handrail.tools import telemetry

from tests.support.providers import BedrockServer, OpenAIServer


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(gateway, "BACKOFF", (0, 0))


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(telemetry, "_quiet_until", {})


@pytest.fixture
def openai(monkeypatch):
    with OpenAIServer() as server:
        yield server.use(monkeypatch)


@pytest.fixture
def bedrock(monkeypatch):
    with BedrockServer() as server:
        yield server.use(monkeypatch)


@pytest.fixture(params=["openai", "bedrock"])
def server(request):
    return request.getfixturevalue(request.param)
