"""Starting a basket and changing it. Each function returns a new basket, and none writes anything."""

from collections.abc import Iterable

from ... import Misread, Refused
from .allergens import GROUPS
from .catalogue import Product
from .checks import check_conditions, check_range, checked_dish
from .menu import MAX_BUDGET, MAX_DISHES, MAX_QUANTITY, MAX_SERVINGS, TASTES, Amount, Condition, Unit
from .names import PATTERNS, WORDS, key, ruled_out
from .pricing import Shelf, gather, names_of, price
from .quote import Basket, Line, Quote
from .sheet_rows import Ingredient

MAX_ALTERNATIVES = 6
MAX_LISTED = 60
MAX_WORDING = 120
MAX_AMOUNT = 50_000
DIETS = {Condition.VEGETARIAN, Condition.VEGAN}


def start(earlier: Basket, without: Iterable[str]) -> Basket:
    """A new basket. Allergies and diets stated for the `earlier` one hold until they are taken back."""
    return Basket(
        conditions=tuple(set(earlier.conditions) - {Condition.SPICY, Condition.SOFT}),
        other_conditions=earlier.other_conditions,
        # A model may have left out more for an allergy than the catalogue can tell.
        without=_joined(earlier.without if earlier.other_conditions else (), without),
    )


def add_dish(
    shelf: Shelf, basket: Basket, name: str, servings: int, ingredients: tuple[Amount, ...] | None
) -> Basket:
    dish = checked_dish(shelf, name, servings, ingredients)
    others = tuple(each for each in basket.dishes if key(each.name) != key(dish.name))
    if len(others) == MAX_DISHES:
        raise Refused("too_many_dishes", most=MAX_DISHES)
    return basket.but(dishes=(*others, dish))


def set_servings(basket: Basket, servings: int) -> Basket:
    check_range("servings", servings, 1, MAX_SERVINGS)
    return basket.but(dishes=tuple(dish.but(servings=servings) for dish in basket.dishes))


def set_budget(basket: Basket, budget: int | None) -> Basket:
    return basket.but(budget=budget and check_range("budget", budget, 0, MAX_BUDGET))


def set_conditions(
    basket: Basket, add: Iterable[Condition] = (), lift: Iterable[Condition] = (), children: bool = False
) -> Basket:
    """Only tastes are lifted. Lifting not_spicy also undoes the assumption that children want mild food."""
    added, lifted = set(check_conditions(tuple(add))), set(TASTES.intersection(lift))
    if added & (heat := {Condition.SPICY, Condition.NOT_SPICY}):
        lifted |= heat - added
    return basket.but(
        conditions=check_conditions((*(set(basket.conditions) - lifted), *added)),
        children=(basket.children or children) and Condition.NOT_SPICY not in lifted,
    )


def add_other_conditions(shelf: Shelf, basket: Basket, conditions: Iterable[str]) -> Basket:
    """An allergy takes its foods' keywords. Its words are kept too, unless those say it all."""
    for condition in conditions:
        rules = {_family(shelf, food) for food in shelf.allergens.named(condition)}
        if PATTERNS["unsafe"].search(condition.casefold()):
            basket = set_conditions(basket, add=filter(None, rules))
        if not (rules and rules <= set(basket.conditions)):
            basket = basket.but(other_conditions=_joined(basket.other_conditions, [condition]))
    return basket


def guard(shelf: Shelf, basket: Basket, left_out: Iterable[str], said: str) -> Basket:
    """Make an allergy of each food that a plan only leaves out, if that is the customer's reason."""
    clauses = PATTERNS["clause_end"].split(said.casefold())
    reasons = [each for each in clauses if PATTERNS["unsafe"].search(each)]
    foods = [food for each in reasons for food in shelf.allergens.named(each) if shelf.allergens.knows(food)]
    others = [food for each in clauses if each not in reasons for food in shelf.allergens.named(each)]
    for word in left_out if reasons else ():
        named, elsewhere = (any(shelf.means(food, word) for food in each) for each in (foods, others))
        # The onions of "I have onions, and he is allergic to eggs" have another reason.
        is_reason = named or not (elsewhere and (foods or basket.other_conditions))
        held = shelf.allergens.holding(word)
        if is_reason and held - shelf.barred(basket).keys() and _family(shelf, word) not in basket.conditions:
            basket = add_other_conditions(shelf, basket, [ruled_out(word, "unsafe")])
    return basket


def _family(shelf: Shelf, food: str) -> Condition | None:
    """The keyword for an allergy to it: its listed family, or the one rule that all its products break."""
    if key(food) in GROUPS or (ingredient := shelf.ingredient(food)) is None:
        return GROUPS.get(key(food))
    if listed := (WORDS["families"] | WORDS["allergens"]).get(ingredient.name):
        return Condition(listed)
    broken = set(Condition).difference(TASTES, DIETS, *shelf.tags(ingredient.name))
    return broken.pop() if len(broken) == 1 else None


