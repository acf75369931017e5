"""A model learns no private value: not by a plan that code made, and not by guessing and watching."""

import pytest
from handrail import Assistant, Intent, Offer, Private, Record, Refused, tool
from handrail.tools import Misread
from pydantic import BaseModel

from tests.support.talk import plan

READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}
FINDING = 'reactive "type B"'


class Detail(BaseModel):
    level: int


class Sample(Record):
    name: str
    finding: Private[str] = FINDING
    verdict: Private[str] = "positive"
    detail: Private[Detail] = Detail(level=7)


@tool(**READ)
def list_samples() -> list[Sample]:
    """List the samples."""
    return [Sample(id="s1", name="swab")]


@tool(**READ)
def look_up(topic: str) -> None:
    """Look a topic up."""
    raise Refused(f"There is no leaflet on {topic}.")


@list_samples.offers
def read_about(result: list[Sample]) -> list[Offer]:
    return [Offer("Read about it", [{"tool": "look_up", "topic": result[0].finding}])]


def lab(**options):
    examples = ["Show my samples", "What did the lab find?"]
    return Assistant(
        "lab", "a lab", [Intent("lab", "Samples.", [list_samples, look_up], examples, **options)]
    )


def seen_by(model):
    return "\n".join(text for request in model.requests for _, text in request.messages)


def test_a_private_value_that_a_tap_passes_on_stays_out_of_the_history(start, model):
    model.add(plan({"tool": "list_samples"}), plan())
    talk = start(lab(), model=model)
    talk("Show my samples")
    assert FINDING in talk("Read about it").text
    talk("What did the lab find?")
    assert "look_up(topic=" in seen_by(model) and "reactive" not in seen_by(model)


def test_a_private_value_in_a_declared_plan_is_not_offered_as_a_first_guess(start, model, monkeypatch):
    model.add(plan({"tool": "list_samples"}), plan(), plan())
    topics = iter(["swabs", FINDING, "Positive"])
    talk = start(lab(plan=lambda request: [{"tool": "look_up", "topic": next(topics)}]), model=model)
    monkeypatch.setattr(talk.chat.services, "reads_first", lambda model: True)
    talk("Show my samples"), talk("What did the lab find?"), talk("What did the lab find? Is it positive?")
    assert "reactive" not in seen_by(model) and "topic=Positive" in seen_by(model)


def test_a_refusal_does_not_show_which_of_a_models_guesses_is_a_private_value(start, model):
    guesses = {"tool": "look_up", "topic": "positive or negative"}
    model.add(plan({"tool": "list_samples"}, guesses), plan())
    talk = start(lab(), model=model)
    talk("Show my samples"), talk("What did the lab find?")
    assert "no leaflet on positive or negative" in seen_by(model)


def test_nor_does_a_repair(start, model):
    claim = "I have cancelled your positive and negative tests."
    model.add(plan({"tool": "list_samples"}), plan(say=claim), plan(say="Which one?"))
    talk = start(lab(prose=True), model=model)
    talk("Show my samples"), talk("What did the lab find?")
    assert "positive and negative" in model.requests[-1].messages[-1][1]


@pytest.mark.parametrize("limit", ["5", "9"])
def test_a_condition_cannot_test_what_is_inside_a_private_field(start, model, limit):
    test = {"tool": "only-if", "of": "list_samples", "field": "level", "op": "gt", "value": limit}
    model.add(plan({"tool": "list_samples"}, test, {"tool": "look_up", "topic": "swabs"}), plan())
    talk = start(lab(), model=model)
    talk(f"Show my samples, over {limit}")
    assert "the fields of list_samples are: id, name" in model.requests[-1].messages[-1][1]


def test_a_guardrail_is_sent_no_label(start, model, monkeypatch):
    checked = []

    async def outside_check(prose):
        checked.append(prose)
        return "pass"

    model.add(plan({"tool": "list_samples"}), plan(say="Do you mean {#1}?"))
    intents = lab(prose=True).intents
    talk = start(
        Assistant("lab", "a lab", intents, texts={"records.sample.label": "{{ verdict }}"}), model=model
    )
    monkeypatch.setattr(talk.chat.services, "outside_check", outside_check)
    talk("Show my samples")
    assert "Do you mean positive?" in talk("What did the lab find?").text
    assert checked == ["Do you mean {#1}?"]


@pytest.mark.parametrize("error", [Refused, Misread])
@pytest.mark.parametrize(
    ("value", "written"),
    [("A", "A"), ("O+", "O+"), ("양성", "양성"), (5, "5"), ("Positive", "POSITIVE"), (1234000, "1,234,000")],
)
def test_a_private_value_is_hidden_however_short_or_spelled(start, model, error, value, written):
    class Test(Record):
        result: Private[type(value)]
        flagged: Private[bool] = False

    @tool(**READ)
    def list_tests() -> list[Test]:
        """List the tests."""
        return [Test(id="t", result=value)]

    @tool(**READ)
    def explain(test: Test) -> None:
        """Explain a test."""
        raise error(f"There is no leaflet at 5.99 on a result of {written}.")

    model.add(plan({"tool": "list_tests"}, {"tool": "explain", "test": {}}), plan())
    intent = Intent("lab", "Tests.", [list_tests, explain], ["Show my tests", "Explain it"])
    talk = start(Assistant("lab", "a lab", [intent]), model=model)
    talk("Show my tests")
    if error is Refused:
        talk("Explain it")
    assert "There is no leaflet at 5.99 on a result of …." in seen_by(model)
