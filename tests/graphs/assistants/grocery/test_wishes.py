"""What a message does to the basket, and what the customer is told was not read."""

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.grocery import assistant
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk

PIECES = [
    "두부",
    "김밥",
    "삼겹살",
    "빼고",
    "알레르기",
    "말고",
    "no",
    "add",
    "swap",
    "spicy",
    "2",
    "1.5",
    "kg",
    "개",
    "명",
    "-",
    ",",
    ".",
    "?",
    "§",
    "0",
    "halal",
    "고기",
]


@pytest.fixture(scope="module")
def chat():
    with Chat(assistant) as chat:
        yield chat


@pytest.fixture
def talk(chat):
    talk = Talk(chat)
    talk("된장찌개 2인분")
    return talk


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not too spicy", {"conditions": ["not_spicy"]}),
        ("I don't want it to be spicy", {"conditions": ["not_spicy"]}),
        ("맵게 하지 마세요", {"conditions": ["not_spicy"]}),
        ("no onions, spicy please", {"conditions": ["spicy"], "without": ["양파"]}),
        ("no nuts, dairy or gluten", {"conditions": ["no_dairy", "no_nuts", "no_gluten"]}),
        ("no onions, peanut allergy", {"conditions": ["no_nuts"], "without": ["양파"]}),
        ("remove the non-vegan things", {"conditions": ["vegan"]}),
        ("새우, 키위 알레르기", {"conditions": ["no_seafood"], "other_conditions": ["키위 알레르기"]}),
        ("저탄수로 부탁해", {"other_conditions": ["저탄수로"]}),
        ("I have 3 kids", {"children": True}),
        ("두부는 있고 양파는 없어", {"without": ["두부"]}),
        ("고수는 빼줘", {"other_conditions": ["고수 빼고"], "without": ["고수"]}),
    ],
)
def test_a_message_changes_only_what_it_speaks_of(talk, text, expected):
    quote = card(talk(text))
    basket = {name: value for name, value in quote["basket"].items() if value and name != "dishes"}
    basket["without"] = [word.replace("onions", "양파") for word in basket.get("without", [])]
    assert (basket, quote["servings"]) == ({"without": []} | expected, 2)


@pytest.mark.parametrize(
    ("text", "dish", "servings", "budget"),
    [
        ("된장찌개3인분만오천원이내", "된장찌개", 3, 15_000),
        ("된장찌개 말고 잡채", "잡채", 2, None),
        ("잡채 4인분 3만원 넘으면 안 돼", "잡채", 4, 30_000),
        ("잡채 4인분 2~3만원", "잡채", 4, None),
        ("삼겹살 4인분 양파 빼고", "삼겹살구이", 4, None),
    ],
)
def test_the_dish_head_count_and_budget_are_read(talk, text, dish, servings, budget):
    quote = card(talk(text))
    assert [each["name"] for each in quote["basket"]["dishes"]] == [dish]
    assert (quote["servings"], quote["budget"]) == (servings, budget)


def test_an_amount_belongs_to_its_own_food(talk):
    lines = bought(talk("두부 2개 양파 빼줘"))
    assert lines["두부"] == 2 and "양파" not in lines


def test_asking_whether_the_shop_has_a_food_does_not_remove_it(talk):
    talk("두부 있어?")
    assert "두부" in bought(talk("장바구니 보여줘"))


def test_a_refusal_that_may_turn_another_round_is_reported(talk):
    assert "“안 돼”" in talk("두부 없이는 안 돼요").text


def test_a_food_that_is_only_named_is_reported(talk):
    assert "“cheese”" in talk("mild, with cheese").text
    assert "“참치”" in talk("참치김치찌개 2인분").text


@pytest.mark.parametrize(
    "text",
    ["there'll be 6 of us", "생각해보니 6명이네요", "turns out we're 6 people", "알고 보니 여섯 명이래요"],
)
def test_a_new_head_count_in_any_words_changes_the_basket_that_is_ordered(talk, text):
    assert card(talk(text))["servings"] == 6
    assert "양파" not in bought(talk("no onions"))
    ordered = card(talk("order it"))
    assert ordered["servings"] == 6 and "양파" not in ordered["lines"]


def test_edits_still_reach_the_basket_after_a_dish_that_the_shop_lacks(talk):
    assert talk("lasagne for 4").status == "needs_input"
    reply = talk("no onions")
    assert card(reply)["servings"] == 2 and "양파" not in bought(reply)


@pytest.mark.parametrize(
    "text",
    [
        "he reacts badly to garlic",
        "garlic is bad for him",
        "garlic doesn't agree with him",
        "garlic makes her throat itch",
        "he swells up whenever you add garlic",
        "garlic is not for me",
        "garlic is too strong for him",
        "he isn't allergic to carrots but he is to garlic",
        "마늘 먹으면 속이 뒤집어져요",
        "남편이 마늘에 예민해요",
    ],
)
def test_a_food_beside_words_that_were_not_read_is_not_bought(chat, talk, text):
    for reply in (talk(text), Talk(chat)(f"bulgogi for 2. {text}")):
        assert "마늘" not in bought(reply) and ("garlic" in reply.text or "마늘" in reply.text)


@pytest.mark.parametrize(
    ("text", "asks"), [("can you place the order?", True), ("did the order go through", False)]
)
def test_an_order_is_told_from_a_question_about_one_by_its_words(talk, text, asks):
    assert (talk(text).status == "needs_confirmation") == asks


@settings(max_examples=15, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=10).map("".join))
def test_no_allergy_is_read_without_a_trace(chat, text):
    talk = Talk(chat)
    talk(f"카레 2인분 {text}. 망고 알레르기")
    assert "망고 알레르기" in talk("잡채 2인분").text
