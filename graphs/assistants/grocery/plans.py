"""What each intent does with no model."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rapidfuzz import fuzz, process

from ....tools import Offer, Selector, where
from ....tools.domains.grocery import quoting
from ....tools.domains.grocery.menu import MAX_BUDGET, MAX_SERVINGS, TASTES, Condition
from ....tools.domains.grocery.orders import cancel_order, checkout, list_orders
from ....tools.domains.grocery.quote import Basket, Quote
from ....tools.domains.grocery.quoting import Shop
from ... import Proposal, Request
from .retraction import retraction
from .wishes import Fewer, Wishes, read

Step = dict[str, Any]
DISHES_OFFERED = 6
COUNTS_OFFERED = 4  # from 1, so that a choice's number is its head count


def shop(request: Request) -> Proposal | None:
    store = next(iter(request.catalogue(Shop)), None)
    quote = request.latest(Quote)
    basket, earlier = quote.basket if quote else Basket(), _waiting(request)
    rules = _rules([*basket.conditions, *earlier.conditions])
    other = [*basket.other_conditions, *earlier.other_conditions]
    undone = retraction(request.text, [*rules, *other], store)
    said = read(undone.rest, store, after_allergy=bool(request.notes.get("after_allergy")))
    about_basket = bool(said.signals & {"checkout", "show"}) and not said.definite()

    # In "allergic to shrimp, but fish is fine", one keyword covers both, so it stays.
    doubted = {*undone.whole, *said.lifted} - {*said.conditions, *said.other_conditions}
    lift = {
        "conditions": [each for each in rules if each in doubted],
        "other_conditions": [each for each in dict.fromkeys(other) if each in doubted],
    }
    said.lifted = [each for each in said.lifted if each in TASTES]
    said.conditions = list(dict.fromkeys([*earlier.conditions, *said.conditions]))
    said.other_conditions = list(dict.fromkeys([*earlier.other_conditions, *said.other_conditions]))
    proposal = _shop(request, store, said, about_basket=about_basket)
    if any(lift.values()):
        proposal = _asking_first(proposal, said, quoting.lift_conditions.step(**lift))
    return proposal and _holding(request, proposal, said)


def _waiting(request: Request) -> Wishes:
    """The allergies and diets that no quote has taken in yet. Its next change applies them."""
    waiting = request.notes.get("waiting")
    return Wishes(**waiting["wishes"] if waiting and waiting["quote"] == _version(request) else {})


def _holding(request: Request, proposal: Proposal, said: Wishes) -> Proposal:
    """Keep allergies and diets waiting, whatever is asked or refused before the quote next changes."""
    earlier = _waiting(request)
    wishes = {
        "conditions": _rules(earlier.conditions + said.conditions),
        "other_conditions": list(dict.fromkeys(earlier.other_conditions + said.other_conditions)),
    }
    notes = {
        "waiting": {"quote": _version(request), "wishes": wishes},
        "after_allergy": "allergy" in said.signals,
    }
    return replace(proposal, notes={**proposal.notes, **notes})


def _version(request: Request) -> str | None:
    return (quote := request.latest(Quote)) and f"{quote.id}/{quote.version}"


def _rules(conditions: list[Condition]) -> list[Condition]:
    return [each for each in dict.fromkeys(conditions) if each not in TASTES]


def _asking_first(proposal: Proposal | None, said: Wishes, lift: Step) -> Proposal:
    """New conditions apply at once. Other edits wait for the answer, since they may need the food back."""
    if not (proposal and proposal.steps):
        proposal = Proposal(list(_conditions(said)), notes=proposal.notes if proposal else {})
    steps = [step for step in proposal.steps if step["tool"] != quoting.show_quote.name]
    first = [step for step in steps if step["tool"] in (quoting.make_quote.name, quoting.set_conditions.name)]
    return replace(proposal, steps=[*first, lift, *(step for step in steps if step not in first)])


def _shop(request: Request, store: Shop | None, said: Wishes, *, about_basket: bool) -> Proposal | None:
    quote, draft = request.latest(Quote), request.notes.get("draft")
    if draft and re.fullmatch(r"\d{1,4}", request.text):
        said.servings = int(request.text)
    if "orders" in said.signals and not said.dishes:
        return Proposal(then="orders")
    if "restart" in said.signals:
        return _new_quote(request, store, said)
    if quote and (about_basket or not draft) and not _starts_anew(said):
        if steps := list(_edits(said, quote, request.text)):
            return _noting(said, steps)
        if said.signals or (request.sure and said.unread):
            return Proposal(then="ask", say="say.edit_help")
    if not (quote or draft or said.dishes or said.unread or said.servings) and (said.items or said.kept):
        return _noting(said, _items_alone(said))
    if about_basket and not draft and not said.unread:
        return Proposal(then="ask", say="say.no_quote", offers=_dish_offers(request, store, []))
    if said.definite() or request.sure or (draft and said.unread):
        return _new_quote(request, store, said.after(Wishes(**draft)) if draft else said)
    return None


def _starts_anew(said: Wishes) -> bool:
    if said.dishes:
        return not said.dropped_dishes and not said.signals & {"instead", "swap", "another"}
    # "라자냐 4인분" must not become four servings of the dish before it.
    return bool(said.unread and said.servings and "change" not in said.signals)


def _items_alone(said: Wishes) -> list[Step]:
    steps = [*_conditions(said), *(quoting.add_item.step(name=name) for name in said.kept)]
    steps += [quoting.add_item.step(**item.model_dump(exclude={"more"})) for item in said.items]
    return steps if said.budget is None else [*steps, quoting.set_budget.step(budget=said.budget)]


def orders(request: Request) -> Proposal | None:
    said = read(request.text, None)
    if "allergy" not in said.signals:
        return _orders(request, said)
    # "Cancel my order, he's allergic to eggs" holds for the next order too.
    proposal = _orders(request, said) if "orders" in said.signals else Proposal(then="shop")
    return proposal and (proposal if proposal.then == "shop" else _holding(request, proposal, said))


def _orders(request: Request, said: Wishes) -> Proposal | None:
    number = re.search(r"(?<![a-z])g\d{10}", request.text, re.IGNORECASE)
    if not (number or "orders" in said.signals or (request.follow_up and "cancel" in said.signals)):
        if not request.sure:
            return None
        if "checkout" in said.signals and "cancel" not in said.signals:
            return Proposal(then="did_it_go_through" if request.text.endswith("?") else "shop")
    if "cancel" not in said.signals or "dont" in said.signals:
        return Proposal([list_orders.step()])
    if number:
        return Proposal([cancel_order.step(order=Selector.of(number[0].upper()))])
    placed = where(("status", "eq", "placed"), all="all" in said.signals)
    if "latest" in said.signals:
        placed.where += where(("placed_at", "max", "")).where
    return Proposal([cancel_order.step(order=placed.model_copy(update={"named": request.text}))])


def question(request: Request) -> Proposal | None:
    store = next(iter(request.catalogue(Shop)), None)
    said = read(request.text, store)
    if said.definite() - {"dishes", "children"} or said.signals & {"allergy", "fine"}:
        return Proposal(then="shop")
    if not request.sure:
        return None
    say = "say.no_answers" if said.unread or said.dishes else "intents.question.reply"
    return Proposal(say=say, offers=_dish_offers(request, store, said.dishes))


def _new_quote(request: Request, store: Shop | None, wishes: Wishes) -> Proposal:
    """Quote, or else keep what is known and ask for the rest."""
    tastes = [each for each in wishes.conditions if each in TASTES]
    cleared = {"signals": set(), "unread": [], "conditions": tastes, "other_conditions": []}
    kept = wishes.model_copy(update=cleared)
    if wishes.servings is not None and not 1 <= wishes.servings <= MAX_SERVINGS:
        kept.servings = None
    elif wishes.budget is not None and not 0 <= wishes.budget <= MAX_BUDGET:
        kept.budget = None
    elif not wishes.dishes or wishes.servings is None:
        counts = [Offer("offers.people", values={"count": n}) for n in range(1, COUNTS_OFFERED + 1)]
        english = dict(store.dishes if store else ())
        return Proposal(
            then="ask",
            say="say.ask",
            values=dict(wishes) | {"dishes_en": [english.get(dish, dish) for dish in wishes.dishes]},
            offers=counts if wishes.dishes else _dish_offers(request, store, wishes.unread),
            notes={"draft": kept if kept.definite() or not request.latest(Quote) else None},
        )
    else:
        kept = None
    dish, others = next(iter(wishes.dishes), None), wishes.dishes[1:]
    fields = {"servings", "budget", "conditions", "other_conditions", "children", "without"}
    if Condition.NOT_SPICY in wishes.lifted:
        wishes.children = False
    steps = [
        quoting.make_quote.step(dish=dish, **wishes.model_dump(include=fields)),
        *(quoting.add_dish.step(dish=other, servings=wishes.portions.get(other)) for other in others),
        *([quoting.set_conditions.step(lift=wishes.lifted)] if wishes.lifted else []),
        *_exceptions(wishes),
        *_item_edits(wishes),
    ]
    return _noting(wishes, steps, kept)


def _conditions(said: Wishes) -> Iterator[Step]:
    if said.conditions or said.lifted or said.other_conditions or said.children:
        yield quoting.set_conditions.step(
            add=said.conditions,
            lift=said.lifted,
            other_conditions=said.other_conditions,
            children=said.children,
        )


def _edits(said: Wishes, quote: Quote, text: str) -> Iterator[Step]:
    yield from _conditions(said)
    for dish in said.dishes:
        yield quoting.add_dish.step(dish=dish, servings=said.portions.get(dish, said.servings))
    dropped = said.dropped_dishes
    if said.dishes and not dropped and "another" not in said.signals:
        dropped = [dish.name for dish in quote.basket.dishes if dish.name not in said.dishes]
    if "empty" in said.signals and not said.definite() and not said.unread:
        dropped = [*(dish.name for dish in quote.basket.dishes), *quote.basket.extras]
    left = {each.word: (count, each.unit) for each in said.fewer if (count := _left(quote, each)) > 0}
    for word, (count, unit) in left.items():
        yield quoting.set_quantity.step(name=word, quantity=count, unit=unit)
    without = [word for word in said.without if word not in left]
    if dropped or without:
        yield quoting.remove_items.step(names=dropped + without)
    if said.joining:
        yield quoting.set_servings.step(servings=quote.servings + said.joining)
    if said.servings is not None and not said.dishes:
        yield quoting.set_servings.step(servings=said.servings)
    if said.budget is not None or "no_budget" in said.signals:
        yield quoting.set_budget.step(budget=said.budget)
    held = {line.ingredient for line in quote.lines}
    lacking = [] if said.excepted else [name for name in said.kept if name not in held]
    freed = [note.name for note in quote.noted("removed") if note.name in said.allowed]
    yield from _exceptions(said)
    yield from (quoting.add_item.step(name=name) for name in (*lacking, *freed))
    yield from _item_edits(said)
    for word in said.swapped[:1]:
        yield quoting.find_products.step(name=word)
        if "cheaper" not in said.signals:
            yield quoting.swap_product.step(product=Selector(named=text.casefold().replace(word, " ")))
    if "cheaper" in said.signals and not said.swapped:
        yield quoting.choose_cheapest.step()
    if "checkout" in said.signals and not (said.signals & {"dont", "show"} or said.unread or said.items):
        yield checkout.step()
    elif said.signals & {"show", "unclear_budget", "dont", "delivery", "fine"} or said.kept:
        yield quoting.show_quote.step()


def _exceptions(said: Wishes) -> list[Step]:
    """For "I have everything but tofu": the tofu goes out with the rest, and comes back."""
    if not said.excepted:
        return []
    rest = [] if quoting.PANTRY in said.without else [quoting.EVERYTHING]
    return [
        quoting.remove_items.step(names=rest + said.excepted),
        *(quoting.add_item.step(name=name) for name in said.excepted),
    ]


def _left(quote: Quote, fewer: Fewer) -> int:
    """What the basket would still hold of an ingredient, in packs or in the unit given."""
    lines = [line for line in quote.lines if line.ingredient == fewer.ingredient]
    sizes = (line.quantity * (line.size * (line.unit == fewer.unit) if fewer.unit else 1) for line in lines)
    return int(sum(sizes)) - fewer.quantity


def _item_edits(wishes: Wishes) -> Iterator[Step]:
    yield from (quoting.replace_ingredient.step(old=old, new=new) for old, new in wishes.replaced)
    for item in wishes.items:
        tool = quoting.add_item if item.more else quoting.set_quantity
        yield tool.step(**item.model_dump(exclude={"more"}))


def _noting(wishes: Wishes, steps: list[Step], draft: Wishes | None = None) -> Proposal:
    return Proposal(steps, say="say.unread", values=dict(wishes), notes={"draft": draft})


def _dish_offers(request: Request, store: Shop | None, like: list[str]) -> list[Offer]:
    """Recipes whose names resemble the words, or else the shop's first."""
    english, spellings = (dict(store.dishes), dict(store.dish_spellings)) if store else ({}, {})
    letters = partial(unicodedata.normalize, "NFD")  # a slip changes one letter of a Korean syllable
    close = process.extract(
        " ".join(like), list(spellings), scorer=fuzz.WRatio, processor=letters, score_cutoff=75, limit=20
    )
    names = [word for word in like if word in english] or [spellings[name] for name, _, _ in close] or english
    labels = (english[name] if request.language == "en" else name for name in dict.fromkeys(names))
    return [Offer(label, intent="shop") for label in labels][:DISHES_OFFERED]
