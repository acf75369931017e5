"""A shop's help desk, on its OpenAPI service: handrail chat examples/shop/assistant.py:assistant"""

import os
from typing import Literal

from handrail import Assistant, Intent, Money, OpenAPI, Record, Use


class Order(Record):
    item: str
    total: Money
    status: Literal["shipped", "delivered", "refunded"]


URL = os.environ.get("SHOP_URL", "http://127.0.0.1:8100")
shop = OpenAPI("shop", f"{URL}/openapi.json", token=os.environ.get("SHOP_TOKEN", "demo-token"))
ORDERS = {"scopes": ["orders"], "sensitivity": "personal", "trusted": ["item"]}
tools = shop.mount(
    {
        "list_orders": Use(**ORDERS, effect="read", returns=list[Order]),
        "refund_order": Use(
            **ORDERS,
            effect="write",
            returns=Order,
            refusals={409: "Only a delivered order can be refunded, and only once."},
        ),
    }
)
LOOK = ["Show my orders", "What have I bought?", "Where is my order?", "List my purchases"]
REFUND = ["I want a refund", "Refund my order", "Give me my money back", "I would like to return this"]
assistant = Assistant(
    "shop",
    "a shop's help desk",
    [
        Intent("orders", "See orders.", tools=[tools["list_orders"]], examples=LOOK),
        Intent("refund", "Refund an order.", tools=[*tools.values()], examples=REFUND),
    ],
)
