"""No fallback is silent."""

import time
from types import SimpleNamespace

import pytest
from handrail.graphs.llm import BedrockGuardrail, Gateway, ScriptedModel
from handrail.tools import telemetry
from prometheus_client import REGISTRY

from tests.graphs.llm.plans import DONE, request
from tests.support.providers import Answer, HttpError


@pytest.fixture
def logged(caplog):
    return lambda: [record.getMessage() for record in caplog.records if record.name == "handrail"]


@pytest.fixture
def counted():
    """The fallbacks since the test began, by (dependency, cause, to)."""

    def totals():
        samples = (sample for family in REGISTRY.collect() for sample in family.samples)
        return {tuple(s.labels.values()): s.value for s in samples if s.name == "handrail_fallbacks_total"}

    telemetry.enable_metrics()
    before = totals()
    return lambda: {kind: more for kind, total in totals().items() if (more := total - before.get(kind, 0))}


@pytest.mark.parametrize("spare", [True, False])
@pytest.mark.parametrize(
    ("answer", "cause", "words"),
    [
        (HttpError(404, message="metformin sk-test-key"), "not_found", "HTTP 404"),
        (HttpError(401, message="metformin sk-test-key"), "credentials", "credentials"),
        (HttpError(402, message="metformin sk-test-key"), "credit", "out of credit"),
        (HttpError(400, message="metformin sk-test-key"), "rejected", "HTTP 400"),
        (HttpError(503, message="metformin sk-test-key"), "server_error", "HTTP 503"),
        (HttpError(200, body="metformin sk-test-key"), "unreadable", "format"),
        (Answer(DONE, delay=60), "timeout", "in time"),
    ],
)
async def test_a_model_out_of_reach_is_logged_and_counted(
    server, logged, counted, answer, cause, words, spare
):
    server.default = answer
    gateway = Gateway(server.model, ScriptedModel(DONE, name="spare") if spare else None)
    await gateway.warm()
    await gateway.ask(request(("user", "my metformin"), timeout=0.5 if cause == "timeout" else 30))
    instead = "spare" if spare else "declared plans"
    assert counted() == {(server.model, cause, instead): 1}
    [line] = logged()
    assert server.model in line and words in line and instead in line
    assert "metformin" not in line and "sk-test-key" not in line


async def test_a_long_outage_is_counted_each_time_and_logged_once_a_minute(
    openai, logged, counted, monkeypatch
):
    openai.default = HttpError(404)
    gateway = Gateway(openai.model)
    await gateway.warm()
    for _ in range(50):
        await gateway.ask(request())
    assert {cause: count for (_, cause, _), count in counted().items()} == {
        "not_found": 5,
        "circuit_open": 45,
    }
    assert len(logged()) == 2
    a_minute_on = SimpleNamespace(**vars(time) | {"monotonic": lambda: time.monotonic() + 60})
    monkeypatch.setattr(telemetry, "time", a_minute_on)
    await gateway.ask(request())
    assert len(logged()) == 3 and "circuit is open" in logged()[-1]


async def test_when_the_fallback_is_down_too_both_causes_are_told(openai, bedrock, logged, counted):
    openai.default, bedrock.default = HttpError(429, "insufficient_quota"), HttpError(403)
    await Gateway(openai.model, bedrock.model).ask(request(timeout=60))
    assert counted().keys() == {
        (openai.model, "credit", "declared plans"),
        (bedrock.model, "credentials", "declared plans"),
    }
    assert len(logged()) == 2


async def test_a_retry_that_succeeds_and_a_replay_are_no_fallback(openai, logged, counted):
    openai.add(HttpError(503), DONE)
    assert (await Gateway(openai.model).ask(request(timeout=60))).outcome == "ok"
    telemetry.muted.set(True)
    assert (await Gateway(ScriptedModel(ScriptedModel.OUTAGE)).ask(request())).outcome == "outage"
    assert (logged(), counted()) == ([], {})


async def test_a_guardrail_out_of_reach_is_logged_and_counted(bedrock, logged, counted):
    bedrock.default = HttpError(403, message="metformin")
    guardrail = BedrockGuardrail("abc123", "1", timeout=30)
    assert {await guardrail.check("metformin") for _ in range(6)} == {"outage"}
    assert counted() == {
        ("guardrail:abc123:1", "credentials", "fixed wording"): 5,
        ("guardrail:abc123:1", "circuit_open", "fixed wording"): 1,
    }
    assert len(logged()) == 2 and "metformin" not in str(logged())


def test_a_model_that_gives_no_usable_plan_is_logged_and_counted(start, model, logged, counted):
    model.add(*[{"plan": "my metformin"}] * 2)
    start(model=model)("Send me the return label, whichever suits")
    assert [cause for _, cause, _ in counted()] == ["no_plan"]
    [line] = logged()
    assert "no usable plan" in line and "metformin" not in line
