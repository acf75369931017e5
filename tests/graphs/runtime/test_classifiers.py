import pytest
from handrail.graphs.runtime.classifiers import Classifiers, _is_plain_answer
from handrail.prompts import example_lines, folder
from handrail.tools.embedder.model import Embedder

from benchmarks import urgency
from tests.support import depot


@pytest.mark.parametrize(
    ("text", "is_embedded"),
    [("Yes, that's right.", False), ("No", False), ("Thanks a lot!", False), ("I've had enough, bye", True)],
)
async def test_a_plain_answer_is_screened_without_the_embedder(text, is_embedded, monkeypatch):
    classifiers, embedded, views = Classifiers(), [], Embedder.views
    classifiers.screen(depot.depot)
    monkeypatch.setattr(Embedder, "views", lambda self, texts: embedded.extend(texts) or views(self, texts))
    await classifiers.verdict(depot.depot, text)
    assert bool(embedded) == is_embedded


def test_no_known_emergency_counts_as_a_plain_answer():
    lines = (line for file in urgency.CASES.glob("urgency*.jsonl") for line in urgency.read_lines(file))
    texts = [case["text"] for case in lines if case["urgent"]]
    texts += [text for kind in ("medical", "self_harm") for text in example_lines(folder("urgency"), kind)]
    assert len(texts) > 500
    assert [text for text in texts if _is_plain_answer(text)] == []
