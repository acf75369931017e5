"""The tools that make and edit a quote. Each returns the latest quote's next version."""

from collections.abc import Iterator
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field

from ... import Context, Latest, Offer, People, Private, Record, WholeMoney, tool
from . import catalogue, edits, savings
from .menu import MAX_BUDGET, MAX_SERVINGS, TASTES, Amount, Condition, Unit
from .orders import checkout
from .pricing import Shelf, gather, price
from .quote import Basket, Quote, Way

PANTRY, EVERYTHING = "pantry", "everything"
DISHES_IN_PROMPT, DISHES_TO_SUGGEST = 150, 40

Servings = Annotated[People, Field(ge=1, le=MAX_SERVINGS)]
Budget = Annotated[WholeMoney, Field(ge=0, le=MAX_BUDGET)]
Conditions = tuple[Condition, ...]
Words = tuple[str, ...]
Amounts = tuple[Amount, ...] | None
Pairs = Private[tuple[tuple[str, str], ...]]

reads = tool(scopes=["grocery:shop"], effect="read", sensitivity="personal")


class Shop(Record):
    """The model reads the recipes' names. The rest is for reading messages without a model."""

    card = False

    id: Private[str]
    recipes: str
    dishes: Pairs  # name, English name
    dish_spellings: Pairs  # spelling, name
    ingredient_spellings: Pairs
    counted: Private[tuple[str, ...]]  # ingredients that are measured in pieces
    diets: Pairs = ()  # name, the conditions that its recipe meets as it stands


class Product(Record):
    id: Private[str]
    name: str
    name_en: str
    ingredient: Private[str]
    size: float
    unit: Unit
    price: int


@tool(scopes=["grocery:shop"], effect="read", sensitivity="public")
def describe_shop(db: sa.Connection) -> Shop:
    """The dishes that the shop has recipes for."""
    dishes = catalogue.dishes(db)
    return Shop(
        id="shop",
        recipes=",".join(list(dishes)[:DISHES_IN_PROMPT]),
        dishes=tuple(dishes.items()),
        dish_spellings=catalogue.vocabulary(db, "dish"),
        ingredient_spellings=catalogue.vocabulary(db, "ingredient"),
        counted=tuple(each.name for each in catalogue.ingredients(db) if each.unit == Unit.EA),
        diets=catalogue.diets(db, DISHES_TO_SUGGEST),
    )


@reads
def make_quote(
    db: sa.Connection,
    dish: str,
    servings: Servings,
    budget: Budget | None = None,
    ingredients: Amounts = None,
    conditions: Conditions = (),
    other_conditions: Words = (),
    children: bool = False,
    without: Words = (),
    earlier: Latest[Quote | None] = None,
    ctx: Context | None = None,
) -> Quote:
    """Start a new basket for one dish."""
    shelf = Shelf(db)
    unwanted = (word for word in without if word not in (PANTRY, EVERYTHING))
    basket = edits.start(earlier.basket if earlier else Basket(), unwanted)
    basket = edits.set_conditions(basket, add=conditions, children=children)
    basket = edits.add_other_conditions(shelf, basket, other_conditions)
    basket = edits.guard(shelf, basket, without, ctx.said if ctx else "")
    basket = edits.add_dish(shelf, edits.set_budget(basket, budget), dish, servings, ingredients)
    if PANTRY in without:
        basket = basket.but(without=(*basket.without, *savings.pantry(shelf, basket)))
    return savings.quoted(shelf, basket)


@reads
def add_dish(
    db: sa.Connection,
    quote: Latest[Quote],
    dish: str,
    servings: Servings | None = None,
    ingredients: Amounts = None,
) -> Quote:
    """Add a dish to the basket, or change one dish."""
    shelf = Shelf(db)
    basket = edits.add_dish(shelf, quote.basket, dish, servings or quote.servings, ingredients)
    return savings.quoted(shelf, basket, quote)


@reads
def set_servings(db: sa.Connection, quote: Latest[Quote], servings: Servings) -> Quote:
    """Change the head count of every dish."""
    return savings.quoted(Shelf(db), edits.set_servings(quote.basket, servings), quote)


@reads
def set_budget(db: sa.Connection, quote: Latest[Quote], budget: Budget | None = None) -> Quote:
    """With no budget, it removes the budget."""
    return savings.quoted(Shelf(db), edits.set_budget(quote.basket, budget), quote)


@reads
def set_conditions(
    db: sa.Connection,
    add: Conditions = (),
    lift: Conditions = (),
    other_conditions: Words = (),
    children: bool = False,
    quote: Latest[Quote | None] = None,
) -> Quote:
    """Needs no dish. lift takes only tastes: spicy, soft, low_sodium, not_spicy (also for children)."""
    shelf = Shelf(db)
    basket = edits.set_conditions(quote.basket if quote else Basket(), add=add, lift=lift, children=children)
    return savings.quoted(shelf, edits.add_other_conditions(shelf, basket, other_conditions), quote)


