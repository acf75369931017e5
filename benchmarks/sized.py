"""One help desk at the usual size and at ten times that, with a conversation for each feature.

`SIZED_FOLDER` holds their modules, their documents and their service's description.
`SIZED_URL` is that service.
"""

import json
import os
import random
from datetime import date
from pathlib import Path
from typing import Any

from handrail import Assistant, Intent, OpenAPI, Record, Use, tool
from handrail.graphs import Budget
from handrail.prompts import example_lines, folder

SCALES = {"usual": 1, "ten_times": 10}
LOANS, ORDERS, OPERATIONS, PASSAGES, ROOMS = 3, 5, 5, 20, 3
# What someone who explains first might write.
CHATTER = {
    "en": "The bus was late again on the way back from my sister's place. ",
    "es": "El autobús volvió a llegar tarde cuando volvía de casa de mi hermana. ",
}
WORDS = sorted(
    {w for line in example_lines(folder("routing"), "background") for w in line.split() if w.isalpha()}
)


def conversations(scale: int) -> dict[str, list[tuple[str, str]]]:
    """Each message, with the status of its reply."""
    english, spanish = (text * (scale - 1) for text in CHATTER.values())
    asks, answered = "needs_confirmation", "answered"
    return {
        "reader": [(f"{english}Book a study room for 4 people next Friday", asks)],
        "documents": [("Is there a charge for printing in colour?", answered)],
        "openapi": [("Show my orders", answered)],
        "several_writes": [("Renew all my books", asks), ("yes", answered)],
        "spanish": [(f"{spanish}Quiero reservar una sala para 4 personas el viernes", asks)],
    }


class Loan(Record):
    title: str


class Order(Record):
    item: str


def orders(path: str) -> list[dict[str, str]]:
    """What the shop's service answers. The path starts with the scale."""
    return [{"id": str(n), "item": f"Print {n}"} for n in range(ORDERS * int(path.split("/")[1]))]


def write_files(root: Path) -> None:
    for name, scale in SCALES.items():
        (root / f"{name}.py").write_text(f"from {__name__} import declare\n\nassistant = declare({name!r})\n")
        chance, passages = random.Random(0), ["# Printing\n\nPrinting in colour costs 50 cents a page."]
        for _ in range(PASSAGES * scale - 1):
            heading, *sentences = (" ".join(chance.sample(WORDS[:500], count)) for count in (2, 10, 10, 10))
            passages.append(f"# {heading}\n\n{'. '.join(sentences)}.")
        (root / f"{scale}.md").write_text("\n\n".join(passages), encoding="utf-8")
        order = {"type": "object", "properties": {name: {"type": "string"} for name in ("id", "item")}}
        listing = {
            "description": "",
            "content": {"application/json": {"schema": {"type": "array", "items": order}}},
        }
        paths = {
            f"/{scale}/{operation}": {
                "get": {"operationId": operation, "summary": "List them.", "responses": {"200": listing}}
            }
            for operation in ("list_orders", *(f"list_shelf_{n}" for n in range(1, OPERATIONS * scale)))
        }
        document = {"openapi": "3.1.0", "info": {"title": "Shop", "version": "1"}, "paths": paths}
        (root / f"{scale}.json").write_text(json.dumps(document))


def location(name: str) -> str:
    """As the `handrail` command takes it."""
    return f"{os.environ['SIZED_FOLDER']}/{name}.py:assistant"


def declare(name: str) -> Assistant:
    scale, root = SCALES[name], Path(os.environ["SIZED_FOLDER"])
    reads: Any = {"scopes": ["desk"], "effect": "read", "sensitivity": "personal"}
    writes: Any = reads | {"effect": "write", "receipt": "Done."}

    @tool(**reads)
    def list_loans() -> list[Loan]:
        """List the books that the member has on loan."""
        return [Loan(id=str(n), title=f"Volume {n + 1}") for n in range(LOANS * scale)]

    @tool(**writes, confirm="Renew {{ loan.title }}?")
    def renew_loan(loan: Loan) -> None:
        """Keep a book for two more weeks."""

    def booking(kind: str) -> Intent:
        def book(people: int, day: date) -> None:
            """Book a room."""

        book.__name__ = f"book_{kind}_room"
        examples = [f"Book a {kind} room", f"I need a {kind} room for two", f"Reserve the {kind} room"]
        examples += ["Quiero reservar una sala", "Necesito una sala para dos"] * (kind == "study")
        declared = tool(**writes, confirm="Book it for {{ people }} on {{ day }}?")(book)
        return Intent(book.__name__, f"Book a {kind} room.", [declared], examples)

    shop = OpenAPI("shop", root / f"{scale}.json", url=os.environ["SIZED_URL"])
    mounted = shop.mount(
        {each: Use(**reads, returns=list[Order], trusted=["item"]) for each in shop.operations()}
    )
    kinds = ["study", *[word for word in WORDS if word.islower() and word.isascii() and len(word) > 7]]
    intents = [
        Intent("renew", "Renew loans.", [list_loans, renew_loan], ["Renew my books", "Extend my loan"]),
        Intent("orders", "See orders.", [*mounted.values()], ["Show my orders", "What have I bought?"]),
        *map(booking, kinds[: ROOMS * scale]),
    ]
    return Assistant(
        name,
        "a library's help desk",
        intents,
        documents=root / f"{scale}.md",
        languages=["en", "es"],
        budget=Budget(tool_calls=Budget.tool_calls * scale),
    )
