"""Everyday ways of changing a basket, with no model."""

import re

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.grocery import assistant

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk


@pytest.fixture
def talk():
    with Chat(assistant) as chat:
        yield Talk(chat)


def test_an_exception_to_what_the_user_has_is_still_bought(talk):
    talk("soybean paste stew for 2")
    lines = bought(talk("I have onions but not potatoes"))
    assert "감자" in lines and "양파" not in lines
    lines = bought(talk("I have all the seasonings except garlic"))
    assert "마늘" in lines and "두부" in lines and "된장" not in lines
    assert bought(talk("애호박이랑 대파 빼고 다 있어")) == {"애호박": 1, "대파": 1}
    assert bought(talk("김치찌개 2인분, 두부 빼고 다 있어")) == {"두부": 1}


def test_removing_a_number_of_packs_leaves_the_rest(talk):
    talk("된장찌개 2인분")
    talk("두부 4개로")
    assert bought(talk("두부 하나 빼줘"))["두부"] == 3
    assert "두부" not in bought(talk("remove 3 tofu"))


def test_people_joining_or_leaving_change_the_head_count(talk):
    assert card(talk("불고기 4인분 당근 빼고"))["servings"] == 4
    assert card(talk("세 명 더 온대"))["servings"] == 7
    assert card(talk("2 people dropped out"))["servings"] == 5
    assert card(talk("1인분 더"))["servings"] == 6
    assert "불고기 6인분 · 김치찌개 2인분" in talk("김치찌개 2인분 추가").text


def test_each_dish_keeps_its_own_head_count(talk):
    assert "Curry rice for 2 · Bulgogi for 5" in talk("curry for 2 and bulgogi for 5").text


def test_products_can_be_bought_with_no_dish_and_the_basket_emptied(talk):
    assert bought(talk("우유 2개랑 두부 한 모 사줘")) == {"우유": 2, "두부": 1}
    assert bought(talk("장바구니 비워줘")) == {}


def test_a_diet_with_no_keyword_holds_until_it_is_taken_back(talk):
    talk("curry for 2, I don't eat beef")
    assert "소고기" not in bought(talk("bulgogi for 2"))
    assert "did not add beef" in talk("add beef").text
    assert talk("beef is fine").status == "needs_confirmation"
    reply = talk("yes")
    assert "소고기" in bought(reply) and "could not apply" not in reply.text


def test_taking_back_one_of_two_allergies_asks_first(talk):
    talk("curry for 2, allergic to kiwi and mango")
    assert talk("I'm not allergic to kiwi").status == "needs_confirmation"
    assert card(talk("yes"))["basket"]["other_conditions"] == ["allergic to mango"]


@pytest.mark.parametrize(
    "text",
    [
        "키위는 괜찮아 땅콩 알레르기 있어",
        "forget the kiwi i am allergic to peanuts",
        "kiwi is fine, peanut allergy",
    ],
)
def test_a_new_allergy_beside_a_retraction_is_applied(talk, text):
    talk("curry for 2, allergic to kiwi and mango, 키위 알레르기")
    assert re.search("no nuts|견과류 제외", talk(text).text)


@pytest.mark.parametrize(
    ("text", "standing", "lifted"),
    [
        ("never mind the kiwi", "kiwi allergy", True),
        ("forget the halal thing", "halal bulgogi for 2", True),
        ("actually I'm not allergic to sesame", "i'm allergic to sesame", True),
        ("당뇨 조건 취소해줘", "당뇨 있어요", True),
        ("키위 알레르기는 없어요", "키위 알레르기 있어", True),
        ("don't forget the kiwi allergy", "kiwi allergy", False),
        ("is kiwi fine?", "kiwi allergy", False),
        ("I can no longer eat kiwi", "kiwi allergy", False),
        ("anything without kiwi is fine", "kiwi allergy", False),
        ("no kiwi is fine", "kiwi allergy", False),
        ("mango is fine but no kiwi", "kiwi allergy", False),
        ("키위는 안 괜찮아", "키위 알레르기", False),
        ("키위 없어도 괜찮아", "키위 알레르기", False),
        ("키위 취소", "키위 알레르기", False),
    ],
)
def test_only_a_plain_retraction_lifts_a_condition(talk, text, standing, lifted):
    talk("curry for 2")
    before = card(talk(standing))["basket"]["other_conditions"]
    assert before and (talk(text).status == "needs_confirmation") == lifted
    after = card(talk("yes" if lifted else "show my basket"))["basket"]["other_conditions"]
    assert set(before).isdisjoint(after) if lifted else set(before) <= set(after)


