"""What a message asks of the shop, and which of its words could not be read."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

from ....tools import Selector
from ....tools.domains.grocery import quoting
from ....tools.domains.grocery.menu import PREFERENCES, Condition, Unit
from ....tools.domains.grocery.names import ITEMS, WORDS, key, ruled_out, without_particle
from ....tools.domains.grocery.quote import Quote
from ....tools.domains.grocery.quoting import PANTRY, Pairs, Shop
from ....tools.domains.grocery.sheet_rows import UNIT_WORDS
from ... import Request
from ...reading import Names, Span, amounts, declined, foreign_money, lemma
from ...understanding.governing import LEFT_OUT, UNSAFE, UNWANTED, Items
from ...understanding.heads import heads_in, is_for_some
from ...understanding.items import Part, gap

_SORTS: dict[str, str] = dict.fromkeys(("dish", "special_diet", *Condition), "single")
_SORTS |= {"food": "listed", "group": "listed", Condition.SPICY: "trait"}
_FILLER = [word for word in (*WORDS["filler"]["words"], *ITEMS["qualifiers"]) if word.isascii()]
_EVERYDAY = {*_FILLER, *map(lemma, _FILLER), *WORDS["filler"]["stems"]}  # an example's words are not excused


class Wishes(BaseModel):
    dishes: dict[str, int | None] = {}  # each with its own head count, if it has one
    dropped: list[str] = []
    servings: int | None = None
    joining: int = 0
    budget: int | None = None
    conditions: list[Condition] = []
    other_conditions: list[str] = []
    lifted: list[str] = []  # conditions, and the words of foods that are said to be fine
    allergens: dict[str, str] = {}  # each food that is named in an allergy, with its family's condition
    cleared: list[str] = []  # those that are said to be fine
    children: bool = False
    without: list[str] = []
    unclear: list[str] = []  # those of `without` that stood beside words which were not read
    needed: list[str] = []
    edits: list[dict[str, Any]] = []
    signals: set[str] = set()
    unread: list[str] = []
    read: list[Span] = Field([], exclude=True)

    def definite(self) -> set[str]:
        stated = self.model_dump(exclude_defaults=True, exclude={"signals", "unread", "allergens", "cleared"})
        return {*stated, *self.signals & {"unclear_budget", "no_budget"}}


def read(request: Request, shop: Shop | None) -> Wishes:
    names = _catalogue(*((shop.dish_spellings, shop.ingredient_spellings) if shop else ((), ())))
    items = request.items(names, _SORTS, _EVERYDAY, after_allergy=bool(request.notes.get("after_allergy")))
    items.drop_told("dish")
    message, parts, said = request.message, items.parts, Wishes(signals=items.signals, read=items.settled)
    if any(p.is_a("place_order", "call_off") and declined(message.text, *p.span) for p in parts):
        said.signals.add("not_yet")
    left: list[Part] = []
    for part in items.things:
        # 삼겹살 is both a dish and a cut.
        alone = part.role in ("", "want") and not part.amount and sum(p.is_a("dish") for p in parts) == 1
        if part.is_a("dish") and part.role not in UNSAFE and (alone or not part.is_a("food")):
            _read_dish(part, said)
        elif not part.is_a("food", "group", "unknown", "dish"):
            _read_condition(items, part, said)
        elif not _read_food(items, part, shop, request.latest(Quote), said):
            left.append(part)
    said.other_conditions += [sentence[-120:] for sentence in items.unnamed_allergies()]
    said.signals |= {"allergic" for part in parts if part.role in UNSAFE}
    said.unread = [message.quote(span) for span in sorted(part.span for part in (*left, *items.unread))]
    _read_figures(items, said)
    return said


@lru_cache(maxsize=4)
def _catalogue(dishes: Pairs, ingredients: Pairs) -> Names[tuple[str, Any]]:
    spellings = defaultdict[Any, list[str]](list, {("group", k): each for k, each in WORDS["groups"].items()})
    spellings |= {("all", True): WORDS["groups"][PANTRY], ("unknown", False): list(WORDS["homonyms"])}
    for kind, pairs in (("dish", dishes), ("food", ingredients)):
        for spelling, name in pairs:
            spellings[kind, name].append(spelling)
    return Names(spellings)


def _read_dish(part: Part, said: Wishes) -> None:
    if part.role in UNWANTED:
        said.dropped.append(part.names["dish"])
    else:
        said.dishes[part.names["dish"]] = None
        said.signals |= {"another"} if part.role in ("add", "also") else set()


def _read_condition(items: Items, part: Part, said: Wishes) -> None:
    takes_back = part.role in ("not", "remove", "instead", "forget")
    if part.is_a("children"):
        said.children = part.role not in ("avoid", "remove")
        said.lifted += [] if said.children else [Condition.NOT_SPICY]
    if part.is_a("special_diet"):
        words = items.message.within(part.span)
        stated = part.text if takes_back else items.message.quote((words[0].start, words[-1].end))
        (said.lifted if takes_back else said.other_conditions).append(stated)
    for condition in filter(part.is_a, Condition):
        if condition == Condition.SPICY and part.role == "fine":
            said.lifted.append(Condition.NOT_SPICY)
        elif condition == Condition.SPICY and (part.role in UNWANTED or not part.names[condition]):
            said.conditions.append(Condition.NOT_SPICY)
            chilli = WORDS["chilli"]["en" if part.text.isascii() else "ko"]
            said.other_conditions += [ruled_out(chilli, "allergy")] * (part.role == "allergy")
        elif (takes_back or (part.role == "avoid" and condition in PREFERENCES)) and (
            condition != Condition.NOT_SPICY or part.role != "not"  # "not too spicy"
        ):
            said.lifted.append(condition)
        else:
            said.conditions.append(condition)


def _read_food(items: Items, part: Part, shop: Shop | None, quote: Quote | None, said: Wishes) -> bool:
    """False if nothing is made of it."""
    role, name, beside, swap = part.role, part.names.get("food", ""), items.beside(part), items.swap()
    word = without_particle(part.text) if part.is_a("unknown") else part.text
    group = None if name else part.names.get("group")
    families = WORDS["families"] | ({} if role in ("avoid", "never") else WORDS["allergens"])
    family = group or families.get(name)
    rule = [Condition(family)] if family and family != PANTRY else []
    amount = _amount(part, shop, quote)
    left = quote.holds(name, amount["unit"]) - amount["quantity"] if quote and amount else 0
    if role in UNSAFE:
        said.conditions += rule
        said.allergens |= {name or key(word): family for family in rule}
        said.other_conditions += [] if rule else [ruled_out(word, role)]
    elif role in ("fine", "forget"):
        said.lifted += [*rule, word]
        said.cleared += [name or key(word)] * bool(rule and key(word) not in WORDS["wholes"])
        if quote and not beside:
            said.needed += [note.name for note in quote.noted("removed") if note.name == name]
    elif role == "essential" or (role == "keep" and quote and not (said.dishes or quote.has_had(name))):
        said.signals.add("show")
    elif role == "swap" and name and not (swap or amount) and (not beside or items.wanted_for(part)):
        _read_product(items, part, said)
    elif (beside and role not in (*UNWANTED, "have_rest")) or (
        "allergy" in said.signals and not (role or amount)
    ):
        # It may be an allergy in words that we do not know. An order for it is only not carried out.
        if role == "asks" or items.is_ordered(part) or (not role and is_for_some(items, part)):
            return False
        said.without.append(word)
        said.unclear.append(word)
    elif part in swap and all(each.is_a("food") for each in swap):
        said.edits += [quoting.replace_ingredient.step(old=word, new=swap[1].text)] * (part is swap[0])
        said.edits += [quoting.set_quantity.step(name=word, **amount)] if amount else []
    elif role == "remove" and left > 0:
        said.edits.append(quoting.set_quantity.step(name=word, quantity=left, unit=amount["unit"]))
    elif role in LEFT_OUT:
        diet = role in ("avoid", "never") or (group and role in UNWANTED)
        said.conditions += rule if diet else []
        lasts = (role == "never" and not rule) or part.is_a("unknown")
        said.other_conditions += [ruled_out(word, "never" if role == "never" else "avoid")] * lasts
        said.without += [PANTRY] if group == PANTRY else [] if group and diet else [word]
    elif group or role == "asks" or (part.amount and not amount):
        return False
    elif amount or role in ("add", "also"):
        is_total = role not in ("add", "also") or bool(part.amount and part.amount.is_a("total"))
        tool = quoting.set_quantity if is_total and (quote or said.dishes) else quoting.add_item
        said.edits.append(tool.step(name=word, **amount))
    elif role:
        said.needed.append(name)
        if said.signals & {"have_rest", *["only"] * bool(said.dishes)} and not items.of("have_rest"):
            said.without += [quoting.EVERYTHING]
    else:  # "된장 저염으로" is said of the basket
        return any(each.is_a(*PREFERENCES) and not gap(items.message, part, each) for each in items.things)
    return True


def _read_product(items: Items, food: Part, said: Wishes) -> None:
    """Offer the food's other products, or take the one that the message describes."""
    if "swaps" not in said.signals or food.names != items.of("swap")[0].names:
        said.signals.add("swaps")
        said.edits.append(quoting.find_products.step(name=food.text))
        if words := items.take(items.wanted_for(food)):
            said.edits.append(quoting.swap_product.step(product=Selector(words=words[:200])))


