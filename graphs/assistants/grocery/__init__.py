"""The grocery assistant: one chat line to an exact, editable quote and an order."""

from ....prompts import folder
from ....tools.domains.grocery import files, tables
from ....tools.domains.grocery.names import WORDS
from ....tools.domains.grocery.orders import cancel_order, checkout, list_orders
from ....tools.domains.grocery.quoting import QUOTING, describe_shop, find_products, set_conditions
from ... import Assistant, Budget, Data, Draft, Intent
from ...reading import amounts
from ..korea import KOREA
from . import plans


def no_prices(draft: Draft) -> str | None:
    return WORDS["no_prices"] if amounts(draft.text) else None


assistant = Assistant(
    "grocery",
    "a Korean online grocery's chat",
    [
        Intent(
            "shop",
            tools=[*QUOTING, set_conditions, find_products, checkout],
            catalogue=[describe_shop],
            plan=plans.shop,
        ),
        Intent("orders", tools=[list_orders, cancel_order], plan=plans.orders),
        Intent("question", prose=[no_prices], catalogue=[describe_shop], plan=plans.question),
        Intent("person", handover=True, ahead_of=["shop", "question"]),
    ],
    prompts=folder("grocery"),
    documents=folder("grocery") / "documents",
    budget=Budget(tool_calls=10),  # one message may hold several edits, and each is a call
    data=Data(files.MIGRATIONS, files.seed, files.load, files.export, personal=tables.PERSONAL),
    **KOREA,
)
