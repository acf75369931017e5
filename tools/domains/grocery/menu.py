"""The words of a menu plan. The model's schema, its prompt and the product tags all derive from these."""

from enum import StrEnum
from typing import Self

from pydantic import BaseModel, ConfigDict

MAX_SERVINGS = 20
MAX_INGREDIENTS = 20
MAX_DISHES = 7
MAX_QUANTITY = 99
MAX_BUDGET = 100_000_000


class Unit(StrEnum):
    G = "g"
    ML = "ml"
    EA = "ea"


# A product is tagged with each condition that it meets, so a missing tag errs on the safe side.
class Condition(StrEnum):
    NOT_SPICY = "not_spicy"
    SPICY = "spicy"
    SOFT = "soft"
    LOW_SODIUM = "low_sodium"
    VEGETARIAN = "vegetarian"
    VEGAN = "vegan"
    NO_PORK = "no_pork"
    NO_SEAFOOD = "no_seafood"
    NO_EGG = "no_egg"
    NO_DAIRY = "no_dairy"
    NO_NUTS = "no_nuts"
    NO_GLUTEN = "no_gluten"
    NO_SOY = "no_soy"


PREFERENCES = frozenset({Condition.SPICY, Condition.SOFT, Condition.LOW_SODIUM})
"""Met where the shop has a choice. Every other condition is a rule that no product may break."""
TASTES = PREFERENCES | {Condition.NOT_SPICY}
"""Any other condition may stand for an allergy, so it is lifted only after a question and a yes."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Amount(Frozen):
    name: str
    amount: float
    unit: Unit
