"""The real clients, against loopback servers."""

import asyncio
import json
import subprocess
import sys
import time

import pytest
from handrail.graphs.llm import BedrockGuardrail, Gateway, ModelReply, ScriptedModel, forbid_live_models
from handrail.tools.errors import SetupError
from langgraph.graph import START, MessagesState, StateGraph

from tests.graphs.llm.plans import DONE, SCHEMA, request
from tests.support.provider_schemas import check_bedrock_schema
from tests.support.providers import Answer, HttpError, OpenAIServer, fill


async def warm(model, fallback=None):
    gateway = Gateway(model, fallback)
    await gateway.warm()
    return gateway


def stop(server, openai, bedrock):
    return openai if isinstance(server, OpenAIServer) else bedrock


async def test_a_plan_comes_back_decoded_and_out_of_range_values_survive(server):
    step = {"tool": "book", "people": 50, "table": "창가"}
    server.add(lambda body: fill(server.schema(body), {"steps": [step], "then": "answer"}))
    reply = await (await warm(server.model)).ask(request())
    assert reply.data == {"steps": [{**step, "day": None}], "then": "answer"}
    assert (reply.outcome, reply.calls, reply.model) == ("ok", 1, server.model)
    assert (reply.usage.input_tokens, reply.usage.output_tokens, reply.usage.estimated) == (100, 20, False)
    assert ModelReply.model_validate_json(reply.model_dump_json()) == reply


@pytest.mark.parametrize("model", ["gpt-4.1-mini", "gpt-5.5", "o3", "local"])
async def test_openai_is_asked_in_strict_mode_and_to_store_nothing(openai, model):
    openai.add(DONE)
    assert (await Gateway(f"openai:{model}").ask(request(max_output_tokens=321))).outcome == "ok"
    [body] = openai.requests
    assert body["response_format"]["type"] == "json_schema"
    assert body["response_format"]["json_schema"]["strict"] is True
    assert (body["store"], body["max_completion_tokens"]) == (False, 321)


@pytest.mark.parametrize(
    "model",
    [
        "us.anthropic.claude-haiku-4-5-20251001-v1:0",
        "global.anthropic.claude-sonnet-5-5",
        "arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-sonnet-4-6",
    ],
)
async def test_claude_is_asked_for_native_output_after_a_cache_point(bedrock, model):
    bedrock.add(DONE)
    reply = await Gateway(f"bedrock:{model}").ask(request())
    assert (reply.outcome, reply.usage.estimated) == ("ok", False)
    [body] = bedrock.requests
    assert bedrock.paths == [f"/model/{model}/converse"]
    assert body["outputConfig"]["textFormat"]["type"] == "json_schema"
    check_bedrock_schema(bedrock.schema(body))
    assert body["system"] == [{"text": "Plan the steps."}, {"cachePoint": {"type": "default"}}]


async def test_models_without_native_output_get_the_schema_another_way(bedrock):
    bedrock.default = DONE
    for model in ("us.amazon.nova-pro-v1:0", "us.meta.llama3-3-70b-instruct-v1:0"):
        assert (await Gateway(f"bedrock:{model}").ask(request())).data == DONE
    nova, llama = bedrock.requests
    assert nova["toolConfig"]["toolChoice"] == {"tool": {"name": "answer"}}
    assert '"people"' in llama["system"][-1]["text"]


@pytest.mark.parametrize("text", ['{"steps":[{"tool":"pay","amount":30', json.dumps(DONE)])
async def test_a_cut_off_answer_gives_no_data_and_is_charged(server, text):
    server.add(Answer(text, stop(server, "length", "max_tokens")))
    reply = await Gateway(server.model).ask(request())
    assert (reply.outcome, reply.data, reply.usage.output_tokens) == ("truncated", None, 20)
    assert reply.usage.cost_usd > 0


async def test_only_outages_open_the_circuit(server):
    gateway = Gateway(server.model)
    refusals = stop(
        server,
        [Answer(refusal="No."), Answer(DONE, "content_filter"), HttpError(400, "content_filter")],
        [Answer("No.", "guardrail_intervened"), Answer(DONE, "content_filtered"), Answer("", "refusal")],
    )
    for replies, outcome in [
        (refusals * 2, "refusal"),
        (["Sure, I will book that.", '{"steps":[{"tool":"pay","amount":30'] * 3, "invalid"),
        ([Answer(DONE, stop(server, "tool_calls", "malformed_model_output"))], "invalid"),
        ([HttpError(400, "ValidationException")] * 6, "outage"),
        ([DONE], "ok"),
    ]:
        for answer in replies:
            server.add(answer)
            reply = await gateway.ask(request())
            assert (reply.outcome, reply.calls) == (outcome, 1)


