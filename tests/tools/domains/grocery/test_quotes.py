from itertools import product

import pytest
from handrail.tools import Misread, Refused
from handrail.tools.domains.grocery import catalogue, edits, savings
from handrail.tools.domains.grocery.menu import PREFERENCES, Amount, Condition
from handrail.tools.domains.grocery.packs import cheapest
from handrail.tools.domains.grocery.pricing import price
from handrail.tools.domains.grocery.quote import Quote
from handrail.tools.domains.grocery.quoting import make_quote
from hypothesis import given, settings
from hypothesis import strategies as st


def quote(shelf, dish="김치찌개", servings=2, **fields):
    return make_quote.function(shelf.connection, dish, servings, **fields)


def bought(quote):
    return {line.ingredient: line for line in quote.lines}


def amounts(*rows):
    return tuple(Amount(name=name, amount=amount, unit=unit) for name, amount, unit in rows)


def any_quote(shelf, data):
    conditions = data.draw(st.sets(st.sampled_from(Condition), max_size=3))
    if Condition.NOT_SPICY in conditions:
        conditions.discard(Condition.SPICY)
    return quote(
        shelf,
        data.draw(st.sampled_from(list(catalogue.dishes(shelf.connection)))),
        data.draw(st.integers(1, 20)),
        conditions=tuple(conditions),
        children=data.draw(st.booleans()),
        budget=data.draw(st.integers(0, 50_000)),
    )


def tags(shelf, line):
    return next(each.tags for each in shelf.products(line.ingredient) if each.id == line.product)


@settings(max_examples=400, deadline=None)
@given(
    st.integers(1, 90),
    st.lists(st.tuples(st.integers(1, 40), st.integers(1, 60), st.integers(0, 6)), max_size=4),
)
def test_the_pack_choice_equals_a_brute_force_optimum(amount, packs):
    def total(counts, column):
        return sum(count * packs[index][column] for index, count in counts.items())

    every = (dict(enumerate(counts)) for counts in product(*(range(stock + 1) for _, _, stock in packs)))
    costs = [total(counts, 1) for counts in every if total(counts, 0) >= amount]
    chosen = cheapest(amount, packs)
    if not costs:
        assert chosen is None
    else:
        assert total(chosen, 1) == min(costs)
        assert total(chosen, 0) >= amount
        assert all(count <= packs[index][2] for index, count in chosen.items())


@settings(max_examples=150, deadline=None)
@given(st.data())
def test_totals_add_up_amounts_are_covered_and_no_condition_is_broken(shelf, data):
    made = any_quote(shelf, data)
    assert made.total == sum(line.quantity * line.unit_price for line in made.lines)
    assert all(line.subtotal == line.quantity * line.unit_price for line in made.lines)
    assert all(made.basket.in_force - PREFERENCES <= tags(shelf, line) for line in made.lines)
    notes = {note.name: note for note in made.notes}
    (dish,) = made.basket.dishes
    wanted = {}
    for need in dish.needs:
        note = notes.get(need.name)
        if note is None or note.why == "substituted":
            name = note.instead if note else need.name
            wanted[name] = wanted.get(name, 0) + need.amount * dish.servings / dish.written_for
        else:
            assert note.why == "condition"
    assert wanted.keys() == bought(made).keys()
    for name, amount in wanted.items():
        assert sum(line.size * line.quantity for line in made.lines if line.ingredient == name) >= amount
    assert Quote.model_validate_json(made.model_dump_json()) == made


@settings(max_examples=80, deadline=None)
@given(st.data())
def test_every_way_to_fit_the_budget_fits_at_the_stated_total_and_keeps_the_rules(shelf, data):
    made = any_quote(shelf, data)
    ways = savings.ways_to_fit(shelf, made)
    assert bool(ways) == (made.total > made.basket.budget)
    for way in ways:
        after = price(shelf, savings.follow(made.basket, way))
        assert after.total == way.total <= after.basket.budget
        assert all(made.basket.in_force - PREFERENCES <= tags(shelf, line) for line in after.lines)


def test_children_get_white_kimchi_until_the_assumption_is_undone(shelf):
    mild = quote(shelf, children=True)
    assert "백김치" in bought(mild) and not {"김치", "고춧가루"} & bought(mild).keys()
    usual = price(shelf, edits.set_conditions(mild.basket, lift=[Condition.NOT_SPICY]), mild)
    assert {"김치", "고춧가루"} <= bought(usual).keys()
    assert (usual.id, usual.version) == (mild.id, 2)


