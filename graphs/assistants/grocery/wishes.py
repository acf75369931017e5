"""What a message asks of the shop, as far as that can be read for certain, and which words could not be."""

import re

from pydantic import BaseModel

from ....tools.domains.grocery.menu import PREFERENCES, Condition, Unit
from ....tools.domains.grocery.quoting import PANTRY, Shop
from ....tools.domains.grocery.rows import UNIT_WORDS
from ...reading import amounts, either, foreign_money, head_change, head_count
from .scan import READ, WORDS, Mark, Scan, is_filler, scan, struck

UNWANTED = ("allergy", "avoid", "not", "remove", "have", "instead")
_RESTRICTS = ("allergy", "avoid", "remove")
_COUNTER = either([*UNIT_WORDS, *WORDS["packs"]])
_NUMBER = rf"(?<![\d.])(?P<number>-?\d{{1,6}}(?:\.\d+)?) ?(?P<counter>{_COUNTER})?"
_AFTER = re.compile(
    rf"[을를은는도만]? ?(?:to |x ?|×)?{_NUMBER}(?(counter)|"
    r"(?=$|[,.!]| (?!\d|people|of us|won|serv|명|인|원)|로))"
)
_BEFORE = re.compile(rf"(?<!for )(?<!under ){_NUMBER} ?(?:more |extra )?(?:{_COUNTER} )?(?:of )?(?:the )?$")
_SIGNALS = {name: re.compile(either(words)) for name, words in WORDS["signals"].items()}
_DIET, _LASTING, _EXCEPTION = (re.compile(either(WORDS[name])) for name in ("diets", "lasting", "exceptions"))
_OPENING = re.compile(rf"\s*{READ}+ ?(?:for )?(?:\d+ ?(?:인분|명|people)? )?")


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
        return self.model_copy(
            update={
                "dishes": [dish for dish in dict.fromkeys(dishes) if dish not in self.dropped_dishes],
                "servings": earlier.servings if self.servings is None else self.servings,
                "portions": self.portions or (earlier.portions if self.servings is None else {}),
                "budget": earlier.budget
                if self.budget is None and "no_budget" not in self.signals
                else self.budget,
                "conditions": [each for each in earlier.conditions if each not in gone] + self.conditions,
                "children": (earlier.children or self.children) and Condition.NOT_SPICY not in self.lifted,
                **{
                    name: getattr(earlier, name) + getattr(self, name)
                    for name in ("other_conditions", "without", "excepted", "items", "replaced")
                },
            }
        )


def read(message: str, shop: Shop | None) -> Wishes:
    found = scan(message, shop)
    # "2인분 추가" is two more servings, but "불고기 2인분 추가" is another dish for two.
    joining, rest = head_change(message)
    if joining and not re.search(rf"{READ}도? ?\d+ ?인분", struck(found.text, found.of("dish"))):
        message, found = rest, scan(rest, shop)
    elif joining:
        joining, message = 0, f"{joining}인분 {rest}"
    signals = {name for name, pattern in _SIGNALS.items() if pattern.search(found.text)}
    wishes = Wishes(signals=signals | {mark.key for mark in found.of("cue")})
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
    spans = _read_foods(found, wishes, shop)
    # Neither "2 packs" nor "I have 3 kids" is a head count.
    other = [span for span in spans if span.kind == "quantity"]
    other += [mark for mark in found.of("children") if mark.cue == "have"]
    wishes.servings = head_count((struck(found.text, other) if other else message).replace(": ", ", "))
    if wishes.servings is None and not spans and re.fullmatch(WORDS["bare_count"], found.text):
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
    quantity = _AFTER.match(found.text, mark.end)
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
    leaving = [mark for mark in foods if mark.cue == "instead"] or [
        mark for mark in foods if mark.cue == "swap"
    ][:1]
    coming = [mark for mark in foods if mark.cue in ("", "add", "swap") and mark not in leaving]
    used: list[Mark] = []
    if len(leaving) == len(coming) == 1 and leaving[0].key != coming[0].key:
        wishes.replaced.append((found.words(leaving[0]), found.words(coming[0])))
        used += leaving + coming
    _keep_exceptions(foods, wishes)
    shopping = "buys" in wishes.signals and not found.of("dish", "condition")
    for mark in [mark for mark in foods if mark not in used]:
        word = found.words(mark)
        condition = _condition_against(mark)
        if mark.cue in UNWANTED:
            if condition and (
                mark.cue == "allergy" or (mark.cue == "avoid" and mark.key not in WORDS["allergens"])
            ):
                wishes.conditions.append(condition)
            elif mark.cue == "allergy" or (not condition and _LASTING.fullmatch(mark.cued_by)):
                # It can be left out, but sauces cannot be checked for it.
                wishes.other_conditions.append(_clause(found, mark.start))
                wishes.without += _made_from(mark.key, shop)
            if mark.key == PANTRY:
                wishes.without.append(PANTRY)
            elif mark.kind == "group" and mark.key != "vegetarian" and condition and mark.cue != "have":
                wishes.conditions.append(condition)
            elif mark.cue != "allergy" or not condition:
                wishes.without.append(word)
                quantity = _quantity(found.text, mark, shop) if mark.cue == "remove" else None
                # In "두부 2개 양파 빼줘" the number before the onion is the tofu's.
                if quantity and (mark.cued_by.isascii() or quantity[0].start >= mark.end):
                    wishes.fewer.append(
                        Fewer(word=word, ingredient=mark.key, quantity=quantity[1], unit=quantity[2])
                    )
                    used.append(quantity[0])
        elif mark.cue == "fine" and condition:
            wishes.lifted.append(condition)
        elif mark.kind == "group" or mark.cue == "asks":
            continue
        elif mark.cue in ("keep", "fine"):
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
    for before, mark in zip([None, *foods], foods, strict=False):
        if _EXCEPTION.search(mark.cued_by) and (
            "has_rest" in wishes.signals
            or (before and mark.cued_by == "but not" and before.cue in UNWANTED)
            or (before and mark.cued_by.isascii() and before.cue == "have")
            or (before and mark.cued_by == before.cued_by and before.cue == "keep")
        ):
            mark.cue = "keep"
            if "has_rest" in wishes.signals or any(each.key == PANTRY for each in foods):
                wishes.excepted.append(mark.key)


