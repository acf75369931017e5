"""The choices under a question for what a quote still lacks."""

from collections.abc import Sequence

from ... import Offer
from .menu import TASTES, Condition
from .quoting import Shop

DISHES_OFFERED = 6
COUNTS = [Offer("offers.people", values={"count": n}) for n in range(1, 5)]
"""From 1, so that a choice's number is its head count."""


def dish_offers(
    shop: Shop | None, dishes: Sequence[str], language: str, conditions: Sequence[Condition] = ()
) -> list[Offer]:
    """These recipes, or else the shop's first that break none of the `conditions`."""
    english = dict(shop.dishes if shop else ())
    rules = set(conditions) - TASTES
    suited = [name for name, met in shop.diets if rules <= set(met.split())] if shop and rules else english
    names = list(dict.fromkeys(dishes) or suited)[:DISHES_OFFERED]
    return [Offer(english[name] if language == "en" else name, intent="shop") for name in names]