# It stores nothing. It is declared a write so that it cannot run until the user has said yes to its question.
@tool(scopes=["grocery:shop"], effect="idempotent_write", sensitivity="personal", on_failure="apologize")
def lift_conditions(
    db: sa.Connection, quote: Latest[Quote], conditions: Conditions = (), other_conditions: Words = ()
) -> Quote:
    """Take back an allergy or diet of the basket's, if they say that it no longer holds."""
    shelf = Shelf(db)
    return savings.quoted(shelf, edits.take_back(shelf, quote.basket, conditions, other_conditions), quote)


@lift_conditions.check
def still_standing(db: sa.Connection, quote: Quote, conditions: Conditions, other_conditions: Words) -> None:
    edits.take_back(Shelf(db), quote.basket, conditions, other_conditions)


@reads
def remove_items(ctx: Context, db: sa.Connection, quote: Latest[Quote], names: Words) -> Quote:
    """Leave out ingredients or dishes that they have or do not want."""
    shelf = Shelf(db)
    staples = savings.pantry(shelf, quote.basket) if PANTRY in names else ()
    if EVERYTHING in names:
        staples = tuple(gather(shelf, quote.basket)[0])
    words = (*(name for name in names if name not in (PANTRY, EVERYTHING)), *staples)
    basket = edits.guard(shelf, edits.remove(shelf, quote, words), names, ctx.said)
    return savings.quoted(shelf, basket, quote)


@reads
def add_item(
    db: sa.Connection,
    name: str,
    quantity: int | None = None,
    unit: Unit | None = None,
    quote: Latest[Quote | None] = None,
) -> Quote:
    """Buy more of one ingredient, or put it back. With no unit, it counts packs. Needs no dish."""
    shelf = Shelf(db)
    basket = edits.add_item(shelf, quote or price(shelf, Basket()), name, quantity, unit)
    return savings.quoted(shelf, basket, quote)


@reads
def set_quantity(
    db: sa.Connection, quote: Latest[Quote], name: str, quantity: int, unit: Unit | None = None
) -> Quote:
    """Set how much of one ingredient to buy. With no unit, it counts packs."""
    shelf = Shelf(db)
    return savings.quoted(shelf, edits.set_quantity(shelf, quote, name, quantity, unit), quote)


@reads
def replace_ingredient(db: sa.Connection, quote: Latest[Quote], old: str, new: str) -> Quote:
    """Cook with a different ingredient."""
    shelf = Shelf(db)
    return savings.quoted(shelf, edits.replace(shelf, quote, old, new), quote)


@reads
def find_products(db: sa.Connection, quote: Latest[Quote], name: str) -> list[Product]:
    """Other brands and sizes of an ingredient in the basket."""
    found = edits.alternatives(Shelf(db), quote, name)
    return [Product.model_validate(each._asdict() | {"name_en": each.name_en or each.name}) for each in found]


@reads
def swap_product(db: sa.Connection, quote: Latest[Quote], product: Product) -> Quote:
    """Use a product that find_products returns."""
    shelf = Shelf(db)
    return savings.quoted(shelf, edits.swap(shelf, quote, product.ingredient, product.id), quote)


@reads
def choose_cheapest(db: sa.Connection, quote: Latest[Quote]) -> Quote:
    """Drop their swaps, quantities and tastes for the cheapest packs."""
    return savings.quoted(Shelf(db), savings.follow(quote.basket, Way(how="cheapest", total=0)), quote)


@reads
def show_quote(db: sa.Connection, quote: Latest[Quote]) -> Quote:
    """Show the basket at today's prices."""
    fresh = savings.quoted(Shelf(db), quote.basket, quote)
    return quote if fresh.lines == quote.lines else fresh


def next_steps(result: Quote) -> Iterator[Offer]:
    for way in result.ways:
        step = {
            "cheapest": choose_cheapest.step(),
            "servings": set_servings.step(servings=way.servings),
            "budget": set_budget.step(budget=way.total),
        }.get(way.how) or remove_items.step(names=way.names)
        yield Offer(f"offers.{way.how}", [step], dict(way))
    if result.lines and not result.ordered_as:
        yield Offer("offers.order_anyway" if result.ways else "offers.order", [checkout.step()])
    if result.basket.assumes_mild:
        yield Offer("offers.not_mild", [set_conditions.step(lift=[Condition.NOT_SPICY])])


@set_conditions.offers
def next_steps_or_lift(result: Quote, lift: Conditions) -> Iterator[Offer]:
    if held := [each for each in lift if each in result.basket.conditions and each not in TASTES]:
        yield Offer("offers.take_back", [lift_conditions.step(conditions=held)], {"conditions": held})
    yield from next_steps(result)


@find_products.offers
def products_to_take(result: list[Product]) -> list[Offer]:
    return [Offer("offers.product", [swap_product.step(product=each)], {"product": each}) for each in result]


QUOTING = (
    make_quote,
    add_dish,
    set_servings,
    set_budget,
    lift_conditions,
    remove_items,
    add_item,
    set_quantity,
    replace_ingredient,
    swap_product,
    choose_cheapest,
    show_quote,
)
for each in QUOTING:
    each.offers(next_steps)
