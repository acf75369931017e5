"""A basket is what the user asked for. A quote is that basket priced, and can be priced again from it."""

from typing import Literal

from pydantic import Field

from .menu import Amount, Condition, Frozen, Unit


class Dish(Frozen):
    name: str
    name_en: str
    servings: int
    needs: tuple[Amount, ...]
    written_for: int  # the servings that `needs` feeds


class Basket(Frozen):
    dishes: tuple[Dish, ...] = ()
    budget: int | None = None
    conditions: tuple[Condition, ...] = ()
    other_conditions: tuple[str, ...] = ()
    children: bool = False
    without: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()  # ingredients that no dish needs
    swaps: dict[str, str] = Field(default_factory=dict)  # ingredient -> the user's product
    quantities: dict[str, dict[str, int]] = Field(default_factory=dict)  # ingredient -> product -> packs

    @property
    def assumes_mild(self) -> bool:
        return self.children and not {Condition.SPICY, Condition.NOT_SPICY} & set(self.conditions)

    @property
    def in_force(self) -> frozenset[Condition]:
        return frozenset((*self.conditions, Condition.NOT_SPICY) if self.assumes_mild else self.conditions)

    def but(self, **changes: object) -> "Basket":
        return self.model_copy(update=changes)


class Line(Frozen):
    product: str
    name: str
    name_en: str
    ingredient: str
    size: float
    unit: Unit
    quantity: int
    unit_price: int
    subtotal: int


class Note(Frozen):
    """Why an ingredient is not in the lines as its recipe asks."""

    name: str
    name_en: str
    why: Literal["not_sold", "no_stock", "condition", "removed", "tap", "substituted", "short"]
    conditions: tuple[Condition, ...] = ()
    instead: str | None = None
    instead_en: str | None = None


class Quote(Frozen):
    id: str
    version: int
    basket: Basket
    lines: tuple[Line, ...]
    notes: tuple[Note, ...]
    unapplied: tuple[Condition, ...]  # preferences that no product in the lines meets
    total: int

    @property
    def servings(self) -> int:
        return max((dish.servings for dish in self.basket.dishes), default=1)

    @property
    def over_budget(self) -> int:
        return 0 if self.basket.budget is None else max(0, self.total - self.basket.budget)
