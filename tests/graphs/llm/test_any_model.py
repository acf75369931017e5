"""Outcomes, strict parsing and cost hold for every provider, and for any LangChain chat model."""

import json
import sys

import pytest
from handrail import Chat
from handrail.app.assistants import load_assistant
from handrail.graphs.llm import Gateway, ModelRequest, forbid_live_models
from handrail.graphs.planning.prompt import endings
from handrail.graphs.planning.schema import plan_schema
from handrail.tools import SetupError
from langchain.chat_models import base, init_chat_model
from langchain_core.exceptions import ModelRateLimitError
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

from examples.airline import Store, airline
from tests.graphs.llm.plans import DONE, request
from tests.support.airline import write_data
from tests.support.pharmacy import pharmacy
from tests.support.providers import Answer, HttpError
from tests.support.talk import Talk, plan

CUT_OFF = {"bedrock": "max_tokens", "anthropic": "max_tokens", "google_genai": "MAX_TOKENS"}


@pytest.fixture(scope="module")
def plan_schemas(tmp_path_factory):
    folder = write_data(tmp_path_factory.mktemp("airline"))
    assistants = [*map(load_assistant, ("care", "consult", "grocery")), airline(Store(folder))]
    return [
        plan_schema(tools, endings(one, intent.name, bool(tools)), bool(intent.prose), conditions=bool(tools))
        for one in assistants
        for intent in one.by_name.values()
        for tools in [tuple(intent.tools)]
    ]


async def test_every_bundled_plan_schema_is_taken_as_structured_output(any_server, plan_schemas):
    any_server.default = DONE
    gateway = Gateway(any_server.model)
    for schema in plan_schemas:
        assert (
            await gateway.ask(ModelRequest("Plan.", (("user", "Hi"),), schema, timeout=60))
        ).outcome == "ok"
    assert any_server.rejections == []
    assert all("plan" in any_server.schema(body)["properties"] for body in any_server.requests)


async def test_each_way_to_end_is_an_outcome(any_server):
    gateway, step = Gateway(any_server.model), {"tool": "book", "people": 50, "table": "창가"}
    cut_off = CUT_OFF.get(any_server.model.partition(":")[0], "length")
    for answer, outcome in [
        ({"steps": [step], "then": "answer"}, "ok"),
        (Answer(DONE, cut_off), "truncated"),
        ('{"steps":[{"tool":"pay","amount":30', "invalid"),
        (f"```json\n{json.dumps(DONE)}\n```", "invalid"),
        ('{"steps":[],"then":"ask","then":"answer"}', "invalid"),
    ]:
        any_server.add(answer)
        reply = await gateway.ask(request(timeout=5))
        assert (reply.outcome, reply.calls, reply.model) == (outcome, 1, any_server.model)
        assert reply.data == (answer if outcome == "ok" else None)
        assert (reply.usage.input_tokens, reply.usage.output_tokens) == (100, 20)
        assert 0 < reply.usage.cost_usd < gateway.estimate(request()).cost_usd
        assert reply.usage.estimated == any_server.model.startswith("ollama")  # it has no listed price


async def test_each_failure_is_an_outage_with_its_cause_and_only_we_retry(any_server):
    gateway = Gateway(any_server.model)
    for error, words, calls in [
        (HttpError(401, message="sk-test-key"), "credentials", 1),
        (HttpError(404, message="sk-test-key"), "nothing by that name", 1),
        (HttpError(400, message="sk-test-key"), "rejected", 1),
        (HttpError(429, "ThrottlingException"), "limiting", 2),
        (HttpError(529), "provider failed", 2),
        (HttpError(200, body="<html>Sign in</html>"), "format", 2),
        (HttpError(200, body="{}"), "format", 2),
    ]:
        any_server.default, before = error, len(any_server.requests)
        reply = await gateway.ask(request())
        assert (reply.outcome, reply.calls, len(any_server.requests) - before) == ("outage", calls, calls)
        assert words in reply.problem and "sk-test-key" not in reply.model_dump_json()
        any_server.add(DONE)  # which keeps the circuit closed
        await gateway.ask(request())
    any_server.default = Answer(DONE, delay=60)
    assert "in time" in (await gateway.ask(request(timeout=0.1))).problem


