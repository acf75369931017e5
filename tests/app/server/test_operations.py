import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest
from handrail.app.server.launch import _greeting
from handrail.app.server.logs import JsonLines
from handrail.app.server.settings import ServerSettings
from handrail.graphs import ScriptedModel

from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy
from tests.support.server import Served, until
from tests.support.talk import plan

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_logs_spans_and_metrics_show_the_work_and_nothing_of_the_patient(spans, caplog, user):
    caplog.set_level(logging.INFO, "handrail")
    model = ScriptedModel(
        plan({"tool": "list_prescriptions"}, {"tool": "resend", "prescription": "lisinopril"})
    )
    with Served([pharmacy], model=model, metrics_token="a-long-enough-token") as service:
        customer = Customer(service, user)
        customer.lose_a_resend()
        customer.http.get("/lisinopril?lisinopril")
        metrics = service.client(token="a-long-enough-token").get("/metrics").text
    named = {span.name: span for span in spans()}
    assert named["model scripted"].parent.span_id == named["node plan"].context.span_id
    assert named["tool resend"].attributes["handrail.outcome"] == "unknown"
    assert (
        named["tool resend"].context.trace_id
        == named["request POST /v1/threads/{thread_id}/messages"].context.trace_id
    )
    assert 'handrail_tool_seconds_count{outcome="unknown",tool="resend"}' in metrics
    assert 'handrail_model_input_tokens_total{model="scripted"}' in metrics
    assert 'handrail_tickets{status="open",urgent="false"} 1.0' in metrics
    logs = "\n".join(map(JsonLines().format, caplog.records))
    assert "resend raised ConnectionError" in logs
    for kept in (logs, metrics, *(span.to_json() for span in spans())):
        assert "isinopril" not in kept and user not in kept


def test_an_unexpected_error_keeps_its_message_to_itself(service, user, caplog, monkeypatch):
    def broken(*_):
        raise ValueError("SECRET")

    customer = Customer(service, user)
    monkeypatch.setattr("handrail.app.chat.transcripts.enqueue", broken)
    response = customer.post("Show my prescriptions")
    assert (response.status_code, response.json()["error"]["code"]) == (500, "internal")
    assert "ValueError" in caplog.text and "SECRET" not in response.text + caplog.text


def test_another_librarys_log_line_loses_its_arguments():
    error = ValueError("SECRET")
    record = logging.LogRecord(
        "other", logging.ERROR, "", 0, "failed: %s", ("SECRET",), (ValueError, error, None)
    )
    line = JsonLines().format(record)
    assert json.loads(line)["error"] == "ValueError" and "SECRET" not in line


def test_only_the_listed_origins_may_call_from_a_browser(service):
    def allowed(served, origin):
        asked = {
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        return served.client(None).options("/v1/threads", headers={"Origin": origin, **asked}).is_success

    assert not allowed(service, "https://app.example")
    with Served([pharmacy], cors_origins="https://app.example, https://b.example") as served:
        assert allowed(served, "https://app.example") and not allowed(served, "https://other.example")


def test_a_worker_applies_the_retention_period(user):
    with Served([pharmacy]) as service:
        customer = Customer(service, user)
    with Served([pharmacy], retention_days=1e-9) as service:
        until(lambda: service.client(user).get(customer.path).status_code == 404)


def test_schemathesis_finds_no_server_error(service, tmp_path):
    customer = Customer(service, "fuzzer")
    ticket = Customer(service, "waiting").lose_a_resend()
    key = Operator(service, ticket, "fuzzer").claim().split("/")[1]
    # Real ids, so that generated bodies get past the 404.
    ids = {"thread_id": customer.id, "ticket_id": ticket, "key": key, "assistant": "pharmacy"}
    lines = ["[parameters]", *(f'"path.{name}" = {json.dumps(value)}' for name, value in ids.items())]
    (tmp_path / "schemathesis.toml").write_text("\n".join(lines))
    token = service.token("fuzzer", "tester", "operator")
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {token}", "--checks", CHECKS, "--phases", "examples,fuzzing"),
        *("--max-examples", "5", "--seed", "1", "--generation-database", "none", "--no-shrink"),
        *("--suppress-health-check", "all"),
        # The live streams never end, and deleting the thread would leave nothing to try the rest on.
        *("--exclude-path-regex", "/events$", "--exclude-method", "DELETE"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert customer.texts("user")


@pytest.mark.parametrize(
    ("host", "demo", "printed"),
    [("127.0.0.1", None, True), ("0.0.0.0", None, False), ("0.0.0.0", True, True), ("::1", False, False)],
)
def test_a_deployed_service_logs_no_operator_token_unless_asked(home, host, demo, printed):
    assert ("operator=" in _greeting(ServerSettings.load(demo=demo), [], host, 8000)) is printed
