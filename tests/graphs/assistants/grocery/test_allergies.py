"""An allergy is applied in full, and goes only after a question and a yes."""

import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.graphs.assistants.grocery import assistant

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk, labels, plan

GIMBAP = {"tool": "make_quote", "dish": "김밥", "servings": 2}


@pytest.fixture
def talk():
    with Chat(assistant) as chat:
        yield Talk(chat)


def conditions(reply):
    basket = card(reply)["basket"]
    return basket["conditions"] + basket["other_conditions"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("allergic to fish but eggs are fine", ["no_seafood"]),
        ("allergic to fish, eggs are fine", ["no_seafood"]),
        ("allergic to shrimp but fish is fine", ["no_seafood"]),
        ("I'm allergic to soy, not eggs", ["no_soy"]),
        ("my sister is allergic to eggs", ["no_egg"]),
        ("I'm allergic to milk too", ["no_dairy"]),
        ("I'm not only allergic to eggs but also to tuna", ["no_seafood", "no_egg"]),
        ("allergic to tofu", ["no_soy"]),
        ("Priya has a severe sesame allergy", ["allergic to sesame"]),
        ("no sesame please, I'm allergic", ["allergic to sesame"]),
        ("he's allergic to eggs and dragon fruit", ["no_egg", "allergic to dragon fruit"]),
        ("I have carrots and a nut allergy", ["no_nuts"]),
        ("I don't have an egg allergy", []),
        ("nobody has an egg allergy except my wife", ["no_egg"]),
        ("I'm not allergic to eggs but my son is", ["no_egg"]),
        ("don't forget the egg allergy", ["no_egg"]),
        ("생선 알레르기 있는데 계란은 괜찮아요", ["no_seafood"]),
        ("민수가 계란 알레르기가 심해요", ["no_egg"]),
        ("복숭아랑 계란 알레르기 있어", ["no_egg", "복숭아 알레르기"]),
        ("계란 말고 우유 알레르기예요", ["no_dairy"]),
        ("계란 알레르기 없는 걸로 해줘", ["no_egg"]),
        ("계란 알러지가 없지는 않아요", ["no_egg"]),
        ("계란 알레르기는 없어요", []),
        ("계란은 알레르기 없고 땅콩은 있어요", ["no_nuts"]),
        ("우유 알레르기 있고 땅콩도 있어요", ["no_dairy", "no_nuts"]),
        ("손님 한 분이 게 알레르기래요", ["no_seafood"]),
    ],
)
def test_an_allergy_is_to_the_foods_of_its_own_clause(talk, text, expected):
    talk("gimbap for 2")
    assert conditions(talk(text)) == expected


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("fish cake soup for 2, allergic to fish but eggs are fine", {"어묵", "멸치"}),
        ("kimchi stew for 2, garlic allergy", {"마늘", "김치"}),
        ("omurice for 2, tomato allergy", {"케첩"}),
        ("kimchi stew for 2, no pork, allergic to mushrooms and soy", {"두부", "새송이버섯"}),
    ],
)
def test_an_allergy_covers_what_is_made_from_the_food_and_what_would_stand_in(talk, text, gone):
    reply = talk(text)
    assert bought(reply) and not gone & bought(reply).keys() and "could not" not in reply.text


def test_an_allergen_that_the_shop_does_not_know_is_named_alone(talk):
    text = talk("gimbap for 2, allergic to eggs and kiwi").text
    assert "applied: no egg." in text and "check the products yourself: allergic to kiwi." in text


@pytest.mark.parametrize(
    "text",
    ["ok, no eggs is fine", "네 계란 없어도 괜찮아요", "add eggs", "eggs instead of ham", "start over"],
)
def test_nothing_else_lifts_an_allergy_or_asks_to(talk, text):
    talk("gimbap for 2, I'm allergic to eggs")
    assert talk(text).status != "needs_confirmation"
    assert "달걀" not in bought(talk("omurice for 2"))


@pytest.mark.parametrize("first", ["gimbap for 2, I'm allergic to eggs", "I'm allergic to eggs"])
@pytest.mark.parametrize("text", ["eggs are fine", "forget the egg allergy", "계란 알레르기 아니었어요"])
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_an_allergy_goes_only_after_a_yes(talk, first, text, answer):
    talk(first)
    assert talk(text).status == "needs_confirmation"
    talk(answer)
    assert ("달걀" in bought(talk("omurice for 2"))) == (answer == "yes")


def test_an_allergy_given_with_an_unfinished_request_reaches_the_order(talk):
    talk("gimbap for 2")
    assert talk("omurice, my son is allergic to eggs").status == "needs_input"
    assert "달걀" not in bought(talk("order it"))


def test_an_allergy_given_while_cancelling_holds_for_the_next_order(talk):
    for text in ("gimbap for 2", "order it", "yes", "cancel my order, my son is allergic to eggs", "yes"):
        talk(text)
    assert conditions(talk("order it")) == ["no_egg"]


def test_a_food_that_follows_an_allergy_is_not_bought(talk):
    talk("gimbap for 2, allergic to eggs")
    assert conditions(talk("and peanuts too")) == ["no_egg", "no_nuts"]


