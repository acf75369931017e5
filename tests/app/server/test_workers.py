"""Real `handrail serve` processes that share PostgreSQL."""

import asyncio
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa
from handrail.tools import Context, Database, tool
from handrail.tools.dispatch.backend import Backend
from handrail.tools.dispatch.results import ResultUse
from handrail.tools.storage.database import CONNECTIONS
from handrail.tools.storage.store import Store

from tests.support.people import Customer, Operator, at_once
from tests.support.pharmacy import pharmacy, sent, trouble
from tests.support.postgres import Postgres
from tests.support.server import Served, Spawned, events, until

PHARMACY = "tests/support/pharmacy.py:pharmacy"


@pytest.fixture(scope="module")
def workers(postgres, tmp_path_factory):
    """Three, started together on an empty database, each with a home of its own. The last is for killing."""
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("HANDRAIL_DATABASE_URL", postgres.new_database())
            patch.setenv("HANDRAIL_SECRET_KEY", "s" * 32)
            patch.setenv("HANDRAIL_RECOVERY_SECONDS", "0.2")
            started = []
            for _ in range(3):
                patch.setenv("HANDRAIL_HOME", str(tmp_path_factory.mktemp("home")))
                started.append(stack.enter_context(Spawned(PHARMACY, scopes=pharmacy.scopes)))
        yield [worker.ready() for worker in started]


def test_twenty_simultaneous_confirmations_send_once(workers, user):
    customer, clients = Customer(workers[0], user), [worker.client(user) for worker in workers[:2]]
    question = customer.say("Resend my lisinopril")["question_id"]
    replies = at_once(
        lambda n: customer.say("yes", http=clients[n % 2], question_id=question if n % 4 < 2 else None),
        range(20),
    )
    assert sent(user) == ["Lisinopril"]
    assert [action["outcome"] for reply in replies for action in reply["actions"]] == ["ok"]


def test_simultaneous_messages_are_all_kept_and_answered_in_order(workers, user):
    customer, clients = Customer(workers[0], user), [worker.client(user) for worker in workers[:2]]
    with customer.http.stream("GET", f"{customer.path}/events") as response:
        replies = at_once(
            lambda n: customer.say("Show my prescriptions", key=f"m{n}", http=clients[n % 2]), range(12)
        )
        stream = (data for name, data in events(response) if name == "message")
        live = [next(stream) for _ in range(24)]
    assert live == customer.thread()["messages"]
    asked = [message["id"] for message in live if message["role"] == "user"]
    answered = {message["id"]: message["reply"] for message in live if message["role"] == "assistant"}
    assert list(answered) == asked
    assert [answered[f"m{n}"] for n in range(12)] == replies
    assert all(len(reply["cards"]) == 2 for reply in replies)


def test_an_operators_message_reaches_a_customer_on_another_worker(workers, user):
    customer = Customer(workers[0], user)
    operator = Operator(workers[1], customer.ask_for_a_person())
    operator.claim()
    with customer.http.stream("GET", f"{customer.path}/events") as response:
        stream = events(response)
        assert next(data for name, data in stream if name == "thread")["ticket"]["status"] == "claimed"
        operator.do("messages", text="안녕하세요")
        assert next(data for name, data in stream if name == "message")["text"] == "안녕하세요"


def test_writes_cut_off_by_a_crash_are_reported_by_another_worker_and_not_repeated(workers):
    survivor, _, victim = workers
    plain, controlled = Customer(survivor, "plain"), Customer(survivor, "controlled")
    plain.say("Resend my lisinopril")
    ticket = controlled.resend("oxycodone")["ticket_id"]
    operator = Operator(survivor, ticket)
    write = operator.claim()
    trouble("plain", "stalled")
    trouble("controlled", "stalled")
    # Any worker may pick up a stored message, so the others are paused until the victim has.
    with ThreadPoolExecutor() as pool, workers[0].paused(), workers[1].paused():
        pool.submit(plain.post, "yes", key="k", http=victim.client("plain"))
        pool.submit(Operator(victim, ticket).post, f"{write}/approve")
        until(lambda: sent("plain") and sent("controlled"))
        victim.process.kill()

    until(lambda: len(plain.texts("assistant")) == 2)
    assert plain.say("yes", key="k")["actions"][0]["outcome"] == "unknown"
    until(lambda: operator.read()["writes"][0]["state"] == "unknown")
    assert "could not tell" in controlled.texts("notice")[-1]
    operator.do(f"{write}/settle", happened=True)
    assert (sent("plain"), sent("controlled")) == (["Lisinopril"], ["Oxycodone"])


@pytest.mark.usefixtures("postgres")
def test_a_worker_carries_on_after_the_database_restarts(user):
    with (
        Postgres(durable=True) as database,
        Served([pharmacy], database_url=database.new_database()) as service,
    ):
        customers = [Customer(service, f"{user}-{n}") for n in range(8)]
        at_once(lambda customer: customer.say("Resend my lisinopril"), customers)
        database.control("stop")
        probe = service.client(None)
        assert [probe.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
        assert customers[0].post("yes").json()["error"]["code"] == "unavailable"
        database.control("start")
        assert probe.get("/readyz").status_code == 200
        for customer in customers:
            assert customer.say("yes")["text"] == "Lisinopril was sent."
            assert sent(customer.user) == ["Lisinopril"]


def test_the_demo_link_signs_in_and_shutdown_finishes_a_write_in_flight():
    with Spawned(PHARMACY, "--workers", "2", scopes=pharmacy.scopes) as service, ThreadPoolExecutor() as pool:
        token, operator = re.search(r"/#token=(\S+)&operator=(\S+)", service.ready(2).output).groups()
        customer = Customer(service, "demo", token=token)
        customer.say("Resend my lisinopril")
        assert (
            'handrail_node_seconds_count{node="classify_intent",outcome="ok"} 1.0'
            in service.client(token=operator).get("/metrics").text
        )
        trouble("demo", "stalled")
        reply = pool.submit(customer.say, "yes")
        with customer.http.stream("GET", f"{customer.path}/events") as response:
            until(lambda: sent("demo"))
            service.process.terminate()
            response.read()  # it ends cleanly, or this raises
        trouble("demo", "")
        assert reply.result()["text"] == "Lisinopril was sent."
        service.process.wait(30)
        lines = [json.loads(line) for line in service.output.splitlines() if line.startswith("{")]
        assert {line["level"] for line in lines} == {"info"}
        assert "Traceback" not in service.output


async def test_tools_that_open_a_second_connection_cannot_empty_the_pool(postgres_url, home):
    @tool(scopes=["any"], effect="read", sensitivity="public")
    def nested(db: sa.Connection) -> int:
        """Hold one connection while asking for another."""
        time.sleep(0.1)
        with Database.of(db).read() as second:
            return second.scalar(sa.select(1))

    with closing(Store(home, postgres_url)) as store:
        backend, ctx = Backend(store, ResultUse()), Context("u", frozenset(), "t", "t", None, "en")
        results = await asyncio.gather(*(backend.call(nested, {}, ctx, 5) for _ in range(2 * CONNECTIONS)))
    assert {result.outcome for result in results} == {"ok"}