def _amount(food: Part, shop: Shop | None, quote: Quote | None) -> dict[str, Any]:
    """ "두부 2개" is two packs, but "달걀 10개" is ten eggs."""
    if not (food.amount and shop and food.is_a("food")):
        return {}
    counter, counted = food.amount, food.names["food"] in shop.counted
    unit, factor = UNIT_WORDS.get(counter.unit or "ea", (None, int(counter.unit not in ITEMS["measures"])))
    if counter.unit == "times":
        factor = quote.holds(food.names["food"]) if quote else 0
    elif counted and counter.text in WORDS["trays"]:
        unit, factor = Unit.EA, WORDS["trays"][counter.text]
    number, unit = float(counter.number) * float(factor), None if unit == Unit.EA and not counted else unit
    return {"quantity": int(number), "unit": unit} if number.is_integer() and factor else {}


def _read_figures(items: Items, said: Wishes) -> None:
    dishes = [part for part in items.things if part.names.get("dish") in said.dishes]
    heads = heads_in(items, dishes, is_bare=not (said.definite() or said.unread))
    said.servings, said.joining, said.unread = heads.total, heads.joining, said.unread + heads.spare
    said.dishes |= {dish.names["dish"]: count for dish, count in heads.each.items()}
    sums = set(amounts(items.message.typed))
    if len(sums) == 1 and not said.signals & {"each", "doubt"}:
        said.budget = min(sums)
    elif sums or foreign_money(items.message.typed):
        said.signals.add("unclear_budget")
    unknown = (part for part in items.unread if part.is_a("unknown") and not part.role)
    if "change" not in said.signals and any(is_for_some(items, part) for part in unknown):
        said.signals.add("unknown_dish")
