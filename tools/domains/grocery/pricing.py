"""Choosing products for a basket, and all of the arithmetic."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import accumulate
from typing import TypedDict
from uuid import uuid4

import sqlalchemy as sa

from . import catalogue, tables
from .allergens import Allergens
from .catalogue import Product, Row
from .menu import PREFERENCES, Condition, Unit
from .names import PATTERNS, WORDS, key
from .packs import Pack, cheapest
from .quote import Basket, Line, Note, Quote
from .sheet_rows import Ingredient

Conditions = frozenset[Condition]
Pool = tuple[list[Row], list[Pack]]


class Shelf:
    """The shop as one connection sees it. Each lookup is made once, however often a basket is repriced."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self._rows = cache(lambda name: catalogue.rows(connection, tables.products.c.ingredient == name))
        self._counts: dict[tuple[int, int], dict[int, int] | None] = {}
        self._known: dict[str, Ingredient | None] = {}
        self.barred_by, self.tags = cache(self._barred_by), cache(self._tags)
        self.pools: Callable[..., list[Pool]] = cache(self._pools)

    @cached_property
    def allergens(self) -> Allergens:
        return Allergens(catalogue.ingredients(self.connection))

    def barred(self, basket: Basket) -> dict[str, str]:
        """The ingredients that the basket's other conditions rule out, each with a condition that does."""
        return {
            name: each for each in basket.other_conditions for name in self.barred_by(each, basket.without)
        }

    def _barred_by(self, condition: str, without: tuple[str, ...]) -> set[str]:
        # "Organic tofu" names a food too, so the food must be said not to be eaten, or be left out.
        excludes = any(PATTERNS[cue].search(condition.casefold()) for cue in ("unsafe", "never_eats"))
        foods = (
            food
            for food in self.allergens.named(condition)
            if excludes or any(self.means(word, food) for word in without)
        )
        return set().union(*map(self.allergens.holding, foods))

    def learn(self, names: Iterable[str]) -> None:
        if new := set(names) - self._known.keys():
            self._known |= dict.fromkeys(new) | catalogue.find_ingredients(self.connection, new)

    def ingredient(self, name: str) -> Ingredient | None:
        self.learn([name])
        return self._known[name]

    def products(self, ingredient: str) -> list[Product]:
        return [catalogue.product(row) for row in self._rows(ingredient)]

    def _tags(self, ingredient: str) -> set[Conditions]:
        """Each set of tags that one of the ingredient's products has."""
        return {catalogue.tags(row[-1]) for row in self._rows(ingredient)}

    def sells(self, ingredient: str, conditions: Conditions) -> bool:
        return any(conditions - PREFERENCES <= tags for tags in self.tags(ingredient))

    def allowed(self, ingredient: str, conditions: Conditions) -> list[Product]:
        rules = conditions - PREFERENCES
        return [product for product in self.products(ingredient) if rules <= product.tags]

    def _pools(
        self, ingredient: Ingredient, conditions: Conditions, swap: str | None, kinds: frozenset[str]
    ) -> list[Pool]:
        """Ever wider sets of products to buy from: the user's own choice first, and at last any allowed."""
        rules, preferences = conditions - PREFERENCES, conditions & PREFERENCES
        scale = {unit.value: ingredient.convert(1, unit) or 0 for unit in Unit}
        tiers: defaultdict[tuple[bool, bool, int], Pool] = defaultdict(lambda: ([], []))
        for row in self._rows(ingredient.name):
            id, name, _, _, size, unit, cost, stock, tagged = row
            if stock and rules <= (tags := catalogue.tags(tagged)):
                # 목살 is 돼지고기, but someone who asks for 목살 wants a product that says so.
                named = bool(kinds) and any(kind in name.replace(" ", "") for kind in kinds)
                rows, packs = tiers[id == swap, named, len(preferences & tags)]
                rows.append(row)
                packs.append((_held(size * scale[unit]), cost, stock))
        ranked = (tiers[rank] for rank in sorted(tiers, reverse=True))
        return list(accumulate(ranked, lambda a, b: (a[0] + b[0], a[1] + b[1])))

    def cheapest(self, amount: int, packs: list[Pack]) -> dict[int, int] | None:
        asked = amount, id(packs)  # `packs` comes from `pools`, which keeps it alive
        if asked not in self._counts:
            self._counts[asked] = cheapest(amount, packs)
        return self._counts[asked]

    def means(self, word: str, name: str) -> bool:
        """Whether `word` names this ingredient or its family: 버섯 takes in 표고버섯, but 배추 not 양배추."""
        meant, ingredient = self.ingredient(word), self.ingredient(name)
        if key(word) == key(name) or (meant is not None and meant == ingredient):
            return True
        if meant is not None and key(word) in (key(meant.name), key(meant.name_en or "")):
            return False
        if word.isascii():
            last = names_of(ingredient, name)["name_en"].split()[-len(word.split()) :]
            return key(word) == key("".join(last))
        is_family = len(key(word)) > 1 or key(word) in WORDS["short_families"]
        return is_family and key(ingredient.name if ingredient else name).endswith(key(word))


@dataclass
class Need:
    """What every dish together takes of one ingredient."""

    ingredient: Ingredient
    amount: float = 0
    asked_as: set[str] = field(default_factory=set)


class Named(TypedDict):
    name: str
    name_en: str


def names_of(ingredient: Ingredient | None, otherwise: str = "") -> Named:
    name = ingredient.name if ingredient else otherwise
    return {"name": name, "name_en": (ingredient and ingredient.name_en) or name}


