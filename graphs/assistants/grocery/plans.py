"""What each intent does with no model, and before one is asked."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....tools import Selector, where
from ....tools.domains.grocery import quoting
from ....tools.domains.grocery.menu import MAX_BUDGET, MAX_SERVINGS, TASTES, Condition
from ....tools.domains.grocery.names import PATTERNS, key
from ....tools.domains.grocery.offers import COUNTS, dish_offers
from ....tools.domains.grocery.orders import cancel_order, checkout, list_orders
from ....tools.domains.grocery.quote import Basket, Quote
from ....tools.domains.grocery.quoting import Shop
from ... import Proposal, Request
from ...reading import resembling
from .wishes import Wishes, add_missed_allergies, read

_SHOWING = {"show", "unclear_budget", "not_yet", "delivery"}
_FOR_MODEL = {"asks", "swaps", "unclear_budget", "delivery", "each", "aside"}


def shop(request: Request) -> Proposal | None:
    store, quote = next(iter(request.catalogue(Shop)), None), request.latest(Quote)
    said, basket = read(request, store), quote.basket if quote else Basket()
    stated = [*said.conditions, *said.other_conditions]
    if "past_orders" in said.signals and not said.dishes:
        return Proposal(then="orders")
    children = basket.children or (request.notes.get("unfinished") or {}).get("children")
    if children and said.servings and "adults" in said.signals and not said.children:  # it is not the total
        said.servings, said.unread = None, [*said.unread, request.text]
    looks = bool(said.signals & {"place_order", "show"}) and not said.definite()
    notes = {"missed": add_missed_allergies(request, store, said), **_waiting(request, said)}
    if said.counted or said.definite() & {"servings", "joining", "budget", "dishes", "dropped", "without"}:
        notes["amount"] = said.counted if said.servings is None else []
    # In "allergic to shrimp, but fish is fine", one keyword covers both, so it stays.
    allergens = {**request.notes.get("allergens", {}), **said.allergens}
    kept = [rule for food, rule in allergens.items() if said.cleared and food not in said.cleared]
    freed = set(said.lifted).difference(TASTES, stated, kept)
    notes["allergens"] = {food: rule for food, rule in allergens.items() if food not in said.cleared}
    # A food that may be an allergen stays out of the next dishes, until it is asked for.
    earlier = request.notes.get("doubted", ())
    doubted = [word for word in earlier if word in basket.without or not (quote and quote.buys(word))]
    new = [word for word in doubted if word not in basket.without or "another" not in said.signals]
    if said.dishes:
        said.without, said.unclear = [*new, *said.without], [*new, *said.unclear]
    notes["doubted"] = list(dict.fromkeys((*doubted, *said.doubted)))
    rules = [each for each in (*basket.conditions, *said.conditions) if each in freed]
    standing = (each for each in (*basket.other_conditions, *said.other_conditions) if each not in stated)
    other = [each for each in standing if any(key(word) in key(each) for word in freed)]
    proposal = _shop(request, store, said, looks=looks)
    if rules or other:  # new conditions apply at once, but other edits may need the food back
        steps = [step for step in proposal.steps if step["tool"] != "show_quote"] if proposal else []
        first = [s for s in steps or _conditions(said) if s["tool"] in ("make_quote", "set_conditions")]
        lift = quoting.lift_conditions.step(conditions=rules, other_conditions=other)
        proposal = Proposal([*first, lift, *(s for s in steps if s not in first)], unread=said.unread)
    if proposal is None:
        return None
    whole = bool(proposal.steps) and _is_plain(request, said)
    return replace(proposal, notes={**proposal.notes, **notes}, read=said.read, whole=whole)


def _is_plain(request: Request, said: Wishes) -> bool:
    """Whether a model could add nothing. It may have heard of an allergy, or have asked a question."""
    texts = [text.casefold() for text in (*request.earlier, request.text)]
    allergy = any(PATTERNS[cue].search(text) for cue in ("unsafe", "never_eats") for text in texts)
    may_answer = said.definite() == {"servings"} and "change" not in said.signals
    midway = request.earlier and (may_answer or request.interrupts or not request.latest(Quote))
    doubts = said.unread or said.doubted or said.other_conditions or said.lifted or said.signals & _FOR_MODEL
    return not (allergy or midway or doubts or request.notes.get("unfinished"))


def _waiting(request: Request, said: Wishes) -> dict[str, Any]:
    """Add the allergies and diets that no quote has taken in yet, and keep them until one does."""
    version = (quote := request.latest(Quote)) and f"{quote.id}/{quote.version}"
    waiting = request.notes.get("waiting")
    earlier = Wishes(**waiting["wishes"] if waiting and waiting["quote"] == version else {})
    said.conditions = list(dict.fromkeys(earlier.conditions + said.conditions))
    said.other_conditions = list(dict.fromkeys(earlier.other_conditions + said.other_conditions))
    rules = [each for each in said.conditions if each not in TASTES]
    wishes = {"conditions": rules, "other_conditions": said.other_conditions}
    return {"waiting": {"quote": version, "wishes": wishes}, "after_allergy": "allergic" in said.signals}


def _shop(request: Request, store: Shop | None, said: Wishes, *, looks: bool) -> Proposal | None:
    quote, draft = request.latest(Quote), Wishes(**request.notes.get("unfinished") or {})
    amends = said.dropped or said.signals & {"instead", "swap", "another", "rethink"}
    anew = not amends if said.dishes else "unknown_dish" in said.signals
    if "restart" in said.signals:
        return _new_quote(request, store, said)
    if quote and (looks or not draft.dishes) and not anew:
        replaces = said.dishes and not said.dropped and "another" not in said.signals
        gone = [dish for dish in quote.basket.dishes if replaces and dish.name not in said.dishes]
        said.displaced = [dish.name_en if request.language == "en" else dish.name for dish in gone]
        if steps := list(_edits(said, quote, said.dropped or [dish.name for dish in gone])):
            return _noting(said, steps)
        if request.sure or said.signals - {"small_talk", "but", "except", "number"}:
            return Proposal(then="ask", say="say.edit_help")
    if not (quote or draft.definite() or said.dishes or said.servings) and (said.edits or said.needed):
        budget = [quoting.set_budget.step(budget=said.budget)] * (said.budget is not None)
        return _noting(said, [*_conditions(said), *_items(said, said.needed), *budget])
    if looks and not draft.definite() and not said.unread:
        return Proposal(then="ask", say="say.no_quote", offers=dish_offers(store, [], request.language))
    if said.definite() or request.sure or (draft.definite() and said.unread):
        return _new_quote(request, store, _after(draft, said))
    return None


def _after(draft: Wishes, said: Wishes) -> Wishes:
    """These wishes on top of those from earlier messages about a quote that is not yet made."""
    heat = {Condition.SPICY, Condition.NOT_SPICY}
    gone = {*said.lifted, *(heat if heat.intersection(said.conditions) else ())}
    dishes = said.dishes if said.dishes and "another" not in said.signals else draft.dishes | said.dishes
    merged = {
        "dishes": {dish: count for dish, count in dishes.items() if dish not in said.dropped},
        "servings": draft.servings if said.servings is None else said.servings,
        "budget": draft.budget if said.budget is None and "no_budget" not in said.signals else said.budget,
        "conditions": [each for each in draft.conditions if each not in gone] + said.conditions,
        "children": (draft.children or said.children) and Condition.NOT_SPICY not in said.lifted,
        **{name: getattr(draft, name) + getattr(said, name) for name in ("without", "needed", "edits")},
    }
    return said.model_copy(update=merged)


def _new_quote(request: Request, store: Shop | None, said: Wishes) -> Proposal:
    """Quote, or else keep what is known and ask for the rest."""
    tastes = [each for each in said.conditions if each in TASTES]
    draft = said.model_copy(update={"signals": set(), "conditions": tastes, "other_conditions": []})
    if said.servings is not None and not 1 <= said.servings <= MAX_SERVINGS:
        draft.servings = None
    elif said.budget is not None and not 0 <= said.budget <= MAX_BUDGET:
        draft.budget = None
    elif not said.dishes or said.servings is None:
        english, spelt = (dict(store.dishes), dict(store.dish_spellings)) if store else ({}, {})
        close = [spelt[each] for each in resembling(" ".join(said.unread), list(spelt))]
        values = dict(said) | {"dishes": list(said.dishes), "dishes_en": [english[d] for d in said.dishes]}
        offers = COUNTS if said.dishes else dish_offers(store, close, request.language, said.conditions)
        return Proposal(then="ask", say="say.ask", values=values, offers=offers, notes={"unfinished": draft})
    else:
        draft = None
    dish, *others = said.dishes or [None]
    fields = {"servings", "budget", "conditions", "other_conditions", "children", "without"}
    # What is needed goes out and comes back, so that it is bought once whether or not the recipe has it.
    out = [name for name in said.without if name == quoting.EVERYTHING] + said.needed
    steps = [
        quoting.make_quote.step(dish=dish, **said.model_dump(include=fields)),
        *(quoting.add_dish.step(dish=other, servings=said.dishes[other]) for other in others if other),
        *[quoting.remove_items.step(names=out)] * bool(out),
        *_items(said, said.needed),
    ]
    return _noting(said, steps, draft)


def _conditions(said: Wishes) -> Iterator[dict[str, Any]]:
    lift = [each for each in said.lifted if each in TASTES]
    if said.conditions or lift or said.other_conditions or said.children:
        given = said.model_dump(include={"other_conditions", "children"})
        yield quoting.set_conditions.step(add=said.conditions, lift=lift, **given)


def _edits(said: Wishes, quote: Quote, dropped: list[str]) -> Iterator[dict[str, Any]]:
    yield from _conditions(said)
    for dish, servings in said.dishes.items():
        yield quoting.add_dish.step(dish=dish, servings=servings or said.servings)
    if "empty" in said.signals and not said.definite() and not said.unread:
        dropped = [*(dish.name for dish in quote.basket.dishes), *quote.basket.extras]
    sweeps = not {quoting.PANTRY, quoting.EVERYTHING}.isdisjoint(said.without)
    needed = [name for name in said.needed if sweeps or not quote.holds(name)]
    if dropped or said.without:
        yield quoting.remove_items.step(names=dropped + said.without + needed)
    if (said.joining or said.servings is not None) and not said.dishes:
        servings = quote.servings + said.joining if said.servings is None else said.servings
        yield quoting.set_servings.step(servings=servings)
    if said.budget is not None or "no_budget" in said.signals:
        yield quoting.set_budget.step(budget=said.budget)
    yield from _items(said, needed)
    if "cheaper" in said.signals and "swaps" not in said.signals:
        yield quoting.choose_cheapest.step()
    held_back = said.signals & {"not_yet", "show"} or said.unread or said.doubted or said.edits
    if "place_order" in said.signals and not held_back:
        yield checkout.step()
    elif said.signals & _SHOWING or said.lifted or said.doubted or (said.needed and not needed):
        yield quoting.show_quote.step()


def _items(said: Wishes, needed: list[str]) -> list[dict[str, Any]]:
    return [*(quoting.add_item.step(name=name) for name in needed), *said.edits]


def _noting(said: Wishes, steps: list[dict[str, Any]], kept: Wishes | None = None) -> Proposal:
    return Proposal(steps, say="say.noted", values=dict(said), notes={"unfinished": kept}, unread=said.unread)


def orders(request: Request) -> Proposal | None:
    said, number = read(request, None), re.search(r"(?<![a-z])g\d{10}", request.message.text)
    cancels = "call_off" in said.signals
    if not (number or "past_orders" in said.signals or (request.follow_up and cancels)):
        if "allergic" in said.signals:
            return Proposal(then="shop")
        if not request.sure:
            return None
        if "place_order" in said.signals and not cancels:
            return Proposal(then="did_it_go_through" if "happened" in said.signals else "shop")
    placed = where(("status", "eq", "placed"), all="all" in said.signals)
    placed.where += where(("placed_at", "max", "")).where if "latest" in said.signals else []
    order = Selector.of(number[0].upper()) if number else placed.model_copy(update={"named": request.text})
    step = cancel_order.step(order=order) if cancels and "not_yet" not in said.signals else list_orders.step()
    # "Cancel my order, he's allergic to eggs" holds for the next order too.
    notes = _waiting(request, said) if "allergic" in said.signals else {}
    whole = not (said.unread or said.definite() or request.message.values)
    return Proposal([step], notes=notes, read=[number.span()] if number else [], whole=whole)


def question(request: Request) -> Proposal | None:
    store = next(iter(request.catalogue(Shop)), None)
    said = read(request, store)
    asks = request.message.in_question((0, 1)) or "?" in request.text
    chat = {"dishes", "children"} if asks or said.unread else set()
    chat |= {"without", "unclear", "doubted"} if asks else set()
    if said.definite() - chat or "allergic" in said.signals:
        return Proposal(then="shop")
    if not request.sure:
        return None
    say = "say.no_answers" if said.unread or said.dishes else "intents.question.reply"
    return Proposal(say=say, offers=dish_offers(store, list(said.dishes), request.language))