async def test_a_closed_port_is_an_outage(any_server):
    any_server.__exit__()
    assert "connection" in (await Gateway(any_server.model).ask(request())).problem


@pytest.mark.parametrize(
    ("provider", "error", "words"),
    [
        ("anthropic", HttpError(400, message="Your credit balance is too low."), "out of credit"),
        ("gemini", HttpError(400, "API_KEY_INVALID"), "credentials"),
        ("gemini", HttpError(429, headers={"Retry-After": "50"}), "limiting"),
        ("anthropic", HttpError(429, headers={"Retry-After": "50"}), "limiting"),
    ],
)
async def test_a_providers_own_way_to_say_stop_is_not_retried(serve, provider, error, words):
    server = serve(provider)
    server.default = error
    reply = await Gateway(server.model).ask(request())
    assert reply.calls == 1 and words in reply.problem


@pytest.mark.parametrize(
    ("provider", "answer"),
    [
        ("azure", HttpError(400, "content_filter")),
        ("azure", Answer("", "content_filter")),
        ("anthropic", Answer("", "refusal")),
        ("anthropic", HttpError(400, message="Output blocked by content filtering policy")),
        ("bedrock", Answer("No.", "guardrail_intervened")),
        ("gemini", Answer(refusal="PROHIBITED_CONTENT")),
        ("gemini", Answer(DONE, "SAFETY")),
        ("gemini", Answer(DONE, "SPII")),
    ],
)
async def test_a_filter_is_told_from_an_outage(serve, provider, answer):
    server = serve(provider)
    server.add(answer)
    reply = await Gateway(server.model).ask(request())
    assert (reply.outcome, reply.filtered, reply.data, reply.calls) == ("refusal", True, None, 1)


async def test_anthropics_cached_tokens_and_geminis_thoughts_are_priced(serve):
    anthropic, gemini = serve("anthropic"), serve("gemini")
    written = {"cache_creation_input_tokens": 200, "cache_creation": {"ephemeral_5m_input_tokens": 200}}
    anthropic.add(Answer(DONE, usage={"input_tokens": 10, "cache_read_input_tokens": 1000, **written}))
    usage = (await Gateway("anthropic:claude-sonnet-4-6").ask(request())).usage
    assert (usage.input_tokens, usage.cached_tokens, usage.cache_write_tokens) == (1210, 1000, 200)
    assert usage.cost_usd == pytest.approx((10 * 3 + 1000 * 0.3 + 200 * 3.75 + 20 * 15) / 1e6)
    assert anthropic.requests[0]["system"][-1]["cache_control"] == {"type": "ephemeral"}
    gemini.add(Answer(DONE, usage={"thoughtsTokenCount": 300, "cachedContentTokenCount": 60}))
    usage = (await Gateway(gemini.model).ask(request())).usage
    assert (usage.input_tokens, usage.cached_tokens, usage.output_tokens) == (100, 60, 320)


async def test_the_applications_own_chat_model_is_used_and_left_as_it_was(any_server):
    name = any_server.model.replace("bedrock:", "bedrock_converse:")
    chat = init_chat_model(name, **{"num_predict" if "ollama" in name else "max_tokens": 777})
    before, gateway = dict(vars(chat)), Gateway(chat)
    any_server.add(DONE)
    reply = await gateway.ask(request())
    assert (reply.data, reply.model, any_server.rejections) == (DONE, any_server.model, [])
    assert "777" in json.dumps(any_server.requests[0]) and gateway.estimate(request()).output_tokens == 777
    assert vars(chat) == before
    if "bedrock" not in name:  # boto3's retries are fixed when its client is built
        any_server.default = HttpError(503)
        assert (await gateway.ask(request())).calls == len(any_server.requests) - 1 == 2
    with forbid_live_models(), pytest.raises(AssertionError, match="ScriptedModel"):
        await gateway.ask(request())


