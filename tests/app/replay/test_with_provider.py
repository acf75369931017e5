"""Turns that a model planned through the real OpenAI client, as a tester finds, forks and exports them."""

import pytest
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.evaluation import preview_export
from handrail.app.replay import fork, replay
from langchain_core.embeddings import DeterministicFakeEmbedding

from tests.app.replay.conftest import KETTLE
from tests.support import depot
from tests.support.day import PERSONAL
from tests.support.providers import OpenAIServer, fill
from tests.support.server import Served
from tests.support.talk import Talk, plan


def planning(tool, parcel):
    return lambda body: fill(OpenAIServer.schema(body), plan({"tool": tool, "with": [f"parcel={parcel}"]}))


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")
    monkeypatch.setenv("HANDRAIL_MODEL", OpenAIServer.model)
    with OpenAIServer() as server:
        yield server.use(monkeypatch)
        assert server.rejections == []


def test_a_models_turn_is_reported_found_forked_and_exported(provider, world):
    provider.add(planning("send_label", "#99"), planning("send_label", "kettle"))
    with Served([depot.depot]) as service:
        customer, tester = service.client("ana"), service.client("qa", "tester")
        thread = customer.post("/v1/threads", json={"assistant": "depot"}).json()["id"]
        for text in (KETTLE, "yes"):
            customer.post(f"/v1/threads/{thread}/messages", json={"text": text}).raise_for_status()

        [version] = tester.get("/v1/report").json()["versions"]
        assert (version["model"], version["usage"]["input_tokens"]) == (provider.model, 200)
        assert version["cost_usd"] > 0
        assert [(row["name"], row["count"]) for row in version["plans"]] == [("model", 2)]
        [invented] = version["invented_arguments"]
        wanted = {**version["filters"], "figure": invented["figure"], "source": "model"}
        [found] = tester.get("/v1/conversations", params=wanted).json()["conversations"]
        assert found["thread_id"] == thread

        def forked(**changes):
            return tester.post(f"/v1/replays/{thread}/forks", json=changes).raise_for_status().json()

        assert (forked()["difference"], len(provider.requests)) == (None, 2)
        provider.add(planning("refund", "lamp"))
        other = forked(
            at=1, say=["Send me the label for the lamp, or refund it", "yes"], model=provider.model
        )
        effects = [other["verdict"][side] for side in ("extra_effects", "missing_effects")]
        assert [[(each["what"], each["outcome"]) for each in side] for side in effects] == [
            [('refund(parcel="p2")', "not_run")],
            [('send_label(parcel="p1")', "ok")],
        ]
        assert "lamp" in effects[0][0]["about"]
        assert other["calls"][0] == {**other["calls"][0], "kind": "model", "source": "live"}
        assert tester.get("/v1/report").json()["versions"] == [version]

        for path, tool in ((f"replays/{thread}", "send_label"), (f"forks/{other['id']}", "refund")):
            export = tester.post(f"/v1/{path}/scenario", json={}).json()
            assert (export["problems"], f"tool: {tool}" in export["yaml"]) == ([], True)
    assert (len(provider.requests), world.effects) == (3, [("send_label", "ana", "p1")])


def test_turns_that_the_reader_served_beside_a_model_are_exported(provider, world, monkeypatch):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "true")
    with Chat(load_assistant("care")) as chat:
        talk = Talk(chat)
        for text in ("Resend my metformin prescription", "yes", "Book dermatology next Thursday", "1", "yes"):
            talk(text)
        assert {row.verdict for row in talk.audit("plan")} == {"local"}
        export = preview_export(talk.thread_id, store=chat.store)
    assert (export.problems, PERSONAL.findall(export.yaml), provider.requests) == ([], [], [])


def test_a_thread_is_replayed_forked_and_exported_with_its_own_embedder(world):
    embedder = DeterministicFakeEmbedding(size=16)
    with Chat(depot.depot, embedder=embedder) as chat:
        talk = Talk(chat, "ana", depot.CUSTOMER)
        for text in ("I want to speak to somebody", "Any cartons going spare?", "good evening"):
            talk(text)
    assert not replay(talk.thread_id, depot.depot).identical
    assert replay(talk.thread_id, depot.depot, embedder=embedder).identical
    assert fork(talk.thread_id, depot.depot, embedder=embedder).difference is None
    assert preview_export(talk.thread_id, depot.depot, embedder=embedder).problems == []
