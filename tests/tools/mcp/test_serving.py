"""`handrail mcp consult`, to any MCP client and to the consult assistant itself."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from handrail.app import Chat
from handrail.app.server.identity import issue
from handrail.app.server.settings import ServerSettings
from handrail.graphs import ScriptedModel, Settings
from handrail.graphs.assistants.consult import assistant
from handrail.graphs.runtime.services import Services, open_store
from handrail.tools import SetupError
from handrail.tools.domains.consult import transfer
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.talk import Talk, audit_rows, plan

HANDRAIL = str(Path(sys.executable).with_name("handrail"))
SEARCHES = [f"search_{what}" for what in ("clinics", "doctors", "menus", "procedures", "reviews")]
SHEETS = {
    "procedures": "id,name,name_ko,description,unapproved\nP1,Peel,필링,A peel.,no\nP2,Serum,,A shot.,yes\n",
    "clinics": "id,name,area\nC1,North Clinic,Mapo\nC2,South Clinic,Mapo\nC3,East Clinic,Suwon\n",
    "menus": "id,name,clinic_id,procedure_id,price,unapproved\nM1,Deep peel,C1,P1,90000,no\n",
    "doctors": "id,name,clinic_id\nD1,Ana Bell,C1\nD2,Bo Chen,C2\n",
    "reviews": "id,clinic_id,procedure_id,text\nR1,C1,P1,I sat in the lobby for two hours.\n",
}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = tmp_path_factory.mktemp("served")
    for name, rows in SHEETS.items():
        (home / f"{name}.csv").write_text(rows, "utf-8")
    settings = ServerSettings(home=home)
    with closing(open_store(settings)) as store:
        Services(assistant, settings, store=store).prepare_data()
        transfer.load(store.db, home)

        def token(user="backend", scopes=assistant.scopes, hours=1, settings=settings):
            return issue(settings, user, [], scopes, timedelta(hours=hours))

        def calls():
            return audit_rows(store, "mcp consult")

        command, env = [HANDRAIL, "mcp", "consult", "--port", "0"], {**os.environ, "HANDRAIL_HOME": str(home)}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as process:
            try:
                url = next(
                    found[0] for line in process.stderr if (found := re.search(r"http://\S+/mcp", line))
                )
                yield SimpleNamespace(url=url, home=home, token=token, calls=calls)
            finally:
                process.terminate()


@asynccontextmanager
async def connected(served, mode="auto", **who):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {served.token(**who)}"}) as http,
        Client(streamable_http_client(served.url, http_client=http), mode=mode) as client,
    ):
        yield client


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_only_public_reads_are_served(served, mode):
    async with connected(served, mode) as client:
        listed = sorted(tool.name for tool in (await client.list_tools()).tools)
        assert listed == ["list_catalogue", *SEARCHES]
        for name in ("request_booking", "list_requests"):
            assert "not allowed" in (await client.call_tool(name, {})).content[0].text
        reviews = await client.call_tool("search_reviews", {})
        review = {"id": "R1", "clinic": "North Clinic", "clinic_ko": "North Clinic"}
        assert reviews.structured_content == {"result": [review]} and "lobby" not in repr(reviews)


def test_http_takes_only_our_unexpired_tokens(served, tmp_path):
    strangers = served.token(settings=ServerSettings(home=tmp_path))
    for token in (None, "guess", strangers, served.token(hours=-1)):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        assert httpx2.post(served.url, json=request, headers=headers).status_code == 401


@pytest.mark.parametrize("token", ["", "guess"])
def test_stdio_does_not_start_without_a_good_token(monkeypatch, token):
    from handrail.app.server.mcp import serve

    monkeypatch.setattr(Services, "prepare_data", lambda self: None)
    monkeypatch.setenv("HANDRAIL_MCP_TOKEN", token)
    with pytest.raises(SetupError, match=r"HANDRAIL_MCP_TOKEN.*handrail token"):
        serve("consult", None)


async def test_scopes_are_checked_on_the_call_as_well_as_the_listing(served):
    async with connected(served, scopes=["other"]) as client:
        assert (await client.list_tools()).tools == []
        assert (await client.call_tool("search_procedures", {})).is_error


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"user_id": "ana"}, "user_id: Extra inputs"),
        ({"field_0": "P1"}, "field_0: Extra inputs"),
        ({"page": "2"}, "page: Input should be a valid integer"),
        ({"page": 0}, "page: Input should be greater"),
        ({"procedure": {"id": "P1", "name": "Forged"}}, "procedure: Input should be a valid string"),
        ({}, "area: needed"),
        ({"name": "Nowhere"}, assistant.words("en").say("reasons.no_such_name")),
    ],
)
async def test_a_refusal_says_why(served, arguments, told):
    async with connected(served) as client:
        result = await client.call_tool("search_clinics", arguments)
    assert result.is_error and told in result.content[0].text
    assert all(row.private is None for row in served.calls())


async def test_an_id_works_only_for_the_caller_to_whom_it_was_returned(served):
    async def finds(user, id):
        async with connected(served, user=user) as client:
            return not (await client.call_tool("search_procedures", {"procedures": [id]})).is_error

    assert not await finds("ana", "P1")
    async with connected(served, user="ana") as client:
        await client.call_tool("list_catalogue", {})
    assert [await finds("ana", "P1"), await finds("ana", "P9"), await finds("bo", "P1")] == [
        True,
        False,
        False,
    ]


def consultation(served, **mcp):
    """The replies to one conversation with a model and one with none, and what the model was shown."""
    steps = [
        {"tool": "search_procedures", "procedures": ["peel"]},
        {"tool": "search_clinics", "procedure": "peel", "area": ["Mapo"], "budget": 100000},
        {"tool": "search_menus", "procedure": "peel"},
        {"tool": "search_doctors", "name": "North Clinic"},
        {"tool": "search_reviews", "procedure": "peel"},
        {"tool": "search_reviews", "name": "Nowhere Clinic"},
    ]
    model = ScriptedModel(*(plan(step, say=None, choices=[]) for step in steps))
    settings = Settings(home=served.home, **mcp)
    with Chat(assistant, model=model, settings=settings) as chat:
        talk = Talk(chat)
        replies = [talk("Show me clinics for a peel in Mapo under 100,000 won") for _ in steps]
        talk.caller = replace(talk.caller, model="none")
        replies += [talk(text) for text in ("필링 받을 병원 찾아줘", "후기 보여줘")]
    ids = {"thread_id": True, "turn_id": True, "question_id": True, "usage": {"seconds"}}
    return [reply.model_dump(exclude=ids) for reply in replies], [
        request.system for request in model.requests
    ]


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_consult_gives_the_same_replies_through_the_server(served, monkeypatch, transport):
    monkeypatch.setenv("HANDRAIL_HOME", str(served.home))
    command = shlex.join([HANDRAIL, "mcp", "consult"])
    where = {"mcp_url": served.url} if transport == "http" else {"mcp_command": command}
    before = len(served.calls())
    local = consultation(served)
    assert len(served.calls()) == before
    assert {card["type"] for reply in local[0] for card in reply["cards"]} == {
        *("procedure", "clinic", "menu", "doctor", "review")
    }
    assert local[0][5]["status"] == "refused"

    assert consultation(served, mcp_token=served.token(transport), **where) == local
    ran = {(row.name, row.verdict) for row in served.calls()[before:] if row.kind == "outcome"}
    assert ran == {(name, "ok") for name in ("list_catalogue", *SEARCHES)} | {("search_reviews", "refused")}


@pytest.mark.parametrize(("who", "logged"), [({"hours": -1}, "refused the token"), ({"scopes": []}, "needs")])
def test_a_token_that_will_not_do_is_logged_and_never_bypassed(served, caplog, who, logged):
    token = served.token(**who)
    with Chat(assistant, settings=Settings(home=served.home, mcp_url=served.url, mcp_token=token)) as chat:
        reply = Talk(chat)("Tell me about the peel")
    assert not reply.cards and "unavailable" in reply.text
    assert logged in caplog.text and token not in caplog.text