def test_a_preference_picks_a_dearer_product_or_is_reported_as_not_applied(shelf):
    assert "저염" in bought(quote(shelf, "된장찌개", conditions=["low_sodium"]))["된장"].name
    assert quote(shelf, "달걀찜", conditions=["low_sodium"]).unapplied == (Condition.LOW_SODIUM,)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("다진 마늘", "마늘"),
        ("다진 소고기", "다진 소고기"),
        ("Chopped Onions", "양파"),
        ("potatoes", "감자"),
        ("계란(특란)", "달걀"),
        *((name, None) for name in ("고추냉이", "무화과", "간수", "생선", "땅콩버터", "배즙", "eggnog")),
    ],
)
def test_a_name_matches_its_own_ingredient_or_nothing(shelf, name, meant):
    found = shelf.ingredient(name)
    assert (found and found.name) == meant


def test_what_is_not_bought_is_named(shelf):
    made = quote(shelf, "국", ingredients=amounts(("물", 600, "ml"), ("토란", 200, "g"), ("양파", 2, "ea")))
    assert {(note.name, note.why) for note in made.notes} == {("물", "tap"), ("토란", "not_sold")}
    assert sum(line.size * line.quantity for line in made.lines) >= 400


@pytest.mark.parametrize(
    ("ingredients", "message"),
    [
        (amounts(("김치", 300, "ml")), "measured in g"),
        (amounts(("돼지고기", 30_000, "g")), "not plausible"),
        (amounts(("돼지고기", 0.3, "g"), ("김치", 300, "g")), "not plausible"),
        (amounts(("달걀", 200, "ea")), "not plausible"),
        (amounts(("두부", float("nan"), "g")), "not plausible"),
        (amounts(("두부", 2, "g")), "too small"),
        (amounts(*[("두부", 100, "g")] * 21), "1 to 20"),
        ((), "1 to 20"),
        (None, "no recipe"),
    ],
)
def test_an_impossible_menu_plan_is_the_models_slip(shelf, ingredients, message):
    with pytest.raises(Misread) as slip:
        quote(shelf, "새 요리", ingredients=ingredients)
    assert message in slip.value.ending.values["problem"]


@pytest.mark.parametrize("fields", [{"servings": 0}, {"servings": 21}, {"budget": -1}])
def test_a_request_out_of_range_is_declined_and_not_clamped(shelf, fields):
    with pytest.raises(Refused, match="range"):
        quote(shelf, **fields)


def test_two_dishes_share_their_packs(shelf):
    one = quote(shelf)
    both = price(shelf, edits.add_dish(shelf, one.basket, "된장찌개", 2, None))
    assert bought(both)["대파"].quantity == 1
    assert price(shelf, edits.remove(shelf, both, ["soybean paste stew"])).lines == one.lines


def test_what_the_user_has_stays_out_through_other_edits_and_can_be_put_back(shelf):
    made = quote(shelf)
    made = price(shelf, edits.set_servings(edits.remove(shelf, made, ["파", "고기"]), 6))
    assert "양파" in bought(made) and not {"대파", "돼지고기"} & bought(made).keys()
    back = price(shelf, edits.add_item(shelf, made, "대파"))
    assert bought(back)["대파"] == bought(quote(shelf, servings=6))["대파"]


def test_a_quantity_below_the_recipe_is_kept_and_flagged(shelf):
    made = quote(shelf, servings=6)
    less = price(shelf, edits.set_quantity(shelf, made, "tofu", 1))
    assert bought(less)["두부"].quantity == 1
    assert [(note.name, note.why) for note in less.notes] == [("두부", "short")]


def test_a_swap_gives_way_to_a_diet_stated_later(shelf):
    made = quote(shelf)
    large = next(each for each in edits.alternatives(shelf, made, "김치") if each.size == 1000)
    swapped = price(shelf, edits.swap(shelf, made, "김치", large.id))
    assert bought(swapped)["김치"].product == large.id
    vegan = price(shelf, edits.set_conditions(swapped.basket, add=[Condition.VEGAN]))
    assert "비건" in bought(vegan)["김치"].name
    with pytest.raises(Refused, match="cannot_swap"):
        edits.swap(shelf, vegan, "김치", large.id)
    with pytest.raises(Refused, match="breaks_condition"):
        edits.add_item(shelf, vegan, "햄")
