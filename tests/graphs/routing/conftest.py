import pytest
from handrail.graphs.routing.urgency import UrgencyScreen
from handrail.tools.embedder import Embedder, default_embedder


@pytest.fixture(scope="module")
def screen():
    return UrgencyScreen.load(default_embedder())


@pytest.fixture(scope="module")
def general(screen):
    return screen.taught("general", [])


@pytest.fixture
def embedded(screen, monkeypatch):
    """The texts that reach the embedder."""
    texts, tokens = [], Embedder.tokens
    monkeypatch.setattr(Embedder, "tokens", lambda self, batch: texts.extend(batch) or tokens(self, batch))
    return texts
