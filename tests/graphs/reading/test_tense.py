import pytest
from handrail.graphs.reading.tense import is_past
from handrail.graphs.reading.words import split


@pytest.mark.parametrize(
    "text", ["we flew there", "I've already paid", "it was fine", "어제 샀어요", "사려다가"]
)
def test_the_past_is_known_by_its_grammar(text):
    assert is_past(split(text)[1])


@pytest.mark.parametrize(
    "text",
    ["boiled eggs", "I wanted a table", "she likes it", "I am free", "자리 있어요", "오전이었으면 좋겠어요"],
)
def test_a_wish_or_a_participle_is_not_the_past(text):
    assert not is_past(split(text)[1])
