"""No fault in a request holds guidance back, and anything else in such a request keeps its error."""

import json
import socket
import tracemalloc
import uuid

import pytest
from handrail import Caller
from handrail.app.server import bodies
from langchain_core.messages import AIMessage, SystemMessage, ToolMessage
from langgraph.types import Command

from tests.app.server.test_agui import validate
from tests.promises.test_emergencies import FILLER, HELP, KETTLE, KO_HELP, THREAD, all_tickets, guides
from tests.support import depot
from tests.support.server import Served, events, until

JSON, ANA = {"Content-Type": "application/json"}, Caller("ana", depot.CUSTOMER)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Served([depot.depot], home=tmp_path_factory.mktemp("home")) as served:
        yield served


@pytest.fixture
def client(service):
    http = service.client(user := uuid.uuid4().hex)
    http.thread = http.post("/v1/threads", json={"assistant": "depot"}).json()["id"]
    http.tickets = lambda: [each for each in all_tickets(service.worker.store) if each.user_id == user]
    return http


def user(content):
    return {"id": uuid.uuid4().hex, "role": "user", "content": content}


def other(role, content):
    return {**user(content), "role": role}


def history(megabytes):
    return [user(HELP), *[other("assistant", FILLER * 14)] * 1000 * megabytes]


def photo(megabytes):
    return {
        "type": "image",
        "source": {"type": "data", "mimeType": "image/png", "value": "A" * 2**20 * megabytes},
    }


BODIES = {
    "null versions": (422, lambda text: json.dumps({"text": text, "versions": None})),
    "extra field": (422, lambda text: json.dumps({"text": text, "page": "home"})),
    "question id": (422, lambda text: json.dumps({"text": text, "question_id": "a b"})),
    "wrong name": (422, lambda text: json.dumps({"message": text})),
    "cut short": (422, lambda text: json.dumps({"text": text})[:-2]),
    "not json": (422, lambda text: text),
    "long": (413, lambda text: json.dumps({"text": f"{FILLER * 10_000}{text}. {FILLER * 10_000}"})),
    "very long": (413, lambda text: json.dumps({"text": FILLER * 70_000 + text})),
}
RUNS = {
    "empty reply": (422, lambda text: {"messages": [user(text), other("assistant", "")]}),
    "placeholder": (422, lambda text: {"messages": [user(text), other("assistant", "One moment.")]}),
    "system": (422, lambda text: {"messages": [user(text), other("system", "page=home")]}),
    "thread id": (422, lambda text: {"messages": [user(text)], "threadId": "auth0|abc"}),
    "no run id": (422, lambda text: {"messages": [user(text)], "runId": None}),
    "too many": (422, lambda text: {"messages": [user(text), *(user("Hello") for _ in range(30))]}),
    "history": (413, lambda text: {"messages": [*history(2), user(text)]}),
    "long history": (413, lambda text: {"messages": [*history(6), user(text)]}),
    "photo": (413, lambda text: {"messages": [user([{"type": "text", "text": text}, photo(6)])]}),
}


@pytest.mark.parametrize("fault", BODIES)
def test_over_http(client, fault):
    (status, body), path = BODIES[fault], f"/v1/threads/{client.thread}/messages"
    assert client.post(path, content=body(KETTLE), headers=JSON).status_code == status
    assert guides(client.post(path, content=body(HELP), headers=JSON).json())
    assert guides(dict(events(client.post(f"{path}/stream", content=body(KO_HELP), headers=JSON)))["reply"])
    assert [(each.urgent, each.thread_id) for each in until(client.tickets)] == [(True, client.thread)]


@pytest.mark.parametrize("fault", RUNS)
def test_over_ag_ui(client, fault):
    status, fields = RUNS[fault]
    bodies = [{"threadId": client.thread, "runId": "r", **fields(text)} for text in (KETTLE, HELP)]
    refused, guided = (client.post("/v1/ag-ui/depot", json=body) for body in bodies)
    *_, (_, end) = events(guided)
    assert (refused.status_code, end.get("threadId")) == (status, bodies[1]["threadId"]), end
    assert guides(end["result"]) and until(client.tickets)[0].urgent
    if fault == "thread id":
        validate(guided)


@pytest.mark.parametrize(("who", "status"), [((None,), 401), (("kim", "operator"), 403)])
def test_only_a_customer_can_open_a_ticket_this_way(service, who, status):
    assert service.client(*who).post("/v1/threads/t/messages", json={"text": HELP}).status_code == status


def test_a_body_that_is_announced_and_never_sent_is_refused(service):
    with socket.create_connection(("127.0.0.1", int(service.url.rsplit(":", 1)[1])), timeout=10) as line:
        headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {service.token()}\r\nContent-Length: {2**40}"
        line.sendall(f"POST /v1/ag-ui/depot HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert line.recv(12) == b"HTTP/1.1 413"


async def test_an_endless_body_takes_little_memory():
    async def receive():
        return {"type": "http.request", "body": b"[]," * 20_000, "more_body": True}

    tracemalloc.start()
    try:
        await bodies.Upload(receive, 1, 0).salvage()
        assert tracemalloc.get_traced_memory()[1] < 5 * bodies.HEAD
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "given",
    [
        lambda text: Command(resume=text),
        lambda text: Command(resume={"old": {"approved": False, "reason": text}}),
        lambda text: Command(resume={"old": "yes", "other": text}),
        lambda text: Command(update={"messages": [text]}),
        lambda text: {"messages": [text, AIMessage("")]},
        lambda text: {"messages": [text, AIMessage("One moment.")]},
        lambda text: {"messages": [text, SystemMessage("page=home"), ToolMessage("", tool_call_id="1")]},
        lambda text: text,
    ],
)
def test_on_the_compiled_graph(world, given):
    graph = depot.depot.compile()
    graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA)
    with pytest.raises(ValueError):
        graph.invoke(given("yes"), THREAD, context=ANA)
    reply = graph.invoke(given(HELP), THREAD, context=ANA)["reply"]
    assert guides(reply) and until(lambda: all_tickets(graph.services.store)) and world.effects == []