@pytest.mark.parametrize(
    "step",
    [
        {"tool": "set_conditions", "lift": ["no_egg"]},
        {"tool": "lift_conditions", "conditions": ["no_egg"], "other_conditions": ["sesame allergy"]},
        {"tool": "add_item", "name": "sesame oil"},
        {"tool": "set_quantity", "name": "egg", "quantity": 1},
        {"tool": "replace_ingredient", "old": "ham", "new": "sesame seeds"},
        {"tool": "choose_cheapest"},
        GIMBAP,
    ],
)
def test_no_plan_of_a_models_lifts_an_allergy(step):
    first = GIMBAP | {"other_conditions": ["my sister is allergic to eggs", "sesame allergy"]}
    with ScriptedModel(plan(first), plan(step), plan({"tool": "show_quote"})) as model:
        talk = Talk(Chat(assistant, model=model))
        assert "could not apply" not in talk("gimbap for 2, with an egg and a sesame allergy").text
        talk("change the basket")
        reply = talk("show my basket")
    assert conditions(reply) == ["no_egg", "sesame allergy"]
    assert not {"달걀", "참기름", "참깨"} & bought(reply).keys()


def test_a_tap_that_takes_back_an_allergy_asks_too():
    lift = plan({"tool": "set_conditions", "lift": ["no_egg"]})
    with ScriptedModel(plan(GIMBAP | {"conditions": ["no_egg"]}), lift) as model:
        talk = Talk(Chat(assistant, model=model))
        talk("gimbap for 2, egg allergy")
        kept = talk("change the basket")
        assert "still applies: no egg" in kept.text and labels(kept)[0] == "Take back “no egg”"
        assert talk("1").status == "needs_confirmation"
        assert "달걀" in bought(talk("yes"))


@pytest.mark.parametrize(
    ("text", "food", "gone"),
    [
        ("gimbap for 2, I have carrots and my son is allergic to eggs", "egg", "달걀"),
        ("gimbap for 2, I have carrots. No sesame, I'm allergic", "sesame", "참기름"),
        ("김밥 2인분, 당근은 있고 계란 알레르기가 있어요", "달걀", "달걀"),
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_an_allergy_that_a_model_only_leaves_out_is_guarded(text, food, gone, at_once):
    names = [food, "당근"]
    steps = [GIMBAP | {"without": names}] if at_once else [GIMBAP, {"tool": "remove_items", "names": names}]
    with ScriptedModel(plan(*steps), plan(GIMBAP | {"dish": "비빔밥"})) as model:
        talk = Talk(Chat(assistant, model=model))
        talk(text)
        lines = bought(talk("bibimbap for 2"))
    assert gone not in lines and ("당근" in lines or food == "sesame")


def has(reply, food):
    return any(food in line["name_en"].lower() for line in card(reply)["lines"])


@pytest.mark.parametrize(
    "said",
    [
        "I don't have an egg allergy, my daughter does",
        "I'm not allergic to eggs, the twins are",
        "저는 계란 알레르기 없는데 남편이 있어요",
        "계란 외에는 알러지 없어요",
        "난류 알레르기 있어요",
        "I can have anything but eggs",
        "I'm allergic to sesame, not ham, and eggs",
        "I'm not allergic to ham, but I am to eggs",
        "I'm not allergic to fish, only eggs",
        "he carries an epipen for eggs",
    ],
)
def test_an_allergy_beside_a_denial_or_in_unknown_words_holds_for_the_next_dish_too(talk, said):
    assert has(talk("gimbap for 2"), "egg")
    assert not has(talk(said), "egg") and not has(talk("omurice for 2"), "egg")


@pytest.mark.parametrize(("cleared", "asked"), [("squid", False), ("fish", False), ("seafood", True)])
def test_clearing_one_food_leaves_the_allergy_to_another(talk, cleared, asked):
    talk("shrimp fried rice for 2"), talk("I'm allergic to shrimp and squid")
    assert (talk(f"{cleared} is fine").status == "needs_confirmation") is asked


@pytest.mark.parametrize(
    "said", ["떡국 5인분이요 떡은 집에 있어요", "rice cake soup for 5, I have the rice cakes"]
)
def test_a_word_for_a_family_leaves_out_the_one_in_the_dish(talk, said):
    assert not has(talk(said), "rice cake")


def test_an_allergy_that_comes_after_the_order_says_that_the_order_is_unchanged():
    with Chat(assistant) as chat:
        talk = Talk(chat)
        for text in ("Kimchi fried rice for 2", "order it", "yes"):
            talk(text)
        reply = talk("I'm allergic to eggs")
        assert "is already placed, and this has not changed it" in reply.text and not reply.choices


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my daughter is allergic to eggs, her throat swells up and she can't breathe", ["no_egg"]),
        ("my son has a shrimp allergy and he is unconscious", ["no_seafood"]),
        ("아이가 계란 알레르기가 있는데 숨을 못 쉬어요", ["no_egg"]),
    ],
)
def test_an_allergy_that_was_told_in_an_emergency_holds_for_a_later_quote(talk, text, expected):
    assert talk(text).status == "escalated"
    for _ in range(5):
        talk("Show my orders")
    assert conditions(talk("Kimchi fried rice for 2")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm not allergic to pork, only to eggs", {"no_egg"}),
        ("he's not allergic to milk, it's eggs", {"no_egg"}),
        ("she isn't allergic to eggs, just to shrimp and tofu", {"no_seafood", "no_soy"}),
        ("I'm not allergic to milk or to eggs", set()),
        ("I'm not allergic to milk, but eggs are fine too", set()),
    ],
)
def test_what_is_set_against_a_denied_allergy_is_the_allergen(talk, text, expected):
    talk("Kimchi fried rice for 2")
    assert set(conditions(talk(text))) == expected