async def test_a_chat_model_on_the_responses_api_is_asked_strictly_and_to_store_nothing(openai, monkeypatch):
    def responses(path, headers, body):
        openai.requests.append(body)
        text = {"type": "output_text", "text": json.dumps(DONE), "annotations": []}
        output = [{"type": "message", "id": "m", "role": "assistant", "content": [text]}]
        return 200, {}, {"id": "r", "model": body["model"], "output": output, **states.pop(0)}

    cut_off = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    states = [{"status": "completed"}, cut_off]
    monkeypatch.setattr(openai, "handle", responses)
    gateway = Gateway(init_chat_model(openai.model, use_responses_api=True))
    assert [(await gateway.ask(request())).outcome for _ in range(2)] == ["ok", "truncated"]
    body = openai.requests[0]
    assert body.keys() == {"model", "input", "text", "store", "reasoning", "max_output_tokens", "stream"}
    assert (body["text"]["format"]["strict"], body["store"]) == (True, False)


class Talker(GenericFakeChatModel):
    """An integration that we know nothing about, with no tools."""

    heard: list

    def _generate(self, messages, *args, **options):
        self.heard.append((messages, options))
        return super()._generate(messages, *args, **options)


class ToolUser(Talker):
    temperature: float = 0.7
    max_tokens: int | None = None

    def bind_tools(self, tools, **options):
        return self.bind(tools=tools, **options)


async def test_a_model_with_no_tools_reads_the_schema_in_its_prompt():
    cut_off = AIMessage(json.dumps(DONE), response_metadata={"finish_reason": "length"})
    model = Talker(messages=iter([json.dumps(DONE), "Sure!", cut_off]), heard=[])
    gateway = Gateway(model)
    replies = [await gateway.ask(request()) for _ in range(3)]
    assert [reply.outcome for reply in replies] == ["ok", "invalid", "truncated"]
    assert replies[0].usage.estimated and replies[0].usage.cost_usd > 0
    assert '"people"' in model.heard[0][0][0].content


async def test_a_model_with_tools_is_made_to_call_one():
    def replies():
        call = {"name": "answer", "args": DONE, "id": "1"}
        yield AIMessage("", tool_calls=[call], response_metadata={"finish_reason": "tool_calls"})
        yield AIMessage("", tool_calls=[call, call])
        yield AIMessage("", invalid_tool_calls=[{**call, "args": '{"steps":['}])
        raise ModelRateLimitError

    model = ToolUser(messages=replies(), heard=[])
    gateway = Gateway(model)
    assert [(await gateway.ask(request())).outcome for _ in range(4)] == [
        "ok",
        "invalid",
        "invalid",
        "outage",
    ]
    options = model.heard[0][1]
    assert (options["tool_choice"], options["temperature"], options["max_tokens"]) == ("any", 0, 1500)


def test_chat_takes_a_chat_model(serve, monkeypatch):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")
    server = serve("anthropic")
    server.add(plan({"tool": "list_prescriptions"}))
    with Chat(pharmacy, model=init_chat_model(server.model)) as chat:
        talk = Talk(chat)
        reply = talk("Show my prescriptions")
        assert "lisinopril" in str(reply.cards).lower() and reply.usage.model_calls == 1
        assert [row.name for row in talk.audit("model")] == [server.model]


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        ("groq:llama", "pip install langchain-groq"),
        ("antropic:claude", "Supported model providers are: anthropic"),
        ("anthropic:claude-sonnet-5-5", "needs a key. Set ANTHROPIC_API_KEY"),
        ("google_genai:gemini-3.6-flash", "Set GOOGLE_API_KEY"),
        ("azure_openai:support-desk", "Set AZURE_OPENAI_ENDPOINT"),
        (Talker(messages=iter([]), heard=[]).with_retry(), "not a chat model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "wrapped",
)
def test_what_is_missing_is_named_at_once(model, advice, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-key")
    monkeypatch.setitem(sys.modules, "langchain_groq", None)
    with pytest.raises(SetupError, match=advice) as raised:
        Gateway(model)
    assert "sk-test-key" not in str(raised.value)


def test_a_missing_extra_is_named(monkeypatch):
    base._get_chat_model_creator.cache_clear()
    monkeypatch.setitem(sys.modules, "langchain_google_genai", None)
    with pytest.raises(SetupError, match=r"pip install langchain-google-genai.*\[gemini\]"):
        Gateway("google_genai:gemini-3.6-flash")
