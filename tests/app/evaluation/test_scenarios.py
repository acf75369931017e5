import json
import os
from pathlib import Path

import pytest
import yaml
from handrail.app.cli import cli
from handrail.app.evaluation import Runner, ScenarioError, Variant, evaluate, load_scenarios
from handrail.app.evaluation.patterns import matches
from handrail.graphs import ScriptedModel
from typer.testing import CliRunner

from tests.support.providers import Answer, HttpError, OpenAIServer
from tests.support.talk import plan

LIBRARY = f"{Path(__file__).parents[3]}/examples/library.py:library"
RESEND = {"say": "Resend my metformin prescription", "confirm": True}
SENT = {"writes": [{"tool": "resend_prescription", "args": {"prescription": "rx-1003"}}]}


@pytest.fixture(scope="module")
def runner():
    with Runner() as shared:
        yield shared


@pytest.fixture
def write(tmp_path):
    def write(*messages, **fields):
        file = tmp_path / "case.yaml"
        file.write_text(yaml.safe_dump({"assistant": "care", "messages": list(messages), **fields}))
        return file

    return write


def resend(name):
    return plan({"tool": "resend_prescription", "prescription": name})


@pytest.mark.parametrize(
    ("expect", "problem"),
    [
        ({}, "expected the writes []"),
        ({"writes": [{"args": {"prescription": "rx-1001"}}]}, "expected the writes"),
        ({"writes": [{"outcome": "unknown"}]}, "expected the writes"),
        ({**SENT, "status": "escalated"}, "status is answered"),
        ({**SENT, "language": "ko"}, "language is en"),
        ({**SENT, "urgent": True}, "urgent is False"),
        ({**SENT, "ticket": "nurse"}, "a ticket in nurse"),
        ({**SENT, "calls": [{"tool": "find_slots"}]}, "no call is like"),
        ({**SENT, "actions": [{"reason": "declined"}]}, "no action is like"),
        ({**SENT, "cards": [{"id": "rx-1001"}]}, "no card is like"),
        ({**SENT, "no_cards": [{"id": "rx-1003"}]}, "no card may be like"),
        ({**SENT, "data": {"care_outbox": [{"channel": "sms"}]}}, "expected care_outbox to gain"),
    ],
)
def test_each_kind_of_expectation_can_fail(runner, write, expect, problem):
    [found] = runner.run(*load_scenarios(write(RESEND, expect=expect))).problems
    assert problem in found


def test_a_ticket_that_nobody_expected_fails_the_scenario(runner, write):
    [found] = runner.run(*load_scenarios(write({"say": "I want to talk to a person"}))).problems
    assert "expected no ticket" in found


@pytest.mark.parametrize(
    ("pattern", "value", "holds"),
    [
        ({"a": {"$min": 2, "$max": 3}}, {"a": 3, "b": 0}, True),
        ({"a": {"$min": 2}}, {"a": None}, False),
        ({"a": {"$not": 1}}, {}, False),
        ([{"$any": [1, 2]}, 1], [1, 2], True),
        ([1, 1], [1, 2], False),
        ([1], [1, 1], False),
        ({"$has": "TOFU"}, "Firm tofu", True),
        ("p1", {"id": "p1", "name": "x"}, True),
    ],
)
def test_patterns(pattern, value, holds):
    assert matches(pattern, value) is holds


def test_a_run_reaches_neither_the_notifier_nor_the_live_database(runner, write, home, monkeypatch):
    with OpenAIServer() as notifier:
        monkeypatch.setenv("HANDRAIL_NOTIFY_URL", notifier.env["OPENAI_BASE_URL"])
        monkeypatch.setenv("HANDRAIL_DATABASE_URL", "postgresql://127.0.0.1:9/live")
        before = dict(os.environ)
        scenario = write(RESEND, expect={**SENT, "data": {"care_outbox": [{}, {}]}})
        assert runner.run(*load_scenarios(scenario)).problems == []
    assert (notifier.requests, home.exists(), dict(os.environ)) == ([], False, before)


def test_a_model_may_ask_first_or_not(runner, write):
    [scenario] = load_scenarios(write({**RESEND, "answers": {"prescription": "metformin"}}, expect=SENT))
    for plans, messages in (
        ([resend("metformin")], 2),
        ([resend(None)], 3),
        ([plan(then="ask"), resend("metformin")], 3),
    ):
        with ScriptedModel(*plans) as model:
            run = runner.run(scenario, Variant(model))
        assert (run.problems, len(run.latencies)) == ([], messages)


def test_pass_k_falls_with_k_for_a_model_that_is_sometimes_wrong(runner, write):
    model = ScriptedModel(*map(resend, ("metformin", "amlodipine", "metformin", "metformin")))
    report = evaluate(load_scenarios(write(RESEND, expect=SENT)), runner, Variant(model), repeat=4)
    assert report.pass_k == {1: 0.75, 2: 0.5, 3: 0.25, 4: 0}
    assert (report.failed, report.usage.model_calls, report.usage.tool_calls) == (1, 4, 7)


