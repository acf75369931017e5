"""What a message asks of the shop, and which of its words could not be read."""

from typing import Any

from pydantic import BaseModel, Field

from ....tools import Selector
from ....tools.domains.grocery import quoting
from ....tools.domains.grocery.allergens import rules_for
from ....tools.domains.grocery.menu import PREFERENCES, Condition
from ....tools.domains.grocery.names import WORDS, key, ruled_out, without_particle
from ....tools.domains.grocery.quantities import quantity
from ....tools.domains.grocery.quote import Basket, Quote
from ....tools.domains.grocery.quoting import PANTRY, Shop
from ....tools.domains.grocery.spellings import FILLER, SORTS, spellings
from ... import Request
from ...reading import Span, lemma
from ...understanding.correcting import corrected_amount
from ...understanding.governing import LEFT_OUT, UNSAFE, UNWANTED, Items
from ...understanding.heads import budget_in, heads_in, is_for_some
from ...understanding.items import Part, gap
from ...understanding.names import indexed

_EVERYDAY = {*FILLER, *map(lemma, FILLER), *WORDS["filler"]["stems"]}  # an example's words are not excused


class Wishes(BaseModel):
    dishes: dict[str, int | None] = {}  # each with its own head count, if it has one
    dropped: list[str] = []
    displaced: list[str] = []  # the dishes that go although the message does not name them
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
    doubted: list[str] = []  # every food that did, even if the basket does not have it
    needed: list[str] = []
    held: list[str] = []  # those of them that the basket has already
    edits: list[dict[str, Any]] = []
    signals: set[str] = set()
    unread: list[str] = []
    counted: list[Any] = Field(default=[], exclude=True)  # the food last given an amount, and in what terms
    read: list[Span] = Field(default=[], exclude=True)

    def definite(self) -> set[str]:
        stated = self.model_dump(exclude_defaults=True, exclude={"signals", "unread", "allergens", "cleared"})
        return {*stated, *self.signals & {"unclear_budget", "no_budget"}}


def read(request: Request, shop: Shop | None) -> Wishes:
    names = indexed(spellings(shop))
    quote, after_allergy = request.latest(Quote), bool(request.notes.get("after_allergy"))
    items = request.items(names, SORTS, _EVERYDAY, after_allergy=after_allergy, shown=quote and quote.names)
    items.drop_told("dish")
    parts, said = items.parts, Wishes(signals=items.signals)
    said.signals |= {"not_yet"} if items.declines("place_order", "call_off") else set()
    said.signals -= {"place_order"} if items.governs("place_order") else set()
    left: list[Part] = []
    for part in items.things:
        # 삼겹살 is both a dish and a cut.
        alone = part.role in ("", "want") and not part.amount and sum(p.is_a("dish") for p in parts) == 1
        is_dish = not part.is_a("food") or (alone and part not in items.swap())
        if part.is_a("dish") and part.role not in UNSAFE and is_dish:
            _read_dish(items, part, quote, said)
        elif not part.is_a("food", "group", "unknown", "dish"):
            _read_condition(items, part, said)
        elif not _read_food(items, part, shop, quote, said):
            left.append(part)
    said.other_conditions += [sentence[-120:] for sentence in items.unnamed_allergies()]
    said.signals |= {"allergic" for part in parts if part.role in UNSAFE}
    if items.takes_back and quote and len(quote.basket.without) == 1:
        said.needed += quote.basket.without
    name, word, had, *earlier = counted = request.notes.get("amount") or ["", "", {}]
    new = corrected_amount(items, *earlier) if quote and earlier and not budget_in(items)[0] else None
    if new and (amount := quantity(shop, quote, name, new.number, new.text, new.unit)):
        amount["quantity"] += had.get(str(amount["unit"]), 0)
        said.edits, said.counted = [quoting.set_quantity.step(name=word, **amount)], counted
    _read_figures(items, left, quote.basket if quote else Basket(), said)
    return said


