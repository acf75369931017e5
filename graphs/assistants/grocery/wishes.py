"""What a message asks of the shop, and which of its words could not be read."""

from itertools import pairwise
from typing import Any

from pydantic import BaseModel

from ....tools.domains.grocery import quoting
from ....tools.domains.grocery.menu import PREFERENCES, Condition, Unit
from ....tools.domains.grocery.names import WORDS, ruled_out, without_particle
from ....tools.domains.grocery.quote import Quote
from ....tools.domains.grocery.quoting import PANTRY, Shop
from ....tools.domains.grocery.sheet_rows import UNIT_WORDS
from ... import Request
from ...reading import amounts, declined, foreign_money, head_change, head_count
from ...understanding.message import Message
from .parts import FOODS, THINGS, Part, is_noun, parts_of
from .roles import UNSAFE, UNWANTED, assign, gap

_LEFT_OUT = (*UNWANTED, "have", "have_rest")


class Wishes(BaseModel):
    dishes: dict[str, int | None] = {}  # each with its own head count, if it has one
    dropped: list[str] = []
    servings: int | None = None
    joining: int = 0
    budget: int | None = None
    conditions: list[Condition] = []
    other_conditions: list[str] = []
    lifted: list[str] = []  # conditions, and the words of foods that are said to be fine
    children: bool = False
    without: list[str] = []
    unclear: list[str] = []  # those of `without` that stood beside words which were not read
    needed: list[str] = []
    edits: list[dict[str, Any]] = []
    signals: set[str] = set()
    unread: list[str] = []

    def definite(self) -> set[str]:
        stated = self.model_dump(exclude_defaults=True, exclude={"signals", "unread"})
        return {*stated, *self.signals & {"unclear_budget", "no_budget"}}


def read(request: Request, shop: Shop | None) -> Wishes:
    message, parts = request.message, parts_of(request, shop)
    assign(message, parts, after_allergy=bool(request.notes.get("after_allergy")))
    things = [p for p in parts if p.is_a(*THINGS) and (p.role in UNSAFE or p.names.get("unknown", True))]
    things = [p for p in things if p.role or p.is_a("children") or not message.inside_value(p.span)]
    said = Wishes(signals={name for part in parts if part not in things for name in part.names})
    if any(p.is_a("place_order", "call_off") and declined(message.text, *p.span) for p in parts):
        said.signals.add("not_yet")
    strange = _strange(message, parts, things)
    for part in (part for part in things if part not in strange):
        # 삼겹살 is both a dish and a cut.
        alone = part.role in ("", "want") and not part.amount and sum(p.is_a("dish") for p in parts) == 1
        if part.is_a("dish") and part.role not in UNSAFE and (alone or not part.is_a("food")):
            _read_dish(part, said)
        elif not part.is_a(*FOODS, "unknown", "dish"):
            _read_condition(message, part, said)
        elif not _read_food(request, shop, part, things, strange, said):
            said.unread.append(message.quote(part.span))
    for cue in (p for p in parts if p.role in UNSAFE and p not in things):
        if not any(thing.cue is cue and not thing.is_a("children") for thing in things):
            words = [*message.before(cue.span), *message.within(cue.span), *message.after(cue.span)]
            said.other_conditions.append(message.quote((min(w.start for w in words), words[-1].end))[-120:])
    said.signals |= {"allergic" for part in parts if part.role in UNSAFE}
    said.unread += [message.quote(part.span) for part in strange]
    _read_numbers(message, parts, said)
    return said


def _strange(message: Message, parts: list[Part], things: list[Part]) -> list[Part]:
    """Unknown words, and each cue that could turn the message round but is said of nothing."""
    used = (*UNSAFE, "never", "avoid", "remove", "fine", "forget")
    found = [part for part in things if part.is_a("unknown") and part.role not in used]
    leaves_out = any(thing.role in _LEFT_OUT for thing in things)
    turning = ("not", "keep", "avoid") if leaves_out else ("not", "never", "avoid", "remove")
    corrects = any(not tag.wanted for tag in message.values) or head_change(message.typed)[0]
    for part in (p for p in parts if p not in things and not any(thing.cue is p for thing in things)):
        answers = part.span[0] == 0 and message.text[part.span[1] :].startswith((",", " wait"))
        found += [part] * (part.is_a("doubt") or (part.role in turning and not (answers or corrects)))
    return sorted(found, key=lambda part: part.span)


def _read_dish(part: Part, said: Wishes) -> None:
    if part.role in UNWANTED:
        said.dropped.append(part.names["dish"])
    else:
        said.dishes[part.names["dish"]] = None
        said.signals |= {"another"} if part.role in ("add", "also") else set()


def _read_condition(message: Message, part: Part, said: Wishes) -> None:
    takes_back = part.role in ("not", "remove", "instead", "forget")
    if part.is_a("children"):
        said.children = part.role not in ("avoid", "remove")
        said.lifted += [] if said.children else [Condition.NOT_SPICY]
    if part.is_a("special_diet"):
        words = message.within(part.span)
        stated = part.text if takes_back else message.quote((words[0].start, words[-1].end))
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