async def test_a_provider_that_is_down_stops_being_called(server):
    server.default = HttpError(503)
    gateway = Gateway(server.model)
    replies = [await gateway.ask(request()) for _ in range(7)]
    assert {reply.outcome for reply in replies} == {"outage"}
    assert [reply.calls for reply in replies] == [2, 2, 2, 2, 2, 0, 0]
    assert len(server.requests) == 10


async def test_no_credit_and_bad_keys_are_not_retried_or_quoted(server):
    gateway = Gateway(server.model)
    no_credit = stop(server, (429, "insufficient_quota"), (400, "ServiceQuotaExceededException"))
    for status, code in [no_credit, (401, "invalid_api_key"), (403, "AccessDeniedException")]:
        server.add(HttpError(status, code, message="Incorrect key sk-test-key"))
        reply = await gateway.ask(request())
        assert (reply.outcome, reply.calls) == ("outage", 1)
        assert "sk-test-key" not in reply.model_dump_json()


@pytest.mark.parametrize("body", ["<html>Sign in</html>", "{}", "[]", '{"choices": []}', "null"])
async def test_an_endpoint_that_is_not_a_provider_is_an_outage(server, body):
    server.default = HttpError(200, body=body)
    assert (await Gateway(server.model).ask(request())).outcome == "outage"


async def test_a_closed_port_is_an_outage(server):
    server.__exit__()
    gateway = Gateway(server.model)
    assert "connection" in (await gateway.ask(request())).problem
    assert not (await gateway.probe()).reachable


async def test_retry_after_is_waited_out(server):
    times = []
    limited = HttpError(429, "ThrottlingException", {"Retry-After": "0.2"})
    server.add(*(lambda _, reply=reply: times.append(time.monotonic()) or reply for reply in (limited, DONE)))
    reply = await Gateway(server.model).ask(request())
    assert (reply.outcome, reply.calls) == ("ok", 2)
    assert times[1] - times[0] >= 0.2


async def test_a_retry_after_past_the_deadline_holds_back_later_requests_too(server):
    server.add(HttpError(429, "ThrottlingException", {"Retry-After": "50"}), DONE)
    gateway = Gateway(server.model)
    assert [(await gateway.ask(request())).outcome for _ in range(2)] == ["outage", "outage"]
    assert len(server.requests) == 1


async def test_a_hung_model_leaves_the_fallback_time_and_is_charged(server):
    server.add(Answer(DONE, delay=60))
    reply = await (await warm(server.model, ScriptedModel(DONE))).ask(request(timeout=1))
    alone = await Gateway(ScriptedModel(DONE)).ask(request())
    assert (reply.outcome, reply.model, reply.calls) == ("ok", "scripted", 2)
    assert reply.usage.input_tokens == 2 * alone.usage.input_tokens


async def test_the_fallback_can_be_another_provider(openai, bedrock):
    openai.default = HttpError(500)
    bedrock.add(DONE)
    reply = await (await warm(openai.model, bedrock.model)).ask(request())
    assert (reply.data, reply.model, reply.calls) == (DONE, bedrock.model, 3)


async def test_missing_usage_is_a_marked_estimate(server):
    server.add(Answer(DONE, usage=None))
    reply = await Gateway(server.model).ask(request())
    assert reply.outcome == "ok" and reply.usage.estimated
    assert min(reply.usage.input_tokens, reply.usage.output_tokens, reply.usage.cost_usd) > 0


async def test_fresh_cached_and_written_tokens_have_three_prices(bedrock):
    counts = {"inputTokens": 10, "cacheReadInputTokens": 1000, "cacheWriteInputTokens": 200}
    bedrock.add(Answer(DONE, usage={**counts, "outputTokens": 5}))
    usage = (await Gateway("bedrock:global.anthropic.claude-sonnet-4-6").ask(request())).usage
    assert (usage.input_tokens, usage.cached_tokens, usage.cache_write_tokens) == (1210, 1000, 200)
    assert usage.cost_usd == pytest.approx((10 * 3 + 1000 * 0.3 + 200 * 3.75 + 5 * 15) / 1e6)


async def test_openai_cached_tokens_are_not_counted_twice(openai):
    openai.default = Answer(
        DONE, usage={"prompt_tokens": 1210, "prompt_tokens_details": {"cached_tokens": 1000}}
    )
    usage = (await Gateway("openai:gpt-4.1-mini").ask(request())).usage
    assert (usage.input_tokens, usage.cached_tokens) == (1210, 1000)
    assert usage.cost_usd == pytest.approx((210 * 0.4 + 1000 * 0.1 + 20 * 1.6) / 1e6)
    unlisted = (await Gateway("openai:my-own-model").ask(request())).usage
    assert unlisted.input_tokens == 1210 and unlisted.estimated and unlisted.cost_usd > 0


