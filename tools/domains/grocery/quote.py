"""A basket is what the user asked for. A quote is that basket priced, and can be priced again from it."""

from typing import Literal

from pydantic import Field

from ... import Private, Record
from .menu import Amount, Condition, Frozen, Unit
from .names import key


class Dish(Frozen):
    name: str
    name_en: Private[str]
    servings: int
    needs: Private[tuple[Amount, ...]]
    written_for: Private[int]  # the servings that `needs` feeds


class Basket(Frozen):
    dishes: tuple[Dish, ...] = ()
    budget: Private[int | None] = None
    conditions: tuple[Condition, ...] = ()
    other_conditions: tuple[str, ...] = ()
    children: bool = False
    without: tuple[str, ...] = ()
    extras: Private[tuple[str, ...]] = ()  # ingredients that no dish needs
    # The user's own choices, by ingredient: a product, packs of each product, or an amount to cover.
    swaps: Private[dict[str, str]] = Field(default_factory=dict)
    quantities: Private[dict[str, dict[str, int]]] = Field(default_factory=dict)
    amounts: Private[dict[str, float]] = Field(default_factory=dict)

    @property
    def assumes_mild(self) -> bool:
        return self.children and not {Condition.SPICY, Condition.NOT_SPICY} & set(self.conditions)

    @property
    def in_force(self) -> frozenset[Condition]:
        return frozenset((*self.conditions, Condition.NOT_SPICY) if self.assumes_mild else self.conditions)


class Line(Frozen):
    product: Private[str]
    name: Private[str]
    name_en: Private[str]
    ingredient: str
    size: Private[float]
    unit: Private[Unit]
    quantity: int
    unit_price: Private[int]
    subtotal: Private[int]


class Note(Frozen):
    """Why an ingredient is not in the lines as its recipe asks."""

    name: str
    name_en: str
    why: Literal["not_sold", "no_stock", "condition", "barred", "removed", "tap", "substituted", "short"]
    conditions: tuple[Condition, ...] = ()
    instead: str | None = None
    instead_en: str | None = None


How = Literal["cheapest", "pantry", "have", "dish", "servings", "budget"]


class Way(Frozen):
    """A change that brings a quote within its budget, and the total that it gives."""

    how: How
    total: int
    names: tuple[str, ...] = ()
    names_en: tuple[str, ...] = ()
    servings: int | None = None


class Quote(Record):
    id: Private[str]
    version: Private[int]
    servings: Private[int]
    budget: int | None
    total: int
    basket: Basket
    lines: tuple[Line, ...]
    notes: Private[tuple[Note, ...]]
    unapplied: Private[tuple[Condition, ...]]  # preferences that no product in the lines meets
    idle: Private[tuple[str, ...]]  # what the last edit tried to remove, if none of it was there
    ways: Private[tuple[Way, ...]] = ()
    # The other conditions whose foods the catalogue knows. Omitted if empty, so a stored yes still fits.
    screened: Private[tuple[str, ...]] = Field(default=(), exclude_if=lambda screened: not screened)
    ordered_as: Private[str] = Field(
        default="", exclude_if=lambda number: not number
    )  # an earlier version's order

    @property
    def not_applied(self) -> list[str]:
        unscreened = (each for each in self.basket.other_conditions if each not in self.screened)
        return [*self.unapplied, *unscreened]

    @property
    def over_budget(self) -> int:
        return 0 if self.budget is None else max(0, self.total - self.budget)

    @property
    def added(self) -> list[Line]:
        """The lines that no dish asks for, if there is a dish."""
        return [line for line in self.lines if self.basket.dishes and line.ingredient in self.basket.extras]

    @property
    def names(self) -> dict[tuple[str, str], tuple[str, ...]]:
        """What its dishes and foods are called."""
        foods = {("food", line.ingredient): (line.ingredient, line.name_en) for line in self.lines}
        return foods | {("dish", dish.name): (dish.name, dish.name_en) for dish in self.basket.dishes}

    def buys(self, word: str) -> bool:
        """Whether a line is named after this food, as shiitake mushrooms are after "mushroom"."""
        names = (name for line in self.lines for name in (line.ingredient, line.name_en))
        return any(key(name).endswith(key(word)) for name in names)

    def holds(self, ingredient: str, unit: Unit | None = None) -> int:
        """How much of an ingredient its lines have: in this unit, or else in packs."""
        lines = [line for line in self.lines if line.ingredient == ingredient]
        return int(sum(line.quantity * (line.size * (line.unit == unit) if unit else 1) for line in lines))

    def has_had(self, ingredient: str) -> bool:
        return bool(self.holds(ingredient)) or any(note.name == ingredient for note in self.notes)

    def noted(self, why: str) -> list[Note]:
        return [note for note in self.notes if note.why == why]
