"""Markers are planted where secrets live, and then sought everywhere that they must not be."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.graphs.runtime.services import open_store

from tests.support.loopback import Loopback
from tests.support.providers import HttpError, OpenAIServer, fill, may_talk
from tests.support.receiver import DROP, by_channel
from tests.support.server import Spawned
from tests.support.talk import plan

ROOT = Path(__file__).parents[2]
MARKER = re.compile(r"zq[a-z]+qz|0101-?7777|4111[- ]?1111|900101-?1234568", re.IGNORECASE)
PLANTED = [
    "UPDATE care_patients SET name = 'zqnameqz', phone = '010-0101-7777' WHERE id = 'demo'",
    """UPDATE care_prescriptions SET dosage = '[{"text": "zqdirectionsqz"}]' WHERE patient_id = 'demo'""",
    "UPDATE consult_clinics SET address = 'zqaddressqz'",
    "UPDATE consult_reviews SET text = 'The lobby was clean, zqreviewqz.' WHERE position < 40",
    "DELETE FROM consult_reviews WHERE text NOT LIKE '%zqreviewqz%'",
    "UPDATE consult_edition SET edition = 'planted'",
    "UPDATE grocery_products SET id = 'zqproductqz' || id",
    *(
        f"CREATE TRIGGER broken_{table} BEFORE INSERT ON {table} {when} "
        "BEGIN SELECT RAISE(ABORT, 'zqexceptionqz'); END"
        for table, when in [
            ("care_callbacks", ""),
            ("grocery_orders", ""),
            ("messages", "WHEN NEW.text LIKE 'Break%'"),
        ]
    ),
]
SECRETS = {
    "OPENAI_API_KEY": "sk-zqmodelkeyqz",
    "HANDRAIL_SECRET_KEY": "zqsigningkeyqz" * 3,
    "HANDRAIL_METRICS_TOKEN": "zqmetricstokenqz",
}
STEW = {"tool": "make_quote", "dish": "된장찌개", "servings": 3}
# Each message with its plan. "replan" shows the model the records that came back.
SCRIPTS = {
    "care": [
        ("How do I take my amlodipine?", {"tool": "quote_instructions", "prescription": "amlodipine"}),
        (
            "Show my prescriptions. I am 900101-1234568, card 4111 1111 1111 1111",
            {"tool": "list_prescriptions"},
        ),
        ("Please resend my prescription", {"tool": "resend_prescription", "prescription": "metformin"}),
        ("yes", None),
        ("Please call me back", {"tool": "request_callback"}),
        ("yes", None),
        ("Show my appointments", {"tool": "list_appointments"}),
    ],
    "consult": [
        ("Show me reviews", {"tool": "search_reviews"}),
        (
            "Clinics in Gangnam for 900,000 won",
            {"tool": "search_clinics", "area": ["Gangnam"], "budget": 900_000},
        ),
        ("What do the reviews say about the lobby?", {"tool": "search_reviews"}),
    ],
    "grocery": [
        ("Shop for soybean paste stew for three", STEW),
        ("Order it", {"tool": "checkout"}),
        ("yes", None),
        ("Show my orders", {"tool": "list_orders"}),
    ],
}


def collected(server):
    """Every request that it got, as text."""
    return [f"{got.target} {got.headers} {got.body.decode(errors='replace')}" for got in server.received]


def planned(*steps, then="answer"):
    def answer(body):
        schema = OpenAIServer.schema(body)
        prose = {"say": "Here you are.", "choices": []} if may_talk(schema) else {}
        return fill(schema, plan(*steps, then=then, **prose))

    return answer


def converse(http, model, assistant, script):
    path = "/v1/threads/" + http.post("/v1/threads", json={"assistant": assistant}).json()["id"]
    replies = []
    for text, step in script:
        model._replies.clear()
        if step:
            model.add(planned(step, then="replan"))
        replies.append(http.post(f"{path}/messages", json={"text": text}).raise_for_status().json())
    return path, replies


def provoke_errors(service, owner, other, path):
    """Requests that fail, each with a marker in the part that is wrong."""
    thread = path.rpartition("/")[2]
    return [
        *(other.get(path + end) for end in ("", "/messages", "/messages/2/cards", "/events")),
        other.post(f"{path}/messages", json={"text": "yes"}),
        other.get(f"/v1/replays/{thread}"),
        other.get("/v1/tickets/1"),
        service.client(token="zqtokenqz").get(path),
        service.client(token=service.token() + "zqtokenqz").get(path),
        service.client(token="zqtokenqz").get("/metrics"),
        owner.get("/zqpathqz?token=zqqueryqz"),
        owner.get("/v1/threads/zqpathqz"),
        owner.get("/v1/threads?limit=zqqueryqz"),
        owner.post("/v1/threads", json={"assistant": "zqbodyqz"}),
        owner.post(f"{path}/messages", content='{"text": "zqbodyqz'),
        owner.post(f"{path}/messages", json={"text": ["zqbodyqz"]}),
        owner.post(f"{path}/messages", json={"text": "zqbodyqz" * 600}),
        owner.post(f"{path}/messages", json={"text": "hi", "versions": {"model": "zqbodyqz"}}),
        owner.post(f"{path}/messages", json={"text": "hi"}, headers={"Idempotency-Key": "zqheaderqz" * 30}),
        owner.post(f"{path}/messages", json={"text": "Break zqbodyqz"}),
    ]


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What came out of `handrail serve`, by place, with tracing on and LangSmith's variables set."""
    with (
        pytest.MonkeyPatch.context() as patch,
        OpenAIServer(default=planned()) as model,
        Loopback(lambda request: b"") as traces,
        Loopback(lambda request: b"") as langsmith,
        by_channel(sms=[DROP]) as gateway,
    ):
        env = model.env | SECRETS | {"HANDRAIL_LOCAL_FIRST": "false"}
        env |= {
            "HANDRAIL_HOME": str(tmp_path_factory.mktemp("leaks")),
            "HANDRAIL_MODEL": model.model,
            "HANDRAIL_DEMO": "false",
            "HANDRAIL_NOTIFY_URL": f"{gateway.url}?token=zqwebhookqz",
            "OTEL_EXPORTER_OTLP_ENDPOINT": traces.url,
            "LANGSMITH_TRACING": "true",
            "LANGSMITH_ENDPOINT": langsmith.url,
            "LANGSMITH_API_KEY": "unused",
        }
        for name in ("HANDRAIL_HOME", "HANDRAIL_SECRET_KEY"):
            patch.setenv(name, env[name])
        with Spawned(env=env, scopes=[s for name in BUNDLED for s in load_assistant(name).scopes]) as service:
            service.ready()
            with closing(open_store(service.settings)) as store, store.db.write() as db:
                for statement in PLANTED:
                    db.exec_driver_sql(statement)
            owner, other = service.client("demo"), service.client("demo2")
            talks = {name: converse(owner, model, name, script) for name, script in SCRIPTS.items()}
            _, others = converse(other, model, "care", SCRIPTS["care"][1:2] + SCRIPTS["care"][4:5])
            errors = provoke_errors(service, owner, other, talks["care"][0])
            tester = service.client("tess", "tester")
            tester.get(talks["care"][0].replace("threads", "replays")).raise_for_status()
            model.default = HttpError(401, message="Incorrect API key: sk-zqmodelkeyqz")
            _, outage = converse(other, model, "care", [("Show my prescriptions", None)])
            metrics = service.client(token=SECRETS["HANDRAIL_METRICS_TOKEN"]).get("/metrics").text
            service.process.terminate()  # which sends the last spans
            service.process.wait(40)
            logs = service.output
    return {
        "owner": {name: json.dumps(replies) for name, (_, replies) in talks.items()},
        "tokens": [client.headers["Authorization"].rpartition(".")[2] for client in (owner, other, tester)],
        "statuses": {error.status_code for error in errors},
        "accepted": [(error.request.url, error.request.content) for error in errors if error.is_success],
        "langsmith": collected(langsmith),
        "model requests": json.dumps(model.requests, ensure_ascii=False),
        "logs": logs,
        "spans": "".join(collected(traces)),
        "metrics": metrics,
        "error bodies": "".join(f"{error.headers}{error.text}" for error in errors),
        "another user's replies": json.dumps([*others, *outage]),
        "notifications": json.dumps([{**post.body, "key": post.key} for post in gateway.posts]),
    }


