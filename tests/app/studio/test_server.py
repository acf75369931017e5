"""The project's langgraph.json, served by a real `langgraph dev` and driven with langgraph-sdk."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import httpx2
import pytest
import stamina
from langgraph.graph import MessagesState
from langgraph_sdk import get_client
from pydantic import TypeAdapter

from tests.support.postgres import free_port

OPENERS = {
    "care": "Show my prescriptions",
    "consult": "What helps acne scars?",
    "grocery": "Kimchi stew for 4",
}


@pytest.fixture
def server(tmp_path):
    shutil.copy(Path(__file__).parents[3] / "langgraph.json", tmp_path)
    port, log = free_port(), tmp_path / "server.log"
    command = [sys.executable, "-m", "langgraph_cli", "dev", "--no-browser", "--no-reload"]
    command += ["--host", "127.0.0.1", "--port", str(port), "--n-jobs-per-worker", "10"]
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=tmp_path, stdout=output, stderr=output) as process,
    ):
        try:
            for attempt in stamina.retry_context(
                on=httpx2.HTTPError, attempts=None, timeout=120, wait_max=0.3
            ):
                with attempt:
                    assert process.poll() is None, log.read_text()
                    httpx2.get(f"http://127.0.0.1:{port}/ok", trust_env=False).raise_for_status()
            yield f"http://127.0.0.1:{port}", log
        finally:
            process.kill()


class Thread:
    def __init__(self, client, home, graph, thread_id):
        self.client, self.home, self.graph, self.id = client, home, graph, thread_id

    async def run(self, **options):
        return await self.client.runs.wait(self.id, self.graph, **options)

    async def say(self, text, **options):
        """In the shape that Studio's chat sends."""
        message = {"type": "human", "content": [{"type": "text", "text": text}]}
        return await self.run(input={"messages": [message]}, **options)

    async def ask_to_order(self):
        await self.say(OPENERS["grocery"])
        [question] = (await self.say("order it"))["__interrupt__"]
        assert question["value"]["status"] == "needs_confirmation"
        return question["id"]

    def writes(self):
        with closing(sqlite3.connect(self.home / "handrail.sqlite")) as db:
            return [
                state for (state,) in db.execute("SELECT state FROM ledger WHERE thread_id = ?", [self.id])
            ]


async def loads_with_its_forms_and_true_edges(thread):
    client = thread.client
    [assistant] = await client.assistants.search(graph_id=thread.graph)
    schemas = await client.assistants.get_schemas(assistant["assistant_id"])
    chat_mode = TypeAdapter(MessagesState).json_schema()["properties"]["messages"]["items"]
    assert list(schemas["input_schema"]["properties"]) == ["messages"]
    assert schemas["input_schema"]["properties"]["messages"]["items"] == chat_mode
    form = schemas["context_schema"]["properties"]
    assert form["user_id"]["default"] == "demo" and form["scopes"]["items"]["enum"]

    done = await thread.say(OPENERS[thread.graph], context={name: f["default"] for name, f in form.items()})

    assert [message["type"] for message in done["messages"]] == ["human", "ai"]
    assert done["reply"]["cards"][0]["label"] in done["messages"][-1]["content"]
    drawn = await client.assistants.get_graph(assistant["assistant_id"])
    path = (await client.threads.get_state(thread.id))["values"]["turn"]["path"]
    assert "execute" in path
    assert set(pairwise(["__start__", *path])) <= {
        (edge["source"], edge["target"]) for edge in drawn["edges"]
    }


async def resumes_bare_and_forks_without_writing_again(thread):
    await thread.ask_to_order()
    asking = await thread.client.threads.get_state(thread.id)
    copy = Thread(
        thread.client, thread.home, "grocery", (await thread.client.threads.copy(thread.id))["thread_id"]
    )
    await thread.run(command={"resume": "yes"}, checkpoint=asking["checkpoint"])
    assert thread.writes() == ["ok"]

    forked = await thread.run(command={"resume": "yes"}, checkpoint=asking["checkpoint"])
    copied = await copy.run(command={"resume": "yes"})

    assert forked["reply"]["actions"] and copied["reply"]["actions"][0]["outcome"] == "refused"
    assert (thread.writes(), copy.writes()) == (["ok"], [])


async def resumes_by_id_but_not_by_a_stale_one(thread):
    question = await thread.ask_to_order()
    with pytest.raises(Exception, match="no longer open"):
        await thread.run(command={"resume": {"0" * 32: "yes"}})
    assert thread.writes() == []
    await thread.run(command={"resume": {question: "yes"}})
    assert thread.writes() == ["ok"]


async def takes_a_typed_message_while_a_question_is_open(thread):
    await thread.ask_to_order()
    changed = await thread.say("Kimchi stew for 2")
    assert "for 2" in changed["reply"]["text"] and thread.writes() == []
    await thread.say("order it")
    await thread.say("yes")
    assert thread.writes() == ["ok"]


async def streams_and_keeps_other_users_out(thread):
    given = {"input": {"messages": [{"role": "user", "content": OPENERS["care"]}]}}
    modes = ["values", "updates", "messages-tuple", "debug", "events"]
    parts = [part async for part in thread.client.runs.stream(thread.id, "care", stream_mode=modes, **given)]
    assert [part.data for part in parts if part.event == "values"][-1]["reply"]["status"] == "answered"
    with pytest.raises(Exception, match="ThreadNotFound"):
        await thread.say("yes", context={"user_id": "someone-else"})
    assert (await thread.client.runs.wait(None, "care", **given))["reply"]["cards"]


async def test_the_three_graphs_work_in_langgraph_dev(server, home):
    url, log = server
    async with get_client(url=url, api_key=None) as client:

        async def play(scenario, graph):
            await scenario(Thread(client, home, graph, (await client.threads.create())["thread_id"]))

        await asyncio.gather(
            *(play(loads_with_its_forms_and_true_edges, graph) for graph in OPENERS),
            play(resumes_bare_and_forks_without_writing_again, "grocery"),
            play(resumes_by_id_but_not_by_a_stale_one, "grocery"),
            play(takes_a_typed_message_while_a_question_is_open, "grocery"),
            play(streams_and_keeps_other_users_out, "care"),
        )
    assert "BlockingError" not in log.read_text()
