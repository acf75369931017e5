"""What a message asks of the shop, as far as that can be read for certain, and which words could not be."""

import re

from pydantic import BaseModel

from ....tools.domains.grocery.menu import PREFERENCES, Condition, Unit
from ....tools.domains.grocery.names import PATTERNS, WORDS
from ....tools.domains.grocery.quoting import PANTRY, Shop
from ....tools.domains.grocery.sheet_rows import UNIT_WORDS
from ...reading import amounts, either, foreign_money, head_change, head_count
from . import allergies
from .marks import Mark, Scan, strange_words, struck
from .scan import family, scan

UNWANTED = ("allergy", "avoid", "not", "remove", "have", "instead")
_SIGNALS = {name: re.compile(either(words)) for name, words in WORDS["signals"].items()}
_DIET, _EXCEPTION = (re.compile(either(WORDS[name])) for name in ("diets", "exceptions"))


class Item(BaseModel):
    name: str
    more: bool
    quantity: int | None = None
    unit: Unit | None = None


class Fewer(BaseModel):
    word: str
    ingredient: str
    quantity: int
    unit: Unit | None


class Wishes(BaseModel):
    dishes: list[str] = []
    dropped_dishes: list[str] = []
    servings: int | None = None
    portions: dict[str, int] = {}  # by dish, when each has its own head count
    joining: int = 0
    budget: int | None = None
    conditions: list[Condition] = []
    lifted: list[Condition] = []
    other_conditions: list[str] = []
    children: bool = False
    without: list[str] = []
    items: list[Item] = []
    fewer: list[Fewer] = []  # those of `without` that came with an amount
    kept: list[str] = []
    allowed: list[str] = []  # said to be fine, which is no reason to buy them
    excepted: list[str] = []  # all that is still needed, of the basket or of its seasonings
    replaced: list[tuple[str, str]] = []
    swapped: list[str] = []
    signals: set[str] = set()
    unread: list[str] = []

    def definite(self) -> set[str]:
        """The names of what was stated."""
        stated = self.model_dump(exclude_defaults=True, exclude={"signals", "unread"})
        return {*stated, *self.signals & {"unclear_budget", "no_budget"}}

    def after(self, earlier: "Wishes") -> "Wishes":
        """These wishes on top of those from earlier messages about a quote that is not yet made."""
        heat = {Condition.SPICY, Condition.NOT_SPICY}
        gone = {*self.lifted, *(heat if heat & set(self.conditions) else ())}
        dishes = self.dishes if self.dishes and "add" not in self.signals else earlier.dishes + self.dishes
        keeps_budget = self.budget is None and "no_budget" not in self.signals
        added_up = ("without", "excepted", "items", "replaced")
        merged = {
            "dishes": [dish for dish in dict.fromkeys(dishes) if dish not in self.dropped_dishes],
            "servings": earlier.servings if self.servings is None else self.servings,
            "portions": self.portions or (earlier.portions if self.servings is None else {}),
            "budget": earlier.budget if keeps_budget else self.budget,
            "conditions": [each for each in earlier.conditions if each not in gone] + self.conditions,
            "children": (earlier.children or self.children) and Condition.NOT_SPICY not in self.lifted,
            **{name: getattr(earlier, name) + getattr(self, name) for name in added_up},
        }
        return self.model_copy(update=merged)


def read(message: str, shop: Shop | None, *, after_allergy: bool = False) -> Wishes:
    found = scan(message, shop)
    # "2인분 추가" is two more servings, but "불고기 2인분 추가" is another dish for two.
    joining, rest = head_change(message)
    if joining and not PATTERNS["dish_with_servings"].search(struck(found.text, found.of("dish"))):
        message, found = rest, scan(rest, shop)
    elif joining:
        joining, message = 0, WORDS["servings"].format(count=joining, rest=rest)
    if after_allergy:
        allergies.extend(found, Mark("cue", "allergy", 0, 0), WORDS["cues"]["allergy"][0])
    signals = {name for name, pattern in _SIGNALS.items() if pattern.search(found.text)}
    wishes = Wishes(signals=signals | {mark.key for mark in found.of("cue")} - {""})
    for mark in found.of("either"):
        mark.kind = "ingredient" if mark.cue or found.of("dish") or _is_weighed(found, mark) else "dish"
    for mark in found.of("dish"):
        unwanted = mark.cue in UNWANTED and mark.cue != "have"
        (wishes.dropped_dishes if unwanted else wishes.dishes).append(mark.key)
        if mark.cue == "add":
            wishes.signals.add("another")
    for mark in found.of("children"):
        if mark.cue in ("avoid", "remove"):
            wishes.lifted.append(Condition.NOT_SPICY)
        else:
            wishes.children = True
    for mark in found.of("condition"):
        _read_condition(mark, wishes)
        if mark.key == Condition.SPICY and mark.cue == "allergy" and PATTERNS["allergy"].search(mark.cued_by):
            wishes.other_conditions.append(_worded(mark, WORDS["chilli"][_language(found.words(mark))]))
    strange = (mark for mark in found.of("unknown", "dish") if mark.cue == "allergy")
    wishes.other_conditions += [_worded(mark, found.words(mark)) for mark in strange]
    spans = _read_foods(found, wishes, shop)
    # Neither "2 packs" nor "I have 3 kids" is a head count.
    other = [span for span in spans if span.kind == "quantity"]
    other += [mark for mark in found.of("children") if mark.cue == "have"]
    wishes.servings = head_count((struck(found.text, other) if other else message).replace(": ", ", "))
    if wishes.servings is None and not spans and PATTERNS["bare_count"].fullmatch(found.text):
        wishes.servings = int(re.findall(r"\d+", found.text)[0])
    if wishes.servings is None:
        wishes.joining, wishes.portions = joining, _portions(found)
        wishes.servings = next(iter(wishes.portions.values()), None)
    sums = amounts(message)
    if len(set(sums)) == 1 and "each" not in wishes.signals:
        wishes.budget = sums[0]
    elif sums or foreign_money(message):
        wishes.signals.add("unclear_budget")
    wishes.conditions = list(dict.fromkeys(wishes.conditions))
    if any(mark.cue == "allergy" for mark in found.marks):
        wishes.signals.add("allergy")
    _read_rest(found, spans, wishes)
    return wishes