def take_back(shelf: Shelf, basket: Basket, conditions: Iterable[Condition], other: Iterable[str]) -> Basket:
    """Drop conditions of any kind, and put back what was left out for them alone."""
    rules, dropped = set(conditions), set(map(key, other))
    standing = {*basket.conditions, *map(key, basket.other_conditions)}
    if not (rules or dropped) or (rules | dropped) - standing:
        raise Misread("Copy each condition to take back from the basket's own.")
    after = basket.but(
        conditions=tuple(each for each in basket.conditions if each not in rules),
        other_conditions=tuple(each for each in basket.other_conditions if key(each) not in dropped),
    )
    freed = shelf.barred(basket).keys() - shelf.barred(after).keys()
    others = (word for word in basket.without if _family(shelf, word) not in rules)
    return after.but(without=tuple(w for w in others if not any(shelf.means(w, name) for name in freed)))


def remove(shelf: Shelf, quote: Quote, words: Iterable[str]) -> Basket:
    """Leave out ingredients, products or whole dishes. They stay out of dishes added later."""
    basket = quote.basket
    for word in words:
        kept = tuple(dish for dish in basket.dishes if key(word) not in (key(dish.name), key(dish.name_en)))
        if kept != basket.dishes:
            basket = basket.but(dishes=kept)
        else:
            named = (line.ingredient for line in quote.lines if key(word) in _product_keys(line))
            basket = basket.but(without=_joined(basket.without, [next(named, word)]))
    return basket


def replace(shelf: Shelf, quote: Quote, old: str, new: str) -> Basket:
    """Cook with `new` wherever a dish takes `old`, in the same amount if it can be measured that way."""
    ingredient = _addable(shelf, quote.basket, new)
    if not shelf.sells(ingredient.name, quote.basket.in_force):
        raise Refused("breaks_condition", **names_of(ingredient))

    def changed(need: Amount) -> Amount:
        fits = shelf.means(old, need.name) and ingredient.convert(need.amount, need.unit) is not None
        return need.but(name=ingredient.name) if fits else need

    dishes = tuple(dish.but(needs=tuple(map(changed, dish.needs))) for dish in quote.basket.dishes)
    if dishes != quote.basket.dishes:
        return quote.basket.but(dishes=dishes, without=_restored(shelf, quote.basket, ingredient.name))
    rest = remove(shelf, quote, [find_lines(shelf, quote, old)[0].ingredient])
    return add_item(shelf, price(shelf, rest), new)


def add_item(
    shelf: Shelf, quote: Quote, word: str, quantity: int | None = None, unit: Unit | None = None
) -> Basket:
    """Put back what was removed, or buy something on top of what the quote holds: in packs, or in `unit`."""
    ingredient = _addable(shelf, quote.basket, _as_needed(shelf, quote, word))
    name = ingredient.name
    basket = quote.basket.but(without=_restored(shelf, quote.basket, name))
    if not shelf.sells(name, basket.in_force):
        if basket != quote.basket:
            return basket  # back in the recipe, where its substitute takes over
        raise Refused("breaks_condition", **names_of(ingredient))
    if name not in gather(shelf, basket)[0]:
        basket = basket.but(extras=_joined(basket.extras, [name]))
    before = [line for line in quote.lines if line.ingredient == name]
    if quantity is not None and unit is not None:
        held = sum((ingredient.convert(line.size, line.unit) or 0) * line.quantity for line in before)
        return _cover(basket, ingredient, quantity, unit, on_top_of=held)
    after = price(shelf, basket)
    line = next((line for line in after.lines if line.ingredient == name), None)
    if line is None:
        raise Refused("no_stock", **names_of(ingredient), stock=0)
    if before:
        more = 1 if quantity is None else check_range("packs", quantity, 0, MAX_QUANTITY)
        return _fix(shelf, after, line, line.quantity + more)
    return basket if quantity is None else _fix(shelf, after, line, quantity)


def set_quantity(shelf: Shelf, quote: Quote, word: str, quantity: int, unit: Unit | None = None) -> Basket:
    if quantity > 0 and not _lines(shelf, quote, word):
        return add_item(shelf, quote, word, quantity, unit)
    lines = find_lines(shelf, quote, word)
    if quantity and unit is not None:
        return _cover(quote.basket, _sold(shelf, lines[0].ingredient), quantity, unit)
    if not quantity and not any(key(word) in _product_keys(line) for line in lines):
        return remove(shelf, quote, [lines[0].ingredient])
    if len(lines) > 1:
        raise Refused("which_line", lines=lines)
    return _fix(shelf, quote, lines[0], quantity)


def alternatives(shelf: Shelf, quote: Quote, word: str) -> list[Product]:
    """The cheapest other products that could fill a line without breaking a rule."""
    lines = find_lines(shelf, quote, word)
    need = gather(shelf, quote.basket)[0].get(lines[0].ingredient)
    allowed = shelf.allowed(lines[0].ingredient, quote.basket.in_force)
    others = [
        each
        for each in allowed
        if need and each.stock and [each.id] != [line.product for line in lines]
        if (need.ingredient.convert(each.size, each.unit) or 0) * each.stock >= need.amount
    ]
    if not others:
        raise Refused("no_alternative", name=lines[0].name, name_en=lines[0].name_en)
    return sorted(others, key=lambda each: each.price)[:MAX_ALTERNATIVES]


