"""Ways to bring a quote within its budget. Each is priced for real, and none lifts a rule."""

from collections.abc import Iterator

import sqlalchemy as sa

from .edits import set_servings
from .menu import PREFERENCES, Condition
from .pricing import Shelf, gather, names_of, price
from .quote import Basket, How, Quote, Way
from .tables import orders

MOST_TO_LEAVE_OUT = 3


def quoted(shelf: Shelf, basket: Basket, previous: Quote | None = None) -> Quote:
    """`basket` priced, with its ways to fit the budget."""
    quote = price(shelf, basket, previous)
    standing = previous and shelf.connection.scalar(sa.select(orders.c.id).filter_by(quote=quote.id))
    return quote.model_copy(update={"ways": tuple(ways_to_fit(shelf, quote)), "ordered_as": standing or ""})


def ways_to_fit(shelf: Shelf, quote: Quote) -> list[Way]:
    """At most one way of each kind, and only those that do fit. The last is to raise the budget."""
    budget = quote.basket.budget
    if budget is None or not quote.over_budget:
        return []
    ways: dict[How, Way] = {}
    for way in _candidates(shelf, quote):
        if way.how not in ways:
            priced = price(shelf, follow(quote.basket, way))
            if priced.lines and priced.total <= budget:
                ways[way.how] = way.but(total=priced.total)
    return [*ways.values(), Way(how="budget", total=quote.total)]


def follow(basket: Basket, way: Way) -> Basket:
    match way.how:
        case "cheapest":
            # Low sodium may be a doctor's order, so it stays although it is only a preference.
            tastes = PREFERENCES - {Condition.LOW_SODIUM}
            kept = tuple(each for each in basket.conditions if each not in tastes)
            children = basket.children and Condition.SPICY not in basket.conditions
            return basket.but(swaps={}, quantities={}, amounts={}, conditions=kept, children=children)
        case "pantry" | "have":
            return basket.but(without=(*basket.without, *way.names))
        case "dish":
            return basket.but(dishes=tuple(dish for dish in basket.dishes if dish.name not in way.names))
        case "servings":
            return set_servings(basket, way.servings or 1)
        case "budget":
            return basket.but(budget=way.total)


def pantry(shelf: Shelf, basket: Basket) -> list[str]:
    """The seasonings and staples in the basket, which many kitchens already hold."""
    return [name for name, need in gather(shelf, basket)[0].items() if need.ingredient.kind == "pantry"]


def _candidates(shelf: Shelf, quote: Quote) -> Iterator[Way]:
    def leaving_out(how: How, names: list[str]) -> Way:
        english = tuple(names_of(shelf.ingredient(name), name)["name_en"] for name in names)
        return Way(how=how, total=0, names=tuple(names), names_en=english)

    cost = dict.fromkeys((line.ingredient for line in quote.lines), 0)
    for line in quote.lines:
        cost[line.ingredient] += line.subtotal
    yield Way(how="cheapest", total=0)
    staples = [name for name in pantry(shelf, quote.basket) if name in cost]
    if sum(cost[name] for name in staples) >= quote.over_budget:
        yield leaving_out("pantry", staples)
    elif enough := [name for name in cost if cost[name] >= quote.over_budget]:
        yield leaving_out("have", [min(enough, key=cost.__getitem__)])
    else:
        dearest = sorted(cost, key=cost.__getitem__, reverse=True)
        yield from (leaving_out("have", dearest[:count]) for count in range(2, MOST_TO_LEAVE_OUT + 1))
    if len(quote.basket.dishes) > 1:
        for dish in reversed(quote.basket.dishes):
            yield Way(how="dish", total=0, names=(dish.name,), names_en=(dish.name_en,))
    if servings := _most_servings(shelf, quote):
        yield Way(how="servings", total=0, servings=servings)


def _most_servings(shelf: Shelf, quote: Quote) -> int:
    def fits(servings: int) -> bool:
        return not price(shelf, set_servings(quote.basket, servings)).over_budget

    low, high = 0, quote.servings
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low
