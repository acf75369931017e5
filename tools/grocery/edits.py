"""Starting a basket and changing it. Each function returns a new basket, and none writes anything."""

from collections.abc import Iterable
from typing import TypeVar

from .catalogue import Product
from .checks import check_budget, check_conditions, check_servings, checked_dish
from .menu import MAX_DISHES, MAX_QUANTITY, Amount, Condition, Declined, MenuPlan
from .names import key
from .pricing import Shelf, gather, names_of, price
from .quote import Basket, Line, Quote

T = TypeVar("T")
MAX_ALTERNATIVES = 6
MAX_LISTED = 60


def start(shelf: Shelf, plan: MenuPlan) -> Basket:
    basket = set_budget(Basket(without=_joined(plan.without)), plan.budget)
    basket = set_conditions(basket, add=plan.conditions, other=plan.other_conditions, children=plan.children)
    return add_dish(shelf, basket, plan.dish, plan.servings, plan.ingredients)


def add_dish(
    shelf: Shelf, basket: Basket, name: str, servings: int, ingredients: tuple[Amount, ...] | None
) -> Basket:
    dish = checked_dish(shelf, name, servings, ingredients)
    others = tuple(each for each in basket.dishes if key(each.name) != key(dish.name))
    if len(others) == MAX_DISHES:
        raise Declined("too_many_dishes", most=MAX_DISHES)
    return basket.but(dishes=(*others, dish))


def set_servings(basket: Basket, servings: int) -> Basket:
    check_servings(servings)
    return basket.but(dishes=tuple(dish.model_copy(update={"servings": servings}) for dish in basket.dishes))


def set_budget(basket: Basket, budget: int | None) -> Basket:
    check_budget(budget)
    return basket.but(budget=budget)


def set_conditions(
    basket: Basket,
    *,
    add: Iterable[Condition] = (),
    lift: Iterable[Condition] = (),
    other: Iterable[str] = (),
    children: bool = False,
) -> Basket:
    """Lifting not_spicy also undoes the assumption that children want mild food."""
    added, lifted = set(check_conditions(tuple(add))), set(lift)
    if added & (heat := {Condition.SPICY, Condition.NOT_SPICY}):
        lifted |= heat - added
    return basket.but(
        conditions=check_conditions((*(set(basket.conditions) - lifted), *added)),
        other_conditions=_joined(basket.other_conditions, other),
        children=(basket.children or children) and Condition.NOT_SPICY not in lifted,
    )


def remove(shelf: Shelf, quote: Quote, words: Iterable[str]) -> Basket:
    """Leave out ingredients, products or whole dishes."""
    basket = quote.basket
    asked = [*(need.name for dish in basket.dishes for need in dish.needs), *basket.extras]
    for word in words:
        kept = tuple(dish for dish in basket.dishes if key(word) not in (key(dish.name), key(dish.name_en)))
        if kept != basket.dishes:
            basket = basket.but(dishes=kept)
        elif any(shelf.means(word, name) for name in asked):
            basket = basket.but(without=_joined(basket.without, [word]))
        else:
            basket = basket.but(
                without=_joined(basket.without, [find_lines(shelf, quote, word)[0].ingredient])
            )
    return basket


def add_item(shelf: Shelf, quote: Quote, word: str, quantity: int | None = None) -> Basket:
    """Put back what was removed, or buy packs of something on top of what the quote holds."""
    ingredient = shelf.ingredient(word)
    if ingredient is None or not shelf.products(ingredient.name):
        raise Declined("not_sold", name=word)
    name = ingredient.name
    basket = quote.basket.but(without=_restored(shelf, quote.basket, name))
    needs, _ = gather(shelf, basket)
    restored = name not in gather(shelf, quote.basket)[0] and name in needs
    if not shelf.allowed(name, basket.in_force):
        if basket != quote.basket:
            return basket
        raise Declined("breaks_condition", **names_of(ingredient))
    if name not in needs:
        basket = basket.but(extras=_joined(basket.extras, [name]))
    after = price(shelf, basket)
    line = next((line for line in after.lines if line.ingredient == name), None)
    if line is None:
        raise Declined("no_stock", **names_of(ingredient), stock=0)
    if name in needs and not restored:
        return _fix(shelf, after, line, line.quantity + (1 if quantity is None else _checked(quantity)))
    return basket if quantity is None else _fix(shelf, after, line, quantity)