def _condition_against(mark: Mark) -> Condition | None:
    key = mark.key if mark.kind == "group" else (WORDS["allergens"] | WORDS["families"]).get(mark.key)
    return None if key in (None, PANTRY) else Condition(key)


def _made_from(name: str, shop: Shop | None) -> list[str]:
    """The ingredients that hold this one's name in their own, as sesame oil does."""
    spellings = shop.ingredient_spellings if shop else ()
    own = re.compile(either(spelling for spelling, meant in spellings if meant == name and len(spelling) > 1))
    return [meant for spelling, meant in spellings if any(own.findall(spelling))]


def _quantity(text: str, mark: Mark, shop: Shop | None) -> tuple[Mark, int, Unit | None] | None:
    counted = bool(shop and mark.key in shop.counted)
    found = _AFTER.match(text, mark.end) or _BEFORE.search(text, max(0, mark.start - 30), mark.start)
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
    for word in re.finditer(rf"(?<![\w{READ}'])[^\W\d_][\w']*", rest):
        if not is_filler(word[0]):
            wishes.unread.append(word[0])
    for cue in (cue for cue in found.of("cue") if cue.key in _RESTRICTS):
        near = _clause(found, cue.start)
        objects = [mark for mark in found.marks if mark.cue == cue.key and found.words(mark) in near]
        beside = near if cue.key == "allergy" else _beside(found, cue)
        if any(word in beside for word in wishes.unread) or (cue.key == "allergy" and not objects):
            wishes.other_conditions.append(near)
    wishes.other_conditions += [_clause(found, diet.start()) for diet in _DIET.finditer(found.text)]
    wishes.other_conditions = list(dict.fromkeys(wishes.other_conditions))
    wishes.unread = [
        word for word in wishes.unread if not any(word in each for each in wishes.other_conditions)
    ]


def _beside(found: Scan, cue: Mark) -> str:
    """The three words on either side of a cue, within its clause."""
    before, after = (
        re.split("[,.!?;]", found.text[: cue.start])[-1],
        re.split("[,.!?;]", found.text[cue.end :])[0],
    )
    return " ".join(before.split()[-3:] + after.split()[:3])


def _clause(found: Scan, position: int) -> str:
    """The clause around a position, less a dish and head count that open it."""
    start, end = next(part.span() for part in re.finditer(r"[^,.!?;]+", found.text) if part.end() > position)
    dishes = [mark for mark in found.of("dish") if not mark.cue]
    if (opening := _OPENING.match(struck(found.text, dishes), start, end)) and opening.end() <= position:
        start = opening.end() if found.text[opening.end() - 1] == " " else start
    return found.text[start:end].strip()[:120]
