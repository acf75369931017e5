"""What each model is sent beside the prompt: effort, temperature, cap, cache marks and the schema."""

import asyncio
from dataclasses import replace

import pytest
from handrail.graphs.llm import Gateway, Tuning, chat_model
from langchain.chat_models import init_chat_model

from tests.graphs.llm.plans import DONE, request
from tests.support.providers import Answer, HttpError

PLACES = {
    "effort": ("reasoning_effort", "effort", "thinking_level", "thinkingLevel", "think"),
    "temperature": ("temperature",),
    "cap": ("max_completion_tokens", "max_tokens", "maxTokens", "maxOutputTokens", "num_predict"),
}


def find(body, names):
    for name, value in body.items():
        found = value if name in names else find(value, names) if isinstance(value, dict) else None
        if found is not None:
            return found.lower() if isinstance(found, str) else found
    return None


def sent(server):
    """The last request's effort, temperature and cap, wherever its provider has them."""
    return tuple(find(server.requests[-1], names) for names in PLACES.values())


@pytest.mark.parametrize(
    ("provider", "model", "expected"),
    [
        ("openai", "openai:gpt-6-luna", ("low", None, 3000)),
        ("openai", "openai:gpt-5.5-2026-04-23", ("low", None, 3000)),
        ("openai", "openai:gpt-7", ("low", None, 3000)),
        ("openai", "openai:gpt-4.1-mini-2025-04-14", (None, 0, 1500)),
        ("openai", "openai:granite", (None, 0, 1500)),
        ("openai", "openai:gemini-3.6-flash", ("low", None, 3000)),
        ("azure", "azure_openai:support-desk", ("low", None, 3000)),
        ("bedrock", "bedrock:global.anthropic.claude-sonnet-5-5", ("low", None, 3000)),
        ("bedrock", "bedrock:us.anthropic.claude-sonnet-4-6", ("low", 0, 3000)),
        ("bedrock", "bedrock:us.anthropic.claude-haiku-4-5-20251001-v1:0", (None, 0, 1500)),
        ("bedrock", "bedrock:us.anthropic.claude-sonnet-9", ("low", None, 3000)),
        ("bedrock", "bedrock:openai.gpt-oss-120b-1:0", ("low", None, 3000)),
        ("bedrock", "bedrock:us.amazon.nova-2-lite-v1:0", (None, 0, 1500)),
        ("anthropic", "anthropic:claude-opus-5-6", ("low", None, 3000)),
        ("anthropic", "anthropic:claude-haiku-4-5-20251001", (None, 0, 1500)),
        ("anthropic", "anthropic:claude-sonnet-9", ("low", None, 4096)),
        ("gemini", "google_genai:gemini-3.8-flash", ("low", None, 3000)),
        ("gemini", "google_genai:gemma-4-31b-it", (None, 0, 1500)),
        ("ollama", "ollama:qwen3", (False, 0, 1500)),
    ],
)
async def test_each_model_gets_defaults_that_it_takes(serve, provider, model, expected):
    server = serve(provider)
    server.add(DONE)
    assert (await Gateway(model).ask(request())).outcome == "ok"
    assert (sent(server), server.rejections) == (expected, [])


@pytest.mark.parametrize(
    ("provider", "model", "tuning", "expected"),
    [
        ("openai", "openai:gpt-6-luna", Tuning("high", max_tokens=9000), ("high", None, 9000)),
        ("openai", "openai:gpt-6-luna", Tuning(temperature=0.3), ("none", 0.3, 1500)),
        ("anthropic", "anthropic:claude-sonnet-4-6", Tuning("medium", 0.3, 900), ("medium", 0.3, 900)),
        ("bedrock", "bedrock:us.anthropic.claude-sonnet-4-6", Tuning("high", 0.3, 900), ("high", 0.3, 900)),
        ("gemini", "google_genai:gemini-3.1-pro-preview", Tuning("high", 0.3, 900), ("high", 0.3, 900)),
        ("ollama", "ollama:gpt-oss", Tuning("high", 0.3, 900), ("high", 0.3, 900)),
    ],
)
async def test_what_is_set_is_sent_and_reserved(serve, provider, model, tuning, expected):
    server, gateway = serve(provider), Gateway(model, tuning=tuning)
    server.add(DONE)
    assert (await gateway.ask(request())).outcome == "ok"
    assert (sent(server), gateway.estimate(request()).output_tokens) == (expected, expected[-1])


async def test_a_chat_models_own_thinking_is_left_alone(serve):
    server = serve("anthropic")
    server.add(DONE)
    thinking = {"type": "enabled", "budget_tokens": 5000}
    chat = init_chat_model("anthropic:claude-sonnet-4-6", thinking=thinking)
    assert (await Gateway(chat, tuning=Tuning("high")).ask(request())).outcome == "ok"
    assert (sent(server), server.requests[0]["thinking"]) == ((None, None, 8000), thinking)


async def test_only_a_cap_that_nobody_chose_grows_after_a_cut_off_answer(openai):
    openai.default = DONE
    for tuning, cap in ((Tuning(), 6000), (Tuning(max_tokens=900), 900)):
        gateway = Gateway(openai.model, tuning=tuning)
        await gateway.ask(request(cut_off=True))
        assert sent(openai)[-1] == gateway.estimate(request(cut_off=True)).output_tokens == cap


