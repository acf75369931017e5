"""What a schema cannot promise: that the contents of a menu plan make sense."""

from ... import Misread, Refused
from . import catalogue
from .menu import MAX_INGREDIENTS, MAX_SERVINGS, Amount, Condition, Unit
from .names import key
from .pricing import Shelf
from .quote import Dish

MAX_NAME = 60
# Grams or millilitres of one ingredient for one person. Wide, to catch a wrong unit or a stray zero only.
PLAUSIBLE = {"fresh": (0.3, 1200), "pantry": (0.001, 300), "tap": (0.001, 3000), None: (0.001, 3000)}
PLAUSIBLE_PIECES = (0.01, 30)
LEAST_PER_SERVING = 15


def check_range(param: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refused("out_of_range", param=param, low=low, high=high)
    return value


def check_conditions(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    if Condition.SPICY in conditions and Condition.NOT_SPICY in conditions:
        raise Refused("spicy_and_mild")
    return tuple(each for each in Condition if each in conditions)


def checked_dish(shelf: Shelf, name: str, servings: int, ingredients: tuple[Amount, ...] | None) -> Dish:
    """The dish with the ingredients given, or with the shop's recipe if they are None."""
    check_range("servings", servings, 1, MAX_SERVINGS)
    recipe = catalogue.find_recipe(shelf.connection, name)
    if ingredients is not None:
        _check_ingredients(shelf, name, servings, ingredients)
        written_for = servings
    elif recipe:
        written_for = recipe[0].servings
        scaled = ((row, row.amount.amount * written_for / row.servings) for row in recipe)
        ingredients = tuple(Amount(name=row.ingredient, amount=n, unit=row.amount.unit) for row, n in scaled)
    else:
        raise Misread("The shop has no recipe of that name. List the dish's ingredients.")
    name, name_en = (recipe[0].dish, recipe[0].dish_en) if recipe else (name.strip(), None)
    return Dish(
        name=name, name_en=name_en or name, servings=servings, needs=ingredients, written_for=written_for
    )


def _check_ingredients(shelf: Shelf, dish: str, servings: int, ingredients: tuple[Amount, ...]) -> None:
    if not 1 <= len(ingredients) <= MAX_INGREDIENTS:
        raise Misread(f"A dish takes 1 to {MAX_INGREDIENTS} ingredients, not {len(ingredients)}.")
    if not all(key(name) and len(name) <= MAX_NAME for name in (dish, *(each.name for each in ingredients))):
        raise Misread(f"The dish and each ingredient need a name of 1 to {MAX_NAME} characters.")
    shelf.learn(each.name for each in ingredients)
    problems = []
    for each in ingredients:
        known = shelf.ingredient(each.name)
        unit = known.unit if known else each.unit
        amount = known.convert(each.amount, each.unit) if known else each.amount
        least, most = PLAUSIBLE_PIECES if unit == Unit.EA else PLAUSIBLE[known.kind if known else None]
        if amount is None:
            problems.append(f"{each.name} is measured in {unit}, not {each.unit}.")
        elif not least <= amount / servings <= most:
            problems.append(
                f"{each.amount:g} {each.unit} of {each.name} is not plausible for {servings} servings."
            )
    weight = sum(each.amount * (100 if each.unit == Unit.EA else 1) for each in ingredients)
    if not problems and weight < LEAST_PER_SERVING * servings:
        problems.append(f"The amounts are too small for {servings} servings. Give totals, in g or ml.")
    if problems:
        raise Misread(" ".join(problems))