def _read_food(
    request: Request, shop: Shop | None, part: Part, things: list[Part], strange: list[Part], said: Wishes
) -> bool:
    """False if nothing is made of it."""
    message, quote, role, name = request.message, request.latest(Quote), part.role, part.names.get("food", "")
    word = without_particle(part.text) if part.is_a("unknown") else part.text
    group = None if name else part.names.get("group")
    families = WORDS["families"] | ({} if role in ("avoid", "never") else WORDS["allergens"])
    family = group or families.get(name)
    rule = [Condition(family)] if family and family != PANTRY else []
    amount = _amount(part, shop)
    left = _held(quote, name, amount["unit"]) - amount["quantity"] if amount and quote else 0
    foods = [each for each in things if each.is_a("food")]
    old = next((each for each in foods if each.role == "instead"), None)
    old = old or next((each for each in foods if each.role == "swap"), None)
    new = [each for each in foods if each.role in ("", "add", "swap", "want") and each is not old]
    apart = {",", "but", ".", *(each.cue.text for each in things if each.cue and each.cue is not part.cue)}
    beside = [each for each in strange if not role or apart.isdisjoint(gap(message, each, part))]
    if role in UNSAFE:
        said.conditions += rule
        said.other_conditions += [] if rule else [ruled_out(word, role)]
    elif role in ("fine", "forget"):
        said.lifted += [*rule, word]
        if quote and not beside:
            said.needed += [note.name for note in quote.noted("removed") if note.name == name]
    elif (beside and role not in (*UNWANTED, "have_rest")) or (
        "allergy" in said.signals and not (role or amount)
    ):
        # It may be an allergy in words that we do not know. An order for it is only not carried out.
        if (
            (amount and role != "have")
            or role == "asks"
            or (role == "add" and not any(gap(message, e, part) for e in beside))
        ):
            return False
        said.without.append(word)
        said.unclear.append(word)
    elif old and len(new) == 1 and part in (old, *new) and old.names != new[0].names and not old.amount:
        said.edits += [quoting.replace_ingredient.step(old=old.text, new=new[0].text)] * (part is old)
        said.edits += [quoting.set_quantity.step(name=word, **amount)] if amount else []
    elif role == "remove" and left > 0:
        said.edits.append(quoting.set_quantity.step(name=word, quantity=left, unit=amount["unit"]))
    elif role in _LEFT_OUT:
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
    elif role == "swap":
        said.signals.add("swaps")
        said.edits.append(quoting.find_products.step(name=word))
    elif role:
        said.needed.append(name)
        if "have_rest" in said.signals and not any(each.role == "have_rest" for each in things):
            said.without += [quoting.EVERYTHING]
    else:  # "된장 저염으로" is said of the basket
        return any(each.is_a(*PREFERENCES) and not gap(message, part, each) for each in things)
    return True


def _amount(food: Part, shop: Shop | None) -> dict[str, Any]:
    """ "두부 2개" is two packs, but "달걀 10개" is ten eggs."""
    if not (food.amount and shop):
        return {}
    counter, counted = food.amount.text, food.names["food"] in shop.counted
    unit, factor = UNIT_WORDS.get(counter, (None if counter else Unit.EA, 1))
    if counted and counter in WORDS["trays"]:
        unit, factor = Unit.EA, WORDS["trays"][counter]
    number = float(food.amount.names["number"].value) * float(factor)
    unit = None if unit == Unit.EA and not counted else unit
    return {"quantity": int(number), "unit": unit} if number.is_integer() else {}


def _held(quote: Quote, ingredient: str, unit: Unit | None) -> int:
    lines = [line for line in quote.lines if line.ingredient == ingredient]
    return int(sum(line.quantity * (line.size * (line.unit == unit) if unit else 1) for line in lines))


def _read_numbers(message: Message, parts: list[Part], said: Wishes) -> None:
    text, sums = message.typed.replace(": ", ", "), set(amounts(message.typed))
    for part in parts:
        if part.is_a("children") and part.cue and part.role == "have":  # "I have 3 kids" is no head count
            ends = *part.cue.span, *part.span
            text = text.replace(message.quote((min(ends), max(ends))), ";")
    said.joining, said.servings = head_change(text)[0], head_count(text)
    numbers = [p for p in parts if p.is_a("number") and not p.role and p.names["number"].wanted]
    dishes = [part for part in parts if part.names.get("dish") in said.dishes]
    if len(dishes) > 1 and said.servings is None:
        for dish, end in zip(dishes, [*(part.span[0] for part in dishes[1:]), None], strict=True):
            said.dishes[dish.names["dish"]] = head_count(message.text[dish.span[1] : end])
        said.servings = next(iter(said.dishes.values())) if all(said.dishes.values()) else None
    elif dishes and said.joining > 0 and said.servings is None:  # "불고기 2인분 추가" is a dish for two
        said.servings, said.joining = said.joining, 0
    elif said.servings is None and len(numbers) == 1 and not (said.definite() or said.unread or sums):
        value = numbers[0].names["number"].value  # "make it 6"
        if not numbers[0].text and value in range(1000):
            said.joining, said.servings = (int(value), None) if "add" in said.signals else (0, int(value))
    elif said.servings is None:
        said.servings = next((tag.value for tag in message.values if tag.kind == "people"), None)
    if len(sums) == 1 and not said.signals & {"each", "doubt"}:
        said.budget = min(sums)
    elif sums or foreign_money(text):
        said.signals.add("unclear_budget")
    most = max(said.servings or 0, abs(said.joining), *(count or 0 for count in said.dishes.values()))
    said.unread += [message.quote(p.span) for p in numbers if not sums and p.names["number"].value > most]
    # "라자냐 4인분" names a dish that the shop lacks, but "생각해보니 6명이네요" does not.
    for part, count in pairwise(parts):
        if part.names.get("unknown") and not part.role and count in numbers and is_noun(part.text):
            slot = gap(message, part, count) == ["for"] * part.text.isascii()
            said.signals |= {"unknown_dish"} if slot and "change" not in said.signals else set()