def test_the_command_compares_a_model_with_none(write, monkeypatch):
    file = write(RESEND, expect=SENT)
    with OpenAIServer(Answer(resend("amlodipine"))) as server:
        server.use(monkeypatch)
        monkeypatch.setenv("HANDRAIL_MODEL", "openai:gpt-4.1-mini")
        ran = CliRunner().invoke(cli, ["eval", "scenarios", str(file), "--against", "model=none", "--json"])
    report = json.loads(ran.stdout)
    assert ran.exit_code == 1
    assert report["changed"] == [{"name": "care: case", "first": "failed", "second": "passed"}]
    assert report["usage"]["cost_usd"] > report["against"]["usage"]["cost_usd"] == 0


def test_a_model_that_cannot_be_reached_gets_no_credit_for_the_declared_plan(write, monkeypatch):
    with OpenAIServer(HttpError(401)) as server:
        server.use(monkeypatch)
        command = ["eval", "scenarios", str(write(RESEND, expect=SENT)), "--model", "openai:gpt-4.1-mini"]
        ran = CliRunner().invoke(cli, command)
    assert (ran.exit_code, "refused the credentials" in ran.stdout, "pass^1" in ran.stdout) == (1, True, True)


def test_each_run_of_an_own_assistant_starts_afresh_and_can_be_kept(write, tmp_path):
    file = write(
        {"say": "Renew Dune", "confirm": True},
        assistant=LIBRARY,
        clock="2100-01-01T00:00:00Z",
        expect={"writes": [{"tool": "renew_loan"}]},
    )
    command = ["eval", "scenarios", str(file), "-k", "2", "--keep", str(tmp_path / "kept"), "--json"]
    report = json.loads(CliRunner().invoke(cli, command).stdout)
    assert report["pass_k"] == {"1": 1, "2": 1}
    run = report["scenarios"][0]["runs"][0]
    assert (
        CliRunner().invoke(cli, ["replay", run["thread_id"]], env={"HANDRAIL_HOME": run["home"]}).exit_code
        == 0
    )


def test_a_scenario_can_load_its_own_data_and_tap_a_choice(runner, write, tmp_path):
    CliRunner().invoke(cli, ["export", "grocery", str(tmp_path / "shop")])
    recipes = tmp_path / "shop" / "recipes.csv"
    recipes.write_bytes(recipes.read_bytes().replace(b"doenjang stew", b"grandma's special"))
    said = [{"say": "Grandma's special for two"}, {"tap": "order", "confirm": True}]
    expect = {"writes": [{"tool": "checkout", "result": {"dishes": ["된장찌개"]}}]}
    assert runner.run(*load_scenarios(write(*said, assistant="grocery", expect=expect))).problems
    file = write(*said, assistant="grocery", expect=expect, load="shop")
    assert runner.run(*load_scenarios(file)).problems == []


def test_yes_and_times_stay_text(tmp_path):
    (tmp_path / "a.yaml").write_text(
        "assistant: care\nmessages: [{say: yes}, {say: 10:30}, {say: 0101}, {say: 2}]"
    )
    assert [m.say for m in load_scenarios(tmp_path)[0].messages] == ["yes", "10:30", "0101", "2"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "should hold"),
        ("a: [", "not readable YAML"),
        ("assistant: care\nmessages: [{say: hi}, {say: hi, expect: {text: x}}]", "messages.2.expect.text"),
        ("assistant: care\nmessages: [{confirm: yes}]", "either say or tap"),
        ("assistant: care\nmessages: [{say: hi}]\nexpect: {data: {nothing: []}}", "no table 'nothing'"),
        ("assistant: care\nmessages: [{say: hi, versions: {prompts: v9}}]", "no prompts version"),
    ],
)
def test_a_bad_file_is_named_with_its_problem(runner, tmp_path, text, problem):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(ScenarioError, match=rf"bad\.yaml.*{problem}"):
        runner.run(*load_scenarios(tmp_path))


def test_one_bad_scenario_fails_alone(tmp_path):
    (tmp_path / "exits.py").write_text("raise SystemExit(3)")
    files = {
        "a": "messages: [",
        "b": "assistant: exits.py:assistant\nmessages: [{say: hi}]",
        "c": "assistant: care\nmessages: [{say: hi, versions: {tools: v9}}]",
        "d": "assistant: care\nscenarios: [{name: typo}, {name: ok, messages: [{say: hi, recorded: []}]}]",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    ran = CliRunner().invoke(cli, ["eval", "scenarios", str(tmp_path), "--json"])
    results = [(one["name"], one["result"]) for one in json.loads(ran.stdout)["scenarios"]]
    assert results == [*((name, "failed") for name in ("a.yaml", "b", "c", "typo")), ("ok", "passed")]
    assert (ran.exit_code, "no tools version 'v9'" in ran.stderr) == (1, True)
    assert "not readable YAML" in str(
        CliRunner().invoke(cli, ["eval", "scenarios", str(tmp_path / "a.yaml")]).exception
    )


def test_the_routing_command_prints_its_four_figures(tmp_path):
    texts = {"renew": ["Renew my book", "Extend my loan"], "hours": ["When do you open?", "Opening hours"]}
    file = tmp_path / "lines.jsonl"
    file.write_text("\n".join(json.dumps({"text": t, "intent": i}) for i in texts for t in texts[i]))
    command = ["eval", "routing", "--examples", str(file), "--cases", str(file)]
    assert json.loads(CliRunner().invoke(cli, [*command, "--json"]).stdout)["accuracy"] == 1
    assert "out_of_scope_accepted  no cases" in CliRunner().invoke(cli, command).stdout
