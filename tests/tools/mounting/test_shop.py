"""The example shop: conversations with an assistant that is mounted on a real FastAPI service."""

import asyncio
import runpy
from pathlib import Path

import pytest
from fastapi.responses import JSONResponse
from handrail import Chat, OpenAPI, ScriptedModel, Use
from handrail.app.replay import replay

from examples.shop.backend import create_app
from tests.support.asgi import serving
from tests.support.mounting import READ, WRITE
from tests.support.talk import Talk, labels, outcomes, plan

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples/shop/assistant.py"
REFUND = {"tool": "refund_order", "order_id": "lamp", "reason": "damaged"}
pytestmark = pytest.mark.usefixtures("no_backoff")


@pytest.fixture
def shop(monkeypatch):
    """The service. `after` may delay or replace its answer to a write, once the write is done."""
    app = create_app()
    app.state.requests, app.state.after = [], None

    @app.middleware("http")
    async def watch(request, call_next):
        app.state.requests.append((request.method, request.url.path, request.url.query))
        response = await call_next(request)
        return (request.method == "POST" and app.state.after and await app.state.after()) or response

    with serving(app) as app.state.url:
        monkeypatch.setenv("SHOP_URL", app.state.url)
        app.state.example = runpy.run_path(str(EXAMPLE))
        yield app.state


def posts(shop):
    return [path for method, path, _ in shop.requests if method == "POST"]


def refunded(shop):
    return [order.id for order in shop.refunds.values()]


def mounted(shop, **refunding):
    api = OpenAPI("shop", f"{shop.url}/openapi.json", token="demo-token")
    order = shop.example["Order"]
    listing = Use(**READ, returns=list[order], trusted=["item"])
    return api.mount({"list_orders": listing, "refund_order": Use(**WRITE | refunding)})


def test_a_customer_gets_a_refund_with_no_model_as_the_manual_shows(shop):
    manual = (ROOT / "docs/mounting.md").read_text("utf-8")
    assert f"```python\n{EXAMPLE.read_text()}```" in manual and len(EXAMPLE.read_text().splitlines()) < 60
    with Chat(shop.example["assistant"]) as chat:
        talk = Talk(chat)
        for exchange in manual.partition("```console\n")[2].partition("```")[0].split("\n> ")[1:]:
            said, *shown = exchange.splitlines()
            reply = talk(said)
            screen = [reply.text, *(f"{n}. {label}" for n, label in enumerate(labels(reply), 1))]
            assert [line for line in shown if line.strip(" …") not in "\n".join(screen)] == [], screen
        assert replay(talk.thread_id, chat.assistant, store=chat.store).identical
    assert (refunded(shop), posts(shop)) == ([1003], ["/orders/1003/refund"])
    assert ("GET", "/orders", "limit=2&cursor=2") in shop.requests


def test_a_model_sees_neither_paging_nor_headers_and_cannot_reach_another_customers_order(shop):
    theirs = {**REFUND, "order_id": {"where": [{"field": "id", "op": "eq", "value": "2001"}]}}
    model = ScriptedModel(plan(theirs), plan({**REFUND, "order_id": "teapot"}))
    with Chat(shop.example["assistant"], model=model) as chat:
        talk = Talk(chat)
        assert talk("Refund my order 2001").status == "refused" and not posts(shop)
        talk("Refund my order of the teapot")
        reply = talk("yes")
    assert reply.text == "Only a delivered order can be refunded, and only once."
    assert outcomes(reply) == [("refund_order", "refused")] and not refunded(shop)
    seen = repr(model.requests)
    assert "refund_order(order_id: <order>, reason: damaged|late|unwanted (Why the customer wants" in seen
    assert not any(word in seen.lower() for word in ("cursor", "idempotency", "user-id", "is shipped"))


@pytest.mark.parametrize(
    ("effect", "outcome", "is_resent"), [("write", "unknown", False), ("idempotent_write", "ok", True)]
)
def test_a_timeout_after_a_write_never_refunds_twice(shop, talking, effect, outcome, is_resent):
    shop.after = lambda: asyncio.sleep(2 if len(posts(shop)) == 1 else 0)
    talk = talking(mounted(shop, effect=effect, timeout=1), plan(REFUND))
    talk("Close the issue with the lamp")
    reply = talk("yes")
    assert outcomes(reply) == [("refund_order", outcome)] and bool(reply.ticket_id) == (outcome == "unknown")
    assert (refunded(shop), len(posts(shop)) > 1) == ([1003], is_resent)


def test_an_error_after_a_write_goes_to_a_person_and_its_text_goes_nowhere(shop, talking, caplog):
    shop.after = lambda: asyncio.sleep(0, JSONResponse({"detail": "password=hunter2"}, 500))
    talk = talking(mounted(shop), plan(REFUND))
    talk("Close the issue with the lamp")
    reply = talk("yes")
    assert outcomes(reply) == [("refund_order", "unknown")] and reply.ticket_id and len(posts(shop)) == 1
    assert "POST /orders/{order_id}/refund of 'shop' answered HTTP 500" in caplog.text
    assert "hunter2" not in f"{reply} {talk.checkpoints()} {talk.audit()} {caplog.text}"


def test_a_listing_that_was_cut_short_says_so_and_not_just_that_nothing_was_found(shop, talking, monkeypatch):
    monkeypatch.setattr("handrail.tools.mounting.openapi.paging.MAX_PAGES", 1)
    reply = talking(mounted(shop), plan(REFUND))("Close the issue with the lamp")
    assert "only part of the list" in reply.text and not posts(shop)