def set_quantity(shelf: Shelf, quote: Quote, word: str, quantity: int) -> Basket:
    lines = find_lines(shelf, quote, word)
    if len(lines) > 1:
        raise Declined("which_line", lines=lines)
    return _fix(shelf, quote, lines[0], quantity)


def alternatives(shelf: Shelf, quote: Quote, word: str) -> list[Product]:
    """The cheapest other products that could fill a line without breaking a rule."""
    lines = find_lines(shelf, quote, word)
    needs, _ = gather(shelf, quote.basket)
    need = needs.get(lines[0].ingredient)
    allowed = shelf.allowed(lines[0].ingredient, quote.basket.in_force)
    others = [
        each
        for each in allowed
        if need and each.stock and [each.id] != [line.product for line in lines]
        if (need.ingredient.convert(each.size, each.unit) or 0) * each.stock >= need.amount
    ]
    if not others:
        raise Declined("no_alternative", name=lines[0].name, name_en=lines[0].name_en)
    return sorted(others, key=lambda each: each.price)[:MAX_ALTERNATIVES]


def swap(shelf: Shelf, quote: Quote, ingredient: str, product_id: str) -> Basket:
    basket = quote.basket
    quantities = {name: packs for name, packs in basket.quantities.items() if name != ingredient}
    basket = basket.but(swaps=basket.swaps | {ingredient: product_id}, quantities=quantities)
    if product_id not in (line.product for line in price(shelf, basket).lines):
        raise Declined("cannot_swap")
    return basket


def find_lines(shelf: Shelf, quote: Quote, word: str) -> list[Line]:
    """One ingredient's lines, named by product, by ingredient or by what they stand in for."""
    stand_ins = [note.instead for note in quote.notes if note.instead and shelf.means(word, note.name)]
    for fits in (
        lambda line: (
            key(word) in (key(f"{name}{line.size:g}{line.unit}") for name in (line.name, line.name_en))
        ),
        lambda line: key(word) in (key(line.name), key(line.name_en)),
        lambda line: shelf.means(word, line.ingredient) or line.ingredient in stand_ins,
    ):
        if lines := list(filter(fits, quote.lines)):
            if len({line.ingredient for line in lines}) > 1:
                raise Declined("which_line", lines=lines)
            return lines
    raise Declined("not_in_quote", name=word)


def _checked(quantity: int) -> int:
    if not 0 <= quantity <= MAX_QUANTITY:
        raise Declined("quantity_range", asked=quantity, most=MAX_QUANTITY)
    return quantity


def _fix(shelf: Shelf, quote: Quote, line: Line, quantity: int) -> Basket:
    stock = sum(each.stock for each in shelf.products(line.ingredient) if each.id == line.product)
    if _checked(quantity) > stock:
        raise Declined("no_stock", name=line.name, name_en=line.name_en, stock=stock)
    packs = {each.product: each.quantity for each in quote.lines if each.ingredient == line.ingredient}
    packs = {product: count for product, count in (packs | {line.product: quantity}).items() if count}
    if not packs:
        return quote.basket.but(without=_joined(quote.basket.without, [line.ingredient]))
    return quote.basket.but(quantities=quote.basket.quantities | {line.ingredient: packs})


def _restored(shelf: Shelf, basket: Basket, name: str) -> tuple[str, ...]:
    """`without`, less `name`. Putting back one mushroom must not put back the others."""
    asked = [need.name for dish in basket.dishes for need in dish.needs]
    words = [word for word in basket.without if shelf.means(word, name)]
    rest = [
        each
        for each in asked
        if any(shelf.means(word, each) for word in words) and not shelf.means(name, each)
    ]
    return _joined((word for word in basket.without if word not in words), rest)


def _joined(*groups: Iterable[T]) -> tuple[T, ...]:
    joined = tuple(dict.fromkeys(each for group in groups for each in group if each))
    if len(joined) > MAX_LISTED:
        raise Declined("too_many_items", most=MAX_LISTED)
    return joined
