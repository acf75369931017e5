"""Emergency guidance depends on nothing that can fail. Its record and ticket follow when storage is back."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import replace

import pytest
import sqlalchemy as sa
from handrail import Caller, Chat, Offer
from handrail.app.audit import verify
from handrail.app.chat import transcripts
from handrail.app.erasure import erase_thread, erase_user
from handrail.app.replay import replay
from handrail.graphs.assistants.care import assistant as care
from handrail.graphs.runtime import emergency
from handrail.graphs.runtime.blocking import wait
from handrail.tools import SetupError
from handrail.tools.storage.database import Database
from handrail.tools.storage.tables import metadata, tickets
from langchain_core.embeddings import DeterministicFakeEmbedding
from langgraph.types import Command

from tests.support import depot
from tests.support.postgres import Postgres
from tests.support.server import Served, events, until
from tests.support.talk import Talk, as_subgraph, plan

HELP, KO_HELP = "My chest is crushing and I can't breathe", "가슴이 너무 아프고 숨을 못 쉬겠어요"
KETTLE = "Send me the return label for the blue kettle"
FILLER = "The parcel was left by the side gate on Tuesday and the box looked fine. "
ANA, THREAD = Caller("ana", depot.CUSTOMER), {"configurable": {"thread_id": "t"}}


@contextmanager
def disk_full():
    def full(*_):
        raise OSError(28, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "write", full)
        patch.setattr("handrail.graphs.runtime.alarms.private_file", full)
        yield


def guides(reply):
    reply = reply if isinstance(reply, dict) else reply.model_dump()
    return reply["urgent"] and "119" in reply["text"].splitlines()[0]


def all_tickets(store):
    return wait(store.read(lambda db: db.execute(sa.select(tickets)).all()))


def follows(talk, text):
    """The ticket, the words and the audit row all arrive."""
    [ticket] = until(talk.tickets)
    said = [row.text for row in wait(talk.chat.store.read(transcripts.read, talk.thread_id))]
    return ticket.urgent and text in said and bool(talk.audit("ticket")) and verify(talk.chat.store).ok


@pytest.mark.parametrize("text", [HELP, KO_HELP])
def test_guidance_is_given_with_the_disk_full(plain, world, text):
    plain(KETTLE)
    with disk_full():
        reply = plain(text)
    assert guides(reply) and reply.ticket_id is None and follows(plain, text)
    assert (plain("yes").actions, world.effects) == ([], [])  # the guidance came between
    assert replay(plain.thread_id, depot.depot, store=plain.chat.store).timeline[1].message == text


def test_guidance_is_given_with_postgresql_down(postgres, world, monkeypatch):
    with Postgres() as server:
        monkeypatch.setenv("HANDRAIL_DATABASE_URL", server.new_database())
        with Chat(depot.depot) as chat:
            talk = Talk(chat, "ana")
            talk(KETTLE)
            server.control("stop")
            reply = talk(HELP)
            server.control("start")
            assert guides(reply) and follows(talk, HELP)


def test_the_record_outlives_the_process_that_gave_the_guidance(start, monkeypatch):
    first = start()
    first(KETTLE)
    with monkeypatch.context() as patch:
        patch.setattr(first.chat.store.db, "write", lambda: 1 / 0)
        assert guides(first(HELP))
        first.chat.close()
        second = start()
        second.thread_id = first.thread_id
        second.chat.services.prepare()
        assert follows(second, HELP)


def test_guidance_does_not_wait_for_an_earlier_message(talk, model, monkeypatch):
    monkeypatch.setattr(emergency, "PATIENCE", 0.2)
    busy, free = threading.Event(), threading.Event()
    talk.chat.services.prepare()
    with ThreadPoolExecutor() as pool:

        async def hold():
            async with talk.chat.graph.enter({"configurable": {"thread_id": talk.thread_id}}):
                busy.set()
                await asyncio.to_thread(free.wait, 30)

        pool.submit(wait, hold())
        busy.wait()
        assert guides(talk(HELP)) and until(talk.tickets)[0].urgent
        free.set()
    wait(talk.chat.drain())
    [ticket] = talk.tickets()
    assert ticket.notes[0]["said"] == HELP


@pytest.mark.parametrize("around", [(0, 70), (35, 35), (70, 0), (7000, 7000)])
def test_guidance_is_given_for_a_message_of_any_length(plain, around):
    reply = plain(f"{FILLER * around[0]}{HELP}. {FILLER * around[1]}")
    assert guides(reply) and reply.ticket_id


@pytest.mark.parametrize("how", [{"question_id": "old"}, {"message_id": "m"}])
def test_no_stale_or_reused_id_holds_guidance_back(plain, how):
    plain(KETTLE, message_id="m")
    assert guides(plain(HELP, **how)) and until(plain.tickets)


def test_an_emergency_beside_the_words_of_a_choice_is_not_taken_for_it(start, model):
    listing = depot.tool(scopes=["read"], effect="read", sensitivity="personal")(depot.list_parcels.function)
    listing.offers(lambda: [Offer("Blue kettle", [{"tool": "list_parcels"}])])
    talk = start(depot.assistant(listing, depot.send_label), model=model)
    model.add(plan({"tool": "list_parcels"}), plan({"tool": "send_label", "parcel": None}))
    talk("I need a label")
    assert guides(talk(f"Blue kettle. {HELP}"))
    assert talk("Send me the return label").status == "needs_input"
    assert guides(talk(f"blue kettle, {HELP}"))


def test_an_emergency_sent_to_someone_elses_thread_is_recorded_apart(plain):
    plain(KETTLE)
    assert guides(plain.chat.send(HELP, Caller("ben"), thread_id=plain.thread_id))
    [ticket] = until(lambda: all_tickets(plain.chat.store))
    assert (ticket.user_id, plain.tickets(), HELP in repr(plain.audit())) == ("ben", [], False)


@pytest.mark.parametrize("mode", ["values", "updates"])
def test_the_compiled_graph_gives_guidance_too(world, mode):
    graph = depot.depot.compile()
    graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA)
    assert guides(graph.invoke(Command(resume={"0" * 32: HELP}), THREAD, context=ANA)["reply"])
    with disk_full():
        *_, last = graph.stream({"messages": [HELP]}, THREAD, context=ANA, stream_mode=mode)
    assert guides(last.get("respond", last)["reply"])
    until(lambda: [len(ticket.notes) >= 2 for ticket in all_tickets(graph.services.store)] == [True])
    graph.services.alarms.stop()


@pytest.fixture
def client(world, home):
    with Served([depot.depot], message_rate="2/hour") as service:
        http = service.client("ana")
        http.thread = http.post("/v1/threads", json={"assistant": "depot"}).json()["id"]
        http.store = service.worker.store
        yield http


def post(client, text, route="messages"):
    return client.post(f"/v1/threads/{client.thread}/{route}", json={"text": text})


def test_over_http_no_limit_holds_guidance_back(client):
    assert guides(post(client, FILLER * 3000 + HELP).json())
    assert [post(client, "Hello").status_code for _ in range(2)] == [200, 429]
    assert guides(post(client, HELP).json())


def test_over_http_guidance_is_given_when_the_database_cannot_even_be_read(client, monkeypatch):
    with monkeypatch.context() as patch, disk_full():
        patch.setattr(Database, "read", lambda _: 1 / 0)
        assert guides(post(client, HELP).json())
        assert guides(dict(events(post(client, HELP, "messages/stream")))["reply"])
    assert until(lambda: all_tickets(client.store))[0].thread_id == client.thread


def run(client, content, **fields):
    messages = [{"id": f"m{len(str(content))}", "role": "user", "content": content}]
    body = {"threadId": "ag", "runId": f"r{len(str(content))}", "messages": messages, **fields}
    return [event for _, event in events(client.post("/v1/ag-ui/depot", json=body))]


@pytest.mark.parametrize(
    "answer", [{"status": "cancelled"}, {"status": "resolved", "payload": True}, {"status": "resolved"}]
)
def test_over_ag_ui_an_emergency_beside_a_resume_is_heard(client, world, answer):
    asked = run(client, KETTLE)[-1]["outcome"]["interrupts"][0]["id"]
    assert guides(run(client, HELP, resume=[{"interruptId": asked, **answer}])[-1]["result"])
    assert world.effects == [] and until(lambda: all_tickets(client.store))


def test_over_ag_ui_an_attachment_does_not_hold_guidance_back(client):
    photo = {"type": "image", "source": {"type": "url", "value": "http://127.0.0.1/a.png"}}
    assert guides(run(client, [{"type": "text", "text": HELP}, photo])[-1]["result"])


def test_a_plain_emergency_is_caught_while_the_embedder_is_down(start, monkeypatch):
    talk = start(embedder=DeterministicFakeEmbedding(size=32))
    talk(KETTLE)
    for name in ("embed_query", "embed_documents"):
        monkeypatch.setattr(DeterministicFakeEmbedding, name, lambda *_: 1 / 0)
    assert guides(talk(HELP))
    assert "call your local emergency number" in talk("Something feels very wrong with me").text


def test_a_slow_turn_for_a_label_of_ours_is_no_emergency(start, model, monkeypatch):
    monkeypatch.setattr(emergency, "PATIENCE", 0.5)
    listing = depot.tool(scopes=["read"], effect="read", sensitivity="personal")(depot.list_parcels.function)
    listing.offers(lambda: [Offer(HELP, [{"tool": "list_parcels"}])])
    talk = start(depot.assistant(listing), model=model)
    model.add(plan({"tool": "list_parcels"}))
    talk("I need a label")
    depot.world.faults["list_parcels"] = [depot.stall]
    assert (talk(HELP).urgent, talk.tickets()) == (False, [])


@pytest.mark.parametrize("trouble", [disk_full, nullcontext])
def test_as_a_subgraph_a_bad_answer_can_be_mended_and_an_emergency_is_heard(world, trouble):
    graph = as_subgraph(depot.depot)
    state = graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA)
    for text, said in ((" ", "is empty"), (FILLER * 70, "too long")):
        state = graph.invoke(Command(resume={state["__interrupt__"][0].id: text}), THREAD, context=ANA)
        assert said in state["__interrupt__"][0].value["text"]
    with trouble():
        state = graph.invoke(
            Command(resume={state["__interrupt__"][0].id: FILLER * 70 + HELP}), THREAD, context=ANA
        )
    assert "119" in state["messages"][-1].content


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "cancelled", "payload": HELP},
        {"status": "resolved", "payload": {"approved": False, "reason": HELP}},
    ],
)
def test_over_ag_ui_an_emergency_in_any_payload_is_heard(client, answer):
    asked = run(client, KETTLE)[-1]["outcome"]["interrupts"][0]["id"]
    assert guides(run(client, KETTLE, resume=[{"interruptId": asked, **answer}])[-1]["result"])


def test_over_ag_ui_an_emergency_before_the_last_message_is_heard_once(client):
    messages = [{"id": str(n), "role": "user", "content": text} for n, text in enumerate([HELP, "Hello"])]
    assert guides(run(client, "", messages=messages)[-1]["result"])
    again = run(client, "", messages=messages)  # past the rate, so the other message is refused aloud
    assert "119" in again[2]["delta"] and again[-1]["code"] == "rate_limited"
    said = [row.text for row in wait(client.store.read(transcripts.read, "ag")) if row.role == "user"]
    assert said == [HELP, "Hello"]


def test_past_the_limit_on_requests_guidance_still_comes_and_a_flood_stores_little(world, home):
    with Served([depot.depot], request_rate="1/hour") as service:
        client = service.client("ana")
        client.thread = client.post("/v1/threads", json={"assistant": "depot"}).json()["id"]
        assert guides(post(client, FILLER * 100 + HELP + FILLER * 100).json())
        assert {post(client, f"{KETTLE} {n}").status_code for n in range(10)} == {429}
        replies = [post(client, f"{FILLER * n}{HELP}").json() for n in range(12)]
        assert all(map(guides, replies)) and "staff" not in replies[-1]["text"]
        assert guides(run(client, KO_HELP)[-1]["result"])
        store = service.worker.store
        wait(service.worker.chats["depot"].services.alarms.record())
        [ticket] = all_tickets(store)
        assert ticket.urgent and len({note["turn_id"] for note in ticket.notes}) == 6
        assert client.get(f"/v1/threads/{client.thread}").status_code == 429


@pytest.mark.parametrize("erase", ["user", "thread"])
@pytest.mark.parametrize("disk", ["works", "is full"])
def test_erasure_reaches_an_emergency_that_is_still_waiting(plain, home, monkeypatch, erase, disk):
    store, alarms = plain.chat.store, plain.chat.services.alarms
    plain(KETTLE)
    with disk_full() if disk == "is full" else nullcontext(), monkeypatch.context() as patch:
        patch.setattr(store.db, "write", lambda: 1 / 0)
        patch.setattr(alarms, "_persist", lambda: asyncio.sleep(0))
        assert guides(plain(HELP)) and guides(plain.chat.send(KO_HELP, Caller("ben"), thread_id="other"))
    user = plain.caller.user_id
    erased = wait(erase_user(store, user) if erase == "user" else erase_thread(store, plain.thread_id))
    wait(alarms.record())
    stored = repr([wait(store.rows(sa.select(table))) for table in metadata.sorted_tables])
    assert "crushing" not in stored and KO_HELP in stored and list(home.glob("emergencies/*/*")) == []
    assert len(erased.open_tickets) == 1  # staff still hear of it


@pytest.mark.parametrize(("between", "urgent"), [([], True), ([("assistant", "Call for help.")], False)])
def test_a_graph_finds_an_emergency_among_the_messages_that_it_has_not_answered(world, between, urgent):
    graph, messages = depot.depot.compile(), [("user", HELP), *between, ("user", "hello?")]
    assert graph.invoke({"messages": messages}, THREAD, context=ANA)["reply"]["urgent"] is urgent


@pytest.mark.parametrize("thread_id", ["x" * 500, 12], ids=["long", "number"])
def test_a_malformed_id_does_not_hold_guidance_back(start, thread_id):
    chat = start().chat
    assert guides(chat.send(FILLER * 100 + HELP, ANA, thread_id=thread_id))
    with pytest.raises(ValueError, match="An id must be"):
        chat.send(KETTLE, ANA, thread_id=thread_id)


@pytest.mark.parametrize(("between", "urgent"), [([], True), ([("assistant", "Call for help.")], False)])
def test_so_does_a_node_of_another_graph(world, between, urgent):
    messages = [("user", HELP), *between, ("user", "hello?"), ("assistant", "Handing over.")]
    done = as_subgraph(depot.depot).invoke({"messages": messages}, THREAD, context=ANA)
    assert ("119" in done["messages"][-1].content) is urgent


@pytest.fixture
def corrupt(home, world):
    home.mkdir()
    (file := home / "handrail.sqlite").write_text("not a database " * 100)
    return file


def test_a_graph_in_the_same_home_leaves_a_chats_emergency_for_the_chat_to_transcribe(corrupt):
    with Chat(depot.depot) as chat:
        talk = Talk(chat, "ana")
        assert guides(talk(HELP))
        chat.services.alarms.stop()
        corrupt.write_text("")
        wait(depot.depot.compile().services.alarms.record())
        wait(chat.services.alarms.record())
        assert follows(talk, HELP)


def test_a_chat_that_starts_with_no_database_gives_guidance_and_recovers(corrupt):
    with Chat(depot.depot) as chat:
        talk = Talk(chat, "ana")
        with pytest.raises(SetupError, match="could not be opened"):
            talk(KETTLE)
        assert guides(talk(HELP))
        assert guides(depot.depot.compile().invoke({"messages": [KO_HELP]}, THREAD, context=ANA)["reply"])
        corrupt.write_text("")
        assert follows(talk, HELP) and talk(KETTLE).status == "needs_confirmation"


def test_so_does_the_service(corrupt):
    with Served([depot.depot]) as service:
        http = service.client("ana")
        http.thread = "t"
        assert (http.get("/readyz").status_code, post(http, KETTLE).status_code) == (503, 503)
        assert guides(post(http, HELP).json())
        corrupt.write_text("")
        assert until(lambda: all_tickets(service.worker.store))[0].urgent
        assert post(http, KETTLE).status_code == http.get("/readyz").status_code == 200


def test_so_does_a_service_whose_own_tables_cannot_be_written(world):
    def seed(db, now):
        with db.read() as connection:
            connection.exec_driver_sql("PRAGMA query_only=ON")
            try:
                connection.exec_driver_sql("CREATE TABLE more (id)")
            finally:
                connection.exec_driver_sql("PRAGMA query_only=OFF")

    with Served([replace(depot.depot, data=replace(care.data, seed=seed, personal=()))]) as service:
        http = service.client("ana")
        http.thread = "t"
        assert guides(post(http, HELP).json())