def test_what_the_user_lacks_is_still_bought(talk):
    talk("soybean paste stew for 2")
    lines = bought(talk("I have garlic but no tofu"))
    assert "두부" in lines and "마늘" not in lines


@pytest.mark.parametrize("diet", ["nobody eats pork", "none of us eat pork", "neither of us eats pork"])
def test_a_diet_said_of_the_whole_party_is_applied(talk, diet):
    assert "Conditions applied: no pork" in talk(f"japchae for 2, {diet}").text


@pytest.mark.parametrize(
    ("text", "packs"),
    [
        ("Double the pork", 2),
        ("돼지고기 두 배로 해줘", 2),
        ("skip the onions and triple the pork", 3),
        ("skip the onions and chop the pork", 1),
        ("don't double the pork", 1),
        ("돼지고기 없이는 안 돼요", 1),
        ("I can't do without pork", 1),
        ("2만원 넘으면 돼지고기는 빼주세요", 1),
    ],
)
def test_a_food_that_is_not_ruled_out_stays(talk, text, packs):
    talk("kimchi stew for 2")
    talk(text)
    assert bought(talk("show my basket"))["돼지고기"] == packs


def test_keeping_a_food_does_not_add_one_that_was_never_there(talk):
    before = bought(talk("계란말이 2인분"))
    assert bought(talk("양파는 빼지 말고 애호박만 빼주세요")) == before


@pytest.mark.parametrize(
    "said", ["swap the tofu for Deulmaru", "swap the tofu for the 800g one", "swap the tofu|the Deulmaru one"]
)
def test_another_product_is_picked_by_its_words(talk, said):
    *_, reply = map(talk, ["kimchi stew for 2", *said.split("|")])
    assert "Deulmaru tofu" in [line["name_en"] for line in card(reply)["lines"]]


def test_a_count_of_adults_is_not_the_total_when_children_eat(talk):
    talk("애들이랑 먹을 카레")
    assert talk("어른 셋이에요").status == "needs_input"


def test_a_dish_that_the_shop_lacks_rules_out_no_food_in_its_name(talk):
    text = talk("fried rice for 2, nobody has a nut allergy but my wife cant eat shrimp").text
    assert "So far: for 2, no seafood." in text and "“fried rice”" in text


@pytest.mark.parametrize("text", ["curry for 4, no wait, 3", "카레 5인분 아니 3인분이요"])
def test_a_head_count_may_be_corrected_in_its_own_message(talk, text):
    assert card(talk(text))["servings"] == 3


def test_an_article_before_a_counter_is_one(talk):
    assert [line["quantity"] for line in card(talk("I need a carton of milk"))["lines"]] == [1]


def test_a_dish_that_was_eaten_before_is_not_bought(talk):
    reply = talk("We cooked bibimbap on Sunday, so now bulgogi for 2")
    assert "Bulgogi for 2" in reply.text and "“We cooked bibimbap on Sunday”" in reply.text
    assert "시금치" not in bought(reply)


def test_a_general_word_means_the_food_that_the_dish_takes(talk):
    talk("japchae for 2")
    lines = bought(talk("add more mushrooms"))
    assert lines["표고버섯"] == 2 and "양송이버섯" not in lines


def test_what_no_recipe_asks_for_is_named(talk):
    assert re.search(r"Added beside the recipe: \w+ milk", talk("bulgogi for 2, and add milk").text)


def test_each_person_who_is_listed_is_counted(talk):
    assert "Japchae for 4" in talk("japchae for me, my husband and 2 kids").text


def test_a_dish_with_only_some_things_needed_buys_those(talk):
    assert set(bought(talk("japchae for 2, I only need spinach"))) == {"시금치"}


def test_dishes_are_offered_for_the_diet_and_remarks_quote_whole_phrases(talk):
    offered = [choice.label for choice in talk("something vegetarian for two").choices]
    assert "braised tofu" in offered and "beef and radish soup" not in offered
    assert "“My in-laws are coming over”" in talk("My in-laws are coming over, so curry for 6").text
    lines = bought(talk("I thought I had potatoes but they've gone bad. I do have carrots"))
    assert "감자" in lines and "당근" not in lines
    assert bought(talk("감자 좋아하니까 두 개 더 넣어줘"))["감자"] > lines["감자"]
