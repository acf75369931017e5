import time

import pytest
from handrail.graphs.llm import Gateway, ScriptedModel
from handrail.tools.breaker import Breaker

from tests.graphs.llm.plans import DONE, request


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '```json\n{"a": 1}\n```',
        '{"a": 1} {"a": 2}',
        '{"a": NaN}',
        '{"a": 1e999}',
        '{"a": 1, "a": 2}',
        r'{"a": "\u0000"}',
        r'{"\ud800": 1}',
        pytest.param('{"a": ' + "9" * 5000 + "}", id="long number"),
        pytest.param('{"a": ' + "[" * 40 + "]" * 40 + "}", id="deep"),
        pytest.param('{"a": ' + "[" * 50_000, id="very deep"),
        pytest.param('{"a": "' + "x" * 300_000 + '"}', id="large"),
    ],
)
async def test_anything_but_one_plain_json_object_is_invalid(text):
    reply = await Gateway(ScriptedModel(text)).ask(request())
    assert (reply.outcome, reply.data) == ("invalid", None)
    assert reply.problem.startswith("the answer")


async def test_the_scripted_model_plays_its_replies_in_order():
    faults = (ScriptedModel.OUTAGE, ScriptedModel.REFUSAL, ScriptedModel.TRUNCATED)
    with ScriptedModel(*faults) as model:
        model.add(lambda asked: {"echo": asked.messages[-1][1]})
        gateway = Gateway(model)
        replies = [await gateway.ask(request(("user", text))) for text in "abc😀"]
    assert [reply.outcome for reply in replies] == ["outage", "refusal", "truncated", "ok"]
    assert replies[-1].data == {"echo": "😀"}
    assert [asked.messages[0][1] for asked in model.requests] == list("abc😀")


async def test_too_few_or_too_many_scripted_replies_fail_the_test():
    model = ScriptedModel()
    with pytest.raises(AssertionError, match="no reply"):
        await Gateway(model, ScriptedModel(DONE)).ask(request())
    with pytest.raises(AssertionError, match="no reply"):
        model.assert_finished()
    with pytest.raises(AssertionError, match="1 unused"), ScriptedModel(DONE):
        pass


async def test_a_refusal_is_not_taken_to_the_fallback():
    reply = await Gateway(ScriptedModel(ScriptedModel.REFUSAL), ScriptedModel(DONE)).ask(request())
    assert (reply.outcome, reply.calls) == ("refusal", 1)


async def test_the_fallback_serves_while_the_circuit_is_open():
    gateway = Gateway(ScriptedModel(*[ScriptedModel.OUTAGE] * 5), ScriptedModel(*[DONE] * 6, name="spare"))
    replies = [await gateway.ask(request()) for _ in range(6)]
    assert [(reply.model, reply.calls) for reply in replies] == [("spare", 2)] * 5 + [("spare", 1)]


async def test_a_spent_deadline_sends_nothing_and_blames_no_provider():
    gateway = Gateway(ScriptedModel(DONE))
    assert [(await gateway.ask(request(timeout=0))).calls for _ in range(6)] == [0] * 6
    assert (await gateway.ask(request())).outcome == "ok"


def test_korean_reserves_more_than_english_of_the_same_length():
    gateway = Gateway(ScriptedModel())
    empty, english, korean = (gateway.estimate(request(("user", s))) for s in ("", "word" * 50, "처방" * 100))
    assert 50 <= english.input_tokens - empty.input_tokens < 200 <= korean.input_tokens - empty.input_tokens
    assert korean.estimated and korean.output_tokens == 1500 and korean.cost_usd > 0


def test_the_breaker_opens_only_on_failures_in_a_row():
    breaker = Breaker("sms")
    for report in [breaker.failure] * 4 + [breaker.success] + [breaker.failure] * 5:
        assert breaker.allow() and not breaker.is_open
        report()
    assert breaker.is_open and not breaker.allow()


def test_an_open_breaker_allows_one_trial_at_a_time_even_if_one_never_reports():
    breaker = Breaker("sms", failures=1, wait=0.3)
    breaker.failure()
    for _ in range(2):
        time.sleep(0.31)
        assert [breaker.allow(), breaker.allow()] == [True, False]
    breaker.success()
    assert breaker.allow() and breaker.allow() and not breaker.is_open
