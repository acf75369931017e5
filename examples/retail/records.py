"""What the tools return, read from the shop's own documents."""

from collections import Counter
from typing import Any, Literal

from handrail.tools import Private, Record
from pydantic import BaseModel, Field

Document = dict[str, Any]
OPTIONS = Field(description='each as "color: blue"')


class Address(BaseModel):
    address1: str
    address2: str
    city: str
    country: str
    state: str
    zip: str

    def __str__(self) -> str:
        lines = (self.address1, self.address2, self.city, f"{self.state} {self.zip}", self.country)
        return ", ".join(filter(None, lines))


class Variant(Record):
    product: str
    options: list[str] = OPTIONS
    price: float
    available: bool


class Item(Record):
    """One line of an order. Two of the same thing are two items."""

    id: Private[str]
    line: Private[int]
    order: str
    product: str
    options: list[str] = OPTIONS
    price: float
    variant: str = Field(description="its item number")


class Order(Record):
    status: str = Field(description="pending, processed, delivered, cancelled and others")
    products: list[str]
    total: float
    address: Address
    paid_with: str = Field(description="a payment method's id")
    tracking: list[str]
    items: list[Item]


class PaymentMethod(Record):
    source: Literal["credit_card", "gift_card", "paypal"]
    brand: str = ""
    last_four: str = ""
    balance: float | None = None


class Profile(Record):
    id: Private[str]
    name: Private[str]
    email: Private[str]
    address: Address
    payment_methods: list[PaymentMethod]


def as_variants(product: Document) -> list[Variant]:
    return [
        Variant(
            id=variant["item_id"],
            product=product["name"],
            options=_options(variant),
            price=variant["price"],
            available=variant["available"],
        )
        for variant in product["variants"].values()
    ]


def as_order(order: Document) -> Order:
    items = [
        Item(
            id=f"{order['order_id']}/{line}",
            line=line,
            order=order["order_id"],
            product=item["name"],
            options=_options(item),
            price=item["price"],
            variant=item["item_id"],
        )
        for line, item in enumerate(order["items"])
    ]
    return Order(
        id=order["order_id"],
        status=order["status"],
        products=[item.product for item in items],
        total=round(sum(item.price for item in items), 2),
        address=order["address"],
        paid_with=paid(order).most_common(1)[0][0],
        tracking=[number for sent in order["fulfillments"] for number in sent["tracking_id"]],
        items=items,
    )


def as_profile(user: Document) -> Profile:
    return Profile(
        id=user["user_id"],
        name=f"{user['name']['first_name']} {user['name']['last_name']}",
        email=user["email"],
        address=user["address"],
        payment_methods=list(user["payment_methods"].values()),
    )


def paid(order: Document) -> Counter[str]:
    """By payment method, the cents paid and not refunded."""
    cents: Counter[str] = Counter()
    for entry in order["payment_history"]:
        sign = 1 if entry["transaction_type"] == "payment" else -1
        cents[entry["payment_method_id"]] += sign * round(entry["amount"] * 100)
    return cents


def _options(item: Document) -> list[str]:
    return [f"{name}: {value}" for name, value in item["options"].items()]