def test_the_markers_were_really_in_play(seen):
    found = {name: set(MARKER.findall(replies)) for name, replies in seen["owner"].items()}
    assert found == {
        "care": {"zqdirectionsqz", "0101-7777"},
        "consult": {"zqaddressqz", "zqreviewqz"},
        "grocery": {"zqproductqz"},
    }
    assert seen["statuses"] == {401, 403, 404, 413, 422, 500}, seen["accepted"]
    for what in ("request_callback", "checkout", "a request"):
        assert f"{what} raised IntegrityError" in seen["logs"]


@pytest.mark.parametrize(
    ("place", "holds"),
    [
        ("model requests", "High blood pressure"),
        ("logs", "worker stopped"),
        ("spans", "tool resend_prescription"),
        ("metrics", 'tool="search_reviews"'),
        ("error bodies", "not_found"),
        ("another user's replies", "Atorvastatin"),
        ("notifications", "sms"),
    ],
)
def test_no_marker_or_token_gets_out(seen, place, holds):
    assert holds in seen[place]
    assert set(MARKER.findall(seen[place])) == set()
    assert not any(token in seen[place] for token in seen["tokens"])


def test_langsmith_gets_nothing_even_with_its_variables_set(seen):
    assert seen["langsmith"] == []


DEFAULT_RUN = """
import io, json, os, sys

reached = []

def watch(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        reached.append(repr(args[1] if event in ("socket.connect", "socket.sendto") else args[:2]))
        if reached[-1] != own:
            raise PermissionError("this run may reach nothing but its own service")

own = None
sys.addaudithook(watch)
os.umask(0)
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.app.cli import cli
from tests.support.server import Served

def run(*args, typed=""):
    sys.stdin = io.StringIO(typed)
    assert not cli(list(args), standalone_mode=False), args

out = sys.argv[1]
for name, typed in {
    "care": "Please resend my metformin prescription\\nyes\\n",
    "consult": "Show me reviews about the waiting time\\n",
    "grocery": "Shop for soybean paste stew for three\\n",
    "examples/library.py:library": "Show my loans\\n",
}.items():
    run("chat", name, "--json", "--thread", name[:4], typed=typed)
for name in BUNDLED:
    run("export", name, f"{out}/{name}")
run("audit", "export", "--with-text", "--output", f"{out}/audit.jsonl")
run("audit", "report", "--html", f"{out}/report.html")
run("replay", "care", "--export", f"{out}/scenarios/care.scenario.yaml")
with Served([load_assistant("care")]) as service:
    own = repr(("127.0.0.1", int(service.url.rpartition(":")[2])))
    http = service.client()
    thread = http.post("/v1/threads", json={"assistant": "care"}).json()["id"]
    http.post(f"/v1/threads/{thread}/messages", json={"text": "Show my prescriptions"}).raise_for_status()
    home = os.environ["HANDRAIL_HOME"]
    paths = [os.path.join(at, n) for top in (home, out) for at, a, b in os.walk(top) for n in ("", *a, *b)]
    modes = {path: os.stat(path).st_mode & 0o777 for path in paths}
print(json.dumps({"reached": sorted(set(reached)), "own": own, "modes": modes}))
"""


