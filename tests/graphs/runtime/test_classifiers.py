import pytest
from handrail.graphs.runtime.classifiers import Classifiers
from handrail.tools.embedder.model import Embedder

from tests.support import depot


@pytest.mark.parametrize(
    ("text", "is_embedded"),
    [("Yes, that's right.", False), ("No", False), ("Thanks a lot!", False), ("I've had enough, bye", True)],
)
async def test_a_plain_answer_is_screened_without_the_embedder(text, is_embedded, monkeypatch):
    classifiers, embedded, tokens = Classifiers(), [], Embedder.tokens
    classifiers.screen(depot.depot)
    monkeypatch.setattr(Embedder, "tokens", lambda self, texts: embedded.extend(texts) or tokens(self, texts))
    await classifiers.verdict(depot.depot, text)
    assert bool(embedded) == is_embedded