def _portions(found: Scan) -> dict[str, int]:
    """Each dish's head count, if every one is followed by its own."""
    dishes = [mark for mark in found.of("dish") if mark.cue not in UNWANTED]
    ends = [*(mark.start for mark in dishes[1:]), None]
    counts = {
        mark.key: head_count(found.text[mark.end : end]) for mark, end in zip(dishes, ends, strict=False)
    }
    stated = {dish: count for dish, count in counts.items() if count is not None}
    return stated if len(stated) == len(counts) > 1 else {}


def _is_weighed(found: Scan, mark: Mark) -> bool:
    quantity = PATTERNS["quantity_after"].match(found.text, mark.end)
    return bool(quantity and quantity["counter"])


def _read_condition(mark: Mark, wishes: Wishes) -> None:
    condition = Condition(mark.key)
    if condition == Condition.SPICY and mark.cue == "fine":
        wishes.lifted.append(Condition.NOT_SPICY)
    elif condition == Condition.SPICY and mark.cue in UNWANTED and mark.cue != "have":
        wishes.conditions.append(Condition.NOT_SPICY)
    elif condition == Condition.NOT_SPICY and mark.cue == "not":  # "not too spicy"
        wishes.conditions.append(condition)
    elif mark.cue in ("not", "remove", "instead") or (mark.cue == "avoid" and condition in PREFERENCES):
        wishes.lifted.append(condition)
    else:
        wishes.conditions.append(condition)


def _read_foods(found: Scan, wishes: Wishes, shop: Shop | None) -> list[Mark]:
    """Returns the foods that were put to use, and the quantities beside them."""
    foods = found.of("ingredient", "group")
    swapping = [mark for mark in foods if mark.cue == "swap"]
    leaving = [mark for mark in foods if mark.cue == "instead"] or swapping[:1]
    coming = [mark for mark in foods if mark.cue in ("", "add", "swap") and mark not in leaving]
    used: list[Mark] = []
    if len(leaving) == len(coming) == 1 and leaving[0].key != coming[0].key:
        wishes.replaced.append((found.words(leaving[0]), found.words(coming[0])))
        used += leaving + coming
    _keep_exceptions(foods, wishes)
    shopping = "buys" in wishes.signals and not found.of("dish", "condition")
    for mark in [mark for mark in foods if mark not in used]:
        word, condition = found.words(mark), family(mark)
        if mark.cue == "allergy" and condition:
            wishes.conditions.append(condition)
        elif mark.cue == "allergy":
            wishes.other_conditions.append(_worded(mark, word))
        elif mark.cue in UNWANTED:
            if condition and mark.cue == "avoid" and mark.key not in WORDS["allergens"]:
                wishes.conditions.append(condition)
            elif PATTERNS["never_eats"].search(mark.cued_by):
                wishes.other_conditions.append(_worded(mark, word))
            if mark.key == PANTRY:
                wishes.without.append(PANTRY)
            elif mark.kind == "group" and mark.key != "vegetarian" and condition and mark.cue != "have":
                wishes.conditions.append(condition)
            else:
                wishes.without.append(word)
                quantity = _quantity(found.text, mark, shop) if mark.cue == "remove" else None
                # In "두부 2개 양파 빼줘" the number before the onion is the tofu's.
                if quantity and (mark.cued_by.isascii() or quantity[0].start >= mark.end):
                    wishes.fewer.append(
                        Fewer(word=word, ingredient=mark.key, quantity=quantity[1], unit=quantity[2])
                    )
                    used.append(quantity[0])
        elif mark.cue == "fine":
            wishes.lifted += filter(None, [condition])
            wishes.allowed.append(mark.key)
        elif mark.kind == "group" or mark.cue == "asks":
            continue
        elif mark.cue == "keep":
            wishes.kept.append(mark.key)
        elif quantity := _quantity(found.text, mark, shop):
            span, number, unit = quantity
            wishes.items.append(Item(name=word, more=mark.cue == "add", quantity=number, unit=unit))
            used.append(span)
        elif mark.cue == "add":
            wishes.items.append(Item(name=word, more=True))
        elif shopping and not mark.cue:
            wishes.kept.append(mark.key)
        elif mark.cue == "swap":
            if not any(other.key == mark.key and other.cue == "swap" for other in used):
                wishes.swapped.append(word)
        elif not any(0 <= each.start - mark.end <= 2 for each in found.of("condition")):  # "된장 저염으로"
            continue
        used.append(mark)
    return used