def price(shelf: Shelf, basket: Basket, previous: Quote | None = None) -> Quote:
    """The cheapest way to fill `basket` today, as the next version of `previous`."""
    needs, notes = gather(shelf, basket)
    lines: list[Line] = []
    met: set[Condition] = set()
    for need in needs.values():
        picks = _choose(shelf, basket, need)
        if not picks:
            notes.append(Note(**names_of(need.ingredient), why="no_stock"))
        elif sum(_holds(need.ingredient, product) * count for product, count in picks) < _wanted(need):
            notes.append(Note(**names_of(need.ingredient), why="short"))
        met.update(*(product.tags for product, _ in picks))
        lines += (_line(product, count) for product, count in picks)
    noted = {note.name for note in notes}
    new = [word for word in basket.without if previous and word not in previous.basket.without]
    return Quote(
        id=previous.id if previous else uuid4().hex[:12],
        version=previous.version + 1 if previous else 1,
        servings=max((dish.servings for dish in basket.dishes), default=1),
        budget=basket.budget,
        basket=basket,
        lines=tuple(lines),
        notes=tuple(dict.fromkeys(notes)),
        unapplied=tuple(each for each in basket.conditions if each in PREFERENCES - met),
        idle=() if any(shelf.means(word, name) for word in new for name in noted) else tuple(new),
        screened=tuple(each for each in basket.other_conditions if shelf.barred_by(each, basket.without)),
        total=sum(line.subtotal for line in lines),
    )


def _line(product: Product, quantity: int) -> Line:
    return Line(
        product=product.id,
        name=product.name,
        name_en=product.name_en or product.name,
        ingredient=product.ingredient,
        size=product.size,
        unit=product.unit,
        quantity=quantity,
        unit_price=product.price,
        subtotal=product.price * quantity,
    )


def gather(shelf: Shelf, basket: Basket) -> tuple[dict[str, Need], list[Note]]:
    """What to buy, by ingredient. Everything asked for ends up in a need or in a note."""
    asked = [
        (need.name, need.amount * dish.servings / dish.written_for, need.unit)
        for dish in basket.dishes
        for need in dish.needs
    ] + [(name, 0, None) for name in basket.extras]
    shelf.learn([*(name for name, _, _ in asked), *basket.without])
    needs: dict[str, Need] = {}
    notes: list[Note] = []
    for name, amount, unit in asked:
        source, note = _source(shelf, basket, name)
        converted = source and source.convert(amount, unit or source.unit)
        if source and converted is None:
            # A substitute may be measured another way than the ingredient that it replaces.
            original = shelf.ingredient(name)
            own = original and original.convert(amount, unit or original.unit)
            converted = source.convert(own, original.unit) if original and own is not None else None
        if source and converted is None:
            note = Note(**names_of(shelf.ingredient(name), name), why="not_sold")
        if note:
            notes.append(note)
        if source and converted is not None:
            need = needs.setdefault(source.name, Need(source))
            need.amount += converted
            need.asked_as.add(name)
    for name in needs.keys() & basket.amounts.keys():
        needs[name].amount = basket.amounts[name]
    return needs, notes


def _source(shelf: Shelf, basket: Basket, name: str) -> tuple[Ingredient | None, Note | None]:
    """The ingredient to buy for `name`: itself, or its substitute where a rule bars all of its products."""
    ingredient = shelf.ingredient(name)
    note = partial(Note, **names_of(ingredient, name))
    barred = shelf.barred(basket)
    if ingredient and ingredient.name in barred:
        return None, note(why="barred")
    if any(shelf.means(word, name) for word in basket.without):
        return None, note(why="removed")
    if ingredient and ingredient.kind == "tap" and name not in basket.extras:
        return None, note(why="tap")
    if ingredient is None or not (sold := shelf.tags(ingredient.name)):
        return None, note(why="not_sold")
    if shelf.sells(ingredient.name, basket.in_force):
        return ingredient, None
    rules = [each for each in Condition if each in basket.in_force - PREFERENCES]
    broken = tuple(rule for rule in rules if any(rule not in tags for tags in sold))
    for other in filter(None, map(shelf.ingredient, ingredient.substitutes)):
        if shelf.sells(other.name, basket.in_force) and other.name not in barred:
            if any(shelf.means(word, other.name) for word in basket.without):
                return None, Note(**names_of(other), why="removed")
            instead, instead_en = other.name, other.name_en or other.name
            return other, note(why="substituted", conditions=broken, instead=instead, instead_en=instead_en)
    return None, note(why="condition", conditions=broken)


def _choose(shelf: Shelf, basket: Basket, need: Need) -> list[tuple[Product, int]]:
    name = need.ingredient.name
    # The user's own choices hold only while they are in stock and break no rule.
    if fixed := basket.quantities.get(name):
        allowed = shelf.allowed(name, basket.in_force)
        picks = [(each, fixed[each.id]) for each in allowed if 0 < fixed.get(each.id, 0) <= each.stock]
        if len(picks) == len(fixed):
            return picks
    korean = (key(each) for each in need.asked_as if not each.isascii())
    kinds = frozenset(each for each in korean if each not in key(name))
    for rows, packs in shelf.pools(need.ingredient, basket.in_force, basket.swaps.get(name), kinds):
        if counts := shelf.cheapest(_wanted(need), packs):
            return [(catalogue.product(rows[index]), count) for index, count in sorted(counts.items())]
    return []


# Amounts are compared in hundredths of a unit, rounding the need up and the pack down.
def _wanted(need: Need) -> int:
    return max(1, math.ceil(round(need.amount * 100, 4)))


def _held(amount: float) -> int:
    return int(amount * 100 + 1e-6)


def _holds(ingredient: Ingredient, product: Product) -> int:
    return _held(ingredient.convert(product.size, product.unit) or 0)
