"""An order is carried out whatever stands beside it, and a possible allergy is not taken for one."""

import pytest
from handrail.app import Chat
from handrail.graphs.assistants.grocery import assistant

from tests.graphs.assistants.grocery.test_chat import bought, card
from tests.support.talk import Talk

STEW = {"김치", "돼지고기", "두부", "양파", "대파", "마늘", "고춧가루"}


@pytest.fixture(scope="module")
def chat(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:  # an earlier run's home would hold its catalogue
        patch.setenv("HANDRAIL_HOME", str(tmp_path_factory.mktemp("home")))
        chat = Chat(assistant)
    with chat:
        yield chat


def last(chat, *texts):
    return [*map(Talk(chat), texts)][-1]


@pytest.mark.parametrize(
    ("text", "foods"),
    [
        ("and add some lettuce for wraps", STEW | {"상추"}),
        ("쌈 싸먹게 상추도요", STEW | {"상추"}),
        ("상추도요", STEW | {"상추"}),
        ("can I have some milk", STEW | {"우유"}),
        ("fetch me a stick of butter", STEW | {"버터"}),
        ("we've got plenty of onions", STEW - {"양파"}),
        ("I have onions, so skip those", STEW - {"양파"}),
        ("take the tofu out of the stew", STEW - {"두부"}),
        ("김치는 친정에서 받은 거 있어요", STEW - {"김치"}),
        ("양파는 빼주세요 마늘도요", STEW - {"양파", "마늘"}),
        ("돼지고기랑 두부만 사면 돼요 나머진 있어요", {"돼지고기", "두부"}),
        ("all I need is tofu", {"두부"}),
        ("remove everything except the pork", {"돼지고기"}),
        ("take out the garlic|put it back", STEW),
    ],
)
def test_a_plain_request_is_carried_out_with_no_notice(chat, text, foods):
    reply = last(chat, "kimchi stew for 2", *text.split("|"))
    assert set(bought(reply)) == foods and "“" not in reply.text


@pytest.mark.parametrize(
    "text",
    ["the onion last time was fantastic", "put less onion", "양파 조금만 넣어주세요", "양파 빼먹지 마세요"],
)
def test_what_neither_orders_nor_refuses_a_food_leaves_it_alone(chat, text):
    assert bought(last(chat, "kimchi stew for 2", text, "show my basket"))["양파"] == 1


@pytest.mark.parametrize(
    "text", ["I get a rash from garlic", "garlic was bad for him", "남편이 질색하는 건 마늘도요"]
)
def test_a_possible_allergy_that_looks_like_an_order_or_a_story_is_left_out(chat, text):
    assert "마늘" not in bought(last(chat, "kimchi stew for 2", text))


def test_a_possible_allergen_is_left_out_only_when_a_dish_takes_it(chat):
    talk = Talk(chat)
    talk("kimchi stew for 2")
    reply = talk("mushrooms make me sick")
    assert "mushrooms" in reply.text and card(reply)["basket"]["without"] == []
    assert "표고버섯" not in bought(talk("add japchae too"))


@pytest.mark.parametrize(
    ("text", "dishes"),
    [
        ("drop the stew", {"불고기": 4}),
        ("찌개는 안 할래요", {"불고기": 4}),
        ("just the stew please", {"된장찌개": 4}),
        ("찌개는 2인분만 할게요", {"불고기": 4, "된장찌개": 2}),
        ("된장찌개는 2인분만", {"불고기": 4, "된장찌개": 2}),
        ("add ham to the stew", {"불고기": 4, "된장찌개": 4}),
        ("아니다 그냥 카레 할래요", {"카레라이스": 4}),
        ("비빔밥 3인분 한 명은 채식해요", {"비빔밥": 3}),
    ],
)
def test_a_message_changes_the_dishes_that_it_speaks_of(chat, text, dishes):
    basket = card(last(chat, "불고기랑 된장찌개 4인분", text))["basket"]
    assert {dish["name"]: dish["servings"] for dish in basket["dishes"]} == dishes


@pytest.mark.parametrize(
    ("text", "conditions"),
    [("조개 빼고", []), ("조개는 안 먹어요", []), ("조개 알레르기 있어요", ["no_seafood"])],
)
def test_only_an_allergy_to_clams_rules_out_all_seafood(chat, text, conditions):
    reply = last(chat, "칼국수 2인분", text)
    assert card(reply)["basket"]["conditions"] == conditions and "바지락" not in bought(reply)


def test_a_list_with_counters_needs_no_dish(chat):
    assert bought(last(chat, "two cartons of milk and a loaf of bread")) == {"우유": 2, "식빵": 1}


def test_every_exception_to_what_is_at_home_is_bought_or_quoted(chat):
    reply = last(chat, "army stew for 2", "we've got everything apart from ramen, tofu and saffron")
    assert set(bought(reply)) == {"라면사리", "두부"} and "“saffron”" in reply.text
    assert not card(reply)["basket"]["other_conditions"]


def test_a_new_head_count_for_only_one_dish_keeps_the_other(chat):
    basket = card(last(chat, "불고기랑 된장찌개 4인분", "불고기만 6인분으로 바꿔주세요"))["basket"]
    assert {dish["name"]: dish["servings"] for dish in basket["dishes"]} == {"불고기": 6, "된장찌개": 4}


def test_a_dish_that_goes_without_being_named_is_named_in_the_reply(chat):
    assert "Taken out of the basket: bulgogi" in last(chat, "bulgogi and curry for 2", "just the curry").text


@pytest.mark.parametrize(
    "text",
    [
        "두부는 부침용 말고 저렴한 걸로",
        "let me see whether we still have any tofu",
        "두부 있는지 보고 올게요",
    ],
)
def test_a_food_stays_if_only_a_kind_is_refused_or_it_may_be_at_home(chat, text):
    assert set(bought(last(chat, "kimchi stew for 2", text, "show the basket"))) == STEW


@pytest.mark.parametrize("text", ["my lips tingle if I have tofu", "I don't know if he can have tofu"])
def test_a_doubt_about_eating_a_food_still_leaves_it_out(chat, text):
    assert "두부" not in bought(last(chat, "kimchi stew for 2", text))
