"""The choices under a question for what a quote still lacks."""

from collections.abc import Sequence

from ... import Offer
from .quoting import Shop

DISHES_OFFERED = 6
COUNTS = [Offer("offers.people", values={"count": n}) for n in range(1, 5)]
"""From 1, so that a choice's number is its head count."""


def dish_offers(shop: Shop | None, dishes: Sequence[str], language: str) -> list[Offer]:
    """These recipes, or else the shop's first."""
    english = dict(shop.dishes if shop else ())
    names = list(dict.fromkeys(dishes) or english)[:DISHES_OFFERED]
    return [Offer(english[name] if language == "en" else name, intent="shop") for name in names]
