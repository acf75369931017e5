"""`handrail doctor`, against loopback providers."""

import pytest
from handrail.app import Chat
from handrail.app.cli import cli
from handrail.graphs import Caller
from typer.testing import CliRunner

from tests.support.pharmacy import pharmacy
from tests.support.providers import AnthropicServer, BedrockServer, GeminiServer, HttpError, OpenAIServer
from tests.support.talk import plan


def by_name(body):
    statuses = {"gone": 404, "locked": 401}
    return HttpError(statuses[body["model"]]) if body["model"] in statuses else {"word": "handrail-47"}


@pytest.fixture
def openai(monkeypatch):
    with OpenAIServer(default=by_name) as server:
        yield server.use(monkeypatch)


def doctor(**settings):
    """The exit code, and the lines that are not `ok`."""
    env = {f"HANDRAIL_{name.upper()}": value for name, value in settings.items()}
    done = CliRunner().invoke(cli, ["doctor"], env=env, catch_exceptions=False)
    return done.exit_code, [line for line in done.stdout.splitlines() if not line.startswith("ok")]


def test_working_models_pass(openai):
    assert doctor(model=openai.model, fallback_model="openai:spare") == (0, [])


@pytest.mark.parametrize(
    ("model", "fallback", "expected"),
    [
        ("openai:gone", "", [("HTTP 404", "customers get declared plans")]),
        ("openai:gone", "openai:spare", [("HTTP 404", "customers get plans from openai:spare")]),
        ("openai:fine", "openai:locked", [("HTTP 401", "in an outage customers get declared plans")]),
        ("openai:gone", "openai:locked", [("HTTP 404", "declared plans"), ("HTTP 401", "declared plans")]),
    ],
)
def test_a_model_out_of_reach_fails_with_its_cause_and_what_customers_get(openai, model, fallback, expected):
    code, lines = doctor(model=model, fallback_model=fallback)
    assert code == 1
    for line, (cause, meanwhile) in zip(lines, expected, strict=True):
        assert line.startswith("FAIL") and cause in line and meanwhile in line


@pytest.mark.parametrize("provider", [OpenAIServer, BedrockServer, AnthropicServer, GeminiServer])
def test_the_providers_own_reason_is_given_without_the_key(provider, monkeypatch):
    monkeypatch.setenv("OTHER_API_KEY", "sk-test-key")
    with provider(HttpError(400, message="Not offered in\nyour region to sk-test-key")) as server:
        code, [line] = doctor(model=server.use(monkeypatch).model)
    assert (
        code == 1 and "Not offered in your region" in line and "{" not in line and "sk-test-key" not in line
    )


def test_a_setting_that_the_model_does_not_take_gets_a_warning(openai):
    code, [line] = doctor(model="openai:granite", model_effort="high", model_temperature="0.2")
    assert code == 0 and line.startswith("warn") and "HANDRAIL_MODEL_EFFORT" in line
    assert openai.requests[-1]["temperature"] == 0.2


def test_a_retiring_model_gets_a_warning_with_its_date(openai):
    code, [line] = doctor(model=openai.model, fallback_model="openai:gpt-4.1-mini")
    assert code == 0 and line.startswith("warn") and "gpt-4.1-mini" in line and "2027-01-14" in line


def test_a_fallback_with_no_first_model_gets_a_warning():
    code, [line] = doctor(fallback_model="openai:spare")
    assert code == 0 and "never asked" in line


def test_turns_that_fell_back_are_reported_once_the_model_is_back(openai, monkeypatch):
    def ask(times):
        chat = Chat(pharmacy, model="openai:gone")
        for _ in range(times):
            chat.send("Show my prescriptions", Caller(user_id="p1", scopes=pharmacy.scopes))

    ask(2)
    monkeypatch.setenv("HANDRAIL_FALLBACK_MODEL", "openai:spare")
    openai.add(HttpError(404), plan({"tool": "list_prescriptions"}))
    ask(1)
    code, [declared, spare] = doctor(model=openai.model)
    assert code == 0
    assert "2 turn(s)" in declared and "declared plans" in declared
    assert "1 turn(s)" in spare and "fallback model" in spare


def test_a_guardrail_out_of_reach_fails(monkeypatch):
    with BedrockServer("NONE", HttpError(403)) as server:
        server.use(monkeypatch)
        assert doctor(guardrail="abc123:1") == (0, [])
        code, [line] = doctor(guardrail="abc123:1")
    assert code == 1 and "HTTP 403" in line and "fixed wording" in line


def test_an_issuer_whose_keys_cannot_be_fetched_fails(openai):
    code, [line] = doctor(issuer="https://id.example", audience="chat", jwks_url=openai.url)
    assert code == 1 and "HANDRAIL_JWKS_URL answered HTTP 501" in line