@pytest.mark.parametrize(
    ("provider", "model", "tuning", "expected"),
    [
        ("azure", "azure_openai:legacy", Tuning(), (None, 0, 3000)),
        ("azure", "azure_openai:support-desk", Tuning(temperature=0.2), ("low", None, 3000)),
        ("anthropic", "anthropic:claude-haiku-4-5", Tuning("high"), (None, 0, 3000)),
        ("ollama", "ollama:granite3.3", Tuning("low"), (None, 0, 3000)),
    ],
)
async def test_a_parameter_that_is_rejected_is_left_out_from_then_on(
    serve, provider, model, tuning, expected
):
    server, gateway = serve(provider), Gateway(model, tuning=tuning)
    server.default = DONE
    assert [(await gateway.ask(request())).outcome for _ in range(3)] == ["ok"] * 3
    assert (sent(server), len(server.rejections)) == (expected, 1)


async def test_a_rejection_that_only_quotes_a_customer_changes_nothing(openai):
    openai.add(*[HttpError(400, message="Too long: 'my temperature is 39' plus max_tokens")] * 3, DONE)
    gateway = Gateway("openai:granite")
    assert [(await gateway.ask(request())).outcome for _ in range(2)] == ["outage", "ok"]
    assert openai.requests[-1] == openai.requests[0]
    assert all("max_completion_tokens" in body for body in openai.requests)


async def test_a_compatible_server_gets_both_caps_and_is_asked_for_compact_json(openai):
    openai.add(DONE)
    await Gateway("openai:granite").ask(request())
    [body] = openai.requests
    assert (body["max_tokens"], body["max_completion_tokens"], body["temperature"]) == (1500, 1500, 0)
    assert "compact JSON" in body["messages"][0]["content"] and "prompt_cache_key" not in body


async def test_ollama_gets_a_window_that_holds_the_prompt(serve):
    server = serve("ollama")
    server.default, gateway = DONE, Gateway(server.model)
    for text in ("word " * 5000, "word " * 20_000, "Hello"):
        assert (await gateway.ask(request(("user", text)))).outcome == "ok"
    assert [body["options"]["num_ctx"] for body in server.requests] == [16_384, 32_768, 32_768]


@pytest.mark.parametrize(
    ("model", "marks"), [("gpt-6-luna", True), ("gpt-5.6-2026-07-09", True), ("gpt-5.5", False)]
)
async def test_openai_caches_the_shared_prefix_and_nothing_of_a_customers(openai, model, marks):
    openai.default, gateway = DONE, Gateway(f"openai:{model}")
    for asked in (request(("user", "Mina")), request(("user", "Joon")), replace(request(), system="Other.")):
        await gateway.ask(asked)
    first, second, other = (body["prompt_cache_key"] for body in openai.requests)
    assert first == second != other and openai.rejections == []
    if marks:
        system, user = openai.requests[0]["messages"]
        assert system["content"][-1]["prompt_cache_breakpoint"] == {"mode": "explicit"}
        assert (user["content"], openai.requests[0]["prompt_cache_options"]) == ("Mina", {"mode": "explicit"})


def is_native(body):
    return (
        "response_format" in body or find(body, ("textFormat",)) or "format" in body.get("output_config", {})
    )


@pytest.mark.parametrize(
    ("provider", "words"),
    [
        ("bedrock", "output_config.format: Extra inputs are not permitted"),
        ("anthropic", "The compiled grammar is too large."),
        ("openai", "This response_format type is unavailable now"),
    ],
)
async def test_a_schema_that_is_rejected_as_native_output_goes_another_way(serve, provider, words):
    server = serve(provider)
    server.default = lambda body: HttpError(400, message=words) if is_native(body) else DONE
    gateway = Gateway(server.model)
    assert [(await gateway.ask(request())).data for _ in range(2)] == [DONE, DONE]
    assert sum(bool(is_native(body)) for body in server.requests) == 1
    assert "people" in str(server.requests[-1])
    assert "no native structured output" in (await gateway.probe()).detail


@pytest.mark.parametrize("provider", ["bedrock", "anthropic"])
async def test_slow_compiles_leave_the_circuit_closed_and_customers_served(serve, provider):
    server = serve(provider)
    server.default = lambda body: Answer(DONE, delay=60 if is_native(body) else 0)
    await (gateway := Gateway(server.model)).warm()
    waiting = await asyncio.gather(*(gateway.ask(request(timeout=0.3)) for _ in range(6)))
    assert all("compiling" in reply.problem for reply in waiting)
    assert (await gateway.ask(request())).data == DONE


async def test_a_schema_is_enforced_again_once_it_has_had_time_to_compile(bedrock, monkeypatch):
    monkeypatch.setattr(chat_model, "COMPILE_SECONDS", 0)
    bedrock.default = Answer(DONE, delay=60)
    await (gateway := Gateway(bedrock.model)).warm()
    await gateway.ask(request(timeout=0.1))
    bedrock.default = DONE
    assert (await gateway.ask(request())).outcome == "ok" and is_native(bedrock.requests[-1])


async def test_a_provider_that_hangs_on_everything_still_opens_the_circuit(bedrock):
    bedrock.default = Answer(DONE, delay=60)
    await (gateway := Gateway(bedrock.model)).warm()
    assert [(await gateway.ask(request(timeout=0.1))).calls for _ in range(7)] == [1] * 6 + [0]