def _keep_exceptions(foods: list[Mark], wishes: Wishes) -> None:
    """In "I have everything except tofu" and "no onions, but not the garlic", the last food is wanted."""
    for before, mark, after in zip([None, *foods], foods, [*foods[1:], None], strict=False):
        but_not = PATTERNS["but_not"].fullmatch(mark.cued_by)
        other = before if but_not else after if mark.cue == "instead" else None
        if other and other.cue == "allergy":  # "allergic to fish, not eggs" and "계란 말고 우유 알레르기"
            mark.cue = "fine"
        elif _EXCEPTION.search(mark.cued_by) and (
            "has_rest" in wishes.signals
            or (before and but_not and before.cue in UNWANTED)
            or (before and mark.cued_by.isascii() and before.cue == "have")
            or (before and mark.cued_by == before.cued_by and before.cue == "keep")
        ):
            mark.cue = "keep"
            if "has_rest" in wishes.signals or any(each.key == PANTRY for each in foods):
                wishes.excepted.append(mark.key)


def _worded(mark: Mark, food: str) -> str:
    """A condition for this food alone, so that each can be applied, reported and taken back by itself."""
    other = "unsafe" if mark.cue == "allergy" else "diet"
    kind = "allergy" if PATTERNS["allergy"].search(mark.cued_by) else other
    return WORDS["wording"][kind][_language(food)].format(food=food)


def _language(words: str) -> str:
    return "en" if words.isascii() else "ko"


def _quantity(text: str, mark: Mark, shop: Shop | None) -> tuple[Mark, int, Unit | None] | None:
    counted = bool(shop and mark.key in shop.counted)
    found = PATTERNS["quantity_after"].match(text, mark.end) or PATTERNS["quantity_before"].search(
        text, max(0, mark.start - 30), mark.start
    )
    if found is None:
        return None
    counter = found["counter"] or ""
    unit, factor = UNIT_WORDS.get(counter, (None if counter else Unit.EA, 1))
    if counted and counter in WORDS["trays"]:
        unit, factor = Unit.EA, int(WORDS["trays"][counter])
    number = float(found["number"]) * factor
    # "두부 2개" is two packs, but "달걀 10개" is ten eggs.
    unit = None if unit == Unit.EA and not counted else unit
    return (Mark("quantity", "", *found.span()), int(number), unit) if number.is_integer() else None


def _read_rest(found: Scan, used: list[Mark], wishes: Wishes) -> None:
    """A restriction that was not understood goes on the quote. Other strange words are mentioned once."""
    understood = [mark for mark in found.marks if mark.kind not in ("ingredient", "group")] + used
    signals = (each for pattern in _SIGNALS.values() for each in pattern.finditer(found.text))
    rest = struck(found.text, understood + [Mark("signal", "", *each.span()) for each in signals])
    unread = strange_words(rest)
    for cue in found.of("cue"):
        strange = cue.key in ("avoid", "remove") and any(word in _beside(found, cue) for word in unread)
        if strange or (cue.key == "allergy" and not allergies.objects(found, cue)):
            wishes.other_conditions.append(_clause(found, cue.start))
    wishes.other_conditions += [_clause(found, diet.start()) for diet in _DIET.finditer(found.text)]
    wishes.other_conditions = list(dict.fromkeys(wishes.other_conditions))
    wishes.unread = [word for word in unread if not any(word in each for each in wishes.other_conditions)]


def _beside(found: Scan, cue: Mark) -> str:
    """The three words on either side of a cue, within its clause."""
    before = re.split("[,.!?;]", found.text[: cue.start])[-1]
    after = re.split("[,.!?;]", found.text[cue.end :])[0]
    return " ".join(before.split()[-3:] + after.split()[:3])


def _clause(found: Scan, position: int) -> str:
    """The clause around a position, less a dish and head count that open it."""
    start, end = next(part.span() for part in re.finditer(r"[^,.!?;]+", found.text) if part.end() > position)
    dishes = [mark for mark in found.of("dish") if not mark.cue]
    opening = PATTERNS["opening"].match(struck(found.text, dishes), start, end)
    if opening and opening.end() <= position:
        start = opening.end() if found.text[opening.end() - 1] == " " else start
    return found.text[start:end].strip()[:120]