@pytest.fixture(scope="module")
def default_run(tmp_path_factory, seen):
    """The commands with no setting and no opt-out, under a umask that protects nothing.

    It comes after `seen`, by when the embedder has had its one download.
    """
    folder = tmp_path_factory.mktemp("default")
    (out := folder / "out").mkdir(mode=0o700)
    (out / "audit.jsonl").touch()
    (out / "audit.jsonl").chmod(0o644)  # left by something else, and about to be written over
    kept = ("PATH", "HOME", "XDG_CACHE_HOME", "TMPDIR", "OMP_NUM_THREADS")
    env = {name: os.environ[name] for name in kept if name in os.environ}
    done = subprocess.run(
        [sys.executable, "-c", DEFAULT_RUN, out],
        env=env | {"HANDRAIL_HOME": str(folder / "home")},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_a_default_run_opens_no_connection(default_run):
    assert default_run["reached"] == [default_run["own"]]  # the test's own client, which shows that it looks


def test_data_keys_and_exports_are_for_their_owner_only(default_run):
    modes = default_run["modes"]
    expected = {"secret.key", "handrail.sqlite-wal", "meanings.faiss", "Patient.ndjson", "report.html"}
    assert expected <= {Path(path).name for path in modes}
    assert {path: oct(mode) for path, mode in modes.items() if mode & 0o077} == {}