def swap(shelf: Shelf, quote: Quote, ingredient: str, product_id: str) -> Basket:
    basket = _unfixed(quote.basket, ingredient).but(swaps=quote.basket.swaps | {ingredient: product_id})
    if product_id not in (line.product for line in price(shelf, basket).lines):
        raise Refused("cannot_swap")
    return basket


def find_lines(shelf: Shelf, quote: Quote, word: str) -> list[Line]:
    """One ingredient's lines, named by product, by ingredient or by what they stand in for."""
    lines = _lines(shelf, quote, word)
    if not lines:
        raise Refused("not_in_quote", name=word)
    if len({line.ingredient for line in lines}) > 1:
        raise Refused("which_line", lines=lines)
    return lines


def _lines(shelf: Shelf, quote: Quote, word: str) -> list[Line]:
    stand_ins = [note.instead for note in quote.notes if note.instead and shelf.means(word, note.name)]
    return [line for line in quote.lines if key(word) in _product_keys(line)] or [
        line for line in quote.lines if shelf.means(word, line.ingredient) or line.ingredient in stand_ins
    ]


def _product_keys(line: Line) -> list[str]:
    sizes = ("", f"{line.size:g}{line.unit}")
    return [key(name + size) for name in (line.name, line.name_en) for size in sizes]


def _sold(shelf: Shelf, word: str) -> Ingredient:
    ingredient = shelf.ingredient(word)
    if ingredient is None or not shelf.tags(ingredient.name):
        raise Refused("not_sold", name=word)
    return ingredient


def _as_needed(shelf: Shelf, quote: Quote, word: str) -> str:
    """More "mushroom" is more of the one that the dishes take, and not whichever the shop lists first."""
    listed, needs = _sold(shelf, word), {need.name for dish in quote.basket.dishes for need in dish.needs}
    if listed.name in needs or quote.holds(listed.name):
        return word
    # "Pork" is an ingredient of its own, but it puts back a dish's pork loin.
    gone = [shelf.ingredient(name) for name in needs if not quote.holds(name)]
    cuts = {one.name for one in gone if one and (one.name_en or "").startswith(f"{listed.name_en} ")}
    meant = cuts | {name for name in needs if shelf.means(word, name)}
    return meant.pop() if len(meant) == 1 else word


def _addable(shelf: Shelf, basket: Basket, word: str) -> Ingredient:
    ingredient = _sold(shelf, word)
    if condition := shelf.barred(basket).get(ingredient.name):
        raise Refused("against_condition", **names_of(ingredient), condition=condition)
    return ingredient


def _cover(basket: Basket, ingredient: Ingredient, amount: int, unit: Unit, on_top_of: float = 0) -> Basket:
    converted = ingredient.convert(amount, unit)
    if converted is None:
        raise Refused("wrong_unit", **names_of(ingredient), unit=ingredient.unit)
    check_range("amount", amount, 1, MAX_AMOUNT)
    amounts = basket.amounts | {ingredient.name: on_top_of + converted}
    return _unfixed(basket, ingredient.name).but(amounts=amounts)


def _unfixed(basket: Basket, ingredient: str) -> Basket:
    return basket.but(quantities={name: n for name, n in basket.quantities.items() if name != ingredient})


def _fix(shelf: Shelf, quote: Quote, line: Line, quantity: int) -> Basket:
    stock = sum(each.stock for each in shelf.products(line.ingredient) if each.id == line.product)
    if check_range("packs", quantity, 0, MAX_QUANTITY) > stock:
        raise Refused("no_stock", name=line.name, name_en=line.name_en, stock=stock)
    packs = {each.product: each.quantity for each in quote.lines if each.ingredient == line.ingredient}
    packs = {product: count for product, count in (packs | {line.product: quantity}).items() if count}
    if not packs:
        return quote.basket.but(without=_joined(quote.basket.without, [line.ingredient]))
    return quote.basket.but(quantities=quote.basket.quantities | {line.ingredient: packs})


def _restored(shelf: Shelf, basket: Basket, name: str) -> tuple[str, ...]:
    """`without`, less `name`. Putting back one mushroom must not put back the others."""
    asked = [need.name for dish in basket.dishes for need in dish.needs]
    words = [word for word in basket.without if shelf.means(word, name)]
    left_out = (each for each in asked if any(shelf.means(word, each) for word in words))
    rest = (each for each in left_out if not shelf.means(name, each))
    return _joined((word for word in basket.without if word not in words), rest)


def _joined(*groups: Iterable[str]) -> tuple[str, ...]:
    joined = tuple(dict.fromkeys(each for group in groups for each in group if each))
    if any(len(each) > MAX_WORDING for each in joined):
        raise Misread(f"Keep each name and condition within {MAX_WORDING} characters.")
    if len(joined) > MAX_LISTED:
        raise Refused("too_many_items", most=MAX_LISTED)
    return joined