async def test_any_window_of_messages_makes_a_valid_request(server):
    server.default = DONE
    gateway = Gateway(server.model)
    for window in [
        [("assistant", "Which day?"), ("user", "Friday")],
        [("user", "Show clinics"), ("assistant", ""), ("user", "The second")],
        [("user", " "), ("assistant", "Hello")],
        [("user", "broken \ud83d and \x00 {braces}")],
    ]:
        assert (await gateway.ask(request(*window))).outcome == "ok", server.rejections
    assert "Which day?" in json.dumps(server.requests[0])
    assert r"Show clinics\n\nThe second" in json.dumps(server.requests[1])


async def test_two_customers_share_one_prefix(server):
    server.default = DONE
    for text in ("I am Mina, 1 May", "I am Joon, 2 May"):
        await Gateway(server.model).ask(request(("user", text)))
    first, second = (json.dumps({**body, "messages": body["messages"][:-1]}) for body in server.requests)
    assert first == second and "Plan the steps." in first


def test_one_gateway_serves_several_event_loops(server):
    server.default = DONE
    gateway = Gateway(server.model)

    async def several():
        return await asyncio.gather(*(gateway.ask(request()) for _ in range(8)))

    assert [(r.outcome, r.calls) for _ in range(3) for r in asyncio.run(several())] == [("ok", 1)] * 24


async def test_model_text_never_reaches_the_graphs_message_stream(server):
    server.add(DONE)
    gateway = Gateway(server.model)

    async def plan(state):
        assert (await gateway.ask(request())).data == DONE
        return {"messages": []}

    graph = StateGraph(MessagesState).add_node(plan).add_edge(START, "plan").compile()
    assert [chunk async for chunk in graph.astream({"messages": []}, stream_mode="messages")] == []


async def test_the_probe_tells_an_enforced_schema_from_an_ignored_one(server):
    server.add(lambda body: {"word": server.schema(body)["properties"]["word"]["enum"][0]}, "Good morning!")
    gateway = Gateway(server.model)
    enforced, ignored = await gateway.probe(), await gateway.probe()
    assert enforced.reachable and enforced.enforces_schema
    assert ignored.reachable and not ignored.enforces_schema


async def test_live_models_can_be_forbidden(server):
    server.add(DONE)
    gateway = await warm(server.model)
    with forbid_live_models():
        with pytest.raises(AssertionError, match="ScriptedModel"):
            await gateway.ask(request())
        assert (await Gateway(ScriptedModel(DONE)).ask(request())).outcome == "ok"
    assert server.requests == []
    assert (await gateway.ask(request())).outcome == "ok"


async def test_the_guardrail_gives_only_a_verdict(bedrock):
    bedrock.add("NONE", "GUARDRAIL_INTERVENED", HttpError(500), HttpError(200, body="{}"))
    guardrail = BedrockGuardrail("abc123", "1", timeout=30)
    verdicts = [await guardrail.check("최고의 병원") for _ in range(4)]
    assert verdicts == ["pass", "blocked", "outage", "outage"]
    assert bedrock.paths[0] == "/guardrail/abc123/version/1/apply"
    assert bedrock.requests[0] == {"source": "OUTPUT", "content": [{"text": {"text": "최고의 병원"}}]}


@pytest.mark.parametrize(
    ("model", "env", "advice"),
    [
        ("gpt-4.1", {}, "openai:NAME"),
        ("openai:", {}, "openai:NAME"),
        ("openai:x", {"OPENAI_API_KEY": ""}, "OPENAI_API_KEY"),
        ("openai:x", {"OPENAI_API_KEY": "키"}, "OPENAI_API_KEY"),
        ("openai:x", {"OPENAI_API_KEY": "k", "OPENAI_BASE_URL": "localhost:8080"}, "OPENAI_BASE_URL"),
        ("bedrock:x", {"AWS_REGION": "", "AWS_DEFAULT_REGION": ""}, "AWS_REGION"),
        ("bedrock:x", {"AWS_ACCESS_KEY_ID": ""}, "AWS_ACCESS_KEY_ID"),
    ],
)
def test_a_wrong_set_up_says_what_to_do(monkeypatch, tmp_path, model, env, advice):
    for name, value in {"HOME": str(tmp_path), **env}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=advice):
        Gateway(model)


def test_no_sdk_loads_before_the_first_call(openai):
    code = f"""
import sys
from handrail.graphs.llm import Gateway, ModelRequest
Gateway("openai:x", "bedrock:y").estimate(ModelRequest("", (), {SCHEMA!r}))
assert not sys.modules.keys() & {{"openai", "langchain_openai", "boto3", "botocore", "langchain_aws"}}
"""
    subprocess.run([sys.executable, "-c", code], check=True)
