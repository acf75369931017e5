"""From the wheel and `handrail new` to a refund in the widget: in Spanish, on OpenAPI, with Anthropic."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from examples.shop.backend import create_app
from tests.app.web.acts import control, write
from tests.app.web.test_widget import opened, shop  # noqa: F401
from tests.support.asgi import serving
from tests.support.providers import AnthropicServer
from tests.support.server import Spawned
from tests.support.wheel import HANDRAIL

ASSISTANT = """import os
from typing import Literal

from handrail import Assistant, Intent, Money, OpenAPI, Record, Use


class Order(Record):
    item: str
    total: Money
    status: Literal["shipped", "delivered", "refunded"]


shop = OpenAPI("tienda", f"{os.environ['SHOP_URL']}/openapi.json", token="demo-token")
ORDERS = {"scopes": ["orders"], "sensitivity": "personal", "trusted": ["item"]}
tools = shop.mount(
    {
        "list_orders": Use(**ORDERS, effect="read", returns=list[Order]),
        "refund_order": Use(**ORDERS, effect="write", returns=Order),
    }
)
LOOK = ["Muestra mis pedidos", "¿Qué he comprado?", "¿Dónde está mi pedido?"]
REFUND = ["Quiero un reembolso", "Reembolsa mi pedido", "Devuélveme el dinero"]
assistant = Assistant(
    "tienda",
    "a shop's help desk",
    [
        Intent("orders", "See orders.", tools=[tools["list_orders"]], examples=LOOK),
        Intent("refund", "Refund an order.", tools=[*tools.values()], examples=REFUND),
    ],
    texts={
        "records.order.label": "{{ item }} ({{ total | money }})",
        "tools.refund_order.confirm": "¿Reembolsar {{ order_id }}? Motivo: {{ reason | word }}.",
        "tools.refund_order.receipt": "Hemos reembolsado {{ result.total | money }}.",
        "values": {"damaged": "dañado", "late": "con retraso", "unwanted": "no deseado"},
    },
    currency="EUR",
    timezone="Europe/Madrid",
)
"""
PLAN = {
    "steps": [{"tool": "refund_order", "with": ["order_id=Desk lamp", "reason=damaged"]}],
    "then": "answer",
}


def test_a_spanish_shop_goes_from_a_new_project_to_a_refund_in_the_widget(
    installed,
    shop,  # noqa: F811
    browser,
    tmp_path,
):
    wheel, project = {"PYTHONPATH": str(installed)}, tmp_path / "tienda"
    subprocess.run([sys.executable, "-c", HANDRAIL, "new", project], env=os.environ | wheel, check=True)
    shutil.rmtree(project / "prompts")
    (project / "assistant.py").write_text(ASSISTANT, "utf-8")
    assert len(ASSISTANT.splitlines()) < 60

    with serving(create_app()) as backend, AnthropicServer(default=PLAN) as claude:
        env = wheel | claude.env | {"SHOP_URL": backend, "HANDRAIL_MODEL": claude.model}
        env["HANDRAIL_CORS_ORIGINS"] = shop.url
        with (
            Spawned(f"{project}/assistant.py:assistant", scopes=["orders"], env=env) as service,
            browser.new_context() as context,
        ):
            page = context.new_page()  # while the service starts
            service.ready()
            shop.token = service.token
            shop.page = {"service": service.url, "assistant": "tienda", "lang": "es"}
            page.goto(shop.url)
            chat = opened(page)
            expect(chat.get_by_placeholder("Escriba un mensaje")).to_be_visible()
            write(chat, "Quiero un reembolso, la lámpara llegó rota")
            expect(chat.locator(".messages")).to_contain_text(
                "¿Reembolsar Desk lamp (42,50 €)? Motivo: dañado."
            )
            expect(control(chat, "Sí")).to_be_visible()
            write(chat, "sí, por favor")
            expect(chat.locator(".messages")).to_contain_text("Hemos reembolsado 42,50 €.")
    assert (len(claude.requests), claude.rejections) == (1, [])