def _read_dish(items: Items, part: Part, quote: Quote | None, said: Wishes) -> None:
    name, counted = part.names["dish"], any(each.is_a("number") and not each.role for each in items.parts)
    among = quote and ("dish", name) in quote.names and len(quote.basket.dishes) > 1
    if part.role in (*UNWANTED, "forget") or items.is_declined(part):
        said.dropped.append(name)
    elif counted or not part.is_a("short") or items.is_alone(part):  # "add ham to the stew" changes no dish
        said.dishes[name] = None
        resized = any(each.is_a("total") for each in items.parts)  # "찌개만 4인분으로" limits the change
        stays = (among or part.is_a("short")) and (resized or not items.is_alone(part))
        said.signals |= {"another"} if stays or items.is_additive(part) else set()
        said.signals |= {"rethink"} if among else set()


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
    word = name if part.is_a("short") and role not in (*UNSAFE, "never") else word
    group = None if name else part.names.get("group")
    is_held = quote and (quote.holds(name) or quote.buys(word))
    is_new = quote and not (is_held or quote.basket.without)  # so "상추도요" cannot mean "nor lettuce"
    role = "remove" if role == "forget" and quote and is_held and not quote.basket.other_conditions else role
    rule = rules_for(name, group, word, is_taste=role in UNWANTED and role not in UNSAFE)
    counter = part.amount
    amount = quantity(shop, quote, name, counter.number, counter.text, counter.unit) if counter else {}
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
    elif items.is_doubtful(part):  # it may be an allergy in words that we do not know
        if not items.may_harm(part) or (not role and is_for_some(items, part)):
            return False
        said.doubted.append(word)
        if not (name and quote) or is_held or any(each.is_a("dish") for each in items.things):
            said.without, said.unclear = [*said.without, word], [*said.unclear, word]
    elif part in swap and all(each.is_a("food") for each in swap):
        said.edits += [quoting.replace_ingredient.step(old=word, new=swap[1].text)] * (part is swap[0])
        said.edits += [quoting.set_quantity.step(name=word, **amount)] if amount else []
    elif role == "remove" and left > 0:
        said.edits.append(quoting.set_quantity.step(name=word, quantity=left, unit=amount["unit"]))
    elif role in LEFT_OUT:
        diet = rule and (role in ("avoid", "never") or (group and role in UNWANTED))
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
        unit = amount.get("unit")
        had = {str(unit): quote.holds(name, unit)} if quote and not is_total else {}
        said.counted = [name, word, had, float(counter.number), counter.text] if counter else said.counted
    elif role or (is_new and items.is_additive(part)) or (not quote and items.is_bare_list):
        said.needed.append(name)
        limits = "only" in said.signals and (said.dishes or is_held)
        if (limits or "have_rest" in said.signals) and not items.of("have_rest"):
            said.without += [quoting.EVERYTHING]
        elif quote and quote.holds(name) and not (said.dishes or items.of("have_rest", "have")):
            said.held.append(word)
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


def _read_figures(items: Items, left: list[Part], basket: Basket, said: Wishes) -> None:
    dishes = [part for part in items.things if part.names.get("dish") in said.dishes]
    budget, is_unclear = budget_in(items, basket.budget)
    heads = heads_in(
        items, dishes, is_bare=not (said.definite() or items.quoted(left)), is_counted=bool(basket.dishes)
    )
    said.servings, said.joining = heads.total, heads.joining
    said.unread = items.quoted(left) + heads.spare + items.postponing("place_order")
    said.dishes |= {dish.names["dish"]: count for dish, count in heads.each.items()}
    said.budget, said.read = budget, items.settled
    unknown_dish = heads.of_unknown and "change" not in said.signals
    doubts = {"unclear_budget": is_unclear, "unclear_count": heads.is_unclear, "unknown_dish": unknown_dish}
    said.signals.update(filter(doubts.get, doubts))


def add_missed_allergies(request: Request, shop: Shop | None, said: Wishes) -> int:
    """Add those of an emergency or a handover, and give the last turn that has been read for them."""
    missed = request.missed(last := request.notes.get("missed", 0))
    for told in (each for old in missed.values() if "allergic" in (each := read(old, shop)).signals):
        said.conditions += [each for each in told.conditions if each in told.allergens.values()]
        said.other_conditions += [each for each in told.other_conditions if not each.endswith("?")]
        said.allergens |= told.allergens
    return max(missed, default=last)
