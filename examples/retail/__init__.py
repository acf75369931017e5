"""The online shop of τ²-bench's retail domain. See README.md beside this file."""

from pathlib import Path

from handrail.graphs import Assistant, Budget, Data, Intent

from . import plans, policy, store
from .reads import get_order, get_profile, list_orders, list_variants
from .writes import (
    cancel_order,
    change_default_address,
    change_order_address,
    change_payment,
    exchange_items,
    modify_items,
    return_items,
)

__all__ = ["policy", "retail"]  # importing the policy attaches it to the tools

HERE = Path(__file__).parent
ACCOUNT = [list_orders, get_profile]

retail = Assistant(
    name="retail",
    description="an online shop's customer service",
    intents=[
        Intent("orders", tools=[*ACCOUNT, get_order], plan=plans.orders),
        Intent("account", tools=[get_profile]),
        Intent("products", tools=[list_variants], plan=plans.products),
        Intent("cancel", tools=[list_orders, cancel_order], plan=plans.cancel),
        Intent("return", tools=[*ACCOUNT, return_items], plan=plans.send_back),
        Intent("swap", tools=[*ACCOUNT, list_variants, exchange_items, modify_items], plan=plans.swap),
        Intent("payment", tools=[*ACCOUNT, change_payment], plan=plans.payment),
        Intent("address", tools=[*ACCOUNT, change_order_address, change_default_address], plan=plans.address),
        Intent("small_talk"),
        Intent("person", handover=True),
    ],
    prompts=HERE / "prompts",
    budget=Budget(tool_calls=12),  # "change the address on all my orders" is one request
    data=Data(HERE / "migrations", load=store.load, export=store.export),
)
